/** Reads an address as people type it. The scheme may be missing. */
export function parseAddress(address: string): URL | undefined {
  const typed = address.trim();
  // A port by itself would be read as an IP address.
  if (/^\d*$/.test(typed)) return undefined;
  try {
    const url = new URL(typed.includes('://') ? typed : `http://${typed}`);
    // Chromium escapes the spaces in a host where other parsers refuse them.
    return /^https?:$/.test(url.protocol) && !url.hostname.includes('%') ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a connection's address. SillyTavern sends nothing to one without a scheme. */
export const workingUrlOf = (address: string): URL | undefined =>
  /^\s*https?:/i.test(address) ? parseAddress(address) : undefined;

/** Whether `url` lies at or under `base`. A final `/v1` and the spelling of loopback don't matter. */
export function isUnder(url: URL, base: URL): boolean {
  const comparable = ({ origin, pathname }: URL): string =>
    `${origin.replace(/\/\/localhost(?=:|$)/, '//127.0.0.1')}${pathname.replace(/(\/v1)?\/*$/, '')}/`;
  return comparable(url).startsWith(comparable(base));
}
