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
import { quotedName } from '../../words/names';

/** What to do about a book that needs repair, with its copy if there is one. */
export function repairView(world: string, repair: Repair): HTMLElement {
  const download =
    typeof repair === 'object' &&
    button(t`Download a repaired copy`, () => downloadJson(repair.copy, t`${asFileName(world)} (repaired)`));
  return element('div', {}, element('p', {}, describeRepair(repair)), download);
}

/** The books whose damage the user has been warned of since the page was loaded. */
export const warned = new Set<string>();

/** What the editor does to a book, with the repair. Returns `undefined` for a sound book. */
export async function damageView(world: string): Promise<HTMLElement | undefined> {
  const book = await readBookFile(world);
  if (!misfiledIn(book).length) return undefined;
  const repair = await repairOf(book, new Player(await readScene(), newAnswers()));
  const warning = t`The file of ${quotedName(world)} is faulty, and opening it in the editor scrambles its entries. Any edit then saves the damage.`;
  return element(
    'div',
    { className: 'lorebook-wrapper' },
    element('p', {}, warning),
    repairView(world, repair),
  );
}

/** Whether to open a book in SillyTavern's editor. If that would damage it, the user decides. */
export async function mayOpen(world: string): Promise<boolean> {
  const damage = await damageView(world);
  if (!damage) return true;
  warned.add(world);
  return askFirst(damage, t`Open it anyway`);
}
