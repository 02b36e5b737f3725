import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { copyExtension, remove } from '../../scripts/sandbox/folders.js';
import { hostIsAtLeast } from '../../scripts/sandbox/versions.js';
import { serveWorkingTree } from '../support/git-server.js';
import { expectPromiseKept, promptOf, uidsIn } from '../support/promise.js';
import { EVERY_POSITION, EVERY_UID } from '../support/scenes/scenes.js';
import { freshTab, server } from '../support/session.js';

const extension = (name) => path.join(server.userFolder, 'extensions', name);
const savedSettings = () => {
  const saved = JSON.parse(fs.readFileSync(path.join(server.userFolder, 'settings.json'), 'utf8'));
  return saved.extension_settings.lorebook_wrapper;
};

test('a new user pastes the URL, ticks the box and gets tags, also after a reload', async () => {
  const repository = await serveWorkingTree('any-name');
  remove(extension('lorebook-wrapper'));
  onTestFinished(async () => {
    remove(extension('any-name'));
    copyExtension(extension('lorebook-wrapper'));
    await repository.stop();
  });
  const tab = await freshTab({ persist: true });
  const { page } = tab;

  await page.addLocatorHandler(page.getByText('Install a third-party extension?'), () =>
    page.getByText('Yes, install it').click(),
  );
  await page.click('#extensions-settings-button .drawer-icon');
  await page.click('#third_party_extension_button');
  await page.fill('dialog[open] .popup-input', repository.url);
  await page.click('dialog[open] .popup-button-ok');
  await tab.openDrawer();
  expect(await tab.status()).toBe('Off: no tags are added');

  await page.getByLabel('Wrap lorebook entries').check();
  await page.getByLabel('Add book and position to each tag').check();
  await tab.connect('chat');
  await tab.arrange({ entries: EVERY_POSITION, settings: 'untouched' });
  const [{ body }] = await tab.generate();
  expect(uidsIn(body)).toEqual(EVERY_UID);
  expect(promptOf(body)).toContain('world="Book" position="before"');
  await expect
    .poll(tab.status)
    .toMatch(/^The model sees the tags.*last request: 10\.Their tags cost \d+ tokens/);

  await expect
    .poll(savedSettings)
    .toMatchObject({ wrap_lorebook_entries: true, add_book_and_position: true });
  await tab.load();
  expect(await page.getByLabel('Wrap lorebook entries').isChecked()).toBe(true);
  expect(await page.getByLabel('Add book and position to each tag').isChecked()).toBe(true);
});

test('two copies tag once, and the clean hook removes the settings', async () => {
  copyExtension(extension('second-copy'));
  onTestFinished(() => remove(extension('second-copy')));
  const damaged = { wrap_lorebook_entries: 'yes', add_book_and_position: null, from_the_future: 1 };
  const tab = await freshTab({
    persist: true,
    edit: (settings) => (settings.extension_settings.lorebook_wrapper = damaged),
  });

  expect(await tab.run(() => st().extensionSettings.lorebook_wrapper)).toEqual({
    wrap_lorebook_entries: false,
    keep_tags_from_model: false,
    add_book_and_position: false,
    inspect_requests: true,
    save_reports: true,
    own_proxy_address: '',
    from_the_future: 1,
  });
  expect(await tab.page.locator('#wrap_lorebook_entries').count()).toBe(1);
  expect(await tab.warnings()).toEqual([expect.stringContaining('installed twice')]);
  await tab.connect('text');
  expect(uidsIn((await expectPromiseKept(tab, { entries: EVERY_POSITION })).body)).toEqual(EVERY_UID);
  await expect.poll(savedSettings).toMatchObject({ wrap_lorebook_entries: true });

  if (hostIsAtLeast('1.18.0')) {
    await tab.page.click('#extensions-settings-button .drawer-icon');
    await tab.page.click('#extensions_details');
    await tab.page.click('.extension_block[data-name="/lorebook-wrapper"] .btn_clean');
    await tab.page.locator('dialog[open] .popup-button-ok').last().click();
  } else {
    // An older host has no button for the hook, so it is called directly, in both copies.
    await tab.run(async () => {
      for (const copy of ['second-copy', 'lorebook-wrapper'])
        await (await hostModule(`/scripts/extensions/third-party/${copy}/dist/index.js`)).clean();
    });
  }
  await expect.poll(savedSettings).toBeUndefined();
});

test('after the clean hook, SillyTavern has no live patch or listener of ours', async () => {
  // Only the direct caller counts: our `emit` is also on the stack when a listener of the host's adds another.
  const caller = `new Error().stack.split('\\n').slice(1).find((frame) => !frame.includes('eventemitter.js'))`;
  const noteCaller = (source) =>
    source.replaceAll('this.events[event].push(listener);', `listener.addedBy = ${caller}; $&`);
  const tab = await freshTab({ alter: { 'lib/eventemitter.js': noteCaller } });
  const ourTraces = () =>
    tab.run(async () => {
      const { eventSource, extensionPrompts, SlashCommandParser } = st();
      const { SlashCommandClosure } = await hostModule('/scripts/slash-commands/SlashCommandClosure.js');
      const isWrapper = (method) => Object.getPrototypeOf(method) !== Function.prototype;
      const hasGetter = (object) =>
        Object.values(Object.getOwnPropertyDescriptors(object)).some(({ get }) => get);
      const traces = {
        listeners: Object.values(eventSource.events)
          .flat()
          .some(({ addedBy }) => addedBy?.includes('/lorebook-wrapper/')),
        emit: Object.hasOwn(eventSource, 'emit'),
        fetch: isWrapper(fetch),
        commandMacros: isWrapper(SlashCommandClosure.prototype.substituteParams),
        persona: hasGetter(extensionPrompts),
        storedPrompts: Object.values(extensionPrompts).some(hasGetter),
        tokenCounts: !!$._data(document, 'events').ajaxComplete,
        interceptor: 'lorebookWrapperReadMessages' in globalThis,
        commands: 'lore-wrap' in SlashCommandParser.commands || 'lore-inspect' in SlashCommandParser.commands,
        page: !!document.querySelector(
          '#lorebook_wrapper_drawer, #lorebook_wrapper_wand, .lorebook-wrapper-reply',
        ),
        uncountedTags:
          (await st().getTokenCountAsync(LorebookWrapper.wrap(`${Date.now()}`, { uid: 1, counted: 'no' }))) <
          20,
      };
      return Object.keys(traces).filter((name) => traces[name]);
    });

  await tab.connect('chat');
  await tab.play({ entries: EVERY_POSITION, steps: [{}, { type: 'dry' }] }, true);
  expect(await ourTraces()).toHaveLength(11);
  await expect.poll(tab.stored).not.toEqual({});

  await tab.run(async () => {
    const { eventSource } = st();
    eventSource.once('by_a_neighbour', () => eventSource.on('never_sent', () => {}));
    await eventSource.emit('by_a_neighbour');
    await (await hostModule('/scripts/extensions/third-party/lorebook-wrapper/dist/index.js')).clean();
  });
  const stored = await tab.run(async () => [await indexedDB.databases(), Object.keys(localStorage)]);
  expect(JSON.stringify(stored)).not.toContain('LorebookWrapper');
  expect(await ourTraces()).toEqual([]);
  expect(await tab.run(() => JSON.stringify(st().extensionPrompts))).not.toContain('<lorebook');
  const { body } = await tab.play({ entries: EVERY_POSITION }, true);
  expect([uidsIn(body), await ourTraces()]).toEqual([[], []]);
});
