import * as kobold from '/scripts/kai-settings.js';
import { isPrivate, isUnder, parseAddress } from './addresses';
import { getContext } from '../tavern/context';
import { after, before } from '../tavern/events';
import { forgetStrangers, greet, greetingFrom } from './greetings';
import { readSettings, settingsChanged } from '../tavern/settings';
import type { Context } from '../tavern/types';

/** What stands at the address that a request goes to. */
export interface Destination {
  stripsTags: boolean;
  /** It answered the greeting, so it will take names out of the path. */
  greeted: boolean;
}

/** `proxySupportedSources` in `createGenerationParameters`. The others ignore the reverse proxy. */
const REVERSE_PROXY_SOURCES = new Set([
  'claude',
  'openai',
  'mistralai',
  'makersuite',
  'vertexai',
  'deepseek',
  'xai',
  'zai',
  'moonshot',
]);

function currentAddress(context: Context): string {
  if (context.mainApi === 'textgenerationwebui') return context.getTextGenServer();
  if (context.mainApi === 'kobold') return kobold.kai_settings?.api_server ?? '';
  if (context.mainApi !== 'openai') return '';
  const { chat_completion_source: source, custom_url, reverse_proxy } = context.chatCompletionSettings;
  if (source === 'custom') return custom_url;
  return REVERSE_PROXY_SOURCES.has(source) ? reverse_proxy : '';
}

/** The origin that we may greet for an address. A public provider sees nothing of us. */
function lookUp(address: string, context: Context): { origin: string; declared: boolean } | undefined {
  const settings = readSettings(context);
  const url = parseAddress(address);
  if (!url || !settings.wrap_lorebook_entries) return undefined;
  const own = parseAddress(settings.own_proxy_address);
  const declared = !!own && isUnder(url, own);
  return declared || isPrivate(url) ? { origin: url.origin, declared } : undefined;
}

export function destinationAt(address: string, context: Context = getContext()): Destination {
  const place = lookUp(address, context);
  const greeting = place && greetingFrom(place.origin);
  return { stripsTags: greeting?.stripsTags ?? place?.declared ?? false, greeted: !!greeting };
}

export function currentDestination(context: Context = getContext()): Destination {
  return destinationAt(currentAddress(context), context);
}

export async function greetAt(address: string): Promise<void> {
  const place = lookUp(address, getContext());
  if (place) await greet(place.origin);
}

export const greetCurrent = (): Promise<void> => greetAt(currentAddress(getContext()));

/** Keeps `currentDestination` true. Only a generation waits for the answer. */
export function followDestination(signal: AbortSignal): void {
  const refresh = (): void => void greetCurrent();
  const onClick = ({ target }: Event): void => {
    if (!(target instanceof Element) || !target.closest('.api_button')) return;
    forgetStrangers();
    // The Connect button's own handler may yet change the settings.
    setTimeout(refresh);
  };

  after('GENERATION_AFTER_COMMANDS', greetCurrent, signal);
  before('ONLINE_STATUS_CHANGED', refresh, signal);
  before('CONNECTION_PROFILE_LOADED', refresh, signal);
  before('CHATCOMPLETION_SOURCE_CHANGED', refresh, signal);
  before('MAIN_API_CHANGED', refresh, signal);
  settingsChanged.listen(refresh, signal);
  document.addEventListener('click', onClick, { capture: true, signal });
}
