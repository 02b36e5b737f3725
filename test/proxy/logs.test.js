import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { expect, test } from 'vitest';
import { addNames } from '../../src/handshake/names';
import { wrap } from '../../src/tags';
import { proxyBefore, scratchFolder } from '../support/logs.js';
import { BARE, bodyWith, call, exchange, TAGGED, upstreamThat } from '../support/upstream.js';

const pathFor = (names) => new URL(addNames('http://localhost/v1/chat/completions', names)).pathname;

async function pageFor(body, answer) {
  const proxy = await proxyBefore((await upstreamThat(answer)).url);
  await exchange(proxy.url, { body });
  return (await proxy.logs())[0].page;
}

test('a request leaves both bodies and a page, private to the user, under its names', async () => {
  const upstream = await upstreamThat((response) => response.end('{"choices":[{"text":"A\\nreply."}]}'));
  const proxy = await proxyBefore(upstream.url);
  await exchange(proxy.url, { path: pathFor({ character: '../アン', chat: 'Chat: 1' }) });

  const [log] = await proxy.logs();
  expect(log).toMatchObject({ folder: ['_._アン', 'Chat_ 1'], original: TAGGED, stripped: BARE });
  expect(log.page).toMatch(/\| 20\S+Z \| POST \/v1\/chat\/completions \| test-model \| 200 \| \d+ ms \|/);
  for (const part of ['| Title | 7 |', 'One.\nTwo.', 'A\nreply.']) expect(log.page).toContain(part);
  expect(upstream.calls[0].url).toBe('/v1/chat/completions');
  for (const name of fs.readdirSync(proxy.logDir, { recursive: true })) {
    if (process.platform !== 'win32') expect(fs.statSync(path.join(proxy.logDir, name)).mode & 0o077).toBe(0);
  }
});

test('the index has a line for each request, and the page and the terminal say whose it was', async () => {
  const usage = { prompt_tokens: 90, completion_tokens: 4, prompt_tokens_details: { cached_tokens: 70 } };
  const upstream = await upstreamThat((response) =>
    response.end(JSON.stringify({ choices: [{ text: 'Hi.' }], usage })),
  );
  const proxy = await proxyBefore(upstream.url);
  const names = { character: 'The crew', chat: 'Chat', type: 'swipe', speaker: 'Zed' };
  const turn = (text) => wrap(text, { name: 'Talk', uid: 2, world: 'Book', position: 'examples-top' });
  await exchange(proxy.url, {
    path: pathFor(names),
    body: bodyWith(`Ann: ${turn('One.')}\nZed: ${turn('Two.')}`),
  });
  await exchange(proxy.url, { path: pathFor(names) });

  const [first, second] = await proxy.logs();
  expect(first.line).toEqual({
    time: expect.stringMatching(/^20\S+Z$/),
    stem: first.name.replace('.md', ''),
    model: 'test-model',
    status: 200,
    prompt_size: 'Ann: One.\nZed: Two.'.length,
    usage: { input: 90, output: 4, cached: 70 },
    type: 'swipe',
    speaker: 'Zed',
    entries: [{ name: 'Talk', uid: '2', world: 'Book', position: 'examples-top', size: 8, message: 0 }],
  });
  expect(second.line.entries).toEqual([{ name: 'Title', uid: '7', size: 9, message: 0 }]);
  for (const part of ['| The crew | Chat | Zed | swipe |', '| 90 | 70 | 4 |', '| Book | Position |'])
    expect(first.page).toContain(part);
  expect([first, second].map(({ page }) => page.includes('tick "Add book and position'))).toEqual([
    false,
    true,
  ]);
  expect(second.page).not.toContain('| Book |');
  expect(proxy.output()).toContain(`-> ${path.join('The crew', 'Chat', first.name)}\n`);
  expect(fs.readdirSync(path.join(proxy.logDir, ...first.folder))).toHaveLength(7);
});

