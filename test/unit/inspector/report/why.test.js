import { describe, expect, test } from 'vitest';
import { brokenRegexIn } from '../../../../src/inspector/scan/keys/broken-regex';
import { tallyOf } from '../../../../src/inspector/scan/budget';
import { explainScan } from '../../../../src/inspector/report/why/explain';
import { lossesIn } from '../../../../src/inspector/report/why/losses';
import { AT_ONCE, scanRecord } from '../../../support/scenes/records.js';

const OLD = ['One.', 'Two.'];
const WOLF = { keys: ['wolf'] };
const ref = (uid) => ({ world: 'Book', uid });

/** Of the first entry. */
const whyNot = (entry, said, { others = [], search = AT_ONCE, ...more } = {}) =>
  explainScan(scanRecord({ entries: [entry, ...others], said, ...more }), search).inactive()[0];
function why(entry, said, { others = [], search = AT_ONCE, ...more } = {}) {
  const record = scanRecord({ entries: [entry, ...others], said, passes: [[0]], ...more });
  return explainScan(record, search).activationOf(record.entries[0].lore);
}

describe('an entry that did not activate', () => {
  test.each([
    [{ disabled: true, generationTypes: ['swipe'] }, { reason: 'disabled' }],
    [{ generationTypes: ['swipe'], filteredOut: true }, { reason: 'generation-type' }],
    [{ filteredOut: true, effects: { delay: 1 } }, { reason: 'character-filter' }],
    [{ effects: { delay: 2, cooldown: 3 } }, { reason: 'delay', messagesLeft: 2 }],
    [
      { effects: { cooldown: 3 }, recursionLevel: 1 },
      { reason: 'cooldown', messagesLeft: 3 },
    ],
    [{ recursionLevel: 1 }, { reason: 'waits-for-recursion' }],
    [{ recursionLevel: 1, nonRecursable: true }, { cause: 'non-recursable' }],
    [{ recursionLevel: 1, keys: ['comet'] }, { cause: 'no-key' }],
    [{ decorators: ['@@dont_activate'] }, { reason: 'decorator' }],
    [
      { keys: [], vectorized: true },
      { reason: 'no-keys', vectorized: true },
    ],
    [{}, { reason: 'unknown' }],
    [{ secondaryKeys: ['{{roll:6}}'] }, { reason: 'unknown' }],
    [{ secondaryKeys: ['rain'] }, { reason: 'secondary-keys', missing: ['rain'] }],
    [
      { secondaryKeys: ['fog', 'rain'], logic: 'and-all' },
      { missing: ['rain'], blocking: [] },
    ],
    [
      { secondaryKeys: ['fog', 'rain'], logic: 'not-any' },
      { blocking: ['fog'], blockedBy: { message: 0 } },
    ],
    [{ secondaryKeys: ['fog', 'in'], logic: 'not-all' }, { blocking: ['fog', 'in'] }],
    [{ secondaryKeys: ['Fog'], caseSensitive: true }, { nearMiss: { hint: 'letter-case', key: 'Fog' } }],
  ])('with %j has %j', (fields, expected) => {
    expect(whyNot({ ...WOLF, ...fields }, ['A wolf in fog.'])).toMatchObject(expected);
  });

  const strict = { keys: ['Wolf'], caseSensitive: true, wholeWords: true };
  test.each([
    [strict, ['A wolf.'], { hint: 'letter-case' }],
    [strict, ['Wolfs.'], { hint: 'whole-word', suggestedKey: 'Wolfs' }],
    [{ keys: ['Rin'], wholeWords: true }, ['I am glad of hearing it.'], { hint: null }],
    [{ keys: ['Rin'], wholeWords: true }, ['I am glad of hearing it.', ...OLD], { hint: null }],
    [strict, ['A wolfpack.'], { hint: 'letter-case', also: ['whole-word'] }],
    [strict, ['Wolf.', 'Wolf.', ...OLD], { hint: 'too-deep', message: 1, depthNeeded: 3, ownDepth: false }],
    [strict, ['Wolfs.', ...OLD], { hint: 'too-deep', message: 0, also: ['whole-word'] }],
    [strict, ['A Wolf.', 'One.', 'Wolfs.'], { hint: 'whole-word', message: 2 }],
    [
      { keys: ['elf'], wholeWords: true },
      ['An elf.', 'One.', 'By myself.'],
      { hint: 'too-deep', message: 0 },
    ],
    [{ ...WOLF, scanDepth: 1 }, ['A wolf.', 'One.'], { hint: 'too-deep', depthNeeded: 2, ownDepth: true }],
    [WOLF, ['A wolf.', ...Array(100).fill('On.')], { hint: null }],
    [
      { keys: ['/(?=.*wolf)(?=.*fog)/s'] },
      ['wolf', 'One.', 'Two.', 'fog'],
      { hint: 'too-deep', depthNeeded: 4 },
    ],
    [
      { keys: ['/Маяк(?:а|у)?/g'] },
      ['Я вижу маяк.'],
      { hint: 'letter-case', key: '/Маяк(?:а|у)?/g', message: 0 },
    ],
    [
      { keys: ["king's"] },
      ["The king's men.", 'On.', 'The king’s road.'],
      { hint: 'spelling', key: "king's", message: 2 },
    ],
    [{ keys: ['half–elf'] }, ['A half-elf.'], { hint: 'spelling', match: [2, 10] }],
    [{ keys: ['/ha(lt/'] }, ['Halt.'], { hint: 'broken-regex' }],
    [{ keys: ['/roll'] }, ['Go.'], { hint: null }],
  ])('with %j in %j nearly matched: %j', (entry, said, expected) => {
    expect(whyNot(entry, said)).toMatchObject({ reason: 'no-match', ...expected });
  });

  test('says why a text that holds its key was not scanned', () => {
    const note = (scanned) => ({ prompts: [{ field: 'note', text: 'A wolf.', scanned }] });
    const stored = (hidden) => ({ chat: [{ index: 0, text: 'A wolf.', hidden }] });
    const causes = [
      whyNot(WOLF, OLD, note(false)),
      whyNot({ ...WOLF, scanDepth: 0 }, OLD, note(true)),
      whyNot(WOLF, OLD, stored(true)),
      whyNot(WOLF, OLD, stored(false)),
      whyNot(WOLF, OLD, { chat: [{ index: 0, text: 'Ein Hund.', translation: 'A wolf.' }] }),
    ].map(({ hint, cause }) => `${hint} ${cause}`);
    expect(causes).toEqual(
      ['undefined', 'scan-depth', 'hidden', 'regex', 'translation'].map((cause) => `not-scanned ${cause}`),
    );
  });

  test.each([
    ['recursion-off', {}, {}, { recursive: false }],
    ['prevented', {}, { preventsRecursion: true }, {}],
    ['non-recursable', { nonRecursable: true }, {}, { passes: [[1], []] }],
    ['scan-depth', { scanDepth: 0 }, {}, { passes: [[1], []] }],
    ['budget', {}, {}, { passes: [[[1, 'budget']]] }],
    ['step-limit', {}, {}, { stepLimit: 1 }],
  ])('names the limit %s on recursion', (cause, own, other, more) => {
    const others = [{ constant: true, text: 'A wolf.', ...other }];
    expect(whyNot({ ...WOLF, ...own }, OLD, { others, passes: [[1]], ...more })).toMatchObject({
      hint: 'no-recursion',
      cause,
      entry: ref(1),
    });
  });

  test.each([
    ['roll', {}, [[1]]],
    ['priority', { groupPriority: true }, [[1]]],
    ['score', { keys: ['wolf', 'fog'] }, [[1]]],
    ['sticky', { effects: { sticky: 2 } }, [[1]]],
    ['emptied', { effects: { sticky: 2, cooldown: 4 } }, [[]]],
  ])('is told that the rule %s decided its group', (decidedBy, rival, passes) => {
    const member = { ...WOLF, group: 'g', groupScoring: true };
    expect(whyNot(member, ['A wolf in fog.'], { others: [{ ...member, ...rival }], passes })).toMatchObject({
      reason: 'group',
      winner: ref(1),
      decidedBy,
    });
  });

  test('is told that its group was won in an earlier pass', () => {
    const others = [{ constant: true, group: 'g', text: 'A wolf.' }];
    expect(whyNot({ ...WOLF, group: 'g' }, OLD, { others, passes: [[1], []] }).decidedBy).toBe('earlier');
  });

  test('names a regex that was given up, whether or not it had fired', () => {
    const key = '/(\\w+-?)+-sama/';
    const search = { ask: () => 'too-slow' };
    expect(whyNot({ keys: [key] }, OLD, { search })).toMatchObject({ hint: null, gaveUp: key });
    expect(why({ keys: [key] }, OLD, { search }).trigger).toEqual({ kind: 'unknown', gaveUp: key });
  });
});

