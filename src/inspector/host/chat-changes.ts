import { channel } from '../../tavern/channel';
import { on } from '../../tavern/events';

const chatChanged = channel();

export function noticeChatChanges(): void {
  const events = [
    'MESSAGE_SENT',
    'MESSAGE_RECEIVED',
    'MESSAGE_SWIPED',
    'MESSAGE_UPDATED',
    'MESSAGE_DELETED',
    'CHAT_CHANGED',
  ] as const;
  for (const event of events) on(event, () => chatChanged.send());
}

/** Calls back whenever a message comes, goes or changes, until `closed`. */
export function onChatChange(closed: AbortSignal, callback: () => void): void {
  closed.addEventListener('abort', chatChanged.listen(callback));
}
