import { randomInt } from 'node:crypto';
import { launchChromium } from '../scripts/sandbox/chromium.js';
import { startModel } from '../scripts/sandbox/model.js';
import { startSillyTavern } from '../scripts/sandbox/sillytavern.js';
import { entry } from '../test/support/scenes/scenes.js';
import { openTab } from '../test/support/tab.js';
import { compare, median, report } from './figures.js';

const [server, model, browser] = await Promise.all([
  startSillyTavern(() => {}),
  startModel(),
  launchChromium(),
]);
// Each way has a tab of its own, so that none is timed while it collects another's garbage.
const WAYS = {
  without: undefined,
  // The two tabs without us differ only by noise.
  alsoWithout: undefined,
  off: { wrap_lorebook_entries: false, inspect_requests: false },
  on: { wrap_lorebook_entries: true, inspect_requests: false },
  inspecting: { wrap_lorebook_entries: true, inspect_requests: true },
};
const tabs = {};
for (const [way, settings] of Object.entries(WAYS)) {
  const edit = (all) => (all.extension_settings.lorebook_wrapper = settings);
  tabs[way] = await openTab({ browser, server, model, withoutUs: !settings, edit });
  await tabs[way].connect('text');
}
const tab = tabs.inspecting;

/** 500 characters each, a tenth of them examples, and the rest spread over the other positions. */
function book(count) {
  const entries = Array.from({ length: count }, (_, uid) => {
    const example = uid % 10 === 0;
    const start = example ? `<START>\n{{user}}: Question ${uid}?\n{{char}}: ` : `Lore ${uid}. `;
    const position = example ? 5 + ((uid / 10) % 2) : [0, 1, 2, 3, 4, 7][uid % 6];
    return entry(position, start.padEnd(500, 'The tide comes in. '), { ignoreBudget: true });
  });
  return { entries, settings: 'untouched' };
}

/** Runs in the page. */
async function timeScan() {
  const { setFloatingPrompt } = await hostModule('/scripts/authors-note.js');
  const { getWorldInfoPrompt } = st();
  setFloatingPrompt();
  const start = performance.now();
  const { worldInfoString } = await getWorldInfoPrompt(['Hello.'], 1e7, true);
  const time = performance.now() - start;
  if (!worldInfoString) throw new Error('The scan found nothing.');
  return time;
}

async function timeScans(rounds) {
  const times = Object.fromEntries(Object.keys(WAYS).map((way) => [way, []]));
  for (let round = -10; round < rounds; round++) {
    // The order is shuffled, since a tab is still tidying up while the next is timed.
    for (const left = Object.keys(tabs); left.length;) {
      const [way] = left.splice(randomInt(left.length), 1);
      const time = await tabs[way].run(timeScan);
      if (round >= 0) times[way].push(time);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([way, each]) => [way, median(each)]));
}

/** The time for each scan that the profiler finds in our bundle's own functions. */
async function ourShare(count, scans) {
  await tab.arrange(book(count));
  await tab.run(timeScan);
  await devtools.send('Profiler.start');
  for (let scan = 0; scan < scans; scan++) await tab.run(timeScan);
  const { nodes, samples, startTime, endTime } = (await devtools.send('Profiler.stop')).profile;
  const hits = nodes.reduce(
    (sum, node) => sum + (node.callFrame.url.includes('/lorebook-wrapper/') ? node.hitCount : 0),
    0,
  );
  return ((hits / samples.length) * (endTime - startTime)) / 1000 / scans;
}

const devtools = await tab.page.context().newCDPSession(tab.page);
await devtools.send('Profiler.enable');
await devtools.send('Profiler.setSamplingInterval', { interval: 200 });

for (const each of Object.values(tabs)) await each.arrange(book(1000));
const times = await timeScans(200);
compare('Scan of 1,000 entries, without us / another such tab', times.alsoWithout, times.without);
compare('The same, wrapping off / without us', times.off, times.without, 1.02);
compare('The same, wrapping on / without us', times.on, times.without, 1.1);
compare('The same, with the inspector / without it', times.inspecting, times.on, 1.1);

const [few, many] = [await ourShare(1000, 40), await ourShare(10_000, 6)];
report(
  'Our share of a scan, 10,000 entries / 1,000',
  many / few,
  15,
  `${many.toFixed(1)} ms, ${few.toFixed(1)} ms`,
);

await Promise.all([browser.close(), server.stop(), model.stop()]);
