import { around } from 'monkey-around';
import type { Outcome } from '../../report/types';
import type { Departure } from '../connection/exit';
import { channel } from '../tavern/channel';
import { getContext } from '../tavern/context';
import { on } from '../tavern/events';

/** `used`: a reply has become a message. `ended`: the generation is over, one way or another. */
const news = channel<['used' | 'ended']>();

export function listenForReplies(): void {
  on('MESSAGE_RECEIVED', () => news.send('used'));
  on('IMPERSONATE_READY', () => news.send('used'));
  on('GENERATION_ENDED', () => news.send('ended'));
}

/** Calls back once, with how a request ended. It neither reads the reply nor holds it up. */
export function followOutcome(
  { reply, signal, streamed }: Departure,
  quiet: boolean,
  callback: (outcome: Outcome) => void,
): void {
  let stopListening: (() => void) | undefined;
  let settled = false;
  const settle = (outcome: Outcome): void => {
    if (settled) return;
    settled = true;
    stopListening?.();
    signal?.removeEventListener('abort', onAbort);
    callback(outcome);
  };
  const fail = (): void => settle(signal?.aborted ? 'stopped' : 'failed');
  // `onErrorStreaming` aborts a broken stream just as Stop does, and then marks it.
  const onAbort = (): void =>
    queueMicrotask(() =>
      settle(streamed && getContext().streamingProcessor?.isStopped ? 'failed' : 'stopped'),
    );
  signal?.addEventListener('abort', onAbort);
  // SillyTavern streams one reply at a time, and sends no event between the steps of a tool call.
  if (streamed) news.send('ended');

  reply.then((response) => {
    // For many errors, SillyTavern's server answers 200 with JSON that has `error`. It does so for a stream too.
    if (!response.ok || (streamed && response.headers.get('content-type')?.includes('json'))) return fail();
    if (settled) return;
    if (!quiet) {
      stopListening = news.listen(
        (what) => signal?.aborted || settle(streamed || what === 'used' ? 'answered' : 'failed'),
      );
    }
    if (streamed) return;

    // The page's own read says more than events do, unless another extension hands it a copy of the reply.
    const undo = around(response, {
      json: (next) =>
        function (this: Response) {
          undo();
          stopListening?.();
          const read = next.call(this);
          read.then(
            (body: unknown) => settle((Object(body) as { error?: unknown }).error ? 'failed' : 'answered'),
            fail,
          );
          return read;
        },
    });
  }, fail);
}
