import { keyOf, type LoreEntry } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { explainScan } from './why/explain';
import { lossesIn } from './why/losses';
import { outcomeOf, isMissed } from './outcome';
import type { RegexSearch } from '../scan/keys/regex-jobs';
import type { ScanRecord } from '../scan/data/record';
import { tallyOf } from '../scan/budget';
import { comingsAndGoings, differencesBetween, NO_DIFFERENCES } from './differences';
import { comparableOf, type Comparable } from './comparable';
import { contextBytesOf, contextUseOf } from './chat/context-use';
import { printsOf } from './chat/prints';
import { chatPartOf } from './chat/runs';
import { repeatsIn } from './evidence/repeats';
import { inRequestAnyway } from './evidence/unasked';
import { absencesIn, reroutingIn } from './obstacles';
import { sharedPrefixOf } from './shared-prefix';
import type { PromptSetup } from '../scan/data/prompt-setup';
import type { Analysis, Report, ReportBody, RequestFacts, RequestRecord, Trial, CheckedEntry } from './types';

/** What a request did with its lore, compared with the one before it. Its tokens are yet to be counted. */
export function reportBodyOf(
  current: RequestRecord,
  previous: Comparable | undefined,
  search: RegexSearch,
): ReportBody {
  const comparable = comparableOf(current);
  const { checkedEntries } = comparable;
  const changes = previous ? differencesBetween(previous, comparable) : NO_DIFFERENCES;
  const explanation = explainScan(current.scan, search);
  const reroutingOf = reroutingIn(current.setup, current.request);
  const repeats = repeatsIn(
    checkedEntries.filter(({ sent }) => sent),
    current,
  );
  const listed = new Set(checkedEntries.map(keyOf));
  const inactive = explanation.inactive().filter((entry) => !listed.has(keyOf(entry)));
  const sentAnyway = inRequestAnyway(new Set(inactive.map(keyOf)), current);

  return {
    wrapped: current.wrapped,
    overlapped: current.otherScans.length > 0,
    ...chatPartOf(current, search),
    contextSize: current.scan.share.context + current.scan.replyRoom,
    sharedPrefix: previous ? sharedPrefixOf(previous, comparable, changes, current) : null,
    books: current.scan.books,
    budgetUse: null,
    entries: checkedEntries.map((checked) => ({
      ...checked,
      ...(checked.sent && reroutingOf(checked)),
      ...explanation.activationOf(checked),
      ...(repeats.has(checked) && { repeats: repeats.get(checked) }),
      tokens: null,
      change: changes.changeOf(checked),
      moved: changes.hasMoved(checked),
    })),
    removed: changes.removed,
    inactive: inactive.map((entry) => (sentAnyway.has(keyOf(entry)) ? { ...entry, inRequest: true } : entry)),
  };
}

/** Says which of the entries that a scan activated would be sent, as far as the prompt's settings show it. */
function forecast(
  scan: ScanRecord,
  setup: PromptSetup,
): (LoreEntry & Pick<CheckedEntry, 'reason' | 'cause' | 'place' | 'wentTo'>)[] {
  const absenceOf = absencesIn(setup, scan.built);
  const reroutingOf = reroutingIn(setup);
  const kept = scan.built.toReversed().map((entry) => ({
    ...entry,
    reason: null,
    ...reroutingOf(entry),
    ...absenceOf(entry),
  }));
  return [...kept, ...lossesIn(scan)];
}

/** What a scan that no request followed did, beside what the `last` request held. */
export function trialOf(
  scan: ScanRecord,
  setup: PromptSetup,
  last: Pick<ReportBody, 'entries'> | undefined,
  search: RegexSearch,
): Trial {
  const explanation = explainScan(scan, search);
  const entries = forecast(scan, setup).map((entry) => ({
    ...entry,
    ...explanation.activationOf(entry),
    tokens: null,
  }));
  const asIfSent = (entry: (typeof entries)[number]): typeof entry & CheckedEntry => ({
    ...entry,
    sent: !entry.reason,
  });
  const { changeOf, removed } = last ? comingsAndGoings(last.entries, entries.map(asIfSent)) : NO_DIFFERENCES;
  // Its text is only predicted, so a trial does not say that it has changed.
  const withChange = (entry: (typeof entries)[number]): Trial['entries'][number] => {
    const change = changeOf(asIfSent(entry));
    return { ...entry, change: change === 'changed' ? null : change };
  };
  return {
    speaker: scan.macros.char,
    budget: scan.budget,
    budgetSetBy: scan.budgetSetBy,
    budgetUse: null,
    books: scan.books,
    entries: entries.map(withChange),
    removed,
    inactive: explanation.inactive(),
  };
}

export const analysisOf = <T>(body: T, scan: ScanRecord): Analysis<T> => ({
  body,
  texts: [...scan.entries, ...scan.removed].map(({ lore, text, keys, secondaryKeys }) => ({
    ...lore,
    content: text,
    keys,
    secondaryKeys,
  })),
  tally: tallyOf(scan),
});

export function requestAnalysisOf(
  record: RequestRecord,
  previous: Comparable | undefined,
  search: RegexSearch,
): Analysis {
  const body = reportBodyOf(record, previous, search);
  const { messages, hashOf } = record.chat;
  return {
    ...analysisOf(body, record.scan),
    bytes: contextBytesOf(record, body.entries),
    prints: lazily(() => printsOf(messages.map(({ stored }) => hashOf(stored)))),
  };
}

export const reportFrom = (facts: RequestFacts, { body, bytes }: Analysis): Report => ({
  ...facts,
  ...body,
  ...(bytes && { contextUse: contextUseOf(body, bytes) }),
});

/** How many entries that were called for were dropped. */
export const missedIn = ({ entries }: Pick<ReportBody, 'entries'>): number =>
  entries.map(outcomeOf).filter(isMissed).length;
