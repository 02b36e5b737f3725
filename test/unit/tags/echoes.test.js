import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copiesOf, withoutEchoes } from '../../../src/tags/echoes';
import { SEEDED } from '../../support/scenes/tag-texts.js';

const OPEN = '<lorebook name="A &amp; B" uid="1" world="Book">';
const CLOSE = '</lorebook>';
const PAIR = `${OPEN}\nIt sleeps.\n${CLOSE}`;
const cleaned = (reply, text = '', open = []) => withoutEchoes(reply, copiesOf([OPEN]), { text, open });
const clean = (reply, before) => cleaned(reply, before).whole;

test.each([
  ['a pair', `So.\n${PAIR}\nEnd.`, 'So.\nIt sleeps.\nEnd.'],
  ['an empty pair', `${OPEN}\n${CLOSE}End.`, 'End.'],
  ['a tag left unclosed', `${OPEN}\r\nIt sleeps.`, 'It sleeps.'],
  ['a tag without its uid or its escapes', `<lorebook name="A & B">It sleeps.${CLOSE}`, 'It sleeps.'],
  ['an opening tag that was cut off', 'So. <lorebook name="A &a', 'So. '],
  ['a closing tag that was cut off', `${OPEN}It sleeps.\n</loreb`, 'It sleeps.'],
  ["a pair around the model's own markup, cut off", `${OPEN}<lore>A mill.</lore`, '<lore>A mill.</lore'],
  ["the user's own markup around a pair", `<lorebook>${PAIR}${CLOSE}`, `<lorebook>It sleeps.${CLOSE}`],
  ['a pair after a block of code', `\`\`\`\n${PAIR}\n\`\`\`\n${PAIR}`, `\`\`\`\n${PAIR}\n\`\`\`\nIt sleeps.`],
  [
    'a pair that mentions an opening tag',
    `${OPEN}\nSee a <lorebook> tag.\n${CLOSE}`,
    'See a <lorebook> tag.',
  ],
  ['the same on one line', `${OPEN}See a <lorebook> tag.${CLOSE}`, 'See a <lorebook> tag.'],
  ['the same with no spaces', `${OPEN}\n一个<lorebook>标签\n${CLOSE}`, '一个<lorebook>标签'],
  ['a pair that ends in that mention', `${OPEN}\nWrite <lorebook>\n${CLOSE}`, 'Write <lorebook>'],
  ['a pair that talks of its end', `${OPEN}\nEnd with ${CLOSE}, so.\n${CLOSE}`, `End with ${CLOSE}, so.`],
  ['a pair after tildes', `Welcome back~~~\n${PAIR}`, 'Welcome back~~~\nIt sleeps.'],
  ['a pair between stray backticks', `I don\`t. ${PAIR} It\`s dark`, 'I don`t. It sleeps. It`s dark'],
  ['a pair that mentions a closing tag', `${OPEN}Write \`${CLOSE}\`.${CLOSE}`, `Write \`${CLOSE}\`.`],
])('of %s, only the text stays', (_, reply, expected) => {
  expect(clean(reply)).toBe(expected);
});

test.each([
  '(OOC: each begins <lorebook name="…" and then a number.) Mara pushes the ferry off.',
  'What is <lorebook name="A &amp; B" for? I wrote this by hand',
  `(OOC: each ends with ${CLOSE}, yes.)`,
  '<lore>The mill burned.</lore',
  'So. <lorebook name=',
  `<lorebook name="The weir" uid="41">\nA draft.\n${CLOSE}`,
  `<lorebook name="A &amp; B" uid="2">Another uid.${CLOSE}`,
  `<lorebook name="A &amp; B" uid="1" note="Words of its own">So.${CLOSE}`,
  `\`\`\`xml\n${PAIR}\n\`\`\``,
  `\`\`\`\n${PAIR}`,
  `Write \`${OPEN}\`, or \`${OPEN}a${CLOSE}\`.`,
  '<lorebook_notes>a</lorebook_notes> <lorebook id="1"/> a < b',
])('%j stays as it is', (reply) => expect(clean(reply)).toBe(reply));

test('a reply may close a tag or a fence that the text before it opened', () => {
  expect(clean(`It sleeps.\n${CLOSE}`, `${OPEN}\n`)).toBe(`It sleeps.\n${CLOSE}`);
  expect(clean(`${PAIR}\n\`\`\`\n${PAIR}`, '```\n')).toBe(`${PAIR}\n\`\`\`\nIt sleeps.`);
});

