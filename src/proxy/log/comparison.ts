// Sets a request beside the last one of its kind in the same chat.
import fs from 'node:fs';
import path from 'node:path';
import { changesBetween, INDEX, kindOf, readLine, wasTaken, type Changes, type Line } from './index-line';
import { readableRequest, type ReadableRequest } from './readable-request';
import { sharedPrefix, type SharedPrefix } from './shared-prefix';

/** In bytes: how far back the index is searched. It holds the line of a request with some 20,000 entries. */
const TAIL = 4_000_000;

export interface Comparison {
  earlier: Line;
  changes: Changes | undefined;
  /** Missing if the earlier body has been deleted, or is not JSON. */
  prefix: SharedPrefix | undefined;
}

export function compare(folder: string, line: Line, request: ReadableRequest): Comparison | undefined {
  // Lines are written as replies end, so an overlapping request that began later may stand there already.
  const earlier = lastLineIn(
    path.join(folder, INDEX),
    (other) => kindOf(other) === kindOf(line) && wasTaken(other) && other.time <= line.time,
  );
  if (!earlier) return undefined;
  const file = path.join(folder, `${earlier.stem}.original.json`);
  const before = fs.existsSync(file) ? readableRequest(fs.readFileSync(file), '') : undefined;
  return {
    earlier,
    changes: changesBetween(earlier, line),
    prefix: before && sharedPrefix(request.messages, before.messages),
  };
}

function lastLineIn(index: string, fits: (line: Line) => boolean): Line | undefined {
  if (!fs.existsSync(index)) return undefined;
  const file = fs.openSync(index, 'r');
  try {
    const { size } = fs.fstatSync(file);
    const tail = Buffer.alloc(Math.min(size, TAIL));
    fs.readSync(file, tail, 0, tail.length, size - tail.length);
    for (let end = tail.length; end > 0;) {
      const start = tail.lastIndexOf('\n', end - 1);
      const line = readLine(tail.toString('utf8', start + 1, end));
      if (line && fits(line)) return line;
      end = start;
    }
    return undefined;
  } finally {
    fs.closeSync(file);
  }
}
