// "Why did she forget?" The first screen of a report must say, on a phone too.
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { DEMO_BOOK } from '../../../scripts/demo-book.js';
import { promptOf } from '../../support/promise.js';
import { BEFORE, CROWDED, entry, EXAMPLES_TOP, OUTLET } from '../../support/scenes/scenes.js';
import { inGroup, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const { popup } = tab;
const headline = () => popup.locator('.lore-headline:visible').textContent();
beforeEach(() => tab.connect('text'));

async function openPopup() {
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
}

test('where the chat was cut, the first line says so, and a search finds the message that was left out', async () => {
  const chat = CROWDED.chat.with(2, 'I promise to come back.');
  await tab.play({ ...CROWDED, entries: [entry(BEFORE, 'The ferry sails.')], chat, context: 2048 }, false);
  await openPopup();
  await expect
    .poll(headline)
    .toMatch(/^The model saw the chat from message \d+ on\. Lore took \d+ of the 2,048 tokens\.$/);
  await popup.getByRole('searchbox').fill('Promise');
  await popup.getByText('That is in message 2, which the model no longer sees.').waitFor();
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
    await expect.poll(headline).toMatch(new RegExp(`went out 2 times.*${cause}`));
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
