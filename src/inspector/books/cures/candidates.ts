// The changes that a user could make to let an entry in.
import { keyOf } from '../../../lore/entries';
import type { HostEntry } from '../../../lore/host-entries';
import { rulesWithout, waiversOf } from '../../report/why/hints';
import type { Edit, RequestChange } from '../../scan/chat/change';
import { CARD_FIELDS } from '../../scan/data/book-entries';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import { splitRegexIn } from '../../scan/keys/broken-regex';
import { KeyFinder, type Among } from '../../scan/keys/key-finder';
import { LOOK_BACK, type KeyText } from '../../scan/keys/texts';
import { depthOnceShown, isAsEdited, isNote } from './on-record';

/** Settings of the entry itself, the mildest first, each with the value that opens the way. */
const OWN: HostEntry = {
  caseSensitive: false,
  disable: false,
  triggers: [],
  characterFilter: null,
  delayUntilRecursion: false,
  excludeRecursion: false,
  probability: 100,
  ignoreBudget: true,
  group: '',
  keysecondary: [],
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

  /** The nearest text of a kind in which each key stands, by the entry's rules and by the loosest. */
  const holders = (among: Among): KeyText[] => {
    const rules = [entry, ...waiversOf(entry).map((waived) => rulesWithout(entry, waived))];
    const keys = [...entry.keys, ...entry.secondaryKeys];
    const found = keys.flatMap((key) =>
      rules.flatMap((each) => finder.findNearest(key, each, among)?.in ?? []),
    );
    return [...new Set(found)];
  };
  const depth = entry.scanDepth ?? record.depth;
  const messages = holders((text) => text.kind === 'message' && text.depth < LOOK_BACK);
  // What a regex script would make of a hidden message is not worked out, so such a message gets no advice.
  const isRewritten = (text: string): boolean =>
    record.scriptPatterns.some(
      (pattern) => finder.index.regexes.ask(pattern, { task: 'replace', pieces: [{ text }] }).length,
    );
  const hidden = holders(
    (text) => text.kind === 'stored-message' && text.hidden && !isRewritten(text.text),
  ).flatMap(({ origin }) => (origin.source === 'message' ? (origin.message ?? []) : []));
  // A Scan Depth that just reaches the key would fail on the next turn.
  const isOutOfReach =
    messages.some((text) => text.kind === 'message' && text.depth >= depth) ||
    hidden.some((message) => depthOnceShown(message, record) >= depth);
  const fired = new Set(record.passes.flatMap(({ candidates }) => [...candidates.keys()]));
  const sealed = holders(
    (text) =>
      text.kind === 'entry' &&
      text.preventsRecursion &&
      text.origin.source === 'entry' &&
      fired.has(keyOf(text.origin.entry)),
  );
  const joined = splitRegexIn(entry.keys, (key) => finder.isRegex(key)).join(',');
  const keys = [
    joined || [],
    suggestedKey ?? [],
    entry.keys.flatMap((key) => finder.respellingsOf(key)),
  ].flat();
  const inCard = holders((text) => text.kind === 'card' && !entry.cardFields.includes(text.field));

  return [
    ...when(depth <= 0, own({ scanDepth: record.depth || USUAL_DEPTH })),
    ...CARD_FIELDS.flatMap(([flag, field]) =>
      when(
        inCard.some((text) => text.kind === 'card' && text.field === field),
        own({ [flag]: true }),
      ),
    ),
    ...keys.map((key) => own({ key: [...entry.keys, key] })),
    ...when(entry.effects.delay, own({ delay: null })),
    ...when(entry.effects.cooldown, own({ cooldown: null })),
    ...when(entry.decorators.includes('@@dont_activate'), own({ decorators: [] })),
    ...Object.entries(OWN).flatMap(([field, value]) =>
      when(!isAsEdited(entry, editOf({ [field]: value })), own({ [field]: value })),
    ),
    ...when(
      !entry.constant && (isOutOfReach || (!entry.keys.length && !entry.vectorized)),
      own({ constant: true }),
    ),

    ...sealed.flatMap(({ origin }) =>
      origin.source === 'entry'
        ? { entries: [{ world: origin.entry.world, uid: origin.entry.uid, preventRecursion: false }] }
        : [],
    ),
    ...hidden.map((unhide) => ({ unhide })),
    ...when(holders((text) => text.kind === 'prompt' && !text.scanned && isNote(text.origin)).length, {
      scansNotes: true,
    }),
    ...when(!record.recursive, { settings: { world_info_recursive: true } }),
    ...when(record.stepLimit, { settings: { world_info_max_recursion_steps: 0 } }),
  ];
}
