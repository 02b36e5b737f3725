import { expect, test } from 'vitest';
import { adviceFor } from '../../../../src/inspector/books/cures/advice';
import { EntryCures } from '../../../../src/inspector/books/cures/for-entry';
import { trialIn } from '../../../../src/inspector/report/trial';
import { playerOf, replayOf } from '../../../support/scenes/plain-scene.js';

const WOLF = { key: ['wolf'] };
const naming = (content, more) => ({ content, order: 200, ...more });

/** The advice on the first entry's row, in the report of the chat's last reply. */
async function adviceIn(player) {
  const { answers, scene } = player;
  const { trial, record, setup } = await answers.settle(() => trialIn(player, scene.replies.at(-1)));
  const row = [...trial.entries, ...trial.inactive].find(({ uid }) => uid === 0);
  return adviceFor(row, {
    cureFor: (entry) => answers.settle(() => new EntryCures(record, setup, answers).find(entry)),
    replayWith: (change = {}) => replayOf(player.with(change)),
  });
}
const advice = (entry, said, { others = [], ...more } = {}) =>
  adviceIn(playerOf({ entries: [entry, ...others], said, ...more }));
const changeOf = async (...args) => (await advice(...args)).cure?.change;
const own = (fields) => ({ entries: [{ world: 'Book', uid: 0, ...fields }] });

test('for a key beyond Scan Depth, it gives Constant with its price, and a Sticky that would have held', async () => {
  expect(await advice(WOLF, ['A wolf.', 'On.'])).toEqual({
    cure: { change: own({ constant: true }), tokens: 5, letsIn: 0, drops: 0 },
    sticky: 10,
  });
});

test.each([
  [2, ['wolf', 'on'], 10],
  [10, ['wolf', 'on', 'on', 'wolf', 'on', 'on'], 20],
  [50, ['wolf', ...Array(19).fill('on'), 'wolf', ...Array(5).fill('on')], 100],
])('a Sticky of %i that has run out is named, and a longer one is tried', async (sticky, said, longer) => {
  expect(await advice({ ...WOLF, sticky }, said)).toMatchObject({ expiredSticky: sticky, sticky: longer });
});

test('Sticky is not advised if the entry never fired, or if it would not have lasted', async () => {
  expect(await advice({ key: ['So.'] }, ['On.', 'On.'])).not.toHaveProperty('sticky');
  const said = ['wolf', 'on', 'on', 'on', 'wolf', 'on'];
  expect(await advice(WOLF, said)).not.toHaveProperty('sticky');
});

test("for a group's third speaker, the cure is the entry's own Scan Depth", async () => {
  const player = playerOf({ entries: [WOLF], said: ['A wolf.'], settings: { world_info_depth: 2 } });
  const { chat, replies } = player.scene;
  chat.push({ ...chat[1], name: 'Cy' }, chat[1]);
  replies[0].length = 3;
  expect(await adviceIn(player)).toEqual({
    cure: expect.objectContaining({ change: own({ scanDepth: 3 }) }),
  });
});

test.each([
  ['a roll', { probability: 50 }],
  ['the budget', { content: 'x'.repeat(1000) }],
  ['a position with no place', { position: 9 }],
])('with %s in the way too, one change is not enough, and none is advised', async (_, fields) => {
  expect(await changeOf({ ...WOLF, ...fields }, ['A wolf.', 'On.'])).toBeUndefined();
});

test('it says nothing if the key is nowhere or in a hidden message, or the budget is the cause', async () => {
  expect(await advice(WOLF, ['On.'])).toEqual({});
  expect(await advice({ content: 'x'.repeat(1000) }, ['On.'])).toEqual({});
  const player = playerOf({ entries: [WOLF], said: ['A wolf.'] });
  player.scene.chat[0].isHidden = true;
  expect(await adviceIn(player)).toEqual({});
});

test('a global change says how many others it lets in, and how many the budget then drops', async () => {
  const others = [
    naming('A wolf, a fox and an owl.'),
    { key: ['fox'] },
    { key: ['owl'], content: 'x'.repeat(1000) },
  ];
  expect((await advice(WOLF, ['On.'], { others, settings: { world_info_recursive: false } })).cure).toEqual({
    change: { settings: { world_info_recursive: true } },
    tokens: 5,
    letsIn: 2,
    drops: 1,
  });
});

test('it does not rest on a roll', async () => {
  const beside = (other) => changeOf({ ...WOLF, excludeRecursion: true }, ['On.'], { others: [other] });
  expect(await beside(naming('A wolf.'))).toEqual(own({ excludeRecursion: false }));
  expect(await beside(naming('A wolf.', { probability: 99.9 }))).toBeUndefined();
});

test.each([
  [{ key: ['/Маяк/g'] }, 'Я вижу маяк.', '/Маяк/gi'],
  [{ key: ["king's"] }, 'The king’s road.', 'king’s'],
  [{ key: ['dragon'], matchWholeWords: true }, 'Two dragons.', 'dragons'],
])('for %j and the message %j, it gives the key that would match', async (entry, said, better) => {
  expect(await changeOf(entry, ['A dragon.', said])).toEqual(own({ key: [...entry.key, better] }));
});
