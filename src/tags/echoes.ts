/*
 * A model that sees our tags may copy them into its reply. Only the very tags that its request carried are taken out
 * again. A stray tag is a blemish and a lost word is a fault, so whatever is in doubt stays.
 */
import { unescapeValue } from './escapes';
import { ATTRIBUTE, isOtherOpening, plainSource } from './scanner';

const CLOSING = '</lorebook>';
/** The shortest start of an opening tag that can be nothing else. */
const OPENING_START = '<lorebook name="';
/** A closed fence of backticks, a whole tag, or what may be a tag that the text's end has cut. */
const PIECES = /(?<!`)(`{3,})(?!`)[^]*?\1|<\/?lorebook(?:\s[^<>]*)?>|<[/l][^<>]*$/g;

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

/**
 * Takes out of `reply` each opening tag that is among `sent`, the closing tag of each of those, and the newline just
 * inside either. `before` is the text that the reply goes on from, which may have opened a fence.
 */
export function withoutEchoes(reply: string, sent: ReadonlySet<string>, before = ''): string {
  const text = before + reply;
  const source = plainSource(text);
  /** For each tag that is open, whether it went. */
  const open: boolean[] = [];
  let kept = '';
  let from = before.length;
  const takeOut = (start: number, end: number): void => {
    kept += text.slice(from, Math.max(from, start));
    from = end;
  };

  for (const { 0: piece, 1: fence, index: start } of text.matchAll(PIECES)) {
    const end = start + piece.length;
    const followsBacktick = text[start - 1] === '`';
    if (fence || start < before.length || (followsBacktick && text[end] === '`')) continue;

    if (piece === CLOSING) {
      if (open.pop()) takeOut(start - source.newlineBefore(start), end);
    } else if (piece.endsWith('>')) {
      const goes = sent.has(piece) && !followsBacktick;
      if (isOtherOpening(piece)) open.push(goes);
      if (goes) takeOut(start, end + source.newlineAfter(end));
    } else if (!followsBacktick) {
      if (open.at(-1) && beginsOurClosing(piece, text)) takeOut(start - source.newlineBefore(start), end);
      if (piece.startsWith(OPENING_START) && [...sent].some((tag) => tag.startsWith(piece)))
        takeOut(start, end);
    }
  }
  return kept + text.slice(from);
}

/** `</lore` may as well close the model's own `<lore>`. */
const beginsOurClosing = (piece: string, text: string): boolean =>
  CLOSING.startsWith(piece) && !new RegExp(`<(?!/|lorebook[\\s>])${piece.slice(2)}`).test(text);
