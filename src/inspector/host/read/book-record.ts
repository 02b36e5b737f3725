import { refOf } from '../../../lore/entries';
import { describe, hostKeyOf, type HostEntry, type WorldInfoSettings } from '../../../lore/host-entries';
import { markingDamage } from '../book-files';
import { isUnreadable, type Speaker } from '../../scan/data/book-entries';
import { BOOK_LINKS, booksOf, entryReader, rankOf, type Describe } from '../../scan/data/books';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import type { WatchedScan } from './scan-watch';

/** The books of a scan and their entries, as plain data. */
export function recordBooks(
  seen: WatchedScan,
  describeIt: Describe,
  settings: WorldInfoSettings,
  speaker: Speaker | undefined,
  chatLength: number,
): Pick<ScanRecord, 'books' | 'entries' | 'removed' | 'unreadable'> {
  const links = BOOK_LINKS.map((link): [typeof link, HostEntry[]] => [link, seen.start?.books[link] ?? []]);
  const loaded = new Map<string, { entry: HostEntry; hasTwin: boolean }>();
  for (const entry of links.flatMap(([, entries]) => entries))
    loaded.set(hostKeyOf(entry), { entry, hasTwin: loaded.has(hostKeyOf(entry)) });
  const books = booksOf([
    ...links,
    ['extension', seen.entries.filter((entry) => !loaded.has(hostKeyOf(entry)))],
  ]);
  const readEntry = entryReader(describeIt, settings, speaker);

  const read = (source: HostEntry): BookEntry => {
    const entry = readEntry(
      source,
      rankOf(books.get(source.world as string)?.attachedTo ?? 'extension', settings),
    );
    const original = loaded.get(entry.slot);
    const ends = Object.entries(seen.effects.get(source) ?? {});
    const since = seen.stickySince.get(source);
    // The scan writes its macros' output over its own copy.
    if (typeof original?.entry.content === 'string' && !original.hasTwin) entry.text = original.entry.content;
    entry.effects = Object.fromEntries(ends.map(([effect, end]) => [effect, Number(end) - chatLength]));
    entry.stickyFor = since === undefined ? undefined : chatLength - Number(since);
    return entry;
  };

  const entries = seen.entries.map(read);
  const gone = new Map(loaded);
  for (const { slot, disabled } of entries)
    if (!disabled || loaded.get(slot)?.entry.disable) gone.delete(slot);
  const removed = [...gone.values()].map(({ entry }) => entry);
  return {
    books: Array.from(books.values(), markingDamage),
    entries,
    removed: removed.map(read),
    unreadable: entries.length ? [] : removed.filter(isUnreadable).map((entry) => refOf(describe(entry, ''))),
  };
}
