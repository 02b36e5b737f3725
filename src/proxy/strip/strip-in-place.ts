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

/** Strips the inside of a string that is spelled as `JSON.stringify` would. Gives nothing if it has no pair. */
export function stripInPlace(bytes: Buffer): Buffer | undefined {
  const { paired } = findTags(jsonSource(bytes));
  if (!paired.length) return undefined;
  const mayBeGuarded = bytes.includes('&');
  const bare = Buffer.allocUnsafe(bytes.length);
  let size = 0;
  mapGaps(paired, bytes.length, (start, end, inside) => {
    if (inside && mayBeGuarded)
      size += bare.write(unguardLookalikes(bytes.toString('latin1', start, end)), size, 'latin1');
    else if (start < end) size += bytes.copy(bare, size, start, end);
  });
  return bare.subarray(0, size);
}
