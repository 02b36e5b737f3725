import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Needles } from '../../../src/lore/needles';
import { SEEDED } from '../../support/scenes/tag-texts.js';

const text = (maxLength) =>
  fc.string({ unit: fc.constantFrom('a', 'b', '\n', '龍', '😀'), maxLength, size: 'max' });

test('one reading finds what a search for each needle would', () => {
  fc.assert(
    fc.property(fc.array(text(4)), text(40), (needles, haystack) => {
      const placesOf = (needle) =>
        [...Array(haystack.length).keys()].filter((at) => haystack.startsWith(needle, at));
      const expected = needles
        .filter((needle) => needle && haystack.includes(needle))
        .map((needle) => [needle, placesOf(needle)]);
      expect(new Needles(needles).findIn(haystack)).toEqual(new Map(expected));
    }),
    SEEDED,
  );
});