test('a Continue loses the closing tag of a copy that the reply before it left open, and no other', () => {
  const continued = (...replies) =>
    replies.reduce(
      ({ text, open }, reply) => {
        const next = cleaned(reply, text, open);
        return { text: text + next.whole, open: next.open };
      },
      { text: '', open: [] },
    ).text;
  expect(continued(`${OPEN}\nIt`, ' sle', `eps.\n${CLOSE} So.`, `\n${CLOSE}`)).toBe(
    `It sleeps. So.\n${CLOSE}`,
  );
  expect(continued(`${OPEN}\nIt sleeps.\n</loreb`, CLOSE)).toBe('It sleeps.');
  expect(continued(`${OPEN}\nIt`, ` ends with ${CLOSE}, yes.`)).toBe(`It ends with ${CLOSE}, yes.`);
  expect(continued(`${OPEN}\nSo.\n<lorebook>\nOwn`, `.\n${CLOSE}\n${CLOSE}`)).toBe(
    `So.\n<lorebook>\nOwn.\n${CLOSE}`,
  );
  expect(continued(`${PAIR}\n<lorebook>\nOwn`, `.\n${CLOSE}`)).toBe(`It sleeps.\n<lorebook>\nOwn.\n${CLOSE}`);
});

const PROSE = ['The ferry. ', 'don`t ', '~~~ ', 'a < b ', '<lore>x</lore> ', '龍😀 ', 'a\n\nb '];
const LOOKALIKES = [
  '<lorebook name="…" and so ',
  `<lorebook name="Weir" uid="41">\nDraft.\n${CLOSE} `,
  `<lorebook>Own.${CLOSE} `,
  `\`${OPEN}\` `,
];
const staying = (texts) => fc.constantFrom(...texts).map((text) => [{ text }]);
const echoed = fc
  .tuple(fc.constantFrom(OPEN, '<lorebook name="A & B">'), staying([...PROSE, ...LOOKALIKES]))
  .map(([tag, inside]) => [{ text: `${tag}\n`, goes: true }, ...inside, { text: `\n${CLOSE}`, goes: true }]);
const replies = fc
  .array(fc.oneof(staying([...PROSE, ...LOOKALIKES, `${CLOSE} `]), echoed), { maxLength: 8 })
  .map((all) => all.flat());
const textOf = (parts) => parts.map(({ text }) => text).join('');
const wordsOf = (parts) => textOf(parts.filter(({ goes }) => !goes));

test('of a whole reply, the tags that were sent go with their newlines, and nothing else', () => {
  fc.assert(
    fc.property(replies, (parts) => clean(textOf(parts)) === wordsOf(parts)),
    SEEDED,
  );
});

test('wherever a reply is cut, all before the cut piece is as in the whole reply, and no title of ours is left', () => {
  const isSound = (parts, at, length) => {
    const { text = '', goes } = parts[at % (parts.length || 1)] ?? {};
    const whole = parts.slice(0, at % (parts.length || 1));
    const cut = text.slice(0, length % (text.length + 1));
    const cleaned = clean(textOf(whole) + cut);
    const end = cleaned.slice(wordsOf(whole).length);
    expect(cleaned).toBe(wordsOf(whole) + end);
    expect(cut.startsWith(end)).toBe(true);
    // What goes of the cut piece is a start that a tag of ours has too.
    const lost = cut.slice(end.length).replace(/^\n|\n$/, '');
    expect([...copiesOf([OPEN]), CLOSE].some((tag) => tag.startsWith(lost))).toBe(true);
    if (goes) expect(end).not.toContain('"');
  };
  fc.assert(fc.property(replies, fc.nat(), fc.nat(), isSound), SEEDED);
});

const ANY_PIECE = [
  OPEN,
  OPEN,
  CLOSE,
  CLOSE,
  '<lorebook>',
  '```',
  '`',
  '\n',
  '\n',
  '\r',
  '<',
  '>',
  ' ',
  '"',
  'a',
];
const anyReply = fc.array(fc.constantFrom(...ANY_PIECE), { maxLength: 12 }).map((parts) => parts.join(''));

test("for any reply and any cuts, each step's text begins with the last step's, and only a tag's start is held back", () => {
  const isSound = (reply, isInPair) => {
    const open = isInPair ? [{ isOurs: true, isBlock: true }] : [];
    let delivered = '';
    for (let length = 0; length <= reply.length; length++) {
      const { settled, whole } = cleaned(reply.slice(0, length), '', open);
      if (!settled.startsWith(delivered) || !whole.startsWith(settled)) return false;
      const held = whole.slice(settled.length).replace(/^\r?\n?/, '');
      if (![OPEN, CLOSE].some((tag) => tag.startsWith(held))) return false;
      delivered = settled;
    }
    return true;
  };
  fc.assert(fc.property(anyReply, fc.boolean(), isSound), { ...SEEDED, numRuns: 2000 });
});
