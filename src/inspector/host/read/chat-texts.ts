// Each of the chat's messages as it is stored, beside the text that SillyTavern's prompt builder got for it.
import type { Context, Message } from '../../../tavern/types';
import { printsOf, type Prints } from '../../report/chat/prints';
import type { RecordedChat } from '../../report/types';
import { hadToolsOn, isLeftOut } from './chat-record';
import * as regex from '/scripts/extensions/regex/engine.js';
import * as utils from '/scripts/utils.js';

/** `IGNORE_SYMBOL`. An extension sets it on a message, and the builder then passes over that message. */
const IGNORE = Symbol.for('ignore');

/** The model gets the results of tools, and not the chat's summary of them. An empty macro keeps each result apart. */
const sentTextOf = ({ mes = '', is_system, extra }: Message): string =>
  is_system && Array.isArray(extra?.tool_invocations)
    ? extra.tool_invocations
        .map((call: { result?: unknown } | null) => (typeof call?.result === 'string' ? call.result : ''))
        .join('{{}}')
    : mes;

export const printsOfChat = (chat: Message[]): Prints =>
  printsOf(chat.map((message) => utils.getStringHash(sentTextOf(message))));

/** `copies` are those that `Generate` made for its prompt, after the regex scripts and the other extensions' interceptors. */
export function readChatTexts({ chat }: Context, copies: Message[], type: string): RecordedChat {
  // A swipe leaves out the reply that it replaces.
  const stored = type === 'swipe' ? chat.slice(0, -1) : chat;
  const toolsAreOn = hadToolsOn(copies);
  const byPlace = new Map(copies.map((copy) => [copy.index, copy]));
  const shown = stored.filter((message) => !isLeftOut(message, toolsAreOn)).length;
  let place = 0;
  const messages = stored.map((message) => {
    const isHidden = isLeftOut(message, toolsAreOn);
    const copy = isHidden ? undefined : byPlace.get(place++);
    return {
      stored: sentTextOf(message),
      given:
        !copy || (copy.extra && IGNORE in copy.extra && copy.extra[IGNORE]) ? undefined : sentTextOf(copy),
      isHidden,
      isUser: !!message.is_user,
      isToolCall: !!message.is_system,
      depth: shown - place - Number(type === 'continue'),
    };
  });
  return {
    messages,
    added: copies.flatMap(({ index, mes = '' }) => (index === undefined ? mes : [])),
    scripts: regex.getRegexScripts?.({ allowedOnly: true }).map((script) => ({ ...script })) ?? [],
    readPattern: utils.regexFromString,
    hashOf: utils.getStringHash,
  };
}
