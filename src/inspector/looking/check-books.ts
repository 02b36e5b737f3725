import { identityOf } from '../../lore/entries';
import { describe } from '../../lore/host-entries';
import { append } from '../../lore/needles';
import { charactersInChat, fileOf, getContext, requireChat } from '../../tavern/context';
import { countTokens } from '../../tavern/tokens';
import type { Character, Context } from '../../tavern/types';
import { brokenKeyOf, whyItCannotFire } from '../books/flaws';
import { FAULT_KINDS, type Culprit, type Fault } from '../books/types';
import { misfiledIn, type StoredBook } from '../books/uids';
import { constantsFillIn, floodsIn } from '../books/weight';
import { newAnswers } from '../host/answers';
import { hasBook } from '../host/book-editor';
import { isUnreadable, readBookEntry } from '../record/book-entries';
import type { BookLink } from '../record/books';
import { trialOf } from '../report/report';
import { membersOf } from './read-scene';
import { Rehearsal } from './rehearsal';
import * as worldInfo from '/scripts/world-info.js';

export interface Finding {
  kind: Fault['kind'];
  world: string;
  uids: (string | number)[];
}

/** What is wrong with the books of the open chat, the gravest first. */
export const checkBooks = async (): Promise<Finding[]> =>
  (await findFaults()).map(({ kind, world, culprits }) => ({
    kind,
    world,
    uids: culprits.filter((entry) => entry.world === world).map(({ uid }) => uid),
  }));

export async function findFaults(): Promise<Fault[]> {
  const faults: Fault[] = [];
  // In a group, each member has books of their own.
  const members = membersOf(requireChat());
  for (const speaker of members.length ? members : [undefined]) faults.push(...(await weigh(speaker)));

  const context = getContext();
  const unimported = charactersInChat(context).flatMap(unimportedBookOf);
  for (const [world, link] of linkedBooks(context)) {
    if (hasBook(world)) faults.push(...faultsIn(world, (await context.loadWorldInfo(world)) ?? {}));
    else if (!unimported.includes(world)) faults.push({ kind: 'book-missing', world, link, culprits: [] });
  }
  for (const world of unimported) faults.push({ kind: 'book-not-imported', world, culprits: [] });

  return FAULT_KINDS.flatMap((kind) => [
    ...new Map(faults.filter((fault) => fault.kind === kind).map((fault) => [fault.world, fault])).values(),
  ]);
}

/** Scans the chat with every message emptied, which leaves what any message would bring. A full budget would hide a flood. */
async function weigh(speaker: Character | undefined): Promise<Fault[]> {
  const chat = getContext().chat.map(({ name, is_user, is_system }) => ({
    name,
    is_user,
    is_system,
    mes: '',
  }));
  const { record, setup } = await new Rehearsal({}).scanTurn({ chat, speaker, isUnlimited: true });
  const answers = newAnswers();
  const trial = await answers.settle(() => trialOf(record, setup, undefined, answers.regexes));
  const constants = trial.entries.filter(({ trigger }) => trigger.kind === 'constant');
  const counts = await countTokens(constants.map(({ content }) => content));
  constants.forEach((entry, at) => (entry.tokens = counts[at] ?? null));
  return [...constantsFillIn(trial), ...floodsIn(trial)];
}

/** After `getSortedEntries`. SillyTavern drops a missing book from its global list as it loads, but not from the saved one. */
function linkedBooks(context: Context): Map<string, BookLink> {
  const { selected_world_info: selected = [], world_info: { globalSelect = [], charLore = [] } = {} } =
    worldInfo;
  const ofCharacter = (character: Character): (string | undefined)[] => [
    character.data?.extensions?.world,
    ...(charLore.find(({ name }) => name === fileOf(character))?.extraBooks ?? []),
  ];
  const lists: [BookLink, (string | undefined)[]][] = [
    ['global', [...selected, ...globalSelect.filter((name) => !hasBook(name))]],
    ['character', charactersInChat(context).flatMap(ofCharacter)],
    ['persona', [context.powerUserSettings.persona_description_lorebook]],
    ['chat', [context.chatMetadata.world_info]],
  ];
  return new Map(
    lists.flatMap(([link, names]) => names.flatMap((name) => (name ? [[name, link] as const] : []))),
  );
}

/** Saving a card embeds the book that it is linked to, so one that has a book, or whose own exists, is in order. */
function unimportedBookOf({ name, data }: Character): string[] {
  const book = data?.character_book?.name || `${name}'s Lorebook`;
  const isImported = hasBook(book) || hasBook(data?.extensions?.world ?? '');
  return data?.character_book?.entries?.length && !isImported ? [book] : [];
}

function faultsIn(world: string, book: StoredBook): Fault[] {
  const [settings, readRegex] = [worldInfo.getWorldInfoSettings(), worldInfo.parseRegexFromString];
  const misfiled = new Set(misfiledIn(book));
  const culprits = new Map<'uid-mismatch' | 'cannot-fire' | 'broken-key', Culprit[]>();

  for (const entry of Object.values(book.entries ?? {})) {
    const [lore, rules] = [
      describe({ ...entry, world }, entry.content),
      readBookEntry(entry, settings, undefined),
    ];
    const culprit = { ...identityOf(lore), keys: rules.keys };
    const dead = isUnreadable(entry)
      ? ({ flaw: 'not-text' } as const)
      : !rules.disabled && whyItCannotFire(rules, lore.content, readRegex);
    const broken = !rules.disabled && brokenKeyOf(rules, readRegex);
    if (misfiled.has(entry)) append(culprits, 'uid-mismatch', culprit);
    if (dead) append(culprits, 'cannot-fire', { ...culprit, flaw: dead });
    if (broken) append(culprits, 'broken-key', { ...culprit, flaw: broken });
  }
  return [...culprits].map(([kind, list]) => ({ kind, world, culprits: list }));
}
