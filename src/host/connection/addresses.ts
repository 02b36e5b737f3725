/** Reads an address as people type it. The scheme may be missing. */
export function parseAddress(address: string): URL | undefined {
  const typed = address.trim();
  try {
    const url = new URL(typed.includes('://') ? typed : `http://${typed}`);
    // Chromium escapes the spaces in a host where other parsers refuse them.
    return /^https?:$/.test(url.protocol) && !url.hostname.includes('%') ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Whether `url` lies at or under `base`. A final `/v1` and the spelling of loopback don't matter. */
export function isUnder(url: URL, base: URL): boolean {
  const comparable = ({ origin, pathname }: URL): string =>
    `${origin.replace(/\/\/localhost(?=:|$)/, '//127.0.0.1')}${pathname.replace(/(\/v1)?\/*$/, '')}/`;
  return comparable(url).startsWith(comparable(base));
}
