// Adds up the lines of indexes. It holds a row for each kind and each entry, and the lines of one chat at a time.
import { byArrival, changesBetween, kindOf, wasTaken, type IndexedEntry, type Line } from '../log/index-line';
import { numberOr } from '../reply/fields';
import type { Usage } from '../reply/usage';

export const FIGURES = ['input', 'output', 'cached', 'cache_write', 'reasoning'] as const;

export interface Totals {
  requests: number;
  faults: number;
  /** Requests whose reply gave no count of tokens. */
  without_usage: number;
  usage: Usage;
  /** In characters, and the requests whose line has no such size. */
  prompt_size: number;
  without_prompt_size: number;
}

export interface KindRow extends Totals {
  type: string | null;
  operation: string | null;
}

export interface EntryRow {
  name: string;
  uid: string;
  world: string | null;
  /** How many requests held it. */
  sent: number;
  /** In characters, when it was last sent. */
  size: number;
  /** In all requests together. */
  characters: number;
  came: number;
  went: number;
}

const noTotals = (): Totals => ({
  requests: 0,
  faults: 0,
  without_usage: 0,
  usage: {},
  prompt_size: 0,
  without_prompt_size: 0,
});

function rowIn<Row>(rows: Map<string, Row>, name: unknown[], fresh: Row): Row {
  const key = JSON.stringify(name);
  const row = rows.get(key) ?? fresh;
  rows.set(key, row);
  return row;
}

export class Tally {
  readonly totals = noTotals();
  private readonly byKind = new Map<string, KindRow>();
  private readonly byEntry = new Map<string, EntryRow & { lastSent: string }>();

  /** The lines of the chat that is being read. They share one object for each entry, so that they take little room. */
  private chat: Line[] = [];
  private readonly shared = new Map<string, IndexedEntry>();

  /** The most frequent first. */
  get kinds(): KindRow[] {
    return [...this.byKind.values()].sort((a, b) => b.requests - a.requests);
  }

  /** Those that cost the most come first. */
  get entries(): EntryRow[] {
    const rows = [...this.byEntry.values()].map((row) => ({ ...row, lastSent: undefined }));
    return rows.sort((a, b) => b.characters - a.characters);
  }

  /** A line that is of no one chat is not compared with any other. */
  add(line: Line, isOfChat: boolean): void {
    const { type = null, operation = null, usage, time } = line;
    for (const totals of [
      this.totals,
      rowIn(this.byKind, [type, operation], { type, operation, ...noTotals() }),
    ]) {
      totals.requests++;
      if (line.fault || !wasTaken(line)) totals.faults++;
      if (!usage) totals.without_usage++;
      if (line.prompt_size === undefined) totals.without_prompt_size++;
      totals.prompt_size += line.prompt_size ?? 0;
      for (const figure of FIGURES)
        if (usage && figure in usage)
          totals.usage[figure] = (totals.usage[figure] ?? 0) + numberOr(usage[figure], 0);
    }

    const counted = new Set<EntryRow>();
    for (const entry of line.entries) {
      const row = this.rowOf(entry);
      row.characters += entry.size;
      if (!counted.has(row)) row.sent++;
      counted.add(row);
      if (time >= row.lastSent) [row.size, row.lastSent] = [entry.size, time];
    }

    // What came with a refused request comes again with its repeat, and is counted then.
    if (!isOfChat || !wasTaken(line)) return;
    const entries = line.entries.map((entry) =>
      rowIn(this.shared, [entry.name, entry.uid, entry.world], entry),
    );
    this.chat.push({ ...line, entries, usage: null });
  }

  /** Counts what came and went. An index is in the order in which replies ended, and this goes by arrival. */
  endChat(): void {
    const lastOfKind = new Map<string, Line>();
    for (const line of this.chat.sort(byArrival)) {
      const earlier = lastOfKind.get(kindOf(line));
      const changes = earlier && changesBetween(earlier, line);
      for (const entry of changes?.came ?? []) this.rowOf(entry).came++;
      for (const entry of changes?.went ?? []) this.rowOf(entry).went++;
      lastOfKind.set(kindOf(line), line);
    }
    this.chat = [];
  }

  private rowOf({ name, uid, world }: IndexedEntry): EntryRow & { lastSent: string } {
    const fresh = {
      name,
      uid,
      world: world ?? null,
      sent: 0,
      size: 0,
      characters: 0,
      came: 0,
      went: 0,
      lastSent: '',
    };
    return rowIn(this.byEntry, [name, uid, world], fresh);
  }
}
