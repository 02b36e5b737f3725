import { expect, test } from 'vitest';
import { textOf } from '../../../src/proxy/log/message-text';

const CALL = '[tool call: roll] {"sides":6}';
const AS_TEXT = { name: 'roll', arguments: '{"sides":6}' };

test.each([
  [CALL, { content: [{ type: 'tool_use', id: 'a', name: 'roll', input: { sides: 6 } }] }],
  [CALL, { content: null, tool_calls: [{ id: 'a', type: 'function', function: AS_TEXT }] }],
  [CALL, { function_call: AS_TEXT }],
  [CALL, { parts: [{ functionCall: { name: 'roll', args: { sides: 6 } } }] }],
  [CALL, { type: 'function_call', call_id: 'a', ...AS_TEXT }],
  [
    'Hi.\n\n[hologram, 29 characters]',
    {
      content: [
        { type: 'text', text: 'Hi.' },
        { type: 'hologram', depth: 3 },
      ],
    },
  ],
  [
    '[tool_result, 38 characters]\n\nSix',
    { content: [{ type: 'tool_result', content: 'Six', cache_control: {} }] },
  ],
  [
    'Hi.',
    { role: 'user', name: 'Ann', content: [{ type: 'text', text: 'Hi.', cache_control: { ttl: '5m' } }] },
  ],
])('%j is the text of %j', (text, message) => {
  expect(textOf(message)).toBe(text);
});

test('two images of one size read differently', () => {
  const [one, other] = ['QUJD', 'QUJE'].map((data) => textOf({ parts: [{ inlineData: { data } }] }));
  expect(one).toContain('[inlineData]\n\n[image or other data, 4 bytes]');
  expect(other).not.toBe(one);
});

test.each([
  { cache_control: { type: 'ephemeral', ttl: '1h' } },
  { prompt_cache_breakpoint: { mode: 'explicit' } },
])('the cache mark %j is no part of a message', (mark) => {
  const marked = (more) =>
    textOf({
      content: [
        { type: 'text', text: 'Hi.', ...more },
        { type: 'file', ...more },
      ],
    });
  expect(marked(mark)).toBe(marked({}));
});
