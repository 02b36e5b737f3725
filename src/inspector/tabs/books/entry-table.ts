// One table of all entries that are switched on. Only a page of its rows is built, since a book can have thousands.
import { button, element } from '../../../tavern/elements';
import { figure, sentences, t } from '../../../tavern/language';
import { usesIn, type EntryUse, type ReplayedEntry, type Replay } from '../../books/replay/replay';
import type { Sizes } from '../../books/sizes';
import { isMissed } from '../../report/outcome';
import { entryLink, type OpenEntry } from '../../rows/row';
import { describeUnfilled } from '../../words/doubts';
import { named, titleOf } from '../../words/names';

type Column = 'on' | 'title' | 'tokens' | 'called' | 'dropped' | 'book' | 'strip';

/** What the user has done to the table. It outlasts the popup. */
export interface TableState {
  query: string;
  sort?: { column: Column; isReversed: boolean };
  shown?: number;
}

export interface Ticks {
  off: Set<string>;
  /** The books whose entries can't be told apart by their uids. */
  damaged: string[];
  onChange(): void;
}

const FIRST_PAGE = 8;
const NEXT_PAGE = 100;

export class EntryTable {
  readonly node: HTMLElement;
  private readonly head = element('tr', {});
  private readonly body = element('tbody', {});
  private readonly more = button(t`Show more`, () => this.showMore());
  private readonly count = element('span', { className: 'lore-aside', role: 'status' });
  private readonly all: EntryUse[];
  /** Each entry's figures in the replay that is shown, which may be a what-if. */
  private uses = new Map<string, EntryUse>();
  private fillers: (() => void)[] = [];

  constructor(
    private readonly replay: Replay,
    private readonly sizes: Sizes,
    private readonly state: TableState,
    private readonly ticks: Ticks,
    private readonly open: OpenEntry,
  ) {
    const tokensOf = ({ entry }: EntryUse): number => sizes.tokens.get(entry.id) ?? 0;
    this.all = usesIn(replay).sort(
      (a, b) => b.missed - a.missed || b.calledFor - a.calledFor || tokensOf(b) - tokensOf(a),
    );
    const search = element('input', {
      type: 'search',
      className: 'text_pole',
      placeholder: t`Search entries`,
      ariaLabel: t`Search titles, keywords and text`,
      value: state.query,
    });
    search.addEventListener('input', () => {
      Object.assign(state, { query: search.value, shown: undefined });
      this.drawRows();
    });
    this.head.append(...this.columns().map(([column, label]) => this.heading(column, label)));
    const className = `lore-entries${replay.turns.length ? '' : ' lore-no-turns'}`;
    this.node = element(
      'div',
      {},
      element('div', { className: 'lore-tools' }, search),
      element(
        'table',
        { className, role: 'table', ariaLabel: t`Entries` },
        element('thead', {}, this.head),
        this.body,
      ),
      element('div', { className: 'lore-tools' }, this.more, this.count),
    );
    this.show(replay);
    this.drawRows();
  }

  /** Gives the rows the figures of another replay. They stay where they are, and so does the focus. */
  show(replay: Replay): void {
    this.uses = new Map(usesIn(replay).map((use) => [use.entry.id, use]));
    for (const fill of this.fillers) fill();
  }

  private columns(): [Column, string][] {
    const ofTurns = (...columns: [Column, string][]): [Column, string][] =>
      this.replay.turns.length ? columns : [];
    return [
      ['on', t`On`],
      ['title', t`Title`],
      ['tokens', t`Tokens`],
      ...ofTurns(['called', t`Times triggered`], ['dropped', t`Times not sent`]),
      ['book', t`Book`],
      ...ofTurns(['strip', t`Reply by reply`]),
    ];
  }

  private heading(column: Column, label: string): HTMLElement {
    const sort = button(label, () => {
      const { sort: before } = this.state;
      this.state.sort = { column, isReversed: before?.column === column && !before.isReversed };
      this.drawRows();
    });
    sort.className = 'lore-link';
    return element('th', { className: `lore-column-${column}`, role: 'columnheader' }, sort);
  }

  /** Texts go from A to Z, and figures from the largest. The strip goes by the last turn on which an entry fired. */
  private valueOf({ entry }: EntryUse, column: Column): string | number {
    const use = this.uses.get(entry.id);
    if (column === 'title') return titleOf(named(entry));
    if (column === 'book') return entry.lore.world;
    if (column === 'on') return Number(this.ticks.off.has(entry.id));
    if (column === 'tokens') return this.sizes.tokens.get(entry.id) ?? 0;
    return (
      (column === 'strip'
        ? Math.max(-1, ...(use?.triggered.keys() ?? []))
        : use?.[column === 'called' ? 'calledFor' : 'missed']) ?? 0
    );
  }

