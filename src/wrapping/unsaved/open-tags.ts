/*
 * A reply can end inside a pair that it has copied. The opening tag is gone by then, so the chat can't tell a Continue
 * that the closing tag is ours. The browser remembers it, under the reply's stamp, so that it outlasts a reload.
 */
import type { OpenTag } from '../../tags/echoes';
import { stampOf, storageName } from '../../tavern/context';
import type { Message } from '../../tavern/types';

const MOST_REMEMBERED = 100;

const key = (): string => storageName('open-tags');
const remembered = (): [stamp: number, open: OpenTag[]][] =>
  JSON.parse(localStorage.getItem(key()) ?? '[]') as [number, OpenTag[]][];

export const openTagsOf = (reply: Message | undefined): OpenTag[] =>
  remembered().findLast(([stamp]) => stamp === stampOf(reply))?.[1] ?? [];

export function noteOpenTags(reply: Message | undefined, open: OpenTag[]): void {
  const stamp = stampOf(reply);
  if (stamp && open.length)
    localStorage.setItem(key(), JSON.stringify([...remembered(), [stamp, open]].slice(-MOST_REMEMBERED)));
}

export const forgetOpenTags = (): void => localStorage.removeItem(key());
