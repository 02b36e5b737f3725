import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stripBody } from '../../../src/proxy/strip/strip-body';
import { strip, wrap } from '../../../src/tags';
import { anyText, SEEDED } from '../../support/scenes/tag-texts.js';

const stripped = (text) => Buffer.concat(stripBody(Buffer.from(text)).pieces).toString();
const TAGGED = JSON.stringify(wrap('Lore é', { uid: 1 }));
const metadata = (block) => `<ST_METADATA>\n${JSON.stringify(block)}\n</ST_METADATA>\n\n`;

const unicodeEscape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
const SPELLINGS = {
  JavaScript: (json) => json,
  Python: (json) => json.replace(/[^\0-~]/g, unicodeEscape),
  Go: (json) => json.replace(/[<>&]/g, unicodeEscape),
  PHP: (json) => json.replaceAll('/', '\\/'),
  '.NET': (json) => json.replace(/[<>&']/g, (found) => unicodeEscape(found).toUpperCase().replace('U', 'u')),
};

test.each(Object.keys(SPELLINGS))(
  'stripping JSON as %s writes it equals stripping each decoded string',
  (client) => {
    const text = fc
      .tuple(anyText, anyText, anyText, anyText)
      .map(([a, b, name, c]) => a + wrap(b, { name, uid: 1 }) + c);
    fc.assert(
      fc.property(fc.array(fc.oneof(text, anyText), { maxLength: 4 }), (texts) => {
        expect(JSON.parse(stripped(SPELLINGS[client](JSON.stringify({ texts }))))).toEqual({
          texts: texts.map(strip),
        });
      }),
      SEEDED,
    );
  },
);

test('no byte outside a tagged string changes', () => {
  const body = (text) =>
    `\uFEFF{ "seed" : 18446744073709551615,\r\n "t":1.0, "n":[NaN, -Infinity], "t":"\\u00e9\\/ \\u003cb>", "p": ${text} }\n`;
  expect(stripped(body(TAGGED))).toBe(body('"Lore é"'));
});

test.each([
  ['plain text', wrap('Lore', { uid: 1 })],
  ['cut short', `{"p": ${TAGGED}`],
  ['a quotation in prose', `He said ${TAGGED}.`],
  ['a raw newline in a string', `{"p": ${TAGGED.replace('Lore', '\n')}}`],
  ['a raw tab in a string', `{"p": ${TAGGED.replace('Lore', '\t')}}`],
  ['a bad escape in a tag', `{"p": ${TAGGED.replace('Unnamed', '\\q')}}`],
  ['empty', ''],
])('a body that is not JSON passes as it came: %s', (_, body) => {
  expect(stripped(body)).toBe(body);
});

test('a pair never spans two strings', () => {
  const body = JSON.stringify(['<lorebook name="A" uid="1">', '</lorebook>']);
  expect(stripped(body)).toBe(body);
});

test.each([
  [
    { chat: 'Chat 1', character: 'Ann' },
    { chat: 'Chat 1', character: 'Ann' },
  ],
  [
    { chat: 'Ann - Bo - 2025-11-01@20h29m24s' },
    { chat: 'Ann - Bo - 2025-11-01@20h29m24s', character: 'Ann - Bo' },
  ],
  [{ chat: 7 }, {}],
  [null, {}],
])('ST_METADATA %j is removed with its newlines, and read for names', (block, names) => {
  const body = JSON.stringify({ content: `${metadata(block)}\nHello ${JSON.parse(TAGGED)}` });
  expect(stripped(body)).toBe('{"content":"\\nHello Lore é"}');
  expect(stripBody(Buffer.from(body)).names).toEqual(names);
});

test('an ST_METADATA block that is never closed stays', () => {
  expect(stripped('"<ST_METADATA> and more"')).toBe('"<ST_METADATA> and more"');
});

test('long stretches, which are not copied, come out in their places', () => {
  const long = 'Tide. '.repeat(4000);
  for (const lore of [long, `${long}</lorebook>.`]) {
    const prompt = [long, wrap('A', { uid: 1 }), wrap(lore, { uid: 2 }), wrap('B', { uid: 3 }), long].join(
      '\n',
    );
    expect(stripped(JSON.stringify({ prompt }))).toBe(JSON.stringify({ prompt: strip(prompt) }));
  }
});
