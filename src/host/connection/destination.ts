import type { Greeting } from '../../handshake/greeting';
import { isLocal } from '../../handshake/local-hosts';
import { getContext } from '../tavern/context';
import { after, on } from '../tavern/events';
import { removal } from '../tavern/patches';
import { readSettings, settingsChanged } from '../tavern/settings';
import type { Context } from '../tavern/types';
import { isUnder, parseAddress } from './addresses';
import { forgetOtherServers, greet, lastAnswerFrom, type Answer } from './greetings';
import { currentAddress } from './routes';

/** What stands at the address that a request goes to. */
export interface Destination {
  /** `own-proxy` rests on the user's word. */
  stripper?: 'proxy' | 'own-proxy';
  /** Only one that has answered the greeting takes names out of the path. */
  greeting?: Greeting;
  /** Missing if it was not asked. */
  answer?: Answer;
}

interface Greetable {
  origin: string;
  isOwnProxy: boolean;
}

/** A public provider sees nothing of us, and while wrapping is off, neither does anyone else. */
function greetable(address: string, context: Context): Greetable | undefined {
  const settings = readSettings(context);
  const url = parseAddress(address);
  if (!url || !settings.wrap_lorebook_entries) return undefined;
  const own = parseAddress(settings.own_proxy_address);
  const isOwnProxy = !!own && isUnder(url, own);
  return isOwnProxy || isLocal(url) ? { origin: url.origin, isOwnProxy } : undefined;
}

function judge({ isOwnProxy }: Greetable, answer: Answer | undefined): Destination {
  if (typeof answer !== 'object') return { answer, stripper: isOwnProxy ? 'own-proxy' : undefined };
  return { answer, greeting: answer, stripper: answer.stripsTags ? 'proxy' : undefined };
}

/** Asks what stands at an address now. */
export async function checkDestination(address: string): Promise<Destination> {
  const place = greetable(address, getContext());
  return place ? judge(place, await greet(place.origin)) : {};
}

export const checkCurrentDestination = (): Promise<Destination> =>
  checkDestination(currentAddress(getContext()));

/** What stood at the end of the main connection when it was last asked. */
export function currentDestination(context: Context = getContext()): Destination {
  const place = greetable(currentAddress(context), context);
  return place ? judge(place, lastAnswerFrom(place.origin)) : {};
}

/** Keeps `currentDestination` true. Only a generation waits for the answer. */
export function followDestination(): void {
  const refresh = (): void => void checkCurrentDestination();
  const onClick = ({ target }: Event): void => {
    if (!(target instanceof Element) || !target.closest('.api_button')) return;
    forgetOtherServers();
    // The Connect button's own handler may yet change the settings.
    setTimeout(refresh);
  };

  // A listener may switch the connection for this generation.
  after('GENERATION_AFTER_COMMANDS', (_type, _options, dry) => dry || checkCurrentDestination());
  on('ONLINE_STATUS_CHANGED', refresh);
  on('CONNECTION_PROFILE_LOADED', refresh);
  on('CHATCOMPLETION_SOURCE_CHANGED', refresh);
  on('MAIN_API_CHANGED', refresh);
  settingsChanged.listen(refresh);
  document.addEventListener('click', onClick, { capture: true, signal: removal });
}
