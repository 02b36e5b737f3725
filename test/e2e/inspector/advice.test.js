// Each piece of advice in the popup is followed, and the entry must then be sent.
import { expect, test } from 'vitest';
import {
  AFTER,
  BEFORE,
  CROWDED,
  DEPTH,
  entry,
  EXAMPLES_TOP,
  NOTE_TOP,
  OUTLET,
} from '../../support/scenes/scenes.js';
import { inGroup, sharedTab } from '../../support/session.js';

const tab = await sharedTab();

const LONG = 'Far too long. '.repeat(30);
const HUGE = 'Too big for what is left. '.repeat(300);
const EXAMPLE = '{{user}}: A question?\n{{char}}: An answer.';
const rival = (content, more) => entry(BEFORE, content, { comment: 'Rival', ...more });
const keyed = (more) => [BEFORE, 'Mine.', { key: ['wolf'], ...more }];
const capped = (world_info_budget_cap) => ({ worldInfo: { world_info_budget_cap } });
const say = (...texts) => ({ steps: texts.map((text) => ({ say: text })) });

/** The entry, the scene, its row in the report, the advice, and the changes that follow it. `own` are the entry's. */
const CASES = {
  probability: [
    [BEFORE, 'Mine.', { probability: 0 }],
    {},
    { reason: 'probability' },
    'Trigger % to 100',
    { own: { probability: 100 } },
  ],
  'a low Order': [
    [BEFORE, 'Mine.', { order: 1 }],
    { others: [rival(LONG)], ...capped(50) },
    { reason: 'budget', cause: 'order' },
    /higher Order go first.*Set Budget Cap to 140/,
    capped(140),
  ],
  'too large for the budget': [
    [BEFORE, LONG, { order: 1 }],
    { others: [rival('Small.')], ...capped(50) },
    { reason: 'budget' },
    'Set Budget Cap to 140',
    capped(140),
  ],
  'a small share of the context': [
    [BEFORE, LONG],
    { context: 2000, worldInfo: { world_info_budget: 1 } },
    { reason: 'budget' },
    'Set Context % to 7',
    { worldInfo: { world_info_budget: 7 } },
  ],
  "the character's book goes first": [
    [BEFORE, 'Mine.', { order: 9999 }],
    { otherBooks: { Card: [rival(LONG)] }, bound: { character: 'Card' }, ...capped(50) },
    { reason: 'budget', cause: 'other-book', place: 'Card' },
    /the book "Card" go first.*Set Budget Cap to 140/,
    capped(140),
  ],
  'it comes by recursion': [
    [BEFORE, 'My own words. '.repeat(6), { key: ['wolf'], order: 9999 }],
    { others: [rival('A wolf howls. '.repeat(7))], ...capped(50) },
    { reason: 'budget', cause: 'later-pass' },
    /by recursion, after the budget was full.*Set Budget Cap to 70/,
    capped(70),
  ],
  'the note is off': [
    [NOTE_TOP, 'Mine.'],
    { metadata: { note_interval: 0 } },
    { reason: 'note-off' },
    'Insertion Frequency to 1',
    { metadata: { note_interval: 1 } },
  ],
  'no outlet name': [
    [OUTLET, 'Mine.', { outletName: '' }],
    {},
    { reason: 'outlet-unnamed' },
    'no Outlet Name',
    { own: { outletName: 'rules' } },
  ],
  'an unread outlet': [
    [OUTLET, 'Mine.'],
    { main: 'Tell.' },
    { reason: 'outlet-unused' },
    'Put {{outlet::rules}} in the Main Prompt',
    { main: '{{outlet::rules}}' },
  ],
  'a space in the outlet name': [
    [OUTLET, 'Mine.', { outletName: 'rules ' }],
    {},
    { reason: 'outlet-unused', cause: 'spaces' },
    'Remove the space',
    { own: { outletName: 'rules' } },
  ],
  "the card's main prompt": [
    [OUTLET, 'Mine.'],
    { mode: 'chat', cardData: { system_prompt: 'Own.' } },
    { reason: 'outlet-unused', cause: 'prompt-replaced' },
    'replaces "Main Prompt".Add {{original}}',
    { cardData: { system_prompt: 'Own. {{original}}' } },
  ],
  "the outlet's prompt is off": [
    [OUTLET, 'Mine.'],
    { mode: 'chat', promptsOff: ['main'] },
    { reason: 'outlet-unused', cause: 'prompt-off' },
    'Switch on the prompt "Main Prompt"',
    { promptsOff: [] },
  ],
  'its prompt is off': [
    [AFTER, 'Mine.'],
    { mode: 'chat', promptsOff: ['worldInfoAfter'] },
    { reason: 'slot-off' },
    'Switch on the prompt "World Info (after)"',
    { promptsOff: [] },
  ],
  "a prompt's triggers": [
    [DEPTH, 'Mine.'],
    {
      mode: 'chat',
      prepare: () => {
        const prompt = st().chatCompletionSettings.prompts.find(
          ({ identifier }) => identifier === 'chatHistory',
        );
        prompt.injection_trigger = ['swipe'];
        return () => delete prompt.injection_trigger;
      },
    },
    { reason: 'slot-off', cause: 'prompt-trigger' },
    '"Chat History" is limited',
    { prepare: undefined },
  ],
  'the format template': [
    [BEFORE, 'Mine.'],
    { mode: 'chat', preset: { wi_format: 'None.' } },
    { reason: 'slot-off', cause: 'format' },
    'Put {0} in',
    { preset: { wi_format: '[{0}]' } },
  ],
  'the story string': [
    [AFTER, 'Mine.'],
    { mode: 'text', story: '{{wiBefore}}' },
    { reason: 'slot-off' },
    'Add {{wiAfter}} to the Story String',
    { story: '{{wiAfter}}' },
  ],
  'examples are off': [
    [EXAMPLES_TOP, EXAMPLE],
    { power: { strip_examples: true } },
    { reason: 'example-dropped' },
    'Never include examples',
    { power: {} },
  ],
  'no speaker': [
    [EXAMPLES_TOP, 'Mine.'],
    { mode: 'chat' },
    { reason: 'example-dropped' },
    'Begin a line with',
    { own: { content: '{{char}}: Mine.' } },
  ],
  'a full context cuts the note': [
    [NOTE_TOP, HUGE, { ignoreBudget: true }],
    { ...CROWDED, mode: 'chat' },
    { reason: 'context-full' },
    "Author's Note was reached.Raise the context size",
    { context: 9000 },
  ],
  'a full context cuts the note in text mode': [
    [NOTE_TOP, HUGE, { ignoreBudget: true }],
    CROWDED,
    { reason: 'context-full' },
    'Raise the context size',
    { context: 9000 },
  ],
  'a full context cuts its depth': [
    [DEPTH, 'Mine.', { depth: 40 }],
    { ...CROWDED, mode: 'chat' },
    { reason: 'context-full' },
    'Raise the context size',
    { context: 9000 },
  ],
  'a long chat pushes an example out': [
    [EXAMPLES_TOP, `{{char}}: ${LONG}`],
    { ...CROWDED, mode: 'chat' },
    { reason: 'context-full' },
    'Always include examples',
    { power: { ...CROWDED.power, pin_examples: true } },
  ],
  'mandatory prompts': [
    [AFTER, HUGE, { ignoreBudget: true }],
    { mode: 'chat', context: 1000 },
    { reason: 'context-full', cause: 'mandatory' },
    'mandatory prompts alone',
    { context: 9000 },
  ],

  'too deep': [
    keyed(),
    say('A wolf.', 'And?'),
    { hint: 'too-deep', message: 1, depthNeeded: 3 },
    /Scan Depth is 2\.Make it constant\. Then regenerate the reply\..* takes 2 tokens/,
    { own: { constant: true } },
  ],
  'too deep for its own depth': [
    keyed({ scanDepth: 1 }),
    say('A wolf.', 'And?'),
    { hint: 'too-deep', depthNeeded: 3 },
    'Or set its Sticky to 10, and name the keyword again',
    { own: { sticky: 10 }, ...say('A wolf.', ...Array(4).fill('And?')) },
  ],
  'Sticky has run out': [
    keyed({ sticky: 2 }),
    say('A wolf.', 'And?', 'So?'),
    { hint: 'too-deep' },
    /Sticky of 2 messages has run out.*does not renew it.*Sticky to 10/,
    { own: { sticky: 10 } },
  ],
  'another ending': [
    keyed({ key: ['мельница'] }),
    say('Мы идём к мельнице.'),
    { hint: 'ending', message: 1 },
    /мельнице.*another ending\.Add the keyword \/мельниц\/i to it/,
    { own: { key: ['мельница', '/мельниц/i'] } },
  ],
  'letter case': [
    keyed({ caseSensitive: true }),
    say('A Wolf.'),
    { hint: 'letter-case' },
    'Case-Sensitive to No',
    { own: { caseSensitive: false } },
  ],
  'a plural': [
    keyed(),
    { ...say('Two wolfs.'), worldInfo: { world_info_match_whole_words: true } },
    { hint: 'whole-word' },
    'Add the keyword wolfs to it',
    { own: { key: ['wolf', 'wolfs'] } },
  ],
  'the note': [
    keyed(),
    { note: 'A wolf.' },
    { hint: 'not-scanned', source: 'prompt', field: 'note' },
    'Include in World Info Scanning',
    { scanNote: true },
  ],
  'the card': [
    keyed(),
    { card: { scenario: '{{char}} is a wolf.' } },
    { hint: 'not-scanned', excerpt: 'Seraphina is a wolf.' },
    /Scenario.*Additional Matching Sources/,
    { own: { matchScenario: true } },
  ],
  'a hidden message': [
    keyed(),
    { chat: ['Hi.', { hidden: 'A wolf.' }] },
    { hint: 'not-scanned', cause: 'hidden', message: 1 },
    /Hidden messages are not scanned\.Keywords/,
    { chat: ['Hi.', 'A wolf.'] },
  ],
  'a regex script': [
    keyed(),
    { chat: ['A wolf.'], regex: [{ findRegex: '/wolf/', replaceString: '', placement: [2] }] },
    { hint: 'not-scanned', cause: 'regex' },
    'A regex script',
    { regex: [] },
  ],
  'recursion is off': [
    keyed(),
    { others: [rival('A wolf.')], worldInfo: { world_info_recursive: false } },
    { hint: 'no-recursion', cause: 'recursion-off' },
    /entry "Rival".*Recursive Scan/,
    { worldInfo: {} },
  ],
  'non-recursable': [
    keyed({ excludeRecursion: true }),
    { others: [rival('A wolf.')] },
    { hint: 'no-recursion', cause: 'non-recursable' },
    'Untick its "Non-recursable"',
    { own: { excludeRecursion: false } },
  ],
  'recursion is prevented': [
    keyed(),
    { others: [rival('A wolf.', { preventRecursion: true })] },
    { hint: 'no-recursion', cause: 'prevented' },
    'Prevent further recursion',
    { others: [rival('A wolf.')] },
  ],
  'the step limit': [
    keyed(),
    { others: [rival('A wolf.')], worldInfo: { world_info_max_recursion_steps: 1 } },
    { hint: 'no-recursion', cause: 'step-limit' },
    'Max Recursion Steps to 0, which is no limit. Then regenerate the reply.',
    { worldInfo: {} },
  ],
  'the budget ends recursion': [
    keyed(),
    { others: [rival('A wolf.'), rival(LONG, { order: 1 })], ...capped(50) },
    { hint: 'no-recursion', cause: 'budget' },
    'Set Budget Cap to 140.',
    capped(140),
  ],
  'half a regex': [
    keyed({ key: ['/wolf[', '!]/'] }),
    say('A wolf, I say.'),
    { hint: 'broken-regex' },
    'as one keyword',
    { own: { key: ['/wolf[,!]/'] } },
  ],
  'NOT ANY': [
    keyed({ keysecondary: ['fog', 'rain'], selectiveLogic: 2 }),
    say('A wolf in fog.'),
    { reason: 'secondary-keys', logic: 'not-any', blocking: ['fog'], missing: [] },
    '(NOT ANY) found "fog"',
    { own: { keysecondary: [] } },
  ],
  'AND ALL': [
    keyed({ keysecondary: ['fog', 'rain'], selectiveLogic: 3 }),
    say('A wolf in fog.'),
    { reason: 'secondary-keys', blocking: [], missing: ['rain'] },
    'did not find "rain"',
    { own: { keysecondary: ['fog'] } },
  ],
  'an inclusion group': [
    [BEFORE, 'Mine.', { group: 'g' }],
    { others: [rival('Other.', { group: 'g', groupOverride: true })] },
    { reason: 'group', winner: { world: 'Book', uid: 1 } },
    'lost to "Rival"',
    { own: { group: '' } },
  ],
  cooldown: [
    keyed({ cooldown: 6 }),
    say('A wolf.', 'A wolf.'),
    { reason: 'cooldown', messagesLeft: 4 },
    'Clear its Cooldown',
    { own: { cooldown: null } },
  ],
  delay: [
    [BEFORE, 'Mine.', { delay: 5 }],
    {},
    { reason: 'delay', messagesLeft: 3 },
    '3 messages left',
    { chat: ['1', '2', '3', '4'] },
  ],
  'only for swipes': [
    [BEFORE, 'Mine.', { triggers: ['swipe'] }],
    {},
    { reason: 'generation-type' },
    'Filter to Generation Triggers',
    { own: { triggers: [] } },
  ],
  'another character': [
    [BEFORE, 'Mine.', { characterFilter: { names: ['Zed'] } }],
    {},
    { reason: 'character-filter' },
    'Filter to Characters',
    { own: { characterFilter: { names: ['default_Seraphina'] } } },
  ],
  'delayed until recursion': [
    [BEFORE, 'Mine.', { delayUntilRecursion: true }],
    {},
    { reason: 'waits-for-recursion' },
    'Untick its "Delay until recursion"',
    { own: { delayUntilRecursion: false } },
  ],
  'a decorator': [
    [BEFORE, '@@dont_activate\nMine.'],
    {},
    { reason: 'decorator' },
    'Remove the line',
    { own: { content: 'Mine.' } },
  ],
  'no keys': [
    keyed({ key: [] }),
    {},
    { reason: 'no-keys', vectorized: false },
    'Make it constant',
    { own: { constant: true } },
  ],
};

