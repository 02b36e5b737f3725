// Which entries' text stands in a request more than once. That is counted first, and only then is a cause looked for.
import { isExample, refOf } from '../../../lore/entries';
import { append, Needles } from '../../../lore/needles';
import type { Repeats, RequestRecord, Verdict } from '../types';
import { GAP, otherWordsIn, piecesOf, requestWordsOf, wordsOf } from './words';

/** In characters. Shorter words can stand anywhere by chance. */
const SHORTEST = 8;
/** From this length on, they are no chance inside another text either. */
const DISTINCT = 40;

export function repeatsIn(sent: Verdict[], record: RequestRecord): Map<Verdict, Repeats> {
  const { speakers, messages, boilerplate, chatCompletion } = record.setup;
  // An example is known by its longest turn.
  const byWords = new Map<string, Verdict[]>();
  for (const entry of sent) {
    const [words = ''] = piecesOf(entry, speakers)
      .map((piece) => wordsOf(piece, speakers))
      .sort((a, b) => b.length - a.length);
    if (words.length >= SHORTEST) append(byWords, words, entry);
  }
  const inRequest = [...new Needles(byWords.keys()).findIn(requestWordsOf(record))].filter(
    ([, places]) => places.length > 1,
  );
  const repeats = new Map<Verdict, Repeats>();
  if (!inRequest.length) return repeats;

  const suspects = new Needles(inRequest.map(([words]) => words));
  const countsIn = (texts: string[]): ((words: string) => number) => {
    const found = suspects.findIn(texts.join(GAP));
    return (words) => found.get(words)?.length ?? 0;
  };
  const inChat = countsIn(messages.map((text) => wordsOf(text, speakers)));
  const [inOthers, inBoilerplate] = [countsIn(otherWordsIn(record.setup)), countsIn(boilerplate)];
  const inLonger = new Map<string, Verdict[]>();
  for (const entry of sent) {
    for (const [words, places] of suspects.findIn(wordsOf(entry.content, speakers))) {
      const isOwn = byWords.get(words)?.includes(entry);
      for (let count = Number(isOwn); count < places.length; count++) append(inLonger, words, entry);
    }
  }

  for (const [words, places] of inRequest) {
    const [alike = [], longer = []] = [byWords.get(words), inLonger.get(words)];
    const byChance =
      words.length < DISTINCT
        ? inOthers(words) + longer.length
        : longer.filter((each) => alike.includes(each)).length;
    const copies = places.length - inChat(words) - byChance;
    for (const entry of copies > 1 && !inBoilerplate(words) ? alike : []) {
      const other = [...alike.slice(0, 2), ...(words.length < DISTINCT ? [] : longer)].find(
        (each) => each !== entry,
      );
      const cause = other
        ? 'entry'
        : words.length >= DISTINCT && inOthers(words)
          ? 'prompt'
          : causeByPlace(entry, chatCompletion);
      repeats.set(entry, { copies, cause, ...(other && { entry: refOf(other) }) });
    }
  }
  return repeats;
}

const causeByPlace = ({ position }: Verdict, chatCompletion: boolean): Repeats['cause'] =>
  position === 'outlet' ? 'outlet' : isExample(position) && !chatCompletion ? 'examples' : null;
