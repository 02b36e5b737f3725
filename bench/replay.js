import { launchChromium } from '../scripts/sandbox/chromium.js';
import { startModel } from '../scripts/sandbox/model.js';
import { startSillyTavern } from '../scripts/sandbox/sillytavern.js';
import { flooding, fullOfConstants, STORY } from '../test/support/scenes/real-books.js';
import { openTab } from '../test/support/tab.js';
import { compare, median, report } from './figures.js';
import { tenfold } from './large-book.js';

const [server, model, browser] = await Promise.all([
  startSillyTavern(() => {}),
  startModel(),
  launchChromium(),
]);
const ours = await openTab({ browser, server, model });
const bare = await openTab({ browser, server, model, withoutUs: true });
const chat = Array.from({ length: 201 }, (_, at) => `${STORY[at % 40]} (${at})`);
const LLAMA = 3;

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

/** Runs in the page. */
async function timeReplay() {
  const start = performance.now();
  const { turns } = await LorebookWrapper.replayChat();
  if (turns !== 100) throw new Error(`${turns} turns were replayed.`);
  return performance.now() - start;
}

/** Runs in the page. It times the Books tab until its cures stand, and then a move of the slider until it is answered. */
async function timeTab() {
  await LorebookWrapper.inspect();
  await new Promise((resolve) => setTimeout(resolve, 300));
  const popup = document.querySelector('dialog[open] .lorebook-inspector');
  const timeUntil = (action, isDone) =>
    new Promise((resolve) => {
      const start = performance.now();
      const observer = new MutationObserver(() => {
        if (!isDone()) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(popup, { childList: true, subtree: true });
      action();
    });

  const books = [...popup.querySelectorAll('button')].find(({ textContent }) => textContent === 'Books');
  const tab = await timeUntil(
    () => books.click(),
    () => popup.querySelector('.lore-cure'),
  );
  await new Promise((resolve) => setTimeout(resolve, 300));
  const slider = popup.querySelector('[type=range]');
  const whatIf = await timeUntil(
    () => Object.assign(slider, { value: 40 }).dispatchEvent(new Event('input')),
    () => popup.querySelector('.lore-what-if > p[role=status]').textContent.includes('still fit'),
  );
  return { tab, whatIf };
}

async function mediansOf(rounds, measure) {
  const all = [];
  for (let round = 0; round <= rounds; round++) all.push(await measure());
  const warm = all.slice(1);
  return Object.fromEntries(
    Object.keys(all[0]).map((what) => [what, median(warm.map((each) => each[what]))]),
  );
}

async function openAndClose() {
  const times = await ours.run(timeTab);
  await ours.closePopup();
  return times;
}

/** The calls to a tokenizer that has seen none of the book, and the entries that fired. */
async function countCalls(scene) {
  await ours.arrange({ ...scene, chat, power: { tokenizer: LLAMA } });
  let calls = 0;
  const note = (request) => (calls += request.url().includes('/api/tokenizers/'));
  ours.page.on('request', note);
  const { entries } = await ours.run(() => LorebookWrapper.replayChat());
  ours.page.off('request', note);
  return { calls, fired: entries.filter(({ activated }) => activated).length };
}

for (const [name, scene] of Object.entries({ constants: fullOfConstants(), recursion: flooding() })) {
  for (const each of [ours, bare]) {
    await each.connect('text');
    await each.arrange({ ...scene, chat });
  }
  const { scans, replay, tab, whatIf } = await mediansOf(7, async () => ({
    scans: await bare.run(timeScans),
    replay: await ours.run(timeReplay),
    ...(await openAndClose()),
  }));
  compare(`A replay (${name}) / the host's own scans`, replay, scans, 0.25);
  compare('The Books tab with its cures / those scans', tab, scans, 1);
  compare('A what-if / those scans', whatIf, scans, 0.1);

  await ours.arrange({ ...tenfold(scene), chat });
  compare('The tab, ten times the book / the book', (await mediansOf(3, openAndClose)).tab, tab, 12);

  const { calls, fired } = await countCalls(scene);
  report('Token counts / entries that fired', calls / fired, 1.5, `${calls}, ${fired}`);
}

await Promise.all([browser.close(), server.stop(), model.stop()]);
