import type { Excerpt } from '../data/reasons';
import { UNKNOWN_TEXT } from '../macros/unknown';

/** Characters on each side of a match in its excerpt. */
const AROUND = 30;

export function excerptAt(text: string, start: number, end: number): Excerpt {
  const tidy = (part: string): string => part.replace(/\s+/g, ' ').replaceAll(UNKNOWN_TEXT, '…');
  // Where the excerpt is cut, it loses the broken word, or half a character.
  const before =
    start > AROUND
      ? `…${text.slice(start - AROUND, start).replace(/^\S{0,12}\s|^\p{Cs}/u, '')}`
      : text.slice(0, start);
  const after =
    text.length - end > AROUND
      ? `${text.slice(end, end + AROUND).replace(/\s\S{0,12}$|\p{Cs}$/u, '')}…`
      : text.slice(end);
  const lead = tidy(before);
  const matched = tidy(text.slice(start, Math.min(end, start + 4 * AROUND)));
  const excerpt = lead + matched + (end - start > 4 * AROUND ? '…' : tidy(after));
  return { excerpt, match: [lead.length, lead.length + matched.length] };
}
