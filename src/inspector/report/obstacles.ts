import { isExample, isInNote, type LoreEntry } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { textsOf, type PromptMessage } from '../../lore/prompts';
import { hasSpeaker } from '../../tags/examples';
import type { Absence, PromptSetup } from '../scan/data/prompt-setup';
import type { Rerouting, CheckedEntry } from './types';
import { blocksOf, piecesOf, wordsOf } from './evidence/words';

/** Returns a function that names what should keep an entry out of the request, whatever room is left. `built` are all that the scan let in. */
export function obstaclesIn(
  setup: PromptSetup,
  built: LoreEntry[],
): (entry: LoreEntry) => Absence | undefined {
  const { speakers, slotsOff, unusedPrompts } = setup;
  const hasTurns = ({ position, content }: LoreEntry): boolean =>
    isExample(position) && hasSpeaker(content, speakers);
  const needsSpeaker = setup.examplesNeedSpeaker || (setup.formatsExamples && built.some(hasTurns));
  let isRead: ((outlet: string) => boolean) | undefined;

  function whyUnread(outlet: string): Absence | undefined {
    // The macro trims the name that it is given, and the entry's is stored as it stands.
    if (outlet !== outlet.trim()) return { reason: 'outlet-unused', cause: 'spaces' };
    isRead ??= outletsReadBy([...setup.outletReaders, ...setup.messages]);
    if (isRead(outlet)) return undefined;
    const unused = unusedPrompts.find(({ text }) => outletsReadBy([text])(outlet));
    return { reason: 'outlet-unused', ...(unused && { cause: unused.cause, place: unused.place }) };
  }

  return (entry) => {
    const { position, outlet } = entry;
    if (position === 'unknown') return { reason: 'unknown' };
    if (isInNote(position) && !setup.noteDue) return { reason: 'note-off' };
    if (slotsOff[position]) return { reason: 'slot-off', ...slotsOff[position] };
    if (position === 'outlet') return outlet ? whyUnread(outlet) : { reason: 'outlet-unnamed' };
    if (!isExample(position)) return undefined;
    if (setup.examplesOff) return { reason: 'example-dropped', cause: 'examples-off' };
    if (needsSpeaker && !speaks(entry, speakers)) {
      return { reason: 'example-dropped', cause: 'no-speaker' };
    }
    // Of bare labels there is nothing to tag, or to look for.
    return piecesOf(entry, speakers).length ? undefined : { reason: 'unknown' };
  };
}

/** Returns a function that names why a prediction would not send an entry. It takes the context to have room. */
export function absencesIn(
  setup: PromptSetup,
  built: LoreEntry[],
): (entry: LoreEntry) => Absence | undefined {
  const obstacleFor = obstaclesIn(setup, built);
  return (entry) => (entry.emptiedBy ? { reason: 'empty' } : obstacleFor(entry));
}

/** Where a speaker is needed, SillyTavern keeps only the blocks that have one. */
function speaks(entry: LoreEntry, speakers: string[]): boolean {
  return blocksOf(entry).some(
    (block) => hasSpeaker(block.content, speakers) && piecesOf(block, speakers).length,
  );
}

function outletsReadBy(texts: string[]): (outlet: string) => boolean {
  const names = texts
    .filter((text) => text.includes('{{'))
    .flatMap((text) => [...text.matchAll(/\{\{\s*outlet[\s:]+([^}]*)/gi)])
    .map(([, name = '']) => name.trim());
  // A name that comes from another macro could be any outlet's.
  const computed = names.some((name) => name.includes('{{'));
  return (outlet) => computed || names.includes(outlet);
}

/** How far from the end of the chat an entry goes, if it goes among the messages and not ahead of them. */
export const depthInChat = (
  { position, depth }: LoreEntry,
  { noteDepth, slotsInChat }: Pick<PromptSetup, 'noteDepth' | 'slotsInChat'>,
): number | undefined => (isInNote(position) ? noteDepth : (depth ?? slotsInChat[position]?.depth));

/** Returns a function that says where an entry really goes. Without the `request`, it knows only of the preset. */
export function reroutingIn(
  { slotsInChat, asUser, speakers }: PromptSetup,
  request: PromptMessage[] = [],
): (entry: LoreEntry) => Pick<CheckedEntry, 'wentTo'> {
  const isSystem = ({ role }: PromptMessage): boolean => role.startsWith('system');
  const firstOther = Math.max(
    0,
    request.findIndex((message) => !isSystem(message)),
  );
  const turned =
    asUser?.which === 'all'
      ? request.filter(({ role }) => role !== 'user')
      : request.slice(firstOther).filter(isSystem);
  const text = lazily(() => wordsOf(textsOf(turned).join('\n'), speakers));

  return (entry) => {
    const isTurned =
      asUser &&
      (entry.role ?? 'system') !== 'user' &&
      piecesOf(entry, speakers).some((piece) => text().includes(wordsOf(piece, speakers)));
    const wentTo: Rerouting = { ...slotsInChat[entry.position], ...(isTurned && { turnedBy: asUser.by }) };
    return Object.keys(wentTo).length ? { wentTo } : {};
  };
}
