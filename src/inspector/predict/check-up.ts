import { curesFor, type ChatCures } from '../books/cures/for-chat';
import { roomIn, type Room } from '../books/cures/room';
import { damagedAmong, type Finding } from '../books/findings/types';
import { figuresOf, type Figures } from '../books/replay/figures';
import type { Replay } from '../books/replay/replay';
import { entriesOf, outlookOf, sizesOf, type Outlook, type Sizes } from '../books/sizes';
import { readScene } from '../host/read/read-scene';
import { newAnswers, TokenizerFailed } from '../host/sources';
import type { Doubts } from '../scan/chat/agreement';
import type { Change } from '../scan/chat/change';
import { Player } from '../scan/chat/player';
import type { Turn } from '../scan/chat/scene';
import { findingsOf } from './check-books';
import { fileFindingsOf } from './check-files';
import { doubtsOf } from './doubts';
import { runReplay, turnsToJudge } from './replay-chat';

/** All that the Books tab shows. */
export interface CheckUp {
  player: Player;
  findings: Finding[];
  /** It is missing if no entry is scanned, or the tokenizer failed. */
  weights?: { sizes: Sizes; outlook: Outlook };
  /** The same, and if the chat has no reply. */
  chat?: ChatCures & { turns: Turn[]; replay: Replay; figures: Figures; room: Room; doubts: Doubts };
  failure?: string;
}

export async function checkUp(signal?: AbortSignal): Promise<CheckUp> {
  const player = new Player(await readScene(), newAnswers());
  const { scene, answers } = player;
  const ofFiles = await fileFindingsOf(player);
  let findings = await findingsOf(player, ofFiles);
  if (!entriesOf(player).length) return { player, findings };

  try {
    const sizes = await answers.settle(() => sizesOf(player));
    const weights = { sizes, outlook: await answers.settle(() => outlookOf(player, sizes)) };
    const turns = turnsToJudge(scene);
    const replay = await runReplay(player, turns, { signal });
    findings = await findingsOf(player, ofFiles, replay);
    if (!scene.replies.length) return { player, findings, weights };

    const replayWith = (change: Change): Promise<Replay> => runReplay(player.with(change), turns, { signal });
    const room = await answers.settle(() => roomIn(scene, turns, answers.tokens));
    const cures = await curesFor({
      player,
      replay,
      replayWith,
      room,
      sizes,
      damaged: damagedAmong(findings),
    });
    const doubts = await doubtsOf(player, replay.turns);
    return {
      player,
      findings,
      weights,
      chat: { ...cures, turns, replay, figures: figuresOf(replay), room, doubts },
    };
  } catch (error) {
    if (!(error instanceof TokenizerFailed)) throw error;
    return { player, findings, failure: error.message };
  }
}
