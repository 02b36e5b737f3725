import { beforeEach, describe, expect, test } from 'vitest';
import { example } from '../../support/docs.js';
import { pairsIn, promptOf } from '../../support/promise.js';
import {
  AFTER,
  BEFORE,
  CROWDED,
  DEPTH,
  entry,
  EVERY_POSITION,
  EXAMPLES_TOP,
  NOTE_TOP,
  OUTLET,
} from '../../support/scenes/scenes.js';
import { sharedTab } from '../../support/session.js';

const tab = await sharedTab();

const outcomes = async () =>
  Object.fromEntries(
    (await tab.report()).entries.map(({ name, sent, reason }) => [name, sent ? 'sent' : reason]),
  );

/** Each entry's title is the outcome that it should have. */
const titled = (title, position, content, more) => entry(position, content, { comment: title, ...more });
const expectTitlesToHold = async ({ entries }) =>
  expect(await outcomes()).toEqual(
    Object.fromEntries(entries.map(({ comment }) => [comment, comment.split(' ')[0]])),
  );

describe.each([
  ['chat', true],
  ['chat', false],
  ['instruct', true],
  ['instruct', false],
])('in %s mode with wrapping %s', (mode, wrapping) => {
  beforeEach(() => tab.connect(mode));

  test('each entry that a scan or a setting kept out has its reason', async () => {
    const scene = {
      entries: [
        titled('sent', BEFORE, 'Kept.', { order: 200 }),
        titled('probability', BEFORE, 'Unlucky.', { probability: 0, order: 200 }),
        titled('budget', BEFORE, 'Far too long. '.repeat(200), { order: 1 }),
        titled('removed-by-extension', BEFORE, 'Taken.'),
        titled('empty by macros', BEFORE, '{{setvar::a::1}}'),
        titled('empty by regex', BEFORE, 'Erased.'),
        titled('note-off', NOTE_TOP, 'Said aloud.'),
        titled('outlet-unnamed', OUTLET, 'Nameless.', { outletName: '' }),
        titled('outlet-unused', OUTLET, 'Unread.', { outletName: 'other' }),
        titled('slot-off', AFTER, 'Said aloud too.'),
        titled('example-dropped', EXAMPLES_TOP, 'Nobody speaks.'),
        titled('sent example', EXAMPLES_TOP, '{{user}}: A question?\n{{char}}: An answer.'),
      ],
      chat: ['Said aloud. Said aloud too. Unread.'],
      worldInfo: { world_info_budget_cap: 200 },
      regex: [{ findRegex: '/Erased./', replaceString: '' }],
      metadata: { note_interval: 0 },
      promptsOff: ['worldInfoAfter'],
      story: '{{wiBefore}}',
      prepare: () => listen('worldinfo_scan_done', ({ activated }) => activated.entries.delete('Book.3')),
    };
    await tab.play(scene, wrapping);
    await expectTitlesToHold(scene);
    const { budget, entries } = await tab.report();
    expect(budget).toBe(200);
    expect(
      Object.fromEntries(
        entries.filter((each) => each.emptiedBy).map(({ uid, emptiedBy }) => [uid, emptiedBy]),
      ),
    ).toEqual({ 4: 'macros', 5: 'regex' });
  });

  test('a full context and examples that are off are told apart', async () => {
    const example = '{{user}}: A question?\n{{char}}: An answer.';
    const full = {
      ...CROWDED,
      entries: [
        titled('sent', DEPTH, 'Near.'),
        titled('context-full at depth', DEPTH, 'Too big for what is left. '.repeat(300), {
          depth: 30,
          ignoreBudget: true,
        }),
        titled('context-full example', EXAMPLES_TOP, `{{user}}: ${'A long question? '.repeat(500)}`, {
          ignoreBudget: true,
        }),
      ],
    };
    await tab.play(full, wrapping);
    await expectTitlesToHold(full);

    const off = {
      entries: [titled('example-dropped', EXAMPLES_TOP, example)],
      power: { strip_examples: true },
    };
    await tab.play(off, wrapping);
    await expectTitlesToHold(off);
  });

  test('the oldest message that a full request held is known, beside hidden ones', async () => {
    const chat = CROWDED.chat.map((text, index) => (index % 7 === 3 ? { hidden: text } : text));
    const { body } = await tab.play({ ...CROWDED, chat }, wrapping);
    const oldest = Number(/Message (\d+)\./.exec(promptOf(body))[1]);
    expect([oldest > 0, await tab.report()]).toMatchObject([
      true,
      { oldestMessage: oldest, contextSize: 1600 },
    ]);
  });

  test('those sent come in the order of the request, with their final text and its tokens', async () => {
    const scene = { entries: EVERY_POSITION, regex: [{ findRegex: '/well/', replaceString: 'spring' }] };
    const inRequest = [...new Set(pairsIn((await tab.play(scene, true)).body).map(({ uid }) => Number(uid)))];
    await tab.play(scene, wrapping);
    const { entries } = await tab.report();
    expect(entries.map(({ uid, sent }) => sent && uid)).toEqual(inRequest);
    expect(entries.find(({ uid }) => uid === AFTER)).toMatchObject({
      world: 'Book',
      name: 'Entry 1',
      position: 'after',
      content: 'Lore of the spring.',
      // In chat completion, SillyTavern's count would add a message's overhead.
      tokens: mode === 'chat' ? 6 : await tab.run(() => st().getTokenCountAsync('Lore of the spring.')),
      reason: null,
    });
  });
});

