// Keeps the last requests, in memory only.
import type { Report } from '../../report/types';
import { followOutcome, listenForReplies } from '../recording/outcome';
import { requestRecorded } from '../recording/requests';
import { currentTrouble } from '../scan/health';
import { channel } from '../tavern/channel';
import { chatKey, getContext } from '../tavern/context';
import { KeptRequest } from './kept-request';

export const MOST_KEPT = 20;

/** A request has left, or one has ended. */
export const historyChanged = channel();

/** Newest first. */
let kept: KeptRequest[] = [];

/** Those of the open chat, newest first. */
export function keptRequests(): KeptRequest[] {
  const chat = chatKey(getContext());
  return currentTrouble() ? [] : kept.filter((request) => request.chat === chat);
}

export const historyIsFull = (): boolean => kept.length >= MOST_KEPT;

export const lastRequest = (): KeptRequest | undefined => keptRequests().find(({ isQuiet }) => !isQuiet);

export const lastReport = async (): Promise<Report | null> => (await lastRequest()?.report()) ?? null;

export async function reports(): Promise<Report[]> {
  const all = [];
  for (const request of keptRequests()) all.push(await request.report());
  return all;
}

export function keepHistory(): void {
  listenForReplies();
  requestRecorded.listen(({ chat, facts, departure, record }) => {
    const previous = kept.find((each) => each.chat === chat && !each.isQuiet && each.gotReply)?.record;
    const request = new KeptRequest(chat, facts, departure.stripper, record, previous);
    keep(request);
    followOutcome(departure, facts.type === 'quiet', (outcome, gotReply) => {
      [facts.outcome, request.gotReply] = [outcome, gotReply];
      historyChanged.send();
    });
  });
}

function keep(request: KeptRequest): void {
  // An empty list would say that there was no lore, when we could not see it. An older one would pass for the last.
  kept = currentTrouble() ? kept.filter(({ chat }) => chat !== request.chat) : [request, ...kept];
  // However many quiet requests follow it, the last one that the user made stays.
  const lastReal = kept.find(({ isQuiet }) => !isQuiet);
  const oldest = kept.length > MOST_KEPT && kept.findLast((each) => each !== lastReal);
  kept = kept.filter((each) => each !== oldest);
  historyChanged.send();
}