describe('an entry that activated', () => {
  test.each([
    [{ decorators: ['@@activate'], constant: true }, 'decorator'],
    [{ constant: true, effects: { sticky: 1 } }, 'constant'],
    [{ effects: { sticky: 1, cooldown: 1 }, recursionLevel: 1 }, 'sticky'],
    [{ keys: ['olf'] }, 'key'],
    [{ keys: ['olf'], wholeWords: true }, 'unknown'],
    [{ keys: ['olf in f'], wholeWords: true }, 'key'],
    [{ ...WOLF, scanDepth: 0 }, 'unknown'],
    [{ ...WOLF, secondaryKeys: ['fog', 'rain'], logic: 'not-all' }, 'key'],
  ])('with %j was brought in by: %s', (entry, kind) => {
    expect(why(entry, ['A wolf in fog.']).trigger.kind).toBe(kind);
  });

  test('names its other keys, and the filter key that let it in', () => {
    const entry = { keys: ['moon', 'star', 'sky'], secondaryKeys: ['fang', 'silver'] };
    const others = [{ constant: true, text: 'A silver knife.' }];
    expect(why(entry, ['Moon in the sky.'], { others, passes: [[1], [0]] }).trigger).toMatchObject({
      key: 'moon',
      excerpt: 'Moon in the sky.',
      match: [0, 4],
      otherKeys: ['sky'],
      filter: [{ key: 'silver', entry: ref(1) }],
    });
  });

  test('names the setting that was its way in, unless the key is in plain sight too', () => {
    const said = [{ text: 'Bo: <think>Ann lies</think> Hi, Ann. Hm.', nameEnd: 4, reasoningEnd: 19 }];
    expect(['Bo', 'lies', 'Ann'].map((key) => why({ keys: [key] }, said).trigger.via)).toEqual([
      'names',
      'reasoning',
      undefined,
    ]);
    const passes = [[], { uids: [0], kind: 'deeper', depth: 3 }];
    expect(why(WOLF, ['A wolf.', ...OLD], { passes, minActivations: 1 }).trigger.via).toBe('min-activations');
  });

  test('says what started it being sticky', () => {
    expect(
      why({ ...WOLF, effects: { sticky: 1 }, stickyFor: 2 }, ['A wolf.', 'So?', ...OLD]).trigger,
    ).toMatchObject({
      messagesLeft: 1,
      startedAt: 1,
      startedBy: { key: 'wolf', message: 0 },
    });
  });

  test('is placed by what a regex looked ahead at, where it matched no characters', () => {
    expect(why({ keys: ['/(?=.*wolf)/s'] }, ['A wolf.', 'So?']).trigger.message).toBe(0);
  });

  test('says where it rested on chance', () => {
    const member = { constant: true, group: 'g' };
    expect(why({ ...member, probability: 40 }, [], { others: [member] }).chance).toEqual({
      percent: 40,
      group: true,
    });
    expect(why({ ...member, groupPriority: true }, [], { others: [member] }).chance).toBeUndefined();
  });
});

