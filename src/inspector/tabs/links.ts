import { keyOf } from '../../lore/entries';
import { entryLink, type OpenEntry } from '../rows/row';
import type { BookEntry } from '../scan/data/record';
import { named, quotedTitle, type NameEntry } from '../words/names';

/** Lets whole sentences name entries as links. `name` leaves a mark in a sentence, and `linked` puts the link there. */
export function linking(
  entries: BookEntry[],
  open: OpenEntry,
): { name: NameEntry; linked: (text: string) => (string | Node)[] } {
  return {
    name: (ref) => `\uffff${entries.findIndex(({ id }) => id === keyOf(ref))}\uffff`,
    linked: (text) =>
      text.split('\uffff').map((part, at) => {
        const entry = at % 2 ? entries[Number(part)] : undefined;
        return entry ? entryLink(named(entry), open, quotedTitle(named(entry))) : part;
      }),
  };
}
