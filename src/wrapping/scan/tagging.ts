import { isExample, type LoreEntry } from '../../lore/entries';
import { wrapExample } from '../../tags/examples';
import { strip } from '../../tags/strip';
import { UNCOUNTED } from '../../tags/uncounted';
import { wrap } from '../../tags/wrap';
import { willStripTags } from '../connection/uncounted-tags';
import { speakersIn } from '../../tavern/context';
import { readSettings } from '../../tavern/settings';
import type { Context } from '../../tavern/types';

/** Returns how to tag the entries of one scan, or nothing while wrapping is off. */
export function taggerFor(context: Context): ((entry: LoreEntry, order: unknown) => string) | undefined {
  const settings = readSettings(context);
  if (!settings.wrap_lorebook_entries) return undefined;
  const speakers = speakersIn(context);
  const willBeRemoved = willStripTags(context);

  return ({ name, uid, world, position, depth, role, outlet, content }, order) => {
    // A tag that no model will see costs nothing, so it tells a log all that it can.
    const attributes = willBeRemoved
      ? { name, uid, world, position, order, depth, role, outlet, counted: UNCOUNTED }
      : settings.add_book_and_position
        ? { name, uid, world, position }
        : { name, uid };
    const tagged = isExample(position)
      ? wrapExample(content, attributes, speakers)
      : wrap(content, attributes);
    // Only text that looks like our tag is changed by wrapping. Stripping every entry would add a twentieth to the scan.
    if (content.includes('lorebook') && strip(tagged) !== content) {
      throw new Error(`the tags of entry ${uid} would not come off cleanly`);
    }
    return tagged;
  };
}
