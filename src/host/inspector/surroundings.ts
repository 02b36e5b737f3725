import * as authorsNote from '/scripts/authors-note.js';
import * as openai from '/scripts/openai.js';
import { isExample, type LoreEntry, type Position } from '../../lore/entries';
import type { Surroundings } from '../../report/types';
import { hasSpeaker } from '../../tags/examples';
import { charactersInChat, speakersIn } from '../tavern/context';
import { holdsLore, isOutlet, NOTE, storedTexts } from '../tavern/prompt-keys';
import type { FinishedScan } from '../scan/scans';
import type { Context } from '../tavern/types';

/** `extension_prompt_types`. */
const [AFTER_STORY, IN_CHAT, BEFORE_STORY] = [0, 1, 2];
const NOTE_POSITIONS: Position[] = ['note-top', 'note-bottom'];

interface Template {
  slotsOff: Position[];
  texts: unknown[];
}

/** Reads the settings that decide where lore can go. It runs no macro. */
export function readSurroundings(
  context: Context,
  type: string,
  scan: FinishedScan | undefined,
): Surroundings {
  const { chat, chatMetadata, powerUserSettings: power } = context;
  const chatCompletion = context.mainApi === 'openai';
  const speakers = speakersIn(context);
  const template = chatCompletion ? readPreset(context, type) : readStoryString(context);

  const late = [
    ...template.texts,
    ...storedTexts(context, (key) => !holdsLore(key)),
    scan?.note?.value,
    ...chat.map(({ mes }) => mes),
  ];
  const card = charactersInChat(context).flatMap(
    ({ description, personality, scenario, mes_example, data }) => [
      ...[description, personality, scenario, mes_example],
      ...[data?.system_prompt, data?.post_history_instructions],
    ],
  );
  const early = [
    ...card,
    ...[
      chatMetadata.scenario,
      chatMetadata.mes_example,
      chatMetadata.system_prompt,
      power.persona_description,
    ],
    ...chat.map(({ extra }) => extra?.reasoning),
  ];

  return {
    noteDue: authorsNote.shouldWIAddPrompt !== false,
    slotsOff: template.slotsOff,
    examplesOff: power.strip_examples,
    examplesNeedSpeaker: chatCompletion || instructDropsProse(context, scan?.built ?? [], speakers),
    speakers,
    outletReaders: strings([...late, ...storedTexts(context, (key) => holdsLore(key) && !isOutlet(key))]),
    otherTexts: strings([...late, ...early]).map((text) => withNames(text, context)),
    boilerplate: [...speakers, ...boilerplateOf(context)].map((text) => withNames(text, context)),
  };
}

const BOILERPLATE_KEY = /_(prompt|sequence|suffix|prefix|message|separator)$|^(chat_start|send_if_empty)$/;

function boilerplateOf({ mainApi, chatCompletionSettings, powerUserSettings: power }: Context): string[] {
  const settings = mainApi === 'openai' ? [chatCompletionSettings] : [power.context, power.instruct];
  const fields = settings.flatMap((each) => Object.entries<unknown>(each));
  return strings(fields.filter(([key]) => BOILERPLATE_KEY.test(key)).map(([, value]) => value));
}

/** `formatInstructModeExamples` keeps only turns, unless no example has any. */
function instructDropsProse(context: Context, entries: LoreEntry[], speakers: string[]): boolean {
  const { enabled, skip_examples } = context.powerUserSettings.instruct;
  if (!enabled || skip_examples) return false;
  const card =
    context.chatMetadata.mes_example || context.characters[Number(context.characterId)]?.mes_example;
  const examples = [
    card ?? '',
    ...entries.filter(({ position }) => isExample(position)).map(({ content }) => content),
  ];
  return examples.some((example) => hasSpeaker(example, speakers));
}

const strings = (values: unknown[]): string[] => values.filter((value) => typeof value === 'string');

function withNames(text: string, { name1, name2 }: Context): string {
  return text.replace(/\{\{(?:(user)|char)\}\}/gi, (_, user) => (user ? name1 : name2));
}

/** Chat completion, after `populateChatCompletion`. */
function readPreset({ chatCompletionSettings: preset, extensionPrompts }: Context, type: string): Template {
  const manager = openai.promptManager;
  const order = manager?.getPromptOrderForCharacter(manager.activeCharacter);
  if (!order) return { slotsOff: [], texts: preset.prompts.map((prompt) => prompt?.content) };

  const active = preset.prompts.filter((prompt) => {
    const triggered = !prompt?.injection_trigger?.length || prompt.injection_trigger.includes(type);
    return triggered && order.some(({ identifier, enabled }) => enabled && identifier === prompt?.identifier);
  });
  const has = (identifier: string): boolean => active.some((prompt) => prompt?.identifier === identifier);
  // World Info that is missing from the list, and not merely switched off, is added at the end.
  const disabled = (id: string): boolean =>
    order.some(({ identifier, enabled }) => identifier === id && !enabled);
  const formatDropsLore = preset.wi_format.trim() !== '' && !preset.wi_format.includes('{0}');

  const slotsOff: Position[] = [];
  if (formatDropsLore || disabled('worldInfoBefore')) slotsOff.push('before');
  if (formatDropsLore || disabled('worldInfoAfter')) slotsOff.push('after');
  if (!has('dialogueExamples')) slotsOff.push('examples-top', 'examples-bottom');
  if (!has('chatHistory')) slotsOff.push('depth');
  if (!has('chatHistory') && extensionPrompts[NOTE]?.position === IN_CHAT) slotsOff.push(...NOTE_POSITIONS);
  // The preset's loose fields are templates too: the World Info format, nudges and the like.
  return { slotsOff, texts: [...active.map((prompt) => prompt?.content), ...templatesAmong(preset)] };
}

/** Text completion, after `Generate`'s call of `renderStoryString`. */
function readStoryString({ powerUserSettings: power, extensionPrompts }: Context): Template {
  const story = power.context.story_string;
  const lacks = (field: string): boolean => !new RegExp(`\\{\\{[^#/!}]*\\b(${field})\\b`).test(story);
  const note = extensionPrompts[NOTE]?.position;

  const slotsOff: Position[] = [];
  if (lacks('wiBefore|loreBefore')) slotsOff.push('before');
  if (lacks('wiAfter|loreAfter')) slotsOff.push('after');
  if ((note === BEFORE_STORY && lacks('anchorBefore')) || (note === AFTER_STORY && lacks('anchorAfter'))) {
    slotsOff.push(...NOTE_POSITIONS);
  }
  const system = power.sysprompt.enabled ? [power.sysprompt.content, power.sysprompt.post_history] : [];
  const instruct = power.instruct.enabled ? templatesAmong(power.instruct) : [];
  return { slotsOff, texts: [story, ...system, ...instruct] };
}

const templatesAmong = (settings: object): string[] =>
  strings(Object.values(settings)).filter((text) => text.includes('{'));
