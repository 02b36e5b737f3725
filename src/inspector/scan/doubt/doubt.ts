/*
 * A played scan went on with a guess, or with nothing, wherever a macro's output is not known. This goes through its
 * passes again with three answers: yes, no and perhaps. An entry that perhaps fires is perhaps read, perhaps wins its
 * group, perhaps sets its variables and perhaps takes up the budget, so doubt reaches all that rests on it.
 */
import { append } from '../../../lore/needles';
import type { BookEntry, ScanInput } from '../data/record';
import { groupsOf } from '../groups';
import { readFor, scannedTextsIn, type KeyText } from '../keys/texts';
import { fill, hasMacro, type Filled, type MacroValues } from '../macros/fill';
import { unknownsIn } from '../macros/unknown';
import type { Fired, Means, Played } from '../play-scan';
import { fires, tryEntry, type PassStart } from '../try-entry';
import { all, any, not, Readings, type Answer } from './readings';

/** Each of these maps a name to the macros on which it rests. */
export interface Doubt {
  /** By id, the entries of which it is not known whether they get in. */
  entries: Map<string, string[]>;
  /** The same, and the entries whose text is not wholly known. */
  rows: Map<string, string[]>;
  /** The variables that an entry perhaps set, named as in `Filled`. */
  variables: Map<string, string[]>;
}

/** In tokens: what a macro that may print anything is taken to print at the most. */
const LARGEST_OUTPUT = 500;
/** An entry that may fire is not worth a count, and a guess at its tokens can be too low by this much. */
const GUESS_MARGIN = 1.5;

/** `scan` has the variables as they were at its start, and `after` as they are now. `inherited` are in doubt from earlier turns. */
export function doubtIn(
  scan: ScanInput,
  played: Played,
  means: Pick<Means, 'index' | 'tokens' | 'triggers'>,
  after: MacroValues,
  inherited: Doubt['entries'],
): Doubt {
  const doubt = { entries: new Map(), rows: new Map(), variables: new Map() };
  const isUnknown = (key: string): boolean =>
    [scan.macros, after].some((each) => fill(key, each).unfilled.length);
  const hasUnknowns =
    inherited.size > 0 ||
    [...scan.messages, ...scan.card, ...scan.prompts].some(({ fills }) => fills?.length) ||
    played.passes.some(({ fired }) => fired.some(({ filled }) => filled?.unfilled.length)) ||
    means.triggers.keysWithMacros.some(isUnknown);
  if (hasUnknowns) new Doubter(scan, played, means, after, doubt).run(inherited);
  return doubt;
}

class Doubter {
  private readonly readings;
  private readonly ledger;
  /** The entries that have had their turn, for certain or perhaps. */
  private readonly settled = new Set<BookEntry>();
  /** In tokens: by how much the budget may be fuller, or emptier, than it was in the play. */
  private readonly slack = { more: 0, less: 0, macros: new Set<string>() };
  /** Set once it is not known which passes follow. */
  private flow: string[] | undefined;
  private readonly written: Set<string>;

  constructor(
    private readonly scan: ScanInput,
    private readonly played: Played,
    private readonly means: Pick<Means, 'index' | 'tokens' | 'triggers'>,
    private readonly after: MacroValues,
    private readonly doubt: Doubt,
  ) {
    this.readings = new Readings(means.index, scan.macros);
    this.ledger = means.tokens.ledger<{ content: string }>();
    this.written = new Set(
      played.passes.flatMap(({ fired }) => fired.flatMap(({ filled }) => filled?.wrote ?? [])),
    );
  }

