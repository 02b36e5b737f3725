import fs from 'node:fs';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { hostIsAtLeast } from '../../../scripts/sandbox/versions.js';
import { openSoloChat } from '../../support/in-page.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import {
  freshTab,
  inGroup,
  interceptRequests,
  sharedTab,
  thenLeaveChat,
  withDrawerOpen,
} from '../../support/session.js';

const tab = await sharedTab();
const { page } = tab;
const SCENE = {
  entries: [
    entry(BEFORE, 'Turn {{incvar::n}}.'),
    entry(BEFORE, 'Far too long. '.repeat(50), { key: ['wolf'], order: 1, scanDepth: 1 }),
  ],
  worldInfo: { world_info_budget_cap: 50 },
};

const turnOf = (index) =>
  tab.run(async (at) => (await LorebookWrapper.reportFor(at))?.entries[0].content ?? null, index);
const savedCount = async () =>
  Object.keys(await tab.stored()).filter((key) => key.startsWith('report')).length;
const expectSaved = (count) => expect.poll(savedCount, { interval: 50 }).toBe(count);
const buttonOf = (index) => page.locator(`#chat .mes[mesid="${index}"] .mes_buttons [title*="lore"]`);
const chatName = () => tab.run(() => st().chatId);
async function forget(answer = '.popup-button-ok') {
  await tab.run(() => document.querySelector('#lorebook_wrapper_forget').click());
  const question = page.locator('dialog[open]', { hasText: "can't be undone" });
  await question.locator(answer).click();
  await question.waitFor({ state: 'detached' });
}
const deleteChat = (name) =>
  tab.run(
    async (file) => (await hostModule('/script.js')).deleteCharacterChatByName(st().characterId, file),
    name,
  );

beforeEach(async () => {
  await tab.run(openSoloChat);
  await tab.connect('text');
  await forget();
  await expectSaved(0);
});

test('each reply and swipe finds its report after a rename, a cut and a reload, and the chat holds none of it', async () => {
  await tab.play({ ...SCENE, steps: [{}, { say: 'A wolf.' }] }, true);
  await tab.connect('text', { stream: true });
  await tab.generate();
  await tab.run(() => st().swipe.right());
  await expectSaved(4);
  await tab.generate({ type: 'continue' });
  tab.model.requests.length = 0;
  await expectSaved(5);
  const report = await tab.run(() => LorebookWrapper.reportFor(4));
  const stored = await tab.stored();
  expect(Object.keys(stored).filter((key) => key.startsWith('book'))).toHaveLength(1);
  expect(Object.values(stored).filter(({ version }) => version === 1)).toHaveLength(5);

  await tab.command(`/renamechat Re: named ${Date.now()}`);
  // Older hosts send no event for a rename, so there only the replies lead to their reports.
  expect((await tab.report()) !== null).toBe(hostIsAtLeast('1.18.0'));
  expect(await turnOf(4)).toBe('Turn 2.');
  await tab.command('/cut 1');
  await tab.run(() => st().saveChat());
  expect(
    await tab.run(() => JSON.stringify([st().chat, st().chatMetadata, st().extensionSettings])),
  ).not.toContain('Turn 1');
  await tab.load();
  await tab.connect('text');
  await tab.run(async () => {
    (await hostModule('/scripts/world-info.js')).updateWorldInfoSettings({ world_info_budget_cap: 50 }, [
      'Book',
    ]);
    st().powerUserSettings.tokenizer = 0;
  });

  expect(await tab.reports()).toEqual([]);
  expect(await Promise.all([0, 1, 2, 3, 5, 99].map(turnOf))).toEqual([
    null,
    'Turn 1.',
    null,
    'Turn 2.',
    'Turn 5.',
    null,
  ]);
  expect(await tab.run(() => LorebookWrapper.reportFor(3))).toEqual(report);
  await tab.run(() => st().swipe.left());
  expect(await turnOf(5)).toBe('Turn 3.');

  await expect
    .poll(() =>
      page
        .locator('#chat .mes:has(.lore-dropped)')
        .evaluateAll((all) => all.map((each) => each.getAttribute('mesid'))),
    )
    .toEqual(['3']);
  await buttonOf(3).click();
  const popup = page.locator('.lorebook-inspector');
  await popup.getByText('was not sent.').waitFor();
  expect(
    (await popup.locator('.lore-picker option').allTextContents()).map((name) =>
      name.replace(/ · Seraphina.*/, ''),
    ),
  ).toEqual([
    '#5 · "Very well.Very well." · swipe 2 · Continue',
    '#5 · "Very well.Very well." · swipe 2',
    '#5 · "Very well." · swipe 1',
    '#3 · "Very well."',
    '#1 · "Very well."',
  ]);
  expect(await popup.locator('.lore-cure').textContent()).toMatch(/^Set Budget Cap to \d+\./);
  await tab.closePopup();
});

