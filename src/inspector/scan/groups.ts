// Inclusion groups, by the rules of `filterByInclusionGroups`.
import { KeyFinder, type Among } from './keys/key-finder';
import type { BookEntry } from './data/record';
import type { GroupRule } from './data/reasons';

export interface Contest {
  /** The first defeat of each loser. */
  beaten: Map<BookEntry, { by: BookEntry | undefined; rule: GroupRule }>;
  /** The entries that took part in a roll. */
  rolled: Set<BookEntry>;
  /** The entries that go on to the budget, in their order. */
  left: BookEntry[];
}

export const groupsOf = ({ group }: BookEntry): string[] => group.split(/,\s*/).filter(Boolean);

/** How many of its keys match, as `WorldInfoBuffer.getScore` counts them. */
export function scoreOf(entry: BookEntry, finder: KeyFinder, wasRead: Among): number {
  const count = (keys: string[]): number =>
    keys.filter((key) => finder.holdsAsWritten(key, entry, wasRead)).length;
  const filter = count(entry.scoredKeys);
  const filterCounts =
    entry.logic === 'and-any' || (entry.logic === 'and-all' && filter === entry.scoredKeys.length);
  return entry.keys.length && count(entry.keys) + (filterCounts ? filter : 0);
}

/** `active` are those of earlier passes. `roll` returns the rivals that stay. */
export function contest(
  matched: BookEntry[],
  active: BookEntry[],
  score: (entry: BookEntry) => number,
  roll: (rivals: BookEntry[]) => BookEntry[],
): Contest {
  // SillyTavern keeps them in an object, where names that are numbers come first.
  const byName = Object.create(null) as Record<string, BookEntry[]>;
  for (const entry of matched)
    if (entry.group) for (const name of groupsOf(entry)) (byName[name] ??= []).push(entry);
  const result: Contest = { beaten: new Map(), rolled: new Set(), left: [...matched] };
  const keepOnly = (winners: BookEntry[], rivals: BookEntry[], rule: GroupRule, by = winners[0]): void => {
    for (const entry of rivals.filter((each) => !winners.includes(each))) {
      // For an entry that is out already, SillyTavern removes the last of the pass, whichever that is.
      result.left.splice(result.left.indexOf(entry), 1);
      if (!result.beaten.has(entry)) result.beaten.set(entry, { by, rule });
    }
  };

  // Each of the three rounds goes through every group before the next begins.
  const unsettled = Object.entries(byName).filter(([, all]) => {
    const sticky = all.filter(({ effects }) => effects.sticky !== undefined);
    const rested = sticky.filter(({ effects }) => effects.cooldown === undefined);
    const losers = [...all.filter((entry) => !sticky.includes(entry)), ...sticky];
    if (sticky.length) keepOnly(rested, losers, rested.length ? 'sticky' : 'emptied', rested[0] ?? sticky[0]);
    return !sticky.length;
  });

  const scored = unsettled.map(([name, all]) => {
    const scores = all.some(({ groupScoring }) => groupScoring) ? all.map(score) : [];
    const best = Math.max(...scores);
    const rivals = all.filter(({ groupScoring }, at) => !groupScoring || scores[at] === best);
    keepOnly(rivals, all, 'score', all[scores.indexOf(best)]);
    return { name, rivals };
  });

  for (const { name, rivals } of scored) {
    const earlier = active.find(({ group }) => group === name);
    const [preferred] = rivals.filter(({ groupPriority }) => groupPriority).sort((a, b) => b.order - a.order);
    if (earlier) keepOnly([], rivals, 'earlier', earlier);
    else if (preferred) keepOnly([preferred], rivals, 'priority');
    else if (rivals.length > 1) {
      keepOnly(roll(rivals), rivals, 'roll');
      for (const rival of rivals) result.rolled.add(rival);
    }
  }
  return result;
}
