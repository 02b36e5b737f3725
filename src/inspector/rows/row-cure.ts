import type { EntryRef } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { t } from '../../tavern/language';
import { EntryCures, fieldsOf, type RowCause } from '../books/cures/for-entry';
import { isDamaged } from '../host/book-files';
import { newAnswers, TokenizerFailed } from '../host/sources';
import { checkUp } from '../predict/check-up';
import { disagreements } from '../predict/doubts';
import type { Tested } from '../predict/try-message';
import type { Hint } from '../scan/data/reasons';
import { describeChatCure } from '../words/chat-cures';
import { describeDisagreement } from '../words/doubts';
import {
  describeEntryCure,
  describeMended,
  describeNoRoom,
  describeRetry,
  describeSticky,
  type Retry,
} from '../words/entry-cures';
import type { Naming } from '../words/names';

type Subject = EntryRef & {
  reason: RowCause | null;
  hint?: Hint['hint'];
  depthNeeded?: number;
  suggestedKey?: string;
};

/** Says what would get an entry sent, or nothing if no change is known to. `afterScan` is what to do about a cause outside the scan. */
export type Advise = (entry: Subject, naming: Naming, afterScan?: string) => Promise<string>;

/** The scans that changes are tried on. Each is asked for when the first row is opened. */
export interface Scans {
  /** The one that the rows are about, while its record is at hand. */
  own: () => Tested | undefined;
  /** The same turn, with the books and settings as they are now. */
  today?: () => Promise<Tested | undefined>;
}

/** No prediction knows of these, so none can say that they are mended. */
const UNFORESEEN: (RowCause | null)[] = ['empty', 'context-full', 'removed-by-extension', 'unknown'];

export function adviceFrom(scans: Scans, retry: Retry): Advise {
  const answers = newAnswers();
  const curesIn = (scan: Tested | undefined): EntryCures | undefined =>
    scan && new EntryCures(scan.record, scan.setup, answers);
  const prepared = lazily(async () => ({ own: curesIn(scans.own()), today: curesIn(await scans.today?.()) }));
  const wholeChat = lazily(async () => (await checkUp()).chat);

  /** The first of the Books tab's cures that gets this very entry sent. */
  async function chatCureFor(entry: Subject, cures: EntryCures, naming: Naming): Promise<string | undefined> {
    const chat = await wholeChat();
    const cure = await answers.settle(() => chat?.cures.find(({ change }) => cures.sends(entry, change)));
    if (!chat || !cure) return undefined;
    const [steps, effect] = describeChatCure(
      cure,
      chat.figures,
      chat.turns.length,
      (each) => t`"${naming.title(each)}"`,
    );
    return [steps, describeRetry(retry), effect].join(' ');
  }

  async function advise(entry: Subject, naming: Naming, afterScan: string | undefined): Promise<string> {
    const { own, today } = await prepared();
    const isMended = (): boolean =>
      !UNFORESEEN.includes(entry.reason) && !!today?.sends(entry) && !own?.sends(entry);
    if (await answers.settle(isMended)) return describeMended(retry);
    const cures = own ?? today;
    if (afterScan !== undefined || !cures) return afterScan ?? '';

    let words = entry.reason === 'budget' ? await chatCureFor(entry, today ?? cures, naming) : undefined;
    if (!words) {
      const cure = await answers.settle(() =>
        cures.find(entry, entry.hint ?? entry.reason ?? undefined, entry.suggestedKey),
      );
      if (!cure) return '';
      if ('room' in cure) return describeNoRoom(cure);
      words = describeEntryCure(cure, retry, naming);
      if (entry.depthNeeded && fieldsOf(cure.change).join() === 'constant')
        words += ` ${describeSticky(entry.depthNeeded)}`;
    }
    return [describeDisagreement(await disagreements()), words].filter(Boolean).join(' ');
  }

  return async (entry, naming, afterScan) => {
    if (entry.reason === null) return '';
    if (isDamaged(entry.world)) return t`Don't edit it yet: its book is damaged, as the Books tab explains.`;
    return advise(entry, naming, afterScan).catch((error: unknown) => {
      if (error instanceof TokenizerFailed) return afterScan ?? error.message;
      throw error;
    });
  };
}
