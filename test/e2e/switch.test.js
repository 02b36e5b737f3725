// The inspector is a guest. Wrapping keeps its promise with the inspector off, late or missing.
import { expect, test } from 'vitest';
import { expectPromiseKept, uidsIn } from '../support/promise.js';
import { BEFORE, entry, EVERY_POSITION, EVERY_UID } from '../support/scenes/scenes.js';
import { freshTab } from '../support/session.js';

const INSPECTOR = '**/dist/inspector-*.js';

async function expectWrappingWorks(tab) {
  await tab.connect('chat');
  const { body } = await expectPromiseKept(tab, { entries: EVERY_POSITION, settings: 'untouched' });
  expect(uidsIn(body)).toEqual(EVERY_UID);
  await tab.openDrawer();
  await expect
    .poll(tab.status)
    .toMatch(/^The model sees the tags.*last request: 10\.Their tags cost \d+ tokens/);
  await tab.closeDrawer();
  expect([
    await tab.report(),
    await tab.reports(),
    await tab.page.locator('.lorebook-wrapper-reply').count(),
  ]).toEqual([null, [], 0]);
}

test('while it is off its code is not fetched, until someone asks for it, and it then offers to record', async () => {
  let fetched = 0;
  const tab = await freshTab({
    edit: (settings) => (settings.extension_settings.lorebook_wrapper = { inspect_requests: false }),
    beforeLoad: (page) => page.route(INSPECTOR, (route) => (fetched++, route.continue())),
  });
  const { page } = tab;
  await expectWrappingWorks(tab);
  await tab.wrap(false);
  expect((await tab.run(() => LorebookWrapper.selectLore([], 9999))).text).toContain('Lore of the well.');
  expect(fetched).toBe(0);

  expect((await tab.run(() => LorebookWrapper.tryMessage('Hi.'))).entries).toHaveLength(10);
  await tab.generate();
  await tab.command('/lore-inspect');
  expect([fetched, await tab.stored()]).toEqual([1, {}]);
  await page.getByRole('button', { name: 'Switch it on' }).click();
  await page.getByText('This browser has no report of this chat').waitFor();
  await tab.closePopup();
  await tab.generate();
  expect(await tab.reports()).toHaveLength(1);
  await page.locator('.lorebook-wrapper-reply').first().waitFor();

  await tab.set({ inspect_requests: false });
  await expect.poll(() => page.locator('.lorebook-wrapper-reply').count()).toBe(0);
  expect([await tab.report(), await tab.warnings()]).toEqual([null, []]);
});

test('when its file is out of reach, wrapping works in full, and the user is told once', async () => {
  const tab = await freshTab({ beforeLoad: (page) => page.route(INSPECTOR, (route) => route.abort()) });
  await expectWrappingWorks(tab);
  await expect(tab.run(() => LorebookWrapper.tryMessage('Hi.'))).rejects.toThrow('could not be loaded');
  expect(await tab.warnings()).toEqual([expect.stringContaining('Wrapping is not affected')]);
});

test('a request that is sent while it is still loading gets its report', async () => {
  const held = [];
  const tab = await freshTab({
    edit: (settings) => (settings.extension_settings.lorebook_wrapper = { inspect_requests: false }),
    beforeLoad: (page) => page.route(INSPECTOR, (route) => void held.push(route)),
  });
  await tab.connect('text');
  // The scene ticks the box.
  await tab.arrange({ entries: [entry(BEFORE, 'Lore.')] });
  const sending = tab.generate();
  await tab.page.waitForTimeout(500);
  await held[0].continue();
  await sending;
  expect(await tab.report()).toMatchObject({ entries: [{ sent: true, trigger: { kind: 'constant' } }] });
});
