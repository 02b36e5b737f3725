import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startModel } from '../../../scripts/sandbox/model.js';
import { freePort, listen } from '../../../scripts/sandbox/processes.js';
import { proxyBefore } from '../../support/logs.js';
import { promptOf, stripped, uidsIn } from '../../support/promise.js';
import { BEFORE, CROWDED, entry, EVERY_POSITION, MODES } from '../../support/scenes/scenes.js';
import { model, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const SMALL = { entries: [entry(BEFORE, 'Lore.')] };
const FOUND = 'Proxy found: the model sees no tags';
const SEEN = 'The model sees the tags';

const messagesIn = ({ body }) => promptOf(body).match(/Message \d+/g).length;
const rawOf = ({ requests }) => requests.map(({ url, raw }) => [url, raw]);
const connection = () =>
  tab.run(() => JSON.stringify([st().chatCompletionSettings, st().textCompletionSettings]));

/** The origins that the page greets from now on. */
function greetings() {
  const origins = [];
  const note = (request) => {
    const greeted =
      request.url().endsWith('/status') && /"([^"]*)\/\.lorebook-wrapper"/.exec(request.postData());
    if (greeted) origins.push(greeted[1]);
  };
  tab.page.on('request', note);
  onTestFinished(() => tab.page.off('request', note));
  return origins;
}

describe.each([
  ['Custom', 'chat', { source: 'custom' }],
  ['OpenAI', 'chat', { source: 'openai' }],
  ['Claude', 'chat', { source: 'claude' }],
  ['Gemini', 'chat', { source: 'makersuite' }],
  ['text completion', 'text', { type: 'generic' }],
  ['KoboldCpp', 'text', { type: 'koboldcpp' }],
  ['llama.cpp', 'text', { type: 'llamacpp' }],
  ['Ollama', 'text', { type: 'ollama' }],
])('%s', (_, mode, api) => {
  test('streaming or not, the model gets the unwrapped request, and the log is filed by character and chat', async () => {
    const proxy = await proxyBefore(model.url);
    const scene = { entries: EVERY_POSITION };
    for (const stream of [false, true]) {
      await tab.connect(mode, { ...api, stream, address: proxy.url });
      const plain = await tab.play(scene, false);
      const saved = await connection();
      const wrapped = await tab.play(scene, true);
      expect(rawOf(wrapped)).toEqual(rawOf(plain));
      expect(wrapped.state.chat.at(-1)).toBe('Very well.');
      expect(await connection()).toBe(saved);
    }
    const named = await tab.run(() => [st().name2, st().chatId]);
    const logs = (await proxy.logs()).filter(({ page }) => page.includes('Lore of the gate'));
    expect(logs.map(({ folder }) => folder)).toEqual([['_unnamed'], named, ['_unnamed'], named]);
    expect(logs[1].original).toContain('<lorebook name=\\"Entry 0\\" uid=\\"0\\"');
    expect(logs[3].page).toContain('Very well.');
    expect(JSON.stringify(logs) + proxy.output()).not.toContain('the-secret-key');
  });
});

test.each([
  ...['mistralai', 'deepseek', 'xai', 'zai', 'moonshot', 'vertexai'].map((source) => [
    source,
    'chat',
    { source },
  ]),
  ...['ooba', 'tabby', 'vllm', 'aphrodite', 'huggingface'].map((type) => [type, 'text', { type }]),
])('with %s too, the model gets the unwrapped request, and the log its tags', async (_, mode, api) => {
  const proxy = await proxyBefore(model.url);
  await tab.connect(mode, { ...api, address: proxy.url });
  const [plain, wrapped] = [await tab.play(SMALL, false), await tab.play(SMALL, true)];
  expect(rawOf(wrapped)).toEqual(rawOf(plain));
  expect(wrapped.state.chat.at(-1)).toBe('Very well.');
  expect((await proxy.logs())[1]).toMatchObject({
    folder: ['Seraphina', await tab.run(() => st().chatId)],
    line: { entries: [{ name: 'Entry 0' }] },
  });
});

