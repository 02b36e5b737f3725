import type { BookEntry, ScanRecord } from './data/record';

/** How the things that rest on chance fall in a simulated scan. */
export interface Dice {
  /** Whether it passes its Trigger %. */
  passes(entry: BookEntry): boolean;
  /** Returns the rivals that stay after an inclusion group's roll. */
  winners(rivals: BookEntry[]): BookEntry[];
  /** Whether to take an Optional Filter that can't be read for satisfied. */
  assumes(entry: BookEntry): boolean;
}

/** An entry's luck depends on the entry and the seed alone, so a change elsewhere in the books leaves it as it was. */
export function seededDice(seed: number): Dice {
  const roll = ({ id }: BookEntry, purpose: number): number => {
    let hash = Math.imul(2 * seed + purpose + 1, 0x9e3779b1);
    for (const character of `${id}..`) {
      hash = Math.imul(hash ^ character.charCodeAt(0), 0x85ebca6b);
      hash ^= hash >>> 15;
    }
    return ((hash >>> 0) + 0.5) / 2 ** 32;
  };
  // The shortest of these waits wins, which each rival does in proportion to its weight.
  const wait = (entry: BookEntry): number => -Math.log(roll(entry, 1)) / entry.groupWeight;
  return {
    passes: (entry) => 100 * roll(entry, 0) < entry.probability,
    winners: (rivals) => [rivals.reduce((best, each) => (wait(each) < wait(best) ? each : best))],
    assumes: () => true,
  };
}

/** Returns dice that fall like `dice`, and add to `rolled` each entry that they decide about. */
export const noting = (rolled: Set<BookEntry>, dice: Dice): Dice => ({
  ...dice,
  passes(entry) {
    if (entry.probability > 0) rolled.add(entry);
    return dice.passes(entry);
  },
  winners(rivals) {
    for (const rival of rivals) rolled.add(rival);
    return dice.winners(rivals);
  },
});

/** Each roll falls as it did in a real scan, and one that was not made there is won. */
export function diceAsIn({ passes }: ScanRecord): Dice {
  const before = new Map(passes.flatMap(({ candidates }) => [...candidates]));
  return {
    passes: ({ id, probability }) => probability > 0 && !before.get(id)?.hasLostRoll,
    winners: (rivals) => [rivals.find(({ id }) => before.has(id)) ?? rivals[0]].filter((each) => !!each),
    assumes: ({ id }) => before.has(id),
  };
}

export const ALL_WIN: Dice = {
  passes: ({ probability }) => probability > 0,
  winners: (rivals) => rivals,
  assumes: () => true,
};

export const ALL_LOSE: Dice = { passes: () => false, winners: () => [], assumes: () => false };

/** Returns dice that fall like `dice`, except that one entry loses every roll. */
export const unluckyFor = (id: string, dice: Dice): Dice => ({
  passes: (entry) => entry.id !== id && dice.passes(entry),
  winners: (rivals) => dice.winners(rivals).filter((entry) => entry.id !== id),
  assumes: (entry) => entry.id !== id && dice.assumes(entry),
});
