import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chatPartOf } from '../../../../src/inspector/report/chat/runs';
import { chatStatesIn } from '../../../../src/inspector/report/chat/states';
import { AT_ONCE } from '../../../support/scenes/records.js';
import { requestRecord } from '../../../support/scenes/requests.js';

const BOAT = 'My boat is called Petrel.';
const CARD = 'The card. Go on, she says.';
const partOf = (scene) => chatPartOf(requestRecord({ otherTexts: [CARD], ...scene }), AT_ONCE);
const statesOf = (scene) => chatStatesIn(requestRecord({ otherTexts: [CARD], ...scene })).states.join(' ');

test.each([
  ['all of them', ['One.', 'Two.'], 'Ann: One.\nBo: Two.', 'sent sent', 0],
  ['the last two', ['One.', 'Two.', 'Three.'], 'Two.\nThree.', 'cut sent sent', 1],
  ['none', ['One.', 'Two.'], '', 'cut cut', null],
  ['some of many that are alike', Array(4).fill('So.'), 'So.\nSo.', 'cut cut sent sent', 2],
  [
    '"Continue" at the cut',
    ['One.', 'Continue', 'Two.', 'Continue'],
    'Continue\nTwo.\nContinue',
    'cut sent sent sent',
    1,
  ],
  [
    'no "Continue" at the cut',
    ['One.', 'Continue', 'Two.', 'Continue'],
    'Two.\nContinue',
    'cut cut sent sent',
    2,
  ],
  [
    'a later one that quotes an older',
    [BOAT, 'Go.', `I said: ${BOAT}`],
    `Go.\nI said: ${BOAT}`,
    'cut sent sent',
    1,
  ],
  [
    'a short one that the card has too, at the cut',
    ['One.', 'Go on', 'Two.'],
    'Two.',
    'cut unknown sent',
    null,
  ],
  [
    'the same between two that were cut',
    ['One.', 'Go on', 'Two.', 'Three.'],
    'Three.',
    'cut cut cut sent',
    3,
  ],
  [
    'macros and escapes',
    ['Hi, {{user}}.', '\\{1\\}\r\n\r\nSo.', '{{roll:6}}', 'End.'],
    'Hi, Ann.\n{1}\nSo.\n4\nEnd.',
    'sent sent sent sent',
    0,
  ],
  [
    'nothing but a macro, at the cut',
    ['One.', '{{roll:6}}', 'Three.'],
    '4\nThree.',
    'cut unknown sent',
    null,
  ],
  [
    'all but a hidden one',
    ['One.', { stored: 'Two.', isHidden: true }, 'Three.'],
    'One.\nThree.',
    'sent hidden sent',
    0,
  ],
  [
    'all that an extension has left',
    [{ stored: 'One.', given: undefined }, 'Two.'],
    'Two.',
    'changed sent',
    1,
  ],
  ['a shortened one', [{ stored: 'One. Two.', given: 'One.' }, 'Three.'], 'One.\nThree.', 'changed sent', 0],
  [
    'one with its reasoning',
    [{ stored: 'One.', given: '<think>Hm.</think> One.' }],
    '<think>Hm.</think> One.',
    'sent',
    0,
  ],
  [
    'one that was rewritten in a way that is not known',
    [BOAT, 'Two.', 'Three.'],
    `${BOAT}\nZwei.\nThree.`,
    'sent unknown sent',
    0,
  ],
])('of the messages, a request holds %s', (_, messages, chat, states, oldestMessage) => {
  const scene = { messages, prompt: [CARD, chat] };
  expect([statesOf(scene), partOf(scene).oldestMessage]).toEqual([states, oldestMessage]);
});

test.each([BOAT, { stored: BOAT, given: undefined }, { stored: BOAT, isHidden: true }])(
  'an old message (%j) that an extension brings back is sent',
  (old) => {
    const past = `Past events:\nAnn: ${BOAT}`;
    const scene = { messages: [old, 'Two.', 'Three.', 'Four.'], prompt: [past, 'Four.'], otherTexts: [past] };
    expect(statesOf(scene)).toBe('sent cut cut sent');
  },
);

test('a message that an extension trims in the finished prompt is changed, and one of two alike is unknown', () => {
  const prompt = ['So.', 'A fine name. <b>HP 5</b>', 'So.', 'End.'];
  const scene = { messages: prompt, prompt, request: ['A fine name.', 'So.', 'End.'] };
  expect(statesOf(scene)).toBe('unknown changed unknown sent');
});

test('a chat whose prompt is switched off is left out, and the context is not blamed', () => {
  const setup = { slotsOff: { depth: { cause: 'prompt-off' } } };
  expect(partOf({ messages: ['One.', 'Two.'], prompt: [CARD], setup })).toEqual({
    messages: [{ from: 0, to: 1, state: 'unknown' }],
    oldestMessage: null,
    chatLeftOut: true,
  });
});

