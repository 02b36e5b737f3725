import { expect, test } from 'vitest';
import { strip, wrap } from '../../../src/tags';
import { exposeSpeaker, mendPairs } from '../../../src/tags/mend';
import { stripEncoded, stripUncountedFromJson } from '../../../src/tags/uncounted';

const OPENING = '<lorebook name="A" uid="1">';
const pair = (content, more) => wrap(content, { name: 'A', uid: 1, ...more });

// Each row has an entry's template, what follows the entry, and what EJS prints for the two without tags.
test.each([
  ['Fog.<% x -%>', '\nNext.', 'Fog.Next.'],
  ['Fog.<% x -%>\n', '\r\n\nNext.', 'Fog.\nNext.'],
  ['Fog.<% x -%>', ' \nNext.', 'Fog. \nNext.'],
  ['Fog.<% x _%>', ' \t\nNext.', 'Fog.Next.'],
  ['Fog.<% x _%>', '  Next.', 'Fog.Next.'],
])(
  'after %j, the newline that the template ate is given back, and the next one goes',
  (content, next, plain) => {
    const mended = mendPairs(`Before ${OPENING}\nFog.</lorebook>${next}`, () => ({ content }));
    expect([strip(mended), mended.includes(pair('Fog.'))]).toEqual([`Before ${plain}`, true]);
  },
);

test.each([
  ['that is plain', pair('Fog.'), { content: 'Fog.' }],
  ['that eats no newline', pair('Fog.'), { content: 'Fog.<% x %>' }],
  ['that was never run', pair('<% x -%>'), { content: '<% x -%>' }],
  ['that is not ours', `${OPENING}\n\n</lorebook>`, undefined],
])('a pair %s is left alone', (_, text, tagged) => {
  expect(mendPairs(`A\n${text}\n${text}\nB`, () => tagged)).toBe(`A\n${text}\n${text}\nB`);
});

test('a pair whose template printed only whitespace loses its tags', () => {
  expect(mendPairs(`A${OPENING}\n \n</lorebook>B`, () => ({ content: '<% x %> ' }))).toBe('A B');
});

test("a speaker's name is moved out of a pair only at the start of the text", () => {
  expect(exposeSpeaker(`${pair('Bo: Hello.')} More.`, ['Ann', 'Bo'])).toBe(`Bo: ${pair('Hello.')} More.`);
  for (const text of [
    ` ${pair('Bo: Hello.')}`,
    pair('Cy: Hello.'),
    `${OPENING}${pair('Bo: Hi.')}`,
    'Bo: Hi.',
  ])
    expect(exposeSpeaker(text, ['Ann', 'Bo'])).toBe(text);
});

test('uncounted tags come out of the strings of JSON, and any other JSON keeps its spelling', () => {
  const body = (text) => JSON.stringify({ seed: 1, messages: [{ text }, { text: pair('Typed.') }] });
  expect(stripUncountedFromJson(body(pair('Fog.', { counted: 'no' })))).toBe(body('Fog.'));
  const spaced = '{ "text": "It is counted=\\"no\\" here." }';
  expect(stripUncountedFromJson(spaced)).toBe(spaced);
});

test('uncounted tags come out of lore that was put into a prompt as JSON', () => {
  const texts = ['Fog.\nA </lorebook> sign.', 'Rain.'];
  const tagged = texts.map((text) => pair(text, { world: 'Book', counted: 'no' }));
  expect(stripEncoded(JSON.stringify([...tagged, pair('Seen.')]))).toBe(
    JSON.stringify([...texts, pair('Seen.')]),
  );
});