async function rowAfter([position, content, fields], { others = [], otherBooks, own, ...scene }, wrapping) {
  const mine = entry(position, content, { comment: 'The one', ...fields, ...own });
  await tab.play({ ...scene, books: { Book: [mine, ...others], ...otherBooks } }, wrapping);
  const { entries, inactive } = await tab.report();
  return [...entries, ...inactive].find(({ name }) => name === 'The one');
}

test.each(Object.keys(CASES).map((name, index) => [name, index % 2 === 0]))(
  '%s (wrapping: %s)',
  async (name, wrapping) => {
    const [mine, { mode = 'text', ...scene }, fields, advice, changes] = CASES[name];
    await tab.connect(mode);
    expect(await rowAfter(mine, scene, wrapping)).toMatchObject(fields);

    const [row] = await tab.readRows(['The one']);
    expect(row + (await tab.run(() => globalThis.cureShown))).toMatch(advice);

    expect(await rowAfter(mine, { ...scene, ...changes }, wrapping)).toMatchObject({ sent: true });
  },
);

test('an entry that is too large for any Context % gets a larger context, which Apply does not set', async () => {
  await tab.connect('chat');
  await rowAfter(
    [BEFORE, 'word '.repeat(3416)],
    { context: 4095, card: { description: 'Tall. '.repeat(400) }, worldInfo: { world_info_budget: 25 } },
    false,
  );
  expect(await tab.readRows(['The one'], '.lore-advice')).toEqual(['']);
  expect(await tab.run(() => globalThis.cureShown)).toMatch(
    /^Set Context Size \(tokens\) to 6144, if your model allows it\. Set Context % to \d+\.Lore then/,
  );
});

test("in a group, advice says to swipe, and a later speaker gets the entry's own Scan Depth", async () => {
  await tab.connect('text');
  await inGroup(tab);
  const mine = keyed({ scanDepth: 1, characterFilter: { names: ['Zed'] } });
  await rowAfter(mine, say('A wolf.'), false);
  expect(await tab.readRows(['The one'], '.lore-advice')).toEqual([
    "Set the entry's own Scan Depth to 2. Then swipe the reply.",
  ]);
  expect(await rowAfter(mine, { ...say('A wolf.'), own: { scanDepth: 2 } }, false)).toMatchObject({
    sent: true,
  });

  await rowAfter(keyed({ disable: true }), { steps: [{ say: 'A wolf.', speaker: 'Zed' }] }, false);
  expect(await tab.readRows(['The one'], '.lore-advice')).toEqual(['Switch it on. Then swipe the reply.']);
});
