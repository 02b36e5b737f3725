// The promise, held against a SillyTavern without the extension.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectSameButForTags, promptOf, stripped, uidsIn } from '../../support/promise.js';
import { randomScene } from '../../support/scenes/random-scenes.js';
import { BEFORE, entry, EVERY_POSITION, MODES } from '../../support/scenes/scenes.js';
import { bareTab, sharedTab } from '../../support/session.js';

const BOOKS = Number(process.env.RANDOM_BOOKS ?? 36);
const SEED = Number(process.env.RANDOM_SEED ?? 1);
/** Each try takes most of a second, and shrinking to the very end can take an hour. */
const SHRINKING_MS = 180_000;

const tab = await sharedTab();
const bare = await bareTab();

const outcomes = (entries) =>
  Object.fromEntries(entries.map(({ uid, sent, reason }) => [uid, sent || reason]));
const wordsIn = (text) => text.match(/ant|bee|cat|dragon|Lore\.|龍/g) ?? [];

async function check(scene) {
  const without = await bare.play(scene);
  expect(await tab.play(scene, false)).toEqual(without);
  const plain = await tab.newestReport();
  const played = await tab.play(scene, true);
  expectSameButForTags(without, played);
  const wrapped = await tab.newestReport();

  // What the report can tell without tags must agree with what the tags show.
  const settled = ({ uid, sent }) =>
    sent !== null && wrapped.entries.find((each) => each.uid === uid)?.sent !== null;
  expect(outcomes(wrapped.entries)).toMatchObject(outcomes(plain.entries.filter(settled)));

  const sent = wrapped.entries.filter((each) => each.sent);
  const tagged = uidsIn(played.body);
  expect(sent.map(({ uid }) => uid)).toEqual(expect.arrayContaining(tagged));
  const prompt = promptOf(JSON.parse(stripped(played.requests.at(-1).raw)));
  for (const { position, content } of sent.filter(({ uid }) => !tagged.includes(uid))) {
    expect(wrapped.overlapped || position === 'outlet').toBe(true);
    expect(wordsIn(prompt)).toEqual(expect.arrayContaining(wordsIn(content)));
  }
}

test('with wrapping off, requests and state equal those of a SillyTavern without us', async () => {
  expect(await bare.run(() => typeof LorebookWrapper)).toBe('undefined');
  const scene = {
    entries: [...EVERY_POSITION, entry(BEFORE, 'Count {{incvar::n}}', { sticky: 3 })],
    regex: [{ findRegex: '/Lore/', replaceString: 'Lore {{incvar::r}}' }],
    note: '<lorebook name="Typed" uid="1">\nBy hand.\n</lorebook>',
    steps: [{ type: 'dry' }, {}, { type: 'dry' }],
  };
  for (const mode of MODES) {
    await Promise.all([tab.connect(mode), bare.connect(mode)]);
    expect(await tab.play(scene, false)).toEqual(await bare.play(scene));
  }
});

test.each(MODES)(`random books keep the promise in %s mode (seed ${SEED})`, { timeout: 0 }, async (mode) => {
  await Promise.all([tab.connect(mode), bare.connect(mode)]);
  let shrinkUntil = Infinity;
  const property = fc.asyncProperty(randomScene, async (scene) => {
    if (Date.now() > shrinkUntil) return;
    await check(scene).catch((error) => {
      shrinkUntil = Math.min(shrinkUntil, Date.now() + SHRINKING_MS);
      throw error;
    });
  });
  await fc.assert(property, { seed: SEED + MODES.indexOf(mode), numRuns: Math.ceil(BOOKS / MODES.length) });
});
