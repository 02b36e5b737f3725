import { splitExample } from '../tags/examples';
import { isExample, type Layout, type LoreEntry, type Reason } from './types';

/** Returns a function that names what keeps an entry out of the request, whatever room is left. */
export function obstaclesIn(layout: Layout): (entry: LoreEntry) => Reason | undefined {
  const mayRead = outletsRead(layout.outletReaders);

  return ({ position, content, outlet, emptiedBy }) => {
    if (emptiedBy) return 'empty';
    if (position === 'unknown') return 'unknown';
    if (position.startsWith('note-') && !layout.noteDue) return 'note-off';
    if (position === 'outlet' && !outlet) return 'outlet-unnamed';
    if (outlet && !mayRead(outlet)) return 'outlet-unused';
    if (layout.slotsOff.includes(position)) return 'slot-off';
    if (!isExample(position)) return undefined;
    const silent = !splitExample(content, layout.speakers).some((turn) => turn.spoken);
    return layout.examplesOff || (layout.examplesNeedSpeaker && silent) ? 'example-dropped' : undefined;
  };
}

function outletsRead(texts: string[]): (outlet: string) => boolean {
  const names = texts
    .flatMap((text) => [...text.matchAll(/\{\{\s*outlet[\s:]+([^}]*)/gi)])
    .map(([, name = '']) => name.trim());
  // A name that comes from another macro could be any outlet's.
  const computed = names.some((name) => name.includes('{{'));
  return (outlet) => computed || names.includes(outlet.trim());
}
