/*
 * Advice is tried before it is given. Each change, then each pair, is made to a copy of the record, and the scan is
 * played again. It must let the entry in whichever way the dice fall, and if token counts are somewhat off.
 */
import { keyOf, type EntryRef } from '../../lore/entries';
import type { RegexSearch } from '../keys/regex-jobs';
import type { BookEntry, ScanRecord } from '../record/record';
import type { Hint } from '../record/types';
import { Simulator, type Assumptions, type Simulated } from '../scan/simulate';
import { raisingBudget, remediesFor, type Fix, type Remedy } from './fixes';

export interface Advice {
  fixes: Fix[];
  isGlobal: boolean;
  /** How many other entries would then activate too, and how many more the budget would drop. */
  letsIn: number;
  drops: number;
}

/** Texts whose tokens have been counted. Any other is guessed from these, by its length. */
export type Counts = Map<string, number>;

/** How far off a count may be once the text is joined to others, and how far a guess. */
const [COUNTED, GUESSED] = [0.01, 0.12];
/** SillyTavern counts a newline with each entry, and in chat completion the frame of a message with each pass. */
const [PER_ENTRY, PER_SCAN] = [1, 12];
const REACHES = ['own', 'other', 'global'];

export class Advisor {
  private readonly simulator: Simulator;

  constructor(
    private readonly record: ScanRecord,
    search: RegexSearch,
  ) {
    this.simulator = new Simulator(record, search);
  }

  /** Nothing, if the entry needs no change, or no two would do. `hint` is what its row gives as the cause. */
  advise(target: EntryRef, counts: Counts, hint?: Hint['hint']): Advice | undefined {
    const { record, simulator } = this;
    const key = keyOf(target);
    const entry = record.entries.find(({ lore }) => keyOf(lore) === key);
    const isTwin = ({ lore }: BookEntry): boolean => lore.world === target.world && lore.uid === target.uid;
    if (!entry || record.entries.filter(isTwin).length > 1) return undefined;
    const needsKey = entry.keys.length && !entry.constant && !entry.decorators.includes('@@activate');
    if (
      needsKey &&
      hint !== 'broken-regex' &&
      !entry.keys.some((each) => simulator.finder.mayBeAnywhere(each))
    )
      return undefined;

    const tokensOf = estimator(counts);
    const play = (remedies: Remedy[], assumed: Assumptions, slack = 0): Simulated | undefined => {
      const changed = remedies.reduce((copy, remedy) => remedy.apply(copy), record);
      const player = remedies.some(({ rewrites }) => rewrites)
        ? new Simulator(changed, simulator.finder.index.regexes)
        : simulator;
      return player.play({ ...changed, budget: (changed.budget ?? Infinity) - slack }, assumed);
    };
    const margin = (text: string): number => (counts.has(text) ? COUNTED : GUESSED);
    const large = (text: string): number => tokensOf(text) * (1 + margin(text)) + PER_ENTRY;
    const small = (text: string): number => tokensOf(text) * (1 - margin(text));
    const works = (remedies: Remedy[]): boolean =>
      (['none', 'all', 'as-before'] as const).every(
        (luck) =>
          play(remedies, { luck, unlucky: key, tokensOf: large }, PER_SCAN)?.admitted.has(key) &&
          play(remedies, { luck, unlucky: key, tokensOf: small })?.admitted.has(key),
      );
    if (works([])) return undefined;

    const needed = simulator
      .play({ ...record, budget: null }, { luck: 'all', tokensOf: large })
      .needed.get(key);
    const roomier =
      needed !== undefined && raisingBudget(10 * Math.ceil((needed + PER_SCAN + 1) / 10), record);
    const fixes = choices(
      [...remediesFor(entry, record, simulator.finder), ...(roomier ? [roomier] : [])],
      hint,
    ).find(works);
    if (!fixes) return undefined;

    const likely: Assumptions = { luck: 'as-before', tokensOf: (text) => tokensOf(text) + PER_ENTRY };
    const [before, after] = [play([], likely), play(fixes, likely)];
    const others = (keys: Iterable<string> = []): string[] => [...keys].filter((each) => each !== key);
    const dropped = (scan: Simulated | undefined): number =>
      others(scan?.fired).length - others(scan?.admitted).length;
    return {
      fixes: fixes.map(({ fix }) => fix),
      isGlobal: fixes.some(({ reach }) => reach === 'global'),
      letsIn: others(after?.fired).filter((each) => !before?.fired.has(each)).length,
      drops: Math.max(0, dropped(after) - dropped(before)),
    };
  }
}

/** Each remedy and each pair, those that reach least far first, then the shorter, then what answers the hint. */
function choices(remedies: Remedy[], hint: Hint['hint'] | undefined): Remedy[][] {
  const pairs = remedies.flatMap((one, at) =>
    remedies.slice(at + 1).flatMap((other) => (one.fix.fix === other.fix.fix ? [] : [[one, other]])),
  );
  const reachOf = (choice: Remedy[]): number =>
    Math.max(...choice.map(({ reach }) => REACHES.indexOf(reach)));
  // Whole Words is there to stop chance matches, and a filter to stop the wrong ones, so either is the last resort.
  const isRash = (choice: Remedy[]): number =>
    Number(
      choice.some(
        ({ fix }) => fix.fix === 'no-filter' || (fix.fix === 'part-words' && hint !== 'whole-word'),
      ),
    );
  const answers = (choice: Remedy[]): number =>
    Number(
      choice.some(
        ({ fix }) =>
          fix.fix === (hint === 'letter-case' ? 'ignore-case' : hint === 'whole-word' && 'part-words'),
      ),
    );
  return [...remedies.map((remedy) => [remedy]), ...pairs].sort(
    (a, b) =>
      isRash(a) - isRash(b) || reachOf(a) - reachOf(b) || a.length - b.length || answers(b) - answers(a),
  );
}

function estimator(counts: Counts): (text: string) => number {
  const encoder = new TextEncoder();
  const known = new Map(counts);
  const bytesOf = (text: string): number => encoder.encode(text).length;
  const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
  const perByte = sum([...counts.values()]) / sum([...counts.keys()].map(bytesOf)) || 0.3;
  return (text) => {
    const tokens = known.get(text) ?? bytesOf(text) * perByte;
    known.set(text, tokens);
    return tokens;
  };
}
