// The ST-Auto-Summarize extension puts a block of JSON before a message, for a proxy to read and remove.
import { asName, type Names } from '../../handshake/names';
import { parseJson } from './json-strings';

export const METADATA_OPENING = '<ST_METADATA>';
const CLOSING = '</ST_METADATA>';

const LONGEST_OPERATION = 200;

export interface Metadata {
  names: Names;
  /** That extension's word for what the request is for. */
  operation?: string;
}

/** Removes each block, with the two newlines that set it off, and returns what each says. */
export function takeMetadata(text: string): { text: string; blocks: Metadata[] } {
  const [first = '', ...rest] = text.split(METADATA_OPENING);
  const blocks: Metadata[] = [];
  const kept = rest.map((part) => {
    const end = part.indexOf(CLOSING);
    if (end === -1) return METADATA_OPENING + part;
    blocks.push(readBlock(part.slice(0, end)));
    return part.slice(end + CLOSING.length).replace(/^(\r?\n){1,2}/, '');
  });
  return { text: first + kept.join(''), blocks };
}

/** What a body's blocks say together. The first to name a chat gives the names. */
export const summed = (blocks: Metadata[]): Metadata => ({
  names: (blocks.find(({ names }) => names.chat) ?? blocks.at(-1))?.names ?? {},
  operation: blocks.find(({ operation }) => operation)?.operation,
});

function readBlock(json: string): Metadata {
  const block = Object(parseJson(json)) as Record<string, unknown>;
  const [character, chat, operation] = [block.character, block.chat, block.operation].map(asName);
  // Without a character, the chat reads "Name - 2025-11-01@20h29m24s".
  const names = { character: character ?? /^(.+?) - \d{4}-\d/.exec(chat ?? '')?.[1], chat };
  return { names, operation: operation?.slice(0, LONGEST_OPERATION) };
}
