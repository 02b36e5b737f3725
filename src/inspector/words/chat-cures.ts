// A cure for the budget: one line to do, and one line of price.
import { sentences, t } from '../../tavern/language';
import type { Copies } from '../books/cures/copies';
import type { ChatCure } from '../books/cures/for-chat';
import { budgetDropsOf, type Figures } from '../books/replay/figures';
import { about } from './chat';
import { someOf, type NameEntry } from './names';

/** How a sentence names entries and books. A summary for help gives neither by name. */
export interface Names {
  entry: NameEntry;
  book: (world: string) => string;
}

export function describeStep({ change, copies }: ChatCure, names: Names): string {
  if (copies) return describeCopies(copies, names);
  const {
    world_info_budget: percent,
    world_info_budget_cap: cap,
    world_info_recursive: recursive,
  } = change.settings ?? {};
  return sentences(
    recursive === false && t`Switch [[Recursive Scan]] off.`,
    change.context !== undefined &&
      t`Set [[Context Size (tokens)]] to ${String(change.context)}, if your model allows it.`,
    percent !== undefined && t`Set [[Context %]] to ${percent}.`,
    cap !== undefined && t`Set [[Budget Cap]] to ${String(cap)}.`,
  );
}

function describeCopies({ world, original, isWholeBook, entries }: Copies, { entry, book }: Names): string {
  return isWholeBook
    ? t`Unlink the book ${book(world)}, since ${book(original)} has the same text.`
    : t`In the book ${book(world)}, switch off ${someOf(entries.map(({ lore }) => entry(lore)))}, since ${book(original)} has the same text.`;
}

export const describeSize = (now: Figures, then: Figures): string =>
  about(now.tokens) === about(then.tokens)
    ? t`Lore still takes about ${about(then.tokens)} {token|tokens}.`
    : t`Lore then takes about ${about(then.tokens)} {token|tokens}, not ${about(now.tokens)}.`;

/** `now` is missing if the chat has no reply to go by. */
export const describePrice = (
  { change, figures, budget, copies }: ChatCure,
  now: Figures | undefined,
): string =>
  sentences(
    now ? describeSize(now, figures) : t`Lore can then take up to ${budget} {token|tokens}.`,
    change.settings?.world_info_recursive === false && t`Entries no longer trigger each other, in any book.`,
    !!copies?.lost && t`You lose ${copies.lost} {entry|entries} that the other book lacks.`,
    budgetDropsOf(figures, 'calledFor') > 0 && t`The budget is still too small for some entries.`,
  );

/** What the replay with a change showed. It promises nothing about later turns. */
export const describeReplayed = (then: Figures, turns: number): string =>
  budgetDropsOf(then, 'calledFor')
    ? t`With this change, lore would be missing from ${then.turnsWithDrops} of the last ${turns} {reply|replies}.`
    : t`With this change, the budget would have been enough for the last ${turns} {reply|replies}.`;
