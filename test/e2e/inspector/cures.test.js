// The Books tab. A cure is followed as the tab words it, and the judges are real sends.
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { noteDrops } from '../../support/in-page.js';
import { randomWithoutChance } from '../../support/scenes/random-activation.js';
import { fanChat, flooding, fullOfConstants, STORY } from '../../support/scenes/real-books.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { sharedTab, thenLeaveChat } from '../../support/session.js';

const SCENES = Number(process.env.RANDOM_TRIALS ?? 2);
const SEED = Number(process.env.RANDOM_SEED ?? 1);

const tab = await sharedTab();
const { page, popup } = tab;
const headline = popup.locator('.lore-headline:visible').first();
/** The tab that is shown. Requests, behind it, may hold an earlier test's report. */
const booksTab = popup.locator('> div:not([hidden])');
const slider = popup.getByRole('slider', { name: 'Context %' });
const contextField = popup.getByRole('spinbutton', { name: 'Context (tokens)' });
beforeEach(() => tab.connect('text'));

async function openBooks() {
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
  await popup.getByRole('button', { name: 'Books', exact: true }).click();
  await headline.waitFor();
}

const SETTINGS = {
  world_info_budget: /Set Context % to (\d+)/,
  world_info_budget_cap: /Set Budget Cap to (\d+)/,
};

/** What a cure says to do, in the form that `replayChat` takes. */
function changesIn(cure) {
  const settings = cure.includes('Switch Recursive Scan off') ? { world_info_recursive: false } : {};
  for (const [name, words] of Object.entries(SETTINGS))
    if (words.test(cure)) settings[name] = Number(words.exec(cure)[1]);
  const [, context] = /Context \(tokens\) to (\d+)/.exec(cure) ?? [];
  return { settings, ...(context && { context: Number(context) }) };
}

/** Sends each of the user's messages for real, with the changes made. Each entry's text ends in its uid. */
async function reallyPlay(scene, changes) {
  const [greeting, ...turns] = scene.chat;
  await tab.arrange({
    ...scene,
    worldInfo: { ...scene.worldInfo, ...changes.settings },
    context: changes.context ?? scene.context,
    chat: [greeting],
    prepare: noteDrops,
  });
  const sent = [];
  for (let at = 0; at < turns.length; at += 2) {
    const [{ body }] = await tab.generate({ say: turns[at] });
    await tab.run((reply) => (st().chat.at(-1).mes = reply), turns[at + 1]);
    expect(body.prompt).toContain(turns[at]);
    sent.push(...Array.from(body.prompt.matchAll(/<(\d+)>/g), ([, uid]) => scene.entries[uid].content));
  }
  const counts = await tab.run(
    (texts) => Promise.all(texts.map((text) => st().getTokenCountAsync(text.replace(/^@@.*\n/, '')))),
    sent,
  );
  const tokens = Math.round(counts.reduce((sum, count) => sum + count, 0) / (turns.length / 2));
  return { sent: sent.length, tokens, dropped: await tab.run(() => globalThis.droppedByHost) };
}

/** Follows each cure that the tab offers, and returns their words with what the host then dropped, in this chat and in the `longer` one. */
async function followCures({ entries, ...rest }, longer) {
  const marked = entries.map((each, uid) => ({
    comment: `Entry ${uid}`,
    ...each,
    content: `${each.content} <${uid}>`,
  }));
  const scene = { ...rest, entries: marked };
  await tab.arrange(scene);
  await tab.wrap(false);
  await openBooks();
  const cures = (await popup.locator('.lore-cure').allTextContents()).map((text) =>
    text.replace(/(\d),(\d)/g, '$1$2'),
  );
  await tab.closePopup();
  const promises = [];
  for (const cure of cures) {
    const changes = changesIn(cure);
    promises.push({
      cure,
      changes,
      ...(await tab.run((changes) => LorebookWrapper.replayChat({ changes }), changes)),
    });
  }

  const followed = [];
  for (const { cure, changes, figures } of promises) {
    const { calledFor, byRecursion } = figures;
    const { sent, dropped, tokens } = await reallyPlay(scene, changes);
    expect({ cure, sent, dropped: dropped.length, tokens }).toEqual({
      cure,
      sent: calledFor.sent + byRecursion.sent,
      dropped: calledFor.dropped + byRecursion.dropped,
      tokens: figures.tokens,
    });
    expect(cure).toContain(`about ${Number(tokens.toPrecision(2))} token`);
    const later =
      longer && !followed.length ? (await reallyPlay({ ...scene, chat: longer }, changes)).dropped : [];
    followed.push({
      cure,
      missed: [...dropped, ...later].filter(({ inFirstPass }) => inFirstPass).length,
      dropped: dropped.length,
    });
  }
  return followed;
}

const CHAT = STORY.slice(0, 7);