test('reports stay while a branch or a checkpoint holds their reply, and go with the last chat that does', async () => {
  await tab.play({ ...SCENE, steps: [{}, {}, {}] }, false);
  await expectSaved(3);
  const [parent, checkpoint] = [await chatName(), `Checkpoint ${Date.now()}`];
  await tab.command(`/checkpoint-create mesId=2 ${checkpoint}`);
  await tab.command('/branch-create 4');
  const branch = await chatName();
  expect([branch === parent, await turnOf(4)]).toEqual([false, 'Turn 2.']);

  await deleteChat(parent);
  await expectSaved(2);
  await tab.run(openSoloChat);
  await deleteChat(branch);
  await expectSaved(1);
  await deleteChat(checkpoint);
  await expect.poll(tab.stored).toEqual({});
});

test('a report goes with its message or its swipe, unless a branch still holds that', async () => {
  await tab.play({ ...SCENE, steps: [{}, {}, {}] }, false);
  await tab.run(() => st().swipe.right());
  tab.model.requests.length = 0;
  await expectSaved(4);
  await tab.command('/delswipe');
  await expectSaved(3);
  expect(await turnOf(6)).toBe('Turn 3.');

  const checkpoint = `Checkpoint ${Date.now()}`;
  await tab.command(`/checkpoint-create mesId=2 ${checkpoint}`);
  await tab.command('/cut 1-6');
  await expectSaved(1);
  expect(await tab.reports()).toEqual([]);
  await tab.run((name) => st().openCharacterChat(name), checkpoint);
  expect(await turnOf(2)).toBe('Turn 1.');
});

test.each([false, true])(
  'with streaming %s, a Continue that writes nothing leaves the reply its report',
  async (stream) => {
    await tab.play(SCENE, false);
    await expectSaved(1);
    const stamp = () => tab.run(() => JSON.stringify(st().chat[2].gen_finished));
    const before = await stamp();
    await tab.connect('text', { stream });
    await interceptRequests(tab, (route) =>
      route.fulfill({ body: stream ? 'data: [DONE]\n\n' : '{"choices":[{"text":""}]}' }),
    );
    await tab.generate({ type: 'continue' });
    expect([(await stamp()) === before, await turnOf(2)]).toEqual([false, 'Turn 1.']);
    await expect
      .poll(async () => Object.values(await tab.stored()).flatMap(({ laterStamps = [] }) => laterStamps))
      .toHaveLength(1);
    expect(await savedCount()).toBe(1);
  },
);

test('reports stay if the server does not say which chats are left, and forgetting that fails says so', async () => {
  await tab.play(SCENE, false);
  await expectSaved(1);
  await page.route('**/api/characters/chats', (route) => route.fulfill({ json: { error: true } }), {
    times: 1,
  });
  // Another character's chat of the same name has been deleted.
  await Promise.all([
    page.waitForResponse('**/api/characters/get'),
    tab.run(() => st().eventSource.emit('chat_deleted', st().chatId)),
  ]);
  await page.waitForTimeout(200);
  expect([await savedCount(), await turnOf(2)]).toEqual([1, 'Turn 1.']);

  await tab.run(() => {
    const { clear } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.clear = () => {
      setTimeout(() => (IDBObjectStore.prototype.clear = clear), 200);
      throw new Error('Locked');
    };
    $('.toast').remove();
  });
  await forget();
  await page.getByText('could not be removed').waitFor();
  expect(await page.getByText('The reports are forgotten').count()).toBe(0);
  await tab.run(() => ourWarnings.splice(0));
  // The page warns of storage only once, and a later test expects that warning.
  await tab.load();
});

