// Two linked books can hold the same text, which then takes up the budget twice.
import type { BookEntry } from '../../scan/data/record';
import type { Replay, ReplayedTurn } from '../replay/replay';

export interface Copies {
  /** The book that holds the copies, and the one that has the same text. */
  world: string;
  original: string;
  /** Most of the book is a copy, so it is to be unlinked. Otherwise only the copies are to be switched off. */
  isWholeBook: boolean;
  /** The entries that would no longer be scanned. */
  entries: BookEntry[];
  /** How many of those have a text that the other book lacks. */
  lost: number;
}

const textOf = ({ text }: BookEntry): string => text.trim();

/** The first two books whose entries of one text fired on the same turn. */
function booksWithOneText(turns: ReplayedTurn[]): [BookEntry, BookEntry] | undefined {
  for (const { triggered } of turns) {
    const byText = new Map<string, BookEntry>();
    for (const { entry } of triggered.filter(({ tokens }) => tokens)) {
      const first = byText.get(textOf(entry)) ?? entry;
      if (first.lore.world !== entry.lore.world) return [entry, first];
      byText.set(textOf(entry), first);
    }
  }
  return undefined;
}

export function copiesIn({ turns, entries }: Replay): Copies | undefined {
  const pair = booksWithOneText(turns);
  if (!pair) return undefined;
  const bookOf = ({ lore }: BookEntry): BookEntry[] =>
    entries.filter((each) => each.lore.world === lore.world);
  const asCopy = (copy: BookEntry, original: BookEntry): Copies & { own: number } => {
    const texts = new Set(bookOf(original).map(textOf));
    const all = bookOf(copy);
    const same = all.filter((entry) => texts.has(textOf(entry)));
    const own = all.length - same.length;
    const isWholeBook = own < same.length;
    const books = { world: copy.lore.world, original: original.lore.world };
    return { ...books, isWholeBook, entries: isWholeBook ? all : same, lost: isWholeBook ? own : 0, own };
  };
  const [one, other] = [asCopy(pair[0], pair[1]), asCopy(pair[1], pair[0])];
  // The copy is the book that has less of its own.
  return one.own <= other.own ? one : other;
}

/** Whether each copied text still fires where it did. In a group, the original may be in one member's book alone. */
export function keepsEachText({ entries, original }: Copies, before: Replay, after: Replay): boolean {
  const kept = new Set(before.entries.filter(({ lore }) => lore.world === original).map(textOf));
  const copied = new Set(entries.map(textOf).filter((text) => kept.has(text)));
  return before.turns.every(({ triggered }, at) => {
    const still = new Set(after.turns[at]?.triggered.map(({ entry }) => textOf(entry)));
    return triggered.every(
      ({ entry, origin }) => origin === 'recursion' || !copied.has(textOf(entry)) || still.has(textOf(entry)),
    );
  });
}