test('so it is with Azure, whose logs have no names and no key', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat', { source: 'azure_openai' });
  await tab.run(async (address) => {
    Object.assign(st().chatCompletionSettings, { azure_base_url: address, azure_deployment_name: 'mine' });
    const body = JSON.stringify({ key: 'api_key_azure_openai', value: 'the-secret-key' });
    await fetch('/api/secrets/write', { method: 'POST', headers: st().getRequestHeaders(), body });
  }, proxy.url);
  const [plain, wrapped] = [await tab.play(SMALL, false), await tab.play(SMALL, true)];
  expect(rawOf(wrapped)).toEqual(rawOf(plain));
  expect(wrapped.requests[0].url).toMatch(/^\/openai\/deployments\/mine\/chat\/completions\?api-version=/);
  const logs = await proxy.logs();
  expect(logs[1]).toMatchObject({ folder: ['_unnamed'], line: { entries: [{ name: 'Entry 0' }] } });
  expect(JSON.stringify(logs) + proxy.output()).not.toContain('the-secret-key');
});

test.each(MODES)(
  'in a full context in %s mode, tags cost nothing behind the proxy, and count without it',
  async (mode) => {
    const proxy = await proxyBefore(model.url);
    const via = async (address, wrapping) => {
      await tab.connect(mode, { address });
      return tab.play(CROWDED, wrapping);
    };
    // One chat, so one token cache, across a switch in each direction.
    const plain = await via(model.url, false);
    const direct = await via(model.url, true);
    const behind = await via(proxy.url, true);
    const directAgain = await via(model.url, true);

    expect(messagesIn(plain)).toBeLessThan(CROWDED.chat.length);
    expect(rawOf(behind)).toEqual(rawOf(plain));
    expect(messagesIn(direct)).toBeLessThan(messagesIn(plain));
    expect(rawOf(directAgain)).toEqual(rawOf(direct));
  },
);

test("the proxy is found in time though SillyTavern's own server stalls", async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('text');
  const plain = await tab.play(CROWDED, false);
  await tab.connect('text', { address: proxy.url });
  await tab.arrange(CROWDED);

  const stall = sleep(2500);
  const held = [];
  await tab.page.route(
    '**/api/**',
    (route) => (held.push(route.request().url()), stall.then(() => route.continue())),
  );
  onTestFinished(() => tab.page.unrouteAll({ behavior: 'wait' }));
  await tab.wrap(true);
  const generating = tab.generate();
  await stall;
  expect(held).toContainEqual(expect.stringContaining('/status'));
  expect(rawOf({ requests: await generating })).toEqual(rawOf(plain));
});

test("tags cost nothing when the model's own tokenizer counts through the proxy, and counts are not logged", async () => {
  const proxy = await proxyBefore(model.url);
  const scene = { ...CROWDED, power: { tokenizer: 9 } };
  await tab.connect('text', { address: proxy.url, type: 'koboldcpp' });
  expect(rawOf(await tab.play(scene, true))).toEqual(rawOf(await tab.play(scene, false)));
  expect(model.paths).toContain('/api/extra/tokencount');
  expect(await proxy.logs()).toHaveLength(2);
});

test('a proxy that starts later is found by the next generation, and a server that replaces it gets no names', async () => {
  const port = await freePort();
  await tab.connect('chat', { address: `http://127.0.0.1:${port}` });
  await tab.run(() => LorebookWrapper.enable());
  await expect.poll(tab.status).toContain('Nothing answers at this address');

  const proxy = await proxyBefore(model.url, ['--port', String(port)]);
  await tab.play(SMALL, true);
  await expect.poll(tab.status).toContain(FOUND);
  expect((await proxy.logs())[0].folder[0]).toBe('Seraphina');

  const successor = await startModel({ port });
  onTestFinished(successor.stop);
  await tab.run(() => st().generateRaw({ prompt: 'Hello.' }));
  expect(successor.requests.map(({ url }) => url)).toEqual(['/v1/chat/completions']);
  await expect.poll(tab.status).toContain(SEEN);
});

