import { strip } from '../tags/strip';
import { piecesOf, squeeze } from './pieces';
import type { Layout, LoreEntry } from './types';

/** `unclear`: the words are there, but the chat or another text could have brought them. */
export type Finding = { is: 'present'; offset: number } | { is: 'absent' } | { is: 'unclear' };

/** Joins texts so that no search can match across two of them. */
const joined = (texts: string[]): string => texts.map((text) => squeeze(strip(text))).join('\n');

function offsetsOf(piece: string, text: string): number[] {
  const offsets = [];
  for (let at = text.indexOf(piece); at !== -1; at = text.indexOf(piece, at + piece.length)) offsets.push(at);
  return offsets;
}

/**
 * Returns a function that looks for an entry in a prompt by its words alone. They show it only if they
 * stand there more often than the other texts, and the `rivals` that could be there too, account for.
 */
export function findByWords(
  rivals: LoreEntry[],
  prompt: string[],
  layout: Layout,
): (entry: LoreEntry) => Finding {
  const text = joined(prompt);
  const rivalSet = new Set(rivals);
  const others = joined([...layout.otherTexts, ...rivals.map((entry) => entry.content)]);
  const claimed = new Set<number>();

  /** Of several places, the entry's is one that is neither part of a longer text nor another entry's. */
  function claim(piece: string, offsets: number[], elsewhere: number[]): number {
    const inLongerText = (at: number): boolean =>
      elsewhere.some((known) => {
        const from = others.lastIndexOf('\n', known) + 1;
        const end = others.indexOf('\n', known);
        const whole = others.slice(from, end === -1 ? undefined : end);
        return whole !== piece && text.startsWith(whole, at - (known - from));
      });
    const [first = 0] = offsets;
    const offset = offsets.find((at) => !claimed.has(at) && !inLongerText(at)) ?? first;
    claimed.add(offset);
    return offset;
  }

  return (entry) => {
    const own = rivalSet.has(entry) ? joined([entry.content]) : '';
    const pieces = piecesOf(entry, layout.speakers).map((piece) => {
      const offsets = offsetsOf(piece, text);
      const elsewhere = offsets.length ? offsetsOf(piece, others) : [];
      const unexplained = offsets.length > elsewhere.length - offsetsOf(piece, own).length;
      return { piece, offsets, elsewhere, shown: offsets.length > 0 && unexplained };
    });
    const shown = pieces.find((each) => each.shown);
    if (pieces.some(({ offsets }) => !offsets.length)) return { is: shown ? 'unclear' : 'absent' };
    if (!shown) return { is: pieces.length ? 'unclear' : 'absent' };
    return { is: 'present', offset: claim(shown.piece, shown.offsets, shown.elsewhere) };
  };
}
