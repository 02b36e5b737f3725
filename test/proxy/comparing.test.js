import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addNames } from '../../src/handshake/names';
import { wrap } from '../../src/tags';
import { proxyBefore } from '../support/logs.js';
import { bodyWith, exchange, upstreamThat } from '../support/upstream.js';

const [FOG, BELL] = ['Fog', 'Bell'].map((name, uid) => wrap(name, { name, uid }));
const asOperation = (operation) =>
  `<ST_METADATA>\n${JSON.stringify({ operation })}\n</ST_METADATA>\n\nSum up.`;

async function chatBehindProxy() {
  const upstream = await upstreamThat((response) =>
    response.writeHead(upstream.calls.at(-1).body.includes('Refuse') ? 429 : 200).end('{}'),
  );
  const proxy = await proxyBefore(upstream.url);
  const send = (type, text, message) =>
    exchange(proxy.url, {
      path: new URL(addNames('http://localhost/v1', { character: 'Ann', chat: 'Chat', type, message }))
        .pathname,
      body: bodyWith(text),
    });
  return { proxy, send };
}

test('a request is compared with the last of its kind that the model took, and its page says with which', async () => {
  const { proxy, send } = await chatBehindProxy();
  await send('normal', FOG, 0);
  await send('quiet', asOperation('summary'));
  await send('quiet', asOperation('scene_break'));
  await send(undefined, 'A raw call.');
  await send('normal', 'Refuse this.', 2);
  await send('regenerate', `${FOG}\n${BELL}`, 2);
  await send('quiet', asOperation('summary'));

  const logs = await proxy.logs();
  const stems = logs.map(({ line }) => line.stem);
  expect(logs.map(({ line }) => stems.indexOf(line.compared_with))).toEqual([-1, -1, -1, -1, 0, 0, 1]);
  expect(logs.map(({ line }) => line.shared_prefix).slice(3)).toEqual([undefined, 0, 0.375, 1]);
  expect(logs[2].page).toContain('## Compared with nothing');
  for (const part of [
    '## Since the last turn',
    `| ${stems[0]}.md | normal | 0 |`,
    '| Came | Bell | 1 |',
    '| This one | 1. user | 3 | Bell | 1 |',
  ])
    expect(logs[5].page).toContain(part);
  expect(logs[6].page).toContain('| quiet | summary |');
});

test('with the earlier body deleted, entries are still compared, and no share is made up', async () => {
  const { proxy, send } = await chatBehindProxy();
  const folder = path.join(proxy.logDir, 'Ann/Chat');
  await send('normal', FOG);
  await expect.poll(() => fs.existsSync(path.join(folder, 'index.jsonl'))).toBe(true);
  for (const name of fs.readdirSync(folder)) if (name !== 'index.jsonl') fs.rmSync(path.join(folder, name));
  await send('normal', BELL);

  const [{ line, page }] = await proxy.logs();
  expect(line).not.toHaveProperty('shared_prefix');
  expect(page).toMatch(/\| Went \| Fog \|[^]*the prompts were not compared/);
});
