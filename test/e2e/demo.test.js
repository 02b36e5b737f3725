import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../scripts/sandbox/folders.js';
import { startNode } from '../../scripts/sandbox/processes.js';
import { browser } from '../support/session.js';

test('the demo answers a message with the tagged prompt, and Ctrl-C stops it', async () => {
  const demo = startNode([path.join(ROOT, 'scripts/demo.js')]);
  const page = await browser.newPage();
  onTestFinished(() => Promise.all([page.close(), demo.stop()]));
  const [, url] = await demo.printed(/Open (\S+)[^]*logs go to/);

  await page.goto(url);
  await page.locator('#chat .mes[ch_name="Seraphina"]').waitFor({ timeout: 60_000 });
  await page.fill('#send_textarea', 'Hello.');
  await page.click('#send_but');
  const prompt = await page.locator('#chat .last_mes code').textContent();
  for (const title of [
    'The lighthouse',
    'Weather',
    'Tone',
    'The bell',
    'Asking the way',
    'Small talk',
    'House rules',
  ]) {
    expect(prompt).toContain(`<lorebook name="${title}"`);
  }
  expect(await page.locator('#chat .last_mes').textContent()).toContain('the model got 0');

  const { entries, inactive } = await page.evaluate(() => LorebookWrapper.lastReport());
  const row = (title) => [...entries, ...inactive].find(({ name }) => name === title);
  expect([row('The forest road'), row('The mill'), row('The beast')]).toMatchObject([
    { trigger: { source: 'message' } },
    { trigger: { source: 'entry' } },
    { hint: 'whole-word' },
  ]);

  await demo.stop();
  await expect(fetch(url)).rejects.toThrow();
});
