// Which requests are kept, and what became of each.
import http from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen as serve } from '../../../scripts/sandbox/processes.js';
import { openSoloChat } from '../../support/in-page.js';
import { promptOf } from '../../support/promise.js';
import { BEFORE, DEPTH, entry, NOTE_TOP } from '../../support/scenes/scenes.js';
import { inGroup, interceptRequests, sharedTab, thenLeaveChat } from '../../support/session.js';

const tab = await sharedTab();
const SMALL = { entries: [entry(BEFORE, 'Turn {{incvar::n}}.')] };
const outcome = async () => (await tab.report()).outcome;

async function modelThat(answer) {
  const server = await serve(
    http.createServer((request, response) =>
      request.method === 'GET' ? response.end('{}') : answer(response),
    ),
  );
  onTestFinished(server.stop);
  return server.url;
}

describe.each([
  ['chat', false],
  ['chat', true],
  ['text', false],
  ['text', true],
])('in %s mode (streaming: %s)', (mode, stream) => {
  test('a request is answered, or fails with the model or with the connection', async () => {
    await tab.connect(mode, { stream });
    await tab.play(SMALL, true);
    expect(await outcome()).toBe('answered');

    await tab.connect(mode, {
      stream,
      address: await modelThat((response) => response.writeHead(500).end('{}')),
    });
    await expect(tab.generate()).rejects.toThrow();
    expect(await tab.report()).toMatchObject({ outcome: 'failed', entries: [{ content: 'Turn 2.' }] });

    await tab.connect(mode, { stream, address: await modelThat((response) => response.destroy()) });
    await tab.generate().catch(() => {});
    expect(await tab.report()).toMatchObject({ outcome: 'failed', entries: [{ content: 'Turn 3.' }] });

    await interceptRequests(tab, (route) => route.abort());
    await expect(tab.generate()).rejects.toThrow();
    expect(await tab.report()).toMatchObject({ outcome: 'failed', entries: [{ content: 'Turn 4.' }] });
  });

  test('a request is pending until Stop, and one that never left is not kept', async () => {
    let called = false;
    const address = await modelThat((response) => {
      called = true;
      if (stream) response.write('data: {"choices":[{"text":"Once","delta":{"content":"Once"}}]}\n\n');
    });
    await tab.connect(mode, { stream, address });
    const playing = tab.play(SMALL, true).catch(() => {});
    await expect.poll(() => called).toBe(true);
    expect(await outcome()).toBe('pending');
    await tab.page.click('#mes_stop');
    await playing;
    const stopped = await tab.report();
    expect(stopped.outcome).toBe('stopped');

    await tab.run(() => listen('world_info_activated', () => st().stopGeneration()));
    await expect(tab.generate()).rejects.toThrow();
    expect(await tab.report()).toEqual(stopped);
  });
});

test('a stream that breaks half way has failed', async () => {
  const address = await modelThat((response) =>
    response.end('data: {"choices":[{"delta":{"content":"Once"}}]}\n\ndata: {"cho\n\n'),
  );
  await tab.connect('chat', { stream: true, address });
  await tab.play(SMALL, true);
  expect(await outcome()).toBe('failed');
});

test('the outcome is known when another extension hands SillyTavern a copy of the reply', async () => {
  const prepare = () => {
    const { fetch } = globalThis;
    globalThis.fetch = async (url, ...rest) => {
      const response = await fetch(url, ...rest);
      return String(url).endsWith('/generate') ? new Response(await response.text(), response) : response;
    };
    return () => (globalThis.fetch = fetch);
  };
  await tab.connect('chat');
  await tab.play({ ...SMALL, prepare }, true);
  expect(await outcome()).toBe('answered');
  await tab.connect('chat', { address: await modelThat((response) => response.writeHead(500).end('{}')) });
  await expect(tab.generate()).rejects.toThrow();
  expect(await outcome()).toBe('failed');
});

