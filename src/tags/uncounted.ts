import { unguardLookalikes } from './escapes';
import { findTags, plainSource, type Tag } from './scanner';
import { textsAround } from './strip';

/** The value of the attribute `counted`, on a tag that took no room in the context and must reach no model. */
export const UNCOUNTED = 'no';
const MARK = ` counted="${UNCOUNTED}"`;
const MARK_IN_JSON = JSON.stringify(MARK).slice(1, -1);

/** Removes the uncounted tags, even one that has lost its partner. A pair that someone typed stays. */
export function stripUncounted(text: string): string {
  if (!text.includes(MARK)) return text;
  const isMarked = ({ opening }: Tag): boolean => !!opening?.includes(MARK);

  const open: boolean[] = [];
  const pairs = findTags(plainSource(text)).paired.filter((tag) => {
    if (!tag.opening) return open.pop();
    open.push(isMarked(tag));
    return isMarked(tag);
  });
  const rest = textsAround(text, pairs).join('');
  if (!rest.includes(MARK)) return rest;

  const alone = findTags(plainSource(rest)).unclosed.filter(isMarked);
  return [{ end: 0 }, ...alone].map(({ end }, index) => rest.slice(end, alone[index]?.start)).join('');
}

/** An extension may put lore into a prompt as JSON. Its tags are then no tags to any other stripper. */
export function stripEncoded(text: string): string {
  if (!text.includes(MARK_IN_JSON)) return text;
  return text.replace(
    /<lorebook name=\\"[^<>]* counted=\\"no\\">(?:\\n)?([^]*?)\\n<\/lorebook>/g,
    (_pair, content: string) => unguardLookalikes(content),
  );
}

export function stripUncountedFromJson(json: string): string {
  return json.includes(MARK_IN_JSON) ? mapJsonStrings(json, stripUncounted) : json;
}

/** Gives `json` itself if no string changes. Throws if it is not JSON. */
export function mapJsonStrings(json: string, change: (text: string, field: string) => string): string {
  let changes = 0;
  const value: unknown = JSON.parse(json, (field, found: unknown) => {
    const changed = typeof found === 'string' ? change(found, field) : found;
    if (changed !== found) changes++;
    return changed;
  });
  return changes ? JSON.stringify(value) : json;
}
