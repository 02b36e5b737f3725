import { createParser } from 'eventsource-parser';
import type { Outcome } from '../../lore/prompts';
import { channel } from '../../tavern/channel';
import { getContext } from '../../tavern/context';
import { on } from '../../tavern/events';
import { checkAfresh } from '../connection/destination';
import type { Departure } from '../connection/exit';

/** `used`: a reply has become a message. `ended`: the generation is over, one way or another. */
const news = channel<['used' | 'ended']>();

export function listenForReplies(): void {
  on('MESSAGE_RECEIVED', () => news.send('used'));
  on('IMPERSONATE_READY', () => news.send('used'));
  on('GENERATION_ENDED', () => news.send('ended'));
}

/**
 * Calls back with how a request ended, and whether the model had begun to reply. It calls again if a reply that
 * SillyTavern took turns out to hold an error. It reads a copy of the reply, and never holds it up.
 */
export function followOutcome(
  { reply, signal, streamed }: Departure,
  quiet: boolean,
  callback: (outcome: Outcome, gotReply: boolean) => void,
): void {
  let stopListening: (() => void) | undefined;
  let settled: Outcome | undefined;
  const settle = (outcome: Outcome): void => {
    if (settled) return;
    settled = outcome;
    stopListening?.();
    signal?.removeEventListener('abort', onAbort);
    if (outcome === 'failed') checkAfresh();
    const hadBegun = outcome === 'stopped' && streamed && !!getContext().streamingProcessor?.result;
    callback(outcome, outcome === 'answered' || hadBegun);
  };
  const isSettled = (): boolean => !!settled;
  const fail = (): void => settle(signal?.aborted ? 'stopped' : 'failed');
  // `onErrorStreaming` aborts a broken stream just as Stop does, and then marks it.
  const onAbort = (): void =>
    queueMicrotask(() =>
      settle(streamed && getContext().streamingProcessor?.isStopped ? 'failed' : 'stopped'),
    );
  signal?.addEventListener('abort', onAbort);
  // SillyTavern streams one reply at a time, and sends no event between the steps of a tool call.
  if (streamed) news.send('ended');

  async function overhear(response: Response): Promise<void> {
    if (!response.ok) fail();
    if (isSettled()) return;
    if (!quiet) {
      stopListening = news.listen(
        (what) => signal?.aborted || settle(streamed || what === 'used' ? 'answered' : 'failed'),
      );
    }
    const body = await response.clone().text();
    if (streamed ? streamHoldsError(body) : fieldsOf(body)?.error) {
      if (settled === 'answered') settled = undefined;
      fail();
    } else if (!streamed) settle(fieldsOf(body) ? 'answered' : 'failed');
  }
  reply.then(overhear).catch(fail);
}

function fieldsOf(json: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(json)) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}

/** What `tryParseStreamingError` shows as an error. The server may also answer a stream with one JSON body. */
function streamHoldsError(body: string): boolean {
  const events = body.trimStart().startsWith('{') ? [body] : [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  if (!events.length) parser.feed(`${body}\n\n`);
  return events
    .map(fieldsOf)
    .some((event) => event?.error || event?.detail || (typeof event?.message === 'string' && event.message));
}
