// Our own reading of macros. SillyTavern's engine is never called, since any macro may write or ask for a save.
import { Evaluation, type MacroValues } from './evaluation';
import { parseMacros } from './syntax';
import { guessOf, macrosIn, type Pieces } from './unknown';

export type { MacroValues };

export interface Filled {
  /** The filled text. Each part that is not known has a guess, or else `UNKNOWN_TEXT`. */
  text: string;
  pieces: Pieces;
  /** The macros that those parts rest on, as they were written. */
  unfilled: string[];
  /** The variables that it wrote. A local one's name begins with ".", and a global one's with "$". */
  wrote: string[];
  /** The text read nothing but names, so it is the same on each of this character's turns. */
  isSteady: boolean;
}

/** `<USER>` is a macro too, and the newer engine takes the backslash off a brace. */
export const hasMacro = (text: string): boolean => /\{\{|<(user|bot|char|group)\w*>|\\[{}]/i.test(text);

/** The older engine runs its variable macros one kind after another, wherever they stand in the text. */
const OLD_ORDER = ['var', 'globalvar'].flatMap((store) =>
  ['set', 'add', 'inc', 'dec'].map((verb) => new RegExp(`\\{\\{${verb}${store}::[^{}]*\\}\\}`, 'gi')),
);

/** With `writes`, macros that set a variable do so in `values`, which must then be a copy. */
export function fill(source: string, values: MacroValues, writes = false): Filled {
  if (!hasMacro(source)) return { text: source, pieces: [source], unfilled: [], wrote: [], isSteady: true };
  const copy = (): MacroValues => ({ ...values, local: { ...values.local }, global: { ...values.global } });
  const evaluation = new Evaluation(writes || !source.includes('{{') ? values : copy(), writes);
  const evaluate = (text: string): Pieces => evaluation.of(parseMacros(text, values.newEngine));

  let text = source.replace(/<(user|bot|char|group|charIfNotGroup)>/gi, (_, name: string) =>
    name.toLowerCase() === 'bot' ? '{{char}}' : `{{${name}}}`,
  );
  for (const kind of values.newEngine ? [] : OLD_ORDER)
    text = text.replace(kind, (macro) => evaluation.runAhead(evaluate(macro)));
  const pieces = tidied(evaluate(text), values.newEngine);
  return {
    text: guessOf(pieces),
    pieces,
    unfilled: macrosIn(pieces),
    wrote: [...evaluation.wrote],
    isSteady: !evaluation.readsState,
  };
}

export const fillMacros = (text: string, values: MacroValues): string =>
  hasMacro(text) ? fill(text, values).text : text;

/** The text with the macros that could not be filled in back in their places. */
export const asWritten = (pieces: Pieces): string =>
  pieces
    .map((piece) => (typeof piece === 'string' ? piece : (piece.guess ?? piece.macros[0] ?? '…')))
    .join('');

/** Joins the known parts, and does what the engine does to its output. */
function tidied(pieces: Pieces, unescapes: boolean): Pieces {
  const joined: Pieces = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') joined[joined.length - 1] = last + piece;
    else joined.push(piece);
  }
  const tidy = (text: string): string =>
    (unescapes ? text.replace(/\\([{}])/g, '$1') : text).replace(
      /(?:(?<![\r\n])[\r\n]+)?\{\{trim\}\}[\r\n]*/g,
      '',
    );
  return joined.map((piece) => (typeof piece === 'string' ? tidy(piece) : piece));
}

/** What `{{lastMessage}}` and its kin print, for a chat that ends before `length`. */
export function lastMessagesOf(
  chat: { mes?: string; is_user?: boolean; is_system?: boolean }[],
  length = chat.length,
): MacroValues['last'] {
  const lastBy = (isUser: boolean): string => {
    let at = length - 1;
    while (at >= 0 && (chat[at]?.is_system || !!chat[at]?.is_user !== isUser)) at--;
    return chat[at]?.mes ?? '';
  };
  return { any: chat[length - 1]?.mes ?? '', user: lastBy(true), char: lastBy(false) };
}
