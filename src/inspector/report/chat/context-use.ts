// Where the context went. Nothing is counted for this, since a count can be a call to the model's server.
import { bytesOf, requestWordsOf } from '../evidence/words';
import type { ContextBytes, ContextUse, ReportBody, RequestRecord, CheckedEntry } from '../types';
import { chatStatesIn } from './states';

/** Tokenizers take about this many bytes of UTF-8 for a token, whatever the script. */
const BYTES_PER_TOKEN = 3.7;
/** In bytes, for a message's frame and its speaker's name. */
const FRAME = 12;
/** Lore of this many tokens is a fair sample of what the user's tokenizer makes of this chat's language. */
const FAIR_SAMPLE = 200;

export function contextBytesOf(record: RequestRecord, entries: CheckedEntry[]): ContextBytes {
  const { held, newestCut, states } = chatStatesIn(record);
  const textOf = (index: number): string => {
    const { stored = '', given = stored } = record.chat.messages[index] ?? {};
    return given;
  };
  const lore = bytesOf(entries.flatMap(({ sent, content }) => (sent ? content : [])));
  const chat = bytesOf(held.map(textOf));
  return {
    prompts: Math.max(0, bytesOf([requestWordsOf(record)]) - lore - chat),
    lore,
    chat: chat + FRAME * held.length,
    ...(states.includes('cut') && { nextMessage: bytesOf([textOf(newestCut)]) + FRAME }),
    replyTokens: record.scan.replyRoom,
  };
}

export function contextUseOf(
  { entries, contextSize = Infinity }: Pick<ReportBody, 'entries' | 'contextSize'>,
  bytes: ContextBytes,
): ContextUse {
  const counts = entries.flatMap(({ sent, tokens }) => (sent ? [tokens] : []));
  const isCounted = !counts.includes(null);
  const lore = isCounted
    ? counts.reduce<number>((sum, tokens) => sum + (tokens ?? 0), 0)
    : bytes.lore / BYTES_PER_TOKEN;
  const room = Math.max(0, contextSize - bytes.replyTokens - lore);
  const rest = Math.max(1, bytes.prompts + bytes.chat);
  // The request fitted into the context. If the chat was cut, one message more would not have.
  const [least, most] = [bytes.nextMessage ? room / (rest + bytes.nextMessage) : 0, room / rest];
  const likely = lore >= FAIR_SAMPLE ? lore / bytes.lore : 1 / BYTES_PER_TOKEN;
  const perByte = Math.min(most, Math.max(least, likely));
  return {
    prompts: Math.floor(bytes.prompts * perByte),
    lore: Math.round(lore),
    chat: Math.floor(bytes.chat * perByte),
    reply: bytes.replyTokens,
  };
}
