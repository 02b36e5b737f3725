import { followDestination } from './host/connection/destination';
import { leaveTagsUncounted } from './host/connection/uncounted-tags';
import { followDepartures } from './host/generation/departures';
import { followGenerations } from './host/generation/generations';
import { keepTagsUnsaved } from './host/unsaved/unsaved-tags';
import { forgetReports, keepHistory, lastReport, reportFor, reports } from './host/history/history';
import { recordRequests } from './host/recording/requests';
import { watchScans } from './host/recording/scan-watch';
import { checkBooks } from './host/rehearsal/check-books';
import { replayChat } from './host/rehearsal/replay-chat';
import { selectLore } from './host/rehearsal/select-lore';
import { tryMessage } from './host/rehearsal/try-message';
import { followScans } from './host/scan/scans';
import { t } from './host/tavern/context';
import { interceptEvents } from './host/tavern/events';
import { undoEverything } from './host/tavern/patches';
import { isWrapping, removeSettings, adoptSettings, setWrapping } from './host/tavern/settings';
import { safely, warn } from './host/tavern/warnings';
import { filter, parse, strip, wrap } from './tags';
import { addCommands } from './ui/commands';
import { addDrawer } from './ui/drawer/drawer';
import { addInspectorToWandMenu, inspect } from './ui/inspector/popup';
import { addReplyButtons } from './ui/reply-buttons';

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
