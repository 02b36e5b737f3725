import { keyOf, type EntryRef } from '../../lore/entries';
import { LOOK_BACK } from '../scan/keys/texts';
import { asWritten } from '../scan/macros/fill';
import type { ScanRecord } from '../scan/data/record';
import { trialOf } from './report';
import type { PromptSetup } from '../scan/data/prompt-setup';
import type { ReportBody, Trial } from './types';
import type { Turn } from '../scan/chat/scene';
import { recordOf, Player, type Unknowns } from '../scan/chat/player';

/** What a turn would do with the lore, and why, beside what the `last` request held. */
export function trialIn(
  player: Player,
  turn: Turn,
  last: Pick<ReportBody, 'entries'> | undefined,
): { trial: Trial; record: ScanRecord; setup: PromptSetup; unknowns: Unknowns } {
  const played = player.playAlone(turn, {
    timedEffects: player.scene.timedEffects,
    lookBack: LOOK_BACK,
  });
  const { setup, unknowns } = played;
  const record = recordOf(played);
  const trial = trialOf(record, setup, last, player.answers.regexes);

  const fired = new Map(played.passes.flatMap((pass) => pass.fired.map((each) => [each.entry.id, each])));
  const noting = <T extends EntryRef>(row: T): T => {
    const unfilled = unknowns.byEntry.get(keyOf(row));
    return unfilled ? { ...row, unfilled } : row;
  };
  const entries = trial.entries.map((row) => {
    const filled = fired.get(keyOf(row))?.filled;
    return noting(filled?.unfilled.length ? { ...row, content: asWritten(filled.pieces) } : row);
  });
  return { trial: { ...trial, entries, inactive: trial.inactive.map(noting) }, record, setup, unknowns };
}
