/** How the text to be scanned writes quotes and newlines: as themselves, or escaped in some way. */
export interface Spelling {
  decode(tag: string): string;
  /** The length of the `\r?\n` that begins at `at`, or 0. */
  newlineAfter(text: string, at: number): number;
  /** The length of the `\r?\n` that ends at `at`, or 0. */
  newlineBefore(text: string, at: number): number;
}

export const PLAIN: Spelling = {
  decode: (tag) => tag,
  newlineAfter: (text, at) => (text.startsWith('\r\n', at) ? 2 : Number(text[at] === '\n')),
  newlineBefore: (text, at) => (text.endsWith('\r\n', at) ? 2 : Number(text[at - 1] === '\n')),
};

/** One tag of a pair. Its span includes the newline just inside it. */
export interface Tag {
  start: number;
  end: number;
  /** An opening tag as written. A closing tag has none. */
  opening?: string;
}

export const ATTRIBUTE = / ([a-z_]+)="([^"<>\r\n]*)"/g;
const CLOSING = '</lorebook>';

function isOurs(tag: string): boolean {
  return /^<lorebook name="[^"]*" uid="/.test(tag) && tag.replace(ATTRIBUTE, '') === '<lorebook>';
}

/** The user's own `<lorebook>` markup, which will claim a closing tag. */
function isOtherOpening(tag: string): boolean {
  return /^<lorebook[> \t\r\n]/.test(tag) && !tag.endsWith('/>');
}

/** Finds the tags of our pairs, and our opening tags that have no partner, each in the order of the text. */
export function findTags(text: string, spelling: Spelling): { paired: Tag[]; unclosed: Tag[] } {
  const ours: Tag[] = [];
  const open: (Tag | 'other')[] = [];
  // No attempt reads past the next "<", which keeps the time linear.
  const anyTag = /<\/lorebook>|<lorebook[^<>]*>/y;

  for (let at = text.indexOf('<'); at !== -1; at = text.indexOf('<', at + 1)) {
    anyTag.lastIndex = at;
    const found = anyTag.exec(text)?.[0];
    if (!found) continue;
    const end = at + found.length;

    if (found === CLOSING) {
      if (typeof open.pop() !== 'object') continue;
      // In an empty pair, the one newline has gone to the opening tag.
      ours.push({ start: Math.max(at - spelling.newlineBefore(text, at), ours.at(-1)?.end ?? 0), end });
      continue;
    }
    const opening = spelling.decode(found);
    if (isOurs(opening)) {
      const tag = { start: at, end: end + spelling.newlineAfter(text, end), opening };
      ours.push(tag);
      open.push(tag);
    } else if (isOtherOpening(opening)) {
      open.push('other');
    }
  }

  const unclosed = open.filter((tag) => tag !== 'other');
  const alone = new Set(unclosed);
  return { paired: ours.filter((tag) => !alone.has(tag)), unclosed };
}