test('a report that 1.2.0 saved opens whole', async () => {
  const { report, ...stores } = JSON.parse(
    fs.readFileSync(new URL('../../support/saved-by-1.2.0.json', import.meta.url), 'utf8'),
  );
  await tab.arrange({ books: {}, chat: ['Hello.', 'A bear.', 'So.', 'The ferry at dawn.', 'So.'] });
  await tab.run(async (all) => {
    for (const [part, items] of Object.entries(all)) {
      const store = SillyTavern.libs.localforage.createInstance({
        name: `LorebookWrapper_default-user_${part}`,
      });
      for (const [key, value] of Object.entries(items)) await store.setItem(key, value);
    }
    st().chat[4].gen_finished = new Date(Number(Object.keys(all.index)[0]));
    await st().saveChat();
    await st().reloadCurrentChat();
  }, stores);
  expect(await tab.run(() => LorebookWrapper.reportFor(4))).toEqual(report);
  // Its one dropped entry came by recursion, so the reply is not amber.
  expect(await page.locator('.lore-dropped').count()).toBe(0);
  await buttonOf(4).click();
  await page.getByText('was not sent.').waitFor();
  await tab.closePopup();
});

test("in a group each member's reply has its own, and they go with the group's chat", async () => {
  await inGroup(tab);
  await tab.play(SCENE, false);
  await expectSaved(2);
  expect([await turnOf(2), await turnOf(3)]).toEqual(['Turn 1.', 'Turn 2.']);
  await tab.run(async () =>
    (await hostModule('/scripts/group-chats.js')).deleteGroupChat(st().groupId, st().chatId),
  );
  await expect.poll(tab.stored).toEqual({});
});

test('nothing is saved of a Temporary Chat, or while saving is off, and no tokenizer is asked', async () => {
  thenLeaveChat(tab);
  const scene = { ...SCENE, power: { tokenizer: 3 }, steps: [{ say: 'A wolf.' }] };
  await withDrawerOpen(tab);
  await tab.arrange(scene);
  await tab.wrap(false);
  await page.getByLabel("Save each reply's report").uncheck();
  await tab.generate(scene.steps[0]);
  const asked = [];
  const note = (request) => request.url().includes('/api/tokenizers/') && asked.push(request.url());
  page.on('request', note);
  await page.locator('.lore-dropped').waitFor();
  page.off('request', note);
  expect([asked, await turnOf(2)]).toEqual([[], 'Turn 1.']);

  await page.getByLabel("Save each reply's report").check();
  await tab.command('/tempchat');
  await tab.generate(scene.steps[0]);
  await page.locator('.lore-dropped').waitFor();
  expect(await tab.stored()).toEqual({});
});

test('with storage full or damaged, chatting goes on, reports stay in memory, and the user is told once', async () => {
  await tab.play(SCENE, false);
  await expectSaved(1);
  await tab.run(async () => {
    const index = SillyTavern.libs.localforage.createInstance({ name: 'LorebookWrapper_default-user_index' });
    await index.setItem('1', 'rubbish');
    await st().reloadCurrentChat();
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.transaction.db.name.startsWith('LorebookWrapper'))
        throw new DOMException('Full', 'QuotaExceededError');
      return put.apply(this, args);
    };
    globalThis.mendStorage = () => (IDBObjectStore.prototype.put = put);
  });
  onTestFinished(() => tab.run(() => void globalThis.mendStorage()));
  await tab.generate({ say: 'A wolf.' });
  await page.locator('.lore-dropped').waitFor();
  expect([await turnOf(2), await turnOf(4), await savedCount()]).toEqual(['Turn 1.', 'Turn 2.', 1]);
  expect(await tab.run(() => ourWarnings.splice(0))).toEqual([
    expect.stringContaining('Chatting is not affected'),
  ]);
});

