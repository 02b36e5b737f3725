// A browser lets any web page post to loopback, and the proxy would add the upstream's password for it.
import { isLoopback } from '../../handshake/local-hosts';

/** As a browser writes it in `Origin`, from an address as people paste it. */
export function readOrigin(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.host ? `${url.protocol}//${url.host}` : undefined;
}

/** SillyTavern's server and other programs send no `Origin`. */
export function isAllowed(origin: string | undefined, allowed: string[]): boolean {
  if (origin === undefined) return true;
  const known = readOrigin(origin);
  return !!known && (allowed.includes(known) || isLoopback(new URL(known)));
}
