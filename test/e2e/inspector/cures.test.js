// The Books tab. A cure is followed as the tab words it, and the judges are real sends.
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { noteDrops } from '../../support/in-page.js';
import { randomWithoutChance } from '../../support/scenes/random-activation.js';
import { chatAbout, flooding, fullOfConstants, STORY } from '../../support/scenes/real-books.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { sharedTab, thenLeaveChat } from '../../support/session.js';

const SCENES = Number(process.env.RANDOM_TRIALS ?? 2);
const SEED = Number(process.env.RANDOM_SEED ?? 1);

const tab = await sharedTab();
const { page, popup } = tab;
const headline = popup.locator('.lore-headline:visible').first();
const slider = popup.getByRole('slider', { name: 'Context %' });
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
  world_info_max_recursion_steps: /Set Max Recursion Steps to (\d+)/,
};

/** What a cure says to do, in the form that `replayChat` takes. */
function changesIn(cure, { entries }) {
  const settings = cure.includes('Switch Recursive Scan off') ? { world_info_recursive: false } : {};
  for (const [name, words] of Object.entries(SETTINGS))
    if (words.test(cure)) settings[name] = Number(words.exec(cure)[1]);
  const field = cure.includes('Prevent further recursion') ? 'preventRecursion' : 'disable';
  const named = [...entries.keys()].filter((uid) => cure.includes(`"${entries[uid].comment}"`));
  const [, context] = /Context Size \(tokens\) to (\d+)/.exec(cure) ?? [];
  return {
    settings,
    ...(context && { context: Number(context) }),
    entries: named.map((uid) => ({ world: 'Book', uid, [field]: true })),
  };
}

/** Sends each of the user's messages for real, with the changes made. Each entry's text ends in its uid. */
async function reallyPlay(scene, changes) {
  const [greeting, ...turns] = scene.chat;
  await tab.arrange({
    ...scene,
    entries: scene.entries.map((each, uid) => ({
      ...each,
      ...changes.entries.find((edit) => edit.uid === uid),
    })),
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
    const changes = changesIn(cure, scene);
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
      tokens: Number(/(\d+) tokens? a request/.exec(cure)?.[1] ?? figures.tokens),
    });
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
  const longer = [...CHAT, ...chatAbout(90, 10, 35).flatMap((say, at) => [say, STORY[8 + 2 * at]])];
  const [raised] = await followCures({ ...fullOfConstants(), chat: CHAT, context: 16384 }, longer);
  expect(raised).toMatchObject({
    cure: expect.stringMatching(/^Set Context % to \d+\. That leaves room for about \d+ more/),
    missed: 0,
  });
});

test('at 8k its cure is a larger context, and a flood is cured without recursion', async () => {
  const [larger] = await followCures({ ...fullOfConstants(), chat: CHAT, context: 8192 });
  expect(larger).toMatchObject({ cure: expect.stringMatching(/^Set Context Size/), missed: 0 });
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
  expect(await headline.textContent()).toMatch(
    /^Lore was dropped on \d+ of the last 20 replies, most often "\w+"\.$/,
  );
  expect(
    await popup.evaluate((node) => [node.scrollHeight < 3 * 800, node.scrollWidth - node.clientWidth]),
  ).toEqual([true, 0]);

  const result = popup.locator('.lore-what-if > p[role=status]');
  await popup.getByText('The picture as a table').press('Enter');
  await slider.press('ArrowRight');
  await expect
    .poll(() => result.textContent())
    .toMatch(/^Lore would (still )?have been dropped on \d+ replies/);
  await popup.getByRole('spinbutton').fill('65536');
  await expect.poll(() => result.textContent()).toMatch(/^The budget would have dropped no entry/);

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

test("a row's cure gets its entry sent, and once it is made, the row says only to regenerate", async () => {
  await tab.play({ ...fullOfConstants(), chat: CHAT, context: 16384 }, false);
  const { name } = (await tab.report()).entries.findLast(({ reason }) => reason === 'budget');
  const [advice] = await tab.readRows([name], '.lore-advice');
  const [, percent] = /^Set Context % to (\d+)\. Then regenerate the reply\./.exec(advice);
  await tab.run(
    async (world_info_budget) =>
      (await hostModule('/scripts/world-info.js')).updateWorldInfoSettings({ world_info_budget }),
    Number(percent),
  );
  expect(await tab.readRows([name], '.lore-advice')).toEqual([
    'With your books and settings as they are now, it would be sent. Regenerate the reply.',
  ]);
  await tab.generate({ type: 'regenerate' });
  expect((await tab.report()).entries).toContainEqual(expect.objectContaining({ name, sent: true }));
});

test('the way back from an entry leads to the same view, and a new reply makes that stale', async () => {
  await tab.play({ ...fullOfConstants(), chat: CHAT, context: 16384 }, false);
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
  await popup.getByRole('button', { name: 'See what would cure it' }).first().click();
  await slider.fill('40');
  const link = popup.locator('.lore-entries tbody button').first();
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
  await popup.getByRole('button', { name: 'Replay it again' }).click();
  await expect.poll(() => headline.textContent()).toContain('of the last 5 replies');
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
    expect(await headline.textContent()).toMatch(
      /^Constants take [\d,]+ of the budget's 8,167 tokens\. About 1 entry of the usual size/,
    );
    await popup.getByRole('spinbutton').fill('8192');
    await popup.getByText('the budget is 2,023, so lore will be dropped from every request').waitFor();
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
