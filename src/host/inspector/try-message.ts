import * as script from '/script.js';
import * as authorsNote from '/scripts/authors-note.js';
import * as regex from '/scripts/extensions/regex/engine.js';
import * as worldInfo from '/scripts/world-info.js';
import type { ScanRecord } from '../../activation/types';
import { trialOf } from '../../report/report';
import type { Trial } from '../../report/types';
import { generations } from '../generation/generations';
import { currentTrouble } from '../scan/health';
import { chatOwner, getContext, t } from '../tavern/context';
import type { Context, Message } from '../tavern/types';
import { dryScan } from './dry-scan';
import { logOf } from './scan-log';
import { asScanned, budgetOf, recordOf } from './scan-record';
import { readScene, visibleMessages, type Scene } from './scene';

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

  let scene!: Scene;
  const scan = await dryScan((context) => {
    scene = sceneWith(text, context);
    // The stored note still holds the lore of the last scan.
    authorsNote.setFloatingPrompt?.();
    const settings = worldInfo.getWorldInfoSettings();
    const chat = scene.messages.map((message) => asScanned(message, settings)).reverse();
    return [chat, (script.getMaxPromptTokens ?? script.getMaxContextSize)?.() ?? Infinity, cardFor(context)];
  });
  const trouble = currentTrouble();
  if (trouble) throw new Error(trouble);

  const log = logOf(scan);
  const record = recordOf(log, scene);
  return { trial: trialOf(record, scan?.built ?? [], budgetOf(scan, log)), record };
}

/** After `sendMessageAsUser`, and the start of `Generate`. */
function sceneWith(text: string, context: Context): Scene {
  const { getRegexedString: run = String, regex_placement: placements } = regex;
  const mes = context.substituteParams(run(text, placements?.USER_INPUT));
  const chat: Message[] = [...context.chat, ...(text ? [{ name: context.name1, is_user: true, mes }] : [])];

  const messages = visibleMessages(chat).map((message, index, { length }) => {
    const placement = message.is_user ? placements?.USER_INPUT : placements?.AI_OUTPUT;
    return { ...message, mes: run(message.mes, placement, { isPrompt: true, depth: length - index - 1 }) };
  });
  return readScene(context, 'normal', messages, chat);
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
