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
