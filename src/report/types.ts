import type { LoreEntry, Position } from '../lore/entries';

export type Reason =
  | 'probability'
  | 'budget'
  | 'removed-by-extension'
  | 'empty'
  | 'note-off'
  | 'outlet-unnamed'
  | 'outlet-unused'
  | 'slot-off'
  | 'example-dropped'
  | 'context-full'
  | 'unknown';

export type ScanLoss = Extract<Reason, 'probability' | 'budget' | 'removed-by-extension' | 'unknown'>;

/** What one World Info scan did. */
export interface Scan {
  /** The entries that reached SillyTavern's builder, in its order, which is the reverse of the prompt's. */
  built: LoreEntry[];
  lost: { entry: LoreEntry; reason: ScanLoss }[];
  budget: number | null;
  wrapped: boolean;
}

/** What the user's settings leave room for, at the time of a request. */
export interface Surroundings {
  noteDue: boolean;
  /** The positions that the preset or story string has no place for. */
  slotsOff: Position[];
  examplesOff: boolean;
  examplesNeedSpeaker: boolean;
  speakers: string[];
  /** The texts whose macros run once the outlets are filled. */
  outletReaders: string[];
  /** Everything but lore that may be in the request: the chat, the card, prompts. */
  otherTexts: string[];
  /** What SillyTavern may insert any number of times: names, separators, instruct sequences. */
  boilerplate: string[];
}

/** All that is known about one request. */
export interface Observation {
  time: number;
  scan: Scan;
  surroundings: Surroundings;
  /** The prompt as SillyTavern built it, before other extensions could edit it. */
  draft: string[];
  /** The prompt as it left. */
  request: string[];
  /** The depth entries that SillyTavern had stored for insertion. It can lose them before that. */
  storedAtDepth: string[];
  /** Another generation ran at the same time, and may have replaced the stored lore. */
  overlapped: boolean;
}

export interface Verdict extends LoreEntry {
  /** `null` where it can't be shown. */
  sent: boolean | null;
  /** `null` for an entry that was sent. */
  reason: Reason | null;
  /** An example of which only some turns were sent. */
  partial?: true;
}

export type Change = 'added' | 'changed' | 'removed';

export interface ReportEntry extends Verdict {
  /** `null` if SillyTavern's tokenizer failed. */
  tokens: number | null;
  /** Since the previous request. */
  change: Change | null;
}

export interface Report {
  time: string;
  wrapped: boolean;
  /** The World Info budget in tokens, or `null` if there was no scan. */
  budget: number | null;
  entries: ReportEntry[];
  /** Entries that the previous request held and this scan did not consider at all. */
  removed: LoreEntry[];
}
