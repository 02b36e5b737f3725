// The browser, the stand-in model and the usual tab, which the test files share because a tab is slow to open.
import { inject, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/sandbox/chromium.js';
import { startModel } from '../../scripts/sandbox/model.js';
import { openTab } from './tab.js';

export const server = inject('server');
export const model = await startModel();
export const browser = await launchChromium();

const open = (options) => openTab({ browser, server, model, ...options });

let usual;
export const sharedTab = () => (usual ??= open());

/** A tab for one test, which may do what it likes to it. */
export async function freshTab(options) {
  const tab = await open(options);
  onTestFinished(() => tab.page.context().close());
  return tab;
}
