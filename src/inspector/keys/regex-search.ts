// A regex sees the scanned texts as one, each after the character U+0001, so it can match across them.
import type { KeyText } from './texts';

export interface Place {
  in: KeyText;
  start: number;
  end: number;
}

/** Thrown by a bounded search that would freeze the page. */
export class TooSlow extends Error {}

export type Exec = (regex: RegExp, text: string) => RegExpExecArray | null;

export const plainExec: Exec = (regex, text) => {
  regex.lastIndex = 0;
  return regex.exec(text);
};

/** In milliseconds: what one search may take, and what all slow ones may before the rest are given up at once. */
const [ONE_SEARCH, ALL_SEARCHES] = [25, 250];
const FIRST_PROBE = 256;

/**
 * A regex can't be interrupted, and one such as `/(?=.*a)(?=.*b)/s` takes four times as long on twice the text. So
 * this times it on ever longer starts of the text, and throws before it would take too long.
 */
export function boundedExec(): Exec {
  let spent = 0;
  const timeOf = (regex: RegExp, text: string): number => {
    const start = performance.now();
    plainExec(regex, text);
    const time = performance.now() - start;
    if (time > 1) spent += time;
    return time;
  };
  return (regex, text) => {
    for (let size = FIRST_PROBE; size < text.length; size *= 2) {
      const isSlow = (): boolean =>
        4 * timeOf(regex, text.slice(0, size)) > (spent < ALL_SEARCHES ? ONE_SEARCH : 4);
      // Twice, since a pause of the browser's own may have fallen into the first.
      if ([1, 2].every(isSlow)) throw new TooSlow();
    }
    return plainExec(regex, text);
  };
}

const partsOf = (texts: KeyText[]): string[] =>
  texts.map(({ text, joinsPrevious }, at) => `${at ? '\n' : ''}${joinsPrevious ? '' : '\x01'}${text}`);

export function findRegex(regex: RegExp, texts: KeyText[], exec: Exec): Place | undefined {
  const found = exec(regex, partsOf(texts).join(''));
  // A match of no characters can stand far from what it looked ahead at.
  return found ? (found[0] ? placeOf(found, texts) : findNearestRegex(regex, texts, exec)) : undefined;
}

/** Finds the fewest of the first texts that the regex matches in, and names the last of them. */
export function findNearestRegex(regex: RegExp, texts: KeyText[], exec: Exec): Place | undefined {
  const parts = partsOf(texts);
  const inFirst = (count: number): RegExpExecArray | null => exec(regex, parts.slice(0, count).join(''));
  let [tooFew, enough] = [0, 1];
  while (!inFirst(enough)) {
    if (enough >= texts.length) return undefined;
    [tooFew, enough] = [enough, Math.min(2 * enough, texts.length)];
  }
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (inFirst(middle)) enough = middle;
    else tooFew = middle;
  }
  const [found, last] = [inFirst(enough), texts[enough - 1]];
  const place = found && placeOf(found, texts.slice(0, enough));
  return place && place.in === last ? place : last && { in: last, start: 0, end: 0 };
}

function placeOf(found: RegExpExecArray, texts: KeyText[]): Place | undefined {
  const parts = partsOf(texts);
  let offset = found.index;
  for (const [index, each] of texts.entries()) {
    const { length } = parts[index] ?? '';
    const start = offset - (length - each.text.length);
    const end = Math.min(start + found[0].length, each.text.length);
    if (offset < length || index === texts.length - 1) {
      return { in: each, start: Math.max(0, start), end: Math.max(0, end) };
    }
    offset -= length;
  }
  return undefined;
}

export function unlessTooSlow<T>(search: () => T): T | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof TooSlow) return undefined;
    throw error;
  }
}
