import type { LoreEntry } from '../../../lore/entries';
import { lazily } from '../../../lore/lazily';
import { append, Needles } from '../../../lore/needles';
import type { Sighting } from './by-tags';
import type { PromptSetup } from '../../scan/data/prompt-setup';
import { blocksOf, GAP, isTemplate, piecesOf, withNames, wordsOf } from './words';

/** `unclear`: the words are there, but the chat or another text could have brought them. */
export type Presence = Sighting | 'absent' | 'unclear';

/** A text that could have brought an entry's words into the prompt. */
interface Rival {
  words: string;
  /** How many texts read like this, among those that had a place in the prompt and those that had none. */
  placed: number;
  blocked: number;
  /** A macro will rewrite it, so it must be taken to be there. */
  template: boolean;
}

/**
 * Looks for entries in a prompt by their words alone. Words show an entry only if they stand there more often
 * than the other texts in that prompt account for.
 */
export class WordSearch {
  private readonly boilerplate: string;
  /** The pieces of each entry, block by block. */
  private readonly blocks = new Map<LoreEntry, string[][]>();
  /** Where each piece, and each of its lines, stands in the prompt. */
  private readonly places: Map<string, number[]>;
  /** For each piece and line, the texts that hold it, and where. */
  private readonly holders = new Map<string, { rival: Rival; offsets: number[] }[]>();
  private readonly copiesInPrompt: (rival: Rival) => number;
  private readonly claimed = new Set<number>();

  /**
   * `text` holds the prompt's words, and `unedited` those that it had before extensions changed it. A text that stood
   * there may have left words behind.
   */
  constructor(
    entries: LoreEntry[],
    private readonly isBlocked: (entry: LoreEntry) => boolean,
    private readonly text: string,
    unedited: string,
    { speakers, messages, otherTexts, boilerplate }: PromptSetup,
  ) {
    const words = (text: string): string => wordsOf(text, speakers);
    this.boilerplate = [...speakers, ...boilerplate]
      .map((text) => words(withNames(text, speakers)))
      .join(GAP);

    const rivals = new Map<string, Rival>();
    const addRival = (text: string, kind: 'placed' | 'blocked'): void => {
      const rival = rivals.get(text) ?? { words: text, placed: 0, blocked: 0, template: isTemplate(text) };
      rival[kind]++;
      rivals.set(text, rival);
    };
    for (const entry of entries) {
      const blocks = blocksOf(entry).map((block) => piecesOf(block, speakers).map(words).filter(Boolean));
      this.blocks.set(
        entry,
        blocks.filter((pieces) => pieces.length),
      );
      for (const piece of blocks.flat()) addRival(piece, isBlocked(entry) ? 'blocked' : 'placed');
    }

    const sought = [...this.blocks.values()].flat(2).flatMap((piece) => [piece, ...piece.split('\n')]);
    for (const text of [...messages, ...otherTexts]) addRival(words(withNames(text, speakers)), 'placed');

    const needles = new Needles(sought);
    this.places = needles.findIn(this.text);
    const involved: string[] = [];
    for (const rival of rivals.values()) {
      const found = needles.findIn(rival.words);
      for (const [needle, offsets] of found) append(this.holders, needle, { rival, offsets });
      if (found.size) involved.push(rival.words);
    }

    // Most entries have a line that no other text holds, and then this is never needed.
    const copies = lazily(() => {
      const wholeTexts = new Needles(involved);
      return [text, unedited].map((prompt) => wholeTexts.findIn(prompt));
    });
    this.copiesInPrompt = (rival) =>
      Math.max(...copies().map((found) => found.get(rival.words)?.length ?? 0));
  }

  find(entry: LoreEntry): Presence {
    const blocks = this.blocks.get(entry) ?? [];
    const missing = blocks.filter((pieces) => pieces.some((piece) => !this.places.has(piece)));
    const shown = blocks
      .flat()
      .find((piece) => this.places.has(piece) && this.onlyEntryExplains(piece, entry));
    if (shown) return missing.length ? 'unclear' : { offset: this.claim(shown), content: entry.content };
    return blocks.length && missing.length === blocks.length ? 'absent' : 'unclear';
  }

  /** Where an entry's words first stand, whoever brought them. */
  offsetOf(entry: LoreEntry): number | undefined {
    const piece = this.blocks
      .get(entry)
      ?.flat()
      .find((each) => this.places.has(each));
    return piece === undefined ? undefined : this.claim(piece);
  }

  /** Goes by lines, since SillyTavern joins texts with newlines, and two of them could spell a longer piece. */
  private onlyEntryExplains(piece: string, entry: LoreEntry): boolean {
    const own = this.blocks.get(entry)?.flat() ?? [];
    const holdersOf = (line: string): { rival: Rival; offsets: number[] }[] => this.holders.get(line) ?? [];

    const copiesOf = (rival: Rival): number => {
      // An entry that had no place must be the only thing that could have brought its words.
      const others =
        rival.placed +
        (this.isBlocked(entry) ? rival.blocked : 0) -
        own.filter((each) => each === rival.words).length;
      // A text that is part of the entry is found wherever the entry is.
      if (!others || own.some((each) => each.includes(rival.words))) return others;
      return Math.max(this.copiesInPrompt(rival), rival.template ? others : 0);
    };
    return piece
      .split('\n')
      .sort((a, b) => holdersOf(a).length - holdersOf(b).length)
      .some((line) => {
        const explained = holdersOf(line).reduce(
          (sum, { rival, offsets }) => sum + offsets.length * copiesOf(rival),
          0,
        );
        return (this.places.get(line)?.length ?? 0) > explained && !this.boilerplate.includes(line);
      });
  }

  /** Returns the place of an entry's piece: one that is neither part of a longer text nor taken by another entry. */
  private claim(piece: string): number {
    const places = this.places.get(piece) ?? [];
    const inLongerText = (at: number): boolean =>
      !!this.holders
        .get(piece)
        ?.some(
          ({ rival: { words }, offsets }) =>
            words !== piece && offsets.some((inner) => this.text.startsWith(words, at - inner)),
        );
    const offset = places.find((at) => !this.claimed.has(at) && !inLongerText(at)) ?? places[0] ?? 0;
    this.claimed.add(offset);
    return offset;
  }
}
