import { roomIn } from '../books/cures/room';
import { curesFor, type ChatCure } from '../books/cures/for-chat';
import { figuresOf, type Figures } from '../books/replay/figures';
import type { Replay } from '../books/replay/replay';
import type { Finding } from '../books/findings/types';
import { sizesOf } from '../books/sizes';
import { plainKeyOf } from '../books/findings/weight';
import { newAnswers, TokenizerFailed } from '../host/sources';
import type { Doubts } from '../scan/chat/agreement';
import type { Change } from '../scan/chat/change';
import type { Turn } from '../scan/chat/scene';
import { Player } from '../scan/chat/player';
import { findingsOf } from './check-books';
import { doubtsOf } from './doubts';
import { readScene } from '../host/read/read-scene';
import { runReplay, unfilledIn, USUAL_TURNS } from './replay-chat';

/** All that the Books tab shows. */
export interface CheckUp {
  player: Player;
  faults: Finding[];
  /** It is missing if no entry is scanned, or the tokenizer failed. */
  chat?: {
    turns: Turn[];
    /** The chat has no reply yet, so each turn is a message with one of the books' own keys. */
    byKeys: boolean;
    replay: Replay;
    figures: Figures;
    /** The most lore that the context holds beside the card and the last messages. */
    room: number;
    cures: ChatCure[];
    doubts: Doubts;
  };
  failure?: string;
}

export async function checkUp(signal?: AbortSignal): Promise<CheckUp> {
  const player = new Player(await readScene(), newAnswers());
  const { scene, answers } = player;
  const faults = await findingsOf(player);
  if (!scene.members.some((member) => player.booksOf(member).entries.length)) return { player, faults };

  const byKeys = !scene.replies.length;
  const turns = byKeys ? turnsWithKeys(player, faults) : scene.replies.slice(-USUAL_TURNS);
  try {
    const replay = await runReplay(player, turns, { signal });
    const figures = figuresOf(replay);
    const replayWith = (changes: Change): Promise<Replay> =>
      runReplay(player.with(changes), turns, { signal });
    const [room, sizes] = await answers.settle(
      () => [roomIn(scene, turns, answers.tokens), sizesOf(player)] as const,
    );
    const damaged = faults.flatMap(({ kind, world }) =>
      kind === 'card-format' || kind === 'uid-mismatch' ? world : [],
    );
    const { cures } = await curesFor({ player, replay, replayWith, room, sizes, damaged });
    const doubts = await doubtsOf(player, unfilledIn(replay));
    return {
      player,
      faults,
      chat: {
        turns,
        byKeys,
        replay,
        figures,
        room: scene.context - room.fixed - room.lastMessages,
        cures,
        doubts,
      },
    };
  } catch (error) {
    if (!(error instanceof TokenizerFailed)) throw error;
    return {
      player,
      faults: faults.filter(({ kind }) => kind !== 'tokenizer-failed'),
      failure: error.message,
    };
  }
}

/** Keys from all over the books, with any that sets off a flood. */
function turnsWithKeys(player: Player, faults: Finding[]): Turn[] {
  const { members, chat } = player.scene;
  const all = members.flatMap((member) =>
    player.booksOf(member).entries.flatMap((entry) => {
      const typed = entry.constant ? undefined : plainKeyOf(entry, player.index);
      return typed ? [{ length: chat.length, member, type: 'normal' as const, typed }] : [];
    }),
  );
  const flooding = faults.map((fault) => fault.kind === 'recursion-floods' && fault.key);
  const stride = Math.ceil(all.length / USUAL_TURNS);
  const chosen = all.filter(({ typed }, at) => at % stride === 0 || flooding.includes(typed));
  return chosen.length ? chosen : [{ length: chat.length, member: members[0], type: 'normal' }];
}
