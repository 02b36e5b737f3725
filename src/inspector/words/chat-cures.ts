// What a replay's figures and its cures are called.
import { t } from '../../tavern/language';
import type { ChatCure } from '../books/cures/for-chat';
import type { Figures } from '../books/replay/figures';
import { keyOf, type EntryRef } from '../../lore/entries';
import type { BookEntry } from '../scan/data/record';
import { describeChange } from './changes';
import { figure, named, shortTitle, tokenCount, turnCount } from './names';

const total = ({ sent, dropped }: Figures['calledFor']): number => sent + dropped;

function leadOf(turns: number, byKeys: boolean): string {
  if (byKeys)
    return t`With no reply yet, the books' own keys were tried in ${turnCount(turns)}. With those keys`;
  return turns === 1 ? t`In the last reply` : t`In the last ${turns} replies`;
}

export const describeSilence = (turns: number, byKeys: boolean): string =>
  t`${leadOf(turns, byKeys)}, no entry fired.`;

/** The first line says how often an entry that was called for got dropped. The second is about the rest. */
export function describeFigures(
  { calledFor, byRecursion }: Figures,
  turns: number,
  byKeys: boolean,
): [string, string] {
  const lead = leadOf(turns, byKeys);
  const headline = calledFor.dropped
    ? t`${lead}, ${figure(calledFor.dropped)} of the ${figure(total(calledFor))} entries that were called for were dropped.`
    : t`${lead}, nothing that was called for was dropped.`;
  const rest = [
    t`An entry is called for on a turn if it is constant, or its key is in the chat.`,
    byRecursion.dropped > 0 &&
      t`Recursion brought ${figure(total(byRecursion))} more, of which the budget dropped ${figure(byRecursion.dropped)}.`,
  ];
  return [headline, rest.filter(Boolean).join(' ')];
}

/** What to do. An edit names its entries by their titles in `entries`, or else by their uids. */
export function describeSteps({ change }: ChatCure, entries: BookEntry[]): string {
  const name = (ref: EntryRef): string => {
    const entry = entries.find(({ id }) => id === keyOf(ref));
    return entry ? t`"${shortTitle(named(entry))}"` : String(ref.uid);
  };
  return describeChange(change, name).join(' ');
}

/** The gain and the price of a change. */
export function describeEffect(now: Figures, then: Figures): string {
  const { sent, dropped } = then.calledFor;
  const all = total(then.calledFor);
  const isSameCalls = all === total(now.calledFor);
  const ofCalledFor = !isSameCalls
    ? t`Of the ${figure(all)} that are then called for, ${dropped ? figure(dropped) : t`none`} would have been dropped.`
    : dropped === now.calledFor.dropped
      ? dropped > 0 && t`Of those that were called for, ${figure(dropped)} would still have been dropped.`
      : dropped
        ? t`${figure(sent)} of the ${figure(all)} would have been sent, not ${figure(now.calledFor.sent)}.`
        : t`All ${figure(all)} would have been sent, not ${figure(now.calledFor.sent)}.`;

  const before = now.byRecursion;
  const after = then.byRecursion;
  const ofRecursion =
    (before.dropped !== after.dropped || before.sent !== after.sent) &&
    t`Of the entries that recursion brings, the drops go from ${figure(before.dropped)} to ${figure(after.dropped)}, and those sent from ${figure(before.sent)} to ${figure(after.sent)}.`;
  const size =
    then.tokens === now.tokens
      ? t`Lore stays at ${tokenCount(now.tokens)} a request.`
      : then.tokens > now.tokens
        ? t`Lore grows from ${figure(now.tokens)} to ${tokenCount(then.tokens)} a request.`
        : t`Lore shrinks from ${figure(now.tokens)} to ${tokenCount(then.tokens)} a request.`;
  return [ofCalledFor, ofRecursion, size].filter(Boolean).join(' ');
}

export const describeCure = (cure: ChatCure, now: Figures, entries: BookEntry[]): string =>
  `${describeSteps(cure, entries)} ${describeEffect(now, cure.figures)}`;
