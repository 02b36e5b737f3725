// The first lines of a report or a trial, beside its missing lore: what else is amiss, and what was sent.
import { isExample, type LoreEntry } from '../../lore/entries';
import { sentences, t } from '../../tavern/language';
import { floodsAmong, type Fate } from '../report/outcome';
import type { Repeats, Report, Trial } from '../report/types';
import { outcomesIn } from './loss';
import { clipped, quotedName, quotedTitle, someOf, type Naming } from './names';

/** A fault that makes the whole request useless. */
export function disasterIn(result: Report | Trial, naming: Naming): string | undefined {
  const unreadable = result.inactive.find((entry) => entry.reason === 'unreadable-entry');
  if (unreadable)
    return t`SillyTavern scanned no entry at all, because the content of ${quotedName(naming.title(unreadable.entry))} is not stored as text.`;
  return 'outcome' in result && result.chatLeftOut ? t`Even the last message was not sent.` : undefined;
}

/** A paragraph for each other thing that is amiss. */
export function troublesIn(result: Report | Trial, naming: Naming): string[] {
  const request = 'outcome' in result ? result : undefined;
  const damaged = result.books.find(({ misnumbered }) => misnumbered);
  return [
    damaged && t`The book ${quotedName(damaged.world)} is damaged. The Books tab has the repair.`,
    request && repeated(request, naming),
    request && unfilledTemplate(request),
  ].flatMap((paragraph) => paragraph || []);
}

function repeated({ entries }: Report, naming: Naming): string | false {
  const all = entries.filter(({ repeats }) => repeats);
  const [first] = all;
  if (!first?.repeats) return false;
  // Entries with one text count once.
  const others = new Set(all.map(({ content }) => content)).size - 1;
  return sentences(
    t`The text of ${quotedTitle(first)} was sent ${first.repeats.copies} {time|times}.`,
    whyRepeated(first, first.repeats, naming),
    others > 0 && t`${others} other {text was|texts were} sent more than once too.`,
  );
}

/** Why an entry's text went out more than once. */
export function whyRepeated(
  { world, outlet = '' }: LoreEntry,
  { cause, entry }: Repeats,
  naming: Naming,
): string {
  if (entry && entry.world !== world)
    return t`The book "${clipped(entry.world)}" has the same text, in "${naming.title(entry)}". Unlink one of the two books, or switch one entry off.`;
  if (entry) return t`The entry "${naming.title(entry)}" has the same text.`;
  if (cause === 'prompt') return t`The card, the note or a prompt has the same text.`;
  if (cause === 'outlet')
    return t`${`{{outlet::${outlet}}}`} is read more than once. Take all but one out of your prompts.`;
  return cause === 'examples'
    ? t`The [[Story String]] holds the examples, and SillyTavern adds them again. Set [[Example Messages Behavior]] to "[[Never include examples]]".`
    : t`Can't tell why. Check whether its position is in the [[Story String]] or the preset twice.`;
}

/** An example's row has the text from its book, and so can't show whether a template in it was filled in. */
function unfilledTemplate({ entries }: Report): string | false {
  const holdsTemplate = (text: string): boolean =>
    text.includes('<%') && text.includes('%>', text.indexOf('<%') + 2);
  const titles = entries
    .filter(({ sent, position, content }) => sent && !isExample(position) && holdsTemplate(content))
    .map(quotedTitle);
  return (
    titles.length > 0 &&
    t`A template went out unfilled in ${someOf(titles, 2)}. Text between <% and %> needs an extension, such as ST-Prompt-Template.`
  );
}

/** What got through. It states facts, and never that all is well: the lore may be missing for a cause that we can't see. */
export function describeSent(result: Report | Trial): string {
  const outcomes = outcomesIn(result);
  const count = (fate: Fate): number => outcomes.filter((outcome) => outcome.fate === fate).length;
  const [sent, unclear] = [count('sent'), count('unclear')];
  const floods = floodsAmong(outcomes, result.books).map(({ book, brought, gateways: [main] }) =>
    sentences(
      t`Recursion triggered ${brought} of the ${book.entries} {entry|entries} in ${quotedName(book.world)}.`,
      main && t`${main.count} of them came through ${quotedTitle(main.entry.entry)}.`,
    ),
  );
  if (!('outcome' in result))
    return sentences(t`${result.speaker} would get ${sent} {entry|entries}.`, ...floods);
  if (!outcomes.length) return result.books.length ? t`No entry was triggered.` : t`No book was scanned.`;
  return sentences(
    t`${sent} {entry was|entries were} sent.`,
    unclear > 0 && t`Can't tell about ${unclear} more.`,
    ...floods,
  );
}
