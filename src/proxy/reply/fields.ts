// Reads JSON of an unknown shape. What is missing, or of another type, reads as empty.

export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

export const firstText = (...values: unknown[]): string =>
  (values.find((value) => typeof value === 'string' && value) as string | undefined) ?? '';

export const numberOr = (value: unknown, fallback: number): number =>
  typeof value === 'number' ? value : fallback;
