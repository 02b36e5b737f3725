import { t } from '../../host/tavern/context';
import { element } from '../elements';
import type { Row } from './row';

/** What the user has done to the list. It outlasts a change of request. */
export interface ListState {
  query: string;
  bySize: boolean;
  /** By a section's title, where the user has opened or folded it. */
  open: Map<string, boolean>;
}

export interface Section {
  node: HTMLElement;
  /** Shows the rows that the search finds, in the chosen order, and returns how many those are. */
  update(): number;
  size: number;
}

export function section(
  title: string,
  rows: Row[],
  state: ListState,
  { folded = false, inner }: { folded?: boolean; inner?: Section } = {},
): Section {
  const size = rows.length + (inner?.size ?? 0);
  const heading = element('summary', {});
  const list = element('div', {});
  const node = element('details', { className: 'lore-section' }, heading, list, inner?.node);
  let sorted: boolean | undefined;
  // Before the click takes effect.
  heading.addEventListener('click', () => state.open.set(title, !node.open));

  function update(): number {
    const { query, bySize } = state;
    if (sorted !== bySize)
      for (const row of bySize ? rows.toSorted((a, b) => b.size - a.size) : rows) list.append(row.node);
    sorted = bySize;
    for (const row of rows) row.node.hidden = !!query && !row.matches(query);

    const found = rows.filter((row) => !row.node.hidden).length + (inner?.update() ?? 0);
    heading.textContent = `${title} (${query ? t`${found} of ${size}` : size})`;
    node.hidden = !found;
    node.open = !!query || (state.open.get(title) ?? !folded);
    return found;
  }
  return { node, update, size };
}
