import { t } from '../../tavern/language';
import type { Doubts } from '../scan/chat/agreement';
import { clipped, shortTitle } from './names';

const FEW = 3;

const someOf = (items: string[]): string[] => (items.length > FEW ? [...items.slice(0, FEW), '…'] : items);

export const describeDisagreement = (entries: Doubts['disagrees']): string | false =>
  entries.length > 0 &&
  t`This prediction may be wrong. In the last request, SillyTavern treated ${someOf(entries.map((entry) => t`"${shortTitle(entry)}"`))} otherwise than our own scan does. Other extensions' changes to the lore, such as those of [[Vector Storage]], are left out here.`;

/** What stands above a prediction. */
export const describeDoubts = ({ disagrees, givenUp, unfilled, assumedSpeaker }: Doubts): string[] =>
  [
    describeDisagreement(disagrees),
    assumedSpeaker !== undefined &&
      t`It is an assumption that ${assumedSpeaker} answers. SillyTavern may pick another member.`,
    givenUp.length > 0 &&
      t`The search for ${someOf(givenUp.map((regex) => clipped(regex)))} took too long, so it was given up and taken to find nothing.`,
    unfilled.length > 0 &&
      t`What ${someOf(unfilled.map((macro) => clipped(macro)))} would print is not known here. Each entry that may depend on it is marked.`,
  ].filter((line) => line !== false);

export const restsOn = (unfilled: string[] = []): string =>
  unfilled.length
    ? t`This may depend on ${someOf(unfilled.map((macro) => clipped(macro)))}, which can't be filled in here.`
    : '';
