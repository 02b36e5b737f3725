import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addNames } from '../../../src/handshake/names';
import { isLocal } from '../../../src/handshake/local-hosts';
import { isUnder, parseAddress } from '../../../src/wrapping/connection/addresses';
import { folderName } from '../../../src/proxy/log/folder-name';
import { readRoute, upstreamTarget } from '../../../src/proxy/relay/route';
import { SEEDED } from '../../support/scenes/tag-texts.js';

const anyName = fc.string({ unit: 'binary', minLength: 1, maxLength: 90, size: 'max' });

test('any names travel in the path, and taking them out gives the address back', () => {
  fc.assert(
    fc.property(anyName, anyName, fc.constantFrom('', '/', '/v1', '/a/v1/'), (character, chat, path) => {
      const address = addNames(`http://localhost:1${path}`, { character, chat });
      const { names, segment } = readRoute(new URL(address).pathname);
      expect(names).toEqual({ character, chat });
      expect(address.replace(segment, '')).toBe(`http://localhost:1${path}`);
    }),
    SEEDED,
  );
});

test('damaged names are still taken out of the path', () => {
  expect(readRoute('/.lorebook-names-zz/v1/x?key=1')).toMatchObject({
    path: '/v1/x',
    query: 'key=1',
    names: {},
  });
});

test.each([
  ['', '/v1/chat/completions', '/v1/chat/completions'],
  ['/v1', '/v1/chat/completions', '/v1/chat/completions'],
  ['/v1/', '/chat/completions', '/v1/chat/completions'],
  ['/v1', '//messages', '/v1/messages'],
  ['/v1', '/v1/v1/completions', '/v1/completions'],
  ['/api/v1', '/v1/models', '/api/v1/models'],
  ['/api/v1', '/api/v1/models', '/api/v1/models'],
  ['/base', '/v1/completions', '/base/v1/completions'],
  ['/v1beta/openai', '/v1/chat/completions', '/v1beta/openai/chat/completions'],
  ['/v1/account/gateway', '/v1/completions', '/v1/account/gateway/v1/completions'],
  ['/v1beta', '/v1beta/models/m:generateContent?key=k', '/v1beta/models/m:generateContent?key=k'],
  ['', '/v1/v1beta/models', '/v1beta/models'],
  ['/v1?api-version=2', '/models?a=1', '/v1/models?api-version=2&a=1'],
  ['/v1', '/completion', '/completion'],
  ['/v1', '/api/generate', '/api/generate'],
  ['/llama/v1/', '/tokenize', '/llama/tokenize'],
  ['/v1', '/api/v1/generate', '/api/v1/generate'],
  ['/v1/chat/completions', '/v1/chat/completions', '/v1/chat/completions'],
  ['/api/v1/chat/completions/', '/models', '/api/v1/models'],
  ['/v1/messages', '/v1/messages', '/v1/messages'],
  ['/api/generate', '/api/tags', '/api/tags'],
  ['', 'http://other.example/models', '/models'],
])('under the upstream path "%s", %s goes to %s', (base, target, expected) => {
  expect(upstreamTarget(new URL(`https://api.example.com${base}`), readRoute(target))).toBe(expected);
});

test.each([
  ['Seraphina - 2023-5-12 @21h', 'Seraphina - 2023-5-12 @21h'],
  ['セラフィナ Серафина 😀', 'セラフィナ Серафина 😀'],
  ['..', '__'],
  ['../../etc', '_._.._etc'],
  ['C:\\a|b?', 'C__a_b_'],
  ['nul.txt', '_nul.txt'],
  ['COM1', '_COM1'],
  ['Dr.', 'Dr_'],
  [' ', '_'],
])('the name %j gets the folder %s', (name, folder) => {
  expect(folderName(name)).toBe(folder);
});

test('any name gets one folder that every system accepts, and long ones stay apart', () => {
  fc.assert(
    fc.property(anyName, (name) => {
      expect(folderName(name)).toMatch(/^(?!\.)[^<>:"/\\|?*\p{Cc}]+(?<![. ])$/u);
      expect(Buffer.byteLength(folderName(name))).toBeLessThanOrEqual(255);
    }),
    SEEDED,
  );
  expect(folderName(`${'龍'.repeat(99)}1`)).not.toBe(folderName(`${'龍'.repeat(99)}2`));
});

test('only loopback and private addresses may be greeted', () => {
  const mayGreet = (address) => isLocal(parseAddress(address));
  const near = [
    'localhost:5001',
    '127.0.0.1',
    '[::1]:1',
    '10.1.2.3',
    '172.31.0.1',
    '192.168.0.9',
    'host.docker.internal',
  ];
  const far = [
    'https://api.example.com',
    '172.32.0.1',
    '192.0.2.1',
    '10.example.com',
    'localhost.example.com',
    '[2001:db8::1]',
  ];
  expect(near.filter(mayGreet)).toEqual(near);
  expect(far.filter(mayGreet)).toEqual([]);
});

test.each([
  ['http://127.0.0.1:9000/v1', 'localhost:9000', true],
  ['http://127.0.0.1:9000', ' http://127.0.0.1:9000/v1/ ', true],
  ['http://127.0.0.1:9001', '127.0.0.1:900', false],
  ['https://example.com/strip/v1', 'https://example.com/strip', true],
  ['https://example.com/stripless/v1', 'https://example.com/strip', false],
])('is %s the proxy entered as "%s"? %s', (address, entered, expected) => {
  expect(isUnder(parseAddress(address), parseAddress(entered))).toBe(expected);
});
