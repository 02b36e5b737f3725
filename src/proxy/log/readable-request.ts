import { findStrings, parseJson, replaceSpans } from '../strip/json-strings';

export interface ReadableRequest {
  model: string | undefined;
  messages: { role: string; text: string }[];
}

/** Where the APIs keep a prompt, in reading order. Only the page knows these: stripping knows no API. */
const PROMPT_KEYS = [
  'system',
  'systemInstruction',
  'system_instruction',
  'messages',
  'contents',
  'prompt',
  'input',
];
const LOOK_AT = 256;
const MEDIA = /^(data:[\w.+\\/-]*(;[\w=-]+)*;base64,|[\w+\\/=-]{256}$)/;

/** The model and the prompt of a JSON body, with a note in the place of each image. */
export function readableRequest(body: Buffer): ReadableRequest | undefined {
  const request = parseJson(withoutMedia(body).toString());
  if (request === undefined) return undefined;
  const fields: Record<string, unknown> = isRecord(request) ? request : {};

  const messages = PROMPT_KEYS.flatMap((key) =>
    [fields[key] ?? []].flat().map((message) => ({
      role: (isRecord(message) && [message.role, message.name].filter(isText).join(', ')) || key,
      text: textsIn(message).join('\n\n'),
    })),
  );
  return {
    model: isText(fields.model) ? fields.model : undefined,
    messages: messages.length ? messages : [{ role: 'body', text: textsIn(request).join('\n\n') }],
  };
}

const mediaNote = (size: number): string => `[image or other data, ${size} bytes]`;

/** Done before parsing, so that an image is never copied. */
function withoutMedia(body: Buffer): Buffer {
  const media = findStrings(body).filter(({ start, end }) => {
    const beginning = body.toString('latin1', start, Math.min(end, start + LOOK_AT));
    return MEDIA.test(beginning) && !body.subarray(start, end).includes(' ');
  });
  const notes = media.map((span) => ({ ...span, pieces: [Buffer.from(mediaNote(span.end - span.start))] }));
  return notes.length ? Buffer.concat(replaceSpans(body, notes)) : body;
}

const LABELS = new Set(['role', 'name', 'type', 'id', 'detail', 'mimeType', 'media_type', 'cache_control']);
const DEEPEST = 50;

function textsIn(value: unknown, depth = 0): string[] {
  if (isText(value)) return [value];
  if (!isRecord(value) || depth > DEEPEST) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (key === 'data' && isText(inner) && !/\s/.test(inner)) return [mediaNote(inner.length)];
    return LABELS.has(key) ? [] : textsIn(inner, depth + 1);
  });
}

const isText = (value: unknown): value is string => typeof value === 'string';
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;
