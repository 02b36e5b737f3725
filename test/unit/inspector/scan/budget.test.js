import { expect, test } from 'vitest';
import { highestBudgetIn, roomIn } from '../../../../src/inspector/books/cures/room';
import { budgetOf, budgetUseOf, shareFor, tallyOf } from '../../../../src/inspector/scan/budget';
import { scanRecord } from '../../../support/scenes/records.js';

/** With its newline, it counts as `size` tokens. */
const sized = (size, more) => ({ text: 'x'.repeat(size - 1), ...more });
const useOf = (entries, passes) =>
  budgetUseOf(tallyOf(scanRecord({ entries, passes })), async (texts) => texts.map(({ length }) => length));

test("the use of the budget adds up the passes, and names the constants' part and the entry that did not fit", async () => {
  const constant = { constant: true };
  const entries = [sized(10, constant), sized(20), sized(40, constant), sized(80), sized(160), sized(320)];
  const passes = [
    [0, 1],
    [2, [3, 'probability'], [4, 'budget'], [5, 'budget']],
  ];
  expect(await useOf(entries, passes)).toEqual({
    used: 70,
    constant: 50,
    stoppedAt: { world: 'Book', uid: 4, tokens: 160 },
  });
});

test.each([
  [100, 10, 110, false],
  [100, 10, 100, true],
  [10, 100, 100, true],
])(
  'passes of %i and %i tokens use %i at the most, if preventing recursion is %s',
  async (first, second, used, preventsRecursion) => {
    const entries = [sized(first, { preventsRecursion }), sized(second)];
    expect(await useOf(entries, [[0], [1], []])).toEqual({ used, constant: 0, stoppedAt: null });
  },
);

test('a tokenizer that fails on any text gives no figure', async () => {
  const tally = tallyOf(scanRecord({ entries: [{}], passes: [[0]] }));
  expect(await budgetUseOf(tally, async (texts) => texts.map((text) => (text ? null : 0)))).toBeNull();
});

test.each([
  [300, 0, { percent: 30, cap: 0 }],
  [301, 0, { percent: 31, cap: 0 }],
  [1000, 0, { percent: 100, cap: 0 }],
  [205, 205, { percent: 25, cap: 205 }],
  [206, 205, { percent: 25, cap: 210 }],
])('a budget of %i under a cap of %i takes %j', (tokens, cap, expected) => {
  const share = shareFor(tokens, { percent: 25, context: 1000, cap });
  expect(share).toMatchObject(expected);
  expect(budgetOf(share)).toBeGreaterThanOrEqual(tokens);
});

test("the highest budget leaves room for the prompts, the card without its creator's notes, and the chat", () => {
  const wholeCard = [
    { field: 'description', text: 'x'.repeat(150) },
    { field: 'creator-notes', text: 'x'.repeat(5000) },
  ];
  const members = [{ wholeCard, setups: { normal: { mandatory: ['x'.repeat(49)] } } }];
  const beside = (mes) =>
    highestBudgetIn(1000, roomIn({ members, chat: [{ mes }] }, { of: ({ length }) => length }));
  expect([beside('Hi.'), beside('x'.repeat(35))]).toEqual([500, 300]);
});
