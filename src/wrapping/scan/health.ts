import { channel } from '../../tavern/channel';
import { t } from '../../tavern/language';
import { warn } from '../../tavern/warnings';

export const healthChanged = channel();

let trouble: string | undefined;

/** Why entries are not being tagged, for the user. */
export const currentTrouble = (): string | undefined => trouble;

function setTrouble(message: string | undefined): void {
  if (message === trouble) return;
  trouble = message;
  if (message) warn('standing aside', message);
  healthChanged.send();
}

/** The prompt is untouched, so the next scan can try again. */
export function standAside(cause: string): void {
  setTrouble(
    [t`Lore goes out unchanged, without tags.`, cause, t`Look for an update of Lorebook Wrapper.`].join(' '),
  );
}

export function allIsWell(): void {
  setTrouble(undefined);
}

/** Nothing of ours runs until the page is reloaded. */
export function giveUp(error: string): void {
  setTrouble(
    t`Lorebook Wrapper could not start, so lore goes out unchanged, without tags. The error was: ${error}`,
  );
}
