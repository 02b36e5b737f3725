// The chat and the card as a scan was given them.
import { currentCharacter, currentGroup } from '../../../tavern/context';
import type { Character, Context, Message } from '../../../tavern/types';
import { LOOK_BACK } from '../../scan/keys/texts';
import type { CardField, ScannedMessage, ScanRecord } from '../../scan/data/record';
import { MAX_SCAN_DEPTH, storedMessages } from '../../scan/chat/messages';
import type { Member, SceneMessage } from '../../scan/chat/scene';

export type ChatRecord = Pick<ScanRecord, 'messages' | 'chat' | 'card'>;

/** `group_generation_mode.APPEND_DISABLED`. */
const JOIN_MUTED_TOO = 2;

/** A message as `Generate` hands it to the scan. */
const asScanned = ({ name = '', mes = '' }: Message, withName: boolean): string =>
  withName ? `${name}: ${mes}` : mes;

/** A hidden message that holds the results of tools is sent all the same, while tools are on. */
export const isLeftOut = ({ is_system, extra }: Message, toolsAreOn: boolean): boolean =>
  !!is_system && !(toolsAreOn && Array.isArray(extra?.tool_invocations));

/** Whether tools were on in the generation that made these `copies` of the chat. */
export const hadToolsOn = (copies: Message[]): boolean => copies.some(({ is_system }) => is_system);

export function sceneMessageOf(message: Message, toolsAreOn: boolean): SceneMessage {
  const { name = '', mes = '', is_user, is_system, extra } = message;
  return {
    name,
    mes,
    is_user: !!is_user,
    is_system: !!is_system,
    isHidden: isLeftOut(message, toolsAreOn),
    reasoning: extra?.reasoning ?? '',
    translation: extra?.display_text,
  };
}

/** `messages` are the copies that were made of the chat for the scan, oldest first. */
export function recordChat(context: Context, messages: Message[], withNames: boolean): ChatRecord {
  const toolsAreOn = hadToolsOn(messages);
  const chat = context.chat.map((message) => sceneMessageOf(message, toolsAreOn));
  const places = [...chat.keys()].filter((index) => !chat[index]?.isHidden);
  const read = messages
    .slice(-MAX_SCAN_DEPTH)
    .map((message): ScannedMessage => {
      const index = places[message.index ?? -1];
      const text = asScanned(message, withNames);
      const nameEnd = text.length - (message.mes ?? '').length;
      const reasoning = message.extra?.reasoning;
      // It comes before the message's own words, if SillyTavern adds it to prompts at all.
      const start = reasoning && !chat[index ?? -1]?.mes.includes(reasoning) ? text.indexOf(reasoning) : -1;
      return {
        index,
        text,
        nameEnd,
        reasoningEnd: reasoning && start >= 0 ? start + reasoning.length : nameEnd,
      };
    })
    .reverse();
  const recentlyRead = new Set(read.slice(0, LOOK_BACK).map(({ index }) => index));

  return {
    messages: read,
    chat: storedMessages(chat).filter(({ index, hidden }) => hidden || recentlyRead.has(index)),
    card: cardOf(context, currentCharacter(context)),
  };
}

export const cardOf = (context: Context, speaker: Character | undefined): ScanRecord['card'] =>
  wholeCardOf(context, speaker).flatMap(({ field, text }) => (field ? { field, text } : []));

/** Picks and orders the card's texts as `getCharacterCardFields` does. We can't call that, since it runs their macros. */
export function wholeCardOf(context: Context, speaker: Character | undefined): Member['wholeCard'] {
  const { chatMetadata, powerUserSettings: power } = context;
  const { data } = speaker ?? {};
  const group = currentGroup(context);
  const { generation_mode_join_prefix: prefix = '', generation_mode_join_suffix: suffix = '' } = group ?? {};
  const all = (
    field: 'description' | 'personality' | 'scenario' | 'mes_example',
    label: string,
  ): string | undefined => {
    if (!group?.generation_mode) return speaker?.[field];
    const framed = (text: string): string => prefix + text + suffix;
    return joinedMembers(context, speaker, group.generation_mode === JOIN_MUTED_TOO)
      .filter((member) => member[field]?.trim())
      .map((member) => asOwn(framed(member[field]?.trim() ?? '').replace(/<FIELDNAME>/gi, label), member))
      .join('\n');
  };
  const fields: [CardField | undefined, unknown][] = [
    [undefined, power.prefer_character_prompt && (chatMetadata.system_prompt || data?.system_prompt)],
    [undefined, chatMetadata.mes_example || all('mes_example', 'Example Messages')],
    ['description', all('description', 'Description')],
    ['personality', all('personality', 'Personality')],
    ['persona', power.persona_description],
    ['scenario', chatMetadata.scenario || all('scenario', 'Scenario')],
    [undefined, power.prefer_character_jailbreak && data?.post_history_instructions],
    ['character-note', data?.extensions?.depth_prompt?.prompt],
    ['creator-notes', data?.creator_notes],
    ...[speaker?.first_mes, data?.alternate_greetings]
      .flat()
      .map((text): [undefined, unknown] => [undefined, text]),
  ];
  return fields.flatMap(([field, text]) =>
    typeof text === 'string' ? [{ field, text: text.replaceAll('\r', '') }] : [],
  );
}

/** The members whose cards or notes a group joins on a speaker's turn, in the group's order. */
export function joinedMembers(
  context: Context,
  speaker: Character | undefined,
  mutedToo: boolean,
): Character[] {
  const { members = [], disabled_members: muted = [] } = currentGroup(context) ?? {};
  return members
    .filter((avatar) => mutedToo || avatar === speaker?.avatar || !muted.includes(avatar))
    .flatMap((avatar) => context.characters.find((character) => character.avatar === avatar) ?? []);
}

/** In a text that a group joins to others, `{{char}}` is the member whose text it is. */
export const asOwn = (text: string, { name }: Character): string =>
  text.replace(/\{\{char\}\}|<(bot|char)>/gi, () => name);
