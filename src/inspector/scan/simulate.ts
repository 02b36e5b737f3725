// Plays a whole scan from a record that has been changed, by the rules of `checkWorldInfo`.
import { keyOf, refOf } from '../../lore/entries';
import { KeyFinder } from '../keys/key-finder';
import type { RegexSearch } from '../keys/regex-jobs';
import { readFor, textsIn, type EntryText } from '../keys/texts';
import { fillMacros } from '../record/macros';
import type { BookEntry, Candidate, ScanRecord } from '../record/record';
import { contest, scoreOf } from './groups';
import { fires, predict, type PassStart } from './predict';

/** What a record can't foretell. */
export interface Assumptions {
  /** Whether every roll and forced activation comes about, none does, or each falls as it did. */
  luck: 'all' | 'none' | 'as-before';
  /** It loses every roll, whatever the luck. */
  unlucky?: string;
  tokensOf(text: string): number;
}

export interface Simulated {
  /** By `keyOf`: all that activated, and those of them that the budget had room for. */
  fired: Set<string>;
  admitted: Set<string>;
  /** For each of those, the budget that it needed. */
  needed: Map<string, number>;
}

export class Simulator {
  readonly finder: KeyFinder;
  private readonly entryTexts = new Map<string, EntryText>();
  private readonly before = new Map<string, Candidate>();

  /** It serves every record that has the same texts and keys as this one. */
  constructor(record: ScanRecord, search: RegexSearch) {
    for (const { candidates } of record.passes)
      for (const [key, candidate] of candidates) this.before.set(key, candidate);
    for (const { lore, preventsRecursion } of record.entries) {
      const text = this.before.get(keyOf(lore))?.lore.content ?? fillMacros(lore.content, record.macros);
      const origin = { source: 'entry', entry: refOf(lore) } as const;
      this.entryTexts.set(keyOf(lore), {
        kind: 'entry',
        origin,
        text,
        pass: 0,
        kept: false,
        preventsRecursion,
      });
    }
    const texts = [...textsIn({ ...record, passes: [] }), ...this.entryTexts.values()];
    this.finder = KeyFinder.for(record, texts, search);
  }

  play(record: ScanRecord, assumed: Assumptions): Simulated {
    const { entries, recursive, stepLimit, minActivations, maxDepth, messages } = record;
    const result: Simulated = { fired: new Set(), admitted: new Set(), needed: new Map() };
    const levels = [...new Set(entries.map(({ recursionLevel }) => recursionLevel))]
      .filter(Boolean)
      .sort((a, b) => a - b);
    const forced = (assumed.luck !== 'none' && record.passes[0]?.forced) || new Set<string>();
    let pass: PassStart | undefined = {
      kind: 'first',
      depth: record.depth,
      recursionLevel: levels.shift() ?? 0,
      forced,
    };
    let [waiting, active] = [entries, [] as BookEntry[]];
    // SillyTavern carries into later passes the tokens of those entries only whose text it keeps for recursion.
    let [carried, usedUp] = [0, false];
    for (const text of this.entryTexts.values()) text.kept = false;

    for (let index = 0; pass && (!stepLimit || index < stepLimit); index++) {
      const [done, kept] = [new Set<BookEntry>(), [] as EntryText[]];
      let used = carried;
      for (const entry of this.candidates(waiting, active, pass, index, record, assumed)) {
        const [key, text] = [keyOf(entry.lore), this.entryTexts.get(keyOf(entry.lore))];
        const hasItsTurn: boolean = !usedUp || entry.ignoresBudget;
        const rolls = hasItsTurn && entry.probability < 100 && entry.effects.sticky === undefined;
        if (
          rolls &&
          !(entry.probability > 0 && this.wins(key, assumed, !this.before.get(key)?.hasLostRoll))
        ) {
          done.add(entry);
          continue;
        }
        result.fired.add(key);
        if (text && !entry.preventsRecursion) kept.push(text);
        if (!hasItsTurn) continue;
        used += assumed.tokensOf(text?.text ?? '');
        if (!entry.ignoresBudget && used >= (record.budget ?? Infinity)) usedUp = true;
        else {
          done.add(entry);
          active = [...active, entry];
          result.admitted.add(key);
          result.needed.set(key, used);
        }
      }
      waiting = waiting.filter((entry) => !done.has(entry));

      const { kind, depth }: PassStart = pass;
      const mayGoDeeper = !(maxDepth && depth > maxDepth) && depth <= messages.length;
      if (recursive && !usedUp && (kept.length || (kind === 'deeper' && carried)))
        pass = { ...pass, kind: 'recursion' };
      else if (!usedUp && active.length < minActivations && mayGoDeeper)
        pass = { ...pass, kind: 'deeper', depth: depth + 1 };
      else
        pass = levels.length
          ? { ...pass, kind: 'recursion', recursionLevel: levels.shift() ?? 0 }
          : undefined;
      for (const text of kept) {
        if (!text.kept) Object.assign(text, { kept: true, pass: index });
        carried += assumed.tokensOf(text.text);
      }
    }
    return result;
  }

  private wins(key: string, { luck, unlucky }: Assumptions, wonBefore: boolean): boolean {
    return key !== unlucky && (luck === 'as-before' ? wonBefore : luck === 'all');
  }

  /** Those that match and are not beaten in a group, in the order of their turn at the budget. */
  private candidates(
    waiting: BookEntry[],
    active: BookEntry[],
    pass: PassStart,
    index: number,
    record: ScanRecord,
    assumed: Assumptions,
  ): BookEntry[] {
    const matched = waiting
      .filter((entry) => {
        const prediction = predict(entry, pass, index, record, this.finder);
        if (!fires(prediction)) return false;
        const key = keyOf(entry.lore);
        return !('unsure' in prediction) || this.wins(key, assumed, this.before.has(key));
      })
      .sort((a, b) => Number(a.effects.sticky === undefined) - Number(b.effects.sticky === undefined));

    const roll = (rivals: BookEntry[]): BookEntry[] => {
      const winner = rivals.find(({ lore }) => this.before.has(keyOf(lore))) ?? rivals[0];
      return rivals.filter((rival) => this.wins(keyOf(rival.lore), assumed, rival === winner));
    };
    const score = (entry: BookEntry): number => scoreOf(entry, this.finder, readFor(entry, pass, index));
    return contest(matched, active, score, roll).left;
  }
}
