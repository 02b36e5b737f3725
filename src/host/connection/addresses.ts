/** Reads an address as people type it. The scheme may be missing. */
export function parseAddress(address: string): URL | undefined {
  const typed = address.trim();
  try {
    const url = new URL(typed.includes('://') ? typed : `http://${typed}`);
    return /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

const PRIVATE_HOSTS = [
  /^(127|10)\.\d+\.\d+\.\d+$/,
  /^(192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+$/, // The shared range, which private VPNs use.
  /^0\.0\.0\.0$/,
  /^\[(::1|f[cd][\da-f]{2}:.*)\]$/,
  /^[\w-]+$/, // "localhost", or a machine or container known by one word.
  /\.(localhost|local|internal|lan|home\.arpa)$/,
];

export function isPrivate({ hostname }: URL): boolean {
  return PRIVATE_HOSTS.some((pattern) => pattern.test(hostname));
}

/** Whether `url` lies at or under `base`. A final `/v1` and the spelling of loopback don't matter. */
export function isUnder(url: URL, base: URL): boolean {
  const comparable = ({ origin, pathname }: URL): string =>
    `${origin.replace(/\/\/localhost(?=:|$)/, '//127.0.0.1')}${pathname.replace(/(\/v1)?\/*$/, '')}/`;
  return comparable(url).startsWith(comparable(base));
}
