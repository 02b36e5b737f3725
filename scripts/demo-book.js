const keyed = (key) => ({ key: [key], constant: false, matchWholeWords: true });

const ENTRIES = [
  [
    0,
    'The lighthouse',
    'Gull Point light has been dark for nine winters.\nShips still steer by where it was.',
  ],
  [1, 'Mara & the ferry', 'Mara runs the only ferry, and takes her fare in gossip.'],
  [2, 'Weather', 'Fog comes in every evening.'],
  [3, 'Tone', 'Keep the mood quiet and a little strange.'],
  [4, 'The bell', 'A bell rings under the harbour at low tide.', { depth: 1, role: 0 }],
  [
    5,
    'Asking the way',
    '<START>\n{{user}}: Which way is the harbour?\n{{char}}: Downhill. Everything here is.',
  ],
  [6, 'Small talk', '<START>\n{{user}}: Fine day.\n{{char}}: Give it an hour.'],
  [7, 'House rules', 'Nobody in Gull Point says the word "storm".', { outletName: 'rules' }],
  // The character's first message has the words "forest" and "beasts": a key, a chain from it, and a near miss.
  [0, 'The forest road', 'The road through the forest ends at the old mill.', keyed('forest')],
  [0, 'The mill', 'Nobody has seen the miller since the spring.', keyed('mill')],
  [0, 'The beast', 'Something large drinks at the millpond.', keyed('beast')],
  [0, 'The comet', 'It returns every ninth winter.', keyed('comet')],
  // These two activate, and never reach the model. The inspector says why.
  [7, 'Tide table', 'High water is at six.', { outletName: 'tides' }],
  [0, 'The ghost ship', 'A ship with no crew waits off the point.', { useProbability: true, probability: 0 }],
];

/** A small book that covers all eight positions. */
export const DEMO_BOOK = {
  entries: {
    ...ENTRIES.map(([position, comment, content, more], uid) => {
      return {
        uid,
        comment,
        content,
        position,
        key: [],
        keysecondary: [],
        constant: true,
        order: 100,
        ...more,
      };
    }),
  },
};
