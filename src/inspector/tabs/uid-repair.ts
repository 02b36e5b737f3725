import { misfiledIn, refiled, type StoredBook } from '../books/uids';
import { getContext, t } from '../../tavern/context';
import { askFirst, downloadJson } from '../../tavern/page';
import { warnOfError } from '../../tavern/warnings';
import { button, element } from '../../tavern/elements';

const loadBook = async (world: string): Promise<StoredBook> =>
  (await getContext().loadWorldInfo(world)) ?? {};

export const repairButton = (world: string): HTMLElement =>
  button(t`Download a repaired copy`, () =>
    loadBook(world)
      .then((book) => downloadJson(refiled(book), t`${world} (repaired)`))
      .catch(warnOfError),
  );

/** Whether to open a book in SillyTavern's editor. If an edit there would damage it, the user decides. */
export async function mayOpen(world: string): Promise<boolean> {
  if (!misfiledIn(await loadBook(world)).length) return true;
  const warning = t`Editing "${world}" can damage it. Its entries are stored under the wrong numbers, so one edit overwrites other entries' titles and settings. Import a repaired copy, and edit that.`;
  return askFirst(
    element('div', { className: 'lorebook-wrapper' }, element('p', {}, warning), repairButton(world)),
    t`Open it anyway`,
  );
}
