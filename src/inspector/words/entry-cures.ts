import { t } from '../../tavern/language';
import type { Advice, NoRoom } from '../books/cures/for-entry';
import type { Fix } from '../books/cures/candidates';
import { figure, sourceName, tokenCount, type Naming } from './names';
import { whyNotSent } from './why-not-sent';

/** How the user gets to see advice work. It was checked against one state of the chat, and holds for that. */
export type Retry = 'regenerate' | 'swipe' | 'try' | 'past';

export function describeAdvice(
  { fixes, isGlobal, letsIn, drops, unplaced }: Advice,
  retry: Retry,
  naming: Naming,
): string {
  const then = {
    regenerate: t`Then regenerate the reply.`,
    swipe: t`Then swipe the reply.`,
    try: t`Then try the message again.`,
    past: t`That would have let it in on this turn.`,
  };
  return [
    fixes.length > 1 && !unplaced && t`It takes two changes.`,
    ...fixes.map((fix) => describeFix(fix, naming)),
    ...(unplaced
      ? [t`That makes it fire, but one more thing keeps it out.`, ...whyNotSent(unplaced, false)]
      : []),
    then[retry],
    (isGlobal || letsIn > 0) &&
      (letsIn === 1 ? t`This also lets in 1 other entry.` : t`This also lets in ${letsIn} other entries.`),
    drops > 0 && t`The budget would drop about ${drops} more.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeFix(change: Fix, naming: Naming): string {
  switch (change.fix) {
    case 'scan-depth':
      return t`Set the entry's own Scan Depth to ${String(change.depth)}.`;
    case 'card':
      return t`Tick ${sourceName({ source: 'card', field: change.field }, naming)} under its "Additional Matching Sources".`;
    case 'join-keys':
      return t`Write ${change.key} in one key.`;
    case 'respell':
      return t`Add the key ${change.key} to it.`;
    case 'ignore-case':
      return t`Set its Case-Sensitive to No.`;
    case 'part-words':
      return t`Set its Whole Words to No.`;
    case 'enable':
      return t`Switch it on.`;
    case 'any-generation':
      return t`Clear its "Filter to Generation Triggers".`;
    case 'any-character':
      return t`Clear its "Filter to Characters or Tags".`;
    case 'no-delay':
      return t`Clear its Delay.`;
    case 'no-cooldown':
      return t`Clear its Cooldown.`;
    case 'no-decorator':
      return t`Remove the line @@dont_activate.`;
    case 'no-recursion-delay':
      return t`Untick its "Delay until recursion".`;
    case 'recursable':
      return t`Untick its "Non-recursable".`;
    case 'always':
      return t`Set its Trigger % to 100.`;
    case 'ignore-budget':
      return t`Tick its "Ignore budget".`;
    case 'no-group':
      return t`Clear its Inclusion Group.`;
    case 'no-filter':
      return t`Clear its Optional Filter.`;
    case 'constant':
      return t`Make it constant.`;
    case 'allow-recursion':
      return t`Untick "Prevent further recursion" in "${naming.title(change.entry)}".`;
    case 'unhide':
      return t`Unhide message ${String(change.message)}.`;
    case 'scan-note':
      return t`Tick "Include in World Info Scanning" under the Author's Note.`;
    case 'recursion':
      return t`Tick Recursive Scan.`;
    case 'no-step-limit':
      return t`Set Max Recursion Steps to 0, which is no limit.`;
    case 'budget':
      return [
        change.cap && t`Raise Budget Cap to ${String(change.cap)}.`,
        change.percent && t`Raise Context % to ${change.percent}.`,
      ]
        .filter(Boolean)
        .join(' ');
  }
}

export const describeNoRoom = ({ needs, room }: NoRoom): string =>
  t`It can't be let in: the lore would need ${tokenCount(needs)}, and the context has room for ${figure(room)} beside the card and the last messages. Shorten the lore, or raise the context size.`;
