import type { Greeting } from './greeting';

/** Whose request it is. The proxy files its log under these. */
export interface Names {
  character?: string;
  chat?: string;
  /** The kind of generation, as SillyTavern names it. */
  type?: string;
  speaker?: string;
  /** The index in the chat of the message that is being written. */
  message?: number;
}

/** Leaves out what the proxy has not said that it takes. */
export function namesFor({ takesSpeaker, takesMessage }: Greeting, names: Names): Names {
  if (!takesSpeaker) return { character: names.character, chat: names.chat };
  return takesMessage ? names : { ...names, message: undefined };
}

const PREFIX = '/.lorebook-names-';
const LEADING_SEGMENT = /^\/\.lorebook-names-[^/?]*/;
/** Keeps the path well inside what an HTTP server accepts. */
const LONGEST_NAME = 200;

/**
 * Puts the names into an address, as the first segment of its path. Taking that segment out gives the
 * address back, byte for byte. It is in hex, which nothing on the way decodes, trims or rewrites.
 */
export function addNames(
  address: string,
  { character = '', chat = '', type, speaker = '', message }: Names,
): string {
  const list = type ? [character, chat, type, speaker] : [character, chat];
  const short = list.map((name) => name.slice(0, LONGEST_NAME));
  const json = JSON.stringify(type && message !== undefined ? [...short, message] : short);
  const hex = Array.from(new TextEncoder().encode(json), (byte) => byte.toString(16).padStart(2, '0'));
  return address.replace(/^\s*https?:\/\/[^/?#\s]+/i, (origin) => origin + PREFIX + hex.join(''));
}

/** Finds the segment at the start of a path. A damaged one is still found, but names nobody. */
export function findNames(path: string): { segment: string; names: Names } {
  const segment = LEADING_SEGMENT.exec(path)?.[0] ?? '';
  return { segment, names: segment ? decode(segment.slice(PREFIX.length)) : {} };
}

function decode(hex: string): Names {
  try {
    const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const list = JSON.parse(new TextDecoder().decode(bytes)) as unknown[];
    const [character, chat, type, speaker] = list.map(asName);
    return {
      character,
      chat,
      type,
      speaker,
      message: Number.isInteger(list[4]) ? Number(list[4]) : undefined,
    };
  } catch {
    return {};
  }
}

export function asName(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}