test('at 16k, the first cure of a book of real size gives its figures, and holds for ten more turns', async () => {
  const longer = [
    ...CHAT,
    ...fanChat(fullOfConstants().entries, 10, 35).flatMap((say, at) => [say, STORY[8 + 2 * at]]),
  ];
  const [raised] = await followCures({ ...fullOfConstants(), chat: CHAT, context: 16384 }, longer);
  expect(raised).toMatchObject({
    cure: expect.stringMatching(/^Set Context % to \d+\.ApplyLore then takes/),
    missed: 0,
  });
});

test('at 8k its cure is a larger context, and a flood is cured without recursion', async () => {
  const [larger] = await followCures({ ...fullOfConstants(), chat: CHAT, context: 8192 });
  expect(larger).toMatchObject({ cure: expect.stringMatching(/^Set Context \(tokens\)/), missed: 0 });
  expect(await followCures({ ...flooding(), chat: CHAT })).toContainEqual({
    cure: expect.stringContaining('Switch Recursive Scan off.'),
    missed: 0,
    dropped: 0,
  });
});

test(`each cure of a random book gives its figures (seed ${SEED})`, { timeout: 0 }, async () => {
  const followed = [];
  for (const { entries, said, worldInfo } of fc.sample(randomWithoutChance, {
    seed: SEED,
    numRuns: SCENES,
  })) {
    const scene = {
      entries: entries.map((each) => ({ ...each, probability: 100, groupOverride: true })),
      chat: ['Hello.', ...said.flatMap((say) => [say, 'Very well.'])],
      worldInfo: { ...worldInfo, world_info_budget_cap: 15 },
      power: { tokenizer: 3 },
    };
    followed.push(...(await followCures(scene)));
  }
  expect(followed).not.toEqual([]);
});

test('the tab opens in three phone screens, and a what-if by keyboard is made on a copy', async () => {
  await tab.arrange(fullOfConstants());
  await page.setViewportSize({ width: 390, height: 800 });
  onTestFinished(() => page.setViewportSize({ width: 1280, height: 900 }));
  await openBooks();
  expect(await headline.textContent()).toMatch(/^"\w+", "\w+" and \d+ more would not be sent\.$/);
  expect(
    await popup.evaluate((node) => [node.scrollHeight < 3 * 800, node.scrollWidth - node.clientWidth]),
  ).toEqual([true, 0]);

  const result = popup.locator('.lore-what-if > p[role=status]');
  await popup.getByText('The chart as a table').press('Enter');
  await slider.press('ArrowRight');
  await expect
    .poll(() => result.textContent())
    .toMatch(/^With this change, lore would be missing from \d+ of the last 20/);
  await contextField.fill('65536');
  await expect
    .poll(() => result.textContent())
    .toMatch(/^With this change, the budget would have been enough/);
  const atDepthTwo = await result.textContent();
  await popup.getByRole('spinbutton', { name: 'Scan Depth' }).fill('3');
  await expect.poll(() => result.textContent()).not.toBe(atDepthTwo);

  await popup.getByRole('button', { name: 'Tokens' }).press('Enter');
  const largest = popup.locator('.lore-entries tbody tr').first();
  const called = () => largest.locator('.lore-column-called').textContent();
  expect([await largest.getByRole('button').textContent(), await called()]).toEqual([
    'Laws of the coast 4',
    '20',
  ]);
  await largest.getByRole('checkbox').press('Space');
  await expect.poll(called).toBe('0');
  expect(await largest.getByRole('checkbox').evaluate((node) => node === document.activeElement)).toBe(true);
  expect(await popup.locator('.lore-scrolling tr').count()).toBe(21);
  await popup.getByRole('searchbox').fill('laws of');
  await popup.getByText('8 of 10 entries shown').waitFor();
  expect(
    await tab.run(async () => [
      (await hostModule('/scripts/world-info.js')).world_info_budget,
      (await st().loadWorldInfo('Book')).entries[3].disable,
    ]),
  ).toEqual([25, false]);
});

test('on a phone, the first screen has the loss and the cure of the Books tab, and Apply gets the entries sent', async () => {
  const { entries } = fullOfConstants();
  await tab.play(
    { ...fullOfConstants(), chat: CHAT, context: 16384, steps: [{ say: fanChat(entries, 1, 2)[0] }] },
    false,
  );
  await page.setViewportSize({ width: 390, height: 740 });
  onTestFinished(() => page.setViewportSize({ width: 1280, height: 900 }));
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
  const press = (name) => popup.getByRole('button', { name, exact: true }).click();
  const budget = () => tab.run(async () => (await hostModule('/scripts/world-info.js')).world_info_budget);
  const cure = await popup.locator('.lore-cure').textContent();
  const [bar, width] = [await popup.locator('.lore-bar').boundingBox(), (await popup.boundingBox()).width];
  expect([bar.y < 600, width > 360, await headline.textContent()]).toEqual([
    true,
    true,
    expect.stringMatching(/^"\w+", /),
  ]);
  await press('Books');
  expect(await popup.locator('.lore-cure:visible').textContent()).toBe(cure);

  // Undo leaves alone a setting that has been changed since.
  await press('Apply');
  await tab.run(() => void $('#world_info_budget').val(30).trigger('input'));
  await press('Requests');
  await press('Undo');
  await popup.getByText('nothing was undone').waitFor();
  expect(await budget()).toBe(30);

  await press('Apply');
  expect(await budget()).toBe(changesIn(cure).settings.world_info_budget);
  await tab.closePopup();
  await tab.generate({ type: 'regenerate' });
  expect((await tab.report()).entries.filter(({ sent }) => !sent)).toEqual([]);
  expect(await tab.run(() => LorebookWrapper.checkBooks())).toEqual([]);
  await openBooks();
  expect(
    await booksTab.locator('.lore-amiss, .lore-cure, .lore-finding, .lore-notice:not([hidden])').count(),
  ).toBe(0);
});

