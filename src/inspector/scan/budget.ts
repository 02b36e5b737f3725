/*
 * The World Info budget, as `checkWorldInfo` works it out. It counts entries before regex scripts, and those that ignore
 * it too. Each pass adds its own entries to the earlier passes' entries, but only to those that were kept for recursion.
 */
import { keyOf, refOf, type EntryRef } from '../../lore/entries';
import { isConstant } from '../../lore/host-entries';
import type { RecordedCandidate, ScanRecord } from './data/record';

export function budgetOf({ percent, context, cap }: ScanRecord['share']): number {
  const share = Math.round((percent * context) / 100) || 1;
  return cap > 0 ? Math.min(share, cap) : share;
}

/** The lowest settings, not below the present ones, that give a budget of at least `tokens`. */
export function shareFor(tokens: number, share: ScanRecord['share']): ScanRecord['share'] {
  const percent = Math.max(share.percent, Math.ceil((100 * (tokens - 0.5)) / share.context));
  const cap = share.cap > 0 && share.cap < tokens ? 10 * Math.ceil(tokens / 10) : share.cap;
  return { ...share, percent, cap };
}

/** The entries that the budget counts at one moment of a scan. SillyTavern counts each list as one joined text. */
export class Ledger<T extends { content: string }> {
  earlier: T[] = [];
  current: T[] = [];
  private earlierWeight = 0;
  private currentWeight = 0;

  constructor(private readonly weigh: (text: string) => number) {}

  /** The sum of the entries' own weights. */
  get weight(): number {
    return this.earlierWeight + this.currentWeight;
  }

  add(entry: T): void {
    this.current.push(entry);
    this.currentWeight += this.weigh(entry.content);
  }

  /** `kept` are the entries of the pass whose text goes on to recursion. */
  endPass(kept: T[]): void {
    this.earlier = [...kept, ...this.earlier];
    for (const { content } of kept) this.earlierWeight += this.weigh(content);
    this.current = [];
    this.currentWeight = 0;
  }
}

export const joined = (entries: { content: string }[]): string =>
  entries.map(({ content }) => `${content}\n`).join('');

export type BudgetedEntry = EntryRef & { content: string; constant?: true };

export interface Tally {
  /** The entries of earlier passes, and those of the pass in which the budget ran out or was fullest. */
  earlier: BudgetedEntry[];
  current: BudgetedEntry[];
  /** The first entry that did not fit. It shut out all that came after it. */
  stopper?: BudgetedEntry;
}

export interface BudgetUse {
  /** The tokens that the budget counted. `constant` is the constant entries' part of them. */
  used: number;
  constant: number;
  stoppedAt: (EntryRef & { tokens: number }) | null;
}

export function tallyOf({ passes, entries }: ScanRecord): Tally {
  const constants = new Set(entries.filter(isConstant).map(({ id }) => id));
  const budgeted = ({ lore }: RecordedCandidate): BudgetedEntry => ({
    ...refOf(lore),
    content: lore.content,
    ...(constants.has(keyOf(lore)) && { constant: true }),
  });
  const ledger = new Ledger<BudgetedEntry>((text) => text.length);
  let fullest: Tally = { earlier: [], current: [] };
  let most = 0;

  for (const pass of passes) {
    const counted = [...pass.candidates.values()].filter(({ hasLostRoll }) => !hasLostRoll);
    for (const candidate of counted) {
      if (candidate.result === 'budget')
        return { earlier: ledger.earlier, current: ledger.current, stopper: budgeted(candidate) };
      ledger.add(budgeted(candidate));
    }
    if (counted.length && ledger.weight > most) {
      fullest = { earlier: ledger.earlier, current: ledger.current };
      most = ledger.weight;
    }
    ledger.endPass(counted.filter(({ preventsRecursion }) => !preventsRecursion).map(budgeted));
  }
  return fullest;
}

/** `count` gives `null` for a text that it fails on, and then so does this. */
export async function budgetUseOf(
  { earlier, current, stopper }: Tally,
  count: (texts: string[]) => Promise<(number | null)[]>,
): Promise<BudgetUse | null> {
  const constants = (list: BudgetedEntry[]): BudgetedEntry[] => list.filter(({ constant }) => constant);
  const lists = [
    earlier,
    current,
    constants(earlier),
    constants(current),
    stopper ? [...current, stopper] : [],
  ];
  const texts = lists.map(joined);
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
