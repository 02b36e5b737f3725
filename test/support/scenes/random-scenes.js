import fc from 'fast-check';

// Each awkward piece is here because SillyTavern, or our format, treats it specially.
const PIECES = [
  ...[
    'ant',
    'bee',
    'cat',
    'dragon',
    'name',
    'Lore.',
    'Ünï 龍 😀',
    ' ',
    '  ',
    '\n',
    '\n\n',
    '\r\n',
    '\t',
    ':',
    '&',
    '"',
  ],
  ...[
    '<START>',
    '<start>',
    '\n<START>\n',
    '\n{{user}}: ',
    '\n{{char}}: ',
    'User:',
    'Seraphina:',
    '<USER>',
    '{0}',
    '$&',
  ],
  ...[
    '{{char}}',
    '{{incvar::n}}',
    '{{setvar::v::1}}',
    '{{getvar::v}}',
    '{{outlet::rules}}',
    '{{trim}}',
    '{{// no}}',
  ],
  ...['<lorebook>', '</lorebook>', '&lt;/lorebook>', '<b>', '@@activate\n', '\\'],
];
const KEYS = ['ant', 'bee', 'cat', 'dragon', 'name', 'lorebook'];

const text = (maxLength, pieces = PIECES) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(''));
export const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
export const rarely = (arbitrary) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, { arbitrary, weight: 1 });
export const record = (fields) => fc.record(fields).map((value) => JSON.parse(JSON.stringify(value)));

const entry = record({
  content: text(10),
  comment: text(3),
  position: fc.integer({ min: 0, max: 7 }),
  outletName: fc.constantFrom('rules', 'rules', 'other', ''),
  depth: fc.integer({ min: 0, max: 4 }),
  role: fc.constantFrom(0, 1, 2, null),
  order: fc.constantFrom(100, 100, 5, 300),
  key: rarely(fc.subarray(KEYS, { minLength: 1 })),
  group: rarely(fc.constant('one')),
  probability: rarely(fc.constantFrom(10, 90)),
  sticky: rarely(fc.constant(2)),
  preventRecursion: rarely(fc.constant(true)),
  without: rarely(fc.subarray(['order', 'comment', 'depth'])),
});

const script = record({
  findRegex: fc.constantFrom('/^./', '/.$/gm', '/ant/g', '/\\s+/g', '/<[^>]*>/g', '/[^]+/', '/\\n/'),
  replaceString: fc.oneof(text(3), fc.constant('[{{match}}]')),
  minDepth: rarely(fc.constant(2)),
});

/** A book, regex scripts, a chat, settings and a few generations. */
export const randomScene = record({
  entries: fc.array(entry, { minLength: 1, maxLength: 10, size: 'max' }),
  regex: fc.array(script, { maxLength: 2 }),
  chat: fc.array(
    text(4).map((words) => `Said ${words}`),
    { minLength: 1, maxLength: 4 },
  ),
  note: sometimes(text(4)),
  scanNote: fc.boolean(),
  metadata: record({ note_interval: fc.constantFrom(1, 1, 2), note_position: fc.constantFrom(1, 0, 2) }),
  worldInfo: record({
    world_info_budget_cap: rarely(fc.constant(40)),
    world_info_max_recursion_steps: rarely(fc.constantFrom(1, 2)),
  }),
  preset: record({
    wi_format: rarely(fc.constantFrom('[Lore: {0}]', '<lorebook>\n{0}\n</lorebook>')),
    squash_system_messages: fc.boolean(),
  }),
  power: record({ collapse_newlines: fc.boolean(), pin_examples: fc.boolean() }),
  dice: fc.integer({ min: 1_000_000, max: 2_000_000_000 }),
  dryRunAt: sometimes(
    fc.constantFrom(
      'GENERATION_AFTER_COMMANDS',
      'worldinfo_entries_loaded',
      'worldinfo_scan_done',
      'world_info_activated',
      'generate_after_combine_prompts',
      'generate_after_data',
    ),
  ),
  steps: fc
    .tuple(fc.boolean(), fc.constantFrom('normal', 'normal', 'continue', 'impersonate', 'quiet'), text(3))
    .map(([dryFirst, type, words]) => [
      ...(dryFirst ? [{ type: 'dry' }] : []),
      { type, say: `Say ${words}` },
    ]),
});
