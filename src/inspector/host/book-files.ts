import { asFileName } from '../../lore/file-names';
import { postToTavern } from '../../tavern/context';
import { t } from '../../tavern/language';
import { misfiledIn, readyToConvert, type StoredBook } from '../books/findings/files';
import type { Book } from '../scan/data/record';
import * as worldInfo from '/scripts/world-info.js';

/** An entry that another extension made up may name a book that doesn't exist. */
export const hasBook = (book: string): boolean => worldInfo.world_names?.includes(asFileName(book)) ?? false;

export const otherBooksThan = (books: string[]): string[] =>
  worldInfo.world_names?.filter((name) => !books.map(asFileName).includes(name)) ?? [];

/** Drawing a misnumbered book in the editor damages SillyTavern's cached copy, while the file is still whole. */
export async function readBookFile(name: string): Promise<StoredBook> {
  return orLoadError(name, async () => {
    const response = await postToTavern('/api/worldinfo/get', { name });
    return response.ok ? ((await response.json()) as StoredBook) : null;
  });
}

/** The browser's own error, "Failed to fetch", does not say what failed. */
export async function orLoadError<T>(name: string, load: () => Promise<T | null | undefined>): Promise<T> {
  const book = await load().catch(() => null);
  if (!book)
    throw new Error(t`The book "${name}" could not be loaded. Check that SillyTavern's server is running.`);
  return book;
}

/** Converts a card's book as "Import Card Lore" would. */
export const converted = (book: StoredBook): StoredBook =>
  worldInfo.convertCharacterBook(readyToConvert(book));

/** The cache's own `get` would clone all of it. */
function cachedBook(name: string): StoredBook | undefined {
  const { worldInfoCache: cache } = worldInfo;
  return cache instanceof Map ? (Map.prototype.get.call(cache, name) as StoredBook | undefined) : undefined;
}

/** Whether a book that has been scanned is misnumbered. */
export const isDamaged = (name: string): boolean => misfiledIn(cachedBook(name) ?? {}).length > 0;

export const markingDamage = (book: Book): Book =>
  isDamaged(book.world) ? { ...book, misnumbered: true } : book;
