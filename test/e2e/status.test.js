import http from 'node:http';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { startModel } from '../../scripts/sandbox/model.js';
import { freePort, listen } from '../../scripts/sandbox/processes.js';
import { proxyBefore } from '../support/logs.js';
import { BEFORE, entry } from '../support/scenes.js';
import { model, sharedTab, withDrawerOpen } from '../support/session.js';

const tab = await sharedTab();
const SMALL = { entries: [entry(BEFORE, 'Lore.')], power: { tokenizer: 3 } };
const part = (title) => () => tab.page.locator(`#lorebook_wrapper_status [title="${title}"]`).textContent();
const [next, last] = [part('Next request'), part('Last request')];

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

test("when the proxy takes over the model's port, it says to press Connect, which finds it", async () => {
  const other = await startModel();
  await tab.connect('chat', { address: other.url });
  await withDrawerOpen(tab);
  await expect.poll(next).toMatch(/^The model sees the tags.*press Connect/);
  await other.stop();
  await proxyBefore(model.url, ['--port', String(other.port)]);
  await tab.run(() => void $('#api_button_openai').trigger('click'));
  await expect.poll(next).toContain('Proxy found');
});

test('a server that answers the greeting with a web page is not asked again', async () => {
  const asked = [];
  const site = await listen(
    http.createServer((request, response) => {
      if (request.method === 'GET') asked.push(request.url);
      response.end(
        request.method === 'GET' ? '<html></html>' : '{"choices":[{"message":{"content":"Hi."}}]}',
      );
    }),
  );
  onTestFinished(site.stop);
  await tab.connect('chat', { address: site.url });
  await tab.generate();
  await expect.poll(next).toMatch(/^The model sees the tags.*press Connect/);
  expect(asked.splice(0)).not.toEqual([]);
  await tab.generate();
  expect(asked).toEqual([]);
});

test('the box and the line follow an assignment in the console, and a bad address gets a warning', async () => {
  await withDrawerOpen(tab);
  const box = tab.page.getByLabel('Wrap lorebook entries');
  await expect.poll(() => box.isChecked()).toBe(true);
  await tab.wrap(false);
  await expect.poll(next).toBe('Off: no tags are added');
  expect(await box.isChecked()).toBe(false);

  await tab.page.getByLabel('Address of your own stripping proxy').fill('not an address');
  expect(await next()).toContain('not an http or https address');
});
