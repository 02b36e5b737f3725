import { launchChromium } from '../scripts/sandbox/chromium.js';
import { startModel } from '../scripts/sandbox/model.js';
import { startSillyTavern } from '../scripts/sandbox/sillytavern.js';
import { BEFORE, entry } from '../test/support/scenes/scenes.js';
import { openTab } from '../test/support/tab.js';
import { heapOf, median, report } from './figures.js';
import { largeScene } from './large-book.js';

const [server, model, browser] = await Promise.all([
  startSillyTavern(() => {}),
  startModel(),
  launchChromium(),
]);
const tab = await openTab({ browser, server, model });
await tab.connect('text');

/** Runs in the page. The report is compared with the previous request, whose own report has not been asked for. */
async function timeBoth() {
  const timed = async (work) => {
    const start = performance.now();
    return [await work(), performance.now() - start];
  };
  await st().generate('impersonate');
  const [, generation] = await timed(() => st().generate('impersonate'));
  const [{ entries }, lastReport] = await timed(LorebookWrapper.lastReport);
  return { generation, lastReport, sent: entries.filter(({ sent }) => sent).length };
}

async function timesAt(scale, recursive, rounds) {
  await tab.arrange(largeScene(scale, recursive));
  const all = [];
  for (let round = 0; round <= rounds; round++) all.push(await tab.run(timeBoth));
  model.requests.length = 0;
  if (all.some(({ sent }) => sent !== 600 * scale))
    throw new Error(`Not all were sent: ${JSON.stringify(all)}`);
  return ['generation', 'lastReport'].map((what) => median(all.slice(1).map((each) => each[what])));
}

await tab.wrap(false);
for (const recursive of [false, true]) {
  const [[smallGeneration, small], [generation, large]] = [
    await timesAt(0.1, recursive, 15),
    await timesAt(1, recursive, 11),
  ];
  const name = `lastReport(), recursion ${recursive ? 'on' : 'off'}`;
  const growth = (generation / smallGeneration).toFixed(1);
  report(
    `${name} / a generation`,
    large / generation,
    0.25,
    `${large.toFixed(0)} ms, ${generation.toFixed(0)} ms`,
  );
  report(
    `${name}, large / a tenth`,
    large / small,
    12,
    `${large.toFixed(0)} ms, ${small.toFixed(1)} ms; a generation ${growth}`,
  );
}

// A new tab, whose heap holds nothing of the large books.
await tab.page.context().close();
const fresh = await openTab({ browser, server, model });
await fresh.connect('text');
await fresh.arrange({
  entries: [entry(BEFORE, 'Turn {{incvar::turn}}. '.padEnd(50_000, 'The tide comes in. '))],
});
await fresh.wrap(true);

async function heapAfter(requests) {
  for (let count = 0; count < requests; count++) {
    await fresh.generate({ type: 'impersonate' });
    if (count % 10 === 0) await fresh.report();
  }
  return heapOf(fresh);
}
const [early, late] = [await heapAfter(20), await heapAfter(980)];
report(
  "The page's heap after 1,000 requests / after 20",
  late / early,
  1.15,
  `${late.toFixed(1)} MB, ${early.toFixed(1)} MB`,
);

await Promise.all([browser.close(), server.stop(), model.stop()]);
