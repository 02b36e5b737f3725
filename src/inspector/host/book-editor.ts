import type { EntryIdentity } from '../../lore/entries';
import { asFileName } from '../../lore/file-names';
import { getContext } from '../../tavern/context';
import { onRemoval } from '../../tavern/patches';
import * as utils from '/scripts/utils.js';
import * as worldInfo from '/scripts/world-info.js';

const ROWS = '#world_popup_entries_list .world_entry';
/** `displayWorldEntries`. */
const ROWS_PER_PAGE = 25;

/** Calls back when the editor turns to a book. An import does that too, with an event that only jQuery hears. */
export function onBookShown(callback: (world: string) => void): void {
  const select = $<HTMLSelectElement>('#world_editor_select');
  const listener = (): void => {
    const option = select[0]?.selectedOptions[0];
    const world = option?.value ? worldInfo.world_names?.[Number(option.value)] : undefined;
    if (world) callback(world);
  };
  select.on('change', listener);
  onRemoval(() => select.off('change', listener));
}

/** Opens the World Info editor at one entry, or at its book if the entry is no longer there. */
export async function openEntry({ world: linked, uid }: EntryIdentity): Promise<void> {
  const world = asFileName(linked);
  const appears = (find: () => unknown): Promise<void> => utils.waitUntilCondition(find, 10_000, 20);
  const page = await pageOf(world, String(uid));
  const oldRow = document.querySelector(ROWS);
  worldInfo.openWorldInfoEditor(world);
  if (!page) return;

  // Turning the page before the first one is drawn would leave both on screen.
  await appears(() => (document.querySelector(ROWS) ?? oldRow) !== oldRow);
  const pager = $('#world_info_pagination') as JQuery & { pagination(action: 'go', page: number): void };
  if (page > 1) pager.pagination('go', page);
  const findRow = (): JQuery => $(`${ROWS}[uid="${CSS.escape(String(uid))}"]`);
  await appears(() => findRow().length);

  const row = findRow();
  row.find('.inline-drawer-toggle').first().trigger('click');
  row[0]?.scrollIntoView({ block: 'start' });
  // A text field would bring up a phone's keyboard.
  row[0]?.querySelector<HTMLElement>('.inline-drawer-toggle')?.focus({ preventScroll: true });
  utils.flashHighlight(row);
}

/** Counts from 1, in the order that the user has chosen. 0 if the book has no such entry. */
async function pageOf(book: string, uid: string): Promise<number> {
  const context = getContext();
  const entries = Object.values((await context.loadWorldInfo(book))?.entries ?? {}).map(
    (entry): typeof entry => ({
      ...worldInfo.newWorldInfoEntryTemplate,
      ...entry,
      displayIndex: entry.displayIndex ?? entry.uid,
    }),
  );
  const index = worldInfo.sortWorldInfoEntries(entries).findIndex((entry) => String(entry.uid) === uid);
  return Math.floor(index / (Number(context.accountStorage.getItem('WI_PerPage')) || ROWS_PER_PAGE)) + 1;
}
