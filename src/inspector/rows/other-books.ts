// A word that no scanned book has may be in a book that is not linked, as in a new chat or after a card was updated.
import { describe } from '../../lore/host-entries';
import { button, element } from '../../tavern/elements';
import { t } from '../../tavern/language';
import { messageOfError } from '../../tavern/warnings';
import { otherBooksThan, readBookFile } from '../host/book-files';
import { quotedName, quotedTitle, someOf } from '../words/names';
import type { Find } from './search';

/** The files are read past SillyTavern's cache, so that looking changes nothing. */
async function booksWith(find: Find, scanned: string[], isWanted: () => boolean): Promise<string[]> {
  const lines = [];
  for (const world of otherBooksThan(scanned)) {
    if (!isWanted()) break;
    try {
      const titles = Object.values((await readBookFile(world)).entries ?? {}).flatMap((entry) => {
        const { name, content } = describe({ ...entry, world }, entry.content);
        const keys = Array.isArray(entry.key) ? entry.key.map(String) : [];
        return [entry.comment ? name : '', ...keys, content].some(find) ? quotedTitle({ name, keys }) : [];
      });
      if (titles.length)
        lines.push(t`The book ${quotedName(world)} has it, in ${someOf(titles)}. That book was not scanned.`);
    } catch (error) {
      lines.push(messageOfError(error));
    }
  }
  return lines.length ? lines : [t`None of your other books has it.`];
}

export function otherBooksView(find: Find, scanned: string[]): HTMLElement {
  const result = element('div', { role: 'status' });
  const search = button(t`Search my other books`, async () => {
    result.setAttribute('aria-busy', 'true');
    result.textContent = t`Searching…`;
    const lines = await booksWith(find, scanned, () => result.isConnected);
    result.replaceChildren(...lines.map((line) => element('p', { className: 'lore-notice' }, line)));
    result.removeAttribute('aria-busy');
  });
  return element(
    'div',
    {},
    element('p', {}, t`No entry of the scanned books has that word.`),
    otherBooksThan(scanned).length > 0 && search,
    result,
  );
}
