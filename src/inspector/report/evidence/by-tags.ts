import { isExample, type LoreEntry } from '../../../lore/entries';
import { append } from '../../../lore/needles';
import { parse, type Entry } from '../../../tags/parse';
import { piecesOf, squeeze } from './words';

/** Where an entry stands in a prompt, and its text there. */
export interface Sighting {
  offset: number;
  content: string;
  partial?: true;
}

/** `emptied`: its pair is there, with nothing in it. */
export type Tagged = Sighting | 'emptied';

/**
 * Matches the pairs in a prompt to entries. Two books can share a uid and a title, so the text decides
 * among namesakes, and earlier `entries` have the first pick.
 */
export function findByTags(
  entries: LoreEntry[],
  prompt: string[],
  quotations: string[],
  speakers: string[],
): Map<LoreEntry, Tagged> {
  const pairs = groupByLabel(prompt);
  const whole = quotations.length ? squeeze(prompt.join('\n')) : '';
  const quoted = groupByLabel(quotations.filter((text) => whole.includes(squeeze(text))));
  const namesakes = new Map<string, LoreEntry[]>();
  for (const entry of entries) append(namesakes, labelOf(entry), entry);

  const sightings = new Map<LoreEntry, Tagged>();
  for (const [label, group] of namesakes) {
    const free = pairs.get(label) ?? [];
    // A model that sees tags may write them into the chat. Such a pair is not the entry.
    const echoes = (quoted.get(label) ?? []).map((pair) => squeeze(pair.content));
    for (const echo of echoes) take(free, (pair) => squeeze(pair.content) === echo);

    for (const entry of group) {
      const pieces = piecesOf(entry, speakers);
      const taken = pieces.flatMap((piece) =>
        take(free, (pair) => inBook(pair, entry) && squeeze(pair.content) === piece),
      );
      // A pair that is left over may be a missing turn, rewritten.
      const partial = taken.length + free.length < pieces.length;
      if (taken[0])
        sightings.set(entry, { offset: taken[0].start, content: entry.content, ...(partial && { partial }) });
    }

    // What is left was rewritten after we tagged it, by a late macro or a template extension.
    for (const entry of group.filter((each) => !sightings.has(each))) {
      const [pair] = take(free, (each) => {
        const text = squeeze(each.content);
        const repeat = group.some((other) => squeeze(other.content) === text);
        return inBook(each, entry) && text !== '' && !repeat;
      });
      if (!pair) {
        if (take(free, (each) => inBook(each, entry) && !each.content.trim()).length)
          sightings.set(entry, 'emptied');
        continue;
      }
      const content = isExample(entry.position) ? entry.content : pair.content;
      sightings.set(entry, { offset: pair.start, content });
    }
  }
  return sightings;
}

const labelOf = ({ uid, name }: { uid: string | number; name: string }): string => `${uid}\n${name}`;

const inBook = ({ attributes }: Entry, { world }: LoreEntry): boolean =>
  (attributes.world ?? world) === world;

function groupByLabel(texts: string[]): Map<string, Entry[]> {
  const groups = new Map<string, Entry[]>();
  for (const pair of parse(texts.join('\n')).entries) append(groups, labelOf(pair), pair);
  return groups;
}

function take(pairs: Entry[], fits: (pair: Entry) => boolean): Entry[] {
  const index = pairs.findIndex(fits);
  return index === -1 ? [] : pairs.splice(index, 1);
}
