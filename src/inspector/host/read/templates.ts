// Reads the preset or the story string: where it has room for lore, and which of its texts are used.
import { POSITIONS, ROLES, type Position } from '../../../lore/entries';
import { currentCharacter } from '../../../tavern/context';
import { AFTER_STORY, BEFORE_STORY, IN_CHAT, NOTE } from '../../../tavern/prompt-keys';
import type { Context, PresetPrompt } from '../../../tavern/types';
import type { Blockage, PromptSetup } from '../../scan/data/prompt-setup';
import * as openai from '/scripts/openai.js';

export interface Template extends Pick<
  PromptSetup,
  'slotsOff' | 'slotsInChat' | 'asUser' | 'unusedPrompts' | 'examplesOff'
> {
  texts: unknown[];
}

export const strings = (values: unknown[]): string[] => values.filter((value) => typeof value === 'string');
const withMacros = (values: unknown[]): string[] => strings(values).filter((text) => text.includes('{'));

const block = (positions: Position[], blockage: Blockage | undefined): Template['slotsOff'] =>
  Object.fromEntries(blockage ? positions.map((position) => [position, blockage]) : []);

/** Whether the card's own version stands in for the main prompt or the post-history instructions. */
function isReplaced(prompt: 'main' | 'jailbreak', context: Context): boolean {
  const { powerUserSettings: power, chatMetadata } = context;
  const card = currentCharacter(context)?.data;
  const own =
    prompt === 'main'
      ? power.prefer_character_prompt && (chatMetadata.system_prompt || card?.system_prompt)
      : power.prefer_character_jailbreak && card?.post_history_instructions;
  return !!own && !!own.trim() && !/\{\{\s*original\s*\}\}/i.test(own);
}

function sortPrompts(
  prompts: { text: unknown; blockage?: Blockage }[],
): Pick<Template, 'texts' | 'unusedPrompts'> {
  return {
    texts: prompts.filter(({ blockage }) => !blockage).map(({ text }) => text),
    unusedPrompts: prompts.flatMap(({ text, blockage }) =>
      blockage && typeof text === 'string' ? [{ ...blockage, text }] : [],
    ),
  };
}

/** `INJECTION_POSITION.ABSOLUTE`. */
const AMONG_MESSAGES = 1;

/** Follows `postProcessPrompt` in SillyTavern's server, and its converters for the APIs that have no system role in a chat. */
function asUserIn(preset: Context['chatCompletionSettings']): Template['asUser'] {
  const mode = String(preset.custom_prompt_post_processing);
  if (/^(semi|strict|single)/.test(mode))
    return { by: 'post-processing', which: mode === 'single' ? 'all' : 'later' };
  return /^(claude|makersuite|vertexai)$/.test(preset.chat_completion_source)
    ? { by: 'api', which: 'later' }
    : undefined;
}

