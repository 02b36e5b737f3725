import { expect, test } from 'vitest';
import { comparableOf } from '../../../../src/inspector/report/comparable';
import { reportBodyOf } from '../../../../src/inspector/report/report';
import { wrap } from '../../../../src/tags';
import { wrapExample } from '../../../../src/tags/examples';

const reportOn = (current, previous) => reportBodyOf(current, previous && comparableOf(previous));

const SETUP = {
  noteDue: true,
  slotsOff: {},
  slotsInChat: {},
  messages: [],
  unusedPrompts: [],
  examplesOff: false,
  examplesNeedSpeaker: true,
  speakers: ['Ann'],
  outletReaders: [],
  otherTexts: [],
  boilerplate: [],
};

const lore = (uid, content, more) => ({
  world: 'Book',
  uid,
  name: 'Title',
  position: 'before',
  content,
  ...more,
});
const deep = (uid, content) => lore(uid, content, { position: 'depth', depth: 2, role: 'system' });
const tagged = ({ content, name, uid }) => wrap(content, { name, uid });

function observe(built, request, { wrapped = false, setup, ...more } = {}) {
  return {
    wrapped,
    scan: {
      built,
      books: [],
      entries: [],
      removed: [],
      unreadable: [],
      passes: [],
      messages: [],
      chat: [],
      prompts: [],
      card: [],
      share: {},
    },
    chat: {
      messages: (setup?.messages ?? []).map((text) => ({ stored: text, given: text })),
      added: [],
      scripts: [],
    },
    setup: { ...SETUP, ...setup },
    request: request.map((text) => ({ role: 'user', text })),
    modelSawTags: wrapped,
    draft: request,
    storedInChat: built.map(({ content }) => content),
    otherScans: [],
    ...more,
  };
}
const outcomes = (...args) =>
  reportOn(observe(...args)).entries.map(
    ({ uid, sent, reason }) => `${uid} ${sent === null ? 'unclear' : (reason ?? 'sent')}`,
  );

test('entries of two books with one uid and title are told apart by their text', () => {
  const [a, b] = [deep(0, 'Of one book.'), { ...deep(0, 'Of the other.'), world: 'Other' }];
  const { entries } = reportOn(observe([a, b], [tagged(b)], { wrapped: true }));
  expect(entries.map(({ world, sent }) => [world, sent])).toEqual([
    ['Other', true],
    ['Book', false],
  ]);
});

test('a pair that the model echoed into the chat is not the entry', () => {
  const entry = lore(0, 'Lore.');
  const echo = `I see ${tagged(entry)}`;
  const options = (slotsOff) => ({ wrapped: true, setup: { otherTexts: [echo], slotsOff } });
  expect(outcomes([entry], [echo], options({ before: {} }))).toEqual(['0 slot-off']);
  expect(outcomes([entry], [tagged(entry), echo], options({}))).toEqual(['0 sent']);
  expect(outcomes([entry], [tagged(entry)], options({}))).toEqual(['0 sent']);
});

test('without tags, words show an entry only when no other text accounts for them', () => {
  const setup = { otherTexts: ['I saw a wolf.'] };
  expect(outcomes([deep(0, 'wolf')], ['I saw a wolf.'], { setup })).toEqual(['0 unclear']);
  expect(outcomes([deep(0, 'wolf')], ['I saw a wolf.', 'wolf'], { setup })).toEqual(['0 sent']);
  expect(outcomes([deep(0, 'wolf'), deep(1, 'wolf den')], ['wolf den'])).toEqual(['1 sent', '0 unclear']);
});

test("without tags, an entry's place is not that of the same words in a longer text", () => {
  expect(outcomes([deep(0, 'wolf'), deep(1, 'bear'), deep(2, 'wolf den')], ['wolf den\nbear\nwolf'])).toEqual(
    ['2 sent', '1 sent', '0 sent'],
  );
});

test('without tags, what SillyTavern writes around the chat is not taken for an entry', () => {
  const setup = { otherTexts: ['Hello.'], boilerplate: ['### Reply'] };
  for (const content of ['Ann:', 'Ann: Hello.', 'Reply']) {
    expect(outcomes([deep(0, content)], ['### Reply\nAnn: Hello.\n### Reply'], { setup })).toEqual([
      '0 unclear',
    ]);
  }
});

