// What a book's file holds, against what SillyTavern can read.
import type { HostEntry, WorldInfoSettings } from '../../../lore/host-entries';
import type { IgnoredSetting } from './types';

export interface StoredBook {
  entries?: Record<string, HostEntry>;
  /** What a card's book was, before SillyTavern converted it. */
  originalData?: unknown;
}

/** SillyTavern's editor finds an entry by taking its uid for the key that it is stored under. */
export const misfiledIn = ({ entries = {} }: StoredBook): HostEntry[] =>
  Object.entries(entries).flatMap(([key, entry]) => (String(entry.uid) === key ? [] : [entry]));

/** A copy with each entry stored under its uid. One whose uid is taken, or no whole number, gets a new one. */
export function refiled(book: StoredBook): StoredBook {
  const all = Object.values(book.entries ?? {});
  const isSound = (uid: unknown): boolean => /^(0|[1-9]\d{0,8})$/.test(String(uid));
  let free = all.reduce((most, { uid }) => (isSound(uid) ? Math.max(most, Number(uid)) : most), -1) + 1;
  const entries: NonNullable<StoredBook['entries']> = {};
  for (const entry of all) {
    const uid = isSound(entry.uid) && !(Number(entry.uid) in entries) ? Number(entry.uid) : free++;
    entries[uid] = { ...entry, uid };
  }
  return { ...book, entries };
}

/** The editor writes each misfiled entry's title over that of the entry at its uid. Two titles can be alike by chance. */
export function isOverwritten(book: StoredBook): boolean {
  const pairs = misfiledIn(book).flatMap((entry) => {
    const other = book.entries?.[String(entry.uid)];
    return other && other.content !== entry.content
      ? [!!entry.comment && other.comment === entry.comment]
      : [];
  });
  return pairs.filter(Boolean).length >= Math.min(3, pairs.length || 1);
}

/**
 * Most of its entries give the scan neither keys nor a constant to place, and lack what SillyTavern's own always have.
 * It imports any file that has `entries` as it is, whichever tool wrote it.
 */
export function isUnreadableBook({ entries = {} }: StoredBook): boolean {
  const isFilled = (list: unknown): boolean => Array.isArray(list) && list.length > 0;
  const isForeign = ({ uid, key, keys, constant, position }: HostEntry): boolean =>
    !isFilled(key) &&
    !(constant && typeof position === 'number') &&
    (uid === undefined || !Array.isArray(key) || isFilled(keys));
  const all = Object.values(entries);
  return all.filter(isForeign).length > all.length / 2;
}

/** A card's book can ask for these. SillyTavern keeps them in the file, and goes by its own settings. */
export function ignoredSettingsOf(book: StoredBook, settings: WorldInfoSettings): IgnoredSetting[] {
  const { scan_depth: depth, recursive_scanning: recursive } = Object(book.originalData ?? book) as HostEntry;
  const usesDepth = Object.values(book.entries ?? {}).some(
    ({ constant, scanDepth }) => !constant && typeof scanDepth !== 'number',
  );
  const ignored: IgnoredSetting[] = [];
  if (typeof depth === 'number' && depth > 0 && depth !== settings.world_info_depth && usesDepth)
    ignored.push({ name: 'scan_depth', asked: depth, used: settings.world_info_depth });
  if (typeof recursive === 'boolean' && recursive !== settings.world_info_recursive)
    ignored.push({ name: 'recursive_scanning', asked: recursive });
  return ignored;
}

/** `convertCharacterBook` would lose entries that share an id, and switch off those that don't say that they are on. */
export function readyToConvert(book: StoredBook): object {
  const entries = Object.values(book.entries ?? {});
  return { ...book, entries: entries.map((entry, id) => ({ ...entry, id, enabled: entry.enabled ?? true })) };
}
