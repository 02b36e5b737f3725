// What to do in SillyTavern to make a change.
import type { EntryRef } from '../../lore/entries';
import { t } from '../../tavern/language';
import type { Edit, RequestChange } from '../scan/chat/change';
import { CARD_FIELDS } from '../scan/data/book-entries';
import { fieldName } from './names';

/** Gives an entry's title as it is to stand in a sentence. */
export type NameEntry = (entry: EntryRef) => string;

/** A sentence for each step. */
export function describeChange(change: RequestChange, name: NameEntry): string[] {
  const { settings = {}, entries = [], unhide, scansNotes } = change;
  const {
    world_info_budget: percent,
    world_info_budget_cap: cap,
    world_info_max_recursion_steps: steps,
  } = settings;
  const those = (field: string, value: boolean): string[] =>
    entries.filter((edit) => edit[field] === value).map(name);
  const [off, sealed, opened] = [
    those('disable', true),
    those('preventRecursion', true),
    those('preventRecursion', false),
  ];
  return [
    ...entries.flatMap(describeOwnEdit),
    off.length > 0 && t`Switch off ${off}.`,
    sealed.length > 0 && t`Tick "[[Prevent further recursion]]" in ${sealed}.`,
    opened.length > 0 && t`Untick "[[Prevent further recursion]]" in ${opened}.`,
    unhide !== undefined && t`Unhide message ${String(unhide)}.`,
    !!scansNotes && t`Tick "[[Include in World Info Scanning]]" under the [[Author's Note]].`,
    change.context !== undefined &&
      t`Set [[Context Size (tokens)]] to ${String(change.context)}, if your model allows it.`,
    percent !== undefined && t`Set [[Context %]] to ${percent}.`,
    cap !== undefined && t`Set [[Budget Cap]] to ${String(cap)}.`,
    settings.world_info_recursive === true && t`Switch [[Recursive Scan]] on.`,
    settings.world_info_recursive === false && t`Switch [[Recursive Scan]] off.`,
    steps === 0 && t`Set [[Max Recursion Steps]] to 0, which is no limit.`,
    !!steps && t`Set [[Max Recursion Steps]] to ${steps}.`,
  ].filter((step) => step !== false);
}

/** An edit of the entry whose row this is. */
function describeOwnEdit(edit: Edit): string[] {
  const key = Array.isArray(edit.key) ? String(edit.key.at(-1)) : '';
  const steps: Record<string, string | false> = {
    scanDepth: t`Set the entry's own [[Scan Depth]] to ${String(edit.scanDepth)}.`,
    key: key.includes(',') ? t`Write ${key} in one key.` : t`Add the key ${key} to it.`,
    caseSensitive: t`Set its [[Case-Sensitive]] to [[No]].`,
    disable: !edit.disable && t`Switch it on.`,
    triggers: t`Clear its "[[Filter to Generation Triggers]]".`,
    characterFilter: t`Clear its "[[Filter to Characters or Tags]]".`,
    delay: t`Clear its [[Delay]].`,
    cooldown: t`Clear its [[Cooldown]].`,
    decorators: t`Remove the line @@dont_activate.`,
    delayUntilRecursion: t`Untick its "[[Delay until recursion]]".`,
    excludeRecursion: t`Untick its "[[Non-recursable]]".`,
    probability: t`Set its [[Trigger %]] to 100.`,
    ignoreBudget: t`Tick its "[[Ignore budget]]".`,
    group: t`Clear its [[Inclusion Group]].`,
    keysecondary: t`Clear its [[Optional Filter]].`,
    constant: t`Make it constant.`,
  };
  for (const [flag, field] of CARD_FIELDS)
    steps[flag] = t`Tick "${fieldName(field) ?? field}" under its "[[Additional Matching Sources]]".`;
  return Object.keys(edit).flatMap((field) => steps[field] || []);
}
