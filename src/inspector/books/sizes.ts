// How large the books are, and what is certain about their budget before any message is sent.
import { append } from '../../lore/needles';
import { tokensOf } from '../report/outcome';
import { budgetOf } from '../scan/budget';
import { Player } from '../scan/chat/player';
import type { Member } from '../scan/chat/scene';
import { isConstant } from '../../lore/host-entries';
import type { BookEntry } from '../scan/data/record';
import { constantsIn, probeOf } from './findings/weight';

export interface Sizes {
  /** The tokens of each entry that is switched on, by its id. */
  tokens: Map<string, number>;
  /** Whether every entry was counted. In a large book, only the constants, the longest entries and a sample are. */
  isExact: boolean;
  books: { world: string; entries: number; tokens: number; constants: number }[];
  /** The middle size of the entries that are not constant, and the ten largest of them, the largest first. */
  usual: number;
  largest: { entry: BookEntry; tokens: number }[];
}

/** Each count is a call to SillyTavern's server. */
const MOST_COUNTED = 400;
const LARGEST = 10;

/** All that are switched on in the books of any member. */
export function entriesOf(player: Player, members: Member[] = player.scene.members): BookEntry[] {
  const all = members.flatMap((member) => player.booksOf(member).entries);
  return [...new Map(all.map((entry) => [entry.id, entry])).values()].filter(({ disabled }) => !disabled);
}

export function sizesOf(player: Player): Sizes {
  const { scene, answers } = player;
  const entries = entriesOf(player);
  const { preview } = probeOf(player, scene.members[0])();
  const stride = Math.ceil(entries.length / MOST_COUNTED);
  const longest = entries.filter((entry) => !isConstant(entry)).sort((a, b) => b.text.length - a.text.length);
  const alwaysCounted = new Set([...entries.filter(isConstant), ...longest.slice(0, LARGEST)]);
  const sized = entries.map((entry, at) => {
    const text = preview(entry.text);
    const isCounted = at % stride === 0 || alwaysCounted.has(entry);
    return { entry, tokens: isCounted ? answers.tokens.of(text) : answers.tokens.guess(text) };
  });

  const byBook = new Map<string, typeof sized>();
  for (const each of sized) append(byBook, each.entry.lore.world, each);
  const sum = (list: typeof sized): number => list.reduce((total, { tokens }) => total + tokens, 0);
  const keyed = sized
    .filter(({ entry, tokens }) => tokens && !isConstant(entry))
    .sort((a, b) => b.tokens - a.tokens);
  return {
    tokens: new Map(sized.map(({ entry, tokens }) => [entry.id, tokens])),
    isExact: stride <= 1,
    books: Array.from(byBook, ([world, own]) => ({
      world,
      entries: own.length,
      tokens: sum(own),
      constants: sum(own.filter(({ entry }) => isConstant(entry))),
    })),
    usual: keyed[Math.floor((keyed.length - 1) / 2)]?.tokens ?? 0,
    largest: keyed.slice(0, LARGEST),
  };
}

/** `fit` is how many entries of the usual size the budget holds beside the constants. The other figures are in tokens. */
export type Outlook = Record<'budget' | 'constants' | 'usual' | 'fit', number>;

export function outlookOf(player: Player, { usual }: Sizes): Outlook {
  const probes = player.scene.members.map((member) => probeOf(player, member)());
  const constants = Math.max(...probes.map((probe) => tokensOf(constantsIn(probe, player.answers.tokens))));
  const budget = Math.max(...probes.map(({ scan }) => budgetOf(scan.share)));
  return { budget, constants, usual, fit: usual && Math.max(0, Math.floor((budget - constants) / usual)) };
}
