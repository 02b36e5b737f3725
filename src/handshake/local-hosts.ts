/** As `URL` spells them. It has already turned "127.1" and "0x7f000001" into "127.0.0.1". */
const LOOPBACK = [
  /^(127\.\d+\.\d+\.\d+|0\.0\.0\.0)$/,
  /^\[::(1|ffff:7f[\da-f]{2}:[\da-f]+)?\]$/,
  /(^|\.)localhost\.?$/,
];

const PRIVATE = [
  /^10\.\d+\.\d+\.\d+$/,
  /^(192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+$/, // The shared range, which private VPNs use.
  /^\[f[cd][\da-f]{2}:.*\]$/,
  /^[\w-]+$/, // A machine or container known by one word.
  /\.(local|internal|lan|home\.arpa)$/,
];

export const isLoopback = ({ hostname }: URL): boolean => LOOPBACK.some((host) => host.test(hostname));

/** On this machine or its own network. */
export const isLocal = (url: URL): boolean =>
  isLoopback(url) || PRIVATE.some((host) => host.test(url.hostname));
