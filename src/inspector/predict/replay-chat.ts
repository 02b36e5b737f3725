import { refOf } from '../../lore/entries';
import { figuresOf } from '../books/replay/figures';
import { replaying, usesIn, type Replay, type ReplayedTurn } from '../books/replay/replay';
import type { ReplayedChat, ReplayOptions } from '../books/replay/types';
import { entriesOf, outlookOf, sizesOf } from '../books/sizes';
import { newAnswers } from '../host/sources';
import { nextTask } from '../host/waits';
import { withChange } from '../scan/chat/change';
import type { Scene, Turn } from '../scan/chat/scene';
import { Player } from '../scan/chat/player';
import { doubtsOf } from './doubts';
import { readScene } from '../host/read/read-scene';

export const USUAL_TURNS = 100;
/** In milliseconds: how long a replay may keep the page to itself. */
const LONGEST_STRETCH = 25;

/** Scans each past reply's turn with the books and settings as they are now. It makes no request and changes nothing. */
export async function replayChat(options?: ReplayOptions): Promise<ReplayedChat> {
  const { turns = USUAL_TURNS, changes } = options ?? {};
  if (!(turns >= 1)) throw new TypeError('replayChat: turns must be a number from 1');
  const player = new Player(withChange(await readScene(), changes ?? {}), newAnswers());
  const replay = await runReplay(player, player.scene.replies.slice(-turns), options);

  const entries = usesIn(replay).map(({ entry, triggered, dropped, unfilled }) => {
    const all = [...triggered.values()];
    const keys = new Map<string, number>();
    for (const { match } of all) if (match) keys.set(match.key, (keys.get(match.key) ?? 0) + 1);
    return {
      ...refOf(entry.lore),
      name: entry.lore.name,
      activated: all.length,
      dropped,
      tokens: all.at(-1)?.tokens ?? null,
      keys: Object.fromEntries(keys),
      byRecursion: all.filter(({ origin }) => origin === 'recursion').length,
      ...(unfilled.size > 0 && { unfilled: [...unfilled] }),
    };
  });
  return {
    turns: replay.turns.length,
    entries,
    figures: figuresOf(replay),
    ...(!replay.turns.length && {
      outlook: await player.answers.settle(() => outlookOf(player, sizesOf(player))),
    }),
    doubts: await doubtsOf(player, replay.turns),
  };
}

/** The last replies. A chat that has none is judged by the turn that comes next. */
export const turnsToJudge = ({ replies, chat, members: [member] }: Scene): Turn[] =>
  replies.length ? replies.slice(-USUAL_TURNS) : [{ length: chat.length, member, type: 'normal' }];

/** A replay starts with nothing sticky or on cooldown, since what was so before the first turn is not known. */
export async function runReplay(
  player: Player,
  turns: Turn[],
  { signal, onProgress }: Pick<ReplayOptions, 'signal' | 'onProgress'> = {},
): Promise<Replay> {
  const { answers } = player;
  let told = 0;
  const turnsReplayed = await answers.settle(async () => {
    const done: ReplayedTurn[] = [];
    const replayed = replaying((text) => answers.tokens.of(text));
    let since = performance.now();
    for (const played of player.play(turns)) {
      // The turns are played several times over, as counts come in. Progress is told of the first time.
      if (done.length === told) onProgress?.(told++, turns.length);
      signal?.throwIfAborted();
      done.push(replayed(played));
      if (performance.now() - since < LONGEST_STRETCH) continue;
      await nextTask();
      since = performance.now();
    }
    return done;
  });
  signal?.throwIfAborted();
  const members = new Set([...turns.map(({ member }) => member), ...player.scene.members]);
  return { turns: turnsReplayed, entries: entriesOf(player, [...members]) };
}
