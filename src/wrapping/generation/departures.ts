// Matches each request that leaves the page to the generation that built it, if one did.
import type { Names } from '../../handshake/names';
import { messagesOf, textsOf, type Outcome, type PromptMessage } from '../../lore/prompts';
import { exposeSpeaker, mendPairs } from '../../tags/mend';
import { stripEncoded } from '../../tags/uncounted';
import { channel } from '../../tavern/channel';
import { chatOwner, getContext, messageWrittenBy, speakerOf } from '../../tavern/context';
import { isWrapping } from '../../tavern/settings';
import { watchExit, type Departure } from '../connection/exit';
import type { Api, Body } from '../connection/routes';
import { entryFinder, scanFinished, type FinishedScan } from '../scan/scans';
import { promptBuilt } from './generations';
import { followOutcome, listenForReplies } from './outcome';
import type { Generation } from './tracker';

export const requestLeft =
  channel<[generation: Generation, request: PromptMessage[], departure: Departure]>();

/** It is sent again if a reply that SillyTavern took turns out to hold an error. `gotReply`: the model had begun to reply. */
export const requestEnded = channel<[departure: Departure, outcome: Outcome, gotReply: boolean]>();

/** A prompt that was stopped never leaves, so only the newest few wait. */
const MOST_WAITING = 4;

interface Built {
  generation: Generation;
  prompt: string[];
}

export function followDepartures(): void {
  let waiting: Built[] = [];
  let lastScan: FinishedScan | undefined;

  listenForReplies();
  scanFinished.listen((scan) => (lastScan = scan));
  promptBuilt.listen((generation, prompt) => {
    if (generation.kind !== 'dry') waiting = [...waiting, { generation, prompt }].slice(-MOST_WAITING);
  });

  watchExit((api, body) => {
    const request = messagesIn(body);
    const texts = textsOf(request);
    const built =
      waiting.findLast((each) => isSentAsBuilt(each, texts)) ??
      waiting.findLast((each) => isEditedRequestOf(each, api, body, texts));
    waiting = waiting.filter((each) => each !== built);
    const scan = built?.generation.scan ?? lastScan;
    const findEntry = entryFinder(scan ? [scan] : []);
    return {
      names: namesOf(built?.generation),
      // Wrapping may have been switched off since the lore was tagged.
      mayHoldOurTags: isWrapping() || !!scan?.wrapped,
      mend: (text) => exposeSpeaker(mendPairs(stripEncoded(text), findEntry), speakersOf(text, body)),
      left(departure) {
        if (!built) return;
        requestLeft.send(built.generation, request, departure);
        followOutcome(departure, built.generation.type === 'quiet', (...end) =>
          requestEnded.send(departure, ...end),
        );
      },
    };
  });
}

function messagesIn({ messages, prompt, input, assistant_prefill: prefill }: Body): PromptMessage[] {
  const last = prefill ? [{ role: 'assistant', content: prefill }] : [];
  return [...messagesOf(messages ?? prompt ?? input), ...messagesOf(last)];
}

/** SillyTavern's server puts one of these names before a message, unless the message begins with it already. */
function speakersOf(text: string, body: Body): string[] {
  if (!text.startsWith('<lorebook ') || !Array.isArray(body.messages)) return [];
  const name = (body.messages as (Body | null)[]).find((message) => message?.content === text)?.name;
  if (!name && body.custom_prompt_post_processing !== 'single') return [];
  return [name, body.char_name, body.user_name, body.group_names]
    .flat()
    .filter((each) => typeof each === 'string');
}

const isSentAsBuilt = ({ prompt }: Built, request: string[]): boolean =>
  prompt.length > 0 && prompt.every((text, index) => text === request[index]);

function isEditedRequestOf({ generation, prompt }: Built, api: Api, body: Body, request: string[]): boolean {
  // `generateRaw` calls itself quiet, and a connection profile names no type.
  if (api === 'chat' && generation.kind === 'real' && body.type === generation.type) return true;

  // An extension has edited it on the way, or it is another request altogether.
  const linesOf = (texts: string[]): string[] => texts.flatMap((text) => text.split('\n')).filter(Boolean);
  const built = linesOf(prompt);
  const sent = new Set(linesOf(request));
  const sameKind = api !== 'chat' || (body.type ?? 'normal') === generation.type;
  return sameKind && built.filter((line) => sent.has(line)).length > built.length / 2;
}

function namesOf(generation: Generation | undefined): Names {
  const context = getContext();
  const names = { character: chatOwner(context)?.name, chat: context.chatId };
  if (!generation) return names;
  const { type, kind } = generation;
  const message = kind === 'real' ? messageWrittenBy(type, context) : undefined;
  return { ...names, type, speaker: speakerOf(type, context), message };
}
