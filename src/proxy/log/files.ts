import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Names } from '../../handshake/names';
import { stripBody, withoutSegment } from '../strip/strip-body';
import type { Exchange } from './exchange';
import { folderName } from './folder-name';
import { logPage } from './page';
import { readableRequest, type ReadableRequest } from './readable-request';
import { cutsShort } from './endings';

const UNNAMED = '_unnamed';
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
  writeWhole(`${stem}.md`, [Buffer.from(logPage(exchange, request))]);
  // Last, so that a script that reads a line finds its files.
  appendLine(path.join(path.dirname(stem), 'index.jsonl'), JSON.stringify(indexLine(exchange, request)));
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
  { time, stem, status, fault, reply, names }: Exchange,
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
    entries: (request?.entries ?? []).map(({ name, uid, world, position, size }) => ({
      name,
      uid,
      world,
      position,
      size,
    })),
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
