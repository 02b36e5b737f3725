import { escapeValue, guardLookalikes } from './escapes';

export interface Attributes {
  /** The entry's title. Missing, null or empty gives "Unnamed Entry". */
  name?: unknown;
  uid: string | number;
  /** Written after `uid`, in order, unless null or undefined. Keys are made of `a-z` and `_`. */
  [more: string]: unknown;
}

/** Puts `content` in a pair of tags. Whitespace at its edges stays outside, and blank content gets none. */
export function wrap(content: string, attributes: Attributes): string {
  if (typeof content !== 'string') throw new TypeError('wrap: the content must be a string');
  return enclose(content, `${openingTag(attributes)}\n`);
}

export function enclose(content: string, opening: string): string {
  const core = content.trim();
  if (!core) return content;
  const start = content.indexOf(core.charAt(0));
  const pair = `${opening}${guardLookalikes(core)}\n</lorebook>`;
  return content.slice(0, start) + pair + content.slice(start + core.length);
}

export function openingTag(attributes: Attributes): string {
  const { name, uid } = attributes;
  if (typeof uid !== 'string' && typeof uid !== 'number') {
    throw new TypeError('wrap: the uid must be a string or a number');
  }
  let tag = `<lorebook name="${escapeValue(nameFor(name))}" uid="${escapeValue(String(uid))}"`;
  for (const key of Object.keys(attributes)) {
    const value = attributes[key];
    if (key === 'name' || key === 'uid' || value === undefined || value === null) continue;
    if (!/^[a-z_]+$/.test(key)) throw new TypeError(`wrap: the attribute "${key}" may hold only a-z and _`);
    tag += ` ${key}="${escapeValue(asText(value))}"`;
  }
  return `${tag}>`;
}

export function nameFor(title: unknown): string {
  return asText(title ?? '') || 'Unnamed Entry';
}

function asText(value: unknown): string {
  try {
    return String(value);
  } catch {
    // A book is any JSON, and { "toString": 1 } has no string form.
    return '';
  }
}
