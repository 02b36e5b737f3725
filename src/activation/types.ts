import type { EntryIdentity, EntryRef, LoreEntry } from '../lore/entries';
import type { MacroValues } from './macros';

// What was recorded of a scan.

/** In the order of SillyTavern's own numbers for them. */
export const LOGICS = ['and-any', 'not-all', 'not-any', 'and-all'] as const;
export type Logic = (typeof LOGICS)[number];

export type CardField =
  'persona' | 'description' | 'personality' | 'character-note' | 'scenario' | 'creator-notes';

export interface Book {
  world: string;
  /** `extension`: another extension put its entries into the scan. */
  attachedTo: 'global' | 'character' | 'chat' | 'persona' | 'extension';
  entries: number;
}

/** An entry and all that decides whether it activates, with the global settings filled in. */
export interface BookEntry {
  lore: LoreEntry;
  keys: string[];
  secondaryKeys: string[];
  logic: Logic | undefined;
  caseSensitive: boolean;
  wholeWords: boolean;
  /** Its own, if it has one. */
  scanDepth: number | undefined;
  cardFields: CardField[];
  disabled: boolean;
  generationTypes: unknown[];
  filteredOut: boolean;
  decorators: unknown[];
  constant: boolean;
  vectorized: boolean;
  /** 0 unless it is delayed until recursion. */
  recursionLevel: number;
  nonRecursable: boolean;
  ignoresBudget: boolean;
  /** As it is written, which may be a list. */
  group: string;
  /** For each timed effect that was on, the messages left. */
  effects: Partial<Record<'sticky' | 'cooldown' | 'delay', number>>;
  /** Books of a lower rank take their turn at the budget first, whatever an entry's Order. */
  rank: number;
}

/** An entry that matched in a pass, and was not beaten in an inclusion group. */
export interface Candidate {
  lore: LoreEntry;
  fate: 'activated' | 'probability' | 'budget' | 'unknown';
  /** Such an entry's text stays out of recursion, even if it is forced again and wins a later roll. */
  hasLostRoll: boolean;
  preventsRecursion: boolean;
}

export interface Pass {
  /** `deeper`: for Min Activations, one message deeper and without the text of other entries. */
  kind: 'first' | 'recursion' | 'deeper';
  depth: number;
  recursionLevel: number;
  /** By `keyOf`, as in the next two. */
  forced: ReadonlySet<string>;
  /** In the order of their turn at the budget. */
  candidates: Map<string, Candidate>;
  /** All that are active once other extensions have had their say. */
  active: Map<string, LoreEntry>;
  /** SillyTavern meant to go on, and so kept this pass's entries as text to scan. */
  goesOn: boolean;
  budgetUsedUp: boolean;
}

export interface Budget {
  /** The World Info budget in tokens, or `null` if there was no scan. */
  budget: number | null;
  /** The setting that it comes from. */
  budgetSetBy: 'context' | 'cap' | null;
}

export interface ScanRecord extends Budget {
  books: Book[];
  entries: BookEntry[];
  /** Taken out or switched off by another extension as the books were loaded. */
  removed: BookEntry[];
  passes: Pass[];
  /** The entries that reached SillyTavern's builder, in its order, which is the reverse of the prompt's. */
  built: LoreEntry[];
  /** The messages as the scan read them, newest first. `index` is the place in the chat. */
  messages: { index: number | undefined; text: string }[];
  /** The newest messages as they are stored, newest first. */
  chat: { index: number; text: string; hidden: boolean }[];
  /** The note and other extensions' injections. */
  prompts: { field: string; text: string; scanned: boolean }[];
  card: { field: CardField; text: string }[];
  generationType: string;
  recursive: boolean;
  stepLimit: number;
  macros: MacroValues;
  /** SillyTavern's own reading of a key as a regex. */
  readRegex: (key: string) => RegExp | null;
}

// What is worked out from it.

export type Source =
  | { source: 'message'; message?: number }
  | { source: 'entry'; entry: EntryRef }
  | { source: 'prompt' | 'card'; field: string };

export type KeyFound = Source & {
  key: string;
  excerpt: string;
  /** Where the match begins and ends in the excerpt. */
  match: [number, number];
};

export type Trigger =
  | ({ kind: 'key' } & KeyFound)
  | { kind: 'sticky'; messagesLeft: number }
  | { kind: 'constant' | 'decorator' | 'forced' | 'unknown' };

export type RecursionLimit =
  'recursion-off' | 'non-recursable' | 'prevented' | 'step-limit' | 'budget' | 'scan-depth';

export type Hint =
  | ({ hint: 'too-deep'; depthNeeded: number; ownDepth: boolean } & KeyFound)
  | ({ hint: 'letter-case' | 'whole-word' } & KeyFound)
  | ({ hint: 'not-scanned'; cause?: 'hidden' | 'regex' } & KeyFound)
  | ({ hint: 'no-recursion'; cause?: RecursionLimit } & KeyFound)
  | { hint: 'broken-regex'; key: string }
  | { hint: null };

export type Inactivity =
  | { reason: 'disabled' | 'generation-type' | 'character-filter' | 'decorator' | 'waits-for-recursion' }
  | { reason: 'delay' | 'cooldown'; messagesLeft: number }
  | { reason: 'no-keys'; vectorized: boolean }
  | { reason: 'secondary-keys'; key: string; logic: Logic; blocking: string[]; missing: string[] }
  | { reason: 'group'; winner: EntryRef }
  | ({ reason: 'no-match' } & Hint)
  | { reason: 'removed-by-extension' | 'unknown' };

export type InactiveEntry = EntryIdentity & { keys: string[] } & Inactivity;

/** Why an entry that activated did not reach the builder. */
export interface Loss {
  reason: 'probability' | 'budget' | 'removed-by-extension' | 'unknown';
  /** For the budget: what put its turn so late. */
  cause?: 'order' | 'later-pass' | 'other-book';
  /** With `other-book`, a book that went first. */
  place?: string;
}

/** What is known of an entry that activated, whatever became of it afterwards. */
export interface Activation {
  keys: string[];
  trigger: Trigger;
  ignoresBudget: boolean;
}
