const BACKSLASH = 0x5c;
/** Small enough for V8's fast heap. */
const WINDOW = 32 * 1024;

/** The inside of a JSON string, as offsets into the body. */
export interface Span {
  start: number;
  end: number;
}

/** Finds the strings of a JSON text without decoding it. A body that is not JSON gives spans all the same. */
export function findStrings(body: Buffer): Span[] {
  const spans: Span[] = [];
  let start: number | undefined;
  // Dialogue is full of quotes, and each search of a string costs a third of one of a Buffer.
  for (let offset = 0; offset < body.length; offset += WINDOW) {
    const window = body.toString('latin1', offset, offset + WINDOW);
    for (let at = window.indexOf('"'); at !== -1; at = window.indexOf('"', at + 1)) {
      if (start === undefined) {
        start = offset + at + 1;
      } else if (!isEscaped(body, offset + at)) {
        spans.push({ start, end: offset + at });
        start = undefined;
      }
    }
  }
  return spans;
}

export function isEscaped(body: Buffer, at: number): boolean {
  let before = at;
  while (body[before - 1] === BACKSLASH) before--;
  return (at - before) % 2 === 1;
}

export type Replacement = Span & { pieces: Buffer[] };

/** The body in pieces, with each span replaced. The rest is not copied. */
export function replaceSpans(body: Buffer, replacements: Replacement[]): Buffer[] {
  const all: Buffer[] = [];
  let from = 0;
  for (const { start, end, pieces } of replacements) {
    all.push(body.subarray(from, start), ...pieces);
    from = end;
  }
  all.push(body.subarray(from));
  return all;
}

/** Parses JSON as clients write it: some add a byte order mark, and Python writes NaN and Infinity. */
export function parseJson(text: string): unknown {
  const lenient = (): string => text.replace(/^\uFEFF/, '').replace(/-?(NaN|Infinity)(?=\s*[,\]}])/g, 'null');
  return tryToParse(text) ?? tryToParse(lenient());
}

function tryToParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether all that lies between the strings is JSON. Their insides, the bulk of a body, are not read. */
export function isJsonAround(body: Buffer, strings: Span[]): boolean {
  const skeleton = Buffer.allocUnsafe(
    strings.reduce((size, { start, end }) => size - (end - start), body.length),
  );
  let from = 0;
  let to = 0;
  for (const { start, end } of [...strings, { start: body.length, end: body.length }]) {
    while (from < start) skeleton[to++] = body[from++] ?? 0;
    from = end;
  }
  return parseJson(skeleton.toString()) !== undefined;
}

/** Where a text stops being JSON. The parser's own message can quote the text, which may hold a key. */
export function whyNotJson(text: string): string {
  try {
    JSON.parse(text);
    return 'it could not be read';
  } catch (error) {
    return (error as Error).message.replace(/, (\.\.\.)?"[^]*/, '').replace(/^"[^]*/, 'it is no JSON value');
  }
}
