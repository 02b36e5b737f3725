import type { EntryRef } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { t } from '../../tavern/language';
import { EntryCures, type RowCause } from '../books/cures/for-entry';
import { newAnswers, TokenizerFailed } from '../host/sources';
import { isDamaged } from '../host/book-files';
import { disagreements } from '../predict/doubts';
import type { Tested } from '../predict/try-message';
import type { Hint } from '../scan/data/reasons';
import { describeEntryCure, describeNoRoom, type Retry } from '../words/entry-cures';
import { describeDisagreement } from '../words/doubts';
import type { Naming } from '../words/names';

type Subject = EntryRef & { reason: RowCause | null; hint?: Hint['hint'] };

/** Says what would let an entry in, or nothing if no change is known to. */
export type Advise = (entry: Subject, naming: Naming) => Promise<string>;

/** The record is asked for when the first row is opened. */
export function adviceFrom(tested: () => Promise<Tested | undefined>, retry: Retry): Advise {
  const answers = newAnswers();
  const prepared = lazily(async () => {
    const scan = await tested();
    return scan && new EntryCures(scan.record, scan.setup, answers);
  });
  return async (entry, naming) => {
    if (isDamaged(entry.world))
      return t`Don't edit it yet: its book needs the copy that the Books tab offers.`;
    try {
      const advisor = await prepared();
      const advice = await answers.settle(() =>
        advisor?.find(entry, entry.hint ?? entry.reason ?? undefined),
      );
      if (!advice) return '';
      if ('room' in advice) return describeNoRoom(advice);
      return [describeDisagreement(await disagreements()), describeEntryCure(advice, retry, naming)]
        .filter(Boolean)
        .join(' ');
    } catch (error) {
      if (error instanceof TokenizerFailed) return error.message;
      throw error;
    }
  };
}
