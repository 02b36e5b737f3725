import { keyOf, type EntryIdentity, type LoreEntry } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { nameFor } from '../../tags/wrap';
import { button, element, fold, type Fold } from '../../tavern/elements';
import { t } from '../../tavern/language';
import { warnOfError } from '../../tavern/warnings';
import { hasBook } from '../host/book-files';
import type { Difference } from '../report/types';
import { differenceName, placeNames, quoted, titleOf } from '../words/names';
import type { Line } from '../words/why-active';
import type { Cause } from './causes';

export type OpenEntry = (entry: EntryIdentity) => unknown;

export interface RowWords {
  /** Why it activated or did not, and why it was not sent. */
  lines: Line[];
  /** The last line, if it is one that other rows may have word for word. */
  shared: string;
}

export interface RowContent {
  entry: LoreEntry & { keys: string[]; secondaryKeys?: string[]; tokens?: number | null };
  cause: Cause;
  /** In its group, a row with a lower one comes first. */
  rank?: number;
  badges?: (Difference | 'moved')[];
  isConstant?: boolean;
  words: () => RowWords;
  /** Asked for when the user opens the row. */
  advice: () => Promise<string>;
}

/** Nothing of it is worded or built until it is shown, since a book can have thousands. */
export class Row {
  readonly entry: RowContent['entry'];
  cause: Cause;
  private words: RowWords | undefined;
  private built: { node: Fold; lines: HTMLElement; shared: HTMLElement } | undefined;
  /** The name of an entry with no title is one of our own labels. */
  private readonly searched = lazily(() => {
    const { name, keys, secondaryKeys = [], content } = this.entry;
    return [name === nameFor('') ? '' : name, [...keys, ...secondaryKeys].join('\n'), content].map((text) =>
      text.toLowerCase(),
    );
  });

  constructor(
    private readonly content: RowContent,
    private readonly nameBook: boolean,
    private readonly open: OpenEntry,
  ) {
    ({ entry: this.entry, cause: this.cause } = content);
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

  /** Where the search finds it first: 0 in its title, 1 in its keys, 2 in its text, or else -1. */
  find(query: string): number {
    return this.searched().findIndex((text) => text.includes(query));
  }

  /** A group says once what its rows share. */
  shown(withShared: boolean): Fold {
    const { node } = this;
    if (this.built) this.built.shared.textContent = withShared ? this.shared : '';
    return node;
  }

  /** Adds what is wrong with its book. With `isAll`, nothing else about the entry means anything. */
  addFindings(findings: string[], isAll: boolean): void {
    const { lines, shared } = this.content.words();
    const own = [...lines, [shared], ...findings.map((text) => [text])];
    this.words = isAll ? { lines: [], shared: findings.join(' ') } : { lines: own, shared: '' };
    this.drawWords();
  }

  private drawWords(): void {
    if (!this.built) return;
    const lines = (this.words ??= this.content.words()).lines.filter((line) => line.some(Boolean));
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
        keys.length > 0 && element('p', {}, t`Keys: ${quoted(keys)}`),
        secondaryKeys.length > 0 && element('p', {}, t`[[Optional Filter]]: ${quoted(secondaryKeys)}`),
        content.trim() ? element('pre', {}, content) : element('p', {}, t`No text.`),
        hasBook(world) && button(t`Open in its book`, () => this.open(entry)),
      ];
    });
    node.dataset.place = keyOf(entry);
    return { node, lines, shared };
  }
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
