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

/** A message's headers, spelled as they came, less those for one hop. */
export function headersToPass(
  { rawHeaders, headersDistinct, headers }: IncomingMessage,
  alsoDrop: string[] = [],
): Record<string, string[]> {
  const named = headers.connection?.toLowerCase().split(/\s*,\s*/) ?? [];
  const dropped = new Set([...HOP_BY_HOP, ...named, ...alsoDrop]);
  const names = rawHeaders.filter((name, index) => index % 2 === 0 && !dropped.has(name.toLowerCase()));
  const spellings = new Map(names.map((name) => [name.toLowerCase(), name]));
  return Object.fromEntries([...spellings].map(([key, name]) => [name, headersDistinct[key] ?? []]));
}

export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(querystring.unescape(`${username}:${password}`)).toString('base64')}`;
}

const SECRET_NAME = /auth|key|token|secret|password|cookie/i;
/** Anything shorter would blot out ordinary words. */
const SHORTEST_SECRET = 6;

/** The keys that went with a request. Providers quote a wrong key in their reply, and we log replies. */
export function secretsIn(
  { headers }: IncomingMessage,
  query: string,
  upstream: URL,
  outbound?: URL,
): string[] {
  const named = [...Object.entries(headers), ...new URLSearchParams(query), ...upstream.searchParams];
  return named
    .flatMap(([name, value]) => (SECRET_NAME.test(name) ? (value ?? []) : []))
    .concat(
      [upstream, outbound ?? upstream].flatMap((url) => [
        querystring.unescape(url.password),
        basicAuthorization(url) ?? '',
      ]),
    )
    .map((value) => value.replace(/^(Bearer|Basic)( +|$)/i, ''))
    .filter((value) => value.length >= SHORTEST_SECRET);
}
