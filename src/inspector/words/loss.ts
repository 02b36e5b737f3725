// Which lore is missing, and why. Requests, Try and Books all lead with these sentences.
import { t } from '../../tavern/language';
import { constantsAmong, constantsFill, isCalledFor, tokensOf, type Account } from '../report/account';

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
export function whyBudgetRanOut<T extends Account>(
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
