import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectPromiseKept, uidsIn } from '../support/promise.js';
import { randomScene } from '../support/random-scenes.js';
import { MODES } from '../support/scenes.js';
import { sharedTab } from '../support/session.js';

const BOOKS = Number(process.env.RANDOM_BOOKS ?? 36);
const SEED = Number(process.env.RANDOM_SEED ?? 1);
/** Each try takes most of a second, and shrinking to the very end can take an hour. */
const SHRINKING_MS = 180_000;

const tab = await sharedTab();

/** Rolls and inclusion groups must come out the same in both plays. */
function fixDice() {
  const { random } = Math;
  Math.random = () => 0.5;
  return () => (Math.random = random);
}

const outcomes = (entries) =>
  Object.fromEntries(entries.map(({ uid, sent, reason }) => [uid, sent || reason]));

async function check(scene) {
  const reports = [];
  const play = async (...args) => {
    const played = await tab.play(...args);
    reports.push((await tab.report())?.entries ?? []);
    return played;
  };
  const { body } = await expectPromiseKept({ play }, { ...scene, prepare: fixDice });
  const [plain, wrapped] = reports;
  if (scene.steps.at(-1).type === 'quiet') return;

  // What the report can tell without tags must agree with what the tags show.
  expect(outcomes(wrapped)).toMatchObject(outcomes(plain.filter(({ sent }) => sent !== null)));
  expect(wrapped.flatMap(({ sent, uid }) => (sent ? [uid] : [])).sort()).toEqual(uidsIn(body));
}

test.each(MODES)(`random books keep the promise in %s mode (seed ${SEED})`, { timeout: 0 }, async (mode) => {
  await tab.connect(mode);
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
