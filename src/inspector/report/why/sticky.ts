// SillyTavern stores only when an entry became sticky. What began it is found in the messages that were scanned then.
import { ALL_WIN } from '../../scan/dice';
import type { KeyFound } from '../../scan/data/reasons';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import { describeMatch, KeyFinder, type Among, type Match } from '../../scan/keys/key-finder';
import { reachOf } from '../../scan/keys/texts';
import { fill } from '../../scan/macros/fill';
import { playScan, triggersOf, type Played } from '../../scan/play-scan';
import { TokenCounts } from '../../scan/token-counts';

export class StickyStarts {
  private readonly plays = new Map<string, Played>();

  constructor(
    private readonly record: ScanRecord,
    private readonly finder: KeyFinder,
  ) {}

  of(entry: BookEntry): { startedAt?: number; startedBy?: KeyFound } {
    const { stickyFor = Infinity, scanDepth = this.record.depth } = entry;
    const startedAt = this.record.messages[stickyFor]?.index;
    if (startedAt === undefined) return {};
    const wasRead: Among = (text) =>
      text.kind === 'message' && text.depth >= stickyFor && text.depth < stickyFor + scanDepth;
    const inChat = this.finder.findAny(entry.keys, entry, wasRead);
    const firedAtOnce = inChat && !entry.recursionLevel && !entry.secondaryKeys.length;
    const match = firedAtOnce
      ? inChat
      : (this.inPlay(entry, stickyFor, false) ?? this.inPlay(entry, stickyFor, true) ?? inChat);
    return { startedAt, ...(match && { startedBy: describeMatch(match) }) };
  }

  /** Plays the scan of `ago` messages before. `withSticky` takes each other entry that can be sticky to have been so. */
  private inPlay({ id }: BookEntry, ago: number, withSticky: boolean): Match | undefined {
    const { record, finder, plays } = this;
    const name = withSticky ? `${ago} ${id}` : String(ago);
    let played = plays.get(name);
    if (!played) {
      const entries = record.entries.map((entry) => ({ ...entry, effects: {} }));
      const others = withSticky ? entries.filter((entry) => entry.sticky && entry.id !== id) : [];
      played = playScan(
        { ...record, entries, budget: null, messages: record.messages.slice(ago, ago + reachOf(record)) },
        {
          index: finder.index,
          triggers: triggersOf(entries, finder.index),
          tokens: new TokenCounts(),
          dice: ALL_WIN,
          fill: ({ text }) => fill(text, record.macros),
          forced: new Set(others.map((entry) => entry.id)),
        },
      );
      plays.set(name, played);
    }
    const cause = [...played.admitted.values()].find(({ entry }) => entry.id === id)?.cause;
    return cause?.kind === 'key' ? cause.match : undefined;
  }
}
