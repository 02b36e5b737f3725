/*
 * Advice is tried before it is given. Each change, then each pair, is made to a copy of the record, and the scan is
 * played again. It must let the entry in whichever way the dice fall.
 */
import { keyOf, refOf, type EntryRef, type LoreEntry } from '../../../lore/entries';
import { hostKeyOf } from '../../../lore/host-entries';
import { KeyFinder } from '../../scan/keys/key-finder';
import { LOOK_BACK, reachOf, textsIn, type KeyText } from '../../scan/keys/texts';
import { fill, type Filled } from '../../scan/macros/fill';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import type { Hint, Inactivity } from '../../scan/data/reasons';
import { obstaclesIn } from '../../report/obstacles';
import type { Absence, PromptSetup } from '../../scan/data/prompt-setup';
import { Answers } from '../../scan/answers';
import { ALL_LOSE, ALL_WIN, diceAsIn, unluckyFor, type Dice } from '../../scan/dice';
import { playScan, triggersOf, type Fired, type Played } from '../../scan/play-scan';
import { raisingBudget, remediesFor, type Fix, type Remedy } from './candidates';
import { LAST_MESSAGES, roomForLore } from './room';

export interface Advice {
  fixes: Fix[];
  isGlobal: boolean;
  /** How many other entries would then activate too, and how many more the budget would drop. */
  letsIn: number;
  drops: number;
  /** The entry would then fire, and the prompt would have no place for it. */
  unplaced?: LoreEntry & Absence;
}

/** A change would let the entry in, but the lore would then push the card or the last messages out of the request. */
export interface NoRoom {
  needs: number;
  room: number;
}

/** What a row gives as the cause. */
export type RowCause = Inactivity['reason'] | NonNullable<Hint['hint']> | Absence['reason'];

/** Advice must hold one of these, since any edit may let an entry in by the way, as when it ends a cooldown. */
const MENDS: Partial<Record<RowCause, Fix['fix'][]>> = {
  disabled: ['enable'],
  'generation-type': ['any-generation'],
  'character-filter': ['any-character'],
  decorator: ['no-decorator'],
  delay: ['no-delay'],
  cooldown: ['no-cooldown'],
  'waits-for-recursion': ['no-recursion-delay', 'recursable', 'recursion', 'no-step-limit', 'budget'],
  group: ['no-group'],
  probability: ['always'],
  budget: ['ignore-budget', 'budget'],
  'letter-case': ['ignore-case', 'respell'],
  spelling: ['respell'],
  'whole-word': ['part-words'],
  'too-deep': ['scan-depth'],
  'not-scanned': ['card', 'unhide', 'scan-note', 'scan-depth'],
  'no-recursion': ['recursable', 'allow-recursion', 'recursion', 'no-step-limit', 'budget', 'scan-depth'],
  'broken-regex': ['join-keys'],
};

const REACHES = ['own', 'other', 'global'];

export class Advisor {
  /** It searches the text of every entry, fired or not. */
  private readonly finder: KeyFinder;
  private readonly contents: Map<string, Filled>;
  private readonly asBefore: Dice;
  private readonly reach: number;