  run(inherited: Doubt['entries']): void {
    const { scan, played, doubt } = this;
    for (const text of scannedTextsIn(scan)) this.readings.add(text, text.fills ?? [], []);
    for (const entry of scan.entries) this.mark(entry, inherited.get(entry.id));
    const hasOtherPasses = scan.minActivations > 0 || this.means.triggers.recursionLevels.length > 0;

    for (let step = 0, goesOn = true; goesOn && (!scan.stepLimit || step < scan.stepLimit); step++) {
      const pass = played.passes[step];
      const fired = new Map(pass?.fired.map((each) => [each.entry, each]));
      const waiting = scan.entries.filter((entry) => !entry.disabled && !this.settled.has(entry));
      const start = pass ?? { kind: 'recursion', depth: scan.depth, recursionLevel: 0, forced: new Set() };
      for (const entry of waiting) {
        const answer = this.flow ? this.mayFireLater(entry, step, this.flow) : this.fires(entry, start, step);
        this.mark(entry, Array.isArray(answer) ? answer : fired.has(entry) ? this.flow : undefined);
      }
      this.followGroups(waiting, start, step, fired);

      const isSticky = ({ effects }: BookEntry): number => Number(effects.sticky !== undefined);
      const taking = waiting
        .filter((entry) => fired.has(entry) || doubt.entries.has(entry.id))
        .sort((a, b) => isSticky(b) - isSticky(a));
      for (const entry of taking) this.takeTurn(entry, fired.get(entry), step);
      this.ledger.endPass(pass?.fired.filter(({ entry }) => !entry.preventsRecursion) ?? []);

      // How many entries got in decides whether the scan goes deeper, and when it takes the next level.
      if (hasOtherPasses) this.flow ??= [...doubt.entries.values()][0];
      const mayRecurse = scan.recursive && !played.passes.at(-1)?.budgetUsedUp;
      goesOn = step + 1 < played.passes.length || (taking.length > 0 && (mayRecurse || !!this.flow));
    }
  }

  private mark({ id }: BookEntry, macros: string[] | undefined): void {
    if (!macros?.length || this.doubt.entries.has(id)) return;
    const distinct = [...new Set(macros)];
    this.doubt.entries.set(id, distinct);
    this.doubt.rows.set(id, distinct);
  }

  /** `asksFilter` is false where it is not known what the pass has read. */
  private fires(entry: BookEntry, pass: PassStart, step: number, asksFilter = true): Answer {
    const attempt = tryEntry({ ...entry, keys: [] }, pass, step, this.scan, this.readings.certain);
    if (fires(attempt)) return true;
    if (attempt === 'sits-out' || attempt.reason !== 'no-keys') return false;

    const wasRead = readFor(entry, pass, step);
    const holds = (key: string): Answer => {
      const macros = hasMacro(key)
        ? [this.scan.macros, this.after].flatMap((each) => this.unknownIn(fill(key, each)))
        : [];
      return macros.length ? macros : this.readings.holds(key, entry, wasRead);
    };
    const keys = entry.keys.map(holds);
    if (any(keys) === false) return false;
    const others = entry.secondaryKeys.map(holds);
    const found = entry.logic?.endsWith('any') ? any(others) : all(others);
    const filter = !others.length || !asksFilter || (entry.logic?.startsWith('not') ? not(found) : found);
    const scores = entry.group && entry.groupScoring ? [...keys, ...entry.scoredKeys.map(holds)] : [];
    return all([any(keys), filter, ...scores.filter((answer) => Array.isArray(answer))]);
  }

  private mayFireLater(entry: BookEntry, step: number, flow: string[]): Answer {
    const { depth, minActivations, recursive } = this.scan;
    const kinds = [
      ...(recursive || this.means.triggers.recursionLevels.length ? ['recursion' as const] : []),
      ...(minActivations ? ['deeper' as const] : []),
    ];
    const widest = {
      depth: minActivations ? Infinity : depth,
      recursionLevel: Infinity,
      forced: new Set<string>(),
    };
    return kinds.some((kind) => this.fires(entry, { ...widest, kind }, step, false)) && flow;
  }

