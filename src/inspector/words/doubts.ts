import { t } from '../../tavern/language';
import type { Doubts } from '../scan/chat/agreement';
import { clipped, quotedTitle, someOf } from './names';

const fewOf = (texts: string[]): string[] => someOf(texts.map((text) => clipped(text)));

export const describeDisagreement = (entries: Doubts['disagrees']): string | false =>
  entries.length > 0 &&
  t`In the last request, SillyTavern's result for ${someOf(entries.map(quotedTitle))} differed from ours. We can't predict what other extensions do, such as [[Vector Storage]].`;

export const describeUnfilled = (macros: string[] = []): string | false =>
  macros.length > 0 && t`Can't tell what ${fewOf(macros)} will print.`;

/** A sentence for each thing that a prediction can't know. */
export const describeDoubts = (doubts: Doubts): string[] =>
  [
    describeUnfilled(doubts.unfilled),
    doubts.chance.length > 0 && t`Chance decides about ${someOf(doubts.chance.map(quotedTitle))}.`,
    !!doubts.earlierSpeakers &&
      t`${doubts.earlierSpeakers} may answer first, and those replies are scanned too.`,
    doubts.assumedSpeaker !== undefined &&
      t`SillyTavern may pick another member than ${doubts.assumedSpeaker} to answer.`,
    doubts.givenUp.length > 0 && t`The regex ${fewOf(doubts.givenUp)} was too slow to test.`,
    describeDisagreement(doubts.disagrees),
  ].filter((line) => line !== false);
