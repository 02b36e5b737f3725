// The Books tab. A cure is followed as the tab words it, and the judges are real sends.
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { noteDrops } from '../../support/in-page.js';
import { randomWithoutChance } from '../../support/scenes/random-activation.js';
import { flooding, fullOfConstants, STORY } from '../../support/scenes/real-books.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { sharedTab } from '../../support/session.js';

const SCENES = Number(process.env.RANDOM_TRIALS ?? 2);
const SEED = Number(process.env.RANDOM_SEED ?? 1);

const tab = await sharedTab();
const { page } = tab;
const popup = page.locator('dialog[open] .lorebook-inspector');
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
  return { settings, entries: named.map((uid) => ({ world: 'Book', uid, [field]: true })) };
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

/** Follows each cure that the tab offers, and returns their words with what the host then dropped. */
async function followCures({ entries, ...rest }) {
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
      tokens: Number(/(\d+) tokens? a request/.exec(cure)[1]),
    });
    const worded = {
      [/All (\d+) would have been sent/.source]: [calledFor.sent],
      [/(\d+) of the (\d+) would have been sent/.source]: [
        calledFor.sent,
        calledFor.sent + calledFor.dropped,
      ],
      [/Of the (\d+) that are then called for, (\w+)/.source]: [
        calledFor.sent + calledFor.dropped,
        calledFor.dropped || 'none',
      ],
      [/the drops go from \d+ to (\d+), and those sent from \d+ to (\d+)/.source]: [
        byRecursion.dropped,
        byRecursion.sent,
      ],
    };
    const said = Object.keys(worded).filter((words) => cure.match(words));
    expect(said.map((words) => cure.match(words).slice(1))).toEqual(
      said.map((words) => worded[words].map(String)),
    );
    expect(said).not.toEqual([]);
    followed.push({
      cure,
      missed: dropped.filter(({ inFirstPass }) => inFirstPass).length,
      dropped: dropped.length,
    });
  }
  return followed;
}

const CHAT = STORY.slice(0, 7);

test.each([16384, 32768])(
  'at a context of %i, each cure of a book of real size gives its figures',
  async (context) => {
    const [raised] = await followCures({ ...fullOfConstants(), chat: CHAT, context });
    expect(raised).toMatchObject({ cure: expect.stringMatching(/^Set Context % to \d+\. All/), missed: 0 });
    const ofFlood = await followCures({ ...flooding(), chat: CHAT, context });
    expect(ofFlood).toContainEqual({
      cure: expect.stringContaining('Switch Recursive Scan off.'),
      missed: 0,
      dropped: 0,
    });
  },
);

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

test('the tab opens in three phone screens, and a what-if by keyboard answers at once, on a copy', async () => {
  await tab.arrange(fullOfConstants());
  await page.setViewportSize({ width: 390, height: 800 });
  onTestFinished(() => page.setViewportSize({ width: 1280, height: 900 }));
  await openBooks();
  expect(await headline.textContent()).toMatch(
    /^In the last 20 replies, the budget dropped \d+ of the \d+ entries/,
  );
  expect(
    await popup.evaluate((node) => [node.scrollHeight < 3 * 800, node.scrollWidth - node.clientWidth]),
  ).toEqual([true, 0]);

  const [, percent, effect] = /^Set Context % to (\d+)\. (.*)/.exec(
    await popup.locator('.lore-cure').first().textContent(),
  );
  const result = popup.locator('.lore-what-if [role=status]');
  await slider.fill(String(percent - 1));
  await expect.poll(() => result.textContent()).toMatch(/^\d+ of the \d+ would have been sent/);
  await slider.press('ArrowRight');
  await expect.poll(() => result.textContent()).toBe(effect);
  await popup.getByText('Untick entries').press('Enter');
  await popup.getByRole('checkbox', { name: 'Laws of the coast 4' }).press('Space');
  await expect.poll(() => result.textContent()).toContain('that are then called for');
  await popup.getByText('The picture as a table').press('Enter');
  await expect.poll(() => popup.locator('tr').count()).toBe(21);
  expect(
    await tab.run(async () => [
      (await hostModule('/scripts/world-info.js')).world_info_budget,
      (await st().loadWorldInfo('Book')).entries[3].disable,
    ]),
  ).toEqual([25, false]);
});

test('a request that dropped several entries points to the cure, and the way back from an entry leads to the same view', async () => {
  await tab.play({ ...fullOfConstants(), chat: CHAT, context: 16384 }, false);
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
  await popup.getByRole('button', { name: 'See what would cure it' }).first().click();
  await slider.fill('40');
  await popup.getByText('Dropped most').click();
  await popup.locator('[data-place="Dropped most"]').getByRole('button').first().click();
  await page.locator('#world_popup_entries_list textarea[name="content"]').waitFor();
  await page.click('#WIDrawerIcon');
  await tab.run(async () => {
    $('#world_editor_select').val('').trigger('change');
    const book = await st().loadWorldInfo('Book');
    book.entries[9].disable = true;
    await st().saveWorldInfo('Book', book, true);
    await LorebookWrapper.inspect();
  });
  expect(await slider.inputValue()).toBe('40');
  expect(await popup.locator('[data-place="Dropped most"]').getByRole('button').first().isVisible()).toBe(
    true,
  );
});

test("a chat with no reply is judged by its books' keys, and one with no book is told so", async () => {
  const [, ...entries] = flooding().entries;
  await tab.arrange({ ...flooding(), entries });
  await openBooks();
  expect(await headline.textContent()).toMatch(/^With no reply yet, the books' own keys were tried/);
  expect(await popup.locator('.lore-cure').first().textContent()).toMatch(/^Switch Recursive Scan off/);
  await tab.closePopup();
  await tab.arrange({ books: {} });
  await openBooks();
  expect(await headline.textContent()).toMatch(/^No book is linked to this chat/);
});

test('the summary holds the settings and the figures, and nothing of an entry or of the chat', async () => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const secret = entry(BEFORE, 'Secret. '.repeat(50), { comment: 'Secret', key: ['secret'] });
  await tab.arrange({
    books: { Book: [secret, secret], 'Secret chat': [{ ...secret, key: ['/secret(/'] }] },
    bound: { chat: 'Secret chat', persona: 'Secret and missing' },
    chat: ['Hello.', 'A secret.', 'Hush.'],
    worldInfo: { world_info_budget_cap: 200 },
  });
  await openBooks();
  await popup.getByText('Copy a summary').click();
  await popup.getByText('Copied').waitFor();
  const summary = await tab.run(() => navigator.clipboard.readText());
  expect(summary).toMatch(
    /^Lorebook Wrapper \d.*SillyTavern 1\.[^]*Budget Cap: 200[^]*broken-key[^]*dropped 1 of the 2[^]*Set Budget Cap to/,
  );
  expect(summary).not.toMatch(/secret|hush/i);
  expect(summary.split('\n').length).toBeLessThan(18);
});
