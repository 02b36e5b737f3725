import { followDestination } from './wrapping/connection/destination';
import { leaveTagsUncounted } from './wrapping/connection/uncounted-tags';
import { followDepartures } from './wrapping/generation/departures';
import { followGenerations } from './wrapping/generation/generations';
import { keepTagsUnsaved } from './wrapping/unsaved/unsaved-tags';
import { forgetReports, keepHistory, lastReport, reportFor, reports } from './inspector/history/history';
import { recordRequests } from './inspector/recording/requests';
import { watchScans } from './inspector/recording/scan-watch';
import { checkBooks } from './inspector/looking/check-books';
import { replayChat } from './inspector/looking/replay-chat';
import { selectLore } from './wrapping/select-lore';
import { tryMessage } from './inspector/looking/try-message';
import { followScans } from './wrapping/scan/scans';
import { t } from './tavern/context';
import { interceptEvents } from './tavern/events';
import { undoEverything } from './tavern/patches';
import { isWrapping, removeSettings, adoptSettings, setWrapping } from './tavern/settings';
import { safely, warn } from './tavern/warnings';
import { filter, parse, strip, wrap } from './tags';
import { addCommands } from './wrapping/commands';
import { addDrawer } from './wrapping/drawer/drawer';
import { addInspectorToWandMenu, inspect } from './inspector/popup';
import { addReplyButtons } from './inspector/reply-buttons';

/** In the order of the rooms. Where two hear the same news, the earlier one acts first. */
const FEATURES = [
  interceptEvents,
  followDestination,
  leaveTagsUncounted,
  followScans,
  followGenerations,
  keepTagsUnsaved,
  followDepartures,
  watchScans,
  recordRequests,
  keepHistory,
  addDrawer,
  addInspectorToWandMenu,
  addReplyButtons,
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
  reports,
  reportFor,
  tryMessage,
  selectLore,
  checkBooks,
  replayChat,
  inspect,
};

if (Object.hasOwn(globalThis, 'LorebookWrapper')) {
  warn('copies', t`It is installed twice. Only the first copy runs, so you can delete either.`);
} else {
  Object.assign(globalThis, { LorebookWrapper });
  adoptSettings();
  for (const start of FEATURES) safely(start);
}

/** The manifest's `clean` hook. SillyTavern reloads the page after it. */
export async function clean(): Promise<void> {
  undoEverything();
  removeSettings();
  await forgetReports();
}
