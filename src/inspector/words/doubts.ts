import { t } from '../../tavern/language';
import type { Doubts } from '../scan/chat/agreement';
import { clipped, shortTitle } from './names';

const FEW = 3;

const someOf = (items: string[]): string =>
  items.slice(0, FEW).join(', ') + (items.length > FEW ? ` ${t`and ${items.length - FEW} more`}` : '');

export const describeDisagreement = (entries: Doubts['disagrees']): string | false =>
  entries.length > 0 &&
  t`This prediction may be wrong. In the last request, SillyTavern treated ${someOf(entries.map((entry) => `"${shortTitle(entry)}"`))} otherwise than our own scan does. Other extensions' changes to the lore, such as Vector Storage's, are left out here.`;

/** What stands above a prediction. */
export const describeDoubts = ({ disagrees, givenUp, unfilled, assumedSpeaker }: Doubts): string[] =>
  [
    describeDisagreement(disagrees),
    assumedSpeaker !== undefined &&
      t`It is an assumption that ${assumedSpeaker} answers. SillyTavern may pick another member.`,
    givenUp.length > 0 &&
      t`The search for ${someOf(givenUp.map((regex) => clipped(regex)))} took too long, so it was given up and taken to find nothing.`,
    unfilled.length > 0 &&
      t`Macros such as ${someOf(unfilled.map((macro) => clipped(macro)))} are not run here, so their text and its size are not known.`,
  ].filter((line) => line !== false);

export const restsOn = (unfilled: string[] = []): string =>
  unfilled.length
    ? t`This may depend on ${someOf(unfilled.map((macro) => clipped(macro)))}, which can't be filled in here.`
    : '';