test('the status follows a change of profile, with no generation', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat');
  await tab.run(async (address) => {
    LorebookWrapper.enable();
    const profile = { id: 'p', name: 'Proxied', mode: 'cc', api: 'custom', 'api-url': `${address}/v1` };
    st().extensionSettings.connectionManager.profiles = [profile];
    $('#connection_profiles').append(new Option(profile.name, profile.id));
    await st().executeSlashCommandsWithOptions('/profile Proxied');
  }, proxy.url);
  await expect.poll(tab.status).toContain(FOUND);
});

test('the status follows a change of the online status, which SillyTavern announces in a way of its own', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat');
  await tab.run(() => LorebookWrapper.enable());
  await expect.poll(tab.status).toContain(SEEN);
  await tab.run(async (address) => {
    st().chatCompletionSettings.custom_url = address;
    (await hostModule('/script.js')).setOnlineStatus('another model');
  }, proxy.url);
  await expect.poll(tab.status).toContain(FOUND);
});

test('the proxy is also found for KoboldAI Classic', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat');
  await tab.run(() => LorebookWrapper.enable());
  await expect.poll(tab.status).toContain(SEEN);
  await tab.run(async (address) => {
    (await hostModule('/scripts/kai-settings.js')).kai_settings.api_server = `${address}/api`;
    $('#main_api').val('kobold').trigger('change');
  }, proxy.url);
  await expect.poll(tab.status).toContain(FOUND);
});

test('behind --keep-tags, tags count and reach the model, and names do not', async () => {
  const proxy = await proxyBefore(model.url, ['--keep-tags']);
  await tab.connect('text', { type: 'llamacpp' });
  const direct = await tab.play(CROWDED, true);
  await tab.connect('text', { type: 'llamacpp', address: proxy.url });
  const behind = await tab.play(CROWDED, true);
  expect(behind.body).toEqual({ ...direct.body, api_server: proxy.url });
  await expect.poll(tab.status).toMatch(/^The model sees the tags.*--keep-tags/);
  expect((await proxy.logs())[0].folder[0]).toBe('Seraphina');
});

test("at the address of the user's own proxy, tags cost nothing and no names are sent", async () => {
  await tab.connect('chat');
  const plain = await tab.play(CROWDED, false);
  await tab.arrange(CROWDED);
  await tab.openDrawer();
  await tab.page.getByLabel('Wrap lorebook entries').check();
  await tab.page.locator('#lorebook_wrapper_drawer details').evaluate((node) => (node.open = true));
  await tab.page.getByLabel('Address of your own stripping proxy').fill(`localhost:${model.port}`);
  expect(await tab.status()).toMatch(/^Tags go to your own proxy.*your word, and is unchecked/);
  await tab.closeDrawer();

  const [{ url, raw, body }] = await tab.generate();
  expect(uidsIn(body)).toHaveLength(CROWDED.entries.length);
  expect([url, stripped(raw)]).toEqual(rawOf(plain)[0]);
});

test('nothing is greeted while wrapping is off or by a dry run, and another server not again at once, unless the user reconnects', async () => {
  const other = await startModel();
  onTestFinished(other.stop);
  await tab.wrap(false);
  const greeted = greetings();
  await tab.connect('chat', { address: other.url });
  await tab.play(SMALL, false);
  expect(greeted).toEqual([]);

  // Unlike an assignment to one setting, this sends no word.
  await tab.run(() => (st().extensionSettings.lorebook_wrapper = { wrap_lorebook_entries: true }));
  await tab.generate({ type: 'dry' });
  expect(greeted).toEqual([]);

  await tab.play({ ...SMALL, steps: [{}, {}] }, true);
  expect(greeted).toEqual([other.url]);
  await tab.run(() => void $('#api_button_openai').trigger('click'));
  await expect.poll(() => greeted).toEqual([other.url, other.url]);
});

test('a generation goes on when the greeting is never answered', async () => {
  const paths = [];
  const mute = await listen(
    http.createServer((request, response) => {
      paths.push(request.url);
      if (request.method === 'POST') response.end('{"choices":[{"message":{"content":"Late."}}]}');
    }),
  );
  onTestFinished(mute.stop);
  await tab.connect('chat', { address: mute.url });
  expect((await tab.play(SMALL, true)).state.chat.at(-1)).toBe('Late.');
  expect(paths).toEqual(['/.lorebook-wrapper/models', '/v1/chat/completions']);
});

