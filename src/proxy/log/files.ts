import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Exchange } from './exchange';
import { folderName } from './folder-name';
import { logPage } from './page';
import { stripBody, withoutSegment } from '../strip/strip-body';

const UNNAMED = '_unnamed';
/** Sets this run's files apart from those of another proxy that shares the folder. */
const RUN = randomBytes(3).toString('hex');

export function writeLog(logDir: string, exchange: Exchange): void {
  const original = Buffer.from(exchange.body.buffer, exchange.body.byteOffset, exchange.body.length);
  const stripped = stripBody(withoutSegment(original, exchange.segment));

  const { character, chat } =
    (exchange.names.character ?? exchange.names.chat) ? exchange.names : stripped.names;
  const folders =
    (character ?? chat) ? [character, chat].map((name) => (name ? folderName(name) : UNNAMED)) : [UNNAMED];
  const folder = path.join(logDir, ...folders);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });

  const time = new Date(exchange.time).toISOString().replaceAll(':', '-');
  const stem = path.join(folder, `${time}-${String(exchange.number).padStart(6, '0')}-${RUN}`);
  writeFile(`${stem}.original.json`, [original]);
  writeFile(`${stem}.stripped.json`, stripped.pieces);
  writeFile(`${stem}.md`, [Buffer.from(logPage(exchange, original))]);
}

function writeFile(name: string, pieces: Buffer[]): void {
  const file = fs.openSync(name, 'wx', 0o600);
  try {
    for (const piece of pieces) fs.writeFileSync(file, piece);
  } finally {
    fs.closeSync(file);
  }
}
