// What became of each entry over the turns of a chat.
import {
  outcomeOf,
  isCalledFor,
  isMissed,
  type EntryOutcome,
  type TriggerSource,
} from '../../report/outcome';
import type { BookEntry } from '../../scan/data/record';
import { absencesIn } from '../../report/obstacles';
import type { Match } from '../../scan/keys/key-finder';
import type { Fires } from '../../scan/try-entry';
import type { PlayedTurn, Unknowns } from '../../scan/chat/player';

/** An entry that fired on a turn, and won its roll. */
export interface ReplayedEntry extends EntryOutcome {
  entry: BookEntry;
  content: string;
  tokens: number;
  /** The pass of the scan in which it fired, from 0. */
  pass: number;
  /** The key that triggered the entry, and where it stood. */
  match: Match | undefined;
}

export interface ReplayedTurn {
  /** The place of its reply in the chat. */
  index: number;
  budget: number;
  triggered: ReplayedEntry[];
  unknowns: Unknowns;
}

export interface Replay {
  turns: ReplayedTurn[];
  /** All that are switched on in the books of those turns. */
  entries: BookEntry[];
}

/** Returns a function to be called with each turn in order. It remembers what began each sticky entry. */
export function replaying(sizeOf: (text: string) => number): (played: PlayedTurn) => ReplayedTurn {
  const lastCauses = new Map<string, TriggerSource>();
  function causeOf(id: string, fires: Fires): TriggerSource {
    const cause = fires.kind === 'key' ? { kind: fires.kind, ...fires.match.in.origin } : fires;
    if (cause.kind !== 'sticky') lastCauses.set(id, cause);
    const start = lastCauses.get(id);
    return cause.kind === 'sticky' && start?.kind === 'key' ? { kind: 'sticky', startedBy: start } : cause;
  }

  return (played) => {
    const { turn, scan, setup, admitted } = played;
    const built = new Map(Array.from(admitted.values(), (fired) => [fired, played.build(fired)]));
    const absenceOf = absencesIn(setup, [...built.values()]);
    const triggered = new Map<string, ReplayedEntry>();

    played.passes.forEach(({ fired }, pass) => {
      for (const each of fired) {
        const { entry, cause, result } = each;
        // An entry that was dropped fires again in each later pass.
        if (triggered.has(entry.id)) continue;
        const lore = built.get(each);
        const reason = lore
          ? (absenceOf(lore)?.reason ?? null)
          : result === 'activated'
            ? 'same-uid'
            : result;
        const trigger = causeOf(entry.id, cause);
        const outcome = outcomeOf({ ...entry.lore, trigger, reason, chance: { percent: entry.probability } });
        if (outcome.fate === 'lost-roll') continue;
        const content = lore?.content ?? played.preview(entry.text);
        triggered.set(entry.id, {
          ...outcome,
          entry,
          content,
          tokens: sizeOf(content),
          pass,
          match: cause.kind === 'key' ? cause.match : undefined,
        });
      }
    });
    return {
      index: turn.length,
      budget: scan.budget ?? 0,
      triggered: [...triggered.values()],
      unknowns: played.unknowns,
    };
  };
}

/** One entry over a whole replay. */
export interface EntryUse {
  entry: BookEntry;
  sent: number;
  dropped: number;
  /** On how many turns it was called for, and on how many of those it was dropped. */
  calledFor: number;
  missed: number;
  /** The entry on each turn, by that turn's place in the replay. A turn on which it was not triggered is missing. */
  triggered: Map<number, ReplayedEntry>;
  /** The macros in the entry's own keys or text that could not be filled in. */
  unfilled: Set<string>;
}

export function usesIn({ turns, entries }: Replay): EntryUse[] {
  const uses = new Map<string, EntryUse>(
    entries.map((entry) => [
      entry.id,
      { entry, triggered: new Map(), unfilled: new Set(), sent: 0, dropped: 0, calledFor: 0, missed: 0 },
    ]),
  );
  turns.forEach(({ triggered, unknowns }, at) => {
    for (const [id, macros] of unknowns.byEntry)
      for (const macro of macros) uses.get(id)?.unfilled.add(macro);
    for (const replayedEntry of triggered) {
      const use = uses.get(replayedEntry.entry.id);
      if (!use) continue;
      use.triggered.set(at, replayedEntry);
      use.calledFor += Number(isCalledFor(replayedEntry));
      use.missed += Number(isMissed(replayedEntry));
      if (replayedEntry.fate === 'sent' || replayedEntry.fate === 'dropped') use[replayedEntry.fate]++;
    }
  });
  return [...uses.values()];
}
