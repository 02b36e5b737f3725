/** A table cell that shows `text` as it is, whatever markup it holds. */
function cell(text: string | number): string {
  return String(text)
    .replace(/\p{Cc}+/gu, ' ')
    .replace(/[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');
}

export function table(header: string[], rows: (string | number)[][]): string {
  const lines = [header, header.map(() => '---'), ...rows.map((row) => row.map(cell))];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const heading = (level: number, text: string): string => `${'#'.repeat(level)} ${cell(text)}`;

/** A block that no run of backticks inside it can end. */
export function block(text: string): string {
  const longest = (text.includes('```') ? text.match(/`{3,}/g) : null)?.reduce((a, b) =>
    b.length > a.length ? b : a,
  );
  const fence = `${longest ?? '``'}\``;
  return `${fence}text\n${text}\n${fence}`;
}

/** A table of one row, with a column for each fact that is known. */
export function facts(all: Record<string, string | number | undefined>): string[] {
  const known = Object.entries(all).filter(
    (fact): fact is [string, string | number] => fact[1] !== undefined,
  );
  return known.length
    ? [
        table(
          known.map(([name]) => name),
          [known.map(([, value]) => value)],
        ),
      ]
    : [];
}
