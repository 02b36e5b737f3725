// Books, notes and cards that are full of macros. No entry rests on a roll of its own.
import fc from 'fast-check';
import { rarely, record, sometimes } from './random-scenes.js';

const word = fc.constantFrom(
  ...'ant bee cat dog elk fox gnu hen ibis jay kid lynx mole newt owl pig'.split(' '),
);
const variable = fc.constantFrom('m', 'n', 'hp');
const made = (template, ...parts) => fc.tuple(...parts).map((values) => template(...values));

const unknowable = fc.oneof(
  made((a, b) => `{{random::${a}::${b}}}`, word, word),
  made((name, a, b) => `{{setvar::${name}::{{pick::${a}::${b}}}}}`, variable, word, word),
  made((a) => `{{if {{roll:2}}}}${a}{{/if}}`, word),
  fc.constantFrom('{{roll:6}}', '{{weekday}}'),
);
const knowable = fc.oneof(
  made((name, a, b) => `{{if .${name}}}${a}{{else}}${b}{{/if}}`, variable, word, word),
  made((name, a) => `{{if !{{getvar::${name}}}}}{{setvar::m::${a}}}{{/if}}`, variable, word),
  made((name, a) => `{{.${name} = ${a}}}`, variable, word),
  made((name) => `{{.${name}}}`, variable),
  made((name) => `{{deletevar::${name}}}`, variable),
  made((a) => `{{//}}${a}{{///}}`, word),
  fc.constantFrom('{{incvar::hp}}', '{{char}}'),
);
const macro = fc.oneof({ arbitrary: knowable, weight: 6 }, unknowable);
const text = (maxLength) =>
  fc.array(fc.oneof({ arbitrary: word, weight: 2 }, macro), { maxLength }).map((parts) => parts.join(' '));
const keys = fc.array(
  fc.oneof({ arbitrary: word, weight: 20 }, fc.constantFrom('{{.m}}', '<GROUP>', '2', '/ca?t/')),
  {
    minLength: 1,
    maxLength: 2,
  },
);

const entry = record({
  position: fc.constant(0),
  content: text(1),
  key: fc.oneof({ arbitrary: keys, weight: 8 }, fc.constant(undefined)),
  keysecondary: rarely(keys),
  selectiveLogic: sometimes(fc.integer({ min: 0, max: 3 })),
  order: fc.integer({ min: 1, max: 1000 }),
  preventRecursion: sometimes(fc.constant(true)),
  excludeRecursion: rarely(fc.constant(true)),
  group: rarely(fc.constant('one')),
  groupOverride: fc.constant(true),
});

export const randomMacros = record({
  entries: fc.array(entry, { minLength: 16, maxLength: 16 }),
  note: text(2),
  scanNote: fc.boolean(),
  card: record({ description: text(1), mes_example: text(1) }),
  worldInfo: record({ world_info_budget_cap: rarely(fc.constant(20)) }),
  said: fc.array(
    text(3).map((words) => `So ${words}`),
    { minLength: 3, maxLength: 3 },
  ),
});
