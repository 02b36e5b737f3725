import { curesFor, type ChatCure } from '../books/cures/for-chat';
import { roomIn, type Room } from '../books/cures/room';
import { isDamage, type Finding } from '../books/findings/types';
import { figuresOf, type Figures } from '../books/replay/figures';
import type { Replay } from '../books/replay/replay';
import { entriesOf, outlookOf, sizesOf, type Outlook, type Sizes } from '../books/sizes';
import { readScene } from '../host/read/read-scene';
import { newAnswers, TokenizerFailed } from '../host/sources';
import type { Doubts } from '../scan/chat/agreement';
import type { Change } from '../scan/chat/change';
import { Player } from '../scan/chat/player';
import type { Turn } from '../scan/chat/scene';
import { fileFindingsOf } from './check-files';
import { doubtsOf } from './doubts';
import { runReplay, turnsToJudge } from './replay-chat';

/** How the books fare in the open chat. Requests and Books both take their cure from here. */
export interface CheckUp {
  player: Player;
  /** What is wrong with the books' files. */
  ofFiles: Finding[];
  /** This is missing if no entry is scanned, or the tokenizer failed. */
  chat?: ChatCheck;
  failure?: string;
}

export interface ChatCheck {
  /** Whether the chat has replies. If it has none, `turns` holds the turn that comes next. */
  hasReplies: boolean;
  turns: Turn[];
  replay: Replay;
  figures: Figures;
  sizes: Sizes;
  outlook: Outlook;
  room: Room;
  doubts: Doubts;
  cures: ChatCure[];
}

/** A message that the user is trying counts as one more turn. */
export async function checkUp(signal?: AbortSignal, tried?: Turn): Promise<CheckUp> {
  const player = new Player(await readScene(), newAnswers());
  const { scene, answers } = player;
  const ofFiles = await fileFindingsOf(player);
  if (!entriesOf(player).length) return { player, ofFiles };

  try {
    const sizes = await answers.settle(() => sizesOf(player));
    const outlook = await answers.settle(() => outlookOf(player, sizes));
    const room = await answers.settle(() => roomIn(scene, answers.tokens));
    const member = scene.members.find(({ avatar }) => avatar === tried?.member.avatar);
    const turns = [...turnsToJudge(scene), ...(tried && member ? [{ ...tried, member }] : [])];
    const replayWith = (change: Change): Promise<Replay> => runReplay(player.with(change), turns, { signal });
    const replay = await runReplay(player, turns, { signal });
    // The figures of a damaged book are those of the damage, so its repair is the only cure.
    const cures = ofFiles.some(isDamage) ? [] : await curesFor({ player, replay, replayWith, room, sizes });
    const doubts = await doubtsOf(player, replay.turns);
    const hasReplies = scene.replies.length > 0;
    const figures = figuresOf(replay);
    return {
      player,
      ofFiles,
      chat: { hasReplies, turns, replay, figures, sizes, outlook, room, doubts, cures },
    };
  } catch (error) {
    if (error instanceof TokenizerFailed) return { player, ofFiles, failure: error.message };
    throw error;
  }
}
