// What became of each of the chat's messages. Each is looked for in the request, and only what was found there is said.
import { lazily, onceForEach } from '../../../lore/lazily';
import { Needles } from '../../../lore/needles';
import {
  bytesOf,
  draftWordsOf,
  GAP,
  isOnItsOwn,
  joinedWordsOf,
  OWN_TEXT,
  otherWordsIn,
  requestWordsOf,
  wasEdited,
  wordsOf,
} from '../evidence/words';
import type { MessageState, RecordedMessage, RequestRecord } from '../types';
import { placementOf, type Sought } from './placement';

export interface ChatStates {
  states: MessageState[];
  /** The messages of which the request holds all or a part, oldest first. */
  held: number[];
  /** The oldest message that is certainly in its place, and where its words stand among the request's. */
  start: { index: number; offset: number; length: number } | undefined;
  /** The newest message that the context had no room for, or -1. */
  newestCut: number;
  /** SillyTavern's own prompt lacks even the last message. */
  isLeftOut: boolean;
}

interface ReadMessage extends Sought {
  /** The stretches of its words between macros: as it is stored, and as the prompt builder got it. */
  stored: string[];
  given: string[];
}

const MACRO = /\{\{[^{}]*\}\}:?|\{\{|\}\}:?|<(?:user|bot|char|group)\w*>:?/i;

/** The newer macro engine takes the backslash off a brace. */
const unescaped = (text: string): string => (text.includes('\\') ? text.replace(/\\([{}])/g, '$1') : text);

function read({ stored, given = '', isToolCall }: RecordedMessage, speakers: string[]): ReadMessage {
  const piecesOf = (text: string): string[] =>
    unescaped(wordsOf(text, speakers))
      .split(MACRO)
      .flatMap((piece) => piece.trim() || []);
  const own = piecesOf(stored);
  const pieces = given === stored ? own : piecesOf(given);
  const needle = pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest), '');
  return { stored: own, given: pieces, needle, mayVanish: isToolCall || given.includes('{{') };
}

export const chatStatesIn = onceForEach(decide);

function decide(record: RequestRecord): ChatStates {
  const { chat, setup, scan } = record;
  const words = (texts: string[]): string => joinedWordsOf(texts, setup.speakers);
  const messages = chat.messages.map((message) => read(message, setup.speakers));
  const needles = new Needles(
    messages.flatMap(({ stored, given }) => (stored === given ? stored : [...stored, ...given])),
  );
  const placesIn = (text: string): ((piece: string) => number[]) => {
    const found = needles.findIn(text);
    return (piece) => found.get(piece) ?? [];
  };

  const request = unescaped(requestWordsOf(record));
  const draft = wasEdited(record) ? unescaped(draftWordsOf(record)) : request;
  const inRequest = placesIn(request);
  const inDraft = draft === request ? inRequest : placesIn(draft);
  const frames = setup.boilerplate.filter((text) => text.trim() && draft.includes(words([text])));
  const lore = scan.built.map(({ content }) => content);
  const inOthers = placesIn(
    unescaped([...otherWordsIn(setup), words([...frames, ...lore, ...chat.added])].join(GAP)),
  );
  const { oldest, newestCut } = placementOf(messages, inDraft, (needle) => inOthers(needle).length, OWN_TEXT);
  const placedFrom = oldest?.index ?? messages.length;
  const inPlaced = lazily(() =>
    placesIn(
      messages
        .slice(placedFrom)
        .flatMap(({ given }) => given)
        .join(GAP),
    ),
  );

  /** The words stand somewhere outside the chat, as when Vector Storage brings an old message back. */
  const standsElsewhere = (pieces: string[]): boolean =>
    pieces.every((piece) => inRequest(piece).length && inRequest(piece).length > inPlaced()(piece).length) &&
    pieces.some((piece) => isOnItsOwn(piece, inRequest(piece), request));
  // Messages can be missing whatever room the context has: their prompt may be switched off, and in chat completion
  // SillyTavern stops at a message that an extension has told it to ignore. No token is shorter than a byte.
  const mayBeFull =
    newestCut >= 0 &&
    (!setup.slotsOff.depth || setup.slotsOff.depth.cause === 'skipped') &&
    bytesOf([...record.draft, chat.messages[newestCut]?.given ?? '']) >= scan.share.context;

  /** The state of a message, and whether the request holds any of it. */
  function stateOf(
    { stored, given, needle, mayVanish }: ReadMessage,
    index: number,
  ): [MessageState, boolean?] {
    const isAltered =
      stored !== given && !stored.every((piece) => given.some((each) => each.includes(piece)));
    if (index >= placedFrom && needle && !isAltered && inDraft(needle).length)
      return afterEdits(given, 'sent');
    if (standsElsewhere(stored)) return ['sent', true];
    if (chat.messages[index]?.isHidden) return ['hidden'];
    if (isAltered && standsElsewhere(given)) return ['changed', true];
    if (index <= newestCut) return [mayBeFull ? 'cut' : 'unknown'];
    // An extension may have taken a short message out of the chat in order to put it elsewhere.
    const isMoved =
      chat.messages[index]?.given === undefined && stored.every((piece) => inOthers(piece).length);
    if (isAltered && !needle) return [isMoved ? 'unknown' : 'changed'];
    const hadRoom = index >= placedFrom || (!needle && newestCut < 0 && !!oldest);
    if (isAltered) return ['changed', hadRoom && afterEdits(given, 'changed')[1]];
    return hadRoom && (!needle || mayVanish) && draft === request ? ['sent', true] : ['unknown'];
  }

  /** Other extensions can edit the prompt after SillyTavern has built it. */
  function afterEdits(pieces: string[], state: MessageState): [MessageState, boolean?] {
    const fewer = pieces.filter((piece) => inRequest(piece).length < inDraft(piece).length);
    if (!fewer.length) return [state, true];
    // If only one of several copies is gone, it may be another message's.
    if (fewer.every((piece) => inRequest(piece).length)) return ['unknown'];
    const ends = pieces.flatMap((piece) => [piece.slice(0, OWN_TEXT / 2), piece.slice(-OWN_TEXT / 2)]);
    return ['changed', ends.some((end) => request.includes(end))];
  }

  const results = messages.map(stateOf);
  const newest = messages.findLastIndex(({ needle }) => needle);
  return {
    states: results.map(([state]) => state),
    held: results.flatMap(([, isHeld], index) => (isHeld ? index : [])),
    start: oldest && { ...oldest, length: messages[oldest.index]?.needle.length ?? 0 },
    newestCut,
    isLeftOut: newest >= 0 && newestCut === newest,
  };
}
