// `npm start`: SillyTavern -> a tap that sees the tags -> the proxy -> a stand-in model that quotes the tap.
import http from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { DEMO_BOOK } from './demo-book.js';
import { CACHE, writeFile } from './sandbox/folders.js';
import { startModel } from './sandbox/model.js';
import { listen } from './sandbox/processes.js';
import { startProxy } from './sandbox/proxy.js';
import { settingsFor, startSillyTavern } from './sandbox/sillytavern.js';

const LOGS = path.join(CACHE, 'demo-logs');
const OPENING = 'SillyTavern sent this prompt';
const started = [];
let sent;

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, async () => {
    await Promise.all(started.map((part) => part.stop()));
    process.exit();
  });
}

const promptOf = ({ messages, prompt }) =>
  prompt ?? messages.map(({ role, content }) => `[${role}]\n${content}`).join('\n\n');
const tagsIn = (body) => promptOf(body).split('<lorebook ').length - 1;

function reply(received) {
  const body = JSON.parse(sent);
  const counts = `with ${tagsIn(body)} tags. After the proxy, the model got ${tagsIn(received)}.`;
  return `${OPENING}, ${counts}\n\n\`\`\`text\n${promptOf(body)}\n\`\`\``;
}

function startTap(proxyUrl) {
  const tap = http.createServer(async (request, response) => {
    const { method, headers, url } = request;
    const body = await buffer(request);
    if (method === 'POST') sent = body;
    http
      .request(proxyUrl, { method, headers, path: url }, (answer) => {
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      })
      .on('error', () => response.destroy())
      .end(body);
  });
  return listen(tap);
}

function demoSettings(address) {
  const settings = settingsFor(address);
  settings.active_character = 'default_Seraphina.png';
  Object.assign(settings.power_user, { auto_connect: true, auto_load_chat: true });
  // Otherwise SillyTavern cuts the reply at the first quoted line that begins with a name.
  Object.assign(settings.power_user, { allow_name1_display: true, allow_name2_display: true });
  settings.world_info_settings.world_info = { globalSelect: ['Gull Point'] };
  settings.world_info_settings.world_info_recursive = true;
  settings.oai_settings.prompts.find(({ identifier }) => identifier === 'main').content +=
    '\n{{outlet::rules}}';
  settings.extension_settings.lorebook_wrapper = { wrap_lorebook_entries: true };
  // Otherwise each reply would quote all the replies before it.
  settings.extension_settings.regex = [
    {
      id: 'demo',
      scriptName: 'Keep quoted prompts out of the next one',
      findRegex: `/^${OPENING}[^]*/`,
      replaceString: 'Very well.',
      trimStrings: [],
      placement: [2],
      promptOnly: true,
    },
  ];
  return settings;
}

const keep = (part) => started.push(part) && part;
const model = keep(await startModel({ reply }));
const proxy = keep(await startProxy(model.url, ['--log-dir', LOGS]));
const tap = keep(await startTap(proxy.url));
console.log('Starting SillyTavern. The first start takes a minute or two.');
const host = keep(
  await startSillyTavern((userFolder) => {
    writeFile(path.join(userFolder, 'settings.json'), JSON.stringify(demoSettings(tap.url)));
    writeFile(path.join(userFolder, 'worlds/Gull Point.json'), JSON.stringify(DEMO_BOOK));
    // The sample character's own book would crowd ours.
    writeFile(path.join(userFolder, 'worlds/Eldoria.json'), '{"entries":{}}');
  }),
);

console.log(`
Open ${host.url} and send a message. The reply is the tagged prompt.
The wand menu's "Inspect lore" shows why each entry was sent, or was not.
The proxy's logs go to ${LOGS}
Ctrl-C stops everything.
`);
proxy.child.stdout.pipe(process.stdout);
proxy.child.stderr.pipe(process.stderr);
