// The real host, with its scripts altered on their way to the browser as a later release might alter them.
import { expect, test } from 'vitest';
import { stripped, uidsIn } from '../support/promise.js';
import { EVERY_POSITION, EVERY_UID } from '../support/scenes.js';
import { freshTab, sharedTab } from '../support/session.js';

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

/** Two generations in the altered host, and what a sound host sends unwrapped. */
async function playIn(alter) {
  const [usual, tab] = await Promise.all([sharedTab(), freshTab({ alter })]);
  await Promise.all([usual.connect('text'), tab.connect('text')]);
  const [plain] = (await usual.play(scene, false)).requests;
  const [first] = (await tab.play(scene, true)).requests;
  const [second] = (await tab.play(scene, true)).requests;
  return { tab, plain, first, second };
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

test.each([
  ['an await before the builder', { [WORLD_INFO]: replacing(ENTRIES, 'await null; $&') }, 'did not join'],
  [
    'the entries cloned first',
    { [WORLD_INFO]: replacing(ENTRIES, 'structuredClone($&)') },
    'copies the entries',
  ],
  ["the regex engine's export renamed", RENAMED, 'regex engine has changed'],
])('with %s, the prompt is untagged and unchanged, with one warning', async (_, alter, cause) => {
  const { tab, plain, first, second } = await playIn(alter);
  expect([first.raw, second.raw]).toEqual([plain.raw, plain.raw]);
  expect(await tab.warnings()).toEqual([expect.stringContaining(cause)]);
  expect(await tab.status()).toContain(cause);
  expect(await tab.report()).toBeNull();
});

test('with the regex call moved, one request is affected, and we switch off and say so', async () => {
  const inTheScan = replacing(
    /await eventSource\.emit\(event_types\.WORLDINFO_SCAN_DONE/,
    'for (const e of newEntries) e.content = getRegexedString(e.content, 5, { isPrompt: true }); $&',
  );
  const runEarlier = (source) => inTheScan(replacing(REGEX_CALL, 'entry.content')(source));
  const { tab, plain, second } = await playIn({ [WORLD_INFO]: runEarlier });
  expect(second.raw).toBe(plain.raw);
  expect(await tab.warnings()).toEqual([expect.stringContaining('Switched off until the page is reloaded')]);
});
