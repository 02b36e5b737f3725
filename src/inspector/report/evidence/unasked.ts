// An extension can send an entry that the scan never chose, as ST-Prompt-Template does with `getwi`.
import { Needles } from '../../../lore/needles';
import { fillMacros } from '../../scan/macros/fill';
import type { RequestRecord } from '../types';
import { isOnItsOwn, requestWordsOf, wordsOf } from './words';

/** Returns the ids of those among these entries whose text stands in the request. */
export function inRequestAnyway(ids: Set<string>, record: RequestRecord): Set<string> {
  const { scan, setup } = record;
  const sought = [...scan.entries, ...scan.removed]
    .filter(({ id }) => ids.has(id))
    .map(({ id, text }) => ({ id, words: wordsOf(fillMacros(text, scan.macros), setup.speakers) }));
  const request = requestWordsOf(record);
  const found = new Needles(sought.map(({ words }) => words)).findIn(request);
  return new Set(
    sought.filter(({ words }) => isOnItsOwn(words, found.get(words) ?? [], request)).map(({ id }) => id),
  );
}
