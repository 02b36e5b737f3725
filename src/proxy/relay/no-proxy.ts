import net from 'node:net';

const unbracketed = (host: string): string => host.replace(/[[\]]/g, '');
const familyOf = (address: string): net.IPVersion => (net.isIPv6(address) ? 'ipv6' : 'ipv4');

/** `NO_PROXY` lists names, each with its subdomains, addresses, and ranges. A name or address may have a port. */
export function isExempt(hostname: string, port: string, list: string): boolean {
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .some((item) => {
      const [, listed = item, onlyPort = port] = net.isIPv6(item) ? [] : (/^(.*):(\d+)$/.exec(item) ?? []);
      return onlyPort === port && covers(unbracketed(listed), unbracketed(hostname));
    });
}

function covers(listed: string, host: string): boolean {
  const [address = '', prefix] = listed.split('/');
  if (!net.isIP(address))
    return listed === '*' || (!!listed && `.${host}`.endsWith(listed.replace(/^\*?\.?/, '.')));

  const longest = net.isIPv6(address) ? 128 : 32;
  if (prefix !== undefined && !(/^\d+$/.test(prefix) && Number(prefix) <= longest)) return false;
  const range = new net.BlockList();
  range.addSubnet(address, Number(prefix ?? longest), familyOf(address));
  return range.check(host, familyOf(host));
}
