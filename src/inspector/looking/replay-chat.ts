import { refOf, type EntryRef } from '../../lore/entries';
import { requireChat } from '../../tavern/context';
import { countTokens } from '../../tavern/tokens';
import type { Message } from '../../tavern/types';
import { countOf, Replay, type Replayed } from '../books/replay';
import { stampOf } from '../history/replies';
import { newAnswers } from '../host/answers';
import { turnBefore } from './past-turns';
import { Rehearsal } from './rehearsal';

export interface ReplayOptions {
  /** How many of the last replies. */
  turns?: number;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

export interface ReplayedChat {
  turns: number;
  entries: (EntryRef &
    Pick<Replayed, 'name' | 'tokens' | 'byRecursion'> & {
      activated: number;
      dropped: number;
      keys: Record<string, number>;
    })[];
}

export const USUAL_TURNS = 100;

/** Scans each past reply's turn with the books and settings as they are now. It makes no request and changes nothing. */
export async function replayChat(options?: ReplayOptions): Promise<ReplayedChat> {
  const replay = await runReplay(options);
  return {
    turns: replay.turns.length,
    entries: replay.entries.map((entry) => ({
      ...refOf(entry),
      name: entry.name,
      activated: countOf(entry, 'sent') + countOf(entry, 'dropped'),
      dropped: countOf(entry, 'dropped'),
      tokens: entry.tokens,
      keys: Object.fromEntries([...entry.keys].map(([key, { count }]) => [key, count])),
      byRecursion: entry.byRecursion,
    })),
  };
}

export async function runReplay({
  turns = USUAL_TURNS,
  signal,
  onProgress,
}: ReplayOptions = {}): Promise<Replay> {
  if (!(turns >= 1)) throw new TypeError('replayChat: turns must be a number from 1');
  const context = requireChat();
  const chat = [...context.chat];
  const replies = repliesOf(chat).slice(-turns);
  const answers = newAnswers();
  // What was sticky or cooling before the first of these turns is not known.
  const [rehearsal, replay] = [new Rehearsal({}), new Replay()];

  for (const [done, index] of replies.entries()) {
    signal?.throwIfAborted();
    onProgress?.(done, replies.length);
    const turn = turnBefore(index, chat, context);
    if (!turn) continue;
    const { record, setup } = await rehearsal.scanTurn(turn);
    await answers.settle(() => new Replay().add(index, record, setup, answers.regexes));
    replay.add(index, record, setup, answers.regexes);
  }
  const fired = replay.entries.filter(({ content }) => content !== undefined);
  const counts = await countTokens(fired.map(({ content = '' }) => content));
  fired.forEach((entry, at) => (entry.tokens = counts[at] ?? null));
  signal?.throwIfAborted();
  return replay;
}

/** Greetings are no replies. An imported chat may not say which messages a model wrote, so any after the user's first counts. */
function repliesOf(chat: Message[]): number[] {
  const first = chat.findIndex(({ is_user }) => is_user);
  return chat.flatMap((message, index) => {
    const isSpoken = !message.is_user && !message.is_system && message.extra?.type !== 'narrator';
    return isSpoken && (stampOf(message) ?? (first >= 0 && index > first)) ? [index] : [];
  });
}
