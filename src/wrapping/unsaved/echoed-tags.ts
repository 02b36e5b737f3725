// Takes our tags out of a reply before SillyTavern reads it. The chat's earlier text is never in our hands.
import { around } from 'monkey-around';
import { lazily } from '../../lore/lazily';
import { textsOf } from '../../lore/prompts';
import { copiesOf, withoutEchoes, type Beginning, type Cleaned, type OpenTag } from '../../tags/echoes';
import { parse } from '../../tags/parse';
import { getContext } from '../../tavern/context';
import { before } from '../../tavern/events';
import { onRemoval } from '../../tavern/patches';
import type { Stream, StreamStep } from '../../tavern/types';
import { safely } from '../../tavern/warnings';
import { requestEnded, requestLeft } from '../generation/departures';
import { entryFinder, type FinishedScan } from '../scan/scans';
import { noteOpenTags, openTagsOf } from './open-tags';

/** A reply's reasoning is a text of its own, and does not go on from the message. */
type Clean = (text: string, isReasoning: boolean) => Cleaned;

export function removeEchoedTags(): void {
  let undo: (() => void) | undefined;
  onRemoval(() => undo?.());
  /** The tags that are open at the end of the message that is being written. */
  let writing: { open: OpenTag[] } | undefined;

  requestLeft.listen(({ type, scan, otherScans }, request, departure) => {
    const { chat, powerUserSettings, streamingProcessor: stream } = getContext();
    const beginning: Beginning =
      type === 'continue'
        ? { text: chat.at(-1)?.mes ?? '', open: openTagsOf(chat.at(-1)) }
        : { text: powerUserSettings.user_prompt_bias ?? '', open: [] };
    const message = { open: beginning.open };
    if (type !== 'quiet') writing = message;

    const scans = [scan ?? [], otherScans].flat().filter(({ wrapped }) => wrapped);
    if (departure.stripper || !scans.length) return;
    const sent = lazily(() => copiesOf(openingsIn(textsOf(request), scans)));
    const clean: Clean = (text, isReasoning) => {
      const start = isReasoning ? undefined : beginning;
      const asItIs = { settled: text, whole: text, open: start?.open ?? [] };
      if (!text.includes('<') && !asItIs.open.length) return asItIs;
      return safely(() => withoutEchoes(text, sent(), start)) ?? asItIs;
    };

    if (!departure.streamed) {
      let isNoted = false;
      departure.editReply = (text, field) => {
        const isReasoning = /reason|think/.test(field);
        const { whole, open } = clean(text, isReasoning);
        // Each API has its own field for the message. It is the first one, other than reasoning, that held a tag.
        if (!isNoted && !isReasoning && whole !== text) [isNoted, message.open] = [true, open];
        return whole;
      };
    } else if (stream) {
      undo?.();
      undo = cleanStream(stream, clean, (open) => (message.open = open));
    }
  });

  const noteReply = (index: number): void => {
    if (writing) noteOpenTags(getContext().chat[index], writing.open);
    writing = undefined;
  };
  before('MESSAGE_RECEIVED', (index, type) => type !== 'command' && noteReply(index));
  // When the stream of a swipe or a Continue breaks, its text stays in the chat, but no MESSAGE_RECEIVED comes.
  requestEnded.listen(({ streamed }, outcome) => {
    if (streamed && outcome === 'failed') noteReply(getContext().streamingProcessor?.messageId ?? -1);
  });
}

/** The opening tags in a request that these scans made. A pair that someone typed into the chat is not among them. */
function openingsIn(texts: string[], scans: FinishedScan[]): string[] {
  const findEntry = entryFinder(scans);
  return texts.flatMap((text) =>
    parse(text)
      .entries.filter(findEntry)
      .map(({ start }) => text.slice(start, text.indexOf('>', start) + 1)),
  );
}

/** `Generate` sets a stream's `generator` once the reply has begun, and then calls `generate`, which reads from it. */
const cleanStream = (stream: Stream, clean: Clean, onStep: (open: OpenTag[]) => void): (() => void) =>
  around(stream, {
    generate: (next) => async () => {
      const { generator } = stream;
      let last = undefined as StreamStep | undefined;
      // Each step holds all the text so far.
      stream.generator = async function* () {
        for await (const step of generator.call(stream)) {
          const { text, swipes, state } = step;
          const { settled, open } = clean(text, false);
          yield {
            ...step,
            text: settled,
            swipes: swipes?.map((swipe) => clean(swipe, false).settled),
            state: state?.reasoning ? { ...state, reasoning: clean(state.reasoning, true).settled } : state,
          };
          last = step;
          onStep(open);
        }
      };
      const result = await next.call(stream);
      if (!last) return result;

      // After Stop, SillyTavern takes no further step. So the ends that were held back are handed over here.
      const { text, swipes = [], state } = last;
      const reasoning = clean(state?.reasoning ?? '', true);
      if (reasoning.whole !== reasoning.settled)
        stream.reasoningHandler?.updateReasoning(stream.messageId, reasoning.whole);
      stream.swipes = Array.from(swipes, (swipe) => swipe && clean(swipe, false).whole);
      return (stream.result = clean(text, false).whole);
    },
  });
