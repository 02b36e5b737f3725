// What a scan certainly reads, and what it perhaps reads.
import type { BookEntry } from '../data/record';
import { KeyFinder, type Among } from '../keys/key-finder';
import type { KeyIndex } from '../keys/key-index';
import type { KeyText } from '../keys/texts';
import type { Filled, MacroValues } from '../macros/fill';
import { choicesOf, macrosIn, UNKNOWN_TEXT, unknownsIn, type Pieces } from '../macros/unknown';

/** Yes, no, or the macros on which the answer rests. */
export type Answer = boolean | string[];

const doubtsAmong = (answers: Answer[]): string[] => answers.filter((answer) => Array.isArray(answer)).flat();
const orElse = (macros: string[], answer: boolean): Answer => (macros.length ? macros : answer);

export const not = (answer: Answer): Answer => (Array.isArray(answer) ? answer : !answer);
export const any = (answers: Answer[]): Answer =>
  answers.includes(true) || orElse(doubtsAmong(answers), false);
export const all = (answers: Answer[]): Answer => not(any(answers.map(not)));

/** In characters: how much of a key may stand in the known text beside an unknown part. */
const BESIDE = 40;

export class Readings {
  readonly certain: KeyFinder;
  private readonly possible: KeyFinder;
  private readonly restsOn = new Map<KeyText, string[]>();
  /** The texts that may hold anything, or else any number. */
  private readonly open: { text: KeyText; macros: string[]; onlyNumbers: boolean }[] = [];

  constructor(index: KeyIndex, macros: MacroValues) {
    this.certain = new KeyFinder(index, macros);
    this.possible = new KeyFinder(index, macros);
  }

  /** `fills` went into the text. `presence` has the macros on which it rests whether the text is read at all. */
  add(text: KeyText, fills: Filled[], presence: string[]): void {
    if (presence.length) this.addPossible(text, text.text, presence);
    else this.certain.add({ ...text, text: fills.reduce(withoutGuesses, text.text) });

    for (const run of fills.flatMap(({ pieces }) => runsIn(pieces))) {
      const macros = [...presence, ...macrosIn(run)];
      const unknowns = unknownsIn(run);
      const choices = choicesOf(run) ?? unknowns.flatMap((each) => each.choices ?? []);
      for (const choice of choices) this.addPossible(text, choice, macros);
      const onlyNumbers = unknowns.every((each) => each.choices);
      if (!onlyNumbers || unknowns.some(({ mayCount }) => mayCount))
        this.open.push({ text, macros, onlyNumbers });
    }
  }

  addAnything(text: KeyText, macros: string[]): void {
    this.open.push({ text, macros, onlyNumbers: false });
  }

  holds(key: string, entry: BookEntry, wasRead: Among): Answer {
    const isRegex = this.certain.isRegex(key);
    // More text can only add a match, unless a regex asks for something to be absent.
    const mayBeUndone = isRegex && /\(\?<?!/.test(key);
    const isFound = !!this.certain.findAny([key], entry, wasRead);
    if (!key || (isFound && !mayBeUndone)) return isFound;

    const mayBeNumber = isRegex || /\d/.test(key);
    const open = this.open.find(({ text, onlyNumbers }) => wasRead(text) && (!onlyNumbers || mayBeNumber));
    const text = mayBeUndone
      ? [...this.restsOn.keys()].find(wasRead)
      : this.possible.findAny([key], entry, wasRead)?.in;
    return (text && this.restsOn.get(text)) ?? open?.macros ?? isFound;
  }

  private addPossible(like: KeyText, content: string, macros: string[]): void {
    const text = { ...like, text: content };
    this.restsOn.set(text, macros);
    this.possible.add(text);
  }
}

/** A word that touches an unknown part is not known to be whole. A text that a script has rewritten since is all unknown. */
function withoutGuesses(text: string, { text: guessed, pieces, unfilled }: Filled): string {
  if (!unfilled.length) return text;
  const bare = pieces.map((piece) => (typeof piece === 'string' ? piece : `_${UNKNOWN_TEXT}_`)).join('');
  return text.includes(guessed.trim()) ? text.replace(guessed.trim(), () => bare) : '';
}

/** The stretches around the unknown parts. */
function runsIn(pieces: Pieces): Pieces[] {
  const runs: Pieces[] = [[]];
  for (const piece of pieces) {
    const isLong = typeof piece === 'string' && piece.length > BESIDE;
    runs.at(-1)?.push(isLong ? piece.slice(0, BESIDE) : piece);
    if (isLong) runs.push([piece.slice(-BESIDE)]);
  }
  return runs.filter((run) => unknownsIn(run).length);
}
