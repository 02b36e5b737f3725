import { expect, test } from 'vitest';
import { figuresOf } from '../../../../src/inspector/books/replay/figures';
import { curesOfChat } from '../../../support/scenes/chat-cures.js';
import { replayOf, playerOf } from '../../../support/scenes/plain-scene.js';

// The context has 4,000 tokens, so each step of Context % is 40, and the budget is 1,000.
const sized = (size, more, text = '') => ({ content: text.padEnd(size, 'x'), ...more });
const WOLF = { key: ['wolf'], order: 1 };
const places = (count, size) =>
  Array.from({ length: count }, (_, at) => sized(size, { key: [`<${at}>`], order: 1 }));
const naming = (count) =>
  places(count, 0)
    .map(({ key }) => key)
    .join('');

const found = (entries, more) => curesOfChat(playerOf({ entries, said: ['wolf', 'on', 'wolf'], ...more }));
const briefly = ({ change: { settings, context } }) => ({ ...settings, ...(context && { context }) });
const curesOf = async (...args) => (await found(...args)).map(briefly);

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

test('the budget holds the constants and the ten largest entries', async () => {
  expect(await curesOf([sized(900), sized(110, WOLF), ...places(30, 100)])).toEqual([
    { world_info_budget: 49 },
  ]);
});

test('where entries are small, it holds twice what any turn has needed beside the constants', async () => {
  expect(await curesOf([sized(600), ...Array(20).fill(sized(40, WOLF))])).toEqual([
    { world_info_budget: 58 },
  ]);
});

test('it stops at the highest Context % that leaves the chat a fifth, with no larger context', async () => {
  expect(await curesOf([sized(900), sized(118, WOLF), ...places(10, 400)])).toEqual([
    { world_info_budget: 77 },
  ]);
});

test('a larger context comes only if that Context % still drops lore, and the best without it follows', async () => {
  expect(await curesOf([sized(2000), sized(1200, WOLF)])).toEqual([
    { context: 6144, world_info_budget: 78 },
    { world_info_budget: 77 },
  ]);
  expect(await curesOf([sized(3900)])).toEqual([{ context: 5120, world_info_budget: 78 }]);
});

test('a Budget Cap that holds the budget down is raised, with Context % only if that must be too', async () => {
  const beside = (size) =>
    curesOf([sized(400), sized(size, WOLF)], { settings: { world_info_budget_cap: 500 } });
  expect(await beside(100)).toEqual([{ world_info_budget_cap: 610 }]);
  expect(await beside(400)).toEqual([{ world_info_budget: 31, world_info_budget_cap: 1210 }]);
});

test('an entry with no place gets no cure for the budget', async () => {
  expect(await found([sized(10, { position: 9 })])).toEqual([]);
});

test('where recursion would fill the new budget, it is switched off, and where it would not, it stays on', async () => {
  const naming20 = (size) => curesOf([sized(900, {}, naming(20)), sized(290, WOLF), ...places(20, size)]);
  expect(await naming20(100)).toEqual([{ world_info_recursive: false, world_info_budget: 53 }]);
  expect(await naming20(5)).toEqual([{ world_info_budget: 38 }]);
});

test('recursion is not switched off where that would lose an entry that the chat names', async () => {
  const delayed = sized(9, { ...WOLF, order: 9, delayUntilRecursion: true });
  expect(await curesOf([sized(100, {}, naming(20)), delayed, ...places(20, 100)])).toEqual([
    { world_info_budget: 28 },
  ]);
});

const copiesIn = (world) => ['a', 'b', 'c'].map((text) => sized(200, { ...WOLF, world }, text));

test('a second copy of a book is unlinked, and it is the one that has nothing of its own', async () => {
  const cures = await found([
    ...copiesIn('Shared'),
    sized(9, { ...WOLF, world: 'Shared' }),
    ...copiesIn('Book'),
  ]);
  expect(cures).toMatchObject([
    { copies: { world: 'Book', original: 'Shared', isWholeBook: true, lost: 0 } },
  ]);
});

test('one copied entry is switched off only if that is enough', async () => {
  const books = (size) =>
    ['Book', 'Other'].flatMap((world) => [
      sized(size, { ...WOLF, world }),
      sized(2, { ...WOLF, world }, world),
    ]);
  expect(await found(books(600))).toMatchObject([
    { copies: { isWholeBook: false, entries: [{ text: 'x'.repeat(600) }] } },
  ]);
  expect(await curesOf([sized(1100), ...books(10)])).toEqual([{ world_info_budget: 30 }]);
});

test('with no reply yet, the cure is offered unless the largest entries fit already', async () => {
  const before = (size) => curesOf([sized(500), ...places(12, size)], { said: [] });
  expect([await before(100), await before(40)]).toEqual([[{ world_info_budget: 38 }], []]);
});
