import { expect, test } from 'vitest';
import { figuresOf } from '../../../src/inspector/books/replay/figures';
import { curesOfChat } from '../../support/scenes/chat-cures.js';
import { replayOf, playerOf } from '../../support/scenes/plain-scene.js';

// The context has 4,000 tokens, so each step of Context % is 40, and the budget is 1,000.
const sized = (size, more, text = '') => ({ content: text.padEnd(size, 'x'), ...more });
const WOLF = { key: ['wolf'], order: 1 };
const places = (count, size) =>
  Array.from({ length: count }, (_, at) => sized(size, { key: [`<${at}>`], order: 1 }));
const naming = (count) =>
  places(count, 0)
    .map(({ key }) => key)
    .join('');

const found = (entries, { damaged, ...more } = {}) =>
  curesOfChat(playerOf({ entries, said: ['wolf', 'on', 'wolf'], ...more }), damaged);
const briefly = ({ change: { settings, entries, context } }) => ({
  ...settings,
  ...(context && { context }),
  ...(entries && { [Object.keys(entries[0])[2]]: entries.map(({ uid }) => uid) }),
});
const curesOf = async (...args) => (await found(...args)).cures.map(briefly);

test('the figures tell what was called for from what recursion brought, and say how many had no place', async () => {
  const entries = [sized(500, {}, '<0><1>'), sized(100, WOLF), ...places(2, 300), sized(9, { position: 9 })];
  expect(figuresOf(await replayOf(playerOf({ entries, said: ['wolf', 'on'] })))).toEqual({
    calledFor: { sent: 3, dropped: 2 },
    noPlace: { calledFor: 2, byRecursion: 0 },
    byRecursion: { sent: 2, dropped: 2 },
    turnsWithDrops: 2,
    tokens: 850,
    mostTokens: 900,
    overruns: false,
  });
});

test('a chat in which nothing was dropped gets no cure', async () => {
  expect(await curesOf([sized(900), sized(50, WOLF)])).toEqual([]);
});

test('the budget is fitted to a turn with three large entries more, and an edit comes second', async () => {
  const { cures } = await found([sized(900), sized(200, WOLF)]);
  expect(cures.map(briefly)).toEqual([{ world_info_budget: 43 }, { disable: [0] }]);
  expect(cures[0].margin).toEqual({ entries: 3, lore: 1708, messages: 243 });
});

test('where entries are small, it is fitted to one and a half times what any turn has called for', async () => {
  expect((await curesOf([sized(600), ...Array(20).fill(sized(40, WOLF))]))[0]).toEqual({
    world_info_budget: 47,
  });
});

test('a Budget Cap that holds the budget down is raised, with Context % only if that must be too', async () => {
  const first = async (size) =>
    (await curesOf([sized(400), sized(size, WOLF)], { settings: { world_info_budget_cap: 500 } }))[0];
  expect(await first(100)).toEqual({ world_info_budget_cap: 810 });
  expect(await first(200)).toEqual({ world_info_budget: 31, world_info_budget_cap: 1210 });
});

test.each([
  [2500, 'no-margin', 5120],
  [3900, 'too-large', 7168],
])(
  'beside constants of %i, the context has %s, and the cures are a larger one or fewer constants',
  async (size, verdict, context) => {
    const { cures, context: said } = await found([sized(size), sized(200, WOLF)]);
    expect([said, ...cures.map(briefly)]).toMatchObject([verdict, { context }, { disable: [0] }]);
  },
);

test.each([
  ['whose key is in the chat', { key: ['wolf'], constant: true }, {}],
  ['whose name is in the chat', { comment: 'Wolf (the old one)' }, {}],
  ['of a damaged book', {}, { damaged: ['Book'] }],
])('a constant %s is never switched off', async (_, fields, more) => {
  const cures = await curesOf([sized(900, fields), sized(200, { key: ['on'] })], {
    said: ['Wolf', 'on'],
    ...more,
  });
  expect(cures).toEqual([{ world_info_budget: 43 }]);
});

test('an entry with no place gets no cure for the budget', async () => {
  expect(await found([sized(10, { position: 9 })])).toEqual({ cures: [] });
});

test('a flood that costs nothing that was called for is cured without a larger budget', async () => {
  const entries = [sized(100, {}, '<a>'), sized(100, { key: ['<a>'] }, naming(20)), ...places(20, 100)];
  expect(await curesOf(entries)).toEqual([
    { world_info_recursive: false },
    { world_info_max_recursion_steps: 2 },
    { preventRecursion: [0] },
  ]);
});

test('"Prevent further recursion" is not offered where it would let the lore overrun the budget', async () => {
  const gateways = Array.from({ length: 6 }, (_, at) =>
    sized(150, {}, at < 5 ? `<${2 * at}><${2 * at + 1}>` : '<10>'),
  );
  const entries = [...gateways, ...places(10, 100), sized(600, { key: ['<10>'], order: 1 })];
  expect(await curesOf(entries)).toEqual([{ world_info_recursive: false }]);
});

test('recursion is not switched off where that would lose an entry that was called for', async () => {
  const entries = [
    sized(100, {}, naming(20)),
    sized(9, { ...WOLF, order: 9, delayUntilRecursion: true }),
    ...places(20, 100),
  ];
  expect(await curesOf(entries)).toEqual([]);
});

test('where a larger budget lets a flood begin, it is also offered with recursion off', async () => {
  const cures = await curesOf([sized(900, {}, naming(20)), sized(290, WOLF), ...places(20, 100)]);
  expect(cures.slice(0, 2)).toEqual([
    { world_info_budget: 38 },
    { world_info_budget: 38, world_info_recursive: false },
  ]);
});
