import { keyOf, type EntryRef } from '../../lore/entries';
import { LOOK_BACK } from '../scan/keys/texts';
import { asWritten, fill, type MacroValues } from '../scan/macros/fill';
import type { BookEntry, ScanRecord } from '../scan/data/record';
import { trialOf } from './report';
import type { PromptSetup } from '../scan/data/prompt-setup';
import type { ReportBody, Trial } from './types';
import type { Turn } from '../scan/chat/scene';
import { recordOf, Player } from '../scan/chat/player';

/** What a turn would do with the lore, and why, beside what the `last` request held. */
export function trialIn(
  player: Player,
  turn: Turn,
  last: Pick<ReportBody, 'entries'> | undefined,
): { trial: Trial; record: ScanRecord; setup: PromptSetup } {
  const played = player.playAlone(turn, {
    timedEffects: player.scene.timedEffects,
    lookBack: LOOK_BACK,
  });
  const record = recordOf(played);
  const trial = trialOf(record, played.setup, last, player.answers.regexes);

  const fired = new Map(played.passes.flatMap((pass) => pass.fired.map((each) => [each.entry.id, each])));
  const inBooks = new Map(record.entries.map((entry) => [entry.id, entry]));
  const inKeysOf = (row: EntryRef): string[] => unfilledInKeys(inBooks.get(keyOf(row)), record.macros);
  const recursing = record.recursive
    ? [...fired.values()].filter(({ entry }) => !entry.preventsRecursion)
    : [];
  const inScannedText = [
    ...new Set([...played.unfilled, ...recursing.flatMap(({ filled }) => filled?.unfilled ?? [])]),
  ];
  const noting = <T>(row: T, macros: string[]): T =>
    macros.length ? { ...row, unfilled: [...new Set(macros)] } : row;

  const entries = trial.entries.map((row) => {
    const { unfilled = [], pieces = [] } = fired.get(keyOf(row))?.filled ?? {};
    const content = unfilled.length ? asWritten(pieces) : row.content;
    return noting({ ...row, content }, [...inKeysOf(row), ...unfilled]);
  });
  const inactive = trial.inactive.map((row) => {
    if (!['no-match', 'secondary-keys', 'unknown'].includes(row.reason)) return row;
    const keys = [...row.keys, ...(inBooks.get(keyOf(row))?.secondaryKeys ?? [])];
    return noting(row, [...inKeysOf(row), ...inScannedText.filter((macro) => mayPrint(macro, keys))]);
  });
  return { trial: { ...trial, entries, inactive }, record, setup: played.setup };
}

export const unfilledInKeys = (entry: BookEntry | undefined, macros: MacroValues): string[] =>
  [...(entry?.keys ?? []), ...(entry?.secondaryKeys ?? [])].flatMap((key) => fill(key, macros).unfilled);

/** A macro that only chooses among its own words can print a key only if it holds that key. Any other can print anything. */
function mayPrint(macro: string, keys: string[]): boolean {
  const onlyChooses = /^\{\{\s*(random|pick)\b[^{]*$/i.test(macro);
  return (
    !onlyChooses || keys.some((key) => key.startsWith('/') || macro.toLowerCase().includes(key.toLowerCase()))
  );
}
