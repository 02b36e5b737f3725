import { isExample, isInNote, type LoreEntry } from '../../../lore/entries';
import { lazily } from '../../../lore/lazily';
import { textsOf } from '../../../lore/prompts';
import { mayHoldTags } from '../../../tags/scanner';
import { findByTags, type Sighting, type Tagged } from './by-tags';
import { WordSearch } from './by-words';
import { obstaclesIn } from '../obstacles';
import type { Absence } from '../../scan/data/prompt-setup';
import type { RequestRecord, CheckedEntry } from '../types';
import { chatStatesIn } from '../chat/states';
import { draftWordsOf, isTemplate, requestWordsOf, wasEdited } from './words';

/** Both ways to look for an entry in one prompt. Each does its work when it is first asked. */
interface PromptSearch {
  tags: () => Map<LoreEntry, Tagged>;
  words: () => WordSearch;
}

/** Checks each entry that a scan chose against what the request really holds. */
export class RequestCheck {
  private readonly obstacles: Map<LoreEntry, Absence | undefined>;
  private readonly request: PromptSearch;
  private readonly draft: PromptSearch;
  /** Texts that hold tags of their own, as when a model echoes them into the chat. */
  private readonly quotations: string[];
  private readonly sightings = new Map<LoreEntry, Sighting>();

  constructor(
    entries: LoreEntry[],
    private readonly record: RequestRecord,
  ) {
    const { setup, wrapped, draft } = record;
    const obstacleFor = obstaclesIn(setup, record.scan.built);
    this.obstacles = new Map(entries.map((entry) => [entry, obstacleFor(entry)]));
    this.quotations = [...setup.messages, ...setup.otherTexts].filter(mayHoldTags);

    const isBlocked = (entry: LoreEntry): boolean => !!this.obstacles.get(entry);
    // Among namesakes, those that had a place get the first pick.
    const sought = entries
      .filter(({ emptiedBy }) => !emptiedBy)
      .sort((a, b) => Number(isBlocked(a)) - Number(isBlocked(b)));
    const search = (prompt: string[], words: () => [prompt: string, unedited: string]): PromptSearch => ({
      tags: lazily(() =>
        findByTags(wrapped ? sought : [], wrapped ? prompt : [], this.quotations, setup.speakers),
      ),
      words: lazily(() => new WordSearch(sought, isBlocked, ...words(), setup)),
    });
    const edited = wasEdited(record);
    this.request = search(textsOf(record.request), () => [
      requestWordsOf(record),
      edited ? draftWordsOf(record) : '',
    ]);
    this.draft = edited ? search(draft, () => [draftWordsOf(record), '']) : this.request;
  }

  judge(entry: LoreEntry): CheckedEntry {
    const finding = this.find(entry);
    if (finding === 'unclear') return { ...entry, sent: null, reason: 'unknown' };
    if ('reason' in finding) return { ...entry, sent: false, ...finding };
    this.sightings.set(entry, finding);
    const { content, partial } = finding;
    return { ...entry, content, ...(partial && { partial }), sent: true, reason: null };
  }

  /** Sorts entries that were judged to be sent. */
  inRequestOrder(entries: LoreEntry[]): LoreEntry[] {
    // Tags and words count their offsets differently, so where both were needed, words place them all.
    const byTags = (entry: LoreEntry): boolean =>
      this.request.tags().get(entry) === this.sightings.get(entry);
    const mixed = !entries.every(byTags);
    const byWords = (entry: LoreEntry): number | undefined =>
      mixed && byTags(entry) ? this.request.words().offsetOf(entry) : undefined;

    const offsets = new Map(
      entries.map((entry) => [entry, byWords(entry) ?? this.sightings.get(entry)?.offset ?? 0]),
    );
    return entries.toSorted((a, b) => (offsets.get(a) ?? 0) - (offsets.get(b) ?? 0));
  }

  private find(entry: LoreEntry): Sighting | Absence | 'unclear' {
    const { wrapped, otherScans } = this.record;
    const obstacle = this.obstacles.get(entry);
    if (entry.emptiedBy) return { reason: 'empty' };

    const isQuoted = this.quotations.some((text) => text.includes(` uid="${entry.uid}"`));
    const tagged = this.request.tags().get(entry);
    const drafted = (): Tagged | undefined => this.draft.tags().get(entry);
    if (tagged === 'emptied')
      return { reason: 'empty', emptiedBy: drafted() === 'emptied' ? 'macros' : 'extension' };
    if (tagged && !(obstacle && isQuoted)) return tagged;

    // An outlet can be read where it has no tags, as in a prefill, and an overlap can cost any entry its tags.
    const tagsSettleIt = wrapped && !otherScans.length && entry.position !== 'outlet';
    if (tagsSettleIt && obstacle) return obstacle;
    if (tagsSettleIt && !drafted()) {
      return isQuoted && this.request.words().find(entry) !== 'absent' ? 'unclear' : this.whyLeftOut(entry);
    }

    const presence = this.request.words().find(entry);
    if (typeof presence === 'object') return presence;
    if (obstacle) return obstacle;
    if (presence === 'unclear' || (!wrapped && isTemplate(entry.content))) return 'unclear';
    const wasInDraft = drafted() ?? this.draft.words().find(entry) !== 'absent';
    return wasInDraft ? { reason: 'unknown', cause: 'edited' } : this.whyLeftOut(entry);
  }

  /** Why SillyTavern's own prompt lacks an entry that has a place. */
  private whyLeftOut({ position, depth, role, content }: LoreEntry): Absence {
    const { setup, storedInChat, otherScans } = this.record;
    const inChat = isInNote(position) ? setup.noteDepth !== undefined : depth !== undefined && !!role;
    if (position === 'depth' && !inChat) return { reason: 'unknown' };
    if (this.wasCutShort()) return { reason: 'context-full', cause: 'mandatory' };
    if (isExample(position))
      return { reason: 'context-full', ...(setup.examplesPinned && { cause: 'pinned' }) };
    if (otherScans.length) return { reason: 'unknown', cause: 'overlap' };
    return {
      reason: inChat && storedInChat.some((text) => text.includes(content)) ? 'context-full' : 'unknown',
    };
  }

  /** When mandatory prompts exceed the context, chat completion sends those that it has so far, and no chat. */
  private wasCutShort(): boolean {
    const { chatCompletion, slotsOff } = this.record.setup;
    return chatCompletion && !slotsOff.depth && chatStatesIn(this.record).isLeftOut;
  }
}
