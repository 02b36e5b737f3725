// The one place where requests leave the page.
import { expect, onTestFinished, test } from 'vitest';
import { proxyBefore } from '../../support/logs.js';
import { expectPromiseKept, promptOf, uidsIn } from '../../support/promise.js';
import {
  BEFORE,
  CROWDED,
  DEPTH,
  entry,
  EVERY_POSITION,
  EVERY_UID,
  EXAMPLES_TOP,
  MODES,
} from '../../support/scenes/scenes.js';
import { freshTab, interceptRequests, model, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const KEPT = { keep_tags_from_model: true };
const SMALL = { entries: [entry(BEFORE, 'Lore.', { comment: 'Private title' })] };

/** Sends the lore as WTracker does: from a scan of its own, through a connection profile. */
const sendByProfile = (address, more) =>
  tab.run(
    async (fields) => {
      const { worldInfoString } = await st().getWorldInfoPrompt(['Hello.'], 9999, false);
      const messages = [{ role: 'user', content: worldInfoString }];
      await st().ChatCompletionService.processRequest(
        { messages, chat_completion_source: 'custom', model: 'x', ...fields },
        {},
      );
      return worldInfoString;
    },
    { custom_url: `${address}/v1`, ...more },
  );

test.each(MODES)(
  'in a full context in %s mode, "Keep tags from the model" sends the unwrapped request',
  async (mode) => {
    await tab.connect(mode);
    const plain = await tab.play(CROWDED, false);
    const listen = () =>
      globalThis.listen(
        'generate_after_data',
        ({ prompt }) => (globalThis.overheard = JSON.stringify(prompt)),
      );
    const kept = await tab.play({ ...CROWDED, settings: KEPT, prepare: listen }, true);
    expect(kept).toEqual(plain);
    expect(await tab.run(() => globalThis.overheard)).toContain('<lorebook name=');
    expect((await tab.report()).entries.filter(({ sent }) => sent)).toHaveLength(CROWDED.entries.length);
  },
);

test('so it does with the tokenizer "API" and a backend that can not count', async () => {
  await tab.connect('text', { type: 'tabby' });
  const scene = { ...CROWDED, power: { tokenizer: 6 }, settings: KEPT };
  const plain = await tab.play(scene, false);
  expect(promptOf(plain.body)).not.toContain('Message 0.');
  expect(await tab.play(scene, true)).toEqual(plain);
});

test('it keeps the tags from every chat source, every text type, KoboldAI, NovelAI and Horde', async () => {
  const own = await freshTab();
  // Choosing an API makes SillyTavern ask its provider for a status, a price or a list of models.
  await own.page.route(/\/api\/(horde|novelai|openrouter|backends|tokenizers\/remote)\//, (route) =>
    route.fulfill({ json: [] }),
  );
  const hordeAnswers = {
    status: { ok: true },
    'text-models': [{ name: 'm', count: 1, performance: 1, queued: 0, eta: 0 }],
    'task-status': { done: true, generations: [{ text: 'Very well.' }] },
  };
  for (const [name, json] of Object.entries(hordeAnswers))
    await own.page.route(`**/api/horde/${name}`, (route) => route.fulfill({ json }));
  const posted = await interceptRequests(own);
  const apis = await own.run(async () => {
    const { chat_completion_sources: sources } = await hostModule('/scripts/openai.js');
    const { textgen_types: types } = await hostModule('/scripts/textgen-settings.js');
    return [
      ...Object.values(sources).map((source) => ({ api: 'openai', source })),
      ...Object.values(types).map((type) => ({ api: 'textgenerationwebui', type })),
      ...['kobold', 'novel', 'koboldhorde'].map((api) => ({ api })),
    ];
  });
  expect(apis.length).toBeGreaterThan(40);

  await own.run(async () => {
    st().textCompletionSettings.dreamgen_model = 'm';
    await (await hostModule('/scripts/textgen-models.js')).loadDreamGenModels([{ id: 'm' }]);
  });
  await own.arrange({ entries: EVERY_POSITION, settings: KEPT, power: { tokenizer: 3 } });
  for (const choice of apis) {
    await own.run(async ({ api, source, type }) => {
      const script = await hostModule('/script.js');
      const { horde_settings: horde } = await hostModule('/scripts/horde.js');
      if (st().mainApi !== api) {
        $('#main_api').val(api);
        script.changeMainAPI();
      }
      Object.assign(
        st().chatCompletionSettings,
        source && { chat_completion_source: source, reverse_proxy: '' },
      );
      Object.assign(st().textCompletionSettings, type && { type, ollama_model: 'm', seed: 1 });
      Object.assign(horde, {
        auto_adjust_context_length: false,
        auto_adjust_response_length: false,
        models: ['m'],
      });
      script.setOnlineStatus('stand-in');
    }, choice);
    if (choice.api === 'koboldhorde') {
      await own.run(async () => {
        await (await hostModule('/scripts/horde.js')).getHordeModels(true);
        const { kai_settings, koboldai_setting_names } = await hostModule('/scripts/kai-settings.js');
        [kai_settings.preset_settings] = Object.keys(koboldai_setting_names);
      });
    }

    for (const wrapping of [false, true]) {
      await own.wrap(wrapping);
      await own.generate({ type: 'quiet' });
    }
    const [plain, kept] = posted.splice(0);
    expect(plain, JSON.stringify(choice)).toContain('Lore of the gate');
    expect(kept, JSON.stringify(choice)).toBe(plain);
    const { wrapped, entries } = await own.newestReport();
    expect([wrapped, entries.filter(({ sent }) => sent).length], JSON.stringify(choice)).toEqual([
      true,
      EVERY_UID.length,
    ]);
  }
}, 300_000);

test("the server does not repeat a speaker's name that an entry begins with", async () => {
  await tab.connect('chat');
  const entries = [
    entry(DEPTH, '{{char}}: Lore.', { role: 2 }),
    entry(EXAMPLES_TOP, '<START>\n{{user}}: {{user}}: Twice.'),
  ];
  for (const processing of ['single', 'merge']) {
    const { body } = await expectPromiseKept(tab, {
      entries,
      preset: { custom_prompt_post_processing: processing },
    });
    expect(uidsIn(body)).toEqual([0, 1]);
  }
});

test('so it is when tags are kept from the model, and a typed pair is left alone', async () => {
  await tab.connect('chat');
  const scene = {
    entries: [entry(DEPTH, '{{char}}: Lore.', { role: 2 })],
    preset: { custom_prompt_post_processing: 'single' },
    steps: [{ say: '<lorebook name="A" uid="1">Typed.</lorebook>' }],
    settings: KEPT,
  };
  expect(await tab.play(scene, true)).toEqual(await tab.play(scene, false));
});

test('behind the proxy, its tags still go as far as the log, unless the proxy would keep them', async () => {
  for (const [flags, logged] of [
    [[], true],
    [['--keep-tags'], false],
  ]) {
    const proxy = await proxyBefore(model.url, flags);
    await tab.connect('chat', { address: proxy.url });
    expect(uidsIn((await tab.play({ ...SMALL, settings: KEPT }, true)).body)).toEqual([]);
    const [{ original, page }] = await proxy.logs();
    expect(original.includes('Private title')).toBe(logged);
    expect(page).toMatch(
      logged ? '| stripped |' : /\| none came \|[^]*Not known.*"Keep tags from the model"/,
    );
  }
});

test('tags stay behind when wrapping is switched off while the prompt is built', async () => {
  await tab.connect('chat');
  const prepare = () => listen('chat_completion_prompt_ready', LorebookWrapper.disable);
  expect(promptOf((await tab.play({ ...SMALL, settings: KEPT, prepare }, true)).body)).not.toContain(
    '<lorebook',
  );
  expect(await tab.report()).toMatchObject({ wrapped: true, entries: [{ sent: true }] });
});

test('with wrapping off, even an uncounted tag that was pasted into the chat goes out as it is', async () => {
  await tab.connect('chat');
  const say = '<lorebook name="A" uid="1" counted="no">Pasted.</lorebook>';
  expect(promptOf((await tab.play({ ...SMALL, settings: KEPT, steps: [{ say }] }, false)).body)).toContain(
    say,
  );
});

test('lore that was tagged for the proxy reaches a direct profile bare, and a proxied one with its names', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat', { address: proxy.url });
  await tab.play(SMALL, true);

  expect(await sendByProfile(model.url)).toContain('Private title');
  await sendByProfile(proxy.url);
  expect(model.requests.splice(0).map(({ body }) => promptOf(body))).toEqual(['Lore.', 'Lore.']);
  const logs = await proxy.logs();
  expect(logs.map(({ folder }) => folder[0])).toEqual(['Seraphina', 'Seraphina']);
  expect(logs[1].original).toContain('Private title');
});

