import { expect, test } from 'vitest';
import { comparableOf } from '../../../../src/inspector/report/comparable';
import { reportBodyOf } from '../../../../src/inspector/report/report';
import { requestRecord } from '../../../support/scenes/requests.js';

const CARD = 'The card, which says at some length who Bo is, and where he lives.';

test.each([
  ['prompts', [`Monday. ${CARD}`, 'One.', 'Two.', 'Three.']],
  ['chat-start', [CARD, 'Two.', 'Three.']],
  ['chat', [CARD, 'One.', 'Two.', 'Three.']],
])('a first difference that is in no entry is placed in: %s', (endsIn, prompt) => {
  for (const join of [(texts) => texts, (texts) => [texts.join('\n')]]) {
    const previous = requestRecord({ messages: ['One.', 'Two.'], prompt: join([CARD, 'One.', 'Two.']) });
    const current = requestRecord({ messages: ['One.', 'Two.', 'Three.'], prompt: join(prompt) });
    expect(reportBodyOf(current, comparableOf(previous)).sharedPrefix).toMatchObject({
      endsAt: null,
      endsIn,
    });
  }
});
