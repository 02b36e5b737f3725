import { keyOf, type EntryIdentity, type LoreEntry } from '../../lore/entries';
import { nameFor } from '../../tags/wrap';
import { button, element, fold, link, type Fold } from '../../tavern/elements';
import { sentences, t } from '../../tavern/language';
import { warnOfError } from '../../tavern/warnings';
import { hasBook } from '../host/book-files';
import type { Difference } from '../report/types';
import { differenceName, placeNames, quoted, titleOf } from '../words/names';
import { excerptOf, type Line } from '../words/why-active';
import type { GroupName } from './grouping';
import type { Find } from './search';

export type OpenEntry = (entry: EntryIdentity) => unknown;

export interface RowWords {
  /** Why it activated or did not, and why it was not sent. */
  lines: Line[];
  /** The last line, if it is one that other rows may have word for word. */
  shared: string;
}

export interface RowContent {
  entry: LoreEntry & { keys: string[]; secondaryKeys?: string[]; tokens?: number | null };
  group: GroupName;
  /** In its group, a row with a lower rank comes first. */
  rank?: number;
  badges?: (Difference | 'moved')[];
  isConstant?: boolean;
  /** Whether the model got the entry, in a word or two. A search shows it, since no group's title says it there. */
  answer: string;
  words: () => RowWords;
  /** Asked for when the user opens the row. */
  advice: () => Promise<string>;
}

const IN_TEXT = 2;

/** A row is not worded or built until it is shown, since a book can have thousands of entries. */
export class Row {
  readonly entry: RowContent['entry'];
  group: GroupName;
  private words: RowWords | undefined;
  private built: ({ node: Fold } & Record<'answer' | 'lines' | 'shared', HTMLElement>) | undefined;
  /** The search that the row is shown for. */
  private search: Find | undefined;

  constructor(
    private readonly content: RowContent,
    private readonly nameBook: boolean,
    private readonly open: OpenEntry,
  ) {
    ({ entry: this.entry, group: this.group } = content);
  }

  get rank(): number {
    return this.content.rank ?? 0;
  }

  get shared(): string {
    return (this.words ??= this.content.words()).shared;
  }

  get node(): Fold {
    if (!this.built) {
      this.built = this.build();
      this.drawWords();
    }
    return this.built.node;
  }

  get isOpen(): boolean {
    return !!this.built?.node.open;
  }

  /** Where the search finds the entry first: 0 in its title, 1 in its keys, 2 in its text, or else -1. */
  find(find: Find): number {
    const { name, keys, secondaryKeys = [], content } = this.entry;
    // The name of an entry with no title is one of our own labels.
    return [name === nameFor('') ? '' : name, [...keys, ...secondaryKeys].join('\n'), content].findIndex(
      find,
    );
  }

  /** A group says once what its rows share, and passes false for `withShared`. */
  shown(withShared: boolean, search?: Find): Fold {
    const { node } = this;
    if (this.built) this.built.shared.textContent = withShared ? this.shared : '';
    if (search !== this.search) {
      this.search = search;
      this.drawWords();
    }
    return node;
  }

  /** Adds what is wrong with its book. With `isAll`, nothing else about the entry means anything. */
  addFindings(findings: string[], isAll: boolean): void {
    const { lines, shared } = this.content.words();
    const own = [...lines, [shared], ...findings.map((text) => [text])];
    this.words = isAll ? { lines: [], shared: sentences(...findings) } : { lines: own, shared: '' };
    this.drawWords();
  }

  private drawWords(): void {
    if (!this.built) return;
    const own = (this.words ??= this.content.words()).lines.filter((line) => line.some(Boolean));
    const found = this.search && this.find(this.search) === IN_TEXT && this.search(this.entry.content);
    // In a search, nothing but the words that were searched for is highlighted.
    const plain = (line: Line): Line =>
      line.map((part) => (typeof part === 'string' ? part : (part.textContent ?? '')));
    const lines = this.search ? [...(found ? [excerptOf(found)] : []), ...own.map(plain)] : own;
    this.built.answer.textContent = this.search ? this.content.answer : '';
    this.built.lines.replaceChildren(
      ...lines.map((line) => element('span', { className: 'lore-line' }, ...line)),
    );
  }

  private build(): NonNullable<Row['built']> {
    const { entry, badges = [], isConstant = false, advice } = this.content;
    const { world, content, keys, secondaryKeys = [], tokens } = entry;
    const facts = [
      isConstant && t`Constant`,
      this.nameBook && world,
      ...placeNames(entry),
      typeof tokens === 'number' && t`${tokens} {token|tokens}`,
    ];
    const [lines, shared] = [element('span', {}), element('span', { className: 'lore-line' })];
    const answer = element('span', { className: 'lore-badge lore-found' });
    const summary = element(
      'summary',
      {},
      element('b', {}, titleOf(entry)),
      answer,
      ...badges.map((badge) =>
        element('span', { className: `lore-badge lore-${badge}` }, differenceName(badge)),
      ),
      ' ',
      element(
        'span',
        { className: 'lore-facts' },
        ...facts.map((text) => !!text && element('span', {}, text)),
      ),
      lines,
      shared,
    );
    async function advise(): Promise<void> {
      node.setAttribute('aria-busy', 'true');
      const text = await advice().finally(() => node.removeAttribute('aria-busy'));
      if (text) summary.after(element('p', { className: 'lore-advice' }, text));
    }
    const node = fold('lore-row', summary, () => {
      void advise().catch(warnOfError);
      return [
        keys.length > 0 && element('p', {}, t`Keywords: ${quoted(keys)}`),
        secondaryKeys.length > 0 && element('p', {}, t`[[Optional Filter]]: ${quoted(secondaryKeys)}`),
        content.trim() ? element('pre', {}, content) : element('p', {}, t`No text.`),
        hasBook(world) && button(t`Open in its book`, () => this.open(entry)),
      ];
    });
    node.dataset.place = keyOf(entry);
    return { node, answer, lines, shared };
  }
}

/** An entry's title, which opens it in its book. */
export function entryLink(
  entry: EntryIdentity & { keys: string[] },
  open: OpenEntry,
  title = titleOf(entry),
): HTMLElement {
  return hasBook(entry.world) ? link(title, t`Open in its book`, () => open(entry)) : element('b', {}, title);
}
