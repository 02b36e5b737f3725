import { keyOf } from '../../lore/entries';
import { lazily } from '../../lore/lazily';
import { findingsOn } from '../../report/report';
import type { Findings, Observation, Report, RequestFacts } from '../../report/types';
import { verdictsOn } from '../../report/verdicts';
import { parse } from '../../tags/parse';
import type { Departure } from '../connection/exit';
import { countTokens } from '../tavern/tokens';

/** A request that left the page. Nothing is worked out about it until someone looks. */
export class RecordedRequest {
  readonly observation: () => Observation;
  private readonly findings: () => Findings;
  private counting: Promise<void> | undefined;

  /** It holds the observation of the one before it, and not that request, which would hold all before it in turn. */
  constructor(
    readonly chat: string,
    readonly facts: RequestFacts,
    readonly stripper: Departure['stripper'],
    observe: () => Observation,
    previous: (() => Observation) | undefined,
  ) {
    this.observation = lazily(observe);
    this.findings = lazily(() => findingsOn(this.observation(), previous?.()));
  }

  get isQuiet(): boolean {
    return this.facts.type === 'quiet';
  }

  /** The entries that it held, by `keyOf`. */
  sentKeys(): string[] {
    return verdictsOn(this.observation()).flatMap((verdict) => (verdict.sent ? [keyOf(verdict)] : []));
  }

  /** How many of those were in tags. */
  readonly taggedCount = lazily((): number => {
    const observation = this.observation();
    if (!observation.wrapped) return 0;
    const uids = new Set(
      observation.request.flatMap(({ text }) => parse(text).entries.map(({ uid }) => uid)),
    );
    return verdictsOn(observation).filter(({ sent, uid }) => sent && uids.has(String(uid))).length;
  });

  /** At once. Its token counts may still be missing. */
  reportSoFar(): Report {
    return { ...this.facts, ...this.findings() };
  }

  /** The caller may keep or change it. */
  async report(): Promise<Report> {
    await (this.counting ??= this.countMissingTokens().finally(() => (this.counting = undefined)));
    return structuredClone(this.reportSoFar());
  }

  private async countMissingTokens(): Promise<void> {
    const uncounted = this.findings().entries.filter(({ tokens }) => tokens === null);
    const counts = await countTokens(uncounted.map(({ content }) => content));
    uncounted.forEach((entry, index) => (entry.tokens = counts[index] ?? null));
  }
}
