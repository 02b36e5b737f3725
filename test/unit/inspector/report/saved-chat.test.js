// What a report keeps of the chat: its states, the hashes by which it knows the messages again, and their sizes.
import { expect, test } from 'vitest';
import { contextUseOf } from '../../../../src/inspector/report/chat/context-use';
import { formerIndexes, inBlocks, printsOf } from '../../../../src/inspector/report/chat/prints';
import { pack, unpack } from '../../../../src/inspector/report/packing';
import { reportFrom, requestAnalysisOf } from '../../../../src/inspector/report/report';
import { AT_ONCE } from '../../../support/scenes/records.js';
import { requestRecord } from '../../../support/scenes/requests.js';

test('5,000 messages of which every other is trimmed are saved in a few lines, without their text', () => {
  const messages = Array.from({ length: 5000 }, (_, at) => ({
    stored: `Secret ${at}. HP 5`,
    given: at % 2 ? `Secret ${at}.` : `Secret ${at}. HP 5`,
  }));
  const prompt = messages.slice(1000).map(({ given }) => given);
  const analysis = requestAnalysisOf(requestRecord({ messages, prompt }), undefined, AT_ONCE);
  const packed = pack(analysis);
  expect([analysis.body.messages.length, packed.rest.length < 800, packed.rest.includes('Secret')]).toEqual([
    4001,
    true,
    false,
  ]);
  expect(reportFrom({}, unpack(packed))).toEqual(reportFrom({}, analysis));
});

const numbers = (count) => Array.from({ length: count }, (_, at) => 7919 * at * at + 1);
const formerOf = (then, now) => {
  const former = formerIndexes(then, printsOf(now));
  return now.map((_, index) => former.get(index));
};

test.each([
  ['stay', [1, 2, 3], [1, 2, 3, 4], [0, 1, 2, undefined]],
  ['are deleted', [1, 2, 3, 4], [2, 4], [1, 3]],
  ['are moved', [1, 2, 3, 4], [1, 3, 2, 4], [0, 2, 1, 3]],
  ['are edited', [1, 2, 3], [1, 9, 3], [0, undefined, 2]],
  ['repeat, after a deletion', [1, 2, 5, 3, 5], [2, 5, 3, 5], [1, 2, 3, 4]],
  ['are gone, and a like one stays', [5, 2, 5], [5, 2], [0, 1]],
])('a report knows its messages again when they %s', (_, then, now, former) => {
  expect(formerOf(printsOf(then), now)).toEqual(former);
});

test('a saved report loses track only of the block in which a message was deleted', () => {
  const former = formerOf(inBlocks(printsOf(numbers(235))), numbers(235).toSpliced(55, 1));
  expect(former).toEqual(
    Array.from({ length: 234 }, (_, at) => (at < 50 ? at : at < 59 ? undefined : at + 1)),
  );
});

test.each([
  ['by its bytes', [], { chat: 3700 }, { prompts: 100, lore: 0, chat: 1000 }],
  [
    "by the tokenizer's rate for the lore",
    [500],
    { lore: 1000, chat: 2000 },
    { prompts: 185, lore: 500, chat: 1000 },
  ],
  ['within the context', [], { chat: 36_630 }, { prompts: 40, lore: 0, chat: 3960 }],
  [
    'up to the context, where it was cut',
    [],
    { chat: 7530, nextMessage: 100 },
    { prompts: 185, lore: 0, chat: 3765 },
  ],
])('the chat is estimated %s', (_, counts, bytes, expected) => {
  const entries = counts.map((tokens) => ({ sent: true, tokens }));
  const use = contextUseOf(
    { entries, contextSize: 4096 },
    { prompts: 370, lore: 0, replyTokens: 96, ...bytes },
  );
  expect(use).toEqual({
    ...Object.fromEntries(
      Object.entries(expected).map(([part, tokens]) => [part, expect.closeTo(tokens, -0.5)]),
    ),
    reply: 96,
  });
});
