import { isCalledFor, isMissed, tokensOf } from '../../report/outcome';
import type { ReplayedEntry, Replay } from './replay';

/** A replay in sums. Each entry counts once for each turn on which it was sent or dropped. */
export interface Figures {
  calledFor: Record<'sent' | 'dropped', number>;
  byRecursion: Record<'sent' | 'dropped', number>;
  /** How many of those drops were for want of a place. The budget caused the rest. */
  noPlace: Record<'calledFor' | 'byRecursion', number>;
  /** On how many turns something that was called for was dropped. */
  turnsWithDrops: number;
  /** The tokens of lore in a request: on average, and at the most. */
  tokens: number;
  mostTokens: number;
  /** On some turn more lore was let in than the budget allows, without counting entries that ignore it. */
  overruns: boolean;
}

export const isSent = ({ fate }: ReplayedEntry): boolean => fate === 'sent';

export const budgetDropsOf = (figures: Figures, which: 'calledFor' | 'byRecursion'): number =>
  figures[which].dropped - figures.noPlace[which];

export function figuresOf({ turns }: Replay): Figures {
  const counts = { calledFor: { sent: 0, dropped: 0 }, byRecursion: { sent: 0, dropped: 0 } };
  const noPlace = { calledFor: 0, byRecursion: 0 };
  for (const replayedEntry of turns.flatMap(({ triggered }) => triggered)) {
    const which = isCalledFor(replayedEntry) ? 'calledFor' : 'byRecursion';
    if (replayedEntry.fate === 'sent' || replayedEntry.fate === 'dropped')
      counts[which][replayedEntry.fate]++;
    if (replayedEntry.droppedFor && replayedEntry.droppedFor !== 'budget') noPlace[which]++;
  }
  const sizes = turns.map(({ triggered }) => tokensOf(triggered.filter(isSent)));
  // Single counts can add up to a little more than the count of the joined text, by which SillyTavern goes.
  const overruns = turns.some(({ triggered, budget }) => {
    const counted = triggered.filter(
      (replayedEntry) => isSent(replayedEntry) && !replayedEntry.entry.ignoresBudget,
    );
    return tokensOf(counted) > budget + counted.length;
  });
  return {
    ...counts,
    noPlace,
    turnsWithDrops: turns.filter(({ triggered }) => triggered.some(isMissed)).length,
    tokens: Math.round(sizes.reduce((sum, size) => sum + size, 0) / (turns.length || 1)),
    mostTokens: sizes.reduce((most, size) => Math.max(most, size), 0),
    overruns,
  };
}
