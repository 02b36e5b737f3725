import zlib from 'node:zlib';
import { REPLY_KEPT_KIB, type Outcome } from '../relay/forward';
import { parseJson } from '../strip/json-strings';
import { MIB } from '../options';

export interface ReadableReply {
  /** As it came, decompressed, up to the size that a log keeps. */
  raw: string;
  /** The model's words, put together from a stream if need be. */
  words: string;
  cut: boolean;
}

export function readableReply({ replyStart, replySize, replyEncoding }: Outcome): ReadableReply {
  const bytes = decompress(replyStart, replyEncoding?.toLowerCase());
  const raw = new TextDecoder().decode(bytes.subarray(0, REPLY_KEPT_KIB * 1024));
  const whole = parseJson(raw);
  const events = whole === undefined ? (raw.match(/^(data: ?)?\{.*/gm) ?? []) : [];
  const values = [whole, ...events.map((line) => parseJson(line.replace(/^data:/, '')))];
  return {
    raw,
    words: values.map((value) => wordsIn(value)).join(''),
    cut: Math.max(replySize, bytes.length) > REPLY_KEPT_KIB * 1024,
  };
}

function decompress(bytes: Uint8Array, encoding = 'identity'): Uint8Array {
  // We may hold only the start of the stream.
  const limit = { maxOutputLength: 64 * MIB };
  try {
    if (encoding === 'identity') return bytes;
    if (encoding !== 'br')
      return zlib.unzipSync(bytes, { ...limit, finishFlush: zlib.constants.Z_SYNC_FLUSH });
    return zlib.brotliDecompressSync(bytes, { ...limit, finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  } catch {
    return Buffer.from('[compressed data that could not be read]');
  }
}

const WORD_KEYS = new Set(['content', 'text', 'response', 'token']);
const DEEPEST = 10;

function wordsIn(value: unknown, depth = 0): string {
  if (typeof value !== 'object' || value === null || depth > DEEPEST) return '';
  return Object.entries(value as Record<string, unknown>)
    .filter(([key]) => key !== 'logprobs' && key !== 'completion_probabilities')
    .map(([key, inner]) =>
      typeof inner === 'string' && WORD_KEYS.has(key) ? inner : wordsIn(inner, depth + 1),
    )
    .join('');
}
