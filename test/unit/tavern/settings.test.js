import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { readSettings, settingsChanged, setWrapping } from '../../../src/tavern/settings';

const context = { saveSettingsDebounced: vi.fn() };
vi.stubGlobal('SillyTavern', { getContext: () => context });
beforeEach(() => void (context.extensionSettings = {}));

test.each([null, 'text', [], { wrap_lorebook_entries: 'true', own_proxy_address: 5 }])(
  'the damaged settings %j read as the defaults, and can be saved over',
  (stored) => {
    context.extensionSettings.lorebook_wrapper = stored;
    expect(readSettings()).toEqual({
      wrap_lorebook_entries: false,
      keep_tags_from_model: false,
      add_book_and_position: false,
      inspect_requests: true,
      save_reports: true,
      own_proxy_address: '',
    });
    setWrapping(true);
    expect(JSON.stringify(context.extensionSettings)).toContain('"wrap_lorebook_entries":true');
  },
);

test('an assignment in the console is saved and announced, once', () => {
  setWrapping(false);
  const heard = vi.fn();
  onTestFinished(settingsChanged.listen(heard));
  context.saveSettingsDebounced.mockClear();
  const stored = context.extensionSettings.lorebook_wrapper;
  stored.wrap_lorebook_entries = true;
  stored.wrap_lorebook_entries = true;
  expect([heard.mock.calls.length, context.saveSettingsDebounced.mock.calls.length]).toEqual([1, 1]);
  expect(structuredClone(stored).wrap_lorebook_entries).toBe(true);
});
