import type { EntryIdentity } from '../../../lore/entries';
import type { BookLink } from '../../scan/data/books';
import type { Absence } from '../../scan/data/prompt-setup';

/** The kinds of finding, the gravest first. */
export const FINDING_KINDS = [
  'card-format',
  'uid-mismatch',
  'book-stale',
  'constants-fill-budget',
  'recursion-floods',
  'cannot-fire',
  'broken-key',
  'book-missing',
  'book-not-imported',
  'book-empty',
  'common-key',
  'ignored-setting',
  'ignored-decorator',
] as const;

/** What keeps an entry from firing, whatever the chat says. */
export type Blocker =
  | 'no-keys'
  | 'nobody'
  | 'no-vectors'
  | 'never-rolls'
  | 'blocks-itself'
  | 'not-text'
  | 'decorator'
  | 'scans-nothing'
  | 'waits-in-vain';

export type KeyFault = 'separator' | 'bad-regex' | 'bare-regex' | 'latin-boundary' | 'empty-macro';

/** The kinds of finding that list entries, each with a finding of its own. */
export type EntryKind = 'cannot-fire' | 'broken-key' | 'common-key' | 'ignored-decorator';

export type EntryFinding =
  | { flaw: Blocker }
  | { flaw: 'no-place'; absence: Absence }
  | { flaw: KeyFault; key: string }
  | { flaw: 'common-key'; key: string; found: number; of: number; tokens: number }
  | { flaw: 'ignored-decorator'; lines: string[] };

/** An entry that a fault names, with what is wrong with it, or its share of the fault in tokens or entries. */
export type Culprit = EntryIdentity & { outlet?: string; keys: string[]; flaw?: EntryFinding; size?: number };

export type IgnoredSetting =
  { name: 'scan_depth'; asked: number; used: number } | { name: 'recursive_scanning'; asked: boolean };

/** A copy of a book that has passed our checks. With `none`, no copy does. With `overwritten`, the file itself has lost what it held. */
export type Repair = { copy: object } | 'none' | 'overwritten';

export type Finding = { world: string; culprits: Culprit[] } & (
  | { kind: EntryKind | 'book-stale' }
  | { kind: 'card-format' | 'uid-mismatch'; repair: Repair }
  /** A card's book has a `repair` if SillyTavern's own import would fail on it. */
  | { kind: 'book-empty' | 'book-not-imported'; repair?: Repair }
  | { kind: 'ignored-setting'; settings: IgnoredSetting[] }
  | { kind: 'constants-fill-budget'; tokens: number; budget: number }
  | {
      kind: 'recursion-floods';
      brought: number;
      of: number;
      /** The key that sets it off, unless any message does. */ key?: string;
    }
  | { kind: 'book-missing'; link: BookLink }
);

/** A finding as `checkBooks` gives it to a script. */
export interface ListedFinding {
  kind: Finding['kind'] | 'tokenizer-failed';
  world: string;
  uids: (string | number)[];
}

/** Opening such a book in SillyTavern's editor harms it. */
export const isDamage = ({ kind }: Finding): boolean => kind === 'card-format' || kind === 'uid-mismatch';

export const damagedAmong = (findings: Finding[]): string[] =>
  findings.filter(isDamage).map(({ world }) => world);