test.each(['identity', 'gzip', 'br'])(
  'a long stream is logged whole, in parts, without its chunks (%s)',
  async (encoding) => {
    const chunk = (delta) => `data: ${JSON.stringify({ id: 'x'.repeat(200), choices: [{ delta }] })}\n\n`;
    const stream =
      chunk({ reasoning_content: 'hm ' }).repeat(20_000) + chunk({ content: '龍 ' }).repeat(5000);
    const pack = { identity: String, gzip: zlib.gzipSync, br: zlib.brotliCompressSync }[encoding];
    const page = await pageFor(BARE, (response) =>
      response.writeHead(200, { 'content-encoding': encoding }).end(pack(stream)),
    );
    expect(page.slice(page.indexOf('## Reply')).replaceAll('\n', '')).toBe(
      `## Reply### Reasoning\`\`\`text${'hm '.repeat(20_000)}\`\`\`### Answer\`\`\`text${'龍 '.repeat(5000)}\`\`\``,
    );
  },
);

test('the page and the index say that a reply was cut short', async () => {
  const upstream = await upstreamThat((response) =>
    response.end('{"choices":[{"text":"Onc","finish_reason":"length"}]}'),
  );
  const proxy = await proxyBefore(upstream.url);
  await exchange(proxy.url);
  expect(await proxy.logs()).toMatchObject([
    {
      page: expect.stringContaining('| cut short: length |'),
      line: { finish_reason: 'length', cut_short: true },
    },
  ]);
});

test('a file has its name only once it is whole', async () => {
  const proxy = await proxyBefore((await upstreamThat()).url);
  const folder = path.join(proxy.logDir, '_unnamed');
  fs.mkdirSync(folder);
  const writtenTo = new Set();
  const watcher = fs.watch(folder, (event, name) => event === 'change' && writtenTo.add(path.extname(name)));
  await exchange(proxy.url);
  await expect.poll(() => writtenTo.has('.jsonl')).toBe(true);
  watcher.close();
  expect([...writtenTo]).toEqual(['.partial', '.jsonl']);
});

test('names come from ST_METADATA where the path has none, and else there is a fallback folder', async () => {
  const proxy = await proxyBefore((await upstreamThat()).url);
  await exchange(proxy.url, {
    body: bodyWith('<ST_METADATA>\n{"chat":"Ann - 2025-11-01@20h"}\n</ST_METADATA>\n\nHi'),
  });
  await exchange(proxy.url);
  expect((await proxy.logs()).map(({ folder }) => folder)).toEqual([
    ['Ann', 'Ann - 2025-11-01@20h'],
    ['_unnamed'],
  ]);
});

test('GETs, token counts and embeddings are forwarded and printed, but not logged', async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url);
  await fetch(`${proxy.url}/v1/models`);
  for (const path of [
    '/api/extra/tokencount',
    '/api/extra/abort',
    '/tokenize',
    '/v1/embeddings',
    '/api/embed',
    '/v1beta/models/m:batchEmbedContents',
  ])
    await exchange(proxy.url, { path });
  expect(await proxy.logs()).toEqual([]);
  expect(upstream.calls.map(({ body }) => body)).toEqual(['', ...Array(6).fill(BARE)]);
  expect(proxy.output().match(/ 200 \d+ ms\n/g)).toHaveLength(7);
});

test('no key is logged or printed, even one that the reply quotes', async () => {
  const upstream = await upstreamThat((response) =>
    response.writeHead(401).end('Bad: secret-1 secret-2 secret-3 secret-4'),
  );
  const proxy = await proxyBefore(`${upstream.url}/v1?token=secret-4`);
  await exchange(proxy.url, {
    path: '/x?key=secret-1',
    headers: { authorization: 'Bearer secret-2', 'x-api-key': 'secret-3' },
  });
  const logs = await proxy.logs();
  expect(logs[0].page).toContain('Bad: [key] [key] [key] [key]');
  expect(JSON.stringify(logs) + proxy.output()).not.toContain('secret-');
});

