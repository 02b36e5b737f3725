import { t } from '../../../tavern/language';
import { element, fold } from '../../../tavern/elements';
import { isMissed, tokensOf, type Origin } from '../../report/account';
import type { Firing, Replay } from '../../books/replay/replay';
import { figure } from '../../words/names';

/** From the bottom of a column to its top. The last two begin at the budget's line. */
const layers = (): { name: string; label: string; holds: (firing: Firing) => boolean }[] => {
  const isSent =
    (...origins: Origin[]) =>
    (firing: Firing): boolean =>
      firing.fate === 'sent' && origins.includes(firing.origin);
  return [
    { name: 'constants', label: t`Constants`, holds: isSent('constant') },
    { name: 'called', label: t`Called up by the chat`, holds: isSent('chat', 'forced') },
    { name: 'recursion', label: t`By recursion`, holds: isSent('recursion') },
    { name: 'missed', label: t`Dropped, though called for`, holds: isMissed },
    {
      name: 'spilled',
      label: t`Dropped, from recursion`,
      holds: ({ fate, origin }) => fate === 'dropped' && origin === 'recursion',
    },
  ];
};
const SENT_LAYERS = 3;

/** A column of tokens for each turn, and the same figures as a table. */
export function chartOf({ turns }: Replay): HTMLElement {
  const all = layers();
  const columns = turns.map(({ firings, budget }) => {
    const sizes = all.map(({ holds }) => tokensOf(firings.filter(holds)));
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

  const line = block('lore-chart-budget', budget);
  line.append(element('span', {}, t`Budget: ${figure(budget)}`));
  const picture = element(
    'div',
    {
      className: 'lore-chart',
      role: 'img',
      ariaLabel: t`The tokens of lore on each turn. The table below has the figures.`,
    },
    ...columns.map(({ sizes, gap }) => {
      const blocks = all.map(({ name }, at) => !!sizes[at] && block(`lore-${name}`, sizes[at]));
      return element('div', {}, ...blocks.toSpliced(SENT_LAYERS, 0, block('', gap)));
    }),
    line,
  );

  const used = [...all.entries()].filter(([at]) => columns.some(({ sizes }) => sizes[at]));
  const legend = used.map(([, { name, label }]) =>
    element('span', {}, element('i', { className: `lore-${name}` }), label),
  );
  const row = (tag: 'th' | 'td', cells: string[]): Node =>
    element('tr', {}, ...cells.map((text) => element(tag, {}, text)));
  const table = fold('lore-section', element('summary', {}, t`The picture as a table, in tokens`), () => [
    element(
      'table',
      {},
      row('th', [t`Turn`, ...used.map(([, { label }]) => label)]),
      ...columns.map(({ sizes }, turn) =>
        row('td', [turn + 1, ...used.map(([at]) => sizes[at] ?? 0)].map(figure)),
      ),
    ),
  ]);
  return element(
    'div',
    { className: 'lore-picture' },
    picture,
    element('p', { className: 'lore-legend lore-aside' }, ...legend),
    table,
  );
}
