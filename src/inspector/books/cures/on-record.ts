// What a change does to the record of a scan.
import { hostKeyOf, type WorldInfoSettings } from '../../../lore/host-entries';
import type { Edit, RequestChange } from '../../scan/chat/change';
import { readBookEntry } from '../../scan/data/book-entries';
import type { BookEntry, ScanRecord } from '../../scan/data/record';

/** Our name for each of SillyTavern's fields that a cure may set. */
const READ_AS: Partial<Record<string, keyof ReturnType<typeof readBookEntry>>> = {
  caseSensitive: 'caseSensitive',
  disable: 'disabled',
  triggers: 'generationTypes',
  characterFilter: 'filteredOut',
  delayUntilRecursion: 'recursionLevel',
  excludeRecursion: 'nonRecursable',
  preventRecursion: 'preventsRecursion',
  probability: 'probability',
  group: 'group',
  keysecondary: 'secondaryKeys',
  key: 'keys',
  constant: 'constant',
  scanDepth: 'scanDepth',
  decorators: 'decorators',
};

/** Whether an entry's fields are as the edit would make them already. */
export const isAsEdited = (entry: BookEntry, edit: Edit): boolean =>
  JSON.stringify({ ...edited(entry, edit), effects: {} }) === JSON.stringify({ ...entry, effects: {} });

function edited(entry: BookEntry, edit: Edit): BookEntry {
  const read = readBookEntry(edit, {} as WorldInfoSettings, undefined);
  const fields = Object.keys(edit).flatMap((field) => READ_AS[field] ?? []);
  return {
    ...entry,
    ...Object.fromEntries(fields.map((field) => [field, read[field]])),
    cardFields: [...entry.cardFields, ...read.cardFields],
    // SillyTavern knows a sticky or cooling entry by a hash of all its fields, so any edit ends both.
    effects: 'delay' in edit ? {} : { delay: entry.effects.delay },
  };
}

export function recordWith(
  record: ScanRecord,
  { settings = {}, entries = [], scansNotes }: RequestChange,
): ScanRecord {
  return {
    ...record,
    recursive: settings.world_info_recursive ?? record.recursive,
    stepLimit: settings.world_info_max_recursion_steps ?? record.stepLimit,
    entries: entries.reduce(
      (all, edit) => all.map((entry) => (entry.slot === hostKeyOf(edit) ? edited(entry, edit) : entry)),
      record.entries,
    ),
    prompts: record.prompts.map((prompt) =>
      scansNotes && isNote(prompt) ? { ...prompt, scanned: true } : prompt,
    ),
  };
}

/** One checkbox makes SillyTavern scan both the Author's Note and the character's note. */
export const isNote = (where: object): boolean =>
  'field' in where && (where.field === 'note' || where.field === 'character-note');