test.each([
  ['Bearer ', '{"choices":[{"text":"The Bearer of the ring"}]}', 'The Bearer of the ring'],
  ['Bearer ollama', '{"choices":[{"text":"An ollama grazes"}]}', 'An ollama grazes'],
  ['Bearer swordfish', '{"error":"Wrong key: swordfish"}', 'Wrong key: [key]'],
  ['Bearer sk-12345', '{"choices":[{"text":"Wrong key: sk-12345"}]}', 'Wrong key: [key]'],
])('with the key %j, the reply %s is logged as "%s"', async (authorization, reply, logged) => {
  const proxy = await proxyBefore((await upstreamThat((response) => response.end(reply))).url);
  await exchange(proxy.url, { headers: { authorization } });
  expect((await proxy.logs())[0].page).toContain(logged);
});

test("a password in the upstream's address is sent, and not printed", async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url.replace('//', '//ann:pass%40word@'));
  await exchange(proxy.url);
  expect(upstream.calls[0].headers.authorization).toBe(`Basic ${btoa('ann:pass@word')}`);
  expect(JSON.stringify(await proxy.logs()) + proxy.output()).not.toMatch(/pass(%40|@)word/);
});

test('the page leaves out image data, in the form of each API', async () => {
  const data = 'QUJD'.repeat(1000);
  const content = [
    { type: 'image_url', image_url: { url: `data:image/png;base64,${data}` } },
    { type: 'image', source: { type: 'base64', data } },
    { inlineData: { mimeType: 'image/png', data: 'QUJD' } },
    { type: 'text', text: 'Look.' },
  ];
  const page = await pageFor(bodyWith(content));
  expect(page).not.toContain('QUJD');
  expect(page.match(/\[image or other data, \d+ bytes\]|Look\./g)).toHaveLength(4);
});

test('the page keeps markup as text, reports an unpaired tag, and cuts a long reply that it can not read', async () => {
  const text = `${wrap('```\n# Out', { name: 'a|b <img>\n![x](y)', uid: 1 })}<lorebook name="Open" uid="2">`;
  const page = await pageFor(bodyWith(text), (response) => response.end('word '.repeat(200_000)));
  expect(page).toContain('| a\\|b \\<img\\> !\\[x\\](y) | 1 |');
  expect(page).toContain(`\`\`\`\`text\n${text}\n\`\`\`\``);
  expect(page).toContain('| unclosed-tag | 1 |');
  expect(page).toContain('Only its first 250,000 characters');
  expect(page.length).toBeLessThan(270_000);
});

test('requests at the same moment get files of their own, and Ctrl-C finishes them all', async () => {
  const upstream = await upstreamThat((response) => response.write('Still going'));
  const proxy = await proxyBefore(upstream.url);
  const replies = await Promise.all(Array.from({ length: 40 }, () => call(proxy.url)));
  for (const reply of replies) reply.on('error', () => {});
  expect((await proxy.logs()).map(({ stripped }) => stripped)).toEqual(Array(40).fill(BARE));
});

test('a log that cannot be written gets a warning, and the request goes through', async () => {
  const file = path.join(scratchFolder(), 'a-file');
  fs.writeFileSync(file, '');
  const proxy = await proxyBefore((await upstreamThat()).url, ['--log-dir', file]);
  expect((await exchange(proxy.url)).status).toBe(200);
  await proxy.printed(/A log could not be written/);
});

test('--no-log writes nothing', async () => {
  const proxy = await proxyBefore((await upstreamThat()).url, ['--no-log']);
  await exchange(proxy.url);
  expect(await proxy.logs()).toEqual([]);
});

