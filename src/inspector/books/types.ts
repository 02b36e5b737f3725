import type { EntryIdentity } from '../../lore/entries';
import type { BookLink } from '../record/books';

/** The gravest first. */
export const FAULT_KINDS = [
  'uid-mismatch',
  'constants-fill-budget',
  'recursion-floods',
  'cannot-fire',
  'broken-key',
  'book-missing',
  'book-not-imported',
] as const;

export type Flaw =
  | { flaw: 'no-keys' | 'never-rolls' | 'blocks-itself' | 'not-text' }
  | { flaw: 'chinese-comma' | 'bad-regex' | 'empty-macro'; key: string };

/** An entry that a fault names, with what is wrong with it, or its share of the fault in tokens or entries. */
export type Culprit = EntryIdentity & { keys: string[]; flaw?: Flaw; size?: number };

export type Fault = { world: string; culprits: Culprit[] } & (
  | { kind: 'uid-mismatch' | 'cannot-fire' | 'broken-key' | 'book-not-imported' }
  | { kind: 'constants-fill-budget'; tokens: number; budget: number }
  | { kind: 'recursion-floods'; brought: number; of: number }
  | { kind: 'book-missing'; link: BookLink }
);
