// The change that keeps the budget from dropping a chat's lore. It is tried on the chat's turns before it is offered.
import { budgetOf, shareFor } from '../../scan/budget';
import { settingsFor, type Change } from '../../scan/chat/change';
import { Player } from '../../scan/chat/player';
import { scanSettingsOf } from '../../scan/data/books';
import { budgetDropsOf, figuresOf, type Figures } from '../replay/figures';
import type { Replay } from '../replay/replay';
import type { Sizes } from '../sizes';
import { copiesIn, keepsEachText, type Copies } from './copies';
import { budgetWantedFor } from './needed';
import { highestBudgetIn, type Room } from './room';

export interface ChatCure {
  change: Change;
  /** The replay with that change, and the budget that it then has. */
  figures: Figures;
  budget: number;
  /** The change takes these copies out of the scan. */
  copies?: Copies;
}

/** What the choice of a cure goes by. */
export interface ChatFacts {
  player: Player;
  /** In a chat with no reply, this holds the turn that comes next. */
  replay: Replay;
  room: Room;
  sizes: Sizes;
  replayWith: (change: Change) => Promise<Replay>;
}

const CONTEXT_STEP = 1024;

const missedIn = (figures: Figures): number => budgetDropsOf(figures, 'calledFor');

/** The cure comes first. If it takes a larger context, the best that the present one allows may follow. */
export async function curesFor(facts: ChatFacts): Promise<ChatCure[]> {
  const { player, replay, room, sizes } = facts;
  const { scene, answers } = player;
  const now = figuresOf(replay);
  const hasDrops = missedIn(now) + budgetDropsOf(now, 'byRecursion') > 0;
  if (!hasDrops && scene.replies.length) return [];
  const unlinked = hasDrops && (await withoutCopies(facts));
  if (unlinked) return [unlinked];

  const wanted = await answers.settle(() => budgetWantedFor(replay, sizes, answers.tokens));
  const highest = highestBudgetIn(scene.context, room);
  let cure = await withBudget(Math.min(wanted, highest), scene.context, facts);
  // A larger budget lets more entries become sticky, so the chat can then need more than it did.
  if (missedIn(cure.figures) && wanted < highest) cure = await withBudget(highest, scene.context, facts);
  if (!missedIn(cure.figures)) return Object.keys(cure.change.settings ?? {}).length ? [cure] : [];

  let size = scene.context + scene.replyRoom;
  do size = CONTEXT_STEP * (Math.floor(size / CONTEXT_STEP) + 1);
  while (highestBudgetIn(size - scene.replyRoom, room) < wanted);
  const context = size - scene.replyRoom;
  const larger = await withBudget(highestBudgetIn(context, room), context, facts);
  return [
    ...(missedIn(larger.figures) ? [] : [larger]),
    ...(missedIn(cure.figures) < missedIn(now) ? [cure] : []),
  ];
}

/** Raises the budget to at least `tokens`. If recursion would fill that, it is switched off. */
async function withBudget(
  tokens: number,
  context: number,
  { player, replayWith }: ChatFacts,
): Promise<ChatCure> {
  const { scene } = player;
  const { share } = scanSettingsOf(scene.settings, scene.context);
  const raised = shareFor(tokens, { ...share, context });
  const tried = async (settings: Change['settings']): Promise<ChatCure> => {
    const change = { settings, ...(context !== scene.context && { context: context + scene.replyRoom }) };
    return { change, figures: figuresOf(await replayWith(change)), budget: budgetOf(raised) };
  };
  const cure = await tried(settingsFor(raised, share));
  if (!scene.settings.world_info_recursive || !budgetDropsOf(cure.figures, 'byRecursion')) return cure;
  const stopped = await tried({ world_info_recursive: false, ...cure.change.settings });
  // An entry that is delayed until recursion may be one that the chat names.
  return stopped.figures.calledFor.sent >= cure.figures.calledFor.sent ? stopped : cure;
}

/** A second copy of a book is never worth paying for. A few copied entries are the cure only if they are the cause. */
async function withoutCopies({ replay, replayWith }: ChatFacts): Promise<ChatCure | undefined> {
  const copies = copiesIn(replay);
  if (!copies) return undefined;
  const change = {
    entries: copies.entries.map(({ lore: { world, uid } }) => ({ world, uid, disable: true })),
  };
  const tried = await replayWith(change);
  const figures = figuresOf(tried);
  const helps = copies.isWholeBook || (!missedIn(figures) && missedIn(figuresOf(replay)) > 0);
  const budget = replay.turns[0]?.budget ?? 0;
  return helps && keepsEachText(copies, replay, tried) ? { change, figures, budget, copies } : undefined;
}
