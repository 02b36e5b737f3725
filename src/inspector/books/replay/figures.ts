import type { Firing, Replay } from './replay';

/** A replay in sums. Each entry counts once for each turn on which it fired and had a place in the prompt. */
export interface Figures {
  /** Constants, and entries whose key was in the chat. */
  calledFor: Record<'sent' | 'dropped', number>;
  byRecursion: Record<'sent' | 'dropped', number>;
  /** The tokens of lore in a request: on average, and at the most. */
  tokens: number;
  mostTokens: number;
  /** On some turn more lore was let in than the budget allows, without counting entries that ignore it. */
  overruns: boolean;
}

export const tokensOf = (firings: Firing[], counts: (firing: Firing) => boolean): number =>
  firings.reduce((sum, firing) => sum + (counts(firing) ? firing.tokens : 0), 0);

export const isMissed = ({ call, fate }: Firing): boolean => fate === 'dropped' && call !== 'recursion';

export function figuresOf({ turns }: Replay): Figures {
  const calledFor = { sent: 0, dropped: 0 };
  const byRecursion = { sent: 0, dropped: 0 };
  for (const { firings } of turns) {
    for (const { call, fate } of firings)
      if (fate !== 'unplaced') (call === 'recursion' ? byRecursion : calledFor)[fate]++;
  }
  const sizes = turns.map(({ firings }) => tokensOf(firings, ({ fate }) => fate === 'sent'));
  // Single counts can add up to a little more than the count of the joined text, by which SillyTavern goes.
  const overruns = turns.some(({ firings, budget }) => {
    const counted = firings.filter(({ fate, entry }) => fate === 'sent' && !entry.ignoresBudget);
    return tokensOf(counted, () => true) > budget + counted.length;
  });
  const tokens = Math.round(sizes.reduce((sum, size) => sum + size, 0) / (turns.length || 1));
  return {
    calledFor,
    byRecursion,
    tokens,
    mostTokens: sizes.reduce((most, size) => Math.max(most, size), 0),
    overruns,
  };
}
