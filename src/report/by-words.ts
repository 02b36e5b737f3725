import { strip } from '../tags/strip';
import type { Sighting } from './by-tags';
import { blocksOf, piecesOf, squeeze } from './pieces';
import type { LoreEntry } from '../lore/entries';
import type { Surroundings } from './types';

/** `unclear`: the words are there, but the chat or another text could have brought them. */
export type Presence = Sighting | 'absent' | 'unclear';

/** Stands between joined texts, so that no search can match across two of them. */
const GAP = '\0';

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
  surroundings: Surroundings,
): (entry: LoreEntry) => Presence {
  // SillyTavern adds speaker labels to the chat and cuts them out of examples, so they prove nothing.
  const wordsOf = (text: string): string =>
    squeeze(surroundings.speakers.reduce((rest, name) => rest.replaceAll(`${name}:`, ''), text));
  const joined = (texts: string[]): string => texts.map((text) => wordsOf(strip(text))).join(GAP);

  const text = joined(prompt);
  const boilerplate = joined(surroundings.boilerplate);
  const rivalSet = new Set(rivals);
  const others = joined([...surroundings.otherTexts, ...rivals.map((entry) => entry.content)]);
  const claimed = new Set<number>();

  /** Of several places, the entry's is one that is neither part of a longer text nor another entry's. */
  function claim(piece: string): number {
    const [offsets, elsewhere] = [offsetsOf(piece, text), offsetsOf(piece, others)];
    const inLongerText = (at: number): boolean =>
      elsewhere.some((known) => {
        const from = others.lastIndexOf(GAP, known) + 1;
        const end = others.indexOf(GAP, known);
        const whole = others.slice(from, end === -1 ? undefined : end);
        return whole !== piece && text.startsWith(whole, at - (known - from));
      });
    const [first = 0] = offsets;
    const offset = offsets.find((at) => !claimed.has(at) && !inLongerText(at)) ?? first;
    claimed.add(offset);
    return offset;
  }

  /** Takes a line, since SillyTavern joins texts with newlines, and two of them could spell a longer piece. */
  function onlyEntryExplains(line: string, own: string): boolean {
    const count = (where: string): number => offsetsOf(line, where).length;
    return !boilerplate.includes(line) && count(text) > count(others) - count(own);
  }

  return (entry) => {
    const own = rivalSet.has(entry) ? joined([entry.content]) : '';
    const blocks = blocksOf(entry)
      .map((block) => piecesOf(block, surroundings.speakers).map(wordsOf).filter(Boolean))
      .filter((pieces) => pieces.length);
    const found = new Set(blocks.flat().filter((piece) => text.includes(piece)));
    const missing = blocks.filter((pieces) => pieces.some((piece) => !found.has(piece)));
    const shown = [...found].find((piece) => piece.split('\n').some((line) => onlyEntryExplains(line, own)));
    if (shown) return missing.length ? 'unclear' : { offset: claim(shown), content: entry.content };
    return blocks.length && missing.length === blocks.length ? 'absent' : 'unclear';
  };
}
