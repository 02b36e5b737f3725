import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, listen } from '../../scripts/sandbox/processes.js';
import { proxyBefore } from '../support/logs.js';
import { BARE, call, certificate, exchange, TAGGED, upstreamThat } from '../support/upstream.js';

const messageOf = ({ body }) => JSON.parse(body).error.message;

test('a loop through another proxy ends at once, with a clear error', async () => {
  const port = await freePort();
  const other = await proxyBefore(`http://127.0.0.1:${port}`);
  const proxy = await proxyBefore(other.url, ['--port', String(port)]);
  const reply = await exchange(proxy.url);
  expect([reply.status, messageOf(reply)]).toEqual([508, expect.stringContaining('in a loop')]);
  expect(await proxy.logs()).toHaveLength(2);
});

test.each([307, 308])(
  'a %i to a request that held tags becomes a 502 that names the address',
  async (status) => {
    const location = 'https://ann:secret@127.0.0.1:9/new/v1/chat/completions?key=secret';
    const upstream = await upstreamThat((response) => response.writeHead(status, { location }).end());
    const proxy = await proxyBefore(`${upstream.url}/v1`);
    const reply = await exchange(proxy.url);
    expect([reply.status, reply.headers.location]).toEqual([502, undefined]);
    expect(messageOf(reply)).toMatch(/--upstream https:\/\/127\.0\.0\.1:9\/new\/v1$/);
    expect(await exchange(proxy.url, { body: BARE })).toMatchObject({ status, headers: { location } });
    expect(JSON.stringify(await proxy.logs()) + proxy.output()).not.toContain('secret');
  },
);

test.each([
  [301, 'https://127.0.0.1:9/v1/chat/completions', /--upstream https:\/\/127\.0\.0\.1:9\/v1$/],
  [302, '/new/v1/chat/completions/', /--upstream http:\S+\/new\/v1$/],
  [302, '/login?next=x', /leads to http:\S+\/login, which may be a login page/],
])(
  'a %i to %s becomes a 502 that says what to do, unless it answers a GET',
  async (status, location, hint) => {
    const upstream = await upstreamThat((response) => response.writeHead(status, { location }).end());
    const proxy = await proxyBefore(`${upstream.url}/v1`);
    expect(messageOf(await exchange(proxy.url, { body: BARE }))).toMatch(hint);
    expect(await exchange(proxy.url, { method: 'GET', body: '' })).toMatchObject({ status });
  },
);

test('after a 404, the terminal shows the path that was tried, with a hint', async () => {
  const upstream = await upstreamThat((response) => response.writeHead(404).end('Not Found'));
  const proxy = await proxyBefore(upstream.url);
  await exchange(proxy.url, { path: '/chat/completions?key=secret' });
  await proxy.printed(
    /nothing at http:\S+\d\/chat\/completions\. If the model's address ends in \/v1, add that/,
  );
  expect(proxy.output()).not.toContain('secret');
});

test("a web page's request is refused, unless it is on loopback or allowed", async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url, ['--allow-origin', 'https://App.example.com/chat/']);
  const from = (origin) => exchange(proxy.url, { headers: { origin } });
  for (const origin of [
    'https://evil.example',
    'null',
    'http://localhost.evil.example',
    'http://app.example.com',
  ]) {
    const reply = await from(origin);
    expect([reply.status, messageOf(reply)]).toEqual([403, expect.stringContaining('--allow-origin')]);
  }
  expect(upstream.calls).toEqual([]);
  for (const origin of ['https://app.example.com', 'http://localhost:8000', 'http://[::1]:8000']) {
    expect((await from(origin)).status).toBe(200);
  }
});

test('a reply with no length that is reset half way breaks downstream, and the log says so', async () => {
  let connection;
  const raw = net.createServer((socket) =>
    (connection = socket).once('data', () =>
      socket.write('HTTP/1.1 200 OK\r\nConnection: close\r\n\r\ndata: {"content":"Once"}\n\n'),
    ),
  );
  const upstream = await listen(raw);
  onTestFinished(upstream.stop);
  const proxy = await proxyBefore(upstream.url);
  const reply = await call(proxy.url);
  await once(reply, 'data');
  connection.resetAndDestroy();
  await once(reply, 'error');
  expect((await proxy.logs())[0].page).toMatch(/broke off upstream[^]*Once/);
});

test('a body that holds our tags and is not JSON gets a 400 with the cause, unless tags are kept', async () => {
  const upstream = await upstreamThat();
  const proxy = await proxyBefore(upstream.url);
  const without = [`${BARE},`, 'the lorebook name=Fog'];
  for (const body of without) expect((await exchange(proxy.url, { body })).status).toBe(200);
  for (const body of [TAGGED.replace(/}$/, ',}'), TAGGED.replace('"test-model"', 'sk-secret')]) {
    const refused = await exchange(proxy.url, { body });
    expect([refused.status, String(refused.body)]).toEqual([
      400,
      expect.stringMatching(/not valid JSON: (Expected|Unexpected)/),
    ]);
  }
  expect(proxy.output()).not.toContain('sk-secret');

  await exchange((await proxyBefore(upstream.url, ['--keep-tags'])).url, { body: `${TAGGED},` });
  expect(upstream.calls.map(({ body }) => body)).toEqual([...without, `${TAGGED},`]);
});

