import fs from 'node:fs';
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { noteDrops } from '../../support/in-page.js';
import { marksIn, randomWithoutChance } from '../../support/scenes/random-activation.js';
import { flooding, fullOfConstants, misnumbered } from '../../support/scenes/real-books.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { inGroup, sharedTab } from '../../support/session.js';

const SCENES = Number(process.env.RANDOM_TRIALS ?? 2);
const SEED = Number(process.env.RANDOM_SEED ?? 1);

const tab = await sharedTab();
const { page, popup } = tab;
beforeEach(() => tab.connect('text'));

async function findingsOf(scene) {
  await tab.arrange(scene);
  return tab.run(() => LorebookWrapper.checkBooks());
}
async function openBooks() {
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
  await popup.getByRole('button', { name: 'Books', exact: true }).click();
}

test("each fault of a book is found, the gravest first, and SillyTavern's own book has none", async () => {
  expect(
    await findingsOf({
      books: {},
      bound: { character: 'Eldoria' },
      context: 4096,
      worldInfo: { world_info_budget: 25 },
    }),
  ).toEqual([]);
  expect(await findingsOf(fullOfConstants())).toEqual([
    { kind: 'constants-fill-budget', world: 'Book', uids: expect.arrayContaining([0, 9]) },
  ]);
  expect(await findingsOf(flooding())).toEqual([{ kind: 'recursion-floods', world: 'Book', uids: [0] }]);
  expect(await findingsOf({ ...flooding(), worldInfo: { world_info_recursive: false } })).toEqual([]);

  const flawed = [
    entry(BEFORE, 'A.', { key: ['/ha(lt/'] }),
    entry(BEFORE, 'B.', { key: [] }),
    entry(BEFORE, 'C.', { key: [], disable: true }),
  ];
  expect(await findingsOf({ books: { Book: flawed, Other: misnumbered().entries } })).toEqual([
    { kind: 'uid-mismatch', world: 'Other', uids: [1, 2, 3, 4, 5] },
    { kind: 'cannot-fire', world: 'Book', uids: [1] },
    { kind: 'broken-key', world: 'Book', uids: [0] },
  ]);
});

test('with a tokenizer that fails, findings that need no count still show, and a replay says why it has none', async () => {
  await tab.arrange({
    entries: [entry(BEFORE, `Never counted ${Date.now()}.`), entry(BEFORE, 'B.', { key: [] })],
    chat: ['Hello.', 'Hi.', 'Well?'],
    power: { tokenizer: 3 },
  });
  await page.route('**/api/tokenizers/**', (route) => route.fulfill({ status: 500 }));
  onTestFinished(() => page.unroute('**/api/tokenizers/**'));
  expect((await tab.run(() => LorebookWrapper.checkBooks())).map(({ kind }) => kind)).toEqual([
    'cannot-fire',
    'tokenizer-failed',
  ]);
  await expect(tab.run(() => LorebookWrapper.replayChat())).rejects.toThrow('tokenizer failed');
});

test('a link to a book that is gone is told from a card whose book was never imported', async () => {
  const missing = await findingsOf({
    books: {},
    bound: { character: 'Gone', persona: 'Lost', chat: 'Left' },
  });
  expect(missing).toEqual(
    ['Gone', 'Left', 'Lost'].map((world) => ({ kind: 'book-missing', world, uids: [] })),
  );

  const prepare = () => {
    const { character_book: book } = st().characters[st().characterId].data;
    book.name = 'Inside';
    return () => (book.name = 'Eldoria');
  };
  const unimported = [{ kind: 'book-not-imported', world: 'Inside', uids: [] }];
  expect(await findingsOf({ books: {}, prepare })).toEqual(unimported);
  expect(await findingsOf({ books: {}, prepare, bound: { character: 'Inside' } })).toEqual(unimported);
  expect(await findingsOf({ books: {}, prepare, bound: { character: 'Eldoria' } })).toEqual([]);
  onTestFinished(() =>
    tab.run(async () => (await hostModule('/scripts/world-info.js')).deleteWorldInfo('Inside')),
  );
  expect(await findingsOf({ books: { Inside: [] }, prepare })).toEqual(unimported);
});

