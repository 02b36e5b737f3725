import { launchChromium } from '../scripts/sandbox/chromium.js';
import { startModel } from '../scripts/sandbox/model.js';
import { startSillyTavern } from '../scripts/sandbox/sillytavern.js';
import { BEFORE, entry } from '../test/support/scenes.js';
import { openTab } from '../test/support/tab.js';
import { median, report } from './figures.js';

const [server, model, browser] = await Promise.all([
  startSillyTavern(() => {}),
  startModel(),
  launchChromium(),
]);
const tab = await openTab({ browser, server, model });
await tab.connect('text');

/** Of each 13 entries, 3 are active: one constant, one by a key in the chat, and one by recursion. */
function scene(scale, recursive) {
  const entries = Array.from({ length: 2600 * scale }, (_, uid) => {
    const kind = uid % 13;
    const key =
      kind === 1
        ? ['harbour']
        : kind === 2 && recursive
          ? [`Lore ${uid - 2}.`]
          : [`word${uid}x`, `other${uid}x`];
    const more = kind === 0 || (kind === 2 && !recursive) ? {} : { key };
    return entry([0, 1, 2, 4][uid % 4], `Lore ${uid}. `.padEnd(500, 'The tide comes in. '), more);
  });
  const chat = Array.from({ length: 5000 * scale }, (_, index) =>
    `Message ${index}. `.padEnd(300, 'We walk down to the harbour. '),
  );
  return { entries, chat, context: 1e6, worldInfo: { world_info_recursive: recursive } };
}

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
  await tab.arrange(scene(scale, recursive));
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
    await timesAt(1, recursive, 7),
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
const devtools = await fresh.page.context().newCDPSession(fresh.page);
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
  // The tests' own record of what was activated.
  await fresh.run(() => (globalThis.announced.length = 0));
  await fresh.page.waitForTimeout(2000);
  await devtools.send('HeapProfiler.collectGarbage');
  return (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6;
}
const [early, late] = [await heapAfter(20), await heapAfter(980)];
report(
  "The page's heap after 1,000 requests / after 20",
  late / early,
  1.15,
  `${late.toFixed(1)} MB, ${early.toFixed(1)} MB`,
);

await Promise.all([browser.close(), server.stop(), model.stop()]);
