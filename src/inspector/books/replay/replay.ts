// What became of each entry over the turns of a chat.
import type { EntryRef } from '../../../lore/entries';
import type { BookEntry } from '../../scan/data/record';
import { depthInChat, obstaclesIn } from '../../report/obstacles';
import type { Fires } from '../../scan/try-entry';
import { TokenCounts } from '../../scan/token-counts';
import type { PlayedTurn } from '../../scan/chat/player';

/** `unplaced`: it fired, and the prompt had no place for it, as when the Author's Note is not due. */
export type Fate = 'sent' | 'dropped' | 'unplaced';

/** What brought an entry in. Constants and those that the chat called up are the entries that are "called for". */
export type Call = 'constant' | 'chat' | 'recursion';

/** An entry that fired on a turn, and won its roll. */
export interface Firing {
  entry: BookEntry;
  call: Call;
  fate: Fate;
  content: string;
  tokens: number;
  /** The pass of the scan in which it fired, from 0. */
  pass: number;
  key: string | undefined;
  /** The entry whose text held that key, if it came by recursion. */
  source: EntryRef | undefined;
  /** It goes ahead of the chat, so that a prompt cache can't reuse the chat once it changes. */
  leads: boolean;
  /** Its text holds a macro that prints something else each time. */
  isRestless: boolean;
}

export interface ReplayedTurn {
  /** The place of its reply in the chat. */
  index: number;
  budget: number;
  firings: Firing[];
  unfilled: PlayedTurn['unfilled'];
}

export interface Replay {
  turns: ReplayedTurn[];
  /** All that are switched on in the books of those turns. */
  entries: BookEntry[];
}

export function replayedTurn(played: PlayedTurn, tokens: TokenCounts): ReplayedTurn {
  const { turn, scan, setup, admitted } = played;
  const built = new Map(Array.from(admitted.values(), (fired) => [fired, played.build(fired)]));
  const obstacleFor = obstaclesIn(setup, [...built.values()]);
  const firings = new Map<string, Firing>();

  played.passes.forEach(({ fired }, pass) => {
    for (const each of fired) {
      const { entry, cause } = each;
      // An entry that was dropped fires again in each later pass.
      if (each.result === 'probability' || firings.has(entry.id)) continue;
      const lore = built.get(each);
      const content = lore?.content ?? played.preview(each.content);
      const hasPlace = lore && (lore.emptiedBy ?? !obstacleFor(lore));
      firings.set(entry.id, {
        entry,
        call: callOf(cause),
        fate: each.result === 'budget' ? 'dropped' : hasPlace ? 'sent' : 'unplaced',
        content,
        tokens: tokens.of(content),
        pass,
        key: cause.kind === 'key' ? cause.match.key : undefined,
        source:
          cause.kind === 'key' && cause.match.in.origin.source === 'entry'
            ? cause.match.in.origin.entry
            : undefined,
        leads: depthInChat(entry.lore, setup) === undefined,
        isRestless: !!each.filled?.unfilled.some((macro) => RESTLESS.test(macro)),
      });
    }
  });
  return {
    index: turn.length,
    budget: scan.budget ?? 0,
    firings: [...firings.values()],
    unfilled: played.unfilled,
  };
}

function callOf(cause: Fires): Call {
  if (cause.kind === 'key') return cause.match.in.kind === 'entry' ? 'recursion' : 'chat';
  return cause.kind === 'constant' || cause.kind === 'decorator' ? 'constant' : 'chat';
}

/** One entry over a whole replay. */
export interface EntryUse extends Record<Fate, number> {
  entry: BookEntry;
  /** By the place of the turn in the replay. A turn on which it did not fire is missing. */
  firings: Map<number, Firing>;
  /** The macros that could not be filled in, and on which its result or its text rests on any turn. */
  unfilled: Set<string>;
}

export function usesIn({ turns, entries }: Replay): EntryUse[] {
  const uses = new Map<string, EntryUse>(
    entries.map((entry) => [
      entry.id,
      { entry, firings: new Map(), unfilled: new Set(), sent: 0, dropped: 0, unplaced: 0 },
    ]),
  );
  turns.forEach(({ firings, unfilled }, at) => {
    for (const [id, macros] of unfilled) for (const macro of macros) uses.get(id)?.unfilled.add(macro);
    for (const firing of firings) {
      const use = uses.get(firing.entry.id);
      use?.firings.set(at, firing);
      if (use) use[firing.fate]++;
    }
  });
  return [...uses.values()];
}

const RESTLESS = /^\{\{\s*(random|roll|time|date|iso|weekday|idle|inc|dec|[.$][\w-]+(\+\+|--))/i;

/** The entries ahead of the chat that come, go or change their text, and on how many turns any of them did. */
export function cacheBreaksIn(replay: Replay): { turns: number; uses: EntryUse[] } {
  const broken = new Set<number>();
  const uses = usesIn(replay).filter(({ firings }) => {
    const leading = (at: number): Firing | undefined => {
      const firing = firings.get(at);
      return firing?.leads && firing.fate === 'sent' && firing.content ? firing : undefined;
    };
    const breaks = [...new Set([...firings.keys()].flatMap((at) => [at, at + 1]))].filter((at) => {
      return (
        at > 0 &&
        at < replay.turns.length &&
        (leading(at)?.isRestless || leading(at)?.content !== leading(at - 1)?.content)
      );
    });
    for (const at of breaks) broken.add(at);
    return breaks.length > 0;
  });
  return { turns: broken.size, uses };
}
