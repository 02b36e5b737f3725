import { lazily } from '../../lore/lazily';
import { newAnswers } from '../host/sources';
import type { RegexSearch } from '../scan/keys/regex-jobs';
import type { SentRequest } from '../host/read/requests';
import { fillInTokens } from '../host/count-report';
import { comparableOf, type Comparable } from '../report/comparable';
import { pack, unpack, type Packed } from '../report/packing';
import { missedIn, reportFrom, requestAnalysisOf } from '../report/report';
import type { Analysis, Report, RequestFacts, RequestRecord } from '../report/types';
import { Answers } from '../scan/answers';
import type { BudgetUse } from '../scan/budget';

/** A request that the inspector can show, from memory or from storage. */
export interface ListedRequest {
  readonly facts: RequestFacts;
  /** The model answered, or had begun to when the user stopped it. */
  readonly gotReply: boolean;
  /** The stamp of the reply that it wrote, if it wrote one, and then those that each Continue gave that reply. */
  readonly stamps: number[];
  /** How many entries that were called for were dropped. It is known once the report has been packed. */
  readonly missed: number | undefined;
  /** Resolves with nothing if storage fails. Tokens may be uncounted: `countFor` counts them. */
  load(): Promise<Analysis | undefined>;
}

export async function countFor(request: ListedRequest, analysis: Analysis): Promise<void> {
  await fillInTokens(analysis, request.facts.budget);
  if (request instanceof KeptRequest) request.keepCounts(analysis);
}

/** Loads a request's report and counts its tokens. The caller may keep or change it. */
export async function reportOf(request: ListedRequest | undefined): Promise<Report | null> {
  const analysis = await request?.load();
  if (!request || !analysis) return null;
  await countFor(request, analysis);
  return structuredClone(reportFrom(request.facts, analysis));
}

type Analyse = (search: RegexSearch) => Analysis;

/** The books of the report that was packed last. The next one is likely to have the same, and then shares their memory. */
let lastBooks: string[] = [];

/**
 * A request that left this page. At first it holds the whole record, of which nothing has been worked out. The page's
 * idle moments then turn that into a packed report, and the history lets go of the rest.
 */
export class KeptRequest implements ListedRequest {
  chat: string;
  readonly facts: RequestFacts;
  gotReply = false;
  stamps: number[] = [];
  /** For a Continue, its reply as it was before. */
  continued: SentRequest['continued'];
  /** The user has deleted its reply. It is kept only for the next request to be compared with. */
  isDeleted = false;
  /** All that was seen of the scan and the request. Advice is tested on it. */
  record: (() => RequestRecord) | undefined;
  /** The part of the record that a later request is compared with. */
  comparable: (() => Comparable) | undefined;
  /** The report in its stored form, once `packingSteps` have run. */
  packed: Packed | undefined;
  missed: number | undefined;
  /** How to work out the report, until it is packed, and the result once that has been done. */
  private unpacked: { answers: Answers; analyse: Analyse; analysis?: Analysis } | undefined;
  /** The packed report has a hash for each block of messages only. This has one for each message. */
  private prints: Analysis['prints'];
  private counts: { tokens: (number | null)[]; budgetUse: BudgetUse | null } | undefined;

  constructor({ chat, facts, record, continued }: SentRequest, previous: (() => Comparable) | undefined) {
    this.chat = chat;
    this.continued = continued;
    this.facts = facts;
    this.record = record;
    this.comparable = lazyComparable(record);
    this.unpacked = { answers: newAnswers(), analyse: analyser(record, previous) };
  }

  get isQuiet(): boolean {
    return this.facts.type === 'quiet';
  }

  async load(): Promise<Analysis | undefined> {
    const { unpacked } = this;
    if (unpacked && !this.atOnce()) {
      const analysis = await unpacked.answers.settle(() => unpacked.analyse(unpacked.answers.regexes));
      unpacked.analysis ??= analysis;
    }
    return this.atOnce();
  }

  /** The report, unless it has to wait for the results of regex keys. */
  atOnce(): Analysis | undefined {
    const { unpacked, packed, counts } = this;
    if (unpacked)
      unpacked.analysis ??= unpacked.answers.attempt(() => unpacked.analyse(unpacked.answers.regexes));
    const analysis = unpacked?.analysis ?? (packed && { ...unpack(packed), prints: this.prints });
    if (!analysis) return undefined;
    analysis.body.entries.forEach((entry, at) => (entry.tokens ??= counts?.tokens[at] ?? null));
    analysis.body.budgetUse ??= counts?.budgetUse ?? null;
    return analysis;
  }

  /** A count stands once it is made, whatever tokenizer is chosen later. */
  keepCounts({ body: { entries, budgetUse } }: Analysis): void {
    this.counts = { tokens: entries.map(({ tokens }) => tokens), budgetUse };
  }

  /** The work of packing. It comes in steps, since a large book takes a while, and the user may press Send at any moment. */
  packingSteps(): (() => unknown)[] {
    return [() => this.record?.(), () => this.comparable?.(), () => this.load(), () => this.packUp()];
  }

  private packUp(): void {
    const analysis = this.atOnce();
    if (!analysis) return;
    const { books, rest } = pack(analysis);
    lastBooks = books.map((book) => lastBooks.find((known) => known === book) ?? book);
    this.packed = { books: lastBooks, rest };
    this.missed = missedIn(analysis.body);
    this.prints = analysis.prints;
    this.unpacked = undefined;
  }
}

// Closures that are made in one function share its variables. If these were made in the constructor, any one that
// was still held would keep the whole record in memory.

const lazyComparable = (record: () => RequestRecord): (() => Comparable) =>
  lazily(() => comparableOf(record()));

const analyser =
  (record: () => RequestRecord, previous: (() => Comparable) | undefined): Analyse =>
  (search) =>
    requestAnalysisOf(record(), previous?.(), search);