/** Imports a book through the World Info panel, which also draws it in the editor, and makes it the only one. */
async function importBook(name, book) {
  await tab.arrange({ books: {} });
  // If an earlier test left a book of this name, SillyTavern would ask whether to overwrite it.
  await tab.run(async (each) => (await hostModule('/scripts/world-info.js')).deleteWorldInfo(each), name);
  onTestFinished(() => tab.run(() => void $('#world_editor_select').val('').trigger('change')));
  const file = {
    name: `${name}.json`,
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(book)),
  };
  await page.setInputFiles('#world_import_file', file);
  await page.getByText(`"${name}" imported`).waitFor();
  await page.waitForTimeout(300);
  await tab.run(
    async (each) => (await hostModule('/scripts/world-info.js')).updateWorldInfoSettings({}, [each]),
    name,
  );
}

/** How many warnings about a damaged book the editor has given. */
const takeWarnings = () =>
  tab.run(
    () => (
      globalThis.toastr.remove(),
      ourWarnings.splice(0).filter((text) => text.includes("Don't edit")).length
    ),
  );

async function downloadBy(button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return JSON.parse(fs.readFileSync(await download.path(), 'utf8'));
}

test('a misnumbered book warns before it opens, and its repaired copy is whole though the editor has drawn it', async () => {
  const entries = misnumbered().entries.map((each, at) => ({ ...each, constant: !at }));
  await importBook('Shifted', { entries: { ...entries } });
  const cached = await tab.run(() => st().loadWorldInfo('Shifted'));
  expect(Object.values(cached.entries)).not.toMatchObject(entries);

  const toast = page.locator('.toast-warning', { hasText: `Don't edit the book "Shifted"` });
  await toast.click();
  const offered = await downloadBy(page.getByText('Download a repaired copy'));
  await tab.closePopup();
  await tab.run(() => void $('#world_editor_select').trigger('change'));

  await openBooks();
  expect(await popup.locator('.lore-cure').count()).toBe(0);
  await popup.getByText('Entries (5)', { exact: true }).click();
  await popup.getByRole('button', { name: 'Ashby' }).first().click();
  const warning = page.locator('dialog[open]', { hasText: 'Open it anyway' });
  const copy = await downloadBy(warning.getByText('Download a repaired copy'));
  await warning.locator('.popup-button-cancel').click();
  await warning.waitFor({ state: 'detached' });
  expect([await popup.isVisible(), await page.locator('#WorldInfo.openDrawer').count()]).toEqual([true, 0]);
  expect(copy.entries).toEqual(Object.fromEntries(entries.map((each) => [each.uid, each])));
  expect([offered, await takeWarnings()]).toEqual([copy, 1]);
});

