import { lossesIn } from '../why/losses';
import { isInNote, keyOf, type LoreEntry } from '../../../lore/entries';
import { onceForEach } from '../../../lore/lazily';
import { RequestCheck } from './request-check';
import type { RequestRecord, CheckedEntry } from '../types';

/** Decides what became of each entry that activated. Those sent come first, in the order of the request. */
export const checkEntries = onceForEach(decide);

function decide(record: RequestRecord): CheckedEntry[] {
  const own = inPromptOrder(record.scan.built);
  const foreign = fromOtherScans(record);
  const check = new RequestCheck([...own, ...foreign], record);
  const checkedEntries = new Map(own.map((entry) => [entry, check.judge(entry)]));
  for (const lost of lossesIn(record.scan)) checkedEntries.set(lost, { ...lost, sent: false });

  // What the request holds outranks what this scan chose.
  const entryWithKey = new Map([...checkedEntries.keys()].map((entry) => [keyOf(entry), entry]));
  for (const entry of foreign) {
    const checked = check.judge(entry);
    const rival = entryWithKey.get(keyOf(entry));
    const known = rival && checkedEntries.get(rival);
    if (checked.sent === false || known?.sent || (!checked.sent && known?.sent === null)) continue;
    if (rival) checkedEntries.delete(rival);
    checkedEntries.set(entry, checked);
    entryWithKey.set(keyOf(entry), entry);
  }

  const sent = check.inRequestOrder(
    [...checkedEntries.keys()].filter((entry) => checkedEntries.get(entry)?.sent),
  );
  return [
    ...sent.flatMap((entry) => checkedEntries.get(entry) ?? []),
    ...[...checkedEntries.values()].filter((each) => !each.sent),
  ];
}

/** The lore that an overlapping scan stored where this generation would read it. */
function fromOtherScans({ scan: { built }, otherScans }: RequestRecord): LoreEntry[] {
  const versionOf = (entry: LoreEntry): string => `${keyOf(entry)}\n${entry.content}`;
  const stored = otherScans
    .flatMap(inPromptOrder)
    .filter(
      ({ position, emptiedBy }) =>
        !emptiedBy && (isInNote(position) || position === 'depth' || position === 'outlet'),
    );
  const versions = new Map(stored.map((entry) => [versionOf(entry), entry]));
  if (versions.size) for (const entry of built) versions.delete(versionOf(entry));
  return [...versions.values()];
}

/** The usual order, which settles only which of two identical entries is which. */
function inPromptOrder(built: LoreEntry[]): LoreEntry[] {
  const usual = ['outlet', 'before', 'after', 'examples-top', 'examples-bottom', 'note-top', 'note-bottom'];
  const rank = ({ position }: LoreEntry): number => usual.indexOf(position) + 1 || usual.length + 1;
  const outlets = built.filter((entry) => entry.position === 'outlet');
  const others = built.filter((entry) => entry.position !== 'outlet').reverse();
  return [...outlets, ...others].sort((a, b) => rank(a) - rank(b) || (b.depth ?? 0) - (a.depth ?? 0));
}
