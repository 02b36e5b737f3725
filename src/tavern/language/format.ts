/** A number is written as the language writes it. One that the user is to type, or an index, is passed as a string. */
export type Value = string | number | string[];

export interface Language {
  /** The language of the text itself, which decides its plurals and its lists. */
  ofText: string;
  ofNumbers: string;
  /** What SillyTavern's screen calls one of its controls. */
  nameControl(label: string): string;
}

const CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'];
const PLACES = /\$\{(\d+)\}|\[\[(.+?)\]\]|\{(?:(\d+):)?([^{}|]*\|[^{}]*)\}/g;

/** A large book has thousands of rows, and each of `Intl`'s objects is slow to make. */
const made = new Map<string, unknown>();
function intl<T>(Kind: new (locale: string) => T, locale: string): T {
  const key = `${Kind.name} ${locale}`;
  if (!made.has(key)) made.set(key, new Kind(locale));
  return made.get(key) as T;
}

export const formatNumber = (number: number, locale: string): string =>
  intl(Intl.NumberFormat, locale).format(number);

/**
 * Fills in a text. `${0}` is a value, and `[[Scan Depth]]` a control of SillyTavern's. `{entry|entries}` has a form for
 * each of the language's plurals. It follows the last number before it, or the value that it names, as `{0:is|are}` does.
 */
export function format(text: string, values: Value[], language: Language): string {
  let count = 0;
  return text.replace(PLACES, (_, place?: string, control?: string, counted?: string, forms?: string) => {
    if (control) return language.nameControl(control);
    if (forms)
      return plural(forms.split('|'), counted ? Number(values[Number(counted)]) : count, language.ofText);
    const value = values[Number(place)] ?? '';
    if (Array.isArray(value)) return intl(Intl.ListFormat, language.ofText).format(value);
    return typeof value === 'number' ? formatNumber((count = value), language.ofNumbers) : value;
  });
}

function plural(forms: string[], count: number, locale: string): string {
  const rules = intl(Intl.PluralRules, locale);
  const used: string[] = rules.resolvedOptions().pluralCategories;
  const at = CATEGORIES.filter((category) => used.includes(category)).indexOf(rules.select(count));
  return forms[Math.min(at, forms.length - 1)] ?? '';
}
