import type { EntryIdentity } from '../lore/entries';
import { t } from '../tavern/context';
import { button, element } from '../tavern/elements';
import { showPopup } from '../tavern/page';
import { warnOfError } from '../tavern/warnings';
import { openEntry } from './host/book-editor';
import type { OpenEntry } from './rows/row';
import { booksView } from './tabs/books-view';
import { mayOpen } from './tabs/repair';
import { requestsView } from './tabs/requests-view';
import { trialView } from './tabs/trial-view';

/** The tab that the user left in order to mend an entry. */
let returnTo = 0;

/** Opens the popup on the last request, or on the one that wrote the reply with `stamp`. */
export function openInspector(stamp?: number): void {
  const closing = new AbortController();
  const open: OpenEntry = (entry) => leaveFor(entry).catch(warnOfError);
  const trial = trialView(open);
  const books = booksView(open, closing.signal);
  const pages = [
    { title: t`Requests`, view: requestsView(open, closing.signal, stamp) },
    { title: t`Try a message`, view: trial, onTurn: () => trial.querySelector('textarea')?.focus() },
    { title: t`Books`, view: books.node, onTurn: books.check },
  ].map((page, index) => ({ ...page, tab: button(page.title, () => turnTo(index)) }));

  function turnTo(chosen: number): void {
    pages.forEach(({ tab, view }, index) => {
      view.hidden = index !== chosen;
      tab.ariaPressed = String(index === chosen);
    });
    pages[chosen]?.onTurn?.();
  }
  async function leaveFor(entry: EntryIdentity): Promise<void> {
    if (!(await mayOpen(entry.world))) return;
    returnTo = pages.findIndex(({ view }) => !view.hidden);
    await popup.close();
    await openEntry(entry);
  }
  turnTo(stamp ? 0 : returnTo);
  returnTo = 0;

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
