import { keyOf, type LoreEntry } from '../../../lore/entries';
import type { BookEntry, Pass, ScanRecord } from '../../scan/data/record';
import type { Loss } from '../../scan/data/reasons';

/** The entries that activated in some pass and did not reach the builder. */
export function lossesIn({ passes, entries, built }: ScanRecord): (LoreEntry & Loss)[] {
  const known = new Map(entries.map((entry) => [entry.id, entry]));
  const lost = new Map<string, LoreEntry & Loss>();

  passes.forEach((pass, index) => {
    const whyLate = lateness(pass, index, known);
    for (const [key, candidate] of pass.candidates) {
      const { lore } = candidate;
      const neverRolls = candidate.result === 'budget' && (known.get(key)?.probability ?? 100) <= 0;
      const result = neverRolls ? 'probability' : candidate.result;
      const late = whyLate(key);
      if (result === 'budget' && lost.get(key)?.reason !== 'budget')
        lost.set(key, { ...lore, reason: result, ...late });
      else if (result !== 'budget' && result !== 'activated') lost.set(key, { ...lore, reason: result });
      // Only a listener can take an entry out again.
      else if (result === 'activated') lost.set(key, { ...lore, reason: 'removed-by-extension' });
    }
    for (const [key, lore] of pass.active) lost.set(key, { ...lore, reason: 'removed-by-extension' });
  });
  // Extensions swap entries for copies, so an entry is known by its book and uid, as in SillyTavern.
  for (const entry of built) lost.delete(keyOf(entry));
  return [...lost.values()];
}

/** Returns a function that, asked about each candidate in turn, says what put the others ahead of it. */
function lateness(
  pass: Pass,
  index: number,
  known: Map<string, BookEntry>,
): (key: string) => Pick<Loss, 'cause' | 'place'> {
  let first: BookEntry | undefined;
  let queueJumped = false;

  return (key) => {
    const entry = known.get(key);
    if (index > 0) return { cause: 'later-pass' };
    // Sticky and forced entries go first, whatever their book and Order.
    queueJumped ||= !entry || entry.effects.sticky !== undefined || pass.forced.has(key);
    first ??= entry;
    if (queueJumped || !entry || !first || first === entry) return {};
    return first.rank < entry.rank ? { cause: 'other-book', place: first.lore.world } : { cause: 'order' };
  };
}
