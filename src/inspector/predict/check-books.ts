import { identityOf } from '../../lore/entries';
import { describe } from '../../lore/host-entries';
import { charactersInChat, getContext } from '../../tavern/context';
import type { Character, Context } from '../../tavern/types';
import { countingChecksOf, entryFindingsOf, inOrder, plainChecksOf } from '../books/findings/findings';
import type { Finding } from '../books/findings/types';
import { isInCardFormat, misfiledIn, type StoredBook } from '../books/findings/files';
import { constantsFillIn, floodsIn, probeOf } from '../books/findings/weight';
import { newAnswers, TokenizerFailed } from '../host/sources';
import { hasBook, readBookFile } from '../host/book-files';
import type { Scene } from '../scan/chat/scene';
import { BOOK_LINKS } from '../scan/data/books';
import { Player } from '../scan/chat/player';
import { readScene } from '../host/read/read-scene';

export interface ListedFinding {
  kind: Finding['kind'];
  world: string;
  uids: (string | number)[];
}

/** What is wrong with the books of the open chat, the gravest first. */
export const checkBooks = async (): Promise<ListedFinding[]> =>
  (await findingsOf(new Player(await readScene(), newAnswers()))).map(({ kind, world, culprits }) => ({
    kind,
    world,
    uids: culprits.filter((entry) => entry.world === world).map(({ uid }) => uid),
  }));

/** `withWeights` is false to leave out the findings about floods and constants, which take longest. */
export async function findingsOf(player: Player, withWeights = true): Promise<Finding[]> {
  const { scene, answers } = player;
  const findings: Finding[] = [];
  // In a group, each member has books of their own.
  for (const member of scene.members) {
    const probe = probeOf(player, member);
    const find = async (work: () => Finding[]): Promise<number> =>
      findings.push(...(await answers.settle(work)));
    await find(() => entryFindingsOf(player, member, plainChecksOf(player, member)));
    if (withWeights) await find(() => floodsIn(probe, player.index));
    try {
      await find(() => entryFindingsOf(player, member, countingChecksOf(player)));
      if (withWeights) await find(() => constantsFillIn(probe(), answers.tokens));
    } catch (error) {
      if (!(error instanceof TokenizerFailed)) throw error;
      findings.push({ kind: 'tokenizer-failed', world: '', culprits: [] });
    }
  }

  const ofFiles = await fileFindingsOf(scene, getContext());
  // Nothing else about such a book means anything until it is converted.
  const unconverted = ofFiles.filter(({ kind }) => kind === 'card-format').map(({ world }) => world);
  return inOrder([...findings.filter(({ world }) => !unconverted.includes(world)), ...ofFiles]);
}

/** What is wrong with the books' files, and with the links to them. */
async function fileFindingsOf({ members }: Scene, context: Context): Promise<Finding[]> {
  const characters = charactersInChat(context);
  const unimported = characters.flatMap(unimportedBookOf);
  const findings = unimported.map((world): Finding => ({ kind: 'book-not-imported', world, culprits: [] }));
  const linked = BOOK_LINKS.flatMap((link) =>
    members.flatMap(({ links }) => links[link].map((world) => [world, link] as const)),
  );
  for (const [world, link] of new Map(linked)) {
    const isInCard = characters.some(
      ({ data }) => data?.extensions?.world === world && data.character_book?.entries?.length,
    );
    if (hasBook(world)) findings.push(...findingsIn(world, await readBookFile(world), isInCard));
    else if (!unimported.includes(world)) findings.push({ kind: 'book-missing', world, link, culprits: [] });
  }
  return findings;
}

/** Saving a card embeds the book that it is linked to, so one that has a book, or whose own exists, is in order. */
function unimportedBookOf({ name, data }: Character): string[] {
  const book = data?.character_book?.name || `${name}'s Lorebook`;
  const isImported = hasBook(book) || hasBook(data?.extensions?.world ?? '');
  return data?.character_book?.entries?.length && !isImported ? [book] : [];
}

function findingsIn(world: string, book: StoredBook, isInCard: boolean): Finding[] {
  if (isInCardFormat(book)) return [{ kind: 'card-format', world, culprits: [] }];
  if (isInCard && !Object.keys(book.entries ?? {}).length)
    return [{ kind: 'book-empty', world, culprits: [] }];
  const culprits = misfiledIn(book).map((entry) => ({
    ...identityOf(describe({ ...entry, world }, '')),
    keys: Array.isArray(entry.key) ? entry.key.map(String) : [],
  }));
  return culprits.length ? [{ kind: 'uid-mismatch', world, culprits }] : [];
}
