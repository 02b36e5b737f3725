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

const inWorldInfo = (...rewrites) => ({
  [WORLD_INFO]: (source) => rewrites.reduce((text, rewrite) => rewrite(text), source),
});
const NEW_WAY = 'joins the entries in a new way';
/** The scene's script, which is for prompts only, then does not run. */
const UNSCRIPTED = { ...scene, regex: [] };

test.each([
  ['an await before the builder', inWorldInfo(replacing(ENTRIES, 'await null; $&')), 'did not join', scene],
  ['the entries cloned first', inWorldInfo(replacing(ENTRIES, 'structuredClone($&)')), NEW_WAY, scene],
  ["the regex engine's export renamed", RENAMED, 'regex engine has changed', scene],
  [
    'other options in the regex call',
    inWorldInfo(replacing('isMarkdown: false, isPrompt: true', 'isMarkdown: false, isPrompt: false')),
    NEW_WAY,
    UNSCRIPTED,
  ],
  [
    'one more option in the regex call',
    inWorldInfo(replacing('isPrompt: true', 'isPrompt: true, isEdit: true')),
    NEW_WAY,
    UNSCRIPTED,
  ],
  [
    'the regex call moved into the scan',
    inWorldInfo(
      replacing(REGEX_CALL, 'entry.content'),
      replacing(
        /await eventSource\.emit\(event_types\.WORLDINFO_SCAN_DONE/,
        'for (const e of newEntries) e.content = getRegexedString(e.content, 5, { isPrompt: true }); $&',
      ),
    ),
    NEW_WAY,
    scene,
  ],
])(
  'with %s, each prompt goes out as that host makes it, with one warning',
  async (_, alter, cause, equivalent) => {
    const { tab, first } = await playIn(alter);
    const { requests } = await (await sharedTab()).play(equivalent, false);
    expect([first]).toEqual(requests);
    for (const wrapping of [true, false])
      expect((await tab.play(scene, wrapping)).requests).toEqual(requests);

    expect(await tab.warnings()).toEqual([expect.stringContaining(cause)]);
    expect(await tab.status()).toContain(cause);
    expect([await tab.report(), await tab.reports()]).toEqual([null, []]);
  },
);
