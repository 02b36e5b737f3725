// The chat and the card as a scan was given them.
import type { CardField, ScannedMessage, ScanRecord } from '../record/record';
import { LOOK_BACK } from '../keys/texts';
import { charactersInChat, currentCharacter, currentGroup } from '../../tavern/context';
import type { Character, Context, Message } from '../../tavern/types';
import * as regex from '/scripts/extensions/regex/engine.js';
import * as utils from '/scripts/utils.js';

export type ChatRecord = Pick<ScanRecord, 'messages' | 'chat' | 'scriptPatterns' | 'card'>;

export const MAX_SCAN_DEPTH = 1000;
/** `group_generation_mode.APPEND_DISABLED`. */
const JOIN_MUTED_TOO = 2;

/** A message as `Generate` hands it to the scan. */
export const asScanned = ({ name = '', mes = '' }: Message, withName: boolean): string =>
  withName ? `${name}: ${mes}` : mes;

/** `messages` are the copies that were made of the chat for the scan, oldest first. */
export function recordChat(context: Context, messages: Message[], withNames: boolean): ChatRecord {
  const { chat } = context;
  const toolsAreOn = messages.some(({ is_system }) => is_system);
  const isHidden = ({ is_system, extra }: Message): boolean =>
    !!is_system && !(toolsAreOn && Array.isArray(extra?.tool_invocations));
  const places = [...chat.keys()].filter((index) => !isHidden(chat[index] ?? {}));
  const read = messages
    .slice(-MAX_SCAN_DEPTH)
    .map((message): ScannedMessage => {
      const [index, text] = [places[message.index ?? -1], asScanned(message, withNames)];
      const nameEnd = text.length - (message.mes ?? '').length;
      const reasoning = message.extra?.reasoning;
      // It comes before the message's own words, if SillyTavern adds it to prompts at all.
      const start = reasoning && !chat[index ?? -1]?.mes?.includes(reasoning) ? text.indexOf(reasoning) : -1;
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
    scriptPatterns: (regex.getRegexScripts?.({ allowedOnly: true }) ?? [])
      .filter(({ promptOnly, disabled }) => promptOnly && !disabled)
      .flatMap(({ findRegex = '' }) => utils.regexFromString(findRegex) ?? []),
    card: cardOf(context, currentCharacter(context)),
  };
}

/** As `getCharacterCardFields` picks them. That function would run their macros. */
function cardOf(context: Context, speaker: Character | undefined): ScanRecord['card'] {
  const group = currentGroup(context);
  const isHeard = (member: Character): boolean =>
    member === speaker ||
    group?.generation_mode === JOIN_MUTED_TOO ||
    !group?.disabled_members?.includes(member.avatar);
  const joined = group?.generation_mode ? charactersInChat(context).filter(isHeard) : [speaker];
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
