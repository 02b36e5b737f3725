import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addNames } from '../../src/handshake/names';
import { summarize } from '../../src/proxy/summary/summarize';
import { wrap } from '../../src/tags';
import { proxyBefore } from '../support/logs.js';
import { bodyWith, exchange, upstreamThat } from '../support/upstream.js';

const [FOG, BELL] = ['Fog', 'Bell'].map((name, uid) => wrap(name, { name, uid }));
const asOperation = (operation) =>
  `<ST_METADATA>\n${JSON.stringify({ operation })}\n</ST_METADATA>\n\nSum up.`;

async function chatBehindProxy() {
  const slow = [];
  const upstream = await upstreamThat((response) => {
    const { body } = upstream.calls.at(-1);
    if (body.includes('Slow')) slow.push(response);
    else response.writeHead(body.includes('Refuse') ? 429 : 200).end('{}');
  });
  const proxy = await proxyBefore(upstream.url);
  const send = (type, text, message) =>
    exchange(proxy.url, {
      path: new URL(addNames('http://localhost/v1', { character: 'Ann', chat: 'Chat', type, message }))
        .pathname,
      body: bodyWith(text),
    });
  return { proxy, send, slow };
}

test('the page of a swipe says what came and went since the turn before, and its prompt is held against the last', async () => {
  const { proxy, send } = await chatBehindProxy();
  await send('normal', FOG, 2);
  await send('swipe', FOG, 2);
  await send('normal', BELL, 4);
  await send('swipe', BELL, 4);

  const [, first, second, { line, page }] = await proxy.logs();
  expect(first.page).toContain('No turn for an earlier message was found.');
  expect(line).toMatchObject({ compared_with: second.line.stem, shared_prefix: 1, prompt_size: 4 });
  expect(proxy.output()).toContain(`ms (swipe, message 4) -> Ann${path.sep}Chat${path.sep}${line.stem}.md`);
  expect(page).toMatch(
    new RegExp(
      `last turn[^]*${first.line.stem}[^]*Came \\| Bell[^]*Went \\| Fog[^]*last request[^]*${second.line.stem}`,
    ),
  );
});

test('requests that overlap are compared in the order in which they arrived', async () => {
  const { proxy, send, slow } = await chatBehindProxy();
  const first = send('normal', `Slow. ${FOG}`, 2);
  await expect.poll(() => slow.length).toBe(1);
  await send('normal', BELL, 4);
  slow[0].end('{}');
  await first;
  await send('normal', BELL, 6);

  const [, second, third] = await proxy.logs();
  expect(third.line.compared_with).toBe(second.line.stem);
  const { entries } = await summarize(proxy.logDir);
  expect(entries.map(({ name, came, went }) => [name, came, went])).toEqual([
    ['Bell', 1, 0],
    ['Fog', 0, 1],
  ]);
});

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
