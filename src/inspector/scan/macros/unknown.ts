// What a macro prints when we can't work that out.

/** Stands in a text where nothing can even be guessed. No key matches it. */
export const UNKNOWN_TEXT = '\ufffc';

export interface Unknown {
  /** The macros that this part rests on, as they were written. */
  macros: string[];
  /** The text that a scan goes on with, such as a variable's present value on a past turn. */
  guess?: string;
}

/** A text, of which some parts may be unknown. */
export type Pieces = (string | Unknown)[];

export const guessOf = (pieces: Pieces): string =>
  pieces.map((piece) => (typeof piece === 'string' ? piece : (piece.guess ?? UNKNOWN_TEXT))).join('');

/** The whole text, if all of it is known. */
export const known = (pieces: Pieces): string | undefined =>
  pieces.every((piece) => typeof piece === 'string') ? pieces.join('') : undefined;

export const macrosIn = (pieces: Pieces): string[] => [
  ...new Set(pieces.flatMap((piece) => (typeof piece === 'string' ? [] : piece.macros))),
];
