import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { filter, parse, strip, wrap } from '../../../src/tags';
import { wrapExample } from '../../../src/tags/examples';
import { stripUncounted } from '../../../src/tags/uncounted';
import { anyText, otherText, SEEDED } from '../../support/scenes/tag-texts.js';

const A = { name: 'A', uid: 1 };
const pair = (uid, content) => `<lorebook name="A" uid="${uid}">\n${content}\n</lorebook>`;
const holds = (...args) => fc.assert(fc.property(...args), SEEDED);

describe('the round-trip law', () => {
  test('stripping gives back any text, alone or joined to other text', () => {
    holds(fc.array(fc.tuple(otherText, anyText, anyText), { maxLength: 4 }), otherText, (parts, end) => {
      const tagged = parts.map(([before, content, name]) => before + wrap(content, { name, uid: 0 }));
      expect(strip(tagged.join('') + end)).toBe(
        parts.map(([before, content]) => before + content).join('') + end,
      );
    });
  });

  test('it holds for example dialogue, whose tags add no colon and start no turn', () => {
    const count = (text, pattern) => text.match(pattern)?.length ?? 0;
    holds(anyText, anyText, (content, name) => {
      const tagged = wrapExample(content, { name, uid: 1 }, ['Ann', 'Bo']);
      expect(strip(tagged)).toBe(content);
      for (const pattern of [/:/g, /\n(Ann|Bo):/g, /<START>/gi])
        expect(count(tagged, pattern)).toBe(count(content, pattern));
    });
  });

  test('parsing gives back any content and attributes', () => {
    holds(anyText, anyText, anyText, (content, name, world) => {
      fc.pre(content.trim() !== '' && name !== '');
      const text = wrap(content, { name, uid: -3, world });
      const { entries, problems } = parse(text);
      expect(entries).toMatchObject([{ name, uid: '-3', attributes: { world }, content: content.trim() }]);
      expect(text.slice(entries[0].start, entries[0].end)).toBe(text.trim());
      expect(problems).toEqual([]);
    });
  });

  test('the regex of existing proxies works wherever the text has no lookalikes', () => {
    holds(anyText, anyText, (content, name) => {
      fc.pre(!content.includes('lorebook'));
      expect(wrap(content, { name, uid: 1 }).replace(/<lorebook[^>]*>\n?(.*?)\n?<\/lorebook>/gs, '$1')).toBe(
        content,
      );
    });
  });

  test('filtering joined entries equals joining the kept ones', () => {
    holds(fc.array(fc.boolean()), fc.constantFrom('\n', '\r\n'), (kept, newline) => {
      const pairs = kept.map((_, uid) => pair(uid, 'text'));
      expect(filter(pairs.join(newline), ({ uid }) => kept[uid])).toBe(
        pairs.filter((_, uid) => kept[uid]).join(newline),
      );
    });
  });
});

describe('wrap', () => {
  test('leaves edge whitespace outside, and blank content alone', () => {
    expect(wrap('\n one\ntwo \n', A)).toBe(`\n ${pair(1, 'one\ntwo')} \n`);
    expect(wrap(' \n', A)).toBe(' \n');
  });

  test.each([
    [undefined, 'Unnamed Entry'],
    [null, 'Unnamed Entry'],
    ['', 'Unnamed Entry'],
    [0, '0'],
    [`&<>"'{}\r\n:`, '&amp;&lt;&gt;&quot;&apos;&#123;&#125;&#13;&#10;:'],
  ])('writes the name %j as %s', (name, written) => {
    expect(wrap('x', { name, uid: 0 })).toBe(`<lorebook name="${written}" uid="0">\nx\n</lorebook>`);
  });

  test('escapes nothing in the content but lookalikes', () => {
    expect(wrap('<b>&</lorebook> &lt;lorebook', A)).toBe(pair(1, '<b>&&lt;/lorebook> &amp;lt;lorebook'));
  });

  test('refuses what could not be read back', () => {
    expect(() => wrap('x', { uid: 1, 'Bad key': 1 })).toThrow('"Bad key"');
    expect(() => wrap('x', {})).toThrow('uid');
    expect(() => wrap(1, A)).toThrow('content');
  });

  test('gives each turn of an example its own pair', () => {
    expect(wrapExample('Prose.\n<start> Ann: Hi.\nMore.\nBo: Ann: Ho.', A, ['Ann', 'Bo'])).toBe(
      `${pair(1, 'Prose.')}\n<start> Ann: ${pair(1, 'Hi.\nMore.')}\nBo: <lorebook name="A" uid="1">Ann: Ho.\n</lorebook>`,
    );
  });
});

