import type { Member, Scene, Turn } from '../../scan/chat/scene';
import type { PromptSetup } from '../../scan/data/prompt-setup';
import { TokenCounts } from '../../scan/token-counts';

/** How many of the last messages a request must still hold. */
export const LAST_MESSAGES = 4;
/** In tokens, for the frames of messages, the names of speakers and the like. */
export const SLACK = 100;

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

/** In tokens: what a chat's requests hold beside lore. */
export interface Room {
  /** The prompts and the largest card. */
  fixed: number;
  /** The longest run of last messages that any of the turns had. */
  lastMessages: number;
  /** An average message. */
  message: number;
}

/** A cure leaves the chat this share of the context, or this many messages if they take more. */
const CHAT_SHARE = 0.2;
const FEWEST_MESSAGES = 10;
const MESSAGES_AVERAGED = 40;
/** In tokens, for a message's frame and its speaker's name. */
const FRAME = 5;

export function roomIn({ chat }: Scene, turns: Turn[], tokens: TokenCounts): Room {
  const textsBefore = (length: number, count: number): string[] =>
    chat.slice(Math.max(0, length - count), length).flatMap(({ mes, isHidden }) => (isHidden ? [] : mes));
  const longest = turns
    .map(({ length }) => textsBefore(length, LAST_MESSAGES).join('\n'))
    .reduce((most, each) => (each.length > most.length ? each : most), '');
  const recent = textsBefore(chat.length, MESSAGES_AVERAGED);
  const members = [...new Set(turns.map(({ member }) => member))];
  return {
    fixed: Math.max(
      ...members.map(({ setups, wholeCard }) => -roomForLore(0, setups.normal, wholeCard, [], tokens)),
    ),
    lastMessages: tokens.of(longest),
    message: FRAME + tokens.of(recent.join('\n')) / (recent.length || 1),
  };
}

/** The most lore that a cure may put into a prompt of this size. */
export const mostLoreIn = (context: number, { fixed, message }: Room): number =>
  context - fixed - Math.max(CHAT_SHARE * context, FEWEST_MESSAGES * message);

export const messagesBeside = (lore: number, context: number, { fixed, message }: Room): number =>
  Math.max(0, Math.floor((context - fixed - lore) / message));
