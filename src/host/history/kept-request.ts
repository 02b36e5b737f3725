import { keyOf } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { comparableOf } from '../../report/comparable';
import { analysisOf, findingsOn } from '../../report/report';
import type { Analysis, Report, RequestFacts, RequestRecord } from '../../report/types';
import { verdictsOn } from '../../report/verdicts';
import { parse } from '../../tags/parse';
import type { Departure } from '../connection/exit';
import { fillInTokens } from '../recording/token-counts';

/** A request that left the page. Nothing is worked out about it until someone looks. */
export class KeptRequest {
  readonly analysis: () => Analysis;
  private counting: Promise<void> | undefined;

  /** It holds the record of the one before it, and not that request, which would hold all before it in turn. */
  constructor(
    readonly chat: string,
    readonly facts: RequestFacts,
    readonly stripper: Departure['stripper'],
    readonly record: () => RequestRecord,
    previous: (() => RequestRecord) | undefined,
  ) {
    this.analysis = lazily(() =>
      analysisOf(findingsOn(this.record(), previous && comparableOf(previous())), this.record().scan),
    );
  }

  /** The model answered, or had begun to when the user stopped it. */
  gotReply = false;

  get isQuiet(): boolean {
    return this.facts.type === 'quiet';
  }

  /** The entries that it held, by `keyOf`. */
  sentKeys(): string[] {
    return verdictsOn(this.record()).flatMap((verdict) => (verdict.sent ? [keyOf(verdict)] : []));
  }

  /** How many of those were in tags. */
  readonly taggedCount = lazily((): number => {
    const record = this.record();
    if (!record.wrapped) return 0;
    const uids = new Set(record.request.flatMap(({ text }) => parse(text).entries.map(({ uid }) => uid)));
    return verdictsOn(record).filter(({ sent, uid }) => sent && uids.has(String(uid))).length;
  });

  /** At once. Its token counts may still be missing. */
  reportSoFar(): Report {
    return { ...this.facts, ...this.analysis().findings };
  }

  /** The caller may keep or change it. */
  async report(): Promise<Report> {
    await (this.counting ??= fillInTokens(this.analysis(), this.facts.budget).finally(
      () => (this.counting = undefined),
    ));
    return structuredClone(this.reportSoFar());
  }
}
