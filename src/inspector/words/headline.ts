// The first lines of a report or a trial: what matters most, with its figures.
import { keyOf } from '../../lore/entries';
import { t } from '../../tavern/language';
import {
  accountOf,
  constantsAmong,
  constantsFill,
  floodsAmong,
  tokensOf,
  type Weighed,
} from '../report/account';
import type { Difference, Report, Trial } from '../report/types';
import { clipped, entryCount, figure, shortTitle, tokenCount } from './names';

type Result = Report | Trial;
type Told = Weighed & { title: string };

const accountsIn = ({ entries }: Result): Told[] =>
  entries.map((entry) => ({ ...accountOf(entry), tokens: entry.tokens, title: shortTitle(entry) }));

/** A sentence for each thing that is amiss, the gravest first. */
export function troublesIn(result: Result): string[] {
  const unreadable = result.inactive.find((entry) => entry.reason === 'unreadable-entry');
  const culprit = unreadable && result.inactive.find((entry) => keyOf(entry) === keyOf(unreadable.entry));
  if (culprit)
    return [
      t`SillyTavern scanned no entry at all, because the content of "${shortTitle(culprit)}" is not stored as text.`,
    ];

  const causes = [...constants(result), ...floods(result)];
  const cause = causes.length ? causes : [whereItRanOut(result)];
  const leftOutChat = 'chatLeftOut' in result && t`This request did not hold the chat's last message.`;
  const damaged = result.books.find(({ misnumbered }) => misnumbered);
  const damage = !!damaged && t`The book "${clipped(damaged.world)}" is damaged, as the Books tab explains.`;
  return [leftOutChat, ...cause, dropped(result), damage].filter((line) => line !== false);
}

function constants(result: Result): string[] {
  const { budget } = result;
  const all = constantsAmong(accountsIn(result));
  // A single one that did not fit is named as that.
  if (!budget || !constantsFill(all, budget) || (all.length === 1 && all[0]?.droppedFor === 'budget'))
    return [];
  return [t`Constant entries need ${tokensOf(all)} {token|tokens}, and the budget is ${budget}.`];
}

const floods = (result: Result): string[] =>
  floodsAmong(accountsIn(result), result.books).map(({ book, brought, gateways: [main] }) =>
    main
      ? t`Recursion brought in ${brought} of the ${book.entries} entries of "${clipped(book.world)}", ${main.count} of them through "${main.entry.title}".`
      : t`Recursion brought in ${brought} of the ${book.entries} entries of "${clipped(book.world)}".`,
  );

function dropped(result: Result): string | false {
  const count = accountsIn(result).filter(({ fate }) => fate === 'dropped').length;
  if (!('outcome' in result)) return count > 0 && t`${entryCount(count)} would fire and be dropped.`;
  return (
    count > 0 &&
    (count === 1 ? t`1 entry that fired was dropped.` : t`${figure(count)} entries that fired were dropped.`)
  );
}

/** Names the entry that did not fit. */
export function whereItRanOut({ budget, budgetUse, entries }: Result): string | false {
  const stop = budgetUse?.stoppedAt;
  const entry = stop && entries.find((each) => keyOf(each) === keyOf(stop));
  if (!budget || !stop || !entry) return false;
  const title = shortTitle(entry);
  const needs = tokenCount(stop.tokens);
  const left = budget - budgetUse.used;
  const misfit =
    budgetUse.used > 0
      ? t`"${title}" needs ${needs}, and ${figure(Math.max(0, left))} of the budget's ${figure(budget)} were left.`
      : t`"${title}" needs ${needs}, and the whole budget is ${figure(budget)}.`;
  return entries.filter(({ reason }) => reason === 'budget').length > 1
    ? `${misfit} ${t`It shut out all that came after it.`}`
    : misfit;
}

/** What got through. If `isAlone`, there is no trouble to stand above it, and it says so. */
export function describeSent(result: Result, isAlone: boolean): string {
  const entries: (Trial['entries'][number] & { sent?: boolean | null })[] = result.entries;
  const through = entries.filter(({ reason }) => !reason);
  const unclear = entries.filter(({ sent }) => sent === null).length;
  const isCounted = through.length > 0 && through.every(({ tokens }) => tokens !== null);
  const size = isCounted
    ? ` (${tokenCount(through.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0))})`
    : '';

  if (!('outcome' in result)) {
    const count = (change: Difference): number => entries.filter((entry) => entry.change === change).length;
    const added = count('added');
    const gone = count('removed') + result.removed.length;
    const would = t`${entryCount(through.length)} would activate${size} on the turn of ${result.speaker}.`;
    return added || gone
      ? `${would} ${t`Against the last request: ${added} added, ${gone} no longer sent.`}`
      : would;
  }
  if (!entries.length) return result.books.length ? t`No entry activated.` : t`No book was scanned.`;
  if (unclear)
    return t`${through.length} sent, ${entries.length - through.length - unclear} not sent, and ${unclear} where the request can't tell.`;
  const sent = t`${figure(through.length)} of ${entryCount(entries.length)} sent${size}.`;
  return isAlone && through.length > 0 && result.outcome !== 'failed'
    ? `${t`Nothing is amiss:`} ${sent}`
    : sent;
}
