// Importing a book opens it in the editor, which damages one whose uids are shifted. The user must learn that before an edit saves it.
import { t } from '../../../tavern/language';
import { showPopup } from '../../../tavern/page';
import { isInspecting } from '../../../tavern/settings';
import { warnOfError, warnUntilPressed } from '../../../tavern/warnings';
import { onBookShown } from '../../host/book-editor';
import { quotedName } from '../../words/names';
import { damageView, warned } from './repair';

export function warnInEditor(): void {
  async function check(world: string): Promise<void> {
    if (!isInspecting() || warned.has(world)) return;
    // A file that can't be read now is no reason for an alarm.
    const damage = await damageView(world).catch(() => undefined);
    if (!damage || warned.has(world)) return;
    warned.add(world);
    warnUntilPressed(
      t`Don't edit the book ${quotedName(world)}. Its file is faulty, and the editor scrambles its entries. Press here for a repaired copy.`,
      () => showPopup(damage),
    );
  }
  onBookShown((world) => void check(world).catch(warnOfError));
}
