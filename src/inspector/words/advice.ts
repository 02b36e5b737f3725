// The advice on an entry's row.
import { sentences, t } from '../../tavern/language';
import { fieldOf, type EntryCure } from '../books/cures/for-entry';
import type { RowAdvice } from '../predict/advise';
import { describeChange } from './changes';
import { describeDisagreement } from './doubts';
import type { Naming } from './names';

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
