/*
 * A report knows its reply by the moment at which that was finished, and each Continue changes that moment. The
 * inspector may be off, or still loading. So the changes wait in the browser until it takes them.
 */
import { channel } from '../../tavern/channel';
import { getContext, stampOf, storageName } from '../../tavern/context';
import { before } from '../../tavern/events';
import type { Message } from '../../tavern/types';
import { requestEnded, requestLeft } from './departures';

type Restamping = [from: number, to: number];

/** No more reports than this are saved. */
const MOST_WAITING = 2000;

export const replyContinued = channel();

/** The changes that nobody has taken yet, oldest first. */
export function takeContinues(): Restamping[] {
  const waiting = localStorage.getItem(storageName('continues'));
  localStorage.removeItem(storageName('continues'));
  return JSON.parse(waiting ?? '[]') as Restamping[];
}

export function noteContinues(): void {
  let continued: { reply: Message | undefined; stamp: number | undefined } | undefined;

  function noteStamp(): void {
    const [from, to] = [continued?.stamp, stampOf(continued?.reply)];
    if (!continued || !from || !to || from === to) return;
    continued.stamp = to;
    const waiting = [...takeContinues(), [from, to]].slice(-MOST_WAITING);
    localStorage.setItem(storageName('continues'), JSON.stringify(waiting));
    replyContinued.send();
  }

  requestLeft.listen(({ type }) => {
    const reply = getContext().chat.at(-1);
    if (type !== 'quiet') continued = type === 'continue' ? { reply, stamp: stampOf(reply) } : undefined;
  });
  before('MESSAGE_RECEIVED', (_index, type) => /^(continue|append)/.test(type) && noteStamp());
  // When the stream of a Continue breaks, its text stays in the chat, but no MESSAGE_RECEIVED comes.
  requestEnded.listen(({ streamed }, outcome) => streamed && outcome === 'failed' && noteStamp());
}
