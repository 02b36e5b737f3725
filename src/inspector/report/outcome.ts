// Sorts a triggered entry by why it came and what became of it, so that reports, trials and replays count alike.
import { keyOf, type EntryRef, type Position } from '../../lore/entries';
import type { Absence } from '../scan/data/prompt-setup';
import type { Source, Trigger } from '../scan/data/reasons';
import type { Book } from '../scan/data/record';

/** `forced`: by an extension, or by something that can't be shown. A sticky entry keeps the origin that began it. */
export type Origin = 'constant' | 'chat' | 'forced' | 'recursion';

/** `dropped`: it fired, and the request lacks it. A lost roll and an entry with no text are as their author meant. */
export type Fate = 'sent' | 'dropped' | 'lost-roll' | 'no-text' | 'unclear';

export type DropCause = 'budget' | 'place' | 'room' | 'other';

export interface EntryOutcome {
  /** The entry's `keyOf`. */
  id: string;
  world: string;
  origin: Origin;
  /** With the origin `recursion`, the id of the entry whose text held the key. */
  broughtBy: string | undefined;
  fate: Fate;
  droppedFor: DropCause | undefined;
  /** The tokens of the entry's text, or `null` until they are counted. */
  tokens: number | null;
}

/** As much of a trigger as decides an origin. */
export type TriggerSource =
  | ({ kind: 'key' } & Source)
  | { kind: 'sticky'; startedBy?: Source }
  | { kind: Exclude<Trigger['kind'], 'key' | 'sticky'> };

/** What is known of an entry that fired. A prediction has no `sent`. */
export interface ExplainedEntry extends EntryRef {
  position: Position;
  trigger: TriggerSource;
  reason: Absence['reason'] | null;
  sent?: boolean | null;
  chance?: { percent?: number };
  tokens?: number | null;
}

export function outcomeOf(entry: ExplainedEntry): EntryOutcome {
  const source = broughtBy(entry.trigger);
  const fate = fateOf(entry);
  return {
    id: keyOf(entry),
    world: entry.world,
    origin: source ? 'recursion' : originOf(entry.trigger),
    broughtBy: source && keyOf(source),
    fate,
    droppedFor: fate === 'dropped' ? dropCauseOf(entry) : undefined,
    tokens: entry.tokens ?? null,
  };
}

/** Where the key stood that triggered an entry, on this turn or when it became sticky. */
export const keySourceOf = (trigger: TriggerSource): Source | undefined =>
  trigger.kind === 'sticky' ? trigger.startedBy : trigger.kind === 'key' ? trigger : undefined;

/** The entry whose text held the key, if it came by recursion. */
export function broughtBy(trigger: TriggerSource): EntryRef | undefined {
  const found = keySourceOf(trigger);
  return found?.source === 'entry' ? found.entry : undefined;
}

export function originOf({ kind }: TriggerSource): Origin {
  if (kind === 'constant' || kind === 'decorator') return 'constant';
  return kind === 'key' || kind === 'sticky' ? 'chat' : 'forced';
}

function fateOf({ sent, reason, chance }: ExplainedEntry): Fate {
  if (sent === null) return 'unclear';
  if (reason === null) return 'sent';
  // SillyTavern makes no roll once the budget is used up, but this entry would have lost it.
  if (reason === 'probability' || (chance?.percent ?? 100) <= 0) return 'lost-roll';
  return reason === 'empty' ? 'no-text' : 'dropped';
}

function dropCauseOf({ reason, position }: ExplainedEntry): DropCause {
  if (reason === 'budget') return 'budget';
  if (reason === 'context-full') return 'room';
  return reason === 'removed-by-extension' || (reason === 'unknown' && position !== 'unknown')
    ? 'other'
    : 'place';
}

/** An entry is called for if it came by anything but recursion. A player seldom misses the others. */
export const isCalledFor = ({ origin }: EntryOutcome): boolean => origin !== 'recursion';

export const isMissed = (outcome: EntryOutcome): boolean =>
  outcome.fate === 'dropped' && isCalledFor(outcome);

export const tokensOf = (outcomes: EntryOutcome[]): number =>
  outcomes.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0);

/** The constants ask for their tokens in every request, whether or not they get them. */
export const constantsAmong = <T extends EntryOutcome>(outcomes: T[]): T[] =>
  outcomes.filter(({ origin, fate }) => origin === 'constant' && fate !== 'lost-roll');

export const constantsFill = (outcomes: EntryOutcome[], budget: number): boolean =>
  tokensOf(constantsAmong(outcomes)) > budget / 2;

/** The entries at which the chains that led to `brought` begin, each with how many it led to, the most first. */
export function gatewaysOf<T extends EntryOutcome>(brought: T[], all: T[]): { entry: T; count: number }[] {
  const known = new Map<string | undefined, T>(all.map((entry) => [entry.id, entry]));
  const counts = new Map<T, number>();
  for (const entry of brought) {
    // Sticky entries can name each other.
    const chain = new Set<T>();
    for (let link = known.get(entry.broughtBy); link && !chain.has(link); link = known.get(link.broughtBy))
      chain.add(link);
    const gateway = [...chain].at(-1);
    if (gateway) counts.set(gateway, (counts.get(gateway) ?? 0) + 1);
  }
  return [...counts].map(([entry, count]) => ({ entry, count })).sort((a, b) => b.count - a.count);
}

/** A flood is more entries than this from one book, and more than a quarter of it. */
export const FLOOD = 10;

export interface Flood<T> {
  book: Book;
  brought: number;
  gateways: { entry: T; count: number }[];
}

export function floodsAmong<T extends EntryOutcome>(outcomes: T[], books: Book[]): Flood<T>[] {
  return books.flatMap((book) => {
    const brought = outcomes.filter(
      ({ world, origin, fate }) => world === book.world && origin === 'recursion' && fate !== 'lost-roll',
    );
    if (brought.length <= Math.max(FLOOD, book.entries / 4)) return [];
    return { book, brought: brought.length, gateways: gatewaysOf(brought, outcomes) };
  });
}
