// What `Generate` does between the press of Send and its scan, in its order, since macros may count.
import { getContext } from '../../tavern/context';
import { shadow } from '../../tavern/patches';
import { CHARACTER_NOTE, IN_CHAT, NOTE } from '../../tavern/prompt-keys';
import type { Context, Message, StoredPrompt, StoredPrompts } from '../../tavern/types';
import { MAX_SCAN_DEPTH } from '../scene/messages';
import * as authorsNote from '/scripts/authors-note.js';
import * as regex from '/scripts/extensions/regex/engine.js';
import * as groupChats from '/scripts/group-chats.js';

interface Prepared {
  messages: Message[];
  card: Record<string, string | undefined>;
  /** The stored prompts that it writes anew. */
  prompts: StoredPrompts;
  noteDue: boolean;
}

/** Call it with the stage set. `chat` is the stage's own list, which gains the typed message. */
export function prepareTurn(chat: Message[], typed: string | undefined): Prepared {
  const context = getContext();
  const put = (index: number, message: Message): void => void (chat[index] = context.chat[index] = message);
  const fallback = context.mainApi === 'openai' && context.chatCompletionSettings.send_if_empty?.trim();
  const text = typed === '' ? fallback : typed;
  if (text)
    put(chat.length, {
      name: context.name1,
      is_user: true,
      mes: context.substituteParams(scripted(text, 'USER_INPUT')),
    });

  const fields = context.getCharacterCardFields();
  const inGroup = context.groupId
    ? groupChats.getGroupDepthPrompts(context.groupId, Number(context.characterId))
    : [];
  const notes = inGroup.length
    ? inGroup.map(({ text }, index) => [`${CHARACTER_NOTE}_${index}`, text] as const)
    : [[CHARACTER_NOTE, fields.charDepthPrompt ?? ''] as const];
  const scan = !!context.extensionSettings.note?.allowWIScan;
  if (chat[0]) put(0, { ...chat[0], mes: context.substituteParams(chat[0].mes ?? '') });
  const messages = scannedMessages(chat, context);
  const { note, noteDue } = authorsNoteNow(context);

  return {
    messages,
    noteDue,
    prompts: {
      ...Object.fromEntries(notes.map(([key, value]) => [key, { value, scan, position: IN_CHAT, depth: 0 }])),
      [NOTE]: note,
    },
    card: {
      personaDescription: fields.persona,
      characterDescription: fields.description,
      characterPersonality: fields.personality,
      characterDepthPrompt: fields.charDepthPrompt,
      scenario: fields.scenario,
      creatorNotes: fields.creatorNotes,
    },
  };
}

/** A text after regex scripts. With a `depth`, after those that are for prompts. */
function scripted(text: string, placement: 'USER_INPUT' | 'AI_OUTPUT' | 'REASONING', depth?: number): string {
  const options = depth === undefined ? undefined : { depth, isPrompt: true };
  return regex.getRegexedString?.(text, regex.regex_placement?.[placement], options) ?? text;
}

function scannedMessages(chat: Message[], context: Context): Message[] {
  const toolsAreOn = context.isToolCallingSupported();
  const messages = chat
    .filter(({ is_system, extra }) => !is_system || (toolsAreOn && Array.isArray(extra?.tool_invocations)))
    .map((message, index, { length }) => {
      const [depth, { mes = '', is_user }] = [length - index - 1, message];
      return {
        ...message,
        index,
        mes: depth < MAX_SCAN_DEPTH ? scripted(mes, is_user ? 'USER_INPUT' : 'AI_OUTPUT', depth) : mes,
      };
    });

  // After `PromptReasoning`: the newest few get theirs, and in a group only the speaker's own.
  const {
    add_to_prompts: isAdded,
    max_additions: most,
    prefix,
    suffix,
    separator,
  } = context.powerUserSettings.reasoning;
  let added = 0;
  for (const [depth, message] of (isAdded ? messages : []).toReversed().entries()) {
    if (added >= most || (context.groupId && message.name !== context.name2)) continue;
    const reasoning = scripted(message.extra?.reasoning ?? '', 'REASONING', depth);
    if (!reasoning.replace('\u200b', '')) continue;
    const [before, after, between] = [prefix, suffix, separator].map((part = '') =>
      context.substituteParams(part),
    );
    message.mes = [before, reasoning, after, between, message.mes].join('');
    added++;
  }
  return messages;
}

/** `setFloatingPrompt` also sets a flag that the next real scan may read, and a counter in the page. Both are put back. */
function authorsNoteNow({ extensionPrompts, chatMetadata }: Context): {
  note: StoredPrompt | undefined;
  noteDue: boolean;
} {
  const counter = $('#extension_floating_counter');
  const [wasDue, count] = [authorsNote.shouldWIAddPrompt, counter.text()];
  authorsNote.setFloatingPrompt?.();
  const result = { note: extensionPrompts[NOTE], noteDue: authorsNote.shouldWIAddPrompt !== false };

  const undo = shadow(chatMetadata, 'note_interval', { value: wasDue ? 1 : 0 });
  if (result.noteDue !== wasDue) authorsNote.setFloatingPrompt?.();
  undo();
  counter.text(count);
  return result;
}
