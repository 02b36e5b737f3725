import { keyOf, type LoreEntry } from '../../lore/entries';
import { describe, hostKeyOf } from '../../lore/host-entries';
import { lazily } from '../../lore/lazily';
import { currentCharacter, fileOf } from '../../tavern/context';
import { holdsLore, isCharacterNote, NOTE } from '../../tavern/prompt-keys';
import { promptSize } from '../../tavern/tokens';
import type { Context, HostEntry, Message, WorldInfoSettings } from '../../tavern/types';
import type { FinishedScan } from '../../wrapping/scan/scans';
import { lastMessagesOf } from '../record/macros';
import type { Budget, Candidate, Pass, ScanRecord } from '../record/record';
import { recordBooks, type Describe } from './book-record';
import { recordChat } from './chat-record';
import { watchedScan, type WatchedPass } from './scan-watch';
import * as worldInfo from '/scripts/world-info.js';

/** `scan_state`. */
const [RECURSION, MIN_ACTIVATIONS] = [2, 3];
/** `GENERATION_TYPE_TRIGGERS`. Any other type counts as normal. */
const TRIGGERS = ['continue', 'impersonate', 'swipe', 'regenerate', 'quiet'];

/**
 * Call it as a scan of `messages` ends. It reads the chat at once, since that is about to change. The books and the
 * passes, which are most of the work, become plain data when `record` is first called.
 */
export function recordScan(
  context: Context,
  scan: FinishedScan | undefined,
  type: string,
  messages: Message[],
): Budget & { record: () => ScanRecord } {
  const seen = watchedScan(scan);
  const settings = seen.start?.settings ?? worldInfo.getWorldInfoSettings();
  const { prompts = [], variables = { local: {}, global: {} } } = seen.start ?? {};
  const character = currentCharacter(context);
  const speaker = character && {
    file: fileOf(character),
    tags: [...(context.tagMap[character.avatar] ?? [])],
  };
  const budget: Budget = {
    budget: scan?.budget ?? null,
    budgetSetBy: !scan ? null : scan.budget === settings.world_info_budget_cap ? 'cap' : 'context',
  };
  const now = {
    ...budget,
    ...recordChat(context, messages, settings.world_info_include_names),
    generationType: TRIGGERS.includes(type) ? type : 'normal',
    depth: settings.world_info_depth,
    minActivations: settings.world_info_min_activations,
    maxDepth: settings.world_info_min_activations_depth_max,
    share: {
      percent: settings.world_info_budget,
      context: promptSize(),
      cap: settings.world_info_budget_cap,
    },
    recursive: settings.world_info_recursive,
    stepLimit: settings.world_info_max_recursion_steps,
    macros: {
      user: context.name1,
      char: context.name2,
      ...variables,
      // SillyTavern passes over a message whose next swipe is being written.
      last: lastMessagesOf(context.chat, context.chat.length - Number(type === 'swipe')),
      shortForms: !!context.powerUserSettings.experimental_macro_engine,
    },
    readRegex: worldInfo.parseRegexFromString,
  };
  const { length } = messages;

  const withTwin = (lore: LoreEntry, describeIt: Describe): LoreEntry => {
    const twin = describeIt(scan?.key.get(hostKeyOf(lore)) ?? {}, '').twin;
    return twin ? { ...lore, twin } : lore;
  };

  const record = (describeIt: Describe): ScanRecord => ({
    ...now,
    ...recordBooks(seen, describeIt, settings, speaker, length),
    passes: readPasses(seen.passes, describeIt, settings),
    built: scan?.built.map((lore) => withTwin(lore, describeIt)) ?? [],
    prompts: prompts
      .filter(({ key, scan }) => scan || key === NOTE || !(holdsLore(key) || isCharacterNote(key)))
      .map(({ key, text, scan }) => {
        const field = key === NOTE ? 'note' : isCharacterNote(key) ? 'character-note' : key;
        return { field, text: text(), scanned: scan };
      }),
  });
  return { ...budget, record: lazily(() => record(describerFor(seen.entries))) };
}

function readPasses(passes: WatchedPass[], describeIt: Describe, settings: WorldInfoSettings): Pass[] {
  const described = new Map<HostEntry, [string, LoreEntry]>();
  const keyed = (entry: HostEntry): [string, LoreEntry] => {
    let known = described.get(entry);
    if (!known) {
      const lore = describeIt(entry, entry.content);
      described.set(entry, (known = [keyOf(lore), lore]));
    }
    return known;
  };
  let depth = settings.world_info_depth;

  return passes.map((pass, index) => {
    const { state, overflowed } = pass;
    const previous = passes[index - 1];
    if (previous?.state.next === MIN_ACTIVATIONS) depth++;
    const [activated, successful] = [new Set(pass.activated), new Set(pass.successful)];
    const uids = lazily(() => new Set(pass.activated.map(hostKeyOf)));
    const fateOf = (entry: HostEntry): Candidate['fate'] => {
      if (activated.has(entry)) return 'activated';
      if (!successful.has(entry)) return 'probability';
      return uids().has(hostKeyOf(entry)) ? 'same-uid' : overflowed ? 'budget' : 'unknown';
    };
    const candidates = pass.candidates.map((entry, at): [string, Candidate] => [
      keyed(entry)[0],
      {
        lore: describeIt(entry, pass.contents[at]),
        fate: fateOf(entry),
        hasLostRoll: !successful.has(entry),
        preventsRecursion: !!entry.preventRecursion,
      },
    ]);

    return {
      kind:
        state.current === RECURSION ? 'recursion' : state.current === MIN_ACTIVATIONS ? 'deeper' : 'first',
      depth,
      recursionLevel: previous?.recursionDelay?.currentLevel ?? 0,
      forced: new Set(pass.forced.map((entry) => keyed(entry)[0])),
      candidates: new Map(candidates),
      active: new Map(pass.afterListeners.map(keyed)),
      goesOn: !!state.next,
      budgetUsedUp: overflowed,
    };
  });
}

/** Returns a `describe` that tells apart the entries that share a uid. */
function describerFor(entries: HostEntry[]): Describe {
  const [counts, twins] = [new Map<string, number>(), new Map<HostEntry, number>()];
  for (const entry of entries) {
    const earlier = counts.get(hostKeyOf(entry)) ?? 0;
    counts.set(hostKeyOf(entry), earlier + 1);
    if (earlier) twins.set(entry, earlier);
  }
  return (entry, content) => {
    const twin = twins.get(entry);
    return twin ? { ...describe(entry, content), twin } : describe(entry, content);
  };
}
