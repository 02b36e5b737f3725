import type { EntryRef, LoreEntry } from '../../lore/entries';
import type { Outcome, PromptMessage } from '../../lore/prompts';
import type { Absence, PromptSetup } from '../scan/data/prompt-setup';
import type { Book, BookEntry, Budget, ScanRecord } from '../scan/data/record';
import type { Activation, InactiveEntry } from '../scan/data/reasons';
import type { Script, ScriptTools } from '../scan/chat/scripts';
import type { BudgetUse, Tally } from '../scan/budget';
import type { Prints } from './chat/prints';

export interface RecordedMessage {
  stored: string;
  /** The text after regex scripts and interceptors. It is missing if the prompt builder did not get the message. */
  given: string | undefined;
  isHidden: boolean;
  isUser: boolean;
  isToolCall: boolean;
  /** The depth by which SillyTavern chose the message's regex scripts. */
  depth: number;
}

export interface RecordedChat extends Pick<ScriptTools, 'readPattern'> {
  messages: RecordedMessage[];
  /** The texts of messages that an extension added for this request alone. */
  added: string[];
  scripts: Script[];
  hashOf: (text: string) => number;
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
  chat: RecordedChat;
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

export interface CheckedEntry extends LoreEntry, Omit<Absence, 'reason'> {
  /** `null` where it can't be shown. */
  sent: boolean | null;
  /** `null` for an entry that was sent. */
  reason: Absence['reason'] | null;
  /** An example of which only some turns were sent. */
  partial?: true;
  wentTo?: Rerouting;
}

export type Difference = 'added' | 'changed' | 'removed';

/** An entry's text stands in the request more than once. */
export interface Repeats {
  copies: number;
  /** Another `entry` has it too, or a `prompt` or the card does. Or the outlet, or the examples, are read again. */
  cause: 'entry' | 'prompt' | 'outlet' | 'examples' | null;
  entry?: EntryRef;
}

export interface ReportEntry extends CheckedEntry, Activation {
  repeats?: Repeats;
  /** `null` if SillyTavern's tokenizer failed. */
  tokens: number | null;
  /** This and `moved` compare the entry with the previous request. */
  change: Difference | null;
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
  /** Where the first difference lies, if it is in no entry. `chat-start`: a full context has moved the start of the chat. */
  endsIn?: 'prompts' | 'chat-start' | 'chat';
}

/** docs/reports.md says what each state means. */
export type MessageState = 'sent' | 'changed' | 'cut' | 'hidden' | 'unknown';

/** The messages from the index `from` up to and with `to`. */
export interface MessageRun {
  from: number;
  to: number;
  state: MessageState;
  /** The name of the regex script that changed them, where that can be shown. */
  script?: string;
}

/** The part of a report that is worked out. */
export interface ReportBody {
  wrapped: boolean;
  overlapped: boolean;
  /** What became of each message before this request. Reports from before 1.5.0 lack it. */
  messages?: MessageRun[];
  /** The request did not hold the chat's last message. */
  chatLeftOut?: true;
  /** The chat's index of the oldest message that it held, or `null` if that can't be shown. Reports of 1.3.0 lack both of these. */
  oldestMessage?: number | null;
  /** The size of the context in tokens, with the room for the reply. */
  contextSize?: number;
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

/** In tokens. `prompts` is all but the lore and the chat, and `reply` is the room that is kept for the reply. */
export type ContextUse = Record<'prompts' | 'lore' | 'chat' | 'reply', number>;

/** The sizes that a `ContextUse` is estimated from. `nextMessage` is the newest one that was cut. */
export type ContextBytes = Record<'prompts' | 'lore' | 'chat' | 'replyTokens', number> & {
  nextMessage?: number;
};

/** Reports from before 1.5.0 lack `contextUse`. */
export type Report = RequestFacts & ReportBody & { contextUse?: ContextUse };

/** What a message would activate. `reason` is `null` for an entry that would be sent, if the context has room. */
export interface Trial extends Budget, Pick<ReportBody, 'books' | 'budgetUse' | 'inactive' | 'removed'> {
  speaker: string;
  entries: (LoreEntry &
    Activation &
    Pick<ReportEntry, 'reason' | 'cause' | 'place' | 'wentTo' | 'tokens' | 'change'>)[];
}

export interface TrialOptions {
  /** In a group, the name of the member who is to answer. By default, the one whom SillyTavern would pick. */
  speaker?: string;
}

/** An entry as it stands in its book. */
export type BookText = LoreEntry & Pick<BookEntry, 'keys' | 'secondaryKeys'>;

/** A report's body, and what else the inspector needs of a scan to show them and to count their tokens. */
export interface Analysis<T = ReportBody> {
  body: T;
  texts: BookText[];
  tally: Tally;
  /** A trial lacks these two, and so does a report from before 1.5.0. */
  bytes?: ContextBytes;
  prints?: () => Prints;
}
