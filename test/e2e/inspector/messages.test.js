// "Did the model get it?" What the report and its search say of a message is held against the request that the model got.
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSoloChat } from '../../support/in-page.js';
import { promptOf } from '../../support/promise.js';
import { BEFORE, CROWDED, entry } from '../../support/scenes/scenes.js';
import { interceptRequests, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const { page, popup } = tab;
const BOAT = 'My boat is called Petrel, after the bird.';
const entries = [entry(BEFORE, 'The ferry sails.')];
const LONG_CHAT = { ...CROWDED, entries, chat: CROWDED.chat.with(1, BOAT), context: 1000 };

const statesIn = ({ messages }) =>
  messages.flatMap(({ from, to, state }) => Array(to - from + 1).fill(state));

/** Searches the newest report, and returns the words about each message that was found. */
async function search(word) {
  await tab.run(() => LorebookWrapper.inspect());
  onTestFinished(async () => (await popup.count()) && tab.closePopup());
  await popup.getByRole('searchbox').fill(word);
  await popup.locator('.lore-message').first().waitFor();
  return popup.locator('.lore-message').allTextContents();
}

describe.each(['chat', 'text', 'instruct'])('in %s mode', (mode) => {
  test('the messages that the request holds are sent, the others are cut, and the parts fill the context', async () => {
    await tab.connect(mode);
    const chat = LONG_CHAT.chat.map((text, at) => (at % 2 ? 'Continue' : text));
    const { body } = await tab.play({ ...LONG_CHAT, chat }, mode === 'chat');
    const report = await tab.report();
    const held = promptOf(body).match(/Continue|Message \d+\./g).length;
    expect(statesIn(report)).toEqual([...Array(41 - held).fill('cut'), ...Array(held + 1).fill('sent')]);
    expect(report.oldestMessage).toBe(41 - held);
    const used = Object.values(report.contextUse).reduce((sum, tokens) => sum + tokens);
    expect([used > 900, used <= 1000]).toEqual([true, true]);
  });

  test('hidden, blanked and ignored messages are told apart, and macros and escapes are no change', async () => {
    await tab.connect(mode);
    const chat = [
      'Forget me.',
      BOAT,
      { hidden: 'Psst.' },
      'The set \\{1, 2\\}.',
      'Hello, {{user}}.',
      'So.',
      'Well.',
    ];
    const regex = [
      { scriptName: 'Trim', findRegex: '/^[^]*$/', replaceString: '', placement: [1], minDepth: 5 },
    ];
    const prepare = () => void (st().chat[0].extra[Symbol.for('ignore')] = true);
    const { body } = await tab.play({ entries, chat, regex, prepare }, false);
    expect(promptOf(body)).not.toMatch(/Petrel|Psst|Forget/);
    expect(promptOf(body)).toMatch(/The set[^]*Hello/);
    expect((await tab.report()).messages).toEqual([
      { from: 0, to: 0, state: 'changed' },
      { from: 1, to: 1, state: 'changed', script: 'Trim' },
      { from: 2, to: 2, state: 'hidden' },
      { from: 3, to: 7, state: 'sent' },
    ]);
    for (const type of ['continue', 'regenerate', 'impersonate']) {
      await tab.generate({ type });
      const report = await tab.report();
      expect([statesIn(report).at(-1), report.chatLeftOut], type).toEqual(['sent', undefined]);
    }
  });
});

test.each(['chat', 'text'])('a message that Vector Storage brings back is sent (%s)', async (mode) => {
  await tab.connect(mode);
  const hashes = [
    await tab.run(async (text) => (await hostModule('/scripts/utils.js')).getStringHash(text), BOAT),
  ];
  await page.route('**/api/vector/*', (route) =>
    route.fulfill({ json: route.request().url().endsWith('query') ? { hashes } : [] }),
  );
  onTestFinished(() => page.unroute('**/api/vector/*'));
  const enable = (checked) =>
    tab.run((checked) => void $('#vectors_enabled_chats').prop({ checked }).trigger('input'), checked);
  await enable(true);
  onTestFinished(() => enable(false));
  const story = '{{anchorBefore}}{{wiBefore}}{{anchorAfter}}';
  const { body } = await tab.play({ ...LONG_CHAT, story }, false);
  expect(promptOf(body)).toMatch(/Past events:\n.*Petrel/);
  expect(statesIn(await tab.report()).slice(0, 3)).toEqual(['cut', 'sent', 'cut']);
  expect(await search('petrel')).toEqual([`Message 1 was sent."${BOAT}"`]);
});

test('the reply after a tool call holds the whole chat', async () => {
  await tab.connect('chat');
  const tool_calls = [{ id: 'one', type: 'function', function: { name: 'tide', arguments: '{}' } }];
  const replies = [{ content: '', tool_calls }, { content: 'It is high.' }];
  const posted = await interceptRequests(tab, (route) =>
    route.fulfill({ json: { choices: [{ index: 0, message: replies.shift() }] } }),
  );
  const prepare = () => {
    st().registerFunctionTool({
      name: 'tide',
      description: 'The tide.',
      parameters: {},
      action: () => 'High water at six.',
    });
    st().chatCompletionSettings.function_calling = true;
    return () => (
      st().unregisterFunctionTool('tide'),
      (st().chatCompletionSettings.function_calling = false)
    );
  };
  await tab.play({ entries, prepare }, false);
  expect(posted[1]).toContain('High water at six.');
  const report = await tab.report();
  expect([report.messages, report.chatLeftOut]).toEqual([[{ from: 0, to: 2, state: 'sent' }], undefined]);
});

test('a search says why a message is missing, also after others were hidden or deleted, and leads to it', async () => {
  await tab.connect('text');
  await tab.run(openSoloChat);
  await tab.play({ ...LONG_CHAT, chat: LONG_CHAT.chat.with(39, 'The Petrel sails.') }, false);
  await tab.run(() => st().printMessages());
  await tab.command('/hide 39 | /cut 0');
  expect(await search('petrel')).toEqual([
    expect.stringMatching(
      /^Message 0 was not sent, because the context was full\..*after the bird.*Author's Note/,
    ),
    'Message 38 was sent."The Petrel sails."',
  ]);
  await popup.getByRole('searchbox').fill('winds');
  await popup.getByText(/It is in 35 more messages, of which \d+ were sent/).waitFor();
  await popup.getByRole('button', { name: 'Message 1 was not sent' }).press('Enter');
  const isInView = (node) =>
    Math.abs(node.getBoundingClientRect().top - node.parentNode.getBoundingClientRect().top) < 50;
  await expect.poll(() => page.locator('.mes[mesid="1"]').evaluate(isInView), { timeout: 5000 }).toBe(true);

  await tab.run(() => void (st().chat[38].mes = 'The Petrel sinks.'));
  expect((await search('sinks'))[0]).toMatch(
    /^Can't tell whether message 38 was sent, because the chat has been edited/,
  );
});
