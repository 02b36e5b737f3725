// What a change does to the record of a scan.
import { hostKeyOf, type WorldInfoSettings } from '../../../lore/host-entries';
import { budgetOf } from '../../scan/budget';
import type { Edit, RequestChange } from '../../scan/chat/change';
import { readBookEntry } from '../../scan/data/book-entries';
import type { BookEntry, ScanRecord } from '../../scan/data/record';

/** What each field of SillyTavern's that a cure may set is read as. */
const READ_AS: Partial<Record<string, keyof ReturnType<typeof readBookEntry>>> = {
  caseSensitive: 'caseSensitive',
  disable: 'disabled',
  triggers: 'generationTypes',
  characterFilter: 'filteredOut',
  delayUntilRecursion: 'recursionLevel',
  excludeRecursion: 'nonRecursable',
  preventRecursion: 'preventsRecursion',
  probability: 'probability',
  ignoreBudget: 'ignoresBudget',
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

export function recordWith(record: ScanRecord, change: RequestChange): ScanRecord {
  const { settings = {}, entries = [], unhide, scansNotes } = change;
  const { percent, cap } = record.share;
  const context = change.context ? change.context - record.replyRoom : record.share.context;
  const share = {
    percent: settings.world_info_budget ?? percent,
    cap: settings.world_info_budget_cap ?? cap,
    context,
  };
  const changed: ScanRecord = {
    ...record,
    share,
    budget: budgetOf(share) === budgetOf(record.share) ? record.budget : budgetOf(share),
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
  return unhide === undefined ? changed : unhiding(unhide, changed);
}

/** One box has both notes scanned. */
export const isNote = (where: object): boolean =>
  'field' in where && (where.field === 'note' || where.field === 'character-note');

export const depthOnceShown = (message: number, { messages }: ScanRecord): number =>
  messages.filter(({ index = Infinity }) => index > message).length;

/** The scanned chat is then one message longer, which brings every timed effect nearer its end. */
function unhiding(message: number, record: ScanRecord): ScanRecord {
  const text = record.chat.find(({ index }) => index === message)?.text ?? '';
  const shown = { index: message, text, nameEnd: 0, reasoningEnd: 0 };
  const later = (effects: BookEntry['effects']): BookEntry['effects'] =>
    Object.fromEntries(
      Object.entries<number | undefined>(effects).flatMap(([effect, left = 0]) =>
        left > 1 ? [[effect, left - 1]] : [],
      ),
    );
  return {
    ...record,
    messages: record.messages.toSpliced(depthOnceShown(message, record), 0, shown),
    entries: record.entries.map((entry) => ({ ...entry, effects: later(entry.effects) })),
  };
}
