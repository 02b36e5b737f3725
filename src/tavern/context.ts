import { asFileName } from '../lore/file-names';
import type { Character, Context, Group, Message } from './types';
import * as script from '/script.js';
import * as user from '/scripts/user.js';

/** Builds a large object each time: call it once for a scan, never for each entry. */
export const getContext = (): Context => SillyTavern.getContext();

export function currentGroup({ groups, groupId }: Context): Group | undefined {
  return groupId ? groups.find((group) => group.id === groupId) : undefined;
}

/** In a group, the member whose turn it is. */
export const currentCharacter = ({ characters, characterId }: Context): Character | undefined =>
  characters[Number(characterId)];

/** The name by which entries and settings refer to a character. */
export const fileOf = ({ avatar }: Character): string => avatar.replace(/\.[^/.]+$/, '');

/** The members of the group, or the one character. */
export function charactersInChat(context: Context): Character[] {
  const members = currentGroup(context)?.members;
  if (members) return context.characters.filter(({ avatar }) => members.includes(avatar));
  const character = currentCharacter(context);
  return character ? [character] : [];
}

/** The names that start a turn in `parseExampleIntoIndividual`. */
export function speakersIn(context: Context): string[] {
  const members = context.groupId ? charactersInChat(context).map(({ name }) => name) : [];
  // An entry that another extension puts into a scan has its macros run later, by `baseChatReplace`.
  return [context.name1, context.name2, ...members, '{{user}}', '{{char}}'];
}

/** The group, or the one character. */
export function chatOwner(context: Context): { name: string; id: string } | undefined {
  const [character] = charactersInChat(context);
  return currentGroup(context) ?? (character && { name: character.name, id: character.avatar });
}

/** A Temporary Chat counts. */
export const isChatOpen = (context: Context): boolean =>
  !!chatOwner(context) || context.name2 === script.neutralCharacterName;

const temporaryChats = new WeakMap<object, number>();
let temporaryCount = 0;

/** Tells the open chat from every other. A Temporary Chat has no name, but each gets new metadata. */
export function chatKey(context: Context): string {
  const owner = chatOwner(context);
  if (owner) return keyOfChat(owner.id, context.chatId ?? '');
  if (!temporaryChats.has(context.chatMetadata)) temporaryChats.set(context.chatMetadata, ++temporaryCount);
  return keyOfChat('', String(temporaryChats.get(context.chatMetadata)));
}

/** `owner` is the group's id, or the character's avatar. */
export const keyOfChat = (owner: string, name: string): string => `${owner}\n${asFileName(name)}`;

export function readChatKey(key: string): { owner: string; name: string } {
  const [owner = '', name = ''] = key.split('\n');
  return { owner, name };
}

/** Whose words a generation of this type writes. */
export const speakerOf = (type: string, { name1, name2 }: Context): string =>
  type === 'impersonate' ? name1 : name2;

/** The index of the message that a generation of this type writes, until its reply has begun. */
export const messageWrittenBy = (type: string, { chat }: Context): number =>
  chat.length - (type === 'swipe' || type === 'continue' ? 1 : 0);

/** Calls a route of SillyTavern's own server. */
export const postToTavern = (route: string, body: object, signal?: AbortSignal): Promise<Response> =>
  fetch(route, {
    method: 'POST',
    headers: getContext().getRequestHeaders(),
    body: JSON.stringify(body),
    signal,
  });

/** Accounts share the browser, so each has storage of its own. */
export const storageName = (name: string): string => `LorebookWrapper_${user.getCurrentUserHandle()}_${name}`;

/**
 * A reply is known by the moment at which it was finished, in milliseconds. SillyTavern saves that with each swipe, and
 * copies it into branches. `gen_started` won't do: a Continue rewrites it before it has any reply, and after a reload
 * makes it invalid. A message that no model wrote has no stamp.
 */
export function stampOf(message: Pick<Message, 'gen_finished'> | null | undefined): number | undefined {
  return (message?.gen_finished && new Date(message.gen_finished).getTime()) || undefined;
}
