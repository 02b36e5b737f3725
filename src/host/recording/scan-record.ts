import * as worldInfo from '/scripts/world-info.js';
import type { Book, BookEntry, Budget, Candidate, Pass, ScanRecord } from '../../activation/types';
import { keyOf, type LoreEntry } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { describe } from '../scan/entries';
import type { FinishedScan } from '../scan/scans';
import { currentCharacter, fileOf } from '../tavern/context';
import { holdsLore, isCharacterNote, NOTE } from '../tavern/prompt-keys';
import type { Context, HostEntry, Message, WorldInfoSettings } from '../tavern/types';
import { readBookEntry, type Speaker } from './book-entries';
import { recordChat } from './chat-record';
import { watchedScan, type WatchedPass, type WatchedScan } from './scan-watch';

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
    recursive: settings.world_info_recursive,
    stepLimit: settings.world_info_max_recursion_steps,
    macros: { user: context.name1, char: context.name2, ...variables },
    readRegex: worldInfo.parseRegexFromString,
  };
  const { length } = messages;

  const record = (): ScanRecord => ({
    ...now,
    ...readBooks(seen, settings, speaker, length),
    passes: readPasses(seen.passes, settings),
    built: scan?.built ?? [],
    prompts: prompts
      .filter(({ key, scan }) => scan || key === NOTE || !(holdsLore(key) || isCharacterNote(key)))
      .map(({ key, text, scan }) => {
        const field = key === NOTE ? 'note' : isCharacterNote(key) ? 'character-note' : key;
        return { field, text: text(), scanned: scan };
      }),
  });
  return { ...budget, record: lazily(record) };
}

function readBooks(
  seen: WatchedScan,
  settings: WorldInfoSettings,
  speaker: Speaker | undefined,
  chatLength: number,
): Pick<ScanRecord, 'books' | 'entries' | 'removed'> {
  const books = new Map<string, Book>();
  const count = (world: string, attachedTo: Book['attachedTo']): void => {
    const book = books.get(world) ?? { world, attachedTo, entries: 0 };
    book.entries++;
    books.set(world, book);
  };
  const loaded = new Map<string, { entry: HostEntry; enabled: boolean }>();
  for (const { attachedTo, entries, disabled } of seen.start?.books ?? []) {
    const off = new Set(disabled);
    for (const entry of entries) {
      const lore = describe(entry, '');
      count(lore.world, attachedTo);
      loaded.set(keyOf(lore), { entry, enabled: !off.has(entry) });
    }
  }

  // After `getSortedEntries`. The strategies are: evenly, the character's first, global first.
  const strategy = Number(settings.world_info_character_strategy);
  const ranks = {
    chat: 0,
    persona: 1,
    character: strategy === 2 ? 3 : 2,
    global: strategy === 1 ? 3 : 2,
    extension: 3,
  };
  const read = (entry: HostEntry): BookEntry => {
    const fields = readBookEntry(entry, settings, speaker);
    const ends = Object.entries(seen.effects.get(entry) ?? {});
    const effects = Object.fromEntries(ends.map(([effect, end]) => [effect, Number(end) - chatLength]));
    return Object.assign(fields, {
      effects,
      rank: ranks[books.get(fields.lore.world)?.attachedTo ?? 'extension'],
    });
  };

  const entries = seen.entries.map(read);
  for (const { lore, disabled } of entries) {
    const original = loaded.get(keyOf(lore));
    if (!original) count(lore.world, 'extension');
    else if (!disabled || !original.enabled) loaded.delete(keyOf(lore));
  }
  return {
    books: [...books.values()],
    entries,
    removed: [...loaded.values()].map(({ entry }) => read(entry)),
  };
}

function readPasses(passes: WatchedPass[], settings: WorldInfoSettings): Pass[] {
  const described = new Map<HostEntry, [string, LoreEntry]>();
  const keyed = (entry: HostEntry): [string, LoreEntry] => {
    let known = described.get(entry);
    if (!known) {
      const lore = describe(entry, entry.content);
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
    const fateOf = (entry: HostEntry): Candidate['fate'] => {
      if (activated.has(entry)) return 'activated';
      return !successful.has(entry) ? 'probability' : overflowed ? 'budget' : 'unknown';
    };
    const candidates = pass.candidates.map((entry, at): [string, Candidate] => [
      keyed(entry)[0],
      {
        lore: describe(entry, pass.contents[at]),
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