/** Chat completion, after `populateChatCompletion`. */
export function readPreset(context: Context, type: string): Template {
  const { chatCompletionSettings: preset, extensionPrompts, powerUserSettings: power } = context;
  const manager = openai.promptManager;
  const order = manager?.getPromptOrderForCharacter(manager.activeCharacter);
  const prompts = preset.prompts.filter((prompt) => !!prompt);

  function blockageOf({
    identifier,
    name = identifier,
    injection_trigger: types,
    forbid_overrides,
  }: PresetPrompt): Blockage | undefined {
    if (order && !order.some((each) => each.identifier === identifier && each.enabled)) {
      return { cause: 'prompt-off', place: name };
    }
    if (types?.length && !types.includes(type)) return { cause: 'prompt-trigger', place: name };
    const replaced =
      (identifier === 'main' || identifier === 'jailbreak') &&
      !forbid_overrides &&
      isReplaced(identifier, context);
    return replaced ? { cause: 'prompt-replaced', place: name } : undefined;
  }
  const slot = (identifier: string): Blockage | undefined =>
    blockageOf(prompts.find((prompt) => prompt.identifier === identifier) ?? { identifier });
  const worldInfoSlot = (identifier: string): Blockage | undefined => {
    if (preset.wi_format.trim() && !preset.wi_format.includes('{0}')) return { cause: 'format' };
    // World Info that is missing from the list, and not merely switched off, is added at the end.
    return order?.some((each) => each.identifier === identifier && !each.enabled)
      ? slot(identifier)
      : undefined;
  };

  const inChat = (position: Position, identifier: string): Template['slotsInChat'] => {
    const {
      injection_position: place,
      injection_depth: depth = 4,
      role,
    } = prompts.find((each) => each.identifier === identifier) ?? {};
    return place === AMONG_MESSAGES
      ? { [position]: { depth, role: ROLES.find((each) => each === role) ?? 'system' } }
      : {};
  };
  const slotsInChat = { ...inChat('before', 'worldInfoBefore'), ...inChat('after', 'worldInfoAfter') };

  const { texts, unusedPrompts } = sortPrompts(
    prompts.map((prompt) => ({ text: prompt.content, blockage: blockageOf(prompt) })),
  );
  // The preset's loose fields are templates too: the World Info format, nudges and the like.
  const prefill =
    preset.chat_completion_source === 'claude' &&
    (type === 'impersonate' ? 'assistant_impersonation' : 'assistant_prefill');
  const loose = Object.entries(preset).filter(([key]) => !key.startsWith('assistant_') || key === prefill);
  const noteIsInChat = extensionPrompts[NOTE]?.position === IN_CHAT;

  return {
    texts: [...texts, ...withMacros(loose.map(([, value]) => value))],
    unusedPrompts,
    examplesOff: power.strip_examples,
    slotsInChat,
    asUser: asUserIn(preset),
    slotsOff: {
      ...block(
        POSITIONS.filter((position) => position in slotsInChat),
        slot('chatHistory'),
      ),
      ...block(['before'], worldInfoSlot('worldInfoBefore')),
      ...block(['after'], worldInfoSlot('worldInfoAfter')),
      ...block(['examples-top', 'examples-bottom'], slot('dialogueExamples')),
      ...block(noteIsInChat ? ['depth', 'note-top', 'note-bottom'] : ['depth'], slot('chatHistory')),
    },
  };
}

/** Text completion, after `Generate`'s call of `renderStoryString`. */
export function readStoryString(context: Context): Template {
  const { powerUserSettings: power, extensionPrompts } = context;
  const story = power.context.story_string;
  const lacks = (...names: string[]): Blockage | undefined =>
    new RegExp(`\\{\\{[^#/!}]*\\b(${names.join('|')})\\b`).test(story)
      ? undefined
      : { cause: 'story-string', place: names[0] };
  const note = extensionPrompts[NOTE]?.position;
  const anchor =
    note === BEFORE_STORY ? lacks('anchorBefore') : note === AFTER_STORY ? lacks('anchorAfter') : undefined;

  const system = (
    text: unknown,
    prompt: 'main' | 'jailbreak',
    place: string,
  ): { text: unknown; blockage?: Blockage } => {
    if (!power.sysprompt.enabled) return { text, blockage: { cause: 'prompt-off', place: 'System Prompt' } };
    if (isReplaced(prompt, context)) return { text, blockage: { cause: 'prompt-replaced', place } };
    return { text, blockage: prompt === 'main' ? lacks('system') : undefined };
  };
  const { texts, unusedPrompts } = sortPrompts([
    system(power.sysprompt.content, 'main', 'System Prompt'),
    system(power.sysprompt.post_history, 'jailbreak', 'Post-History Instructions'),
  ]);

  return {
    texts: [story, ...texts, ...(power.instruct.enabled ? withMacros(Object.values(power.instruct)) : [])],
    unusedPrompts,
    slotsInChat: {},
    // The story string gets the examples before "Never include examples" takes them away.
    examplesOff: power.strip_examples && !!lacks('mesExamples', 'mesExamplesRaw'),
    slotsOff: {
      ...block(['before'], lacks('wiBefore', 'loreBefore')),
      ...block(['after'], lacks('wiAfter', 'loreAfter')),
      ...block(['note-top', 'note-bottom'], anchor),
    },
  };
}