test('a dry run that finds no lore is not taken for the real generation that began after it', async () => {
  await tab.connect('text');
  const prepare = async () => {
    const [held, released] = [Promise.withResolvers(), Promise.withResolvers()];
    listen('worldinfo_entries_loaded', () => (held.resolve(), released.promise));
    const dryRun = st().generate('normal', {}, true);
    await held.promise;
    listen('GENERATION_AFTER_COMMANDS', () => setTimeout(released.resolve));
    listen('message_sent', () => dryRun);
  };
  await tab.play(
    { entries: [entry(BEFORE, 'Howls.', { key: ['wolf'] })], prepare, steps: [{ say: 'A wolf.' }] },
    true,
  );
  expect((await tab.reports())[0]).toMatchObject({
    type: 'normal',
    entries: [{ sent: true, trigger: { key: 'wolf' } }],
  });
});

test('requests are kept with their chat, quiet ones too', async () => {
  await tab.run(openSoloChat);
  const popupText = async () => {
    await tab.run(() => LorebookWrapper.inspect());
    const text = await tab.page.locator('.lorebook-inspector').innerText();
    await tab.closePopup();
    return text;
  };
  expect(await popupText()).toContain('no report of this chat');

  await tab.connect('text');
  const types = ['normal', 'swipe', 'regenerate', 'continue', 'impersonate', 'dry', 'quiet'];
  await tab.play({ ...SMALL, steps: types.map((type) => ({ type })) }, false);
  await tab.run(() => st().generateRaw({ prompt: 'No lore.' }));
  expect(tab.model.requests.splice(0)).toHaveLength(1);
  const kept = await tab.reports();
  expect(kept.map(({ type, speaker, message }) => `${type} ${speaker} ${message}`)).toEqual([
    'quiet Seraphina 3',
    'impersonate User 3',
    'continue Seraphina 2',
    'regenerate Seraphina 2',
    'swipe Seraphina 2',
    'normal Seraphina 2',
  ]);
  expect(await tab.report()).toEqual(kept[1]);

  const chat = await tab.run(() => st().chatId);
  await tab.run(() => st().openCharacterChat(`Another ${Date.now()}`));
  expect([await tab.report(), await tab.reports()]).toEqual([null, []]);
  await tab.run((name) => st().openCharacterChat(name), chat);
  expect(await tab.reports()).toEqual(kept);
});

