import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { BEFORE, DEPTH, entry } from '../support/scenes.js';
import { sharedTab } from '../support/session.js';

const tab = await sharedTab();
const { page } = tab;
const popup = page.locator('dialog[open] .lorebook-inspector');
const row = (text) => popup.locator('.lore-row', { hasText: text });
const MARKUP = '<img src=x onerror="globalThis.hacked=1">';

beforeAll(async () => {
  await tab.connect('text');
  const entries = [
    entry(BEFORE, MARKUP, { comment: MARKUP }),
    entry(DEPTH, 'Turn {{incvar::n}}', { comment: 'Counter', depth: 2, role: 1 }),
    entry(BEFORE, 'Howls.', { comment: 'Wolf', key: ['wolf'], scanDepth: 1 }),
    entry(BEFORE, 'Growls.', { comment: 'Bear', key: ['bear'], scanDepth: 1 }),
    entry(BEFORE, 'Never.', { comment: 'Unlucky', probability: 0 }),
  ];
  await tab.play({ entries, steps: [{ say: 'A wolf.' }, { say: 'A bear.' }] }, true);
});

test('it opens from the wand menu, the drawer, the slash command and the console', async () => {
  const openers = [
    () => page.click('#extensionsMenuButton').then(() => page.click('#lorebook_wrapper_wand')),
    () =>
      tab.run(() =>
        st()
          .executeSlashCommandsWithOptions('/lore-inspect')
          .then(() => {}),
      ),
    () => tab.run(() => LorebookWrapper.inspect()),
    () => tab.openDrawer().then(() => page.press('#lorebook_wrapper_inspect', 'Enter')),
  ];
  for (const open of openers) {
    await open();
    expect(await popup.textContent()).toContain('3 of 4 entries sent');
    await tab.closePopup();
  }
  await tab.closeDrawer();
});

test('it shows places, reasons and changes, as text, and works by keyboard', async () => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await tab.run(() => LorebookWrapper.inspect());
  await expect
    .poll(() => row('Counter').textContent())
    .toMatch(/Changed.*Book.*At depth 2, as user\d+ tokens/);
  expect(await row('Bear').textContent()).toContain('Added');
  expect(await row('Wolf').textContent()).toContain('Removed');
  expect(await row('Unlucky').textContent()).toContain('lost its probability roll');
  expect(await row(MARKUP).count()).toBe(1);
  expect(await popup.locator('img').count()).toBe(0);

  await popup.getByRole('searchbox').fill('GROWLS');
  expect(await popup.locator('.lore-row:visible').count()).toBe(1);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await popup.getByText('Copied').waitFor();
  expect(JSON.parse(await tab.run(() => navigator.clipboard.readText()))).toEqual(await tab.report());

  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await row('Bear').locator('pre').isVisible()).toBe(true);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.locator('#WorldInfo').waitFor();
  expect(await page.locator('#world_editor_select option:checked').textContent()).toBe('Book');
  await page.click('#WIDrawerIcon');
  await tab.run(() => void $('#world_editor_select').val('').trigger('change'));
});

test("1,000 entries with long titles fit a phone's width", async () => {
  const entries = Array.from({ length: 1000 }, (_, uid) =>
    entry(BEFORE, `Lore ${uid}.`, { comment: 'W'.repeat(80), ignoreBudget: true }),
  );
  await tab.play({ entries }, true);
  await page.setViewportSize({ width: 360, height: 740 });
  onTestFinished(() => page.setViewportSize({ width: 1280, height: 900 }));
  await tab.run(() => LorebookWrapper.inspect());
  expect(await popup.locator('.lore-row').count()).toBe(1000);
  expect(await popup.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
  await tab.closePopup();
});
