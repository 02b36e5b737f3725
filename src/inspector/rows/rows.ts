import { isSameEntry, keyOf, type EntryRef } from '../../lore/entries';
import { sentences, t } from '../../tavern/language';
import type { BookText, Report, ReportEntry, Trial } from '../report/types';
import { outcomeOf, isCalledFor, type Fate } from '../report/outcome';
import type { AdviceSubject } from '../books/cures/for-entry';
import type { RowAdvice } from '../predict/advise';
import { describeAdvice, type Retry } from '../words/advice';
import { describeUnfilled } from '../words/doubts';
import { namedIn } from '../words/loss';
import { titleOf, type Naming } from '../words/names';
import { whyRepeated } from '../words/headline';
import { whyActive } from '../words/why-active';
import { whyInactive } from '../words/why-inactive';
import { whyNotSent } from '../words/why-not-sent';
import { groupOfActive, groupOfInactive } from './grouping';
import type { Search } from './search';
import { Row, type OpenEntry, type RowContent, type RowWords } from './row';

/** A report or a trial, with what it takes to list it. */
export interface Shown {
  result: Report | Trial;
  texts: BookText[];
  advise: (entry: AdviceSubject) => Promise<RowAdvice>;
  retry: Retry;
  triedMessage?: number;
  /** Lists the chat's messages that hold the words of a search. */
  searchChat?: (search: Search) => Node | '';
  /** The cure for the budget. It is asked for only if the budget dropped something. */
  cure?: () => Node;
  /** This stands between the summary and the search. */
  remarks?: Node;
}

export function namingIn({ result, triedMessage }: Shown): Naming {
  const listed = new Map([...result.entries, ...result.inactive].map((entry) => [keyOf(entry), entry]));
  const title = (ref: EntryRef): string => titleOf(listed.get(keyOf(ref)) ?? { name: String(ref.uid) });
  return { title, triedMessage };
}

function answerOf(fate: Fate, isTrial: boolean): string {
  if (fate === 'unclear') return t`Can't tell`;
  if (isTrial) return fate === 'sent' ? t`Would be sent` : t`Would not be sent`;
  return fate === 'sent' ? t`Sent` : t`Not sent`;
}

/** A row for every entry of the scanned books, and for each that the previous request held. */
export function rowsOf({ result, texts, advise, retry }: Shown, naming: Naming, open: OpenEntry): Row[] {
  const adviceOn = async (entry: AdviceSubject): Promise<string> =>
    describeAdvice(await advise(entry), retry, naming);
  const byKey = <T extends EntryRef>(list: T[]): Map<string, T> =>
    new Map(list.map((entry) => [keyOf(entry), entry]));
  const active: (Trial['entries'][number] & Partial<ReportEntry>)[] = result.entries;
  const request = 'outcome' in result ? result : undefined;
  const inBooks = byKey(texts);
  const activated = byKey(active);
  const through = active.filter(({ reason }) => !reason).length;

  const activeRows = active.map((found): RowContent => {
    const entry = { ...found, secondaryKeys: inBooks.get(keyOf(found))?.secondaryKeys };
    const outcome = outcomeOf(entry);
    const { repeats } = entry;
    const whyNot = (): ReturnType<typeof whyNotSent> => whyNotSent(entry, !!request?.wrapped);
    return {
      entry,
      group: groupOfActive(outcome, through),
      // The missing entries stand in the headline's order, and those that only recursion triggered come last.
      rank: outcome.fate !== 'dropped' ? 0 : isCalledFor(outcome) ? -namedIn(entry) : Number.MAX_SAFE_INTEGER,
      badges: [entry.change, entry.moved && ('moved' as const)].filter((badge) => !!badge),
      isConstant: outcome.origin === 'constant',
      answer: answerOf(outcome.fate, !request),
      words: () => ({
        lines: [
          ...whyActive(entry, naming, (ref) => activated.get(keyOf(ref))?.trigger),
          repeats
            ? [
                sentences(
                  t`Its text was sent ${repeats.copies} {time|times}.`,
                  whyRepeated(entry, repeats, naming),
                ),
              ]
            : [],
          [describeUnfilled(entry.unfilled) || ''],
        ],
        shared: whyNot()[0],
      }),
      advice: async () => (await adviceOn(entry)) || (whyNot()[1] ?? ''),
    };
  });

  // An entry that has taken a deleted one's uid is not that entry.
  const { removed } = result;
  const stillThere = byKey(
    removed.filter((entry) => !activated.has(keyOf(entry)) && isSameEntry(entry, inBooks.get(keyOf(entry)))),
  );
  const inactiveRows = result.inactive.map((found): RowContent => {
    const entry = { content: '', ...inBooks.get(keyOf(found)), ...found };
    const group = groupOfInactive(found);
    function words(): RowWords {
      const anyway = t`Its text is in the request anyway. An extension, another entry or a prompt put it there.`;
      const lines = [...(found.inRequest ? [[anyway]] : []), ...whyInactive(found, naming)];
      const [only, ...more] = lines.flat();
      const isPlain = typeof only === 'string' && !more.length;
      return {
        lines: [...(isPlain ? [] : lines), [describeUnfilled(found.unfilled) || '']],
        shared: isPlain ? only : '',
      };
    }
    return {
      entry,
      group: found.inRequest
        ? 'anyway'
        : group !== 'too-deep' && stillThere.has(keyOf(entry))
          ? 'gone'
          : group,
      rank: group === 'too-deep' && 'depthNeeded' in found ? found.depthNeeded : 0,
      answer: found.inRequest ? t`In the request` : t`Not triggered`,
      words,
      advice: () => adviceOn(entry),
    };
  });
  const goneRows = removed
    .filter((entry) => !stillThere.has(keyOf(entry)))
    .map((entry): RowContent => ({
      entry,
      group: entry.member ? 'member' : 'gone',
      answer: t`Not sent`,
      advice: () => Promise.resolve(''),
      words: () => ({
        lines: [],
        shared: entry.member
          ? t`It is in a book of ${entry.member}, which is scanned on their turn.`
          : t`It is in none of the books that were scanned.`,
      }),
    }));

  const all = [...activeRows, ...inactiveRows, ...goneRows];
  const nameBook = new Set(all.map(({ entry }) => entry.world)).size > 1;
  return all.map((content) => new Row(content, nameBook, open));
}