describe('the last report', () => {
  beforeEach(() => tab.connect('chat'));

  test('does not take words in the chat for an entry', async () => {
    const scene = { ...CROWDED, entries: [entry(DEPTH, 'Message 40.', { depth: 39 })] };
    await tab.play(scene, true);
    expect((await tab.report()).entries).toMatchObject([{ sent: false, reason: 'context-full' }]);
    await tab.play(scene, false);
    expect((await tab.report()).entries).toMatchObject([{ sent: null }]);
  });

  test('outlasts dry runs, quiet generations and a reload of the chat', async () => {
    await tab.play(
      { entries: [entry(BEFORE, 'Count {{incvar::n}}')], steps: [{}, { type: 'dry' }, { type: 'quiet' }] },
      true,
    );
    expect((await tab.report()).entries).toMatchObject([{ content: 'Count 1', sent: true }]);
    await tab.run(() => st().reloadCurrentChat());
    expect((await tab.report()).entries).toMatchObject([{ content: 'Count 1', sent: true }]);
  });

  test('without tags, is not misled by a message that is hidden, or that a regex script removed', async () => {
    const quote = 'You said:\nLore of the gate.';
    const regex = [{ findRegex: '/^Quote[^]*/', replaceString: 'Fine.', placement: [2] }];
    await tab.play(
      { entries: [entry(BEFORE, 'Lore of the gate.')], chat: [`Quote. ${quote}`, { hidden: quote }], regex },
      false,
    );
    expect((await tab.report()).entries).toMatchObject([{ sent: true }]);

    await tab.play(
      { ...CROWDED, entries: [entry(BEFORE, 'Lore of the gate.')], chat: [quote, ...CROWDED.chat] },
      false,
    );
    expect((await tab.report()).entries).toMatchObject([{ sent: true }]);
  });

  test.each([true, false])(
    "finds examples in the story string, and an outlet in Claude's prefill (wrapping: %s)",
    async (wrapping) => {
      await tab.connect('text');
      await tab.play(
        {
          entries: [entry(EXAMPLES_TOP, '{{user}}: A question?')],
          story: '{{mesExamples}}',
          power: { strip_examples: true },
        },
        wrapping,
      );
      expect((await tab.report()).entries).toMatchObject([{ sent: true }]);

      await tab.connect('chat', { source: 'claude' });
      const entries = [entry(OUTLET, 'Law.'), entry(DEPTH, 'Deep.')];
      const { body } = await tab.play(
        { entries, main: 'Tell.', preset: { assistant_prefill: 'I obey: {{outlet::rules}}' } },
        wrapping,
      );
      expect(JSON.stringify(body.messages.at(-1))).toContain('I obey: Law.');
      expect((await tab.report()).entries).toMatchObject([
        { uid: 1, sent: true },
        { uid: 0, sent: true },
      ]);
    },
  );

  test('is empty with no books, even after a scan that had some', async () => {
    await tab.play({ entries: EVERY_POSITION, steps: [{ type: 'dry' }] }, true);
    await tab.play({ books: {} }, true);
    expect(await tab.report()).toMatchObject({ entries: [], budget: null });
  });

  test('knows that instruct mode sends an example with no speaker if no other has one', async () => {
    await tab.connect('instruct');
    await tab.play({ entries: [entry(EXAMPLES_TOP, 'Nobody speaks.')] }, false);
    expect((await tab.report()).entries).toMatchObject([{ sent: true }]);
  });

  test.each([
    ['chat', entry(EXAMPLES_TOP, 'Prose.<START>{{user}}: [Lore'), null],
    ['instruct', entry(EXAMPLES_TOP, 'Prose of {{char}}: cut.\n{{char}}: Said.'), true],
    ['text', entry(DEPTH, '{{char}}:', { without: ['depth'] }), null],
    ['chat', entry(DEPTH, 'Start a new Chat', { without: ['depth'] }), null],
  ])("without tags, is not misled by SillyTavern's own edits in %s mode: %j", async (mode, one, sent) => {
    await tab.connect(mode);
    await tab.play({ entries: [one], preset: { wi_format: '[Lore: {0}]' } }, false);
    expect((await tab.report()).entries).toMatchObject([{ sent }]);
  });

  test('counts tokens only when it is asked for', async () => {
    await tab.connect('text');
    const counted = [];
    const note = (request) =>
      request.url().includes('/api/tokenizers/') && counted.push(request.postDataJSON().text);
    tab.page.on('request', note);
    await tab.play({ entries: [entry(BEFORE, 'Never counted before.')], power: { tokenizer: 3 } }, true);
    expect(counted).not.toEqual([]);
    expect(counted).not.toContain('Never counted before.');
    await tab.report();
    tab.page.off('request', note);
    expect(counted).toContain('Never counted before.');
  });
});

