import fc from 'fast-check';
import { expect, test } from 'vitest';
import { usesIn } from '../../../../src/inspector/books/replay/replay';
import { disagreementsWith } from '../../../../src/inspector/scan/chat/agreement';
import { firstSpeakerFor, speakersBefore } from '../../../../src/inspector/scan/chat/first-speaker';
import { trialIn } from '../../../../src/inspector/report/trial';
import { replayOf, playerOf } from '../../../support/scenes/plain-scene.js';
import { answersFrom, scanRecord } from '../../../support/scenes/records.js';

const replay = (scene) => replayOf(playerOf(scene));
/** For each turn, the uids that were sent in the order of their turn, and with a "-" those that were dropped. */
const turnsOf = async (entries, said, more) =>
  (await replay({ entries, said, ...more })).turns.map(({ triggered }) =>
    triggered
      .map(({ entry, droppedFor }) => `${{ budget: '-', place: '?' }[droppedFor] ?? ''}${entry.lore.uid}`)
      .join(' '),
  );
function trial(scene, typed) {
  const player = playerOf(scene);
  const { chat, members } = player.scene;
  const turn = { length: chat.length, member: members[0], type: 'normal', typed };
  return player.answers.settle(() => trialIn(player, turn, undefined).trial);
}
const sized = (size, more) => ({ content: 'x'.repeat(size), ...more });
const capped = (world_info_budget_cap, more) => ({ settings: { world_info_budget_cap, ...more } });
const WOLF = { key: ['wolf'] };

test.each([
  ['sticky', { sticky: 4 }, ['0', '0', '', '0', '0']],
  ['cooldown', { cooldown: 7 }, ['0', '', '', '', '']],
  ['a cooldown that is over', { cooldown: 6 }, ['0', '', '', '0', '']],
  ['a cooldown that begins when sticky ends', { sticky: 3, cooldown: 3 }, ['0', '0', '', '', '']],
  ['delay', { delay: 7 }, ['', '', '', '0', '']],
  ['a longer delay', { delay: 8 }, ['', '', '', '', '']],
])('%s passes from turn to turn', async (_, fields, expected) => {
  expect(await turnsOf([{ ...WOLF, ...fields }], ['wolf', 'on', 'on', 'wolf', 'on'])).toEqual(expected);
});

test("a replay keeps a variable's past only as a guess, and writes to a copy", async () => {
  const player = playerOf({
    entries: [{ content: '{{if .town}}wolf{{/if}}{{incvar::n}}' }, WOLF, { key: ['bear'] }, { key: ['2'] }],
    said: ['on', 'on'],
  });
  const uses = usesIn(await replayOf(player));
  expect(uses.map(({ sent, unfilled }) => [sent, unfilled.size > 0])).toEqual([
    [2, true],
    [2, false],
    [0, false],
    [0, false],
  ]);
  expect(player.scene.macros.local).toEqual({ town: 'Dover' });
});

test('an entry that would bring the count up to the budget is dropped, with all that come after it', async () => {
  const entries = [
    sized(9),
    sized(9, { order: 50 }),
    sized(1, { order: 20 }),
    sized(99, { order: 1, ignoreBudget: true }),
  ];
  expect(await turnsOf(entries, ['on'], capped(20))).toEqual(['0 -1 -2 3']);
  expect(await turnsOf(entries, ['on'], capped(21))).toEqual(['0 1 -2 3']);
});

test('a later pass counts the earlier ones, but not their entries that prevent recursion', async () => {
  const entries = (preventRecursion) => [
    { content: 'wolf' },
    sized(50, { preventRecursion }),
    sized(50, WOLF),
  ];
  expect(await turnsOf(entries(false), ['on'], capped(80))).toEqual(['0 1 -2']);
  expect(await turnsOf(entries(true), ['on'], capped(80))).toEqual(['0 1 2']);
});

test('sums of single counts decide as counts of the joined text would', async () => {
  const count = (text) => Math.ceil(text.length / 3.35) + 4;
  const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 25, size: 'max' });
  const decidesAlike = fc.asyncProperty(sizes, fc.integer({ min: 5, max: 200 }), async (all, cap) => {
    const entries = all.map((size) => sized(size, { preventRecursion: true }));
    const fitting = all.filter(
      (_, at) =>
        count(
          entries
            .slice(0, at + 1)
            .map(({ content }) => `${content}\n`)
            .join(''),
        ) < cap,
    );
    const { turns } = await replay({ entries, said: ['on'], count, ...capped(cap) });
    expect(turns[0].triggered.filter(({ fate }) => fate === 'sent')).toHaveLength(fitting.length);
  });
  await fc.assert(decidesAlike, { seed: 25, numRuns: 150 });
});

