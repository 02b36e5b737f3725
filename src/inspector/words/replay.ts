// What a replay's figures say, and what is certain without one.
import { t } from '../../tavern/language';
import { budgetDropsOf, type Figures } from '../books/replay/figures';
import { usesIn, type Firing, type Replay } from '../books/replay/replay';
import type { Outlook, Sizes } from '../books/sizes';
import { isMissed } from '../report/account';
import type { NameEntry } from './changes';
import { clipped } from './names';

export function describeDrops(
  replay: Replay,
  { turnsWithDrops, calledFor }: Figures,
  name: NameEntry,
): string {
  const { length: turns } = replay.turns;
  const [worst] = usesIn(replay).sort((a, b) => b.missed - a.missed);
  if (worst && turnsWithDrops) {
    const title = name(worst.entry.lore);
    return turns === 1
      ? t`Lore was dropped on the last reply, such as ${title}.`
      : t`Lore was dropped on ${turnsWithDrops} of the last ${turns} {reply|replies}, most often ${title}.`;
  }
  if (!calledFor.sent && !usesIn(replay).some(({ sent }) => sent))
    return turns === 1 ? t`The last reply got no lore.` : t`The last ${turns} {reply|replies} got no lore.`;
  return turns === 1
    ? t`On the last reply, the budget had room for each entry that was called for.`
    : t`On the last ${turns} {reply|replies}, the budget had room for each entry that was called for.`;
}

/** What caused those drops, and what recursion lost. */
export function describeCauses({ turns }: Replay, name: NameEntry): string[] {
  const turnsWith = (test: (firing: Firing) => boolean): number =>
    turns.filter(({ firings }) => firings.some(test)).length;
  const forBudget = turnsWith((firing) => isMissed(firing) && firing.droppedFor === 'budget');
  const forPlace = turnsWith((firing) => isMissed(firing) && firing.droppedFor !== 'budget');
  const ofRecursion = turnsWith((firing) => firing.fate === 'dropped' && !isMissed(firing));
  const [oversized] = turns.flatMap(({ firings, budget }) =>
    firings.flatMap((firing) =>
      isMissed(firing) && firing.droppedFor === 'budget' && firing.tokens > budget ? { firing, budget } : [],
    ),
  );
  return [
    forBudget > 0 && t`On ${forBudget} {reply|replies}, the budget ran out.`,
    !!oversized &&
      t`${name(oversized.firing.entry.lore)} alone has ${oversized.firing.tokens} {token|tokens}, more than the whole budget of ${oversized.budget}.`,
    forPlace > 0 && t`On ${forPlace} {reply|replies}, the prompt had no place for an entry.`,
    ofRecursion > 0 &&
      t`On ${ofRecursion} {reply|replies}, entries that only recursion brought were dropped.`,
  ].filter((line) => line !== false);
}

/** The gain of a change over `turns` replies, and what it does to the size of the lore. */
export function describeEffect(now: Figures, then: Figures, turns: number): string[] {
  const [before, after] = [now, then].map(({ byRecursion }) => Math.round(byRecursion.sent / turns)) as [
    number,
    number,
  ];
  const drops = then.turnsWithDrops;
  return [
    budgetDropsOf(then, 'calledFor')
      ? drops === now.turnsWithDrops
        ? t`Lore would still have been dropped on ${drops} {reply|replies}.`
        : t`Lore would have been dropped on ${drops} {reply|replies}, not ${now.turnsWithDrops}.`
      : t`The budget would have dropped no entry that was called for.`,
    before !== after && t`Recursion would add about ${after} {entry|entries} to a request, not ${before}.`,
    then.tokens > now.tokens && t`Lore grows from ${now.tokens} to ${then.tokens} {token|tokens} a request.`,
    then.tokens < now.tokens &&
      t`Lore shrinks from ${now.tokens} to ${then.tokens} {token|tokens} a request.`,
  ].filter((line) => line !== false);
}

export function describeOutlook({ budget, constants, usual, fit }: Outlook): string[] {
  if (constants >= budget)
    return [
      t`Constants need ${constants} {token|tokens}, and the budget is ${budget}, so lore will be dropped from every request.`,
    ];
  const ofUsual = fit
    ? t`About ${fit} {entry|entries} of the usual size, which is ${usual} {token|tokens}, {0:fits|fit} in the rest.`
    : t`Not one entry of the usual size, which is ${usual} {token|tokens}, fits in the rest.`;
  return [
    t`Constants take ${constants} of the budget's ${budget} {token|tokens}.`,
    ...(usual ? [ofUsual] : []),
  ];
}

export const describeSizes = ({ books, isExact }: Sizes): string[] =>
  books.map(({ world, entries, tokens, constants }) =>
    isExact
      ? t`"${clipped(world)}" has ${entries} {entry|entries} switched on, with ${tokens} {token|tokens} in all and ${constants} in constants.`
      : t`"${clipped(world)}" has ${entries} {entry|entries} switched on, with about ${tokens} {token|tokens} in all and ${constants} in constants.`,
  );
