// What was recorded of a scan.
import type { EntryRef, LoreEntry } from '../../../lore/entries';
import type { MacroValues } from '../macros/fill';

/** The logics of an Optional Filter, in the order of SillyTavern's own numbers for them. */
export const LOGICS = ['and-any', 'not-all', 'not-any', 'and-all'] as const;
export type Logic = (typeof LOGICS)[number];

export type CardField =
  'persona' | 'description' | 'personality' | 'character-note' | 'scenario' | 'creator-notes';

export interface Book {
  world: string;
  /** `extension`: another extension put its entries into the scan. */
  attachedTo: 'global' | 'character' | 'chat' | 'persona' | 'extension';
  entries: number;
  /** The book's entries are not stored under their uids. */
  misnumbered?: true;
}

/** An entry and all that decides whether it activates, with the global settings filled in. */
export interface BookEntry {
  lore: LoreEntry;
  /** `keyOf(lore)`. */
  id: string;
  /** SillyTavern's name for it, which two entries with one uid share. */
  slot: string;
  /** The entry's text as it stands in its book, before macros. */
  text: string;
  keys: string[];
  secondaryKeys: string[];
  /** Group Scoring counts the Optional Filter's keys even where that is switched off, if the entry names its logic. */
  scoredKeys: string[];
  logic: Logic | undefined;
  caseSensitive: boolean;
  wholeWords: boolean;
  /** The entry's own Scan Depth, if it has one. */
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
  preventsRecursion: boolean;
  ignoresBudget: boolean;
  /** Trigger %. */
  probability: number;
  order: number;
  /** The entry's Inclusion Group as it is written, which may be a list. */
  group: string;
  groupPriority: boolean;
  groupScoring: boolean;
  groupWeight: number;
  /** The entry's Sticky in messages, or 0. */
  sticky: number;
  /** For each timed effect that was on, the messages left. */
  effects: Partial<Record<'sticky' | 'cooldown' | 'delay', number>>;
  /** While it is sticky: how many messages have come since the scan that started that. */
  stickyFor?: number;
  /** Books of a lower rank take their turn at the budget first, whatever an entry's Order. */
  rank: number;
}

/** An entry that matched in a pass, and was not beaten in an inclusion group. */
export interface RecordedCandidate {
  lore: LoreEntry;
  /** `same-uid`: it activated, and an entry with its uid then took its place. */
  result: 'activated' | 'same-uid' | 'probability' | 'budget' | 'unknown';
  /** The text of an entry that lost a roll stays out of recursion, even if it is forced again and wins a later roll. */
  hasLostRoll: boolean;
  preventsRecursion: boolean;
}

export interface Pass {
  /** `deeper`: for Min Activations, one message deeper and without the text of other entries. */
  kind: 'first' | 'recursion' | 'deeper';
  depth: number;
  recursionLevel: number;
  /** The ids of the entries that an extension forced. The next two maps go by id too. */
  forced: ReadonlySet<string>;
  /** The candidates, in the order of their turn at the budget. */
  candidates: Map<string, RecordedCandidate>;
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

export interface ScannedMessage {
  /** The message's place in the chat. */
  index: number | undefined;
  text: string;
  /** Where, in `text`, the speaker's name ends, and where the reasoning that follows it does. */
  nameEnd: number;
  reasoningEnd: number;
}

/** All that goes into a scan. */
export interface ScanInput extends Budget {
  books: Book[];
  entries: BookEntry[];
  /** The entries that another extension took out or switched off as the books were loaded. */
  removed: BookEntry[];
  /** Entries whose text is no string. One of these keeps SillyTavern from scanning any book. */
  unreadable: EntryRef[];
  /** The messages as the scan read them, newest first. */
  messages: ScannedMessage[];
  /** The newest messages as they are stored, newest first. */
  chat: { index: number; text: string; hidden: boolean; isUser: boolean; translation?: string }[];
  /** The note and other extensions' injections. */
  prompts: { field: string; text: string; scanned: boolean; isFilled?: true }[];
  /** In a prediction, the macros of these texts and of the scanned prompts are filled in already. */
  card: { field: CardField; text: string; isFilled?: true }[];
  generationType: string;
  /** Scan Depth. */
  depth: number;
  minActivations: number;
  /** Max Depth, which limits Min Activations unless it is 0. */
  maxDepth: number;
  /** Context %, the tokens that it is a share of, and Budget Cap, which is 0 if there is none. */
  share: { percent: number; context: number; cap: number };
  /** The tokens of the context that are kept for the reply, and are no part of `share`. */
  replyRoom: number;
  recursive: boolean;
  stepLimit: number;
  macros: MacroValues;
  /** SillyTavern's own reading of a key as a regex. */
  readRegex: (key: string) => RegExp | null;
}

export interface ScanRecord extends ScanInput {
  passes: Pass[];
  /** The entries that reached SillyTavern's builder, in its order, which is the reverse of the prompt's. */
  built: LoreEntry[];
  /** For a real scan, its entries as they were before other extensions could edit them. */
  unedited?: () => BookEntry[];
}
