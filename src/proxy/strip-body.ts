/*
 * Strips the strings of a JSON body where they lie. Decoding and encoding a long prompt would cost more than
 * carrying it, so the scanner reads the bytes as Latin-1, escapes and all: every character of a tag is ASCII,
 * and no byte of a longer UTF-8 character is.
 */
import type { Names } from '../handshake/names';
import type { Spelling } from '../tags/scanner';
import { strip, stripSpelled } from '../tags/strip';
import { findStrings, isJsonAround, replaceSpans, type Span } from './json-strings';
import { METADATA_OPENING, takeMetadata } from './metadata';

export interface StrippedBody {
  pieces: Buffer[];
  /** From `ST_METADATA`. */
  names: Names;
}

/** As `JSON.stringify` writes a string. */
const JSON_SPELLING: Spelling = {
  decode: (tag) => JSON.parse(`"${tag}"`) as string,
  newlineAfter: (text, at) => (text.startsWith('\\r\\n', at) ? 4 : text.startsWith('\\n', at) ? 2 : 0),
  newlineBefore(text, at) {
    if (!endsWithEscape(text, at, 'n')) return 0;
    return endsWithEscape(text, at - 2, 'r') ? 4 : 2;
  },
};

function endsWithEscape(text: string, end: number, letter: string): boolean {
  if (text[end - 1] !== letter) return false;
  let backslashes = 0;
  while (text[end - 2 - backslashes] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

/**
 * What the scanner can't read in place: ASCII that is escaped without need (some clients write `<` as
 * `\u003c`, or `/` as `\/`), and all that JSON forbids in a string.
 */
const ODD_SPELLING = /[^ -\xff]|\\(?![\\"nrtbf]|u(?!00[0-7])[\da-fA-F]{4})/;

/** Removes our tags and `ST_METADATA` from every string. A body that is not JSON comes back as it is. */
export function stripBody(body: Buffer): StrippedBody {
  const untouched = { pieces: [body], names: {} };
  const strings = findStrings(body);
  const bracketFinders = [finder(body, '<'), finder(body, '\\u003')];
  const replacements: (Span & { bytes: Buffer })[] = [];
  let names: Names = {};

  try {
    for (const span of strings) {
      if (!bracketFinders.some((findsIn) => findsIn(span))) continue;
      const { bytes, found } = stripString(body, span);
      if (bytes) replacements.push({ ...span, bytes });
      if (found && !names.chat) names = { ...names, ...found };
    }
  } catch {
    return untouched;
  }
  if (!replacements.length || !isJsonAround(body, strings)) return untouched;
  return { pieces: replaceSpans(body, replacements), names };
}

/** Gives `bytes` if the string changes. Throws if it is not a JSON string. */
function stripString(body: Buffer, { start, end }: Span): { bytes?: Buffer; found?: Names } {
  const text = body.toString('latin1', start, end);
  if (!text.includes(METADATA_OPENING) && !ODD_SPELLING.test(text)) {
    const bare = stripSpelled(text, JSON_SPELLING);
    return bare.length === text.length ? {} : { bytes: Buffer.from(bare, 'latin1') };
  }
  const decoded = JSON.parse(body.toString('utf8', start - 1, end + 1)) as string;
  const metadata = takeMetadata(decoded);
  const bare = strip(metadata.text);
  return bare === decoded
    ? {}
    : { bytes: Buffer.from(JSON.stringify(bare).slice(1, -1)), found: metadata.names };
}

/** Says whether each span, asked in order, holds `needle`. All the answers together take one pass. */
function finder(body: Buffer, needle: string): (span: Span) => boolean {
  let next: number | undefined;
  return ({ start, end }) => {
    if (next === undefined || (next !== -1 && next < start)) next = body.indexOf(needle, start, 'latin1');
    return next !== -1 && next < end;
  };
}

/** SillyTavern copies the address, names and all, into the body for KoboldCpp and llama.cpp. */
export function withoutSegment(body: Buffer, segment: string): Buffer {
  if (!segment) return body;
  const found = [];
  for (let at = body.indexOf(segment); at !== -1; at = body.indexOf(segment, at + segment.length)) {
    found.push({ start: at, end: at + segment.length, bytes: Buffer.alloc(0) });
  }
  return found.length ? Buffer.concat(replaceSpans(body, found)) : body;
}
