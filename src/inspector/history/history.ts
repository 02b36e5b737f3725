/*
 * The requests that have a report. The latest few of this page are kept in memory, and saved.ts has the rest. A request
 * is tied to the reply that it wrote by the reply's stamp (see replies.ts).
 */
import type { Outcome } from '../../lore/prompts';
import { channel } from '../../tavern/channel';
import { chatKey, getContext, keyOfChat, readChatKey } from '../../tavern/context';
import { on } from '../../tavern/events';
import { readSettings } from '../../tavern/settings';
import { warnOfError } from '../../tavern/warnings';
import { currentTrouble, requestEnded, type Departure } from '../../wrapping/for-inspector';
import { onChatDeleted } from '../host/chat-files';
import { noticeGenerations, whenIdle } from '../host/waits';
import { requestRecorded } from '../recording/requests';
import type { Report } from '../report/types';
import { KeptRequest, reportOf, type Listed } from './kept-request';
import { repliesIn, stampOf } from './replies';
import {
  dropWithChat,
  followChats,
  forgetSaved,
  loadSaved,
  readRenaming,
  savedAreRead,
  savedChanged,
  savedHead,
  saveReport,
} from './saved';
import type { Head } from './store';

export const MOST_KEPT = 20;

/** A request has left or ended, has been tied to its reply, or has been saved or forgotten. */
export const historyChanged = channel();

/** Newest first. */
let kept: KeptRequest[] = [];

/** The open chat's requests in memory, newest first. */
export function keptRequests(): KeptRequest[] {
  const chat = chatKey(getContext());
  return currentTrouble() ? [] : kept.filter((request) => request.chat === chat);
}

export const lastRequest = (): KeptRequest | undefined => keptRequests().find(({ isQuiet }) => !isQuiet);

/** The last request that got a reply. A report says what has changed since that one. */
export const lastAnswered = (): KeptRequest | undefined =>
  keptRequests().find(({ isQuiet, gotReply }) => !isQuiet && gotReply);

export const lastReport = (): Promise<Report | null> => reportOf(lastRequest());

export async function reports(): Promise<Report[]> {
  const all = [];
  for (const request of keptRequests()) all.push(await reportOf(request));
  return all.filter((report) => !!report);
}

/** The report of the request that wrote a message, for the swipe that it shows. */
export async function reportFor(index: number | string): Promise<Report | null> {
  if (!Number.isInteger(Number(index)))
    throw new TypeError('reportFor: the index of a message must be a whole number');
  const stamp = stampOf(getContext().chat[Number(index)]);
  return stamp ? reportOf(await requestOfReply(stamp)) : null;
}

export async function requestOfReply(stamp: number): Promise<Listed | undefined> {
  await savedAreRead();
  return kept.find((request) => request.stamp === stamp) ?? listedFrom(savedHead(stamp));
}

/** How many entries a reply's request dropped. It is 0 until the report has been worked out or found in storage. */
export const droppedFor = (stamp: number): number =>
  kept.find((request) => request.stamp === stamp)?.dropped ?? savedHead(stamp)?.dropped ?? 0;

const listedFrom = (head: Head | undefined): Listed | undefined =>
  head && {
    facts: head.facts,
    gotReply: head.gotReply,
    stamp: head.stamp,
    load: () => loadSaved(head.stamp),
  };

/** Every request of the open chat that has a report, newest first. */
export function listedRequests(): Listed[] {
  const inMemory = keptRequests();
  const others = [...repliesIn(getContext().chat).keys()]
    .filter((stamp) => !inMemory.some((request) => request.stamp === stamp))
    .flatMap(
      (stamp) => kept.find((request) => request.stamp === stamp) ?? listedFrom(savedHead(stamp)) ?? [],
    );
  return [...inMemory, ...others].sort((a, b) => b.facts.time.localeCompare(a.facts.time));
}

export function forgetReports(): Promise<void> {
  kept = [];
  return forgetSaved();
}

