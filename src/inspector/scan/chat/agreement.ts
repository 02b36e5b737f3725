import { identityOf, keyOf, type EntryIdentity, type LoreEntry } from '../../../lore/entries';
import { KeyIndex } from '../keys/key-index';
import { reachOf, scannedTextsIn, type KeyText } from '../keys/texts';
import { fill } from '../macros/fill';
import { UNKNOWN_TEXT } from '../macros/unknown';
import type { ScanRecord } from '../data/record';
import { Answers } from '../answers';
import { budgetOf } from '../budget';
import { diceAsIn } from '../dice';
import { playScan, triggersOf, unfilledIn, type PlayedCandidate } from '../play-scan';

/** What a reader should know before trusting a prediction. */
export interface Doubts {
  /** The entries that fared otherwise in the last real request than our own scan of it says. */
  disagrees: (EntryIdentity & { keys: string[] })[];
  /** The regexes that took too long, and were taken not to match. */
  givenUp: string[];
  /** The macros that could not be filled in. */
  unfilled: string[];
  /** The entries that a roll decides about, by their Trigger % or in an inclusion group. */
  chance: (EntryIdentity & { keys: string[] })[];
  /** In a trial, the members who may answer before the chosen one. */
  earlierSpeakers?: string[];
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
  const triggers = triggersOf(entries, index);
  const played = playScan(
    { ...record, entries, macros, messages, budget: budgetOf(record.share) },
    {
      index,
      triggers,
      tokens: answers.tokens,
      dice: diceAsIn(record),
      fill: ({ text }) => fill(text, macros, true),
    },
  );

  const ours = new Map(Array.from(played.admitted.values(), (fired) => [fired.entry.id, fired]));
  const differs = ({ entry, content }: PlayedCandidate): boolean => real.get(entry.id)?.content !== content;
  const theirsAlone = [...real].flatMap(([id, lore]) => (ours.has(id) ? [] : [lore]));
  const different = [...theirsAlone, ...[...ours.values()].filter(differs).map(({ entry }) => entry.lore)];

  // A macro that we can't fill in may explain any difference, except that an extension forced an entry.
  const isRead = (text: KeyText): boolean =>
    text.kind === 'card'
      ? entries.some(({ cardFields }) => cardFields.includes(text.field))
      : text.kind === 'prompt' && text.scanned;
  const hasUnknowns =
    unfilledIn(played, triggers, record.macros).size > 0 ||
    scannedTextsIn(record, 0).some((text) => text.text.includes(UNKNOWN_TEXT) && isRead(text));
  const keysOf = new Map(entries.map(({ id, keys }) => [id, keys]));
  return different
    .filter((lore) => !hasUnknowns || record.passes.some(({ forced }) => forced.has(keyOf(lore))))
    .map((lore) => ({ ...identityOf(lore), keys: keysOf.get(keyOf(lore)) ?? [] }));
}