test('far from the budget, each text is counted once however often it fires', async () => {
  const counted = [];
  await replay({
    entries: [sized(5), sized(7, WOLF), sized(9, { key: ['never'] })],
    said: Array(30).fill('wolf'),
    counted,
  });
  // The last one finds what a joint costs.
  expect(counted.slice(0, -1)).toEqual(['xxxxx', 'xxxxxxx']);
});

test.each([
  ['recursion', {}, '0 1 2'],
  ['no recursion', { world_info_recursive: false }, '0'],
  ['two steps', { world_info_max_recursion_steps: 2 }, '0 1'],
  ['Min Activations', { world_info_min_activations: 4 }, '0 1 2 3 4'],
  ['Min Activations that are met', { world_info_min_activations: 3 }, '0 1 2'],
  ['Max Depth', { world_info_min_activations: 4, world_info_min_activations_depth_max: 1 }, '0 1 2'],
])('with %s, the scan goes as far as SillyTavern would', async (_, settings, expected) => {
  const entries = [
    { ...WOLF, content: 'den' },
    { key: ['den'], content: 'cub' },
    { key: ['cub'] },
    { key: ['old'], content: 'moss' },
    { key: ['moss'] },
  ];
  expect((await turnsOf(entries, ['old', 'wolf'], { settings }))[1]).toBe(expected);
});

test('an entry that is delayed until a level of recursion waits for it', async () => {
  const entries = [{ delayUntilRecursion: 2 }, { delayUntilRecursion: 1 }, {}];
  expect(await turnsOf(entries, ['on'])).toEqual(['2 1 0']);
});

test('a sticky entry takes its turn first, and needs no roll', async () => {
  const entries = [{ order: 200 }, { ...WOLF, sticky: 9 }];
  expect(await turnsOf(entries, ['wolf', 'on'])).toEqual(['0 1', '1 0']);
  const lucky = await turnsOf([{ probability: 30, sticky: 99 }], Array(20).fill('on'));
  expect(lucky.join()).toMatch(/^,*0(,0)+$/);
});

test.each([
  [
    'the highest Order among the prioritized',
    [{ groupOverride: true, order: 1 }, { groupOverride: true, order: 2 }, { order: 3 }],
    '1',
  ],
  [
    'the best score',
    [WOLF, { key: ['wolf', 'fog'] }].map((each) => ({ ...each, useGroupScoring: true })),
    '1',
  ],
  [
    'a filter key that adds to the score',
    [WOLF, { ...WOLF, keysecondary: ['fog'], selectiveLogic: 3 }].map((each) => ({
      ...each,
      useGroupScoring: true,
    })),
    '1',
  ],
  ['the one that came in an earlier pass', [{ content: 'den' }, { key: ['den'], groupOverride: true }], '0'],
  ['the one with any weight', [{ groupWeight: 0 }, {}], '1'],
])('in an inclusion group, %s wins', async (_, entries, expected) => {
  expect(
    await turnsOf(
      entries.map((each) => ({ ...each, group: 'g' })),
      ['A wolf in fog.'],
    ),
  ).toEqual([expected]);
});

test('an entry that loses in two groups takes the last of the pass with it, as in SillyTavern', async () => {
  const entries = [
    { group: 'a, b' },
    { group: 'a', groupOverride: true },
    { group: 'b', groupOverride: true },
    {},
  ];
  expect(await turnsOf(entries, ['on'])).toEqual(['1 2']);
});

test('dice fall the same in two replays and as often as their odds say, and a lost roll is not counted', async () => {
  const scene = {
    entries: [{ probability: 25 }, { group: 'g', groupWeight: 300 }, { group: 'g' }],
    said: Array(400).fill('on'),
  };
  const [first, second] = await Promise.all([replay(scene), replay(scene)]);
  expect(second).toEqual(first);
  expect(usesIn(first).map(({ triggered }) => Math.round(triggered.size / 50))).toEqual([2, 6, 2]);
});

