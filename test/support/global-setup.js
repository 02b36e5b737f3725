import { ensureChromium } from '../../scripts/sandbox/chromium.js';
import { startSillyTavern } from '../../scripts/sandbox/sillytavern.js';

/** A server for each worker. They start in turn, since the first installs and compiles what the others reuse. */
export default async function setup({ provide, config }) {
  ensureChromium();
  const servers = [];
  while (servers.length < config.maxWorkers) servers.push(await startSillyTavern(() => {}));
  provide(
    'servers',
    servers.map(({ url, userFolder }) => ({ url, userFolder })),
  );
  return () => Promise.all(servers.map(({ stop }) => stop()));
}
