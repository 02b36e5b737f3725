// Sets a request beside the last one of its kind in the same chat.
import fs from 'node:fs';
import path from 'node:path';
import {
  byArrival,
  changesBetween,
  INDEX,
  isTurn,
  kindOf,
  readLine,
  wasTaken,
  type Changes,
  type Line,
} from './index-line';
import { readableRequest, type ReadableRequest } from './readable-request';
import { sharedPrefix, type SharedPrefix } from './shared-prefix';

/** In bytes: how far back the index is searched. It holds the line of a request with some 20,000 entries. */
const TAIL = 4_000_000;

export interface Comparison {
  /** The last request of the kind. A prompt cache sees each request, so the prompt is compared with this one's. */
  earlier: Line;
  /** The request whose entries are compared. For a swipe, that is the turn before, and not the swipe before. */
  turnBefore: Line | undefined;
  changes: Changes | undefined;
  /** Missing if the earlier body has been deleted, or is not JSON. */
  prefix: SharedPrefix | undefined;
}

export function compare(folder: string, line: Line, request: ReadableRequest): Comparison | undefined {
  const index = tailOf(path.join(folder, INDEX));
  const isEarlier = (other: Line): boolean =>
    kindOf(other) === kindOf(line) && wasTaken(other) && byArrival(other, line) < 0;
  const earlier = latestIn(index, isEarlier);
  if (!earlier) return undefined;
  const isForEarlierMessage = ({ chat_message: message = -1 }: Line): boolean =>
    message < (line.chat_message ?? Infinity);
  const turnBefore =
    !isTurn(line) || isForEarlierMessage(earlier)
      ? earlier
      : latestIn(index, (other) => isEarlier(other) && isForEarlierMessage(other));
  const file = path.join(folder, `${earlier.stem}.original.json`);
  const before = fs.existsSync(file) ? readableRequest(fs.readFileSync(file), '') : undefined;
  return {
    earlier,
    turnBefore,
    changes: turnBefore && changesBetween(turnBefore, line),
    prefix: before && sharedPrefix(request.messages, before.messages),
  };
}

/** Lines are written as replies end, so the one that arrived last need not be the last in the file. */
function latestIn(index: Buffer, fits: (line: Line) => boolean): Line | undefined {
  let latest: Line | undefined;
  for (let end = index.length, start: number; end > 0; end = start) {
    start = index.lastIndexOf('\n', end - 1);
    // Each line begins with its time, so the many that are too old need no parsing.
    const [, time] =
      /^\{"time":"([^"]+)"/.exec(index.toString('latin1', start + 1, Math.min(end, start + 40))) ?? [];
    const line =
      latest && time && time < latest.time ? undefined : readLine(index.toString('utf8', start + 1, end));
    if (line && fits(line) && (!latest || byArrival(latest, line) < 0)) latest = line;
  }
  return latest;
}

function tailOf(index: string): Buffer {
  if (!fs.existsSync(index)) return Buffer.alloc(0);
  const file = fs.openSync(index, 'r');
  try {
    const { size } = fs.fstatSync(file);
    const tail = Buffer.alloc(Math.min(size, TAIL));
    fs.readSync(file, tail, 0, tail.length, size - tail.length);
    return tail;
  } finally {
    fs.closeSync(file);
  }
}
