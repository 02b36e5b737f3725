import fs from 'node:fs';
import { expect, test } from 'vitest';
import { withNewest } from '../../../../src/inspector/history/history';
import { surplusOf } from '../../../../src/inspector/history/store';
import { pack, unpack } from '../../../../src/inspector/report/packing';
import { analysisOf, missedIn, trialOf } from '../../../../src/inspector/report/report';
import { scanRecord } from '../../../support/scenes/records.js';

test('twenty requests are kept, and the last real one outlasts any number of quiet ones', () => {
  const keep = (kinds) =>
    kinds
      .reduce((kept, isQuiet, number) => withNewest({ isQuiet, number }, kept), [])
      .map(({ number }) => number);
  const downFrom = (first, count) => Array.from({ length: count }, (_, at) => first - at);
  expect(keep(Array(25).fill(false))).toEqual(downFrom(24, 20));
  expect(keep([false, false, ...Array(25).fill(true)])).toEqual([...downFrom(26, 19), 1]);
});

test('the oldest saved reports go first, and a book that they share counts once', () => {
  const head = (stamp, key) => ({ stamp, size: 10, books: [{ key, size: 100 }] });
  const heads = [head(2, 'new'), head(1, 'old'), head(4, 'new'), head(3, 'new')];
  expect(surplusOf(heads, { size: 240, reports: 9 })).toEqual([]);
  expect(surplusOf(heads, { size: 239, reports: 9 })).toEqual([1]);
  expect(surplusOf(heads, { size: 999, reports: 2 })).toEqual([2, 1]);
});

test('a packed report comes back whole, and holds none of the text that its book has', () => {
  const entries = [
    { constant: true, text: 'Long lore, with a wolf. '.repeat(99) },
    { keys: ['wolf'], text: '{{user}}', lore: { content: 'Ann' } },
    { keys: ['comet'] },
  ];
  const record = scanRecord({ entries, said: ['Hi.'], passes: [[0], [1]] });
  const analysis = analysisOf(trialOf(record, { slotsOff: {}, slotsInChat: {} }), record);
  const packed = pack(analysis);
  expect(unpack(packed)).toEqual(analysis);
  expect(packed.rest.length).toBeLessThan(1000);
  expect(() => unpack({ ...packed, books: [] })).toThrow();
});

test('what 1.2.0 stored is read as it read it, and is still written in the same form', () => {
  const { index, reports, report } = JSON.parse(
    fs.readFileSync(new URL('../../../support/saved-by-1.2.0.json', import.meta.url), 'utf8'),
  );
  const [{ stamp, books, facts }] = Object.values(index);
  const packed = { rest: reports[`report ${stamp}`], books: books.map(({ key }) => reports[key]) };
  const analysis = unpack(packed);
  // Tokens are counted when a report is opened.
  const uncounted = {
    ...report,
    budgetUse: null,
    entries: report.entries.map((entry) => ({ ...entry, tokens: null })),
  };
  expect({ ...facts, ...analysis.body }).toEqual(uncounted);
  expect(pack(analysis)).toEqual(packed);
});

test('only a dropped entry that was called for is missed', () => {
  const entry = (reason, trigger) => ({ world: 'Book', uid: 0, sent: false, reason, trigger });
  const entries = [
    entry('budget', { kind: 'constant' }),
    entry('slot-off', { kind: 'key', source: 'message' }),
    entry('budget', { kind: 'key', source: 'entry', entry: {} }),
    entry('probability', { kind: 'constant' }),
  ];
  expect(missedIn({ entries })).toBe(2);
});
