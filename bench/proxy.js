import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { Readable } from 'node:stream';
import { json as readJson } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { wrap } from '../dist/tags.js';
import { remove, ROOT, temporaryFolder } from '../scripts/sandbox/folders.js';
import { listen, startNode } from '../scripts/sandbox/processes.js';
import { PROXY, startProxy } from '../scripts/sandbox/proxy.js';
import { compare, median, report } from './figures.js';

const MB = 1e6;
const SENTENCE =
  '"The tide is turning," she said, and the lamps of the café went out one by one along the quay.\n';
const prose = (size) => SENTENCE.repeat(size / SENTENCE.length);
const lore = (count) =>
  Array.from({ length: count }, (_, uid) => wrap(prose(1000), { name: `Entry ${uid}`, uid })).join('\n');
const json = (value) => Buffer.from(JSON.stringify(value));

const upstream = await listen(
  http.createServer((request, response) => {
    if (request.headers['x-parse']) return readJson(request).then(() => response.end('{"choices":[]}'));
    const megabytes = Number(request.headers['x-stream-megabytes'] ?? 0);
    const pieces = Array(megabytes * 100).fill(Buffer.alloc(MB / 100, 'data: {"text":"word"}\n\n'));
    request
      .resume()
      .on('end', () => (megabytes ? Readable.from(pieces).pipe(response) : response.end('{"choices":[]}')));
  }),
);

/** A Buffer is sent as it is. Any other body is encoded here and parsed upstream, as real ends must. */
function roundTrip(url, body, headers) {
  const start = performance.now();
  if (!Buffer.isBuffer(body)) [body, headers] = [json(body), { 'x-parse': 'yes' }];
  return new Promise((resolve, reject) => {
    const done = (reply) => {
      if (reply.statusCode !== 200) reject(new Error(`Status ${reply.statusCode}`));
      reply.resume().on('end', () => resolve(performance.now() - start));
    };
    http
      .request(`${url}/v1/chat/completions`, { method: 'POST', headers }, done)
      .on('error', reject)
      .end(body);
  });
}

/** `work` gets a function that sends one request and waits for its log. */
async function withProxy(work, options) {
  const logDir = temporaryFolder();
  const proxy = await startProxy(upstream.url, ['--log-dir', logDir], options);
  const logs = path.join(logDir, '_unnamed');

  async function send(body, headers) {
    const time = await roundTrip(proxy.url, body, headers);
    while (!fs.existsSync(path.join(logs, 'index.jsonl'))) await sleep(10);
    await sleep(20);
    remove(logs);
    return time;
  }
  await work(send, proxy.url);
  await proxy.stop();
  remove(logDir);
  return proxy.output();
}

/** The two take turns in shuffled order, 25 ms apart, while the proxy writes its logs as it always does. */
async function besideBarePipe(name, body, target) {
  const pipe = startNode([path.join(ROOT, 'bench/bare-pipe.js'), upstream.url]);
  const [pipeUrl] = await pipe.printed(/http\S+(?=\n)/);
  const times = [[], []];
  async function race(urls) {
    for (let round = -100; round < 300; round++) {
      for (const left = [...urls.keys()]; left.length; await sleep(25)) {
        const [which] = left.splice(randomInt(left.length), 1);
        const time = await roundTrip(urls[which], body);
        if (round >= 0) times[which].push(time);
      }
    }
  }
  await withProxy((_, url) => race([pipeUrl, url]));
  await pipe.stop();
  const [bare, ours] = times.map(median);
  compare(`${name} / bare pipe`, ours, bare, target);
}

const history = Array.from({ length: 280 }, () => ({ role: 'user', content: prose(1000) }));
const chat = { messages: [{ role: 'system', content: lore(100) }, ...history] };
const text = { prompt: lore(100) + prose(280_000) };
await besideBarePipe('400 KB in messages, fast ends', json(chat), 1.6);
await besideBarePipe('400 KB in one string, fast ends', json(text), 1.6);
await besideBarePipe('400 KB in messages, ends that use JSON', chat, 1.4);

