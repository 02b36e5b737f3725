import type { ScanRecord } from '../record/record';
import { getContext } from '../../tavern/context';
import type { Context, Message } from '../../tavern/types';
import { Rehearsal, type Turn } from './rehearsal';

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

/** Scans a reply's turn again, with the books as they are now, for a report whose own record is gone. */
export async function rescanReply(index: number, type: string | undefined): Promise<ScanRecord | undefined> {
  const context = getContext();
  const turn = turnBefore(index, context.chat, context);
  return turn && (await new Rehearsal().scanTurn({ ...turn, type: type ?? turn.type })).record;
}
