import type { ScanRecord } from '../../activation/record';
import { trialOf } from '../../report/report';
import type { Trial } from '../../report/types';
import { generations } from '../generation/generations';
import { asScanned } from '../recording/chat-record';
import { recordScan } from '../recording/scan-record';
import { currentTrouble } from '../scan/health';
import { chatOwner, getContext, t } from '../tavern/context';
import { promptSize } from '../tavern/tokens';
import type { Context, Message } from '../tavern/types';
import { dryScan } from './dry-scan';
import * as authorsNote from '/scripts/authors-note.js';
import * as regex from '/scripts/extensions/regex/engine.js';
import * as worldInfo from '/scripts/world-info.js';

/** What would activate if the user sent `text` now, and why. It makes no request and changes nothing. */
export const tryMessage = async (text: string): Promise<Trial> => (await runTrial(text)).trial;

export async function runTrial(text: string): Promise<{ trial: Trial; record: ScanRecord }> {
  if (typeof text !== 'string') throw new TypeError('tryMessage: the message must be a string');
  if (!chatOwner(getContext())) throw new Error(t`Open a chat first.`);
  const underWay = [...generations.scanning, ...generations.building].some(
    ({ kind, abandoned }) => kind === 'real' && !abandoned,
  );
  // The two scans would share the note and the variables.
  if (underWay && document.body.dataset.generating)
    throw new Error(t`A prompt is being built. Try again in a moment.`);

  let [chat, messages]: [Message[], Message[]] = [[], []];
  const scan = await dryScan((context) => {
    [chat, messages] = chatWith(text, context);
    // The stored note still holds the lore of the last scan.
    authorsNote.setFloatingPrompt?.();
    const settings = worldInfo.getWorldInfoSettings();
    const texts = messages.map((message) => asScanned(message, settings.world_info_include_names)).reverse();
    return [texts, promptSize(), cardFor(context)];
  });
  const trouble = currentTrouble();
  if (trouble) throw new Error(trouble);

  const record = recordScan({ ...getContext(), chat }, scan, 'normal', messages).record();
  return { trial: trialOf(record), record };
}

/** After `sendMessageAsUser`, and the start of `Generate`. */
function chatWith(text: string, context: Context): [Message[], Message[]] {
  const { getRegexedString: run = String, regex_placement: placements } = regex;
  const mes = context.substituteParams(run(text, placements?.USER_INPUT));
  const chat: Message[] = [...context.chat, ...(text ? [{ name: context.name1, is_user: true, mes }] : [])];

  const messages = chat
    .filter(({ is_system }) => !is_system)
    .map((message, index, { length }) => {
      const placement = message.is_user ? placements?.USER_INPUT : placements?.AI_OUTPUT;
      return {
        ...message,
        index,
        mes: run(message.mes, placement, { isPrompt: true, depth: length - index - 1 }),
      };
    });
  return [chat, messages];
}

function cardFor(context: Context): Record<string, string | undefined> {
  const { persona, description, personality, charDepthPrompt, scenario, creatorNotes } =
    context.getCharacterCardFields();
  return {
    personaDescription: persona,
    characterDescription: description,
    characterPersonality: personality,
    characterDepthPrompt: charDepthPrompt,
    scenario,
    creatorNotes,
    trigger: 'normal',
  };
}
