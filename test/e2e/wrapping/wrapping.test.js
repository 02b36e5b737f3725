import { beforeEach, describe, expect, test } from 'vitest';
import { proxyBefore } from '../../support/logs.js';
import { expectPromiseKept, outsideTags, pairsIn, promptOf, uidsIn } from '../../support/promise.js';
import {
  AFTER,
  BEFORE,
  DEPTH,
  entry,
  EVERY_POSITION,
  EVERY_UID,
  EXAMPLES_TOP,
  MODES,
  NEW_MACROS,
  NOTE_TOP,
  OUTLET,
} from '../../support/scenes/scenes.js';
import { inGroup, sharedTab } from '../../support/session.js';

const tab = await sharedTab();

describe.each(MODES)('in %s mode', (mode) => {
  beforeEach(() => tab.connect(mode));

  test('every position is tagged, in every type of generation', async () => {
    const types = ['normal', 'swipe', 'regenerate', 'continue', 'impersonate', 'dry', 'quiet'];
    const { requests } = await expectPromiseKept(tab, {
      entries: EVERY_POSITION,
      steps: types.map((type) => ({ type })),
    });
    expect(requests).toHaveLength(6);
    for (const { body } of requests) {
      expect(uidsIn(body)).toEqual(EVERY_UID);
      expect(outsideTags(body)).not.toContain('Lore of');
    }
  });

  test('entries with odd fields break nothing', async () => {
    const entries = [
      entry(BEFORE, 'No title.', { without: ['comment', 'order'] }),
      entry(BEFORE, 'A numeric title.', { comment: 1984 }),
      entry(AFTER, 'A hostile title.', { comment: `<b> & "{{char}}'s"\n` }),
      entry(DEPTH, 'No role.', { role: null, comment: { toString: 1 } }),
      entry(99, 'An unknown position.'),
      entry(BEFORE, null),
      entry(BEFORE, ' \n'),
      entry(OUTLET, 'No outlet.', { outletName: '' }),
    ];
    const { body } = await expectPromiseKept(tab, { entries });
    expect(Object.fromEntries(pairsIn(body).map(({ uid, name }) => [uid, name]))).toEqual({
      0: 'Unnamed Entry',
      1: '1984',
      2: '&lt;b&gt; &amp; &quot;&#123;&#123;char&#125;&#125;&apos;s&quot;&#10;',
      3: 'Unnamed Entry',
    });
  });
});

