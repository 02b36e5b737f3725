// What `replayChat` takes from a script, and gives to it.
import type { EntryRef } from '../../../lore/entries';
import type { Doubts } from '../../scan/chat/agreement';
import type { Change } from '../../scan/chat/change';
import type { Outlook } from '../sizes';
import type { Figures } from './figures';

export interface ReplayOptions {
  /** How many of the last replies. */
  turns?: number;
  /** The changes are made on a copy of the books and settings. */
  changes?: Change;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

export interface ReplayedChat {
  turns: number;
  entries: (EntryRef & {
    name: string;
    activated: number;
    dropped: number;
    tokens: number | null;
    keys: Record<string, number>;
    byRecursion: number;
    unfilled?: string[];
  })[];
  figures: Figures;
  /** The outlook is there only for a chat with no reply. */
  outlook?: Outlook;
  doubts: Doubts;
}
