// What the authors of other extensions use.
import { transform } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { version } from '../../package.json';
import { example } from '../support/docs.js';
import { BEFORE, entry } from '../support/scenes/scenes.js';
import { bareTab, interceptRequests, sharedTab } from '../support/session.js';

const tab = await sharedTab();

test("the manual's summariser gets the story lore in tags with wrapping off, and copes without us", async () => {
  const { code } = await transform(example('library.md', 'ts'), { loader: 'ts' });
  const call = `(() => { ${code} return storyLoreFor(['A wolf.', 'On.', 'And on.', 'Home.'], 9999); })()`;
  await tab.arrange({
    entries: [entry(BEFORE, 'Rules.'), entry(BEFORE, 'Howls.', { comment: 'Wolf', key: ['wolf'] })],
  });
  await tab.wrap(false);
  expect(await tab.run(call)).toBe('<lorebook name="Wolf" uid="1">\nHowls.\n</lorebook>');
  expect(await (await bareTab()).run(call)).toBe('');
});

test('a script can tell the version, and whether wrapping is on', async () => {
  const ask = () => tab.run(() => [LorebookWrapper.version, LorebookWrapper.isEnabled()]);
  for (const isOn of [true, false]) {
    await tab.wrap(isOn);
    expect(await ask()).toEqual([version, isOn]);
  }
});

test('onReport is called once for each request that ends, whatever other listeners do, until it is stopped', async () => {
  await tab.connect('text');
  await tab.arrange({ entries: [entry(BEFORE, 'Lore.')] });
  await tab.run(() => {
    globalThis.heard = [];
    globalThis.stops = [
      (report) => ((report.entries.length = 0), new Promise(() => {})),
      () => JSON.parse('A fault.'),
      ({ type, outcome, entries }) => globalThis.heard.push([type, outcome, entries.length].join()),
    ].map(LorebookWrapper.onReport);
  });
  const stop = () => tab.run(() => globalThis.stops.forEach((each) => each()));
  onTestFinished(stop);
  const heard = () => tab.run(() => globalThis.heard.toSorted());
  for (const type of ['normal', 'quiet', 'dry']) await tab.generate({ type });
  await interceptRequests(tab, (route) => route.fulfill({ json: { error: true, response: 'No.' } }));
  await tab.generate({ type: 'impersonate' }).catch(() => undefined);
  const expected = ['impersonate,failed,1', 'normal,answered,1', 'quiet,answered,1'];
  await expect.poll(heard, { timeout: 5000 }).toEqual(expected);

  await stop();
  await tab.generate().catch(() => undefined);
  await tab.page.waitForTimeout(700);
  expect(await heard()).toEqual(expected);
});
