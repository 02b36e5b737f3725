import path from 'node:path';
import { INDEX } from '../log/index-line';
import type { SummaryOptions } from '../options';
import { codeOf, complain, say, sayJson } from '../terminal';
import { summarize } from './summarize';
import { linesFor } from './text';

export async function printSummary({ folder: given, json }: SummaryOptions): Promise<void> {
  const folder = path.basename(given) === INDEX ? path.dirname(given) : given;
  const fail = (problem: string): void => {
    complain(problem);
    process.exitCode = 1;
  };
  try {
    const summary = await summarize(folder);
    if (!summary.requests && !summary.torn_lines && !summary.unindexed)
      fail(`There are no logs in ${folder}.`);
    else if (json) sayJson(summary);
    else linesFor(summary).forEach(say);
  } catch (error) {
    const { code, path: at = folder } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') fail(`There is no folder ${at}.`);
    else if (code === 'ENOTDIR') fail(`${at} is a file. Give the folder that holds the logs.`);
    else fail(`Cannot read ${at} (${codeOf(error)}).`);
  }
}