describe('reading', () => {
  test.each([
    ['newlines that a template ate', '<lorebook name="A" uid="1">x</lorebook>', 'x'],
    ['Windows line endings', pair(1, 'x').replaceAll('\n', '\r\n'), 'x'],
    ['at most one newline inside each tag', pair(1, '\nx\n'), '\nx\n'],
    ['an empty pair', 'a<lorebook name="A" uid="1">\n</lorebook>b', 'ab'],
    [
      "the user's markup around ours",
      `<lorebook>\n${pair(1, 'x')}\n</lorebook>`,
      '<lorebook>\nx\n</lorebook>',
    ],
    [
      "the user's markup inside ours",
      pair(1, '<lorebook id="1">x</lorebook>'),
      '<lorebook id="1">x</lorebook>',
    ],
    ['nested pairs, unguarded once', pair(1, `a ${pair(2, '&amp;lt;lorebook')} b`), 'a &lt;lorebook b'],
    ['a guard outside any pair', `&lt;lorebook${pair(1, 'x')}`, '&lt;lorebookx'],
  ])('strips with %s', (_, text, bare) => {
    expect(strip(text)).toBe(bare);
  });

  test('an opening tag with no partner stays, and is reported', () => {
    const text = `ab<lorebook name="B" uid="2">\n${pair(1, 'x')}`;
    expect(strip(text)).toBe('ab<lorebook name="B" uid="2">\nx');
    expect(parse(text)).toMatchObject({
      entries: [{ uid: '1' }],
      problems: [{ kind: 'unclosed-tag', offset: 2 }],
    });
  });

  test('nested pairs come outer first, and the outer content is bare', () => {
    expect(parse(pair(1, `a ${pair(2, 'b')}`)).entries.map(({ content }) => content)).toEqual(['a b', 'b']);
  });

  test('references that mean nothing stay as they are', () => {
    expect(parse('<lorebook name="&#99999999;&constructor;&#x41;" uid="1"></lorebook>').entries[0].name).toBe(
      '&#99999999;&constructor;A',
    );
  });

  test('very deep nesting overflows no stack', { timeout: 60_000 }, () => {
    const text = `${'<lorebook name="A" uid="1">'.repeat(100_000)}x${'</lorebook>'.repeat(100_000)}`;
    expect([strip(text), parse(text).entries.length, filter(text, () => false)]).toEqual(['x', 100_000, '']);
  });
});

test('uncounted tags come off any text, and a pair around or beside them stays', () => {
  const typed = (text) => `<lorebook name="Typed" uid="1">\n${text}\n</lorebook>`;
  fc.assert(
    fc.property(anyText, anyText, (text, name) => {
      const marked = wrap(text, { name, uid: 1, counted: 'no' });
      expect(stripUncounted(typed('&lt;lorebook') + typed(marked))).toBe(typed('&lt;lorebook') + typed(text));
    }),
    SEEDED,
  );
});

test('an uncounted tag that has lost its partner goes too', () => {
  expect(stripUncounted('A<lorebook name="Secret" uid="1" counted="no">\nB')).toBe('AB');
});

test('markup whose name only begins like ours reaches the model as it is written', () => {
  const text = '<lorebook_notes>a</lorebook_notes> <lorebook-2/> &lt;lorebook_notes> <lorebook>';
  expect(wrap(text, { uid: 1 })).toContain(
    '\n<lorebook_notes>a</lorebook_notes> <lorebook-2/> &amp;lt;lorebook_notes> &lt;lorebook>\n',
  );
  expect(strip(wrap(text, { uid: 1 }))).toBe(text);
});
