import fs from 'node:fs';
import { parseJson } from '../strip/json-strings';
import { fieldsOf, firstText, listOf } from '../reply/fields';
import type { LoggedEntry } from './readable-request';

export type NamedEntry = Pick<LoggedEntry, 'name' | 'uid' | 'world'>;

/** In bytes. It holds the line of a request with some 20,000 entries. */
const TAIL = 4_000_000;

/** The entries of the last whole line of an index, if it has one. */
export function lastEntriesIn(index: string): NamedEntry[] | undefined {
  if (!fs.existsSync(index)) return undefined;
  const file = fs.openSync(index, 'r');
  try {
    const { size } = fs.fstatSync(file);
    const tail = Buffer.alloc(Math.min(size, TAIL));
    fs.readSync(file, tail, 0, tail.length, size - tail.length);
    for (let end = tail.length; end > 0;) {
      const start = tail.lastIndexOf('\n', end - 1);
      const { entries } = fieldsOf(parseJson(tail.toString('utf8', start + 1, end)));
      if (Array.isArray(entries)) {
        return listOf(entries).map(({ name, uid, world }) => ({
          name: firstText(name),
          uid: firstText(uid),
          world: firstText(world) || undefined,
        }));
      }
      end = start;
    }
    return undefined;
  } finally {
    fs.closeSync(file);
  }
}

/** Those of `entries` that `others` lack. Books count only if both requests' tags named them. */
export function missingFrom(others: NamedEntry[], entries: NamedEntry[]): NamedEntry[] {
  const haveBooks = [...others, ...entries].every(({ world }) => world !== undefined);
  const keyOf = ({ name, uid, world }: NamedEntry): string => JSON.stringify([name, uid, haveBooks && world]);
  const known = new Set(others.map(keyOf));
  return entries.filter((entry) => !known.has(keyOf(entry)));
}
