/*
 * The requests that have a report. The latest few of this page are kept in memory, and saved.ts has the rest. A request
 * is tied to the reply that it wrote by the reply's stamp.
 */
import { lazily } from '../../lore/lazily';
import type { Outcome } from '../../lore/prompts';
import { channel } from '../../tavern/channel';
import { chatKey, getContext, keyOfChat, readChatKey, stampOf, storageName } from '../../tavern/context';
import { before, on } from '../../tavern/events';
import { removal } from '../../tavern/patches';
import { readSettings } from '../../tavern/settings';
import type { Message } from '../../tavern/types';
import { warnOfError } from '../../tavern/warnings';
import {
  currentTrouble,
  replyContinued,
  requestEnded,
  takeContinues,
  type Departure,
} from '../../wrapping/for-inspector';
import { onChatDeleted } from '../host/chat-files';
import { noticeGenerations, whenIdle } from '../host/waits';
import { requestRecorded } from '../host/read/requests';
import type { Report } from '../report/types';
import { KeptRequest, reportOf, type ListedRequest } from './kept-request';
import { repliesIn } from '../host/replies';
import {
  deleteDatabases,
  dropWithChat,
  dropWithReplies,
  followChats,
  forgetSaved,
  loadSaved,
  readRenaming,
  restampSaved,
  savedAreRead,
  savedChanged,
  savedHeads,
  saveReport,
} from './saved';
import { stampsOf } from './store';

export const MOST_KEPT = 20;

/** A request has left or ended, has been tied to its reply, or has been saved or forgotten. */
export const historyChanged = channel();

/** This is sent once for each request that has ended, with a function that gives a copy of its report. */
export const reportReady = channel<[report: () => Promise<Report | null>]>();
/** In milliseconds: how long a script's copy waits for the page to be idle. A quiet request may end inside a long one. */
const LONGEST_WAIT = 2000;

/** The requests in memory, newest first. */
let kept: KeptRequest[] = [];
/** The request of the generation that is writing a reply, if that request was recorded. */
let writer: KeptRequest | undefined;

/** The open chat's requests in memory, newest first. */
export function keptRequests(): KeptRequest[] {
  const chat = chatKey(getContext());
  return currentTrouble() ? [] : kept.filter((request) => request.chat === chat && !request.isDeleted);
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
  await savedAreRead();
  return reportOf(allRequests().find(({ stamps }) => stamp && stamps.includes(stamp)));
}

/** The requests of every chat, in memory or saved, newest first. Of those that wrote one reply, the newest is its own. */
export function allRequests(): ListedRequest[] {
  const inMemory = new Set(kept.map(({ stamps }) => stamps[0]));
  const others = savedHeads()
    .filter(({ stamp }) => !inMemory.has(stamp))
    .map((head): ListedRequest => {
      const { facts, gotReply, missed } = head;
      return { facts, gotReply, missed, stamps: stampsOf(head), load: () => loadSaved(head.stamp) };
    });
  return [...kept, ...others].sort((a, b) => Date.parse(b.facts.time) - Date.parse(a.facts.time));
}

/** Every request of the open chat that has a report, newest first. */
export function listedRequests(): ListedRequest[] {
  const own = new Set<ListedRequest>(keptRequests());
  const replies = repliesIn(getContext().chat);
  return allRequests().filter(
    (request) => own.has(request) || request.stamps.some((stamp) => replies.has(stamp)),
  );
}

/** Each message on it says that another tab has forgotten all reports. */
const otherTabs = lazily(() => new BroadcastChannel(storageName('forgotten')));

function forgetHere(): Promise<void> {
  kept = [];
  takeContinues();
  return forgetSaved();
}

export function forgetReports(): Promise<void> {
  otherTabs().postMessage(null);
  return forgetHere();
}

/** Other tabs are not told, since they would open the databases again in order to clear them. */
export async function removeHistory(): Promise<void> {
  await forgetHere();
  await deleteDatabases();
}

