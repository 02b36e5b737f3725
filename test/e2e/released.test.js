// What version 1.0.0 (commit 2988955) stored, asked and answered. People update one side and leave the other running.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFile } from '../../scripts/sandbox/folders.js';
import { listen } from '../../scripts/sandbox/processes.js';
import { proxyBefore } from '../support/logs.js';
import { BEFORE, entry } from '../support/scenes.js';
import { freshTab } from '../support/session.js';
import { BARE, exchange, upstreamThat } from '../support/upstream.js';

const namesPath = (...names) => `/.lorebook-names-${Buffer.from(JSON.stringify(names)).toString('hex')}`;

test('its settings open whole, and its proxy gets the tags and the names that it knows', async () => {
  const calls = [];
  const oldProxy = await listen(
    http.createServer(async (request, response) => {
      if (request.method === 'GET')
        return response.end('{"data":[],"lorebook_wrapper":{"strips_tags":true}}');
      calls.push([request.url, JSON.parse(Buffer.concat(await request.toArray())).prompt]);
      response.end('{"choices":[{"text":"Very well."}]}');
    }),
  );
  onTestFinished(oldProxy.stop);
  const stored = {
    wrap_lorebook_entries: true,
    add_book_and_position: true,
    own_proxy_address: '127.0.0.1:9',
  };
  const tab = await freshTab({ edit: (settings) => (settings.extension_settings.lorebook_wrapper = stored) });
  await tab.connect('text', { address: oldProxy.url });
  await tab.play({ entries: [entry(BEFORE, 'Lore.')], settings: 'untouched' });

  expect(await tab.run(() => st().extensionSettings.lorebook_wrapper)).toEqual({
    ...stored,
    keep_tags_from_model: false,
    save_reports: true,
  });
  expect(calls).toEqual([
    [
      `${namesPath('Seraphina', await tab.run(() => st().chatId))}/v1/completions`,
      expect.stringContaining(
        '<lorebook name="Entry 0" uid="0" world="Book" position="before" counted="no">\nLore.\n</lorebook>',
      ),
    ],
  ]);
  expect(await tab.report()).toMatchObject({
    time: expect.any(String),
    wrapped: true,
    budget: expect.any(Number),
    removed: [],
    entries: [
      {
        world: 'Book',
        uid: 0,
        name: 'Entry 0',
        position: 'before',
        content: 'Lore.',
        tokens: 2,
        sent: true,
        reason: null,
        change: null,
      },
    ],
  });
});

test('its extension finds this proxy, whose logs go beside the old ones', async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url);
  const oldLog = path.join(proxy.logDir, 'Ann/Chat/2026-01-01T00-00-00.000Z-000001-abcdef.original.json');
  writeFile(oldLog, BARE);

  const greeting = await (await fetch(`${proxy.url}/.lorebook-wrapper/models`)).json();
  expect(greeting).toMatchObject({ data: [], lorebook_wrapper: { strips_tags: true } });
  await exchange(proxy.url, { path: `${namesPath('Ann', 'Chat')}/v1/chat/completions` });
  expect(upstream.calls).toMatchObject([{ url: '/v1/chat/completions', body: BARE }]);
  expect(await proxy.logs()).toMatchObject([{ folder: ['Ann', 'Chat'], stripped: BARE }]);
  expect(fs.readFileSync(oldLog, 'utf8')).toBe(BARE);
});
