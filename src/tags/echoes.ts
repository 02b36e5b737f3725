// A model that sees our tags may copy them into its reply.
import { isOtherOpening, isOurs } from './scanner';

const CODE = /(?<fence>`{3,}|~{3,})[^]*?(?:\k<fence>|$)|`[^`\n]+`/;
const WHOLE_TAG = /(?<opening><lorebook(?:\s[^<>]*)?>)(?:\r?\n)?|(?<closing>(?:\r?\n)?<\/lorebook>)/;
/** The reply was stopped in the middle of a tag, or has come only so far. */
const CUT_TAG = /(?<cut>(?:\r?\n)?<\/lore[bok]*$|<lore[bok]*(?: (?:n|na|nam|name|name=[^<>\n]*)?)?$)/;
const PIECES = new RegExp([CODE, WHOLE_TAG, CUT_TAG].map(({ source }) => source).join('|'), 'g');

/** Takes out the tags of our format that end after `from`, paired or not. Their text stays, and so does all code. */
export function withoutEchoes(reply: string, from = 0): string {
  /** For each open tag, whether it stays. Its closing tag does the same. */
  const open: boolean[] = [];
  return reply.replace(PIECES, (piece, ...rest: unknown[]) => {
    const { opening, closing, cut } = rest.at(-1) as Partial<Record<string, string>>;
    const isOld = (rest.at(-3) as number) + piece.trimEnd().length <= from;
    if (closing) return open.pop() || isOld ? piece : '';
    if (!opening) return cut && !isOld ? '' : piece;
    const stays = isOld || !isOurs(opening);
    if (isOtherOpening(opening)) open.push(stays);
    return stays ? piece : '';
  });
}
