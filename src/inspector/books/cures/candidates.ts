// The changes that a user could make to let an entry in, and what each does to a record.
import { keyOf, type EntryRef } from '../../../lore/entries';
import { rulesWithout, waiversOf } from '../../report/why/hints';
import { splitRegexIn } from '../../scan/keys/broken-regex';
import { KeyFinder, type Among } from '../../scan/keys/key-finder';
import { LOOK_BACK, type KeyText } from '../../scan/keys/texts';
import type { BookEntry, CardField, ScanRecord } from '../../scan/data/record';
import { budgetOf, shareFor } from '../../scan/budget';

/** Settings of the entry itself, the mildest first, each with the value that opens the way. */
const OWN = {
  'ignore-case': { caseSensitive: false },
  'part-words': { wholeWords: false },
  enable: { disabled: false },
  'any-generation': { generationTypes: [] },
  'any-character': { filteredOut: false },
  'no-recursion-delay': { recursionLevel: 0 },
  recursable: { nonRecursable: false },
  always: { probability: 100 },
  'ignore-budget': { ignoresBudget: true },
  'no-group': { group: '' },
  'no-filter': { secondaryKeys: [] },
} satisfies Record<string, Partial<BookEntry>>;

export type Fix =
  | { fix: keyof typeof OWN | 'no-delay' | 'no-cooldown' | 'no-decorator' | 'constant' }
  | { fix: 'scan-depth'; depth: number }
  | { fix: 'card'; field: CardField }
  | { fix: 'join-keys' | 'respell'; key: string }
  | { fix: 'allow-recursion'; entry: EntryRef }
  | { fix: 'unhide'; message: number }
  | { fix: 'scan-note' | 'recursion' | 'no-step-limit' }
  | { fix: 'budget'; cap?: number; percent?: number };

export interface Remedy {
  fix: Fix;
  /** What it alters: the entry, one other thing, or a setting that holds for every entry. */
  reach: 'own' | 'other' | 'global';
  apply(record: ScanRecord): ScanRecord;
}

/** SillyTavern knows a sticky or cooling entry by a hash of all its fields, so any edit ends both. */
const editing =
  (key: string, edit: (entry: BookEntry) => Partial<BookEntry>) =>
  (record: ScanRecord): ScanRecord => ({
    ...record,
    entries: record.entries.map((entry) =>
      entry.id === key ? { ...entry, effects: { delay: entry.effects.delay }, ...edit(entry) } : entry,
    ),
  });