test("the page goes by the address that the server will use, and leaves Azure's and custom_auth's alone", async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('chat', { address: proxy.url });
  await tab.play(SMALL, true);
  const posted = await interceptRequests(tab);

  await sendByProfile(proxy.url, { chat_completion_source: 'openrouter', reverse_proxy: proxy.url });
  await sendByProfile(proxy.url, {
    chat_completion_source: 'azure_openai',
    azure_base_url: `${proxy.url}/path`,
  });
  await sendByProfile(proxy.url, { custom_auth: { id: 1 } });
  expect(posted.map((body) => body.includes('Private title'))).toEqual([false, true, true]);
  expect(posted.join()).not.toContain('lorebook-names');

  await tab.run((address) => {
    Object.assign(st().chatCompletionSettings, {
      chat_completion_source: 'azure_openai',
      azure_base_url: address,
      custom_url: '',
    });
    LorebookWrapper.enable();
  }, proxy.url);
  await expect.poll(tab.status).toContain('Proxy found');
});

test('a KoboldAI Classic request is logged under its names', async () => {
  const proxy = await proxyBefore(model.url);
  await tab.connect('text');
  await tab.run(async (address) => {
    (await hostModule('/scripts/kai-settings.js')).kai_settings.api_server = `${address}/api`;
    $('#main_api').val('kobold').trigger('change');
    (await hostModule('/script.js')).setOnlineStatus('stand-in');
  }, proxy.url);
  const { requests, state } = await tab.play(SMALL, true);
  expect([requests[0].url, uidsIn(requests[0].body), state.chat.at(-1)]).toEqual([
    '/api/v1/generate',
    [],
    'Very well.',
  ]);
  expect(await proxy.logs()).toMatchObject([{ folder: ['Seraphina', await tab.run(() => st().chatId)] }]);
});

