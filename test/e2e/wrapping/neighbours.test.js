// Stand-ins for the habits of other extensions.
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { remove, writeFile } from '../../../scripts/sandbox/folders.js';
import { expectPromiseKept, pairsIn, promptOf, stripped, uidsIn } from '../../support/promise.js';
import { BEFORE, DEPTH, entry, EVERY_POSITION, EVERY_UID, OUTLET } from '../../support/scenes/scenes.js';
import { freshTab, server, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
beforeEach(() => tab.connect('chat'));

const sentUids = async () =>
  (await tab.report()).entries
    .filter(({ sent }) => sent)
    .map(({ uid }) => uid)
    .sort();

/** A page function that does `action` once, in the middle of the next real generation. */
const during = (event, action) => `() => {
  let done = false;
  listen('${event}', async () => {
    if (!done && (done = true)) await (${action})();
  });
}`;

test('one that scans for itself and sends the text by generateRaw or a profile gets tags', async () => {
  await tab.play({ entries: [entry(BEFORE, 'Lore.')] }, true);
  const report = await tab.report();
  await tab.run(async () => {
    const { worldInfoString } = await st().getWorldInfoPrompt(['Hello.'], 9999, false);
    await st().generateRaw({ prompt: worldInfoString });
    const { custom_url } = st().chatCompletionSettings;
    const messages = [{ role: 'user', content: worldInfoString }];
    await st().ChatCompletionService.processRequest(
      { messages, chat_completion_source: 'custom', custom_url, model: 'x' },
      {},
    );
  });
  expect(tab.model.requests.splice(0).map(({ body }) => uidsIn(body))).toEqual([[0], [0]]);
  expect(await tab.report()).toEqual(report);
});

const INTRUSIONS = {
  'a scan': () => st().getWorldInfoPrompt(['secret'], 9999, false),
  'a dry run': () => st().generate('normal', {}, true),
  'a quiet generation': () => st().generate('quiet', { quiet_prompt: 'Sum it up.' }),
};

test.each(
  ['GENERATION_AFTER_COMMANDS', 'world_info_activated', 'chat_completion_prompt_ready'].flatMap((event) =>
    Object.keys(INTRUSIONS).map((intrusion) => [intrusion, event]),
  ),
)('%s during %s costs a real request no text and no tag', async (intrusion, event) => {
  const entries = [...EVERY_POSITION, entry(BEFORE, 'Only for the scan.', { key: ['secret'] })];
  const { body } = await expectPromiseKept(tab, { entries, prepare: during(event, INTRUSIONS[intrusion]) });
  expect(uidsIn(body)).toEqual(EVERY_UID);
  expect((await tab.report()).entries).toHaveLength(EVERY_UID.length);
  expect(await sentUids()).toEqual(EVERY_UID);
});

test('one that stores its depth entries by itself, as TavernHelper.generate does, leaves no tags there', async () => {
  await tab.arrange({ entries: [entry(DEPTH, 'Lore.', { depth: 4, role: 0 })] });
  await tab.wrap(true);
  const stored = await tab.run(async () => {
    const { sendOpenAIRequest } = await hostModule('/scripts/openai.js');
    await st().eventSource.emit('GENERATION_AFTER_COMMANDS', 'normal', {}, false);
    st().setExtensionPrompt('2_floating_prompt', '', 1, 4);
    st().setExtensionPrompt('PERSONA_DESCRIPTION', '', 0, 0);
    const { worldInfoDepth } = await st().getWorldInfoPrompt(['Hello.'], 8192, false);
    st().setExtensionPrompt('customDepthWI-4-0', worldInfoDepth[0].entries.join('\n'), 1, 4);
    const read = () => st().extensionPrompts['customDepthWI-4-0'].value;
    await sendOpenAIRequest('normal', [{ role: 'system', content: read() }]);
    return read();
  });
  expect([stored, uidsIn(tab.model.requests.pop().body)]).toEqual(['Lore.', [0]]);
});

test('a dry run that ends in the middle of a real generation costs it no tag', async () => {
  const { body } = await expectPromiseKept(tab, {
    entries: EVERY_POSITION,
    prepare: async () => {
      const [held, released] = [Promise.withResolvers(), Promise.withResolvers()];
      listen('chat_completion_prompt_ready', ({ dryRun }) => dryRun && (held.resolve(), released.promise));
      const dryRun = st().generate('normal', {}, true);
      await held.promise;
      listen('generate_after_combine_prompts', () => (released.resolve(), dryRun));
    },
  });
  expect(uidsIn(body)).toEqual(EVERY_UID);
  expect(await sentUids()).toEqual(EVERY_UID);
});

test("a scan in the middle of a generation reads that generation's note and outlets bare", async () => {
  const { state } = await expectPromiseKept(tab, {
    entries: [
      ...EVERY_POSITION,
      entry(BEFORE, 'Quote: {{outlet::rules}}'),
      entry(BEFORE, 'Never.', { key: ['lorebook'] }),
    ],
    scanNote: true,
    prepare: during('generate_after_combine_prompts', INTRUSIONS['a scan']),
  });
  expect(state.announced.at(-1).map(({ content }) => content)).toContain('Quote: Lore of the law.');
});

test('one that runs templates over the prompt can rewrite or empty a pair', async () => {
  const { body } = await tab.play(
    {
      entries: [entry(BEFORE, '<% nothing %>'), entry(BEFORE, 'Mood: <% mood %>')],
      prepare: () =>
        listen('chat_completion_settings_ready', (request) => {
          request.messages = request.messages.map((message) => {
            return {
              ...message,
              content: message.content.replace('<% nothing %>\n', '').replace('<% mood %>', 'calm'),
            };
          });
        }),
    },
    true,
  );
  expect(await tab.run((text) => LorebookWrapper.strip(text), promptOf(body))).not.toContain('lorebook');
  expect((await tab.report()).entries).toMatchObject([
    { uid: 1, sent: true, content: 'Mood: calm' },
    { uid: 0, sent: false, reason: 'empty', emptiedBy: 'extension' },
  ]);
});

test('one that force-activates a copy of an entry gets it tagged, and gets its copy back unchanged', async () => {
  const { body } = await expectPromiseKept(tab, {
    entries: [entry(BEFORE, 'Dormant.', { key: ['never'] })],
    prepare: async () => {
      const { entries } = await st().loadWorldInfo('Book');
      globalThis.copy = { ...entries[0], world: 'Book', content: 'Forced.' };
      await st().eventSource.emit('worldinfo_force_activate', [globalThis.copy]);
    },
  });
  expect(pairsIn(body)).toMatchObject([{ content: 'Forced.' }]);
  expect(await tab.run(() => Object.getOwnPropertyDescriptor(globalThis.copy, 'content').value)).toBe(
    'Forced.',
  );
});

test('one that adds, edits and deletes entries in the scan sees them bare, and has its way', async () => {
  const { body } = await expectPromiseKept(tab, {
    entries: [entry(BEFORE, 'Edited.'), entry(DEPTH, 'Deleted.')],
    prepare: () =>
      listen('worldinfo_scan_done', ({ activated: { entries }, budget, state }) => {
        if (budget.overflowed || state.next) return;
        for (const each of entries.values()) each.content = each.content.toUpperCase();
        entries.delete('Book.1');
        entries.set('Memory.-1', { world: 'Memory', uid: -1, position: 1, content: 'Added.' });
        entries.set('Memory.-2', {
          world: 'Memory',
          uid: -2,
          position: 5,
          content: '{{user}}: Hi.\n{{char}}: Ho.',
        });
      }),
  });
  expect(pairsIn(body).map(({ uid, content }) => `${uid} ${content}`)).toEqual([
    '0 EDITED.',
    '-1 Added.',
    '-2 Hi.',
    '-2 Ho.',
  ]);
});

test('one that reorders the announced entries, or swaps parts of the payload, costs no tag and no report', async () => {
  const { body } = await expectPromiseKept(tab, {
    entries: EVERY_POSITION,
    prepare: () => {
      listen('world_info_activated', (entries) => entries.reverse());
      listen('worldinfo_scan_done', (pass) => {
        pass.budget = { ...pass.budget };
        pass.activated.entries = new Map();
      });
    },
  });
  expect(uidsIn(body)).toEqual(EVERY_UID);
  expect(await sentUids()).toEqual(EVERY_UID);
});

test('one that announces loaded entries with no scan after it changes nothing', async () => {
  const { body } = await expectPromiseKept(tab, {
    entries: [entry(OUTLET, 'Law.')],
    prepare: () => {
      const { eventSource } = st();
      const announce = () =>
        eventSource.emit('worldinfo_entries_loaded', {
          globalLore: [],
          characterLore: [],
          chatLore: [],
          personaLore: [],
        });
      for (const event of ['generation_started', 'world_info_activated', 'generate_after_combine_prompts'])
        listen(event, announce);
    },
  });
  expect(uidsIn(body)).toEqual([0]);
  expect(await sentUids()).toEqual([0]);
  expect(await tab.warnings()).toEqual([]);
});

test('others that wrap emit, loaded before and after us, see bare content and cost no tag', async () => {
  function wrapEmit() {
    const { eventSource } = SillyTavern.getContext();
    const { emit } = eventSource;
    eventSource.emit = async function (event, ...args) {
      await emit.call(this, event, ...args);
      if (event !== 'worldinfo_scan_done' || args[0].budget.overflowed) return;
      (globalThis.overheard ??= []).push(
        [...args[0].activated.entries.values()].map(({ content }) => content),
      );
      await new Promise((resolve) => setTimeout(resolve, 5));
    };
  }
  for (const order of [1, 999]) {
    const folder = path.join(server.userFolder, `extensions/neighbour-${order}`);
    writeFile(
      path.join(folder, 'manifest.json'),
      JSON.stringify({ display_name: 'Neighbour', js: 'index.js', loading_order: order }),
    );
    writeFile(path.join(folder, 'index.js'), `(${wrapEmit})()`);
    onTestFinished(() => remove(folder));
  }
  const crowded = await freshTab();
  await crowded.connect('text');
  const scene = { entries: EVERY_POSITION, worldInfo: { world_info_recursive: false } };
  const plain = await crowded.play(scene, false);
  await crowded.run(() => (globalThis.overheard = []));
  const wrapped = await crowded.play(scene, true);

  expect(uidsIn(wrapped.body)).toEqual(EVERY_UID);
  expect(stripped(wrapped.requests[0].raw)).toBe(plain.requests[0].raw);
  const bare = plain.state.announced[0].map(({ content }) => content);
  expect(await crowded.run(() => globalThis.overheard)).toEqual([bare, bare]);
  expect(await crowded.warnings()).toEqual([]);
});
