// Where the promise does not hold. Each is listed in docs/limits.md: when one is cured, take it out there too.
import { beforeEach, expect, test } from 'vitest';
import { proxyBefore } from '../../support/logs.js';
import { promptOf, stripped } from '../../support/promise.js';
import { BEFORE, CROWDED, entry, NEW_MACROS, NOTE_TOP, OUTLET } from '../../support/scenes/scenes.js';
import { model, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
beforeEach(() => tab.connect('chat'));

/** The prompt without wrapping, and with wrapping but stripped. */
async function bothWays(scene) {
  const plain = await tab.play(scene, false);
  const wrapped = await tab.play(scene, true);
  return [promptOf(plain.body), promptOf(JSON.parse(stripped(wrapped.requests[0].raw)))];
}

test('in a full context, tags that the model sees push older messages out', async () => {
  const [plain, wrapped] = (await bothWays(CROWDED)).map((prompt) => prompt.match(/Message \d+\./g));
  expect(wrapped.length).toBeLessThan(plain.length);
  expect(wrapped).toEqual(plain.slice(-wrapped.length));
});

test('{{pick}} in the same text as lore may choose another option', async () => {
  const pick = `{{pick::${[...Array(50).keys()].join('::')}}}`;
  const [plain, wrapped] = await bothWays({
    entries: [entry(NOTE_TOP, 'Lore.')],
    note: Array(6).fill(pick).join(),
  });
  expect(wrapped).not.toBe(plain);
  expect(wrapped.replace(/\d+/g, '')).toBe(plain.replace(/\d+/g, ''));
});

test('a macro that runs after wrapping can leave whitespace that SillyTavern would have trimmed', async () => {
  const [plain, wrapped] = await bothWays({
    entries: [
      entry(BEFORE, '{{if 1}}', { order: 1 }),
      entry(BEFORE, 'Lore.', { order: 2 }),
      entry(BEFORE, '{{/if}}', { order: 3 }),
    ],
    power: NEW_MACROS,
  });
  expect(wrapped).toBe(plain.replace('Lore.', '\nLore.\n'));
});

test('a well-formed pair that is typed into the chat is stripped too', async () => {
  await tab.connect('chat', { address: (await proxyBefore(model.url)).url });
  const { body } = await tab.play(
    { books: {}, steps: [{ say: '<lorebook name="A" uid="1">Typed.</lorebook>' }] },
    true,
  );
  expect(body.messages.at(-1).content).toBe('Typed.');
});

test('in text completion with the tokenizer "None", tags count even behind the proxy', async () => {
  await tab.connect('text', { address: (await proxyBefore(model.url)).url });
  const [plain, wrapped] = await bothWays({ ...CROWDED, power: { tokenizer: 0 } });
  expect(wrapped.length).toBeLessThan(plain.length);
  await expect.poll(tab.status).toContain('"None / Estimated", so tags still take up context.');
});

test('Prompt Itemization keeps the prompt with its tags', async () => {
  await tab.play({ entries: [entry(BEFORE, 'Lore.')], settings: { keep_tags_from_model: true } }, true);
  const kept = await tab.run(async () => (await hostModule('/script.js')).itemizedPrompts.at(-1));
  expect(promptOf({ messages: kept.rawPrompt })).toContain('<lorebook name="Entry 0"');
});

test('an extension that reads an outlet as a token count comes back gets tags, but no variable keeps them', async () => {
  const prepare = () => {
    globalThis.read = [];
    const readOutlet = () => {
      const text = st().substituteParams('{{outlet::rules}}');
      globalThis.read.push(text);
      if (text.includes('<lorebook')) st().variables.global.set('copy', text);
    };
    $(document).on('ajaxComplete', readOutlet);
    return () => $(document).off('ajaxComplete', readOutlet);
  };
  // A text that SillyTavern has counted before would need no call.
  const main = `Story ${Date.now()}. {{outlet::rules}}`;
  const { state } = await tab.play({ entries: [entry(OUTLET, 'Law.')], main, prepare }, true);
  expect(await tab.run(() => globalThis.read)).toContainEqual(expect.stringContaining('<lorebook'));
  expect(state.variables).toEqual([{}, { copy: 'Law.' }]);
});
