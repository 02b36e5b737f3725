// Changes that keep the budget from dropping lore. Each is tried on the whole chat before it is offered.
import { keyOf } from '../../../lore/entries';
import { isCalledFor, tokensOf } from '../../report/account';
import { budgetOf, shareFor } from '../../scan/budget';
import { settingsFor, type Change } from '../../scan/chat/change';
import { Player } from '../../scan/chat/player';
import { scanSettingsOf } from '../../scan/data/books';
import type { BookEntry, ScanInput } from '../../scan/data/record';
import { budgetDropsOf, figuresOf, type Figures } from '../replay/figures';
import type { Replay } from '../replay/replay';
import type { Sizes } from '../sizes';
import { constantsToGiveUp, mainGatewaysIn, setting } from './edits';
import { budgetsFor } from './needed';
import { messagesBeside, mostLoreIn, SLACK, type Room } from './room';

/** A change that has been tried on the whole chat. */
export interface ChatCure {
  change: Change;
  figures: Figures;
  /** For one that was fitted to a heavy turn. */
  margin?: {
    /** How many more entries of the usual size it has room for than any turn has needed. */
    entries: number;
    /** The tokens of lore on a heavy turn, and how many of this chat's messages then fit. */
    lore: number;
    messages: number;
  };
}

export interface ChatCures {
  /** The best first. */
  cures: ChatCure[];
  /** `too-large`: no setting sends all that was called for. `no-margin`: none also leaves a margin, and the chat its share. */
  context?: 'too-large' | 'no-margin';
}

/** What the search for cures works with. */
export interface Case {
  player: Player;
  replay: Replay;
  room: Room;
  sizes: Pick<Sizes, 'usual' | 'large'>;
  /** The books that must not be opened in SillyTavern's editor. */
  damaged: string[];
  replayWith: (change: Change) => Promise<Replay>;
}

const MOST_CURES = 3;
/** A larger budget can make sticky entries and cooldowns call for more, so it may take a few tries. */
const MOST_TRIES = 4;
const CONTEXT_STEP = 1024;
const NO_RECURSION = { settings: { world_info_recursive: false } };

/** A chat in which the budget dropped nothing gets none. */
export async function curesFor(known: Case): Promise<ChatCures> {
  const now = figuresOf(known.replay);
  if (!budgetDropsOf(now, 'calledFor'))
    return { cures: budgetDropsOf(now, 'byRecursion') ? best(await floodCures(known, now)) : [] };

  const raised = await fitted({}, known);
  // A larger budget can be what lets a flood begin.
  const mayFlood =
    known.player.scene.settings.world_info_recursive && (!raised || raised.figures.byRecursion.dropped);
  const bySettings = [raised, mayFlood ? await fitted(NO_RECURSION, known) : undefined].filter(
    (cure) => !!cure,
  );
  const fitsContext = bySettings.some(({ change }) => !change.context);
  const cures = [...bySettings, (await withFewerConstants(known, fitsContext)) ?? []].flat();
  return {
    cures: best(cures.filter((cure) => losesNothing(cure, known.replay))),
    ...(!fitsContext && { context: (await isTooLarge(known)) ? 'too-large' : 'no-margin' }),
  };
}

/** Even two settings are less work than a larger context, and that costs less than giving up an entry. */
function best(cures: ChatCure[]): ChatCure[] {
  const effort = ({ change: { settings = {}, context, entries } }: ChatCure): number =>
    Object.keys(settings).length + (context ? 4 : 0) + (entries ? 8 + entries.length : 0);
  return cures
    .filter(({ figures }) => !figures.overruns)
    .sort(
      (a, b) =>
        effort(a) - effort(b) ||
        a.figures.byRecursion.dropped - b.figures.byRecursion.dropped ||
        a.figures.tokens - b.figures.tokens,
    )
    .slice(0, MOST_CURES);
}

/** All that was called for and sent is still sent, but for what the cure switches off. */
function losesNothing({ change, figures }: ChatCure, { turns }: Replay): boolean {
  const off = new Set(change.entries?.filter(({ disable }) => disable).map(keyOf));
  const kept = turns
    .flatMap(({ firings }) => firings)
    .filter((each) => each.fate === 'sent' && isCalledFor(each) && !off.has(each.id));
  return figures.calledFor.sent >= kept.length;
}

const shareOf = ({ player: { scene } }: Case): ScanInput['share'] =>
  scanSettingsOf(scene.settings, scene.context).share;

/** A whole step of Context % more than is needed must fit, since the budget is rounded up to one. */
const mostBudgetIn = (context: number, room: Room): number => mostLoreIn(context, room) - context / 100;

