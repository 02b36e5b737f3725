import { lazily } from '../../lore/lazily';
import { adviceFor, type Advice, type Trying } from '../books/cures/advice';
import { EntryCures, type AdviceSubject } from '../books/cures/for-entry';
import { isDamaged } from '../host/book-files';
import { readScene } from '../host/read/read-scene';
import { newAnswers, TokenizerFailed } from '../host/sources';
import { trialIn } from '../report/trial';
import type { Doubts } from '../scan/chat/agreement';
import { Player } from '../scan/chat/player';
import type { ReplyType, Turn } from '../scan/chat/scene';
import type { PromptSetup } from '../scan/data/prompt-setup';
import type { ScanRecord } from '../scan/data/record';
import { disagreements } from './doubts';
import { runReplay, USUAL_TURNS } from './replay-chat';

export interface RowAdvice extends Advice, Partial<Pick<Doubts, 'disagrees'>> {
  /** The entry's book must not be edited, so there is no other advice. */
  isDamaged?: true;
}

/** What advice is tried on. Each is asked for when the first row is opened. */
export interface Grounds {
  /** The scan that the rows are about, while its record is at hand. */
  scan: () => { record: ScanRecord; setup: PromptSetup } | undefined;
  /** The same turn, with the books and settings as they are now. */
  turn: () => Promise<{ player: Player; turn: Turn } | undefined>;
}

export async function turnOfReply(index: number, type: ReplyType | undefined): ReturnType<Grounds['turn']> {
  const player = new Player(await readScene(), newAnswers());
  const turn = player.scene.replies.find(({ length }) => length === index);
  return turn && { player, turn: { ...turn, type: type ?? turn.type } };
}

/** Returns a function that gives the advice for an entry. Its replays end when `closed` is aborted. */
export function adviser(grounds: Grounds, closed: AbortSignal): (entry: AdviceSubject) => Promise<RowAdvice> {
  const answers = newAnswers();
  const today = lazily(grounds.turn);
  const cures = lazily(async () => {
    const own = grounds.scan();
    const now = own ? undefined : await today();
    const scan = own ?? (await now?.player.answers.settle(() => trialIn(now.player, now.turn, undefined)));
    return scan && new EntryCures(scan.record, scan.setup, answers);
  });
  const replay: Trying['replayWith'] = async (change = {}) => {
    const { player, turn } = (await today()) ?? {};
    if (!player || !turn) return undefined;
    const before = player.scene.replies.filter(({ length }) => length < turn.length).slice(-USUAL_TURNS);
    return runReplay(player.with(change), [...before, turn], { signal: closed });
  };
  const asItIs = lazily(replay);
  const trying: Trying = {
    cureFor: (entry) => cures().then((known) => answers.settle(() => known?.find(entry))),
    replayWith: (change) => (change ? replay(change) : asItIs()),
  };

  return async (entry) => {
    if (entry.reason !== null && isDamaged(entry.world)) return { isDamaged: true };
    try {
      const advice = await adviceFor(entry, trying);
      return (advice.cure ?? advice.sticky) ? { ...advice, disagrees: await disagreements() } : advice;
    } catch (error) {
      // Advice that could not be tried is not given.
      if (error instanceof TokenizerFailed || closed.aborted) return {};
      throw error;
    }
  };
}
