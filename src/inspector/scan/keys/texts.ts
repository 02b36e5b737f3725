import { refOf } from '../../../lore/entries';
import { fillMacros } from '../macros/fill';
import type { BookEntry, CardField, Pass, ScanInput, ScanRecord } from '../data/record';
import type { Source } from '../data/reasons';

/** How many of the newest messages are searched for a key that the scan did not find. */
export const LOOK_BACK = 100;

/** A text in which a key may stand, whether or not the scan read it. */
export type KeyText = { origin: Source; text: string; joinsPrevious?: boolean } & (
  | { kind: 'message'; depth: number; nameEnd: number; reasoningEnd: number }
  | { kind: 'card'; field: CardField }
  | { kind: 'prompt'; scanned: boolean }
  | { kind: 'entry'; pass: number; preventsRecursion: boolean; kept: boolean }
  | { kind: 'stored-message'; hidden: boolean; isTranslation?: true }
);

export type EntryText = KeyText & { kind: 'entry' };

const inMessage = (message: number | undefined): Source =>
  message === undefined ? { source: 'message' } : { source: 'message', message };

/** The texts that a scan starts with, in the order in which `WorldInfoBuffer.get` joins them. */
export function scannedTextsIn({ messages, card, prompts, macros }: ScanInput, reach = Infinity): KeyText[] {
  const filled = (text: string, isFilled = false): string => (isFilled ? text : fillMacros(text, macros));
  const all = [
    ...messages.slice(0, reach).map(({ index, text, ...more }, depth): KeyText => {
      return { ...more, kind: 'message', origin: inMessage(index), text: text.trim(), depth };
    }),
    ...card.map(({ field, text, isFilled }): KeyText => {
      return { kind: 'card', origin: { source: 'card', field }, field, text: filled(text.trim(), isFilled) };
    }),
    ...prompts.map(({ field, scanned, text, isFilled }): KeyText => {
      return { kind: 'prompt', origin: { source: 'prompt', field }, scanned, text: filled(text, isFilled) };
    }),
  ];
  return all.filter(({ kind, text }) => text || kind === 'message');
}

/** How many of the newest messages a scan can come to read. */
export const reachOf = (scan: Pick<ScanInput, 'entries' | 'depth' | 'minActivations' | 'maxDepth'>): number =>
  scan.entries.reduce(
    (most, { scanDepth = 0 }) => Math.max(most, scanDepth),
    scan.minActivations ? Math.max(scan.depth, scan.maxDepth ? scan.maxDepth + 1 : Infinity) : scan.depth,
  );

/** The scanned texts, then the entries that fired, then the messages as they are stored. */
export function textsIn(record: ScanRecord): KeyText[] {
  const stored = record.chat.map(({ index, text, hidden }): KeyText => {
    return { kind: 'stored-message', origin: inMessage(index), text, hidden };
  });
  const translated = record.chat.map(({ index, translation = '' }): KeyText => {
    return {
      kind: 'stored-message',
      origin: inMessage(index),
      text: translation,
      hidden: false,
      isTranslation: true,
    };
  });
  return [
    ...scannedTextsIn(record, Math.max(LOOK_BACK, reachOf(record))),
    ...[...record.passes.flatMap(entryTextsOf), ...stored, ...translated].filter(({ text }) => text),
  ];
}

function entryTextsOf({ candidates, goesOn }: Pass, pass: number): KeyText[] {
  let anyKept = false;
  return [...candidates.values()]
    .filter(({ hasLostRoll }) => !hasLostRoll)
    .map(({ lore, preventsRecursion }) => {
      const kept = goesOn && !preventsRecursion;
      const joinsPrevious = anyKept;
      anyKept ||= kept;
      const origin = { source: 'entry', entry: refOf(lore) } as const;
      return { kind: 'entry', origin, text: lore.content, pass, preventsRecursion, kept, joinsPrevious };
    });
}

/** Returns a test of whether the scan read a text for this entry in this pass. */
export function readFor(
  entry: BookEntry,
  pass: Pick<Pass, 'kind' | 'depth'>,
  passIndex: number,
): (text: KeyText) => boolean {
  const depth = entry.scanDepth ?? pass.depth;
  // At a depth of 0, SillyTavern scans nothing at all.
  if (depth <= 0) return () => false;
  return (text) => {
    switch (text.kind) {
      case 'message':
        return text.depth < Math.floor(depth);
      case 'card':
        return entry.cardFields.includes(text.field);
      case 'prompt':
        return text.scanned;
      case 'entry':
        return text.kept && text.pass < passIndex && pass.kind !== 'deeper';
      case 'stored-message':
        return false;
    }
  };
}
