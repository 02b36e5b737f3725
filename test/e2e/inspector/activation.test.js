// Why an entry activated or did not. The judge is the trace that SillyTavern prints with console.debug.
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { ENTRIES_PER_SCENE, randomActivation } from '../../support/scenes/random-activation.js';
import { BEFORE, entry, NEW_MACROS, NOTE_TOP } from '../../support/scenes/scenes.js';
import { sharedTab } from '../../support/session.js';

const ENTRIES = Number(process.env.RANDOM_ENTRIES ?? 600);
const SEED = Number(process.env.RANDOM_SEED ?? 1);

const tab = await sharedTab();
beforeEach(() => tab.connect('text'));

const rowsOf = ({ entries, inactive }) =>
  Object.fromEntries([...entries, ...inactive].map((row) => [row.uid, row]));
const keyed = (key, content, more) => entry(BEFORE, content, { key: [key], ...more });

/** Runs in the page, and keeps the trace of the last scan, by uid. */
function trace(forced) {
  const { debug } = console;
  console.debug = (first, what, detail) => {
    if (String(first).includes('START WI SCAN')) globalThis.traced = {};
    const [, uid] = /^\[WI\] Entry (\d+)$/.exec(first) ?? [];
    if (uid && !what.startsWith('from '))
      (globalThis.traced[uid] ??= []).push([what, typeof detail === 'string' ? detail : null]);
  };
  undos.push(() => (console.debug = debug));
  st().chatMetadata.variables.v = 'gnu';
  listen('GENERATION_AFTER_COMMANDS', async () => {
    const { entries } = await st().loadWorldInfo('Book');
    await st().eventSource.emit(
      'worldinfo_force_activate',
      forced.map((uid) => ({ ...entries[uid], world: 'Book' })),
    );
  });
}

const TRIGGERS = [
  [/@@activate/, 'decorator'],
  [/^externally/, 'forced'],
  [/because of constant/, 'constant'],
  [/active sticky/, 'sticky'],
  [/^(activated by|Entry with) primary key match/, 'key'],
];
/** The most telling first. */
const REASONS = [
  [/^(externally activated|activated( by| because|\. ))/, 'group'],
  [/Secondary keywords not satisfied/, 'secondary-keys'],
  [/^disabled/, 'disabled'],
  [/generation type/, 'generation-type'],
  [/^filtered out/, 'character-filter'],
  [/by delay$/, 'delay'],
  [/by cooldown/, 'cooldown'],
  [/@@dont_activate/, 'decorator'],
  [/no keys defined/, 'no-keys'],
];

function expectedFrom(lines = [], { trigger }, passes) {
  if (trigger) {
    const [what, key] = lines.findLast(([line]) => TRIGGERS.some(([pattern]) => pattern.test(line))) ?? [];
    const kind = TRIGGERS.find(([pattern]) => pattern.test(what))?.[1];
    return { trigger: kind === 'key' ? { kind, key } : { kind } };
  }
  const reason = REASONS.find(([pattern]) => lines.some(([line]) => pattern.test(line)))?.[1];
  // A pass in which the keys were tried and missed prints nothing.
  return { reason: reason ?? (lines.length >= passes ? 'waits-for-recursion' : 'no-match') };
}

test(`random books agree with SillyTavern's trace (seed ${SEED})`, { timeout: 0 }, async () => {
  const seen = {};
  for (const [index, { forced, ...scene }] of fc
    .sample(randomActivation, { seed: SEED, numRuns: ENTRIES / ENTRIES_PER_SCENE })
    .entries()) {
    const prepare = `() => {
      (${trace})([${forced}]);
      listen('worldinfo_scan_done', ({ state }) => (globalThis.passes = state.loopCount));
    }`;
    await tab.play({ ...scene, prepare }, index % 2 === 0);
    const report = await tab.newestReport();
    const [traced, passes, chat] = await tab.run(() => [globalThis.traced, globalThis.passes, st().chat]);
    const rows = Object.values(rowsOf(report));
    expect(rows).toHaveLength(ENTRIES_PER_SCENE);

    for (const row of rows) {
      const { trigger } = row;
      const kind = trigger?.kind ?? row.reason;
      seen[kind] = (seen[kind] ?? 0) + 1;
      const about = `scene ${index}: ${JSON.stringify([scene.entries[row.uid], traced[row.uid], scene.worldInfo])}`;
      if (kind !== 'unknown') expect(row, about).toMatchObject(expectedFrom(traced[row.uid], row, passes));
      // The trace does not say where a key was found, but the place that we name must hold what we quote.
      const matched = trigger?.excerpt?.slice(...trigger.match);
      if (trigger?.source === 'entry')
        expect(scene.entries[trigger.entry.uid].content, about).toContain(matched);
      if (trigger?.source === 'message') {
        const { name, mes, swipes = [] } = chat[trigger.message];
        expect(
          [mes, ...swipes]
            .flatMap((text) => [text, text.replaceAll('cat', 'owl')])
            .map((text) => `${name}: ${text}`)
            .join(),
          about,
        ).toContain(matched);
      }
    }
  }
  if (process.env.RANDOM_ENTRIES) console.log(seen);
  expect(seen.unknown ?? 0).toBeLessThan(ENTRIES / 100);
  expect(Object.keys(seen).length).toBeGreaterThan(12);
});

