// Finds what the user has typed into the search.
import type { Excerpt } from '../scan/data/reasons';
import { excerptAt } from '../scan/keys/excerpt';
import { escapeRegex } from '../scan/keys/regex-jobs';

/** Chinese, Japanese and Thai put no space between words, and Korean none before a particle. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Hangul}';
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;

export type Find = (text: string) => Excerpt | undefined;

export interface Search {
  /** "compass" is found in "a compass", and not in "compassion". */
  whole: Find;
  anywhere: Find;
}

export function searchFor(query: string): Search {
  const words = escapeRegex(query.trim()).replace(/\s+/g, '\\s+');
  const finding = (pattern: string): Find => {
    const regex = new RegExp(pattern, 'iu');
    return (text) => {
      const found = regex.exec(text);
      return found ? excerptAt(text, found.index, found.index + found[0].length) : undefined;
    };
  };
  // A word's edge is anywhere but between two letters of a script that has spaces.
  const edge = `(?!(?<=${LETTER})${LETTER})`;
  return { whole: finding(edge + words + edge), anywhere: finding(words) };
}
