import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wrap } from '../../../src/tags';
import { withoutEchoes } from '../../../src/tags/echoes';
import { SEEDED } from '../../support/scenes/tag-texts.js';

const OPEN = '<lorebook name="A" uid="1">';
const PAIR = `${OPEN}\nIt sleeps.\n</lorebook>`;

test.each([
  ['a pair', `So.\n${PAIR}\nEnd.`, 'So.\nIt sleeps.\nEnd.'],
  ['a tag left unclosed', `${OPEN}\r\nIt sleeps.`, 'It sleeps.'],
  ['a closing tag alone', 'It sleeps.\n</lorebook> End.', 'It sleeps. End.'],
  ['an opening tag that was cut off', 'So. <lorebook name="Dra', 'So. '],
  ['a closing tag that was cut off', `${OPEN}It sleeps.\n</loreb`, 'It sleeps.'],
  ["the user's own markup around a pair", `<lorebook>${PAIR}</lorebook>`, '<lorebook>It sleeps.</lorebook>'],
  ['a pair after a block of code', `~~~\n${PAIR}\n~~~\n${PAIR}`, `~~~\n${PAIR}\n~~~\nIt sleeps.`],
])('of %s, only the text stays', (_, reply, expected) => {
  expect(withoutEchoes(reply)).toBe(expected);
});

test.each([
  `\`\`\`xml\n${PAIR}\n\`\`\``,
  `\`\`\`\n${PAIR}`,
  `Write \`${OPEN}\`.`,
  '<lorebook_notes>a</lorebook_notes>',
  '<lorebook id="1"/> a < b',
])('%j stays as it is', (reply) => expect(withoutEchoes(reply)).toBe(reply));

test('the text that a Continue goes on from stays, and so does the partner of a tag in it', () => {
  expect(withoutEchoes(PAIR + PAIR, PAIR.length)).toBe(`${PAIR}It sleeps.`);
  expect(withoutEchoes(PAIR, OPEN.length)).toBe(PAIR);
});

test('wherever a reply is stopped, no title is left in it', () => {
  const reply = `One. ${wrap('Two.', { name: 'TITLE', uid: 1, world: 'TITLE' })} Three.`;
  fc.assert(
    fc.property(fc.nat(reply.length), (end) => !withoutEchoes(reply.slice(0, end)).includes('TI')),
    SEEDED,
  );
});