test("a book in a card's format gets one finding, and its converted copy is sent", async () => {
  await importBook('Unconverted', {
    entries: [
      { comment: 'Tides', constant: true, content: 'They turn. '.repeat(40_000), position: 'before_char' },
      { comment: 'Ferry', keys: ['go on'], content: 'It sails.', enabled: true, position: 'before_char' },
    ],
  });
  expect(await tab.run(() => LorebookWrapper.checkBooks())).toEqual([
    { kind: 'card-format', world: 'Unconverted', uids: [] },
  ]);
  await tab.generate();
  expect(await tab.readRows(['Ferry'], '.lore-advice')).toEqual([
    expect.stringMatching(/^Don't edit it yet/),
  ]);
  await openBooks();
  await popup.locator('.lore-finding ~ .lore-headline', { hasText: 'would not be sent' }).waitFor();
  expect(await popup.locator('.lore-cure').count()).toBe(0);
  expect((await tab.report()).entries).toMatchObject([{ name: 'Tides', reason: 'budget' }]);
  const copy = await downloadBy(popup.getByRole('button', { name: 'Download a repaired copy' }));
  await tab.closePopup();
  delete copy.entries[0];
  await importBook('Converted', copy);
  expect((await tab.generate())[0].body.prompt).toContain('It sails.');
  expect(await takeWarnings()).toBe(1);
});

test('a book that cannot be fetched is named, and the tab can try again', async () => {
  await tab.arrange({ entries: [entry(BEFORE, 'Lore.')] });
  await page.route('**/api/worldinfo/get', (route) => route.abort());
  await openBooks();
  await popup.getByText(/The book "\w+" could not be loaded/).waitFor();
  await page.unroute('**/api/worldinfo/get');
  await popup.getByRole('button', { name: 'Try again' }).click();
  await popup.getByText('This chat has no reply yet').waitFor();
});

test('no copy is offered where it would send nothing, or where the editor has saved its damage', async () => {
  await importBook('By title', {
    entries: { Tides: { content: 'They turn.', strategy: { type: 'constant' } } },
  });
  await openBooks();
  await popup.getByText('A converted copy would not work either').waitFor();
  expect(await popup.textContent()).not.toMatch(/Download|It has no keys/);
  await tab.closePopup();

  await importBook('Overwritten', { entries: { ...misnumbered().entries } });
  await tab.run(async () => st().saveWorldInfo('Overwritten', await st().loadWorldInfo('Overwritten'), true));
  await openBooks();
  await popup.getByText('Import the original file again').waitFor();
  expect([await popup.getByText('Download').count(), await takeWarnings()]).toEqual([0, 2]);
});

test("a card's book with numbered entries gets a copy, and a book that was imported late asks for a reload", async () => {
  const prepare = () => {
    const { data } = st().characters[st().characterId];
    const { character_book: book } = data;
    data.character_book = { name: 'Numbered', entries: { 0: { keys: ['ferry'], content: 'It sails.' } } };
    return () => (data.character_book = book);
  };
  expect(await findingsOf({ books: {}, prepare })).toEqual([
    { kind: 'book-not-imported', world: 'Numbered', uids: [] },
  ]);
  await openBooks();
  expect(await downloadBy(popup.getByText('Download a repaired copy'))).toMatchObject({
    entries: { 0: { key: ['ferry'] } },
  });
  await tab.closePopup();

  const late = `Late ${Date.now()}`;
  await tab.run((name) => st().loadWorldInfo(name), late);
  await tab.run(async (name) => {
    const file = new File(
      [JSON.stringify({ entries: { 0: { uid: 0, key: ['ferry'], content: 'It sails.' } } })],
      `${name}.json`,
    );
    await (await hostModule('/scripts/world-info.js')).importWorldInfo(file);
    $('#world_editor_select').val('').trigger('change');
  }, late);
  expect(await findingsOf({ books: {}, bound: { character: late } })).toEqual([
    { kind: 'book-stale', world: late, uids: [] },
  ]);
});

test('a name that the server changes is checked like any other, and an empty book is told from the full one in its card', async () => {
  const renamed = {
    books: { 'Re:Port?': [entry(BEFORE, 'A.', { key: [] })] },
    bound: { character: 'Re:Port?' },
  };
  expect(await findingsOf(renamed)).toEqual([{ kind: 'cannot-fire', world: 'Re:Port?', uids: [0] }]);
  expect(await findingsOf({ books: { Harbour: [] }, bound: { character: 'Harbour' } })).toEqual([
    { kind: 'book-empty', world: 'Harbour', uids: [] },
  ]);
});

const FIRST_MARKS = { Book: 0, Own: 30, Zeds: 35 };

const state = () =>
  tab.run(() => JSON.stringify([st().chat, st().chatMetadata, st().extensionSettings.variables]));

test.each([
  ['alone', undefined],
  ['in a group', {}],
])(
  `%s, a replay counts what was really sent and dropped (seed ${SEED})`,
  { timeout: 0 },
  async (name, group) => {
    if (group) await inGroup(tab, group);
    for (const [index, { said, ...scene }] of fc
      .sample(randomWithoutChance, { seed: SEED + name.length, numRuns: SCENES })
      .entries()) {
      const worldInfo = { ...scene.worldInfo, world_info_budget_cap: index % 2 ? 0 : 40 };
      const { requests } = await tab.play(
        {
          ...scene,
          worldInfo,
          power: { ...scene.power, tokenizer: index % 4 < 2 ? 3 : 0 },
          prepare: noteDrops,
          chat: ['Hello.'],
          steps: said.map((say) => ({ say })),
        },
        false,
      );
      const before = await state();
      const { turns, entries, figures, doubts } = await tab.run(() => LorebookWrapper.replayChat());
      expect([turns, await state(), tab.model.requests, doubts.disagrees]).toEqual([
        requests.length,
        before,
        [],
        [],
      ]);

      const marks = requests.flatMap(({ body }) => marksIn(body.prompt));
      const timesSent = ({ world, uid }) => marks.filter((mark) => mark === uid + FIRST_MARKS[world]).length;
      expect(entries.map(({ activated, dropped }) => activated - dropped)).toEqual(entries.map(timesSent));
      const dropped = (await tab.run(() => globalThis.droppedByHost)).map(({ name }) => name).sort();
      const { calledFor, byRecursion, noPlace } = figures;
      const ofBudget = calledFor.dropped + byRecursion.dropped - noPlace.calledFor - noPlace.byRecursion;
      expect(ofBudget).toBe(dropped.length);
      expect(entries.flatMap((each) => Array(each.dropped).fill(`${each.world}.${each.uid}`))).toEqual(
        expect.arrayContaining(dropped),
      );
      expect(entries.reduce((sum, { activated }) => sum + activated, 0)).toBeGreaterThan(0);
    }
  },
);

test('a replay can be cancelled, shows no toast, and leaves a send in its middle alone', async () => {
  const entries = [
    entry(BEFORE, 'A moon. {{incvar::n}}', { key: ['wolf'], sticky: 2, order: 200 }),
    entry(BEFORE, 'Long. '.repeat(99)),
  ];
  const chat = Array.from({ length: 13 }, (_, index) => (index === 3 ? 'A wolf.' : 'On.'));
  const worldInfo = { world_info_budget_cap: 50, world_info_overflow_alert: true };
  await tab.arrange({ entries, chat, worldInfo });
  const replayWith = (action) =>
    tab.run(`(async () => {
      const controller = new AbortController();
      let acting;
      const onProgress = (done) => done === 2 && (acting = (${action})(controller));
      const result = await LorebookWrapper.replayChat({ signal: controller.signal, onProgress }).catch(String);
      return (await acting, result);
    })()`);

  const before = await state();
  const whole = await replayWith(() => {});
  expect(whole).toMatchObject({
    turns: 6,
    entries: [
      { activated: 1, dropped: 0, keys: { wolf: 1 }, byRecursion: 0 },
      { activated: 6, dropped: 6 },
    ],
  });
  expect(await replayWith((controller) => controller.abort())).toContain('AbortError');
  expect([await state(), await page.getByText('budget reached').count()]).toEqual([before, 0]);

  expect(await replayWith(() => ($('#send_textarea').val('A wolf.'), st().generate('normal')))).toEqual(
    whole,
  );
  expect(tab.model.requests.splice(0)[0].body.prompt).toContain('A moon. 1');
  expect(await tab.run(() => st().chatMetadata)).toMatchObject({
    variables: { n: 1 },
    timedWorldInfo: { sticky: { 'Book.0': { start: 14 } } },
  });
});
