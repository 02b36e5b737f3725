// The ST-Auto-Summarize extension puts a block of JSON before a message, for a proxy to read and remove.
import { asName, type Names } from '../../handshake/names';
import { parseJson } from './json-strings';

export const METADATA_OPENING = '<ST_METADATA>';
const CLOSING = '</ST_METADATA>';

/** Removes each block, with the two newlines that set it off, and returns the names in them. */
export function takeMetadata(text: string): { text: string; names: Names } {
  const [first = '', ...rest] = text.split(METADATA_OPENING);
  let names: Names = {};
  const kept = rest.map((part) => {
    const end = part.indexOf(CLOSING);
    if (end === -1) return METADATA_OPENING + part;
    if (!names.chat) names = namesIn(part.slice(0, end));
    return part.slice(end + CLOSING.length).replace(/^(\r?\n){1,2}/, '');
  });
  return { text: first + kept.join(''), names };
}

function namesIn(json: string): Names {
  const block = parseJson(json) as { character?: unknown; chat?: unknown } | null | undefined;
  const [character, chat] = [asName(block?.character), asName(block?.chat)];
  // Without a character, the chat reads "Name - 2025-11-01@20h29m24s".
  return { character: character ?? /^(.+?) - \d{4}-\d/.exec(chat ?? '')?.[1], chat };
}
