import type { Member } from '../../scan/chat/scene';
import type { PromptSetup } from '../../scan/data/prompt-setup';
import { TokenCounts } from '../../scan/token-counts';

/** How many of the last messages a request must still hold. */
export const LAST_MESSAGES = 4;
/** In tokens, for the frames of messages, the names of speakers and the like. */
const SLACK = 100;

/** The tokens that are left for lore once the prompts, the card and `messages` are in the context. */
export function roomForLore(
  context: number,
  { mandatory }: PromptSetup,
  card: Member['wholeCard'],
  messages: string[],
  tokens: TokenCounts,
): number {
  const sent = card.filter(({ field }) => field && field !== 'creator-notes').map(({ text }) => text);
  return context - tokens.of([...mandatory, ...sent, ...messages].join('\n')) - SLACK;
}
