import { launchChromium } from '../scripts/sandbox/chromium.js';
import { startModel } from '../scripts/sandbox/model.js';
import { startSillyTavern } from '../scripts/sandbox/sillytavern.js';
import { flooding, fullOfConstants, STORY } from '../test/support/scenes/real-books.js';
import { openTab } from '../test/support/tab.js';
import { median, report } from './figures.js';

const [server, model, browser] = await Promise.all([
  startSillyTavern(() => {}),
  startModel(),
  launchChromium(),
]);
const ours = await openTab({ browser, server, model });
const bare = await openTab({ browser, server, model, withoutUs: true });
const chat = Array.from({ length: 201 }, (_, at) => STORY[at % 40]);

/** Runs in the page: SillyTavern's scan before each of the 100 replies. */
async function timeScans() {
  const { checkWorldInfo } = await hostModule('/scripts/world-info.js');
  const size = (await hostModule('/script.js')).getMaxContextSize();
  // As in a generation, which stores the note that the scan adds to.
  (await hostModule('/scripts/authors-note.js')).setFloatingPrompt();
  const texts = st().chat.map(({ name, mes }) => `${name}: ${mes}`);
  const start = performance.now();
  for (let reply = 2; reply < texts.length; reply += 2)
    await checkWorldInfo(texts.slice(0, reply).reverse(), size, true);
  return performance.now() - start;
}

/** Runs in the page. `pause` is the longest that a timer had to wait. */
async function timeReplay() {
  const ticks = [performance.now()];
  const timer = setInterval(() => ticks.push(performance.now()), 4);
  const { turns } = await LorebookWrapper.replayChat();
  ticks.push(performance.now());
  clearInterval(timer);
  if (turns !== 100) throw new Error(`${turns} turns were replayed.`);
  const pause = Math.max(...ticks.slice(1).map((tick, at) => tick - ticks[at]));
  return { time: ticks.at(-1) - ticks[0], pause };
}

for (const [name, scene] of Object.entries({ constants: fullOfConstants(), recursion: flooding() })) {
  for (const tab of [ours, bare]) {
    await tab.connect('text');
    await tab.arrange({ ...scene, chat });
  }
  const rounds = [];
  for (let round = 0; round < 8; round++)
    rounds.push({ scans: await bare.run(timeScans), ...(await ours.run(timeReplay)) });
  const [scans, time, pause] = ['scans', 'time', 'pause'].map((what) =>
    median(rounds.slice(1).map((each) => each[what])),
  );
  report(
    `A replay (${name}) / the host's own scans`,
    time / scans,
    1.5,
    `${time.toFixed(0)} ms, ${scans.toFixed(0)} ms`,
  );
  report('Its longest pause / the whole replay', pause / time, 0.1, `${pause.toFixed(0)} ms`);
}

await Promise.all([browser.close(), server.stop(), model.stop()]);
