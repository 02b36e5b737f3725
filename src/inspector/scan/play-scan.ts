// Plays a whole scan from plain data, by the rules of `checkWorldInfo`. It is the one way to ask what would happen.
import { refOf, type LoreEntry } from '../../lore/entries';
import { append } from '../../lore/needles';
import { KeyFinder } from './keys/key-finder';
import { isPlainKey, KeyIndex } from './keys/key-index';
import { readFor, scannedTextsIn, type KeyText } from './keys/texts';
import { fill, hasMacro, type Filled, type MacroValues } from './macros/fill';
import type { BookEntry, RecordedCandidate, Pass, ScanInput } from './data/record';
import type { Dice } from './dice';
import { contest, scoreOf } from './groups';
import { fires, tryEntry, type Fires, type PassStart } from './try-entry';
import { TokenCounts } from './token-counts';

/** An entry that matched in a pass, and was not beaten in an inclusion group. */
export interface PlayedCandidate {
  entry: BookEntry;
  cause: Fires;
  result: 'activated' | 'probability' | 'budget';
  /** The entry's text. Its macros are filled in only if its turn at the budget came. */
  content: string;
  filled?: Filled;
}

export interface PlayedPass extends PassStart, Pick<Pass, 'goesOn' | 'budgetUsedUp'> {
  fired: PlayedCandidate[];
}

export interface Played {
  passes: PlayedPass[];
  /** The entries that got in. They go by `slot`, since a second entry with the same uid takes the place of the first. */
  admitted: Map<string, PlayedCandidate>;
}

export interface Means {
  index: KeyIndex;
  /** The triggers must have been made for entries with the same keys, in the same order. */
  triggers: Triggers;
  tokens: TokenCounts;
  dice: Dice;
  /** Fills in the macros of an entry whose turn has come. */
  fill(entry: BookEntry): Filled;
  /** The ids of the entries that an extension activates. */
  forced?: ReadonlySet<string>;
}

/** Which entries a scan has to look at, by their places in its list. Most have only plain keys, and most of those are absent. */
export interface Triggers {
  always: number[];
  byWord: Map<string, number[]>;
  recursionLevels: number[];
  /** The entries that are switched on, and have a macro in a key. */
  withMacroKeys: BookEntry[];
}

export function triggersOf(entries: BookEntry[], index: KeyIndex): Triggers {
  const always: number[] = [];
  const byWord = new Map<string, number[]>();
  entries.forEach((entry, at) => {
    if (entry.disabled) return;
    const words = entry.keys.map((key) => (hasMacro(key) ? null : index.meaningOf(key)));
    const indexed = words.filter(isPlainKey).filter(({ isIndexed }) => isIndexed);
    const needsNoKey = entry.constant || entry.decorators.length || entry.effects.sticky || entry.sticky;
    if (needsNoKey || indexed.length < words.length) always.push(at);
    else for (const { lowered } of indexed) append(byWord, lowered, at);
  });
  const levels = new Set(entries.map(({ recursionLevel }) => recursionLevel));
  return {
    always,
    byWord,
    recursionLevels: [...levels].filter(Boolean).sort((a, b) => a - b),
    withMacroKeys: entries.filter(
      ({ disabled, keys, secondaryKeys }) =>
        !disabled && (keys.some(hasMacro) || secondaryKeys.some(hasMacro)),
    ),
  };
}

