/*
 * SillyTavern fills the context from the newest message back, so its prompt holds the chat from some message on, in
 * order. Its own marker of that place is wrong beside hidden messages. So the messages are looked for here, newest first.
 */

/** A message as SillyTavern's prompt builder got it. */
export interface Sought {
  /** The longest stretch of its words that no macro rewrites. It is empty if the message has none. */
  needle: string;
  /** The needle may be missing from a prompt that holds the message, as when it stands inside `{{if}}`. */
  mayVanish: boolean;
}

export interface Placement {
  /** The oldest message that is certainly in its place, and where it begins. The context had room for all later ones. */
  oldest: { index: number; offset: number } | undefined;
  /** The newest message that the context certainly had no room for, or -1. It had none for any older one either. */
  newestCut: number;
}

/** One missing message may have been rewritten in a way that we don't know. Two in a row show the end of the chat. */
const ENOUGH_MISSES = 2;

/**
 * `placesOf` gives where a needle begins in the prompt, in order. `timesInOthers` gives how often it stands in the card,
 * the lore and the other prompts. A needle of the length `distinct` is in no text by chance.
 */
export function placementOf(
  messages: Sought[],
  placesOf: (needle: string) => number[],
  timesInOthers: (needle: string) => number,
  distinct: number,
): Placement {
  const placement: Placement = { oldest: undefined, newestCut: -1 };
  /** For each needle, how many of its places lie before the oldest message that has been found. */
  const placesLeft = new Map<string, number>();
  let misses = 0;

  for (let index = messages.length - 1; index >= 0 && misses < ENOUGH_MISSES; index--) {
    const { needle = '', mayVanish = false } = messages[index] ?? {};
    if (!needle) continue;
    const places = placesOf(needle);
    const lastStart = (placement.oldest?.offset ?? Infinity) - needle.length;
    let left = placesLeft.get(needle) ?? places.length;
    while (left > 0 && (places[left - 1] ?? 0) > lastStart) left--;
    placesLeft.set(needle, left);

    if (!left && !mayVanish) {
      if (!misses++) placement.newestCut = index;
    } else if (left > timesInOthers(needle) && (!misses || needle.length >= distinct)) {
      Object.assign(placement, { oldest: { index, offset: places[left - 1] ?? 0 }, newestCut: -1 });
      misses = 0;
    }
  }
  return placement;
}