test("a page says which entries came and went since its chat's previous request, also past half a line", async () => {
  const proxy = await proxyBefore((await upstreamThat()).url);
  const index = path.join(proxy.logDir, 'Ann/Chat/index.jsonl');
  const lore = (world) => wrap('Lore.', { name: 'Title', uid: 0, world, position: 'before' });
  const send = async (chat, ...books) => {
    await exchange(proxy.url, {
      path: pathFor({ character: 'Ann', chat }),
      body: bodyWith(books.map(lore).join('\n')),
    });
    await expect.poll(() => fs.existsSync(path.join(proxy.logDir, 'Ann', chat, 'index.jsonl'))).toBe(true);
  };
  await send('Chat', 'Coast', 'Hills');
  fs.appendFileSync(index, '{"entries":[{"na');
  await send('Other', 'Sea');
  await send('Chat', 'Hills', 'Sea');
  await send('Chat', 'Hills', 'Sea');
  await proxy.stop();
  fs.writeFileSync(index, fs.readFileSync(index, 'utf8').replace('{"entries":[{"na\n', ''));

  const pages = (await proxy.logs()).map(
    ({ page }) => /## Since the last .*\n\n[^]*?\n\n([^]*?)\n\n/.exec(page)?.[1],
  );
  expect(pages).toEqual([
    undefined,
    undefined,
    expect.stringMatching(/--- \|\n\| Came \| Title \| 0 \| Sea \|\n\| Went \| Title \| 0 \| Coast \|$/),
    'No entry came or went.',
  ]);
});

test("an entry in Claude's system prompt is in no message, and the others count from the first message", async () => {
  const proxy = await proxyBefore((await upstreamThat()).url);
  const lore = (uid) => wrap('Lore.', { uid });
  await exchange(proxy.url, {
    body: JSON.stringify({
      system: [{ text: lore(1) }],
      messages: [{ content: 'Hi.' }, { content: lore(2) }],
    }),
  });
  expect((await proxy.logs())[0].line.entries).toMatchObject([
    { message: null, field: 'system' },
    { message: 1 },
  ]);
});

test('an error in the middle of a stream is a fault, whatever the provider', async () => {
  const endings = [
    { type: 'error', error: { type: 'overloaded_error' } },
    { type: 'response.failed', response: { status: 'failed', error: null } },
    { choices: [{ error: { message: 'Gone.' } }] },
    { error: { status: 'UNAVAILABLE' } },
    { choices: [{ finish_reason: 'stop' }], error: null },
  ];
  const left = [...endings];
  const upstream = await upstreamThat((response) =>
    response.end(`data: {"choices":[{"text":"Once"}]}\n\ndata: ${JSON.stringify(left.shift())}\n\n`),
  );
  const proxy = await proxyBefore(upstream.url);
  while (left.length) await exchange(proxy.url);
  expect((await proxy.logs()).map(({ line }) => line.fault)).toEqual([
    ...Array(4).fill('the reply holds an error'),
    undefined,
  ]);
});

test('values nested 10,000 deep stop neither the proxy, nor a reply, nor its log', async () => {
  const deep = '['.repeat(10_000) + ']'.repeat(10_000);
  const bodies = [
    `{"error":${deep}}`,
    `{"candidates":[{"content":{"parts":[{"functionCall":{"name":"roll","args":${deep}}}]}}]}`,
  ];
  const replies = [...bodies, ...bodies.map((body) => `data: ${body}\n\n`)];
  const left = [...replies];
  const proxy = await proxyBefore((await upstreamThat((response) => response.end(left.shift()))).url);
  const body = `{"messages":[{"content":[{"type":"tool_use","name":"roll","input":${deep}}]}]}`;
  for (const reply of replies) {
    const answer = await fetch(`${proxy.url}/v1/messages`, { method: 'POST', body });
    expect(await answer.text()).toBe(reply);
  }
  expect((await proxy.logs()).map(({ line }) => !!line.fault)).toEqual([true, false, true, false]);
});
