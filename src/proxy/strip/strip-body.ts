import { strip } from '../../tags/strip';
import { findStrings, isEscaped, isJsonAround, replaceSpans, type Replacement } from './json-strings';
import { METADATA_OPENING, summed, takeMetadata, type Metadata } from './metadata';
import { stripInPlace } from './strip-in-place';

export interface StrippedBody extends Metadata {
  pieces: Buffer[];
  /** The body holds tags, but is not JSON. */
  tagsLeft: boolean;
}

const BRACKET = '<'.charCodeAt(0);
const SLASH = '/'.charCodeAt(0);
/** The start of one of our opening tags, with or without the escapes of JSON. No try reads past the next one's start. */
const OUR_TAG = /(<|\\u003c)lorebook name=(\\*"|\\u0022)(?:(?!\\u003c)[^<>\n]){0,9999}? uid=/i;
/** Some clients write "<" as \u003c. A search is quickest when its first character is rare. */
const ESCAPED_BRACKETS = ['003c', '003C'];

/**
 * What SillyTavern does not write, and only decoding gets right: another extension's metadata, needless
 * escapes, and the raw control characters of JSON that was put together by hand.
 */
function isUnusual(bytes: Buffer): boolean {
  const has = (text: string, rarePart = text): boolean => bytes.includes(rarePart) && bytes.includes(text);
  // Backslashes are common in dialogue, and slashes are not.
  for (let at = bytes.indexOf(SLASH); at !== -1; at = bytes.indexOf(SLASH, at + 1))
    if (isEscaped(bytes, at)) return true;
  return has(METADATA_OPENING, '_MET') || has('\\u00', '00') || has('\n') || has('\r') || has('\t');
}

/** Removes our tags and `ST_METADATA` from every string. A body that is not JSON comes back as it is. */
export function stripBody(body: Buffer): StrippedBody {
  const strings = findStrings(body);
  const escapedBrackets = ESCAPED_BRACKETS.filter((spelling) => body.includes(spelling));
  const replacements: Replacement[] = [];
  const blocks: Metadata[][] = [];

  function stripDecoded(bytes: Buffer): Buffer[] | undefined {
    const text = JSON.parse(`"${bytes.toString()}"`) as string;
    const metadata = takeMetadata(text);
    blocks.push(metadata.blocks);
    const bare = strip(metadata.text);
    return bare === text ? undefined : [Buffer.from(JSON.stringify(bare).slice(1, -1))];
  }

  try {
    let bracket = body.indexOf(BRACKET);
    for (const span of strings) {
      if (bracket !== -1 && bracket < span.start) bracket = body.indexOf(BRACKET, span.start);
      const hasBracket = bracket !== -1 && bracket < span.end;
      if (!hasBracket && !escapedBrackets.length) continue;
      const bytes = body.subarray(span.start, span.end);
      if (!hasBracket && !escapedBrackets.some((spelling) => bytes.includes(spelling))) continue;
      const pieces = isUnusual(bytes) ? stripDecoded(bytes) : stripInPlace(bytes);
      if (pieces) replacements.push({ ...span, pieces });
    }
    if (isJsonAround(body, strings)) {
      return {
        pieces: replacements.length ? replaceSpans(body, replacements) : [body],
        ...summed(blocks.flat()),
        tagsLeft: false,
      };
    }
  } catch {
    // A string that can't be parsed is one more way not to be JSON.
  }
  return {
    pieces: [body],
    names: {},
    tagsLeft: body.includes('lorebook name=') && OUR_TAG.test(body.toString('latin1')),
  };
}

/** SillyTavern copies the address, names and all, into the body for KoboldCpp and llama.cpp. */
export function withoutSegment(body: Buffer, segment: string): Buffer {
  if (!segment) return body;
  const found = [];
  for (let at = body.indexOf(segment); at !== -1; at = body.indexOf(segment, at + segment.length)) {
    found.push({ start: at, end: at + segment.length, pieces: [] });
  }
  return found.length ? Buffer.concat(replaceSpans(body, found)) : body;
}
