/*
 * Explain, then verify. SillyTavern's scan decides everything, and says only which entries it chose. So each
 * pass is worked through again here, and an explanation counts only if it ends in what really happened.
 */
import { identityOf, keyOf, refOf, type EntryRef, type LoreEntry } from '../lore/entries';
import { hintFor } from './hints';
import { KeyFinder } from './key-finder';
import { activates, predict } from './predict';
import { readFor, type KeyText } from './texts';
import type { Activation, BookEntry, InactiveEntry, Inactivity, ScanRecord, Trigger } from './types';

export interface Explanation {
  activationOf(entry: LoreEntry): Activation;
  /** The entries of the scanned books that activated in no pass. */
  inactive: InactiveEntry[];
}

/** Of the reasons from several passes, the one that came nearest to activating says most. */
const NEARNESS: Inactivity['reason'][] = [
  'waits-for-recursion',
  'no-match',
  'secondary-keys',
  'group',
  'unknown',
];
const nearness = ({ reason }: Inactivity): number =>
  NEARNESS.includes(reason) ? NEARNESS.indexOf(reason) : 1;

export function explainScan(record: ScanRecord): Explanation {
  const finder = new KeyFinder(record);
  const winnerOver = groupWinners(record);
  const activations = new Map<string, Activation>();
  const inactive = new Map<string, InactiveEntry>();

  const note = (entry: BookEntry, result: Trigger | Inactivity): void => {
    const { lore, keys, ignoresBudget } = entry;
    if (activates(result)) activations.set(keyOf(lore), { keys, ignoresBudget, trigger: result });
    else inactive.set(keyOf(lore), { ...identityOf(lore), keys, ...result });
  };
  for (const entry of record.entries) note(entry, follow(entry, record, finder, winnerOver));
  for (const entry of record.removed) note(entry, { reason: 'removed-by-extension' });

  return {
    inactive: [...inactive].filter(([key]) => !activations.has(key)).map(([, entry]) => entry),
    activationOf(entry) {
      const key = keyOf(entry);
      // In no book, so an extension made it up.
      const madeUp = !inactive.has(key) && record.passes.some(({ active }) => active.has(key));
      const trigger = { kind: madeUp ? 'forced' : 'unknown' } as const;
      return activations.get(key) ?? { keys: inactive.get(key)?.keys ?? [], ignoresBudget: false, trigger };
    },
  };
}

type WinnerOver = (entry: BookEntry, pass: number) => EntryRef | undefined;

function follow(
  entry: BookEntry,
  record: ScanRecord,
  finder: KeyFinder,
  winnerOver: WinnerOver,
): Trigger | Inactivity {
  const key = keyOf(entry.lore);
  const readings: ((text: KeyText) => boolean)[] = [];
  let best: Inactivity | undefined;

  for (const [index, pass] of record.passes.entries()) {
    const prediction = predict(entry, pass, index, record, finder);
    if (pass.candidates.has(key)) {
      return activates(prediction) && best?.reason !== 'unknown' ? prediction : { kind: 'unknown' };
    }
    // A listener put it among the activated entries.
    if (pass.active.has(key)) return { kind: 'forced' };
    if (prediction === 'sits-out') continue;

    const winner = activates(prediction) && winnerOver(entry, index);
    const beaten: Inactivity = winner ? { reason: 'group', winner } : { reason: 'unknown' };
    const result = activates(prediction) ? beaten : prediction;
    if (result.reason === 'no-match') readings.push(readFor(entry, pass, index));
    // The first winner is the one that beat it. For the rest, a later pass has read more.
    if (!best || nearness(result) > nearness(best) || (result.reason === best.reason && !winner))
      best = result;
  }

  if (best?.reason !== 'no-match') return best ?? { reason: 'unknown' };
  const wasRead = (text: KeyText): boolean => readings.some((read) => read(text));
  return { reason: 'no-match', ...hintFor(entry, wasRead, record, finder) };
}

/** After `filterByInclusionGroups`: a group goes to one entry of the pass, or stays with an earlier one. */
function groupWinners({ entries, passes }: ScanRecord): WinnerOver {
  const grouped = new Map(entries.filter(({ group }) => group).map((entry) => [keyOf(entry.lore), entry]));
  const namesOf = ({ group }: BookEntry): string[] => group.split(/,\s*/).filter(Boolean);
  const byPass = new Map<number, Map<string, BookEntry>>();

  function winnersOf(index: number): Map<string, BookEntry> {
    const among = (keys: Iterable<string> = []): BookEntry[] =>
      [...keys].flatMap((key) => grouped.get(key) ?? []);
    const earlier = among(passes[index - 1]?.active.keys()).map((entry) => [entry.group, entry] as const);
    const now = among(passes[index]?.candidates.keys()).flatMap((entry) =>
      namesOf(entry).map((name) => [name, entry] as const),
    );
    return new Map([...earlier, ...now]);
  }

  return (entry, index) => {
    const winners = byPass.get(index) ?? winnersOf(index);
    byPass.set(index, winners);
    const [winner] = namesOf(entry).flatMap((name) => winners.get(name) ?? []);
    return winner && refOf(winner.lore);
  };
}
