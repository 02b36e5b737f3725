import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';
import { expect, test } from 'vitest';
import { freePort } from '../../scripts/sandbox/processes.js';
import { proxyBefore } from '../support/logs.js';
import { BARE, call, certificate, exchange, TAGGED, upstreamThat } from '../support/upstream.js';

test('a request arrives stripped, with its key, under the path of the upstream', async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(`${upstream.url}/api/v1`);
  await exchange(proxy.url, {
    path: '//messages?key=k',
    headers: { 'x-api-key': 'k', 'transfer-encoding': 'chunked' },
  });
  expect(upstream.calls).toEqual([
    {
      method: 'POST',
      url: '/api/v1/messages?key=k',
      body: BARE,
      headers: {
        host: `127.0.0.1:${upstream.port}`,
        'x-api-key': 'k',
        'content-length': `${BARE.length}`,
        connection: 'keep-alive',
      },
    },
  ]);
});

test('an https upstream works, and its certificate is checked', async () => {
  const { key, cert, file: trusted } = await certificate();
  const upstream = await upstreamThat(undefined, https.createServer({ key, cert }));
  const address = upstream.url.replace('http', 'https');

  const trusting = await proxyBefore(address, [], { env: { ...process.env, NODE_EXTRA_CA_CERTS: trusted } });
  expect((await exchange(trusting.url)).status).toBe(200);
  expect((await exchange((await proxyBefore(address)).url)).status).toBe(502);
  expect(upstream.calls).toMatchObject([{ body: BARE }]);
});

test('a reply keeps its status, headers and compression, and is readable in the log', async () => {
  const packed = zlib.gzipSync('{"error":"Slow down"}');
  const headers = { 'content-encoding': 'gzip', 'set-cookie': ['a=1', 'b=2'], 'retry-after': '3' };
  const upstream = await upstreamThat((response) => response.writeHead(429, headers).end(packed));
  const proxy = await proxyBefore(upstream.url);
  expect(await exchange(proxy.url)).toMatchObject({ status: 429, headers, body: packed });
  expect(upstream.calls).toHaveLength(1);
  expect((await proxy.logs())[0].page).toContain('Slow down');
});

test('a stream passes chunk by chunk, and breaks downstream when it breaks upstream', async () => {
  let stream;
  const upstream = await upstreamThat((response) => (stream = response).flushHeaders());
  const proxy = await proxyBefore(upstream.url);
  const reply = await call(proxy.url);
  const chunks = [];
  reply.on('data', (chunk) => chunks.push(String(chunk)));
  const broken = once(reply, 'error');

  stream.write('{"response":"On"}\n');
  await expect.poll(() => chunks).toHaveLength(1);
  stream.write('{"response":"ce"}\n');
  stream.write('{"response":"!"}\n', () => stream.destroy());
  await broken;
  expect(chunks).toEqual(['{"response":"On"}\n', '{"response":"ce"}\n', '{"response":"!"}\n']);
  expect((await proxy.logs())[0].page).toMatch(/broke off upstream[^]*Once!/);
});

test('a client that leaves before the reply aborts the upstream call', async () => {
  const stop = new AbortController();
  let closed;
  const upstream = await upstreamThat((response) => ((closed = once(response, 'close')), stop.abort()));
  const proxy = await proxyBefore(upstream.url);
  await expect(call(proxy.url, { signal: stop.signal })).rejects.toThrow();
  await closed;
  expect((await proxy.logs())[0].page).toContain('the request was stopped');
});

test('a client that leaves during its upload harms nothing', async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url);
  const request = http
    .request(proxy.url, { method: 'POST', headers: { 'content-length': 1000 } })
    .on('error', () => {});
  request.write('{"half', () => request.destroy());
  await proxy.printed(/left during the upload/);
  expect((await exchange(proxy.url)).status).toBe(200);
  expect(upstream.calls).toHaveLength(1);
});

test('an upstream that answers before it has read a large body is heard', async () => {
  const hasty = http.createServer((_, response) => response.writeHead(401).end('Who?'));
  const upstream = await upstreamThat(() => {}, hasty);
  const proxy = await proxyBefore(upstream.url);
  expect(String((await exchange(proxy.url, { body: JSON.stringify('x '.repeat(5e6)) })).body)).toBe('Who?');
  expect(await proxy.logs()).toHaveLength(1);
});

test('a dead upstream gets a 502 with a JSON error', async () => {
  const proxy = await proxyBefore(`http://127.0.0.1:${await freePort()}`);
  const { status, body } = await exchange(proxy.url);
  expect([status, JSON.parse(body).error.message]).toEqual([502, expect.stringContaining('ECONNREFUSED')]);
});

test.each([{ 'content-length': 1e9 }, {}])(
  'a body over the limit gets a 413 before it ends (headers %j)',
  async (headers) => {
    const upstream = await upstreamThat();
    const proxy = await proxyBefore(upstream.url, ['--max-body', '1']);
    const request = http.request(proxy.url, { method: 'POST', headers });
    request.write(Buffer.alloc(1.1e6));
    const [reply] = await once(request, 'response');
    expect([reply.statusCode, String(await buffer(reply))]).toEqual([
      413,
      expect.stringContaining('--max-body'),
    ]);
    request.on('error', () => {}).destroy();
    expect(upstream.calls).toEqual([]);
  },
);

test.each([
  [[], true, BARE],
  [['--keep-tags'], false, TAGGED],
])('with the flags %j, the greeting says what becomes of tags', async (flags, strips, forwarded) => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url, flags);
  const greeting = await (await fetch(`${proxy.url}/.lorebook-wrapper/models`)).json();
  await exchange(proxy.url);
  expect(greeting).toEqual({
    data: [],
    lorebook_wrapper: { strips_tags: strips, takes_speaker: true, takes_message: true },
  });
  expect(upstream.calls).toMatchObject([{ body: forwarded }]);
});
