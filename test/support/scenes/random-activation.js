// Books that use every setting of activation.
import fc from 'fast-check';
import { rarely, record, sometimes } from './random-scenes.js';

const WORDS = [
  'ant',
  'Ant',
  'ants',
  'bee',
  'beech',
  'cat',
  'dog',
  'elk',
  'fox',
  'red fox',
  'gnu',
  'hen',
  'İbis',
  '龍',
  'jay-bird',
  'kid',
  'lynx',
  'mole',
  'newt',
  'owl',
  'pig',
];
const ODD_KEYS = [
  '/\\bant\\b/i',
  '/^\\x01User: \\w+ bee/',
  '/cat|dog/g',
  '/fox[',
  '{{char}}',
  '{{user}}: ant',
  '{{getvar::v}}',
  ' elk ',
  '',
  'absent',
  'nowhere',
];

const often = (...values) => sometimes(fc.constantFrom(...values));
const seldom = (...values) => rarely(rarely(fc.constantFrom(...values)));
const now = (...values) => rarely(fc.constantFrom(...values));
const sentence = (maxLength) =>
  fc.array(fc.constantFrom(...WORDS), { maxLength }).map((words) => `${words.join(' ')}.`);
const keys = (minLength) => fc.array(fc.constantFrom(...WORDS, ...ODD_KEYS), { minLength, maxLength: 3 });

const entry = record({
  position: fc.constant(0),
  content: fc
    .tuple(seldom('@@activate\n', '@@dont_activate\n'), sentence(1))
    .map(([decorator = '', text]) => decorator + text),
  key: fc.oneof({ arbitrary: keys(1), weight: 12 }, fc.constant([])),
  keysecondary: rarely(keys(1)),
  selectiveLogic: often(0, 1, 2, 3),
  selective: seldom(false),
  constant: seldom(true),
  vectorized: seldom(true),
  disable: seldom(true),
  order: often(1, 50, 200),
  probability: now(30, 70),
  ignoreBudget: seldom(true),
  caseSensitive: now(true, false),
  matchWholeWords: now(true, false),
  scanDepth: now(0, 1, 3, 6),
  excludeRecursion: now(true),
  preventRecursion: often(true),
  delayUntilRecursion: seldom(true, 1, 2, 3),
  group: now('one', 'two', 'three', 'four', 'five', 'six', 'one, seven'),
  groupOverride: seldom(true),
  groupWeight: now(1, 500),
  useGroupScoring: now(true, false),
  sticky: now(1, 3, 5),
  cooldown: now(2, 5),
  delay: seldom(3, 6, 20),
  triggers: seldom(['swipe'], ['normal', 'continue'], ['quiet']),
  characterFilter: seldom(
    { names: ['default_Seraphina'] },
    { names: ['default_Seraphina'], isExclude: true },
    { names: ['Zed'] },
    { tags: ['none'] },
  ),
  matchCharacterDescription: now(true),
  matchCharacterPersonality: seldom(true),
  matchScenario: seldom(true),
  matchPersonaDescription: seldom(true),
  matchCreatorNotes: seldom(true),
});

export const ENTRIES_PER_SCENE = 40;

export const randomActivation = record({
  entries: fc.array(entry, { minLength: ENTRIES_PER_SCENE, maxLength: ENTRIES_PER_SCENE }),
  forced: fc.array(fc.nat(ENTRIES_PER_SCENE - 1), { maxLength: 1 }),
  chat: fc.array(fc.oneof({ arbitrary: sentence(3), weight: 5 }, record({ hidden: sentence(3) })), {
    minLength: 1,
    maxLength: 7,
  }),
  note: sentence(2),
  scanNote: fc.boolean(),
  card: record({ description: sentence(2), personality: sentence(1), scenario: sentence(1) }),
  cardData: record({ creator_notes: sentence(1) }),
  power: record({ persona_description: sentence(1) }),
  regex: fc.subarray([{ findRegex: '/cat/g', replaceString: 'owl', placement: [1, 2] }]),
  dice: fc.integer({ min: 1_000_000, max: 2_000_000_000 }),
  worldInfo: record({
    world_info_depth: often(0, 1, 3, 4),
    world_info_recursive: now(false),
    world_info_budget_cap: now(10, 30),
    world_info_max_recursion_steps: now(1, 2, 3),
    world_info_min_activations: now(10, 25),
    world_info_min_activations_depth_max: now(4),
    world_info_include_names: now(false),
    world_info_case_sensitive: now(true),
    world_info_match_whole_words: often(true),
    world_info_use_group_scoring: now(true),
  }),
  steps: fc
    .tuple(sentence(3), sentence(3), fc.constantFrom('normal', 'normal', 'swipe', 'continue', 'quiet'))
    .map(([first, second, type]) => [{ say: first }, { say: second, type }]),
});

/** The same scenes with no dice, more timed effects, notes that come and go, and macros that read the chat. */
export const randomWithoutChance = fc
  .tuple(
    randomActivation,
    fc.integer({ min: 1, max: 3 }),
    sentence(2),
    sentence(2),
    fc.array(sentence(3), { minLength: 4, maxLength: 4 }),
  )
  .map(([scene, interval, own, zeds, said]) => {
    const entries = scene.entries.map((each, uid) => ({
      ...each,
      probability: 100,
      groupOverride: true,
      position: uid % 10 ? 0 : 2,
      content: `${each.content} <${uid}>${['', ' {{lastUserMessage}}', ' {{char}}'][uid % 8] ?? ''}`,
    }));
    return {
      ...scene,
      books: { Book: entries.slice(0, 30), Own: entries.slice(30, 35), Zeds: entries.slice(35) },
      bound: { members: { Seraphina: 'Own', Zed: 'Zeds' } },
      metadata: { note_interval: interval },
      characterNotes: { Seraphina: own, Zed: zeds },
      said,
    };
  });

/** Each entry of those scenes has its number in its text. These are the numbers in a text, in rising order. */
export const marksIn = (text) =>
  Array.from(text.matchAll(/<(\d+)>/g), ([, mark]) => Number(mark)).sort((a, b) => a - b);
