/*
 * Decoding and encoding a long prompt would cost more than carrying it, so the scanner reads the bytes of a
 * JSON string where they lie. Brackets and escapes are ASCII, and no byte of a longer UTF-8 character is.
 */
import { unguardLookalikes } from '../../tags/escapes';
import { findTags, mapGaps, type Source } from '../../tags/scanner';
import { isEscaped } from './json-strings';

const codeOf = (character: string): number => character.charCodeAt(0);

function jsonSource(bytes: Buffer): Source {
  const isEscape = (at: number, letter: string): boolean =>
    bytes[at + 1] === codeOf(letter) && isEscaped(bytes, at + 1);
  return {
    indexOf: (bracket, from) => bytes.indexOf(codeOf(bracket), from),
    read(start, end) {
      const text = bytes.toString('latin1', start, end);
      return text.includes('\\') ? (JSON.parse(`"${text}"`) as string) : text;
    },
    newlineAfter: (at) => (isEscape(at, 'n') ? 2 : isEscape(at, 'r') && isEscape(at + 2, 'n') ? 4 : 0),
    newlineBefore: (at) => (isEscape(at - 2, 'n') ? (isEscape(at - 4, 'r') ? 4 : 2) : 0),
  };
}

/** Short stretches are joined, since each piece costs a write. A long one costs more to copy. */
const LONG = 16 * 1024;

/** Strips the inside of a string that is spelled as `JSON.stringify` would. Gives nothing if it has no pair. */
export function stripInPlace(bytes: Buffer): Buffer[] | undefined {
  const { paired } = findTags(jsonSource(bytes));
  if (!paired.length) return undefined;
  const mayBeGuarded = bytes.includes('&');
  const isJoined = (start: number, end: number, inside: boolean): boolean =>
    end - start < LONG || (inside && mayBeGuarded);
  const sizes = mapGaps(paired, bytes.length, (start, end, inside) =>
    isJoined(start, end, inside) ? end - start : 0,
  );
  const joined = Buffer.allocUnsafe(sizes.reduce((sum, size) => sum + size));
  const pieces: Buffer[] = [];
  let [from, to] = [0, 0];

  mapGaps(paired, bytes.length, (start, end, inside) => {
    if (!isJoined(start, end, inside)) {
      pieces.push(joined.subarray(from, to), bytes.subarray(start, end));
      from = to;
    } else if (inside && mayBeGuarded) {
      to += joined.write(unguardLookalikes(bytes.toString('latin1', start, end)), to, 'latin1');
    } else if (start < end) to += bytes.copy(joined, to, start, end);
  });
  return [...pieces, joined.subarray(from, to)];
}
