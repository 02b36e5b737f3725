import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { version } from '../../package.json';
import { startLogThread } from './log/thread';
import { HELP, readOptions, type Options } from './options';
import { outboundName } from './relay/outbound';
import { pathToPaste } from './relay/route';
import { createProxy } from './server';
import { printSummary } from './summary/command';
import { codeOf, complain, messageOf, say } from './terminal';
import { isLocal } from '../handshake/local-hosts';

export async function runCommand(args: string[]): Promise<void> {
  // A closed terminal or pipe is no reason to stop carrying requests.
  for (const output of [process.stdout, process.stderr]) output.on('error', () => undefined);

  let options: ReturnType<typeof readOptions>;
  try {
    options = readOptions(args);
  } catch (error) {
    const [firstSentence] = messageOf(error).split(/\.\s|\.$/);
    complain(`${firstSentence ?? ''}. See --help.`);
    process.exitCode = 2;
    return;
  }
  if (options === 'help') console.log(HELP);
  else if (options === 'version') console.log(version);
  else if ('folder' in options) await printSummary(options);
  else await serve(options);
}

async function serve(options: Options): Promise<void> {
  const { host, port, upstream, outbound, logDir, keepTags } = options;
  const log = logDir === undefined ? undefined : await startLogThread(logDir);
  const proxy = createProxy(options, log?.write);

  try {
    await once(proxy.server.listen(port, host), 'listening');
  } catch (error) {
    const busy = codeOf(error) === 'EADDRINUSE';
    complain(
      busy
        ? `Port ${port} is already in use. Stop what holds it, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port} (${codeOf(error)}). Check --host and --port.`,
    );
    process.exitCode = 1;
    return log?.finish();
  }

  let stopping: Promise<void> | undefined;
  const stop = async (): Promise<void> => {
    await proxy.close();
    await log?.finish();
    process.exit();
  };
  // npm passes Ctrl-C on to a child that already had it, so a second one must not cut the logs short.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void (stopping ??= stop()));

  const route = outbound ? `through ${outboundName(outbound)} (${outbound.setBy})` : 'directly';
  say(
    `Paste this address into SillyTavern: ${originOf(proxy.server.address() as AddressInfo)}${pathToPaste(upstream)}`,
  );
  say(`Requests go to ${upstream.origin} ${route}, ${keepTags ? 'with' : 'without'} their tags.`);
  if (outbound && isLocal(upstream)) {
    complain(
      `The model is on this machine or its network, where the outbound proxy may not find it. If requests fail, leave out --outbound-proxy.`,
    );
  }
  say(logDir === undefined ? 'No logs are written.' : `Logs go to ${logDir}`);
}

function originOf({ address, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`;
  return `http://${address.includes(':') ? `[${address}]` : address}:${port}`;
}
