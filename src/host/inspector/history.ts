// Keeps the last requests, in memory only.
import type { Observation, Report, RequestFacts } from '../../report/types';
import { requestLeft } from '../generation/departures';
import { loreStored, promptBuilt } from '../generation/generations';
import { peekAtStoredPrompts, type PeekedPrompt } from '../generation/stored-prompts';
import type { Generation } from '../generation/tracker';
import { currentTrouble } from '../scan/health';
import { channel } from '../tavern/channel';
import { chatOwner, getContext, speakerOf } from '../tavern/context';
import { isAtDepth, NOTE } from '../tavern/prompt-keys';
import { isWrapping } from '../tavern/settings';
import type { Context } from '../tavern/types';
import { followOutcome, listenForReplies } from './outcome';
import { RecordedRequest } from './recorded-request';
import { logOf, logScans } from './scan-log';
import { budgetOf, recordOf } from './scan-record';
import { readScene, visibleMessages } from './scene';
import { readSurroundings } from './surroundings';

export const MOST_KEPT = 20;

/** A request has left, or one has ended. */
export const historyChanged = channel();

/** Newest first. */
let kept: RecordedRequest[] = [];

const chatKey = (context: Context): string => `${chatOwner(context)?.id ?? ''}\n${context.chatId ?? ''}`;

/** Those of the open chat, newest first. */
export function keptRequests(): RecordedRequest[] {
  const chat = chatKey(getContext());
  return currentTrouble() ? [] : kept.filter((request) => request.chat === chat);
}

export const historyIsFull = (): boolean => kept.length >= MOST_KEPT;

export const lastRequest = (): RecordedRequest | undefined => keptRequests().find(({ isQuiet }) => !isQuiet);

export const lastReport = async (): Promise<Report | null> => (await lastRequest()?.report()) ?? null;

export async function reports(): Promise<Report[]> {
  const all = [];
  for (const request of keptRequests()) all.push(await request.report());
  return all;
}

/** What must be noted before a generation goes on, since it will have changed by the time anyone looks. */
interface Notes {
  chat: string;
  facts: Omit<RequestFacts, 'time' | 'outcome'>;
  wrapped: boolean;
  observe: () => Pick<Observation, 'scan' | 'surroundings'>;
  prompt: string[];
  storedInChat: PeekedPrompt[];
}

export function recordRequests(): void {
  const notesOn = new WeakMap<Generation, Notes>();
  logScans();
  listenForReplies();

  loreStored.listen((generation) => {
    if (generation.kind !== 'dry') notesOn.set(generation, takeNotes(generation));
  });
  promptBuilt.listen((generation, prompt) => {
    const notes = notesOn.get(generation);
    if (!notes) return;
    notes.prompt = prompt;
    notes.storedInChat = peekAtStoredPrompts(getContext()).filter(
      ({ key }) => isAtDepth(key) || key === NOTE,
    );
  });
  requestLeft.listen((generation, request, departure) => {
    const notes = notesOn.get(generation);
    if (!notes) return;
    const facts: RequestFacts = { time: new Date().toISOString(), ...notes.facts, outcome: 'pending' };
    const observe = observer(generation, notes, { request, modelSawTags: !departure.stripper });
    const previous = kept.find(({ chat, isQuiet }) => chat === notes.chat && !isQuiet)?.observation;
    keep(new RecordedRequest(notes.chat, facts, departure.stripper, observe, previous));
    followOutcome(departure, generation.kind === 'quiet', (outcome) => {
      facts.outcome = outcome;
      historyChanged.send();
    });
  });
}

function takeNotes(generation: Generation): Notes {
  const { type, scan } = generation;
  const context = getContext();
  const log = logOf(scan);
  const scene = readScene(context, type, generation.messages ?? visibleMessages(context.chat), context.chat);
  const surroundings = readSurroundings(context, generation, scene);
  const message = context.chat.length - (type === 'swipe' || type === 'continue' ? 1 : 0);
  return {
    chat: chatKey(context),
    facts: { type, speaker: speakerOf(type, context), message, ...budgetOf(scan, log) },
    wrapped: scan?.wrapped ?? isWrapping(),
    observe: () => ({ scan: recordOf(log, scene), surroundings: surroundings() }),
    prompt: [],
    storedInChat: [],
  };
}

/** A function of its own, so that what it returns holds on to nothing else. */
function observer(
  { scan, otherScans, draft }: Generation,
  notes: Notes,
  sent: Pick<Observation, 'request' | 'modelSawTags'>,
): () => Observation {
  return () => ({
    ...notes.observe(),
    ...sent,
    wrapped: notes.wrapped,
    built: scan?.built ?? [],
    otherScans: otherScans.map(({ built }) => built),
    draft: draft ?? notes.prompt,
    storedInChat: notes.storedInChat.map(({ text }) => text()),
  });
}

function keep(request: RecordedRequest): void {
  // An empty list would say that there was no lore, when we could not see it. An older one would pass for the last.
  kept = currentTrouble() ? kept.filter(({ chat }) => chat !== request.chat) : [request, ...kept];
  // However many quiet requests follow it, the last one that the user made stays.
  const lastReal = kept.find(({ isQuiet }) => !isQuiet);
  const oldest = kept.length > MOST_KEPT && kept.findLast((each) => each !== lastReal);
  kept = kept.filter((each) => each !== oldest);
  historyChanged.send();
}