test('entries that the scan lost say what put them last', () => {
  const entries = [{}, {}, { rank: 3 }, {}, {}];
  const passes = [[0, [1, 'budget'], [2, 'budget'], [3, 'probability']], [[4, 'budget']]];
  expect(lossesIn(scanRecord({ entries, passes })).map(({ reason, cause }) => cause ?? reason)).toEqual([
    'order',
    'other-book',
    'probability',
    'later-pass',
  ]);
});

test('a later pass counts the entries that ignore the budget, and not those that prevent recursion', () => {
  const entries = [{ ignoresBudget: true }, { preventsRecursion: true }, {}, {}, {}];
  expect(
    tallyOf(
      scanRecord({
        entries,
        passes: [
          [0, 1],
          [2, [3, 'budget'], [4, 'budget']],
        ],
      }),
    ),
  ).toMatchObject({
    earlier: [{ uid: 0 }],
    current: [{ uid: 2 }],
    stopper: { uid: 3 },
  });
});

test('a broken regex is told from a key with a slash in it', () => {
  const keys = [
    ['/ha(lt/'],
    ['/halt[', '!]/'],
    ['/a', 'b/i'],
    ['/roll'],
    ['and/or'],
    ['/usr/bin/'],
    ['/roll', 'and/or'],
  ];
  expect(keys.map((each) => !!brokenRegexIn(each, () => false))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

test.each([
  ['чёрный ход', 'Где черный ход?', 'spelling', '/ч[ёе]рный ход/i'],
  ['Café', 'To the cafe.', 'spelling', '/caf[ée]/i'],
  ['мельница', 'Мы идём к мельнице.', 'ending', '/мельниц/i'],
  ['старая мельница', 'У старой мельницы.', 'ending', '/стар(ая|ой) мельниц/i'],
  ['река', 'На реке.', 'ending', '/рек(а|е)/i'],
  ['Warszawa', 'W Warszawie.', 'ending', '/warszaw/i'],
])('the key %s nearly matched in %j, and a key is suggested for both', (key, said, hint, suggestedKey) => {
  expect(whyNot({ keys: [key] }, [said])).toMatchObject({ hint, suggestedKey, message: 0 });
  expect([key, said].map((text) => why({ keys: [suggestedKey] }, [text]).trigger.kind)).toEqual([
    'key',
    'key',
  ]);
});

test.each([
  ['plant', 'A plane.'],
  ['story', 'A store.'],
  ['general', 'Generate it.'],
  ['стол', 'Стоп.'],
  ['мельница', 'Мельник спит.'],
  ['à', 'A wolf.'],
  ['カラス', 'ガラスが割れた。'],
  ['ข้าวโพด', 'ข่าวโพด'],
])('the key %s is no near miss in %j', (key, said) => {
  expect(whyNot({ keys: [key] }, [said]).hint).toBeNull();
});
