/** Text to be scanned. The proxy has one that reads a JSON string in place, escapes and all. */
export interface Source {
  indexOf(bracket: '<' | '>', from: number): number;
  /** The text between two offsets, decoded. */
  read(start: number, end: number): string;
  /** The length of the `\r?\n` that begins at `at`, or 0. */
  newlineAfter(at: number): number;
  /** The length of the `\r?\n` that ends at `at`, or 0. */
  newlineBefore(at: number): number;
}

export const plainSource = (text: string): Source => ({
  indexOf: (bracket, from) => text.indexOf(bracket, from),
  read: (start, end) => text.slice(start, end),
  newlineAfter: (at) => (text.startsWith('\r\n', at) ? 2 : Number(text[at] === '\n')),
  newlineBefore: (at) => (text.endsWith('\r\n', at) ? 2 : Number(text[at - 1] === '\n')),
});

/** One tag of a pair. Its span includes the newline just inside it. */
export interface Tag {
  start: number;
  end: number;
  /** An opening tag as written. A closing tag has none. */
  opening?: string;
}

/** A quick test. Text that fails it has no tag of ours. */
export const mayHoldTags = (text: string): boolean => text.includes('<lorebook ');

export const ATTRIBUTE = / ([a-z_]+)="([^"<>\r\n]*)"/g;

export function isOurs(tag: string): boolean {
  // One pattern for any number of attributes would overflow the stack on very many.
  const more = tag.replace(/^<lorebook name="[^"\r\n]*" uid="[^"\r\n]*"/, '');
  return more === '>' || more.replace(ATTRIBUTE, '') === '>';
}

/** The user's own `<lorebook>` markup, which will claim a closing tag. */
export function isOtherOpening(tag: string): boolean {
  return /^<lorebook[> \t\r\n]/.test(tag) && !tag.endsWith('/>');
}

/** Finds the tags of our pairs, and our opening tags that have no partner, each in the order of the text. */
export function findTags(source: Source): { paired: Tag[]; unclosed: Tag[] } {
  const ours: Tag[] = [];
  const open: (Tag | 'other')[] = [];

  // Neither search ever goes back, which keeps the time linear.
  for (let next = source.indexOf('<', 0), end = 0; next !== -1;) {
    const start = next;
    next = source.indexOf('<', start + 1);
    if (end <= start) end = source.indexOf('>', start) + 1;
    if (!end) break;
    if (next !== -1 && next < end) continue;

    const found = source.read(start, end);
    if (found === '</lorebook>') {
      if (typeof open.pop() !== 'object') continue;
      // In an empty pair, the one newline has gone to the opening tag.
      ours.push({ start: Math.max(start - source.newlineBefore(start), ours.at(-1)?.end ?? 0), end });
    } else if (isOurs(found)) {
      const tag = { start, end: end + source.newlineAfter(end), opening: found };
      ours.push(tag);
      open.push(tag);
    } else if (isOtherOpening(found)) {
      open.push('other');
    }
  }

  const unclosed = open.filter((tag) => tag !== 'other');
  const alone = new Set(unclosed);
  return { paired: ours.filter((tag) => !alone.has(tag)), unclosed };
}

/** Maps the stretch before each tag, and the one after the last, saying whether it is inside a pair. */
export function mapGaps<T>(
  tags: readonly Tag[],
  length: number,
  map: (start: number, end: number, inside: boolean) => T,
): T[] {
  let from = 0;
  let depth = 0;
  const gaps = tags.map((tag) => {
    const gap = map(from, tag.start, depth > 0);
    depth += tag.opening ? 1 : -1;
    from = tag.end;
    return gap;
  });
  gaps.push(map(from, length, false));
  return gaps;
}
