/*
 * SillyTavern counts the joined text anew for each entry that it adds. We count each entry once and add up, which can be
 * off by about a token where two entries meet. So the joined text is counted only when the sum is that near the budget.
 */
import { joined, Ledger } from './budget';

/** Counts as a scan does, and throws if the tokenizer fails. `frame` is what that adds to each text. */
export type CountTexts = (texts: string[]) => Promise<{ counts: number[]; frame: number }>;

type Counted = Ledger<{ content: string }>;

/** How many entries are joined once, to learn what a joint costs with this tokenizer. */
const SAMPLE = 12;

export class TokenCounts {
  /** The texts that have been asked for, and not yet counted. */
  readonly open = new Set<string>();
  private readonly known = new Map<string, number>([['', 0]]);
  private isGuessing = false;
  private frame = 0;
  /** What joining adds to the sum of two texts' counts, on average. */
  private joint: number | undefined;
  private perCharacter = 0.3;

  beginRun(): void {
    this.open.clear();
    this.isGuessing = false;
  }

  /** The tokens of an entry's text alone. */
  of(text: string): number {
    return text ? Math.max(1, this.count(text) - this.frame) : 0;
  }

  /** Estimates a text that is not worth a call to the tokenizer, by the texts that have been counted. */
  guess(text: string): number {
    return Math.ceil(text.length * this.perCharacter);
  }

  ledger<T extends { content: string }>(): Ledger<T> {
    return new Ledger<T>((text) => (text ? this.count(text) + (this.joint ?? 0) : 0));
  }

  /** What SillyTavern would count, give or take `marginOf`. */
  estimate({ weight, earlier }: Counted): number {
    return weight - (this.joint ?? 0) * (earlier.length ? 2 : 1);
  }

  marginOf({ earlier, current }: Counted): number {
    return earlier.length + current.length + 3;
  }

  /** Whether the entry that was added last is one too many. */
  reaches(ledger: Counted, budget: number): boolean {
    const estimate = this.estimate(ledger);
    if (this.isGuessing || Math.abs(estimate - budget) > this.marginOf(ledger)) return estimate >= budget;
    const texts = [joined(ledger.earlier), joined(ledger.current)];
    const missing = texts.filter((text) => !this.known.has(text));
    for (const text of missing) this.open.add(text);
    return (missing.length ? estimate : texts.reduce((sum, text) => sum + this.count(text), 0)) >= budget;
  }

  async answer(count: CountTexts): Promise<void> {
    const texts = [...this.open];
    if (!texts.length) return;
    const sample = [...texts.slice(0, SAMPLE), ...texts.slice(0, 1)].map((content) => ({ content }));
    const { counts, frame } = await count(this.joint === undefined ? [...texts, joined(sample)] : texts);
    texts.forEach((text, at) => this.known.set(text, counts[at] ?? 0));
    if (this.joint !== undefined) return;

    const together = counts.at(-1) ?? 0;
    const apart = sample.reduce((sum, { content }) => sum + this.count(content), 0);
    this.frame = frame;
    this.joint = (together - apart) / (sample.length - 1);
    this.perCharacter = together / joined(sample).length;
  }

  private count(text: string): number {
    const known = this.known.get(text);
    if (known !== undefined) return known;
    this.open.add(text);
    this.isGuessing = true;
    return this.guess(text);
  }
}
