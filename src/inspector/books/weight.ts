// The faults that show in a scan of a chat with nothing in it.
import { cameByRecursion, FLOOD, gatewaysOf } from '../explain/recursion';
import { identityOf, type EntryIdentity } from '../../lore/entries';
import { append } from '../../lore/needles';
import type { Trial } from '../report/types';
import type { Culprit, Fault } from './types';

const culpritOf = (entry: EntryIdentity & { keys: string[] }, size: number): Culprit => ({
  ...identityOf(entry),
  keys: entry.keys,
  size,
});

/** `entries` are those that fired, with their tokens. The book that has most of the constants' text is blamed. */
export function constantsFillIn({ entries, budget }: Trial): Fault[] {
  const constants = entries
    .filter(({ trigger }) => trigger.kind === 'constant')
    .sort((a, b) => (b.tokens ?? 0) - (a.tokens ?? 0));
  const sizeOf = (list: typeof constants): number => list.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0);
  const tokens = sizeOf(constants);
  const byBook = new Map<string, typeof constants>();
  for (const entry of constants) append(byBook, entry.world, entry);
  const [heaviest] = [...byBook].sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  if (!budget || !heaviest || tokens <= budget / 2) return [];
  const [world, own] = heaviest;
  return [
    {
      kind: 'constants-fill-budget',
      world,
      tokens,
      budget,
      culprits: own.map((entry) => culpritOf(entry, entry.tokens ?? 0)),
    },
  ];
}

export function floodsIn({ entries, books }: Trial): Fault[] {
  return books.flatMap(({ world, entries: of }) => {
    const brought = entries.filter((entry) => entry.world === world && cameByRecursion(entry));
    if (brought.length <= FLOOD || brought.length <= of / 4) return [];
    const culprits = gatewaysOf(brought, entries).map(({ entry, count }) => culpritOf(entry, count));
    return [{ kind: 'recursion-floods', world, brought: brought.length, of, culprits }];
  });
}
