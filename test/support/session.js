// The browser, the stand-in model and the usual tab, which a worker's test files share because a tab is slow to open.
import { expect, inject, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/sandbox/chromium.js';
import { startModel } from '../../scripts/sandbox/model.js';
import { openGroup, openSoloChat } from './in-page.js';
import { openTab } from './tab.js';

const servers = inject('servers');
// Workers' first files are numbered in turn. VITEST_POOL_ID won't do: after the unit tests, two workers can get the same.
export const server = servers[process.env.VITEST_WORKER_ID % servers.length];
export const model = await startModel();
export const browser = await launchChromium();

const open = (options) => openTab({ browser, server, model, unpainted: true, ...options });

let usual;
export const sharedTab = () => (usual ??= open());

/** A tab for one test, which may do what it likes to it. */
export async function freshTab(options) {
  const tab = await open(options);
  onTestFinished(() => tab.page.context().close());
  return tab;
}

let bare;
/** A SillyTavern without the extension. */
export const bareTab = () => (bare ??= open({ withoutUs: true }));

let previous;
/** A failed test may have left its tab in any state. */
export async function renewAfterFailure({ task }) {
  const failed = previous?.result?.state === 'fail';
  previous = task;
  if (failed) for (const tab of await Promise.all([usual, bare])) await tab?.renew();
}

/** A test that went on with the connection of the one before it would pass or fail by their order. */
export async function forgetConnections() {
  for (const tab of await Promise.all([usual, bare])) if (tab) tab.mustConnect = true;
}

export async function expectNoWarnings() {
  if (usual) expect(await (await usual).run(() => ourWarnings.splice(0))).toEqual([]);
}

/** Goes back to a chat with one character when the test is over. */
export const thenLeaveChat = (tab) => onTestFinished(() => tab.run(openSoloChat));

/** Opens a group for one test. */
export async function inGroup(tab, settings) {
  thenLeaveChat(tab);
  await tab.run(openGroup, settings);
}

/** Opens the drawer for one test. The status line says all that it knows only while it is on screen. */
export async function withDrawerOpen(tab) {
  await tab.openDrawer();
  onTestFinished(tab.closeDrawer);
}

/** Answers the page's requests for a model in the browser, so that none goes on to a fixed address. */
export async function interceptRequests({ page }, answer = (route) => route.fulfill({ json: ANY_REPLY })) {
  const posted = [];
  const routes = /\/api\/(backends\/[\w-]+|novelai|horde)\/generate(-text)?$/;
  await page.route(routes, (route) => (posted.push(route.request().postData()), answer(route)));
  onTestFinished(() => page.isClosed() || page.unroute(routes));
  return posted;
}

const ANY_REPLY = {
  choices: [{ text: 'Very well.', message: { content: 'Very well.' } }],
  results: [{ text: 'Very well.' }],
  output: 'Very well.',
};
