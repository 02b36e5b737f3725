import { expect, test } from 'vitest';
import { commonKeyCheck } from '../../../../src/inspector/books/findings/common-keys';
import { entryFindingsOf, plainChecksOf } from '../../../../src/inspector/books/findings/findings';
import { brokenKeyOf } from '../../../../src/inspector/books/findings/keys';
import {
  ignoredSettingsOf,
  isOverwritten,
  isUnreadableBook,
  misfiledIn,
  readyToConvert,
  refiled,
} from '../../../../src/inspector/books/findings/files';
import { constantsFillIn, floodsIn, probeOf } from '../../../../src/inspector/books/findings/weight';
import { outlookOf, sizesOf } from '../../../../src/inspector/books/sizes';
import { playerOf, replayOf } from '../../../support/scenes/plain-scene.js';
import { scanRecord } from '../../../support/scenes/records.js';

const { readRegex } = scanRecord({ entries: [] });
const entryWith = (fields) => scanRecord({ entries: [fields] }).entries[0];
const notAny = (key, keysecondary, more) => ({ key, keysecondary, selectiveLogic: 2, ...more });

async function faultsOf(entries, more) {
  const player = playerOf({ entries, ...more });
  const [member] = player.scene.members;
  const commonKey = ['common-key', commonKeyCheck(await replayOf(player), player)];
  return player.answers.settle(() => [
    ...entryFindingsOf(player, member, [...plainChecksOf(player, member), commonKey]),
    ...floodsIn(probeOf(player, member), player.index),
  ]);
}
const NO_RECURSION = { settings: { world_info_recursive: false } };

test.each([
  [{ key: [] }, 'no-keys'],
  [{ key: [''] }, 'no-keys'],
  [{ key: [], disable: true }, undefined],
  [{}, undefined],
  [{ key: [], vectorized: true }, 'no-vectors'],
  [{ key: [], vectorized: true }, undefined, { vectors: 'vectorized' }],
  [{ key: [] }, 'no-keys', { vectors: 'vectorized' }],
  [{ key: [] }, undefined, { vectors: 'all' }],
  [{ key: [], content: '@@depth 0\n@@activate\nLore.' }, undefined],
  [{ key: [], content: '@@depth 0\n@@@activate\nLore.' }, undefined],
  [{ key: [], content: '@@@activate\nLore.' }, 'no-keys'],
  [{ key: [], content: '@@activated\nLore.' }, 'no-keys'],
  [{ content: '@@dont_activate\nLore.' }, 'decorator'],
  [{ content: 1984 }, 'not-text'],
  [{ characterFilter: { names: ['ferryman'] } }, 'nobody'],
  [{ characterFilter: { tags: ['dwarf'] } }, 'nobody'],
  [{ characterFilter: { names: ['ferryman', 'bo'] } }, undefined],
  [{ characterFilter: { names: ['bo'], isExclude: true } }, undefined],
  [{ probability: 0 }, 'never-rolls'],
  [{ key: ['a'], probability: 1, delay: 99, triggers: ['swipe'] }, undefined],
  [{ key: ['a'], scanDepth: 0 }, 'scans-nothing'],
  [{ key: ['/a+/'], keysecondary: ['/b+/', '{{char}}'], selectiveLogic: 3 }, undefined],
  [{ delayUntilRecursion: true }, undefined],
  [{ delayUntilRecursion: true }, 'waits-in-vain', NO_RECURSION],
  [{ delayUntilRecursion: true }, 'waits-in-vain', { settings: { world_info_max_recursion_steps: 1 } }],
  [{ delayUntilRecursion: true, excludeRecursion: true }, 'waits-in-vain'],
  [notAny(['Wolf', 'grey wolf (old)'], ['wolf']), 'blocks-itself'],
  [notAny(['wolfpack'], ['/wolf/']), 'blocks-itself'],
  [notAny(['/wolf/'], ['/wolf/']), 'blocks-itself'],
  [notAny(['wolf'], ['/\\bwolf\\b/']), undefined],
  [notAny(['wolf', 'fox'], ['wolf']), undefined],
  [notAny(['wolfpack'], ['wolf'], { matchWholeWords: true }), undefined],
  [notAny(['Wolf'], ['wolf'], { caseSensitive: true }), undefined],
  [notAny(['wolf'], ['wolf'], { selectiveLogic: 0 }), undefined],
  [{ position: 'before_char' }, 'no-place'],
  [{ position: undefined, content: '{{setvar::a::1}}' }, undefined],
  [{ position: 7, outletName: 'unread' }, 'no-place'],
  [{ position: 2 }, 'no-place', { noteInterval: 0 }],
  [{ position: 2 }, undefined, { noteInterval: 3 }],
  [{}, 'no-place', { setup: { slotsOff: { before: { cause: 'prompt-off' } } } }],
  [{}, undefined, { setup: { slotsOff: { before: { cause: 'prompt-trigger' } } } }],
])('an entry with %j cannot fire because of: %s', async (entry, flaw, more = {}) => {
  expect(
    (await faultsOf([entry], more)).find(({ kind }) => kind === 'cannot-fire')?.culprits[0].flaw.flaw,
  ).toBe(flaw);
});