export function keepHistory(): void {
  const byDeparture = new WeakMap<Departure, KeptRequest>();
  noticeGenerations();
  followChats();
  savedChanged.listen(() => historyChanged.send());
  requestRecorded.listen((sent) => {
    const previous = kept.find(({ chat, isQuiet, gotReply }) => chat === sent.chat && !isQuiet && gotReply);
    const request = new KeptRequest(sent, previous?.comparable);
    // If this host's scans can't be followed, the new report would wrongly show no lore, so it is not kept. The
    // chat's older ones go too, or the newest of them would be shown as the last request.
    kept = currentTrouble() ? kept.filter(({ chat }) => chat !== sent.chat) : withNewest(request, kept);
    historyChanged.send();
    byDeparture.set(sent.departure, request);
  });
  requestEnded.listen((departure, outcome, gotReply) => {
    const request = byDeparture.get(departure);
    if (request) onOutcome(request, outcome, gotReply);
  });
  on('MESSAGE_RECEIVED', noteReply);

  on('CHAT_RENAMED', (renaming) => {
    const { owner, from, to } = readRenaming(renaming);
    for (const request of kept)
      if (request.chat === keyOfChat(owner, from)) request.chat = keyOfChat(owner, to);
  });
  onChatDeleted(async (name, chatsLeft) => {
    // Save first: a branch of the deleted chat may have copied a reply whose report is still only in memory.
    await packAndSave();
    for (const { owner, name: own } of kept.map(({ chat }) => readChatKey(chat))) {
      if (!owner || own !== name || (await chatsLeft(owner)).includes(name)) continue;
      kept = kept.filter(({ chat }) => chat !== keyOfChat(owner, name));
    }
    await dropWithChat(name, chatsLeft);
  });
}

/** Adds a request and evicts the oldest. The user's own last request is spared, however many quiet ones follow it. */
export function withNewest<T extends { isQuiet: boolean }>(newest: T, others: T[]): T[] {
  const all = [newest, ...others];
  const lastReal = all.find(({ isQuiet }) => !isQuiet);
  const oldest = all.length > MOST_KEPT && all.findLast((each) => each !== lastReal);
  return all.filter((each) => each !== oldest);
}

function onOutcome(request: KeptRequest, outcome: Outcome, gotReply: boolean): void {
  request.facts.outcome = outcome;
  request.gotReply = gotReply;
  // When the stream of a swipe or a Continue breaks, its text stays in the chat, but no MESSAGE_RECEIVED comes.
  const written = getContext().streamingProcessor?.messageId ?? -1;
  if (outcome === 'failed' && written >= 0) noteReply(written);
  historyChanged.send();
  void packAndSave();
}

/** Ties the message at `index` to the newest request that could have written it. */
function noteReply(index: number): void {
  const stamp = stampOf(getContext().chat[index]);
  const request = keptRequests().find(({ facts }) => !['quiet', 'impersonate'].includes(facts.type));
  if (!stamp || !request || request.stamp) return;
  const { time, type, outcome, message } = request.facts;
  // A reply's stamp is later than its request, except when a script asks for a swipe: that keeps the old stamp.
  const isNew = stamp >= Date.parse(time) || (type === 'swipe' && outcome !== 'failed' && message === index);
  // A failed request can only have written where it was meant to. Any other message was added by an extension.
  if (!isNew || (outcome === 'failed' && message !== index)) return;
  for (const other of kept) if (other.stamp === stamp) other.stamp = undefined;
  request.stamp = stamp;
  historyChanged.send();
  void packAndSave();
}

const saved = new WeakSet<KeptRequest>();
let chores: Promise<void> = Promise.resolve();

/** A script can generate with no pause. Waiting for one would let requests be evicted before they are saved. */
const isPilingUp = (): boolean => kept.filter(({ packed }) => !packed).length > MOST_KEPT / 2;

/** When the page is idle, works out the report of each request that has ended, saves it, and frees its record. */
function packAndSave(): Promise<void> {
  return (chores = chores.then(async () => {
    for (const request of kept.toReversed()) {
      if (request.facts.outcome === 'pending') continue;
      for (const step of request.packed ? [] : request.packingSteps()) {
        await whenIdle(isPilingUp);
        if (kept.includes(request)) await Promise.resolve().then(step).catch(warnOfError);
      }
      await save(request);
    }
    letGo();
  }));
}

async function save(request: KeptRequest): Promise<void> {
  const { stamp, facts, gotReply, packed, dropped = 0 } = request;
  const { owner, name } = readChatKey(request.chat);
  if (!stamp || !packed || saved.has(request) || !kept.includes(request)) return;
  saved.add(request);
  historyChanged.send();
  // A Temporary Chat has no owner.
  if (owner && readSettings().save_reports)
    await saveReport({ stamp, owner, chats: [name], facts, gotReply, dropped }, packed);
}

/**
 * Frees the large parts of packed requests. The newest request keeps its record, for advice. Each chat's last request,
 * and its last answered one, keep the part that the next request or a trial is compared with.
 */
function letGo(): void {
  const real = kept.filter(({ isQuiet }) => !isQuiet);
  for (const request of kept.filter(({ packed }) => packed)) {
    const ofItsChat = real.filter(({ chat }) => chat === request.chat);
    if (request !== real[0]) request.record = undefined;
    if (request !== ofItsChat[0] && request !== ofItsChat.find(({ gotReply }) => gotReply))
      request.comparable = undefined;
  }
}