export function keepHistory(): void {
  const byDeparture = new WeakMap<Departure, KeptRequest>();
  noticeGenerations();
  // This tab clears the storage too, since it may have been saving a report at that moment.
  otherTabs().addEventListener('message', () => void forgetHere().catch(warnOfError), { signal: removal });
  followContinues();
  replyContinued.listen(followContinues);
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
    if (!['quiet', 'impersonate'].includes(sent.facts.type)) writer = request;
  });
  requestEnded.listen((departure, outcome, gotReply) => {
    const request = byDeparture.get(departure);
    if (request) onOutcome(request, outcome, gotReply, departure.streamed);
  });
  on('GENERATION_STARTED', (type, _options, dry) => dry || type === 'quiet' || (writer = undefined));
  // Ahead of the listeners, which may start the next generation.
  before('MESSAGE_RECEIVED', noteReply);

  // The report of a reply that Regenerate replaces stays in memory, beside that of its successor.
  let isRegenerating = false;
  on('GENERATION_STARTED', (type, _options, dry) => dry || (isRegenerating = type === 'regenerate'));
  requestRecorded.listen(() => (isRegenerating = false));
  on('MESSAGE_DELETED', () => dropDeleted(getContext().chat, isRegenerating));
  on('MESSAGE_SWIPE_DELETED', ({ messageId }) => {
    // The message may still carry the stamp of the swipe that is gone.
    const chat = getContext().chat.map((each, at) =>
      at === messageId ? { ...each, gen_finished: null } : each,
    );
    return dropDeleted(chat, false);
  });

  on('CHAT_RENAMED', (renaming) => {
    const { owner, from, to } = readRenaming(renaming);
    for (const request of kept)
      if (request.chat === keyOfChat(owner, from)) request.chat = keyOfChat(owner, to);
  });
  onChatDeleted(async (name, chatsLeft) => {
    // Save first: a branch of the deleted chat may have copied a reply whose report is still only in memory.
    await packAndSave();
    for (const { owner, name: own } of kept.map(({ chat }) => readChatKey(chat))) {
      if (!owner || own !== name || ((await chatsLeft(owner))?.includes(name) ?? true)) continue;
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

function onOutcome(request: KeptRequest, outcome: Outcome, gotReply: boolean, streamed: boolean): void {
  const isFirst = request.facts.outcome === 'pending';
  request.facts.outcome = outcome;
  request.gotReply = gotReply;
  // When the stream of a swipe or a Continue breaks, its text stays in the chat, but no MESSAGE_RECEIVED comes.
  const written = getContext().streamingProcessor?.messageId ?? -1;
  if (request === writer && outcome === 'failed' && written >= 0) noteReply(written);
  // Only a stream can leave a reply behind when it is stopped or fails.
  if (request === writer && outcome !== 'answered' && !streamed) writer = undefined;
  // The wait also lets SillyTavern find an error in the reply, which changes the outcome.
  const deadline = performance.now() + LONGEST_WAIT;
  if (isFirst && kept.includes(request))
    reportReady.send(() => whenIdle(() => performance.now() > deadline).then(() => reportOf(request)));
  historyChanged.send();
  void packAndSave();
}

/** Ties the message at `index` to the request that wrote it. */
function noteReply(index: number): void {
  const reply = getContext().chat[index];
  const stamp = stampOf(reply);
  const request = keptRequests().find((each) => each === writer);
  if (!stamp || !request || request.stamps.length) return;
  // A Continue that has added nothing leaves the reply to its earlier request.
  if (request.continued?.mes?.trimEnd().startsWith(reply?.mes?.trimEnd() ?? '')) return;
  const { time, type, outcome, message } = request.facts;
  // A reply's stamp is later than its request, except when a script asks for a swipe: that keeps the old stamp.
  const isNew = stamp >= Date.parse(time) || (type === 'swipe' && outcome !== 'failed' && message === index);
  // A failed request can only have written where it was meant to. Any other message was added by an extension.
  if (!isNew || (outcome === 'failed' && message !== index)) return;
  for (const other of kept) if (other.stamps[0] === stamp) other.stamps = [];
  request.stamps = [stamp];
  historyChanged.send();
  void packAndSave();
}

/** A Continue gives its reply a new stamp, even if it writes nothing. The reply's earlier requests follow that. */
function followContinues(): void {
  for (const [from, to] of takeContinues()) {
    for (const { stamps } of kept) if (stamps.includes(from)) stamps.push(to);
    void restampSaved(from, to);
  }
}

/** A report goes with its message or swipe. `chat` is what is left of the open chat. */
async function dropDeleted(chat: Message[], staysInMemory: boolean): Promise<void> {
  const now = Date.now();
  const requests = keptRequests();
  const left = new Set(repliesIn(chat).keys());
  // While a Continue streams, its reply has a stamp that no report knows yet.
  for (const { facts, continued } of requests)
    if (facts.outcome === 'pending') left.add(stampOf(continued) ?? 0);
  const isGone = (stamps: number[]): boolean =>
    stamps.length > 0 && stamps.every((stamp) => stamp <= now && !left.has(stamp));
  const gone = requests.filter(({ stamps }) => isGone(stamps));
  for (const request of gone) request.isDeleted = !staysInMemory;
  historyChanged.send();

  // They are saved first, since a branch may hold a copy of the reply.
  await dropWithReplies(isGone, packAndSave());
  for (const request of gone) request.stamps = [];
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
  const {
    stamps: [stamp, ...laterStamps],
    facts,
    gotReply,
    packed,
    missed,
  } = request;
  const { owner, name } = readChatKey(request.chat);
  if (!stamp || !packed || saved.has(request) || !kept.includes(request)) return;
  saved.add(request);
  historyChanged.send();
  // A Temporary Chat has no owner.
  if (owner && readSettings().save_reports)
    await saveReport({ stamp, laterStamps, owner, chats: [name], facts, gotReply, missed }, packed);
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
