import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import selfsigned from 'selfsigned';
import { onTestFinished } from 'vitest';
import { listen } from '../../scripts/sandbox/processes.js';
import { wrap } from '../../src/tags';
import { scratchFolder } from './logs.js';

export const bodyWith = (content) =>
  JSON.stringify({ model: 'test-model', messages: [{ role: 'user', content }] });
export const BARE = bodyWith('One.\nTwo.');
export const TAGGED = bodyWith(wrap('One.\nTwo.', { name: 'Title', uid: 7 }));

/** An upstream for one test, which records its calls and answers as told. */
export async function upstreamThat(answer = (response) => response.end('{}'), server = http.createServer()) {
  const calls = [];
  server.on('request', async (request, response) => {
    const body = await buffer(request).catch(() => null);
    calls.push({ method: request.method, url: request.url, headers: request.headers, body: String(body) });
    answer(response);
  });
  const listening = await listen(server);
  onTestFinished(listening.stop);
  return { ...listening, calls };
}

/** A certificate for loopback, and a file of it for NODE_EXTRA_CA_CERTS. */
export async function certificate() {
  const extensions = [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }];
  const { private: key, cert } = await selfsigned.generate(undefined, { algorithm: 'sha256', extensions });
  const file = path.join(scratchFolder(), 'cert.pem');
  fs.writeFileSync(file, cert);
  return { key, cert, file };
}

/** Resolves with the reply, unread and, unlike with `fetch`, undecoded. */
export function call(origin, { path = '/v1/chat/completions', body = TAGGED, ...options } = {}) {
  return new Promise((resolve, reject) => {
    http
      .request(origin, { method: 'POST', path, agent: false, ...options }, resolve)
      .on('error', reject)
      .end(body);
  });
}

export async function exchange(origin, options) {
  const reply = await call(origin, options);
  return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
}
