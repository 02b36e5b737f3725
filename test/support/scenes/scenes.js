export const MODES = ['chat', 'text', 'instruct'];

export const [BEFORE, AFTER, NOTE_TOP, NOTE_BOTTOM, DEPTH, EXAMPLES_TOP, EXAMPLES_BOTTOM, OUTLET] =
  Array(8).keys();

export const entry = (position, content, more) => ({
  position,
  content,
  outletName: 'rules',
  depth: 1,
  ...more,
});

/** Nested macros and `{{if}}` need the engine that is the default from 1.17.0 on. */
export const NEW_MACROS = { experimental_macro_engine: true };

/** Each entry's uid is its position, and the last two are the other roles at depth. */
export const EVERY_POSITION = [
  entry(BEFORE, 'Lore of the gate.\n\nLore of its key.'),
  entry(AFTER, 'Lore of the well.'),
  entry(NOTE_TOP, 'Lore of the fog.'),
  entry(NOTE_BOTTOM, 'Lore of the tide.'),
  entry(DEPTH, 'Lore of the bell.', { role: 0 }),
  entry(EXAMPLES_TOP, '<START>\n{{user}}: Lore of the road?\n{{char}}: Lore of the hill.'),
  entry(EXAMPLES_BOTTOM, '<START>\n{{user}}: Lore of the day?\n{{char}}: Lore of the hour.'),
  entry(OUTLET, 'Lore of the law.'),
  entry(DEPTH, 'Lore of the boat.', { role: 1 }),
  entry(DEPTH, 'Lore of the oar.', { role: 2 }),
];
export const EVERY_UID = [...EVERY_POSITION.keys()];

/** A chat too long for its context, so that every counted token pushes history out. */
export const CROWDED = {
  entries: Array.from({ length: 21 }, (_, uid) =>
    entry([BEFORE, NOTE_TOP, DEPTH][uid % 3], `Lore number ${uid} of the grey coast.`),
  ),
  chat: Array.from({ length: 41 }, (_, index) => `Message ${index}. ${'The path winds on. '.repeat(8)}`),
  context: 1600,
  power: { tokenizer: 3 },
};