describe.each([true, false])('with wrapping %s', (wrapping) => {
  const LOTTERY = {
    entries: Array.from({ length: 80 }, (_, uid) =>
      entry([BEFORE, NOTE_TOP, DEPTH][uid % 3], `Ticket <${uid}>.`, { probability: 50 }),
    ),
  };
  async function expectTrueToRequest(body) {
    const { entries, overlapped } = await tab.report();
    const held = new Set(
      promptOf(body)
        .match(/(?<=Ticket <)\d+/g)
        .map(Number),
    );
    expect(entries.filter(({ sent, uid }) => sent !== held.has(uid))).toEqual([]);
    expect(entries).toHaveLength(80);
    return overlapped;
  }

  test.each(['worldinfo_scan_done', 'world_info_activated', 'generate_after_combine_prompts'])(
    'what a dry run at %s puts into the request counts as sent',
    async (dryRunAt) => {
      await tab.connect('chat');
      expect(await expectTrueToRequest((await tab.play({ ...LOTTERY, dryRunAt }, wrapping)).body)).toBe(true);
      await tab.run(() => LorebookWrapper.inspect());
      expect(await tab.page.locator('.lorebook-inspector').innerText()).toContain('scanned twice at once');
      await tab.closePopup();
    },
  );

  test("swipes that race SillyTavern's own dry runs are reported as they left", async () => {
    await tab.connect('chat');
    await tab.play({ ...LOTTERY, ownDryRuns: true }, wrapping);
    // One may be under way, and must not run into the next test.
    onTestFinished(() =>
      tab.run(async () => {
        globalThis.ownDryRuns = false;
        await globalThis.dryRunsEnded;
      }),
    );
    for (const event of ['GENERATION_AFTER_COMMANDS', 'worldinfo_entries_loaded']) {
      await tab.run(async (event) => {
        const [begun, joined, scanned] = Array.from({ length: 3 }, () => Promise.withResolvers());
        // The dry run waits for the swipe, their scans race, and the swipe waits for the slower.
        listen('generation_started', (_type, _options, dry) => dry && (begun.resolve(), joined.promise));
        // A reply does the same.
        (await hostModule('/scripts/openai.js')).promptManager.renderDebounced();
        await begun.promise;
        listen(event, () => joined.resolve());
        listen('generate_after_combine_prompts', ({ dryRun }) =>
          dryRun ? scanned.resolve() : scanned.promise,
        );
        await st().generate('swipe');
        await globalThis.dryRunsEnded;
      }, event);
      expect(await expectTrueToRequest(tab.model.requests.splice(0)[0].body)).toBe(true);
    }
  });

  test('the shared prefix ends in the entry that swapped places, slid, changed or left', async () => {
    await tab.connect('chat');
    const second = async (scene, step = { type: 'regenerate' }) => {
      await tab.play(
        {
          chat: ['One.', 'Two.', 'Three.', 'Four.', 'Five.'],
          metadata: { note_interval: 0 },
          ...scene,
          steps: [{}, step],
        },
        wrapping,
      );
      const { sharedPrefix, entries } = await tab.report();
      return { ...sharedPrefix, moved: entries.filter(({ moved }) => moved).map(({ uid }) => uid) };
    };
    const three = ['Ant.', 'Bee.', 'Cat.'].map((text, order) => entry(BEFORE, text, { order }));
    expect(await second({ entries: three })).toEqual({ share: 1, endsAt: null, moved: [] });

    const grown = await second({ entries: three }, {});
    expect(grown).toMatchObject({ endsAt: null, moved: [] });
    expect(grown.share).toBeGreaterThan(0.5);
    expect(grown.share).toBeLessThan(1);

    const secondTime = (edit) => `() => {
      let scans = 0;
      listen('worldinfo_entries_loaded', ({ globalLore }) => scans++ && (${edit})(globalLore));
    }`;
    const endsAt = (uid) => ({ endsAt: { world: 'Book', uid } });
    expect(
      await second({ entries: three, prepare: secondTime((lore) => (lore[1].order = 9)) }),
    ).toMatchObject({ ...endsAt(2), moved: [2, 1] });
    expect(
      await second({ entries: three, prepare: secondTime((lore) => (lore[1].content = 'Bear.')) }),
    ).toMatchObject({ ...endsAt(1), moved: [] });
    expect(await second({ entries: three, prepare: secondTime((lore) => lore.pop()) })).toMatchObject(
      endsAt(2),
    );
    expect(await second({ entries: [...three, entry(DEPTH, 'Deep.', { depth: 2 })] }, {})).toMatchObject({
      ...endsAt(3),
      moved: [3],
    });
  });
});

test("an entry's tokens are those of its text alone, or null when the tokenizer fails", async () => {
  await tab.connect('chat');
  await tab.play({ entries: [entry(BEFORE, 'Magic')] }, true);
  expect((await tab.report()).entries).toMatchObject([{ tokens: 1 }]);

  for (const mode of ['chat', 'text']) {
    await tab.connect(mode);
    await tab.play({ entries: [entry(BEFORE, `Uncounted in ${mode} mode.`)], power: { tokenizer: 3 } }, true);
    await tab.page.route('**/api/tokenizers/**', (route) => route.fulfill({ status: 500 }));
    const failed = await tab.report();
    await tab.page.unroute('**/api/tokenizers/**');
    expect(failed.entries).toMatchObject([{ sent: true, tokens: null }]);
    expect((await tab.report()).entries[0].tokens).toBeGreaterThan(0);
  }
});

test.each([
  [
    'chat',
    true,
    'data: {"choices":[{"delta":{"content":"Once"}}]}\n\ndata: {"error":{"message":"Busy."}}\n\n',
  ],
  ['chat', true, '{"error":{"message":"Busy."}}'],
  ['text', true, '{"error":{"message":"Busy."}}'],
  ['text', false, '{"error":{"message":"Busy."}}'],
])(
  'in %s mode (streaming: %s), a 200 that holds %j has failed, and is not the previous request',
  async (mode, stream, body) => {
    await tab.connect(mode);
    await tab.play(
      { entries: [entry(BEFORE, 'Howls.', { key: ['wolf'], scanDepth: 1 })], steps: [{ say: 'A wolf.' }] },
      true,
    );
    await tab.connect(mode, { stream, address: await modelThat((response) => response.end(body)) });
    await tab.generate().catch(() => {});
    expect(await outcome()).toBe('failed');

    await tab.connect(mode);
    await tab.generate({ say: 'A wolf.' });
    expect((await tab.report()).entries).toMatchObject([{ sent: true, change: null }]);
  },
);

