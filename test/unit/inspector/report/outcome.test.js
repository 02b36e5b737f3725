import fc from 'fast-check';
import { expect, test } from 'vitest';
import { constantsFillIn, probeOf } from '../../../../src/inspector/books/findings/weight';
import { replaying } from '../../../../src/inspector/books/replay/replay';
import { outcomeOf } from '../../../../src/inspector/report/outcome';
import { trialOf } from '../../../../src/inspector/report/report';
import { recordOf } from '../../../../src/inspector/scan/chat/player';
import { playerOf } from '../../../support/scenes/plain-scene.js';
import { rarely, record } from '../../../support/scenes/random-scenes.js';

const told = ({ id, origin, fate, droppedFor }) =>
  [id.slice('Book\n'.length), origin, droppedFor ?? fate].join(' ');

/** For each turn, the accounts of its report and of its replay. */
function outcomesOf(scene) {
  const player = playerOf({ ...scene, member: { scripts: [] } });
  const { answers } = player;
  return answers.settle(() => {
    const replayed = replaying((text) => answers.tokens.of(text));
    return Array.from(player.play(player.scene.replies, { lookBack: 100 }), (played) => ({
      report: trialOf(recordOf(played), played.setup, undefined, answers.regexes)
        .entries.map(outcomeOf)
        .filter(({ fate }) => fate !== 'lost-roll')
        .map(told)
        .sort(),
      replay: replayed(played).triggered.map(told).sort(),
    }));
  });
}

const large = { content: 'x'.repeat(2000), order: 200 };

test.each([
  ["an Author's Note entry, with the note off", [{ position: 2 }], ['0 constant place']],
  ['two constants that share a uid', [{}, { uid: 0 }], ['0\n1 constant sent', '0 constant place']],
  ['a constant that only sets a variable', [{ content: '{{setvar::a::1}}' }], ['0 constant no-text']],
  [
    'sticky lore that recursion began',
    [
      { key: ['wolf'], content: 'den' },
      { key: ['den'], sticky: 4 },
    ],
    ['1 recursion sent'],
  ],
  ['an entry with @@activate', [{ key: ['x'], content: '@@activate\nOn.' }], ['0 constant sent']],
  ['a Trigger % of 0, after the budget ran out', [large, { probability: 0 }], ['0 constant budget']],
])('%s has one account', async (_, entries, expected) => {
  const turns = await outcomesOf({ entries, said: ['wolf', 'on'], noteInterval: 0 });
  expect(turns.at(-1)).toEqual({ report: expected, replay: expected });
});

test('an entry with @@activate weighs as a constant', async () => {
  const player = playerOf({ entries: [{ key: ['x'], content: `@@activate\n${'x'.repeat(600)}` }] });
  const probe = probeOf(player, player.scene.members[0]);
  expect(await player.answers.settle(() => constantsFillIn(probe(), player.answers.tokens))).toMatchObject([
    { tokens: 600 },
  ]);
});

const word = fc.constantFrom(...'ant bee cat dog elk fox gnu hen'.split(' '));
const words = (maxLength) => fc.array(word, { maxLength }).map((all) => all.join(' '));
const seldom = (...values) => rarely(fc.constantFrom(...values));
const scenes = record({
  entries: fc.array(
    record({
      key: fc.option(fc.array(word, { minLength: 1, maxLength: 2 }), { nil: undefined }),
      content: fc.tuple(seldom('@@activate\n', '{{setvar::a::1}}'), words(2)).map((parts) => parts.join('')),
      order: fc.integer({ min: 1, max: 5 }),
      position: seldom(2, 7, 9),
      sticky: seldom(2, 5),
      cooldown: seldom(3),
      probability: seldom(0, 50),
      preventRecursion: seldom(true),
      ignoreBudget: seldom(true),
    }),
    { minLength: 4, maxLength: 10 },
  ),
  said: fc.array(words(2), { minLength: 3, maxLength: 6 }),
  noteInterval: fc.integer({ min: 0, max: 2 }),
  settings: record({ world_info_budget_cap: seldom(10, 25), world_info_recursive: seldom(false) }),
});

test("a turn's report and its replay give each entry the same account", async () => {
  const agree = async (scene) => {
    for (const { report, replay } of await outcomesOf(scene)) expect(report).toEqual(replay);
  };
  await fc.assert(fc.asyncProperty(scenes, agree), { seed: 34, numRuns: 300 });
});
