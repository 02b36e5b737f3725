// The rules of SillyTavern's scan that decide who takes part, and in which order.
import { expect, test } from 'vitest';
import { readBooks } from '../../../../src/inspector/scan/data/books';
import { recordOf } from '../../../../src/inspector/scan/chat/player';
import { replayOf, playerOf } from '../../../support/scenes/plain-scene.js';

const triggeredIn = async (entries, said, more) =>
  (await replayOf(playerOf({ entries, said, ...more }))).turns.at(-1).triggered;
/** The uids that the last turn sent. */
const sentOf = async (...args) =>
  (await triggeredIn(...args)).flatMap(({ entry, fate }) => (fate === 'sent' ? entry.lore.uid : []));
const readGlobal = (global, speaker) =>
  readBooks({ global, character: [], chat: [], persona: [] }, {}, speaker).entries;
const read = (entry, speaker) => readGlobal([{ uid: 0, ...entry }], speaker)[0];

test.each([
  ['evenly', 0, 'chat persona character9 global5 character2 global1'],
  ["the character's first", 1, 'chat persona character9 character2 global5 global1'],
  ['global first', 2, 'chat persona global5 global1 character9 character2'],
])('with the strategy "%s", books take their turns by link and then by Order', (_, strategy, expected) => {
  const book = (world, ...orders) =>
    orders.map((order, uid) => ({ world, uid, order, comment: `${world}${order || ''}` }));
  const linked = {
    global: book('global', 1, 5),
    character: book('character', 2, 9),
    chat: book('chat', 0),
    persona: book('persona', 0),
  };
  const { entries } = readBooks(linked, { world_info_character_strategy: strategy });
  expect(entries.map(({ lore }) => lore.name).join(' ')).toBe(expected);
});

test('entries that share a uid are told apart, and share one slot', () => {
  const entries = readGlobal([7, 7, 8, 7].map((uid) => ({ world: 'Book', uid })));
  expect(entries.map(({ lore, slot }) => [lore.twin, slot])).toEqual([
    [undefined, 'Book.7'],
    [1, 'Book.7'],
    [undefined, 'Book.8'],
    [2, 'Book.7'],
  ]);
});

test.each([
  [{ names: ['bo'] }, false],
  [{ names: ['cy', 'di'] }, true],
  [{ names: ['cy', 'bo'], isExclude: true }, true],
  [{ names: ['cy'], isExclude: true }, false],
  [{ names: ['bo'], tags: ['dwarf'] }, true],
  [{ names: [], tags: ['elf'] }, false],
  [{ tags: ['elf'], isExclude: true }, true],
])('the character filter %j keeps an entry from Bo the elf: %s', (characterFilter, expected) => {
  expect(read({ characterFilter }, { file: 'bo', tags: ['elf'] }).filteredOut).toBe(expected);
});

test.each([
  [{ key: [1066, 0, null, 'a'] }, { keys: ['1066', '', '', 'a'] }],
  [
    { scanDepth: '3', order: '7', group: 5 },
    { scanDepth: 3, order: 7, group: '' },
  ],
  [{ disable: '1' }, { disabled: true }],
  [{ disable: 1 }, { disabled: true }],
  [{ matchScenario: true }, { cardFields: ['scenario'] }],
  [
    { content: '@@activate\nText.\n@@dont_activate' },
    { decorators: ['@@activate'], text: 'Text.\n@@dont_activate' },
  ],
  [{ content: '@@odd\n@@@activate\nText.' }, { decorators: ['@@activate'], text: 'Text.' }],
  [{ content: '@@@activate\nText.' }, { decorators: [], text: 'Text.' }],
  [{ content: '@@activate' }, { decorators: ['@@activate'], text: '@@activate' }],
])('%j is read as %j', (entry, expected) => {
  expect(read(entry)).toMatchObject(expected);
});

const grouped = (entries, more) => entries.map((each) => ({ group: 'g', ...more, ...each }));

test.each([
  [[1, 3, 2], 1],
  [[3, 1, 2], 0],
  [[2, 1, 3], 2],
])('among prioritized entries with the Orders %j, the highest wins in any book', async (orders, winner) => {
  const entries = grouped(
    orders.map((order) => ({ order })),
    { groupOverride: true },
  );
  // Books of another rank put the entries in an order that is not that of their Order.
  const books = new Map(
    playerOf({ entries })
      .scene.books.get('Book')
      .map((each) => [`B${each.uid}`, [each]]),
  );
  const member = { links: { chat: ['B0'], persona: ['B1'], character: ['B2'], global: [] } };
  expect(await sentOf(entries, ['on'], { books, member })).toEqual([winner]);
});

