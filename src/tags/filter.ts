import { parse, type Entry } from './parse';
import { plainSource } from './scanner';

/** Removes each pair that `keep` rejects, with the newline that joined it to its neighbour. */
export function filter(text: string, keep: (entry: Entry) => boolean): string {
  const kept: string[] = [];
  let from = 0;

  for (const entry of parse(text).entries) {
    const insideRemoved = entry.start < from;
    if (insideRemoved || keep(entry)) continue;
    if (entry.start > from) kept.push(text.slice(from, entry.start));

    const newlineAfter = plainSource(text).newlineAfter(entry.end);
    from = entry.end + newlineAfter;
    if (!newlineAfter) {
      const before = kept.pop() ?? '';
      kept.push(before.slice(0, before.length - plainSource(before).newlineBefore(before.length)));
    }
  }
  return kept.join('') + text.slice(from);
}
