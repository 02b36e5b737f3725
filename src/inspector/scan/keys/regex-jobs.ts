// A user's regex can take any time, and can't be interrupted. So none runs in the page: each search is a job for a worker.

/** A regex key sees the scanned texts as one, each after the character U+0001, so it can match across them. */
export interface Piece {
  text: string;
  /** Entries that activated in one pass have only a newline between them. */
  joinsPrevious?: boolean;
}

export interface Job {
  /**
   * `first` finds the first match in the joined texts. `nearest` finds the fewest of the first texts that give a match.
   * `replace` finds what `String.replace` would replace in a single text.
   */
  task: 'first' | 'nearest' | 'replace';
  pieces: Piece[];
}

export interface Hit {
  /** Which of the texts it is in, and where in that one. */
  piece: number;
  start: number;
  end: number;
  /** For the task `replace`, the match's groups by number and by name. */
  groups?: Partial<Record<string, string>>;
}

export interface RegexSearch {
  ask(regex: RegExp, job: Job): Hit[] | 'too-slow';
}

/** The worker is made of this function's source, so it may use nothing from outside itself. */
export function runJob(regex: RegExp, { task, pieces }: Job): Hit[] {
  if (task === 'replace') {
    const text = pieces[0]?.text ?? '';
    regex.lastIndex = 0;
    const matches = regex.global ? [...text.matchAll(regex)] : [regex.exec(text)].filter((match) => !!match);
    return matches.map((match) => ({
      piece: 0,
      start: match.index,
      end: match.index + match[0].length,
      groups: { ...Object.fromEntries(match.entries()), ...match.groups },
    }));
  }

  const parts = pieces.map(
    ({ text, joinsPrevious }, at) => `${at ? '\n' : ''}${joinsPrevious ? '' : '\x01'}${text}`,
  );
  const inFirst = (count: number): Hit | undefined => {
    regex.lastIndex = 0;
    const match = regex.exec(parts.slice(0, count).join(''));
    if (!match) return undefined;
    let piece = 0;
    let offset = match.index;
    while (piece < count - 1 && offset >= (parts[piece]?.length ?? 0)) offset -= parts[piece++]?.length ?? 0;
    const length = pieces[piece]?.text.length ?? 0;
    const start = offset - ((parts[piece]?.length ?? 0) - length);
    return { piece, start: Math.max(0, start), end: Math.max(0, Math.min(start + match[0].length, length)) };
  };
  if (task === 'first') {
    const hit = inFirst(pieces.length);
    // A match of no characters can stand far from what it looked ahead at, so that goes on to the search below.
    if (!hit || hit.end > hit.start) return hit ? [hit] : [];
  }

  let tooFew = 0;
  let enough = 1;
  while (!inFirst(enough)) {
    if (enough >= pieces.length) return [];
    tooFew = enough;
    enough = Math.min(2 * enough, pieces.length);
  }
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (inFirst(middle)) enough = middle;
    else tooFew = middle;
  }
  const hit = inFirst(enough);
  return [hit?.piece === enough - 1 ? hit : { piece: enough - 1, start: 0, end: 0 }];
}

export interface Batch {
  regex: RegExp;
  jobs: Job[];
}

/** Gives the hits of each job of each batch, or `null` for a batch that took too long. */
export type RunBatches = (batches: Batch[]) => Promise<(Hit[][] | null)[]>;

/** Remembers the result of each search. One that has not been run yet finds nothing, and is noted for `answer`. */
export class RegexAnswers implements RegexSearch {
  readonly open = new Map<string, { regex: RegExp; jobs: Map<string, Job> }>();
  private readonly known = new Map<string, Hit[] | 'too-slow'>();
  private readonly tooSlow = new Set<string>();
  /** One object for each text, which is then copied to the worker only once. */
  private readonly pieces = [0, 1].map(() => new Map<string, Piece & { id: number }>());
  private pieceCount = 0;

  get givenUp(): string[] {
    return [...this.tooSlow];
  }

  ask(regex: RegExp, { task, pieces: given }: Job): Hit[] | 'too-slow' {
    const name = String(regex);
    const pieces = given.map((piece) => this.shared(piece));
    const key = `${task} ${pieces.map(({ id }) => id).join()} ${name}`;
    const known = this.known.get(key) ?? (this.tooSlow.has(name) ? 'too-slow' : undefined);
    if (known) return known;
    const batch = this.open.get(name) ?? { regex, jobs: new Map<string, Job>() };
    this.open.set(name, batch);
    batch.jobs.set(key, { task, pieces });
    return [];
  }

  async answer(run: RunBatches): Promise<void> {
    const batches = [...this.open.values()];
    if (!batches.length) return;
    const results = await run(batches.map(({ regex, jobs }) => ({ regex, jobs: [...jobs.values()] })));
    batches.forEach(({ regex, jobs }, at) => {
      if (!results[at]) this.tooSlow.add(String(regex));
      [...jobs.keys()].forEach((key, job) => this.known.set(key, results[at]?.[job] ?? 'too-slow'));
    });
  }

  private shared({ text, joinsPrevious = false }: Piece): Piece & { id: number } {
    const pieces = this.pieces[Number(joinsPrevious)];
    const piece = pieces?.get(text) ?? { text, joinsPrevious, id: this.pieceCount++ };
    pieces?.set(text, piece);
    return piece;
  }
}

/** Returns a pattern that matches the text as it stands. */
export const escapeRegex = (text: string): string => text.replace(/[$(-+./?[-^{-}]/g, '\\$&');