  /** An entry that perhaps takes part in a group leaves its rivals in doubt. */
  private followGroups(
    waiting: BookEntry[],
    pass: PassStart,
    step: number,
    fired: Map<BookEntry, Fired>,
  ): void {
    const rivals = new Map<string, BookEntry[]>();
    for (const entry of waiting)
      if (entry.group && this.fires(entry, pass, step))
        for (const name of groupsOf(entry)) append(rivals, name, entry);
    const inDoubt = this.scan.entries.filter(({ id, group }) => group && this.doubt.entries.has(id));
    for (const entry of inDoubt) {
      const macros = this.doubt.entries.get(entry.id);
      // One that loses in two groups takes the last entry of the pass with it, whichever that is.
      const others = groupsOf(entry).length > 1 ? [...fired.keys()] : [];
      for (const rival of [...groupsOf(entry).flatMap((name) => rivals.get(name) ?? []), ...others]) {
        if (!this.doubt.entries.has(rival.id)) inDoubt.push(rival);
        this.mark(rival, macros);
      }
    }
  }

  private takeTurn(entry: BookEntry, fired: Fired | undefined, step: number): void {
    const { doubt, readings } = this;
    this.settled.add(entry);
    if (fired?.result === 'probability' && !doubt.entries.has(entry.id)) return;
    const filled = fired?.filled ?? fill(entry.text, this.after);
    // An entry whose turn may come at another moment may find any variable changed that the scan sets.
    const isEarlyOrLate = filled.read.some((name) => this.written.has(name));
    const byVariables = [
      ...filled.read.flatMap((name) => doubt.variables.get(name) ?? []),
      ...((isEarlyOrLate && doubt.entries.get(entry.id)) || []),
    ];
    this.weigh(entry, filled, !!fired && fired.result !== 'probability', byVariables);

    const presence = doubt.entries.get(entry.id) ?? [];
    const macros = [...new Set([...presence, ...filled.unfilled, ...byVariables])];
    if (macros.length) doubt.rows.set(entry.id, macros);
    if (presence.length || byVariables.length)
      for (const name of filled.wrote) doubt.variables.set(name, macros);
    if (entry.preventsRecursion) return;
    const origin = { source: 'entry', entry: entry.lore } as const;
    const text: KeyText = {
      kind: 'entry',
      origin,
      text: filled.text,
      pass: step,
      kept: true,
      preventsRecursion: false,
    };
    if (byVariables.length) readings.addAnything(text, macros);
    else readings.add(text, [filled], presence);
  }

  /** Marks an entry if the budget may run out at it, and may not. */
  private weigh(entry: BookEntry, filled: Filled, wasCounted: boolean, byVariables: string[]): void {
    const { budget } = this.scan;
    if (budget === null) return;
    const { slack, ledger } = this;
    const { tokens } = this.means;
    const macros = [...(this.doubt.entries.get(entry.id) ?? []), ...filled.unfilled, ...byVariables];
    const largest = unknownsIn(filled.pieces).map(({ choices }) =>
      choices ? GUESS_MARGIN * Math.max(...choices.map((choice) => tokens.guess(choice))) : LARGEST_OUTPUT,
    );
    for (const macro of macros) slack.macros.add(macro);
    slack.more += largest.reduce((sum, size) => sum + size, byVariables.length && LARGEST_OUTPUT);
    if (wasCounted) ledger.add({ content: filled.text });
    else slack.more += GUESS_MARGIN * tokens.guess(filled.text) + 1;
    if (wasCounted && macros.length) slack.less += tokens.of(filled.text);

    const [used, margin] = [tokens.estimate(ledger), tokens.marginOf(ledger)];
    if (entry.ignoresBudget || !slack.macros.size) return;
    if (used + slack.more + margin < budget || used - slack.less - margin >= budget) return;
    this.flow ??= [...slack.macros];
    this.mark(entry, this.flow);
  }

  private unknownIn({ unfilled, read }: Filled): string[] {
    return [...unfilled, ...read.flatMap((name) => this.doubt.variables.get(name) ?? [])];
  }
}