test('more replies than memory keeps are all saved, though a script leaves the page no idle moment', async () => {
  await tab.arrange(SCENE);
  await tab.run(async () => {
    for (let count = 0; count < 22; count++) await st().generate('normal');
  });
  expect(tab.model.requests.splice(0)).toHaveLength(22);
  await expectSaved(22);
  expect(await turnOf(1)).toBe('Turn 1.');
});

test('with the inspector off, a reply gets no report, and a Continue keeps its earlier one', async () => {
  await tab.play(SCENE, false);
  await expectSaved(1);
  await page.route('**/text-completions/generate', (route) => route.abort(), { times: 1 });
  await expect(tab.generate()).rejects.toThrow();
  await tab.set({ inspect_requests: false });
  await tab.generate({ type: 'regenerate' });
  await tab.set({ inspect_requests: true });
  expect(await turnOf(4)).toBeNull();
  await page.setViewportSize({ width: 390, height: 800 });
  onTestFinished(() => page.setViewportSize({ width: 1280, height: 900 }));
  expect(await buttonOf(2).boundingBox()).toMatchObject({ width: 44, height: 44 });
  expect(await buttonOf(4).count()).toBe(0);

  await tab.set({ inspect_requests: false });
  await tab.command('/cut 3-4');
  await tab.generate({ type: 'continue' });
  await tab.set({ inspect_requests: true });
  expect(await turnOf(2)).toBe('Turn 1.');
});

test('what happens while the inspector is not loaded is made good when it starts', async () => {
  const edit = (settings) => (settings.extension_settings.lorebook_wrapper = { inspect_requests: false });
  const own = await freshTab({ edit });
  const countSaved = async () => Object.keys(await own.stored()).filter((key) => /^report/.test(key)).length;
  const openChat = (name) => own.run((chat) => st().openCharacterChat(chat), name);
  const [continued, renamed, deleted] = ['Continued', 'Renamed', 'Deleted'].map((name) => name + Date.now());
  await own.connect('text');
  for (const name of [continued, renamed, deleted]) {
    await openChat(name);
    await own.arrange(SCENE);
    await own.report();
    await own.generate();
  }
  await expect.poll(countSaved).toBe(3);

  await own.load();
  await own.connect('text');
  await openChat(renamed);
  await own.command(`/renamechat ${renamed} again`);
  await openChat(continued);
  await own.generate({ type: 'continue' });
  await own.run(
    async (file) => (await hostModule('/script.js')).deleteCharacterChatByName(st().characterId, file),
    deleted,
  );
  await own.set({ inspect_requests: true });
  expect(await own.run(() => LorebookWrapper.reportFor(2))).toMatchObject({ type: 'normal' });
  await expect.poll(countSaved).toBe(2);
  await openChat(`${renamed} again`);
  expect(await own.run(() => LorebookWrapper.reportFor(2))).toMatchObject({ type: 'normal' });
});

test('forgetting asks first, and holds in another tab', async () => {
  await tab.play(SCENE, false);
  await expectSaved(1);
  await forget('.popup-button-cancel');
  expect([await savedCount(), await turnOf(2)]).toEqual([1, 'Turn 1.']);

  const other = await page.context().newPage();
  onTestFinished(() => other.close());
  await other.goto(page.url());
  await other.locator('#lorebook_wrapper_forget').dispatchEvent('click');
  await other.locator('dialog[open] .popup-button-ok').getByText('Forget all reports').click();
  await expect.poll(() => turnOf(2)).toBeNull();
  await tab.set({ save_reports: false });
  await tab.generate({ type: 'continue' });
  expect(await tab.stored()).toEqual({});
});
