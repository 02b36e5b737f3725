import fc from 'fast-check';

export const SEEDED = { seed: 20261225, numRuns: 500 };

const PIECES = [
  ...[
    '<lorebook name="a" uid="1">',
    '</lorebook>',
    '<lorebook>',
    '<lorebook',
    '<lorebook_notes>',
    '</lorebooks>',
    '/lorebook',
    'lorebook',
    '<',
    '>',
  ],
  ...['&lt;', '&amp;', 'amp;', 'lt;', '&', '&#10;', '"', "'", '\\', 'n', 'r', '{{x}}', ':'],
  ...['\n', '\r', '\r\n', ' ', '\u00a0', '\u2028', 'word', '龍😀', '<START>', '<start>', 'Ann:', 'Bo:'],
];

const textOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));

/** Text made of all that the format treats specially, or of anything at all. */
export const anyText = fc.oneof({ arbitrary: textOf(PIECES), weight: 4 }, fc.string({ unit: 'binary' }));

/** The same, but with no opening tag of ours. */
export const otherText = anyText.filter((text) => !text.includes('<lorebook name'));
