import { tallyOf } from '../activation/budget';
import { explainScan } from '../activation/explain';
import { lossesIn } from '../activation/losses';
import type { ScanRecord } from '../activation/record';
import { keyOf } from '../lore/entries';
import { changesBetween, NO_CHANGES } from './changes';
import { sharedPrefixOf } from './shared-prefix';
import type { Analysis, Findings, RequestRecord, Trial, Verdict } from './types';
import { verdictsOn } from './verdicts';

/** What a request did with its lore, compared with the one before it. Its tokens are yet to be counted. */
export function findingsOn(current: RequestRecord, previous: RequestRecord | undefined): Findings {
  const verdicts = verdictsOn(current);
  const changes = previous ? changesBetween(previous, current) : NO_CHANGES;
  const explanation = explainScan(current.scan);
  const listed = new Set(verdicts.map(keyOf));

  return {
    wrapped: current.wrapped,
    overlapped: current.otherScans.length > 0,
    sharedPrefix: previous ? sharedPrefixOf(previous, current, changes) : null,
    books: current.scan.books,
    budgetUse: null,
    entries: verdicts.map((verdict) => ({
      ...verdict,
      ...explanation.activationOf(verdict),
      tokens: null,
      change: changes.changeOf(verdict),
      moved: changes.hasMoved(verdict),
    })),
    removed: changes.removed,
    inactive: explanation.inactive().filter((entry) => !listed.has(keyOf(entry))),
  };
}

/** What a scan that no request followed did. */
export function trialOf(scan: ScanRecord): Trial {
  const explanation = explainScan(scan);
  const { built, budget, budgetSetBy } = scan;
  const kept = built
    .toReversed()
    .map((entry) => ({ ...entry, reason: entry.emptiedBy ? ('empty' as const) : null }));
  const entries = [...kept, ...lossesIn(scan)];
  return {
    budget,
    budgetSetBy,
    books: scan.books,
    budgetUse: null,
    entries: entries.map((entry) => ({ ...entry, ...explanation.activationOf(entry), tokens: null })),
    inactive: explanation.inactive(),
  };
}

export const analysisOf = <T>(findings: T, scan: ScanRecord): Analysis<T> => ({
  findings,
  texts: [...scan.entries, ...scan.removed].map(({ lore, text, keys, secondaryKeys }) => ({
    ...lore,
    content: text,
    keys,
    secondaryKeys,
  })),
  tally: tallyOf(scan),
});

/** It activated, and the user is likely to miss it. A lost roll and an entry with no text are as their author meant. */
export const wasDropped = ({ reason, sent }: Pick<Verdict, 'reason'> & { sent?: boolean | null }): boolean =>
  sent !== null && reason !== null && reason !== 'probability' && reason !== 'empty';
