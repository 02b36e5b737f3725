// A model that sees tags copies them. The judge is the chat's file.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../../scripts/sandbox/processes.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { server, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const ECHO = '<lorebook name="Dragon" uid="0">\nIt sleeps.\n</lorebook>';
const SCENE = { entries: [entry(BEFORE, 'Lore.', { comment: 'Dragon' })], preset: { show_thoughts: true } };

/** Connects to a model whose messages are `replies` in turn, the last from then on. One that `hangs` never ends its stream. */
async function connectTo(replies, stream, hangs) {
  const model = await listen(
    http.createServer(async (request, response) => {
      if (request.method === 'GET') return response.end('{}');
      const message = replies.length > 1 ? replies.shift() : replies[0];
      if (!(await json(request)).stream)
        return response.end(JSON.stringify({ choices: [0, 1].map((index) => ({ index, message })) }));
      const send = (delta) =>
        response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta }] })}\n\n`);
      for (const field of ['reasoning_content', 'content'])
        for (const piece of message[field]?.match(/[^]{1,9}/g) ?? []) send({ [field]: piece });
      if (message.tool_calls) send({ tool_calls: message.tool_calls });
      if (!hangs) response.end();
    }),
  );
  onTestFinished(model.stop);
  await tab.connect('chat', { address: model.url, stream });
}
const says = (...texts) => texts.map((content) => ({ content }));

async function saved() {
  const name = `${await tab.run(() => st().chatId)}.jsonl`;
  return fs.readFileSync(path.join(server.userFolder, 'chats/default_Seraphina', name), 'utf8');
}
const lastSaved = async () => JSON.parse((await saved()).trim().split('\n').at(-1));
const lastText = async () => (await lastSaved()).mes;

describe.each([false, true])('with streaming %s', (stream) => {
  test('no tag is saved from a reply, a swipe, a Continue, Impersonate or a command', async () => {
    await connectTo([{ content: ECHO, reasoning_content: ECHO }], stream);
    await tab.play(SCENE, true);
    await tab.run(() => st().swipe.right());
    await tab.generate({ type: 'continue' });
    expect(await lastText()).toMatch(/^It sleeps\. ?It sleeps\.$/);
    await tab.command('/sysgen Tell. | /gen Tell. | /sendas name=Seraphina {{pipe}}');
    expect(await lastText()).toBe('It sleeps.');
    expect(await saved()).not.toContain('lorebook');

    await tab.generate({ type: 'impersonate' });
    expect(await tab.page.inputValue('#send_textarea')).toBe('It sleeps.');
  });

  test('echoes go wherever they stand, and text that only looks like one stays', async () => {
    const cases = [
      [`Welcome back~~~\n${ECHO}`, 'Welcome back~~~\nIt sleeps.'],
      [`I don\`t know. ${ECHO} It\`s dark`, 'I don`t know. It sleeps. It`s dark'],
      [ECHO.replace(' uid="0"', ''), 'It sleeps.'],
      ['(OOC: each begins <lorebook name="…" and then a number.) Mara pushes the ferry off.'],
      ['(OOC: each ends with </lorebook>, yes.)'],
      ['<lore>The mill burned.</lore'],
      ['<lorebook name="The weir" uid="41">A draft.</lorebook>'],
    ];
    await connectTo(says(...cases.map(([reply]) => reply)), stream);
    await tab.arrange(SCENE);
    await tab.wrap(true);
    for (const [reply, expected = reply] of cases) {
      await tab.generate();
      expect(await lastText()).toBe(expected);
    }
  });

  test('what a reply goes on from is never touched', async () => {
    await connectTo(says('A mill.</lorebook>', ` And ${ECHO}`), stream);
    const prepare = () => {
      st().powerUserSettings.user_prompt_bias = '<lorebook>';
      return () => (st().powerUserSettings.user_prompt_bias = '');
    };
    await tab.play({ ...SCENE, prepare }, true);
    expect(await lastText()).toBe('<lorebook>A mill.</lorebook>');
    for (const typed of ['What is <lorebook name="x" for? I wrote this by hand', `Pasted: \n${ECHO}`]) {
      await tab.run((text) => (st().chat.at(-1).mes = text), typed);
      await tab.generate({ type: 'continue' });
      expect((await lastText()).replace(/ +And/, '|')).toBe(`${typed.replace(' \n', '\n')}| It sleeps.`);
    }
  });

  test('a copy that ends in a later Continue loses its closing tag, and other closing tags stay', async () => {
    const [start, end] = ['<lorebook name="Dragon" uid="0">\nIt holds a <lorebook> tag.', '\n</lorebook>'];
    const talk = ' Each ends with </lorebook>, yes.';
    await connectTo(says(start, talk, ` It sleeps.${end}\n<lorebook>\nMine.`, end), stream);
    await tab.play({ ...SCENE, steps: [{}, ...Array(3).fill({ type: 'continue' })] }, true);
    expect((await lastText()).replace(/ +/g, ' ')).toMatch(
      /^It holds a <lorebook> tag\. Each ends with <\/lorebook>, yes\. It sleeps\.\n<lorebook>\nMine\. ?\n<\/lorebook>$/,
    );
  });

  test('a fence in the reasoning, and another in the answer, leave the message as with wrapping off', async () => {
    await connectTo(
      says(`<think>Hm \`\`\` so.\n${ECHO}\nWell then.</think>Here:\n\`\`\`\ncode\n\`\`\`\nDone <`),
      stream,
    );
    const prepare = () => {
      const { reasoning } = st().powerUserSettings;
      const old = { ...reasoning };
      Object.assign(reasoning, { auto_parse: true, prefix: '<think>', suffix: '</think>' });
      return () => Object.assign(reasoning, old);
    };
    for (const wrapping of [false, true]) {
      await tab.play({ ...SCENE, prepare }, wrapping);
      await expect.poll(lastText).toBe('Here:\n```\ncode\n```\nDone <');
    }
  });

  test("a reply that is all reasoning, and a tool call's reasoning, are saved without tags", async () => {
    const call = { index: 0, id: '1', type: 'function', function: { name: 'roll', arguments: '{}' } };
    const thought = { content: '', reasoning_content: ECHO };
    await connectTo([{ ...thought, tool_calls: [call] }, thought], stream);
    const prepare = () => {
      st().chatCompletionSettings.function_calling = true;
      st().registerFunctionTool({ name: 'roll', description: 'Rolls.', parameters: {}, action: () => '6' });
      return () => {
        st().chatCompletionSettings.function_calling = false;
        st().unregisterFunctionTool('roll');
      };
    };
    await tab.play({ ...SCENE, prepare }, true);
    expect((await lastSaved()).extra.reasoning).toBe('It sleeps.');
    expect(await saved()).toContain('tool_invocations');
    expect(await saved()).not.toContain('lorebook');
  });
});

