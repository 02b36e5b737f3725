import { identityOf, keyOf, type EntryIdentity, type LoreEntry } from '../../../lore/entries';
import { KeyIndex } from '../keys/key-index';
import { reachOf } from '../keys/texts';
import { fill } from '../macros/fill';
import type { ScanRecord } from '../data/record';
import { Answers } from '../answers';
import { budgetOf } from '../budget';
import { diceAsIn } from '../dice';
import { playScan, triggersOf, type Fired } from '../play-scan';

/** What a reader should know before trusting a prediction. */
export interface Doubts {
  /** The entries that fared otherwise in the last real request than our own scan of it says. */
  disagrees: (EntryIdentity & { keys: string[] })[];
  /** The regexes that took too long, and were taken not to match. */
  givenUp: string[];
  /** The macros that could not be filled in. */
  unfilled: string[];
  /** In a trial, the member who was taken to answer, though SillyTavern may pick another. */
  assumedSpeaker?: string;
}

/**
 * Plays a real scan again as a prediction would: from the books as they were stored, without what other extensions did
 * to them, but with the dice as they fell. Returns the entries for which that gives another result.
 */
export function disagreementsWith(record: ScanRecord, answers: Answers): Doubts['disagrees'] {
  const real = record.passes.at(-1)?.active ?? new Map<string, LoreEntry>();
  const effects = new Map(record.entries.map((entry) => [entry.id, entry.effects]));
  const entries = (record.unedited?.() ?? record.entries).map((entry) => ({
    ...entry,
    effects: effects.get(entry.id) ?? {},
  }));
  const macros = { ...record.macros, local: { ...record.macros.local }, global: { ...record.macros.global } };
  const index = new KeyIndex(entries, [macros], record.readRegex, answers.regexes);
  const messages = record.messages.slice(0, reachOf({ ...record, entries }));
  const { admitted } = playScan(
    { ...record, entries, macros, messages, budget: budgetOf(record.share) },
    {
      index,
      triggers: triggersOf(entries, index),
      tokens: answers.tokens,
      dice: diceAsIn(record),
      fill: ({ text }) => fill(text, macros, true),
    },
  );

  const ours = new Map(Array.from(admitted.values(), (fired) => [fired.entry.id, fired]));
  const keysOf = new Map(entries.map(({ id, keys }) => [id, keys]));
  const differs = ({ entry, content, filled }: Fired): boolean =>
    !real.has(entry.id) || (!filled?.unfilled.length && real.get(entry.id)?.content !== content);
  const theirsAlone = [...real].flatMap(([id, lore]) => (ours.has(id) ? [] : [lore]));
  return [...theirsAlone, ...[...ours.values()].filter(differs).map(({ entry }) => entry.lore)].map(
    (lore) => ({
      ...identityOf(lore),
      keys: keysOf.get(keyOf(lore)) ?? [],
    }),
  );
}
