import { expect, test } from 'vitest';
import { chooseOutbound } from '../../../src/proxy/relay/outbound';

const FAR = 'https://api.example.com/v1';
const choose = (upstream, env, flag) => chooseOutbound(new URL(upstream), flag, env)?.url.host;

test.each([
  [FAR, {}, undefined],
  [FAR, { HTTPS_PROXY: 'http://a:1' }, 'a:1'],
  [FAR, { https_proxy: ' a:1 ', HTTPS_PROXY: 'http://b:1' }, 'a:1'],
  [FAR, { https_proxy: '', ALL_PROXY: 'socks5h://b:1' }, 'b:1'],
  [FAR, { HTTP_PROXY: 'http://a:1' }, undefined],
  ['http://api.example.com', { HTTP_PROXY: 'http://a:1', all_proxy: 'b:1' }, 'a:1'],
  ['http://localhost:5001', { HTTP_PROXY: 'http://a:1' }, undefined],
  ['http://192.168.0.9:5001', { ALL_PROXY: 'not even an address' }, undefined],
  [FAR, { ALL_PROXY: 'a:1', NO_PROXY: '*' }, undefined],
  [FAR, { ALL_PROXY: 'a:1', no_proxy: 'other.org, .Example.com' }, undefined],
  [FAR, { ALL_PROXY: 'a:1', NO_PROXY: '*.example.com:443' }, undefined],
  [FAR, { ALL_PROXY: 'a:1', NO_PROXY: 'ample.com,example.com:8443,' }, 'a:1'],
])('%s with %j goes through %s', (upstream, env, host) => {
  expect(choose(upstream, env)).toBe(host);
});

test.each([
  ['203.0.113.9', '203.0.113.0/24', true],
  ['203.0.113.9', '203.0.112.0/24, 203.0.113.0/33, 203.0.113.0/, ::/0x', false],
  ['203.0.113.9:8080', '203.0.113.9:8080', true],
  ['203.0.113.9', '203.0.113.9:8080', false],
  ['[2001:db8::1]', '2001:DB8:0::1', true],
  ['[2001:db8::1]:8080', '[2001:db8::1]:8080', true],
  ['[2001:db8::1]', '10.0.0.0/8,2001:db8::/32', true],
  ['[2001:db8::1]', '2001:db9::/32,::1', false],
  ['api.example.com', '0.0.0.0/0', false],
])('%s is exempt under NO_PROXY=%s: %s', (host, NO_PROXY, exempt) => {
  expect(choose(`http://${host}`, { ALL_PROXY: 'a:1', NO_PROXY })).toBe(exempt ? undefined : 'a:1');
});

test('the flag outranks the environment, and holds for a local upstream too', () => {
  expect(choose('http://localhost:1', { HTTP_PROXY: 'a:1', NO_PROXY: '*' }, 'socks://b:1')).toBe('b:1');
  expect(choose(FAR, { HTTPS_PROXY: 'a:1' }, 'none')).toBeUndefined();
});

test.each(['ftp://ann:secret@a', 'http://ann:secret%@a', 'http://ann:secret#1@a'])(
  '%s is refused by name, without its password',
  (value) => {
    expect(() => choose(FAR, { HTTPS_PROXY: value })).toThrow(/^HTTPS_PROXY must be (?!.*secret)/);
  },
);

test('a PAC file, which requestProxy takes, is refused as such', () => {
  expect(() => choose(FAR, {}, 'pac+http://a/proxy.pac')).toThrow("--outbound-proxy can't be a PAC file");
});