test('the note is scanned, and has a place, only when it is due', async () => {
  const member = { prompts: [{ field: 'note', text: 'A wolf.', scanned: true }] };
  expect(await turnsOf([{ position: 2 }, WOLF], ['a', 'b', 'c'], { member, noteInterval: 2 })).toEqual([
    '?0',
    '0 1',
    '?0',
  ]);
});

test('regex scripts rewrite the typed message, the scanned messages at their depths, and the lore', async () => {
  const script = (findRegex, replaceString, placement, more) => ({
    findRegex,
    replaceString,
    placement,
    promptOnly: true,
    ...more,
  });
  const scripts = [
    script('/dog/', 'wolf', [1], { promptOnly: false }),
    script('/wolf/g', 'fox', [1], { minDepth: 1 }),
    script('/old/', 'new', [1], { maxDepth: 1 }),
    script('/(L)(?<rest>ore)/', '[{{match}} $1 $<rest> {{user}}]', [5], { trimStrings: ['r'] }),
    script('/{{char}}|\\./g', '', [5], { substituteRegex: 2 }),
    script('/./', '!', [5], { disabled: true }),
  ];
  const entries = [
    { ...WOLF, content: 'Lore.Bo' },
    { key: ['old fox'], scanDepth: 3 },
  ];
  expect((await trial({ entries, said: ['old wolf'], member: { scripts } }, 'dog')).entries).toMatchObject([
    { uid: 1, trigger: { message: 0 } },
    { content: '[Loe L oe Ann]', trigger: { excerpt: 'wolf' } },
  ]);
});

test('hidden messages are passed over, and reasoning is scanned if it is added to prompts', async () => {
  const chat = [
    { mes: 'So.', reasoning: 'A wolf.' },
    { mes: 'A fox.', isHidden: true },
  ];
  const scene = (most) => ({
    entries: [WOLF, { key: ['fox'] }],
    chat,
    reasoning: { most, prefix: '<', suffix: '>' },
  });
  expect((await trial(scene(1))).entries).toMatchObject([
    { trigger: { via: 'reasoning', excerpt: '<A wolf.>So.' } },
  ]);
  expect((await trial(scene(0))).inactive).toMatchObject([{ hint: null }, { cause: 'hidden' }]);
});

test('a row has only the unknown macros of its own keys and text', async () => {
  const entries = [{ content: '{{random::wolf::fox}}' }, WOLF, { key: ['bear'] }, { key: ['{{mine}}'] }];
  const { entries: fired, inactive } = await trial({ entries }, 'Hi.');
  expect([...fired, ...inactive].map(({ unfilled }) => unfilled)).toEqual([
    ['{{random::wolf::fox}}'],
    undefined,
    undefined,
    ['{{mine}}'],
  ]);
});

test('a turn knows which macros its scan could not read, and which entries its dice decided about', () => {
  const member = {
    prompts: [
      { field: 'note', text: '{{note}}', scanned: true },
      { field: 'other', text: '{{unscanned}}', scanned: false },
    ],
    wholeCard: ['scenario', 'description'].map((field) => ({ field, text: `{{${field}}}` })),
  };
  const entries = [
    { probability: 50, content: 'Lore.', matchScenario: true },
    { probability: 0 },
    { ...WOLF, probability: 50, content: '{{unfired}}' },
    { group: 'g' },
    { group: 'g' },
    { content: '{{persona}}' },
  ];
  const player = playerOf({ entries, member });
  const turn = { length: 0, member: player.scene.members[0], type: 'normal', typed: '{{typed}}' };
  const { macros, rolled } = player.playAlone(turn, {}).unknowns;
  expect(macros).toEqual(['{{typed}}', '{{scenario}}', '{{note}}', '{{persona}}']);
  expect(rolled.map(({ lore }) => lore.uid).sort()).toEqual([0, 3, 4]);
});

test("a variable that the card's examples set is there for the scan", async () => {
  const member = { wholeCard: [{ text: '{{setvar::m::wolf}}{{if 0}}{{setvar::m::bear}}{{/if}}' }] };
  expect((await trial({ entries: [{ content: '{{.m}}' }], member }, 'Hi.')).entries).toMatchObject([
    { content: 'wolf' },
  ]);
});

