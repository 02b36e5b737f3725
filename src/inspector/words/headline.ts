// The first lines of a report or a trial: what matters most, with its figures.
import { keyOf } from '../../lore/entries';
import { t } from '../../tavern/language';
import { cameByRecursion, FLOOD, gatewaysOf } from '../report/why/recursion';
import { wasDropped } from '../report/report';
import type { Difference, Report, Trial } from '../report/types';
import { clipped, entryCount, figure, shortTitle, tokenCount } from './names';

type Result = Report | Trial;

/** A sentence for each thing that is amiss, the gravest first. */
export function troublesIn(result: Result): string[] {
  const unreadable = result.inactive.find((entry) => entry.reason === 'unreadable-entry');
  const culprit = unreadable && result.inactive.find((entry) => keyOf(entry) === keyOf(unreadable.entry));
  if (culprit)
    return [
      t`SillyTavern scanned no entry at all, because the content of "${shortTitle(culprit)}" is not stored as text.`,
    ];

  const causes = [constantsFill(result), flood(result)].filter((line) => line !== false);
  const cause = causes.length ? causes : [whereItRanOut(result)];
  const leftOutChat = 'chatLeftOut' in result && t`This request did not hold the chat's last message.`;
  const damaged = result.books.find(({ misnumbered }) => misnumbered);
  const damage = !!damaged && t`The book "${clipped(damaged.world)}" is damaged, as the Books tab explains.`;
  return [leftOutChat, ...cause, dropped(result), damage].filter((line) => line !== false);
}

function constantsFill({ budget, budgetUse, entries }: Result): string | false {
  if (!budget || !budgetUse) return false;
  const constants = (entries as Trial['entries']).filter(
    ({ trigger, reason }) => trigger.kind === 'constant' && reason !== 'probability',
  );
  const needed = constants.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0);
  if (constants.length > 1 && constants.some(({ reason }) => reason === 'budget') && needed > budget / 2)
    return t`Constant entries need ${tokenCount(needed)}, and the budget is ${figure(budget)}.`;
  if (budgetUse.constant <= budget / 2) return false;
  return t`Constant entries take ${figure(budgetUse.constant)} of the budget's ${figure(budget)} tokens.`;
}

function flood(result: Result): string | false {
  const entries: Trial['entries'] = result.entries;
  const brought = entries.filter(cameByRecursion);
  const [main] = gatewaysOf(brought, entries);
  if (!main || brought.length <= FLOOD || brought.length <= entries.length / 2) return false;
  const share = t`${figure(brought.length)} of ${figure(entries.length)} entries came in by recursion`;
  const title = shortTitle(main.entry);
  return main.count > brought.length / 2
    ? t`${share}, most of them through "${title}".`
    : t`${share}, ${main.count} of them through "${title}".`;
}

function dropped(result: Result): string | false {
  const count = result.entries.filter(wasDropped).length;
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
      ? `${would} ${t`Against the last request: ${added} added, ${gone} dropped.`}`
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
