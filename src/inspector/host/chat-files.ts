import { getContext } from '../../tavern/context';
import { on } from '../../tavern/events';

/**
 * Calls back when a chat has been deleted. The event gives only its name, which two characters can share, so
 * `chatsLeft` asks which chats a character or a group still has.
 */
export function onChatDeleted(
  callback: (name: string, chatsLeft: (owner: string) => Promise<string[]>) => unknown,
): void {
  for (const event of ['CHAT_DELETED', 'GROUP_CHAT_DELETED'] as const) {
    on(event, (name) => {
      const asked = new Map<string, Promise<string[]>>();
      return callback(name, (owner) => {
        const answer = asked.get(owner) ?? chatsOf(owner, event === 'GROUP_CHAT_DELETED' && name);
        asked.set(owner, answer);
        return answer;
      });
    });
  }
}

async function chatsOf(owner: string, deletedGroupChat: string | false): Promise<string[]> {
  const context = getContext();
  const post = async (route: string, body: object): Promise<unknown> => {
    const response = await fetch(route, {
      method: 'POST',
      headers: context.getRequestHeaders(),
      body: JSON.stringify(body),
    });
    return response.ok ? response.json() : [];
  };
  if (!owner.endsWith('.png')) {
    const chats = context.groups.find(({ id }) => id === owner)?.chats ?? [];
    return chats.map(String).filter((name) => name !== deletedGroupChat);
  }
  const files = await post('/api/characters/chats', { avatar_url: owner, simple: true });
  return Array.isArray(files)
    ? files.map(({ file_name }: { file_name: string }) => file_name.replace(/\.jsonl$/, ''))
    : [];
}
