// What became of each entry over the turns of a chat.
import { identityOf, isInNote, keyOf, type EntryIdentity, type LoreEntry } from '../../lore/entries';
import { explainScan } from '../explain/explain';
import { cameByRecursion } from '../explain/recursion';
import type { RegexSearch } from '../keys/regex-jobs';
import type { ScanRecord } from '../record/record';
import type { KeyFound } from '../record/types';
import { forecast } from '../report/report';
import type { PromptSetup } from '../report/types';

/** `unplaced`: it fired, and the prompt had no place for it, as when the Author's Note is not due. */
export type Fate = 'sent' | 'dropped' | 'unplaced';

export interface Replayed extends EntryIdentity {
  ownKeys: string[];
  /** By the index of the reply. A turn on which it did not fire is missing. */
  fates: Map<number, Fate>;
  /** How often each key fired it, and the latest time. */
  keys: Map<string, { count: number; found: KeyFound }>;
  byRecursion: number;
  /** Both as it last fired. */
  content?: string;
  tokens: number | null;
  /** It goes ahead of the chat, so that a prompt cache can't reuse the chat once it comes or goes. */
  leads?: boolean;
}

export const countOf = ({ fates }: Replayed, fate: Fate): number =>
  [...fates.values()].filter((each) => each === fate).length;

export class Replay {
  /** The index of each reply. */
  readonly turns: number[] = [];
  private readonly byKey = new Map<string, Replayed>();

  get entries(): Replayed[] {
    return [...this.byKey.values()];
  }

  add(turn: number, record: ScanRecord, setup: PromptSetup, search: RegexSearch): void {
    this.turns.push(turn);
    for (const { lore, keys, disabled } of record.entries) if (!disabled) this.rowOf(lore, keys);
    const explanation = explainScan(record, search);

    for (const entry of forecast(record, setup)) {
      const { reason, position } = entry;
      if (reason === 'probability') continue;
      const { trigger, keys } = explanation.activationOf(entry);
      const row = this.rowOf(entry, keys);
      const fate = reason === 'budget' ? 'dropped' : !reason || reason === 'empty' ? 'sent' : 'unplaced';
      row.fates.set(turn, fate);
      row.content = entry.content;
      row.leads = !reason
        ? position !== 'depth' && !(isInNote(position) && setup.noteDepth !== undefined)
        : row.leads;
      if (fate === 'unplaced' || trigger.kind !== 'key') continue;
      row.keys.set(trigger.key, { count: (row.keys.get(trigger.key)?.count ?? 0) + 1, found: trigger });
      if (cameByRecursion({ trigger })) row.byRecursion++;
    }
  }

  /** The entries ahead of the chat that come and go, and on how many turns any of them did. */
  cacheBreaks(): { turns: number; entries: Replayed[] } {
    const changesAt = ({ fates }: Replayed, at: number): boolean =>
      at > 0 &&
      (fates.get(this.turns[at] ?? -1) === 'sent') !== (fates.get(this.turns[at - 1] ?? -1) === 'sent');
    const entries = this.entries.filter(
      (entry) => entry.leads && this.turns.some((_, at) => changesAt(entry, at)),
    );
    return {
      entries,
      turns: this.turns.filter((_, at) => entries.some((entry) => changesAt(entry, at))).length,
    };
  }

  /** The entries that fared otherwise than in an earlier replay, on the turns that both have. */
  changesSince(earlier: Replay): { entry: Replayed; sent: [number, number]; dropped: [number, number] }[] {
    const shared = this.turns.filter((turn) => earlier.turns.includes(turn));
    return [...new Map([...earlier.byKey, ...this.byKey])].flatMap(([key, entry]) => {
      const count = ({ byKey }: Replay, fate: Fate): number =>
        shared.filter((turn) => byKey.get(key)?.fates.get(turn) === fate).length;
      const both = (fate: Fate): [number, number] => [count(earlier, fate), count(this, fate)];
      const [sent, dropped] = [both('sent'), both('dropped')];
      return sent[0] === sent[1] && dropped[0] === dropped[1] ? [] : [{ entry, sent, dropped }];
    });
  }

  private rowOf(entry: LoreEntry, ownKeys: string[]): Replayed {
    const row = this.byKey.get(keyOf(entry)) ?? {
      ...identityOf(entry),
      ownKeys,
      fates: new Map(),
      keys: new Map(),
      byRecursion: 0,
      tokens: null,
    };
    this.byKey.set(keyOf(entry), row);
    return row;
  }
}
