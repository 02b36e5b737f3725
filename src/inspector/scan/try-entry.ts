import { describeMatch, KeyFinder, type Match } from './keys/key-finder';
import { readFor } from './keys/texts';
import type { BookEntry, Pass, ScanInput } from './data/record';
import type { Inactivity, KeyTrigger, Trigger } from './data/reasons';

/** As much of a pass as decides what matches in it. */
export type PassStart = Pick<Pass, 'kind' | 'depth' | 'recursionLevel' | 'forced'>;

/** `unsure`: its Optional Filter can't be read. */
export type Fires =
  Exclude<Trigger, KeyTrigger> | { kind: 'key'; match: Match; filter: Match[]; unsure?: true };

/** `sits-out`: a non-recursable entry in a pass of recursion. */
export type Attempt = Fires | Inactivity | 'sits-out';

export const fires = (attempt: Attempt): attempt is Fires => typeof attempt === 'object' && 'kind' in attempt;

/** What one pass should make of an entry, ahead of inclusion groups. The order is that of `checkWorldInfo`. */
export function tryEntry(
  entry: BookEntry,
  pass: PassStart,
  passIndex: number,
  record: ScanInput,
  finder: KeyFinder,
): Attempt {
  const { sticky, cooldown, delay } = entry.effects;
  const recursing = pass.kind === 'recursion';

  if (entry.disabled) return { reason: 'disabled' };
  if (entry.generationTypes.length && !entry.generationTypes.includes(record.generationType)) {
    return { reason: 'generation-type' };
  }
  if (entry.filteredOut) return { reason: 'character-filter' };
  if (delay !== undefined) return { reason: 'delay', messagesLeft: delay };
  if (sticky === undefined) {
    if (cooldown !== undefined) return { reason: 'cooldown', messagesLeft: cooldown };
    if (entry.recursionLevel && (!recursing || entry.recursionLevel > pass.recursionLevel)) {
      return { reason: 'waits-for-recursion' };
    }
    if (recursing && record.recursive && entry.nonRecursable) return 'sits-out';
  }

  if (entry.decorators.includes('@@activate')) return { kind: 'decorator' };
  if (entry.decorators.includes('@@dont_activate')) return { reason: 'decorator' };
  if (pass.forced.size && pass.forced.has(entry.id)) return { kind: 'forced' };
  if (entry.constant) return { kind: 'constant' };
  if (sticky !== undefined) return { kind: 'sticky', messagesLeft: sticky };
  if (!entry.keys.length) return { reason: 'no-keys', vectorized: entry.vectorized };
  return byKeys(entry, pass, passIndex, finder);
}

function byKeys(entry: BookEntry, pass: PassStart, passIndex: number, finder: KeyFinder): Attempt {
  const { keys, secondaryKeys, logic } = entry;
  const wasRead = readFor(entry, pass, passIndex);
  const match = finder.findAny(keys, entry, wasRead);
  if (!match) {
    // A key that we can't read may have matched, if something else could then have stopped the entry.
    const doubt = (entry.group || secondaryKeys.length) && keys.some((key) => finder.isUnreadable(key));
    return doubt ? { reason: 'unknown' } : { reason: 'no-match', hint: null };
  }

  const trigger = { kind: 'key' as const, match, filter: [] };
  if (!secondaryKeys.length) return trigger;
  const found = secondaryKeys.flatMap((key) => finder.findAny([key], entry, wasRead) ?? []);
  if (!logic || secondaryKeys.some((key) => finder.isUnreadable(key))) return { ...trigger, unsure: true };

  const present = found.map(({ key }) => key);
  const absent = secondaryKeys.filter((key) => !present.includes(key));
  const satisfied = {
    'and-any': present.length > 0,
    'and-all': absent.length === 0,
    'not-any': present.length === 0,
    'not-all': absent.length > 0,
  }[logic];
  const forbids = logic.startsWith('not');
  if (satisfied) return forbids ? trigger : { ...trigger, filter: found };
  const miss = { reason: 'secondary-keys', key: match.key, logic } as const;
  return forbids
    ? { ...miss, blocking: present, missing: [], blockedBy: found[0] && describeMatch(found[0]) }
    : { ...miss, blocking: [], missing: absent };
}
