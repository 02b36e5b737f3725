import { stampOf } from '../../tavern/context';
import type { Message } from '../../tavern/types';

export interface ReplyPlace {
  index: number;
  text: string;
  /** The swipe's number, from 1. It is missing if the message has only one. */
  swipe?: number;
}

/** Every reply of a chat by its stamp, with the swipes that are not on the screen. */
export function repliesIn(chat: Message[]): Map<number, ReplyPlace> {
  const places = new Map<number, ReplyPlace>();
  chat.forEach((message, index) => {
    const { swipes = [], swipe_info: infos, swipe_id: shown = 0, mes = '' } = message;
    const note = (stamp: number | undefined, text: string, at: number): unknown =>
      stamp && places.set(stamp, { index, text, ...(swipes.length > 1 && { swipe: at + 1 }) });
    swipes.forEach((text, at) => note(stampOf(infos?.[at]), text, at));
    note(stampOf(message), mes, shown);
  });
  return places;
}

/** For each reply, the branches and checkpoints that were made at it or after it, and so hold a copy of it. */
export function copiesIn(chat: Message[]): Map<number, string[]> {
  const made = chat.flatMap(({ extra }, index) =>
    [extra?.bookmark_link ?? [], extra?.branches ?? []].flat().map((name) => ({ name, index })),
  );
  return new Map(
    [...repliesIn(chat)].map(([stamp, { index }]) => [
      stamp,
      made.filter((copy) => copy.index >= index).map(({ name }) => name),
    ]),
  );
}