test('a stream holds no title at any moment, nor after Stop has cut a tag in half', async () => {
  await connectTo(says('<lorebook name="Dragon" uid="0">\nIt sleeps. <lorebook name="Dra'), true, true);
  const playing = tab.play(SCENE, true).catch(() => {});
  await expect
    .poll(() => tab.run(() => [st().streamingProcessor?.result, st().chat.at(-1).mes]))
    .toEqual(['It sleeps. ', expect.not.stringContaining('Dra')]);
  await tab.page.click('#mes_stop');
  await playing;
  expect(await lastText()).toBe('It sleeps.');
});

test('after Stop inside a copy, a Continue loses the closing tag, and no text that was held back is lost', async () => {
  await connectTo(says('<lorebook name="Dragon" uid="0">\nIt is <'), true, true);
  const playing = tab.play(SCENE, true).catch(() => {});
  await expect.poll(() => tab.run(() => st().streamingProcessor?.result)).toBe('It is ');
  await tab.page.click('#mes_stop');
  await playing;
  expect(await lastText()).toBe('It is <');

  await connectTo(says('3.\n</lorebook>'), true);
  await tab.generate({ type: 'continue' });
  expect(await lastText()).toMatch(/^It is < ?3\.$/);
});

test('a reply is left alone if the model saw no tags', async () => {
  await connectTo(says(ECHO), false);
  await tab.play({ ...SCENE, settings: { keep_tags_from_model: true } }, true);
  expect(await lastText()).toBe(ECHO);
});
