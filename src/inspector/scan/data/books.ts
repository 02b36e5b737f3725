// The entries of a scan's books, as `getSortedEntries` puts them together before any other extension has a say.
import { keyOf, refOf } from '../../../lore/entries';
import { describe, hostKeyOf, type HostEntry, type WorldInfoSettings } from '../../../lore/host-entries';
import { append } from '../../../lore/needles';
import { isUnreadable, readBookEntry, type Speaker } from './book-entries';
import type { Book, BookEntry, ScanInput } from './record';

export type BookLink = Exclude<Book['attachedTo'], 'extension'>;

/** The ways to link a book, in the order in which SillyTavern announces them. */
export const BOOK_LINKS = ['global', 'character', 'chat', 'persona'] as const;

/** Each entry names its book in `world`. */
export type LinkedEntries = Record<BookLink, HostEntry[]>;

export interface ReadBooks extends Pick<ScanInput, 'books' | 'entries' | 'removed' | 'unreadable'> {
  /** For each of `entries`, the object that SillyTavern hashes to recognise it in a timed effect. */
  sources: HostEntry[];
}

/** Books of a lower rank take their turn first. The strategies are: evenly, the character's first, global first. */
export function rankOf(link: Book['attachedTo'], settings: WorldInfoSettings): number {
  const strategy = Number(settings.world_info_character_strategy);
  return {
    chat: 0,
    persona: 1,
    character: strategy === 2 ? 3 : 2,
    global: strategy === 1 ? 3 : 2,
    extension: 3,
  }[link];
}

/** Counts each entry under the first link that names its book. */
export function booksOf(links: [Book['attachedTo'], HostEntry[]][]): Map<string, Book> {
  const books = new Map<string, Book>();
  for (const [attachedTo, entries] of links) {
    for (const entry of entries) {
      const { world } = describe(entry, '');
      const book = books.get(world) ?? { world, attachedTo, entries: 0 };
      book.entries++;
      books.set(world, book);
    }
  }
  return books;
}

/** Returns how to read each of a scan's entries, with no timed effect on. */
export const entryReader =
  (describeIt: Describe, settings: WorldInfoSettings, speaker: Speaker | undefined) =>
  (source: HostEntry, rank: number): BookEntry => {
    const lore = describeIt(source, source.content);
    const fields = { lore, id: keyOf(lore), slot: hostKeyOf(source), text: lore.content, effects: {}, rank };
    return Object.assign(readBookEntry(source, settings, speaker), fields);
  };

export function readBooks(
  linked: LinkedEntries,
  settings: WorldInfoSettings,
  speaker: Speaker | undefined,
): ReadBooks {
  const books = booksOf(BOOK_LINKS.map((link) => [link, linked[link]]));
  const byRank = new Map<number, HostEntry[]>();
  for (const link of BOOK_LINKS)
    for (const entry of linked[link]) append(byRank, rankOf(link, settings), entry);

  // An entry with no Order compares as NaN, here as there, so both sorts leave it in the same place.
  const sorted = [...byRank]
    .sort(([a], [b]) => a - b)
    .flatMap(([rank, list]) =>
      list
        .sort((a, b) => Number(b.order) - Number(a.order))
        .map((entry) => ({ rank, source: withDecorators(entry) })),
    );
  const sources = sorted.map(({ source }) => source);
  const readEntry = entryReader(describerFor(sources), settings, speaker);
  const entries = sorted.map(({ source, rank }) => readEntry(source, rank));

  const unreadable = sources.filter(isUnreadable).map((source) => refOf(describe(source, '')));
  const read = { books: [...books.values()], unreadable };
  return unreadable.length
    ? { ...read, entries: [], removed: entries, sources: [] }
    : { ...read, entries, removed: [], sources };
}

/** The lines at the top that begin with "@@" leave the text. One with "@@@" counts only after one that is not known. */
function withDecorators(entry: HostEntry): HostEntry {
  const { content } = entry;
  if (typeof content !== 'string' || !content.startsWith('@@'))
    return { ...entry, decorators: [], content: content || '' };
  const lines = content.split('\n');
  const start = lines.findIndex((line) => !line.startsWith('@@'));
  const decorators: string[] = [];
  let wasKnown = true;
  for (const line of start < 0 ? lines : lines.slice(0, start)) {
    if (wasKnown && line.startsWith('@@@')) continue;
    wasKnown = /^@?@@(dont_)?activate/.test(line);
    if (wasKnown) decorators.push(line.replace(/^@@@/, '@@'));
  }
  return { ...entry, decorators, content: start < 0 ? content : lines.slice(start).join('\n') };
}

export type Describe = typeof describe;

/** Returns a `describe` that tells apart the entries that share a uid. */
export function describerFor(entries: HostEntry[]): Describe {
  const counts = new Map<string, number>();
  const twins = new Map<HostEntry, number>();
  for (const entry of entries) {
    const earlier = counts.get(hostKeyOf(entry)) ?? 0;
    counts.set(hostKeyOf(entry), earlier + 1);
    if (earlier) twins.set(entry, earlier);
  }
  return (entry, content) => {
    const twin = twins.get(entry);
    return twin ? { ...describe(entry, content), twin } : describe(entry, content);
  };
}

/** What the World Info settings decide for a whole scan. `context` is the size that the budget is a share of. */
export function scanSettingsOf(
  settings: WorldInfoSettings,
  context: number,
): Pick<ScanInput, 'depth' | 'minActivations' | 'maxDepth' | 'share' | 'recursive' | 'stepLimit'> {
  return {
    depth: settings.world_info_depth,
    minActivations: settings.world_info_min_activations,
    maxDepth: settings.world_info_min_activations_depth_max,
    share: { percent: settings.world_info_budget, context, cap: settings.world_info_budget_cap },
    recursive: settings.world_info_recursive,
    stepLimit: settings.world_info_max_recursion_steps,
  };
}
