// @vitest-environment happy-dom
import { expect, test, vi } from 'vitest';
import { ResultView } from '../../../../src/inspector/rows/result-view';
import { whyNotSent } from '../../../../src/inspector/words/why-not-sent';

vi.mock('../../../../src/inspector/host/book-files', () => ({
  hasBook: (book) => book === 'Book',
  otherBooksThan: () => [],
}));

const context = {
  translate: (text) => text,
  getCurrentLocale: () => 'en-us@posix',
};
vi.stubGlobal('SillyTavern', { getContext: () => context });

let uid = 0;
const row = (more) => ({
  world: 'Book',
  uid: uid++,
  name: 'Title',
  position: 'before',
  content: 'Text.',
  keys: [],
  trigger: { kind: 'constant' },
  tokens: 7,
  sent: true,
  reason: null,
  change: null,
  ...more,
});

const viewOf = (open) => {
  const view = new ResultView(open);
  document.body.replaceChildren(view.node);
  return view;
};
function show(entries, more = {}, view = viewOf(), texts = []) {
  const blank = {
    outcome: 'answered',
    wrapped: false,
    budget: 512,
    budgetUse: null,
    books: [],
    removed: [],
    inactive: [],
  };
  const advise = async () => ({ cure: { change: { entries: [{ disable: false }] } } });
  view.show({ result: { ...blank, entries, ...more }, texts, advise, retry: 'try' }, [], true);
  return view.node;
}
function unfolded(node) {
  for (const group of node.querySelectorAll('.lore-section')) group.unfold?.();
  return node;
}
const textsOf = (node, selector) =>
  [...node.querySelectorAll(selector)].map(({ textContent }) => textContent);
const many = (count, more) => Array.from({ length: count }, () => row(more));
const DROPPED = { sent: false, reason: 'budget', trigger: { kind: 'forced' } };

test('the details give the budget, and rows their tokens, only once they are counted', () => {
  const budgetUse = { used: 21, constant: 7, stoppedAt: null };
  expect(show(many(3), { budgetUse }).textContent).toContain(
    'Entries used 21, of which constant entries used 7.',
  );
  expect(show([row({ tokens: null })]).textContent).not.toContain('tokens');
});

const firstLines = (...args) => textsOf(show(...args), '.lore-summary > p');
const inMessage = (message) => ({
  kind: 'key',
  key: 'k',
  excerpt: 'k',
  match: [0, 1],
  source: 'message',
  message,
});

test('the first line names first what the latest messages name, and the rows follow it', () => {
  const entries = [
    row({ ...DROPPED, name: 'Rules', trigger: { kind: 'constant' }, tokens: 400 }),
    row({ ...DROPPED, name: 'Vegeta', trigger: inMessage(3) }),
    row({ ...DROPPED, name: 'Goku', trigger: inMessage(4) }),
    row({ tokens: 300 }),
  ];
  expect(firstLines(entries)).toEqual([
    '"Goku", "Vegeta" and 1 more were not sent.',
    'The World Info budget is 512 tokens, and constant entries alone need 700.',
    '1 entry was sent.',
  ]);
  expect(textsOf(document.body, '.lore-row > summary > b')).toEqual(['Goku', 'Vegeta', 'Rules', 'Title']);
});

test('the cause is an entry that is too large, recursion, or all that were triggered', () => {
  const gateway = row({ name: 'Factions' });
  const trigger = { ...inMessage(), source: 'entry', entry: gateway };
  expect(firstLines([row({ ...DROPPED, name: 'Chronicle', tokens: 600 })])[1]).toContain(
    '"Chronicle" alone needs 600',
  );
  expect(firstLines(many(3, { ...DROPPED, tokens: 200 }))[1]).toContain('the triggered entries need 600');
  const books = [{ world: 'Book', attachedTo: 'global', entries: 43 }];
  expect(firstLines([gateway, ...many(11, { ...DROPPED, trigger, tokens: 50 })], { books })).toEqual([
    '11 entries that recursion triggered were not sent.',
    'The World Info budget is 512 tokens, and recursion overfilled it with 11 entries.',
    '1 entry was sent. Recursion triggered 11 of the 43 entries in "Book". 11 of them came through "Factions".',
  ]);
});

test('large constants are no warning while nothing is dropped', () => {
  const node = show([row({ tokens: 500 }), row({ tokens: 5000, ignoresBudget: true })]);
  expect([textsOf(node, '.lore-summary > p'), textsOf(node, '.lore-amiss')]).toEqual([
    ['2 entries were sent.'],
    [],
  ]);
});

