import { parse, type Problem } from '../../tags/parse';
import { fieldsOf } from '../reply/fields';
import { parseJson } from '../strip/json-strings';
import { textOf, withoutMedia } from './message-text';

export interface LoggedEntry {
  name: string;
  uid: string;
  world: string | undefined;
  position: string | undefined;
  order: number | undefined;
  depth: number | undefined;
  role: string | undefined;
  outlet: string | undefined;
  /** Counts from 1, as on the page. */
  message: number;
  /** In characters. */
  size: number;
}

export interface ReadableRequest {
  model: string | undefined;
  /** `field` is the body's field that holds a message, and `index` is its place there. */
  messages: { role: string; text: string; field: string; index: number }[];
  entries: LoggedEntry[];
  problems: (Problem & { message: number })[];
}

/** Where the APIs keep a prompt, in reading order. Only the page knows these: stripping knows no API. */
const PROMPT_KEYS = [
  'instructions',
  'system',
  'systemInstruction',
  'system_instruction',
  'messages',
  'contents',
  'prompt',
  'input',
];

/** The model and the prompt of a JSON body, with a note in the place of each image. */
export function readableRequest(body: Buffer, path: string): ReadableRequest | undefined {
  const request = parseJson(withoutMedia(body).toString());
  if (request === undefined) return undefined;
  const fields = fieldsOf(request);

  const prompt = PROMPT_KEYS.flatMap((key) =>
    [fields[key] ?? []].flat().map((message, index) => ({
      field: key,
      index,
      role: [fieldsOf(message).role, fieldsOf(message).name].filter(isText).join(', ') || key,
      text: textOf(message),
    })),
  );
  const messages = prompt.length
    ? prompt
    : [{ role: 'body', field: 'body', index: 0, text: textOf(request) }];
  // Gemini names the model in the path.
  const model = isText(fields.model) ? fields.model : /\/models\/([^/:]+)/.exec(path)?.[1];
  return { model, messages, ...tagsIn(messages.map(({ text }) => text)) };
}

function tagsIn(texts: string[]): Pick<ReadableRequest, 'entries' | 'problems'> {
  const found: ReturnType<typeof tagsIn> = { entries: [], problems: [] };
  let previous: { entry: LoggedEntry; attributes: string; end: number } | undefined;

  texts.forEach((text, index) => {
    const { entries, problems } = parse(text);
    const message = index + 1;
    for (const problem of problems) found.problems.push({ ...problem, message });
    for (const { name, uid, attributes, content, start, end } of entries) {
      // An example has a pair for each turn. Namesakes from two books have no speaker between them.
      const isTurn =
        (attributes.position ?? 'examples').startsWith('examples') &&
        previous?.attributes === JSON.stringify(attributes) &&
        (previous.entry.message !== message || text.slice(previous.end, start).includes(':'));
      const entry =
        previous && isTurn ? previous.entry : { name, uid, ...placeIn(attributes), message, size: 0 };
      entry.size += content.length;
      if (!isTurn) found.entries.push(entry);
      previous = { entry, attributes: JSON.stringify(attributes), end };
    }
  });
  return found;
}

function placeIn({
  world,
  position,
  order,
  depth,
  role,
  outlet,
}: Partial<Record<string, string>>): Omit<LoggedEntry, 'name' | 'uid' | 'message' | 'size'> {
  const numberOf = (text: string | undefined): number | undefined =>
    text && Number.isFinite(Number(text)) ? Number(text) : undefined;
  return { world, position, order: numberOf(order), depth: numberOf(depth), role, outlet };
}

const isText = (value: unknown): value is string => typeof value === 'string';