describe('whatever the mode', () => {
  beforeEach(() => tab.connect('chat'));

  test('a tag has the documented form, and can name the book and position', async () => {
    const scene = { entries: [entry(NOTE_TOP, 'One.\nTwo.', { comment: 'Title', uid: 12 })] };
    expect(promptOf((await tab.play(scene, true)).body)).toContain(
      '<lorebook name="Title" uid="12">\nOne.\nTwo.\n</lorebook>',
    );
    await tab.set({ add_book_and_position: true });
    const [{ body }] = await tab.generate();
    expect(promptOf(body)).toContain('<lorebook name="Title" uid="12" world="Book" position="note-top">');
  });

  test('macros and regex scripts run once, on bare content', async () => {
    const { body, state } = await expectPromiseKept(tab, {
      entries: [entry(BEFORE, 'Count {{incvar::macros}}'), entry(DEPTH, 'Count', { depth: 3 })],
      regex: [
        { findRegex: '/^Count/', replaceString: 'Ran{{incvar::scripts}}' },
        { findRegex: '/Ran/', replaceString: 'Deep', minDepth: 2 },
        { findRegex: '/<.*?>/g', replaceString: '' },
      ],
    });
    expect(pairsIn(body).map(({ content }) => content)).toEqual(['Deep1 1', 'Deep2']);
    expect(state.variables[0]).toEqual({ macros: 1, scripts: 2 });
  });

  test('tags take no part in recursion or the budget, even through a scanned note or an old outlet', async () => {
    const { body } = await expectPromiseKept(tab, {
      entries: [
        entry(NOTE_TOP, 'Fog.', { comment: 'dragon' }),
        entry(OUTLET, 'Law.', { comment: 'dragon' }),
        entry(BEFORE, 'Said: {{outlet::rules}}'),
        entry(BEFORE, 'Never.', { key: ['dragon', 'lorebook'] }),
      ],
      scanNote: true,
      worldInfo: { world_info_budget_cap: 40 },
      steps: [{ type: 'dry' }, { say: 'Quote {{outlet::rules}}' }],
    });
    expect(uidsIn(body)).toEqual([0, 1, 2]);
  });

  test('a recursion step limit ends the scan without losing the tags', async () => {
    const entries = [
      entry(BEFORE, 'ant'),
      entry(BEFORE, 'bee', { key: ['ant'] }),
      entry(BEFORE, 'cat', { key: ['bee'] }),
    ];
    const { body } = await expectPromiseKept(tab, {
      entries,
      worldInfo: { world_info_max_recursion_steps: 2 },
    });
    expect(uidsIn(body)).toEqual([0, 1]);
  });

  test("the note keeps its tags when the persona's description joins it", async () => {
    const power = { persona_description: 'A sailor.', persona_description_position: 2 };
    const { body } = await expectPromiseKept(tab, { entries: [entry(NOTE_TOP, 'Fog.')], power });
    expect(promptOf(body)).toContain('A sailor.\n<lorebook');
  });

  test('global, character, chat and persona books are all tagged', async () => {
    const names = ['Global', 'Character', 'Chat', 'Persona'];
    const { body } = await expectPromiseKept(tab, {
      books: Object.fromEntries(
        names.map((name) => [name, [entry(BEFORE, `${name} lore.`, { comment: name })]]),
      ),
      bound: { character: 'Character', chat: 'Chat', persona: 'Persona' },
    });
    expect(
      pairsIn(body)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(names.sort());
  });

  test("a card's embedded book is tagged once it is imported", async () => {
    const { body } = await expectPromiseKept(tab, {
      books: {},
      prepare: async () => {
        const embedded = {
          id: 3,
          keys: [],
          content: 'Card lore.',
          comment: 'In the card',
          constant: true,
          enabled: true,
        };
        await st().saveWorldInfo('Embedded', st().convertCharacterBook({ entries: [embedded] }), true);
        st().characters[st().characterId].data.extensions.world = 'Embedded';
      },
    });
    expect(pairsIn(body)).toEqual([{ name: 'In the card', uid: '3', content: 'Card lore.' }]);
  });

  test('content that is no string breaks no generation', async () => {
    const { body } = await expectPromiseKept(tab, {
      entries: [entry(BEFORE, 'Sound.'), entry(BEFORE, 'Replaced.')],
      prepare: () =>
        listen('worldinfo_scan_done', ({ activated }) => (activated.entries.get('Book.1').content = 42)),
    });
    expect(uidsIn(body)).toEqual([0]);
    await expectPromiseKept(tab, { entries: [entry(BEFORE, { an: 'object' })] });
  });

  test('checkWorldInfo and getWorldInfoPrompt return tagged text, and leave the stored note bare', async () => {
    await tab.play(
      { entries: [...EVERY_POSITION, entry(BEFORE, 'Never.', { key: ['lorebook'] })], scanNote: true },
      true,
    );
    const { checked, prompt, note } = await tab.run(async () => ({
      checked: await (await hostModule('/scripts/world-info.js')).checkWorldInfo([], 9999, true),
      prompt: await st().getWorldInfoPrompt([], 9999, true),
      note: st().extensionPrompts['2_floating_prompt'].value,
    }));
    const uids = (value) => [...new Set(JSON.stringify(value).match(/(?<=uid=\\")\d+/g))].map(Number).sort();
    expect(uids(checked)).toEqual(EVERY_UID);
    expect(uids(prompt)).toEqual(EVERY_UID);
    expect(note).toContain('Lore of the fog.');
    expect(note).not.toContain('<lorebook');
  });

  test('a variable that copies an outlet is left bare', async () => {
    const main = '{{setvar::copy::{{outlet::rules}}}}{{setglobalvar::copy::{{outlet::rules}}}}Tell a story.';
    const scene = { entries: [entry(OUTLET, 'Law.')], main, story: '', power: NEW_MACROS };
    const { state } = await expectPromiseKept(tab, scene);
    expect(state.variables).toEqual([{ copy: 'Law.' }, { copy: 'Law.' }]);
  });

  test('a damaged regex script fails a generation as it would without us, and the next one is tagged', async () => {
    const entries = [entry(BEFORE, 'Lore.')];
    await expect(
      tab.play({ entries, regex: [{ findRegex: '/Lore/', replaceString: null }] }, true),
    ).rejects.toThrow('replace');
    expect(uidsIn((await tab.play({ entries }, true)).body)).toEqual([0]);
  });
});

test('in a group, each member gets tagged lore, and every member can speak in an example', async () => {
  await inGroup(tab);
  const entries = [...EVERY_POSITION, entry(EXAMPLES_TOP, '<START>\nUser: Lore of who?\nZed: Lore of Zed.')];
  for (const mode of MODES) {
    await tab.connect(mode);
    const { requests } = await expectPromiseKept(tab, { entries });
    expect(requests.map(({ body }) => uidsIn(body))).toEqual(Array(2).fill([...EVERY_UID, 10]));
    expect((await tab.report()).entries.filter(({ sent }) => sent)).toHaveLength(11);
    expect((await tab.reports()).slice(0, 2)).toMatchObject([
      { type: 'normal', speaker: 'Zed', message: 3 },
      { type: 'normal', speaker: 'Seraphina', message: 2 },
    ]);
  }

  const proxy = await proxyBefore(tab.model.url);
  await tab.connect('text', { address: proxy.url });
  await tab.generate();
  const named = ['The crew', await tab.run(() => st().chatId)];
  expect(await proxy.logs()).toMatchObject(
    ['Seraphina', 'Zed'].map((speaker) => ({ folder: named, line: { type: 'normal', speaker } })),
  );
});