test('what is missing comes first and is open, and a folded group builds no rows', () => {
  const miss = (more) =>
    row({
      reason: 'no-match',
      key: 'k',
      source: 'message',
      message: 1,
      excerpt: 'k',
      match: [0, 1],
      ...more,
    });
  const inactive = [
    miss({ hint: 'too-deep', depthNeeded: 40, scanDepth: 2 }),
    miss({ hint: 'too-deep', depthNeeded: 7, scanDepth: 2 }),
    miss({ hint: 'no-recursion', cause: 'non-recursable' }),
    miss({ hint: 'letter-case' }),
  ];
  const node = show([row(), ...many(225, DROPPED)], { inactive });
  expect(textsOf(node, '.lore-section:not([open]) > summary')).toEqual([
    'Keyword is beyond Scan Depth (2)',
    'Not triggered (1)',
    'Books and details',
  ]);
  expect(textsOf(node, '.lore-section[open] > summary')).toEqual([
    'Not sent: over the budget (225)',
    'Sent (1)',
    'Keyword almost matched (1)',
  ]);
  expect(node.querySelectorAll('.lore-row')).toHaveLength(8);
  node.querySelector('.lore-section button').click();
  expect(node.querySelectorAll('.lore-row')).toHaveLength(208);
  expect(unfolded(node).textContent).toContain('That is 7 messages back, and Scan Depth is 2.');
});

function searching(node, query) {
  Object.assign(node.querySelector('input'), { value: query }).dispatchEvent(new Event('input'));
  return textsOf(node, '.lore-row > summary > b');
}

test('search takes whole words first, and highlights only the word that was searched for', () => {
  const trigger = { kind: 'key', key: 'ship', source: 'message', message: 1, excerpt: 'ship', match: [0, 4] };
  const node = show([
    row({ name: 'A', content: 'Compassion.' }),
    row({ name: 'B', content: 'A compass.', trigger }),
  ]);
  expect(searching(node, 'compass')).toEqual(['B']);
  expect([textsOf(node, '.lore-line b'), textsOf(node, '.lore-badge')]).toEqual([['compass'], ['Sent']]);
  expect(textsOf(node, '.lore-section:not([open]) > summary')[0]).toBe('Found inside longer words (1)');
  expect(searching(node, 'compas')).toEqual(['A', 'B']);
});

test.each([
  ['灯塔', '我看见灯塔了。'],
  ['маяк', 'Вот Маяк.'],
  ['c++ (old)', 'In C++  (old).'],
  ['Goku', '我看见Goku了。'],
])('a search for %j finds it as a whole word in %j', (query, content) => {
  const node = show([row({ content })]);
  searching(node, query);
  expect(textsOf(node, '.lore-section[open] > summary')).toEqual(['Found in text (1)']);
});

test('search goes by title, then keys, then text, and never by our own labels', () => {
  const entries = [
    row({ name: 'C', content: 'Ken sleeps.' }),
    row({ name: 'B' }),
    row({ name: 'Old Ken' }),
    row({ name: 'Unnamed Entry' }),
  ];
  const node = show(entries, {}, viewOf(), [{ ...entries[1], secondaryKeys: ['ken'] }]);
  const search = (query) => searching(node, query);
  expect(search(' KEN')).toEqual(['Old Ken', 'B', 'C']);
  expect([search('unnamed'), search('constant'), search('book')]).toEqual([[], [], []]);
});

test('advice waits for its row to be opened, and the row and the focus survive a redraw', async () => {
  const [entries, view] = [many(2, DROPPED), viewOf()];
  expect(show(entries, {}, view).textContent).not.toContain('Switch it on.');
  view.rows[1].node.unfold();
  view.rows[1].node.querySelector('button').focus();
  show(entries, {}, view);
  expect(document.activeElement).toBe(view.rows[1].node.querySelector('button'));
  await expect
    .poll(() => textsOf(view.node, '.lore-advice'))
    .toEqual(['Switch it on. Then try the message again.']);
});

test("another member's entries are not called removed", () => {
  const node = unfolded(show([], { removed: [row({ member: 'Ann' })] }));
  expect(node.textContent).toContain('It is in a book of Ann, which is scanned on their turn.');
  expect(node.textContent).not.toMatch(/removed|no longer/i);
});

