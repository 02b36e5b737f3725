// The entries that a cure for a whole chat may ask the user to edit.
import { constantsAmong, gatewaysOf } from '../../report/account';
import type { Change } from '../../scan/chat/change';
import type { Scene } from '../../scan/chat/scene';
import type { BookEntry } from '../../scan/data/record';
import type { Firing, Replay } from '../replay/replay';

/** Nobody wants to make more edits by hand than this. */
const MOST_EDITS = 10;
const MOST_GATEWAYS = 5;

export const setting = (field: string, entries: BookEntry[]): Change => ({
  entries: entries.map(({ lore: { world, uid } }) => ({ world, uid, [field]: true })),
});

/** The fewest constants that free so many tokens, and that the chat has not named. There are none if that takes too many. */
export function constantsToGiveUp(
  excess: number,
  { turns }: Replay,
  { chat }: Scene,
  mayEdit: (entry: BookEntry) => boolean,
): Firing[] {
  const said = chat.map(({ mes }) => mes).join('\n');
  const lowered = said.toLowerCase();
  const isNamed = ({ entry: { keys, lore }, content }: Firing): boolean => {
    // A word of the title is a name unless it is also written in small letters.
    const isName = (word: string): boolean =>
      word === word.toLowerCase() || !`${said} ${content}`.includes(word.toLowerCase());
    const names = lore.name.match(/[\p{Lu}\p{Lo}]\p{L}+/gu)?.filter(isName) ?? [];
    return [...keys, lore.name, ...names].some(
      (name) => name.trim() && lowered.includes(name.trim().toLowerCase()),
    );
  };
  const constants = new Map(
    turns.flatMap(({ firings }) => constantsAmong(firings)).map((firing) => [firing.id, firing]),
  );
  const chosen: Firing[] = [];
  let left = excess;
  for (const firing of [...constants.values()].sort((a, b) => b.tokens - a.tokens)) {
    if (left <= 0 || chosen.length === MOST_EDITS) break;
    if (!mayEdit(firing.entry) || isNamed(firing)) continue;
    chosen.push(firing);
    left -= firing.tokens;
  }
  return left > 0 ? [] : chosen;
}

/** The entries through which recursion brought in the most. */
export function mainGatewaysIn({ turns }: Replay): BookEntry[] {
  const counts = new Map<string, { entry: BookEntry; count: number }>();
  for (const { entry: firing, count } of turns.flatMap(({ firings }) => gatewaysOf(firings, firings)))
    counts.set(firing.id, { entry: firing.entry, count: count + (counts.get(firing.id)?.count ?? 0) });
  return [...counts.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_GATEWAYS)
    .map(({ entry }) => entry);
}
