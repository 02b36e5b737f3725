import { expect, test } from 'vitest';
import { cutsShort } from '../../../src/proxy/reply/endings';
import { MOST_TEXT } from '../../../src/proxy/reply/part-list';
import { faultIn, ReplyReader } from '../../../src/proxy/reply/reply-reader';

const events = (...values) =>
  values.map((value) => `event: x\r\ndata: ${JSON.stringify(value)}\r\n\r\n`).join('');
const deltas = (...values) =>
  events(...values.map((delta) => ({ choices: [{ index: 0, delta }], usage: null })));

function read(text, step = 7) {
  const reader = new ReplyReader();
  for (let at = 0; at < text.length; at += step) reader.feed(text.slice(at, at + step));
  const { parts, usage, raw } = reader.end();
  return {
    parts: parts.map(({ choice, kind, name, text }) => `${choice} ${kind}${name && ` ${name}`}: ${text}`),
    usage,
    raw,
  };
}

const THREE = ['0 reasoning: Hm, so.', '0 answer: Yes, sir.', '0 tool roll: {"sides":6}'];
const gemini = (...parts) => ({ candidates: [{ content: { role: 'model', parts } }] });
const GEMINI = [
  gemini({ text: 'Hm, so.', thought: true }, { text: 'Yes, ' }),
  {
    ...gemini({ text: 'sir.' }, { functionCall: { name: 'roll', args: { sides: 6 } } }),
    usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 4, cachedContentTokenCount: 7 },
  },
];
const USAGE = {
  usage: { prompt_tokens: 9, completion_tokens: 4, prompt_tokens_details: { cached_tokens: 7 } },
};
const RESPONSE = {
  object: 'response',
  status: 'completed',
  error: null,
  output: [
    { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm, so.' }] },
    { type: 'message', content: [{ type: 'output_text', text: 'Yes, sir.' }] },
    { type: 'function_call', name: 'roll', arguments: '{"sides":6}' },
  ],
  usage: { input_tokens: 9, output_tokens: 4, input_tokens_details: { cached_tokens: 7 } },
};

test.each([
  ['a reply of the Responses API', JSON.stringify(RESPONSE)],
  [
    'a stream of the Responses API',
    events(
      { type: 'response.created', response: { status: 'in_progress', output: [], usage: null } },
      { type: 'response.reasoning_summary_text.delta', output_index: 0, delta: 'Hm, so.' },
      { type: 'response.reasoning_summary_text.done', output_index: 0, text: 'Hm, so.' },
      { type: 'response.output_text.delta', output_index: 1, delta: 'Yes, ' },
      { type: 'response.output_text.delta', output_index: 1, delta: 'sir.' },
      { type: 'response.output_text.done', output_index: 1, text: 'Yes, sir.' },
      { type: 'response.output_item.added', output_index: 2, item: { name: 'roll', arguments: '' } },
      { type: 'response.function_call_arguments.delta', output_index: 2, delta: '{"sides":6}' },
      { type: 'response.output_item.done', output_index: 2, item: RESPONSE.output[2] },
      { type: 'response.completed', response: RESPONSE },
    ),
  ],
  [
    'an OpenAI stream',
    `: keep alive\n\n${deltas(
      { role: 'assistant', content: null, reasoning_content: 'Hm, ' },
      { reasoning: 'so', reasoning_details: [{ type: 'reasoning.text', text: 'so' }] },
      { reasoning_details: [{ summary: '.' }, { data: 'encrypted' }] },
      { content: 'Yes, ' },
      { content: 'sir.', tool_calls: [{ index: 0, function: { name: 'roll', arguments: '{"sid' } }] },
      { tool_calls: [{ index: 0, function: { arguments: 'es":6}' } }] },
    )}${events({ choices: [], ...USAGE })}data: [DONE]\n\n`,
  ],
  [
    'an OpenAI reply',
    `\n\n${JSON.stringify({ choices: [{ message: { reasoning_content: 'Hm, so.', content: 'Yes, sir.', tool_calls: [{ function: { name: 'roll', arguments: '{"sides":6}' } }] } }], ...USAGE }, null, 2)}`,
  ],
  [
    'a Claude stream',
    events(
      {
        type: 'message_start',
        message: { content: [], usage: { input_tokens: 9, cache_read_input_tokens: 7, output_tokens: 1 } },
      },
      { index: 0, delta: { type: 'thinking_delta', thinking: 'Hm, so.' } },
      { index: 0, delta: { type: 'signature_delta', signature: 'abc' } },
      { index: 1, content_block: { type: 'text', text: '' } },
      { index: 1, delta: { type: 'text_delta', text: 'Yes, sir.' } },
      { index: 2, content_block: { type: 'tool_use', name: 'roll', input: {} } },
      { index: 2, delta: { partial_json: '{"sides"' } },
      { index: 2, delta: { partial_json: ':6}' } },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage: { output_tokens: 4 } },
    ),
  ],
  [
    'a Claude reply',
    JSON.stringify({
      content: [
        { type: 'thinking', thinking: 'Hm, so.' },
        { type: 'text', text: 'Yes, sir.' },
        { type: 'tool_use', name: 'roll', input: { sides: 6 } },
      ],
      usage: { input_tokens: 9, cache_read_input_tokens: 7, output_tokens: 4 },
    }),
  ],
  ['a Gemini stream', events(...GEMINI)],
  ['a Gemini array', JSON.stringify(GEMINI, null, 1)],
])('%s is set apart, with its usage and no raw text', (_, text) => {
  expect(read(text)).toEqual({ parts: THREE, usage: { input: 9, output: 4, cached: 7 }, raw: undefined });
});

