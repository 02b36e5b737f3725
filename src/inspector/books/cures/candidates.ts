// The single changes that a user could make to let an entry in.
import { keyOf } from '../../../lore/entries';
import type { HostEntry } from '../../../lore/host-entries';
import type { Edit, RequestChange } from '../../scan/chat/change';
import { CARD_FIELDS } from '../../scan/data/book-entries';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import { splitRegexIn } from '../../scan/keys/broken-regex';
import { KeyFinder, type Among } from '../../scan/keys/key-finder';
import { LOOK_BACK, type KeyText } from '../../scan/keys/texts';
import { isAsEdited, isNote } from './on-record';

/** Settings of the entry itself, the mildest first, each with the value that opens the way. */
const OWN: HostEntry = {
  caseSensitive: false,
  disable: false,
  triggers: [],
  characterFilter: null,
  delayUntilRecursion: false,
  excludeRecursion: false,
  probability: 100,
  group: '',
};

/** SillyTavern's own default. */
const USUAL_DEPTH = 2;

/** Every change that has a bearing on `entry`, the one to prefer first. `finder` searches the text of all entries. */
export function changesFor(
  entry: BookEntry,
  record: ScanRecord,
  finder: KeyFinder,
  suggestedKey?: string,
): RequestChange[] {
  const { world, uid } = entry.lore;
  const editOf = (fields: HostEntry): Edit => ({ world, uid, ...fields });
  const own = (fields: HostEntry): RequestChange => ({ entries: [editOf(fields)] });
  const when = (condition: unknown, change: RequestChange): RequestChange[] => (condition ? [change] : []);
  /** The nearest text of a kind in which each key stands. */
  const holders = (among: Among): KeyText[] =>
    [...entry.keys, ...entry.secondaryKeys].flatMap((key) => finder.findNearest(key, entry, among)?.in ?? []);

  const depth = entry.scanDepth ?? record.depth;
  const tooDeep = holders((text) => text.kind === 'message' && text.depth < LOOK_BACK).flatMap((text) =>
    text.kind === 'message' && text.depth >= depth ? text.depth : [],
  );
  // In a group, the other members' replies push the user's latest message out of a later speaker's scan on every round.
  const usersLatest = record.chat.find(({ isUser, hidden }) => isUser && !hidden)?.index;
  const roundDepth = record.messages.findIndex(({ index }) => index !== undefined && index === usersLatest);
  const groupSize = record.macros.group?.split(', ').length ?? 1;
  const isInRound = tooDeep.some((each) => each <= roundDepth);
  const fired = new Set(record.passes.flatMap(({ candidates }) => [...candidates.keys()]));
  const sealed = holders((text) => text.kind === 'entry' && text.preventsRecursion).flatMap(({ origin }) =>
    origin.source === 'entry' && fired.has(keyOf(origin.entry)) ? origin.entry : [],
  );
  const joined = splitRegexIn(entry.keys, (key) => finder.isRegex(key)).join(',');
  const keys = [
    joined || [],
    suggestedKey ?? [],
    entry.keys.flatMap((key) => finder.respellingsOf(key)),
  ].flat();
  const isInCard = (field: string): number =>
    holders((text) => text.kind === 'card' && text.field === field).length;

  return [
    ...when(depth <= 0, own({ scanDepth: record.depth || USUAL_DEPTH })),
    ...when(isInRound, own({ scanDepth: Math.max(roundDepth + 1, groupSize) })),
    ...CARD_FIELDS.flatMap(([flag, field]) =>
      when(!entry.cardFields.includes(field) && isInCard(field), own({ [flag]: true })),
    ),
    ...keys.map((key) => own({ key: [...entry.keys, key] })),
    ...when(entry.effects.delay, own({ delay: null })),
    ...when(entry.effects.cooldown, own({ cooldown: null })),
    ...when(entry.decorators.includes('@@dont_activate'), own({ decorators: [] })),
    ...Object.entries(OWN).flatMap(([field, value]) =>
      when(!isAsEdited(entry, editOf({ [field]: value })), own({ [field]: value })),
    ),

    ...sealed.map((other) => ({
      entries: [{ world: other.world, uid: other.uid, preventRecursion: false }],
    })),
    ...when(holders((text) => text.kind === 'prompt' && !text.scanned && isNote(text.origin)).length, {
      scansNotes: true,
    }),
    ...when(!record.recursive, { settings: { world_info_recursive: true } }),
    ...when(record.stepLimit, { settings: { world_info_max_recursion_steps: 0 } }),

    // A filter is there to stop the wrong matches, and keys are there to save tokens. So these two come last.
    ...when(entry.secondaryKeys.length, own({ keysecondary: [] })),
    ...when(
      !entry.constant && (tooDeep.length || (!entry.keys.length && !entry.vectorized)),
      own({ constant: true }),
    ),
  ];
}
