import type { Context, Message } from '../../tavern/types';
import type { Turn } from './rehearsal';

/** The turn on which the reply at `index` was written. Nothing, if its member has since been deleted. */
export function turnBefore(
  index: number,
  chat: Message[],
  { groupId, characters }: Context,
): Turn | undefined {
  const { original_avatar: avatar, name, swipe_id: swipe } = chat[index] ?? {};
  const speaker = groupId
    ? (characters.find((each) => each.avatar === avatar) ?? characters.find((each) => each.name === name))
    : undefined;
  return groupId && !speaker
    ? undefined
    : { chat: chat.slice(0, index), speaker, type: swipe ? 'swipe' : 'normal' };
}
