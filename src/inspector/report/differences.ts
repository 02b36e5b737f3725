// What differs between a request and the one before it.
import { identityOf, isSameEntry, keyOf, type EntryRef, type LoreEntry } from '../../lore/entries';
import type { Comparable } from './comparable';
import { depthInChat } from './obstacles';
import type { Difference, RemovedEntry, Verdict } from './types';

export interface Differences {
  changeOf: (verdict: Verdict) => Difference | null;
  hasMoved(entry: LoreEntry): boolean;
  removed: RemovedEntry[];
}

export const NO_DIFFERENCES: Differences = { changeOf: () => null, hasMoved: () => false, removed: [] };

const footprint = ({ content, position, depth, role, outlet, partial }: Verdict): string =>
  JSON.stringify([content, position, depth, role, outlet, partial]);

type ComparedEntry = Verdict & { keys: string[] };

/** What came, changed and went. `before` has the previous request's verdict on each entry that is in both lists. */
export function comingsAndGoings(
  previous: ComparedEntry[],
  current: ComparedEntry[],
): Omit<Differences, 'hasMoved'> & { before: Map<string, ComparedEntry> } {
  const now = new Map(current.map((verdict) => [keyOf(verdict), verdict]));
  const isStillHere = (verdict: ComparedEntry): boolean => isSameEntry(verdict, now.get(keyOf(verdict)));
  const before = new Map(previous.filter(isStillHere).map((verdict) => [keyOf(verdict), verdict]));
  return {
    before,
    changeOf(verdict) {
      const then = before.get(keyOf(verdict));
      if (verdict.sent === null || then?.sent === null) return null;
      if (!then?.sent) return verdict.sent ? 'added' : null;
      if (!verdict.sent) return 'removed';
      return footprint(verdict) === footprint(then) ? null : 'changed';
    },
    removed: previous.filter((verdict) => verdict.sent && !isStillHere(verdict)).map(asRemoved),
  };
}

export function differencesBetween(previous: Comparable, current: Comparable): Differences {
  const { before, changeOf, removed } = comingsAndGoings(previous.verdicts, current.verdicts);
  const inBoth = current.verdicts.filter((verdict) => verdict.sent && before.get(keyOf(verdict))?.sent);
  const oldPlaces = new Map([...before.keys()].map((key, index) => [key, index]));
  const inOrder = keptTheirOrder(inBoth.map((verdict) => oldPlaces.get(keyOf(verdict)) ?? 0));

  const hasSlid = (verdict: Verdict): boolean =>
    messagesBefore(verdict, current) !== messagesBefore(before.get(keyOf(verdict)) ?? verdict, previous);
  const moved = new Set(inBoth.filter((verdict, index) => !inOrder[index] || hasSlid(verdict)).map(keyOf));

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
