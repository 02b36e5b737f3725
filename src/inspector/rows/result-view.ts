import { keyOf } from '../../lore/entries';
import { t } from '../../tavern/language';
import { element, keepingFocus } from '../../tavern/elements';
import { groupStyles } from './grouping';
import { groupView, PAGE, type Group } from './group';
import { otherBooksView } from './other-books';
import type { OpenEntry, Row } from './row';
import { searchFor, type Search } from './search';
import { namingIn, rowsOf, type Shown } from './rows';
import { describeBooks, describeBudgetUse, summaryOf } from './summary';
import type { Today } from './today';

/** How many rows may stand open at first, in all groups together. It keeps the list within three phone screens. */
const MOST_OPEN = 12;
/** However many rows are open above it, a group of missing entries shows this many. */
const FEWEST_MISSING = 2;

/** A report or a trial: its summary, a search, and its entries in groups. What the user did to it outlasts a redraw. */
export class ResultView {
  readonly node: HTMLElement;
  rows: Row[] = [];
  private shown: Shown | undefined;
  private today: Today | undefined;
  private readonly notices = element('div', {});
  private readonly summary = element('div', {});
  private readonly list = element('div', {});
  private readonly about = element('div', {});
  private readonly search: HTMLInputElement;
  private readonly order: HTMLSelectElement;
  /** Whether each group is open, by its title, once the user has opened or folded it. */
  private readonly chosen = new Map<string, boolean>();
  /** How many rows each group shows, by its title, once the user has asked for more. */
  private readonly lengths = new Map<string, number>();

  /** `extra` goes at the end of the folded part below the list. */
  constructor(
    private readonly open: OpenEntry,
    extra?: Node,
  ) {
    const label = t`Search entries and messages`;
    this.search = element('input', {
      type: 'search',
      className: 'text_pole',
      placeholder: t`Search for a word`,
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
      this.notices,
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
    return this.rows.some(({ isOpen }) => isOpen);
  }

  /** `notes` follow the list of books. With `isSame`, the rows that were open stay so. */
  show(shown: Shown, notes: string[], isSame: boolean): void {
    keepingFocus(this.node, () => {
      const opened = new Set(
        this.rows.filter(({ isOpen }) => isSame && isOpen).map(({ entry }) => keyOf(entry)),
      );
      this.shown = shown;
      const naming = namingIn(shown);
      this.rows = rowsOf(shown, naming, this.open);
      for (const row of this.rows) if (opened.has(keyOf(row.entry))) row.node.unfold();
      this.summary.replaceChildren(summaryOf(shown.result, naming, shown.cure), shown.remarks ?? '');
      const paragraphs = [describeBooks(shown.result), describeBudgetUse(shown.result), ...notes].filter(
        Boolean,
      );
      this.about.replaceChildren(...paragraphs.map((text) => element('p', {}, text)));
      this.drawWithFindings();
    });
  }

  /** Adds what today's books say to this result, and to those that follow. */
  async learn(reading: Promise<Today | undefined>): Promise<void> {
    this.node.setAttribute('aria-busy', 'true');
    this.today = await reading;
    this.node.removeAttribute('aria-busy');
    keepingFocus(this.node, () => this.drawWithFindings());
  }

  private drawWithFindings(): void {
    const { today } = this;
    this.notices.replaceChildren(
      ...(today?.notices ?? []).map((text) => element('p', { className: 'lore-notice' }, text)),
    );
    for (const row of this.rows) {
      const found = today?.findingsOn(row.entry);
      if (found?.lines.length) row.addFindings(found.lines, found.isAll);
      if (found?.keepsItOut && row.group === 'rest') row.group = 'blocked';
    }
    this.drawList();
  }

  private drawList(): void {
    const query = this.search.value.trim();
    const sizeOf = ({ entry }: Row): number => entry.tokens ?? entry.content.length;
    const rows = this.order.selectedIndex
      ? this.rows.toSorted((a, b) => sizeOf(b) - sizeOf(a))
      : this.rows.toSorted((a, b) => a.rank - b.rank);
    this.list.replaceChildren(...(query ? this.found(rows, searchFor(query)) : this.inGroups(rows)));
  }

  /** Whole words come first. The entries that have the word only inside a longer one stay folded beside them. */
  private found(rows: Row[], search: Search): (Node | string)[] {
    const places = rows.map((row) => row.find(search.whole));
    const isAnywhere = places.some((place) => place >= 0);
    const groups = [t`Found in titles`, t`Found in keywords`, t`Found in text`].flatMap((title, place) =>
      this.group(
        { title, rows: rows.filter((_, at) => places[at] === place), shown: PAGE, search: search.whole },
        true,
      ),
    );
    const inside = rows.filter((row, at) => places[at] === -1 && row.find(search.anywhere) >= 0);
    const scanned = this.shown?.result.books.map(({ world }) => world) ?? [];
    const ofMembers = this.today?.inMembersBooks(search.whole, scanned) ?? [];
    const inChat = this.shown?.searchChat?.(search) ?? '';
    return [
      inChat,
      ...ofMembers.map((text) => element('p', { className: 'lore-notice' }, text)),
      ...groups,
      isAnywhere || ofMembers.length ? '' : otherBooksView(search.whole, scanned),
      ...this.group(
        { title: t`Found inside longer words`, rows: inside, shown: PAGE, search: search.anywhere },
        !isAnywhere && !inChat,
      ),
    ];
  }

  private inGroups(rows: Row[]): HTMLElement[] {
    let room = MOST_OPEN;
    return Object.entries(groupStyles(!this.shown || !('outcome' in this.shown.result))).flatMap(
      ([name, group]) => {
        const own = rows.filter((row) => row.group === name);
        const most = Math.min(room, group.opensAt);
        const shown = group.isMissing ? Math.max(most, FEWEST_MISSING) : PAGE;
        const opens = !!group.isMissing || own.length <= most;
        if (opens) room -= Math.min(own.length, shown);
        return this.group({ ...group, rows: own, shown }, this.chosen.get(group.title) ?? opens);
      },
    );
  }

  private group(group: Group, isOpen: boolean): HTMLElement[] {
    const { title, rows } = group;
    if (!rows.length) return [];
    const node = groupView({ ...group, shown: this.lengths.get(title) ?? group.shown }, (shown) =>
      this.lengths.set(title, shown),
    );
    if (isOpen) node.unfold();
    // Before the click takes effect.
    node.firstElementChild?.addEventListener('click', () => this.chosen.set(title, !node.open));
    return [node];
  }
}
