import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { remove, temporaryFolder } from '../../scripts/sandbox/folders.js';
import { startProxy } from '../../scripts/sandbox/proxy.js';

export function scratchFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => remove(folder));
  return folder;
}

const indexIn = (folder) =>
  fs
    .readFileSync(path.join(folder, 'index.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** The logs under a folder, oldest first. */
function logsIn(logDir) {
  const pages = fs.readdirSync(logDir, { recursive: true }).filter((file) => file.endsWith('.md'));
  return pages
    .map((page) => {
      const read = (ending) => fs.readFileSync(path.join(logDir, page.replace(/md$/, ending)), 'utf8');
      const [folder, name] = [path.dirname(page).split(path.sep), path.basename(page)];
      return {
        folder,
        name,
        page: read('md'),
        line: indexIn(path.join(logDir, ...folder)).find(({ stem }) => name === `${stem}.md`),
        original: read('original.json'),
        stripped: read('stripped.json'),
      };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** A proxy for one test. `logs` stops it, which finishes its logs, and returns them. */
export async function proxyBefore(upstream, flags = [], options = undefined) {
  const logDir = scratchFolder();
  const proxy = await startProxy(upstream, ['--log-dir', logDir, ...flags], options);
  onTestFinished(() => proxy.stop());
  return {
    ...proxy,
    logDir,
    async logs() {
      expect(await proxy.stop()).toBe(0);
      return logsIn(logDir);
    },
  };
}
