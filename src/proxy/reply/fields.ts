// Reads JSON of an unknown shape. What is missing, or of another type, reads as empty.

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

export const firstText = (...values: unknown[]): string =>
  (values.find((value) => typeof value === 'string' && value) as string | undefined) ?? '';

export const numberOr = (value: unknown, fallback: number): number =>
  typeof value === 'number' ? value : fallback;

/** `JSON.parse` reads values that are nested too deeply for `JSON.stringify` to write. */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    return '[nested too deeply to show]';
  }
}

/** Providers fill the fields that they don't use with `null`, "", `{}` or `[]`. */
export const isFilled = (value: unknown): boolean =>
  typeof value === 'object' ? Object.values(fieldsOf(value)).some(Boolean) : !!value;

/** What a call passes to its tool. Each API has a word of its own for that. */
export const inputOf = (call: Fields): unknown => call.arguments ?? call.args ?? call.input;
