/*
 * A change is tried before it is offered as a cure. Each change, then each pair, is made to a copy of the record, and the scan is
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
import { budgetOf, shareFor } from '../../scan/budget';
import { settingsFor, type RequestChange } from '../../scan/chat/change';
import { CARD_FIELDS, isConstant } from '../../scan/data/book-entries';
import { changesFor } from './candidates';
import { budgetNeededFor } from './needed';
import { recordWith } from './on-record';
import { LAST_MESSAGES, roomForLore } from './room';

/** A change that lets one entry in. */
export interface EntryCure {
  change: RequestChange;
  /** How many other entries would then activate too, and how many more the budget would drop. */
  letsIn: number;
  drops: number;
  /** Those of the entry's text. */
  tokens: number;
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

const BUDGET = ['world_info_budget', 'world_info_budget_cap'];
const RECURSION = ['excludeRecursion', 'world_info_recursive', 'world_info_max_recursion_steps', ...BUDGET];

/** A cure must set one of these, since any edit may let an entry in by the way, as when it ends a cooldown. */
const MENDS: Partial<Record<RowCause, string[]>> = {
  disabled: ['disable'],
  'generation-type': ['triggers'],
  'character-filter': ['characterFilter'],
  decorator: ['decorators'],
  delay: ['delay'],
  cooldown: ['cooldown'],
  'waits-for-recursion': ['delayUntilRecursion', ...RECURSION],
  group: ['group'],
  probability: ['probability'],
  budget: ['ignoreBudget', ...BUDGET],
  'letter-case': ['caseSensitive', 'key'],
  spelling: ['key'],
  ending: ['key'],
  'whole-word': ['key'],
  'too-deep': ['scanDepth', 'constant'],
  'not-scanned': [...CARD_FIELDS.map(([flag]) => flag), 'unhide', 'scansNotes', 'scanDepth', 'constant'],
  'no-recursion': ['preventRecursion', 'scanDepth', ...RECURSION],
  'broken-regex': ['key'],
};

export class EntryCures {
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
  find(target: EntryRef, cause?: RowCause, suggestedKey?: string): EntryCure | NoRoom | undefined {
    const { record, finder, asBefore } = this;
    const id = keyOf(target);
    const [entry, twin] = record.entries.filter(({ slot }) => slot === hostKeyOf(target));
    if (!entry || twin) return undefined;
    const spellings = entry.keys.flatMap((key) => [key, ...finder.respellingsOf(key)]);
    const needsKey = entry.keys.length && !isConstant(entry);
    if (
      needsKey &&
      cause !== 'broken-regex' &&
      !suggestedKey &&
      !spellings.some((key) => finder.mayBeAnywhere(key))
    )
      return undefined;

    const works = (change: RequestChange): boolean => this.letsIn(entry, change);
    if (works({})) return undefined;

    const own = changesFor(entry, record, finder, suggestedKey);
    const change =
      choices(own, cause).find((each) => !isGlobal(each) && !isRash(each, cause) && works(each)) ??
      choices([...own, ...this.roomierBudget(entry)], cause).find(works);
    if (!change) return undefined;

    const { tokens } = this.answers;
    const played = this.play(change, asBefore);
    const needs = [...played.admitted.values()].reduce((sum, { content }) => sum + tokens.of(content), 0);
    const messages = record.messages.slice(0, LAST_MESSAGES).map(({ text }) => text);
    const room = roomForLore(record.share.context, this.setup, record.card, messages, tokens);
    if (needs > room) return { needs, room: Math.max(0, room) };

    const before = outcomeOf(this.play({}, asBefore), id);
    const after = outcomeOf(played, id);
    const unplaced = this.obstacleFor(entry);
    return {
      change,
      tokens: tokens.of(this.contents.get(id)?.text ?? ''),
      letsIn: [...after.fired].filter((each) => !before.fired.has(each)).length,
      drops: Math.max(0, after.dropped - before.dropped),
      ...(unplaced && { unplaced }),
    };
  }

  /** Whether the entry gets into the request with that change, whichever way the dice fall. */
  sends(target: EntryRef, change: RequestChange = {}): boolean {
    const entry = this.record.entries.find(({ id }) => id === keyOf(target));
    return !!entry && this.letsIn(entry, change) && !this.obstacleFor(entry);
  }

