import { Needles } from '../../../lore/needles';
import { fillMacros, hasMacro, type MacroValues } from '../macros/fill';
import { UNKNOWN_TEXT } from '../macros/unknown';
import type { BookEntry, ScanInput } from '../data/record';
import type { RegexSearch } from './regex-jobs';

/** A key that is searched for as plain text. */
export interface PlainKey {
  text: string;
  lowered: string;
  isIndexed: boolean;
}

export interface Reading {
  lowered: string;
  /** The indexed keys that the text holds, in lower case, whatever an entry's own rules. */
  words: string[];
}

/** Reads each text once for all the plain keys of some books, however many scans then look at that text. */
export class KeyIndex {
  private readonly meanings = new Map<string, PlainKey | RegExp | null>();
  private readonly readings = new Map<string, Reading>();
  private readonly needles: Needles;

  /** `macros` fill in the keys that hold some. A key that later comes to anything else is searched for by itself. */
  constructor(
    entries: Pick<BookEntry, 'keys' | 'secondaryKeys'>[],
    macros: MacroValues[],
    private readonly readRegex: ScanInput['readRegex'],
    readonly regexes: RegexSearch,
  ) {
    const words = entries
      .flatMap(({ keys, secondaryKeys }) => [...keys, ...secondaryKeys])
      .flatMap((key) => (hasMacro(key) ? macros.map((values) => fillMacros(key, values)) : key))
      .map((key) => this.meaningOf(key))
      .filter(isPlainKey);
    for (const word of words) word.isIndexed = true;
    this.needles = new Needles(words.map(({ lowered }) => lowered));
  }

  /** Takes a key whose macros are filled in. Returns `null` for one that matches nothing. */
  meaningOf(key: string): PlainKey | RegExp | null {
    let meaning = this.meanings.get(key);
    if (meaning === undefined) {
      const text = key.trim();
      // A key of nothing but spaces is trimmed to nothing, which any text holds.
      const plain = text ? { text, lowered: text.toLowerCase(), isIndexed: false } : /(?:)/;
      meaning = key && !key.includes(UNKNOWN_TEXT) ? (this.readRegex(text) ?? plain) : null;
      this.meanings.set(key, meaning);
    }
    return meaning;
  }

  read(text: string): Reading {
    let reading = this.readings.get(text);
    if (!reading) {
      const lowered = text.toLowerCase();
      reading = { lowered, words: [...this.needles.findIn(lowered).keys()] };
      this.readings.set(text, reading);
    }
    return reading;
  }
}

export const isPlainKey = (meaning: PlainKey | RegExp | null): meaning is PlainKey =>
  !!meaning && !(meaning instanceof RegExp);
