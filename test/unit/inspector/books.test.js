import { expect, test } from 'vitest';
import { brokenKeyOf, whyItCannotFire } from '../../../src/inspector/books/flaws';
import { misfiledIn, refiled } from '../../../src/inspector/books/uids';
import { constantsFillIn, floodsIn } from '../../../src/inspector/books/weight';
import { scanRecord } from '../../support/scenes/records.js';

const { readRegex } = scanRecord({ entries: [] });
const entryWith = (fields) => scanRecord({ entries: [fields] }).entries[0];
const notAny = (keys, secondaryKeys, more) => ({ keys, secondaryKeys, logic: 'not-any', ...more });

test.each([
  [{}, 'no-keys'],
  [{ keys: [''] }, 'no-keys'],
  [{ constant: true }, undefined],
  [{ vectorized: true }, undefined],
  [{ text: '@@activate\nLore.' }, undefined],
  [{ constant: true, probability: 0 }, 'never-rolls'],
  [{ keys: ['a'], probability: 1 }, undefined],
  [notAny(['Wolf', 'grey wolf (old)'], ['wolf']), 'blocks-itself'],
  [notAny(['wolfpack'], ['/wolf/']), 'blocks-itself'],
  [notAny(['wolf', 'fox'], ['wolf']), undefined],
  [notAny(['wolfpack'], ['wolf'], { wholeWords: true }), undefined],
  [notAny(['Wolf'], ['wolf'], { caseSensitive: true }), undefined],
  [notAny(['wolf'], ['wolf'], { logic: 'and-any' }), undefined],
])('an entry with %j cannot fire because of: %s', (fields, flaw) => {
  const entry = entryWith(fields);
  expect(whyItCannotFire(entry, entry.text, readRegex)?.flaw).toBe(flaw);
});

test.each([
  ['灯塔、渡船', 'chinese-comma'],
  ['灯塔，渡船', 'chinese-comma'],
  ['灯塔', undefined],
  ['/灯塔、渡船/', undefined],
  ['/ha(lt/', 'bad-regex'],
  ['/ha(lt)/', undefined],
  ['/roll', undefined],
  ['and/or', undefined],
  ['{{//link}}', 'empty-macro'],
  ['{{//link}}mill', undefined],
  ['{{getvar::town}}', undefined],
])('the key %s is broken by: %s', (key, flaw) => {
  expect(
    [{ keys: [key] }, { secondaryKeys: [key] }].map(
      (fields) => brokenKeyOf(entryWith(fields), readRegex)?.flaw,
    ),
  ).toEqual([flaw, flaw]);
});

test('a repaired copy keeps every entry, and every uid that it can', () => {
  const book = {
    name: 'B',
    entries: {
      0: { uid: 1, comment: 'a' },
      1: { uid: 1, comment: 'b' },
      2: { comment: 'c' },
      7: { uid: '7' },
    },
  };
  expect(misfiledIn(book).map(({ comment }) => comment)).toEqual(['a', 'c']);
  expect(refiled(book)).toEqual({
    name: 'B',
    entries: {
      1: { uid: 1, comment: 'a' },
      7: { uid: 7 },
      8: { uid: 8, comment: 'b' },
      9: { uid: 9, comment: 'c' },
    },
  });
});

const fired = (uid, trigger, tokens) => ({ world: 'Book', uid, keys: [], trigger, tokens });

test('constants are a fault above half of the budget, and the largest comes first', () => {
  const entries = [
    fired(0, { kind: 'constant' }, 20),
    fired(1, { kind: 'constant' }, 31),
    fired(2, { kind: 'sticky' }, 99),
  ];
  expect(constantsFillIn({ entries, budget: 100 })).toMatchObject([
    { tokens: 51, culprits: [{ uid: 1 }, { uid: 0 }] },
  ]);
  expect(constantsFillIn({ entries, budget: 102 })).toEqual([]);
});

test('recursion is a flood above ten entries and a quarter of the book, and is traced to its start', () => {
  const flood = (count, size) => {
    const chain = Array.from({ length: count }, (_, uid) =>
      fired(uid + 1, { kind: 'key', source: 'entry', entry: { world: 'Book', uid } }),
    );
    return floodsIn({
      entries: [fired(0, { kind: 'constant' }), ...chain],
      books: [{ world: 'Book', entries: size }],
    });
  };
  expect(flood(11, 43)).toMatchObject([{ brought: 11, culprits: [{ uid: 0, size: 11 }] }]);
  expect([flood(11, 44), flood(10, 11)]).toEqual([[], []]);
});
