import { t } from './host/tavern/context';
import { followDestination } from './host/connection/destination';
import { interceptEvents } from './host/tavern/events';
import { safely, warn } from './host/tavern/warnings';
import { followGenerations } from './host/generation/generations';
import { sendLogNames } from './host/connection/log-names';
import { lastReport, recordRequests } from './host/inspector/history';
import { followScans } from './host/scan/scans';
import { selectLore } from './host/inspector/select-lore';
import { isWrapping, removeSettings, repairSettings, setWrapping } from './host/tavern/settings';
import { guardStoredPrompts } from './host/generation/stored-prompts';
import { leaveTagsUncounted } from './host/connection/uncounted-tags';
import { keepVariablesBare } from './host/generation/variables';
import { filter, parse, strip, wrap } from './tags';
import { addCommands } from './ui/commands';
import { addDrawer } from './ui/drawer';
import { addInspectorToWandMenu, inspect } from './ui/inspector';

const FEATURES = [
  interceptEvents,
  followScans,
  followGenerations,
  guardStoredPrompts,
  keepVariablesBare,
  followDestination,
  leaveTagsUncounted,
  sendLogNames,
  recordRequests,
  addDrawer,
  addInspectorToWandMenu,
  addCommands,
];

const LorebookWrapper = {
  enable: (): boolean => setWrapping(true),
  disable: (): boolean => setWrapping(false),
  toggle: (): boolean => setWrapping(!isWrapping()),
  wrap,
  strip,
  parse,
  filter,
  lastReport,
  selectLore,
  inspect,
};

const running = new AbortController();

if (Object.hasOwn(globalThis, 'LorebookWrapper')) {
  warn('copies', t`It is installed twice. Only the first copy runs, so you can delete either.`);
} else {
  Object.assign(globalThis, { LorebookWrapper });
  repairSettings();
  for (const start of FEATURES) safely(() => start(running.signal));
}

/** The manifest's `clean` hook. SillyTavern reloads the page after it. */
export function clean(): void {
  running.abort();
  removeSettings();
}
