// @vitest-environment happy-dom
import { beforeEach, expect, test, vi } from 'vitest';
import { readSettings, setWrapping } from '../../src/host/tavern/settings';
import { reportView } from '../../src/ui/report-view';

vi.mock('../../src/host/tavern/page', () => ({ hasBook: (book) => book === 'Book' }));

const context = {
  t: (strings, ...values) => String.raw({ raw: strings }, ...values),
  saveSettingsDebounced: vi.fn(),
};
vi.stubGlobal('SillyTavern', { getContext: () => context });
beforeEach(() => void (context.extensionSettings = {}));

const row = (more) => ({
  world: 'Book',
  uid: 0,
  name: 'Title',
  position: 'before',
  content: 'Text.',
  tokens: null,
  sent: true,
  reason: null,
  change: null,
  ...more,
});

function show(entries, openBook) {
  const report = { time: '2026-01-01T00:00:00Z', wrapped: false, budget: 512, entries, removed: [] };
  const counted = { ...report, entries: entries.map((entry) => ({ ...entry, tokens: 7 })) };
  document.body.replaceChildren(...reportView(report, Promise.resolve(counted), openBook));
  return document.body;
}

test.each([null, 'text', [], { wrap_lorebook_entries: 'true', own_proxy_address: 5 }])(
  'the damaged settings %j read as the defaults, and can be saved over',
  (stored) => {
    context.extensionSettings.lorebook_wrapper = stored;
    expect(readSettings()).toEqual({
      wrap_lorebook_entries: false,
      add_book_and_position: false,
      own_proxy_address: '',
    });
    setWrapping(true);
    expect(JSON.stringify(context.extensionSettings)).toContain('"wrap_lorebook_entries":true');
  },
);

test('rows appear at once, and their tokens when they are counted', async () => {
  const view = show([row(), row()]);
  expect(view.textContent).toContain('2 of 2 entries sent.');
  expect(view.textContent).not.toContain('tokens');
  await vi.waitFor(() => expect(view.textContent).toContain('They take 14 tokens.'));
});

test.each([
  [{ sent: false, reason: 'budget' }, 'budget of 512 tokens'],
  [{ sent: false, reason: 'empty', emptiedBy: 'regex' }, 'after regex scripts'],
  [{ sent: false, reason: 'empty', emptiedBy: 'macros' }, 'after macros'],
  [{ sent: false, reason: 'outlet-unused', position: 'outlet', outlet: 'tides' }, '{{outlet::tides}}'],
  [{ sent: null, reason: 'unknown' }, 'Turning wrapping on would settle it'],
])('a row for %j says "%s"', (entry, words) => {
  expect(show([row(entry)]).querySelector('summary').textContent).toContain(words);
});

test('nothing from a book becomes markup', () => {
  const markup = '<i>x</i>';
  const view = show([
    row({ name: markup, world: markup, content: markup, position: 'outlet', outlet: markup }),
  ]);
  expect(view.querySelector('i')).toBeNull();
  expect(view.textContent.split(markup)).toHaveLength(5);
});

test('only a book that exists has a button, which opens it', () => {
  const openBook = vi.fn();
  const buttons = show([row(), row({ world: 'Made up' })], openBook).querySelectorAll('.lore-row button');
  buttons.forEach((button) => button.click());
  expect(openBook.mock.calls).toEqual([['Book']]);
});
