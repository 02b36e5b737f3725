import { expect, test } from 'vitest';
import { sharedTab } from '../support/session.js';

test('a SillyTavern that is too old refuses to load us, and says why', async () => {
  const { page, run } = await sharedTab();
  expect(await run(() => typeof LorebookWrapper)).toBe('undefined');
  await page.click('#extensions-settings-button .drawer-icon');
  await page.click('#extensions_details');
  await expect
    .poll(() => page.locator('dialog[open]').textContent())
    .toContain('Extension "Lorebook Wrapper" did not load. Requires ST client version 1.16.0');
});
