import { expect, test } from 'vitest';
import { sharedPrefix } from '../../../src/proxy/log/shared-prefix';
import { wrap } from '../../../src/tags';

const [FOG, BELL, MILL] = ['Fog', 'Bell', 'Mill'].map((name, uid) =>
  wrap(name.padEnd(9, '.'), { name, uid }),
);
const messagesOf = (texts) => texts.map((text) => (text.role ? text : { role: 'user', text }));

test.each([
  ['nothing changed', [FOG, 'Hi.'], [FOG, 'Hi.'], 1, []],
  ['only tags and metadata changed', [`<ST_METADATA>{}</ST_METADATA>\n\n${FOG}`], ['Fog......'], 1, []],
  ['a message was added', [FOG, 'A'], [FOG], 0.9, ['2']],
  ['the last message went', [FOG], [FOG, 'A'], 1, [undefined, '2']],
  ['an entry came at the end', [`${FOG}\n${BELL}`, 'A'], [FOG, 'A'], 0.45, ['1 Bell', '1']],
  ['an entry went', [`${FOG}\n${MILL}`, 'A'], [`${FOG}\n${BELL}\n${MILL}`], 0.5, ['1 Mill', '1 Bell']],
  ['the text before the lore changed', [`A${FOG}`], [`B${FOG}`], 0, ['1', '1']],
  ['the text after the lore changed', [`${FOG}A`], [`${FOG}B`], 0.9, ['1', '1']],
  ['a role changed', [FOG, { role: 'system', text: 'A' }], [FOG, 'A'], 0.9, ['2', '2']],
  ['one character in 100,000 changed', ['a'.repeat(100_000)], ['a'.repeat(99_999)], 0.9999, ['1', '1']],
])('where %s', (_, now, before, expected, [here, there]) => {
  const { share, places } = sharedPrefix(messagesOf(now), messagesOf(before));
  expect(share).toBe(expected);
  expect(places.map((place) => place && `${place.message} ${place.entry?.name ?? ''}`.trim())).toEqual([
    here,
    there,
  ]);
});
