// A model that sees tags copies them. The judge is the chat's file.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../../scripts/sandbox/processes.js';
import { BEFORE, entry } from '../../support/scenes/scenes.js';
import { server, sharedTab } from '../../support/session.js';

const tab = await sharedTab();
const ECHO = '<lorebook name="Dragon" uid="9">\nIt sleeps.\n</lorebook>';
const SCENE = { entries: [entry(BEFORE, 'Lore.'), entry(BEFORE, 'Fire.', { key: ['dragon'] })] };

/** Connects to a model that gives `text` as two choices, with reasoning. One that `hangs` never ends its stream. */
async function connectTo(text, stream, hangs) {
  const model = await listen(
    http.createServer(async (request, response) => {
      if (request.method === 'GET') return response.end('{}');
      if (!(await json(request)).stream) {
        const message = { content: text, reasoning_content: text };
        return response.end(JSON.stringify({ choices: [{ message }, { message }] }));
      }
      for (const content of text.match(/[^]{1,9}/g))
        response.write(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`);
      if (!hangs) response.end();
    }),
  );
  onTestFinished(model.stop);
  await tab.connect('chat', { address: model.url, stream });
}

async function saved() {
  const file = path.join(
    server.userFolder,
    'chats/default_Seraphina',
    `${await tab.run(() => st().chatId)}.jsonl`,
  );
  return fs.readFileSync(file, 'utf8');
}
const lastText = async () => JSON.parse((await saved()).trim().split('\n').at(-1)).mes;

test.each([false, true])(
  'with streaming %s, no tag is saved from a reply, a swipe, a Continue or Impersonate',
  async (stream) => {
    await connectTo(ECHO, stream);
    await tab.play(SCENE, true);
    await tab.run(() => st().swipe.right());
    await tab.generate({ type: 'continue' });
    expect(await lastText()).toMatch(/^It sleeps\. ?It sleeps\.$/);
    expect(await saved()).not.toContain('lorebook name');

    await tab.generate({ type: 'impersonate' });
    expect(await tab.page.inputValue('#send_textarea')).toBe('It sleeps.');
    expect((await tab.report()).entries).toMatchObject([{ uid: 0 }]);
  },
);

test('a stream holds no tag at any moment, nor after Stop has cut one in half', async () => {
  await connectTo('<lorebook name="Dragon" uid="9">\nIt sleeps. <lorebook name="Dra', true, true);
  const playing = tab.play(SCENE, true).catch(() => {});
  await expect
    .poll(() => tab.run(() => [st().streamingProcessor?.result.endsWith('"Dra'), st().chat.at(-1).mes]))
    .toEqual([true, expect.not.stringContaining('Dra')]);
  await tab.page.click('#mes_stop');
  await playing;
  expect(await lastText()).toBe('It sleeps.');
});

test('a reply is left alone if the model saw no tags, and so is what a Continue goes on from', async () => {
  await connectTo(ECHO, false);
  await tab.play({ ...SCENE, settings: { keep_tags_from_model: true } }, true);
  expect(await lastText()).toBe(ECHO);
  await tab.set({ keep_tags_from_model: false });
  await tab.generate({ type: 'continue' });
  expect((await lastText()).replace(ECHO, '').trim()).toBe('It sleeps.');
});
