/*
 * SillyTavern fills the context from the newest message back, so a request holds the chat from some message on. Its own
 * marker of that place is wrong beside hidden messages. Here a message counts as held if its words stand in the request
 * more often than the later messages and the other texts account for.
 */
import { lazily } from '../../../lore/lazily';
import type { RequestRecord } from '../types';
import { isTemplate, occurrences, otherWordsIn, requestWordsOf, wordsOf } from './words';

/** The chat's index of that message, or `null` if it can't be shown. */
export function oldestMessageIn(record: RequestRecord): number | null {
  const { setup, scan } = record;
  const request = requestWordsOf(record);
  const others = lazily(() => [
    ...otherWordsIn(setup),
    ...scan.built.map(({ content }) => wordsOf(content, setup.speakers)),
  ]);
  const boilerplate = [...setup.speakers, ...setup.boilerplate].join('\0');
  // A regex script may empty a message, which is then not sent.
  const messages = setup.messages
    .map((text, at) => ({ words: wordsOf(text, setup.speakers), index: scan.messageIndexes?.[at] }))
    .filter(({ words }) => words);

  /** Nothing, if it can't be shown. */
  function isHeld(at: number): boolean | undefined {
    const { words = '', index } = messages[at] ?? {};
    if (index === undefined || isTemplate(words)) return undefined;
    const found = occurrences(words, request);
    if (!found) return false;
    const holders = others().filter((text) => text.includes(words));
    if (boilerplate.includes(words) || holders.some((text) => isTemplate(text) || text === words))
      return undefined;
    const inLater = messages.slice(at + 1).reduce((sum, later) => sum + occurrences(words, later.words), 0);
    const inOthers = [...new Set(holders)].reduce(
      (sum, text) => sum + occurrences(words, text) * occurrences(text, request),
      0,
    );
    return found > inLater + inOthers;
  }

  let [missing, held, end] = [-1, messages.length, messages.length];
  // Nothing can be told of the messages from `end` up to `held`.
  for (let middle = 0; missing + 1 < end; middle = (missing + end + 1) >> 1) {
    let at = middle;
    let answer = isHeld(at);
    while (answer === undefined && at + 1 < end) answer = isHeld(++at);
    if (answer === false) missing = at;
    else [held, end] = [answer ? at : held, middle];
  }
  return held === missing + 1 ? (messages[held]?.index ?? null) : null;
}