test.each(['wolf\nbear', 'wolf bear'])(
  'without tags, two neighbours are not taken for the entry %j',
  (content) => {
    const { entries } = reportOn(
      observe([deep(0, 'wolf'), deep(1, 'bear'), deep(2, content)], ['wolf\nbear']),
    );
    expect(entries.find(({ uid }) => uid === 2).sent).not.toBe(true);
  },
);

test('without tags, an example is absent only if each of its blocks is', () => {
  const example = (content) => [lore(0, content, { position: 'examples-top' })];
  const setup = { otherTexts: ['Yes.'] };
  expect(outcomes(example('Prose.<START>Ann: Yes.'), ['Yes.'], { setup })).toEqual(['0 unclear']);
  expect(outcomes(example('Ann: Really?\nAnn: Yes.'), ['Yes.'], { setup })).toEqual(['0 context-full']);
});

test('without tags, an entry with a template in it may have been rewritten', () => {
  expect(outcomes([deep(0, 'Mood: <%= mood %>')], ['Mood: calm'])).toEqual(['0 unclear']);
});

test.each([true, false])(
  'the context is not blamed for what something else may have done (wrapped: %s)',
  (wrapped) => {
    const entry = deep(0, 'Lore.');
    expect(outcomes([entry], [], { wrapped })).toEqual(['0 context-full']);
    expect(outcomes([entry], [], { wrapped, draft: [wrapped ? tagged(entry) : entry.content] })).toEqual([
      '0 unknown',
    ]);
    expect(outcomes([entry], [], { wrapped, otherScans: [[]] })).toEqual(['0 unknown']);
    expect(outcomes([entry], [], { wrapped, storedInChat: [] })).toEqual(['0 unknown']);
    expect(outcomes([{ ...entry, depth: undefined }], [], { wrapped })).toEqual(['0 unknown']);
  },
);

test('an entry that lost its tags on the way still counts as sent', () => {
  const entry = deep(0, 'Lore.');
  expect(outcomes([entry], ['Lore.'], { wrapped: true, draft: [tagged(entry)] })).toEqual(['0 sent']);
  expect(outcomes([entry], ['Lore.'], { wrapped: true, otherScans: [[]] })).toEqual(['0 sent']);
});

test('an outlet is called unused only if nothing could have read it', () => {
  const readBy = (text) =>
    outcomes([lore(0, 'Law.', { position: 'outlet', outlet: 'rules' })], [], {
      setup: { outletReaders: [text] },
    });
  expect(readBy('{{outlet::rules2}}')).toEqual(['0 outlet-unused']);
  expect(readBy('{{setvar::x::{{ outlet::rules }}}}')).toEqual(['0 unknown']);
  expect(readBy('{{outlet::{{getvar::which}}}}')).toEqual(['0 unknown']);
});

test('an example of which one turn was sent is marked as partial', () => {
  const entry = lore(0, 'Ann: One.\nAnn: Two.', { position: 'examples-top' });
  const request = [wrapExample('Ann: One.', { name: 'Title', uid: 0 }, ['Ann'])];
  expect(reportOn(observe([entry], request, { wrapped: true })).entries).toMatchObject([
    { sent: true, partial: true },
  ]);
});

test('a carriage return that SillyTavern dropped does not hide an entry', () => {
  expect(outcomes([deep(0, 'a\rb')], ['ab'])).toEqual(['0 sent']);
});

test('an example in which nobody says anything is not blamed on the context', () => {
  const example = (content) => [lore(0, content, { position: 'examples-top' })];
  expect(outcomes(example('Prose.<START>Ann:'), [''], { wrapped: true })).toEqual(['0 example-dropped']);
  expect(outcomes(example('Ann:'), ['Ann:'], { setup: { examplesNeedSpeaker: false } })).toEqual([
    '0 unknown',
  ]);
});

test('changes are marked against the previous request, and a first request has none', () => {
  const first = observe(
    [lore(0, 'Same.'), lore(1, 'Old.'), lore(2, 'Gone.'), deep(3, 'Dropped.')],
    ['Same. Old. Gone. Dropped.'],
  );
  const second = observe(
    [lore(0, 'Same.'), lore(1, 'New.'), deep(3, 'Dropped.'), lore(4, 'Fresh.')],
    ['Same. New. Fresh.'],
  );
  const { entries, removed } = reportOn(second, first);
  expect(entries.map(({ change }) => change)).toEqual([null, 'changed', 'added', 'removed']);
  expect(removed).toMatchObject([{ uid: 2 }]);
  expect(reportOn(first).entries.map(({ change }) => change)).toEqual([null, null, null, null]);
});

