import { describeMatch, KeyFinder, type Among, type Match } from '../../scan/keys/key-finder';
import type { Fires } from '../../scan/try-entry';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import type { KeyTrigger, Trigger } from '../../scan/data/reasons';

/** All that can be told of why an entry fired. */
export function triggerOf(
  cause: Fires,
  entry: BookEntry,
  wasRead: Among,
  record: ScanRecord,
  finder: KeyFinder,
): Trigger {
  if (cause.kind !== 'key') return cause;

  // A key in a speaker's name or in reasoning is the way in only if it stands nowhere else.
  const spoken = { caseSensitive: entry.caseSensitive, wholeWords: entry.wholeWords, spokenOnly: true };
  const match = (isAside(cause.match) && finder.findAny([cause.match.key], spoken, wasRead)) || cause.match;
  const via = wayIn(match, entry, record);
  const otherKeys = entry.keys.filter((key) => key !== match.key && finder.findAny([key], entry, wasRead));
  return {
    kind: 'key',
    ...describeMatch(match),
    ...(via && { via }),
    ...(otherKeys.length > 0 && { otherKeys }),
    ...(cause.filter.length > 0 && { filter: cause.filter.map(describeMatch) }),
  };
}

const isAside = ({ in: text, start, end }: Match): boolean =>
  text.kind === 'message' && end > start && end <= text.reasoningEnd;

function wayIn(match: Match, { scanDepth }: BookEntry, { depth }: ScanRecord): KeyTrigger['via'] {
  const text = match.in;
  if (text.kind !== 'message') return undefined;
  if (scanDepth === undefined && text.depth >= depth) return 'min-activations';
  if (!isAside(match)) return undefined;
  return match.end <= text.nameEnd ? 'names' : 'reasoning';
}
