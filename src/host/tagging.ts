import { isExample, type LoreEntry } from '../report/types';
import { wrapExample } from '../tags/examples';
import { strip } from '../tags/strip';
import { wrap } from '../tags/wrap';
import { speakersIn } from './context';
import { currentDestination } from './destination';
import { readSettings } from './settings';
import type { Context } from './types';
import { UNCOUNTED } from './uncounted-tags';

/** Returns how to tag the entries of one scan, or nothing while wrapping is off. */
export function taggerFor(context: Context): ((entry: LoreEntry) => string) | undefined {
  const settings = readSettings(context);
  if (!settings.wrap_lorebook_entries) return undefined;
  const speakers = speakersIn(context);
  const counted = currentDestination(context).stripsTags ? UNCOUNTED : undefined;

  return ({ name, uid, world, position, content }) => {
    const attributes = settings.add_book_and_position
      ? { name, uid, world, position, counted }
      : { name, uid, counted };
    const tagged = isExample(position)
      ? wrapExample(content, attributes, speakers)
      : wrap(content, attributes);
    // Only a lookalike is changed by wrapping. Stripping every entry would add a twentieth to the scan.
    if (content.includes('lorebook') && strip(tagged) !== content) {
      throw new Error(`the tags of entry ${uid} would not come off cleanly`);
    }
    return tagged;
  };
}