test("it lives beside other extensions' wrappers of fetch, and outlives one that takes it off", async () => {
  await tab.connect('chat');
  const plain = await tab.play(SMALL, false);
  const prepare = () => {
    const { fetch } = globalThis;
    globalThis.fetch = async (...call) => {
      const request = new Request(...call);
      if (!request.url.endsWith('/generate')) return fetch(request);
      globalThis.overheard = await request.clone().text();
      return fetch(request);
    };
    return () => (globalThis.fetch = fetch);
  };
  expect(await tab.play({ ...SMALL, settings: KEPT, prepare }, true)).toEqual(plain);
  expect(await tab.run(() => globalThis.overheard)).toContain('Private title');
  expect(await tab.report()).toMatchObject({ outcome: 'answered', entries: [{ sent: true }] });

  await tab.run(() => void (globalThis.fetch = globalThis.fetchBeforeExtensions));
  expect(await tab.play({ ...SMALL, settings: KEPT }, true)).toEqual(plain);
});

test('any other fetch passes untouched, and a reply comes back unread', async () => {
  await tab.connect('chat');
  await tab.play({ ...SMALL, settings: KEPT }, true);
  const posted = await interceptRequests(tab);
  await tab.page.route('**/api/other/generate', (route) =>
    route.fulfill({ body: route.request().postData() }),
  );
  onTestFinished(() => tab.page.unroute('**/api/other/generate'));

  const body = JSON.stringify({ prompt: '<lorebook name="A" uid="1" counted="no">\nLore.\n</lorebook>' });
  const result = await tab.run(async (text) => {
    const other = await fetch('/api/other/generate', { method: 'POST', body: text });
    const ours = await fetch(new URL('/api/novelai/generate', location.href), { method: 'POST', body: text });
    await fetch('/api/novelai/generate', { method: 'POST', body: 'not JSON' });
    return [await other.text(), ours.bodyUsed];
  }, body);
  expect(result).toEqual([body, false]);
  expect(posted).toEqual(['{"prompt":"Lore."}', 'not JSON']);
});

test("a call that the browser refuses is refused in the browser's own way", async () => {
  const outcomes = (name) =>
    tab.run(
      (name) =>
        Promise.all(
          [['http://:/api/novelai/generate'], [Symbol()], [Object.create(null)]].map((call) =>
            globalThis[name](...call).catch(String),
          ),
        ),
      name,
    );
  expect(await outcomes('fetch')).toEqual(await outcomes('fetchBeforeExtensions'));
});

test('a count that goes by fetch, as in some forks, leaves uncounted tags out too', async () => {
  const count = (text) =>
    tab.run(async (body) => {
      const call = { method: 'POST', headers: st().getRequestHeaders(), body };
      return (await (await fetch('/api/tokenizers/llama/encode', call)).json()).count;
    }, JSON.stringify({ text }));
  expect(await count('<lorebook name="A" uid="1" counted="no">\nLore.\n</lorebook>')).toBe(
    await count('Lore.'),
  );
});

test('a template that trims its own whitespace, or prints nothing, leaves no trace of our tags', async () => {
  // What ST-Prompt-Template's EJS does with these forms.
  const prepare = () =>
    listen('chat_completion_prompt_ready', ({ chat }) => {
      for (const message of chat)
        message.content = message.content.replace(/[ \t]*<%_.*?_%>[ \t]*\r?\n?|<%.*?-%>\n?|<%.*?%>/g, '');
    });
  const texts = [
    'One.<%_ x _%>',
    'Two.',
    '<% x %>',
    '<%_ x _%>\n<%_ y _%> ',
    'Three.<% x -%>',
    'Four.\n<%_ x _%>',
  ];
  await tab.connect('chat');
  const { body } = await expectPromiseKept(tab, {
    entries: texts.map((text, order) => entry(BEFORE, text, { order })),
    prepare,
  });
  expect(uidsIn(body)).toEqual([0, 1, 4, 5]);
});

test('tags that an extension has encoded as JSON are kept from the model, by the page and behind the proxy', async () => {
  const prepare = () =>
    listen('chat_completion_prompt_ready', ({ chat }) => {
      for (const message of chat) message.content = JSON.stringify(message.content);
    });
  const entries = [entry(BEFORE, 'A "line".\nC:\\ </lorebook>'), entry(BEFORE, 'Lore.')];
  for (const [address, settings] of [[model.url, KEPT], [(await proxyBefore(model.url)).url]]) {
    await tab.connect('chat', { address });
    const scene = { entries, settings, prepare };
    expect(await tab.play(scene, true)).toEqual(await tab.play(scene, false));
  }
});
