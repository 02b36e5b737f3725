import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFile } from '../../scripts/sandbox/folders.js';
import { PROXY } from '../../scripts/sandbox/proxy.js';
import { example } from '../support/docs.js';
import { scratchFolder } from '../support/logs.js';

const run = (...args) => spawnSync(process.execPath, [PROXY, 'summary', ...args], { encoding: 'utf8' });
const [FOG, BELL] = [
  { name: 'Fog', uid: '0', world: 'Coast', size: 400 },
  { name: 'The bell', uid: '1', world: 'Coast', size: 1500 },
];
const lineOf = (entries, more) =>
  JSON.stringify({ time: '2026-01-01', stem: 'a', status: 200, usage: null, entries, ...more });
const turn = (entries, input, cached, type = 'normal') =>
  lineOf(entries, { type, usage: { input, cached, output: 100 } });

function logsWith(files) {
  const folder = scratchFolder();
  for (const [name, lines] of Object.entries(files)) writeFile(path.join(folder, name), lines.join('\n'));
  return folder;
}

const CHAT = [
  turn([FOG], 2000, 0),
  lineOf([], { type: 'quiet', operation: 'summary', usage: { input: 900, output: 80 } }),
  lineOf([FOG, BELL], { type: 'normal', status: 429 }),
  turn([FOG, BELL], 2600, 300),
  turn([FOG, BELL], 2600, 2500, 'swipe'),
  turn([FOG], 2400, 300),
].map((line, at) => {
  const [time, size] = [`2026-01-01T10:0${at}:00.000Z`, [8000, 3600, 10_300, 10_400, 10_400, 9600][at]];
  const more = { time, stem: `${time.replaceAll(':', '-')}-00000${at + 1}-5f3a9c`, prompt_size: size };
  return JSON.stringify({ ...JSON.parse(line), ...more, chat_message: [2, undefined, 4, 4, 4, 6][at] });
});

test("a chat's summary is the one that the logs' page shows", () => {
  const { stdout, status } = run(path.join(logsWith({ 'Ann/Chat/index.jsonl': CHAT }), 'Ann/Chat'));
  expect([status, stdout]).toEqual([0, example('logs.md', 'text')]);
});

test('--json adds up a folder of chats of every version, and counts what it passed over', () => {
  const folder = logsWith({
    'Ann/Chat/index.jsonl': [...CHAT, '{"time":"20'],
    // Version 1.1.0 gave no book, and 1.0.0 kept no index.
    'Ann/Old/index.jsonl': [
      `\uFEFF${lineOf([])}\r`,
      lineOf([{ name: 'Mill', uid: '2', size: 5, message: 1 }], { fault: 'x' }),
    ],
    'Ann/Old/a.original.json': [],
    'Zed/Older/b.original.json': [],
    '_unnamed/index.jsonl': [lineOf([FOG, FOG]), lineOf([])],
  });
  expect(JSON.parse(run('--json', folder).stdout)).toEqual({
    requests: 10,
    faults: 2,
    without_usage: 5,
    usage: { input: 10_500, cached: 3100, output: 480 },
    prompt_size: 52_300,
    without_prompt_size: 4,
    torn_lines: 1,
    unindexed: 1,
    kinds: expect.arrayContaining([
      {
        type: 'quiet',
        operation: 'summary',
        requests: 1,
        faults: 0,
        without_usage: 0,
        usage: { input: 900, output: 80 },
        prompt_size: 3600,
        without_prompt_size: 0,
      },
      {
        type: null,
        operation: null,
        requests: 4,
        faults: 1,
        without_usage: 4,
        usage: {},
        prompt_size: 0,
        without_prompt_size: 4,
      },
    ]),
    entries: [
      { ...BELL, sent: 3, characters: 4500, came: 1, went: 1 },
      { ...FOG, sent: 6, characters: 2800, came: 0, went: 0 },
      { name: 'Mill', uid: '2', world: null, size: 5, sent: 1, characters: 5, came: 1, went: 0 },
    ],
  });
  expect(run(folder).stdout).toContain('Torn lines that were passed over: 1');
});

test("Gemini's thinking, which its output leaves out, has a column", () => {
  const folder = logsWith({ 'index.jsonl': [lineOf([], { usage: { output: 5, reasoning: 700 } })] });
  expect(run(folder).stdout).toMatch(/Tokens out +Reasoning +Kind\n.* 5 +700 +not named/);
});

test('a title puts no control code on the terminal, and reaches a script whole', () => {
  const name = 'A\x1b[2J\x9b2J\r\u2028\u202eB';
  const folder = logsWith({ 'index.jsonl': [lineOf([{ ...FOG, name }], { operation: name })] });
  const [text, json] = [run(folder).stdout, run(folder, '--json').stdout];
  expect(text + json).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(json).entries[0].name).toBe(name);
});

test.each([
  [['missing'], 1, 'There is no folder'],
  [['empty'], 1, 'There are no logs in'],
  [['empty/notes.txt'], 1, 'is a file'],
  [['My', 'chat'], 2, 'in quotes'],
])('summary of %j gets one clear line', (names, code, words) => {
  const folder = logsWith({ 'empty/notes.txt': [] });
  const { status, stdout, stderr } = run(...names.map((name) => path.join(folder, name)));
  expect([status, stdout]).toEqual([code, '']);
  expect(stderr).toMatch(new RegExp(`^lorebook-proxy: .*${words}.*\\n$`));
});
