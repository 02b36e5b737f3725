import { countingChecksOf, entryFindingsOf, inOrder, plainChecksOf } from '../books/findings/findings';
import type { Finding } from '../books/findings/types';
import { constantsFillIn, floodsIn, probeOf } from '../books/findings/weight';
import { readScene } from '../host/read/read-scene';
import { newAnswers, TokenizerFailed } from '../host/sources';
import { Player } from '../scan/chat/player';
import { fileFindingsOf } from './check-files';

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

  const ofFiles = await fileFindingsOf(player);
  // Nothing else about such a book means anything until it is converted.
  const unconverted = ofFiles.filter(({ kind }) => kind === 'card-format').map(({ world }) => world);
  return inOrder([...findings.filter(({ world }) => !unconverted.includes(world)), ...ofFiles]);
}
