import { curesFor } from '../../../src/inspector/books/cures/for-chat';
import { roomIn } from '../../../src/inspector/books/cures/room';
import { sizesOf } from '../../../src/inspector/books/sizes';
import { replayOf } from './plain-scene.js';

/** The cures for a chat that `playerOf` made, as the Books tab finds them. */
export async function curesOfChat(player, damaged = []) {
  const { scene, answers } = player;
  const [room, sizes] = await answers.settle(() => [
    roomIn(scene, scene.replies, answers.tokens),
    sizesOf(player),
  ]);
  const replayWith = (change) => replayOf(player.with(change));
  return curesFor({ player, replay: await replayOf(player), room, sizes, damaged, replayWith });
}
