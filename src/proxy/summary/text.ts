// A summary as tables for people.
import type { Summary } from './summarize';
import type { EntryRow, Totals } from './tally';

type Row = [figures: (number | undefined)[], name: string];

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

const figuresOf = ({ requests, faults, usage }: Totals): Row[0] => [
  requests,
  faults,
  usage.input,
  usage.cached,
  usage.output,
];

const entryRow = ({ sent, size, characters, came, went, name, uid, world }: EntryRow): Row => [
  [sent, size, characters, came, went],
  `${name} (uid ${uid}${world ? ` in ${world}` : ''})`,
];

export function linesFor(summary: Summary): string[] {
  const { kinds, entries, without_usage: withoutUsage, torn_lines: torn, unindexed } = summary;
  const notes: [number, string][] = [
    [withoutUsage, 'Requests whose reply gave no count of tokens'],
    [torn, 'Torn lines that were passed over'],
    [unindexed, 'Logs left out because no index lists them, as with those of version 1.0.0'],
  ];
  const noted = notes.flatMap(([count, label]) => (count ? `${label}: ${count.toLocaleString('en')}` : []));
  return [
    ...table(['Requests', 'Faults', 'Tokens in', 'Cached', 'Tokens out'], 'Kind', [
      ...kinds.map((kind): Row => [
        figuresOf(kind),
        [kind.type, kind.operation].filter(Boolean).join(', ') || 'not named',
      ]),
      [figuresOf(summary), 'all'],
    ]),
    '',
    ...(entries.length
      ? table(['Sent', 'Characters', 'In all', 'Came', 'Went'], 'Entry', entries.map(entryRow))
      : ['No request in the index held a tagged entry.']),
    ...(noted.length ? ['', ...noted] : []),
  ];
}
