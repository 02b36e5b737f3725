import type { EntryRef } from '../../../lore/entries';
import type { HostEntry, WorldInfoSettings } from '../../../lore/host-entries';
import type { ScanInput } from '../data/record';
import type { Scene } from './scene';

/** What a user might change, in SillyTavern's own field names. */
export interface Change {
  settings?: Partial<WorldInfoSettings>;
  entries?: Edit[];
  /** The size of the context, as the user sets it. */
  context?: number;
}

export type Edit = Pick<EntryRef, 'world' | 'uid'> & HostEntry;

/** A change for one request may also have the notes scanned. */
export type RequestChange = Omit<Change, 'context'> & { scansNotes?: true };

/** The settings of `share` that differ from those of `now`. */
export const settingsFor = (
  share: ScanInput['share'],
  now: ScanInput['share'],
): NonNullable<Change['settings']> => ({
  ...(share.percent !== now.percent && { world_info_budget: share.percent }),
  ...(share.cap !== now.cap && { world_info_budget_cap: share.cap }),
});

/** A copy of the scene with those changes. It throws for one that names something which does not exist. */
export function withChange(scene: Scene, { settings = {}, entries = [], context, ...others }: Change): Scene {
  const [stray] = Object.keys(others);
  if (stray) throw new TypeError(`changes may hold "settings", "entries" and "context", but not "${stray}"`);
  if (!Array.isArray(entries)) throw new TypeError('changes.entries must be an array');
  if (context !== undefined && !(Number.isFinite(context) && context > scene.replyRoom))
    throw new TypeError(`changes.context must be a number above the reply's ${scene.replyRoom} tokens`);

  const known = new Map<string, unknown>(Object.entries(scene.settings));
  for (const [name, value] of Object.entries<unknown>(settings)) {
    const type = typeof known.get(name);
    if (type !== 'number' && type !== 'boolean')
      throw new TypeError(`There is no World Info setting "${name}"`);
    if (typeof value !== type || !(Number(value) >= 0))
      throw new TypeError(
        `The setting "${name}" must be ${type === 'number' ? 'a number from 0' : 'true or false'}`,
      );
  }

  const books = new Map(scene.books);
  for (const { world, uid, ...fields } of entries) {
    const book = books.get(world) ?? [];
    const found = book.find((entry) => String(entry.uid) === String(uid));
    if (!found) throw new TypeError(`This chat's books have no entry ${uid} in "${world}"`);
    const odd = Object.keys(fields).find((field) => !(field in found) && !scene.entryFields.includes(field));
    if (odd) throw new TypeError(`An entry has no field "${odd}"`);
    books.set(
      world,
      book.map((entry) => (entry === found ? { ...entry, ...fields } : entry)),
    );
  }
  const size = context === undefined ? scene.context : context - scene.replyRoom;
  return { ...scene, books, context: size, settings: { ...scene.settings, ...settings } };
}
