// Sticky, cooldown and delay, by the rules of `WorldInfoTimedEffects`. Time is the number of scanned messages.
import type { BookEntry } from '../data/record';
import type { Played } from '../play-scan';

interface Effect {
  hash: unknown;
  start: number;
  end: number;
  /** The effect holds even if the chat has not grown since it began. */
  protected?: boolean;
}

/** The running effects as a chat's metadata stores them, by each entry's `slot`. */
export type StoredEffects = Partial<Record<'sticky' | 'cooldown', Record<string, Effect | null>>>;

/** An entry that has any of the three settings. */
export interface Timed extends Record<'sticky' | 'cooldown' | 'delay', number> {
  entry: BookEntry;
  /** The entry's place in the scan's list. */
  at: number;
  /** The hash covers all the entry's fields, so any edit ends its effects. */
  hash: string;
}

export class TimedEffects {
  private readonly running: Record<'sticky' | 'cooldown', Map<string, Effect>>;

  constructor({ sticky = {}, cooldown = {} }: StoredEffects) {
    const read = (stored: Record<string, Effect | null>): Map<string, Effect> =>
      new Map(Object.entries(stored).flatMap(([slot, effect]) => (effect ? [[slot, effect]] : [])));
    this.running = { sticky: read(sticky), cooldown: read(cooldown) };
  }

  /** Ends the effects that are over, and returns `entries` with those that are on. */
  begin(now: number, entries: BookEntry[], timed: Map<string, Timed>): BookEntry[] {
    const result = [...entries];
    const mark = ({ entry, at }: Timed, effects: BookEntry['effects'], more?: Partial<BookEntry>): void => {
      const known = result[at] ?? entry;
      result[at] = { ...known, ...more, effects: { ...known.effects, ...effects } };
    };

    for (const kind of ['sticky', 'cooldown'] as const) {
      for (const [slot, { hash, start, end, protected: isProtected }] of this.running[kind]) {
        const owner = timed.get(String(hash));
        const isUndone = (now <= start && !isProtected) || (owner && !owner[kind]);
        if (isUndone || now >= end) this.running[kind].delete(slot);
        if (isUndone || !owner) continue;
        if (now < end)
          mark(owner, { [kind]: end - now }, kind === 'sticky' ? { stickyFor: now - start } : {});
        else if (kind === 'sticky' && owner.cooldown)
          this.running.cooldown.set(slot, { hash, start: now, end: now + owner.cooldown, protected: true });
      }
    }
    for (const owner of timed.values()) if (now < owner.delay) mark(owner, { delay: owner.delay - now });
    return result;
  }

  /** Starts the effects of the entries that a scan let in. One that is running is not renewed. */
  end(now: number, { admitted }: Played, timed: Map<string, Timed>): void {
    for (const owner of timed.values()) {
      const { slot, id } = owner.entry;
      if (admitted.get(slot)?.entry.id !== id) continue;
      for (const kind of ['sticky', 'cooldown'] as const) {
        if (owner[kind] && !this.running[kind].has(slot))
          this.running[kind].set(slot, { hash: owner.hash, start: now, end: now + owner[kind] });
      }
    }
  }
}
