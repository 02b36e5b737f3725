// What is wrong with an entry whatever the chat says.
import { brokenRegexIn } from '../keys/broken-regex';
import type { BookEntry, ScanRecord } from '../record/record';
import type { Flaw } from './types';

export type Rules = Omit<BookEntry, 'lore' | 'id' | 'slot' | 'text' | 'effects' | 'rank'>;
type ReadRegex = ScanRecord['readRegex'];

export function whyItCannotFire(entry: Rules, text: string, readRegex: ReadRegex): Flaw | undefined {
  if (entry.probability <= 0) return { flaw: 'never-rolls' };
  if (entry.constant || entry.vectorized || text.startsWith('@@activate')) return undefined;
  const keys = entry.keys.filter(Boolean);
  if (!keys.length) return { flaw: 'no-keys' };
  const isBlocked = (key: string): boolean =>
    entry.secondaryKeys.some((other) => isWithin(other, key, entry, readRegex));
  return entry.logic === 'not-any' && keys.every(isBlocked) ? { flaw: 'blocks-itself' } : undefined;
}

/** Whether `filterKey` matches wherever `key` does. */
function isWithin(
  filterKey: string,
  key: string,
  { caseSensitive, wholeWords }: Rules,
  readRegex: ReadRegex,
): boolean {
  const [inner = '', outer = ''] = [filterKey, key].map((each) => each.trim());
  if (!inner || inner === outer) return !!inner;
  if (readRegex(outer) || outer.includes('{{')) return false;
  const regex = readRegex(inner);
  if (regex) return regex.test(outer) && !/[$^]|\\b|\(\?<?!/i.test(regex.source);
  const pattern = inner.replace(
    /[^\p{L}\p{N}\s_]/gu,
    (sign) => `\\u{${(sign.codePointAt(0) ?? 0).toString(16)}}`,
  );
  const standsAlone = wholeWords && !/\s/.test(inner);
  return new RegExp(standsAlone ? `(?<!\\w)${pattern}(?!\\w)` : pattern, caseSensitive ? 'u' : 'iu').test(
    outer,
  );
}

/** A comment, and the macros that print nothing. A variable that is empty now may not be later. */
const SILENT_MACROS = /\{\{\s*(\/\/.*?|noop|trim|(set|add)(global)?var[\s:].*?)\s*\}\}/gis;

export function brokenKeyOf({ keys, secondaryKeys }: Rules, readRegex: ReadRegex): Flaw | undefined {
  const isRegex = (key: string): boolean => !!readRegex(key.trim());
  const badRegex = brokenRegexIn(keys, isRegex) ?? brokenRegexIn(secondaryKeys, isRegex);
  if (badRegex) return { flaw: 'bad-regex', key: badRegex };
  for (const key of [...keys, ...secondaryKeys].filter((each) => !isRegex(each))) {
    if (/[、，]/.test(key)) return { flaw: 'chinese-comma', key };
    if (key.includes('{{') && !key.replace(SILENT_MACROS, '').trim()) return { flaw: 'empty-macro', key };
  }
  return undefined;
}