test('without tags, a text explains words as often as it stands in the request, and a template always', () => {
  const around = (otherTexts, request) => outcomes([deep(0, 'wolf')], request, { setup: { otherTexts } });
  expect(around(['A wolf.'], ['wolf'])).toEqual(['0 sent']);
  expect(around(['A wolf.'], ['A wolf.', 'A wolf.'])).toEqual(['0 unclear']);
  expect(around(['A wolf, {{random::x}}.'], ['A wolf, x.'])).toEqual(['0 unclear']);
});

test('without tags, an entry that was not expected in the request is sent if it is there', () => {
  const setup = { slotsOff: { before: {} } };
  expect(outcomes([lore(0, 'wolf')], ['wolf'], { setup })).toEqual(['0 sent']);
  expect(outcomes([lore(0, 'wolf'), deep(1, 'wolf')], ['wolf'], { setup })).toEqual(['1 sent', '0 slot-off']);
});

test.each([
  ['abcde', ''],
  ['acbde', 'cb'],
  ['bcdea', 'a'],
  ['xabde', ''],
])('from the order abcde to %s, those that moved are "%s"', (order, moved) => {
  const request = (letters) =>
    observe(
      [...letters].map((letter) => lore(letter, letter)),
      [[...letters].join('\n')],
    );
  const { entries } = reportOn(request(order), request('abcde'));
  expect(
    entries
      .filter((entry) => entry.moved)
      .map(({ uid }) => uid)
      .join(''),
  ).toBe(moved);
});

test.each([
  ['Bee. More.', 'Bee.'],
  ['Bee.', 'Bee. More.'],
])('from %j to %j, the shared prefix ends in that entry', (before, after) => {
  const request = (text) =>
    observe([lore(2, 'Cat.'), lore(1, text), lore(0, 'Ant.')], [`Ant.\n${text}\nCat.`]);
  const { share, endsAt } = reportOn(request(after), request(before)).sharedPrefix;
  expect([share, endsAt.uid]).toEqual([9 / (10 + after.length), 1]);
});

test.each([
  ['at a depth', deep(0, 'Lore.'), {}, true],
  [
    'that the preset puts in the chat',
    lore(0, 'Lore.'),
    { slotsInChat: { before: { depth: 1, role: 'user' } } },
    true,
  ],
  ['in a note that is in the chat', lore(0, 'Lore.', { position: 'note-top' }), { noteDepth: 1 }, true],
  [
    'in a note that is further back than the chat is long',
    lore(0, 'Lore.', { position: 'note-top' }),
    { noteDepth: 9 },
    false,
  ],
  ['ahead of the chat', lore(0, 'Lore.'), { noteDepth: 1 }, false],
])('as the chat grows, an entry %s slides or not', (_, entry, setup, moved) => {
  const request = (...messages) =>
    observe([entry], ['Lore.', ...messages], { setup: { ...setup, messages } });
  expect(reportOn(request('a', 'b', 'c', 'd'), request('a', 'b', 'c')).entries).toMatchObject([{ moved }]);
  expect(reportOn(request('a', 'b', 'c'), request('a', 'b', 'c')).entries).toMatchObject([{ moved: false }]);
});

test.each([
  [undefined, [undefined, undefined]],
  [{ by: 'post-processing', which: 'later' }, [undefined, 'post-processing']],
  [{ by: 'api', which: 'all' }, ['api', 'api']],
])("with %j, an entry says whether its message became the user's", (asUser, expected) => {
  const record = observe([deep(1, 'Deep.'), lore(0, 'Ahead.')], ['Ahead.', 'Hi.', 'Deep.'], {
    setup: { asUser },
  });
  record.request = ['system', 'user', 'system'].map((role, at) => ({ role, text: record.draft[at] }));
  expect(reportOn(record).entries.map(({ wentTo }) => wentTo?.turnedBy)).toEqual(expected);
});

test('a request that lacks the last message says so, whatever became of its whitespace', () => {
  const leftOut = (prompt) =>
    reportOn(observe([], [prompt], { setup: { messages: ['Old.', 'Go\n\non.'] } })).chatLeftOut;
  expect(['Old.', 'Ann: Go\non.', 'Go\n\non.'].map(leftOut)).toEqual([true, undefined, undefined]);
});

