import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

/** The headless shell is the same engine without the browser's own windows, and needs a quarter less time. */
const COMMANDS = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

function find() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => path.join(folder, command)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((file) => fs.existsSync(file));
}

function install() {
  const debianAsRoot =
    process.getuid?.() === 0 &&
    fs.existsSync('/etc/os-release') &&
    /^ID=debian$/m.test(fs.readFileSync('/etc/os-release', 'utf8'));
  const command = debianAsRoot
    ? 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell'
    : 'npx playwright-core install chromium --no-shell';
  console.log(`No Chrome or Chromium was found. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
  return find();
}

/** The path of a Chrome or Chromium, which is installed if there is none. */
export function ensureChromium() {
  const chosen = process.env.CHROME_PATH;
  if (chosen && !fs.existsSync(chosen)) throw new Error(`CHROME_PATH is ${chosen}, which does not exist.`);
  const found = chosen || (find() ?? install());
  if (!found) throw new Error('Install Chrome or Chromium, then put it on PATH or set CHROME_PATH to it.');
  return found;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: ensureChromium(),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-quic'],
  });
}
