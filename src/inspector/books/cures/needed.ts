import { constantsAmong, isCalledFor, tokensOf } from '../../report/account';
import type { BookEntry } from '../../scan/data/record';
import type { TokenCounts } from '../../scan/token-counts';
import type { Firing, Replay } from '../replay/replay';

interface Counted {
  entry: BookEntry;
  content: string;
  pass: number;
}

/** The budget that holds the wanted entries, and all that have their turn before them. `fired` is in that order. */
export function budgetNeededFor<T extends Counted>(
  fired: T[],
  isWanted: (each: T) => boolean,
  tokens: TokenCounts,
): number {
  const ledger = tokens.ledger<T>();
  let needed = 0;
  for (const each of fired.slice(0, fired.findLastIndex(isWanted) + 1)) {
    if (ledger.current.at(-1)?.pass !== each.pass)
      ledger.endPass(ledger.current.filter(({ entry }) => !entry.preventsRecursion));
    ledger.add(each);
    needed = Math.max(needed, tokens.estimate(ledger) + tokens.marginOf(ledger) + 1);
  }
  return Math.ceil(needed);
}

/** A heavy turn calls for this many times what any turn has yet called for beside the constants. */
const HEAVIER = 1.5;
/** A short chat is weak evidence, so it also names at least this many large entries more. */
const MORE_NAMES = 3;

/** The budget that the heaviest turn so far has needed, and the one that a heavy turn to come needs. */
export function budgetsFor(
  { turns }: Replay,
  large: number,
  tokens: TokenCounts,
): Record<'soFar' | 'heavy', number> {
  const isWanted = (firing: Firing): boolean => isCalledFor(firing) && !firing.entry.ignoresBudget;
  const soFar = turns.reduce(
    (most, { firings }) => Math.max(most, budgetNeededFor(firings, isWanted, tokens)),
    0,
  );
  const constants = turns.reduce((most, { firings }) => Math.max(most, tokensOf(constantsAmong(firings))), 0);
  const beside = Math.max(0, soFar - constants);
  return { soFar, heavy: Math.ceil(soFar + Math.max((HEAVIER - 1) * beside, MORE_NAMES * large)) };
}
