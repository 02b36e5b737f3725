// How large a budget a chat should have.
import { constantsAmong, isCalledFor, tokensOf } from '../../report/outcome';
import type { TokenCounts } from '../../scan/token-counts';
import type { ReplayedEntry, Replay } from '../replay/replay';
import type { Sizes } from '../sizes';

/** The budget that holds all that a turn called for, with whatever had its turn before that. */
function budgetNeededFor(triggered: ReplayedEntry[], tokens: TokenCounts): number {
  const last = triggered.findLastIndex((each) => isCalledFor(each) && !each.entry.ignoresBudget);
  const ledger = tokens.ledger<ReplayedEntry>();
  let needed = 0;
  for (const each of triggered.slice(0, last + 1)) {
    if (ledger.current.at(-1)?.pass !== each.pass)
      ledger.endPass(ledger.current.filter(({ entry }) => !entry.preventsRecursion));
    ledger.add(each);
    needed = Math.max(needed, tokens.estimate(ledger) + tokens.marginOf(ledger) + 1);
  }
  return needed;
}

/**
 * The constants, and beside them the largest entries, or twice what any turn has needed if that is more. People name the
 * largest entries most. A generous budget costs nothing, since what the lore doesn't use goes to the chat.
 */
export function budgetWantedFor({ turns }: Replay, { largest }: Sizes, tokens: TokenCounts): number {
  // Each entry takes a token more for the newline after it.
  const named = largest.reduce((sum, each) => sum + each.tokens + 1, 0);
  const wanted = turns.map(({ triggered }) => {
    const constants = constantsAmong(triggered);
    const fixed = Math.max(tokensOf(constants), budgetNeededFor(constants, tokens));
    return { fixed, beside: budgetNeededFor(triggered, tokens) - fixed };
  });
  const most = (part: 'fixed' | 'beside'): number => Math.max(0, ...wanted.map((each) => each[part]));
  return Math.ceil(most('fixed') + Math.max(named, 2 * most('beside')));
}
