// SillyTavern's editor finds an entry by taking its uid for the key that it is stored under.

export interface StoredBook {
  entries?: Record<string, Record<string, unknown>>;
}

export const misfiledIn = ({ entries = {} }: StoredBook): Record<string, unknown>[] =>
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

/** The character card specification lists entries with `keys` and no uid. SillyTavern imports such a file unconverted. */
export const isInCardFormat = ({ entries = {} }: StoredBook): boolean =>
  Object.values(entries).some((entry) => Array.isArray(entry.keys) && entry.uid === undefined);

/** `convertCharacterBook` would lose entries that share an id, and switch off those that don't say that they are on. */
export function readyToConvert(book: StoredBook): object {
  const entries = Object.values(book.entries ?? {});
  return { ...book, entries: entries.map((entry, id) => ({ ...entry, id, enabled: entry.enabled ?? true })) };
}
