// "Why did she forget?" The first screen of a report must say, on a phone too.
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { DEMO_BOOK } from '../../../scripts/demo-book.js';
import { promptOf } from '../../support/promise.js';
import { BEFORE, entry, EXAMPLES_TOP, OUTLET } from '../../support/scenes/scenes.js';
import { inGroup, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const { popup } = tab;
const headline = () => popup.locator('.lore-headline:visible').textContent();
beforeEach(() => tab.connect('text'));

async function openPopup() {
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
}

test('a search offers the books that are not linked, and names the one that has the word', async () => {
  await tab.arrange({
    books: { Family: [entry(BEFORE, 'She is a pilot.', { comment: 'My sister', key: ['Tamsin'] })] },
  });
  await tab.play({ entries: [entry(BEFORE, 'Tamsinite is an ore.')] }, false);
  await openPopup();
  await popup.getByRole('searchbox').fill('tamsin');
  await popup.getByRole('button', { name: 'Search my other books' }).click();
  await popup.getByText('The book "Family" has it, in "My sister".').waitFor();
});

test('an entry that is switched off, and that an extension sends, says so first', async () => {
  const text = 'The Petrel lies at the third quay.';
  const prepare = () => st().setExtensionPrompt('other', 'The Petrel lies at the third quay.', 1, 0);
  await tab.play({ entries: [entry(BEFORE, text, { disable: true })], prepare }, false);
  expect((await tab.report()).inactive).toMatchObject([{ reason: 'disabled', inRequest: true }]);
  expect(await tab.readRows(['Entry 0'], '.lore-line')).toEqual([
    expect.stringMatching(/^Its text is in the request/),
  ]);
});

test("in a group, a search names the entry in another member's book", async () => {
  await inGroup(tab);
  const books = {
    Book: [entry(BEFORE, 'Lore.')],
    Zeds: [entry(BEFORE, 'A promise.', { comment: 'The oath' })],
  };
  await tab.play({ books, bound: { members: { Zed: 'Zeds' } }, steps: [{ speaker: 'Seraphina' }] }, false);
  await openPopup();
  await popup.getByRole('searchbox').fill('promise');
  await popup.getByText('A book of Zed has that, in "The oath".').waitFor();
});

test("a book's finding stands on its entry's own row", async () => {
  const entries = [
    entry(BEFORE, 'Jade.', { key: ['玉佩，信物'] }),
    entry(BEFORE, '@@inject_at intro\nLore.'),
  ];
  await tab.play({ entries, steps: [{ say: '我捡到一块玉佩。' }] }, false);
  expect(await tab.readRows(['Entry 0', 'Entry 1'])).toEqual([
    expect.stringContaining('with a plain comma between them'),
    expect.stringContaining('"@@inject_at intro"'),
  ]);
});

const FERRY = 'The ferry sails at dawn.';

test.each([
  [
    'two books',
    { books: { One: [entry(BEFORE, FERRY)], Two: [entry(BEFORE, FERRY)] } },
    'has the same text',
    { books: { One: [entry(BEFORE, FERRY)] } },
  ],
  [
    'an outlet',
    { entries: [entry(OUTLET, FERRY)], main: '{{outlet::rules}} {{outlet::rules}}' },
    'is read more than once',
    { main: '{{outlet::rules}}' },
  ],
  [
    'the story string',
    { entries: [entry(EXAMPLES_TOP, `{{char}}: ${FERRY}`)], story: '{{mesExamples}}' },
    'Never include examples',
    { power: { strip_examples: true } },
  ],
])(
  'text that goes out twice through %s is named, and the advice ends that',
  async (_, scene, cause, change) => {
    const copiesIn = async (played) => promptOf((await tab.play(played, false)).body).split(FERRY).length - 1;
    expect(await copiesIn(scene)).toBe(2);
    await openPopup();
    await expect.poll(headline).toMatch(new RegExp(`was sent 2 times.*${cause}`));
    await tab.closePopup();
    expect(await copiesIn({ ...scene, ...change })).toBe(1);
    expect((await tab.report()).entries).toEqual([
      expect.not.objectContaining({ repeats: expect.anything() }),
    ]);
  },
);

test('an older report says that the newest reply has none', async () => {
  await tab.play({ entries: [entry(BEFORE, FERRY)] }, false);
  await tab.set({ inspect_requests: false });
  await tab.generate();
  await tab.set({ inspect_requests: true });
  await openPopup();
  await popup.getByText('The newest reply has no report').waitFor();
});

test('sound books get no finding, in a chat that is about them', async () => {
  const chat = Array.from({ length: 17 }, (_, at) =>
    at % 2 ? 'Seraphina, what of Eldoria?' : 'Mara knows the way.',
  );
  await tab.arrange({
    books: { Demo: Object.values(DEMO_BOOK.entries).slice(0, -2) },
    bound: { character: 'Eldoria' },
    chat,
  });
  expect(await tab.run(() => LorebookWrapper.checkBooks())).toEqual([]);
});
