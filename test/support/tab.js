import path from 'node:path';
import { writeFile } from '../../scripts/sandbox/folders.js';
import { settingsFor } from '../../scripts/sandbox/sillytavern.js';
import { arrange, connect, readRows, readState, readStored } from './in-page.js';

/**
 * Opens SillyTavern in a browser tab, in a chat with its sample character.
 *
 * `withoutUs` disables the extension. `edit` changes the settings first. `alter` maps the name of one of the
 * host's scripts to a function that rewrites it. `beforeLoad` gets the empty page.
 * `persist` lets the tab save its settings. An `unpainted`
 * page is laid out and takes clicks as usual, and spares the machine the drawing.
 */
export async function openTab({
  browser,
  server,
  model,
  withoutUs,
  edit,
  alter = {},
  beforeLoad,
  persist,
  unpainted,
}) {
  const settings = settingsFor(model.url);
  // On a timer, Character Expressions runs the macros in the last message.
  settings.extension_settings.disabledExtensions = [
    'expressions',
    ...(withoutUs ? ['third-party/lorebook-wrapper'] : []),
  ];
  // Blur and animation are slow without a GPU.
  Object.assign(settings.power_user, { fast_ui_mode: true, reduced_motion: true });
  edit?.(settings);
  const writeSettings = () =>
    writeFile(path.join(server.userFolder, 'settings.json'), JSON.stringify(settings));
  if (persist) writeSettings();

  let current;
  const page = following(() => current);
  async function openPage() {
    current = await (await browser.newContext({ viewport: { width: 1280, height: 900 } })).newPage();
    await page.addInitScript(preparePage, { persist, unpainted });
    // Written as text, because vitest rewrites every import() that it sees.
    await page.addInitScript('globalThis.hostModule = (path) => import(path)');
    for (const [script, rewrite] of Object.entries(alter)) {
      await page.route(`**/${script}`, async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, body: rewrite(await response.text()) });
      });
    }
    await beforeLoad?.(page);
    await tab.load();
  }

  const tab = {
    page,
    popup: following(() => current.locator('dialog[open] .lorebook-inspector')),
    model,
    run: (action, argument) => page.evaluate(action, argument),

    /** Replaces the page, even one that has hung or crashed. */
    async renew() {
      await page.context().close();
      model.requests.length = 0;
      await openPage();
    },

    async load() {
      // The tabs of one server share this file, so it may hold the settings of a tab that was opened since.
      if (!persist) writeSettings();
      await page.goto(server.url);
      await page.waitForFunction(() => globalThis.SillyTavern?.getContext);
      await page.evaluate(() => st().eventSource.on('app_ready', () => (globalThis.appReady = true)));
      // A file that opens its tab as it loads is under no timeout of vitest's.
      await page.waitForFunction(() => globalThis.appReady, null, { timeout: 120_000 });
      await page.evaluate(async () => {
        await st().selectCharacterById(st().characters.findIndex(({ name }) => name === 'Seraphina'));
        // At the first macro that its old engine lacks, 1.16.0 would open a popup over every later test.
        st().accountStorage.setItem('slash_command_experimental_engine_warning_shown', 'true');
        const { promptManager } = await hostModule('/scripts/openai.js');
        const { tryGenerate } = promptManager;
        promptManager.tryGenerate = async () => {
          if (!globalThis.ownDryRuns) return;
          const dryRun = tryGenerate();
          globalThis.dryRunsEnded = Promise.allSettled([globalThis.dryRunsEnded, dryRun]);
          await dryRun;
        };
      });
    },

    /** `mode` is "chat", "text" or "instruct". */
    async connect(mode, more) {
      await page.evaluate(connect, { mode, address: model.url, ...more });
      tab.mustConnect = false;
    },

    /** Resets all that a scene can set. Its `prepare` runs in the page, and may return an undo. */
    async arrange({ prepare, ...scene }) {
      await page.evaluate(arrange, scene);
      await page.evaluate(`(async () => { unheard.clear(); undos.push(await (${prepare})?.()); })()`);
    },

    set: (changes) =>
      page.evaluate(
        (values) => Object.assign((st().extensionSettings.lorebook_wrapper ??= {}), values),
        changes,
      ),
    wrap: (on) => tab.set({ wrap_lorebook_entries: on }),

    /** Generates, and returns the requests that reached the model. */
    async generate({ say = 'Go on.', type = 'normal', speaker } = {}) {
      if (tab.mustConnect) throw new Error("Call tab.connect first. The tab has another test's connection.");
      const before = model.requests.length;
      await page.evaluate(
        async ([say, type, speaker]) => {
          $('#send_textarea').val(type === 'normal' ? say : '');
          globalThis.generatingForReal = type !== 'dry';
          const force_chid = speaker && st().characters.findIndex(({ name }) => name === speaker);
          if (type === 'dry') await st().generate('normal', {}, true);
          else await st().generate(type, type === 'quiet' ? { quiet_prompt: say } : { force_chid });
        },
        [say, type, speaker],
      );
      return model.requests.splice(before);
    },

    /** Plays a scene from its start. `wrapping` is left alone where it is undefined. */
    async play(scene, wrapping) {
      await tab.arrange(scene);
      if (wrapping !== undefined) await tab.wrap(wrapping);
      const requests = [];
      for (const step of scene.steps ?? [{}]) requests.push(...(await tab.generate(step)));
      const { unheard, ...state } = await page.evaluate(readState);
      if (unheard.length) throw new Error(`The scene listens for ${unheard.join(', ')}, which never came.`);
      return { requests, body: requests.at(-1)?.body, state };
    },

    report: () => page.evaluate(() => LorebookWrapper.lastReport()),
    /** Quiet ones too. */
    newestReport: () => page.evaluate(async () => (await LorebookWrapper.reports())[0]),
    reports: () => page.evaluate(() => LorebookWrapper.reports()),
    stored: () => page.evaluate(readStored),
    command: (line) =>
      page.evaluate(async (text) => (await st().executeSlashCommandsWithOptions(text)).pipe, line),
    warnings: () => page.evaluate(() => ourWarnings),
    status: () => page.locator('#lorebook_wrapper_status').textContent(),

    async openDrawer() {
      const status = page.locator('#lorebook_wrapper_status');
      if (!(await page.locator('#rm_extensions_block.openDrawer').count())) {
        await page.click('#extensions-settings-button .drawer-icon');
      }
      await page.locator('#lorebook_wrapper_drawer').waitFor();
      if (!(await status.isVisible())) await page.click('#lorebook_wrapper_drawer .inline-drawer-toggle');
      await status.scrollIntoViewIfNeeded();
    },
    /** Opens the inspector and the rows with these titles, and returns the text of each, or of its `part`, once its advice is there. */
    readRows: (titles, part) => page.evaluate(readRows, [titles, part]),
    async closePopup() {
      await page.click('dialog[open] .popup-button-ok');
      await page.locator('dialog[open]').waitFor({ state: 'detached' });
    },
    async closeDrawer() {
      await page.click('#extensions-settings-button .drawer-icon');
      await page.locator('#rm_extensions_block').waitFor({ state: 'hidden' });
    },
  };
  await openPage();
  return tab;
}

