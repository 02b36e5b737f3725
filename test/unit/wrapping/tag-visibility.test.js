import { beforeEach, expect, test } from 'vitest';
import { TagVisibility } from '../../../src/wrapping/unsaved/tag-visibility';
import { Tracker } from '../../../src/wrapping/generation/tracker';

let generations, visibility;
const shown = () => ({ prompts: visibility.inPrompts, outlets: visibility.inOutlets });
const [BOTH, NEITHER, NO_OUTLETS] = [
  [true, true],
  [false, false],
  [true, false],
].map(([prompts, outlets]) => ({ prompts, outlets }));

function build(kind, { wrapped = true, prompt } = {}) {
  generations.start(kind, 'normal', { quiet_prompt: prompt });
  generations.storeLore({ wrapped, built: [{}] }, kind !== 'dry');
  visibility.buildResumed();
}

beforeEach(() => {
  generations = new Tracker();
  visibility = new TagVisibility(generations);
});

test('tags show only to a build whose scan was wrapped', () => {
  expect(shown()).toEqual(NEITHER);
  build('real', { wrapped: false });
  expect(shown()).toEqual(NEITHER);
  build('real');
  expect(shown()).toEqual(BOTH);
});

test.each([
  ['its prompt is built', () => generations.finish(['Prompt.'], false), NEITHER],
  ['Stop is pressed, or the chat is left', () => generations.abandonAll(), NEITHER],
  ['it fails, and so only falls silent', () => visibility.buildPaused(), NO_OUTLETS],
  [
    'it fails, and the next one is built',
    () => (build('real'), generations.finish(['Prompt.'], false)),
    NEITHER,
  ],
  ['another starts', () => generations.start('dry', 'normal', {}), NO_OUTLETS],
  ['a scan begins', () => visibility.scanBegan(), NO_OUTLETS],
  ['a scan has come and gone', () => (visibility.scanBegan(), visibility.scanEnded()), BOTH],
  ['a dry run has come and gone', () => (build('dry'), generations.finish(['Prompt.'], true)), BOTH],
  [
    'a quiet one has come and gone',
    () => (build('quiet', { prompt: 'Sum up.' }), generations.finish(['Sum up.'], false)),
    BOTH,
  ],
])('in a real generation, when %s', (_, happen, expected) => {
  build('real');
  happen();
  expect(shown()).toEqual(expected);
});

test('one that was stopped before its scan shows nothing when it builds', () => {
  generations.start('real', 'normal', {});
  generations.abandonAll();
  generations.storeLore({ wrapped: true, built: [{}] }, true);
  visibility.buildResumed();
  expect(shown()).toEqual(NEITHER);
});

test('one that ended before its scan costs the next real one no tags', () => {
  generations.start('quiet', 'quiet', {});
  build('real');
  expect(shown()).toEqual(BOTH);
});

test("a command's macros get bare outlets, even nested ones, and an error in them leaves no trace", () => {
  build('real');
  expect(visibility.duringCommand(() => [visibility.duringCommand(shown), shown()])).toEqual([
    NO_OUTLETS,
    NO_OUTLETS,
  ]);
  expect(() => visibility.duringCommand(() => JSON.parse(''))).toThrow();
  expect(shown()).toEqual(BOTH);
});

test('dry runs that fail do not pile up', () => {
  for (let count = 0; count < 100; count++) build('dry');
  expect(generations.building.length).toBeLessThan(10);
});
