// A key that is in nearly every message makes its entry a constant that nobody meant.
import { Player } from '../../scan/chat/player';
import { isConstant } from '../../scan/data/book-entries';
import type { BookEntry } from '../../scan/data/record';
import { KeyFinder, type Match } from '../../scan/keys/key-finder';
import { LOOK_BACK, type KeyText } from '../../scan/keys/texts';
import type { EntryFinding } from './types';

/** A key is common if the scan found it on this share of the last replies, and on no fewer than these. */
const NEARLY_ALL = 0.9;
const FEWEST_REPLIES = 6;
const MOST_REPLIES = 30;

export function commonKeyFinder({
  scene,
  index,
  answers,
}: Player): (entry: BookEntry) => EntryFinding | undefined {
  const replies = scene.replies.slice(-MOST_REPLIES);
  if (replies.length < FEWEST_REPLIES) return () => undefined;
  const last = { any: '', user: '', char: '' };
  const first = Math.max(0, scene.chat.length - LOOK_BACK);
  // `depth` is a message's place in the chat here.
  const texts = scene.chat.slice(first).flatMap(({ mes: text, isHidden }, at): KeyText[] =>
    isHidden
      ? []
      : [
          {
            kind: 'message',
            origin: { source: 'message' },
            text,
            depth: first + at,
            nameEnd: 0,
            reasoningEnd: 0,
          },
        ],
  );
  const finder = new KeyFinder(index, { ...scene.macros, char: scene.members[0].name, last }, texts);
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
    const isRestrained =
      entry.secondaryKeys.length > 0 || entry.probability < 100 || !!entry.group || entry.filteredOut;
    const depth = entry.scanDepth ?? scene.settings.world_info_depth;
    for (const key of isConstant(entry) || isRestrained ? [] : entry.keys) {
      // A regex that matches anything is meant to.
      if (finder.isRegex(key) || !finder.mayBeAnywhere(key)) continue;
      const matches = replies.flatMap(
        ({ length }) =>
          finder.findAny(
            [key],
            entry,
            (text) =>
              text.kind === 'message' && text.depth < length && text.depth >= length - Math.min(depth, 2),
          ) ?? [],
      );
      if (matches.length < Math.max(FEWEST_REPLIES, NEARLY_ALL * replies.length) || isName(entry, matches))
        continue;
      return {
        flaw: 'common-key',
        key,
        found: matches.length,
        of: replies.length,
        tokens: answers.tokens.of(entry.text),
      };
    }
    return undefined;
  };
}