describe.each([true, false])('selectLore with wrapping %s', (wrapping) => {
  beforeEach(() => tab.connect('text'));

  test('returns the chosen lore bare, and runs its macros, and leaves the note and the report alone', async () => {
    const books = {
      Wanted: [
        entry(BEFORE, 'First {{getvar::n}}', { order: 1 }),
        entry(BEFORE, 'Second {{setvar::n::2}}', { order: 2 }),
        entry(AFTER, 'Keyed.', { key: ['wolf'] }),
        entry(NOTE_TOP, 'Noted.'),
      ],
      Other: [entry(BEFORE, 'Unwanted.')],
    };
    await tab.play({ books }, wrapping);
    const snapshot = () =>
      tab.run(async () => [JSON.stringify(st().extensionPrompts), await LorebookWrapper.lastReport()]);
    const before = await snapshot();
    await tab.run(() => (st().chatMetadata.variables = {}));

    const [chosen, all] = await tab.run(() =>
      Promise.all([
        LorebookWrapper.selectLore(['A wolf.'], 9999, ({ world }) => world === 'Wanted'),
        LorebookWrapper.selectLore(['A wolf.'], 9999, () => true),
      ]),
    );
    expect(await snapshot()).toEqual(before);
    expect(await tab.run(() => st().chatMetadata.variables)).toEqual({ n: '2' });
    expect(chosen.text).toBe('First 2\nSecond Keyed.');
    expect(chosen.entries.map(({ position }) => position).sort()).toEqual([
      'after',
      'before',
      'before',
      'note-top',
    ]);
    await tab.wrap(false);
    expect(all.text).toBe(
      await tab.run(async () => (await st().getWorldInfoPrompt(['A wolf.'], 9999, true)).worldInfoString),
    );
    await expect(tab.run(() => LorebookWrapper.selectLore('A wolf.', 9999))).rejects.toThrow(
      'array of strings',
    );
  });

  test('works after SillyTavern has dropped its stored prompts, and stores none', async () => {
    await tab.play({ entries: [entry(BEFORE, 'Lore.'), entry(NOTE_TOP, 'Noted.')] }, wrapping);
    // An edit of the card in a new chat does the same.
    await tab.run(() => st().clearChat());
    expect((await tab.run(() => LorebookWrapper.selectLore([], 9999))).text).toBe('Lore.');
    expect(await tab.run(() => Object.keys(st().extensionPrompts))).not.toContain('2_floating_prompt');
  });
});

test('with wholeChat, selectLore scans all that it is given, and says which entries are constant', async () => {
  const keyed = (more) => entry(BEFORE, 'Lore.', { key: ['wolf'], ...more });
  const entries = [
    keyed(),
    keyed({ scanDepth: 1 }),
    keyed({ scanDepth: 0 }),
    keyed({ delay: 20 }),
    keyed({ key: ['/\\x01A wolf/'] }),
    keyed({ key: ['On. On.'] }),
    entry(BEFORE, 'Rules.'),
  ];
  await tab.arrange({ entries });
  const select = (options) =>
    tab.run(async (options) => {
      const chat = [...Array(19).fill('On.'), 'A wolf.'];
      const seen = [];
      const { entries } = await LorebookWrapper.selectLore(
        chat,
        9999,
        (each) => seen.push(each.constant),
        options,
      );
      return entries.map(({ uid, constant }, at) => [uid, constant, seen[at]].join()).sort();
    }, options);
  expect(await select()).toEqual(['6,true,true']);
  expect(await select({ wholeChat: true })).toEqual([
    ...[0, 1, 3, 4].map((uid) => `${uid},false,false`),
    '6,true,true',
  ]);
  for (const options of [true, { wholechat: true }, { wholeChat: 'yes' }])
    await expect(select(options)).rejects.toThrow('such as { wholeChat: true }');
});

test("the manual's example of selectLore runs as it is printed", async () => {
  const books = {
    'Gull Point': [
      entry(BEFORE, 'Wanted.', { key: ['newest'] }),
      entry(BEFORE, 'Asleep.', { key: ['wolf'] }),
    ],
    Other: [entry(BEFORE, 'Unwanted.')],
  };
  await tab.arrange({ books });
  expect(
    await tab.run(`(async () => { ${example('reports.md', 'js')} return { text, entries }; })()`),
  ).toMatchObject({ text: 'Wanted.', entries: [{ world: 'Gull Point', uid: 0, content: 'Wanted.' }] });
});
