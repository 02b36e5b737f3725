import { launchChromium } from '../scripts/sandbox/chromium.js';
import { startModel } from '../scripts/sandbox/model.js';
import { startSillyTavern } from '../scripts/sandbox/sillytavern.js';
import { flooding, STORY } from '../test/support/scenes/real-books.js';
import { openTab } from '../test/support/tab.js';
import { compare, median, report } from './figures.js';
import { largeScene, tenfold } from './large-book.js';

const [server, model, browser] = await Promise.all([
  startSillyTavern(() => {}),
  startModel(),
  launchChromium(),
]);
const tab = await openTab({ browser, server, model });
await tab.connect('text');

/** Runs in the page. A pause is the time between two ticks of a timer that asks to run at once. */
async function longestPauses() {
  const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
  async function pauseIn(work) {
    let [last, longest] = [performance.now(), 0];
    const timer = setInterval(() => {
      [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
    });
    await work();
    await sleep(20);
    clearInterval(timer);
    return longest;
  }
  const generation = await pauseIn(() => st().generate('impersonate'));
  const report = await pauseIn(LorebookWrapper.lastReport);
  const trial = await pauseIn(() => LorebookWrapper.tryMessage('What then?'));
  // The first screen's cure shares its replay with the Books tab, so the popup's opening is timed too.
  const books = await pauseIn(async () => {
    await LorebookWrapper.inspect();
    await sleep(1500);
    document.querySelector('dialog[open] .lore-tabs button:last-child').click();
    while (!document.querySelector('dialog[open] .lore-entries')) await sleep(10);
  });
  return { generation, 'a report': report, 'a trial': trial, 'the Books tab': books };
}

const chat = Array.from({ length: 201 }, (_, at) => `${STORY[at % 40]} (${at})`);
for (const [size, scene] of Object.entries({ usual: flooding(), tenfold: tenfold(flooding()) })) {
  await tab.arrange({ ...scene, chat });
  const rounds = [];
  while (rounds.length < 5) {
    rounds.push(await tab.run(longestPauses));
    await tab.closePopup();
  }
  const pauseIn = (work) => median(rounds.map((each) => each[work]));
  for (const work of ['a report', 'a trial', 'the Books tab'])
    compare(`Longest pause in ${work} (${size}) / in a generation`, pauseIn(work), pauseIn('generation'));
}

const { entries, ...large } = largeScene(4, false);
await tab.play({ ...large, entries: entries.slice(0, 10_000), chat: large.chat.slice(0, 101) }, false);
await tab.run(() => LorebookWrapper.inspect());
await tab.popup.locator('.lore-headline').first().waitFor({ timeout: 120_000 });
await tab.page.waitForTimeout(3000);
const nodes = await tab.popup.locator('*').count();
report('Elements in the popup / its 10,000 entries', nodes / 10_000, undefined, `${nodes} elements`);

await Promise.all([browser.close(), server.stop(), model.stop()]);
