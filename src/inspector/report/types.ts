import type { EntryRef, LoreEntry, Position } from '../../lore/entries';
import type { Outcome, PromptMessage } from '../../lore/prompts';
import type { Book, BookEntry, Budget, ScanRecord } from '../record/record';
import type { Activation, InactiveEntry, Loss } from '../record/types';
import type { BudgetUse, Tally } from '../scan/budget';

/** Why an entry that activated is not in the request. */
export interface Absence {
  reason:
    | Loss['reason']
    | 'empty'
    | 'note-off'
    | 'outlet-unnamed'
    | 'outlet-unused'
    | 'slot-off'
    | 'example-dropped'
    | 'context-full';
  /** Tells apart the ways in which one reason comes about. docs/reports.md lists them. */
  cause?:
    | Loss['cause']
    | 'prompt-off'
    | 'prompt-trigger'
    | 'prompt-replaced'
    | 'format'
    | 'story-string'
    | 'skipped'
    | 'spaces'
    | 'examples-off'
    | 'no-speaker'
    | 'mandatory'
    | 'pinned'
    | 'edited'
    | 'overlap';
  /** The prompt, field or book that the cause speaks of. */
  place?: string;
  emptiedBy?: LoreEntry['emptiedBy'];
}

export type Blockage = Pick<Absence, 'cause' | 'place'>;

/** All that stood around the lore when a request was built: the settings that give it room, and other texts. */
export interface PromptSetup {
  chatCompletion: boolean;
  noteDue: boolean;
  /** Missing unless the note goes into the chat. */
  noteDepth?: number;
  /** The positions that the preset or story string has no place for. */
  slotsOff: Partial<Record<Position, Blockage>>;
  /** The positions that the preset puts among the chat's messages. */
  slotsInChat: Partial<Record<Position, Required<Pick<LoreEntry, 'depth' | 'role'>>>>;
  /** SillyTavern's server turns `all` messages into the user's, or the system's that come `later` than any other's. */
  asUser?: { by: 'post-processing' | 'api'; which: 'all' | 'later' };
  examplesOff: boolean;
  /** "Always include examples". */
  examplesPinned: boolean;
  examplesNeedSpeaker: boolean;
  /** `formatInstructModeExamples` runs. It keeps only turns, unless no example has any. */
  formatsExamples: boolean;
  /** The user, the character, then the other members of a group. */
  speakers: string[];
  /** The chat after regex scripts, without its hidden messages. */
  messages: string[];
  /** The other texts whose macros run once the outlets are filled. */
  outletReaders: string[];
  /** Prompts that would be among those, were they used. */
  unusedPrompts: (Blockage & { text: string })[];
  /** All else but lore that may be in the request: the card, prompts, the note. */
  otherTexts: string[];
  /** The prompts that go into every request, beside the card's own fields. */
  mandatory: string[];
  /** What SillyTavern may insert any number of times: names, separators, instruct sequences. */
  boilerplate: string[];
}

/** All that was recorded of one request. */
export interface RequestRecord {
  wrapped: boolean;
  /** The character whose books were scanned. */
  member: string;
  scan: ScanRecord;
  /** What reached the builder in each scan that overlapped, and so stored its own note, outlets and depth entries. */
  otherScans: LoreEntry[][];
  setup: PromptSetup;
  /** The prompt as SillyTavern built it, before other extensions could edit it. */
  draft: string[];
  /** The prompt as it came to leave the page, with its tags. */
  request: PromptMessage[];
  modelSawTags: boolean;
  /** What SillyTavern had stored for insertion into the chat. It can lose entries before that. */
  storedInChat: string[];
}

/** Where an entry really went, if that is not what its own settings say. */
export interface Rerouting extends Pick<LoreEntry, 'depth' | 'role'> {
  /** What changed its role to the user's, after the request had left the page. */
  turnedBy?: 'post-processing' | 'api';
}

export interface Verdict extends LoreEntry, Omit<Absence, 'reason'> {
  /** `null` where it can't be shown. */
  sent: boolean | null;
  /** `null` for an entry that was sent. */
  reason: Absence['reason'] | null;
  /** An example of which only some turns were sent. */
  partial?: true;
  wentTo?: Rerouting;
}

export type Change = 'added' | 'changed' | 'removed';

export interface ReportEntry extends Verdict, Activation {
  /** `null` if SillyTavern's tokenizer failed. */
  tokens: number | null;
  /** Since the previous request, as is `moved`. */
  change: Change | null;
  moved: boolean;
}

export interface RemovedEntry extends LoreEntry {
  keys: string[];
  /** In a group, the member whose book it is in, if that book was not scanned on this turn. */
  member?: string;
}

export interface SharedPrefix {
  share: number;
  endsAt: EntryRef | null;
}

/** The part of a report that is worked out. */
export interface Findings {
  wrapped: boolean;
  overlapped: boolean;
  /** The request did not hold the chat's last message. */
  chatLeftOut?: true;
  /** `null` for the first request of a chat. */
  sharedPrefix: SharedPrefix | null;
  books: Book[];
  /** `null` until it has been counted, or if there was no scan. */
  budgetUse: BudgetUse | null;
  entries: ReportEntry[];
  /** Entries that the previous request held and that did not activate this time. */
  removed: RemovedEntry[];
  inactive: InactiveEntry[];
}

/** The part of a report that is known as the request leaves. */
export interface RequestFacts extends Budget {
  time: string;
  type: string;
  speaker: string;
  /** The place in the chat of the message that it writes, or would come before. */
  message: number;
  outcome: Outcome;
}

export type Report = RequestFacts & Findings;

/** What a message would activate. `reason` is `null` for an entry that would be sent, if the context has room. */
export interface Trial extends Budget, Pick<Findings, 'books' | 'budgetUse' | 'inactive' | 'removed'> {
  speaker: string;
  entries: (LoreEntry &
    Activation &
    Pick<ReportEntry, 'reason' | 'cause' | 'place' | 'wentTo' | 'tokens' | 'change'>)[];
}

/** An entry as it stands in its book. */
export type BookText = LoreEntry & Pick<BookEntry, 'keys' | 'secondaryKeys'>;

/** Findings, and what else the inspector needs of a scan to show them and to count their tokens. */
export interface Analysis<T = Findings> {
  findings: T;
  texts: BookText[];
  tally: Tally;
}
