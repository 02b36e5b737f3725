import { keyOf, type EntryRef } from '../../../lore/entries';
import type { Activation, Trigger } from '../../scan/data/reasons';

const sourceOf = (trigger: Trigger | undefined): EntryRef | undefined =>
  trigger?.kind === 'key' && trigger.source === 'entry' ? trigger.entry : undefined;

export const cameByRecursion = ({ trigger }: Pick<Activation, 'trigger'>): boolean => !!sourceOf(trigger);

/** The entry whose text held the key, then the one that brought that entry in, and so on. */
export function sourcesOf(trigger: Trigger, triggerOf: (entry: EntryRef) => Trigger | undefined): EntryRef[] {
  const chain = new Map<string, EntryRef>();
  for (let link = sourceOf(trigger); link && !chain.has(keyOf(link)); link = sourceOf(triggerOf(link))) {
    chain.set(keyOf(link), link);
  }
  return [...chain.values()];
}

/** More entries than this, brought in by recursion, may be a flood. */
export const FLOOD = 10;

/** The entries at which the chains of `brought` begin, each with how many it led to, the most first. */
export function gatewaysOf<T extends EntryRef & Pick<Activation, 'trigger'>>(
  brought: T[],
  all: T[],
): { entry: T; count: number }[] {
  const known = new Map(all.map((entry) => [keyOf(entry), entry]));
  const counts = new Map<T, number>();
  for (const { trigger } of brought) {
    const first = sourcesOf(trigger, (entry) => known.get(keyOf(entry))?.trigger).at(-1);
    const gateway = first && known.get(keyOf(first));
    if (gateway) counts.set(gateway, (counts.get(gateway) ?? 0) + 1);
  }
  return [...counts].map(([entry, count]) => ({ entry, count })).sort((a, b) => b.count - a.count);
}
