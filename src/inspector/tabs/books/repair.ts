import { asFileName } from '../../../lore/file-names';
import { button, element } from '../../../tavern/elements';
import { t } from '../../../tavern/language';
import { askFirst, downloadJson } from '../../../tavern/page';
import { misfiledIn } from '../../books/findings/files';
import type { Repair } from '../../books/findings/types';
import { readBookFile } from '../../host/book-files';
import { readScene } from '../../host/read/read-scene';
import { newAnswers } from '../../host/sources';
import { repairOf } from '../../predict/check-files';
import { Player } from '../../scan/chat/player';
import { describeRepair } from '../../words/findings';

/** What to do about a book that needs repair, with its copy if there is one. */
export function repairView(world: string, repair: Repair): HTMLElement {
  const download =
    typeof repair === 'object' &&
    button(t`Download a repaired copy`, () => downloadJson(repair.copy, t`${asFileName(world)} (repaired)`));
  return element('div', {}, element('p', {}, describeRepair(repair)), download);
}

/** Whether to open a book in SillyTavern's editor. If that would damage it, the user decides. */
export async function mayOpen(world: string): Promise<boolean> {
  const book = await readBookFile(world);
  if (!misfiledIn(book).length) return true;
  const repair = await repairOf(book, new Player(await readScene(), newAnswers()));
  const warning = t`Even viewing "${world}" in the editor damages it. Its entries are stored under the wrong numbers, so the editor overwrites other entries' titles and settings, and one edit then saves that.`;
  return askFirst(
    element('div', { className: 'lorebook-wrapper' }, element('p', {}, warning), repairView(world, repair)),
    t`Open it anyway`,
  );
}
