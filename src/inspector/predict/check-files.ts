// What is wrong with the books' files, and with the links to them.
import { identityOf } from '../../lore/entries';
import { describe } from '../../lore/host-entries';
import { charactersInChat, getContext } from '../../tavern/context';
import type { Character } from '../../tavern/types';
import {
  ignoredSettingsOf,
  isOverwritten,
  isUnreadableBook,
  misfiledIn,
  refiled,
  type StoredBook,
} from '../books/findings/files';
import { entryFindingsOf, plainChecksOf } from '../books/findings/findings';
import type { Finding, Repair } from '../books/findings/types';
import { converted, hasBook, readBookFile } from '../host/book-files';
import { Player } from '../scan/chat/player';
import { BOOK_LINKS } from '../scan/data/books';

export async function fileFindingsOf(player: Player): Promise<Finding[]> {
  const characters = charactersInChat(getContext());
  const findings: Finding[] = [];
  for (const character of characters) {
    // Saving a card embeds the book that it is linked to. So a card that has a book is in order, as is one whose own
    // was imported and then unlinked.
    const world = character.data?.character_book?.name || `${character.name}'s Lorebook`;
    if (!holdsEntries(character) || hasBook(character.data?.extensions?.world ?? '')) continue;
    if (!hasBook(world) || isEmpty(await readBookFile(world)))
      findings.push({
        kind: 'book-not-imported',
        world,
        culprits: [],
        repair: await repairOfCard(character, player),
      });
  }

  const linked = BOOK_LINKS.flatMap((link) =>
    player.scene.members.flatMap(({ links }) => links[link].map((world) => [world, link] as const)),
  );
  for (const [world, link] of new Map(linked)) {
    const card = characters.find((each) => each.data?.extensions?.world === world && holdsEntries(each));
    if (hasBook(world)) findings.push(...(await findingsInFile(world, card, player)));
    else if (!findings.some((finding) => finding.world === world))
      findings.push({ kind: 'book-missing', world, link, culprits: [] });
  }
  return findings;
}

const isEmpty = (book: { entries?: object | null } | null | undefined): boolean =>
  !Object.keys(book?.entries ?? {}).length;
const holdsEntries = ({ data }: Character): boolean => !isEmpty(data?.character_book);

async function findingsInFile(
  world: string,
  card: Character | undefined,
  player: Player,
): Promise<Finding[]> {
  const { books, settings } = player.scene;
  const book = await readBookFile(world);
  const about = { world, culprits: [] };
  if (isEmpty(book))
    return card ? [{ ...about, kind: 'book-empty', repair: await repairOfCard(card, player) }] : [];
  if (isUnreadableBook(book))
    return [{ ...about, kind: 'card-format', repair: await repairOf(book, player) }];
  // A book that was asked for while it was missing stays empty in SillyTavern's cache.
  if (!books.get(world)?.length) return [{ ...about, kind: 'book-stale' }];

  const culprits = misfiledIn(book).map((entry) => ({
    ...identityOf(describe({ ...entry, world }, '')),
    keys: Array.isArray(entry.key) ? entry.key.map(String) : [],
  }));
  if (culprits.length)
    return [{ world, culprits, kind: 'uid-mismatch', repair: await repairOf(book, player) }];
  const ignored = ignoredSettingsOf(book, settings);
  return ignored.length ? [{ ...about, kind: 'ignored-setting', settings: ignored }] : [];
}

/** SillyTavern can import a card's book only if its entries are a list. */
async function repairOfCard({ data }: Character, player: Player): Promise<Repair | undefined> {
  const book = structuredClone(data?.character_book);
  return Array.isArray(book?.entries) ? undefined : repairOf(book as StoredBook, player);
}

/** Makes a copy in the form that SillyTavern's scan and editor need, and tries it. Most of its entries must be able to fire. */
export async function repairOf(book: StoredBook, { scene, answers }: Player): Promise<Repair> {
  if (!isUnreadableBook(book) && isOverwritten(book)) return 'overwritten';
  const copy = isUnreadableBook(book) ? converted(book) : refiled(book);
  const entries = Object.values(copy.entries ?? {}).map((entry) => ({ ...entry, world: 'Copy' }));
  const member = { ...scene.members[0], links: { global: ['Copy'], character: [], chat: [], persona: [] } };
  const trying = new Player(
    { ...scene, books: new Map([['Copy', entries]]), members: [member], noteInterval: 1 },
    answers,
  );
  const findings = await answers.settle(() => entryFindingsOf(trying, member, plainChecksOf(trying, member)));
  const silent = findings.find(({ kind }) => kind === 'cannot-fire')?.culprits.length ?? 0;
  const withText = trying.booksOf(member).entries.filter(({ disabled, text }) => !disabled && text.trim());
  return silent < withText.length / 2 ? { copy } : 'none';
}
