import { unescapeValue } from './escapes';
import { ATTRIBUTE, findTags, plainSource } from './scanner';
import { textsAround } from './strip';

export interface Entry {
  name: string;
  uid: string;
  /** Every attribute, `name` and `uid` among them. */
  attributes: Record<string, string>;
  /** The text that was wrapped, without the tags of any pair inside it. */
  content: string;
  /** `text.slice(start, end)` is the pair. */
  start: number;
  end: number;
}

export interface Problem {
  /** `unclosed-tag`: an opening tag with no partner. */
  kind: string;
  offset: number;
}

export interface Parsed {
  entries: Entry[];
  problems: Problem[];
}

/** Reads each pair, in the order of the opening tags. It never throws. */
export function parse(text: string): Parsed {
  const { paired, unclosed } = findTags(plainSource(text));
  const texts = textsAround(text, paired);
  // Each content is a slice of one string, so deep nesting costs no more than none.
  const bare = texts.join('');
  const entries: Entry[] = [];
  const open: { entry: Entry; from: number }[] = [];
  let offset = 0;

  paired.forEach(({ opening, start, end }, index) => {
    offset += texts[index]?.length ?? 0;
    if (opening) {
      const attributes = readAttributes(opening);
      const { name = '', uid = '' } = attributes;
      const entry = { name, uid, attributes, content: '', start, end };
      entries.push(entry);
      open.push({ entry, from: offset });
    } else {
      const pair = open.pop();
      if (pair) Object.assign(pair.entry, { content: bare.slice(pair.from, offset), end });
    }
  });
  return { entries, problems: unclosed.map(({ start }) => ({ kind: 'unclosed-tag', offset: start })) };
}

function readAttributes(opening: string): Record<string, string> {
  const attributes = new Map<string, string>();
  for (const [, key = '', value = ''] of opening.matchAll(ATTRIBUTE)) {
    if (!attributes.has(key)) attributes.set(key, unescapeValue(value));
  }
  return Object.fromEntries(attributes);
}