test.each([
  [
    'Ollama',
    '{"response":"Yes, "}\n{"response":"sir.","prompt_eval_count":9,"eval_count":4}\n',
    { input: 9, output: 4 },
  ],
  [
    'llama.cpp',
    events({ content: 'Yes, sir.', tokens_evaluated: 9, tokens_predicted: 4 }),
    { input: 9, output: 4 },
  ],
  [
    "llama.cpp's chat stream",
    events({
      choices: [{ delta: { content: 'Yes, sir.' } }],
      timings: { cache_n: 7, prompt_n: 2, predicted_n: 4 },
    }),
    { input: 9, output: 4, cached: 7 },
  ],
  [
    'a llama.cpp that does not say how much was cached',
    events({ choices: [{ delta: { content: 'Yes, sir.' } }], timings: { prompt_n: 2, predicted_n: 4 } }),
    { output: 4 },
  ],
  [
    'Moonshot',
    events({
      choices: [
        {
          delta: { content: 'Yes, sir.' },
          usage: { prompt_tokens: 9, completion_tokens: 4, cached_tokens: 7 },
        },
      ],
    }),
    { input: 9, output: 4, cached: 7 },
  ],
  [
    'Groq',
    events({ choices: [{ delta: { content: 'Yes, sir.' } }], x_groq: USAGE }),
    { input: 9, output: 4, cached: 7 },
  ],
  ['KoboldAI', '{"results":[{"text":"Yes, sir."}]}', {}],
  ['KoboldCpp', events({ token: 'Yes, ' }, { token: 'sir.' }).trimEnd(), {}],
])('the words of %s are found', (_, text, usage) => {
  expect(read(text)).toEqual({ parts: ['0 answer: Yes, sir.'], usage, raw: undefined });
});

test('each choice stands alone', () => {
  const text = events(
    ...[
      [1, 'B'],
      [0, 'A'],
      [1, 'b'],
    ].map(([index, text]) => ({ choices: [{ index, text }] })),
  );
  expect(read(text).parts).toEqual(['0 answer: A', '1 answer: Bb']);
});

test.each(['Bad Gateway', '<html></html>', '{"unheard":"of"}', `${deltas({ content: 'Once' })}data: {"cho`])(
  'what was not understood is shown as it came: %j',
  (text) => {
    expect(read(text).raw).toEqual({ text, cut: false });
  },
);

test('reasoning past the cap costs neither the answer nor the usage', () => {
  const long = 'x'.repeat(MOST_TEXT / 2 + 1);
  const reader = new ReplyReader();
  reader.feed(
    deltas({ reasoning: long }, { reasoning: long }, { content: long }, { content: long }) + events(USAGE),
  );
  const { parts, usage } = reader.end();
  expect(parts.map(({ kind, text, size }) => [kind, text.length, size > MOST_TEXT])).toEqual([
    ['reasoning', MOST_TEXT, true],
    ['answer', MOST_TEXT, true],
  ]);
  expect(usage.output).toBe(4);
});

test.each([
  [
    'length',
    true,
    events({ choices: [{ finish_reason: null }] }, { choices: [{ finish_reason: 'length' }] }),
  ],
  ['stop', false, '{"choices":[{"finish_reason":"stop","stop_reason":"User:"}]}'],
  ['stop, content_filter', true, '{"choices":[{"finish_reason":"stop"},{"finish_reason":"content_filter"}]}'],
  ['max_tokens', true, events({ type: 'message_delta', delta: { stop_reason: 'max_tokens' } })],
  ['insufficient_system_resource', true, '{"choices":[{"finish_reason":"insufficient_system_resource"}]}'],
  ['MALFORMED_FUNCTION_CALL', true, '{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL"}]}'],
  ['STOP', false, '{"candidates":[{"finishReason":"STOP"}]}'],
  ['tool_calls', false, '{"choices":[{"finish_reason":"tool_calls"}]}'],
  ['eos', false, events({ content: '', stop: true, stop_type: 'eos' })],
  ['end_turn', false, '{"content":[],"stop_reason":"end_turn"}'],
  ['SAFETY', true, events({ candidates: [{ finishReason: 'SAFETY' }] })],
  ['PROHIBITED_CONTENT', true, '{"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"}}'],
  ['length', true, '{"response":"a"}\n{"done":true,"done_reason":"length"}\n'],
  ['limit', true, events({ content: '', stop: true, stop_type: 'limit' })],
  ['completed', false, JSON.stringify(RESPONSE)],
  [
    'max_output_tokens',
    true,
    events({
      type: 'response.incomplete',
      response: { incomplete_details: { reason: 'max_output_tokens' } },
    }),
  ],
])('a reply that ended with %s is known to be cut short or not (%s)', (ending, isCut, text) => {
  const reader = new ReplyReader();
  reader.feed(text);
  expect([reader.end().ending, cutsShort(ending)]).toEqual([ending, isCut]);
});

