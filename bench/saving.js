import { launchChromium } from '../scripts/sandbox/chromium.js';
import { startModel } from '../scripts/sandbox/model.js';
import { startSillyTavern } from '../scripts/sandbox/sillytavern.js';
import { openTab } from '../test/support/tab.js';
import { compare, heapOf, median, report } from './figures.js';
import { largeScene } from './large-book.js';

const [server, model, browser] = await Promise.all([
  startSillyTavern(() => {}),
  startModel(),
  launchChromium(),
]);

const REPLIES = 22;
const large = largeScene(1, false);
const scene = { ...large, chat: large.chat.slice(0, 101) };

async function allSaved(tab) {
  for (let seconds = 0; seconds < 120; seconds++) {
    if (Object.keys(await tab.stored()).filter((key) => key.startsWith('report ')).length === REPLIES) return;
    await tab.page.waitForTimeout(1000);
  }
  throw new Error('Some reports were never saved.');
}

async function growthOf(tab) {
  await tab.connect('text');
  await tab.arrange(scene);
  const before = await heapOf(tab);
  for (let count = 0; count < REPLIES; count++) await tab.generate();
  if (await tab.run(() => 'LorebookWrapper' in globalThis)) await allSaved(tab);
  return (await heapOf(tab)) - before;
}

// SillyTavern keeps each prompt too, for Prompt Itemization.
const bare = await openTab({ browser, server, model, withoutUs: true });
const hostGrowth = await growthOf(bare);
await bare.page.context().close();
const tab = await openTab({ browser, server, model });
const growth = await growthOf(tab);
report(
  `Our share of the heap's growth in ${REPLIES} replies / 20 MB`,
  (growth - hostGrowth) / 20,
  1,
  `${growth.toFixed(1)} MB with us, ${hostGrowth.toFixed(1)} MB without`,
);

/** The time of a swipe that is asked for `pause` ms after the last one, whose report may be in the works. */
async function timeSwipe(inspecting, pause) {
  await tab.set({ inspect_requests: inspecting });
  await tab.generate({ type: 'swipe' });
  await tab.page.waitForTimeout(pause);
  const start = performance.now();
  await tab.generate({ type: 'swipe' });
  const time = performance.now() - start;
  await heapOf(tab);
  return time;
}

const times = { true: [], false: [] };
for (let round = 0; round < 30; round++) {
  for (const inspecting of round % 2 ? [true, false] : [false, true])
    times[inspecting].push(await timeSwipe(inspecting, round * 30));
}
compare('A generation with the inspector on / off', median(times.true), median(times.false), 1.1);

await Promise.all([browser.close(), server.stop(), model.stop()]);
