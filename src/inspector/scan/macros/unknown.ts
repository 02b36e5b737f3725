// What a macro prints when we can't work that out.

/** Stands in a text where nothing can even be guessed. No key matches it. */
export const UNKNOWN_TEXT = '\ufffc';

export interface Unknown {
  /** The macros that it rests on, as they were written. */
  macros: string[];
  /** What a scan goes on with, if there is anything to go by. */
  guess?: string;
  /** It prints one of these, or a number if `mayCount`. Without them, it may print anything. */
  choices?: string[];
  mayCount?: boolean;
}

/** A text, of which some parts may be unknown. */
export type Pieces = (string | Unknown)[];

export const unknownsIn = (pieces: Pieces): Unknown[] => pieces.filter((piece) => typeof piece !== 'string');

export const guessOf = (pieces: Pieces): string =>
  pieces.map((piece) => (typeof piece === 'string' ? piece : (piece.guess ?? UNKNOWN_TEXT))).join('');

/** The whole text, if all of it is known. */
export const known = (pieces: Pieces): string | undefined =>
  pieces.every((piece) => typeof piece === 'string') ? pieces.join('') : undefined;

export const macrosIn = (pieces: Pieces): string[] => [
  ...new Set(unknownsIn(pieces).flatMap(({ macros }) => macros)),
];

/** With more choices than this, a text is taken to be anything. */
const MOST_CHOICES = 200;

/** Each text that the pieces may come to, or nothing if there are too many. */
export function choicesOf(pieces: Pieces): string[] | undefined {
  let all = [''];
  for (const piece of pieces) {
    const choices = typeof piece === 'string' ? [piece] : piece.choices;
    if (!choices || all.length * choices.length > MOST_CHOICES) return undefined;
    all = all.flatMap((start) => choices.map((choice) => start + choice));
  }
  return all;
}

/** One of several texts. Which of them rests on `macros`. */
export function oneOf(texts: Pieces[], macros: string[], guess?: string): Unknown {
  const choices = texts.map(choicesOf);
  return {
    macros: [...new Set([...macros, ...texts.flatMap(macrosIn)])],
    guess,
    choices: choices.every((each) => !!each) ? [...new Set(choices.flat())] : undefined,
    mayCount: texts.flatMap(unknownsIn).some(({ mayCount }) => mayCount),
  };
}

/** Its digits can't be part of any word, so the one choice only keeps the words around it apart. */
export const someNumber = (macros: string[], guess?: string): Unknown => ({
  macros,
  guess,
  choices: ['0'],
  mayCount: true,
});
