import { exec } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../scripts/sandbox/folders.js';
import { example } from '../support/docs.js';
import { serveWorkingTree } from '../support/git-server.js';
import { scratchFolder } from '../support/logs.js';

const shell = async (command, cwd) => (await promisify(exec)(command, { cwd })).stdout.trim();

const USES_A_REPORT = `
import type { Finding, Replay, Report, Trial } from 'lorebook-wrapper/extension';
const sent = (report: Report): string[] => report.entries.filter((each) => each.sent).map(({ name }) => name);
const stop: () => void = LorebookWrapper.onReport(sent);
const all: [Trial, Finding[], Replay] = [
  await LorebookWrapper.tryMessage('Hi.'),
  await LorebookWrapper.checkBooks(),
  await LorebookWrapper.replayChat({ changes: { settings: { world_info_budget: 40 } } }),
];
// @ts-expect-error There is no such state.
(await LorebookWrapper.lastReport())?.messages?.some(({ state }) => state === 'lost');`;

const SOURCES = {
  'npm pack': async (folder) => `./${await shell(`npm pack "${ROOT}" --silent`, folder)}`,
  async 'a git URL'() {
    const { url, stop } = await serveWorkingTree('lorebook-wrapper');
    onTestFinished(stop);
    return `git+${url}`;
  },
};

test.each(Object.keys(SOURCES))(
  'installed from %s with nothing else, the library, its types and the command work',
  async (source) => {
    const folder = scratchFolder();
    fs.writeFileSync(path.join(folder, 'package.json'), '{ "type": "module" }');
    // An empty cache and a registry that is not there: nothing else can be fetched.
    const isolated = `--cache "${scratchFolder()}" --registry http://127.0.0.1:9 --fetch-retries 0 --no-audit --no-update-notifier`;
    await shell(`npm install ${await SOURCES[source](folder)} ${isolated}`, folder);
    expect(fs.readdirSync(path.join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(
      ['lorebook-wrapper'],
    );

    const program =
      "import { parse, wrap } from 'lorebook-wrapper';\nconsole.log(parse(wrap('x', { uid: 5 })).entries[0]?.uid);";
    for (const name of ['use.js', 'use.ts']) fs.writeFileSync(path.join(folder, name), program);
    expect(await shell('node use.js', folder)).toBe('5');
    fs.writeFileSync(path.join(folder, 'summariser.ts'), example('library.md', 'ts'));
    fs.writeFileSync(path.join(folder, 'reports.ts'), USES_A_REPORT);
    await shell(
      `node "${path.join(ROOT, 'node_modules/typescript/bin/tsc')}" --strict --noEmit --module nodenext use.ts summariser.ts reports.ts`,
      folder,
    );
    expect(
      await shell(`"${path.join(folder, 'node_modules/.bin/lorebook-proxy')}" --version`, folder),
    ).toMatch(/^\d+\.\d+\.\d+$/);
  },
);

test('the lockfile names no registry', () => {
  expect(fs.readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});

test.each(['.js', '.mjs'])(
  'the %s files in dist/ hold the licence text of each package in them',
  (ending) => {
    const files = fs.readdirSync(path.join(ROOT, 'dist')).filter((name) => name.endsWith(ending));
    const code = files.map((name) => fs.readFileSync(path.join(ROOT, 'dist', name), 'utf8')).join('\n');
    const packages = new Set(code.match(/(?<=^\/\/ node_modules\/)[^/]+/gm));
    const licensed = [...code.matchAll(/^\/\*! (\S+)\n([^]*?)\*\//gm)].filter(([, , text]) =>
      /permission/i.test(text),
    );
    expect(packages.size).toBeGreaterThan(0);
    expect(new Set(licensed.map(([, name]) => name))).toEqual(packages);
  },
);
