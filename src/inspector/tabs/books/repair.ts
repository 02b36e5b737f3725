import { asFileName } from '../../../lore/file-names';
import { t } from '../../../tavern/language';
import { button, element } from '../../../tavern/elements';
import { askFirst, downloadJson } from '../../../tavern/page';
import { warnOfError } from '../../../tavern/warnings';
import { misfiledIn } from '../../books/findings/files';
import { readBookFile, repairedCopyOf } from '../../host/book-files';

export const repairButton = (world: string, label = t`Download a repaired copy`): HTMLElement =>
  button(label, () =>
    repairedCopyOf(world)
      .then((book) => downloadJson(book, t`${asFileName(world)} (repaired)`))
      .catch(warnOfError),
  );

/** Whether to open a book in SillyTavern's editor. If that would damage it, the user decides. */
export async function mayOpen(world: string): Promise<boolean> {
  if (!misfiledIn(await readBookFile(world)).length) return true;
  const warning = t`Even viewing "${world}" in the editor damages it. Its entries are stored under the wrong numbers, so the editor overwrites other entries' titles and settings, and one edit then saves that. Import a repaired copy, and edit that.`;
  return askFirst(
    element('div', { className: 'lorebook-wrapper' }, element('p', {}, warning), repairButton(world)),
    t`Open it anyway`,
  );
}
