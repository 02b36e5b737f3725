import { append } from '../../lore/needles';
import { button, element, fold, type Fold } from '../../tavern/elements';
import { t } from '../../tavern/language';
import type { Row } from './row';
import type { Find } from './search';

/** How many rows are built at a time. */
export const PAGE = 200;

export interface Group {
  title: string;
  isMissing?: boolean;
  rows: Row[];
  /** How many of its rows it shows. The user can raise that. */
  shown: number;
  /** In the results of a search, each row says its own cause in full. */
  search?: Find;
}

/** A folded group of rows. `onMore` is told how many it shows once the user has asked for more. */
export function groupView(
  { title, isMissing, rows, shown, search }: Group,
  onMore: (shown: number) => void,
): Fold {
  const list = element('div', {});
  function draw(count: number): void {
    const page = rows.slice(0, count);
    const more = button(t`Show ${Math.min(PAGE, rows.length - count)} more`, () => {
      onMore(count + PAGE);
      draw(count + PAGE);
      rows[count]?.node.querySelector('summary')?.focus();
    });
    list.replaceChildren(
      ...(search ? page.map((row) => row.shown(true, search)) : sayingCausesOnce(page)),
      rows.length > count ? more : '',
    );
  }
  const heading = element(
    'summary',
    { className: isMissing ? 'lore-amiss' : '' },
    t`${title} (${rows.length})`,
  );
  const node = fold('lore-section', heading, () => {
    draw(shown);
    return [list];
  });
  node.dataset.place = title;
  return node;
}

/** Rows with a cause of their own come first. Each cause that several rows share then stands once, above them. */
function sayingCausesOnce(rows: Row[]): Node[] {
  const byCause = new Map<string, Row[]>();
  for (const row of rows) append(byCause, row.shared, row);
  const common = new Map([...byCause].filter(([cause, own]) => cause && own.length > 1));
  const runs = [...common].flatMap(([cause, own]) => [
    element('p', { className: 'lore-shared' }, cause),
    ...own.map((row) => row.shown(false)),
  ]);
  return [...rows.filter(({ shared }) => !common.has(shared)).map((row) => row.shown(true)), ...runs];
}
