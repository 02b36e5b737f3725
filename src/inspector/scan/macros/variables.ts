// Variables, after SillyTavern's `variables.js`. A prediction writes only to copies, which can hold unknown values too.
import { guessOf, known, macrosIn, oneOf, someNumber, UNKNOWN_TEXT, type Pieces } from './unknown';

export type Store = Record<string, unknown>;

/** Tells a value of ours that is not wholly known from any that SillyTavern has stored. */
class Unsure {
  constructor(readonly pieces: Pieces) {}
}

const isNumber = (text: string): boolean => !!text.trim() && !Number.isNaN(Number(text));

export class Variable {
  /** `macro` is the one that uses it. */
  constructor(
    private readonly store: Store,
    private readonly name: string,
    private readonly macro: string,
  ) {}

  /** Nothing, if that is not known. */
  get exists(): boolean | undefined {
    return this.stored instanceof Unsure ? undefined : this.stored !== undefined;
  }

  /** Any text that looks like a number is read as one. */
  get(): Pieces {
    const { stored = '', macro } = this;
    if (stored instanceof Unsure)
      return [{ ...oneOf([stored.pieces], [], guessOf(stored.pieces)), macros: [macro] }];
    if (typeof stored !== 'string' && typeof stored !== 'number') return [{ macros: [macro] }];
    return [isNumber(String(stored)) ? String(Number(stored)) : String(stored)];
  }

  set(value: Pieces | undefined): void {
    this.store[this.name] = value && (known(value) ?? new Unsure(value));
  }

  /** What it would hold with `step` added. SillyTavern joins texts, and appends to one that holds a list in JSON. */
  plus(step: Pieces): Pieces {
    const current = this.get();
    const [one, other] = [known(current), known(step)];
    if (one?.startsWith('[')) return [{ macros: [this.macro] }];
    if (one !== undefined && other !== undefined) {
      const sum = Number(one) + Number(other);
      return [Number.isNaN(sum) ? one + other : String(sum)];
    }
    const isCount = (pieces: Pieces): boolean =>
      pieces.every((piece) =>
        (typeof piece === 'string' ? [piece] : (piece.choices ?? [UNKNOWN_TEXT])).every(
          (each) => !Number.isNaN(Number(each)),
        ),
      );
    const macros = macrosIn([...current, ...step]);
    return [isCount(current) && isCount(step) ? someNumber(macros) : { macros }];
  }

  private get stored(): unknown {
    return Object.hasOwn(this.store, this.name) ? this.store[this.name] : undefined;
  }
}

/** Keeps a variable's value only as a guess. It may really hold another of the same kind. */
export function doubtVariable(store: Store, name: string): void {
  const guess = guessOf(new Variable(store, name, '').get());
  const flags = ['', 'true', 'false', 'on', 'off'];
  const choices = guess && flags.includes(guess) ? flags : undefined;
  const number = { ...someNumber([], guess), choices: ['', '0'] };
  store[name] = new Unsure([isNumber(guess) ? number : { macros: [], guess, choices }]);
}
