// The real SillyTavern, from npm, with data of its own and nothing that reaches the internet.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE, copyExtension, remove, temporaryFolder, writeFile } from './folders.js';
import { freePort, startNode } from './processes.js';
import { VERSION } from './versions.js';

const INSTALL = path.resolve(process.env.ST_CACHE ?? path.join(CACHE, 'sillytavern'), VERSION);
const PACKAGE = path.join(INSTALL, 'node_modules/sillytavern');

const CONFIG = {
  browserLaunch: { enabled: false },
  whitelistDockerHosts: false,
  enableDownloadableTokenizers: false,
  extensions: { enabled: true, autoUpdate: false, models: { autoDownload: false } },
  logging: { minLogLevel: 2, enableAccessLog: false },
  // Installed as a dependency, 1.14.0 can't find its image codecs, and crashes on a thumbnail.
  thumbnails: { enabled: false },
};

function install() {
  // npm writes this last, so an install that was interrupted is done again.
  if (fs.existsSync(path.join(INSTALL, 'node_modules/.package-lock.json'))) return;
  if (!/^[\w.-]+$/.test(VERSION)) throw new Error(`"${VERSION}" is not a version of SillyTavern.`);
  console.log(`Installing SillyTavern ${VERSION} into ${INSTALL} (about 430 MB, once)`);
  writeFile(path.join(INSTALL, 'package.json'), '{}');
  const command = `npm install sillytavern@${VERSION} --ignore-scripts --no-audit --no-fund --loglevel=error`;
  if (spawnSync(command, { cwd: INSTALL, shell: true, stdio: 'inherit' }).status !== 0) {
    throw new Error(`npm could not install SillyTavern ${VERSION}.`);
  }
}

/** SillyTavern's default settings, but connected to `address` for both chat and text completion. */
export function settingsFor(address) {
  const settings = JSON.parse(fs.readFileSync(path.join(PACKAGE, 'default/content/settings.json'), 'utf8'));
  Object.assign(settings, { firstRun: false, main_api: 'openai', amount_gen: 100 });
  Object.assign(settings.oai_settings, {
    chat_completion_source: 'custom',
    custom_url: `${address}/v1`,
    custom_model: 'stand-in',
    stream_openai: false,
    max_context_unlocked: true,
    openai_max_context: 32768,
  });
  Object.assign(settings.textgenerationwebui_settings, {
    type: 'generic',
    server_urls: { generic: address },
    generic_model: 'stand-in',
    streaming: false,
  });
  Object.assign(settings.power_user, { max_context_unlocked: true, world_import_dialog: false });
  return settings;
}

/** `prepare` gets the user's data folder before the server starts, and writes `settings.json` there. */
export async function startSillyTavern(prepare) {
  install();
  const home = temporaryFolder();
  const userFolder = path.join(home, 'data/default-user');
  copyExtension(path.join(userFolder, 'extensions/lorebook-wrapper'));
  // Whatever its config says, 1.14.0 makes thumbnails at the start if this folder is empty.
  writeFile(path.join(userFolder, 'thumbnails/bg/none'), '');
  prepare(userFolder);
  // JSON is YAML.
  writeFile(path.join(home, 'config.yaml'), JSON.stringify(CONFIG));
  // SillyTavern compiles its libraries at each start, unless it finds the last result here.
  fs.mkdirSync(path.join(INSTALL, '_webpack'), { recursive: true });
  fs.symlinkSync(path.join(INSTALL, '_webpack'), path.join(home, 'data/_webpack'), 'junction');

  const port = await freePort();
  const flags = [
    '--port',
    port,
    '--dataRoot',
    path.join(home, 'data'),
    '--configPath',
    path.join(home, 'config.yaml'),
  ];
  // It would take our commit for its own, and compile again after each.
  const env = { ...process.env, GIT_CEILING_DIRECTORIES: INSTALL };
  const server = startNode([path.join(PACKAGE, 'server.js'), ...flags], { cwd: home, env });
  await server.printed(/SillyTavern is listening/);

  return {
    url: `http://127.0.0.1:${port}`,
    userFolder,
    async stop() {
      await server.stop('SIGKILL');
      remove(home);
    },
  };
}
