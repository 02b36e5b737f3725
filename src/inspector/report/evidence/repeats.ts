// Which entries' whole text stands in a request more than once. That is counted first, and only then is a cause looked for.
import { isExample, refOf } from '../../../lore/entries';
import { append, Needles } from '../../../lore/needles';
import type { Repeats, RequestRecord, CheckedEntry } from '../types';
import { DISTINCT, GAP, otherWordsIn, piecesOf, requestWordsOf, SHORTEST, wordsOf } from './words';

export function repeatsIn(sent: CheckedEntry[], record: RequestRecord): Map<CheckedEntry, Repeats> {
  const { speakers, messages, boilerplate, chatCompletion } = record.setup;
  // An example has a piece for each of its turns, and any other entry is one piece.
  const piecesIn = (entry: CheckedEntry): string[] =>
    piecesOf(entry, speakers).flatMap((piece) => wordsOf(piece, speakers) || []);
  const all = sent.map((entry) => ({ entry, pieces: piecesIn(entry) }));
  const inRequest = new Needles(all.flatMap(({ pieces }) => pieces)).findIn(requestWordsOf(record));
  const timesSent = (piece: string): number => inRequest.get(piece)?.length ?? 0;
  const suspects = all.filter(
    ({ pieces }) => pieces.join('').length >= SHORTEST && pieces.every((piece) => timesSent(piece) > 1),
  );
  const repeats = new Map<CheckedEntry, Repeats>();
  if (!suspects.length) return repeats;

  const needles = new Needles(suspects.flatMap(({ pieces }) => pieces));
  const countsIn = (texts: string[]): ((piece: string) => number) => {
    const found = needles.findIn(texts.join(GAP));
    return (piece) => found.get(piece)?.length ?? 0;
  };
  const inChat = countsIn(messages.map((text) => wordsOf(text, speakers)));
  const [inOthers, inBoilerplate] = [countsIn(otherWordsIn(record.setup)), countsIn(boilerplate)];
  const holders = new Map<string, { entry: CheckedEntry; text: string; times: number }[]>();
  for (const { entry, pieces } of all) {
    const text = pieces.join(GAP);
    for (const [piece, { length: times }] of needles.findIn(text))
      append(holders, piece, { entry, text, times });
  }

  const alike = new Map<string, typeof suspects>();
  for (const suspect of suspects) append(alike, suspect.pieces.join(GAP), suspect);
  for (const [whole, group] of alike) {
    const pieces = whole.split(GAP);
    const isDistinct = whole.length >= DISTINCT;
    const isCopy = ({ text }: { text: string }): boolean =>
      isDistinct ? text.includes(whole) : text === whole;
    const isInPrompt = isDistinct && pieces.every(inOthers);
    const copiesOf = (piece: string): number => {
      // Each copy of the whole text accounts for the piece once. Wherever else it stands, it is there by chance.
      const inEntries = (holders.get(piece) ?? []).reduce(
        (sum, each) => sum + each.times - Number(isCopy(each)),
        0,
      );
      return timesSent(piece) - inChat(piece) - inEntries - (isInPrompt ? 0 : inOthers(piece));
    };
    const copies = Math.min(...pieces.map(copiesOf));
    if (copies < 2 || pieces.every(inBoilerplate)) continue;
    const twoCopies =
      holders
        .get(pieces[0] ?? '')
        ?.filter(isCopy)
        .slice(0, 2) ?? [];
    for (const { entry } of group) {
      const other = twoCopies.find((each) => each.entry !== entry)?.entry;
      const cause = other ? 'entry' : isInPrompt ? 'prompt' : causeByPlace(entry, chatCompletion);
      repeats.set(entry, { copies, cause, ...(other && { entry: refOf(other) }) });
    }
  }
  return repeats;
}

const causeByPlace = ({ position }: CheckedEntry, chatCompletion: boolean): Repeats['cause'] =>
  position === 'outlet' ? 'outlet' : isExample(position) && !chatCompletion ? 'examples' : null;
