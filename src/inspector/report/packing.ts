/*
 * An analysis in little room. Most of one repeats its books, which seldom change. So each book is a text of its own,
 * which many reports can share, and a row only points at whatever it has in common with its entry there.
 */
import { keyOf, type EntryRef } from '../../lore/entries';
import { append } from '../../lore/needles';
import { inBlocks, type Prints } from './chat/prints';
import { runsOf } from './chat/runs';
import type { Analysis, BookText, MessageRun } from './types';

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

/** A script that trims each reply makes a run of every message. So each message is one letter, and repeats are counted. */
interface PackedRuns {
  kinds: Omit<MessageRun, 'from' | 'to'>[];
  line: string;
}

const FIRST_LETTER = 'a'.charCodeAt(0);

function packRuns(runs: MessageRun[]): PackedRuns {
  const kinds: PackedRuns['kinds'] = [];
  const letters = runs.map(({ from, to, ...kind }) => {
    const known = kinds.findIndex(({ state, script }) => state === kind.state && script === kind.script);
    return String.fromCharCode(FIRST_LETTER + (known < 0 ? kinds.push(kind) - 1 : known)).repeat(
      to - from + 1,
    );
  });
  const line = letters
    .join('')
    .replace(/([^]{1,4}?)\1{5,}/g, (all, unit: string) => `(${unit}*${all.length / unit.length})`);
  return { kinds, line };
}

function unpackRuns({ kinds, line }: PackedRuns): MessageRun[] {
  const letters = line.replace(/\(([^*]+)\*(\d+)\)/g, (_, unit: string, times: string) =>
    unit.repeat(Number(times)),
  );
  return runsOf(
    Array.from(letters, (letter) => kinds[letter.charCodeAt(0) - FIRST_LETTER] ?? { state: 'unknown' }),
  );
}

/** The JSON of `Packed.rest`. Reports from before 1.5.0 have only the first two. */
interface Rest extends Pick<Analysis, 'tally' | 'bytes'> {
  findings: Analysis['body'];
  runs?: PackedRuns;
  prints?: Prints;
}

export function pack({ body: { messages, ...findings }, tally, texts, bytes, prints }: Analysis): Packed {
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
  const rest: Rest = {
    findings,
    tally,
    bytes,
    runs: messages && packRuns(messages),
    prints: prints && inBlocks(prints()),
  };
  return {
    books: [...books.values()].map((book) => JSON.stringify(book)),
    rest: JSON.stringify(rest, thin),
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
  const { findings, tally, bytes, runs, prints } = JSON.parse(rest, fill) as Rest;
  const body = runs ? { ...findings, messages: unpackRuns(runs) } : findings;
  if (![body.entries, body.inactive, tally.current].every(Array.isArray))
    throw new Error('a list is missing');
  return { body, tally, texts, bytes, prints: prints && (() => prints) };
}
