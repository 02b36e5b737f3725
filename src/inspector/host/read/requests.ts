// Records each generation at three moments: when it has stored its lore, built its prompt, and sent it.
import { lazily } from '../../../lore/lazily';
import { channel } from '../../../tavern/channel';
import { chatKey, getContext, messageWrittenBy, speakerOf } from '../../../tavern/context';
import { isAtDepth, NOTE } from '../../../tavern/prompt-keys';
import { isWrapping } from '../../../tavern/settings';
import type { Message } from '../../../tavern/types';
import {
  loreStored,
  peekAtStoredPrompts,
  promptBuilt,
  requestLeft,
  type Departure,
  type Generation,
  type PeekedPrompt,
} from '../../../wrapping/for-inspector';
import type { RequestFacts, RequestRecord } from '../../report/types';
import { readChatTexts } from './chat-texts';
import { readPromptSetup } from './setup';
import { recordScan } from './scan-record';
import { isWatched } from './scan-watch';

export interface SentRequest {
  chat: string;
  facts: RequestFacts;
  departure: Departure;
  /** For a Continue, the reply that it goes on from. */
  continued: Pick<Message, 'gen_finished' | 'mes'> | undefined;
  record: () => RequestRecord;
}

export const requestRecorded = channel<[SentRequest]>();

interface PendingRequest {
  chat: string;
  facts: Omit<RequestFacts, 'time' | 'outcome'>;
  continued: SentRequest['continued'];
  wrapped: boolean;
  member: string;
  scan: () => RequestRecord['scan'];
  setup: () => RequestRecord['setup'];
  texts: RequestRecord['chat'];
  prompt?: string[];
  storedInChat?: PeekedPrompt[];
}

export function recordRequests(): void {
  const unsent = new WeakMap<Generation, PendingRequest>();

  loreStored.listen((generation) => {
    const { kind, type, scan, messages, hasLoadedBooks } = generation;
    // Some extensions imitate `Generate` in an order of their own. The scan that we have is then not theirs.
    if (kind === 'dry' || !messages || !hasLoadedBooks || !isWatched(scan)) return;
    const context = getContext();
    const { record, ...budget } = recordScan(context, scan, type, messages);
    const message = messageWrittenBy(type, context);
    const { gen_finished, mes } = context.chat.at(-1) ?? {};
    unsent.set(generation, {
      continued: type === 'continue' ? { gen_finished, mes } : undefined,
      chat: chatKey(context),
      facts: { type, speaker: speakerOf(type, context), message, ...budget },
      wrapped: scan?.wrapped ?? isWrapping(),
      member: context.name2,
      scan: record,
      setup: readPromptSetup(context, generation),
      texts: readChatTexts(context, messages, type),
    });
  });

  promptBuilt.listen((generation, prompt) => {
    const known = unsent.get(generation);
    if (!known) return;
    known.prompt = prompt;
    known.storedInChat = peekAtStoredPrompts(getContext()).filter(
      ({ key }) => isAtDepth(key) || key === NOTE,
    );
  });

  requestLeft.listen((generation, request, departure) => {
    const known = unsent.get(generation);
    if (!known) return;
    const {
      chat,
      facts,
      continued,
      wrapped,
      member,
      scan,
      setup,
      texts,
      prompt = [],
      storedInChat = [],
    } = known;
    const modelSawTags = !departure.stripper;
    const record = lazily(() => ({
      wrapped,
      member,
      request,
      modelSawTags,
      scan: scan(),
      setup: setup(),
      chat: texts,
      otherScans: generation.otherScans.map(({ built }) => built),
      draft: generation.draft ?? prompt,
      storedInChat: storedInChat.map(({ text }) => text()),
    }));
    const time = new Date().toISOString();
    requestRecorded.send({
      chat,
      facts: { time, ...facts, outcome: 'pending' },
      departure,
      continued,
      record,
    });
  });
}
