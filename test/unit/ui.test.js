// @vitest-environment happy-dom
import { beforeEach, expect, test, vi } from 'vitest';
import { readSettings, setWrapping } from '../../src/host/tavern/settings';
import { GreetingClock } from '../../src/ui/drawer/greeting-clock';
import { entryList } from '../../src/ui/inspector/entry-list';
import { summaryOf } from '../../src/ui/inspector/summary';

vi.mock('../../src/host/tavern/book-editor', () => ({ hasBook: (book) => book === 'Book' }));

const context = {
  t: (strings, ...values) => String.raw({ raw: strings }, ...values),
  saveSettingsDebounced: vi.fn(),
};
vi.stubGlobal('SillyTavern', { getContext: () => context });
beforeEach(() => void (context.extensionSettings = {}));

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

function show(entries, open) {
  const report = {
    outcome: 'answered',
    wrapped: false,
    budget: 512,
    books: [],
    entries,
    removed: [],
    inactive: [],
  };
  const list = entryList(
    report,
    { entries: [], removed: [] },
    { query: '', bySize: false, open: new Map() },
    open,
  );
  document.body.replaceChildren(summaryOf(report), list.node);
  return document.body;
}

test.each([null, 'text', [], { wrap_lorebook_entries: 'true', own_proxy_address: 5 }])(
  'the damaged settings %j read as the defaults, and can be saved over',
  (stored) => {
    context.extensionSettings.lorebook_wrapper = stored;
    expect(readSettings()).toEqual({
      wrap_lorebook_entries: false,
      keep_tags_from_model: false,
      add_book_and_position: false,
      own_proxy_address: '',
    });
    setWrapping(true);
    expect(JSON.stringify(context.extensionSettings)).toContain('"wrap_lorebook_entries":true');
  },
);

test('the summary gives tokens and the budget only when all are counted', () => {
  const entries = [
    row(),
    row({ trigger: { kind: 'forced' } }),
    row({ ignoresBudget: true }),
    row({ sent: false, reason: 'budget' }),
  ];
  expect(show(entries).textContent).toContain(
    '3 of 4 entries sent. They take 21 tokens.Budget: 14 of 512 tokens used, 7 of them by constant entries. Another 7 ignore the budget.',
  );
  expect(show([row({ tokens: null })]).textContent).not.toContain('tokens');
});

test("an entry that can't be told is not counted as not sent", () => {
  const { textContent } = show([row(), row({ sent: null, reason: 'unknown' })]);
  expect(textContent).toContain("1 sent, 0 not sent, and 1 where the request can't tell.");
  expect(textContent).toContain('Turning wrapping on would settle it');
});

test.each(['macros', 'regex', 'extension'])('an entry that %s emptied says so', (emptiedBy) => {
  expect(
    show([row({ sent: false, reason: 'empty', emptiedBy })]).querySelector('.lore-row').textContent,
  ).toContain(emptiedBy);
});

test('a long chain shows both its ends', () => {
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
  expect([...show(chain).querySelectorAll('.lore-line')].at(-1).textContent).toBe(
    'Key "k8" in the entry "E7": "x" ← Key "k7" in the entry "E6" ← Key "k6" in the entry "E5" ← 5 more ← Key "k0" in message 3',
  );
});

test('nothing from a book becomes markup', () => {
  const markup = '<i>x</i>';
  const view = show([
    row({ name: markup, world: markup, content: markup, keys: [markup], position: 'outlet', outlet: markup }),
    row(),
  ]);
  expect(view.querySelector('i')).toBeNull();
  expect(view.textContent.split(markup)).toHaveLength(6);
});

test('only an entry of a book that exists has a button, which opens it', () => {
  const open = vi.fn();
  const buttons = show([row(), row({ world: 'Made up' })], open).querySelectorAll('.lore-row button');
  buttons.forEach((button) => button.click());
  expect(open.mock.calls).toMatchObject([[{ world: 'Book' }]]);
});

test('the status line looks every five seconds, and ever less often after a minute with no answer', () => {
  const looks = (unanswered) => {
    const clock = new GreetingClock();
    return [...Array(600).keys()].filter((second) => clock.isDue(second * 1000, 'address', unanswered));
  };
  expect(looks(false)).toHaveLength(120);
  expect(looks(true).slice(11)).toEqual([55, 60, 90, 135, 203, 305, 458]);
});