test('a context that cannot have been full is not blamed either', () => {
  const scene = { messages: ['One.', 'Two.'], prompt: [CARD, 'Two.'], scan: { share: { context: 4000 } } };
  expect(statesOf(scene)).toBe('unknown sent');
});

test('a regex script is named only if the scripts give what SillyTavern got', () => {
  const script = (scriptName, findRegex) => ({
    scriptName,
    findRegex,
    promptOnly: true,
    placement: [2],
    minDepth: 1,
  });
  const messages = [{ stored: 'A wolf.', given: '' }, { stored: 'A wolf howls.', given: '' }, 'A wolf.'];
  const scripts = [script('Idle', '/bear/'), script('Trim', '/^A wolf./')];
  expect(partOf({ messages, prompt: ['A wolf.'], scripts }).messages).toEqual([
    { from: 0, to: 0, state: 'changed', script: 'Trim' },
    { from: 1, to: 1, state: 'changed' },
    { from: 2, to: 2, state: 'sent' },
  ]);
});

const SHORT = ['Continue', 'Go on', 'No.', 'So', 'Chat'];
const seldom = (...values) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 9 }, fc.constantFrom(...values));
const chats = fc.record({
  messages: fc.array(
    fc.record({
      // Few texts, so that many repeat.
      text: fc.oneof(
        fc.constantFrom(...SHORT),
        ...Array(2).fill(fc.nat(40).map((n) => `Tale ${n}: the wind turned, and we ran for the cove ${n}.`)),
      ),
      before: seldom('hidden', 'blanked', 'shortened', 'removed', 'brought back'),
      after: seldom('trimmed', 'deleted'),
    }),
    { minLength: 1, maxLength: 30, size: 'max' },
  ),
  room: fc.nat(30),
  isEdited: fc.boolean(),
  isOneText: fc.boolean(),
});

/** Builds the request as SillyTavern would, and returns its record with the states that are true of each message. */
function play({ messages, room, isEdited, isOneText }) {
  const all = messages.map(({ text, before, after }, at) => {
    const given =
      before === 'blanked' ? '' : before === 'shortened' ? text.slice(0, -1) : before ? undefined : text;
    const isPlaced = at >= messages.length - room && !!given;
    const final = !isEdited || !after ? given : after === 'trimmed' ? given?.slice(1) : '';
    return {
      stored: text,
      given,
      isHidden: before === 'hidden',
      before,
      isPlaced,
      final,
      hadRoom: at >= messages.length - room,
    };
  });
  const past = all.flatMap(({ before, stored }) =>
    before === 'brought back' ? `Past:\nAnn: ${stored}` : [],
  );
  const promptOf = (field) => {
    const parts = [
      CARD,
      ...past,
      '[Start a new Chat]',
      ...all.flatMap((each) => (each.isPlaced ? `Bo: ${each[field]}` : [])),
    ];
    return isOneText ? [parts.join('\n')] : parts;
  };
  const request = promptOf('final');
  const truths = all.map(({ stored, before, isHidden, isPlaced, final, hadRoom }) => {
    const isWhole = isPlaced && final === stored;
    const isBack = before === 'brought back';
    // A short text stands in many requests by chance, so it counts only where it was put.
    const stands = isWhole || isBack || (stored.length > 7 && request.join().includes(stored));
    const isMissing = !isWhole && !(isBack && stored.length > 7);
    return {
      sent: stands,
      hidden: isHidden,
      cut: isMissing && !isHidden && !hadRoom,
      changed: isMissing && !isHidden && (!!before || (isPlaced && final !== stored)),
      unknown: true,
    };
  });
  return {
    record: requestRecord({ messages: all, prompt: promptOf('given'), request, otherTexts: [CARD, ...past] }),
    truths,
  };
}

test('in random chats that are cut, hidden, edited and repeated, no state is false, and few are unknown', () => {
  const seen = [];
  const isTrue = (chat) => {
    const { record, truths } = play(chat);
    const { states } = chatStatesIn(record);
    seen.push(...states);
    expect(states.filter((state, at) => !truths[at][state])).toEqual([]);
  };
  fc.assert(fc.property(chats, isTrue), { seed: 44, numRuns: 2000 });
  const share = seen.filter((state) => state === 'unknown').length / seen.length;
  if (process.env.RANDOM_SEED)
    console.log(`Of ${seen.length} messages, ${(100 * share).toFixed(1)}% were unknown.`);
  expect([new Set(seen).size, share < 0.05]).toEqual([5, true]);
});
