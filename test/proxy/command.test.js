import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../manifest.json';
import { PROXY, startProxy } from '../../scripts/sandbox/proxy.js';
import { scratchFolder } from '../support/logs.js';
import { upstreamThat } from '../support/upstream.js';

const run = (...args) => spawnSync(process.execPath, [PROXY, ...args], { encoding: 'utf8' });
const UPSTREAM = ['--upstream', 'http://127.0.0.1:9'];

test("--version gives the extension's version, and --help the flags", () => {
  expect(run('--version').stdout).toBe(`${manifest.version}\n`);
  expect(run('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--keep-tags') });
});

test('it prints the address to paste, and logs to the home folder by default', async () => {
  const home = scratchFolder();
  const proxy = await startProxy('http://127.0.0.1:9/api/v1/chat/completions', [], {
    env: { ...process.env, HOME: home, USERPROFILE: home },
  });
  await proxy.stop();
  expect(proxy.output()).toContain(`SillyTavern: ${proxy.url}/v1\n`);
  expect(proxy.output()).toContain('Requests go to http://127.0.0.1:9 directly');
  expect(proxy.output()).toContain(`Logs go to ${path.join(home, '.lorebook-wrapper/logs')}\n`);
});

test.each([
  [[], '--upstream is missing'],
  [['--upstream'], '--upstream'],
  [['--upstream', 'localhost:5001'], 'http://'],
  [['http://127.0.0.1:9'], 'needs its flag'],
  [[...UPSTREAM, '--prot', '1'], "'--prot'"],
  [[...UPSTREAM, '--port', '70000'], '--port must be'],
  [[...UPSTREAM, '--port', '-1'], '--port'],
  ...['localhost', '127.1', '[::1]', '0.0.0.0', 'LocalHost.', '[::ffff:127.0.0.1]'].map((host) => [
    ['--upstream', `http://${host}:8765/v1`],
    "the proxy's own address",
  ]),
  [[...UPSTREAM, '--outbound-proxy', 'ftp://127.0.0.1:9'], '--outbound-proxy must be'],
  [[...UPSTREAM, '--allow-origin', 'app.example.com'], '--allow-origin must be'],
  [[...UPSTREAM, '--max-body', 'big'], '--max-body must be'],
])('the flags %j get one clear line', (args, words) => {
  const { status, stderr } = run(...args);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^lorebook-proxy: .*\n$/);
  expect(stderr).toContain(words);
});

test('a busy port gets one clear line', async () => {
  const { port } = await upstreamThat();
  expect(run(...UPSTREAM, '--port', String(port), '--log-dir', scratchFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^lorebook-proxy: Port \d+ is already in use.*\n$/),
  });
});
