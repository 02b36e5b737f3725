import { asFileName } from '../../lore/file-names';
import { postToTavern } from '../../tavern/context';
import { on } from '../../tavern/events';
import type { Group, Message } from '../../tavern/types';

/** The names of the chats that a character or a group still has, or nothing if the server did not say. */
export type ChatsLeft = (owner: string) => Promise<string[] | undefined>;

/** Asks once for each owner. A group still lists the chat whose deletion is being announced. */
export function askingForChats(deletedGroupChat?: string): ChatsLeft {
  const asked = new Map<string, ReturnType<ChatsLeft>>();
  return (owner) => {
    const answer = asked.get(owner) ?? chatsOf(owner, deletedGroupChat).catch(() => undefined);
    asked.set(owner, answer);
    return answer;
  };
}

/** The event gives only the chat's name, which two characters can share. So the callback gets a way to ask. */
export function onChatDeleted(callback: (name: string, chatsLeft: ChatsLeft) => unknown): void {
  on('CHAT_DELETED', (name) => callback(asFileName(name), askingForChats()));
  on('GROUP_CHAT_DELETED', (name) => callback(asFileName(name), askingForChats(name)));
}

const isGroup = (owner: string): boolean => !owner.endsWith('.png');

/** The messages in a chat's file. It throws if they can't be read. */
export async function readChatFile(owner: string, name: string): Promise<Message[]> {
  const response = await (isGroup(owner)
    ? postToTavern('/api/chats/group/get', { id: name })
    : postToTavern('/api/chats/get', { avatar_url: owner, file_name: name }));
  const messages: unknown = await response.json();
  if (!Array.isArray(messages)) throw new Error(`The chat "${name}" could not be read.`);
  return messages as Message[];
}

async function chatsOf(owner: string, deletedGroupChat: string | undefined): ReturnType<ChatsLeft> {
  if (isGroup(owner)) {
    // The page's own list lacks the chats that another tab has made.
    const groups = (await (await postToTavern('/api/groups/all', {})).json()) as Group[];
    const chats = groups.find(({ id }) => id === owner)?.chats ?? [];
    return chats
      .map(String)
      .filter((name) => name !== deletedGroupChat)
      .map(asFileName);
  }
  const files: unknown = await (
    await postToTavern('/api/characters/chats', { avatar_url: owner, simple: true })
  ).json();
  if (Array.isArray(files))
    return files.map(({ file_name }: { file_name: string }) => file_name.replace(/\.jsonl$/, ''));
  // The server gives the same error for a failure as for a character that was deleted with its chats.
  return (await postToTavern('/api/characters/get', { avatar_url: owner })).status === 404 ? [] : undefined;
}
