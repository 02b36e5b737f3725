import http from 'node:http';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { startModel } from '../../../scripts/sandbox/model.js';
import { freePort, listen } from '../../../scripts/sandbox/processes.js';
import { proxyBefore } from '../../support/logs.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { interceptRequests, model, sharedTab, withDrawerOpen } from '../../support/session.js';

const tab = await sharedTab();
const SMALL = { entries: [entry(BEFORE, 'Lore.')], power: { tokenizer: 3 } };
const part = (title) => () => tab.page.locator(`#lorebook_wrapper_status [title="${title}"]`).textContent();
const [next, last] = [part('Next request'), part('Last request')];

async function serving(handler) {
  const server = await listen(http.createServer(handler));
  onTestFinished(server.stop);
  return server;
}

beforeEach(async () => {
  await tab.connect('chat');
  await tab.arrange(SMALL);
  await tab.wrap(true);
});

test('while it is on screen, it follows a proxy that starts, stops and gains --keep-tags', async () => {
  const port = await freePort();
  await tab.connect('chat', { address: `http://127.0.0.1:${port}` });
  await withDrawerOpen(tab);
  await expect.poll(next).toMatch(/^Nothing answers at this address/);

  const proxy = await proxyBefore(model.url, ['--port', String(port)]);
  await expect.poll(next).toBe('Proxy found: the model sees no tags');
  await proxy.stop();
  await expect.poll(next).toMatch(/^Nothing answers at this address/);
  await proxyBefore(model.url, ['--port', String(port), '--keep-tags']);
  await expect.poll(next).toBe('The model sees the tagsThe proxy was started with --keep-tags.');

  await tab.run(() => (st().chatCompletionSettings.chat_completion_source = 'groq'));
  await expect.poll(next).toBe('The model sees the tags');
});

test('the next request and the last each have their own part', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.generate();
  await tab.connect('chat', { address: proxy.url });
  await withDrawerOpen(tab);
  await expect.poll(next).toContain('Proxy found');
  await expect.poll(last).toMatch(/^Entries tagged in the last request: 1\.Their tags cost \d\d tokens\.$/);

  await tab.generate();
  await tab.connect('chat');
  await expect.poll(next).toMatch(/^The model sees the tags/);
  expect(await last()).toBe('Entries tagged in the last request: 1.Their tags went as far as the proxy.');

  await tab.page.getByLabel('Keep tags from the model').check();
  expect(await next()).toMatch(/^The model sees no tags/);
  await tab.generate();
  await expect.poll(last).toContain('Their tags were removed before it left.');
});

test("a proxy that takes over the model's port is found with no press of Connect, and no cost is claimed", async () => {
  const other = await startModel();
  await tab.connect('chat', { address: other.url });
  await tab.generate();
  await expect.poll(next).toBe('The model sees the tags');
  await other.stop();
  await proxyBefore(model.url, ['--port', String(other.port)]);
  await tab.generate();
  await withDrawerOpen(tab);
  await expect.poll(next).toContain('Proxy found');
  expect(await last()).not.toContain('cost');
});

test('a proxy that restarts behind a gateway is found again by the next request', async () => {
  const proxy = await proxyBefore(model.url);
  let isUp = true;
  const gateway = await serving((request, response) => {
    if (!isUp) return response.writeHead(502).end();
    const { method, headers } = request;
    request.pipe(http.request(proxy.url + request.url, { method, headers }, (reply) => reply.pipe(response)));
  });
  await tab.connect('chat', { address: gateway.url });
  await tab.generate();
  isUp = false;
  await expect(tab.generate()).rejects.toThrow();
  await expect.poll(next).not.toContain('Proxy found');
  isUp = true;
  await tab.generate();
  expect((await proxy.logs()).map(({ folder }) => folder[0])).toEqual(['Seraphina', 'Seraphina']);
});

test('a model that has stopped is noticed once a request fails, and a proxy there when the user comes back', async () => {
  const other = await startModel();
  await tab.connect('chat', { address: other.url });
  await tab.generate();
  await other.stop();
  await expect(tab.generate()).rejects.toThrow();
  await expect.poll(next).toMatch(/^Nothing answers/);

  await withDrawerOpen(tab);
  await proxyBefore(model.url, ['--port', String(other.port)]);
  // With the clock stopped, no look falls due by itself.
  await tab.run(() => {
    const [{ now }, time] = [Date, Date.now()];
    Date.now = () => time;
    undos.push(() => (Date.now = now));
    dispatchEvent(new Event('focus'));
  });
  await expect.poll(next).toContain('Proxy found');
  await tab.arrange(SMALL);
});

test("it is not known while the proxy is suspended, or SillyTavern's server is away", async () => {
  const proxy = await proxyBefore(model.url);
  const ask = () => tab.run(() => LorebookWrapper.enable());
  await tab.connect('chat', { address: proxy.url });
  await ask();
  await expect.poll(next).toContain('Proxy found');

  proxy.child.kill('SIGSTOP');
  try {
    // The first time may join a greeting that the proxy has already answered.
    await expect.poll(() => ask().then(next)).toMatch(/^Not known.*not answering/);
  } finally {
    proxy.child.kill('SIGCONT');
  }
  await expect.poll(next).toContain('Proxy found');

  await tab.page.route('**/status', (route) => route.abort(), { times: 1 });
  await ask();
  await expect.poll(next).toMatch(/^Not known.*not answering/);
});