// The rival has two keys in the chat, and wins a tie by its priority.
test.each([
  ['keys that are absent add nothing', { key: ['wolf', 'cat', 'dog'] }, 1],
  [
    'each key of AND ANY adds one',
    { key: ['wolf'], keysecondary: ['fog', 'moon', 'cat'], selectiveLogic: 0 },
    0,
  ],
  [
    'the keys of AND ALL add one each',
    { key: ['wolf'], keysecondary: ['fog', 'moon'], selectiveLogic: 3 },
    0,
  ],
  [
    'the keys of NOT ALL add nothing',
    { key: ['wolf'], keysecondary: ['fog', 'moon', 'cat'], selectiveLogic: 1 },
    1,
  ],
  [
    'an entry without scoring stays in',
    { key: ['wolf'], useGroupScoring: false, groupOverride: true, order: 200 },
    0,
  ],
])('in Group Scoring, %s', async (_, entry, winner) => {
  const entries = grouped([entry, { key: ['wolf', 'fog'], groupOverride: true }], { useGroupScoring: true });
  expect(await sentOf(entries, ['A wolf, fog and the moon.'])).toEqual([winner]);
});

test("an earlier pass's winner closes its own group alone, however the names are spaced", async () => {
  const entries = [
    { group: 'a', content: 'den' },
    { key: ['den'], group: 'b,a' },
    { key: ['den'], group: 'c' },
  ];
  expect(await sentOf(entries, ['on'])).toEqual([0, 2]);
});

test.each([
  [0, [0]],
  [3, [0]],
  [2, [0]],
  [1, []],
])('with a Max Depth of %i, Min Activations finds %j three messages back', async (depth, expected) => {
  const settings = { world_info_min_activations: 1, world_info_min_activations_depth_max: depth };
  expect(await sentOf([{ key: ['wolf'] }], ['wolf', 'on'], { settings })).toEqual(expected);
});

test('once the budget is used up, only an entry that ignores it gets in', async () => {
  const entries = [{ content: 'x'.repeat(50) }, { content: 'x' }, { content: 'x', ignoreBudget: true }];
  expect(await sentOf(entries, ['on'], { settings: { world_info_budget_cap: 20 } })).toEqual([2]);
});

test('a replay says what brought each entry in, and by which key', async () => {
  const entries = [
    {},
    { key: ['x'], content: '@@activate\nOn.' },
    { key: ['wolf'], content: 'den' },
    { key: ['den'] },
  ];
  expect(
    (await triggeredIn(entries, ['wolf'])).map(({ origin, match, broughtBy }) => [
      origin,
      match?.key,
      broughtBy,
    ]),
  ).toEqual([
    ['constant', undefined, undefined],
    ['constant', undefined, undefined],
    ['chat', 'wolf', undefined],
    ['recursion', 'den', 'Book\n2'],
  ]);
});

/** Plays the turn after five messages, with the effects that the chat has stored for its one entry. */
function playWith(fields, kind, effect) {
  const player = playerOf({ entries: [{ key: ['wolf'], ...fields }], said: ['a', 'b', 'c'] });
  const [turn] = player.scene.replies.slice(-1);
  const [hash] = player.booksOf(turn.member).timed.keys();
  const timedEffects = { [kind]: { 'Book.0': { hash, ...effect }, 'Book.9': null } };
  return player.playAlone(turn, { timedEffects, isUnlimited: true }).scan.entries[0];
}

test.each([
  ['that is running', { sticky: 4 }, 'sticky', { start: 3, end: 7 }, { sticky: 2 }],
  ['that has just ended', { sticky: 4 }, 'sticky', { start: 1, end: 5 }, {}],
  ['of a reply that is being swiped', { sticky: 4 }, 'sticky', { start: 5, end: 9 }, {}],
  ['that is protected', { cooldown: 4 }, 'cooldown', { start: 5, end: 9, protected: true }, { cooldown: 4 }],
  ['that the entry no longer has', { cooldown: 4 }, 'sticky', { start: 3, end: 7 }, {}],
  ['of an entry that was edited', { sticky: 4 }, 'sticky', { start: 3, end: 7, hash: 'old' }, {}],
  ['beside a delay', { delay: 8, sticky: 4 }, 'sticky', { start: 3, end: 7 }, { sticky: 2, delay: 3 }],
])('a stored effect %s', (_, fields, kind, effect, expected) => {
  const { effects, stickyFor } = playWith(fields, kind, effect);
  expect([effects, stickyFor]).toEqual([expected, expected.sticky && 2]);
});

test('a played scan is recorded as a real one is: a lost roll, and a twin that takes the place of its namesake', () => {
  const entries = [{ probability: 0 }, { uid: 5 }, { uid: 5, content: 'Twin.' }];
  const player = playerOf({ entries, said: ['on'] });
  const { passes } = recordOf(player.playAlone(player.scene.replies[0], { isUnlimited: true }));
  expect([...passes[0].candidates.values()].map(({ result, hasLostRoll }) => [result, hasLostRoll])).toEqual([
    ['probability', true],
    ['same-uid', false],
    ['activated', false],
  ]);
  expect(passes.map(({ goesOn, active }) => [goesOn, active.size])).toEqual([
    [true, 1],
    [false, 1],
  ]);
});
