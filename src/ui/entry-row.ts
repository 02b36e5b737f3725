import { t } from '../host/tavern/context';
import { hasBook } from '../host/tavern/page';
import type { LoreEntry } from '../lore/entries';
import type { Change } from '../report/types';
import { button, element } from './elements';
import { changeName, positionOf } from './explanations';

export interface Row {
  node: HTMLElement;
  /** What the search box looks through, in lower case. */
  words: string;
  showTokens(tokens: number | null): void;
}

export function entryRow(
  entry: LoreEntry & { change: Change | null },
  explanation: string,
  openBook: (book: string) => unknown,
): Row {
  const { name, world, content, change } = entry;
  const position = positionOf(entry);
  const tokens = element('span', {});
  const badge = change && changeName(change);

  const summary = element(
    'summary',
    {},
    element('b', {}, name),
    change && element('span', { className: `lore-change lore-${change}` }, badge),
    element(
      'span',
      { className: 'lore-facts' },
      element('span', {}, world),
      element('span', {}, position),
      tokens,
    ),
    explanation && element('span', { className: 'lore-reason' }, explanation),
  );
  const node = element(
    'details',
    { className: 'lore-row' },
    summary,
    content.trim() ? element('pre', {}, content) : element('p', {}, t`No text.`),
    hasBook(world) && button(t`Open its book`, () => openBook(world)),
  );

  return {
    node,
    words: [name, world, position, badge, explanation, content].join('\n').toLowerCase(),
    showTokens(count) {
      if (count !== null) tokens.textContent = count === 1 ? t`1 token` : t`${count} tokens`;
    },
  };
}
