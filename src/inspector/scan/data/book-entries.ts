import type { HostEntry, WorldInfoSettings } from '../../../lore/host-entries';
import { LOGICS, type BookEntry, type CardField } from './record';

/** What an entry's character filter goes by. */
export interface Speaker {
  file: string;
  tags: string[];
}

export const CARD_FIELDS = Object.entries<CardField>({
  matchPersonaDescription: 'persona',
  matchCharacterDescription: 'description',
  matchCharacterPersonality: 'personality',
  matchCharacterDepthPrompt: 'character-note',
  matchScenario: 'scenario',
  matchCreatorNotes: 'creator-notes',
});

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const keysOf = (value: unknown): string[] =>
  listOf(value).map((key) =>
    typeof key === 'string' || (typeof key === 'number' && key) ? String(key) : '',
  );

/** Reads an entry's fields as loosely as `checkWorldInfo` does. */
export function readBookEntry(
  entry: HostEntry,
  settings: WorldInfoSettings,
  speaker: Speaker | undefined,
): Omit<BookEntry, 'lore' | 'id' | 'slot' | 'text' | 'effects' | 'rank'> {
  return {
    keys: keysOf(entry.key),
    secondaryKeys: entry.selective ? keysOf(entry.keysecondary) : [],
    scoredKeys: typeof entry.selectiveLogic === 'number' ? keysOf(entry.keysecondary) : [],
    logic: LOGICS.find((_, number) => number === (entry.selectiveLogic ?? 0)),
    caseSensitive: !!(entry.caseSensitive ?? settings.world_info_case_sensitive),
    wholeWords: !!(entry.matchWholeWords ?? settings.world_info_match_whole_words),
    scanDepth:
      typeof entry.scanDepth === 'number' || typeof entry.scanDepth === 'string'
        ? Number(entry.scanDepth)
        : undefined,
    cardFields: CARD_FIELDS.filter(([flag]) => entry[flag]).map(([, field]) => field),
    disabled: entry.disable === true || entry.disable === 1 || entry.disable === '1',
    generationTypes: listOf(entry.triggers),
    filteredOut: isFilteredOut(entry.characterFilter, speaker),
    decorators: listOf(entry.decorators),
    constant: !!entry.constant,
    vectorized: !!entry.vectorized,
    recursionLevel: entry.delayUntilRecursion ? Number(entry.delayUntilRecursion) || 1 : 0,
    nonRecursable: !!entry.excludeRecursion,
    preventsRecursion: !!entry.preventRecursion,
    probability: entry.useProbability ? Math.min(100, Number(entry.probability) || 0) : 100,
    sticky: Number(entry.sticky) || 0,
    order: Number(entry.order) || 0,
    ignoresBudget: !!entry.ignoreBudget,
    group: typeof entry.group === 'string' ? entry.group : '',
    groupPriority: !!entry.groupOverride,
    groupWeight: Number(entry.groupWeight ?? 100) || 0,
    groupScoring: !!(entry.useGroupScoring ?? settings.world_info_use_group_scoring),
  };
}

export function isFilteredOut(filter: unknown, character: Speaker | undefined): boolean {
  if (!filter) return false;
  const { names, tags, isExclude } = filter as Record<string, unknown>;
  const fails = (list: unknown[], own: unknown[]): boolean =>
    list.length > 0 && list.some((each) => own.includes(each)) === !!isExclude;
  return fails(listOf(names), [character?.file]) || (!!character && fails(listOf(tags), character.tags));
}

/** `parseDecorators` throws at such an entry, and `getSortedEntries` then returns none at all. */
export const isUnreadable = ({ content }: HostEntry): boolean => !!content && typeof content !== 'string';
