import { addNames } from '../../handshake/names';
import { charactersInChat, currentGroup, getContext } from '../tavern/context';
import { destinationAt, greetAt } from './destination';
import { after } from '../tavern/events';

/** Tells our proxy whose request this is, in the address of that one request. Saved settings stay as they are. */
export function sendLogNames(signal: AbortSignal): void {
  after(
    'CHAT_COMPLETION_SETTINGS_READY',
    (request) => name(request, request.chat_completion_source === 'custom' ? 'custom_url' : 'reverse_proxy'),
    signal,
  );
  after('TEXT_COMPLETION_SETTINGS_READY', (request) => name(request, 'api_server'), signal);
}

async function name(request: Record<string, unknown>, field: string): Promise<void> {
  const address = request[field];
  if (typeof address !== 'string' || !destinationAt(address).greeted) return;
  // Names must reach no other server, and `generateRaw` starts no generation that would have checked.
  await greetAt(address);
  if (!destinationAt(address).greeted) return;

  const context = getContext();
  const character = (currentGroup(context) ?? charactersInChat(context)[0])?.name;
  request[field] = addNames(address, { character, chat: context.chatId });
}
