import http from 'node:http';
import https from 'node:https';
import tls from 'node:tls';
import { urlToHttpOptions } from 'node:url';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { isLocal } from '../../handshake/local-hosts';
import { isExempt } from './no-proxy';

/** An HTTP or SOCKS proxy through which the upstream is reached. */
export interface Outbound {
  url: URL;
  /** The flag or variable that named it. */
  setBy: string;
}

type Environment = Record<string, string | undefined>;

/** Nothing means a direct connection. It throws an error fit for the user, which never repeats a value. */
export function chooseOutbound(
  upstream: URL,
  flag: string | undefined,
  env: Environment,
): Outbound | undefined {
  if (flag !== undefined)
    return flag.trim().toLowerCase() === 'none' ? undefined : readOutbound(flag, '--outbound-proxy');
  if (isLocal(upstream) || isExempt(upstream.hostname, portOf(upstream), env.no_proxy || env.NO_PROXY || ''))
    return undefined;
  const name = [`${upstream.protocol.slice(0, -1)}_proxy`, 'all_proxy']
    .flatMap((each) => [each, each.toUpperCase()])
    .find((each) => env[each]?.trim());
  return name ? readOutbound(env[name] ?? '', name) : undefined;
}

function readOutbound(value: string, setBy: string): Outbound {
  const typed = value.includes('://') ? value.trim() : `http://${value.trim()}`;
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (
    url?.hostname &&
    /^(https?|socks(4a?|5h?)?):$/.test(url.protocol) &&
    canDecode(url.username + url.password)
  ) {
    return { url, setBy };
  }
  if (/^pac\+/i.test(typed))
    throw new Error(`${setBy} can't be a PAC file: give the proxy that the file names for the model`);
  throw new Error(
    `${setBy} must be an address such as http://host:8080 or socks5://host:1080, with any # / ? or % in its password percent-encoded`,
  );
}

function canDecode(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

export const portOf = ({ port, protocol }: URL): string => port || (protocol === 'https:' ? '443' : '80');

/** We never retry, so an idle connection must be given up before the upstream closes it under a request. */
const IDLE_MS = 1500;

/** What each request to the upstream needs in order to get there. */
export function connectionTo(upstream: URL, outbound: Outbound | undefined): https.RequestOptions {
  const { hostname, port } = urlToHttpOptions(upstream);
  const secure = upstream.protocol === 'https:';
  if (!outbound)
    return {
      hostname,
      port,
      agent: new (secure ? https : http).Agent({ keepAlive: true, timeout: IDLE_MS }),
    };

  // These keep no connection: given a timeout, the SOCKS agent would cut off a model that is thinking.
  const { url } = outbound;
  const agent = url.protocol.startsWith('socks')
    ? new SocksProxyAgent(url)
    : secure
      ? new HttpsProxyAgent(url)
      : new HttpProxyAgent(url);
  // For an upstream that is an IP address, the agents would check its certificate against "localhost".
  return {
    hostname,
    port,
    agent,
    checkServerIdentity: (_, cert) => tls.checkServerIdentity(hostname ?? '', cert),
  };
}

/** Without its user and password. */
export const outboundName = ({ url }: Outbound): string => `${url.protocol}//${url.host}`;
