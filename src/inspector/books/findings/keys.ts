// Keys that can't match as they were meant.
import type { BookEntry, ScanInput } from '../../scan/data/record';
import { brokenRegexIn } from '../../scan/keys/broken-regex';
import type { EntryFinding, KeyFault } from './types';

/** A comment, and the macros that print nothing. A variable that is empty now may not be later. */
const SILENT_MACROS = /\{\{\s*(\/\/.*?|noop|trim|(set|add)(global)?var[\s:].*?)\s*\}\}/gis;

/** To `\b`, only Latin letters, digits and "_" are parts of a word. Beside any other letter it fails at a word's edge. */
const BOUNDARY_BESIDE_OTHER_LETTER = /(?<!\\)\\b(?:\((?:\?:)?|\[)*[^\P{L}a-zA-Z]|[^\P{L}a-zA-Z][)\]?*+]*\\b/u;

/** Syntax that words and names don't have. Brackets alone are common in both. */
const REGEX_SYNTAX = /\\[bdsw]|\(\?|\.[*+]|\p{L}\?\p{L}|\[\p{L}-\p{L}\]|[\p{L})]\|[\p{L}(]|^\^\p{L}/u;

/** A plain comma with a space after it may belong to a phrase, and one between digits to a number. */
const SEPARATOR = /[^\s;]\s*[、，；;｜\n\t]\s*[^\s;)]|[^\d\s],[^\d\s]|(, [^,]+){2}/u;

type ReadRegex = ScanInput['readRegex'];

/** The first check that holds names the fault. `plain` is the key without its macros. */
const PLAIN_KEY_CHECKS: [KeyFault, (plain: string, key: string, readRegex: ReadRegex) => boolean][] = [
  [
    'bare-regex',
    (plain, _, readRegex) => REGEX_SYNTAX.test(plain) && !!readRegex(`/${plain.replaceAll('/', '\\/')}/`),
  ],
  ['separator', (plain) => SEPARATOR.test(plain)],
  ['empty-macro', (_, key) => key.includes('{{') && !key.replace(SILENT_MACROS, '').trim()],
];

/** `isInChat` takes a key in lower case. */
export function brokenKeyOf(
  { keys, secondaryKeys, lore, text }: BookEntry,
  readRegex: ReadRegex,
  isInChat: (key: string) => boolean,
): EntryFinding | undefined {
  const isRegex = (key: string): boolean => !!readRegex(key.trim());
  // A key such as "Steins;Gate" only looks broken. It is meant as it is if someone has written it so elsewhere.
  const isMeant = (key: string): boolean => {
    const lowered = key.trim().toLowerCase();
    return `${lore.name}\n${text}`.toLowerCase().includes(lowered) || isInChat(lowered);
  };
  for (const list of [keys, secondaryKeys]) {
    const key = brokenRegexIn(list, isRegex);
    if (key && !isMeant(key)) return { flaw: 'bad-regex', key };
  }
  for (const key of [...keys, ...secondaryKeys]) {
    const plain = key.replace(/\{\{.*?\}\}/g, '').trim();
    const flaw = isRegex(key)
      ? BOUNDARY_BESIDE_OTHER_LETTER.test(key) && 'latin-boundary'
      : PLAIN_KEY_CHECKS.find(([, holds]) => holds(plain, key, readRegex))?.[0];
    if (flaw && (flaw === 'empty-macro' || !isMeant(key))) return { flaw, key };
  }
  return undefined;
}
