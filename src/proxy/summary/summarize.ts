// Reads every index under a folder, line by line. It opens no other file.
import fs from 'node:fs';
import path from 'node:path';
import { UNNAMED } from '../log/files';
import { INDEX, readLine, type Line } from '../log/index-line';
import { Tally, type EntryRow, type KindRow, type Totals } from './tally';

/** What `--json` prints. */
export interface Summary extends Totals {
  torn_lines: number;
  /** Logs that have no line in an index, such as those of version 1.0.0, which kept none. */
  unindexed: number;
  kinds: KindRow[];
  entries: EntryRow[];
  /** The largest first. It is there only in the summary of one chat. */
  largest?: LargeRequest[];
}

export interface LargeRequest {
  /** The path of its page, from the folder that is summed up. */
  file: string;
  prompt_size: number;
  type: string | null;
  operation: string | null;
  chat_message: number | null;
}

const LARGEST = 5;

export async function summarize(top: string): Promise<Summary> {
  const tally = new Tally();
  const passedOver = { torn_lines: 0, unindexed: 0 };

  let largest: LargeRequest[] = [];
  const indexed = new Set<string>();

  function noteSize(
    { stem, prompt_size: size, type, operation, chat_message: message }: Line,
    folder: string,
  ): void {
    indexed.add(folder);
    if (size === undefined || size <= (largest[LARGEST - 1]?.prompt_size ?? -1)) return;
    const file = path.relative(top, path.join(folder, `${stem}.md`));
    const request = {
      file,
      prompt_size: size,
      type: type ?? null,
      operation: operation ?? null,
      chat_message: message ?? null,
    };
    largest = [...largest, request].sort((a, b) => b.prompt_size - a.prompt_size).slice(0, LARGEST);
  }

  async function readFolder(folder: string): Promise<void> {
    const found = fs.readdirSync(folder, { withFileTypes: true });
    const unindexed = new Set(
      found.map(({ name }) => name).filter((name) => name.endsWith('.original.json')),
    );
    // Requests with no chat's name can be of any chat, and so are not compared.
    const isChat = path.basename(folder) !== UNNAMED;

    for await (const text of found.some(({ name }) => name === INDEX)
      ? linesOf(path.join(folder, INDEX))
      : []) {
      const line = readLine(text);
      if (!line) {
        if (text.trim()) passedOver.torn_lines++;
        continue;
      }
      tally.add(line, isChat);
      noteSize(line, folder);
      unindexed.delete(`${line.stem}.original.json`);
    }
    tally.endChat();
    passedOver.unindexed += unindexed.size;
    for (const inner of found) if (inner.isDirectory()) await readFolder(path.join(folder, inner.name));
  }

  await readFolder(top);
  return {
    ...tally.totals,
    ...passedOver,
    kinds: tally.kinds,
    entries: tally.entries,
    ...(indexed.size === 1 && { largest }),
  };
}

/** Newer versions of Node's own line reader also split at U+2028, which JSON leaves bare inside a title. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let begun = '';
  for await (const chunk of fs.createReadStream(file, 'utf8')) {
    const [first = '', ...rest] = (chunk as string).split('\n');
    const lines = [begun + first, ...rest];
    begun = lines.pop() ?? '';
    yield* lines;
  }
  yield begun;
}
