import { around } from 'monkey-around';
import { sharedLength } from '../../lore/needles';
import { textsOf } from '../../lore/prompts';
import { withoutEchoes } from '../../tags/echoes';
import { mayHoldTags } from '../../tags/scanner';
import { getContext } from '../../tavern/context';
import { after, before } from '../../tavern/events';
import type { Message } from '../../tavern/types';
import { requestLeft } from '../generation/departures';

const cleaned = (text: string, kept: string): string => withoutEchoes(text, sharedLength(text, kept));

/** Takes our tags out of a reply that a model wrote with them in view, before SillyTavern saves it. */
export function removeEchoedTags(): void {
  /** While such a reply is awaited, the text that it goes on from. That is empty unless it is a Continue. */
  let kept: string | undefined;
  let cleanLater: (() => void) | undefined;

  requestLeft.listen(({ type, scan }, request, { stripper, streamed }) => {
    if (type === 'quiet') return;
    const { chat, streamingProcessor: stream } = getContext();
    const start = (type === 'continue' && chat.at(-1)?.mes) || '';
    kept = !stripper && scan?.wrapped && textsOf(request).some(mayHoldTags) ? start : undefined;
    if (kept === undefined || !streamed || !stream) return;
    // The chat can be saved at any moment of a stream. The patch ends with this one stream.
    around(stream, {
      onProgressStreaming: (next) => (index, text, isFinal) =>
        next.call(stream, index, cleaned(text, start), isFinal),
    });
  });

  before('MESSAGE_RECEIVED', (index, type) => {
    const message = getContext().chat[index];
    if (kept === undefined || !message?.mes || ['command', 'first_message', 'extension'].includes(type))
      return;
    message.mes = cleaned(message.mes, kept);
    cleanLater = cleanRest.bind(null, message, kept);
    cleanLater();
    kept = undefined;
  });
  // The other choices of a reply that was not streamed become swipes right after this, and the save comes later.
  after('CHARACTER_MESSAGE_RENDERED', () => {
    if (cleanLater) setTimeout(cleanLater);
    cleanLater = undefined;
  });

  before('IMPERSONATE_READY', () => {
    const box = document.querySelector<HTMLTextAreaElement>('#send_textarea');
    if (box && kept !== undefined) box.value = withoutEchoes(box.value);
    kept = undefined;
  });
}

/** Cleans a reply's reasoning and its new swipes. A Continue writes only the swipe on the screen. */
function cleanRest(message: Message, kept: string): void {
  const { swipe_id: first = 0, swipes = [], swipe_info: infos = [], extra } = message;
  const end = kept ? first + 1 : Infinity;
  swipes.slice(first, end).forEach((text, at) => text && (swipes[first + at] = cleaned(text, kept)));
  for (const each of [extra, ...infos.slice(first, end).map((info) => info?.extra)])
    if (each?.reasoning) each.reasoning = withoutEchoes(each.reasoning);
}
