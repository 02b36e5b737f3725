// The findings that show in a scan of a chat with nothing in it, or with nothing but one key.
import { identityOf } from '../../../lore/entries';
import { append } from '../../../lore/needles';
import { constantsAmong, constantsFill, FLOOD, floodsAmong, tokensOf } from '../../report/outcome';
import { isPlainKey, KeyIndex } from '../../scan/keys/key-index';
import type { BookEntry } from '../../scan/data/record';
import { budgetOf } from '../../scan/budget';
import { replaying, type ReplayedEntry } from '../replay/replay';
import { TokenCounts } from '../../scan/token-counts';
import type { Member } from '../../scan/chat/scene';
import { Player, type PlayedTurn } from '../../scan/chat/player';
import type { Culprit, Finding } from './types';

/** A scan that has no limit, since a full budget would hide a flood. `typed` is its only message with any words. */
export type Probe = (typed?: string) => PlayedTurn;

export function probeOf({ scene, answers, index }: Player, member: Member): Probe {
  const chat = scene.chat.map((message) => ({ ...message, mes: '', reasoning: '' }));
  const emptied = new Player({ ...scene, chat }, answers, index);
  return (typed) =>
    emptied.playAlone({ length: chat.length, member, type: 'normal', typed }, { isUnlimited: true });
}

const culpritOf = ({ lore, keys }: BookEntry, size: number): Culprit => ({ ...identityOf(lore), keys, size });

const sizeOf = (culprits: Culprit[]): number => culprits.reduce((sum, { size = 0 }) => sum + size, 0);

/** The constants of a probe, with their tokens. */
export const constantsIn = (played: PlayedTurn, counts: TokenCounts): ReplayedEntry[] =>
  constantsAmong(replaying(() => 0)(played).triggered).map((each) => ({
    ...each,
    tokens: counts.of(each.content),
  }));

/** The finding names the book that has most of the constants' text. */
export function constantsFillIn(played: PlayedTurn, counts: TokenCounts): Finding[] {
  const weighed = constantsIn(played, counts);
  const constants = weighed
    .sort((a, b) => b.tokens - a.tokens)
    .map(({ entry, tokens }) => culpritOf(entry, tokens));
  const byBook = new Map<string, Culprit[]>();
  for (const culprit of constants) append(byBook, culprit.world, culprit);
  const [heaviest] = [...byBook].sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  const tokens = tokensOf(weighed);
  const budget = budgetOf(played.scan.share);
  if (!heaviest || !constantsFill(weighed, budget)) return [];
  return [{ kind: 'constants-fill-budget', world: heaviest[0], tokens, budget, culprits: heaviest[1] }];
}

/** Tries an empty message, and then each entry's key, until one of them sets off a flood. */
export function floodsIn(probe: Probe, index: KeyIndex): Finding[] {
  const empty = probe();
  const { entries, recursive } = empty.scan;
  const reachable = entries.filter(
    ({ disabled, nonRecursable, keys }) => !disabled && !nonRecursable && keys.length,
  );
  let floods = floodsOf(empty);
  if (!recursive || reachable.length <= FLOOD) return floods;

  // An entry that an earlier key brought in leads to no more than that key did.
  const reached = new Set(empty.admitted.keys());
  for (const entry of entries) {
    if (floods.length) break;
    const key = plainKeyOf(entry, index);
    if (!key || entry.preventsRecursion || reached.has(entry.slot)) continue;
    const played = probe(key);
    for (const slot of played.admitted.keys()) reached.add(slot);
    floods = floodsOf(played, key);
  }
  return floods;
}

/** A key that a message could hold, for an entry that is switched on. */
const plainKeyOf = ({ keys, disabled }: BookEntry, index: KeyIndex): string | undefined =>
  disabled ? undefined : keys.find((key) => isPlainKey(index.meaningOf(key)));

const floodsOf = (played: PlayedTurn, key?: string): Finding[] =>
  floodsAmong(replaying(() => 0)(played).triggered, played.scan.books).map(({ book, brought, gateways }) => ({
    kind: 'recursion-floods',
    world: book.world,
    brought,
    of: book.entries,
    culprits: gateways.map(({ entry, count }) => culpritOf(entry.entry, count)),
    ...(key && { key }),
  }));
