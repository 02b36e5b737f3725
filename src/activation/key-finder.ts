import { append, Needles } from '../lore/needles';
import { fillMacros, UNKNOWN_TEXT } from './macros';
import { textsIn, type KeyText } from './texts';
import type { BookEntry, KeyFound, ScanRecord } from './types';

export type MatchRules = Pick<BookEntry, 'caseSensitive' | 'wholeWords'>;

export interface Match {
  key: string;
  in: KeyText;
  start: number;
  end: number;
}

/** Characters on each side of a match in its excerpt. */
const AROUND = 30;

/** Finds keys by the rules of `WorldInfoBuffer.matchKeys`, and says where. */
export class KeyFinder {
  private readonly texts: KeyText[];
  /** For each key in lower case, the texts that hold it in any case. */
  private readonly holders = new Map<string, KeyText[]>();
  private readonly lowered = new Map<KeyText, string>();
  private readonly meanings = new Map<string, string | RegExp | undefined>();

  constructor(private readonly record: ScanRecord) {
    this.texts = textsIn(record);
    const keys = record.entries.flatMap(({ keys, secondaryKeys }) => [...keys, ...secondaryKeys]);
    const words = keys.map((key) => this.meaningOf(key)).filter((meaning) => typeof meaning === 'string');
    const needles = new Needles(words.map((word) => word.toLowerCase()));
    for (const each of this.texts) {
      const lowered = each.text.toLowerCase();
      this.lowered.set(each, lowered);
      for (const word of needles.findIn(lowered).keys()) append(this.holders, word, each);
    }
  }

  /** It holds a macro whose output can't be known. */
  isUnreadable(key: string): boolean {
    return key.includes('{{') && fillMacros(key, this.record.macros).includes(UNKNOWN_TEXT);
  }

  isRegex(key: string): boolean {
    return this.meaningOf(key) instanceof RegExp;
  }

  /** The first of the keys that stands in any of the texts that `among` accepts. */
  findAny(keys: string[], rules: MatchRules, among: (text: KeyText) => boolean): Match | undefined {
    for (const key of keys) {
      const meaning = this.meaningOf(key);
      if (meaning === undefined) continue;
      const found =
        typeof meaning === 'string' ? this.findWord(meaning, rules, among) : this.findRegex(meaning, among);
      if (found) return { key, ...found };
    }
    return undefined;
  }

  private meaningOf(key: string): string | RegExp | undefined {
    if (!this.meanings.has(key)) {
      const filled = this.isUnreadable(key) ? '' : fillMacros(key, this.record.macros);
      // A key of nothing but spaces is trimmed to nothing, which any text holds.
      const meaning = filled && (this.record.readRegex(filled.trim()) ?? (filled.trim() || /(?:)/));
      this.meanings.set(key, meaning || undefined);
    }
    return this.meanings.get(key);
  }

  private findWord(
    word: string,
    rules: MatchRules,
    among: (text: KeyText) => boolean,
  ): Omit<Match, 'key'> | undefined {
    const needle = rules.caseSensitive ? word : word.toLowerCase();
    const mustStandAlone = rules.wholeWords && !/\s/.test(needle);
    for (const each of this.holders.get(word.toLowerCase()) ?? []) {
      if (!among(each)) continue;
      const text = rules.caseSensitive ? each.text : (this.lowered.get(each) ?? '');
      for (let start = text.indexOf(needle); start !== -1; start = text.indexOf(needle, start + 1)) {
        const end = start + needle.length;
        if (mustStandAlone && /\w/.test(text.charAt(start - 1) + text.charAt(end))) continue;
        if (text.length === each.text.length) return { in: each, start, end };
        return { in: each, start: beforeLowering(each.text, start), end: beforeLowering(each.text, end) };
      }
    }
    return undefined;
  }

  /** A regex sees the texts as one, each after the character U+0001, so it can match across them. */
  private findRegex(regex: RegExp, among: (text: KeyText) => boolean): Omit<Match, 'key'> | undefined {
    const texts = this.texts.filter(among);
    const parts = texts.map(
      ({ text, joinsPrevious }, at) => `${at ? '\n' : ''}${joinsPrevious ? '' : '\x01'}${text}`,
    );
    regex.lastIndex = 0;
    const found = regex.exec(parts.join(''));
    if (!found) return undefined;

    let offset = found.index;
    for (const [index, each] of texts.entries()) {
      const { length } = parts[index] ?? '';
      const start = offset - (length - each.text.length);
      const end = Math.min(start + found[0].length, each.text.length);
      if (offset < length || index === texts.length - 1) {
        return { in: each, start: Math.max(0, start), end: Math.max(0, end) };
      }
      offset -= length;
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

export function describeMatch({ key, in: { text, origin }, start, end }: Match): KeyFound {
  const tidy = (part: string): string => part.replace(/\s+/g, ' ').replaceAll(UNKNOWN_TEXT, '…');
  // Where the excerpt is cut, it loses the broken word, or half a character.
  const before =
    start > AROUND
      ? `…${text.slice(start - AROUND, start).replace(/^\S{0,12}\s|^\p{Cs}/u, '')}`
      : text.slice(0, start);
  const after =
    text.length - end > AROUND
      ? `${text.slice(end, end + AROUND).replace(/\s\S{0,12}$|\p{Cs}$/u, '')}…`
      : text.slice(end);
  const [lead, matched] = [tidy(before), tidy(text.slice(start, Math.min(end, start + 4 * AROUND)))];
  const excerpt = lead + matched + (end - start > 4 * AROUND ? '…' : tidy(after));
  return { key, ...origin, excerpt, match: [lead.length, lead.length + matched.length] };
}