/** `base`, with the budget that a heavy turn then needs, and with a larger context if that takes one. */
async function fitted(base: Change, known: Case): Promise<ChatCure | undefined> {
  const { player, room, sizes, replayWith } = known;
  const { answers, scene } = player;
  const share = shareOf(known);
  const budgetsIn = (replay: Replay): Promise<ReturnType<typeof budgetsFor>> =>
    answers.settle(() => budgetsFor(replay, sizes.large, answers.tokens));
  let { soFar, heavy } = await budgetsIn(Object.keys(base).length ? await replayWith(base) : known.replay);

  for (let tries = 0; tries < MOST_TRIES; tries++) {
    let { context } = scene;
    while (heavy > mostBudgetIn(context, room))
      context = CONTEXT_STEP * (Math.floor((context + scene.replyRoom) / CONTEXT_STEP) + 1) - scene.replyRoom;
    const raised = shareFor(heavy, { ...share, context }) ?? share;
    const settings = { ...settingsFor(raised, share), ...base.settings };
    const change = {
      ...base,
      settings,
      ...(context !== scene.context && { context: context + scene.replyRoom }),
    };
    const replay = await replayWith(change);
    const figures = figuresOf(replay);
    const after = await budgetsIn(replay);
    if (!budgetDropsOf(figures, 'calledFor') && after.heavy <= budgetOf(raised)) {
      const lore = Math.max(heavy, figures.mostTokens);
      const entries =
        sizes.usual && Math.floor((budgetOf(raised) - Math.max(soFar, after.soFar)) / sizes.usual);
      const margin = { entries, lore, messages: messagesBeside(lore, context, room) };
      return lore <= mostLoreIn(context, room) ? { change, figures, margin } : undefined;
    }
    soFar = after.soFar;
    heavy = Math.max(after.heavy, budgetOf(raised) + 1);
  }
  return undefined;
}

/** Beside a cure by settings it keeps the budget as it is. In the place of one, it takes all that the context allows. */
async function withFewerConstants(known: Case, keepsBudget: boolean): Promise<ChatCure | undefined> {
  const { player, replay, room, sizes } = known;
  const { answers, scene } = player;
  const { heavy } = await answers.settle(() => budgetsFor(replay, sizes.large, answers.tokens));
  const budget = Math.min(
    keepsBudget ? budgetOf(shareOf(known)) : Infinity,
    mostBudgetIn(scene.context, room),
  );
  const constants = constantsToGiveUp(heavy - budget, replay, scene, mayEditIn(known));
  const cure = constants.length
    ? await fitted(
        setting(
          'disable',
          constants.map(({ entry }) => entry),
        ),
        known,
      )
    : undefined;
  return cure?.change.context ? undefined : cure;
}

const mayEditIn =
  ({ damaged }: Case) =>
  ({ lore }: BookEntry): boolean =>
    !damaged.includes(lore.world);

/** Even with the whole context for a budget, and nothing else let in, what was called for does not fit beside the last messages. */
async function isTooLarge({ player, room, replayWith }: Case): Promise<boolean> {
  const widest = { world_info_budget: 100, world_info_budget_cap: 0, world_info_min_activations: 0 };
  const replay = await replayWith({ settings: { ...widest, ...NO_RECURSION.settings } });
  const left = player.scene.context - (room.fixed - SLACK) - room.lastMessages;
  const wanted = replay.turns.map(({ firings }) =>
    firings.filter((each) => isCalledFor(each) && each.droppedFor !== 'place'),
  );
  return wanted.some((firings) => tokensOf(firings) > left);
}

/** For a chat in which the budget dropped only what recursion brought. Each must halve those drops. */
async function floodCures(known: Case, now: Figures): Promise<ChatCure[]> {
  const { player, replay, replayWith } = known;
  const steps = replay.turns.reduce(
    (least, { firings }) =>
      Math.min(least, firings.find(({ droppedFor }) => droppedFor === 'budget')?.pass ?? least),
    Infinity,
  );
  const gateways = mainGatewaysIn(replay).filter(mayEditIn(known));
  const changes: Change[] = [
    NO_RECURSION,
    ...(gateways.length ? [setting('preventRecursion', gateways)] : []),
    // SillyTavern's panel switches Min Activations off when it is given a limit.
    ...(steps > 1 && !player.scene.settings.world_info_min_activations
      ? [{ settings: { world_info_max_recursion_steps: steps } }]
      : []),
  ];
  const cures: ChatCure[] = [];
  for (const change of changes) cures.push({ change, figures: figuresOf(await replayWith(change)) });
  return cures.filter(
    (cure) =>
      losesNothing(cure, replay) &&
      !budgetDropsOf(cure.figures, 'calledFor') &&
      budgetDropsOf(cure.figures, 'byRecursion') <= budgetDropsOf(now, 'byRecursion') / 2,
  );
}
