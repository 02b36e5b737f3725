import { version } from '../package.json';
import type { LorebookWrapper as Api } from './extension';
import { inspectorActions, inspectorFunctions, offerInspector, removeHistory } from './load-inspector';
import { filter, parse, strip, wrap } from './tags';
import { t } from './tavern/language';
import { removal, undoEverything } from './tavern/patches';
import { adoptSettings, isWrapping, removeSettings, setWrapping } from './tavern/settings';
import { safely, warn } from './tavern/warnings';
import { startWrapping } from './wrapping';
import { selectLore } from './wrapping/select-lore';
import { forgetOpenTags } from './wrapping/unsaved/open-tags';

const LorebookWrapper: Api = {
  version,
  isEnabled: isWrapping,
  enable: (): boolean => setWrapping(true),
  disable: (): boolean => setWrapping(false),
  toggle: (): boolean => setWrapping(!isWrapping()),
  wrap,
  strip,
  parse,
  filter,
  selectLore,
  ...inspectorFunctions,
};

if (Object.hasOwn(globalThis, 'LorebookWrapper')) {
  warn('copies', t`It is installed twice. Only the first copy runs, so you can delete either.`);
} else {
  Object.assign(globalThis, { LorebookWrapper });
  adoptSettings();
  startWrapping(inspectorActions);
  if (!removal.aborted) safely(offerInspector);
}

/** The manifest's `clean` hook. SillyTavern reloads the page after it. */
export async function clean(): Promise<void> {
  undoEverything();
  removeSettings();
  forgetOpenTags();
  await removeHistory();
}
