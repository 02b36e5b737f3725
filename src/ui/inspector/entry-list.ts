import type { ScanRecord } from '../../activation/record';
import type { Trigger } from '../../activation/types';
import { t } from '../../host/tavern/context';
import { keyOf, type EntryRef } from '../../lore/entries';
import type { Report, ReportEntry, Trial } from '../../report/types';
import { element } from '../elements';
import { bookName, titleOf } from '../wording/names';
import { whyActive } from '../wording/why-active';
import { whyInactive } from '../wording/why-inactive';
import { whyNotSent } from '../wording/why-not-sent';
import type { Advise } from './advice';
import { entryRow, type OpenEntry, type Row, type RowContent } from './row';
import { section, type ListState } from './sections';

/** A longer list of sent entries starts folded, so that the section below it stays in reach. */
const LONGEST_OPEN = 30;

export interface EntryList {
  node: HTMLElement;
  rows: Row[];
  /** Applies the search and the order. */
  update(): void;
}

/** Every entry of the scanned books, by what became of it. `scan` has the text of those that did not activate. */
export function entryList(
  report: Report | Trial,
  scan: Pick<ScanRecord, 'entries' | 'removed'>,
  state: ListState,
  open: OpenEntry,
  advise: Advise,
): EntryList {
  const active: (Trial['entries'][number] & Partial<ReportEntry>)[] = report.entries;
  const removed = new Map(('removed' in report ? report.removed : []).map((entry) => [keyOf(entry), entry]));
  const listed = new Map([...active, ...report.inactive].map((entry) => [keyOf(entry), entry]));
  const inBooks = new Map([...scan.entries, ...scan.removed].map(({ lore }) => [keyOf(lore), lore]));
  const triggers = new Map(active.map((entry) => [keyOf(entry), entry.trigger]));
  const nameBook = new Set([...listed.values(), ...removed.values()].map(({ world }) => world)).size > 1;

  const titles = (ref: EntryRef): string => {
    const entry = listed.get(keyOf(ref));
    return entry ? titleOf(entry) : String(ref.uid);
  };
  const triggerOf = (ref: EntryRef): Trigger | undefined => triggers.get(keyOf(ref));
  const rows: Row[] = [];
  const row = (content: RowContent): Row => {
    const made = entryRow(content, nameBook, open);
    rows.push(made);
    return made;
  };

  const activeRows = (fits: (entry: (typeof active)[number]) => boolean): Row[] =>
    active.filter(fits).map((entry) => {
      const badges = [entry.change, entry.moved && ('moved' as const)].filter((badge) => !!badge);
      const isConstant = entry.trigger.kind === 'constant';
      const why = whyActive(entry, { title: titles }, triggerOf);
      const [cause, cure] = whyNotSent(entry, 'wrapped' in report && report.wrapped);
      const lostInScan = entry.reason === 'budget' || entry.reason === 'probability';
      const advice = async (): Promise<string> =>
        lostInScan ? advise(entry, { title: titles }) : (cure ?? '');
      return row({ entry, badges, isConstant, lines: [...why, [cause]], advice });
    });
  const inactiveRows = (notable: boolean): Row[] =>
    report.inactive
      .filter(
        (entry) =>
          ((entry.reason === 'no-match' ? !!entry.hint : entry.reason !== 'disabled') ||
            removed.has(keyOf(entry))) === notable,
      )
      .map((entry) =>
        row({
          entry: { content: '', ...inBooks.get(keyOf(entry)), ...entry },
          badges: removed.has(keyOf(entry)) ? ['removed'] : [],
          lines: whyInactive(entry, { title: titles }),
          advice: () => advise({ content: '', ...inBooks.get(keyOf(entry)), ...entry }, { title: titles }),
        }),
      );
  const gone = [...removed.values()]
    .filter((entry) => !listed.has(keyOf(entry)))
    .map((entry) => row({ entry, badges: ['removed'], lines: [[t`It is no longer in any scanned book.`]] }));

  const isRequest = 'outcome' in report;
  const through = activeRows(({ reason }) => reason === null);
  const near = [...inactiveRows(true), ...gone];
  const sections = [
    section(
      isRequest ? t`Not sent` : t`Would be left out`,
      activeRows(({ reason, sent }) => !!reason && sent !== null),
      state,
    ),
    section(
      t`Can't tell`,
      activeRows(({ sent }) => sent === null),
      state,
    ),
    section(isRequest ? t`Sent` : t`Would activate`, through, state, {
      folded: through.length > LONGEST_OPEN,
    }),
    section(t`Did not activate`, near, state, {
      inner: section(t`No key in sight, or switched off`, inactiveRows(false), state, { folded: true }),
    }),
  ];

  const nothingFound = element('p', {}, t`No entry of the scanned books matches your search.`);
  const books = report.books.length
    ? t`Books scanned: ${report.books.map(bookName).join(', ')}. Any other book is empty, or not linked to this chat.`
    : t`No book was scanned. Link one to the character, the chat or the persona, or select it under World Info.`;
  const update = (): void => {
    const found = sections.reduce((sum, each) => sum + each.update(), 0);
    nothingFound.hidden = found > 0 || !state.query;
  };
  update();
  const footer = element('p', { className: 'lore-aside' }, books);
  return {
    node: element('div', {}, ...sections.map(({ node }) => node), nothingFound, footer),
    rows,
    update,
  };
}

export function listTools(state: ListState, onChange: () => void): HTMLElement[] {
  const label = t`Search titles, keys and text`;
  const search = element('input', {
    type: 'search',
    className: 'text_pole',
    placeholder: label,
    ariaLabel: label,
  });
  const order = element(
    'select',
    { className: 'text_pole', ariaLabel: t`Sort` },
    new Option(t`Request order`),
    new Option(t`Largest first`),
  );
  search.addEventListener('input', () => {
    state.query = search.value.trim().toLowerCase();
    onChange();
  });
  order.addEventListener('change', () => {
    state.bySize = order.selectedIndex === 1;
    onChange();
  });
  return [search, order];
}
