import { hasBook } from '../../host/tavern/book-editor';
import { t } from '../../host/tavern/context';
import { keyOf, type EntryIdentity, type LoreEntry } from '../../lore/entries';
import type { Change } from '../../report/types';
import { button, element } from '../elements';
import { changeName, positionName, quoted, titleOf, tokenCount } from '../wording/names';
import type { Line } from '../wording/why-active';

export type OpenEntry = (entry: EntryIdentity) => unknown;

export interface RowContent {
  entry: LoreEntry & { keys?: string[]; tokens?: number | null };
  badges: (Change | 'moved')[];
  /** The commonest cause of all gets a word, and no line. */
  isConstant?: boolean;
  /** One line each: why it activated, why it was not sent. */
  lines: Line[];
  /** Asked for when the user opens the row. */
  advice?: () => Promise<string>;
}

export interface Row {
  node: HTMLDetailsElement;
  key: string;
  size: number;
  matches(query: string): boolean;
  /** Says in how many of the kept requests it was sent. */
  showUse(sent: number, requests: number): void;
}

export function entryRow(
  { entry, badges, isConstant = false, lines, advice }: RowContent,
  nameBook: boolean,
  open: OpenEntry,
): Row {
  const { world, content, keys = [], tokens } = entry;
  const use = element('span', {});
  const fact = (text: string | false): Node | false => !!text && element('span', {}, text);

  const summary = element(
    'summary',
    {},
    element('b', {}, titleOf(entry)),
    ...badges.map((badge) => element('span', { className: `lore-badge lore-${badge}` }, changeName(badge))),
    ' ',
    element(
      'span',
      { className: 'lore-facts' },
      fact(isConstant && t`Constant`),
      fact(nameBook && world),
      fact(positionName(entry)),
      fact(typeof tokens === 'number' && tokenCount(tokens)),
      use,
    ),
    ...lines
      .filter((line) => line.some(Boolean))
      .map((line) => element('span', { className: 'lore-line' }, ...line)),
  );
  const node = element(
    'details',
    { className: 'lore-row' },
    summary,
    keys.length > 0 && element('p', {}, t`Keys: ${quoted(keys)}`),
    content.trim() ? element('pre', {}, content) : element('p', {}, t`No text.`),
    hasBook(world) && button(t`Open in its book`, () => open(entry)),
  );

  const advise = async (): Promise<void> => {
    const text = await advice?.();
    if (text) summary.after(element('p', { className: 'lore-advice' }, text));
  };
  node.addEventListener('toggle', () => void advise(), { once: true });

  let words: string | undefined;
  return {
    node,
    key: keyOf(entry),
    size: tokens ?? content.length,
    matches: (query) =>
      (words ??= [summary.textContent, world, ...keys, content].join('\n').toLowerCase()).includes(query),
    showUse(sent, requests) {
      use.textContent = t`sent in ${sent} of ${requests}`;
      use.title = t`Of the requests that are kept for this chat`;
    },
  };
}
