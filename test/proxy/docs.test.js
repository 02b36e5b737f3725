// Runs the examples in docs/.
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/sandbox/folders.js';
import { PROXY } from '../../scripts/sandbox/proxy.js';
import { strip, wrap } from '../../src/tags';
import { example, read } from '../support/docs.js';
import { proxyBefore } from '../support/logs.js';
import { anyText, SEEDED } from '../support/scenes/tag-texts.js';
import { upstreamThat } from '../support/upstream.js';

async function run(program) {
  const env = { ...process.env, FORCE_COLOR: '0' };
  return (
    await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], { cwd: ROOT, env })
  ).stdout;
}

test("the library's example prints what its page says", async () => {
  expect(await run(example('library.md', 'js'))).toBe(example('library.md', 'text'));
});

test("the proxy's example request arrives as its page says, and the greeting is the one shown", async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(`${upstream.url}/v1`);
  await run(example('proxy.md', 'js').replace('http://127.0.0.1:8765', proxy.url));
  expect(upstream.calls).toMatchObject([
    { url: '/v1/completions', body: example('proxy.md', 'text').trim() },
  ]);
  expect(await (await fetch(`${proxy.url}/.lorebook-wrapper/models`)).json()).toEqual(
    JSON.parse(example('handshake.md', 'json')),
  );
});

test("the proxy's page has the same flags as --help", () => {
  const flagsIn = (text) => new Set(text.match(/--[a-z][a-z-]+/g));
  expect(flagsIn(read('proxy.md'))).toEqual(
    flagsIn(String(execFileSync(process.execPath, [PROXY, '--help']))),
  );
});

test('the Python stripper agrees with strip', ({ skip }) => {
  if (spawnSync('python3', ['--version']).status !== 0 && !process.env.CI) {
    console.warn('python3 was not found, so the Python example in docs/library.md is not tested.');
    skip();
  }
  const texts = fc
    .sample(fc.tuple(anyText, anyText, anyText), SEEDED)
    .map(([a, b, c]) => a + wrap(b, { name: c, uid: 1 }) + c);
  const driver = 'import json, sys\nprint(json.dumps([strip(text) for text in json.load(sys.stdin.buffer)]))';
  const output = execFileSync('python3', ['-c', example('library.md', 'python') + driver], {
    input: JSON.stringify(texts),
  });
  expect(JSON.parse(output)).toEqual(texts.map(strip));
});
