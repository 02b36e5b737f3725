// A line of `index.jsonl`: how it is written, how one of any version is read, and which lines are compared.
import path from 'node:path';
import { asName } from '../../handshake/names';
import { cutsShort } from '../reply/endings';
import { fieldsOf, firstText, listOf, numberOr } from '../reply/fields';
import type { Usage } from '../reply/usage';
import { parseJson } from '../strip/json-strings';
import type { Exchange } from './exchange';
import type { LoggedEntry, ReadableRequest } from './readable-request';
import { promptSizeOf } from './shared-prefix';

export const INDEX = 'index.jsonl';
/** The fields in which the APIs keep a request's messages. Some keep the system prompt in another. */
const CONVERSATIONS = ['messages', 'contents', 'prompt', 'input'];
const TURNS = ['normal', 'swipe', 'regenerate', 'continue', 'impersonate'];

export type IndexedEntry = Pick<LoggedEntry, 'name' | 'uid' | 'world' | 'size'>;

/** What we read back of a line. */
export interface Line {
  time: string;
  stem: string;
  status: number | null;
  fault?: string;
  usage: Usage | null;
  /** In characters. It is missing if the body was not JSON, and in the lines of versions before 1.5.0. */
  prompt_size?: number;
  type?: string;
  operation?: string;
  chat_message?: number;
  tags_kept?: boolean;
  entries: IndexedEntry[];
}

export function lineFor(
  exchange: Exchange,
  request: ReadableRequest | undefined,
): Line & Record<string, unknown> {
  const { time, stem, status, fault, reply, names, operation, tagsKept } = exchange;
  return {
    time: new Date(time).toISOString(),
    stem: path.basename(stem),
    model: request?.model ?? null,
    status: status ?? null,
    fault,
    finish_reason: reply.ending,
    cut_short: cutsShort(reply.ending ?? '') || undefined,
    usage: Object.keys(reply.usage).length ? reply.usage : null,
    prompt_size: request && promptSizeOf(request.messages),
    type: names.type,
    speaker: names.speaker,
    chat_message: names.message,
    operation,
    tags_kept: tagsKept || undefined,
    entries: (request?.entries ?? []).map(({ message, ...entry }) => {
      const { field = '', index } = request?.messages[message - 1] ?? {};
      return CONVERSATIONS.includes(field)
        ? { ...entry, message: index }
        : { ...entry, message: null, field };
    }),
  };
}

/** Gives nothing for a line that a crash has torn. */
export function readLine(text: string): Line | undefined {
  const line = fieldsOf(parseJson(text));
  if (!Array.isArray(line.entries)) return undefined;
  return {
    time: firstText(line.time),
    stem: path.basename(firstText(line.stem)),
    status: numberOr(line.status, 0) || null,
    fault: asName(line.fault),
    usage: line.usage ? fieldsOf(line.usage) : null,
    prompt_size: typeof line.prompt_size === 'number' ? line.prompt_size : undefined,
    type: asName(line.type),
    operation: asName(line.operation),
    chat_message: typeof line.chat_message === 'number' ? line.chat_message : undefined,
    tags_kept: line.tags_kept === true,
    entries: listOf(line.entries).map(({ name, uid, world, size }) => ({
      name: firstText(name),
      uid: firstText(uid),
      world: asName(world),
      size: numberOr(size, 0),
    })),
  };
}

/** Of two requests in one millisecond, the later has the higher number in its stem. */
export const byArrival = (one: Line, other: Line): number =>
  one.time === other.time
    ? Number(one.stem > other.stem) - Number(one.stem < other.stem)
    : one.time < other.time
      ? -1
      : 1;

/** Such as "swipe, message 4". It is empty if the request named neither its kind nor its message. */
export const labelOf = (type?: string | null, operation?: string | null, message?: number | null): string =>
  [type, operation, typeof message === 'number' && `message ${message}`].filter(Boolean).join(', ');

export const isTurn = ({ type = '' }: Line): boolean => TURNS.includes(type);

/** A request is compared only with one of the same kind. All turns are of one kind. */
export const kindOf = (line: Line): string =>
  isTurn(line) ? 'turn' : JSON.stringify([line.type, line.operation]);

/** No model read a request that was refused, so a later one is not compared with it. */
export const wasTaken = ({ status }: Line): boolean => status !== null && status < 400;

export interface Changes {
  came: IndexedEntry[];
  went: IndexedEntry[];
}

export function changesBetween(earlier: Line, later: Line): Changes | undefined {
  // With --keep-tags, a request may have lost its tags before it came here.
  if ([earlier, later].some((line) => line.tags_kept && !line.entries.length)) return undefined;
  // Books count only if both requests' tags named them.
  const haveBooks = [...earlier.entries, ...later.entries].every(({ world }) => world !== undefined);
  const keyOf = ({ name, uid, world }: IndexedEntry): string =>
    JSON.stringify([name, uid, haveBooks && world]);
  const onlyIn = (line: Line, other: Line): IndexedEntry[] => {
    // An entry that a request holds twice has come once.
    const seen = new Set(other.entries.map(keyOf));
    return line.entries.filter((entry) => seen.size < seen.add(keyOf(entry)).size);
  };
  return { came: onlyIn(later, earlier), went: onlyIn(earlier, later) };
}
