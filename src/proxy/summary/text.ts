// A summary as tables for people.
import { labelOf } from '../log/index-line';
import type { LargeRequest, Summary } from './summarize';
import type { EntryRow, Totals } from './tally';

type Row = [figures: (number | string | undefined)[], name: string];

/** Names stand last, so that wide letters and long titles push no column out of line. */
function table(columns: string[], title: string, rows: Row[]): string[] {
  const cells = [
    columns,
    ...rows.map(([figures]) => figures.map((figure) => figure?.toLocaleString('en') ?? '-')),
  ];
  const widths = columns.map((_, at) =>
    cells.reduce((widest, row) => Math.max(widest, row[at]?.length ?? 0), 0),
  );
  const names = [title, ...rows.map(([, name]) => name)];
  return cells.map((row, at) =>
    [...row.map((cell, column) => cell.padStart(widths[column] ?? 0)), names[at]].join('  '),
  );
}

/** A total that lacks some requests is marked, or a kind that is streamed would look cheap. */
const total = (figure: number | undefined, lacking: number): string | number | undefined =>
  figure !== undefined && lacking ? `>${figure.toLocaleString('en')}` : figure;

const figuresOf = ({ requests, faults, usage, ...totals }: Totals): Row[0] => [
  requests,
  faults,
  total(totals.without_prompt_size < requests ? totals.prompt_size : undefined, totals.without_prompt_size),
  ...[usage.input, usage.cached, usage.output, usage.reasoning].map((figure) =>
    total(figure, totals.without_usage),
  ),
];

const entryRow = ({ sent, size, characters, came, went, name, uid, world }: EntryRow): Row => [
  [sent, size, characters, came, went],
  `${name} (uid ${uid}${world ? ` in ${world}` : ''})`,
];

const largeRow = ({ prompt_size: size, file, type, operation, chat_message: message }: LargeRequest): Row => [
  [size],
  `${file} (${labelOf(type, operation, message) || 'not named'})`,
];

export function linesFor(summary: Summary): string[] {
  const { kinds, entries, largest = [], without_usage: withoutUsage, torn_lines: torn, unindexed } = summary;
  const notes: [number, string][] = [
    [withoutUsage, 'Requests whose reply gave no count of tokens, which a total with ">" lacks'],
    [summary.without_prompt_size, 'Requests with no size in the index, which a total with ">" lacks'],
    [torn, 'Torn lines that were passed over'],
    [unindexed, 'Logs left out because no index lists them, as with those of version 1.0.0'],
  ];
  const noted = notes.flatMap(([count, label]) => (count ? `${label}: ${count.toLocaleString('en')}` : []));
  return [
    ...table(
      ['Requests', 'Faults', 'Characters in', 'Tokens in', 'Cached', 'Tokens out', 'Reasoning'],
      'Kind',
      [
        ...kinds.map((kind): Row => [figuresOf(kind), labelOf(kind.type, kind.operation) || 'not named']),
        [figuresOf(summary), 'all'],
      ],
    ),
    '',
    ...(entries.length
      ? table(['Sent', 'Characters', 'In all', 'Came', 'Went'], 'Entry', entries.map(entryRow))
      : ['No request in the index held a tagged entry.']),
    ...(largest.length ? ['', ...table(['Characters in'], 'Largest requests', largest.map(largeRow))] : []),
    ...(noted.length ? ['', ...noted] : []),
  ];
}