test('the table counts no drop that the headline does not, and constants that ignore the budget raise no warning', async () => {
  await tab.arrange({ ...flooding(), chat: CHAT });
  await openBooks();
  await popup.getByRole('button', { name: 'Times not sent' }).click();
  expect([
    await headline.textContent(),
    await popup.locator('td.lore-column-dropped').first().textContent(),
  ]).toEqual([expect.stringContaining("some entries that recursion triggers don't fit"), '0']);
  await tab.closePopup();

  const entries = [entry(BEFORE, 'Long. '.repeat(99), { ignoreBudget: true })];
  await tab.arrange({ entries, worldInfo: { world_info_budget_cap: 50 } });
  await openBooks();
  expect(await booksTab.locator('.lore-amiss, .lore-finding').count()).toBe(0);
});

test('the way back from an entry leads to the same view, and a new reply makes that stale', async () => {
  await tab.play({ ...fullOfConstants(), chat: CHAT, context: 16384 }, false);
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
  await popup.getByRole('button', { name: 'Books', exact: true }).click();
  await slider.fill('40');
  const link = popup.locator('.lore-entries tbody a').first();
  await link.click();
  await page.locator('#world_popup_entries_list textarea[name="content"]').waitFor();
  await page.click('#WIDrawerIcon');
  await tab.run(async () => {
    $('#world_editor_select').val('').trigger('change');
    await LorebookWrapper.inspect();
  });
  expect(await slider.inputValue()).toBe('40');
  expect(await link.evaluate((node) => node === document.activeElement)).toBe(true);

  await tab.generate();
  await popup.getByRole('button', { name: 'Update it' }).click();
  await popup.getByText(/today's books.* of the last 5 replies/).waitFor();
  await tab.closePopup();
  await expect.poll(() => tab.run(() => document.activeElement !== document.body)).toBe(true);
});

test('with no reply, or no chat at all, it says what is certain, at any context size', async () => {
  await tab.arrange({ books: {} });
  await openBooks();
  expect(await headline.textContent()).toMatch(/^No book is linked to this chat/);
  await tab.closePopup();

  await tab.arrange({ ...fullOfConstants(), chat: ['Hello.'] });
  thenLeaveChat(tab);
  for (const command of ['/pass', '/closechat']) {
    await tab.command(command);
    await openBooks();
    expect(await popup.textContent()).toMatch(
      /8,167 tokens\. Constant entries take [\d,]+, which leaves \d+\. Largest entries with keywords, in tokens: "\w+" \(\d+\).*Set Context % to \d+\./,
    );
    expect(await booksTab.locator('.lore-amiss, .lore-finding').count()).toBe(0);
    await contextField.fill('2000');
    await popup.getByText(/constant entries alone need.*is larger than the whole budget/).waitFor();
    await tab.closePopup();
  }
  expect(await tab.run(() => LorebookWrapper.replayChat({ changes: { context: 8192 } }))).toMatchObject({
    turns: 0,
    outlook: { budget: 2023, fit: 0 },
  });
});

test('the summary holds the settings and the figures, and nothing of an entry or of the chat', async () => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const secret = entry(BEFORE, 'Secret. '.repeat(50), { comment: 'Secret', key: ['secret'] });
  await tab.arrange({
    books: { 'Secret, but global': [secret, secret], 'Secret chat': [{ ...secret, key: ['/secret(/'] }] },
    bound: { chat: 'Secret chat', persona: 'Secret and missing' },
    chat: ['Hello.', 'A secret.', 'Hush.'],
    worldInfo: { world_info_budget_cap: 200 },
  });
  await openBooks();
  await popup.getByText('Copy a summary').click();
  await popup.getByText('Copied').waitFor();
  const summary = await tab.run(() => navigator.clipboard.readText());
  expect(summary).toMatch(
    /^Lorebook Wrapper \d.*SillyTavern 1\.[^]*Budget Cap: 200[^]*Book 1 \(global\)[^]*broken-key in Book 2: bad-regex \(1\)[^]*entry \d of Book 1[^]*Set Budget Cap to/,
  );
  expect(summary).not.toMatch(/secret|hush/i);
  expect(summary.split('\n').length).toBeLessThan(20);
});
