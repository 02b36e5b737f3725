/*
 * A change is tried before it is offered as a cure. It is made to a copy of the record, and the scan is played again. It
 * must get the entry sent by itself, whichever way the dice fall.
 */
import { keyOf, refOf, type EntryRef } from '../../../lore/entries';
import { hostKeyOf } from '../../../lore/host-entries';
import { obstaclesIn } from '../../report/obstacles';
import { Answers } from '../../scan/answers';
import type { RequestChange } from '../../scan/chat/change';
import { CARD_FIELDS } from '../../scan/data/book-entries';
import type { Absence, PromptSetup } from '../../scan/data/prompt-setup';
import type { Hint, Inactivity } from '../../scan/data/reasons';
import type { BookEntry, ScanRecord } from '../../scan/data/record';
import { ALL_LOSE, ALL_WIN, diceAsIn, unluckyFor, type Dice } from '../../scan/dice';
import { KeyFinder } from '../../scan/keys/key-finder';
import { LOOK_BACK, reachOf, textsIn, type KeyText } from '../../scan/keys/texts';
import { fill, type Filled } from '../../scan/macros/fill';
import { playScan, triggersOf, type PlayedCandidate, type Played } from '../../scan/play-scan';
import { changesFor } from './candidates';
import { recordWith } from './on-record';

/** A change that gets one entry sent. */
export interface EntryCure {
  change: RequestChange;
  /** How many other entries would then activate too, and how many more the budget would drop. */
  letsIn: number;
  drops: number;
  /** The tokens of the entry's text. */
  tokens: number;
}

/** An entry that was not sent, with the cause that its report gives. */
export interface AdviceSubject extends EntryRef {
  reason: Inactivity['reason'] | Absence['reason'] | null;
  hint?: Hint['hint'];
  depthNeeded?: number;
  suggestedKey?: string;
}

const RECURSION = ['excludeRecursion', 'world_info_recursive', 'world_info_max_recursion_steps'];
const MORE_TEXT = [...CARD_FIELDS.map(([flag]) => flag), 'scansNotes', 'scanDepth'];

/**
 * The fields that can mend each cause. Any edit may let an entry in by the way, as when it ends a cooldown, so no other
 * field is offered. The budget is missing here, because it has one cure for the whole chat.
 */
const MENDS: Partial<Record<NonNullable<AdviceSubject['reason'] | AdviceSubject['hint']>, string[]>> = {
  disabled: ['disable'],
  'generation-type': ['triggers'],
  'character-filter': ['characterFilter'],
  decorator: ['decorators'],
  delay: ['delay'],
  cooldown: ['cooldown'],
  'waits-for-recursion': ['delayUntilRecursion', ...RECURSION],
  'no-keys': ['constant'],
  'secondary-keys': ['caseSensitive', ...MORE_TEXT, 'preventRecursion', ...RECURSION, 'keysecondary'],
  group: ['group'],
  probability: ['probability'],
  'letter-case': ['caseSensitive', 'key'],
  spelling: ['key'],
  ending: ['key'],
  'whole-word': ['key'],
  'broken-regex': ['key'],
  'too-deep': ['scanDepth', 'constant'],
  'not-scanned': MORE_TEXT,
  'no-recursion': ['preventRecursion', 'scanDepth', ...RECURSION],
};

export const mendsOf = ({ hint, reason }: AdviceSubject): string[] =>
  MENDS[hint ?? reason ?? 'unknown'] ?? [];

/** The name of the one thing that a change sets. */
export const fieldOf = ({ settings = {}, entries = [], ...others }: RequestChange): string =>
  [settings, ...entries, others].flatMap(Object.keys).find((field) => field !== 'world' && field !== 'uid') ??
  '';

export class EntryCures {
  /** This finder searches the text of every entry, fired or not. */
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
    this.reach = Math.max(LOOK_BACK, reachOf(record));
  }

  /** Returns `undefined` if our scan sends the entry as it is, or if no single change gets it sent. */
  find(target: AdviceSubject): EntryCure | undefined {
    const { record, setup, finder, asBefore } = this;
    const [entry, twin] = record.entries.filter(({ slot }) => slot === hostKeyOf(target));
    if (!entry || twin || this.letsIn(entry, {})) return undefined;
    const content = this.contents.get(entry.id)?.text ?? '';
    if (content && obstaclesIn(setup, record.built)({ ...entry.lore, content })) return undefined;

    const change = changesFor(entry, record, finder, target.suggestedKey).find(
      (each) => mendsOf(target).includes(fieldOf(each)) && this.letsIn(entry, each),
    );
    if (!change) return undefined;
    const before = othersIn(this.play({}, asBefore), keyOf(target));
    const after = othersIn(this.play(change, asBefore), keyOf(target));
    return {
      change,
      tokens: this.answers.tokens.of(content),
      letsIn: [...after.fired].filter((each) => !before.fired.has(each)).length,
      drops: Math.max(0, after.dropped - before.dropped),
    };
  }

  private letsIn({ id, slot }: BookEntry, change: RequestChange): boolean {
    return [ALL_LOSE, ALL_WIN, this.asBefore].every((dice) =>
      this.play(change, unluckyFor(id, dice), dice !== ALL_LOSE).admitted.has(slot),
    );
  }

  private play(change: RequestChange, dice: Dice, withForced = true): Played {
    const { record, finder, answers, contents } = this;
    const changed = recordWith(record, change);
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
}

/** What became of the entries other than the one with this id. */
function othersIn({ passes, admitted }: Played, id: string): { fired: Set<string>; dropped: number } {
  const isOther = ({ entry, result }: PlayedCandidate): boolean =>
    entry.id !== id && result !== 'probability';
  const fired = new Set(passes.flatMap((pass) => pass.fired.filter(isOther)).map(({ entry }) => entry.id));
  return { fired, dropped: fired.size - [...admitted.values()].filter(isOther).length };
}
