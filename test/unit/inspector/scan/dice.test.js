import { expect, test } from 'vitest';
import { diceAsIn, seededDice, unluckyFor } from '../../../../src/inspector/scan/dice';
import { scanRecord } from '../../../support/scenes/records.js';

const SEEDS = [...Array(4000).keys()];
const shareOf = (happens) => SEEDS.filter((seed) => happens(seededDice(seed))).length / SEEDS.length;
const entry = (uid, probability = 50, groupWeight = 100) => ({ id: `Book.${uid}`, probability, groupWeight });

test.each([0, 10, 50, 90, 100])('an entry with a Trigger %% of %i passes about that often', (percent) => {
  expect(shareOf((dice) => dice.passes(entry(0, percent)))).toBeCloseTo(percent / 100, 1);
});

test("one entry's luck says nothing of its neighbour's, or of its own in a group", () => {
  const rivals = [entry(0), entry(1)];
  expect(shareOf((dice) => rivals.every(dice.passes))).toBeCloseTo(0.25, 1);
  expect(shareOf((dice) => dice.passes(rivals[0]) && dice.winners(rivals)[0] === rivals[0])).toBeCloseTo(
    0.25,
    1,
  );
});

test('each rival in a group wins in proportion to its weight', () => {
  const rivals = [entry(0, 100, 10), entry(1, 100, 30), entry(2, 100, 60), entry(3, 100, 0)];
  for (const rival of rivals)
    expect(shareOf((dice) => dice.winners(rivals).includes(rival))).toBeCloseTo(rival.groupWeight / 100, 1);
});

test('the rolls of a real scan fall as they did, and one that was not made there is won', () => {
  const scan = scanRecord({
    entries: Array(3).fill({ probability: 50 }),
    passes: [[0], [[1, 'probability']]],
  });
  const [lucky, unlucky, absent] = scan.entries;
  const dice = diceAsIn(scan);
  expect([lucky, unlucky, absent, entry(3, 0)].map(dice.passes)).toEqual([true, false, true, false]);
  expect(dice.winners([absent, lucky])).toEqual([lucky]);
  expect(dice.winners([absent, entry(3)])).toEqual([absent]);
  expect([lucky, absent].map(dice.assumes)).toEqual([true, false]);

  const turned = unluckyFor(lucky.id, dice);
  expect([lucky, unlucky, absent].map(turned.passes)).toEqual([false, false, true]);
  expect([turned.winners([lucky]), turned.winners([absent])]).toEqual([[], [absent]]);
  expect([lucky, unlucky, absent].map(turned.assumes)).toEqual([false, true, false]);
});
