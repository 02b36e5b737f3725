// The chat and the card as a scan was given them.
import { LOOK_BACK } from '../../activation/texts';
import type { CardField, ScanRecord } from '../../activation/types';
import { charactersInChat, currentCharacter, currentGroup } from '../tavern/context';
import type { Character, Context, Message } from '../tavern/types';

export interface Scene extends Pick<ScanRecord, 'chat' | 'card'> {
  type: string;
  user: string;
  char: string;
  /** Oldest first, after regex scripts. `index` is the place in the chat. */
  messages: { index: number | undefined; name: string; text: string }[];
  /** What an entry's character filter goes by. */
  character: { file: string; tags: string[] } | undefined;
}

export const visibleMessages = (chat: Message[]): Message[] =>
  chat.filter(({ is_system }) => !is_system).map((message, index) => ({ ...message, index }));

/** `messages` are the copies that were made of `chat` for the scan. */
export function readScene(context: Context, type: string, messages: Message[], chat: Message[]): Scene {
  const toolsAreOn = messages.some(({ is_system }) => is_system);
  const isHidden = ({ is_system, extra }: Message): boolean =>
    !!is_system && !(toolsAreOn && Array.isArray(extra?.tool_invocations));
  const places = [...chat.keys()].filter((index) => !isHidden(chat[index] ?? {}));
  const read = messages.map(({ index, name = '', mes = '' }) => ({
    index: places[index ?? -1],
    name,
    text: mes,
  }));
  const recentlyRead = new Set(read.slice(-LOOK_BACK).map(({ index }) => index));
  const speaker = currentCharacter(context);

  return {
    type,
    user: context.name1,
    char: context.name2,
    messages: read,
    chat: chat
      .slice(-LOOK_BACK)
      .map((message, at, recent) => {
        return {
          index: chat.length - recent.length + at,
          text: message.mes ?? '',
          hidden: isHidden(message),
        };
      })
      .filter(({ index, hidden }) => hidden || recentlyRead.has(index))
      .reverse(),
    card: cardOf(context, speaker),
    character: speaker && {
      file: speaker.avatar.replace(/\.[^/.]+$/, ''),
      tags: [...(context.tagMap[speaker.avatar] ?? [])],
    },
  };
}

/** As `getCharacterCardFields` picks them. That function would run their macros. */
function cardOf(context: Context, speaker: Character | undefined): Scene['card'] {
  const joined = currentGroup(context)?.generation_mode ? charactersInChat(context) : [speaker];
  const all = (field: 'description' | 'personality' | 'scenario'): string =>
    joined.map((each) => each?.[field] ?? '').join('\n');
  const fields: [CardField, string | undefined][] = [
    ['persona', context.powerUserSettings.persona_description],
    ['description', all('description')],
    ['personality', all('personality')],
    ['character-note', speaker?.data?.extensions?.depth_prompt?.prompt],
    ['scenario', context.chatMetadata.scenario || all('scenario')],
    ['creator-notes', speaker?.data?.creator_notes],
  ];
  return fields.flatMap(([field, text]) => (typeof text === 'string' ? [{ field, text }] : []));
}