test('an entry whose depth grows with the chat has not slid', () => {
  const request = (depth, ...messages) =>
    observe([{ ...deep(0, 'Lore.'), depth }], ['Lore.', ...messages], { setup: { messages } });
  expect(reportOn(request(3, 'a', 'b', 'c', 'd'), request(2, 'a', 'b', 'c')).entries).toMatchObject([
    { moved: false, change: 'changed' },
  ]);
});

test.each([
  ["another member's own book", 'Bo', 'character', [], 'Ann'],
  ["the same member's book", 'Ann', 'character', [], undefined],
  ['a global book', 'Bo', 'global', [], undefined],
  ['a book that both members have', 'Bo', 'character', ['Book'], undefined],
])('an entry that has gone from %s names its member or not', (_, member, attachedTo, worlds, expected) => {
  const before = observe([lore(0, 'Lore.')], ['Lore.'], { member: 'Ann' });
  const now = observe([], ['Hi.'], { member });
  before.scan.books = [
    { world: 'Book', attachedTo },
    { world: 'Other', attachedTo: 'character' },
  ];
  now.scan.books = [...worlds, 'Other'].map((world) => ({ world, attachedTo: 'character' }));
  expect(reportOn(now, before).removed.map((entry) => entry.member)).toEqual([expected]);
});

test("the lore of an overlapping scan is reported if the request holds it, in place of this scan's own", () => {
  const otherScans = [
    [deep(0, 'Their version.'), deep(1, 'Theirs alone.'), deep(2, 'Not sent.'), lore(3, 'Ahead.')],
  ];
  const request = ['Ahead.', 'Theirs alone.', 'Their version.'];
  const { entries, overlapped } = reportOn(observe([deep(0, 'Our version.')], request, { otherScans }));
  expect([overlapped, entries.map(({ content, sent }) => [content, sent])]).toEqual([
    true,
    [
      ['Theirs alone.', true],
      ['Their version.', true],
    ],
  ]);
});

const LONG = 'The ferry sails at dawn, and comes back at dusk.';

const example = (uid, ...turns) =>
  lore(uid, turns.map((turn) => `Ann: ${turn}`).join('\n'), { position: 'examples-top' });

test.each([
  [
    'no examples that only share some of their turns',
    [example(0, LONG, 'A crook.'), example(1, LONG, 'No idea.'), example(2, 'And he?', 'A crook.')],
    [LONG, 'A crook.', LONG, 'No idea.', 'And he?', 'A crook.'],
    {},
    [undefined, undefined, undefined],
  ],
  [
    "no example of the card's that shares its question",
    [example(0, LONG, 'A crook.')],
    [LONG, 'A crook.', LONG, 'No.'],
    { otherTexts: [LONG, 'No.'] },
    [undefined],
  ],
  ['two books', [lore(0, LONG), { ...lore(0, LONG), world: 'Other' }], [LONG, LONG], {}, ['entry', 'entry']],
  [
    'a longer entry',
    [lore(0, LONG), lore(1, `${LONG} Always.`)],
    [LONG, `${LONG} Always.`],
    {},
    [undefined, 'entry'],
  ],
  ['the card', [lore(0, LONG)], [LONG, LONG], { otherTexts: [`Tall. ${LONG}`] }, ['prompt']],
  [
    'an outlet',
    [lore(0, 'The old law.', { position: 'outlet', outlet: 'a' })],
    ['The old law. The old law.'],
    {},
    ['outlet'],
  ],
  [
    'the examples',
    [lore(0, 'Ann: A question?', { position: 'examples-top' })],
    ['Ann: A question?\nAnn: A question?'],
    {},
    ['examples'],
  ],
  [
    'no message that quotes it',
    [lore(0, LONG)],
    [LONG, `So: ${LONG}`],
    { messages: [`So: ${LONG}`] },
    [undefined],
  ],
  [
    'no short words in the card',
    [lore(0, 'The old law')],
    ['The old law', 'The old laws.'],
    { otherTexts: ['The old laws.'] },
    [undefined],
  ],
])('text goes out twice through %s', (_, built, request, setup, causes) => {
  const { entries } = reportOn(observe(built, request, { setup, wrapped: false }));
  expect(entries.map(({ repeats }) => repeats?.cause).sort()).toEqual(causes.sort());
});