  constructor(
    private readonly record: ScanRecord,
    private readonly setup: PromptSetup,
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

  /** Nothing, if the entry needs no change, or no two would do. */
  advise(target: EntryRef, cause?: RowCause): Advice | NoRoom | undefined {
    const { record, finder, asBefore } = this;
    const id = keyOf(target);
    const [entry, twin] = record.entries.filter(({ slot }) => slot === hostKeyOf(target));
    if (!entry || twin) return undefined;
    const spellings = entry.keys.flatMap((key) => [key, ...finder.respellingsOf(key)]);
    const needsKey = entry.keys.length && !entry.constant && !entry.decorators.includes('@@activate');
    if (needsKey && cause !== 'broken-regex' && !spellings.some((key) => finder.mayBeAnywhere(key)))
      return undefined;

    const works = (remedies: Remedy[]): boolean =>
      [ALL_LOSE, ALL_WIN, asBefore].every((dice) =>
        this.play(remedies, unluckyFor(id, dice), dice !== ALL_LOSE).admitted.has(entry.slot),
      );
    if (works([])) return undefined;

    const own = remediesFor(entry, record, finder);
    const fixes =
      choices(own, cause).find(
        (choice) => !choice.some(isGlobal) && !isRash(choice, cause) && works(choice),
      ) ?? choices([...own, ...this.roomierBudget(entry)], cause).find(works);
    if (!fixes) return undefined;

    const { tokens } = this.answers;
    const played = this.play(fixes, asBefore);
    const needs = [...played.admitted.values()].reduce((sum, { content }) => sum + tokens.of(content), 0);
    const messages = record.messages.slice(0, LAST_MESSAGES).map(({ text }) => text);
    const room = roomForLore(record.share.context, this.setup, record.card, messages, tokens);
    if (needs > room) return { needs, room: Math.max(0, room) };

    const before = outcomeOf(this.play([], asBefore), id);
    const after = outcomeOf(played, id);
    const lore = { ...entry.lore, content: this.contents.get(id)?.text ?? '' };
    const obstacle = obstaclesIn(this.setup, record.built)(lore);
    return {
      fixes: fixes.map(({ fix }) => fix),
      isGlobal: fixes.some(isGlobal),
      letsIn: [...after.fired].filter((each) => !before.fired.has(each)).length,
      drops: Math.max(0, after.dropped - before.dropped),
      ...(obstacle && lore.content && { unplaced: { ...lore, ...obstacle } }),
    };
  }

  private play(remedies: Remedy[], dice: Dice, withForced = true): Played {
    const { record, finder, answers, contents } = this;
    const changed = remedies.reduce((copy, remedy) => remedy.apply(copy), record);
    return playScan(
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
      const counted = fired.filter(({ result }) => result === 'activated');
      for (const each of counted) {
        ledger.add(each);
        needed = Math.max(needed, tokens.estimate(ledger) + tokens.marginOf(ledger) + 1);
        if (each.entry === entry) return raisingBudget(Math.ceil(needed), this.record);
      }
      ledger.endPass(counted.filter((each) => !each.entry.preventsRecursion));
    }
    return [];
  }
}

/** What became of the entries other than the one with this id. */
function outcomeOf({ passes, admitted }: Played, id: string): { fired: Set<string>; dropped: number } {
  const isOther = ({ entry, result }: Fired): boolean => entry.id !== id && result !== 'probability';
  const fired = new Set(passes.flatMap((pass) => pass.fired.filter(isOther)).map(({ entry }) => entry.id));
  return { fired, dropped: fired.size - [...admitted.values()].filter(isOther).length };
}

const isGlobal = ({ reach }: Remedy): boolean => reach === 'global';

/** Whole Words is there to stop chance matches, and a filter to stop the wrong ones, so either is the last resort. */
const isRash = (choice: Remedy[], cause: RowCause | undefined): boolean =>
  choice.some(({ fix }) => fix.fix === 'no-filter' || (fix.fix === 'part-words' && cause !== 'whole-word'));

/** Each remedy and each pair that mends the cause: those that reach least far first, and then the shorter. */
function choices(remedies: Remedy[], cause: RowCause | undefined): Remedy[][] {
  const pairs = remedies.flatMap((one, at) =>
    remedies.slice(at + 1).flatMap((other) => (one.fix.fix === other.fix.fix ? [] : [[one, other]])),
  );
  const farthest = (choice: Remedy[]): number =>
    Math.max(...choice.map(({ reach }) => REACHES.indexOf(reach)));
  const mends = cause && MENDS[cause];
  return [...remedies.map((remedy) => [remedy]), ...pairs]
    .filter((choice) => !mends || choice.some(({ fix }) => mends.includes(fix.fix)))
    .sort(
      (a, b) =>
        Number(isRash(a, cause)) - Number(isRash(b, cause)) ||
        farthest(a) - farthest(b) ||
        a.length - b.length,
    );
}
