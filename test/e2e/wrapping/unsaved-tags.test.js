// However a generation ends, and whatever runs beside it, nothing that is saved holds our tags.
import { describe, expect, test } from 'vitest';
import { uidsIn } from '../../support/promise.js';
import { BEFORE, entry, NEW_MACROS, OUTLET } from '../../support/scenes/scenes.js';
import { sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const LAW = { entries: [entry(OUTLET, 'Law.')], power: NEW_MACROS };
const COMMAND = '/send {{outlet::rules}} | /setvar key=q {{outlet::rules}}';

const saved = () =>
  tab.run(() => ({
    message: st().chat.findLast(({ is_user }) => is_user)?.mes,
    variables: { ...st().chatMetadata.variables, ...st().extensionSettings.variables.global },
  }));

describe.each(['chat', 'text'])('in %s mode', (mode) => {
  test.each([false, true])(
    'after a broken story string (dry: %s), commands and other macros get bare outlets',
    async (dry) => {
      await tab.connect(mode);
      await tab.arrange({ ...LAW, story: '{{#if wiBefore}}' });
      await tab.wrap(true);
      const failed = await tab.run(
        async ([command, dry]) => {
          const error = await st().generate('normal', {}, dry).catch(String);
          await st().executeSlashCommandsWithOptions(command);
          return error;
        },
        [COMMAND, dry],
      );
      expect(failed).toContain('Parse error');
      expect(await saved()).toEqual({ message: 'Law.', variables: { q: 'Law.' } });
      await expect.poll(() => tab.run(() => st().substituteParams('{{outlet::rules}}'))).toBe('Law.');
      await tab.run(() => st().activateSendButtons());
    },
  );

  test.each(['normal', 'dry'])(
    'while a %s prompt is built, commands and listeners get bare outlets',
    async (type) => {
      await tab.connect(mode);
      const prepare = `() => listen('generate_after_combine_prompts', async () => {
      st().extensionSettings.variables.global.kept = [st().substituteParams('{{outlet::rules}}')];
      await st().executeSlashCommandsWithOptions('${COMMAND}');
    })`;
      const { requests } = await tab.play({ ...LAW, prepare, steps: [{ type }] }, true);
      expect(await saved()).toEqual({ message: 'Law.', variables: { q: 'Law.', kept: ['Law.'] } });
      expect(requests.map(({ body }) => uidsIn(body))).toEqual(type === 'dry' ? [] : [[0]]);
    },
  );
});

test('a variable is bare before the build goes on, even if the chat is left', async () => {
  await tab.connect('chat');
  await tab.play(
    {
      entries: [entry(OUTLET, 'Law.'), entry(BEFORE, 'Lore.')],
      power: NEW_MACROS,
      main: '{{setglobalvar::g::{{outlet::rules}}}}',
      story: '',
      preset: { wi_format: '{{setglobalvar::h::{0}}}' },
      prepare: () =>
        listen('chat_completion_prompt_ready', async () => {
          globalThis.meanwhile = { ...st().extensionSettings.variables.global };
          await st().reloadCurrentChat();
        }),
    },
    true,
  );
  expect(await tab.run(() => globalThis.meanwhile)).toEqual({ g: 'Law.', h: 'Lore.' });
  expect((await saved()).variables).toEqual({ g: 'Law.', h: 'Lore.' });
});

test('a variable that is set after Stop is bare too, and one that holds a typed pair keeps it', async () => {
  await tab.connect('chat');
  const typed = '<lorebook name="A" uid="1">Typed.</lorebook>';
  await tab.arrange({
    entries: [entry(BEFORE, 'Lore.')],
    preset: { wi_format: '{{setglobalvar::h::{0}}}' },
    power: NEW_MACROS,
    prepare: () => listen('generate_after_combine_prompts', () => st().stopGeneration()),
  });
  await tab.wrap(true);
  await tab.run((text) => (st().chatMetadata.variables.typed = text), typed);
  await expect(tab.generate()).rejects.toThrow();
  expect((await saved()).variables).toEqual({ h: 'Lore.', typed });
});

test('an outlet that the note reads keeps its tags, though the build waits for token counts first', async () => {
  await tab.connect('chat');
  const { body } = await tab.play(
    { ...LAW, main: `Story ${Date.now()}.`, note: 'Obey: {{outlet::rules}}' },
    true,
  );
  expect(uidsIn(body)).toEqual([0]);
});

test.each([
  ['text', 'generate_after_data'],
  ['chat', 'generate_after_data'],
  ['chat', 'chat_completion_settings_ready'],
])(
  'in %s mode, a template that runs at %s and copies lore into its variables saves no tags',
  async (mode, event) => {
    await tab.connect(mode);
    // As ST-Prompt-Template's setvar does, in each of its scopes.
    const prepare = `() => listen('${event}', (data) => {
    const prompt = data.prompt ?? data.messages;
    const [lore] = /<lorebook[^]*?<.lorebook>/.exec(prompt.map?.(({ content }) => content).join() ?? prompt);
    st().chatMetadata.variables.plain = lore;
    st().extensionSettings.variables.global.nested = { list: [lore] };
    st().chat.at(-1).variables = [{ lore }];
  })`;
    const { body } = await tab.play({ ...LAW, prepare }, true);
    expect(uidsIn(body)).toEqual([0]);
    expect((await saved()).variables).toEqual({ plain: 'Law.', nested: { list: ['Law.'] } });
    expect(await tab.run(() => st().chat.at(-2).variables)).toEqual([{ lore: 'Law.' }]);
  },
);
