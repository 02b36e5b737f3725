import { identityOf } from '../../../lore/entries';
import { hostKeyOf, type HostEntry } from '../../../lore/host-entries';
import { lazily } from '../../../lore/lazily';
import { obstaclesIn } from '../../report/obstacles';
import { Player } from '../../scan/chat/player';
import type { Member, Scene } from '../../scan/chat/scene';
import { isFilteredOut } from '../../scan/data/book-entries';
import type { BookEntry } from '../../scan/data/record';
import { whyItCannotFire, type Surroundings } from './entries';
import { brokenKeyOf } from './keys';
import { FINDING_KINDS, type EntryFinding, type EntryKind, type Finding } from './types';
import { probeOf } from './weight';

/** `stored` is the entry as it stands in its book. */
export type Check = [EntryKind, (entry: BookEntry, stored: HostEntry) => EntryFinding | undefined];

/** The checks that need no token count. */
export function plainChecksOf(player: Player, member: Member): Check[] {
  const { scene, index } = player;
  const { unreadable, triggers } = player.booksOf(member);
  const around: Surroundings = {
    scan: probeOf(player, member)().scan,
    index,
    recursionLevels: triggers.recursionLevels,
    vectors: scene.vectors,
    obstacleFor: obstaclesIn({ ...member.setups.normal, noteDue: scene.noteInterval > 0 }, []),
  };
  const isUnreadable = new Set(unreadable.map(hostKeyOf));
  const said = lazily(() => scene.chat.map(({ mes }) => mes.toLowerCase()).join('\0'));
  return [
    [
      'cannot-fire',
      (entry, stored) =>
        isUnreadable.has(entry.slot)
          ? { flaw: 'not-text' }
          : (filterForNobody(stored, scene) ?? whyItCannotFire(entry, around)),
    ],
    ['broken-key', (entry) => brokenKeyOf(entry, scene.readRegex, (key) => said().includes(key))],
    ['ignored-decorator', (_, stored) => ignoredDecoratorsOf(stored)],
  ];
}

/** What some checks find in the entries that are scanned on a member's turn. */
export function entryFindingsOf(player: Player, member: Member, checks: Check[]): Finding[] {
  const { entries, removed, unreadable } = player.booksOf(member);
  const stored = new Map([...player.scene.books.values()].flat().map((entry) => [hostKeyOf(entry), entry]));
  const isUnreadable = new Set(unreadable.map(hostKeyOf));
  const findings = new Map<string, Finding>();
  for (const entry of [...entries, ...removed].sort((a, b) => Number(a.lore.uid) - Number(b.lore.uid))) {
    const { lore, keys, slot } = entry;
    // An entry that is not text stops the scan even while it is switched off.
    for (const [kind, check] of entry.disabled && !isUnreadable.has(slot) ? [] : checks) {
      const flaw = check(entry, stored.get(slot) ?? {});
      if (!flaw) continue;
      const finding = findings.get(kind + lore.world) ?? { kind, world: lore.world, culprits: [] };
      finding.culprits.push({ ...identityOf(lore), outlet: lore.outlet, keys, flaw });
      findings.set(kind + lore.world, finding);
    }
  }
  return [...findings.values()];
}

function filterForNobody(
  { characterFilter: filter }: HostEntry,
  { characters }: Scene,
): EntryFinding | undefined {
  const excludes = (Object(filter) as { isExclude?: unknown }).isExclude;
  return filter && !excludes && characters.length && characters.every((each) => isFilteredOut(filter, each))
    ? { flaw: 'nobody' }
    : undefined;
}

/** SillyTavern takes every such line off the top of an entry, and knows only two. */
function ignoredDecoratorsOf({ content }: HostEntry): EntryFinding | undefined {
  const top = typeof content === 'string' ? (/^(@@.*\r?\n)+/.exec(content)?.[0] ?? '') : '';
  const lines = top.split(/\r?\n/).filter((line) => line && !/^@@@|^@@(dont_)?activate\s*$/.test(line));
  return lines.length ? { flaw: 'ignored-decorator', lines } : undefined;
}

/** Sorts the findings, the gravest first. Members of a group can share a book, which is named once for each kind of finding. */
export const inOrder = (findings: Finding[]): Finding[] =>
  FINDING_KINDS.flatMap((kind) => [
    ...new Map(
      findings.filter((finding) => finding.kind === kind).map((finding) => [finding.world, finding]),
    ).values(),
  ]);