const OPENING = '<lorebook name="A" uid="1">\n';
const SHAPES = {
  pairs: (size) => lore(size / 1000),
  'unclosed tags': (size) => OPENING.repeat(size / 30),
  'nested tags': (size) => OPENING.repeat(size / 45) + '\n</lorebook>'.repeat(size / 45),
};
await withProxy(async (send) => {
  for (const [name, shape] of Object.entries(SHAPES)) {
    const times = [];
    for (const size of [0.5 * MB, 5 * MB]) {
      const [body, each] = [json({ prompt: shape(size) }), []];
      while (each.length < 31) each.push(await send(body));
      times.push(median(each));
    }
    report(
      `5 MB / 0.5 MB of ${name}`,
      times[1] / times[0],
      15,
      times
        .map((time) => `${time.toFixed(1)} ms`)
        .reverse()
        .join(', '),
    );
  }
});

// These bodies are not JSON, so the proxy searches them for tags that it could not strip.
await withProxy(async (send) => {
  const times = [];
  for (const half of ['\\u003clorebook name=\\"', '\\u003clorebook nome=\\"']) {
    const [body, each] = [Buffer.from(`{"prompt":"lorebook name=${half.repeat(50_000)}`), []];
    while (each.length < 15) each.push(await send(body));
    times.push(median(each));
  }
  compare('50,000 half tags / a like body with none', ...times, 2);
});

/** The peak resident memory of a proxy that has carried and logged one request. */
async function peakMemory(body, headers) {
  const env = { ...process.env, NODE_OPTIONS: `--import=${new URL('tell-peak.js', import.meta.url)}` };
  const output = await withProxy((send) => send(body, headers), { env });
  return Math.max(...Array.from(output.matchAll(/peak (\d+)/g), ([, kib]) => kib * 1024));
}

const small = json({ prompt: lore(1) });
const image = {
  type: 'image_url',
  image_url: { url: `data:image/png;base64,${'AB/+'.repeat((30 * MB) / 4)}` },
};
const large = json({ messages: [{ role: 'user', content: [{ type: 'text', text: lore(100) }, image] }] });
const growth = (await peakMemory(large)) - (await peakMemory(small));
report(
  'Growth of peak memory / a body with a 30 MB image',
  growth / large.length,
  4,
  `${Math.round(growth / MB)} MB`,
);

const short = await peakMemory(small, { 'x-stream-megabytes': 200 });
const long = await peakMemory(small, { 'x-stream-megabytes': 2000 });
report(
  'Peak memory, a 2 GB stream / a 200 MB one',
  long / short,
  1.25,
  `${Math.round(long / MB)} MB, ${Math.round(short / MB)} MB`,
);

await upstream.stop();

/** Each line holds 20 of 500 entries, and differs from the one before it by one. */
function timeOfSummary(count) {
  const folder = temporaryFolder();
  const entryOf = (uid) => ({ name: `Entry ${uid}`, uid: String(uid), world: 'Book', size: 900, message: 0 });
  const lines = Array.from({ length: count }, (_, at) => {
    const entries = Array.from({ length: 20 }, (_, offset) => entryOf((at + offset) % 500));
    return JSON.stringify({
      time: new Date(at),
      status: 200,
      type: 'normal',
      usage: { input: 9000 },
      entries,
    });
  });
  fs.writeFileSync(path.join(folder, 'index.jsonl'), lines.join('\n'));
  const times = Array.from({ length: 3 }, () => {
    const start = performance.now();
    execFileSync(process.execPath, [PROXY, 'summary', folder]);
    return performance.now() - start;
  });
  remove(folder);
  return median(times);
}
compare('Summary of 50,000 lines / 5,000', timeOfSummary(50_000), timeOfSummary(5000), 12);
