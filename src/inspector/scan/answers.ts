/*
 * Two things that a scan needs can't be worked out on the spot: token counts, and the results of users' regexes.
 * The pure code asks for them all the same. It gets a guess for whatever is not known yet, and the question is noted.
 * `settle` then has the questions answered, and runs the code again, until a run asks nothing new.
 */
import { RegexAnswers, type RunBatches } from './keys/regex-jobs';
import { TokenCounts, type CountTexts } from './token-counts';

/** Who answers the questions. */
export interface Sources {
  runRegexes: RunBatches;
  countTexts: CountTexts;
}

export class Answers {
  readonly regexes = new RegexAnswers();
  readonly tokens = new TokenCounts();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly sources: Sources) {}

  /** The result of `work`, if it needs nothing but what is known already. */
  attempt<T>(work: () => T): T | undefined {
    this.beginRun();
    const result = work();
    return this.hasQuestions ? undefined : result;
  }

  /** `work` must change nothing, since it runs several times. Calls take turns, so that their questions don't mix. */
  settle<T>(work: () => T | Promise<T>): Promise<T> {
    const settled = this.queue.then(async () => {
      for (;;) {
        this.beginRun();
        const running = work();
        const result = running instanceof Promise ? await running : running;
        if (!this.hasQuestions) return result;
        // A regex decides which entries fire, and what their text is. Counting waits for that.
        if (this.regexes.open.size) await this.regexes.answer(this.sources.runRegexes);
        else await this.tokens.answer(this.sources.countTexts);
      }
    });
    this.queue = settled.catch(() => undefined);
    return settled;
  }

  private beginRun(): void {
    this.regexes.open.clear();
    this.tokens.beginRun();
  }

  private get hasQuestions(): boolean {
    return this.regexes.open.size + this.tokens.open.size > 0;
  }
}
