import { isInNote, type LoreEntry } from '../../../lore/entries';
import { hasSpeaker, splitExample } from '../../../tags/examples';
import { strip } from '../../../tags/strip';
import { charactersInChat, currentCharacter, speakersIn } from '../../../tavern/context';
import { holdsLore, IN_CHAT, isOutlet, NOTE } from '../../../tavern/prompt-keys';
import type { Context } from '../../../tavern/types';
import { peekAtStoredPrompts, type FinishedScan, type Generation } from '../../../wrapping/for-inspector';
import type { PromptSetup } from '../../scan/data/prompt-setup';
import { readPreset, readStoryString, strings } from './templates';
import * as authorsNote from '/scripts/authors-note.js';

/** Reads the settings that decide where lore can go, as they are now. The rest is done when it is asked for. */
export function readPromptSetup(
  context: Context,
  generation: Pick<Generation, 'type' | 'options' | 'messages' | 'otherScans'> & {
    scan?: Pick<FinishedScan, 'note'>;
  },
): () => PromptSetup {
  const { chatMetadata, powerUserSettings: power } = context;
  const { type, scan, options } = generation;
  const chatCompletion = context.mainApi === 'openai';
  const speakers = speakersIn(context);
  const { texts, slotsOff, ...template } = chatCompletion
    ? readPreset(context, type)
    : readStoryString(context);
  const stored = peekAtStoredPrompts(context);
  const note = stored.find(({ key }) => key === NOTE);
  const skipped = { cause: 'skipped' } as const;

  const cards = charactersInChat(context);
  const examples = strings([chatMetadata.mes_example, ...cards.map((card) => card.mes_example)]);
  const early = [
    ...cards.flatMap(({ description, personality, scenario, data }) => [
      ...[description, personality, scenario],
      ...[data?.system_prompt, data?.post_history_instructions],
    ]),
    ...[chatMetadata.scenario, chatMetadata.system_prompt, power.persona_description, options.quiet_prompt],
  ];
  const formatsExamples = power.instruct.enabled && !power.instruct.skip_examples;
  const ownExamples = chatMetadata.mes_example || currentCharacter(context)?.mes_example || '';
  const { system_prompt, post_history_instructions } = currentCharacter(context)?.data ?? {};
  const ownPrompts = strings([chatMetadata.system_prompt || system_prompt, post_history_instructions]);
  const ownNote = scan?.note?.value;
  const fixed = {
    ...template,
    chatCompletion,
    speakers,
    messages: (generation.messages ?? []).map(({ mes = '' }) => mes),
    examplesPinned: power.pin_examples,
    noteDue: authorsNote.shouldWIAddPrompt !== false,
    noteDepth: note?.position === IN_CHAT ? note.depth : undefined,
    slotsOff: options.skipWIAN ? { ...slotsOff, depth: skipped, outlet: skipped } : slotsOff,
    examplesNeedSpeaker: chatCompletion || (formatsExamples && hasSpeaker(ownExamples, speakers)),
    formatsExamples,
    boilerplate: boilerplateOf(context),
  };

  return () => {
    const storedTexts = (pick: (key: string) => boolean): string[] =>
      stored.filter(({ key }) => pick(key)).map(({ text }) => text());
    const plainNote = withoutLore(
      strip(ownNote ?? ''),
      generation.otherScans.flatMap(({ built }) => built),
    );
    const late = strings([...texts, ...storedTexts((key) => !holdsLore(key)), plainNote]);
    const turns = examples.flatMap((example) => splitExample(example, speakers).map(({ text }) => text));
    return {
      ...fixed,
      outletReaders: [...late, ...storedTexts((key) => holdsLore(key) && !isOutlet(key))],
      mandatory: [...late, ...ownPrompts, ...(fixed.examplesPinned ? [ownExamples] : [])],
      otherTexts: [...late, ...strings(early), ...turns],
    };
  };
}

/** After an overlap, the note that the builder found already holds the other scan's lore. */
const withoutLore = (note: string, entries: LoreEntry[]): string =>
  entries.reduce(
    (rest, { position, content }) => (isInNote(position) ? rest.replace(content, '') : rest),
    note,
  );

const BOILERPLATE_KEY =
  /_(prompt|sequence|suffix|prefix|message|separator)$|^(chat_start|send_if_empty|assistant_prefill)$/;

function boilerplateOf({ mainApi, chatCompletionSettings, powerUserSettings: power }: Context): string[] {
  const settings = mainApi === 'openai' ? [chatCompletionSettings] : [power.context, power.instruct];
  const fields = settings.flatMap((each) => Object.entries<unknown>(each));
  return strings(fields.filter(([key]) => BOILERPLATE_KEY.test(key)).map(([, value]) => value));
}