/** Stands for whatever `get` gives at the moment, so that a test file can keep it while its tab is renewed. */
const following = (get) =>
  new Proxy(
    {},
    {
      get(_, name) {
        const target = get();
        return typeof target[name] === 'function' ? target[name].bind(target) : target[name];
      },
      getPrototypeOf: () => Object.getPrototypeOf(get()),
    },
  );

/** Runs in the page before SillyTavern does, and gives the tests' page functions their globals. */
function preparePage({ persist, unpainted }) {
  if (unpainted)
    document.addEventListener('DOMContentLoaded', () => (document.documentElement.style.opacity = 0));

  const undos = [];
  const ourWarnings = [];
  const st = () => SillyTavern.getContext();
  /** The events that a scene waits for in vain. Its test would pass without having tested anything. */
  const unheard = new Set();
  const listen = (event, action) => {
    const listener = (...args) => (unheard.delete(event), action(...args));
    unheard.add(event);
    st().eventSource.on(event, listener);
    undos.push(() => st().eventSource.removeListener(event, listener));
  };
  Object.assign(globalThis, { st, listen, unheard, undos, ourWarnings });

  // SillyTavern logs every step, and the test driver would fetch each line.
  for (const level of ['debug', 'log', 'info', 'trace']) console[level] = () => {};

  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (!node.classList?.contains('toast') || !node.textContent.includes('Lorebook Wrapper')) continue;
      if (node.classList.contains('toast-warning') && !node.counted) ourWarnings.push(node.textContent);
      node.counted = true;
    }
  }).observe(document, { childList: true, subtree: true });

  // At each change of the body's class, twice in a reply, keyboard.js would look at the whole page for new buttons.
  globalThis.MutationObserver = class extends MutationObserver {
    constructor(callback) {
      const matters = ({ target, attributeName }) => target !== document.body || attributeName !== 'class';
      super((changes, observer) => callback(changes.filter(matters), observer));
    }
  };

  // Each save of the chat begins with a poll of this interval, which would be most of a test's time.
  const { fetch, setInterval } = globalThis;
  globalThis.setInterval = (action, delay, ...rest) =>
    setInterval(action, delay === 100 ? 10 : delay, ...rest);

  if (!persist) {
    globalThis.fetch = (url, ...rest) =>
      url === '/api/settings/save' ? Promise.resolve(Response.json({})) : fetch(url, ...rest);
  }
  globalThis.fetchBeforeExtensions = globalThis.fetch;
}
