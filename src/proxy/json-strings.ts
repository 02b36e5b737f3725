const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** The inside of a JSON string, as offsets into the body. */
export interface Span {
  start: number;
  end: number;
}

/** Finds the strings of a JSON text without decoding it. A body that is not JSON gives spans all the same. */
export function findStrings(body: Buffer): Span[] {
  const spans: Span[] = [];
  for (let open = body.indexOf(QUOTE); open !== -1;) {
    let close = body.indexOf(QUOTE, open + 1);
    while (close !== -1 && isEscaped(body, close)) close = body.indexOf(QUOTE, close + 1);
    if (close === -1) break;
    spans.push({ start: open + 1, end: close });
    open = body.indexOf(QUOTE, close + 1);
  }
  return spans;
}

function isEscaped(body: Buffer, at: number): boolean {
  let before = at;
  while (body[before - 1] === BACKSLASH) before--;
  return (at - before) % 2 === 1;
}

/** The body in pieces, with each span's bytes replaced. The rest is not copied. */
export function replaceSpans(body: Buffer, replacements: (Span & { bytes: Buffer })[]): Buffer[] {
  let from = 0;
  const pieces = replacements.flatMap(({ start, end, bytes }) => {
    const before = body.subarray(from, start);
    from = end;
    return [before, bytes];
  });
  return [...pieces, body.subarray(from)];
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
