// The text that a log's page shows for a message of any API. What is not text gets a note in square brackets.
import { createHash } from 'node:crypto';
import { fieldsOf, firstText, inputOf, jsonOf, type Fields } from '../reply/fields';
import { findStrings, replaceSpans } from '../strip/json-strings';

const LOOK_AT = 256;
const MEDIA = /^(data:[\w.+\\/-]*(;[\w=-]+)*;base64,|[\w+\\/=-]{256}$)/;
const MEDIA_NOTE = '[image or other data, ';
/** Claude's and OpenAI's marks for their caches move from turn to turn, and are no part of the prompt. */
const CACHE_MARKS = { cache_control: undefined, prompt_cache_breakpoint: undefined };
const LABELS = new Set([
  'role',
  'name',
  'type',
  'id',
  'detail',
  'mimeType',
  'media_type',
  ...Object.keys(CACHE_MARKS),
]);
/** The fields under which a part may keep its call to a tool. */
const CALLS = ['function', 'custom', 'functionCall', 'function_call'];
const DEEPEST = 50;

/** The hash tells two images of one size apart when prompts are compared. */
const mediaNote = (data: Buffer | string): string =>
  `${MEDIA_NOTE}${data.length} bytes] #${createHash('sha1').update(data).digest('hex').slice(0, 8)}`;

/** Done before parsing, so that an image is never copied. */
export function withoutMedia(body: Buffer): Buffer {
  const media = findStrings(body).filter(({ start, end }) => {
    const beginning = body.toString('latin1', start, Math.min(end, start + LOOK_AT));
    return MEDIA.test(beginning) && !body.subarray(start, end).includes(' ');
  });
  const notes = media.map((span) => ({
    ...span,
    pieces: [Buffer.from(mediaNote(body.subarray(span.start, span.end)))],
  }));
  return notes.length ? Buffer.concat(replaceSpans(body, notes)) : body;
}

export function textOf(message: unknown): string {
  const { type = 'message' } = fieldsOf(message);
  // In OpenAI's Responses, calls and their results stand among the messages.
  return (type === 'message' ? textsIn(message, 0) : textsOfPart(fieldsOf(message), 0)).join('\n\n');
}

function textsIn(value: unknown, depth: number): string[] {
  if (typeof value === 'string') return [value];
  if (depth > DEEPEST) return [];
  return Object.entries(fieldsOf(value)).flatMap(([key, inner]) => {
    if (key === 'data' && typeof inner === 'string' && !/\s/.test(inner)) return [mediaNote(inner)];
    if (key === 'function_call' && inner) return [callNote(fieldsOf(inner))];
    if (Array.isArray(value) && isRecord(inner)) return textsOfPart(inner, depth + 1);
    return LABELS.has(key) ? [] : textsIn(inner, depth + 1);
  });
}

function textsOfPart(part: Fields, depth: number): string[] {
  const call = [part, ...CALLS.map((field) => fieldsOf(part[field]))].find(
    (each) => each.name && (each !== part || 'input' in part || 'arguments' in part),
  );
  if (call) return [callNote(call)];

  const texts = textsIn(part, depth);
  if (typeof part.text === 'string' || 'role' in part) return texts;
  const name = firstText(part.type, ...Object.keys(part), 'empty');
  // A media note has its own size.
  const hasMedia = texts.some((text) => text.startsWith(MEDIA_NOTE));
  return [
    hasMedia ? `[${name}]` : `[${name}, ${jsonOf({ ...part, ...CACHE_MARKS }).length} characters]`,
    ...texts,
  ];
}

function callNote(call: Fields): string {
  const value = inputOf(call) ?? '';
  return `[tool call: ${firstText(call.name)}] ${typeof value === 'string' ? value : jsonOf(value)}`;
}

const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