test("KoboldCpp's counts are read from its result", () => {
  const reader = new ReplyReader();
  reader.feed('{"results":[{"text":"Hi.","prompt_tokens":90,"completion_tokens":2}]}');
  expect(reader.end().usage).toEqual({ input: 90, output: 2 });
});

const ONCE = deltas({ content: 'Once' });
const OVERLOADED = { error: { code: 503, message: 'Overloaded.', status: 'UNAVAILABLE' } };

test.each([
  ['an empty object as its error', false, '{"choices":[{"text":"Hi."}],"error":{}}'],
  ['an empty list as its error', false, '{"choices":[{"text":"Hi.","error":[]}],"error":[]}'],
  ['an error with nothing in its fields', false, '{"content":"Hi.","error":{"code":0,"message":""}}'],
  ['an answer that quotes an error', false, deltas({ content: `\n${JSON.stringify(OVERLOADED)}\n` })],
  ['an error event with no detail', true, events({ type: 'error', error: {} })],
  ["Gemini's bare error on one line", true, ONCE + JSON.stringify(OVERLOADED)],
  ["Gemini's bare error on several lines", true, `${ONCE}${JSON.stringify(OVERLOADED, null, 2)}\n`],
  ['a bare error between events', true, `${ONCE}${JSON.stringify(OVERLOADED)}\n${ONCE}`],
  ["Mistral's ending", true, ONCE + events({ choices: [{ finish_reason: 'error' }] })],
])('a reply with %s is a fault: %s', (_, isFault, text) => {
  const reader = new ReplyReader();
  reader.feed(text);
  expect(faultIn(reader.end(), 200)).toBe(isFault ? 'the reply holds an error' : undefined);
});

test.each([
  [{ usage: { output_tokens_details: { thinking_tokens: 5 } } }, { reasoning: 5 }],
  [{ ...RESPONSE, usage: { input_tokens_details: { cache_write_tokens: 6 } } }, { cache_write: 6 }],
])('the usage in %j is read', (reply, usage) => {
  expect(read(JSON.stringify(reply)).usage).toEqual(usage);
});

const beside = (more) =>
  JSON.stringify({ choices: [{ message: { content: 'Hi.', annotations: [], ...more } }] });
const DATA = 'QUJD'.repeat(250);

test.each([
  [
    'tool draw: A cat.',
    beside({ tool_calls: [{ type: 'custom', custom: { name: 'draw', input: 'A cat.' } }] }),
  ],
  ['tool roll: {}', beside({ function_call: { name: 'roll', arguments: '{}' } })],
  ['other images: ', beside({ images: [{ image_url: { url: DATA } }] })],
  ['other mcp: ', beside({ tool_calls: [{ type: 'mcp', mcp: DATA }] })],
  [
    'other audio: ',
    deltas({ content: 'Hi.' }, { audio: { data: DATA.slice(500) } }, { audio: { data: DATA.slice(500) } }),
  ],
  [
    'other inlineData: ',
    events(
      gemini(
        { text: 'Hi.' },
        { thoughtSignature: 'x', inlineData: { data: DATA } },
        { thoughtSignature: 'x' },
      ),
    ),
  ],
  [
    'other redacted_thinking: ',
    JSON.stringify({ content: [{ text: 'Hi.' }, { type: 'redacted_thinking', data: DATA }] }),
  ],
  [
    'other image_generation_call: ',
    JSON.stringify({
      object: 'response',
      output: [
        { type: 'message', content: [{ text: 'Hi.' }] },
        { type: 'image_generation_call', result: DATA },
      ],
    }),
  ],
  [
    'other image_generation_call: ',
    events(
      { type: 'response.output_text.delta', delta: 'Hi.' },
      { type: 'response.output_item.done', item: { type: 'image_generation_call', result: DATA } },
    ),
  ],
])('beside an answer, "%s" is not lost', (part, text) => {
  expect(read(text).parts.toSorted()).toEqual(['0 answer: Hi.', `0 ${part}`]);
  const reader = new ReplyReader();
  reader.feed(text);
  for (const { size } of reader.end().parts.filter(({ kind }) => kind === 'other'))
    expect(size).toBeGreaterThan(DATA.length);
});
