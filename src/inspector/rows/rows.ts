import { isSameEntry, keyOf, type EntryRef } from '../../lore/entries';
import { t } from '../../tavern/language';
import type { BookText, Report, ReportEntry, Trial } from '../report/types';
import { accountOf } from '../report/account';
import { restsOn } from '../words/doubts';
import { titleOf, type Naming } from '../words/names';
import { whyRepeated } from '../words/repeats';
import { whyActive } from '../words/why-active';
import { whyInactive } from '../words/why-inactive';
import { whyNotSent } from '../words/why-not-sent';
import type { Advise } from './row-cure';
import { causeOfActive, causeOfInactive } from './causes';
import { entryRow, type OpenEntry, type Row, type RowContent } from './row';

/** A report or a trial, with what it takes to list it. */
export interface Shown {
  result: Report | Trial;
  texts: BookText[];
  advise: Advise;
  triedMessage?: number;
  /** Turns to the Books tab. */
  seeCures?: () => void;
}

export function namingIn({ result, triedMessage }: Shown): Naming {
  const listed = new Map([...result.entries, ...result.inactive].map((entry) => [keyOf(entry), entry]));
  const title = (ref: EntryRef): string => titleOf(listed.get(keyOf(ref)) ?? { name: String(ref.uid) });
  return { title, triedMessage };
}

/** A row for every entry of the scanned books, and for each that the previous request held. */
export function rowsOf({ result, texts, advise }: Shown, naming: Naming, open: OpenEntry): Row[] {
  const byKey = <T extends EntryRef>(list: T[]): Map<string, T> =>
    new Map(list.map((entry) => [keyOf(entry), entry]));
  const active: (Trial['entries'][number] & Partial<ReportEntry>)[] = result.entries;
  const request = 'outcome' in result ? result : undefined;
  const inBooks = byKey(texts);
  const activated = byKey(active);
  const through = active.filter(({ reason }) => !reason).length;

  const activeRows = active.map((found): RowContent => {
    const entry = { ...found, secondaryKeys: inBooks.get(keyOf(found))?.secondaryKeys };
    const [cause, cure = ''] = whyNotSent(entry, !!request?.wrapped);
    const account = accountOf(entry);
    const lostInScan = entry.reason === 'budget' || entry.reason === 'probability';
    return {
      entry,
      cause: causeOfActive(account, through),
      badges: [entry.change, entry.moved && ('moved' as const)].filter((badge) => !!badge),
      isConstant: account.origin === 'constant',
      lines: [
        ...whyActive(entry, naming, (ref) => activated.get(keyOf(ref))?.trigger),
        entry.repeats
          ? [
              t`Its text went out ${entry.repeats.copies} {time|times}.`,
              ' ',
              whyRepeated(entry, entry.repeats, naming),
            ]
          : [],
        [restsOn(entry.unfilled)],
      ],
      shared: cause,
      advice: () => advise(entry, naming, lostInScan ? undefined : cure),
    };
  });

  // An entry that has taken a deleted one's uid is not that entry.
  const { removed } = result;
  const stillThere = byKey(
    removed.filter((entry) => !activated.has(keyOf(entry)) && isSameEntry(entry, inBooks.get(keyOf(entry)))),
  );
  const inactiveRows = result.inactive.map((found): RowContent => {
    const lines = whyInactive(found, naming);
    const [only, ...more] = lines.flat();
    const isPlain = typeof only === 'string' && !more.length;
    const entry = { content: '', ...inBooks.get(keyOf(found)), ...found };
    return {
      entry,
      cause: stillThere.has(keyOf(entry)) ? 'gone' : causeOfInactive(found),
      badges: [],
      lines: [...(isPlain ? [] : lines), [restsOn(found.unfilled)]],
      shared: isPlain ? only : '',
      advice: () => advise(entry, naming),
    };
  });
  const goneRows = removed
    .filter((entry) => !stillThere.has(keyOf(entry)))
    .map((entry): RowContent => ({
      entry,
      cause: entry.member ? 'member' : 'gone',
      advice: () => Promise.resolve(''),
      badges: [],
      lines: [],
      shared: entry.member
        ? t`It is in a book of ${entry.member}, which is scanned on their turn.`
        : t`It is in none of the books that were scanned.`,
    }));

  const all = [...activeRows, ...inactiveRows, ...goneRows];
  const nameBook = new Set(all.map(({ entry }) => entry.world)).size > 1;
  return all.map((content) => entryRow(content, nameBook, open));
}
