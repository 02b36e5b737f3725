// What differs between a request and the one before it.
import { identityOf, isSameEntry, keyOf, type EntryRef, type LoreEntry } from '../../lore/entries';
import type { Comparable } from './comparable';
import { depthInChat } from './obstacles';
import type { Difference, RemovedEntry, CheckedEntry } from './types';

export interface Differences {
  changeOf: (checked: CheckedEntry) => Difference | null;
  hasMoved(entry: LoreEntry): boolean;
  removed: RemovedEntry[];
}

export const NO_DIFFERENCES: Differences = { changeOf: () => null, hasMoved: () => false, removed: [] };

const footprint = ({ content, position, depth, role, outlet, partial }: CheckedEntry): string =>
  JSON.stringify([content, position, depth, role, outlet, partial]);

type ComparedEntry = CheckedEntry & { keys: string[] };

/** What came, changed and went. `before` has the previous request's verdict on each entry that is in both lists. */
export function comingsAndGoings(
  previous: ComparedEntry[],
  current: ComparedEntry[],
): Omit<Differences, 'hasMoved'> & { before: Map<string, ComparedEntry> } {
  const now = new Map(current.map((checked) => [keyOf(checked), checked]));
  const isStillHere = (checked: ComparedEntry): boolean => isSameEntry(checked, now.get(keyOf(checked)));
  const before = new Map(previous.filter(isStillHere).map((checked) => [keyOf(checked), checked]));
  return {
    before,
    changeOf(checked) {
      const then = before.get(keyOf(checked));
      if (checked.sent === null || then?.sent === null) return null;
      if (!then?.sent) return checked.sent ? 'added' : null;
      if (!checked.sent) return 'removed';
      return footprint(checked) === footprint(then) ? null : 'changed';
    },
    removed: previous.filter((checked) => checked.sent && !isStillHere(checked)).map(asRemoved),
  };
}

export function differencesBetween(previous: Comparable, current: Comparable): Differences {
  const { before, changeOf, removed } = comingsAndGoings(previous.checkedEntries, current.checkedEntries);
  const inBoth = current.checkedEntries.filter((checked) => checked.sent && before.get(keyOf(checked))?.sent);
  const oldPlaces = new Map([...before.keys()].map((key, index) => [key, index]));
  const inOrder = keptTheirOrder(inBoth.map((checked) => oldPlaces.get(keyOf(checked)) ?? 0));

  const hasSlid = (checked: CheckedEntry): boolean =>
    messagesBefore(checked, current) !== messagesBefore(before.get(keyOf(checked)) ?? checked, previous);
  const moved = new Set(inBoth.filter((checked, index) => !inOrder[index] || hasSlid(checked)).map(keyOf));

  const isOfOtherMember = ({ world }: EntryRef): boolean =>
    previous.member !== current.member &&
    previous.books.some((book) => book.world === world && book.attachedTo === 'character') &&
    !current.books.some((book) => book.world === world);

  return {
    hasMoved: (entry) => moved.has(keyOf(entry)),
    changeOf,
    removed: removed.map((entry) => (isOfOtherMember(entry) ? { ...entry, member: previous.member } : entry)),
  };
}

/** An entry inside the chat keeps its distance from the end, and so slides as the chat grows. */
function messagesBefore(entry: LoreEntry, request: Comparable): number {
  const fromEnd = depthInChat(entry, request);
  return fromEnd === undefined ? 0 : Math.max(0, request.messageCount - fromEnd);
}

/**
 * Which items belong to every longest rising run. One entry that jumps past many is then the only one that
 * moved, and of two that swap places, both did.
 */
function keptTheirOrder(places: number[]): boolean[] {
  const runsEndingAt = (list: number[]): number[] => {
    const smallestEnds: number[] = [];
    return list.map((place) => {
      const length = smallestEnds.findLastIndex((end) => end < place) + 1;
      smallestEnds[length] = place;
      return length + 1;
    });
  };
  const up = runsEndingAt(places);
  const down = runsEndingAt(places.map((place) => -place).reverse()).reverse();
  const longest = up.reduce((most, length) => Math.max(most, length), 0);
  const inSome = up.map((length, index) => length + (down[index] ?? 0) - 1 === longest);

  const rivals = new Map<number, number>();
  up.forEach((step, index) => rivals.set(step, (rivals.get(step) ?? 0) + Number(inSome[index])));
  return up.map((step, index) => !!inSome[index] && rivals.get(step) === 1);
}

function asRemoved({ content, depth, role, outlet, keys, ...entry }: RemovedEntry): RemovedEntry {
  return { ...identityOf(entry), content, depth, role, outlet, keys };
}
