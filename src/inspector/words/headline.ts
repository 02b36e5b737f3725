// The first lines of a report or a trial: what matters most, with its figures.
import { isExample, keyOf } from '../../lore/entries';
import { t } from '../../tavern/language';
import {
  accountOf,
  constantsAmong,
  constantsFill,
  floodsAmong,
  type Fate,
  tokensOf,
  type Account,
} from '../report/account';
import type { Difference, Report, Trial } from '../report/types';
import { clipped, quotedTitle, shortTitle, someOf, type Naming } from './names';
import { whyRepeated } from './repeats';

type Result = Report | Trial;

const accountsIn = ({ entries }: Result): (Account & { title: string })[] =>
  entries.map((entry) => ({ ...accountOf(entry), title: shortTitle(entry) }));

/** A paragraph for each thing that is amiss, the gravest first. */
export function troublesIn(result: Result, naming: Naming): string[] {
  const unreadable = result.inactive.find((entry) => entry.reason === 'unreadable-entry');
  if (unreadable)
    return [
      t`SillyTavern scanned no entry at all, because the content of "${clipped(naming.title(unreadable.entry))}" is not stored as text.`,
    ];

  const causes = [...constants(result), ...floods(result)];
  const ofLore = [...(causes.length ? causes : [whereItRanOut(result)]), dropped(result)]
    .filter(Boolean)
    .join(' ');
  const request = 'outcome' in result ? result : undefined;
  const damaged = result.books.find(({ misnumbered }) => misnumbered);
  return [
    request?.chatLeftOut && t`This request did not hold the chat's last message.`,
    ofLore,
    request && repeated(request, naming),
    request && unfilledTemplate(request),
    damaged && t`The book "${clipped(damaged.world)}" is damaged, as the Books tab explains.`,
  ].flatMap((paragraph) => paragraph || []);
}

function repeated({ entries }: Report, naming: Naming): string | false {
  const all = entries.filter(({ repeats }) => repeats);
  const [first] = all;
  if (!first?.repeats) return false;
  // Entries with one text count once.
  const others = new Set(all.map(({ content }) => content)).size - 1;
  return [
    t`The text of "${shortTitle(first)}" went out ${first.repeats.copies} {time|times}.`,
    whyRepeated(first, first.repeats, naming),
    others > 0 && t`${others} other {text|texts} went out more than once too.`,
  ]
    .filter(Boolean)
    .join(' ');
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

function constants(result: Result): string[] {
  const { budget } = result;
  const all = constantsAmong(accountsIn(result));
  // A single one that did not fit is named as that.
  const ranOut = result.entries.some(({ reason }) => reason === 'budget');
  if (
    !budget ||
    !ranOut ||
    !constantsFill(all, budget) ||
    (all.length === 1 && all[0]?.droppedFor === 'budget')
  )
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
  if (!count) return false;
  return 'outcome' in result
    ? t`${count} {entry|entries} that fired {was|were} dropped.`
    : t`${count} {entry|entries} would fire and be dropped.`;
}

/** Names the entry that did not fit. */
export function whereItRanOut({ budget, budgetUse, entries }: Result): string | false {
  const stop = budgetUse?.stoppedAt;
  const entry = stop && entries.find((each) => keyOf(each) === keyOf(stop));
  if (!budget || !stop || !entry) return false;
  const title = shortTitle(entry);
  const left = Math.max(0, budget - budgetUse.used);
  const misfit =
    budgetUse.used > 0 && stop.tokens <= budget
      ? t`"${title}" needs ${stop.tokens} {token|tokens}, and the budget of ${budget} had ${left} left.`
      : t`"${title}" needs ${stop.tokens} {token|tokens}, and the whole budget is ${budget}.`;
  return entries.filter(({ reason }) => reason === 'budget').length > 1
    ? `${misfit} ${t`It shut out all that came after it.`}`
    : misfit;
}

/** What got through. It states facts, and never that all is well: the lore may be missing for a cause that we can't see. */
export function describeSent(result: Result): string {
  const accounts = accountsIn(result);
  const count = (fate: Fate): number => accounts.filter((account) => account.fate === fate).length;
  const [sent, unclear] = [count('sent'), count('unclear')];

  if (!('outcome' in result)) {
    const countOf = (change: Difference): number =>
      result.entries.filter((entry) => entry.change === change).length;
    const [added, gone] = [countOf('added'), countOf('removed') + result.removed.length];
    const would = t`${sent} {entry|entries} would activate on the turn of ${result.speaker}.`;
    return added || gone
      ? `${would} ${t`Against the last request: ${added} added, ${gone} no longer sent.`}`
      : would;
  }
  if (!accounts.length) return result.books.length ? t`No entry activated.` : t`No book was scanned.`;
  if (unclear)
    return t`${sent} sent, ${accounts.length - sent - unclear} not sent, and ${unclear} where the request can't tell.`;
  return count('dropped')
    ? t`${sent} {entry was|entries were} sent.`
    : t`${sent} {entry was|entries were} sent, and none was dropped.`;
}
