/*
 * A report does not store the chat's text, and messages can be deleted, moved or edited later. So it keeps hashes, by
 * which it knows its messages again. To stay small, a saved report has one hash for each block of messages.
 */
import { append } from '../../../lore/needles';

export interface Prints {
  /** How many messages the report covers, and how many of them each hash does. */
  count: number;
  size: number;
  hashes: number[];
}

const SAVED_BLOCKS = 24;

const hashOfBlock = (hashes: number[], start: number, size: number): number =>
  hashes.slice(start, start + size).reduce((sum, hash) => (Math.imul(sum, 31) + hash) & 0x3fffffff, 0);

/** The last block overlaps the one before it, so that all have one size. */
const startOf = (block: number, { count, size }: Omit<Prints, 'hashes'>): number =>
  Math.min(block * size, count - size);

export const printsOf = (hashes: number[]): Prints => ({
  count: hashes.length,
  size: 1,
  hashes: hashes.map((hash) => hash & 0x3fffffff),
});

/** Takes prints with a hash for each message. */
export function inBlocks({ count, hashes }: Prints): Prints {
  const size = Math.ceil(count / SAVED_BLOCKS) || 1;
  const blocks = Array.from({ length: Math.ceil(count / size) }, (_, block) =>
    startOf(block, { count, size }),
  );
  return { count, size, hashes: blocks.map((start) => hashOfBlock(hashes, start, size)) };
}

/** Maps the index that each message has `now` to the one that it had in the report. One that is not recognised is missing. */
export function formerIndexes(then: Prints, now: Prints): Map<number, number> {
  const places = new Map<number, number[]>();
  for (let start = 0; start + then.size <= now.count; start++)
    append(places, hashOfBlock(now.hashes, start, then.size), start);

  const former = new Map<number, number>();
  let shift = 0;
  then.hashes.forEach((hash, block) => {
    const start = startOf(block, then);
    // A text such as "Continue" stands in many places, and is taken to have moved with the message before it.
    const [only, another] = places.get(hash) ?? [];
    const hasStayed = start + shift >= 0 && hashOfBlock(now.hashes, start + shift, then.size) === hash;
    if (!hasStayed && (only === undefined || another !== undefined || former.has(only + then.size - 1)))
      return;
    if (!hasStayed) shift = (only ?? 0) - start;
    for (let index = start; index < start + then.size; index++) former.set(index + shift, index);
  });
  return former;
}