test('each Temporary Chat is a chat of its own', async () => {
  thenLeaveChat(tab);
  await tab.connect('text');
  await tab.arrange(SMALL);
  await tab.command('/tempchat');
  await tab.generate();
  expect(await tab.reports()).toHaveLength(1);
  await tab.command('/tempchat');
  expect(await tab.reports()).toEqual([]);
});

test.each(['quiet', 'normal'])(
  'a background prompt that begins with a macro and a reply each get their own entries, when the %s one waits',
  async (first) => {
    await tab.connect('text');
    await tab.arrange({
      entries: [
        entry(BEFORE, 'For quiet.', { triggers: ['quiet'] }),
        entry(BEFORE, 'For normal.', { triggers: ['normal'] }),
      ],
    });
    await tab.run(async (first) => {
      const start = (type) =>
        st().generate(type, type === 'quiet' ? { quiet_prompt: '{{char}} sums up.' } : {});
      const gates = [];
      let arrived;
      listen('generate_before_combine_prompts', () => new Promise((open) => (gates.push(open), arrived())));
      const runs = [];
      for (const type of first === 'quiet' ? ['quiet', 'normal'] : ['normal', 'quiet']) {
        await new Promise((resolve) => ((arrived = resolve), runs.push(start(type))));
      }
      // The reply finishes first, either way.
      for (const index of first === 'quiet' ? [1, 0] : [0, 1]) await (gates[index](), runs[index]);
    }, first);
    tab.model.requests.length = 0;
    expect((await tab.reports()).slice(0, 2)).toMatchObject([
      { type: 'quiet', entries: [{ content: 'For quiet.', sent: true }] },
      { type: 'normal', entries: [{ content: 'For normal.', sent: true }] },
    ]);
  },
);

test("an extension that stores the persona before its own scan gets no other request's report", async () => {
  await tab.connect('chat');
  await tab.play(SMALL, true);
  const before = await tab.reports();
  await tab.run(async () => {
    for (const text of ['One.', 'Two.']) {
      await st().eventSource.emit('GENERATION_AFTER_COMMANDS', 'normal', {}, false);
      st().setExtensionPrompt('PERSONA_DESCRIPTION', '', 0, 0);
      const { worldInfoString } = await st().getWorldInfoPrompt([text], 9999, false);
      const data = { prompt: [{ role: 'user', content: worldInfoString }] };
      await st().eventSource.emit('generate_after_data', data, false);
      await st().sendGenerationRequest('normal', data);
    }
  });
  expect(tab.model.requests.splice(0)).toHaveLength(2);
  expect(await tab.reports()).toEqual(before);
});

test("an entry that takes a deleted one's uid is a new entry, and an untitled one keeps its keys for a name", async () => {
  await tab.connect('text');
  await tab.play({ entries: [entry(BEFORE, 'Howls.', { comment: '', key: ['go'] })] }, false);
  await tab.play({ entries: [entry(BEFORE, 'Growls.', { comment: 'Bear' })] }, false);
  expect(await tab.report()).toMatchObject({
    entries: [{ change: 'added' }],
    removed: [{ uid: 0, content: 'Howls.' }],
  });
  expect(await tab.readRows(['go'])).toEqual([expect.stringContaining('in none of the books')]);
});

test("in a group, the last member's book is theirs, and a muted member's card is not searched", async () => {
  await inGroup(tab, { generation_mode: 1, disabled_members: ['Zed.png'] });
  await tab.connect('text');
  const books = { Book: [entry(BEFORE, 'Howls.', { key: ['wolf'] })], Zeds: [entry(BEFORE, 'His.')] };
  const prepare = () => void (st().characters.find(({ name }) => name === 'Zed').description = 'A wolf.');
  await tab.play(
    {
      books,
      prepare,
      bound: { members: { Zed: 'Zeds' } },
      steps: [{ speaker: 'Zed' }, { speaker: 'Seraphina' }],
    },
    false,
  );
  expect(await tab.report()).toMatchObject({
    removed: [{ world: 'Zeds', member: 'Zed' }],
    inactive: [{ hint: null }],
  });
});
