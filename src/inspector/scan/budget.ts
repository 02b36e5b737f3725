/*
 * The budget as SillyTavern counts it: before regex scripts, with the entries that ignore it, and in a later pass
 * without those that prevent recursion. It counts two joined texts, so those are what is kept here.
 */
import { keyOf, refOf, type EntryRef } from '../../lore/entries';
import type { Candidate, ScanRecord } from '../record/record';

export type Tallied = EntryRef & { content: string; constant?: true };

export interface Tally {
  /** From earlier passes, and from the one in which the budget ran out or was fullest. */
  earlier: Tallied[];
  current: Tallied[];
  /** The first entry that did not fit. It shut out all that came after it. */
  stopper?: Tallied;
}

export interface BudgetUse {
  /** In tokens, as is `constant`, which is the constant entries' part of it. */
  used: number;
  constant: number;
  stoppedAt: (EntryRef & { tokens: number }) | null;
}

export function tallyOf({ passes, entries }: ScanRecord): Tally {
  const constants = new Set(entries.filter(({ constant }) => constant).map(({ lore }) => keyOf(lore)));
  const tallied = ({ lore }: Candidate): Tallied => ({
    ...refOf(lore),
    content: lore.content,
    ...(constants.has(keyOf(lore)) && { constant: true }),
  });
  const sizeOf = ({ earlier, current }: Tally): number =>
    [...earlier, ...current].reduce((sum, { content }) => sum + content.length, 0);
  let earlier: Tallied[] = [];
  let fullest: Tally = { earlier, current: [] };

  for (const pass of passes) {
    const counted = [...pass.candidates.values()].filter(({ hasLostRoll }) => !hasLostRoll);
    const stopper = counted.find(({ fate }) => fate === 'budget');
    if (stopper)
      return {
        earlier,
        current: counted.slice(0, counted.indexOf(stopper)).map(tallied),
        stopper: tallied(stopper),
      };
    const tally = { earlier, current: counted.map(tallied) };
    if (counted.length && sizeOf(tally) > sizeOf(fullest)) fullest = tally;
    earlier = [...counted.filter(({ preventsRecursion }) => !preventsRecursion).map(tallied), ...earlier];
  }
  return fullest;
}

/** `count` gives `null` for a text that it fails on, and then so does this. */
export async function budgetUseOf(
  { earlier, current, stopper }: Tally,
  count: (texts: string[]) => Promise<(number | null)[]>,
): Promise<BudgetUse | null> {
  const constants = (list: Tallied[]): Tallied[] => list.filter(({ constant }) => constant);
  const lists = [
    earlier,
    current,
    constants(earlier),
    constants(current),
    stopper ? [...current, stopper] : [],
  ];
  const texts = lists.map((list) => list.map(({ content }) => `${content}\n`).join(''));
  const distinct = [...new Set(texts)];
  const counts = await count(distinct);
  if (counts.includes(null)) return null;
  const [before = 0, now = 0, constantBefore = 0, constantNow = 0, withStopper = 0] = texts.map(
    (text) => counts[distinct.indexOf(text)] ?? 0,
  );
  return {
    used: before + now,
    constant: constantBefore + constantNow,
    stoppedAt: stopper ? { ...refOf(stopper), tokens: withStopper - now } : null,
  };
}
