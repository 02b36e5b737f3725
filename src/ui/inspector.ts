import { t } from '../host/tavern/context';
import { currentTrouble } from '../host/scan/health';
import { addToWandMenu, openBook, showPopup } from '../host/tavern/page';
import { lastReport, lastReportSoFar } from '../host/inspector/history';
import { element } from './elements';
import { reportView } from './report-view';

/** Opens the popup on the last real request. It does not wait for the user to close it. */
export function inspect(): void {
  const report = lastReportSoFar();
  const view = element(
    'div',
    { className: 'lorebook-inspector' },
    element('h3', {}, t`Lore in the last request`),
  );

  if (report) {
    const counted = lastReport().then((whole) => whole ?? report);
    view.append(...reportView(report, counted, (book) => popup.close().then(() => openBook(book))));
  } else {
    view.append(element('p', {}, currentTrouble() ?? t`No request yet in this chat. Send a message first.`));
  }
  const popup = showPopup(view);
}

export function addInspectorToWandMenu(signal: AbortSignal): void {
  const item = element(
    'div',
    { id: 'lorebook_wrapper_wand', className: 'list-group-item flex-container flexGap5', onclick: inspect },
    element('div', { className: 'fa-solid fa-book-atlas extensionsMenuExtensionButton' }),
    element('span', {}, t`Inspect lore`),
  );
  addToWandMenu(element('div', { className: 'extension_container' }, item), signal);
}
