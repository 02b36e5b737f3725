// Which lore is missing, and why. Requests, Try and Books all lead with these sentences.
import { t } from '../../tavern/language';
import {
  outcomeOf,
  constantsAmong,
  constantsFill,
  isCalledFor,
  isMissed,
  keySourceOf,
  originOf,
  tokensOf,
  type EntryOutcome,
} from '../report/outcome';
import type { Report, Trial } from '../report/types';
import { quotedTitle } from './names';
import { whyNotSent } from './why-not-sent';

type ResultEntry = Trial['entries'][number];

export const outcomesIn = ({ entries }: Report | Trial): (EntryOutcome & { entry: ResultEntry })[] =>
  entries.map((entry) => ({ ...outcomeOf(entry), entry }));

/** The message whose keyword triggered an entry. Entries that no message names get a lower number, and constants the lowest. */
export function namedIn({ trigger }: ResultEntry): number {
  const found = keySourceOf(trigger);
  if (found?.source === 'message') return found.message ?? -1;
  return originOf(trigger) === 'constant' ? -2 : -1;
}

export interface MissingLore {
  what: string;
  why: string;
  /** What to do, where that follows directly from the cause. The budget's cure has to be tried first. */
  cure?: string;
  /** Only entries that recursion triggered are missing, which is seldom felt. */
  isMinor: boolean;
}

export function missingLoreIn(result: Report | Trial): MissingLore | undefined {
  const all = outcomesIn(result);
  const dropped = all.filter(({ fate }) => fate === 'dropped');
  const missed = dropped.filter(isMissed).sort((a, b) => namedIn(b.entry) - namedIn(a.entry));
  const first = missed[0] ?? dropped[0];
  if (!first) return undefined;
  const isTrial = !('outcome' in result);
  const [why, cure] =
    first.droppedFor === 'budget'
      ? [whyBudgetRanOut(all, result.budget ?? 0, ({ entry }) => quotedTitle(entry))]
      : whyNotSent(first.entry, false);
  if (missed.length) {
    const what = describeLoss(
      missed.map(({ entry }) => quotedTitle(entry)),
      isTrial,
    );
    // A cause that speaks of "it" needs to say which of several entries that is.
    const isOfOne = first.droppedFor !== 'budget' && missed.length > 1;
    return { what, why: isOfOne ? t`${quotedTitle(first.entry)}: ${why}` : why, cure, isMinor: false };
  }
  const what = isTrial
    ? t`${dropped.length} {entry|entries} that recursion triggers would not be sent.`
    : t`${dropped.length} {entry|entries} that recursion triggered {was|were} not sent.`;
  return first.droppedFor === 'budget' ? { what, why, isMinor: true } : { what, why: '', isMinor: true };
}

/** `titles` are in quotation marks, the most wanted first. A prediction says what would happen. */
export function describeLoss(titles: string[], isPrediction: boolean): string {
  const [first = '', second = ''] = titles;
  const more = titles.length - 2;
  if (more > 0)
    return isPrediction
      ? t`${first}, ${second} and ${more} more would not be sent.`
      : t`${first}, ${second} and ${more} more were not sent.`;
  if (!more)
    return isPrediction
      ? t`${first} and ${second} would not be sent.`
      : t`${first} and ${second} were not sent.`;
  return isPrediction ? t`${first} would not be sent.` : t`${first} was not sent.`;
}

/** Why the budget ran out on one turn. `all` are the entries that were triggered on it. */
export function whyBudgetRanOut<T extends EntryOutcome>(
  all: T[],
  budget: number,
  name: (entry: T) => string,
): string {
  const asked = all.filter(({ fate, droppedFor }) => fate === 'sent' || droppedFor === 'budget');
  if (asked.some(({ tokens }) => tokens === null))
    return t`The [[World Info]] budget of ${budget} {token|tokens} was full.`;
  const oversized = asked.find(({ fate, tokens }) => fate === 'dropped' && (tokens ?? 0) >= budget);
  if (oversized)
    return t`The [[World Info]] budget is ${budget} {token|tokens}, and ${name(oversized)} alone needs ${oversized.tokens ?? 0}.`;
  const byRecursion = asked.filter((each) => !isCalledFor(each));
  if (tokensOf(asked) - tokensOf(byRecursion) < budget && byRecursion.length)
    return t`The [[World Info]] budget is ${budget} {token|tokens}, and recursion overfilled it with ${byRecursion.length} {entry|entries}.`;
  if (constantsFill(asked, budget))
    return t`The [[World Info]] budget is ${budget} {token|tokens}, and constant entries alone need ${tokensOf(constantsAmong(asked))}.`;
  // SillyTavern counts the joined text before regex scripts, so the sum of the entries can be below the budget.
  return tokensOf(asked) > budget
    ? t`The [[World Info]] budget is ${budget} {token|tokens}, and the triggered entries need ${tokensOf(asked)}.`
    : t`The [[World Info]] budget of ${budget} {token|tokens} was full.`;
}
