// What `selectLore` takes and gives.
import type { EntryIdentity, LoreEntry } from './entries';

export type KeepEntry = (entry: EntryIdentity & { constant: boolean }) => unknown;

export interface SelectOptions {
  /** Scans all the messages that are given, and not only as many as Scan Depth says. */
  wholeChat?: boolean;
}

export interface SelectedLore {
  /** The untagged `worldInfoString` that the kept entries would make. */
  text: string;
  /** Every kept entry, of any position. */
  entries: (LoreEntry & { constant: boolean })[];
}
