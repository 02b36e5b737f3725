// Reads a reply as it passes, and holds no more of a long one than of a short one.
import type { IncomingMessage } from 'node:http';
import type { Transform } from 'node:stream';
import { finished } from 'node:stream/promises';
import { StringDecoder } from 'node:string_decoder';
import zlib from 'node:zlib';
import { createParser } from 'eventsource-parser';
import { parseJson } from '../strip/json-strings';
import type { Part } from './part-list';
import { ReplyParts } from './reply-parts';
import type { Usage } from './usage';

/** In characters: how much is shown of a reply that was not understood. */
export const MOST_RAW = 250_000;
/** In characters: the largest event, or body that is not a stream. One with an image can come near. */
const LARGEST_EVENT = 16_000_000;
const MOST_MISREAD = 100;

export interface Reply {
  parts: Part[];
  usage: Usage;
  /** Why it ended, if it says. Choices that ended in different ways give a list. */
  ending?: string;
  /** The start of the reply as it came, unless all of it was understood. */
  raw?: { text: string; cut: boolean };
}

export const NO_REPLY: Reply = { parts: [], usage: {} };

/** Call the result when the reply has ended or broken off. */
export function overhearReply(reply: IncomingMessage): () => Promise<Reply> {
  const reader = new ReplyReader();
  const decoder = new StringDecoder();
  const unpacker = unpackerFor(reply.headers['content-encoding']?.toLowerCase());
  const unpacked =
    unpacker && finished(unpacker).catch(() => reader.feed('\n[compressed data that could not be read]\n'));
  (unpacker ? reply.pipe(unpacker, { end: false }) : reply).on('data', (chunk: Buffer) =>
    reader.feed(decoder.write(chunk)),
  );

  return async () => {
    if (unpacker) reply.unpipe(unpacker);
    unpacker?.end();
    await unpacked;
    return reader.end();
  };
}

/** A reply that broke off is read as far as it goes. */
function unpackerFor(encoding = 'identity'): Transform | undefined {
  if (encoding === 'identity') return undefined;
  if (encoding === 'br')
    return zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  return zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH });
}

export class ReplyReader {
  private readonly parts = new ReplyParts();
  private raw = '';
  private size = 0;
  private misread = 0;
  /** `lines` is one JSON value for each line, as Ollama streams. `json` may yet turn out to be that. */
  private form: 'events' | 'json' | 'lines' | 'indented' | undefined;
  private pending = '';
  /** The lines since the last event that are part of none. Gemini writes an error into its stream as bare JSON. */
  private stray = '';

  private readonly events = createParser({
    maxBufferSize: LARGEST_EVENT,
    onEvent: ({ data }) => {
      this.takeStray();
      if (data !== '[DONE]') this.take(data);
    },
    onError: ({ type, line = '' }) => {
      this.stray += line;
      if (type === 'max-buffer-size-exceeded' || this.stray.length > MOST_RAW) this.misread = MOST_MISREAD;
    },
  });

  feed(text: string): void {
    if (this.size < MOST_RAW) this.raw += text.slice(0, MOST_RAW - this.size);
    this.size += text.length;
    this.guarded(() => {
      // Servers send blank lines to keep a slow reply's connection open.
      const fresh = this.form ? text : text.trimStart();
      if (fresh) this.form ??= /^[[{]/.test(fresh) ? 'json' : 'events';
      if (this.form === 'events') this.events.feed(fresh);
      else if (this.form) this.feedJson(fresh);
    });
  }

  end(): Reply {
    this.guarded(() => {
      if (this.form === 'events') this.events.feed('\n\n');
      this.takeStray();
      this.take(this.pending);
    });
    const { list, usage, endings } = this.parts;
    const { parts, hasLostParts } = list;
    const understood = parts.some(({ kind }) => kind !== 'other') && !hasLostParts && !this.misread;
    return {
      parts,
      usage,
      ending: [...new Set(endings.values())].join(', ') || undefined,
      raw: understood || !this.size ? undefined : { text: this.raw, cut: this.size > MOST_RAW },
    };
  }

  /** All reading goes through here. It runs in a stream's listener, where an exception would end the process. */
  private guarded(read: () => void): void {
    try {
      if (this.misread < MOST_MISREAD) read();
    } catch {
      this.misread = MOST_MISREAD;
    }
  }

  private takeStray(): void {
    // Other stray text may be a part of the reply, which is then shown as it came.
    if (this.stray && !this.stray.includes('"error"')) this.misread++;
    else this.take(this.stray);
    this.stray = '';
  }

  private feedJson(text: string): void {
    this.pending += text;
    if (this.pending.length > LARGEST_EVENT) {
      this.pending = '';
      this.misread = MOST_MISREAD;
    }
    if (this.form === 'indented' || !text.includes('\n')) return;

    const lines = this.pending.split('\n');
    if (this.form === 'json') this.form = parseJson(lines[0] ?? '') === undefined ? 'indented' : 'lines';
    if (this.form === 'indented') return;
    this.pending = lines.pop() ?? '';
    for (const line of lines) this.take(line);
  }

  private take(json: string): void {
    // Past the end of what is kept, only the last events have anything to add.
    if (
      !json.trim() ||
      (this.parts.list.isFull && !/usage|_count|timings|error|failed|eason": ?"/.test(json))
    )
      return;
    const value = parseJson(json);
    if (typeof value !== 'object') this.misread++;
    // Without `alt=sse`, Gemini streams one array.
    for (const event of [value].flat()) this.parts.take(event);
  }
}

/** A provider that fails after its status line has gone out says so in the body. */
export const faultIn = ({ parts, ending = '' }: Reply, status = 0): string | undefined =>
  status < 400 && (parts.some(({ kind }) => kind === 'error') || /(^|, )error($|,)/i.test(ending))
    ? 'the reply holds an error'
    : undefined;
