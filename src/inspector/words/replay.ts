// What a replay's figures say, and what is certain without one.
import { sentences, t } from '../../tavern/language';
import { budgetDropsOf, type Figures } from '../books/replay/figures';
import type { ReplayedEntry, Replay } from '../books/replay/replay';
import type { Outlook, Sizes } from '../books/sizes';
import { isMissed } from '../report/outcome';
import { describeLoss, whyBudgetRanOut } from './loss';
import { clipped, type NameEntry } from './names';

/** The entries that a replay drops, first those that the latest messages name. It is empty if none is dropped. */
export function describeDrops({ turns }: Replay, name: NameEntry): string {
  const depthOf = ({ match }: ReplayedEntry): number =>
    match?.in.kind === 'message' ? match.in.depth : Infinity;
  const missed = turns
    .toReversed()
    .flatMap(({ triggered }) => triggered.filter(isMissed).sort((a, b) => depthOf(a) - depthOf(b) || 0));
  const ordered = [...missed.filter(({ origin }) => origin !== 'constant'), ...missed];
  const entries = [...new Map(ordered.map(({ id, entry }) => [id, entry])).values()];
  return entries.length
    ? describeLoss(
        entries.map(({ lore }, at) => (at < 2 ? name(lore) : '')),
        true,
      )
    : '';
}

/** Why lore is dropped, on the last turn that shows each cause. */
export function describeCauses({ turns }: Replay, name: NameEntry): string {
  const isOverBudget = ({ droppedFor }: ReplayedEntry): boolean => droppedFor === 'budget';
  const full =
    turns.findLast(({ triggered }) => triggered.some((each) => isOverBudget(each) && isMissed(each))) ??
    turns.findLast(({ triggered }) => triggered.some(isOverBudget));
  const unplaced = turns
    .flatMap(({ triggered }) => triggered)
    .findLast((each) => isMissed(each) && !isOverBudget(each));
  return sentences(
    full && whyBudgetRanOut(full.triggered, full.budget, ({ entry }) => name(entry.lore)),
    unplaced && t`The prompt has no place for ${name(unplaced.entry.lore)}.`,
  );
}

/** How many of the replayed replies lose lore. */
export function describeReplies(figures: Figures, turns: number): string {
  const { turnsWithDrops, calledFor, byRecursion } = figures;
  if (turnsWithDrops)
    return t`With today's books and settings, lore is missing from ${turnsWithDrops} of the last ${turns} {reply|replies}.`;
  if (budgetDropsOf(figures, 'byRecursion'))
    return t`With today's books and settings, some entries that recursion triggers don't fit in the budget.`;
  return calledFor.sent + byRecursion.sent
    ? t`With today's books and settings, the budget is enough for the last ${turns} {reply|replies}.`
    : t`With today's books and settings, the last ${turns} {reply gets|replies get} no lore.`;
}

const NAMED = 3;

/** What the budget leaves beside the constants, against the largest entries. */
export function describeOutlook({ budget, constants }: Outlook, { largest }: Sizes, name: NameEntry): string {
  const [top] = largest.filter(({ entry }) => !entry.ignoresBudget);
  const sizes = largest.slice(0, NAMED).map(({ entry, tokens }) => t`${name(entry.lore)} (${tokens})`);
  return sentences(
    constants < budget
      ? t`The [[World Info]] budget is ${budget} {token|tokens}. Constant entries take ${constants}, which leaves ${budget - constants}.`
      : t`The [[World Info]] budget is ${budget} {token|tokens}, and constant entries alone need ${constants}.`,
    sizes.length > 0 && t`Largest entries with keywords, in tokens: ${sizes}.`,
    top &&
      top.tokens >= budget &&
      t`${name(top.entry.lore)} is larger than the whole budget, so it can never be sent.`,
  );
}

export const describeSizes = ({ books, isExact }: Sizes): string[] =>
  books.map(({ world, entries, tokens, constants }) =>
    isExact
      ? t`"${clipped(world)}" has ${entries} {entry|entries} switched on, with ${tokens} {token|tokens} in all and ${constants} in constant entries.`
      : t`"${clipped(world)}" has ${entries} {entry|entries} switched on, with about ${tokens} {token|tokens} in all and ${constants} in constant entries.`,
  );
