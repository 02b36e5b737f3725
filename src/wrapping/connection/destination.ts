import type { Greeting } from '../../handshake/greeting';
import { isLocal } from '../../handshake/local-hosts';
import { getContext } from '../../tavern/context';
import { beforeScan, on } from '../../tavern/events';
import { onReturnToPage } from '../../tavern/page';
import { removal } from '../../tavern/patches';
import { readSettings, settingsChanged } from '../../tavern/settings';
import type { Context } from '../../tavern/types';
import { isUnder, parseAddress, workingUrlOf } from './addresses';
import { doubtAnswers, greet, knownOf, type Answer } from './greetings';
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
  /** The user's word is taken that it strips tags. With "Keep tags from the model", only a greeting's is. */
  isTrusted: boolean;
}

/** A public provider sees nothing of us, and while wrapping is off, neither does anyone else. */
function greetable(address: string | undefined, context: Context): Greetable | undefined {
  const settings = readSettings(context);
  const url = workingUrlOf(address ?? '');
  if (!url || !settings.wrap_lorebook_entries) return undefined;
  const own = parseAddress(settings.own_proxy_address);
  const isOwnProxy = !!own && isUnder(url, own);
  return isOwnProxy || isLocal(url)
    ? { origin: url.origin, isTrusted: isOwnProxy && !settings.keep_tags_from_model }
    : undefined;
}

export const isGreeted = (address: string | undefined): boolean => !!greetable(address, getContext());

function judge({ isTrusted }: Greetable, answer: Answer | undefined): Destination {
  if (typeof answer !== 'object') return { answer, stripper: isTrusted ? 'own-proxy' : undefined };
  return { answer, greeting: answer, stripper: answer.stripsTags ? 'proxy' : undefined };
}

/** Asks what stands at an address now. */
export async function checkDestination(address: string | undefined): Promise<Destination> {
  const place = greetable(address, getContext());
  return place ? judge(place, await greet(place.origin)) : {};
}

export const checkCurrentDestination = (): Promise<Destination> =>
  checkDestination(currentAddress(getContext()));

/** Asks even if another server has answered lately. */
export function checkAfresh(): void {
  doubtAnswers();
  void checkCurrentDestination();
}

/** What stood at an address when it last answered. Should that have changed, the exit still strips what it must. */
export function lastDestination(address: string | undefined, context: Context = getContext()): Destination {
  const place = greetable(address, context);
  if (!place) return {};
  const { answer, isSilent } = knownOf(place.origin);
  return { ...judge(place, answer), answer: isSilent ? 'silent' : answer };
}

/** Whether we know that nothing there removes tags. */
export function leadsToModel(address: string | undefined): boolean {
  const { stripper, answer } = lastDestination(address);
  return address === undefined || (!stripper && (answer === 'other-server' || typeof answer === 'object'));
}

export const currentDestination = (context: Context = getContext()): Destination =>
  lastDestination(currentAddress(context), context);

/** Keeps `currentDestination` true. Only a generation waits for the answer. */
export function followDestination(): void {
  const refresh = (): void => void checkCurrentDestination();
  const onClick = ({ target }: Event): void => {
    // The Connect button's own handler may yet change the settings.
    if (target instanceof Element && target.closest('.api_button')) setTimeout(checkAfresh);
  };

  beforeScan(checkCurrentDestination);
  on('ONLINE_STATUS_CHANGED', refresh);
  on('CONNECTION_PROFILE_LOADED', refresh);
  on('CHATCOMPLETION_SOURCE_CHANGED', refresh);
  on('MAIN_API_CHANGED', refresh);
  settingsChanged.listen(refresh);
  document.addEventListener('click', onClick, { capture: true, signal: removal });
  // To start or stop a server, people go to another window.
  onReturnToPage(doubtAnswers);
}
