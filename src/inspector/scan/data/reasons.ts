// What is worked out from a scan's record.
import type { EntryIdentity, EntryRef } from '../../../lore/entries';
import type { Logic } from './record';

export type Source =
  | { source: 'message'; message?: number }
  | { source: 'entry'; entry: EntryRef }
  | { source: 'prompt' | 'card'; field: string };

export interface Excerpt {
  excerpt: string;
  /** Where the match begins and ends in the excerpt. */
  match: [number, number];
}

export type KeyFound = Source & Excerpt & { key: string };

export interface KeyTrigger {
  kind: 'key';
  /** The setting without which the key would not have been read. */
  via?: 'min-activations' | 'names' | 'reasoning';
  /** The entry's other keys that matched too. */
  otherKeys?: string[];
  /** The keys of its Optional Filter that let it in. */
  filter?: KeyFound[];
}

export type Trigger =
  | (KeyTrigger & KeyFound)
  | { kind: 'sticky'; messagesLeft: number; startedAt?: number; startedBy?: KeyFound }
  | { kind: 'constant' | 'decorator' | 'forced' }
  | { kind: 'unknown'; /** A regex key that took too long. */ gaveUp?: string };

export type RecursionLimit =
  'recursion-off' | 'non-recursable' | 'prevented' | 'step-limit' | 'budget' | 'scan-depth';

export type Mismatch = 'letter-case' | 'whole-word';

export type NearMiss = KeyFound & { /** What else stood in the way. */ also?: Mismatch[] } & (
    | {
        hint: 'too-deep';
        depthNeeded: number;
        ownDepth: boolean;
        /** Reports of 1.3.0 lack it. */ scanDepth?: number;
      }
    | {
        hint: Mismatch | 'spelling' | 'ending';
        /** A key that matches the chat's word. */ suggestedKey?: string;
      }
    | { hint: 'not-scanned'; cause?: 'hidden' | 'regex' | 'translation' | 'scan-depth' }
    | { hint: 'no-recursion'; cause?: RecursionLimit }
  );

export type Hint =
  | NearMiss
  | { hint: 'broken-regex'; key: string }
  | { hint: null; /** A regex key that took too long. */ gaveUp?: string };

/** `earlier`: the group had a winner in an earlier pass. `emptied`: a sticky entry beat the rest, and was on cooldown. */
export type GroupRule = 'sticky' | 'emptied' | 'score' | 'earlier' | 'priority' | 'roll';

export interface FilterMiss {
  reason: 'secondary-keys';
  key: string;
  logic: Logic;
  blocking: string[];
  missing: string[];
  /** Where the first blocking key stood, or what nearly matched a missing one. */
  blockedBy?: KeyFound;
  nearMiss?: Hint;
}

export type Inactivity =
  | { reason: 'disabled' | 'generation-type' | 'character-filter' | 'decorator' }
  | { reason: 'waits-for-recursion'; cause?: 'non-recursable' | 'no-key' }
  | { reason: 'delay' | 'cooldown'; messagesLeft: number }
  | { reason: 'no-keys'; vectorized: boolean }
  | FilterMiss
  | { reason: 'group'; winner: EntryRef; decidedBy?: GroupRule }
  | ({ reason: 'no-match' } & Hint)
  | { reason: 'unreadable-entry'; entry: EntryRef }
  | { reason: 'same-uid' | 'removed-by-extension' | 'unknown' };

export type InactiveEntry = EntryIdentity &
  Pick<Activation, 'keys' | 'unfilled'> &
  Inactivity & { /** Its text stands in the request anyway. */ inRequest?: true };

/** Why an entry that activated did not reach the builder. */
export interface Loss {
  reason: 'probability' | 'budget' | 'same-uid' | 'removed-by-extension' | 'unknown';
  /** For an entry that the budget dropped, what put its turn so late. */
  cause?: 'order' | 'later-pass' | 'other-book';
  /** With the cause `other-book`, the book that went first. */
  place?: string;
}

/** What is known of an entry that activated, whatever became of it afterwards. */
export interface Activation {
  keys: string[];
  trigger: Trigger;
  ignoresBudget: boolean;
  /** In a prediction, the macros in the entry's own keys or text that could not be filled in. */
  unfilled?: string[];
  /** This is there only if dice decided about the entry: by its Trigger %, or by a roll in its inclusion group. */
  chance?: { percent?: number; group?: true };
}
