// Records of scans, written by hand, for tests that need no SillyTavern.
import { runJob } from '../../../src/inspector/scan/keys/regex-jobs';
import { Answers } from '../../../src/inspector/scan/answers';
import { keyOf } from '../../../src/lore/entries';

const ENTRY = {
  keys: [],
  secondaryKeys: [],
  logic: 'and-any',
  caseSensitive: false,
  wholeWords: false,
  cardFields: [],
  disabled: false,
  generationTypes: [],
  filteredOut: false,
  decorators: [],
  constant: false,
  vectorized: false,
  recursionLevel: 0,
  nonRecursable: false,
  preventsRecursion: false,
  ignoresBudget: false,
  probability: 100,
  order: 100,
  group: '',
  groupPriority: false,
  groupScoring: false,
  groupWeight: 100,
  effects: {},
  rank: 2,
};

function readRegex(key) {
  const [, pattern, flags] = /^\/([^/]+)\/([gimsuy]*)$/.exec(key) ?? [];
  try {
    return pattern ? new RegExp(pattern, flags) : null;
  } catch {
    return null;
  }
}

/**
 * An entry's uid is its place in `entries`. `said` is the chat, oldest first. Each of `passes` lists the uids that
 * were its candidates, or `[uid, result]` for one that was not admitted.
 */
export function scanRecord({ entries: given, said = [], passes = [[]], ...more }) {
  const entries = given.map(({ text = 'Lore.', lore, ...fields }, uid) => ({
    ...ENTRY,
    lore: { world: 'Book', uid, name: `E${uid}`, position: 'before', content: text, ...lore },
    id: keyOf({ world: 'Book', uid, ...lore }),
    slot: `Book.${lore?.uid ?? uid}`,
    scoredKeys: fields.secondaryKeys ?? [],
    text,
    ...fields,
  }));
  const active = new Map();
  const passOf = (listed, index) => {
    const { uids = listed, ...fields } = Array.isArray(listed) ? {} : listed;
    const candidates = uids.map((each) => {
      const [uid, result = 'activated'] = [each].flat();
      const { lore, preventsRecursion } = entries[uid];
      if (result === 'activated') active.set(keyOf(lore), lore);
      return [keyOf(lore), { lore, result, hasLostRoll: result === 'probability', preventsRecursion }];
    });
    return {
      kind: index ? 'recursion' : 'first',
      depth: more.depth ?? 2,
      recursionLevel: 1,
      forced: new Set(),
      candidates: new Map(candidates),
      active: new Map(active),
      goesOn: index < passes.length - 1,
      budgetUsedUp: candidates.some(([, { result }]) => result === 'budget'),
      ...fields,
    };
  };
  const message = (text, index) => ({ index, nameEnd: 0, reasoningEnd: 0, ...(text.text ? text : { text }) });
  return {
    books: [],
    removed: [],
    unreadable: [],
    chat: [],
    prompts: [],
    card: [],
    entries,
    passes: passes.map(passOf),
    built: [...active.values()],
    messages: said.map(message).reverse(),
    budget: 1000,
    budgetSetBy: 'context',
    share: { percent: 25, context: 4000, cap: 0 },
    generationType: 'normal',
    depth: 2,
    minActivations: 0,
    maxDepth: 0,
    recursive: true,
    stepLimit: 0,
    macros: {
      user: 'Ann',
      char: 'Bo',
      local: { town: 'Dover' },
      global: { sea: 'Baltic' },
      last: { any: 'Last.', user: 'Mine.', char: 'Theirs.' },
      newEngine: true,
    },
    readRegex,
    ...more,
  };
}

/** Runs regexes on the spot, as the worker would. */
export const AT_ONCE = { ask: runJob };

/** Answers for the pure code, with a tokenizer that makes a token of each character. `counted` gathers what it was asked. */
export const answersFrom = (counted = [], count = (text) => text.length) =>
  new Answers({
    runRegexes: async (batches) => batches.map(({ regex, jobs }) => jobs.map((job) => runJob(regex, job))),
    countTexts: async (texts) => (counted.push(...texts), { counts: texts.map(count), frame: 0 }),
  });
