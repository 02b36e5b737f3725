import type { IncomingMessage } from 'node:http';
import querystring from 'node:querystring';

/** These describe one connection, not the message. */
const HOP_BY_HOP = [
  'connection',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
];

/** A message's headers as they came, in Node's flat list of names and values, less those for one hop. */
export function headersToPass({ rawHeaders, headers }: IncomingMessage, alsoDrop: string[] = []): string[] {
  const named = headers.connection?.toLowerCase().split(/\s*,\s*/) ?? [];
  const dropped = new Set([...HOP_BY_HOP, ...named, ...alsoDrop]);
  return rawHeaders.filter((_, index) => !dropped.has(rawHeaders[index - (index % 2)]?.toLowerCase() ?? ''));
}

export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(querystring.unescape(`${username}:${password}`)).toString('base64')}`;
}

const SECRET_NAME = /auth|key|token|secret|password|cookie/i;
/** Anything shorter would blot out ordinary words. */
const SHORTEST_SECRET = 6;

/** The keys that went with a request. Providers quote a wrong key in their reply, and we log replies. */
export function secretsIn({ headers }: IncomingMessage, query: string, upstream: URL): string[] {
  const named = [...Object.entries(headers), ...new URLSearchParams(query), ...upstream.searchParams];
  return named
    .flatMap(([name, value]) => (SECRET_NAME.test(name) ? (value ?? []) : []))
    .concat(querystring.unescape(upstream.password), basicAuthorization(upstream) ?? '')
    .map((value) => value.replace(/^(Bearer|Basic) +/i, ''))
    .filter((value) => value.length >= SHORTEST_SECRET);
}
