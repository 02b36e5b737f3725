// What differs between a request and the one before it.
import { identityOf, isInNote, keyOf, type LoreEntry } from '../lore/entries';
import type { Change, RemovedEntry, RequestRecord, Verdict } from './types';
import { verdictsOn } from './verdicts';

export interface Changes {
  changeOf(verdict: Verdict): Change | null;
  hasMoved(entry: LoreEntry): boolean;
  removed: RemovedEntry[];
}

export const NO_CHANGES: Changes = { changeOf: () => null, hasMoved: () => false, removed: [] };

const footprint = ({ content, position, depth, role, outlet, partial }: Verdict): string =>
  JSON.stringify([content, position, depth, role, outlet, partial]);

export function changesBetween(previous: RequestRecord, current: RequestRecord): Changes {
  const before = new Map(verdictsOn(previous).map((verdict) => [keyOf(verdict), verdict]));
  const considered = new Set(verdictsOn(current).map(keyOf));
  const inBoth = verdictsOn(current).filter((verdict) => verdict.sent && before.get(keyOf(verdict))?.sent);
  const oldPlaces = new Map([...before.keys()].map((key, index) => [key, index]));
  const inOrder = keptTheirOrder(inBoth.map((verdict) => oldPlaces.get(keyOf(verdict)) ?? 0));

  const hasSlid = (verdict: Verdict): boolean =>
    messagesBefore(verdict, current) !== messagesBefore(before.get(keyOf(verdict)) ?? verdict, previous);
  const moved = new Set(inBoth.filter((verdict, index) => !inOrder[index] || hasSlid(verdict)).map(keyOf));

  const keysBefore = new Map(previous.scan.entries.map(({ lore, keys }) => [keyOf(lore), keys]));
  const onlyBefore = new Set(
    previous.scan.books.filter(({ attachedTo }) => attachedTo === 'character').map(({ world }) => world),
  );
  for (const { world } of current.scan.books) onlyBefore.delete(world);

  return {
    hasMoved: (entry) => moved.has(keyOf(entry)),
    changeOf(now) {
      const then = before.get(keyOf(now));
      if (now.sent === null || then?.sent === null) return null;
      if (!then?.sent) return now.sent ? 'added' : null;
      if (!now.sent) return 'removed';
      return footprint(now) === footprint(then) ? null : 'changed';
    },
    removed: [...before.values()]
      .filter((verdict) => verdict.sent && !considered.has(keyOf(verdict)))
      .map(({ world, uid, name, position, content, depth, role, outlet }) => {
        const isTheirs = previous.member !== current.member && onlyBefore.has(world);
        const keys = keysBefore.get(keyOf({ world, uid })) ?? [];
        return {
          world,
          uid,
          name,
          position,
          content,
          depth,
          role,
          outlet,
          keys,
          ...(isTheirs && { member: previous.member }),
        };
      }),
  };
}

/** An entry inside the chat keeps its distance from the end, and so slides as the chat grows. */
function messagesBefore({ position, depth }: LoreEntry, { setup }: RequestRecord): number {
  const fromEnd = isInNote(position) ? setup.noteDepth : depth;
  return fromEnd === undefined ? 0 : Math.max(0, setup.messages.length - fromEnd);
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

export function asRemoved({ content, depth, role, outlet, keys, ...entry }: RemovedEntry): RemovedEntry {
  return { ...identityOf(entry), content, depth, role, outlet, keys };
}
