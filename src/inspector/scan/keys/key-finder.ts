import { append } from '../../../lore/needles';
import { fillMacros, type MacroValues } from '../macros/fill';
import { UNKNOWN_TEXT } from '../macros/unknown';
import type { ScanInput } from '../data/record';
import type { KeyFound } from '../data/reasons';
import { excerptAt } from './excerpt';
import { isPlainKey, KeyIndex, type PlainKey } from './key-index';
import type { Job, RegexSearch } from './regex-jobs';
import type { KeyText } from './texts';

export interface MatchRules {
  caseSensitive: boolean;
  /** `start`: the key must begin a word, as it does in a plural. */
  wholeWords: boolean | 'start';
  /** Leaves out each message's name and reasoning. */
  spokenOnly?: boolean;
}

export interface Place {
  in: KeyText;
  start: number;
  end: number;
}

export interface Match extends Place {
  key: string;
}

export type Among = (text: KeyText) => boolean;

/** Apostrophes, and hyphens. */
const LOOKALIKES = [
  ["'", '’', '‘', 'ʼ'],
  ['-', '‑', '–', '—'],
];

/** At a Scan Depth of 0, SillyTavern still tries a regex, on an empty text. */
const NOTHING: KeyText = { kind: 'prompt', origin: { source: 'prompt', field: '' }, text: '', scanned: true };

/** Finds keys by the rules of `WorldInfoBuffer.matchKeys`, and says where. */
export class KeyFinder {
  /** The regex keys that were given up. */
  readonly tooSlow = new Set<string>();
  private readonly texts: KeyText[] = [];
  /** For each indexed key in lower case, the texts that hold it in any case. */
  private readonly holders = new Map<string, KeyText[]>();

  constructor(
    readonly index: KeyIndex,
    private readonly macros: MacroValues,
    texts: KeyText[] = [],
  ) {
    for (const text of texts) this.add(text);
  }

  /** A finder for one scan, with an index of its own. */
  static for(scan: ScanInput, texts: KeyText[], regexes: RegexSearch): KeyFinder {
    return new KeyFinder(
      new KeyIndex(scan.entries, [scan.macros], scan.readRegex, regexes),
      scan.macros,
      texts,
    );
  }

  /** Returns the indexed keys that the text holds. */
  add(text: KeyText): string[] {
    const { words } = this.index.read(text.text);
    this.texts.push(text);
    for (const word of words) append(this.holders, word, text);
    return words;
  }

  /** Whether a key holds a macro whose output can't be known, or is a regex that was given up. */
  isUnreadable(key: string): boolean {
    return this.tooSlow.has(key) || fillMacros(key, this.macros).includes(UNKNOWN_TEXT);
  }

  isRegex(key: string): boolean {
    return this.meaningOf(key) instanceof RegExp;
  }

  /** The key as the chat may spell it: a regex in any letter case, or a word with signs that look like its own. */
  respellingsOf(key: string): string[] {
    const meaning = this.meaningOf(key);
    if (meaning instanceof RegExp) return meaning.ignoreCase || !key.trim() ? [] : [`${key.trim()}i`];
    if (/^[\w ]*$/.test(key)) return [];
    const swapped = LOOKALIKES.flatMap((signs) =>
      signs.map((sign) => signs.reduce((text, other) => text.replaceAll(other, sign), key)),
    );
    return [...new Set([...swapped, key.normalize('NFKC'), key.normalize('NFD')])].filter(
      (each) => each !== key,
    );
  }

  /** Returns false if no text holds the key, by any rules. */
  mayBeAnywhere(key: string): boolean {
    const meaning = this.meaningOf(key);
    return isPlainKey(meaning)
      ? this.holdersOf(meaning).some(
          ({ text }) => meaning.isIndexed || this.index.read(text).lowered.includes(meaning.lowered),
        )
      : !!meaning;
  }

  /** Finds the key in the first text that `among` accepts and that holds it. */
  findNearest(key: string, rules: MatchRules, among: Among): Match | undefined {
    const meaning = this.meaningOf(key);
    if (!(meaning instanceof RegExp)) return this.findAny([key], rules, among);
    const found = this.findRegex(key, meaning, 'nearest', among);
    return found && { key, ...found };
  }

  /** The first of the keys that stands in any of the texts that `among` accepts. */
  findAny(keys: string[], rules: MatchRules, among: Among): Match | undefined {
    for (const key of keys) {
      const meaning = this.meaningOf(key);
      if (!meaning) continue;
      const found = isPlainKey(meaning)
        ? this.findWord(meaning, rules, among)
        : this.findRegex(key, meaning, 'first', among);
      if (found) return { key, ...found };
    }
    return undefined;
  }

  /** Group Scoring takes a key as it is written: with its spaces, and with its macros not filled in. */
  holdsAsWritten(key: string, rules: MatchRules, among: Among): boolean {
    const regex = key === key.trim() && this.index.meaningOf(key);
    if (regex instanceof RegExp) return !!this.findRegex(key, regex, 'first', among);
    return !key || !!this.findWord({ text: key, lowered: key.toLowerCase(), isIndexed: false }, rules, among);
  }

  private meaningOf(key: string): PlainKey | RegExp | null {
    return this.index.meaningOf(fillMacros(key, this.macros));
  }

  /** The texts that may hold a word. */
  private holdersOf({ lowered, isIndexed }: PlainKey): KeyText[] {
    return isIndexed ? (this.holders.get(lowered) ?? []) : this.texts;
  }

  private findRegex(key: string, regex: RegExp, task: Job['task'], among: Among): Place | undefined {
    const pieces = this.texts.filter(among);
    const hits = this.index.regexes.ask(regex, { task, pieces });
    if (hits === 'too-slow') this.tooSlow.add(key);
    const hit = hits === 'too-slow' ? undefined : hits[0];
    const text = hit && (pieces[hit.piece] ?? (task === 'first' ? NOTHING : undefined));
    return text && { in: text, start: hit.start, end: hit.end };
  }

  private findWord(word: PlainKey, rules: MatchRules, among: Among): Place | undefined {
    const needle = rules.caseSensitive ? word.text : word.lowered;
    for (const each of this.holdersOf(word)) {
      if (!among(each)) continue;
      const text = rules.caseSensitive ? each.text : this.index.read(each.text).lowered;
      const from = rules.spokenOnly && each.kind === 'message' ? each.reasoningEnd : 0;
      for (let start = text.indexOf(needle, from); start !== -1; start = text.indexOf(needle, start + 1)) {
        const end = start + needle.length;
        const beside = text.charAt(start - 1) + (rules.wholeWords === 'start' ? '' : text.charAt(end));
        if (rules.wholeWords && /\w/.test(beside) && !/\s/.test(needle)) continue;
        if (text.length === each.text.length) return { in: each, start, end };
        return { in: each, start: beforeLowering(each.text, start), end: beforeLowering(each.text, end) };
      }
    }
    return undefined;
  }
}

/** "İ" is longer in lower case, which moves all that follows it. */
function beforeLowering(text: string, offset: number): number {
  let at = 0;
  for (let lowered = 0; lowered < offset; at++) lowered += text.charAt(at).toLowerCase().length;
  return at;
}

export const describeMatch = ({ key, in: { text, origin }, start, end }: Match): KeyFound => ({
  key,
  ...origin,
  ...excerptAt(text, start, end),
});
