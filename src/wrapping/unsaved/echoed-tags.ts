// Takes our tags out of a reply before SillyTavern reads it. The chat's earlier text is never in our hands.
import { around } from 'monkey-around';
import { lazily } from '../../lore/lazily';
import { textsOf } from '../../lore/prompts';
import { copiesOf, withoutEchoes } from '../../tags/echoes';
import { parse } from '../../tags/parse';
import { mayHoldTags } from '../../tags/scanner';
import { getContext } from '../../tavern/context';
import { onRemoval } from '../../tavern/patches';
import type { Stream } from '../../tavern/types';
import { safely } from '../../tavern/warnings';
import { requestLeft } from '../generation/departures';
import { entryFinder, type FinishedScan } from '../scan/scans';

export function removeEchoedTags(): void {
  let undo: (() => void) | undefined;
  onRemoval(() => undo?.());

  requestLeft.listen(({ type, scan, otherScans }, request, departure) => {
    const scans = [scan ?? [], otherScans].flat().filter(({ wrapped }) => wrapped);
    if (departure.stripper || !scans.length) return;
    const { chat, powerUserSettings, streamingProcessor: stream } = getContext();
    const before = (type === 'continue' ? chat.at(-1)?.mes : powerUserSettings.user_prompt_bias) ?? '';
    const sent = lazily(() => copiesOf(openingsIn(textsOf(request), scans)));
    const clean = (text: string): string =>
      mayHoldTags(text) ? (safely(() => withoutEchoes(text, sent(), before)) ?? text) : text;

    if (!departure.streamed) departure.editReply = clean;
    else if (stream) {
      undo?.();
      undo = cleanStream(stream, clean);
    }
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
const cleanStream = (stream: Stream, clean: (text: string) => string): (() => void) =>
  around(stream, {
    generate: (next) => () => {
      const { generator } = stream;
      // Each step holds all the text so far, so the last one is cleaned just as a whole reply is.
      stream.generator = async function* () {
        for await (const { text, swipes, state, ...rest } of generator.call(stream)) {
          yield {
            ...rest,
            text: clean(text),
            swipes: swipes?.map(clean),
            state: state?.reasoning ? { ...state, reasoning: clean(state.reasoning) } : state,
          };
        }
      };
      return next.call(stream);
    },
  });
