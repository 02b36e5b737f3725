// Made-up books with the sizes and the faults of those that people download, and a chat that goes with them.

/** The same numbers in every run. */
function dice(seed) {
  let state = seed;
  return (sides) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * sides);
}

const HEADS = [
  'Ash',
  'Bram',
  'Cold',
  'Dun',
  'Elder',
  'Fen',
  'Gull',
  'Hart',
  'Ivy',
  'Kest',
  'Lark',
  'Moss',
  'Nor',
];
const TAILS = [
  'by',
  'combe',
  'ford',
  'gate',
  'holm',
  'ley',
  'mere',
  'ness',
  'stow',
  'thorpe',
  'wick',
  'worth',
];
const NAMES = TAILS.flatMap((tail) => HEADS.map((head) => head + tail));
const FACTS = [
  'pays its tithe in salt',
  'has quarrelled with the ferrymen since the flood',
  'is known for a bell that rings by itself',
  'sends wool down the coast each spring',
  'shelters smugglers, or so people say',
];

function prose(length, names, roll) {
  const sentences = [];
  for (let size = 0; size < length; size += sentences.at(-1).length + 1) {
    sentences.push(
      `${names.length && !roll(3) ? names[roll(names.length)] : 'The place'} ${FACTS[roll(FACTS.length)]}.`,
    );
  }
  return sentences.join(' ');
}

function places(count, roll, more) {
  return NAMES.slice(0, count).map((name, at) => ({
    comment: name,
    key: [name, `${name} folk`, ...(at === 30 ? ['rain'] : [])],
    position: 1,
    content: `${name}: ${prose(300 + roll(1500), NAMES.slice(0, count), roll)}`,
    ...more,
  }));
}

/** SillyTavern's defaults, at a context of 32k. */
const SETTINGS = { context: 32768, worldInfo: { world_info_budget: 25, world_info_match_whole_words: true } };

export const STORY = ((roll) =>
  Array.from({ length: 41 }, (_, at) =>
    at % 2
      ? `What is the news from ${NAMES[roll(20)]}?`
      : `"${prose(80, NAMES.slice(0, 50), roll)}" She points to ${NAMES[roll(12)]} and ${NAMES[roll(40)]}. ${roll(2) ? 'The rain goes on.' : ''}`,
  ))(dice(3));

/** A fan's messages, which each name one to four entries of a book, the largest most often. */
export function fanChat(entries, turns, seed) {
  const roll = dice(seed);
  const largestFirst = entries.filter(({ key }) => key).sort((a, b) => b.content.length - a.content.length);
  const name = () => largestFirst[Math.floor((roll(1000) / 1000) ** 3 * largestFirst.length)].key[0];
  return Array.from(
    { length: turns },
    () => `Tell me of ${Array.from({ length: 1 + roll(4) }, name).join(' and ')}.`,
  );
}

/** Constants fill the budget and name most other entries, which are kept from recursion on purpose. */
export function fullOfConstants(keyed = 140) {
  const roll = dice(1);
  const constants = Array.from({ length: 10 }, (_, at) => ({
    comment: `Laws of the coast ${at + 1}`,
    order: 500 + at,
    content: prose(at === 3 ? 5200 : 2250, NAMES.slice(0, keyed), roll),
  }));
  return {
    ...SETTINGS,
    chat: STORY,
    entries: [...constants, ...places(keyed, roll, { excludeRecursion: true })],
  };
}

/** One constant names a few places, and those name the rest. */
export function flooding() {
  const roll = dice(2);
  const constants = [
    { comment: 'Factions', order: 500, content: prose(2000, NAMES.slice(0, 10), roll) },
    { comment: 'Style', order: 501, content: prose(1500, [], roll) },
  ];
  return { ...SETTINGS, chat: ['Hello.'], entries: [...constants, ...places(90, roll)] };
}

/** Each entry's uid is one more than the key that it is stored under. */
export const misnumbered = () => ({
  entries: places(5, dice(4)).map((entry, at) => ({ ...entry, uid: at + 1 })),
});
