// How much of the context is left for lore.
import type { Member, Scene } from '../../scan/chat/scene';
import { TokenCounts } from '../../scan/token-counts';

/** In tokens: what a chat's requests hold beside lore. */
export interface Room {
  /** The prompts and the largest card. */
  fixed: number;
  /** An average message. */
  message: number;
}

/** A cure leaves the chat this share of the context, or this many messages if they take more. */
const CHAT_SHARE = 0.2;
const FEWEST_MESSAGES = 10;
const MESSAGES_AVERAGED = 40;
/** In tokens, for a message's frame and its speaker's name. */
const FRAME = 5;
/** In tokens, for the frames and separators of the prompts. */
const SLACK = 100;

export function roomIn({ chat, members }: Scene, tokens: TokenCounts): Room {
  const recent = chat.slice(-MESSAGES_AVERAGED).flatMap(({ mes, isHidden }) => (isHidden ? [] : mes));
  const fixedFor = ({ setups, wholeCard }: Member): number => {
    const card = wholeCard.filter(({ field }) => field && field !== 'creator-notes').map(({ text }) => text);
    return SLACK + tokens.of([...setups.normal.mandatory, ...card].join('\n'));
  };
  return {
    fixed: Math.max(...members.map(fixedFor)),
    message: FRAME + tokens.of(recent.join('\n')) / (recent.length || 1),
  };
}

/** The budget of the highest Context % that leaves the chat its share of a prompt of this size. */
export function highestBudgetIn(context: number, { fixed, message }: Room): number {
  const most = context - fixed - Math.max(CHAT_SHARE * context, FEWEST_MESSAGES * message);
  return Math.floor((Math.floor((100 * most) / context) * context) / 100);
}

export const messagesBeside = (lore: number, context: number, { fixed, message }: Room): number =>
  Math.max(0, Math.floor((context - fixed - lore) / message));