/** A budget of `null` is no limit, and then no token is counted. */
export function playScan(scan: ScanInput, means: Means): Played {
  const { entries, recursive, stepLimit, minActivations, maxDepth, messages, budget } = scan;
  const { triggers, tokens, dice, forced = new Set<string>() } = means;
  const finder = new KeyFinder(means.index, scan.macros);
  const played: Played = { passes: [], admitted: new Map() };
  const ledger = tokens.ledger<PlayedCandidate>();
  const lostRoll = new Set<BookEntry>();
  const levels = [...triggers.recursionLevels];

  const toTry = new Set(triggers.always);
  if (forced.size) entries.forEach(({ id }, at) => forced.has(id) && toTry.add(at));
  const read = (text: KeyText): void => {
    for (const word of finder.add(text)) for (const at of triggers.byWord.get(word) ?? []) toTry.add(at);
  };
  scannedTextsIn(scan).forEach(read);

  /** The entries that match and are not beaten in a group, in the order of their turn at the budget. */
  function candidatesOf(pass: PassStart, step: number): PlayedCandidate[] {
    const sticky: PlayedCandidate[] = [];
    const others: PlayedCandidate[] = [];
    for (const at of Uint32Array.from(toTry).sort()) {
      const entry = entries[at];
      if (!entry || lostRoll.has(entry) || played.admitted.has(entry.slot)) continue;
      const cause = tryEntry(entry, pass, step, scan, finder);
      if (!fires(cause) || ('unsure' in cause && !dice.assumes(entry))) continue;
      const fired: PlayedCandidate = { entry, cause, result: 'budget', content: entry.text };
      (entry.effects.sticky === undefined ? others : sticky).push(fired);
    }
    const all = [...sticky, ...others];
    if (!all.some(({ entry }) => entry.group)) return all;
    const { left } = contest(
      all.map(({ entry }) => entry),
      Array.from(played.admitted.values(), ({ entry }) => entry),
      (entry) => scoreOf(entry, finder, readFor(entry, pass, step)),
      (rivals) => dice.winners(rivals),
    );
    const stays = new Set(left);
    return all.filter(({ entry }) => stays.has(entry));
  }

  /** Returns whether the budget is used up afterwards. */
  function takeTurn(fired: PlayedCandidate, wasUsedUp: boolean): boolean {
    const { entry } = fired;
    if (wasUsedUp && !entry.ignoresBudget) return true;
    if (entry.probability < 100 && entry.effects.sticky === undefined && !dice.passes(entry)) {
      fired.result = 'probability';
      lostRoll.add(entry);
      return wasUsedUp;
    }
    fired.filled = means.fill(entry);
    fired.content = fired.filled.text;
    if (budget !== null) {
      ledger.add(fired);
      if (!entry.ignoresBudget && tokens.reaches(ledger, budget)) return true;
    }
    fired.result = 'activated';
    played.admitted.set(entry.slot, fired);
    return wasUsedUp;
  }

  let pass: PassStart | undefined = {
    kind: 'first',
    depth: scan.depth,
    recursionLevel: levels.shift() ?? 0,
    forced,
  };
  let hasRecursionText = false;
  let usedUp = false;
  for (let step = 0; pass && (!stepLimit || step < stepLimit); step++) {
    const current: PassStart = pass;
    const fired = candidatesOf(current, step);
    for (const each of fired) usedUp = takeTurn(each, usedUp);
    const kept = fired.filter(({ entry, result }) => result !== 'probability' && !entry.preventsRecursion);

    const { kind, depth } = current;
    const mayGoDeeper = !(maxDepth > 0 && depth > maxDepth) && depth <= messages.length;
    if (recursive && !usedUp && (kept.length || (kind === 'deeper' && hasRecursionText)))
      pass = { ...current, kind: 'recursion' };
    else if (!usedUp && played.admitted.size < minActivations && mayGoDeeper)
      pass = { ...current, kind: 'deeper', depth: depth + 1 };
    else
      pass = levels.length
        ? { ...current, kind: 'recursion', recursionLevel: levels.shift() ?? 0 }
        : undefined;
    played.passes.push({ ...current, fired, goesOn: !!pass, budgetUsedUp: usedUp });

    const goesToRecursion = pass && (kept.length > 1 || kept[0]?.content) ? kept : [];
    hasRecursionText ||= goesToRecursion.length > 0;
    if (budget !== null && !usedUp) ledger.endPass(goesToRecursion);
    goesToRecursion.forEach(({ entry, content: text }, at) => {
      const origin = { source: 'entry', entry: refOf(entry.lore) } as const;
      read({
        kind: 'entry',
        origin,
        text,
        pass: step,
        kept: true,
        preventsRecursion: false,
        joinsPrevious: at > 0,
      });
    });
  }
  return played;
}

/** By id, the macros in each entry's own keys, or in its text if it fired, that could not be filled in. */
export function unfilledIn(
  { passes }: Played,
  triggers: Triggers,
  values: MacroValues,
): Map<string, string[]> {
  const unfilled = new Map<string, string[]>();
  const note = ({ id }: BookEntry, macros: string[] = []): unknown =>
    macros.length && unfilled.set(id, [...new Set([...(unfilled.get(id) ?? []), ...macros])]);
  for (const entry of triggers.withMacroKeys)
    for (const key of [...entry.keys, ...entry.secondaryKeys]) note(entry, fill(key, values).unfilled);
  for (const { fired } of passes) for (const { entry, filled } of fired) note(entry, filled?.unfilled);
  return unfilled;
}

/** The passes in the form that a real scan's are recorded in, so that they can be explained in the same way. */
export function passesOf({ passes }: Played): Pass[] {
  const active = new Map<string, PlayedCandidate>();
  const loreOf = ({ entry, content }: PlayedCandidate): LoreEntry => ({ ...entry.lore, content });
  return passes.map(({ fired, ...pass }) => {
    for (const each of fired) if (each.result === 'activated') active.set(each.entry.slot, each);
    const candidates = fired.map((each): [string, RecordedCandidate] => {
      const { entry, result } = each;
      const candidate: RecordedCandidate = {
        lore: loreOf(each),
        result: result === 'activated' && active.get(entry.slot) !== each ? 'same-uid' : result,
        hasLostRoll: result === 'probability',
        preventsRecursion: entry.preventsRecursion,
      };
      return [entry.id, candidate];
    });
    return {
      ...pass,
      candidates: new Map(candidates),
      active: new Map(Array.from(active.values(), (each) => [each.entry.id, loreOf(each)])),
    };
  });
}
