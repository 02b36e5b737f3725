import type { Book } from '../scan/data/record';
import { keyOf } from '../../lore/entries';
import type { PromptSetup } from '../scan/data/prompt-setup';
import type { RequestRecord, CheckedEntry } from './types';
import { checkEntries } from './evidence/check-entries';

/** As much of a request as it takes to compare the next one with it. */
export interface Comparable
  extends
    Pick<RequestRecord, 'request' | 'modelSawTags' | 'member'>,
    Pick<PromptSetup, 'speakers' | 'noteDepth' | 'slotsInChat'> {
  checkedEntries: (CheckedEntry & { keys: string[] })[];
  books: Book[];
  messageCount: number;
}

export function comparableOf(record: RequestRecord): Comparable {
  const { request, modelSawTags, member, scan, setup } = record;
  const keys = new Map(scan.entries.map((entry) => [entry.id, entry.keys]));
  return {
    request,
    modelSawTags,
    member,
    speakers: setup.speakers,
    noteDepth: setup.noteDepth,
    slotsInChat: setup.slotsInChat,
    checkedEntries: checkEntries(record).map((checked) => ({
      ...checked,
      keys: keys.get(keyOf(checked)) ?? [],
    })),
    books: scan.books,
    messageCount: setup.messages.length,
  };
}
