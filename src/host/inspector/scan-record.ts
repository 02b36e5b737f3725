// Turns what was logged of a scan into plain data. It runs only when someone looks.
import * as worldInfo from '/scripts/world-info.js';
import type { Book, BookEntry, Candidate, Pass, ScanRecord } from '../../activation/types';
import { keyOf, type LoreEntry } from '../../lore/entries';
import type { Budget } from '../../report/types';
import { describe } from '../scan/entries';
import type { FinishedScan } from '../scan/scans';
import { holdsLore, isCharacterNote, NOTE } from '../tavern/prompt-keys';
import type { HostEntry, WorldInfoSettings } from '../tavern/types';
import { readBookEntry } from './book-entries';
import type { LoggedPass, ScanLog } from './scan-log';
import type { Scene } from './scene';

/** `scan_state`. */
const [RECURSION, MIN_ACTIVATIONS] = [2, 3];
const MAX_SCAN_DEPTH = 1000;
/** `GENERATION_TYPE_TRIGGERS`. Any other type counts as normal. */
const TRIGGERS = ['continue', 'impersonate', 'swipe', 'regenerate', 'quiet'];

const settingsOf = (log: ScanLog): WorldInfoSettings =>
  log.start?.settings ?? worldInfo.getWorldInfoSettings();

export const asScanned = ({ name, text }: Scene['messages'][number], settings: WorldInfoSettings): string =>
  settings.world_info_include_names ? `${name}: ${text}` : text;

export function budgetOf(scan: FinishedScan | undefined, log: ScanLog): Budget {
  if (!scan) return { budget: null, budgetSetBy: null };
  return {
    budget: scan.budget,
    budgetSetBy: scan.budget === settingsOf(log).world_info_budget_cap ? 'cap' : 'context',
  };
}

export function recordOf(log: ScanLog, scene: Scene): ScanRecord {
  const settings = settingsOf(log);
  const { prompts = [], variables = { local: {}, global: {} } } = log.start ?? {};
  return {
    ...readBooks(log, settings, scene),
    passes: readPasses(log.passes, settings),
    messages: scene.messages
      .slice(-MAX_SCAN_DEPTH)
      .map((message) => ({ index: message.index, text: asScanned(message, settings) }))
      .reverse(),
    chat: scene.chat,
    card: scene.card,
    prompts: prompts
      .filter(({ key, scan }) => scan || key === NOTE || !(holdsLore(key) || isCharacterNote(key)))
      .map(({ key, text, scan }) => {
        const field = key === NOTE ? 'note' : isCharacterNote(key) ? 'character-note' : key;
        return { field, text: text(), scanned: scan };
      }),
    generationType: TRIGGERS.includes(scene.type) ? scene.type : 'normal',
    recursive: settings.world_info_recursive,
    stepLimit: settings.world_info_max_recursion_steps,
    macros: { user: scene.user, char: scene.char, ...variables },
    readRegex: worldInfo.parseRegexFromString,
  };
}

function readBooks(
  log: ScanLog,
  settings: WorldInfoSettings,
  scene: Scene,
): Pick<ScanRecord, 'books' | 'entries' | 'removed'> {
  const books = new Map<string, Book>();
  const count = (world: string, attachedTo: Book['attachedTo']): void => {
    const book = books.get(world) ?? { world, attachedTo, entries: 0 };
    book.entries++;
    books.set(world, book);
  };
  const loaded = new Map<string, { entry: HostEntry; enabled: boolean }>();
  for (const { attachedTo, entries, disabled } of log.start?.books ?? []) {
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
    const fields = readBookEntry(entry, settings, scene);
    const ends = Object.entries(log.effects.get(entry) ?? {});
    const effects = Object.fromEntries(
      ends.map(([effect, end]) => [effect, Number(end) - scene.messages.length]),
    );
    return Object.assign(fields, {
      effects,
      rank: ranks[books.get(fields.lore.world)?.attachedTo ?? 'extension'],
    });
  };

  const entries = log.entries.map(read);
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

function readPasses(passes: LoggedPass[], settings: WorldInfoSettings): Pass[] {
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
