import type { EntryIdentity } from '../lore/entries';
import { t } from '../tavern/language';
import { button, element } from '../tavern/elements';
import { returnFocusTo, scrollToMessage, showPopup } from '../tavern/page';
import { warnOfError } from '../tavern/warnings';
import { openEntry } from './host/book-editor';
import { onChatChange } from './host/chat-changes';
import { checkUp, type CheckUp } from './predict/check-up';
import type { OpenEntry } from './rows/row';
import { booksView } from './tabs/books/books-view';
import { mayOpen } from './tabs/books/repair';
import { requestsView } from './tabs/requests/requests-view';
import { trialView } from './tabs/try/trial-view';

const TRIAL = 1;
const BOOKS = 2;

/** The tab that the user left in order to mend an entry, and the reply whose button had opened the popup. */
let left: { tab: number; stamp: number | undefined } | undefined;

/** Opens the popup on the last request, or on the one that wrote the reply with `stamp`. */
export function openInspector(stamp?: number): void {
  const opener = document.activeElement;
  const closing = new AbortController();
  const open: OpenEntry = (entry) => leaveFor(entry).catch(warnOfError);
  // Another reply's button asks for that reply's report.
  const returnTo = !stamp || stamp === left?.stamp ? left?.tab : undefined;
  left = undefined;
  // The tabs share one check-up for as long as the chat stays the same, so they give the same cure.
  let checking: Promise<CheckUp> | undefined;
  const checked = (): Promise<CheckUp> =>
    (checking ??= checkUp(closing.signal).catch((error: unknown) => {
      checking = undefined;
      throw error;
    }));
  onChatChange(closing.signal, () => (checking = undefined));
  const trial = trialView(open, closing.signal, returnTo === TRIAL);
  const books = booksView(open, closing.signal, returnTo === BOOKS, checked);
  const pages = [
    {
      title: t`Requests`,
      view: requestsView(open, closing.signal, { checkUp: checked, showMessage }, stamp),
    },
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
  function showMessage(index: number): void {
    popup
      .close()
      .then(() => scrollToMessage(index))
      .catch(warnOfError);
  }
  async function leaveFor(entry: EntryIdentity): Promise<void> {
    if (!(await mayOpen(entry.world))) return;
    left = { tab: pages.findIndex(({ view }) => !view.hidden), stamp };
    await popup.close();
    await openEntry(entry);
  }
  turnTo(returnTo ?? 0);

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
  void popup.closed.finally(() => {
    closing.abort();
    returnFocusTo(opener);
  });
}