test.each([
  ['', /^Not knownNo address/],
  ['127.0.0.1:9/v1', /^This address can't work.*http:\/\//],
  ['https://box.example.net/v1', /^This address is not checked.*A proxy of your own/],
])('the address %j is given its due', async (address, words) => {
  await tab.run((url) => {
    st().chatCompletionSettings.custom_url = url;
    LorebookWrapper.enable();
  }, address);
  expect(await next()).toMatch(words);
});

test('no cost is claimed for an address that is not checked', async () => {
  await interceptRequests(tab);
  await tab.connect('chat', { address: 'https://box.example.net' });
  await tab.generate();
  await withDrawerOpen(tab);
  await expect.poll(last).toContain('It left with its tags.');
  await tab.report();
  expect(await last()).not.toContain('cost');
});

test('a server that answers the greeting with a web page is not asked with each request', async () => {
  const asked = [];
  const site = await serving((request, response) => {
    if (request.method === 'GET') asked.push(request.url);
    response.end(request.method === 'GET' ? '<html></html>' : '{"choices":[{"message":{"content":"Hi."}}]}');
  });
  await tab.connect('chat', { address: site.url });
  await tab.generate();
  await expect.poll(next).toBe('The model sees the tags');
  expect(asked.splice(0)).not.toEqual([]);
  await tab.generate();
  expect(asked).toEqual([]);
});

test('the box and the line follow an assignment in the console, even off the screen', async () => {
  const box = tab.page.getByLabel('Wrap lorebook entries');
  expect(await box.isChecked()).toBe(true);
  await tab.wrap(false);
  expect([await box.isChecked(), await next()]).toEqual([false, 'Off: no tags are added']);
});

test("what is no address gets a warning as one's own proxy", async () => {
  await withDrawerOpen(tab);
  await tab.page.locator('#lorebook_wrapper_drawer details').evaluate((node) => (node.open = true));
  for (const typed of ['not an address', '9000']) {
    await tab.page.getByLabel('Address of your own stripping proxy').fill(typed);
    expect(await next()).toContain('not an http or https address');
  }
});

test('unticking the first box leaves it under the pointer, and leaves no blank', async () => {
  await tab.page.setViewportSize({ width: 390, height: 800 });
  onTestFinished(() => tab.page.setViewportSize({ width: 1280, height: 900 }));
  await tab.set({ keep_tags_from_model: true });
  await withDrawerOpen(tab);
  await tab.run(() => document.querySelector('#rm_extensions_block').scrollTo(0, 1e6));
  const box = tab.page.getByLabel('Wrap lorebook entries');
  await box.hover();
  const place = await box.boundingBox();
  await box.uncheck();
  expect([await next(), await box.boundingBox()]).toEqual(['Off: no tags are added', place]);

  const blank = () =>
    tab.run(() => {
      const line = document.querySelector('#lorebook_wrapper_status');
      const last = [...line.children].findLast(({ hidden }) => !hidden);
      return line.getBoundingClientRect().bottom - last.getBoundingClientRect().bottom;
    });
  expect(await blank()).toBeLessThan(10);
  await tab.run(() => document.querySelector('#rm_extensions_block').scrollTo(0, 0));
  await expect
    .poll(() =>
      tab.run(() => document.querySelector('#rm_extensions_block > div[style]:empty')?.offsetHeight ?? 0),
    )
    .toBe(0);
});

test('"Last request" says only what happened, whatever is changed afterwards', async () => {
  await tab.generate();
  await withDrawerOpen(tab);
  await expect.poll(last).toContain('Their tags cost');
  const said = await last();
  await tab.wrap(false);
  expect(await last()).toBe(said);

  await tab.wrap(true);
  const proxy = await proxyBefore(model.url);
  for (const address of [proxy.url.replace('http://', ''), '']) {
    await tab.connect('chat', { address: proxy.url });
    await tab.generate();
    await expect.poll(last).toContain('as far as the proxy');
    await tab.run((url) => (st().chatCompletionSettings.custom_url = url), address);
    await expect(tab.generate()).rejects.toThrow();
    await expect.poll(last).toMatch(/request: 1\.It got no further than SillyTavern/);
  }
});

test('a request that SillyTavern refuses by itself is not said to have reached the proxy', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat', { address: proxy.url, source: 'claude' });
  await tab.arrange({ ...SMALL, preset: { proxy_password: '' } });
  await tab.wrap(true);
  await withDrawerOpen(tab);
  await expect(tab.generate()).rejects.toThrow();
  await expect.poll(last).toMatch(/1\.It left this page with its tags, addressed to the proxy\.It failed\.$/);
  expect(model.requests).toEqual([]);
});

test('"Keep tags from the model" holds at the address of a proxy of one\'s own that does not greet', async () => {
  await tab.set({ keep_tags_from_model: true, own_proxy_address: model.url });
  const [{ raw }] = await tab.generate();
  expect([raw.includes('Lore.'), raw.includes('<lorebook')]).toEqual([true, false]);
  await expect.poll(next).toMatch(/^The model sees no tags/);
});
