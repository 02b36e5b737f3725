import { ensureChromium } from '../../scripts/sandbox/chromium.js';
import { startSillyTavern } from '../../scripts/sandbox/sillytavern.js';

export default async function setup({ provide }) {
  ensureChromium();
  const { url, userFolder, stop } = await startSillyTavern(() => {});
  provide('server', { url, userFolder });
  return stop;
}