  private obstacleFor({ id, lore }: BookEntry): (LoreEntry & Absence) | undefined {
    const filled = { ...lore, content: this.contents.get(id)?.text ?? '' };
    const obstacle = filled.content ? obstaclesIn(this.setup, this.record.built)(filled) : undefined;
    return obstacle && { ...filled, ...obstacle };
  }

  private letsIn({ id, slot }: BookEntry, change: RequestChange): boolean {
    return [ALL_LOSE, ALL_WIN, this.asBefore].every((dice) =>
      this.play(change, unluckyFor(id, dice), { withForced: dice !== ALL_LOSE }).admitted.has(slot),
    );
  }

  private play(change: RequestChange, dice: Dice, { withForced = true, record = this.record } = {}): Played {
    const { finder, answers, contents } = this;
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

  /** A budget that holds all that comes before the entry, and the entry, in a scan with no limit. */
  private roomierBudget(entry: BookEntry): RequestChange[] {
    const { share } = this.record;
    const { passes } = this.play({}, ALL_WIN, { record: { ...this.record, budget: null } });
    const admitted = passes.flatMap(({ fired }, pass) =>
      fired.flatMap((each) => (each.result === 'activated' ? { ...each, pass } : [])),
    );
    const raised = shareFor(
      budgetNeededFor(admitted, (each) => each.entry === entry, this.answers.tokens),
      share,
    );
    return raised && budgetOf(raised) > budgetOf(share) ? [{ settings: settingsFor(raised, share) }] : [];
  }
}

/** What became of the entries other than the one with this id. */
function outcomeOf({ passes, admitted }: Played, id: string): { fired: Set<string>; dropped: number } {
  const isOther = ({ entry, result }: Fired): boolean => entry.id !== id && result !== 'probability';
  const fired = new Set(passes.flatMap((pass) => pass.fired.filter(isOther)).map(({ entry }) => entry.id));
  return { fired, dropped: fired.size - [...admitted.values()].filter(isOther).length };
}

export const isGlobal = ({ settings, scansNotes }: RequestChange): boolean => !!(settings ?? scansNotes);

/** The names of all that a change sets. */
export const fieldsOf = ({ settings = {}, entries = [], ...others }: RequestChange): string[] =>
  [settings, ...entries, others].flatMap(Object.keys).filter((field) => field !== 'world' && field !== 'uid');

/** A filter is there to stop the wrong matches, and keys to save tokens. Each is the last resort. */
const isRash = (change: RequestChange, cause: RowCause | undefined): boolean =>
  fieldsOf(change).some(
    (field) =>
      field === 'keysecondary' || (field === 'constant' && cause !== 'too-deep' && cause !== 'no-keys'),
  );

/** 0 if it alters only the entry itself, 1 if one other thing too, and 2 if a setting that holds for every entry. */
const reachOfChange = (change: RequestChange): number =>
  isGlobal(change)
    ? 2
    : Number(fieldsOf(change).some((field) => field === 'unhide' || field === 'preventRecursion'));

const both = (one: RequestChange, other: RequestChange): RequestChange => ({
  ...one,
  ...other,
  ...(one.settings && { settings: { ...one.settings, ...other.settings } }),
  ...(one.entries && { entries: [...one.entries, ...(other.entries ?? [])] }),
});

/** Each change and each pair that mends the cause: those that reach least far first, and then the single ones. */
function choices(changes: RequestChange[], cause: RowCause | undefined): RequestChange[] {
  const pairs = changes.flatMap((one, at) =>
    changes
      .slice(at + 1)
      .flatMap((other) => (fieldsOf(one)[0] === fieldsOf(other)[0] ? [] : both(one, other))),
  );
  const mends = cause && MENDS[cause];
  return [...changes, ...pairs]
    .filter((change) => !mends || fieldsOf(change).some((field) => mends.includes(field)))
    .sort(
      (a, b) => Number(isRash(a, cause)) - Number(isRash(b, cause)) || reachOfChange(a) - reachOfChange(b),
    );
}
