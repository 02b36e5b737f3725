import { cutsShort } from '../reply/endings';
import type { Comparison } from './comparison';
import { comparisonOn } from './comparison-text';
import type { Exchange } from './exchange';
import { block, facts, heading, table } from './markdown';
import type { ReadableRequest } from './readable-request';
import { MOST_TEXT, type Part } from '../reply/part-list';
import { MOST_RAW } from '../reply/reply-reader';
import type { Usage } from '../reply/usage';

/** The page for people, in Markdown. */
export function logPage(
  exchange: Exchange,
  request: ReadableRequest | undefined,
  comparison: Comparison | undefined,
): string {
  const { time, method, path, status, fault, milliseconds, tagsKept, names, operation, reply } = exchange;
  return `${[
    heading(1, 'Request'),
    ...facts({
      Character: names.character,
      Chat: names.chat,
      Speaker: names.speaker,
      Kind: names.type,
      'Chat message': names.message,
      Operation: operation,
    }),
    ...facts({
      Time: new Date(time).toISOString(),
      Route: `${method} ${path}`,
      Model: request?.model ?? 'not named',
      Status: [status, fault].filter(Boolean).join(': '),
      Duration: `${milliseconds} ms`,
      Tags: tagsOf(tagsKept, request),
      Ended: reply.ending && cutsShort(reply.ending) ? `cut short: ${reply.ending}` : reply.ending,
    }),
    ...usageOf(reply.usage),
    ...(request
      ? [...entriesIn(request, tagsKept), ...comparisonOn(comparison, !!names.chat), ...promptOf(request)]
      : ['The body is not JSON, and passed as it came.']),
    ...replyOf(exchange),
  ].join('\n\n')}\n`;
}

const usageOf = (usage: Usage): string[] =>
  facts({
    'Input tokens': usage.input,
    'Cached tokens read': usage.cached,
    'Cached tokens written': usage.cache_write,
    'Output tokens': usage.output,
    'Reasoning tokens': usage.reasoning,
  });

function tagsOf(kept: boolean, request: ReadableRequest | undefined): string {
  if (request && !request.entries.length && !request.problems.length) return 'none came';
  return kept || !request ? 'kept' : 'stripped';
}

function entriesIn({ entries, problems }: ReadableRequest, tagsKept: boolean): string[] {
  const placed = entries.some(({ world, position }) => world ?? position);
  const header = [
    'Title',
    'uid',
    ...(placed ? ['Book', 'Position'] : []),
    'In message',
    'Length in characters',
  ];
  const rows = entries.map(({ name, uid, world = '', position = '', message, size }) => {
    return [name, uid, ...(placed ? [world, position] : []), message, size];
  });
  const howToPlace =
    'To see where each entry comes from and goes, tick "Add book and position to each tag" in the extension.';
  const noTags = `Not known: the request came without tags, so any lore in it can't be told apart.${
    tagsKept ? ' With --keep-tags, "Keep tags from the model" removes them before they get here.' : ''
  }`;

  return [
    heading(2, 'Entries'),
    ...(rows.length ? [table(header, rows), ...(placed ? [] : [howToPlace])] : [noTags]),
    ...(problems.length
      ? [
          heading(2, 'Problems'),
          'An unpaired tag stays in the request.',
          table(
            ['Kind', 'In message', 'At character'],
            problems.map(({ kind, message, offset }) => [kind, message, offset]),
          ),
        ]
      : []),
  ];
}

function promptOf({ messages }: ReadableRequest): string[] {
  const each = messages.flatMap(({ role, text }, index) => [
    heading(3, `${index + 1}. ${role}`),
    block(text),
  ]);
  return [heading(2, 'Prompt, as it came'), ...each];
}

/** A local model takes any key, so people enter a word such as "ollama". The model may well use that word. */
const WORD = /^(\p{Lu}?\p{Ll}{1,14}|\p{Lu}{1,15})$/u;

function replyOf({ reply: { parts, raw }, secrets, status = 0 }: Exchange): string[] {
  const shown = (title: string, text: string, cutAt: number | false, mayBeError: boolean): string[] => {
    const keys = mayBeError || status >= 400 ? secrets : secrets.filter((secret) => !WORD.test(secret));
    const blotted = (whole: string): string =>
      keys.reduce((rest, key) => rest.replaceAll(key, '[key]'), whole);
    return [
      heading(3, blotted(title)),
      ...(cutAt ? [`Only its first ${cutAt.toLocaleString('en')} characters are shown.`] : []),
      block(blotted(text)),
    ];
  };
  const severalChoices = parts.some(({ choice }) => choice !== parts[0]?.choice);
  const titleOf = ({ choice, kind, name }: Part): string =>
    (severalChoices ? `Choice ${choice + 1}: ` : '') +
    {
      reasoning: 'Reasoning',
      answer: 'Answer',
      tool: `Tool call: ${name}`,
      error: 'Error',
      other: `Other: ${name}`,
    }[kind];
  const partOf = (part: Part): string[] =>
    part.kind === 'other'
      ? shown(titleOf(part), `[${part.size} characters, not shown]`, false, false)
      : shown(titleOf(part), part.text, part.size > MOST_TEXT && MOST_TEXT, part.kind === 'error');

  return [
    heading(2, 'Reply'),
    ...parts.flatMap(partOf),
    ...(raw ? shown('As it came', raw.text, raw.cut && MOST_RAW, true) : []),
    ...(raw || parts.length ? [] : ['None.']),
  ];
}
