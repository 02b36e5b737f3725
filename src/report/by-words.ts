import { strip } from '../tags/strip';
import { blocksOf, piecesOf, squeeze } from './pieces';
import type { Layout, LoreEntry } from './types';

/** `unclear`: the words are there, but the chat or another text could have brought them. */
export type Finding = { is: 'present'; offset: number } | { is: 'absent' } | { is: 'unclear' };

/** Where a piece of an entry stands in the prompt, and among the other texts. */
interface Trace {
  piece: string;
  offsets: number[];
  elsewhere: number[];
  /** Only the entry can have put it there. */
  shown: boolean;
}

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
  // SillyTavern adds speaker labels to the chat and cuts them out of examples, so they prove nothing.
  const wordsOf = (text: string): string =>
    squeeze(layout.speakers.reduce((rest, name) => rest.replaceAll(`${name}:`, ''), text));
  /** Joins texts so that no search can match across two of them. */
  const joined = (texts: string[]): string => texts.map((text) => wordsOf(strip(text))).join('\n');

  const text = joined(prompt);
  const boilerplate = joined(layout.boilerplate);
  const rivalSet = new Set(rivals);
  const others = joined([...layout.otherTexts, ...rivals.map((entry) => entry.content)]);
  const claimed = new Set<number>();

  /** Of several places, the entry's is one that is neither part of a longer text nor another entry's. */
  function claim({ piece, offsets, elsewhere }: Trace): number {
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

  function trace(piece: string, own: string): Trace {
    const offsets = offsetsOf(piece, text);
    const elsewhere = offsets.length ? offsetsOf(piece, others) : [];
    const explained = Math.max(0, elsewhere.length - offsetsOf(piece, own).length);
    return { piece, offsets, elsewhere, shown: offsets.length > explained && !boilerplate.includes(piece) };
  }

  return (entry) => {
    const own = rivalSet.has(entry) ? joined([entry.content]) : '';
    const blocks = blocksOf(entry)
      .map((block) => piecesOf(block, layout.speakers).map(wordsOf).filter(Boolean))
      .filter((pieces) => pieces.length)
      .map((pieces) => pieces.map((piece) => trace(piece, own)));
    const missing = blocks.filter((traces) => traces.some(({ offsets }) => !offsets.length));
    const shown = blocks.flat().find((each) => each.shown);
    if (shown) return missing.length ? { is: 'unclear' } : { is: 'present', offset: claim(shown) };
    return { is: blocks.length && missing.length === blocks.length ? 'absent' : 'unclear' };
  };
}
