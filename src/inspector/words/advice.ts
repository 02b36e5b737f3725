// The advice on an entry's row.
import { sentences, t } from '../../tavern/language';
import { fieldOf, type EntryCure } from '../books/cures/for-entry';
import type { RowAdvice } from '../predict/advise';
import type { RequestChange } from '../scan/chat/change';
import { CARD_FIELDS } from '../scan/data/book-entries';
import { describeDisagreement } from './doubts';
import { fieldName, type NameEntry, type Naming } from './names';

/** How the user gets to see a cure work. It was checked against one state of the chat, and holds for that. */
export type Retry = 'regenerate' | 'swipe' | 'try' | 'past';

export function describeAdvice(advice: RowAdvice, retry: Retry, naming: Naming): string {
  const { isDamaged, disagrees = [], expiredSticky, cure, sticky } = advice;
  if (isDamaged) return t`Don't edit it yet. Its book is damaged, and the Books tab has the repair.`;
  return sentences(
    !!expiredSticky &&
      t`Its [[Sticky]] of ${expiredSticky} {message|messages} has run out. Naming the keyword while an entry is sticky does not renew it.`,
    ...(cure ? describeCure(cure, retry, naming) : []),
    !!sticky &&
      (cure
        ? t`Or set its [[Sticky]] to ${sticky}, and name the keyword again. That would have kept it until this reply.`
        : t`Set its [[Sticky]] to ${sticky}, and name the keyword again. That would have kept it until this reply.`),
    describeDisagreement(disagrees),
  );
}

const describeCure = (
  { change, tokens, letsIn, drops }: EntryCure,
  retry: Retry,
  naming: Naming,
): (string | false)[] => [
  describeChange(change, (entry) => t`"${naming.title(entry)}"`),
  {
    regenerate: t`Then regenerate the reply.`,
    swipe: t`Then swipe the reply.`,
    try: t`Then try the message again.`,
    past: t`It would then have been sent with this reply.`,
  }[retry],
  fieldOf(change) === 'constant' && t`It then takes ${tokens} {token|tokens} in every request.`,
  letsIn > 0 && t`That also triggers ${letsIn} other {entry|entries}.`,
  drops > 0 && t`The budget then leaves out ${drops} more {entry|entries}.`,
];

/** The sentence for a change that lets one entry in. "It" is the entry on whose row this stands. */
function describeChange(change: RequestChange, name: NameEntry): string {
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
