// A key that is in nearly every message makes its entry a constant that nobody meant.
import { append } from '../../../lore/needles';
import { Player } from '../../scan/chat/player';
import type { BookEntry } from '../../scan/data/record';
import type { Match } from '../../scan/keys/key-finder';
import { isPlainKey } from '../../scan/keys/key-index';
import { isSent } from '../replay/figures';
import { usesIn, type Replay } from '../replay/replay';
import type { EntryFinding } from './types';

/** A key is common if it got its entry sent with this share of the last replies, and with no fewer than these. */
const NEARLY_ALL = 0.9;
const FEWEST_REPLIES = 6;
const MOST_REPLIES = 30;
/** A key in an older message is found only because Scan Depth is high. */
const NEWEST_MESSAGES = 2;

export function commonKeyCheck(
  replay: Replay,
  { scene, index }: Player,
): (entry: BookEntry) => EntryFinding | undefined {
  const turns = replay.turns.slice(-MOST_REPLIES);
  const uses = new Map(usesIn({ ...replay, turns }).map((use) => [use.entry.id, use]));
  const speakers = [scene.macros.user, ...scene.members.map(({ name }) => name)]
    .join(' ')
    .toLowerCase()
    .split(/\s+/);

  /** The chat's main characters are no fault. Their names begin with a capital, or are what the entry is called. */
  function isName({ lore }: BookEntry, matches: Match[]): boolean {
    const words = matches.map((match) => match.in.text.slice(match.start, match.end));
    const [word = ''] = words;
    const hasNoCase = word.toLowerCase() === word.toUpperCase();
    const isTitle = hasNoCase ? lore.name.includes(word) : lore.name.toLowerCase() === word.toLowerCase();
    const isCapitalised = words.filter((each) => /^\p{Lu}./u.test(each)).length >= NEARLY_ALL * words.length;
    return isCapitalised || speakers.includes(word.toLowerCase()) || (word.length > 1 && isTitle);
  }

  return (entry) => {
    const sent = [...(uses.get(entry.id)?.triggered.values() ?? [])].filter(isSent);
    const byKey = new Map<string, Match[]>();
    for (const { match } of sent)
      if (match?.in.kind === 'message' && match.in.depth < NEWEST_MESSAGES) append(byKey, match.key, match);
    const found = [...byKey.values()].flat().length;
    const [commonest] = [...byKey].sort(([, a], [, b]) => b.length - a.length);
    if (!commonest || found < Math.max(FEWEST_REPLIES, NEARLY_ALL * turns.length)) return undefined;
    const [key, matches] = commonest;
    // A regex that matches anything is meant to.
    if (!isPlainKey(index.meaningOf(key)) || isName(entry, matches)) return undefined;
    return { flaw: 'common-key', key, found, of: turns.length, tokens: sent.at(-1)?.tokens ?? 0 };
  };
}
