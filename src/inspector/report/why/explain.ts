/*
 * Explain, then verify. SillyTavern's scan decides everything, and says only which entries it chose. So each
 * pass is worked through again here, and an explanation counts only if it ends in what really happened.
 */
import { identityOf, keyOf, refOf, type EntryRef, type LoreEntry } from '../../../lore/entries';
import { lazily } from '../../../lore/lazily';
import { KeyFinder, type Among } from '../../scan/keys/key-finder';
import type { RegexSearch } from '../../scan/keys/regex-jobs';
import { LOOK_BACK, reachOf, readFor, textsIn } from '../../scan/keys/texts';
import type { BookEntry, Pass, ScanRecord } from '../../scan/data/record';
import type { Activation, Hint, InactiveEntry, Inactivity } from '../../scan/data/reasons';
import { contest, groupsOf, scoreOf, type Contest } from '../../scan/groups';
import { fires, tryEntry, type Attempt } from '../../scan/try-entry';
import { isConstant } from '../../../lore/host-entries';
import { hintFor } from './hints';
import { NearWords } from './near-words';
import { StickyStarts } from './sticky';
import { triggerOf } from './triggers';

export interface Explanation {
  activationOf(entry: LoreEntry): Activation;
  /** The entries of the scanned books that activated in no pass. */
  inactive(): InactiveEntry[];
}

/** An entry can fail for another reason in each pass. The one that came nearest to activating it says most. */
const NEARNESS: Inactivity['reason'][] = [
  'waits-for-recursion',
  'no-match',
  'secondary-keys',
  'group',
  'same-uid',
  'unknown',
];
const nearness = ({ reason }: Inactivity): number =>
  NEARNESS.includes(reason) ? NEARNESS.indexOf(reason) : 1;

/** Each entry is worked through when it is first asked about. */
export function explainScan(record: ScanRecord, search: RegexSearch): Explanation {
  const scan = new ScanExplainer(record, search);
  const known = new Map(record.entries.map((entry) => [entry.id, entry]));
  const removed = new Map(record.removed.map((entry) => [entry.id, entry]));
  const tookPart = new Set(
    record.passes.flatMap(({ candidates, active }) => [...candidates.keys(), ...active.keys()]),
  );
  const row = ({ lore, keys }: BookEntry, why: Inactivity): InactiveEntry => ({
    ...identityOf(lore),
    keys,
    ...why,
  });
  const [culprit] = record.unreadable;

  return {
    inactive: () => [
      ...[...known].flatMap(([key, entry]) =>
        tookPart.has(key) || removed.has(key) ? [] : [row(entry, scan.whyInactive(entry))],
      ),
      ...[...removed].flatMap(([key, entry]) =>
        tookPart.has(key)
          ? []
          : [
              row(
                entry,
                culprit ? { reason: 'unreadable-entry', entry: culprit } : { reason: 'removed-by-extension' },
              ),
            ],
      ),
    ],
    activationOf(lore) {
      const key = keyOf(lore);
      const entry = known.get(key);
      if (entry) return { keys: entry.keys, ignoresBudget: entry.ignoresBudget, ...scan.whyActive(entry) };
      // In no book, so an extension made it up.
      return {
        keys: removed.get(key)?.keys ?? [],
        ignoresBudget: false,
        trigger: { kind: tookPart.has(key) ? 'forced' : 'unknown' },
      };
    },
  };
}

class ScanExplainer {
  private readonly finder: KeyFinder;
  private readonly starts: StickyStarts;
  private readonly nearWords: () => NearWords;
  private readonly grouped: BookEntry[];
  private readonly contests = new Map<Pass, Contest>();

  constructor(
    private readonly record: ScanRecord,
    search: RegexSearch,
  ) {
    const texts = textsIn(record);
    const reach = Math.min(reachOf(record), LOOK_BACK);
    this.finder = KeyFinder.for(record, texts, search);
    this.nearWords = lazily(
      () => new NearWords(texts.filter((text) => text.kind === 'message' && text.depth < reach)),
    );
    this.starts = new StickyStarts(record, this.finder);
    this.grouped = record.entries.filter(({ group }) => group);
  }

