import { t } from '../tavern/context';
import type { HostEntry } from '../tavern/types';

export interface Rewriter {
  /** Runs the regex scripts on an entry, as the builder would have. */
  runScripts: (entry: HostEntry) => string;
  /** Gets the result, and returns what the builder should use. */
  rewrite: (entry: HostEntry, text: string) => string;
}

/**
 * Substitutes for the entries of one build. They expect each `content` to be read in its turn, and each such
 * read to be followed by one of the placement. At the first sign of anything else they yield bare entries.
 */
export class Substitutes {
  /** That first sign, in words for the user. */
  surprise: string | undefined;
  private readonly texts = new Map<HostEntry, { bare: string; rewritten: string }>();
  private scriptsHaveRun = false;
  private retired = false;

  /** How many entries the builder has been given rewritten text for. */
  get served(): number {
    return this.texts.size;
  }

  constructor(private readonly rewriter: Rewriter) {}

  /**
   * A proxy is twenty times cheaper to make than a copy, but `structuredClone` throws on one, and it can't
   * differ from a frozen entry. So it is for a builder that has been seen to behave.
   */
  for(entry: HostEntry, builderIsProven: boolean): HostEntry {
    if (builderIsProven && Object.isExtensible(entry)) return new Proxy(entry, this.traps);

    // A copy would read every `content` ahead of its turn. This property comes first, and gives it away.
    const substitute = Object.defineProperty({}, 'lorebookWrapperSubstitute', {
      enumerable: true,
      get: () => this.copied(),
    });
    return Object.defineProperty(Object.assign(substitute, entry), 'content', {
      enumerable: true,
      get: () => this.read(entry),
      set: (text: unknown) => this.write(entry, text),
    });
  }

  private readonly traps: ProxyHandler<HostEntry> = {
    get: (entry, key) => (key === 'content' ? this.read(entry) : entry[key as keyof HostEntry]),
  };

  /** Answers a read of the placement: is this call of `getRegexedString` one that we have made already? */
  skipsScripts(): boolean {
    const skip = this.scriptsHaveRun;
    this.scriptsHaveRun = false;
    if (!skip) this.outOfStep();
    return skip;
  }

  retire(): void {
    if (this.scriptsHaveRun) this.outOfStep();
    this.retired = true;
  }

  private read(entry: HostEntry): unknown {
    let text = this.texts.get(entry);
    if (this.scriptsHaveRun && !text) this.outOfStep();
    this.scriptsHaveRun = false;
    if (this.retired || this.surprise) return entry.content;

    if (!text) {
      const bare = this.rewriter.runScripts(entry);
      text = { bare, rewritten: this.rewriter.rewrite(entry, bare) };
      this.texts.set(entry, text);
    }
    this.scriptsHaveRun = true;
    return text.rewritten;
  }

  private write(entry: HostEntry, text: unknown): void {
    const known = this.texts.get(entry);
    entry.content = known && text === known.rewritten ? known.bare : text;
    this.outOfStep();
  }

  private outOfStep(): void {
    this.surprise ??= t`SillyTavern runs regex scripts at another point than expected`;
  }

  private copied(): void {
    this.surprise ??= t`SillyTavern copies the entries before it joins them`;
  }
}
