// The inspector is a guest. Wrapping keeps its promise with the inspector off, late or missing.
import http from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { listen as serve } from '../../scripts/sandbox/processes.js';
import { expectPromiseKept, uidsIn } from '../support/promise.js';
import { BEFORE, entry, EVERY_POSITION, EVERY_UID } from '../support/scenes/scenes.js';
import { openGroup, openSoloChat } from '../support/in-page.js';
import { freshTab, sharedTab } from '../support/session.js';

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

test('a request leaves at once while it is still loading, and only the next one gets a report', async () => {
  const held = [];
  const tab = await freshTab({
    edit: (settings) => (settings.extension_settings.lorebook_wrapper = { inspect_requests: false }),
    beforeLoad: (page) => page.route(INSPECTOR, (route) => void held.push(route)),
  });
  await tab.connect('text');
  // The scene ticks the box.
  await tab.arrange({ entries: [entry(BEFORE, 'Lore.')] });
  await tab.run(() => {
    const timer = globalThis.setTimeout;
    // No wait of ours that gives up after some seconds may let this test pass.
    globalThis.setTimeout = (action, delay, ...rest) => (delay > 2000 ? 0 : timer(action, delay, ...rest));
  });
  expect(await tab.generate()).toHaveLength(1);
  await held[0].continue();
  expect(await tab.report()).toBeNull();
  await tab.generate();
  expect(await tab.reports()).toMatchObject([{ message: 4, entries: [{ sent: true }] }]);
});

test('while a send waits for an address that never answers the greeting, no other chat can be opened', async () => {
  let greetings = 0;
  const silent = await serve(
    http.createServer((request, response) =>
      request.method === 'GET' ? greetings++ : response.end('{"choices":[{"text":"Very well."}]}'),
    ),
  );
  onTestFinished(silent.stop);
  const tab = await sharedTab();
  await tab.run(openGroup);
  await tab.run(openSoloChat);
  await tab.connect('text', { address: silent.url });
  await tab.arrange({ entries: [entry(BEFORE, 'Lore.')] });
  await tab.wrap(true);
  // SillyTavern's own last wait before the lock is a ping. The user picks another character right after it.
  const chats = await tab.run(async () => {
    const script = await hostModule('/script.js');
    const other = st().characters.findIndex(({ name }) => name === 'Zed');
    const started = Promise.withResolvers();
    const before = st().chatId;
    listen('GENERATION_AFTER_COMMANDS', () => started.resolve());
    $('#send_textarea').val('For Seraphina.');
    const sending = st().generate('normal');
    await started.promise;
    await script.pingServer();
    await new Promise((resolve) => setTimeout(resolve, 100));
    await st().selectCharacterById(other);
    await sending;
    return [
      before,
      st().chatId,
      st()
        .chat.slice(-2)
        .map(({ mes }) => mes),
    ];
  });
  expect(chats).toEqual([chats[0], chats[0], ['For Seraphina.', 'Very well.']]);
  expect(greetings).toBeGreaterThan(0);
});