test.each([
  ['灯塔、渡船', 'separator'],
  ['灯塔，渡船', 'separator'],
  ['灯塔；渡船', 'separator'],
  ['mill; weir', 'separator'],
  ['mill\nweir', 'separator'],
  ['mill,weir', 'separator'],
  ['mill, weir, ferry', 'separator'],
  ['Well, well', undefined],
  ['10,000 ships', undefined],
  ['ferr(y|ies)', 'bare-regex'],
  ['\\bcolou?r', 'bare-regex'],
  ['Goku (Base)', undefined],
  ['[OOC] Who? C++', undefined],
  ['<|im_end|>', undefined],
  ['{{random:a,b}}', undefined],
  ['灯塔', undefined],
  ['/灯塔、渡船/', undefined],
  ['/ha(lt/', 'bad-regex'],
  ['/ha(lt)/', undefined],
  ['/\\bмаяк\\b/i', 'latin-boundary'],
  ['/\\b(?:маяк|порт)/', 'latin-boundary'],
  ['/café\\b/', 'latin-boundary'],
  ['/\\bCafés\\b|маяк/', undefined],
  ['/roll', undefined],
  ['and/or', undefined],
  ['{{//link}}', 'empty-macro'],
  ['{{//link}}mill', undefined],
  ['{{getvar::town}}', undefined],
])('the key %s is broken by: %s', (key, flaw) => {
  expect(
    [{ keys: [key] }, { secondaryKeys: [key] }].map(
      (fields) => brokenKeyOf(entryWith(fields), readRegex, () => false)?.flaw,
    ),
  ).toEqual([flaw, flaw]);
});

