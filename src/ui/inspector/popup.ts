import { openEntry } from '../../host/tavern/book-editor';
import { t } from '../../host/tavern/context';
import { addToWandMenu, showPopup } from '../../host/tavern/page';
import { warnOfError } from '../../host/tavern/warnings';
import { button, element } from '../elements';
import { requestsView } from './requests-view';
import type { OpenEntry } from './row';
import { trialView } from './trial-view';

/** Opens the popup on the last request. It does not wait for the user to close it. */
export function inspect(): void {
  openInspector();
}

/** With a `stamp`, on the request that wrote that reply. */
export function openInspector(stamp?: number): void {
  const closing = new AbortController();
  const open: OpenEntry = (entry) =>
    popup
      .close()
      .then(() => openEntry(entry))
      .catch(warnOfError);
  const pages = [
    { tab: button(t`Requests`, () => turnTo(0)), view: requestsView(open, closing.signal, stamp) },
    { tab: button(t`Try a message`, () => turnTo(1)), view: trialView(open) },
  ];

  function turnTo(chosen: number): void {
    pages.forEach(({ tab, view }, index) => {
      view.hidden = index !== chosen;
      tab.ariaPressed = String(index === chosen);
    });
    pages[chosen]?.view.querySelector('textarea')?.focus();
  }
  turnTo(0);

  const header = element('div', { className: 'lore-tools lore-tabs' }, ...pages.map(({ tab }) => tab));
  // With the focus inside the part that scrolls, PageDown works at once.
  const properties = {
    className: 'lorebook-inspector',
    role: 'region',
    ariaLabel: t`Lore inspector`,
    tabIndex: -1,
    autofocus: true,
  };
  const popup = showPopup(element('div', properties, header, ...pages.map(({ view }) => view)));
  void popup.closed.finally(() => closing.abort());
}

export function addInspectorToWandMenu(): void {
  const item = element(
    'div',
    { id: 'lorebook_wrapper_wand', className: 'list-group-item flex-container flexGap5', onclick: inspect },
    element('div', { className: 'fa-solid fa-book-atlas extensionsMenuExtensionButton' }),
    element('span', {}, t`Inspect lore`),
  );
  addToWandMenu(element('div', { className: 'extension_container' }, item));
}
