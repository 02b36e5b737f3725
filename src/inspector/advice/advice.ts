/*
 * Advice is tried before it is given. Each change, then each pair, is made to a copy of the record, and the scan is
 * played again. It must let the entry in whichever way the dice fall.
 */
import { keyOf, refOf, type EntryRef } from '../../lore/entries';
import { hostKeyOf } from '../../lore/host-entries';
import { KeyFinder } from '../keys/key-finder';
import { LOOK_BACK, reachOf, textsIn, type KeyText } from '../keys/texts';
import { fill, type Filled } from '../record/macros';
import type { BookEntry, ScanRecord } from '../record/record';
import type { Hint } from '../record/types';
import { Answers } from '../scan/answers';
import { ALL_LOSE, ALL_WIN, diceAsIn, unluckyFor, type Dice } from '../scan/dice';
import { simulate, triggersOf, type Fired, type Played } from '../scan/simulate';
import { raisingBudget, remediesFor, type Fix, type Remedy } from './fixes';

export interface Advice {
  fixes: Fix[];
  isGlobal: boolean;
  /** How many other entries would then activate too, and how many more the budget would drop. */
  letsIn: number;
  drops: number;
}

const REACHES = ['own', 'other', 'global'];

export class Advisor {
  /** It searches the text of every entry, fired or not. */
  private readonly finder: KeyFinder;
  private readonly contents: Map<string, Filled>;
  private readonly asBefore: Dice;
  private readonly reach: number;

  constructor(
    private readonly record: ScanRecord,
    private readonly answers: Answers,
  ) {
    const real = new Map(record.passes.flatMap(({ candidates }) => [...candidates]));
    this.contents = new Map(
      record.entries.map(({ id, lore }) => [
        id,
        fill(real.get(id)?.lore.content ?? lore.content, record.macros),
      ]),
    );
    const texts = record.entries.map(({ id, lore, preventsRecursion }): KeyText => {
      const origin = { source: 'entry', entry: refOf(lore) } as const;
      const text = this.contents.get(id)?.text ?? '';
      return { kind: 'entry', origin, text, pass: 0, kept: false, preventsRecursion };
    });
    this.finder = KeyFinder.for(record, [...textsIn({ ...record, passes: [] }), ...texts], answers.regexes);
    this.asBefore = diceAsIn(record);
    this.reach = Math.max(LOOK_BACK, reachOf(record)) + 1;
  }

  /** Nothing, if the entry needs no change, or no two would do. `hint` is what its row gives as the cause. */
  advise(target: EntryRef, hint?: Hint['hint']): Advice | undefined {
    const { record, finder, asBefore } = this;
    const id = keyOf(target);
    const [entry, twin] = record.entries.filter(({ slot }) => slot === hostKeyOf(target));
    if (!entry || twin) return undefined;
    const needsKey = entry.keys.length && !entry.constant && !entry.decorators.includes('@@activate');
    if (needsKey && hint !== 'broken-regex' && !entry.keys.some((key) => finder.mayBeAnywhere(key)))
      return undefined;

    const works = (remedies: Remedy[]): boolean =>
      [ALL_LOSE, ALL_WIN, asBefore].every((dice) =>
        this.play(remedies, unluckyFor(id, dice), dice !== ALL_LOSE).admitted.has(entry.slot),
      );
    if (works([])) return undefined;

    const own = remediesFor(entry, record, finder);
    const fixes =
      choices(own, hint).find((choice) => !choice.some(isGlobal) && !isRash(choice, hint) && works(choice)) ??
      choices([...own, ...this.roomierBudget(entry)], hint).find(works);
    if (!fixes) return undefined;

    const before = outcomeOf(this.play([], asBefore), id);
    const after = outcomeOf(this.play(fixes, asBefore), id);
    return {
      fixes: fixes.map(({ fix }) => fix),
      isGlobal: fixes.some(isGlobal),
      letsIn: [...after.fired].filter((each) => !before.fired.has(each)).length,
      drops: Math.max(0, after.dropped - before.dropped),
    };
  }

  private play(remedies: Remedy[], dice: Dice, withForced = true): Played {
    const { record, finder, answers, contents } = this;
    const changed = remedies.reduce((copy, remedy) => remedy.apply(copy), record);
    return simulate(
      { ...changed, messages: changed.messages.slice(0, this.reach) },
      {
        index: finder.index,
        triggers: triggersOf(changed.entries, finder.index),
        tokens: answers.tokens,
        dice,
        fill: ({ id, text }) => contents.get(id) ?? fill(text, record.macros),
        forced: withForced ? record.passes[0]?.forced : undefined,
      },
    );
  }

  /** A budget that holds all that comes before the entry, and the entry, in a scan with no limit. */
  private roomierBudget(entry: BookEntry): Remedy[] {
    const { tokens } = this.answers;
    const unlimited: Remedy = {
      fix: { fix: 'budget' },
      reach: 'global',
      apply: (each) => ({ ...each, budget: null }),
    };
    const { passes, admitted } = this.play([unlimited], ALL_WIN);
    const ledger = tokens.ledger<Fired>();
    let needed = 0;
    for (const { fired } of admitted.has(entry.slot) ? passes : []) {
      const counted = fired.filter(({ fate }) => fate === 'activated');
      for (const each of counted) {
        ledger.add(each);
        needed = Math.max(needed, tokens.estimate(ledger) + tokens.marginOf(ledger) + 1);
        if (each.entry === entry) return raisingBudget(10 * Math.ceil(needed / 10), this.record);
      }
      ledger.endPass(counted.filter((each) => !each.entry.preventsRecursion));
    }
    return [];
  }
}

/** What became of the entries other than the one with this id. */
function outcomeOf({ passes, admitted }: Played, id: string): { fired: Set<string>; dropped: number } {
  const isOther = ({ entry, fate }: Fired): boolean => entry.id !== id && fate !== 'probability';
  const fired = new Set(passes.flatMap((pass) => pass.fired.filter(isOther)).map(({ entry }) => entry.id));
  return { fired, dropped: fired.size - [...admitted.values()].filter(isOther).length };
}

const isGlobal = ({ reach }: Remedy): boolean => reach === 'global';

/** Whole Words is there to stop chance matches, and a filter to stop the wrong ones, so either is the last resort. */
const isRash = (choice: Remedy[], hint: Hint['hint'] | undefined): boolean =>
  choice.some(({ fix }) => fix.fix === 'no-filter' || (fix.fix === 'part-words' && hint !== 'whole-word'));

/** Each remedy and each pair, those that reach least far first, then the shorter, then what answers the hint. */
function choices(remedies: Remedy[], hint: Hint['hint'] | undefined): Remedy[][] {
  const pairs = remedies.flatMap((one, at) =>
    remedies.slice(at + 1).flatMap((other) => (one.fix.fix === other.fix.fix ? [] : [[one, other]])),
  );
  const farthest = (choice: Remedy[]): number =>
    Math.max(...choice.map(({ reach }) => REACHES.indexOf(reach)));
  const answers = (choice: Remedy[]): number =>
    Number(
      choice.some(
        ({ fix }) =>
          fix.fix === (hint === 'letter-case' ? 'ignore-case' : hint === 'whole-word' && 'part-words'),
      ),
    );
  return [...remedies.map((remedy) => [remedy]), ...pairs].sort(
    (a, b) =>
      Number(isRash(a, hint)) - Number(isRash(b, hint)) ||
      farthest(a) - farthest(b) ||
      a.length - b.length ||
      answers(b) - answers(a),
  );
}
