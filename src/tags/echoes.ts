/*
 * A model that sees our tags may copy them into its reply. Only the very tags that its request carried are taken out
 * again. A stray tag is a blemish and a lost word is a fault, so whatever is in doubt stays.
 *
 * Each tag is decided from the text before it alone. SillyTavern notes places in a stream's text as it arrives, so
 * text that has been delivered must never change.
 */
import { unescapeValue } from './escapes';
import { ATTRIBUTE, isOtherOpening, plainSource } from './scanner';

const CLOSING = '</lorebook>';
/** The shortest start of an opening tag that can be nothing else. */
const OPENING_START = '<lorebook name="';
/** A fence of backticks, or a whole tag. */
const PIECES = /`{3,}|<\/?lorebook(?:\s[^<>]*)?>/g;
/** A closing tag is only being talked about if it follows an opening quotation mark or backtick. */
const QUOTING = /(^|[\s(])[`"'“‘«(]$/;

/** The ways in which a model copies opening tags: with the name, escaped or not, and any of the other attributes. */
export function copiesOf(openings: Iterable<string>): Set<string> {
  const copies = new Set<string>();
  for (const opening of openings) {
    const [name = '', ...others] = opening.match(ATTRIBUTE) ?? [];
    const lists = others.reduce((all, attribute) => all.flatMap((each) => [each, each + attribute]), ['']);
    for (const list of lists)
      copies.add(`<lorebook${name}${list}>`).add(unescapeValue(`<lorebook${name}${list}>`));
  }
  return copies;
}

/** An opening tag that waits for its closing tag. */
export interface OpenTag {
  /** It was a copy of ours, and was taken out. */
  isOurs: boolean;
  /** It stood at the end of its line, so its closing tag is expected at the start of one. */
  isBlock: boolean;
}

/** The text that a reply goes on from, and the tags that were still open at its end. */
export interface Beginning {
  text: string;
  open: OpenTag[];
}

export interface Cleaned {
  /** What a stream may deliver. It lacks an end that may still become a tag of ours. */
  settled: string;
  /** The reply, if it ends here. */
  whole: string;
  open: OpenTag[];
}

/** Takes out of `reply` each opening tag that is among `sent`, its closing tag, and the newline just inside either. */
export function withoutEchoes(
  reply: string,
  sent: ReadonlySet<string>,
  beginning: Beginning = { text: '', open: [] },
): Cleaned {
  const source = plainSource(reply);
  const open = [...beginning.open];
  let fence = (beginning.text.match(/`{3,}/g) ?? []).reduce(fenceAfter, 0);
  let [kept, from] = ['', 0];
  const keptUpTo = (end: number): string => kept + reply.slice(from, Math.max(from, end));
  const takeOut = (start: number, end: number): void => {
    kept = keptUpTo(start);
    from = end;
  };
  const followsBacktick = (at: number): boolean => (reply[at - 1] ?? beginning.text.at(-1)) === '`';

  for (const { 0: piece, index: start } of reply.matchAll(PIECES)) {
    const end = start + piece.length;
    if (piece.startsWith('`')) fence = fenceAfter(fence, piece);
    if (fence) continue;
    const isBlock = /^[\r\n]?$/.test(reply.charAt(end));

    if (piece === CLOSING) {
      const at = partnerOfClosing(open, reply, start);
      if (at >= 0 && open.splice(at)[0]?.isOurs) takeOut(start - source.newlineBefore(start), end);
    } else if (sent.has(piece) && !followsBacktick(start)) {
      open.push({ isOurs: true, isBlock });
      takeOut(start, end + source.newlineAfter(end));
    } else if (open.length && isOtherOpening(piece) && !/[ `]/.test(reply.charAt(end))) {
      // Markup of the model's own, inside a copy. In "a <lorebook> tag", the space shows that nothing is opened.
      open.push({ isOurs: false, isBlock: isBlock && reply[start - 1] === '\n' });
    }
  }

  const all = keptUpTo(reply.length);
  if (fence) return { settled: all, whole: all, open };
  const closesOurs = (at: number): boolean => !!open[partnerOfClosing(open, reply, at)]?.isOurs;
  const start = reply.lastIndexOf('<');
  const cut = start < from || reply.endsWith('>') ? '' : reply.slice(start);

  if (cut && CLOSING.startsWith(cut) && closesOurs(start)) {
    const settled = keptUpTo(start - source.newlineBefore(start));
    return { settled, whole: canOnlyCloseOurs(cut, beginning.text + reply) ? settled : all, open };
  }
  if (cut && !followsBacktick(start) && [...sent].some((tag) => tag.startsWith(cut))) {
    const settled = keptUpTo(start);
    return { settled, whole: cut.startsWith(OPENING_START) ? settled : all, open };
  }
  const newline = /\r?\n?$/.exec(reply.slice(-2))?.[0].length ?? 0;
  return { settled: closesOurs(reply.length) ? keptUpTo(reply.length - newline) : all, whole: all, open };
}

/** Returns the length of the fence that is open after a run of backticks, or 0. */
const fenceAfter = (fence: number, { length }: string): number =>
  !fence ? length : length >= fence ? 0 : fence;

/** Returns the place in `open` of the tag that a closing tag at `start` would close, or -1 if it is only talk. */
function partnerOfClosing(open: OpenTag[], reply: string, start: number): number {
  const before = reply.slice(Math.max(0, start - 3), start);
  if (QUOTING.test(before)) return -1;
  if (/[\r\n]$/.test(before)) return open.findLastIndex(({ isOurs, isBlock }) => isOurs || isBlock);
  // As in "each ends with </lorebook>".
  return open.at(-1)?.isBlock && /\p{L} $/u.test(before) ? -1 : open.length - 1;
}

/** `</lore` may as well close the model's own `<lore>`. */
const canOnlyCloseOurs = (cut: string, text: string): boolean =>
  cut.length > 1 && !new RegExp(`<(?!/|lorebook[\\s>])${cut.slice(2)}`).test(text);