test.each([
  ['nowhere', {}, [], ['broken-key']],
  ['in the chat', {}, ['We watch steins;gate.'], []],
  ['in its title', { comment: 'Steins;Gate (the anime)' }, [], []],
  ['in its text', { content: 'Steins;Gate is about time travel.' }, [], []],
])('a key with a semicolon that stands whole %s gets the findings %j', async (_, fields, said, kinds) => {
  const findings = await faultsOf([{ key: ['Steins;Gate'], ...fields }], { said });
  expect(findings.map(({ kind }) => kind)).toEqual(kinds);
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

test("a book in a card's format is told from SillyTavern's own, and loses no entry on its way to be converted", () => {
  const book = {
    entries: [
      { id: 1, keys: ['a'] },
      { id: 1, keys: ['b'], enabled: false },
    ],
  };
  expect([book, { entries: [{ uid: 0, key: ['a'], keys: ['a'] }] }, {}].map(isUnreadableBook)).toEqual([
    true,
    false,
    false,
  ]);
  expect(readyToConvert(book).entries).toMatchObject([
    { id: 0, enabled: true },
    { id: 1, enabled: false },
  ]);
});

test('constants are a fault above half of the budget, and the largest comes first', async () => {
  const fill = (world_info_budget_cap) => {
    const entries = [{ content: 'a'.repeat(20) }, { content: 'b'.repeat(31) }, { key: ['c'] }];
    const player = playerOf({ entries, settings: { world_info_budget_cap } });
    const probe = probeOf(player, player.scene.members[0]);
    return player.answers.settle(() => constantsFillIn(probe(), player.answers.tokens));
  };
  expect(await fill(100)).toMatchObject([{ tokens: 51, culprits: [{ uid: 1 }, { uid: 0 }] }]);
  expect(await fill(102)).toEqual([]);
});

const chain = (count, size) =>
  Array.from({ length: size - 1 }, (_, at) => ({
    key: [`<${at}>`],
    content: at + 1 < count ? `<${at + 1}>` : '',
  }));

test('recursion is a flood above ten entries and a quarter of the book, and is traced to its start', async () => {
  const flood = (count, size) => faultsOf([{ content: '<0>' }, ...chain(count, size)]);
  const [found] = await flood(11, 43);
  expect(found).toMatchObject({ brought: 11, culprits: [{ uid: 0, size: 11 }] });
  expect([found.key, await flood(11, 44), await flood(10, 11)]).toEqual([undefined, [], []]);
});

test('a flood that only one key sets off is found, wherever that entry stands in its book', async () => {
  const entries = [...chain(12, 13).reverse(), { key: ['other'] }];
  expect(await faultsOf(entries)).toMatchObject([{ kind: 'recursion-floods', key: '<0>', brought: 11 }]);
  expect(await faultsOf(entries, NO_RECURSION)).toEqual([]);
});

test('before any reply, the sizes of a book and its room beside the constants are known, at any context', async () => {
  const keyed = [100, 200, 300].map((size) => ({ key: ['a'], content: 'x'.repeat(size) }));
  const player = playerOf({ entries: [{ content: 'x'.repeat(500) }, { disable: true }, ...keyed] });
  const sizes = await player.answers.settle(() => sizesOf(player));
  expect(sizes).toMatchObject({
    books: [{ entries: 4, tokens: 1100, constants: 500 }],
    usual: 200,
    largest: [{ tokens: 300 }, { tokens: 200 }, { tokens: 100 }],
  });
  const outlookAt = (context) => player.answers.settle(() => outlookOf(player.with({ context }), sizes));
  expect(await outlookAt(4096)).toEqual({ budget: 1000, constants: 500, usual: 200, fit: 2 });
  expect(await outlookAt(1096)).toMatchObject({ budget: 250, fit: 0 });
});

test('decorators that SillyTavern ignores are named with their values', async () => {
  const entries = [
    { content: '@@inject_at intro\n@@activate\n@@depth 0\nLore.\n@@late' },
    { content: '@@activate\nLore.' },
  ];
  expect(await faultsOf(entries)).toMatchObject([
    {
      kind: 'ignored-decorator',
      culprits: [{ uid: 0, flaw: { lines: ['@@inject_at intro', '@@depth 0'] } }],
    },
  ]);
});

test('a key in nearly every message is named with its cost, but not that of a main character', async () => {
  const entries = ['the', 'goku', 'ann', 'mill'].map((key) => ({ key: [key] }));
  const said = (count) =>
    Array.from({ length: count }, (_, at) => `Goku and ann see the ${at ? 'sea' : 'mill'}.`);
  expect(await faultsOf(entries, { said: said(6) })).toMatchObject([
    { kind: 'common-key', culprits: [{ uid: 0, flaw: { found: 6, of: 6, tokens: 5 } }] },
  ]);
  expect(await faultsOf(entries, { said: said(5) })).toEqual([]);
});

test.each([
  ['a cooldown', { cooldown: 20 }, []],
  ['a regex script', {}, [{ findRegex: '/ferry/', placement: [1], promptOnly: true }]],
  ['the budget', { content: 'x'.repeat(2000) }, []],
])('a common key is no finding if %s keeps its entry out', async (_, fields, scripts) => {
  const chat = { said: Array(10).fill('On the ferry.'), member: { scripts } };
  expect(await faultsOf([{ key: ['ferry'], ...fields }], chat)).toEqual([]);
});

test.each([
  [
    'stored by title',
    { Tides: { name: 'Tides', strategy: { type: 'constant' }, position: { type: 'before' } } },
    true,
  ],
  ["numbered, with a card's field names", { 0: { uid: 0, keys: ['a'], key: [] } }, true],
  ["a card's constant", [{ constant: true, position: 'before_char' }], true],
  ['its own, with no keys yet', { 0: { uid: 0, key: [] } }, false],
  ['a constant that was written by hand', { 0: { uid: 0, constant: true, position: 0 } }, false],
])('SillyTavern fails to read entries that are %s: %j', (_, entries, expected) => {
  expect(isUnreadableBook({ entries })).toBe(expected);
});

test("the editor's damage shows in the titles that it has copied from entry to entry", () => {
  const bookOf = (titles) => ({
    entries: { ...[...titles].map((comment, at) => ({ uid: at + 1, comment, content: `${at}` })) },
  });
  expect(['abcde', 'aacde', 'aaaae'].map((titles) => isOverwritten(bookOf(titles)))).toEqual([
    false,
    false,
    true,
  ]);
});

test("a book's own settings are named only where SillyTavern's differ", () => {
  const book = { entries: { 0: {} }, originalData: { scan_depth: 37, recursive_scanning: false } };
  expect(ignoredSettingsOf(book, { world_info_depth: 37, world_info_recursive: false })).toEqual([]);
  expect(ignoredSettingsOf(book, { world_info_depth: 2, world_info_recursive: true })).toEqual([
    { name: 'scan_depth', asked: 37, used: 2 },
    { name: 'recursive_scanning', asked: false },
  ]);
});
