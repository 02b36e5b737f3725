import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { promptOf } from '../../support/promise.js';
import { marksIn, randomWithoutChance } from '../../support/scenes/random-activation.js';
import { randomMacros } from '../../support/scenes/random-macros.js';
import { BEFORE, entry, NEW_MACROS } from '../../support/scenes/scenes.js';
import { inGroup, sharedTab, thenLeaveChat } from '../../support/session.js';

const SCENES = Number(process.env.RANDOM_TRIALS ?? 2);
const SEED = Number(process.env.RANDOM_SEED ?? 1);

const tab = await sharedTab();
beforeEach(() => tab.connect('text'));

const tryMessage = (text, speaker) =>
  tab.run(([text, speaker]) => LorebookWrapper.tryMessage(text, { speaker }), [text, speaker]);
const fates = ({ entries, inactive, budgetUse }) => ({
  budgetUse,
  rows: Object.fromEntries(
    [...entries, ...inactive].map(({ world, uid, reason, content, trigger }) => [
      `${world} ${uid}`,
      { reason, content, trigger },
    ]),
  ),
});

test.each([
  ['alone', undefined, 'chat'],
  ['in a group', { generation_mode: 0 }, 'text'],
  ['in a group that joins its cards', { generation_mode: 1 }, 'text'],
])(`%s, a trial equals the send that follows (seed ${SEED})`, { timeout: 0 }, async (name, group, mode) => {
  await tab.connect(mode);
  if (group) await inGroup(tab, group);
  for (const { said, ...scene } of fc.sample(randomWithoutChance, {
    seed: SEED + name.length,
    numRuns: SCENES,
  })) {
    const worldInfo = { ...scene.worldInfo, world_info_budget_cap: scene.dice % 2 ? 0 : 60 };
    await tab.arrange({ ...scene, worldInfo, power: { ...scene.power, tokenizer: 3 } });
    for (const [turn, say] of said.entries()) {
      const speaker = group && ['Zed', 'Seraphina'][turn % 2];
      const trial = await tryMessage(say, speaker);
      const [{ body }] = await tab.generate({ say, speaker });
      const predicted = trial.entries.filter(({ reason }) => !reason);
      expect(marksIn(predicted.map(({ content }) => content).join())).toEqual(marksIn(promptOf(body)));
      // Before the first turn, the last request is that of another scene.
      if (turn) expect(trial.doubts.disagrees).toEqual([]);
      const report = await tab.report();
      expect(fates(trial)).toEqual(fates(report));
      expect(trial.speaker).toBe(report.speaker);
    }
  }
});

test(
  `with macros, a trial is right unless it names a macro that it can't fill in (seed ${SEED})`,
  { timeout: 0 },
  async () => {
    const outcomesOf = ({ entries, inactive }) =>
      [...entries, ...inactive]
        .sort((a, b) => a.uid - b.uid)
        .map(({ trigger, reason, content }) => (trigger ? [reason, reason ? '' : content] : 'inactive'));
    let certain = 0;
    for (const { said, ...scene } of fc.sample(randomMacros, { seed: SEED, numRuns: 3 * SCENES })) {
      await tab.arrange({ ...scene, power: NEW_MACROS });
      await tab.wrap(true);
      for (const [turn, say] of said.entries()) {
        const { doubts, ...trial } = await tryMessage(say);
        await tab.generate({ say });
        const about = JSON.stringify({ say, said, scene });
        if (turn) expect(doubts.disagrees, about).toEqual([]);
        if (doubts.unfilled.length) continue;
        expect(outcomesOf(trial), about).toEqual(outcomesOf(await tab.report()));
        certain++;
      }
    }
    // Doubting every trial is no answer.
    expect(certain).toBeGreaterThan(2 * SCENES);
  },
);

test("a member is found by name, and a trial's macros read that member and the tried text", async () => {
  await inGroup(tab);
  await tab.arrange({ entries: [entry(BEFORE, '{{incvar::n}} {{char}} {{lastUserMessage}} {{roll:6}}')] });
  expect(await tryMessage('Hi.', ' zed ')).toMatchObject({
    entries: [{ content: '1 Zed Hi. {{roll:6}}', unfilled: ['{{roll:6}}'] }],
    doubts: { unfilled: ['{{roll:6}}'], earlierSpeakers: ['Seraphina'] },
  });
  await expect(tryMessage('Hi.', 'Nobody')).rejects.toThrow('The speakers are: Seraphina and Zed.');
});

test('a prediction says so when another extension made the last request differ from our scan', async () => {
  const entries = [entry(BEFORE, 'Turn {{incvar::n}}.', { probability: 50 }), entry(BEFORE, 'As stored.')];
  const rolls = [];
  for (const dice of [1, 40_000]) {
    await tab.play({ entries, dice }, false);
    rolls.push((await tab.report()).entries.find(({ uid }) => uid === 0).sent);
    expect((await tryMessage('Hi.')).doubts.disagrees).toEqual([]);
  }
  expect(rolls).toEqual([true, false]);

  const prepare = () =>
    listen('worldinfo_entries_loaded', ({ globalLore }) => (globalLore[1].content = 'Edited.'));
  await tab.play({ entries, prepare, dice: 1 }, false);
  expect((await tryMessage('Hi.')).doubts.disagrees).toMatchObject([{ world: 'Book', uid: 1 }]);
  await tab.run(() => LorebookWrapper.inspect());
  await tab.page.getByRole('button', { name: 'Try a message' }).click();
  await tab.page.keyboard.press('Enter');
  await tab.page.getByText(`SillyTavern's result for "Entry 1" differed from ours`).waitFor();
  await tab.closePopup();
});

test('a trial in the middle of a generation, or after an extension has queued an entry, costs the request nothing', async () => {
  const prepare = async () => {
    const { entries } = await st().loadWorldInfo('Book');
    await st().eventSource.emit('worldinfo_force_activate', [{ ...entries[0], world: 'Book' }]);
    globalThis.trials = [await LorebookWrapper.tryMessage('A wolf.')];
    listen('world_info_activated', async () =>
      globalThis.trials.push(await LorebookWrapper.tryMessage('A wolf.')),
    );
  };
  const entries = [entry(BEFORE, 'Queued.', { key: ['never'] }), entry(2, 'Howls.', { key: ['wolf'] })];
  expect((await tab.play({ entries, prepare }, true)).body.prompt).not.toContain('Howls.');
  expect(await tab.report()).toMatchObject({ overlapped: false, entries: [{ uid: 0, sent: true }] });
  expect(await tab.run(() => globalThis.trials)).toMatchObject(
    Array(2).fill({ entries: [{ content: 'Howls.' }] }),
  );
});

test('it works in a Temporary Chat, says what rests on chance, and fails with its tokenizer', async () => {
  thenLeaveChat(tab);
  await tab.arrange({
    entries: [entry(BEFORE, `Maybe ${Date.now()}.`, { probability: 99.99 })],
    power: { tokenizer: 3 },
  });
  await tab.command('/tempchat');
  await tab.page.route('**/api/tokenizers/**', (route) => route.fulfill({ status: 500 }));
  await expect(tryMessage('Hi.')).rejects.toThrow('tokenizer failed');
  await tab.page.unroute('**/api/tokenizers/**');
  expect(await tryMessage('Hi.')).toMatchObject({
    speaker: 'Assistant',
    entries: [{ chance: { percent: 99.99 } }],
    doubts: { chance: [{ world: 'Book', uid: 0 }] },
  });
});
