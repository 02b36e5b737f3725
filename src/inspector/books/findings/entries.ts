// What is wrong with an entry whatever the chat says.
import type { LoreEntry } from '../../../lore/entries';
import { KeyFinder } from '../../scan/keys/key-finder';
import { isPlainKey, KeyIndex } from '../../scan/keys/key-index';
import { fill, hasMacro } from '../../scan/macros/fill';
import type { BookEntry, ScanInput } from '../../scan/data/record';
import type { Inactivity } from '../../scan/data/reasons';
import type { Absence } from '../../scan/data/prompt-setup';
import { fires, tryEntry, type PassStart, type Attempt } from '../../scan/try-entry';
import type { Scene } from '../../scan/chat/scene';
import type { Blocker, EntryFinding } from './types';

/** What stands around an entry, whatever the chat says. */
export interface Surroundings {
  scan: ScanInput;
  index: KeyIndex;
  /** The levels at which the scan's entries are delayed until recursion. */
  recursionLevels: number[];
  vectors: Scene['vectors'];
  obstacleFor: (entry: LoreEntry) => Absence | undefined;
}

/** Asks the scan whether the entry fires in the best case, and then whether the prompt has a place for it. */
export function whyItCannotFire(entry: BookEntry, around: Surroundings): EntryFinding | undefined {
  if (entry.probability <= 0) return { flaw: 'never-rolls' };
  const attempts = bestCasesFor(entry, around);
  if (!attempts.some(fires)) {
    const flaws = attempts.flatMap(
      (each) => (typeof each === 'object' && 'reason' in each && FLAWS[each.reason]) || [],
    );
    const flaw = flaws[0] ?? 'waits-in-vain';
    return { flaw: flaw === 'no-keys' && entry.vectorized ? 'no-vectors' : flaw };
  }

  // An entry with no text is there for its macros or its Quick Reply, and needs no place.
  const { text, unfilled } = fill(entry.text, around.scan.macros);
  const absence = text.trim() && around.obstacleFor({ ...entry.lore, content: text });
  const mayPass =
    absence && (absence.cause === 'prompt-trigger' || (absence.cause === 'no-speaker' && unfilled.length));
  return absence && !mayPass ? { flaw: 'no-place', absence } : undefined;
}

const FLAWS: Partial<Record<Inactivity['reason'], Blocker>> = {
  decorator: 'decorator',
  'no-keys': 'no-keys',
  'no-match': 'scans-nothing',
  'secondary-keys': 'blocks-itself',
};

/** What the scan makes of the entry for messages that hold one of its keys each, and all that its filter asks for. */
function bestCasesFor(entry: BookEntry, { scan, index, recursionLevels, vectors }: Surroundings): Attempt[] {
  // No message can be written for a regex or a macro, so a plain word takes the place of each.
  const all = [...entry.keys, ...entry.secondaryKeys];
  const plain = (key: string): string =>
    key && (hasMacro(key) || !isPlainKey(index.meaningOf(key))) ? `\u{e000}${all.indexOf(key)}\u{e000}` : key;
  const asksFor = !!entry.logic?.startsWith('and');
  const keys = entry.keys.filter(Boolean).map(plain);
  const secondaryKeys = entry.secondaryKeys.map((key) =>
    asksFor || entry.keys.includes(key) ? plain(key) : key,
  );
  const hopeful = { ...entry, keys, secondaryKeys, generationTypes: [], filteredOut: false, effects: {} };

  const isPicked = !!entry.text && (vectors === 'all' || (vectors === 'vectorized' && entry.vectorized));
  const first: PassStart = {
    kind: 'first',
    depth: Math.max(scan.depth, Math.min(scan.minActivations, 1)),
    recursionLevel: recursionLevels.at(-1) ?? 0,
    forced: new Set(isPicked ? [entry.id] : []),
  };
  const mayRecurse = scan.stepLimit !== 1 && (scan.recursive || recursionLevels.length > 1);
  const passes = mayRecurse ? [first, { ...first, kind: 'recursion' as const }] : [first];

  const attempts: Attempt[] = [];
  // A key inside a longer word can get past a filter that looks for the word alone.
  for (const said of keys.length ? keys.flatMap((key) => [key, `x${key}x`]) : ['']) {
    const text = [said, ...(asksFor ? secondaryKeys : [])].join('\n');
    const message = {
      kind: 'message',
      origin: { source: 'message' },
      text,
      depth: 0,
      nameEnd: 0,
      reasoningEnd: 0,
    } as const;
    const finder = new KeyFinder(index, scan.macros, [message]);
    attempts.push(...passes.map((pass) => tryEntry(hopeful, pass, 0, scan, finder)));
    if (attempts.some(fires)) break;
  }
  return attempts;
}
