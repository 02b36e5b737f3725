// Differences that would have kept the budget from dropping lore. Each is tried on the whole chat before it is offered.
import { gatewaysOf, isCalledFor, tokensOf } from '../../report/account';
import { scanSettingsOf } from '../../scan/data/books';
import type { BookEntry } from '../../scan/data/record';
import { budgetOf, shareFor } from '../../scan/budget';
import { keyOf } from '../../../lore/entries';
import { settingsFor, type Change } from '../../scan/chat/change';
import type { Scene } from '../../scan/chat/scene';
import { budgetDropsOf, figuresOf, type Figures } from '../replay/figures';
import type { Firing, Replay } from '../replay/replay';

/** A change that has been tried on the whole chat. */
export interface ChatCure {
  change: Change;
  figures: Figures;
}

/** What the search for cures works with. `room` is the most lore that the context holds beside the card and the chat. */
export interface Case {
  scene: Scene;
  replay: Replay;
  room: number;
  replayWith: (changes: Change) => Promise<Replay>;
}

const isMissed = (firing: Firing): boolean => firing.droppedFor === 'budget' && isCalledFor(firing);

const MOST_CURES = 3;
/** Nobody wants to make more edits by hand than this. */
const MOST_EDITS = 10;
const MOST_GATEWAYS = 5;

/** The best first. A chat in which nothing was dropped gets none. */
export async function curesFor(known: Case): Promise<ChatCure[]> {
  const { scene, replay, room } = known;
  const now = figuresOf(replay);
  const tried: ChatCure[] = [];
  async function attempt(change: Change): Promise<void> {
    if (change.entries?.length !== 0)
      tried.push({ change, figures: figuresOf(await known.replayWith(change)) });
  }
  const setting = (field: string, entries: BookEntry[]): Change => ({
    entries: entries.map(({ lore: { world, uid } }) => ({ world, uid, [field]: true })),
  });

  const budget = budgetDropsOf(now, 'calledFor') ? await budgetCure(known) : undefined;
  if (budget) tried.push(budget);
  if (budgetDropsOf(now, 'calledFor')) await attempt(setting('disable', heaviestIn(replay)));
  // A larger budget can be what lets recursion begin.
  if (budget?.figures.byRecursion.dropped)
    await attempt({ settings: { ...budget.change.settings, world_info_recursive: false } });
  if (budgetDropsOf(now, 'byRecursion')) {
    await attempt({ settings: { world_info_recursive: false } });
    await attempt(setting('preventRecursion', gatewaysIn(replay)));
    const steps = replay.turns.reduce(
      (least, { firings }) =>
        Math.min(least, firings.find(({ droppedFor }) => droppedFor === 'budget')?.pass ?? least),
      Infinity,
    );
    // SillyTavern's panel switches Min Activations off when it is given a limit.
    if (steps > 1 && !scene.settings.world_info_min_activations)
      await attempt({ settings: { world_info_max_recursion_steps: steps } });
  }

  // Even two settings are less work than one edit of an entry.
  const effort = ({ change: { settings = {}, entries } }: ChatCure): number =>
    Object.keys(settings).length + (entries ? 2 + entries.length : 0);
  return tried
    .filter((cure) => !cure.figures.overruns && cure.figures.mostTokens <= room && helps(cure, now, replay))
    .sort(
      (a, b) =>
        a.figures.calledFor.dropped - b.figures.calledFor.dropped ||
        effort(a) - effort(b) ||
        a.figures.byRecursion.dropped - b.figures.byRecursion.dropped ||
        a.figures.tokens - b.figures.tokens,
    )
    .slice(0, MOST_CURES);
}

