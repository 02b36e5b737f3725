import { keyOf } from '../../lore/entries';
import { append } from '../../lore/needles';
import { figure, t } from '../../tavern/language';
import { element, keepingFocus } from '../../tavern/elements';
import { causes, type CauseGroup } from './causes';
import type { OpenEntry, Row } from './row';
import { namingIn, rowsOf, type Shown } from './rows';
import { describeBooks, summaryOf } from './summary';

/** How many rows may stand open at first, in all groups together. It keeps the list within three phone screens. */
const MOST_OPEN = 9;

/** A report or a trial: its summary, a search, and its entries in groups. What the user did to it outlasts a redraw. */
export class ResultView {
  readonly node: HTMLElement;
  rows: Row[] = [];
  private isTrial = false;
  private readonly summary = element('div', {});
  private readonly list = element('div', {});
  private readonly about = element('div', {});
  private readonly search: HTMLInputElement;
  private readonly order: HTMLSelectElement;
  /** By a group's title, where the user has opened or folded it. */
  private readonly chosen = new Map<string, boolean>();

  /** `extra` goes at the end of the folded part below the list. */
  constructor(
    private readonly open: OpenEntry,
    extra?: Node,
  ) {
    const label = t`Search titles, keys and text`;
    this.search = element('input', {
      type: 'search',
      className: 'text_pole',
      placeholder: t`Search entries`,
      ariaLabel: label,
    });
    this.order = element(
      'select',
      { className: 'text_pole', ariaLabel: t`Sort` },
      element('option', {}, t`In order`),
      element('option', {}, t`Largest first`),
    );
    this.search.addEventListener('input', () => this.drawList());
    this.order.addEventListener('change', () => this.drawList());
    this.node = element(
      'div',
      {},
      this.summary,
      element('div', { className: 'lore-tools' }, this.search, this.order),
      this.list,
      element(
        'details',
        { className: 'lore-section lore-about' },
        element('summary', {}, t`Books and details`),
        this.about,
        extra,
      ),
    );
  }

  get isBeingRead(): boolean {
    return this.rows.some(({ node }) => node.open);
  }

  /** `notes` follow the list of books. With `isSame`, the rows that were open stay so. */
  show(shown: Shown, notes: string[], isSame: boolean): void {
    keepingFocus(this.node, () => {
      const opened = new Set(
        this.rows.filter(({ node }) => isSame && node.open).map(({ entry }) => keyOf(entry)),
      );
      this.isTrial = !('outcome' in shown.result);
      const naming = namingIn(shown);
      this.rows = rowsOf(shown, naming, this.open);
      for (const { node, entry } of this.rows) if (opened.has(keyOf(entry))) node.unfold();
      this.summary.replaceChildren(summaryOf(shown.result, naming, shown.seeCures));
      const paragraphs = [describeBooks(shown.result), ...notes].filter(Boolean);
      this.about.replaceChildren(...paragraphs.map((text) => element('p', {}, text)));
      this.drawList();
    });
  }

  private drawList(): void {
    const query = this.search.value.trim().toLowerCase();
    const sizeOf = ({ entry }: Row): number => entry.tokens ?? entry.content.length;
    const rows = this.order.selectedIndex ? this.rows.toSorted((a, b) => sizeOf(b) - sizeOf(a)) : this.rows;
    const groups = query ? this.found(rows, query) : this.byCause(rows);
    this.list.replaceChildren(
      ...groups,
      groups.length || !query ? '' : element('p', {}, t`No entry of the scanned books matches your search.`),
    );
  }

  private found(rows: Row[], query: string): HTMLElement[] {
    return [t`Found in titles`, t`Found in keys`, t`Found in text`].flatMap((title, rank) =>
      this.group(
        { title },
        rows.filter((row) => row.find(query) === rank),
        true,
      ),
    );
  }

  private byCause(rows: Row[]): HTMLElement[] {
    let room = MOST_OPEN;
    return Object.entries(causes(this.isTrial)).flatMap(([cause, group]) => {
      const own = rows.filter((row) => row.cause === cause);
      const fits = own.length <= Math.min(room, group.opensAt);
      if (fits) room -= own.length;
      return this.group(group, own, this.chosen.get(group.title) ?? fits);
    });
  }

  private group({ title, isAmiss }: Omit<CauseGroup, 'opensAt'>, rows: Row[], open: boolean): HTMLElement[] {
    if (!rows.length) return [];
    const heading = element(
      'summary',
      { className: isAmiss ? 'lore-amiss' : '' },
      `${title} (${figure(rows.length)})`,
    );
    const node = element(
      'details',
      { className: 'lore-section', open },
      heading,
      ...(this.search.value.trim() ? rows.map(whole) : sayingCausesOnce(rows)),
    );
    node.dataset.place = title;
    // Before the click takes effect.
    heading.addEventListener('click', () => this.chosen.set(title, !node.open));
    return [node];
  }
}

function whole(row: Row): Node {
  row.showShared(true);
  return row.node;
}

/** Rows with a cause of their own come first. Each cause that several rows share then stands once, above them. */
function sayingCausesOnce(rows: Row[]): Node[] {
  const byCause = new Map<string, Row[]>();
  for (const row of rows) append(byCause, row.shared, row);
  const common = new Map([...byCause].filter(([cause, own]) => cause && own.length > 1));
  const runs = [...common].flatMap(([cause, own]) => {
    for (const row of own) row.showShared(false);
    const lead = element(
      'p',
      { className: 'lore-shared' },
      t`This holds for the next ${own.length} {entry|entries}.`,
      ' ',
      cause,
    );
    return [lead, ...own.map(({ node }) => node)];
  });
  return [...rows.filter(({ shared }) => !common.has(shared)).map(whole), ...runs];
}
