// Variables, after SillyTavern's `variables.js`. A prediction writes only to copies, which can hold unknown values too.
import { guessOf, known, type Pieces } from './unknown';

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

  /** Returns `undefined` if it is not known whether the variable exists. */
  get exists(): boolean | undefined {
    return this.stored instanceof Unsure ? undefined : this.stored !== undefined;
  }

  /** Any text that looks like a number is read as one. */
  get(): Pieces {
    const { stored = '', macro } = this;
    if (stored instanceof Unsure) return [{ macros: [macro], guess: guessOf(stored.pieces) }];
    if (typeof stored !== 'string' && typeof stored !== 'number') return [{ macros: [macro] }];
    return [isNumber(String(stored)) ? String(Number(stored)) : String(stored)];
  }

  set(value: Pieces | undefined): void {
    this.store[this.name] = value && (known(value) ?? new Unsure(value));
  }

  /** What it would hold with `step` added. SillyTavern joins texts, and appends to one that holds a list in JSON. */
  plus(step: Pieces): Pieces {
    const [one, other] = [known(this.get()), known(step)];
    if (one === undefined || other === undefined || one.startsWith('[')) return [{ macros: [this.macro] }];
    const sum = Number(one) + Number(other);
    return [Number.isNaN(sum) ? one + other : String(sum)];
  }

  private get stored(): unknown {
    return Object.hasOwn(this.store, this.name) ? this.store[this.name] : undefined;
  }
}

/** Keeps a variable's value only as a guess, so that a macro which reads it counts as unknown. */
export function doubtVariable(store: Store, name: string): void {
  store[name] = new Unsure([{ macros: [], guess: guessOf(new Variable(store, name, '').get()) }]);
}
