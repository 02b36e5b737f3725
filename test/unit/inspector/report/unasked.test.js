import { expect, test } from 'vitest';
import { reportBodyOf } from '../../../../src/inspector/report/report';
import { AT_ONCE } from '../../../support/scenes/records.js';
import { requestRecord } from '../../../support/scenes/requests.js';

test.each([
  [
    'a long text inside a prompt',
    'The Petrel lies at the third quay.',
    'So: The Petrel lies at the third quay.',
    true,
  ],
  ['a text with a macro', '{{char}} sails at dawn, they say.', 'Bo sails at dawn, they say.', true],
  ['a short text on a line of its own', 'It rains.', 'Tell.\nIt rains.', true],
  ['a short text inside a sentence', 'It rains.', 'Tell. It rains. So.', undefined],
  ['half of a text', 'The Petrel lies at the third quay.', 'The Petrel lies at the', undefined],
])('an entry that is switched off, with %s', (_, text, sent, inRequest) => {
  const scan = { entries: [{ text, disabled: true }] };
  const { inactive } = reportBodyOf(
    requestRecord({ messages: [], prompt: [sent], scan }),
    undefined,
    AT_ONCE,
  );
  expect(inactive.map((entry) => [entry.reason, entry.inRequest])).toEqual([['disabled', inRequest]]);
});
