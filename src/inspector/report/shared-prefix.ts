// A prompt cache reuses a request up to its first difference from the one before.
import { keyOf, refOf, type LoreEntry } from '../../lore/entries';
import { sharedLength } from '../../lore/needles';
import type { PromptMessage } from '../../lore/prompts';
import { findTags, mayHoldTags, plainSource } from '../../tags/scanner';
import { strip, textsAround } from '../../tags/strip';
import type { Differences } from './differences';
import type { Comparable } from './comparable';
import type { RequestRecord, SharedPrefix, CheckedEntry } from './types';
import { chatStatesIn } from './chat/states';
import { GAP, piecesOf, requestWordsOf, wordsOf } from './evidence/words';

export function sharedPrefixOf(
  previous: Comparable,
  current: Comparable,
  changes: Differences,
  record: RequestRecord,
): SharedPrefix {
  const then = asTheModelGotIt(previous);
  const now = asTheModelGotIt(current);
  const index = now.findIndex(({ role, text }, at) => role !== then[at]?.role || text !== then[at].text);
  const old = then[index];
  const fresh = now[index];
  if (!fresh) return { share: 1, endsAt: null };

  const offset = old?.role === fresh.role ? sharedLength(old.text, fresh.text) : 0;
  const sizeOf = (messages: PromptMessage[]): number =>
    messages.reduce((sum, { text }) => sum + text.length, 0);
  const share = (sizeOf(now.slice(0, index)) + offset) / (sizeOf(now) || 1);

  // The entry may stand there in either request. The one that did something is the one to name.
  const there = [entryAt(fresh.text, offset, current), old && entryAt(old.text, offset, previous)].filter(
    (entry) => !!entry,
  );
  const hasChanged = (entry: CheckedEntry): boolean => {
    const checked = current.checkedEntries.find((each) => keyOf(each) === keyOf(entry));
    return !checked || !!changes.changeOf(checked);
  };
  const culprit = there.find(hasChanged) ?? there.find((entry) => changes.hasMoved(entry)) ?? there[0];
  if (culprit) return { share, endsAt: refOf(culprit) };
  const endsIn = partAt(index, fresh.text.slice(0, offset), record);
  return { share, endsAt: null, ...(endsIn && { endsIn }) };
}

/** In characters: the instruct sequence and the name that stand before a message's words. */
const LEAD = 40;

/** The part of a request that goes on after the text `shared`, with which its message at `index` begins. */
function partAt(index: number, shared: string, record: RequestRecord): SharedPrefix['endsIn'] {
  const { start, states } = chatStatesIn(record);
  if (!start) return undefined;
  const before = requestWordsOf(record)
    .split(GAP, index)
    .reduce((sum, { length }) => sum + length + 1, 0);
  const offset = before + wordsOf(shared, record.setup.speakers).length;
  if (offset >= start.offset + start.length) return 'chat';
  if (offset >= start.offset - LEAD && states.includes('cut')) return 'chat-start';
  return offset < start.offset - LEAD ? 'prompts' : undefined;
}

function asTheModelGotIt({ request, modelSawTags }: Comparable): PromptMessage[] {
  if (modelSawTags) return request;
  return request.map(({ role, text }) => ({ role, text: mayHoldTags(text) ? strip(text) : text }));
}

/** The entry whose words hold the character at `offset`, or follow it after whitespace. */
function entryAt(
  text: string,
  offset: number,
  { speakers, checkedEntries }: Comparable,
): CheckedEntry | undefined {
  const tags = findTags(plainSource(text)).paired;
  const inTags = tags.reduce((sum, { start, end }) => sum + Math.max(0, Math.min(end, offset) - start), 0);
  const bare = textsAround(text, tags).join('');
  const bareOffset = offset - inTags;
  const words = wordsOf(bare, speakers);
  const point = words.length - wordsOf(bare.slice(bareOffset), speakers).length;

  const covers = (piece: string): boolean =>
    words.slice(Math.max(0, point - piece.length + 1), point + piece.length).includes(piece);
  const sent = checkedEntries.filter((checked) => checked.sent);
  const pieces = (entry: LoreEntry): string[] =>
    piecesOf(entry, speakers)
      .map((piece) => wordsOf(piece, speakers))
      .filter(Boolean);
  return sent
    .filter((entry) => pieces(entry).some(covers))
    .sort((a, b) => b.content.length - a.content.length)[0];
}
