import { around } from 'monkey-around';
import type { Outcome } from '../../report/types';
import type { Departure } from '../connection/exit';
import { channel } from '../tavern/channel';
import { getContext } from '../tavern/context';
import { on } from '../tavern/events';

/** SillyTavern streams one reply at a time, so this also ends a stream when the next request leaves. */
const streamEnded = channel();

export function listenForEndOfStreams(): void {
  on('GENERATION_ENDED', () => streamEnded.send());
}

/** Calls back once, with how a request ended. It neither reads the reply nor holds it up. */
export function followOutcome(
  { reply, signal, streamed }: Departure,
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
  if (streamed) streamEnded.send();

  reply.then((response) => {
    if (!response.ok) return fail();
    if (settled) return;
    if (streamed) {
      stopListening = streamEnded.listen(() => signal?.aborted || settle('answered'));
      return;
    }
    // For a model's error, SillyTavern's server answers 200 with `error`. So we overhear the page's own read.
    const undo = around(response, {
      json: (next) =>
        function (this: Response) {
          undo();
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
