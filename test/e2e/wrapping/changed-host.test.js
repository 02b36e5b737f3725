// The real host, with its scripts altered on their way to the browser as a later release might alter them.
import { expect, test } from 'vitest';
import { isKnownBuilder } from '../../../src/wrapping/scan/builder-source';
import { stripped, uidsIn } from '../../support/promise.js';
import { EVERY_POSITION, EVERY_UID } from '../../support/scenes/scenes.js';
import { freshTab, sharedTab } from '../../support/session.js';

const WORLD_INFO = 'scripts/world-info.js';
const ENTRIES = /\[\.\.\.\w+\.values\(\)\](?=\.sort\(sortFn\))/;
const REGEX_CALL = /getRegexedString\(entry\.content, .*\)(?=;)/;

function replacing(pattern, replacement) {
  return (source) => {
    expect(source).toMatch(pattern);
    return source.replace(pattern, replacement);
  };
}

/** The host's own modules follow the new name, and ours can't. */
const RENAMED = {
  '*.js': (source) =>
    source
      .replace(/^export (function getRegexedString)/m, 'export { getRegexedString as applyScripts }; $1')
      .replace(/^(import \{[^}]*\b)getRegexedString\b/m, '$1applyScripts as getRegexedString'),
};

const scene = { entries: EVERY_POSITION, regex: [{ findRegex: '/^./', replaceString: '*{{match}}' }] };

/** A generation in the altered host, and what a sound host sends unwrapped. */
async function playIn(alter) {
  const usual = await sharedTab();
  const tab = await freshTab({ alter });
  await Promise.all([usual.connect('text'), tab.connect('text')]);
  const [plain] = (await usual.play(scene, false)).requests;
  const [first] = (await tab.play(scene, true)).requests;
  return { tab, plain, first };
}

test('with the payload read in another order, the tags are right, and a locked payload costs only tags', async () => {
  const reorder = replacing(/(if \(args\.state\.next !==[^]*?)(\w+ = args\.budget\.overflowed;)/, '$2 $1');
  const { tab, plain, first } = await playIn({ [WORLD_INFO]: reorder });
  expect(uidsIn(first.body)).toEqual(EVERY_UID);
  expect(stripped(first.raw)).toBe(plain.raw);
  expect(await tab.warnings()).toEqual([]);

  const lock = () => listen('worldinfo_scan_done', ({ budget }) => Object.freeze(budget));
  expect((await tab.play({ ...scene, prepare: lock })).requests).toEqual([plain]);
  expect(await tab.warnings()).toEqual([expect.stringContaining('locked against changes')]);
  expect((await tab.play(scene)).requests).toEqual([first]);
});

const REGEX_IN_SCAN = (source) =>
  replacing(
    /await eventSource\.emit\(event_types\.WORLDINFO_SCAN_DONE/,
    'for (const e of newEntries) e.content = getRegexedString(e.content, 5, { isPrompt: true }); $&',
  )(replacing(REGEX_CALL, 'entry.content')(source));

// Each of these ends as the last case below does, so it needs no tab of its own.
test.each([
  ['the entries cloned first', replacing(ENTRIES, 'structuredClone($&)')],
  [
    'other options in the regex call',
    replacing('isMarkdown: false, isPrompt: true', 'isMarkdown: false, isPrompt: false'),
  ],
  ['one more option in the regex call', replacing('isPrompt: true', 'isPrompt: true, isEdit: true')],
])('with %s, the builder is not the one that we know', async (_, rewrite) => {
  const tab = await sharedTab();
  const source = await tab.run(async () =>
    String((await hostModule('/scripts/world-info.js')).checkWorldInfo),
  );
  expect([isKnownBuilder(source), isKnownBuilder(rewrite(source))]).toEqual([true, false]);
});

test.each([
  ['an await before the builder', { [WORLD_INFO]: replacing(ENTRIES, 'await null; $&') }, 'did not join'],
  ["the regex engine's export renamed", RENAMED, 'regex engine has changed'],
  ['the regex call moved into the scan', { [WORLD_INFO]: REGEX_IN_SCAN }, 'joins the entries in a new way'],
])('with %s, each prompt goes out as that host makes it, with one warning', async (_, alter, cause) => {
  const { tab, plain, first } = await playIn(alter);
  expect(first).toEqual(plain);
  for (const wrapping of [true, false]) expect((await tab.play(scene, wrapping)).requests).toEqual([plain]);

  expect(await tab.warnings()).toEqual([expect.stringContaining(cause)]);
  expect(await tab.status()).toContain(cause);
  expect([await tab.report(), await tab.reports()]).toEqual([null, []]);
});

test('with "?v=…" after the address of our script, as in SillyBunny, there are tags and reports', async () => {
  const { tab, plain, first } = await playIn({
    'scripts/extensions.js': replacing(/\$\{name\}\/\$\{manifest\.js\}/g, '$&?v=1'),
  });
  expect(await tab.page.locator('script[src$="dist/index.js?v=1"]').count()).toBe(1);
  expect([uidsIn(first.body), stripped(first.raw)]).toEqual([EVERY_UID, plain.raw]);
  expect([await tab.warnings(), (await tab.report()).entries.length]).toEqual([[], EVERY_UID.length]);
});

test('with the activated entries in a Set, as in SillyBunny, there are tags and reports', async () => {
  const asSet = (source) =>
    [
      replacing('let allActivatedEntries = new Map();', 'let allActivatedEntries = new Set();'),
      replacing(/allActivatedEntries\.has\(`[^`]*`\)/, 'allActivatedEntries.has(entry)'),
      replacing(/allActivatedEntries\.set\(`[^`]*`, entry\)/, 'allActivatedEntries.add(entry)'),
    ].reduce((text, rewrite) => rewrite(text), source);
  const { tab, plain, first } = await playIn({ [WORLD_INFO]: asSet });
  expect([uidsIn(first.body), stripped(first.raw), await tab.warnings()]).toEqual([EVERY_UID, plain.raw, []]);
  expect((await tab.report()).entries.map(({ sent, trigger }) => [sent, trigger.kind])).toEqual(
    EVERY_UID.map(() => [true, 'constant']),
  );
});

test('if one step of the start throws, all are undone, lore goes out untagged, and the user is told once', async () => {
  const { tab, plain, first } = await playIn({
    'scripts/slash-commands/SlashCommandClosure.js': (source) =>
      `${source}\nObject.freeze(SlashCommandClosure.prototype);`,
  });
  expect(first).toEqual(plain);
  expect(await tab.warnings()).toEqual([expect.stringContaining('could not start')]);
  expect(await tab.run(() => Object.hasOwn(st().eventSource, 'emit'))).toBe(false);
});
