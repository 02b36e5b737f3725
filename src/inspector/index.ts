// The inspector is a bundle of its own, which load-inspector.ts fetches when it is wanted.
import styles from './inspector.css';
import { element } from '../tavern/elements';
import { onRemoval } from '../tavern/patches';
import { keepHistory, reportReady } from './history/history';
import { noticeChatChanges } from './host/chat-changes';
import { recordRequests } from './host/read/requests';
import { watchScans } from './host/read/scan-watch';
import { addReplyButtons } from './reply-buttons';
import { warnInEditor } from './tabs/books/editor-warning';

export { forgetReports, lastReport, removeHistory, reportFor, reports } from './history/history';
export { checkBooks } from './predict/check-books';
export { replayChat } from './predict/replay-chat';
export { tryMessage } from './predict/try-message';
export { openInspector } from './popup';

/** Starts recording each request while "Explain each reply's lore" is ticked. */
export function startInspector(onRequestEnd: Parameters<typeof reportReady.listen>[0]): void {
  const sheet = element('style', {}, styles);
  document.head.append(sheet);
  onRemoval(() => sheet.remove());
  watchScans();
  recordRequests();
  keepHistory();
  reportReady.listen(onRequestEnd);
  noticeChatChanges();
  addReplyButtons();
  warnInEditor();
}