test.each([false, true])('SillyTavern shows that the upstream is dead (streaming: %s)', async (stream) => {
  const proxy = await proxyBefore(`http://127.0.0.1:${await freePort()}`);
  await tab.connect('chat', { address: proxy.url, stream });
  await tab.run(() => $('.toast').remove().length);
  await expect(tab.play(SMALL, true)).rejects.toThrow();
  expect(await tab.page.locator('.toast-error').first().textContent()).toContain(
    'lorebook-proxy: no answer from',
  );
});

test('Stop aborts the upstream call', async () => {
  let state = 'not called';
  const slow = await listen(
    http.createServer((_, response) => {
      state = 'streaming';
      response.on('close', () => (state = 'aborted'));
      response.write('data: {"choices":[{"delta":{"content":"Once"}}]}\n\n');
    }),
  );
  onTestFinished(slow.stop);
  await tab.connect('chat', { address: (await proxyBefore(slow.url)).url, stream: true });
  const playing = tab.play(SMALL, true).catch(() => {});
  await expect.poll(() => state).toBe('streaming');
  await tab.page.click('#mes_stop');
  await expect.poll(() => state).toBe('aborted');
  await playing;
});

test('with two books whose uids and titles collide, the index alone tells which entry went into which message', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat', { address: proxy.url });
  const book = (world, depth) => [
    { position: 0, content: `Lore of ${world} 0.`, order: depth },
    { position: 4, content: `Lore of ${world} 1.`, depth, role: depth },
    { position: 7, content: `Lore of ${world} 2.`, outletName: 'rules' },
  ];
  const { body } = await tab.play({ books: { Coast: book('Coast', 1), Hills: book('Hills', 2) } }, true);
  const [{ line }] = await proxy.logs();

  expect(line.entries).toHaveLength(6);
  for (const { world, uid, message } of line.entries)
    expect(body.messages[message].content).toContain(`Lore of ${world} ${uid}.`);
  expect(line.entries.filter(({ world }) => world === 'Hills')).toMatchObject([
    { position: 'outlet', outlet: 'rules' },
    { position: 'before', order: 2 },
    { position: 'depth', order: 100, depth: 2, role: 'assistant' },
  ]);
});

test("the index alone says which log is a message's, what changed, which call it was, and what broke the cache", async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat', { address: proxy.url });
  const entries = [entry(BEFORE, 'Lore.'), entry(BEFORE, 'Of wolves.', { key: ['wolf'] })];
  const summary = { type: 'quiet', say: '<ST_METADATA>\n{"operation":"summary"}\n</ST_METADATA>\n\nSum up.' };
  const steps = [{ say: 'Hello.' }, { type: 'swipe' }, summary, { say: 'A wolf!' }, summary];
  await tab.play({ entries, steps }, true);
  const lines = (await proxy.logs()).map(({ line }) => line);
  const [first, swipe, summed, second, summedAgain] = lines;

  expect(lines.map((line) => line.chat_message)).toEqual([2, 2, undefined, 4, undefined]);
  expect(second.chat_message).toBe((await tab.reports()).find(({ type }) => type === 'normal').message);
  expect(lines.map((line) => line.operation)).toEqual([
    undefined,
    undefined,
    'summary',
    undefined,
    'summary',
  ]);
  expect(lines.map((line) => line.compared_with)).toEqual([
    undefined,
    first.stem,
    undefined,
    swipe.stem,
    summed.stem,
  ]);
  expect([swipe, second].map((line) => line.entries.map(({ uid }) => uid).sort())).toEqual([
    ['0'],
    ['0', '1'],
  ]);
  expect(swipe.shared_prefix).toBe(1);
  for (const { shared_prefix: share } of [second, summedAgain])
    expect(share).toSatisfy(() => share > 0 && share < 0.5);
});
