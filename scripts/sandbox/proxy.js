import path from 'node:path';
import { ROOT } from './folders.js';
import { claimPort, startNode } from './processes.js';

export const PROXY = path.join(ROOT, 'dist/proxy.mjs');

/** Starts the built proxy, on a free port unless `flags` names one. */
export async function startProxy(upstream, flags, options) {
  const program = startNode([PROXY, '--upstream', upstream, '--port', '0', ...flags], options);
  const [, url] = await program.printed(/SillyTavern: (http:\/\/[^/\s]+)[^]*(Logs go|No logs)/);
  if (flags.includes('--port') || claimPort(Number(new URL(url).port))) return { ...program, url };
  await program.stop();
  return startProxy(upstream, flags, options);
}