describe.each([true, false])('with wrapping %s', (wrapping) => {
  test('a trigger names its key and where that stood, counting hidden messages', async () => {
    await tab.play(
      {
        entries: [
          keyed('ore', 'The miller owns a goat.'),
          keyed('goat', 'It lives in the barn.'),
          keyed('/b.rn/', 'Straw.'),
          keyed('harvest', 'Wheat.'),
          keyed('card', 'Paper.', { matchCharacterDescription: true }),
          keyed('torch', 'Light.', { sticky: 5, scanDepth: 1 }),
          keyed('comet', 'Ice.', { excludeRecursion: true }),
        ],
        chat: ['Hello.', { hidden: 'Never mind.' }],
        note: 'It is harvest time.',
        scanNote: true,
        steps: [{ say: 'A torch.' }, { say: 'We met before.' }],
      },
      wrapping,
    );
    const rows = rowsOf(await tab.report());
    expect(rows[0].trigger).toEqual({
      kind: 'key',
      key: 'ore',
      source: 'message',
      message: 4,
      excerpt: 'User: We met before.',
      match: [16, 19],
    });
    expect(rows).toMatchObject({
      1: { trigger: { key: 'goat', source: 'entry', entry: { world: 'Book', uid: 0 } } },
      2: { trigger: { key: '/b.rn/', source: 'entry', entry: { uid: 1 }, excerpt: 'It lives in the barn.' } },
      3: { trigger: { source: 'prompt', field: 'note' } },
      4: { trigger: { source: 'card', field: 'description' } },
      5: { trigger: { kind: 'sticky', messagesLeft: 3 } },
    });
    expect(rows[6]).toEqual({
      world: 'Book',
      uid: 6,
      name: 'Entry 6',
      position: 'before',
      keys: ['comet'],
      reason: 'no-match',
      hint: null,
    });
  });

  test('trying a message explains it, and changes nothing', async () => {
    const entries = [
      keyed('wolf', 'Howls at the moon {{incvar::n}}{{setglobalvar::g::1}}.', { sticky: 3, cooldown: 3 }),
      keyed('moon', 'Pale.', { position: NOTE_TOP }),
      keyed('Fog', 'Grey.', { caseSensitive: true }),
      keyed('Noted', 'Never.'),
      entry(NOTE_TOP, 'Noted.', { preventRecursion: true }),
    ];
    await tab.play({ entries, scanNote: true }, wrapping);
    const everything = () =>
      tab.run(async () => [
        JSON.stringify([
          st().chat,
          st().chatMetadata,
          st().extensionPrompts,
          st().extensionSettings.variables,
        ]),
        await LorebookWrapper.reports(),
      ]);
    const before = await everything();

    const trial = await tab.run(() => LorebookWrapper.tryMessage('A wolf in the fog. {{incvar::typed}}'));
    expect(rowsOf(trial)).toMatchObject({
      0: { reason: null, trigger: { key: 'wolf', source: 'message', message: 3 } },
      1: { reason: null, trigger: { source: 'entry' } },
      2: { reason: 'no-match', hint: 'letter-case' },
      3: { reason: 'no-match', hint: 'no-recursion' },
    });
    expect([await everything(), tab.model.requests]).toEqual([before, []]);
    await expect(tab.run(() => LorebookWrapper.tryMessage(5))).rejects.toThrow('must be a string');
  });
});

test('a trial in which nothing activates still explains each entry', async () => {
  await tab.arrange({ entries: [keyed('wolf', 'Howls.')] });
  expect(await tab.run(() => LorebookWrapper.tryMessage('Nothing.'))).toMatchObject({
    entries: [],
    inactive: [{ reason: 'no-match' }],
  });
});

