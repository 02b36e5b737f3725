import { hasSpeaker } from '../tags/examples';
import { blocksOf, piecesOf } from './pieces';
import { isExample, type LoreEntry } from '../lore/entries';
import type { Surroundings, Reason } from './types';

/** Returns a function that names what keeps an entry out of the request, whatever room is left. */
export function obstaclesIn(surroundings: Surroundings): (entry: LoreEntry) => Reason | undefined {
  const mayRead = outletsRead(surroundings.outletReaders);

  return (entry) => {
    const { position, outlet, emptiedBy } = entry;
    if (emptiedBy) return 'empty';
    if (position === 'unknown') return 'unknown';
    if (position.startsWith('note-') && !surroundings.noteDue) return 'note-off';
    if (position === 'outlet' && !outlet) return 'outlet-unnamed';
    if (outlet && !mayRead(outlet)) return 'outlet-unused';
    if (surroundings.slotsOff.includes(position)) return 'slot-off';
    if (!isExample(position)) return undefined;
    if (surroundings.examplesOff) return 'example-dropped';
    if (surroundings.examplesNeedSpeaker && !speaks(entry, surroundings.speakers)) return 'example-dropped';
    // Of bare labels there is nothing to tag, or to look for.
    return piecesOf(entry, surroundings.speakers).length ? undefined : 'unknown';
  };
}

/** Where a speaker is needed, SillyTavern keeps only the blocks that have one. */
function speaks(entry: LoreEntry, speakers: string[]): boolean {
  return blocksOf(entry).some(
    (block) => hasSpeaker(block.content, speakers) && piecesOf(block, speakers).length,
  );
}

function outletsRead(texts: string[]): (outlet: string) => boolean {
  const names = texts
    .flatMap((text) => [...text.matchAll(/\{\{\s*outlet[\s:]+([^}]*)/gi)])
    .map(([, name = '']) => name.trim());
  // A name that comes from another macro could be any outlet's.
  const computed = names.some((name) => name.includes('{{'));
  return (outlet) => computed || names.includes(outlet.trim());
}
