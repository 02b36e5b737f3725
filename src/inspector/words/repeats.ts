import type { LoreEntry } from '../../lore/entries';
import { t } from '../../tavern/language';
import type { Repeats } from '../report/types';
import { clipped, type Naming } from './names';

/** Why an entry's text went out more than once. */
export function whyRepeated(
  { world, outlet = '' }: LoreEntry,
  { cause, entry }: Repeats,
  naming: Naming,
): string {
  if (entry && entry.world !== world)
    return t`The book "${clipped(entry.world)}" has the same text, in "${naming.title(entry)}". Unlink one of the two books, or switch one entry off.`;
  if (entry) return t`The entry "${naming.title(entry)}" has the same text.`;
  if (cause === 'prompt') return t`The card, the note or a prompt has the same text.`;
  if (cause === 'outlet')
    return t`${`{{outlet::${outlet}}}`} is read more than once. Take all but one out of your prompts.`;
  return cause === 'examples'
    ? t`The [[Story String]] holds the examples, and SillyTavern adds them again. Set [[Example Messages Behavior]] to "[[Never include examples]]".`
    : t`Can't tell why. Check whether its position is in the [[Story String]] or the preset twice.`;
}
