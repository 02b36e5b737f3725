import { figure, t } from '../../../tavern/language';
import { element, fold } from '../../../tavern/elements';
import { isMissed, tokensOf, type Origin } from '../../report/outcome';
import type { ReplayedEntry, Replay } from '../../books/replay/replay';

/** The layers of a column, from its bottom to its top. The last two begin at the budget's line. */
const layers = (): { name: string; label: string; holds: (replayedEntry: ReplayedEntry) => boolean }[] => {
  const isSent =
    (...origins: Origin[]) =>
    (replayedEntry: ReplayedEntry): boolean =>
      replayedEntry.fate === 'sent' && origins.includes(replayedEntry.origin);
  return [
    { name: 'constants', label: t`Constant entries`, holds: isSent('constant') },
    { name: 'called', label: t`By a keyword`, holds: isSent('chat', 'forced') },
    { name: 'recursion', label: t`By recursion`, holds: isSent('recursion') },
    { name: 'missed', label: t`Not sent`, holds: isMissed },
    {
      name: 'spilled',
      label: t`By recursion, not sent`,
      holds: ({ fate, origin }) => fate === 'dropped' && origin === 'recursion',
    },
  ];
};
const SENT_LAYERS = 3;

/** At most this many columns have their number under them. */
const MOST_NUMBERS = 7;

/** A column of tokens for each turn, and the same figures as a table. */
export class Chart {
  private readonly picture = element('div', {});
  private readonly figures = element('div', { className: 'lore-scrolling', tabIndex: 0 });
  private readonly table = fold(
    'lore-section',
    element('summary', {}, t`The chart as a table, in tokens`),
    () => [this.figures],
  );
  private tableOf = (): Node | string => '';
  readonly node = element('div', { className: 'lore-picture' }, this.picture, this.table);

  constructor() {
    this.table.dataset.place = 'picture';
    this.table.addEventListener('toggle', () => this.drawTable());
  }

  show({ turns }: Replay): void {
    const all = layers();
    const columns = turns.map(({ triggered, budget }) => {
      const sizes = all.map(({ holds }) => tokensOf(triggered.filter(holds)));
      const sum = (list: number[]): number => list.reduce((total, size) => total + size, 0);
      const gap = Math.max(0, budget - sum(sizes.slice(0, SENT_LAYERS)));
      return { sizes, gap, top: sum(sizes) + gap };
    });
    const budget = Math.max(...turns.map((turn) => turn.budget));
    // A flood would dwarf all that was sent, so the picture ends at twice the budget.
    const height = Math.min(2 * budget, Math.max(1.15 * budget, ...columns.map(({ top }) => top)));
    const block = (className: string, tokens: number): HTMLElement => {
      const node = element('div', { className });
      node.style.height = `${(100 * tokens) / height}%`;
      return node;
    };
    const ariaLabel = t`The tokens of lore for each reply. The table below has the figures.`;
    const bars = columns.map(({ sizes, gap }) => {
      const blocks = all.map(({ name }, at) => !!sizes[at] && block(`lore-${name}`, sizes[at]));
      return element('div', {}, ...blocks.toSpliced(SENT_LAYERS, 0, block('', gap)));
    });
    const every = Math.ceil(turns.length / MOST_NUMBERS);
    const numbers = columns.map((_, at) => element('div', {}, at % every ? '' : figure(at + 1)));
    const used = [...all.entries()].filter(([at]) => columns.some(({ sizes }) => sizes[at]));
    const legend = [{ name: 'line', label: t`Budget: ${budget}` }, ...used.map(([, layer]) => layer)].map(
      ({ name, label }) => element('span', {}, element('i', { className: `lore-${name}` }), label),
    );
    this.picture.replaceChildren(
      element(
        'div',
        { className: 'lore-chart', role: 'img', ariaLabel },
        ...bars,
        block('lore-chart-budget', budget),
      ),
      element('div', { className: 'lore-turns lore-aside', ariaHidden: 'true' }, ...numbers),
      element('p', { className: 'lore-legend lore-aside' }, ...legend),
    );

    const row = (tag: 'th' | 'td', cells: string[]): Node =>
      element('tr', {}, ...cells.map((text) => element(tag, {}, text)));
    this.tableOf = () =>
      element(
        'table',
        {},
        row('th', [t`Reply`, ...used.map(([, { label }]) => label)]),
        ...columns.map(({ sizes }, turn) =>
          row('td', [turn + 1, ...used.map(([at]) => sizes[at] ?? 0)].map(figure)),
        ),
      );
    this.drawTable();
  }

  private drawTable(): void {
    this.figures.replaceChildren(this.table.open ? this.tableOf() : '');
  }
}
