import { expect, test } from 'vitest';
import { EntryCures, fieldsOf } from '../../../src/inspector/books/cures/for-entry';
import { SETUP } from '../../support/scenes/plain-scene.js';
import { answersFrom, scanRecord } from '../../support/scenes/records.js';

const OLD = ['One.', 'Two.'];
const WOLF = { keys: ['wolf'] };
const naming = (text, more) => ({ constant: true, text, ...more });

function advice(entry, said, { others = [], cause, mandatory = [], ...more } = {}) {
  const record = scanRecord({ entries: [entry, ...others], said, ...more });
  const answers = answersFrom();
  return answers.settle(() =>
    new EntryCures(record, { ...SETUP, mandatory }, answers).find(record.entries[0].lore, cause),
  );
}
async function fixes(...args) {
  const cure = await advice(...args);
  return cure && fieldsOf(cure.change);
}
const own = (fields) => ({ entries: [{ world: 'Book', uid: 0, ...fields }] });

test('for a key that has slid out of the scan, it gives a change that lasts, with its price', async () => {
  expect(await advice(WOLF, ['A wolf.', 'A wolf.', ...OLD])).toEqual({
    change: own({ constant: true }),
    tokens: 5,
    letsIn: 0,
    drops: 0,
  });
});

test.each([
  [{ wholeWords: true }, ['constant']],
  [{ probability: 50 }, ['probability', 'constant']],
  [{ effects: { delay: 2 } }, ['delay', 'constant']],
  [{ text: 'x'.repeat(1000) }, ['ignoreBudget', 'constant']],
  [{ probability: 50, disabled: true }, undefined],
])('with %j in the way too, it names %j', async (fields, expected) => {
  expect(await fixes({ ...WOLF, ...fields }, ['Wolfs.', ...OLD])).toEqual(expected);
});

test('an entry that would fire and still have no place is told of both', async () => {
  const { unplaced } = await advice({ lore: { position: 'unknown' } }, OLD);
  expect(unplaced).toMatchObject({ uid: 0, reason: 'unknown' });
  expect(await advice({}, OLD)).not.toHaveProperty('unplaced');
});

test('it says nothing if the key is nowhere, or the entry needs nothing', async () => {
  expect([await fixes({ ...WOLF, recursionLevel: 1 }, OLD), await fixes(WOLF, ['A wolf.'])]).toEqual([
    undefined,
    undefined,
  ]);
});

test('a hidden message is to be unhidden only if the scan would then reach it', async () => {
  const said = [
    { text: 'One.', index: 1 },
    { text: 'Two.', index: 2 },
  ];
  const hiddenAt = (index) =>
    fixes(WOLF, said, { chat: [{ index, text: 'A wolf.', hidden: true }], cause: 'not-scanned' });
  expect([await hiddenAt(3), await hiddenAt(0)]).toEqual([['unhide'], ['constant']]);
});

test('a global change says how many others it lets in, and how many the budget then drops', async () => {
  const others = [
    naming('A wolf, a fox and an owl.'),
    { keys: ['fox'] },
    { keys: ['owl'], text: 'x'.repeat(1000) },
  ];
  expect(await advice(WOLF, OLD, { others, recursive: false, passes: [[1]] })).toEqual({
    change: { settings: { world_info_recursive: true } },
    tokens: 5,
    letsIn: 2,
    drops: 1,
  });
});

test('it does not rest on a roll', async () => {
  const blocked = { ...WOLF, nonRecursable: true };
  expect(await fixes(blocked, OLD, { others: [naming('A wolf.')], passes: [[1], []] })).toEqual([
    'excludeRecursion',
  ]);
  expect(
    await fixes(blocked, OLD, { others: [naming('A wolf.', { probability: 90 })], passes: [[1], []] }),
  ).toBeUndefined();
  expect(
    await fixes({ ...WOLF, group: 'g' }, ['A wolf.', ...OLD], { others: [naming('Lore.', { group: 'g' })] }),
  ).toEqual(['group', 'constant']);
});

test('it raises the budget only by settings that hold it down, and only if the context allows', async () => {
  const scene = (size) => ({
    others: [naming('A wolf.'), naming('x'.repeat(size))],
    passes: [[1, [2, 'budget']]],
  });
  expect((await advice(WOLF, OLD, scene(1500))).change).toEqual({ settings: { world_info_budget: 39 } });
  expect(await advice(WOLF, OLD, scene(5000))).toBeUndefined();
});

test('it mends the cause that the row names, though any edit would end a cooldown', async () => {
  const scene = { card: [{ field: 'description', text: 'A wolf.' }], cause: 'cooldown' };
  expect(await fixes({ ...WOLF, effects: { cooldown: 4 } }, ['A wolf.'], scene)).toEqual(['cooldown']);
});

test('it offers no change that would leave the context no room for the card and the last messages', async () => {
  const withCard = (size) =>
    advice(naming('x'.repeat(3000)), OLD, { mandatory: ['x'.repeat(size)], cause: 'budget' });
  expect(await withCard(890)).toMatchObject({ change: own({ ignoreBudget: true }) });
  expect(await withCard(891)).toEqual({ needs: 3000, room: 2999 });
});

test.each([
  ['/Маяк/g', 'Я вижу маяк.', 'letter-case', '/Маяк/gi'],
  ["king's", 'The king’s road.', 'spelling', 'king’s'],
])(
  'for the key %s and the message %s, it gives the key that would match',
  async (key, said, cause, better) => {
    expect((await advice({ keys: [key] }, [said], { cause })).change).toEqual(own({ key: [key, better] }));
  },
);