test("an entry that can't be told is not counted as not sent", () => {
  const { textContent } = show([row(), row({ sent: null, reason: 'unknown' })]);
  expect(textContent).toContain("1 entry was sent. Can't tell about 1 more.");
  expect(textContent).toContain("Can't tell (1)");
  expect(whyNotSent({ sent: null }, false)[1]).toContain('Wrap lorebook entries');
});

test.each(['macros', 'regex', 'extension'])('an entry that %s emptied says so', (emptiedBy) => {
  expect(
    unfolded(show([row({ sent: false, reason: 'empty', emptiedBy })])).querySelector('.lore-row').textContent,
  ).toContain(emptiedBy);
});

test('a long chain names where it began', () => {
  const found = (index) => ({ kind: 'key', key: `k${index}`, excerpt: 'x', match: [0, 1] });
  const chain = Array.from({ length: 9 }, (_, index) =>
    row({
      uid: index,
      name: `E${index}`,
      trigger: {
        ...found(index),
        ...(index
          ? { source: 'entry', entry: { world: 'Book', uid: index - 1 } }
          : { source: 'message', message: 3 }),
      },
    }),
  );
  expect(textsOf(unfolded(show(chain)), '.lore-line').findLast(Boolean)).toBe(
    'Triggered by the entry "E0", by way of "E1", "E2", and 5 more.',
  );
  const rules = row({ uid: 0, name: 'Rules' });
  expect(show([rules, chain[1]]).textContent).toContain('Triggered by the constant entry "Rules".');
});

test('nothing from a book becomes markup', () => {
  const markup = '<i>x</i>';
  const view = show([
    row({ name: markup, world: markup, content: markup, keys: [markup], position: 'outlet', outlet: markup }),
    row(),
  ]);
  view.querySelector('.lore-row').unfold();
  expect(view.querySelector('i')).toBeNull();
  expect(view.textContent.split(markup)).toHaveLength(6);
});

test('only an entry of a book that exists has a button, which opens it', () => {
  const open = vi.fn();
  const node = show([row(), row({ world: 'Made up' })], {}, viewOf(open));
  node.querySelectorAll('.lore-row').forEach((each) => each.unfold());
  const buttons = node.querySelectorAll('.lore-row button');
  buttons.forEach((button) => button.click());
  expect(open.mock.calls).toMatchObject([[{ world: 'Book' }]]);
});

const CUT = { messages: [{ from: 0, to: 83, state: 'cut' }], contextSize: 4096 };
const using = (most) => ({ ...CUT, contextUse: { prompts: 9, lore: 9, chat: 9, reply: 9, [most]: 3123 } });

test.each([
  [
    'a lost roll with nothing sent',
    [row({ sent: false, reason: 'probability' })],
    {},
    '0 entries were sent.',
  ],
  ['a request without the chat', [row()], { chatLeftOut: true }, 'Even the last message was not sent.'],
  [
    'a damaged book',
    [row()],
    { books: [{ world: 'Book', attachedTo: 'global', entries: 1, misnumbered: true }] },
    '"Book" is damaged',
  ],
  ['a chat that was cut', [], CUT, '84 messages were not sent, because the context was full.'],
  ['a long reply', [], using('reply'), 'the reply: 3,123 of 4,096 tokens. Response (tokens) sets that.'],
  ['much lore', [], using('lore'), 'lore: about 3,100 of 4,096 tokens. Context % limits that.'],
  ['a long preset', [], using('prompts'), 'the preset, the card and the persona: about 3,100'],
  ['no cut that an older version guessed', [row()], { oldestMessage: 84 }, '1 entry was sent.'],
  ['a template', [row({ content: '<% if (a) { %>' })], {}, 'A template went out unfilled in "Title".'],
  ['no template in text that looks like one', [row({ content: '%> 5, or <% 3' })], {}, '1 entry was sent.'],
  [
    'a text that went out twice',
    [row({ outlet: 'a', repeats: { copies: 2, cause: 'outlet' } })],
    {},
    '2 times. {{outlet::a}} is read more',
  ],
])('the first line tells of %s', (_, entries, more, words) => {
  expect(textsOf(show(entries, more), '.lore-headline')[0]).toContain(words);
});

test('a cause that rows share is said once in their group, and on each row that a search finds', () => {
  const node = show(many(3, DROPPED));
  const times = () => node.textContent.split('The budget was full').length - 1;
  expect(times()).toBe(1);
  Object.assign(node.querySelector('input'), { value: 'title' }).dispatchEvent(new Event('input'));
  expect(times()).toBe(3);
});
