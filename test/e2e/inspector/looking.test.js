// Looking changes nothing. The judges are the page's calls to the server, the files on disk, and the next real request.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BEFORE, entry, NOTE_TOP } from '../../support/scenes/scenes.js';
import { freshTab, server } from '../../support/session.js';
import { openGroup, openSoloChat } from '../../support/in-page.js';

const WRITES = '{{setvar::a::1}}{{incvar::b}}{{setglobalvar::c::1}}{{banned "sword"}}{{spy}}';
const READS_ONLY = /^\/api\/(tokenizers\/|worldinfo\/get$|characters\/get$|files\/sanitize-filename$)/;

const SCENE = {
  entries: [
    entry(BEFORE, `A moon. ${WRITES}`, { sticky: 2, cooldown: 2 }),
    entry(NOTE_TOP, `Howls. ${WRITES}`, {
      key: [`x${WRITES}`, 'wolf'],
      keysecondary: [`y${WRITES}`, 'moon'],
    }),
    entry(BEFORE, 'Forced: {{lastUserMessage}}', { key: ['never'], matchCharacterDescription: true }),
  ],
  chat: [`Hello. ${WRITES}`, 'A wolf.', 'Run.', 'A wolf.', 'Hide.'],
  card: { description: WRITES, personality: WRITES, scenario: WRITES, mes_example: WRITES },
  cardData: { creator_notes: WRITES, system_prompt: WRITES },
  characterNotes: { Seraphina: WRITES, Zed: WRITES },
  power: { persona_description: WRITES, tokenizer: 3 },
  note: WRITES,
  scanNote: true,
  regex: [true, false].map((promptOnly) => ({
    findRegex: '/wolf|moon{{spy}}|moon/g',
    substituteRegex: 1,
    replaceString: `{{match}}${WRITES}`,
    trimStrings: [`z${WRITES}`],
    placement: [1, 2, 5],
    promptOnly,
  })),
};

/** Runs in the page. From here on, `calls` lists each run of a macro, a filter or an event. */
async function spy(writes) {
  const { eventSource, registerMacro, setExtensionPrompt, loadWorldInfo } = st();
  const calls = (globalThis.calls = []);
  registerMacro('spy', () => (calls.push('macro'), ''));
  setExtensionPrompt('neighbour', writes, 1, 0, true, 0, () => calls.push('filter'));
  const { entries } = await loadWorldInfo('Book');
  await eventSource.emit('worldinfo_force_activate', [{ ...entries[2], world: 'Book' }]);
  for (const event of [
    'worldinfo_entries_loaded',
    'worldinfo_scan_done',
    'worldinfo_force_activate',
    'world_info_activated',
  ])
    eventSource.on(event, () => calls.push(event));
}

const files = () =>
  ['settings.json', 'chats', 'group chats', 'groups', 'characters', 'worlds'].flatMap((name) => {
    const place = path.join(server.userFolder, name);
    const all = name.includes('.') ? [''] : fs.readdirSync(place, { recursive: true });
    return all
      .map((file) => path.join(place, file))
      .filter((file) => fs.statSync(file).isFile())
      .map((file) => `${file} ${createHash('sha1').update(fs.readFileSync(file)).digest('hex')}`);
  });

test('looking runs no macro or listener and asks for no save, and Apply saves one setting', async () => {
  const tab = await freshTab({ persist: true });
  const { page } = tab;
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(new URL(request.url()).pathname));
  /** SillyTavern saves a second after it is asked to. */
  async function settled() {
    for (let count; count !== posts.length; await page.waitForTimeout(1500)) count = posts.length;
    return posts.splice(0);
  }
  const objects = () =>
    tab.run(() => {
      const { chat, chatMetadata, extensionPrompts, extensionSettings, characterId, name2 } = st();
      return JSON.stringify([chat, chatMetadata, extensionPrompts, extensionSettings, characterId, name2]);
    });

  await tab.connect('text');
  await tab.run(openGroup, { generation_mode: 1 });
  await tab.arrange(SCENE);
  await tab.run(spy, WRITES);
  await settled();
  await tab.run(() => (globalThis.calls.length = 0));
  const before = [await objects(), files()];

  const [trial, , replay] = await tab.run(
    (draft) =>
      Promise.all([
        LorebookWrapper.tryMessage(draft),
        LorebookWrapper.checkBooks(),
        LorebookWrapper.replayChat(),
      ]),
    `An unsent wolf. ${WRITES}`,
  );
  expect([trial.entries.length, replay.turns]).toEqual([2, 2]);
  await tab.run(() => LorebookWrapper.inspect());
  await page.getByRole('button', { name: 'Try a message' }).click();
  await page.keyboard.press('Enter');
  await tab.popup.getByRole('searchbox').fill('nowhere');
  await page.getByText('Search my other books').click();
  await page.getByText('None of your other books').waitFor();
  await page.getByRole('button', { name: 'Books', exact: true }).click();
  await page.getByRole('slider', { name: 'Context %' }).fill('1');
  await page.getByText(/messages? still fits?/).waitFor();
  await tab.closePopup();

  expect((await settled()).filter((route) => !READS_ONLY.test(route))).toEqual([]);
  expect([await tab.run(() => globalThis.calls), await objects(), files()]).toEqual([[], ...before]);

  // The entry that was forced before is still forced, and the spies do work.
  const [{ body }] = await tab.generate({ say: 'Sent.', speaker: 'Zed' });
  expect(body.prompt).toContain('Forced: Sent.');
  expect(await tab.run(() => globalThis.calls)).toEqual(
    expect.arrayContaining(['macro', 'filter', 'worldinfo_scan_done']),
  );

  // Apply and Undo write one setting, and no other file.
  await tab.connect('text');
  // Opening a chat saves the card, and other tests would find the macros in it.
  await tab.arrange({ entries: [] });
  await tab.run(openSoloChat);
  await tab.play({
    entries: [entry(BEFORE, 'Long. '.repeat(99))],
    context: 4000,
    worldInfo: { world_info_budget: 1 },
  });
  await tab.run(() => LorebookWrapper.inspect());
  const settings = () => JSON.parse(fs.readFileSync(path.join(server.userFolder, 'settings.json'), 'utf8'));
  const onDisk = async () => ({
    posts: (await settled()).filter((route) => !READS_ONLY.test(route)),
    settings: settings(),
    others: files().slice(1),
  });
  await tab.run(() => void $('#world_info_budget').val(1).trigger('input'));
  const start = await onDisk();
  const withBudget = (world_info_budget) => ({
    posts: ['/api/settings/save'],
    settings: {
      ...start.settings,
      world_info_settings: { ...start.settings.world_info_settings, world_info_budget },
    },
    others: start.others,
  });
  await tab.popup.getByRole('button', { name: 'Apply' }).click();
  expect(await onDisk()).toEqual(withBudget(5));
  await tab.popup.getByRole('button', { name: 'Undo' }).click();
  expect(await onDisk()).toEqual(withBudget(1));
});
