import { identityOf } from '../../../lore/entries';
import { hostKeyOf } from '../../../lore/host-entries';
import type { BookEntry } from '../../scan/data/record';
import { obstaclesIn } from '../../report/obstacles';
import type { Member } from '../../scan/chat/scene';
import { Player } from '../../scan/chat/player';
import { brokenKeyOf, whyItCannotFire, type Surroundings } from './entries';
import { FINDING_KINDS, type Finding, type EntryFinding } from './types';
import { floodsIn, type Probe } from './weight';

/** The findings of the entries that are scanned on a member's turn. None of them needs a token count. */
export function entryFindingsOf(player: Player, member: Member, probe: Probe): Finding[] {
  const { scene, index } = player;
  const { entries, removed, unreadable, triggers } = player.booksOf(member);
  const setup = { ...member.setups.normal, noteDue: scene.noteInterval > 0 };
  const around: Surroundings = {
    scan: probe().scan,
    index,
    recursionLevels: triggers.recursionLevels,
    vectors: scene.vectors,
    obstacleFor: obstaclesIn(setup, []),
  };

  const findings = new Map<string, Finding>();
  const note = (
    kind: 'cannot-fire' | 'broken-key',
    { lore, keys }: BookEntry,
    flaw: EntryFinding | undefined,
  ): void => {
    if (!flaw) return;
    const finding = findings.get(kind + lore.world) ?? { kind, world: lore.world, culprits: [] };
    finding.culprits.push({ ...identityOf(lore), outlet: lore.outlet, keys, flaw });
    findings.set(kind + lore.world, finding);
  };
  const isUnreadable = new Set(unreadable.map(hostKeyOf));
  const inBookOrder = [...entries, ...removed].sort((a, b) => Number(a.lore.uid) - Number(b.lore.uid));
  for (const entry of inBookOrder) {
    if (isUnreadable.has(entry.slot)) note('cannot-fire', entry, { flaw: 'not-text' });
    else if (!entry.disabled) note('cannot-fire', entry, whyItCannotFire(entry, around));
    if (!entry.disabled) note('broken-key', entry, brokenKeyOf(entry, scene.readRegex));
  }
  return [...findings.values(), ...floodsIn(probe, index)];
}

/** The gravest first. Members of a group can share a book, which is named once for each kind of finding. */
export const inOrder = (findings: Finding[]): Finding[] =>
  FINDING_KINDS.flatMap((kind) => [
    ...new Map(
      findings.filter((finding) => finding.kind === kind).map((finding) => [finding.world, finding]),
    ).values(),
  ]);
