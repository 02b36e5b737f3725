import { constants } from 'node:buffer';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { isLoopback } from '../handshake/local-hosts';
import { readOrigin } from './relay/origins';
import { chooseOutbound, portOf, type Outbound } from './relay/outbound';

export interface Options {
  upstream: URL;
  outbound: Outbound | undefined;
  allowedOrigins: string[];
  host: string;
  port: number;
  /** Missing with `--no-log`. */
  logDir: string | undefined;
  keepTags: boolean;
  maxBodyMiB: number;
}

export interface SummaryOptions {
  folder: string;
  json: boolean;
}

const LOG_DIR = '~/.lorebook-wrapper/logs';
export const MIB = 1024 * 1024;
/** A body's strings must fit in one of Node's. */
const LARGEST_BODY_MIB = Math.floor(constants.MAX_STRING_LENGTH / MIB);

export const HELP = `Usage: lorebook-proxy --upstream <url> [options]
       lorebook-proxy summary [<folder>] [--json]

Logs each request with and without its <lorebook> tags, and forwards it without.

  --upstream <url>         The model's own address, such as https://api.example.com/v1
  --port <number>          The port to listen on (default 8765; 0 picks a free one)
  --host <address>         The address to listen on (default 127.0.0.1)
  --log-dir <path>         Where logs go (default ~/.lorebook-wrapper/logs)
  --no-log                 Write no logs
  --keep-tags              Only log: forward requests with their tags
  --outbound-proxy <url>   Reach the model through this HTTP or SOCKS proxy, or "none"
                           (default: HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY)
  --allow-origin <origin>  Accept requests from this web page; can be repeated
  --max-body <MiB>         Refuse larger requests (default 500)
  --help                   Show this text
  --version                Show the version

"summary" sums up the logs of one chat, or of all chats under a folder (default
~/.lorebook-wrapper/logs): requests, tokens, faults, and the use of each entry.`;

/** Throws an error whose message is fit for the user. None repeats a value, which could be a key. */
export function readOptions(args: string[]): Options | SummaryOptions | 'help' | 'version' {
  if (args[0] === 'summary') return readSummaryOptions(args.slice(1));
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      upstream: { type: 'string' },
      port: { type: 'string', default: '8765' },
      host: { type: 'string', default: '127.0.0.1' },
      'log-dir': { type: 'string', default: LOG_DIR },
      'no-log': { type: 'boolean', default: false },
      'keep-tags': { type: 'boolean', default: false },
      'outbound-proxy': { type: 'string' },
      'allow-origin': { type: 'string', multiple: true, default: [] },
      'max-body': { type: 'string', default: '500' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean' },
    },
  });
  if (values.help) return 'help';
  if (values.version) return 'version';
  if (positionals.length) throw new Error('Each value needs its flag, as in --upstream <url>');

  const port = /^\d+$/.test(values.port) ? Number(values.port) : NaN;
  const maxBodyMiB = Number(values['max-body']);
  if (!(port <= 65535)) throw new Error('--port must be a number from 0 to 65535');
  if (!(maxBodyMiB > 0 && maxBodyMiB <= LARGEST_BODY_MIB)) {
    throw new Error(`--max-body must be a number of MiB, above 0 and at most ${LARGEST_BODY_MIB}`);
  }
  if (!values.host) throw new Error('--host must not be empty');
  if (!values['log-dir']) throw new Error('--log-dir must not be empty');

  const upstream = readUpstream(values.upstream);
  if (isOwnAddress(upstream, values.host, port)) {
    throw new Error(
      "--upstream is the proxy's own address: give the model's, the one that SillyTavern had before you pasted the proxy's (if the model does use that port, choose another with --port)",
    );
  }
  return {
    upstream,
    outbound: chooseOutbound(upstream, values['outbound-proxy'], process.env),
    allowedOrigins: values['allow-origin'].flatMap((list) => list.split(',')).map(readAllowedOrigin),
    host: values.host,
    port,
    logDir: values['no-log'] ? undefined : folderAt(values['log-dir']),
    keepTags: values['keep-tags'],
    maxBodyMiB,
  };
}

function readSummaryOptions(args: string[]): SummaryOptions | 'help' {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { json: { type: 'boolean', default: false }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return 'help';
  const [folder = LOG_DIR, ...more] = positionals;
  if (more.length) throw new Error('summary takes one folder, in quotes if its name has spaces');
  return { folder: folderAt(folder), json: values.json };
}

/** Windows shells leave "~" as it is. */
const folderAt = (typed: string): string => path.resolve(typed.replace(/^~(?=$|[\\/])/, () => os.homedir()));

function readUpstream(value: string | undefined): URL {
  if (value === undefined) throw new Error("--upstream is missing: give the model's address");
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Error('--upstream must be an address that begins with http:// or https://');
}

/** A name that only a look-up would show to be this machine is left to `LoopGuard`. */
function isOwnAddress(upstream: URL, host: string, port: number): boolean {
  const own = `http://${host.includes(':') ? `[${host}]` : host}`;
  if (!URL.canParse(own) || Number(portOf(upstream)) !== port) return false;
  return new URL(own).hostname === upstream.hostname || (isLoopback(new URL(own)) && isLoopback(upstream));
}

function readAllowedOrigin(address: string): string {
  const origin = readOrigin(address.trim());
  if (!origin)
    throw new Error('--allow-origin must be the address of a site, such as https://app.example.com');
  return origin;
}
