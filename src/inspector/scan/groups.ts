// Inclusion groups, by the rules of `filterByInclusionGroups`.
import { append } from '../../lore/needles';
import { KeyFinder, type Among } from '../keys/key-finder';
import type { BookEntry } from '../record/record';
import type { GroupRule } from '../record/types';

export interface Contest {
  /** The first defeat of each loser. */
  beaten: Map<BookEntry, { by: BookEntry | undefined; rule: GroupRule }>;
  /** Those that took part in a roll. */
  rolled: Set<BookEntry>;
  /** For each entry that loses a second time, SillyTavern drops the last of the pass, whichever that is. */
  strays: number;
}

export const groupsOf = ({ group }: BookEntry): string[] => group.split(/,\s*/).filter(Boolean);

/** How many of its keys match, as `WorldInfoBuffer.getScore` counts them. */
export function scoreOf(entry: BookEntry, finder: KeyFinder, wasRead: Among): number {
  const count = (keys: string[]): number =>
    keys.filter((key) => !key || (!key.includes('{{') && finder.findAny([key], entry, wasRead))).length;
  const filter = count(entry.secondaryKeys);
  const filterCounts =
    entry.logic === 'and-any' || (entry.logic === 'and-all' && filter === entry.secondaryKeys.length);
  return entry.keys.length && count(entry.keys) + (filterCounts ? filter : 0);
}

/** `active` are those of earlier passes. `roll` returns the rivals that stay. */
export function contest(
  matched: BookEntry[],
  active: BookEntry[],
  score: (entry: BookEntry) => number,
  roll: (rivals: BookEntry[]) => BookEntry[],
): Contest {
  const groups = new Map<string, BookEntry[]>();
  for (const entry of matched) for (const name of groupsOf(entry)) append(groups, name, entry);
  const result: Contest = { beaten: new Map(), rolled: new Set(), strays: 0 };
  const keepOnly = (winners: BookEntry[], rivals: BookEntry[], rule: GroupRule, by = winners[0]): void => {
    for (const entry of rivals.filter((each) => !winners.includes(each))) {
      if (result.beaten.has(entry)) result.strays++;
      else result.beaten.set(entry, { by, rule });
    }
  };

  for (const [name, all] of groups) {
    const sticky = all.filter(({ effects }) => effects.sticky !== undefined);
    if (sticky.length) {
      const rested = sticky.filter(({ effects }) => effects.cooldown === undefined);
      keepOnly(rested, all, rested.length ? 'sticky' : 'emptied', rested[0] ?? sticky[0]);
      continue;
    }

    const scores = all.some(({ groupScoring }) => groupScoring) ? all.map(score) : [];
    const best = Math.max(...scores);
    const rivals = all.filter(({ groupScoring }, at) => !groupScoring || scores[at] === best);
    keepOnly(rivals, all, 'score', all[scores.indexOf(best)]);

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
