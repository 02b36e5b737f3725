// Our own reading of macros. SillyTavern's engine is never called, since any macro may write or ask for a save.

type Variables = Record<string, unknown>;

/** All that the macros which we can fill in read. */
export interface MacroValues {
  user: string;
  char: string;
  local: Variables;
  global: Variables;
  /** The text of the last message, of the user's last, and of the last reply. */
  last: { any: string; user: string; char: string };
  /** The newer macro engine also reads `{{.name}}`, `{{$name}}` and `{{getvar name}}`. */
  shortForms: boolean;
}

/** Stands where a macro's output can't be known. No key matches it. */
export const UNKNOWN_TEXT = '\ufffc';
/** Stands for `{{trim}}` until the rest is filled in. */
const TRIM = '\ufffb';

export interface Filled {
  text: string;
  /** The macro that each `UNKNOWN_TEXT` stands for, as it was written. */
  unfilled: string[];
  /** It read nothing but names, so it is the same on each of this character's turns. */
  isSteady: boolean;
}

/** The older engine runs its variable macros one kind after another, wherever they stand in the text. */
const OLD_ORDER = ['var', 'globalvar'].flatMap((store) =>
  ['set', 'add', 'inc', 'dec', 'get'].map(
    (verb) => new RegExp(`\\{\\{(${verb}${store}::[^{}]*)\\}\\}`, 'gi'),
  ),
);

/** With `writes`, macros that set a variable do so in `values`, which must then be a copy. */
export function fill(source: string, values: MacroValues, writes = false): Filled {
  if (!source.includes('{{') && !source.includes('<')) return { text: source, unfilled: [], isSteady: true };
  const isSteady = !/\{\{\s*(?:[.$]|last|\w*var\b)/i.test(source);
  let text = source.replace(/<(?:(user)|bot|char)>/gi, (_, user) => (user ? values.user : values.char));
  for (const kind of isSteady || values.shortForms ? [] : OLD_ORDER)
    text = text.replace(kind, (whole, macro: string) => outputOf(macro, values, writes) ?? whole);

  // Macros nest. `inner` is the text since the last "{{" that is still open, and `outer` holds what came before it.
  const blank = (): Filled & { written: string } => ({ text: '', written: '', unfilled: [], isSteady });
  const outer: ReturnType<typeof blank>[] = [];
  let inner = blank();
  for (const piece of text.split(/(\{\{(?!\{)|\}\})/)) {
    const parent = piece === '}}' && outer.pop();
    if (parent) {
      const output = outputOf(inner.text.trim(), values, writes);
      parent.text += output ?? UNKNOWN_TEXT;
      parent.written += `{{${inner.written}}}`;
      if (output === undefined) parent.unfilled.push(`{{${inner.written}}}`);
      inner = parent;
    } else if (piece === '{{') {
      outer.push(inner);
      inner = blank();
    } else {
      inner.text += piece;
      inner.written += piece;
    }
  }
  const parts = [...outer, inner];
  return {
    text: applyTrims(parts.map((part) => part.text).join('{{')),
    unfilled: parts.flatMap((part) => part.unfilled),
    isSteady,
  };
}

export const fillMacros = (text: string, values: MacroValues): string => fill(text, values).text;

/** Puts the macros that could not be filled in back into their places. */
export function asWritten(text: string, unfilled: string[]): string {
  let next = 0;
  return text.replaceAll(UNKNOWN_TEXT, () => unfilled[next++] ?? '…');
}

const applyTrims = (text: string): string =>
  text.includes(TRIM) ? text.replace(/(?:(?<![\r\n])[\r\n]+)?\ufffb[\r\n]*/g, '') : text;

/** What a macro prints, or nothing if that can't be known. */
function outputOf(macro: string, values: MacroValues, writes: boolean): string | undefined {
  if (/^\/\/(?!\/$)|^noop$|^banned\b/i.test(macro)) return '';
  const [name = '', ...args] = (values.shortForms ? spelledOut(macro) : macro).split('::');
  const [, verb, isGlobal] = /^(get|set|add|inc|dec)(global)?var$/.exec(name.trim().toLowerCase()) ?? [];
  const store = isGlobal ? values.global : values.local;
  const [variable = '', ...rest] = args;
  const value = values.shortForms ? rest.join('::').trim() : rest.join('::');
  const output = verb
    ? runVariableMacro(verb, store, variable.trim(), value, writes)
    : constantOf(macro.toLowerCase(), values);
  return output?.includes(UNKNOWN_TEXT) ? undefined : output;
}

/** A short form with an operator, such as `{{.hp -= 2}}`, is taken to add an unknown amount. */
const spelledOut = (macro: string): string =>
  macro
    .replace(
      /^([.$])([\w-]*\w)$/,
      (_, sign, name: string) => `get${sign === '$' ? 'global' : ''}var::${name}`,
    )
    .replace(
      /^([.$])([\w-]*\w)\s*(?:\+\+|--|(?:\+|-|\|\||\?\?)?=(?!=))[^]*/,
      (_, sign, name: string) => `inc${sign === '$' ? 'global' : ''}var::${name}::${UNKNOWN_TEXT}`,
    )
    .replace(/^(\w+)\s+(?=[^\s:])/, '$1::');

function constantOf(name: string, { user, char, last }: MacroValues): string | undefined {
  switch (name) {
    case 'user':
      return user;
    case 'char':
      return char;
    case 'newline':
      return '\n';
    case 'trim':
      return TRIM;
    case 'lastmessage':
      return last.any;
    case 'lastusermessage':
      return last.user;
    case 'lastcharmessage':
      return last.char;
    default:
      return undefined;
  }
}

/** Follows `getLocalVariable` and `addLocalVariable`, which treat any text that looks like a number as one. */
function runVariableMacro(
  verb: string,
  store: Variables,
  name: string,
  value: string,
  writes: boolean,
): string | undefined {
  const stored = Object.hasOwn(store, name) ? store[name] : '';
  const text = typeof stored === 'string' || typeof stored === 'number' ? String(stored) : UNKNOWN_TEXT;
  const current = text.trim() && !Number.isNaN(Number(text)) ? String(Number(text)) : text;
  if (verb === 'get') return current;

  const prints = verb === 'inc' || verb === 'dec';
  if (!writes) return prints ? undefined : '';
  const step = prints ? value || (verb === 'inc' ? '1' : '-1') : value;
  const sum = Number(current) + Number(step);
  // SillyTavern appends to a variable that holds a list in JSON.
  const added = current.startsWith('[') ? UNKNOWN_TEXT : String(Number.isNaN(sum) ? current + step : sum);
  store[name] = verb === 'set' ? value : added;
  return prints ? added : '';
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
