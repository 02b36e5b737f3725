import type { BookEntry } from '../../scan/data/record';
import type { TokenCounts } from '../../scan/token-counts';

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
