/** What the macros that only read a value would have printed when the scan began. */
export interface MacroValues {
  user: string;
  char: string;
  local: Record<string, unknown>;
  global: Record<string, unknown>;
  /** The newer macro engine also reads `{{.name}}`, `{{$name}}` and `{{getvar name}}`. */
  shortForms: boolean;
}

/** Stands where a macro's output can't be known. No key matches it. */
export const UNKNOWN_TEXT = '\ufffc';

/** Fills in names and variables. Other macros may have effects or roll dice, so they are never run. */
export function fillMacros(text: string, values: MacroValues): string {
  if (!/\{\{|</.test(text)) return text;
  let filled = text.replace(/<(?:(user)|bot|char)>/gi, (_, user) => (user ? values.user : values.char));
  // From the inside out, and no further than anyone nests them.
  for (let level = 0; level < 5 && filled.includes('{{'); level++) {
    filled = filled.replace(/\{\{([^{}]*)\}\}/g, (_, macro: string) => outputOf(macro.trim(), values));
  }
  return filled;
}

function outputOf(macro: string, { user, char, local, global, shortForms }: MacroValues): string {
  const spelledOut = macro
    .replace(
      /^([.$])([\w-]+)$/,
      (_, sign, name: string) => `${sign === '.' ? 'getvar' : 'getglobalvar'}::${name}`,
    )
    .replace(/^(\w+)\s+(?=[^\s:])/, '$1::');
  const [name = '', argument = ''] = (shortForms ? spelledOut : macro).split('::').map((part) => part.trim());
  const variable = (store: Record<string, unknown>): string => {
    const value = Object.hasOwn(store, argument) ? store[argument] : '';
    return typeof value === 'string' || typeof value === 'number' ? String(value) : UNKNOWN_TEXT;
  };
  if (name.startsWith('//') || /^(noop|(set|add)(global)?var)$/i.test(name)) return '';

  switch (name.toLowerCase()) {
    case 'user':
      return user;
    case 'char':
      return char;
    case 'newline':
      return '\n';
    case 'getvar':
      return variable(local);
    case 'getglobalvar':
      return variable(global);
    default:
      return UNKNOWN_TEXT;
  }
}
