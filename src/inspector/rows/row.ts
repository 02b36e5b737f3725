import { keyOf, type EntryIdentity, type LoreEntry } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { nameFor } from '../../tags/wrap';
import { t } from '../../tavern/language';
import { button, element, fold, type Fold } from '../../tavern/elements';
import { warnOfError } from '../../tavern/warnings';
import { hasBook } from '../host/book-files';
import type { Difference } from '../report/types';
import { differenceName, placeNames, quoted, titleOf } from '../words/names';
import type { Line } from '../words/why-active';
import type { Cause } from './causes';

export type OpenEntry = (entry: EntryIdentity) => unknown;

export interface RowContent {
  entry: LoreEntry & { keys: string[]; secondaryKeys?: string[]; tokens?: number | null };
  cause: Cause;
  badges: (Difference | 'moved')[];
  isConstant?: boolean;
  /** Why it activated or did not, and why it was not sent. */
  lines: Line[];
  /** The last line, if it is one that other rows may have word for word. */
  shared: string;
  /** Asked for when the user opens the row. */
  advice: () => Promise<string>;
}

export interface Row extends Pick<RowContent, 'entry' | 'cause' | 'shared'> {
  node: Fold;
  /** Where the search finds it first: 0 in its title, 1 in its keys, 2 in its text, or else -1. */
  find(query: string): number;
  /** A group says once what its rows share. */
  showShared(isShown: boolean): void;
}

export function entryRow(
  { entry, cause, badges, isConstant = false, lines, shared, advice }: RowContent,
  nameBook: boolean,
  open: OpenEntry,
): Row {
  const { world, name, content, keys, secondaryKeys = [], tokens } = entry;
  const fact = (text: string | false): Node | false => !!text && element('span', {}, text);

  const summary = element(
    'summary',
    {},
    element('b', {}, titleOf(entry)),
    ...badges.map((badge) =>
      element('span', { className: `lore-badge lore-${badge}` }, differenceName(badge)),
    ),
    ' ',
    element(
      'span',
      { className: 'lore-facts' },
      fact(isConstant && t`Constant`),
      fact(nameBook && world),
      ...placeNames(entry).map(fact),
      fact(typeof tokens === 'number' && t`${tokens} {token|tokens}`),
    ),
    ...lines
      .filter((line) => line.some(Boolean))
      .map((line) => element('span', { className: 'lore-line' }, ...line)),
  );
  const sharedLine = element('span', { className: 'lore-line' }, shared);
  async function advise(): Promise<void> {
    node.setAttribute('aria-busy', 'true');
    const text = await advice().finally(() => node.removeAttribute('aria-busy'));
    if (text) summary.after(element('p', { className: 'lore-advice' }, text));
  }
  const node = fold('lore-row', summary, () => {
    void advise().catch(warnOfError);
    return [
      keys.length > 0 && element('p', {}, t`Keys: ${quoted(keys)}`),
      secondaryKeys.length > 0 && element('p', {}, t`[[Optional Filter]]: ${quoted(secondaryKeys)}`),
      content.trim() ? element('pre', {}, content) : element('p', {}, t`No text.`),
      hasBook(world) && button(t`Open in its book`, () => open(entry)),
    ];
  });
  node.dataset.place = keyOf(entry);

  // The name of an entry with no title is one of our own labels.
  const searched = lazily(() =>
    [name === nameFor('') ? '' : name, [...keys, ...secondaryKeys].join('\n'), content].map((text) =>
      text.toLowerCase(),
    ),
  );
  return {
    node,
    entry,
    cause,
    shared,
    showShared: (isShown) => (isShown && shared ? summary.append(sharedLine) : sharedLine.remove()),
    find: (query) => searched().findIndex((text) => text.includes(query)),
  };
}

/** An entry's title, which opens it in its book. */
export function entryLink(
  entry: EntryIdentity & { keys: string[] },
  open: OpenEntry,
  title = titleOf(entry),
): HTMLElement {
  if (!hasBook(entry.world)) return element('b', {}, title);
  return Object.assign(
    button(title, () => open(entry)),
    { className: 'lore-link', title: t`Open in its book` },
  );
}
