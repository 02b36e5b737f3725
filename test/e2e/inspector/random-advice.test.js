// Reads the advice for random books off the screen, does as it says, and regenerates.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomActivation } from '../../support/scenes/random-activation.js';
import { sharedTab } from '../../support/session.js';

const SCENES = Number(process.env.RANDOM_ADVICE ?? 6);
const SEED = Number(process.env.RANDOM_SEED ?? 1);
const FOLLOWED_PER_SCENE = 5;

const tab = await sharedTab();

/** Runs in the page. It undoes its changes, and returns the sentences that it knew and whether the entry was sent. */
async function follow([uid, advice]) {
  const worldInfo = await hostModule('/scripts/world-info.js');
  const { chat, chatMetadata, extensionSettings, loadWorldInfo, saveWorldInfo } = st();
  const [book, original] = [await loadWorldInfo('Book'), await loadWorldInfo('Book')];
  const before = structuredClone([
    chat,
    chatMetadata.timedWorldInfo,
    extensionSettings.note.allowWIScan,
    worldInfo.getWorldInfoSettings(),
  ]);
  const own = (fields) => Object.assign(book.entries[uid], fields);
  const set = worldInfo.updateWorldInfoSettings;
  const card = (name) => own({ [`match${name.replace(/'s| /g, '')}`]: true });
  const STEPS = {
    'own Scan Depth to (\\d+)': (depth) => own({ scanDepth: Number(depth) }),
    'Tick "([^"]+)" under its': card,
    'Write (.+) as one keyword': (key) => own({ key: [key] }),
    'Add the keyword (.+) to it': (key) => own({ key: [...book.entries[uid].key, key] }),
    'Case-Sensitive to No': () => own({ caseSensitive: false }),
    'Switch it on': () => own({ disable: false }),
    'Generation Triggers': () => own({ triggers: [] }),
    'Characters or Tags': () => own({ characterFilter: undefined }),
    'Clear its Delay': () => own({ delay: null }),
    'Clear its Cooldown': () => own({ cooldown: null }),
    'Remove the line': () => own({ content: book.entries[uid].content.replace('@@dont_activate\n', '') }),
    'Delay until recursion': () => own({ delayUntilRecursion: false }),
    'Non-recursable': () => own({ excludeRecursion: false }),
    'Trigger % to 100': () => own({ probability: 100 }),
    'Inclusion Group': () => own({ group: '' }),
    'Optional Filter': () => own({ keysecondary: [] }),
    'Make it constant': () => own({ constant: true }),
    'Untick "Prevent further recursion" in "Entry (\\d+)': (other) =>
      (book.entries[other].preventRecursion = false),
    'Include in World Info Scanning': () => (extensionSettings.note.allowWIScan = true),
    'Recursive Scan on': () => set({ world_info_recursive: true }),
    'Max Recursion Steps to 0': () => set({ world_info_max_recursion_steps: 0 }),
  };
  const steps = Object.keys(STEPS).filter((step) => new RegExp(step).test(advice));
  for (const step of steps)
    for (const [, value] of advice.matchAll(new RegExp(step, 'g'))) STEPS[step](value);
  await saveWorldInfo('Book', book, true);
  globalThis.announced = [];
  await st().generate('regenerate');

  await saveWorldInfo('Book', original, true);
  chat.splice(0, Infinity, ...before[0]);
  [, chatMetadata.timedWorldInfo, extensionSettings.note.allowWIScan] = before;
  set(before[3]);
  return { steps, activated: globalThis.announced.flat().some((entry) => entry.uid === uid) };
}

test(`whoever follows the advice gets the entry (seed ${SEED})`, { timeout: 0 }, async () => {
  await tab.connect('text');
  const uses = new Map();
  for (const [index, scene] of fc.sample(randomActivation, { seed: SEED, numRuns: SCENES }).entries()) {
    await tab.play({ ...scene, steps: scene.steps.map(({ say }) => ({ say })) }, false);
    const rows = await tab.readRows(
      scene.entries.map((_, uid) => `Entry ${uid}`),
      '.lore-advice',
    );
    const kindOf = (advice) => advice.replace(/\d+| Then .*/g, '');
    const given = [...rows.entries()].filter(([, advice]) => advice.includes('regenerate'));
    for (let count = 0; count < FOLLOWED_PER_SCENE && given.length; count++) {
      // The rarest kind first.
      given.sort(([, a], [, b]) => (uses.get(kindOf(a)) ?? 0) - (uses.get(kindOf(b)) ?? 0));
      const [uid, advice] = given.shift();
      uses.set(kindOf(advice), (uses.get(kindOf(advice)) ?? 0) + 1);
      const { steps, activated } = await tab.run(follow, [uid, advice]);
      const about = `scene ${index}, entry ${uid}: ${advice} ${JSON.stringify([steps, scene.entries[uid], scene.worldInfo])}`;
      expect(activated, about).toBe(true);
    }
    tab.model.requests.length = 0;
  }
  expect(uses.size).toBeGreaterThan(8);
});