test('books are listed with their links, and what other extensions do to them is told', async () => {
  const one = [entry(BEFORE, 'Lore.')];
  await tab.play(
    {
      books: { Global: [...one, ...one, keyed('never', 'Dormant.')], Card: one, Chat: one, Persona: one },
      bound: { character: 'Card', chat: 'Chat', persona: 'Persona' },
      prepare: () => {
        listen('worldinfo_entries_loaded', ({ globalLore, chatLore }) => {
          globalLore.shift();
          globalLore[0].disable = true;
          chatLore.push({ world: 'Memory', uid: 1, position: 0, content: 'Recalled.', constant: true });
        });
        listen('worldinfo_scan_done', ({ activated, sortedEntries }) => {
          activated.entries.set(
            'Global.2',
            sortedEntries.find(({ uid }) => uid === 2),
          );
          activated.entries.set('Made up.-1', { world: 'Made up', uid: -1, position: 0, content: 'Added.' });
        });
      },
    },
    true,
  );
  const { books, entries, inactive } = await tab.report();
  expect(books.map(({ world, attachedTo }) => `${world} ${attachedTo}`)).toEqual([
    'Global global',
    'Card character',
    'Chat chat',
    'Persona persona',
    'Memory extension',
  ]);
  expect(inactive.map(({ reason }) => reason)).toEqual(['removed-by-extension', 'removed-by-extension']);
  expect(
    entries
      .filter(({ trigger }) => trigger.kind === 'forced')
      .map(({ uid }) => uid)
      .sort(),
  ).toEqual([-1, 2]);
});

test('explaining runs no macro, and says so where it would have to', async () => {
  const entries = [keyed('{{incvar::n}}', 'Counted.'), keyed('{{char}}', 'Named.')];
  await tab.play({ entries, card: { description: '{{incvar::card}}' }, chat: ['1 2 3 4 5 6 7 8 9'] }, false);
  const variables = () => tab.run(() => st().chatMetadata.variables);
  const before = await variables();
  expect(rowsOf(await tab.report())).toMatchObject({
    0: { sent: true, trigger: { kind: 'unknown' } },
    1: { trigger: { key: '{{char}}' } },
  });
  expect(await variables()).toEqual(before);
});

test('a forced entry that wins only its second roll is sent, and triggers nothing', async () => {
  const prepare = async () => {
    const { entries } = await st().loadWorldInfo('Book');
    const forced = { ...entries[0], world: 'Book', probability: 0 };
    await st().eventSource.emit('worldinfo_force_activate', [forced]);
    listen('worldinfo_scan_done', () => (forced.probability = 100));
  };
  const entries = [
    keyed('never', 'A pig.'),
    entry(BEFORE, 'An ant.'),
    keyed('ant', 'A bee.'),
    keyed('pig', 'Oink.'),
  ];
  await tab.play({ entries, prepare }, true);
  expect(rowsOf(await tab.report())).toMatchObject({
    0: { sent: true, trigger: { kind: 'forced' } },
    3: { reason: 'no-match' },
  });
});

test('two entries with one uid each get their row', async () => {
  const entries = [
    keyed('wolf', 'First, by the moon.'),
    keyed('wolf', 'Second.', { uid: 0, order: 1 }),
    keyed('moon', 'Third.', { uid: 0, order: 0 }),
  ];
  const { body } = await tab.play({ entries, steps: [{ say: 'A wolf.' }] }, true);
  const report = await tab.report();
  expect(body.prompt).toContain('Second.');
  expect([...report.entries, ...report.inactive].map(({ name, reason }) => [name, reason])).toEqual([
    ['Entry 1', null],
    ['Entry 0', 'same-uid'],
    ['Entry 2', 'same-uid'],
  ]);
});

test('content that is a number is named as what stopped the whole scan', async () => {
  await tab.play({ entries: [entry(BEFORE, 'Lore.'), entry(BEFORE, 1984)] }, true);
  const blamed = { reason: 'unreadable-entry', entry: { world: 'Book', uid: 1 } };
  expect(await tab.report()).toMatchObject({ entries: [], inactive: [blamed, blamed] });
});

test('a key in the reasoning, or in a variable of the short form, is explained', async () => {
  const prepare = () => {
    st().chat[0].extra.reasoning = 'I smell a wolf.';
    st().chatMetadata.variables.town = 'Dover';
    st().powerUserSettings.reasoning.add_to_prompts = true;
    return () => (st().powerUserSettings.reasoning.add_to_prompts = false);
  };
  const entries = [keyed('wolf', 'Howls.'), keyed('{{.town}}', 'Cliffs.')];
  await tab.play({ entries, prepare, power: NEW_MACROS, steps: [{ say: 'To Dover.' }] }, false);
  expect(rowsOf(await tab.report())).toMatchObject({
    0: { trigger: { via: 'reasoning', message: 0 } },
    1: { trigger: { kind: 'key', message: 1 } },
  });
});

test('a key that would freeze the page is given up in a worker, and the next regex still runs', async () => {
  const key = '/(\\w+-?)+-sama/';
  const entries = [keyed(key, 'Bows.'), entry(BEFORE, `Id: ${'a1'.repeat(40)}`), keyed('/go o./i', 'Went.')];
  await tab.play({ entries, worldInfo: { world_info_recursive: false } }, false);
  // In the page, that search would outlast the test.
  expect(rowsOf(await tab.report())).toMatchObject({
    0: { reason: 'no-match', gaveUp: key },
    2: { trigger: { kind: 'key', message: 1 } },
  });
  expect(await tab.readRows(['Entry 0'])).toEqual([expect.stringContaining('too slow to test')]);
});
