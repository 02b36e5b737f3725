import type { Names } from '../../handshake/names';
import { strip } from '../../tags/strip';
import {
  findStrings,
  isEscaped,
  isJsonAround,
  replaceSpans,
  type Replacement,
  type Span,
} from './json-strings';
import { METADATA_OPENING, takeMetadata } from './metadata';
import { stripInPlace } from './strip-in-place';

export interface StrippedBody {
  pieces: Buffer[];
  /** From `ST_METADATA`. */
  names: Names;
}

/** Removes our tags and `ST_METADATA` from every string. A body that is not JSON comes back as it is. */
export function stripBody(body: Buffer): StrippedBody {
  const untouched = { pieces: [body], names: {} };
  const strings = findStrings(body);
  const around = (at: number, before: number, length: number): string =>
    body.toString('latin1', Math.max(0, at - before), at - before + length);
  // Each search is for the character of its pattern that is rarest in prose.
  const hasBracket = finder(body, '<');
  // Some clients write "<" as \u003c, or "/" as \/.
  const hasEscapedAscii = finder(
    body,
    '00',
    (at) => isEscaped(body, at - 1) && /u00[0-7]/.test(around(at, 1, 4)),
  );
  const needsDecoding = [
    finder(body, '/', (at) => isEscaped(body, at)),
    finder(body, '_MET', (at) => around(at, 3, METADATA_OPENING.length) === METADATA_OPENING),
    // Parsing will refuse these, which is how JSON that was put together by hand goes wrong.
    ...['\n', '\r', '\t'].map((control) => finder(body, control)),
  ];
  const replacements: Replacement[] = [];
  let names: Names = {};

  const stripDecoded = ({ start, end }: Span): Buffer[] | undefined => {
    const text = JSON.parse(body.toString('utf8', start - 1, end + 1)) as string;
    const metadata = takeMetadata(text);
    if (!names.chat) names = { ...names, ...metadata.names };
    const bare = strip(metadata.text);
    return bare === text ? undefined : [Buffer.from(JSON.stringify(bare).slice(1, -1))];
  };

  try {
    for (const span of strings) {
      const escaped = hasEscapedAscii(span);
      if (!escaped && !hasBracket(span)) continue;
      const decode = escaped || needsDecoding.some((has) => has(span));
      const pieces = decode ? stripDecoded(span) : stripInPlace(body.subarray(span.start, span.end));
      if (pieces) replacements.push({ ...span, pieces });
    }
  } catch {
    return untouched;
  }
  if (!replacements.length || !isJsonAround(body, strings)) return untouched;
  return { pieces: replaceSpans(body, replacements), names };
}

/** Says whether each span, asked in order, holds a `needle` that `fits`. All the answers take one pass. */
function finder(body: Buffer, needle: string, fits?: (at: number) => boolean): (span: Span) => boolean {
  const bytes = Buffer.from(needle);
  let next: number | undefined;
  return ({ start, end }) => {
    if (next === undefined || (next !== -1 && next < start)) next = body.indexOf(bytes, start);
    while (next !== -1 && next < end && fits?.(next) === false) next = body.indexOf(bytes, next + 1);
    return next !== -1 && next < end;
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