/** It must send more of what was called for, or else as much, with at most half of recursion's drops. */
function helps(
  { figures: { calledFor, byRecursion }, change }: ChatCure,
  now: Figures,
  { turns }: Replay,
): boolean {
  const off = new Set(change.entries?.filter(({ disable }) => disable).map(keyOf));
  const isGivenUp = ({ entry, origin, fate }: Firing): boolean =>
    fate === 'sent' && origin !== 'recursion' && off.has(entry.id);
  const gain =
    calledFor.sent - now.calledFor.sent + turns.flatMap(({ firings }) => firings.filter(isGivenUp)).length;
  if (calledFor.dropped < now.calledFor.dropped) return gain > 0;
  return (
    gain >= 0 &&
    calledFor.dropped === now.calledFor.dropped &&
    now.byRecursion.dropped > 0 &&
    byRecursion.dropped <= now.byRecursion.dropped / 2
  );
}

/** The smallest budget that drops nothing that was called for. If the context has no room for that, the largest that it has. */
async function budgetCure({ scene, replay, room, replayWith }: Case): Promise<ChatCure | undefined> {
  const { share } = scanSettingsOf(scene.settings, scene.context);
  const changeTo = (raised: typeof share): Change => ({ settings: settingsFor(raised, share) });

  let latest = replay;
  let budget = budgetOf(share);
  // Sticky entries make a larger budget bring in more, and a sum of counts is not exact, so it may take a few tries.
  for (let step = 1; step < room; step *= 3) {
    const needed = Math.max(budget + step, leastBudgetFor(latest));
    const raised = needed <= room && shareFor(needed, share);
    if (!raised) break;
    latest = await replayWith(changeTo(raised));
    budget = budgetOf(raised);
    const figures = figuresOf(latest);
    if (figures.mostTokens > room) break;
    if (!budgetDropsOf(figures, 'calledFor')) return { change: changeTo(raised), figures };
  }

  const largest = shareFor(room - scene.context / 100, share);
  if (!largest || budgetOf(largest) <= budgetOf(share)) return undefined;
  return {
    change: changeTo(largest),
    figures: figuresOf(await replayWith(changeTo(largest))),
  };
}

/** No smaller budget holds the entries that were called for, and all that have their turn before them in their pass. */
function leastBudgetFor({ turns }: Replay): number {
  return turns.reduce((most, { firings }) => {
    const last = firings.findLastIndex(isMissed);
    const counted = firings
      .slice(0, last + 1)
      .filter(({ pass, entry }) => pass === firings[last]?.pass || !entry.preventsRecursion);
    return Math.max(most, tokensOf(counted) - counted.length);
  }, 0);
}

/** The fewest entries without which all else that was called for fits, taken by size. There are none if it takes too many. */
function heaviestIn({ turns }: Replay): BookEntry[] {
  const chosen = new Map<string, BookEntry>();
  for (;;) {
    const weights = new Map<string, { entry: BookEntry; tokens: number }>();
    for (const { firings, budget } of turns.filter((turn) => turn.firings.some(isMissed))) {
      const called = firings.filter(({ origin, entry }) => origin !== 'recursion' && !chosen.has(entry.id));
      if (tokensOf(called) + called.length < budget) continue;
      for (const { entry, tokens } of called)
        weights.set(entry.id, { entry, tokens: tokens + (weights.get(entry.id)?.tokens ?? 0) });
    }
    const [heaviest] = [...weights.values()].sort((a, b) => b.tokens - a.tokens);
    if (!heaviest) return [...chosen.values()];
    if (chosen.size === MOST_EDITS) return [];
    chosen.set(heaviest.entry.id, heaviest.entry);
  }
}

/** The entries through which recursion brought in the most. */
function gatewaysIn({ turns }: Replay): BookEntry[] {
  const counts = new Map<string, { entry: BookEntry; count: number }>();
  for (const {
    entry: { id, entry },
    count,
  } of turns.flatMap(({ firings }) => gatewaysOf(firings, firings)))
    counts.set(id, { entry, count: count + (counts.get(id)?.count ?? 0) });
  return [...counts.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_GATEWAYS)
    .map(({ entry }) => entry);
}
