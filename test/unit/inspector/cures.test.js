import { expect, test } from 'vitest';
import { curesFor } from '../../../src/inspector/books/cures/for-chat';
import { figuresOf } from '../../../src/inspector/books/replay/figures';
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

async function curesOf(entries, { room = 3500, ...more } = {}) {
  const player = playerOf({ entries, said: ['wolf', 'on', 'wolf'], ...more });
  const replayWith = (changes) => replayOf(player.with(changes));
  const cures = await curesFor({
    scene: player.scene,
    replay: await replayOf(player),
    room,
    replayWith,
  });
  return cures.map(({ change: { settings, entries: edits }, figures }) => ({
    change: edits ? `${Object.keys(edits[0])[2]} ${edits.map(({ uid }) => uid)}` : settings,
    dropped: [figures.calledFor.dropped, figures.byRecursion.dropped],
  }));
}

test('the figures tell what was called for from what recursion brought, and say how many had no place', async () => {
  const entries = [sized(500, {}, '<0><1>'), sized(100, WOLF), ...places(2, 300), sized(9, { position: 9 })];
  expect(figuresOf(await replayOf(playerOf({ entries, said: ['wolf', 'on'] })))).toEqual({
    calledFor: { sent: 3, dropped: 2 },
    noPlace: { calledFor: 2, byRecursion: 0 },
    byRecursion: { sent: 2, dropped: 2 },
    tokens: 850,
    mostTokens: 900,
    overruns: false,
  });
});

test('a chat in which nothing was dropped gets no cure', async () => {
  expect(await curesOf([sized(900), sized(50, WOLF)])).toEqual([]);
});

test.each([
  [297, 30],
  [298, 31],
])(
  'with a keyed entry of %i, the smallest Context % that is enough comes before an edit',
  async (size, percent) => {
    expect(await curesOf([sized(900), sized(size, WOLF)])).toEqual([
      { change: { world_info_budget: percent }, dropped: [0, 0] },
      { change: 'disable 0', dropped: [0, 0] },
    ]);
  },
);

test('a Budget Cap that holds the budget down is raised, with Context % only if that must be too', async () => {
  const first = async (size) =>
    (await curesOf([sized(400), sized(size, WOLF)], { settings: { world_info_budget_cap: 500 } })).find(
      ({ change }) => change.world_info_budget_cap,
    ).change;
  expect(await first(200)).toEqual({ world_info_budget_cap: 610 });
  expect(await first(700)).toEqual({ world_info_budget: 28, world_info_budget_cap: 1110 });
});

test('where the context has no room for all, the budget goes only as far as the room', async () => {
  const entries = [sized(900), sized(300, { ...WOLF, order: 2 }), sized(900, WOLF)];
  const cures = await curesOf(entries, { room: 1500 });
  expect(cures.at(-1)).toEqual({ change: { world_info_budget: 37 }, dropped: [2, 0] });
  expect(await curesOf(entries, { room: 200 })).toEqual([]);
});

test('switching off the very entry that was dropped is no cure, and neither are over ten edits', async () => {
  expect(await curesOf([sized(10), sized(5000, WOLF)])).toEqual([]);
  expect(await curesOf(Array(30).fill(sized(400)), { room: 1000 })).toEqual([]);
});

test('a flood that costs nothing that was called for is cured without a larger budget', async () => {
  const entries = [sized(100, {}, '<a>'), sized(100, { key: ['<a>'] }, naming(20)), ...places(20, 100)];
  expect(await curesOf(entries)).toEqual([
    { change: { world_info_recursive: false }, dropped: [0, 0] },
    { change: { world_info_max_recursion_steps: 2 }, dropped: [0, 0] },
    { change: 'preventRecursion 0', dropped: [0, 0] },
  ]);
});

test('"Prevent further recursion" is not offered where it would let the lore overrun the budget', async () => {
  const gateways = Array.from({ length: 6 }, (_, at) =>
    sized(150, {}, at < 5 ? `<${2 * at}><${2 * at + 1}>` : '<10>'),
  );
  const entries = [...gateways, ...places(10, 100), sized(600, { key: ['<10>'], order: 1 })];
  expect((await curesOf(entries)).map(({ change }) => change)).toEqual([{ world_info_recursive: false }]);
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
  expect(cures.map(({ change }) => change)).toEqual([
    { world_info_budget: 30 },
    { world_info_budget: 30, world_info_recursive: false },
    'disable 0',
  ]);
});
