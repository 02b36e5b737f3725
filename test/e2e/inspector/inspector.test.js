import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { openSoloChat } from '../../support/in-page.js';
import { flooding, fullOfConstants } from '../../support/scenes/real-books.js';
import { BEFORE, DEPTH, entry } from '../../support/scenes/scenes.js';
import { sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const { page, popup } = tab;
const row = (title) =>
  popup.locator('.lore-row', { has: page.locator('summary > b').getByText(title, { exact: true }) });
const visibleTitles = () => popup.locator('.lore-row:visible > summary > b').allTextContents();
const MARKUP = '<img src=x onerror="globalThis.hacked=1">';

beforeEach(() => tab.connect('text'));

async function openPopup() {
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
}

describe('after two requests', () => {
  beforeEach(async () => {
    const entries = [
      entry(BEFORE, MARKUP, { comment: MARKUP }),
      entry(DEPTH, 'Turn {{incvar::n}}', { comment: 'Counter', depth: 2, role: 1 }),
      entry(BEFORE, 'Howls.', { comment: 'Wolf', key: ['wolf'], scanDepth: 1 }),
      entry(BEFORE, 'Growls in its den.', { comment: 'Bear', key: ['bear'], scanDepth: 1 }),
      entry(BEFORE, 'Never.', { comment: 'Unlucky', probability: 0 }),
      entry(BEFORE, 'Dark.', { comment: '', key: ['den', 'lair'] }),
      entry(BEFORE, 'Made of ice.', { comment: 'Far away', key: ['comet'] }),
    ];
    await tab.play(
      {
        entries,
        worldInfo: { world_info_budget_cap: 100 },
        steps: [{ say: 'A wolf.' }, { say: `A bear ${MARKUP}` }],
      },
      true,
    );
  });

  test('it opens from the wand menu, the drawer, the slash command and the console', async () => {
    const openers = [
      () => page.click('#extensionsMenuButton').then(() => page.click('#lorebook_wrapper_wand')),
      () => tab.command('/lore-inspect'),
      () => tab.run(() => LorebookWrapper.inspect()),
      () => tab.openDrawer().then(() => page.press('#lorebook_wrapper_inspect', 'Enter')),
    ];
    for (const open of openers) {
      await open();
      expect(await popup.textContent()).toContain('4 entries were sent.');
      await tab.closePopup();
    }
    await tab.closeDrawer();
  });

  test('it shows places, causes, chains and changes, all as text', async () => {
    await openPopup();
    await expect
      .poll(() => row('Counter').textContent())
      .toMatch(/ChangedMoved ConstantAt depth 2As user\d+ tokens/);
    expect(await row('Bear').textContent()).toMatch(/Added.*Keyword "bear" in message 3: "User: A bear <img/);
    expect(await row('den, lair').textContent()).toContain(
      'Keyword "den" in the entry "Bear": "Growls in its den."',
    );
    await popup.getByText('Keyword is beyond Scan Depth (1)').click();
    expect(await row('Wolf').textContent()).toMatch(/3 messages back, and its own Scan Depth is 1/);
    expect(await visibleTitles()).toEqual(['den, lair', 'Bear', MARKUP, 'Counter', 'Wolf']);
    expect(await popup.locator('img').count()).toBe(0);
    expect(await popup.textContent()).toMatch(
      /Context: 100,000 tokens.*Lost the Trigger % roll \(1\).*Book \(global\).*budget is 100 tokens.*reuse at most \d+%.*at the entry "/,
    );

    await popup.getByRole('combobox', { name: 'Sort' }).selectOption('Largest first');
    expect((await visibleTitles()).slice(0, 2)).toEqual([MARKUP, 'Bear']);
    for (const [query, title] of [
      ['COMET', 'Far away'],
      ['of ice', 'Far away'],
      ['lair', 'den, lair'],
    ]) {
      await popup.getByRole('searchbox').fill(query);
      expect(await visibleTitles()).toEqual([title]);
    }
  });

  test('it works by keyboard, and copies the report', async () => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await openPopup();
    await popup.getByText('Entries used').waitFor({ state: 'attached' });
    await popup.getByRole('searchbox').fill('howls');
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await row('Wolf').locator('pre').waitFor();
    for (const key of ['Tab', 'Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
    await popup.getByText('Copied').waitFor();
    expect(JSON.parse(await tab.run(() => navigator.clipboard.readText()))).toEqual(await tab.report());
  });

  test('it copies over plain http, where the browser has no clipboard', async () => {
    await tab.run(() => {
      Object.defineProperty(navigator, 'clipboard', { configurable: true, value: undefined });
      undos.push(() => delete navigator.clipboard);
      const note = () => (globalThis.copied = document.activeElement.value);
      document.addEventListener('copy', note, { once: true });
    });
    await openPopup();
    await popup.getByText('Books and details').first().click();
    await popup.getByText('Copy as JSON').click();
    await popup.getByText('Copied').waitFor();
    expect(JSON.parse(await tab.run(() => globalThis.copied))).toEqual(await tab.report());
  });

  test('its picker leads to earlier requests, and it notices a new one', async () => {
    await openPopup();
    const picker = popup.getByLabel('Request', { exact: true });
    const chosen = () => picker.locator('option:checked').textContent();
    await tab.run(() => st().swipe.right());
    tab.model.requests.length = 0;
    await expect.poll(chosen).toMatch(/^#4 · "Very well." · swipe 2 · Seraphina · \d/);

    for (const step of ['Next', 'Previous', 'Previous', 'Next', 'Previous'])
      await popup.getByRole('button', { name: `${step} request` }).dispatchEvent('click');
    expect(await row('Wolf').textContent()).toContain('Keyword "wolf" in message 1');
    await tab.generate({ type: 'continue' });
    expect(await chosen()).toMatch(/^#2 · "Very well." · Seraphina · \d/);
    await popup.getByText('Show the new request').click();
    expect(await chosen()).toMatch(/ · swipe 2 · Continue · /);
  });

  test('a message can be tried in it', async () => {
    await openPopup();
    await popup.getByRole('button', { name: 'Try a message' }).click();
    await page.keyboard.type('A comet!');
    await page.keyboard.press('Enter');
    await popup.getByText('Seraphina would get 3 entries').waitFor();
    expect(await row('Far away').last().textContent()).toContain('Keyword "comet" in your message');
    await popup.getByLabel('A message to try').fill('A wolf!');
    await page.keyboard.press('Enter');
    await popup.getByText('New since your last try: "Wolf". Gone since your last try: "Far away".').waitFor();
    await page.keyboard.type('!');
    expect(await popup.getByText('This result is for what you tried before').isVisible()).toBe(true);
    await tab.closePopup();
    await openPopup();
    expect(await popup.getByLabel('A message to try').inputValue()).toBe('A wolf!!');
    expect(tab.model.requests).toEqual([]);
  });
});

test('a large book fits a phone, scrolls by PageDown, and opens at the very entry', async () => {
  const entries = Array.from({ length: 300 }, (_, uid) =>
    entry(BEFORE, `Lore ${uid}.`, {
      comment: `${'W'.repeat(80)}${uid}`,
      ...(uid > 270 && { probability: 0 }),
    }),
  );
  await tab.run(openSoloChat);
  await tab.play({ entries }, true);
  await page.setViewportSize({ width: 360, height: 740 });
  onTestFinished(() => page.setViewportSize({ width: 1280, height: 900 }));
  await openPopup();
  await popup.getByText('Entries used').waitFor({ state: 'attached' });
  expect(await popup.locator('.lore-section:visible > summary').allTextContents()).toEqual([
    'Sent: constant (271)',
    'Lost the Trigger % roll (29)',
    'Books and details',
  ]);
  await popup.getByText('Lost the Trigger % roll').click();
  expect(await popup.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
  await page.keyboard.press('PageDown');
  await expect.poll(() => popup.evaluate((node) => node.parentElement.scrollTop)).toBeGreaterThan(300);

  const wanted = row(`${'W'.repeat(80)}290`);
  await wanted.locator('summary').click();
  await wanted.getByRole('button').click();
  const editor = page.locator('#world_popup_entries_list .world_entry[uid="290"]');
  await editor.locator('textarea[name="content"]').waitFor();
  const title = editor.locator('textarea[name="comment"]');
  const isOnTop = (node) => {
    const { x, y } = node.getBoundingClientRect();
    return document.elementFromPoint(x + 5, y + 5) === node;
  };
  await expect.poll(() => title.evaluate(isOnTop)).toBe(true);
  expect(await page.locator('#world_popup_entries_list .world_entry').count()).toBe(25);
  await page.click('#WIDrawerIcon');
  await tab.run(() => void $('#world_editor_select').val('').trigger('change'));
});

test.each([
  [
    'full of constants',
    fullOfConstants,
    /^"\w+".* not sent\.The World Info budget is 8,167 tokens, and constant entries alone need [\d,]+\.Set Context %/,
  ],
  [
    'flooding',
    flooding,
    /^\d+ entries that recursion triggered were not sent\..*Switch Recursive Scan off.*them came through "Factions"\./,
  ],
])(
  'a book that is %s opens with its trouble, in three phone screens and with no advice for single entries',
  async (_, book, trouble) => {
    await tab.play(book(), false);
    await page.setViewportSize({ width: 390, height: 800 });
    onTestFinished(() => page.setViewportSize({ width: 1280, height: 900 }));
    await openPopup();
    await expect
      .poll(() => popup.locator('.lore-summary').textContent(), { timeout: 10_000 })
      .toMatch(trouble);
    expect(await popup.evaluate((node) => node.scrollHeight)).toBeLessThan(3 * 800);
    expect(await popup.textContent()).not.toMatch(/Untick|Tick |Raise|Set its|Set the/);
  },
);

test("the budget is SillyTavern's own count: before regex scripts, and with entries that ignore it", async () => {
  const [free, cut, large] = ['Free. '.repeat(20), 'Cut short. '.repeat(20), 'word '.repeat(300)];
  const entries = [
    entry(BEFORE, free, { order: 3, ignoreBudget: true }),
    entry(BEFORE, cut, { order: 2 }),
    entry(BEFORE, large, { order: 1 }),
  ];
  const regex = [{ findRegex: '/Cut short. /g', replaceString: '.' }];
  await tab.play({ entries, regex, worldInfo: { world_info_budget_cap: 300 } }, true);
  const count = (text) => tab.run((each) => st().getTokenCountAsync(each), text);
  const used = await count(`${free}\n${cut}\n`);
  expect((await tab.report()).budgetUse).toEqual({
    used,
    constant: used,
    stoppedAt: { world: 'Book', uid: 2, tokens: (await count(`${free}\n${cut}\n${large}\n`)) - used },
  });
});

test('a row names the place and the role that its entry really got', async () => {
  await tab.connect('chat');
  const prepare = () => {
    const slot = st().chatCompletionSettings.prompts.find(
      ({ identifier }) => identifier === 'worldInfoBefore',
    );
    Object.assign(slot, { injection_position: 1, injection_depth: 0, injection_order: 100 });
    return () => delete slot.injection_position;
  };
  const entries = [entry(BEFORE, 'Moved.'), entry(1, 'Ahead.')];
  const { body } = await tab.play(
    { entries, prepare, preset: { custom_prompt_post_processing: 'semi' } },
    false,
  );
  const roleOf = (text) => body.messages.find(({ content }) => content.includes(text)).role;
  expect([roleOf('Moved.'), roleOf('Ahead.'), body.messages.at(-1).content]).toEqual([
    'user',
    'system',
    'Go on.\n\nMoved.',
  ]);
  expect(await tab.readRows(['Entry 0', 'Entry 1'], '.lore-facts')).toEqual([
    expect.stringContaining(
      'Put in the chat at depth 0 by the presetAs systemSent as user, because of Prompt Post-Processing',
    ),
    expect.not.stringContaining('user'),
  ]);
});
