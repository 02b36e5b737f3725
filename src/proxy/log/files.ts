import fs from 'node:fs';
import path from 'node:path';
import { randomBytes } from 'node:crypto';
import type { Names } from '../../handshake/names';
import { stripBody, withoutSegment } from '../strip/strip-body';
import { compare } from './comparison';
import type { Exchange } from './exchange';
import { folderName } from './folder-name';
import { INDEX, lineFor } from './index-line';
import { logPage } from './page';
import { readableRequest } from './readable-request';

export const UNNAMED = '_unnamed';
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
  const folder = path.dirname(stem);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });

  writeWhole(`${stem}.original.json`, [original]);
  writeWhole(`${stem}.stripped.json`, stripBody(withoutSegment(original, exchange.segment)).pieces);
  const line = lineFor(exchange, request);
  // Requests with no chat's name can be of any chat.
  const comparison = request && exchange.names.chat ? compare(folder, line, request) : undefined;
  writeWhole(`${stem}.md`, [Buffer.from(logPage(exchange, request, comparison))]);
  // Last, so that a script that reads a line finds its files.
  const compared = { compared_with: comparison?.earlier.stem, shared_prefix: comparison?.prefix?.share };
  appendLine(path.join(folder, INDEX), JSON.stringify({ ...line, ...compared }));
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
