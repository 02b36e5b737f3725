// What the books, as they are today, add to the rows of a report or a trial.
import { keyOf, type EntryRef } from '../../lore/entries';
import { append } from '../../lore/needles';
import { t } from '../../tavern/language';
import type { Culprit, EntryFinding, Finding } from '../books/findings/types';
import { readScene } from '../host/read/read-scene';
import { newAnswers } from '../host/sources';
import { findingsOf } from '../predict/check-books';
import { fileFindingsOf } from '../predict/check-files';
import { Player } from '../scan/chat/player';
import { describeCulprit, describeFinding } from '../words/findings';
import { clipped, named, quotedTitle, someOf } from '../words/names';
import type { Find } from './search';

/** A row's own words name these flaws already, so their findings are not added to it. */
const SAID: EntryFinding['flaw'][] = [
  'no-keys',
  'no-place',
  'never-rolls',
  'decorator',
  'not-text',
  'waits-in-vain',
];
/** These findings keep a whole book out of the request. No row can show that, so each gets a notice. */
const OF_BOOKS: Finding['kind'][] = [
  'card-format',
  'book-stale',
  'book-missing',
  'book-not-imported',
  'book-empty',
];

export class Today {
  private readonly culprits = new Map<string, [Culprit, Finding['kind']][]>();

  constructor(
    private readonly player: Player,
    private readonly findings: Finding[],
  ) {
    for (const { kind, culprits } of findings)
      for (const culprit of culprits)
        if (culprit.flaw && !SAID.includes(culprit.flaw.flaw))
          append(this.culprits, keyOf(culprit), [culprit, kind]);
  }

  get notices(): string[] {
    return this.findings.flatMap((finding) =>
      OF_BOOKS.includes(finding.kind)
        ? `${describeFinding(finding)[0]} · ${t`Book: ${clipped(finding.world)}`}`
        : [],
    );
  }

  /** A finding holds for a row only while the entry's keys are those that the row shows. */
  findingsOn(entry: EntryRef & { keys: string[] }): { lines: string[]; isAll: boolean; keepsItOut: boolean } {
    if (this.findings.some(({ kind, world }) => kind === 'card-format' && world === entry.world))
      return { lines: [t`SillyTavern can't read the format of its book.`], isAll: true, keepsItOut: false };
    const own =
      this.culprits.get(keyOf(entry))?.filter(([{ keys }]) => String(keys) === String(entry.keys)) ?? [];
    const keepsItOut = own.some(([, kind]) => kind === 'broken-key' || kind === 'cannot-fire');
    return { lines: own.map(([culprit, kind]) => describeCulprit(culprit, kind)), isAll: false, keepsItOut };
  }

  /** Names the entries that a search finds in the books of a group's other members. */
  inMembersBooks(find: Find, scanned: string[]): string[] {
    return this.player.scene.members.flatMap((member) => {
      const { entries } = this.player.booksOf(member);
      const found = entries.filter(
        ({ lore, keys, text }) =>
          member.links.character.includes(lore.world) &&
          !scanned.includes(lore.world) &&
          [lore.name, ...keys, text].some(find),
      );
      const titles = someOf(found.map((entry) => quotedTitle(named(entry))));
      return found.length
        ? t`A book of ${member.name} has that, in ${titles}. It was not scanned on this turn.`
        : [];
    });
  }
}

/** Returns `undefined` if the chat can't be read. The Books tab then says why. */
export async function readToday(): Promise<Today | undefined> {
  try {
    const player = new Player(await readScene(), newAnswers());
    return new Today(player, await findingsOf(player, await fileFindingsOf(player)));
  } catch {
    return undefined;
  }
}
