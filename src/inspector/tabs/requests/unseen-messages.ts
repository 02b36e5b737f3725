import { t } from '../../../tavern/language';
import type { Message } from '../../../tavern/types';
import type { Report } from '../../report/types';

const FEW = 3;

/** Says which of the messages that a request left out hold the words of a search, the newest few. */
export function unseenMessagesWith(
  query: string,
  chat: Message[],
  { oldestMessage, message }: Report,
): string[] {
  const holding = [...chat.slice(0, message).entries()].filter(([, { mes }]) =>
    mes?.toLowerCase().includes(query),
  );
  const numbers = (list: typeof holding): string[] => list.slice(-FEW).map(([index]) => String(index));
  const hidden = numbers(holding.filter(([, { is_system, extra }]) => is_system && !extra?.tool_invocations));
  const cut = numbers(holding.filter(([index, { is_system }]) => !is_system && index < (oldestMessage ?? 0)));
  return [
    cut.length === 1 && t`That is in message ${cut}, which the model no longer sees.`,
    cut.length > 1 && t`That is in messages ${cut}, which the model no longer sees.`,
    hidden.length === 1 && t`That is in message ${hidden}, which is hidden from the model.`,
    hidden.length > 1 && t`That is in messages ${hidden}, which are hidden from the model.`,
  ].filter((line) => line !== false);
}
