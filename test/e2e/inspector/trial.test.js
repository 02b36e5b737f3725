import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { randomWithoutChance } from '../../support/scenes/random-activation.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { inGroup, server, sharedTab, thenLeaveChat } from '../../support/session.js';

const SCENES = Number(process.env.RANDOM_TRIALS ?? 2);
const SEED = Number(process.env.RANDOM_SEED ?? 1);

const tab = await sharedTab();
beforeEach(() => tab.connect('text'));

const tryMessage = (text, speaker) =>
  tab.run(([text, speaker]) => LorebookWrapper.tryMessage(text, { speaker }), [text, speaker]);
const everything = () =>
  tab.run(async () => {
    const { chat, chatMetadata, extensionPrompts, extensionSettings, characterId, name2 } = st();
    const { shouldWIAddPrompt } = await hostModule('/scripts/authors-note.js');
    return JSON.stringify([
      chat,
      chatMetadata,
      extensionPrompts,
      extensionSettings.variables,
      characterId,
      name2,
      shouldWIAddPrompt,
    ]);
  });
const onDisk = () =>
  ['chats', 'group chats', 'worlds'].flatMap((name) => {
    const folder = path.join(server.userFolder, name);
    const files = fs.readdirSync(folder, { recursive: true }).filter((file) => /\.jsonl?$/.test(file));
    return files.map((file) => fs.readFileSync(path.join(folder, file), 'utf8'));
  });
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
])(
  `%s, a trial equals the send that follows, and leaves no trace (seed ${SEED})`,
  { timeout: 0 },
  async (name, group, mode) => {
    await tab.connect(mode);
    if (group) await inGroup(tab, group);
    for (const { said, ...scene } of fc.sample(randomWithoutChance, {
      seed: SEED + name.length,
      numRuns: SCENES,
    })) {
      await tab.arrange({ ...scene, power: { ...scene.power, tokenizer: 3 } });
      for (const [turn, say] of said.entries()) {
        const speaker = group && ['Zed', 'Seraphina'][turn % 2];
        const before = [await everything(), onDisk()];
        const trial = await tryMessage(say, speaker);
        expect([await everything(), onDisk(), tab.model.requests]).toEqual([...before, []]);
        await tab.generate({ say, speaker });
        const report = await tab.report();
        expect(fates(trial)).toEqual(fates(report));
        expect(trial.speaker).toBe(report.speaker);
      }
    }
  },
);

test.each(['chat', 'text'])(
  'in %s mode, whatever runs while a trial waits finds the real state, and keeps its writes',
  async (mode) => {
    await tab.connect(mode);
    await inGroup(tab);
    const stamp = Date.now();
    const entries = [
      entry(BEFORE, `A moon. {{setvar::mine::1}}${stamp}`, { order: 3, sticky: 3 }),
      entry(BEFORE, `{{incglobalvar::count}} {{getvar::mine}} {{char}} {{lastUserMessage}} ${stamp}`, {
        key: ['moon'],
      }),
    ];
    await tab.arrange({ entries, power: { tokenizer: 3 } });
    const { trial, sights, variables } = await tab.run(async () => {
      const sights = new Set();
      const look = (where) => {
        const { chat, characterId, chatMetadata, variables } = st();
        sights.add(
          JSON.stringify([
            chat.length,
            characterId,
            chatMetadata.timedWorldInfo,
            chatMetadata.variables.mine,
          ]),
        );
        variables.local.set(where, 'kept');
        variables.global.set(where, 'kept');
      };
      listen('worldinfo_scan_done', () => look('listener'));
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => (look('task'), port2.postMessage(0));
      port2.postMessage(0);
      const trial = await LorebookWrapper.tryMessage('Hi.', { speaker: ' zed ' });
      port1.close();
      return {
        trial,
        sights: [...sights],
        variables: [st().chatMetadata.variables, st().extensionSettings.variables.global],
      };
    });
    expect(trial.entries.find(({ uid }) => uid === 1).content).toBe(`1 1 Zed Hi. ${stamp}`);
    expect(sights).toEqual(['[1,null,{},null]']);
    expect(variables).toEqual(Array(2).fill({ listener: 'kept', task: 'kept' }));
    // The saves that were asked for meanwhile go out, with nothing of the trial in them.
    await expect.poll(() => onDisk().join()).toContain('"task":"kept"');
    expect(onDisk().join()).not.toContain('"mine"');
    await expect(tryMessage('Hi.', 'Nobody')).rejects.toThrow('The speakers are: Seraphina, Zed.');
  },
);

test('a trial in the middle of a generation, or after an extension has queued an entry, costs the request nothing', async () => {
  const prepare = async () => {
    const { entries } = await st().loadWorldInfo('Book');
    await st().eventSource.emit('worldinfo_force_activate', [{ ...entries[0], world: 'Book' }]);
    await LorebookWrapper.tryMessage('A wolf.');
    listen('world_info_activated', () => LorebookWrapper.tryMessage('A wolf.'));
  };
  const entries = [entry(BEFORE, 'Queued.', { key: ['never'] }), entry(2, 'Howls.', { key: ['wolf'] })];
  expect((await tab.play({ entries, prepare }, true)).body.prompt).not.toContain('Howls.');
  expect(await tab.report()).toMatchObject({ overlapped: false, entries: [{ uid: 0, sent: true }] });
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
  });
});
