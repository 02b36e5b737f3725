// How much of a prompt equals the start of an earlier one. A provider's cache can serve no more than that.
import { parse, type Entry } from '../../tags/parse';
import { strip } from '../../tags/strip';
import { takeMetadata } from '../strip/metadata';

interface Message {
  role: string;
  /** As it came, with its tags. */
  text: string;
}

export interface Place {
  /** Counts from 1, as on the page. */
  message: number;
  role: string;
  /** In the message's stripped text, from 0. */
  offset: number;
  entry: Entry | undefined;
}

export interface SharedPrefix {
  /** From 0 to 1, by characters. It is rounded down, so that 1 means all. */
  share: number;
  /** Where each prompt stands at the first difference. One that has ended there has no place. */
  places: [Place | undefined, Place | undefined];
}

const taggedText = ({ text }: Message): string => takeMetadata(text).text;

/** In characters, without tags. */
export const promptSizeOf = (messages: Message[]): number =>
  messages.reduce((sum, message) => sum + strip(taggedText(message)).length, 0);

export function sharedPrefix(messages: Message[], earlier: Message[]): SharedPrefix {
  const texts = messages.map((message) => strip(taggedText(message)));
  const total = texts.reduce((sum, text) => sum + text.length, 0);
  let [shared, at, offset] = [0, 0, 0];

  for (const text of texts) {
    const other = earlier[at];
    if (!other || other.role !== messages[at]?.role) break;
    const otherText = strip(taggedText(other));
    if (text !== otherText) {
      while (text[offset] === otherText[offset]) offset++;
      break;
    }
    shared += text.length;
    at++;
  }
  return {
    share: total ? Math.floor(((shared + offset) / total) * 10_000) / 10_000 : 1,
    places: [placeIn(messages, at, offset), placeIn(earlier, at, offset)],
  };
}

function placeIn(messages: Message[], at: number, offset: number): Place | undefined {
  const message = messages[at];
  return (
    message && { message: at + 1, role: message.role, offset, entry: entryAt(taggedText(message), offset) }
  );
}

/** The outermost entry at an offset of the stripped text. The blank space before an entry counts as its own. */
function entryAt(text: string, offset: number): Entry | undefined {
  let [from, strippedFrom] = [0, 0];
  for (const entry of parse(text).entries) {
    if (entry.start < from) continue;
    const gap = text.slice(from, entry.start);
    if (offset < strippedFrom + gap.trimEnd().length) return undefined;
    [from, strippedFrom] = [entry.end, strippedFrom + gap.length + entry.content.length];
    if (offset < strippedFrom) return entry;
  }
  return undefined;
}
