/** Names come from requests. One of these in a name must not break a line, reorder it, or drive the terminal. */
const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const oneLine = (text: string): string => `${text.replace(CONTROLS, ' ')}\n`;

export function say(line: string): void {
  process.stdout.write(oneLine(line));
}

/** `JSON.stringify` escapes only some control characters. */
export function sayJson(value: object): void {
  say(
    JSON.stringify(value).replace(
      CONTROLS,
      (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );
}

export function complain(line: string): void {
  process.stderr.write(oneLine(`lorebook-proxy: ${line}`));
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? messageOf(error);
