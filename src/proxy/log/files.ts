import fs from 'node:fs';
import path from 'node:path';
import { randomBytes } from 'node:crypto';
import type { Names } from '../../handshake/names';
import { stripBody, withoutSegment } from '../strip/strip-body';
import { cutsShort } from '../reply/endings';
import type { Exchange } from './exchange';
import { folderName } from './folder-name';
import { logPage } from './page';
import { lastEntriesIn } from './previous';
import { readableRequest, type ReadableRequest } from './readable-request';

const UNNAMED = '_unnamed';
/** The fields in which the APIs keep a request's messages. Some keep the system prompt in another. */
const CONVERSATIONS = ['messages', 'contents', 'prompt', 'input'];
/** Sets this run's files apart from those of another proxy that shares the folder. */
const RUN = randomBytes(3).toString('hex');

/** Where a request's files go, under the log folder. `number` counts the requests of this run. */
export function stemFor({ character, chat }: Names, time: number, number: number): string {
  const folders =
    (character ?? chat) ? [character, chat].map((name) => (name ? folderName(name) : UNNAMED)) : [UNNAMED];
  const moment = new Date(time).toISOString().replaceAll(':', '-');
  return path.join(...folders, `${moment}-${String(number).padStart(6, '0')}-${RUN}`);
}

export function writeLog(logDir: string, exchange: Exchange): void {
  const original = Buffer.from(exchange.body.buffer, exchange.body.byteOffset, exchange.body.length);
  const request = readableRequest(original, exchange.path);
  const stem = path.join(logDir, exchange.stem);
  fs.mkdirSync(path.dirname(stem), { recursive: true, mode: 0o700 });

  writeWhole(`${stem}.original.json`, [original]);
  writeWhole(`${stem}.stripped.json`, stripBody(withoutSegment(original, exchange.segment)).pieces);
  const index = path.join(path.dirname(stem), 'index.jsonl');
  // Requests with no chat's name can be of any chat.
  const previous = exchange.names.chat ? lastEntriesIn(index) : undefined;
  writeWhole(`${stem}.md`, [Buffer.from(logPage(exchange, request, previous))]);
  // Last, so that a script that reads a line finds its files.
  appendLine(index, JSON.stringify(indexLine(exchange, request)));
}

/** A crash or a full disk may have left half a line, which must not take this one with it. */
function appendLine(name: string, line: string): void {
  const file = fs.openSync(name, 'a+', 0o600);
  try {
    const last = Buffer.from('\n');
    fs.readSync(file, last, 0, 1, Math.max(0, fs.fstatSync(file).size - 1));
    fs.appendFileSync(file, `${last.includes('\n') ? '' : '\n'}${line}\n`);
  } finally {
    fs.closeSync(file);
  }
}

function indexLine(
  { time, stem, status, fault, reply, names, operation }: Exchange,
  request: ReadableRequest | undefined,
): object {
  return {
    time: new Date(time).toISOString(),
    stem: path.basename(stem),
    model: request?.model ?? null,
    status: status ?? null,
    fault,
    finish_reason: reply.ending,
    cut_short: cutsShort(reply.ending ?? '') || undefined,
    usage: Object.keys(reply.usage).length ? reply.usage : null,
    type: names.type,
    speaker: names.speaker,
    chat_message: names.message,
    operation,
    entries: (request?.entries ?? []).map(({ message, ...entry }) => {
      const { field = '', index } = request?.messages[message - 1] ?? {};
      return CONVERSATIONS.includes(field)
        ? { ...entry, message: index }
        : { ...entry, message: null, field };
    }),
  };
}

/** A file gets its name only once it is whole. */
function writeWhole(name: string, pieces: Buffer[]): void {
  const partial = `${name}.partial`;
  const file = fs.openSync(partial, 'wx', 0o600);
  try {
    try {
      for (const piece of pieces) fs.writeFileSync(file, piece);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(partial, name);
  } catch (error) {
    fs.rmSync(partial, { force: true });
    throw error;
  }
}
