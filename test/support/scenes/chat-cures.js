import { curesFor } from '../../../src/inspector/books/cures/for-chat';
import { roomIn } from '../../../src/inspector/books/cures/room';
import { sizesOf } from '../../../src/inspector/books/sizes';
import { replayOf } from './plain-scene.js';

/** The cures for a chat that `playerOf` made, as the inspector finds them. */
export async function curesOfChat(player) {
  const { scene, answers } = player;
  const [room, sizes] = await answers.settle(() => [roomIn(scene, answers.tokens), sizesOf(player)]);
  const turns = scene.replies.length
    ? scene.replies
    : [{ length: 0, member: scene.members[0], type: 'normal' }];
  const replayWith = (change) => replayOf(player.with(change), turns);
  return curesFor({ player, replay: await replayOf(player, turns), room, sizes, replayWith });
}
