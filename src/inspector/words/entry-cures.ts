import { t } from '../../tavern/language';
import { fieldsOf, isGlobal, type EntryCure, type NoRoom } from '../books/cures/for-entry';
import { describeChange } from './changes';
import type { Naming } from './names';
import { whyNotSent } from './why-not-sent';

/** How the user gets to see a cure work. It was checked against one state of the chat, and holds for that. */
export type Retry = 'regenerate' | 'swipe' | 'try' | 'past';

export const describeRetry = (retry: Retry): string =>
  ({
    regenerate: t`Then regenerate the reply.`,
    swipe: t`Then swipe the reply.`,
    try: t`Then try the message again.`,
    past: t`That would have let it in on this turn.`,
  })[retry];

/** The user has made a change since the request. */
export const describeMended = (retry: Retry): string =>
  retry === 'regenerate'
    ? t`With your books and settings as they are now, it would be sent. Regenerate the reply.`
    : retry === 'swipe'
      ? t`With your books and settings as they are now, it would be sent. Swipe the reply.`
      : t`With your books and settings as they are now, it would have been sent on this turn.`;

export function describeEntryCure(
  { change, tokens, letsIn, drops, unplaced }: EntryCure,
  retry: Retry,
  naming: Naming,
): string {
  const steps = describeChange(change, (entry) => t`"${naming.title(entry)}"`);
  return [
    steps.length > 1 && !unplaced && t`It takes ${steps.length} {change|changes}.`,
    ...steps,
    ...(unplaced
      ? [t`That makes it fire, but one more thing keeps it out.`, ...whyNotSent(unplaced, false)]
      : []),
    describeRetry(retry),
    fieldsOf(change).includes('constant') &&
      t`It is then sent on every turn for good, and takes ${tokens} {token|tokens} each time.`,
    letsIn > 0
      ? t`This also lets in ${letsIn} other {entry|entries}.`
      : isGlobal(change) && t`It lets in no other entry on this turn.`,
    drops > 0 && t`The budget would drop about ${drops} more.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** For a key that is `depth` messages back. Sticky begins only when an entry fires, so it is for the turns to come. */
export function describeSticky(depth: number): string {
  const messages = 10 * Math.ceil(depth / 5);
  return t`Or set its [[Sticky]] to ${messages}, and name its key again. Each time that it fires, it then stays for ${messages} {message|messages}.`;
}

export const describeNoRoom = ({ needs, room }: NoRoom): string =>
  t`It can't be let in: the lore would need ${needs} {token|tokens}, and the context has room for ${room} beside the card and the last messages. Shorten the lore, or raise the context size.`;