  private found(): EntryUse[] {
    const { query, sort } = this.state;
    const words = query.trim().toLowerCase();
    const found = this.all.filter(({ entry: { lore, keys, text } }) =>
      [lore.name, lore.world, ...keys, text].some((each) => each.toLowerCase().includes(words)),
    );
    if (!sort) return found;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const valued = found.map((use) => ({ use, value: this.valueOf(use, sort.column) }));
    valued.sort(
      ({ value: a }, { value: b }) =>
        (sort.isReversed ? -1 : 1) * (typeof a === 'string' ? compare(a, String(b)) : Number(b) - a),
    );
    return valued.map(({ use }) => use);
  }

  private drawRows(): void {
    const { sort, shown = FIRST_PAGE } = this.state;
    const found = this.found();
    this.fillers = [];
    this.body.replaceChildren(...found.slice(0, shown).map((use) => this.rowOf(use)));
    this.more.hidden = found.length <= shown;
    this.count.textContent = t`${Math.min(shown, found.length)} of ${found.length} {entry|entries} shown`;
    this.columns().forEach(([column], at) => {
      const rises = (column === 'title' || column === 'book') !== sort?.isReversed;
      const cell = this.head.children[at];
      if (cell) cell.ariaSort = column !== sort?.column ? null : rises ? 'ascending' : 'descending';
    });
  }

  private showMore(): void {
    const { shown = FIRST_PAGE } = this.state;
    this.state.shown = shown + NEXT_PAGE;
    this.drawRows();
    this.body.children[shown]?.querySelector('a')?.focus();
  }

  private rowOf({ entry }: EntryUse): HTMLElement {
    const { ticks, sizes } = this;
    const { id, lore } = entry;
    const title = titleOf(named(entry));
    const tick = element('input', {
      type: 'checkbox',
      checked: !ticks.off.has(id),
      ariaLabel: title,
      disabled: ticks.damaged.includes(lore.world),
    });
    tick.addEventListener('input', () => {
      if (!ticks.off.delete(id)) ticks.off.add(id);
      ticks.onChange();
    });
    const note = element('div', { className: 'lore-aside' });
    const tokens = figure(sizes.tokens.get(id) ?? 0);
    const cells = new Map(
      this.columns().map(([column]) => [
        column,
        element('td', { className: `lore-column-${column}`, role: 'cell' }),
      ]),
    );
    const put = (column: Column, ...parts: (Node | string)[]): unknown =>
      cells.get(column)?.replaceChildren(...parts);
    put('on', tick);
    put('title', entryLink(named(entry), this.open), note);
    put('tokens', sizes.isExact ? tokens : `≈${tokens}`);
    put('book', lore.world);

    const fill = (): void => {
      const use = this.uses.get(id);
      const brought = use ? use.triggered.size - use.calledFor : 0;
      put('called', figure(use?.calledFor ?? 0));
      put('dropped', figure(use?.missed ?? 0));
      put('strip', stripOf(use, this.replay.turns.length));
      note.textContent = sentences(
        brought > 0 && t`Recursion triggered it ${brought} more {time|times}.`,
        describeUnfilled([...(use?.unfilled ?? [])]),
      );
    };
    this.fillers.push(fill);
    fill();
    const row = element('tr', { role: 'row' }, ...cells.values());
    row.dataset.place = id;
    return row;
  }
}

/** One gradient, since an element for each turn of each entry would make thousands. */
function stripOf(use: EntryUse | undefined, turns: number): Node {
  const colourOf = (replayedEntry?: ReplayedEntry): string =>
    replayedEntry?.fate === 'sent'
      ? 'var(--lore-green)'
      : replayedEntry && isMissed(replayedEntry)
        ? 'var(--lore-amber)'
        : 'transparent';
  const stops = Array.from(
    { length: turns },
    (_, at) => `${colourOf(use?.triggered.get(at))} 0 ${(100 * (at + 1)) / turns}%`,
  );
  const ariaLabel = t`Times sent: ${use?.sent ?? 0}. Times not sent: ${use?.missed ?? 0}.`;
  const strip = element('div', { className: 'lore-strip', role: 'img', ariaLabel });
  strip.style.backgroundImage = `linear-gradient(to right, ${stops.join(', ')})`;
  return strip;
}
