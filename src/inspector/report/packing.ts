/*
 * An analysis in little room. Most of one repeats its books, which seldom change. So each book is a text of its own,
 * which many reports can share, and a row only points at whatever it has in common with its entry there.
 */
import { keyOf, type EntryRef } from '../../lore/entries';
import { append } from '../../lore/needles';
import type { Analysis, BookText } from './types';

export interface Packed {
  /** JSON, one for each book. */
  books: string[];
  rest: string;
}

/** The stored form depends on this order. Add to its end only. */
const SHARED = ['world', 'uid', 'name', 'position', 'keys', 'content'] as const;

type Fields = Record<string, unknown>;
/** The entry's place among the books' entries, and a bit for each field that it shares. */
type Pointer = [at: number, fields: number];

export function pack({ body, tally, texts }: Analysis): Packed {
  const books = new Map<string, BookText[]>();
  for (const text of texts) append(books, text.world, text);
  const inOrder = [...books.values()].flat();
  const places = new Map(inOrder.map((text, at) => [keyOf(text), at]));

  function thin(_key: string, value: unknown): unknown {
    if (typeof value !== 'object' || !value || !('world' in value && 'uid' in value)) return value;
    const at = places.get(keyOf(value as EntryRef)) ?? -1;
    const row = { ...value } as Fields;
    const text = inOrder[at];
    if (!text) return value;
    let fields = 0;
    SHARED.forEach((field, bit) => {
      if (
        row[field] !== text[field] &&
        !(field === 'keys' && JSON.stringify(row.keys) === JSON.stringify(text.keys))
      )
        return;
      fields |= 1 << bit;
      row[field] = undefined;
    });
    return { $: [at, fields], ...row };
  }
  return {
    books: [...books.values()].map((book) => JSON.stringify(book)),
    rest: JSON.stringify({ findings: body, tally }, thin),
  };
}

/** Throws if it is damaged. */
export function unpack({ books, rest }: Packed): Analysis {
  const texts = books.flatMap((book) => JSON.parse(book) as BookText[]);
  function fill(_key: string, value: unknown): unknown {
    if (typeof value !== 'object' || !value || !('$' in value)) return value;
    const { $, ...row } = value;
    const [at, fields] = $ as Pointer;
    const text = texts[at];
    if (!text) throw new Error('a row points at no entry');
    return {
      ...Object.fromEntries(
        SHARED.filter((_, bit) => fields & (1 << bit)).map((field) => [field, text[field]]),
      ),
      ...row,
    };
  }
  const { findings: body, tally } = JSON.parse(rest, fill) as Pick<Analysis, 'tally'> & {
    findings: Analysis['body'];
  };
  if (![body.entries, body.inactive, tally.current].every(Array.isArray))
    throw new Error('a list is missing');
  return { body, tally, texts };
}
