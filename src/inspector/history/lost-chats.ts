// While the inspector is not loaded, nothing tells it of a chat that is deleted or renamed. Both leave a name with no file.
import { asFileName } from '../../lore/file-names';
import { getContext } from '../../tavern/context';
import type { Message } from '../../tavern/types';
import { readChatFile, type ChatsLeft } from '../host/chat-files';
import type { Head } from './store';

export interface Chat {
  owner: string;
  name: string;
  messages: Message[];
}

/** The reports that name no chat which still exists. */
export async function orphansAmong(heads: Head[], chatsLeft: ChatsLeft): Promise<Head[]> {
  const orphans = [];
  for (const head of heads) {
    const left = await chatsLeft(head.owner);
    if (left && !head.chats.some((name) => left.includes(asFileName(name)))) orphans.push(head);
  }
  return orphans;
}

/** The chats that no report names, and that may hold the orphans' replies. It throws if one can't be read. */
export async function* unnamedChats(
  orphans: Head[],
  heads: Head[],
  chatsLeft: ChatsLeft,
): AsyncGenerator<Chat> {
  const { characters } = getContext();
  const owners = new Set(orphans.map(({ owner }) => owner));
  // A character that is renamed gets another avatar, and takes its chats along.
  const ownerless = orphans.filter(
    ({ owner }) => owner.endsWith('.png') && !characters.some(({ avatar }) => avatar === owner),
  );
  const since = Math.min(...ownerless.map(({ stamp }) => stamp));
  for (const { avatar, date_last_chat: written = 0 } of characters) if (written >= since) owners.add(avatar);

  for (const owner of owners) {
    const named = new Set(heads.flatMap((head) => (head.owner === owner ? head.chats : [])));
    const names = await chatsLeft(owner);
    if (!names) throw new Error('The server did not list the chats.');
    for (const name of names)
      if (!named.has(name)) yield { owner, name, messages: await readChatFile(owner, name) };
  }
}