/** Every change that has a bearing on `entry`, the one to prefer first. `finder` searches the text of all entries. */
export function remediesFor(entry: BookEntry, record: ScanRecord, finder: KeyFinder): Remedy[] {
  const own = (fix: Fix, fields: Partial<BookEntry>): Remedy => ({
    fix,
    reach: 'own',
    apply: editing(entry.id, () => fields),
  });
  const global = (fix: Fix, fields: Partial<ScanRecord>): Remedy => ({
    fix,
    reach: 'global',
    apply: (each) => ({ ...each, ...fields }),
  });
  const when = (condition: unknown, change: Remedy): Remedy[] => (condition ? [change] : []);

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
  const depths = [
    1,
    ...messages.map((text) => (text.kind === 'message' ? text.depth + 1 : 0)),
    ...hidden.map((message) => depthOnceShown(message, record) + 1),
  ].filter((each) => each > depth);
  const fired = new Set(record.passes.flatMap(({ candidates }) => [...candidates.keys()]));
  const sealed = holders(
    (text) =>
      text.kind === 'entry' &&
      text.preventsRecursion &&
      text.origin.source === 'entry' &&
      fired.has(keyOf(text.origin.entry)),
  );
  const halves = splitRegexIn(entry.keys, (key) => finder.isRegex(key));
  const joined = halves.join(',');

  return [
    ...[...new Set(depths)]
      .sort((a, b) => a - b)
      .map((each) => own({ fix: 'scan-depth', depth: each }, { scanDepth: each })),
    ...holders((text) => text.kind === 'card' && !entry.cardFields.includes(text.field)).flatMap((text) =>
      text.kind === 'card'
        ? [own({ fix: 'card', field: text.field }, { cardFields: [...entry.cardFields, text.field] })]
        : [],
    ),
    ...when(joined, own({ fix: 'join-keys', key: joined }, { keys: [...entry.keys, joined] })),
    ...entry.keys
      .flatMap((key) => finder.respellingsOf(key))
      .map((key) => own({ fix: 'respell', key }, { keys: [...entry.keys, key] })),
    ...when(entry.effects.delay, own({ fix: 'no-delay' }, { effects: {} })),
    ...when(entry.effects.cooldown, own({ fix: 'no-cooldown' }, {})),
    ...when(entry.decorators.includes('@@dont_activate'), own({ fix: 'no-decorator' }, { decorators: [] })),
    ...Object.entries(OWN).flatMap(([fix, fields]) => {
      const isSet = Object.entries(fields).every(
        ([field, value]) => String(entry[field as keyof typeof fields]) === String(value),
      );
      return when(!isSet, own({ fix: fix as keyof typeof OWN }, fields));
    }),
    ...when(
      !entry.keys.length && !entry.constant && !entry.vectorized,
      own({ fix: 'constant' }, { constant: true }),
    ),

    ...sealed.flatMap(({ origin }): Remedy[] =>
      origin.source === 'entry'
        ? [
            {
              fix: { fix: 'allow-recursion', entry: origin.entry },
              reach: 'other',
              apply: editing(keyOf(origin.entry), () => ({ preventsRecursion: false })),
            },
          ]
        : [],
    ),
    ...hidden.map((message): Remedy => ({
      fix: { fix: 'unhide', message },
      reach: 'other',
      apply: (each) => unhiding(message, each),
    })),
    ...when(
      holders((text) => text.kind === 'prompt' && !text.scanned && isNote(text.origin)).length,
      global(
        { fix: 'scan-note' },
        { prompts: record.prompts.map((prompt) => (isNote(prompt) ? { ...prompt, scanned: true } : prompt)) },
      ),
    ),
    ...when(!record.recursive, global({ fix: 'recursion' }, { recursive: true })),
    ...when(record.stepLimit, global({ fix: 'no-step-limit' }, { stepLimit: 0 })),
  ];
}

/** One box has both notes scanned. */
const isNote = (where: object): boolean =>
  'field' in where && (where.field === 'note' || where.field === 'character-note');

const depthOnceShown = (message: number, { messages }: ScanRecord): number =>
  messages.filter(({ index = Infinity }) => index > message).length;

/** The scanned chat is then one message longer, which brings every timed effect nearer its end. */
function unhiding(message: number, record: ScanRecord): ScanRecord {
  const text = record.chat.find(({ index }) => index === message)?.text ?? '';
  const shown = { index: message, text, nameEnd: 0, reasoningEnd: 0 };
  const later = (effects: BookEntry['effects']): BookEntry['effects'] =>
    Object.fromEntries(
      Object.entries<number | undefined>(effects).flatMap(([effect, left = 0]) =>
        left > 1 ? [[effect, left - 1]] : [],
      ),
    );
  return {
    ...record,
    messages: record.messages.toSpliced(depthOnceShown(message, record), 0, shown),
    entries: record.entries.map((entry) => ({ ...entry, effects: later(entry.effects) })),
  };
}

/** Raises the budget to at least `tokens`, by whichever settings hold it down. There is no way if the context is too small. */
export function raisingBudget(tokens: number, { share }: ScanRecord): Remedy[] {
  const raised = shareFor(tokens, share);
  if (!raised || budgetOf(raised) === budgetOf(share)) return [];
  const { cap, percent } = raised;
  const fix = {
    fix: 'budget',
    ...(cap > share.cap && { cap }),
    ...(percent > share.percent && { percent }),
  } as const;
  return [{ fix, reach: 'global', apply: (record) => ({ ...record, budget: budgetOf(raised) }) }];
}
