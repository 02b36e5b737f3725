// What to do in SillyTavern to make a change.
import type { EntryRef } from '../../lore/entries';
import { t } from '../../tavern/language';
import { fieldOf } from '../books/cures/for-entry';
import type { RequestChange } from '../scan/chat/change';
import { CARD_FIELDS } from '../scan/data/book-entries';
import { fieldName } from './names';

/** Gives an entry's title as it is to stand in a sentence. */
export type NameEntry = (entry: EntryRef) => string;

/** The sentence for a change that lets one entry in. "It" is the entry on whose row this stands. */
export function describeChange(change: RequestChange, name: NameEntry): string {
  const [edit] = change.entries ?? [];
  const key = Array.isArray(edit?.key) ? String(edit.key.at(-1)) : '';
  const steps: Record<string, string> = {
    scanDepth: t`Set the entry's own [[Scan Depth]] to ${String(edit?.scanDepth)}.`,
    key: key.includes(',') ? t`Write ${key} as one keyword.` : t`Add the keyword ${key} to it.`,
    caseSensitive: t`Set its [[Case-Sensitive]] to [[No]].`,
    disable: t`Switch it on.`,
    triggers: t`Clear its "[[Filter to Generation Triggers]]".`,
    characterFilter: t`Clear its "[[Filter to Characters or Tags]]".`,
    delay: t`Clear its [[Delay]].`,
    cooldown: t`Clear its [[Cooldown]].`,
    decorators: t`Remove the line @@dont_activate.`,
    delayUntilRecursion: t`Untick its "[[Delay until recursion]]".`,
    excludeRecursion: t`Untick its "[[Non-recursable]]".`,
    probability: t`Set its [[Trigger %]] to 100.`,
    group: t`Clear its [[Inclusion Group]].`,
    keysecondary: t`Clear its [[Optional Filter]].`,
    constant: t`Make it constant.`,
    preventRecursion: t`Untick "[[Prevent further recursion]]" in ${edit ? name(edit) : ''}.`,
    scansNotes: t`Tick "[[Include in World Info Scanning]]" under the [[Author's Note]].`,
    world_info_recursive: t`Switch [[Recursive Scan]] on.`,
    world_info_max_recursion_steps: t`Set [[Max Recursion Steps]] to 0, which is no limit.`,
  };
  for (const [flag, field] of CARD_FIELDS)
    steps[flag] = t`Tick "${fieldName(field) ?? field}" under its "[[Additional Matching Sources]]".`;
  return steps[fieldOf(change)] ?? '';
}
