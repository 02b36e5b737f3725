// The first lines of a report or a trial: what is missing and why, and what else is amiss.
import { isExample } from '../../lore/entries';
import { sentences, t } from '../../tavern/language';
import { accountOf, floodsAmong, isMissed, type Account, type Fate } from '../report/account';
import type { Report, Trial } from '../report/types';
import { describeLoss, whyBudgetRanOut } from './loss';
import { quotedName, quotedTitle, someOf, type Naming } from './names';
import { whyRepeated } from './repeats';
import { whyNotSent } from './why-not-sent';

type Result = Report | Trial;
type ResultEntry = Trial['entries'][number];

const accountsIn = ({ entries }: Result): (Account & { entry: ResultEntry })[] =>
  entries.map((entry) => ({ ...accountOf(entry), entry }));

/** The message whose keyword triggered an entry. Entries that no message names get a lower number, and constants the lowest. */
export function namedIn({ trigger }: ResultEntry): number {
  const found = trigger.kind === 'sticky' ? trigger.startedBy : trigger.kind === 'key' && trigger;
  if (found && found.source === 'message') return found.message ?? -1;
  return trigger.kind === 'constant' || trigger.kind === 'decorator' ? -2 : -1;
}

export interface MissingLore {
  what: string;
  why: string;
  /** What to do, where that follows directly from the cause. The budget's cure has to be tried first. */
  cure?: string;
  /** Only entries that recursion triggered are missing, which is seldom felt. */
  isMinor: boolean;
}

export function missingLoreIn(result: Result): MissingLore | undefined {
  const all = accountsIn(result);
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

/** A fault that makes the whole request useless. */
export function disasterIn(result: Result, naming: Naming): string | undefined {
  const unreadable = result.inactive.find((entry) => entry.reason === 'unreadable-entry');
  if (unreadable)
    return t`SillyTavern scanned no entry at all, because the content of ${quotedName(naming.title(unreadable.entry))} is not stored as text.`;
  return 'outcome' in result && result.chatLeftOut ? t`Even the last message was not sent.` : undefined;
}

/** A paragraph for each other thing that is amiss. */
export function troublesIn(result: Result, naming: Naming): string[] {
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
export function describeSent(result: Result): string {
  const accounts = accountsIn(result);
  const count = (fate: Fate): number => accounts.filter((account) => account.fate === fate).length;
  const [sent, unclear] = [count('sent'), count('unclear')];
  const floods = floodsAmong(accounts, result.books).map(({ book, brought, gateways: [main] }) =>
    sentences(
      t`Recursion triggered ${brought} of the ${book.entries} {entry|entries} in ${quotedName(book.world)}.`,
      main && t`${main.count} of them came through ${quotedTitle(main.entry.entry)}.`,
    ),
  );
  if (!('outcome' in result))
    return sentences(t`${result.speaker} would get ${sent} {entry|entries}.`, ...floods);
  if (!accounts.length) return result.books.length ? t`No entry was triggered.` : t`No book was scanned.`;
  return sentences(
    t`${sent} {entry was|entries were} sent.`,
    unclear > 0 && t`Can't tell about ${unclear} more.`,
    ...floods,
  );
}
