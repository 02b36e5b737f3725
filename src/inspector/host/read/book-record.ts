import { keyOf, refOf } from '../../../lore/entries';
import { describe, hostKeyOf, type HostEntry, type WorldInfoSettings } from '../../../lore/host-entries';
import { markingDamage } from '../book-files';
import { isUnreadable, readBookEntry, type Speaker } from '../../scan/data/book-entries';
import { BOOK_LINKS, rankOf, type Describe } from '../../scan/data/books';
import type { Book, BookEntry, ScanRecord } from '../../scan/data/record';
import type { WatchedScan } from './scan-watch';

/** The books of a scan and their entries, as plain data. */
export function recordBooks(
  seen: WatchedScan,
  describeIt: Describe,
  settings: WorldInfoSettings,
  speaker: Speaker | undefined,
  chatLength: number,
): Pick<ScanRecord, 'books' | 'entries' | 'removed' | 'unreadable'> {
  const books = new Map<string, Book>();
  const count = (world: string, attachedTo: Book['attachedTo']): void => {
    const book = books.get(world) ?? { world, attachedTo, entries: 0 };
    book.entries++;
    books.set(world, book);
  };
  const loaded = new Map<string, { entry: HostEntry; hasTwin: boolean }>();
  for (const attachedTo of BOOK_LINKS) {
    for (const entry of seen.start?.books[attachedTo] ?? []) {
      const key = hostKeyOf(entry);
      count(describe(entry, '').world, attachedTo);
      loaded.set(key, { entry, hasTwin: loaded.has(key) });
    }
  }

  const read = (entry: HostEntry): BookEntry => {
    const lore = describeIt(entry, entry.content);
    const slot = hostKeyOf(entry);
    const original = loaded.get(slot);
    const ends = Object.entries(seen.effects.get(entry) ?? {});
    const since = seen.stickySince.get(entry);
    return Object.assign(readBookEntry(entry, settings, speaker), {
      lore,
      id: keyOf(lore),
      slot,
      // The scan writes its macros' output over its own copy.
      text:
        typeof original?.entry.content === 'string' && !original.hasTwin
          ? original.entry.content
          : lore.content,
      effects: Object.fromEntries(ends.map(([effect, end]) => [effect, Number(end) - chatLength])),
      stickyFor: since === undefined ? undefined : chatLength - Number(since),
      rank: rankOf(books.get(lore.world)?.attachedTo ?? 'extension', settings),
    });
  };

  const entries = seen.entries.map(read);
  const gone = new Map(loaded);
  for (const { lore, slot, disabled } of entries) {
    const original = loaded.get(slot);
    if (!original) count(lore.world, 'extension');
    else if (!disabled || original.entry.disable) gone.delete(slot);
  }
  const removed = [...gone.values()].map(({ entry }) => entry);
  return {
    books: Array.from(books.values(), markingDamage),
    entries,
    removed: removed.map(read),
    unreadable: entries.length ? [] : removed.filter(isUnreadable).map((entry) => refOf(describe(entry, ''))),
  };
}
