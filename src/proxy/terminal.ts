/** Names come from requests. A control character in one must not break a line or drive the terminal. */
const oneLine = (text: string): string => `${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}\n`;

export function say(line: string): void {
  process.stdout.write(oneLine(line));
}

export function complain(line: string): void {
  process.stderr.write(oneLine(`lorebook-proxy: ${line}`));
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? messageOf(error);
