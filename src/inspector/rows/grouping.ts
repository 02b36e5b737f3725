// Which group of the list a row goes into. Rows with one cause share a group.
import type { EntryOutcome } from '../report/outcome';
import type { InactiveEntry } from '../scan/data/reasons';
import { t } from '../../tavern/language';

/** The groups, in the order of the list. One opens by itself if it has no more rows than `opensAt`. One that `isMissing` always opens, with that many rows. */
export const groupStyles = (isTrial: boolean): Record<GroupName, GroupStyle> => ({
  budget: { title: t`Not sent: over the budget`, opensAt: 6, isMissing: true },
  room: { title: t`Not sent: no room in the context`, opensAt: 6, isMissing: true },
  place: { title: t`Not sent: no place in the prompt`, opensAt: 6, isMissing: true },
  other: { title: t`Not sent for other reasons`, opensAt: 6, isMissing: true },
  anyway: { title: t`Not triggered, but in the request`, opensAt: 3 },
  unclear: { title: t`Can't tell`, opensAt: 3 },
  sent: { title: isTrial ? t`Would be sent` : t`Sent`, opensAt: LONGEST_UNSORTED },

  chat: {
    title: isTrial ? t`Would be sent: by a keyword` : t`Sent: by a keyword`,
    opensAt: 4,
  },
  forced: { title: isTrial ? t`Would be sent: by an extension` : t`Sent: by an extension`, opensAt: 0 },
  constant: { title: isTrial ? t`Would be sent: constant` : t`Sent: constant`, opensAt: 0 },
  recursion: { title: isTrial ? t`Would be sent: by recursion` : t`Sent: by recursion`, opensAt: 0 },
  'lost-roll': { title: t`Lost the [[Trigger %]] roll`, opensAt: 0 },
  'no-text': { title: t`No text to send`, opensAt: 0 },
  'too-deep': { title: t`Keyword is beyond [[Scan Depth]]`, opensAt: 0 },
  gone: { title: t`No longer triggered`, opensAt: 3 },
  near: { title: t`Keyword almost matched`, opensAt: 3 },
  filter: { title: t`Stopped by their [[Optional Filter]]`, opensAt: 2 },
  group: { title: t`Lost in an [[Inclusion Group]]`, opensAt: 2 },
  waiting: { title: t`On cooldown, or delayed`, opensAt: 2 },
  'cut-off': { title: t`Recursion stopped too early`, opensAt: 0 },
  blocked: { title: t`Blocked for other reasons`, opensAt: 2 },
  member: { title: t`In another member's book`, opensAt: 0 },
  rest: { title: t`Not triggered`, opensAt: 0 },
});

export interface GroupStyle {
  title: string;
  opensAt: number;
  isMissing?: boolean;
}

export type GroupName =
  | 'budget'
  | 'room'
  | 'place'
  | 'other'
  | 'too-deep'
  | 'anyway'
  | 'unclear'
  | 'sent'
  | 'forced'
  | 'chat'
  | 'constant'
  | 'recursion'
  | 'lost-roll'
  | 'no-text'
  | 'gone'
  | 'near'
  | 'filter'
  | 'group'
  | 'waiting'
  | 'cut-off'
  | 'blocked'
  | 'member'
  | 'rest';

/** If more entries than this were sent, they are grouped by what triggered them. */
const LONGEST_UNSORTED = 8;

/** `through` is how many got through in all. */
export function groupOfActive({ fate, origin, droppedFor }: EntryOutcome, through: number): GroupName {
  if (fate === 'sent') return through <= LONGEST_UNSORTED ? 'sent' : origin;
  return droppedFor ?? (fate as Exclude<typeof fate, 'dropped'>);
}

/** A key in an entry that is kept from recursion on purpose is normal. */
export function groupOfInactive(entry: InactiveEntry): GroupName {
  switch (entry.reason) {
    case 'no-match':
      if (entry.hint === 'no-recursion')
        return entry.cause === 'budget' || entry.cause === 'step-limit' ? 'cut-off' : 'rest';
      if (entry.hint === 'too-deep') return entry.also ? 'rest' : 'too-deep';
      return entry.hint ? 'near' : 'rest';
    case 'secondary-keys':
      return 'filter';
    case 'group':
      return 'group';
    case 'delay':
    case 'cooldown':
      return 'waiting';
    case 'disabled':
      return 'rest';
    case 'no-keys':
      return entry.vectorized ? 'rest' : 'blocked';
    case 'waits-for-recursion':
      return entry.cause === 'no-key' ? 'rest' : 'blocked';
    default:
      return 'blocked';
  }
}
