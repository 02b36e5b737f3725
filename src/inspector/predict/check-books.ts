import { commonKeyCheck } from '../books/findings/common-keys';
import { entryFindingsOf, inOrder, plainChecksOf } from '../books/findings/findings';
import type { Finding, ListedFinding } from '../books/findings/types';
import { constantsFillIn, floodsIn, probeOf } from '../books/findings/weight';
import { budgetDropsOf, figuresOf } from '../books/replay/figures';
import type { Replay } from '../books/replay/replay';
import { readScene } from '../host/read/read-scene';
import { newAnswers, TokenizerFailed } from '../host/sources';
import { Player } from '../scan/chat/player';
import type { Member } from '../scan/chat/scene';
import { fileFindingsOf } from './check-files';
import { runReplay, turnsToJudge } from './replay-chat';

/** What is wrong with the books of the open chat, the gravest first. */
export async function checkBooks(): Promise<ListedFinding[]> {
  const player = new Player(await readScene(), newAnswers());
  const replay = await runReplay(player, turnsToJudge(player.scene)).catch((error: unknown) => {
    if (!(error instanceof TokenizerFailed)) throw error;
  });
  const findings = await findingsOf(player, await fileFindingsOf(player), replay ?? undefined);
  const listed = findings.map(({ kind, world, culprits }) => ({
    kind,
    world,
    uids: culprits.filter((entry) => entry.world === world).map(({ uid }) => uid),
  }));
  return replay ? listed : [...listed, { kind: 'tokenizer-failed', world: '', uids: [] }];
}

/** Adds the findings about entries to those about files. Floods and all that rests on the chat's turns need a `replay`. */
export async function findingsOf(player: Player, ofFiles: Finding[], replay?: Replay): Promise<Finding[]> {
  const { scene, answers } = player;
  const searches = [(member: Member) => entryFindingsOf(player, member, plainChecksOf(player, member))];
  if (replay) {
    const commonKey = commonKeyCheck(replay, player);
    searches.push(
      (member) => entryFindingsOf(player, member, [['common-key', commonKey]]),
      (member) => floodsIn(probeOf(player, member), player.index),
    );
    // Large constants are no fault in a chat whose replies all got their lore.
    if (!scene.replies.length || budgetDropsOf(figuresOf(replay), 'calledFor'))
      searches.push((member) => constantsFillIn(probeOf(player, member)(), answers.tokens));
  }
  const findings: Finding[] = [];
  // In a group, each member has books of their own.
  for (const member of scene.members)
    for (const search of searches) findings.push(...(await answers.settle(() => search(member))));

  // Nothing else about such a book means anything until it is converted.
  const unconverted = ofFiles.filter(({ kind }) => kind === 'card-format').map(({ world }) => world);
  return inOrder([...findings.filter(({ world }) => !unconverted.includes(world)), ...ofFiles]);
}
