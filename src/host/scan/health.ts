import { channel } from '../tavern/channel';
import { t } from '../tavern/context';
import { warn } from '../tavern/warnings';

export const healthChanged = channel();

let trouble: string | undefined;
let switchedOff = false;

/** Why entries are not being tagged, for the user. */
export const currentTrouble = (): string | undefined => trouble;
export const isSwitchedOff = (): boolean => switchedOff;

function setTrouble(message: string | undefined, topic = 'standing aside'): void {
  if (switchedOff || message === trouble) return;
  trouble = message;
  if (message) warn(topic, message);
  healthChanged.send();
}

/** For a failure seen in time. The prompt is untouched, so the next scan can try again. */
export function standAside(cause: string): void {
  setTrouble(t`Lore goes out unchanged, without tags: ${cause}. Look for an update of Lorebook Wrapper.`);
}

/** For a failure seen after the fact, which must not happen twice. */
export function switchOff(cause: string): void {
  setTrouble(
    t`Switched off until the page is reloaded: ${cause}. One request may have been affected.`,
    'off',
  );
  switchedOff = true;
}

export function allIsWell(): void {
  setTrouble(undefined);
}
