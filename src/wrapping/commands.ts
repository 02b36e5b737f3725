import { t } from '../tavern/language';
import { addSlashCommand, commandWasTyped } from '../tavern/page';
import { isWrapping, setWrapping } from '../tavern/settings';
import { tell } from '../tavern/warnings';

export function addWrapCommand(): void {
  addSlashCommand({
    name: 'lore-wrap',
    help: t`Turns the wrapping of lorebook entries on or off. With no argument, it takes one from the pipe if there is one, and else only tells the state.`,
    returns: t`true if wrapping is on, else false`,
    choices: ['on', 'off', 'toggle'],
    run(argument) {
      const isOn = loreWrap(argument);
      if (commandWasTyped()) tell(isOn ? t`Wrapping is on.` : t`Wrapping is off.`);
      return String(isOn);
    },
  });
}

function loreWrap(argument: string): boolean {
  switch (argument.toLowerCase()) {
    case '':
      return isWrapping();
    // The second of each is what the command returns, so that a script can put the state back.
    case 'on':
    case 'true':
      return setWrapping(true);
    case 'off':
    case 'false':
      return setWrapping(false);
    case 'toggle':
      return setWrapping(!isWrapping());
    default:
      throw new Error(t`/lore-wrap takes on, off or toggle.`);
  }
}
