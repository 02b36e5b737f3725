// Words of the chat that differ from a key only by their accents or their endings.
import { lazily } from '../../../lore/lazily';
import { append } from '../../../lore/needles';
import type { Among, Place } from '../../scan/keys/key-finder';
import type { KeyText } from '../../scan/keys/texts';

export interface NearWord extends Place {
  hint: 'spelling' | 'ending';
  /** A regex that matches both. */
  suggestedKey: string;
}

interface ChatWord extends Place {
  /** The word in lower case. */
  text: string;
  next?: ChatWord;
}

/** To these, "é" is "e" and "ё" is "е". */
const collator = lazily(() => new Intl.Collator('en', { sensitivity: 'base' }));
/** In other scripts a mark makes another letter, as it does in カラス and ガラス. */
const TAKES_ACCENTS = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]*$/u;
const isAlike = (one = '', other = ''): boolean =>
  one === other ||
  (!isAscii(one + other) && TAKES_ACCENTS.test(one + other) && collator().compare(one, other) === 0);
const isAscii = (text: string): boolean => /^[a-z]*$/.test(text);
const bare = (text: string): string => text.normalize('NFD').charAt(0);

/** An ending that changes a word's case or number is short, and begins with a vowel or a soft sign. */
const isEnding = (text: string, longest: number): boolean =>
  text.length <= longest && /^$|[aeiouyаеиіоуыэюяєьαεηιουω]/.test(bare(text));

export class NearWords {
  /** The chat's words, by their first letter. */
  private readonly words = new Map<string, ChatWord[]>();

  constructor(messages: KeyText[]) {
    const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
    for (const message of messages) {
      let previous: ChatWord | undefined;
      for (const { segment, index, isWordLike } of segmenter.segment(message.text)) {
        if (!isWordLike) continue;
        const word = { in: message, start: index, end: index + segment.length, text: segment.toLowerCase() };
        if (previous && message.text.slice(previous.end, index) === ' ') previous.next = word;
        append(this.words, bare(word.text), (previous = word));
      }
    }
  }

  find(key: string, among: Among): NearWord | undefined {
    if (!/^\p{L}+( \p{L}+)*$/u.test(key)) return undefined;
    const parts = key.toLowerCase().split(' ');
    for (const first of this.words.get(bare(parts[0] ?? '')) ?? []) {
      const pairs = [];
      let last = first;
      for (let word: ChatWord | undefined = first; word && pairs.length < parts.length; word = word.next) {
        const pair = patternFor(parts[pairs.length] ?? '', word.text, pairs.length === parts.length - 1);
        if (!pair) break;
        pairs.push(pair);
        last = word;
      }
      if (pairs.length < parts.length || pairs.every(({ hint }) => !hint) || !among(first.in)) continue;
      const hint = pairs.some((pair) => pair.hint === 'ending') ? 'ending' : 'spelling';
      return {
        in: first.in,
        start: first.start,
        end: last.end,
        hint,
        suggestedKey: `/${pairs.map(({ pattern }) => pattern).join(' ')}/i`,
      };
    }
    return undefined;
  }
}

/** A pattern for a word of a key and a word of the chat, if they are the same word. */
function patternFor(
  own: string,
  said: string,
  isLast: boolean,
): { pattern: string; hint?: NearWord['hint'] } | undefined {
  if (own === said) return { pattern: own };
  let stem = '';
  let length = 0;
  for (; length < own.length && isAlike(own[length], said[length] ?? ' '); length++)
    stem +=
      own[length] === said[length] ? own.charAt(length) : `[${own.charAt(length)}${said.charAt(length)}]`;
  const endings = [own.slice(length), said.slice(length)] as const;
  // Words as short as "a" and "à" are different words.
  if (!endings.join('')) return length > 2 ? { pattern: stem, hint: 'spelling' } : undefined;
  if (isAlike(own, said)) return { pattern: `(${own}|${said})`, hint: 'spelling' };

  // English has few endings, and many words that begin alike.
  if (length < (isAscii(own + said) ? 5 : 3) || !isEnding(endings[0], 2) || !isEnding(endings[1], 3))
    return undefined;
  if (isAscii(own + said) && endings[0].length !== 1) return undefined;
  const ending = length < 5 ? `(${endings.join('|')})` : isLast ? '' : '\\S*';
  return { pattern: stem + ending, hint: 'ending' };
}
