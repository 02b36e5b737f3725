import { keyOf, type LoreEntry } from '../../../lore/entries';
import { hostKeyOf, type HostEntry, type WorldInfoSettings } from '../../../lore/host-entries';
import { lazily } from '../../../lore/lazily';
import { currentCharacter, fileOf } from '../../../tavern/context';
import { holdsLore, isCharacterNote, NOTE } from '../../../tavern/prompt-keys';
import { promptSize, replyRoom } from '../../../tavern/tokens';
import type { Character, Context, Message } from '../../../tavern/types';
import type { FinishedScan, PeekedPrompt } from '../../../wrapping/for-inspector';
import type { Speaker } from '../../scan/data/book-entries';
import { describerFor, readBooks, scanSettingsOf, type Describe } from '../../scan/data/books';
import { lastMessagesOf } from '../../scan/macros/fill';
import type {
  BookEntry,
  Budget,
  RecordedCandidate,
  Pass,
  ScanInput,
  ScanRecord,
} from '../../scan/data/record';
import { recordBooks } from './book-record';
import { recordChat } from './chat-record';
import { readMacroValues } from './macro-values';
import { watchedScan, type WatchedPass } from './scan-watch';
import * as worldInfo from '/scripts/world-info.js';

/** `scan_state`. */
const RECURSION = 2;
const MIN_ACTIVATIONS = 3;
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
  const speaker = speakerFrom(currentCharacter(context), context);
  const budget: Budget = {
    budget: scan?.budget ?? null,
    budgetSetBy: !scan ? null : scan.budget === settings.world_info_budget_cap ? 'cap' : 'context',
  };
  const now = {
    ...budget,
    ...recordChat(context, messages, settings.world_info_include_names),
    generationType: TRIGGERS.includes(type) ? type : 'normal',
    ...scanSettingsOf(settings, promptSize()),
    replyRoom: replyRoom(context),
    macros: {
      ...readMacroValues(context),
      char: context.name2,
      ...variables,
      // SillyTavern passes over a message whose next swipe is being written.
      last: lastMessagesOf(context.chat, context.chat.length - Number(type === 'swipe')),
    },
    readRegex: worldInfo.parseRegexFromString,
  };
  const { length } = messages;

  // SillyTavern's own key for an entry with no uid is not ours.
  const activated = lazily(
    () => new Map(Array.from(scan?.key.values() ?? [], (entry) => [hostKeyOf(entry), entry])),
  );
  const withTwin = (lore: LoreEntry, describeIt: Describe): LoreEntry => {
    const twin = describeIt(activated().get(hostKeyOf(lore)) ?? {}, '').twin;
    return twin ? { ...lore, twin } : lore;
  };

  const record = (describeIt: Describe): ScanRecord => ({
    ...now,
    ...recordBooks(seen, describeIt, settings, speaker, length),
    passes: readPasses(seen.passes, describeIt, settings),
    built: scan?.built.map((lore) => withTwin(lore, describeIt)) ?? [],
    prompts: promptsAmong(prompts),
    unedited: seen.start && uneditedEntries.bind(undefined, seen.start.books, settings, speaker),
  });
  return { ...budget, record: lazily(() => record(describerFor(seen.entries))) };
}

const uneditedEntries = (...args: Parameters<typeof readBooks>): BookEntry[] => readBooks(...args).entries;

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
    const activated = new Set(pass.activated);
    const successful = new Set(pass.successful);
    const uids = lazily(() => new Set(pass.activated.map(hostKeyOf)));
    const resultOf = (entry: HostEntry): RecordedCandidate['result'] => {
      if (activated.has(entry)) return 'activated';
      if (!successful.has(entry)) return 'probability';
      return uids().has(hostKeyOf(entry)) ? 'same-uid' : overflowed ? 'budget' : 'unknown';
    };
    const candidates = pass.candidates.map((entry, at): [string, RecordedCandidate] => [
      keyed(entry)[0],
      {
        lore: describeIt(entry, pass.contents[at]),
        result: resultOf(entry),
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

/** The stored prompts in which a key may stand. Lore that an earlier scan left there is not among them. */
export const promptsAmong = (stored: PeekedPrompt[]): ScanInput['prompts'] =>
  stored
    .filter(({ key, scan }) => scan || key === NOTE || !(holdsLore(key) || isCharacterNote(key)))
    .map(({ key, text, scan }) => {
      const field = key === NOTE ? 'note' : isCharacterNote(key) ? 'character-note' : key;
      return { field, text: text(), scanned: scan };
    });

export const speakerFrom = (character: Character | undefined, { tagMap }: Context): Speaker | undefined =>
  character && { file: fileOf(character), tags: [...(tagMap[character.avatar] ?? [])] };