  whyActive(entry: BookEntry): Pick<Activation, 'trigger' | 'chance'> {
    const { record, finder } = this;
    const key = entry.id;
    for (const [index, pass] of record.passes.entries()) {
      const attempt = tryEntry(entry, pass, index, record, finder);
      if (pass.candidates.has(key)) {
        if (!fires(attempt)) break;
        const trigger =
          attempt.kind === 'sticky'
            ? { ...attempt, ...this.starts.of(entry) }
            : triggerOf(attempt, entry, readFor(entry, pass, index), record, finder);
        const chance = {
          ...(entry.probability < 100 &&
            entry.effects.sticky === undefined && { percent: entry.probability }),
          ...(!!entry.group && this.contestIn(pass, index).rolled.has(entry) && { group: true as const }),
        };
        return Object.keys(chance).length ? { trigger, chance } : { trigger };
      }
      // A listener put it among the activated entries.
      if (pass.active.has(key)) return { trigger: { kind: 'forced' } };
      if (this.missIn(attempt, entry, pass, index)?.reason === 'unknown') break;
    }
    const gaveUp = entry.keys.find((each) => finder.tooSlow.has(each));
    return { trigger: { kind: 'unknown', ...(gaveUp && { gaveUp }) } };
  }

  whyInactive(entry: BookEntry): Inactivity {
    const { record, finder } = this;
    const readings: Among[] = [];
    let best: Inactivity | undefined;
    for (const [index, pass] of record.passes.entries()) {
      const miss = this.missIn(tryEntry(entry, pass, index, record, finder), entry, pass, index);
      if (!miss) continue;
      if (miss.reason === 'no-match' || miss.reason === 'secondary-keys')
        readings.push(readFor(entry, pass, index));
      // The first winner is the one that beat it. For the rest, a later pass has read more.
      const isLater = miss.reason === best?.reason && miss.reason !== 'group';
      if (!best || isLater || nearness(miss) > nearness(best)) best = miss;
    }

    const wasRead: Among = (text) => readings.some((read) => read(text));
    const hint = (keys: string[]): Hint => hintFor(keys, entry, wasRead, record, finder, this.nearWords);
    if (best?.reason === 'no-match') return { reason: 'no-match', ...hint(entry.keys) };
    if (best?.reason === 'secondary-keys' && best.missing.length)
      return { ...best, nearMiss: hint(best.missing) };
    if (best?.reason !== 'waits-for-recursion') return best ?? { reason: 'unknown' };

    if (!isConstant(entry) && hint(entry.keys).hint === null) return { ...best, cause: 'no-key' };
    return entry.nonRecursable && record.recursive ? { ...best, cause: 'non-recursable' } : best;
  }

  /** Why an entry was no candidate in a pass. */
  private missIn(attempt: Attempt, entry: BookEntry, pass: Pass, index: number): Inactivity | undefined {
    if (!fires(attempt)) return attempt === 'sits-out' ? undefined : attempt;
    if ('unsure' in attempt) return { reason: 'unknown' };
    const isTwin = ({ world, uid }: EntryRef): boolean =>
      world === entry.lore.world && uid === entry.lore.uid;
    if ([...(this.record.passes[index - 1]?.active.values() ?? [])].some(isTwin))
      return { reason: 'same-uid' };

    const defeat = this.contestIn(pass, index).beaten.get(entry);
    const isRival = (other: BookEntry): boolean =>
      groupsOf(other).some((name) => groupsOf(entry).includes(name));
    const winner =
      this.grouped.find((other) => pass.candidates.has(keyOf(other.lore)) && isRival(other)) ?? defeat?.by;
    return winner
      ? { reason: 'group', winner: refOf(winner.lore), ...(defeat && { decidedBy: defeat.rule }) }
      : { reason: 'unknown' };
  }

  private contestIn(pass: Pass, index: number): Contest {
    const known = this.contests.get(pass);
    if (known) return known;
    const { record, finder, grouped } = this;
    const earlier = record.passes.slice(0, index);
    const isActive = ({ id }: BookEntry): boolean => !!earlier.at(-1)?.active.has(id);
    const isOut = ({ lore }: BookEntry): boolean =>
      earlier.some(({ candidates }) => candidates.get(keyOf(lore))?.hasLostRoll);
    const result = contest(
      grouped.filter(
        (entry) => !isActive(entry) && !isOut(entry) && fires(tryEntry(entry, pass, index, record, finder)),
      ),
      grouped.filter(isActive),
      (entry) => scoreOf(entry, finder, readFor(entry, pass, index)),
      (rivals) => rivals.filter(({ lore }) => pass.candidates.has(keyOf(lore))),
    );
    this.contests.set(pass, result);
    return result;
  }
}