const LOGIN = 'ann:pass%40word';

/** An HTTP proxy that records who asked it for what. */
async function httpProxy() {
  const asked = [];
  const note = ({ url, headers }) => asked.push([url, atob(headers['proxy-authorization'].slice(6))]);
  const server = http.createServer((request, response) => {
    note(request);
    const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    request.pipe(http.request(request.url, { method: request.method, headers: request.headers }, relay));
  });
  server.on('connect', (request, socket) => {
    note(request);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    tunnel(socket, new URL(`http://${request.url}`).port);
  });
  const { port, stop } = await listen(server);
  onTestFinished(stop);
  return { asked, url: `http://${LOGIN}@127.0.0.1:${port}` };
}

/** The same for SOCKS 5, with a password and an IPv4 address. */
async function socksProxy() {
  const asked = [];
  const server = net.createServer(async (socket) => {
    const answer = async (bytes) => {
      const [question] = await once(socket, 'data');
      socket.write(Buffer.from(bytes));
      return question;
    };
    await answer([5, 2]);
    const login = await answer([1, 0]);
    const target = await answer([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
    const port = target.readUInt16BE(target.length - 2);
    asked.push([`127.0.0.1:${port}`, `${login.subarray(2, 2 + login[1])}:${login.subarray(3 + login[1])}`]);
    tunnel(socket, port);
  });
  const { port, stop } = await listen(server);
  onTestFinished(stop);
  return { asked, url: `socks5://${LOGIN}@127.0.0.1:${port}` };
}

function tunnel(socket, port) {
  const far = net.connect(port, '127.0.0.1').on('close', () => socket.destroy());
  socket
    .on('error', () => far.destroy())
    .pipe(far.on('error', () => socket.destroy()))
    .pipe(socket);
}

test.each([
  ['http', httpProxy],
  ['https', httpProxy],
  ['http', socksProxy],
  ['https', socksProxy],
])('--outbound-proxy reaches an %s upstream through %o, and prints no password', async (scheme, start) => {
  const { key, cert, file } = await certificate();
  const upstream = await upstreamThat(
    undefined,
    scheme === 'https' ? https.createServer({ key, cert }) : undefined,
  );
  const outbound = await start();
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: file, DEBUG: '*' };
  const proxy = await proxyBefore(upstream.url.replace('http', scheme), ['--outbound-proxy', outbound.url], {
    env,
  });

  expect((await exchange(proxy.url, { headers: { 'x-api-key': 'the-key' } })).status).toBe(200);
  expect(upstream.calls).toMatchObject([
    { url: '/v1/chat/completions', body: BARE, headers: { 'x-api-key': 'the-key' } },
  ]);
  expect(outbound.asked).toEqual([[expect.stringContaining(`127.0.0.1:${upstream.port}`), 'ann:pass@word']]);
  expect(proxy.output()).toContain(`through ${outbound.url.replace(`${LOGIN}@`, '')} (--outbound-proxy)`);
  expect(JSON.stringify(await proxy.logs()) + proxy.output()).not.toMatch(/pass(%40|@)word|the-key/);
});

test('with a dead outbound proxy, nothing goes directly, and the error names the route', async () => {
  const upstream = await upstreamThat();
  const dead = `socks5://127.0.0.1:${await freePort()}`;
  const proxy = await proxyBefore(upstream.url, ['--outbound-proxy', dead.replace('//', `//${LOGIN}@`)]);
  const reply = await exchange(proxy.url);
  expect([reply.status, messageOf(reply), upstream.calls]).toEqual([
    502,
    expect.stringContaining(`through ${dead}`),
    [],
  ]);
  await proxy.stop();
  expect(proxy.output() + fs.readdirSync(proxy.logDir, { recursive: true })).not.toMatch(/pass(%40|@)word/);
});

test('an outbound proxy that refuses the login is named as the cause', async () => {
  const strict = await upstreamThat((response) => response.writeHead(407).end());
  const proxy = await proxyBefore((await upstreamThat()).url, ['--outbound-proxy', strict.url]);
  const reply = await exchange(proxy.url);
  expect([reply.status, messageOf(reply)]).toEqual([
    502,
    expect.stringContaining('password (407). Check --outbound-proxy'),
  ]);
});

test('it warns at the start when a local model is to be reached through an outbound proxy', async () => {
  const proxy = await proxyBefore('http://127.0.0.1:9', ['--outbound-proxy', 'http://127.0.0.1:10']);
  await expect.poll(proxy.output).toContain('where the outbound proxy may not find it');
});