test.each([
  ['a key with escaped braces', [{ key: ['\\{wolf\\}'] }], '0'],
  ["a key with the group's names", [{ key: ['{{group}}'] }, { key: ['<GROUP>'] }], '0 1'],
  [
    'a regex at depth 0',
    [
      { key: ['/.*/'], scanDepth: 0 },
      { key: ['/.+/'], scanDepth: 0 },
    ],
    '0',
  ],
  [
    'a filter that names no logic, which adds no score',
    [
      { ...WOLF, keysecondary: ['Bo'] },
      { ...WOLF, groupOverride: true },
    ].map((each) => ({ ...each, group: 'g', useGroupScoring: true })),
    '1',
  ],
])('%s is read as SillyTavern reads it', async (_, entries, expected) => {
  expect(await turnsOf(entries, ['Bo sees a {wolf}.'])).toEqual([expected]);
});

test.each([
  ['natural', 'Well, Di? And you, cy?', 'Cy Young', false],
  ['natural', 'Cyan.', 'Bo', true],
  ['list', 'Cy?', 'Bo', false],
  ['pooled', 'Cy?', 'Bo', true],
])(
  'in a group with the %s order, %j is answered by %s (an assumption: %s)',
  (replyOrder, text, name, isAssumed) => {
    const members = [{ name: 'Bo' }, { name: 'Cy Young' }, { name: 'Di', isMuted: true }];
    expect(firstSpeakerFor(text, { members, replyOrder })).toEqual({ member: { name }, isAssumed });
  },
);

test.each([
  ['list', 'Hi.', ['Al']],
  ['natural', 'Bo, and Al?', []],
  ['natural', 'Cy, and Bo?', ['Cy']],
  ['natural', 'Hi.', ['Al', 'Cy']],
  ['pooled', 'Hi.', []],
])('with the %s order and the message %j, Bo may answer after %j', (replyOrder, text, expected) => {
  const members = [{ name: 'Al' }, { name: 'Bo' }, { name: 'Cy' }, { name: 'Di', isMuted: true }];
  expect(speakersBefore(members[1], text, { members, replyOrder }).map(({ name }) => name)).toEqual(expected);
});

test('a difference that an unknown macro may explain is no disagreement, but a forced entry is', async () => {
  const entries = [{ constant: true, text: '{{persona}}' }, { keys: ['wolf'] }, { keys: ['owl'] }];
  const passes = [{ uids: [0, 2], forced: new Set(['Book\n2']) }, [1]];
  const answers = answersFrom();
  const record = scanRecord({ entries, said: ['On.'], passes });
  expect(await answers.settle(() => disagreementsWith(record, answers))).toMatchObject([{ uid: 2 }]);
});

test('a real scan disagrees with ours where an entry came, stayed away or read otherwise, but not for its dice', async () => {
  const entries = [
    { constant: true, probability: 50 },
    { keys: ['wolf'] },
    { constant: true },
    { constant: true, lore: { content: 'Edited.' } },
  ];
  const record = scanRecord({ entries, said: ['On.'], passes: [[[0, 'probability'], 1, 3]] });
  const answers = answersFrom();
  expect((await answers.settle(() => disagreementsWith(record, answers))).map(({ uid }) => uid)).toEqual([
    1, 2, 3,
  ]);
});

test('changes are made on a copy, and may give an entry keys that no book had', async () => {
  const player = playerOf({ entries: [sized(2000), WOLF], said: ['A fox.'] });
  const sent = async (each) => usesIn(await replayOf(each)).map((use) => use.sent);
  const changes = {
    settings: { world_info_budget: 60 },
    entries: [{ world: 'Book', uid: '1', key: ['fox'] }],
  };
  expect([await sent(player.with(changes)), await sent(player)]).toEqual([
    [1, 1],
    [0, 0],
  ]);
});

test.each([
  [{ settings: { world_info_budgie: 1 } }, '"world_info_budgie"'],
  [{ settings: { world_info_budget: '45%' } }, 'must be a number'],
  [{ settings: { world_info_recursive: 0 } }, 'true or false'],
  [{ entries: [{ world: 'Book', uid: 9 }] }, 'no entry 9 in "Book"'],
  [{ entries: [{ world: 'Boot', uid: 0 }] }, 'no entry 0 in "Boot"'],
  [{ entries: [{ world: 'Book', uid: 0, disabled: true }] }, 'no field "disabled"'],
  [{ context: '8k' }, 'must be a number above'],
  [{ context: 96 }, "the reply's 96 tokens"],
  [{ setting: {} }, 'not "setting"'],
])('the change %j is refused by name', (changes, message) => {
  expect(() => playerOf({ entries: [{}] }).with(changes)).toThrow(message);
});
