import { parse } from '../../tags/parse';
import { REPLY_KEPT_KIB } from '../relay/forward';
import type { Exchange } from './exchange';
import { block, heading, table } from './markdown';
import { readableReply } from './readable-reply';
import { readableRequest, type ReadableRequest } from './readable-request';

/** The page for people, in Markdown. */
export function logPage(exchange: Exchange, body: Buffer): string {
  const { time, method, path, status, fault, milliseconds, keepTags } = exchange;
  const request = readableRequest(body);
  // Gemini names the model in the path.
  const model = request?.model ?? /\/models\/([^/:]+)/.exec(path)?.[1];

  return `${[
    heading(1, 'Request'),
    table(
      ['Time', 'Route', 'Model', 'Status', 'Duration', 'Tags'],
      [
        [
          new Date(time).toISOString(),
          `${method} ${path}`,
          model ?? 'not named',
          [status, fault].filter(Boolean).join(': '),
          `${milliseconds} ms`,
          keepTags || !request ? 'kept' : 'stripped',
        ],
      ],
    ),
    ...(request
      ? [...entriesIn(request), ...promptOf(request)]
      : ['The body is not JSON, and passed as it came.']),
    ...replyOf(exchange),
  ].join('\n\n')}\n`;
}

function entriesIn({ messages }: ReadableRequest): string[] {
  const parsed = messages.map(({ text }) => parse(text));
  const entries = parsed.flatMap(({ entries }, index) =>
    entries.map(({ name, uid, attributes: { world = '', position = '' }, content }) => {
      return [name, uid, world, position, index + 1, content.length];
    }),
  );
  const problems = parsed.flatMap(({ problems }, index) =>
    problems.map(({ kind, offset }) => [kind, index + 1, offset]),
  );

  return [
    heading(2, 'Entries'),
    entries.length ? table(['Name', 'uid', 'Book', 'Position', 'Message', 'Characters'], entries) : 'None.',
    ...(problems.length
      ? [
          heading(2, 'Problems'),
          'An unpaired tag stays in the request.',
          table(['Kind', 'Message', 'Offset'], problems),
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

function replyOf(exchange: Exchange): string[] {
  const { raw, words, cut } = readableReply(exchange);
  const blotted = (text: string): string =>
    block(exchange.secrets.reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text));
  return [
    heading(2, 'Reply'),
    ...(cut ? [`Only its first ${REPLY_KEPT_KIB} KiB are shown.`] : []),
    ...(words ? [blotted(words), heading(3, 'As it came')] : []),
    raw ? blotted(raw) : 'None.',
  ];
}
