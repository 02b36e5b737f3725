// What versions 1.0.0 (commit 2988955) and 1.1.0 (commit 84c8856) stored, asked and answered.
// People update one side and leave the other running.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFile } from '../../scripts/sandbox/folders.js';
import { listen } from '../../scripts/sandbox/processes.js';
import { proxyBefore } from '../support/logs.js';
import { BEFORE, entry } from '../support/scenes/scenes.js';
import { freshTab, sharedTab } from '../support/session.js';
import { BARE, exchange, upstreamThat } from '../support/upstream.js';

const namesPath = (...names) => `/.lorebook-names-${Buffer.from(JSON.stringify(names)).toString('hex')}`;

const GREETINGS = { '1.0.0': { strips_tags: true }, '1.1.0': { strips_tags: true, takes_speaker: true } };
const SETTINGS = {
  wrap_lorebook_entries: true,
  add_book_and_position: true,
  own_proxy_address: '127.0.0.1:9',
};

/** Plays one entry through a proxy that greets as that version did, and expects its tags and these names there. */
async function expectNamesAtOldProxy(tab, version, moreNames) {
  const calls = [];
  const oldProxy = await listen(
    http.createServer(async (request, response) => {
      if (request.method === 'GET')
        return response.end(JSON.stringify({ data: [], lorebook_wrapper: GREETINGS[version] }));
      calls.push([request.url, JSON.parse(Buffer.concat(await request.toArray())).prompt]);
      response.end('{"choices":[{"text":"Very well."}]}');
    }),
  );
  onTestFinished(oldProxy.stop);
  await tab.connect('text', { address: oldProxy.url });
  await tab.play({ entries: [entry(BEFORE, 'Lore.')], settings: 'untouched' });
  expect(calls).toEqual([
    [
      `${namesPath('Seraphina', await tab.run(() => st().chatId), ...moreNames)}/v1/completions`,
      expect.stringContaining(
        '<lorebook name="Entry 0" uid="0" world="Book" position="before" order="100" counted="no">\nLore.\n</lorebook>',
      ),
    ],
  ]);
}

test.each([
  ['1.0.0', SETTINGS, []],
  ['1.1.0', { ...SETTINGS, keep_tags_from_model: true }, ['normal', 'Seraphina']],
])(
  "%s's settings open whole, and its proxy gets the tags and the names that it knows",
  async (version, stored, moreNames) => {
    const tab = await freshTab({
      edit: (settings) => (settings.extension_settings.lorebook_wrapper = stored),
    });
    await expectNamesAtOldProxy(tab, version, moreNames);
    expect(await tab.run(() => st().extensionSettings.lorebook_wrapper)).toEqual({
      keep_tags_from_model: false,
      inspect_requests: true,
      save_reports: true,
      ...stored,
    });
  },
);

test("both versions' functions and commands are there, and their reports' fields", async () => {
  const tab = await sharedTab();
  await tab.connect('text');
  const entries = [
    entry(BEFORE, 'Lore.', { key: ['wolf'] }),
    entry(BEFORE, 'Old lore.', { key: ['bear'], scanDepth: 1 }),
  ];
  await tab.play({ entries, steps: [{ say: 'A bear.' }, { say: 'A wolf.' }] }, true);

  const wolf = {
    world: 'Book',
    uid: 0,
    name: 'Entry 0',
    keys: ['wolf'],
    position: 'before',
    content: 'Lore.',
  };
  const trigger = {
    kind: 'key',
    key: 'wolf',
    source: 'message',
    excerpt: expect.any(String),
    match: expect.any(Array),
  };
  const bear = {
    world: 'Book',
    uid: 1,
    name: 'Entry 1',
    keys: ['bear'],
    position: 'before',
    reason: 'no-match',
  };
  const ofScan = {
    budget: expect.any(Number),
    budgetSetBy: 'context',
    books: [{ world: 'Book', attachedTo: 'global', entries: 2 }],
  };
  const report = await tab.report();
  expect(report).toMatchObject({
    ...ofScan,
    time: expect.any(String),
    type: 'normal',
    speaker: 'Seraphina',
    message: 4,
    outcome: 'answered',
    wrapped: true,
    overlapped: false,
    sharedPrefix: { share: expect.any(Number), endsAt: { world: 'Book', uid: 0 } },
    entries: [
      {
        ...wolf,
        trigger: { ...trigger, message: 3 },
        tokens: 2,
        sent: true,
        reason: null,
        ignoresBudget: false,
        change: 'added',
        moved: false,
      },
    ],
    inactive: [{ ...bear, hint: 'too-deep', depthNeeded: 3, ownDepth: true }],
    removed: [{ world: 'Book', uid: 1, name: 'Entry 1', content: 'Old lore.' }],
  });
  expect((await tab.reports())[0]).toEqual(report);
  expect(await tab.run(() => LorebookWrapper.tryMessage('The wolf again.'))).toMatchObject({
    ...ofScan,
    entries: [{ ...wolf, trigger, reason: null }],
    inactive: [bear],
  });
  expect(
    await tab.run(() => LorebookWrapper.selectLore(['wolf bear'], 8192, ({ uid }) => !uid)),
  ).toMatchObject({
    text: 'Lore.',
    entries: [{ world: 'Book', uid: 0, name: 'Entry 0', position: 'before', content: 'Lore.' }],
  });

  const offered = await tab.run(() => [
    ...Object.keys(LorebookWrapper).filter((name) => typeof LorebookWrapper[name] === 'function'),
    ...Object.keys(st().SlashCommandParser.commands),
  ]);
  expect(offered).toEqual(
    expect.arrayContaining(
      'enable disable toggle inspect wrap strip parse filter lore-wrap lore-inspect'.split(' '),
    ),
  );
});

test.each([
  ['1.0.0', {}],
  ['1.1.0', { type: 'swipe', speaker: 'Ann' }],
])("%s's extension finds this proxy, whose logs go beside the old ones", async (version, moreNames) => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url);
  const stem = '2026-01-01T00-00-00.000Z-000001-abcdef';
  const [oldLog, index] = [`${stem}.original.json`, 'index.jsonl'].map((name) =>
    path.join(proxy.logDir, 'Ann/Chat', name),
  );
  const oldLine = {
    time: '2026-01-01T00:00:00.000Z',
    stem,
    model: 'm',
    status: 200,
    usage: null,
    entries: [],
  };
  const oldIndex = version === '1.0.0' ? '' : `${JSON.stringify(oldLine)}\n`;
  writeFile(oldLog, BARE);
  if (oldIndex) writeFile(index, oldIndex);

  const greeting = await (await fetch(`${proxy.url}/.lorebook-wrapper/models`)).json();
  expect(greeting).toMatchObject({ data: [], lorebook_wrapper: GREETINGS[version] });
  const names = namesPath('Ann', 'Chat', ...Object.values(moreNames));
  await exchange(proxy.url, { path: `${names}/v1/chat/completions` });
  expect(upstream.calls).toMatchObject([{ url: '/v1/chat/completions', body: BARE }]);

  const logs = await proxy.logs();
  expect(logs).toMatchObject([{ folder: ['Ann', 'Chat'], stripped: BARE, line: moreNames }]);
  expect(Object.keys(logs[0].line)).toEqual(expect.arrayContaining(Object.keys(oldLine)));
  expect(fs.readFileSync(oldLog, 'utf8')).toBe(BARE);
  expect(fs.readFileSync(index, 'utf8')).toBe(`${oldIndex}${JSON.stringify(logs[0].line)}\n`);
});
