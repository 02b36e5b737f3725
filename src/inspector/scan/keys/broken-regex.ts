const SYNTAX = /[\\[\](){}|*+?^$]/;

/** The key field splits at commas, which leaves "/a[" and "b]/i". Returns such a run of keys, if there is one. */
export function splitRegexIn(keys: string[], isRegex: (key: string) => boolean): string[] {
  const first = keys.findIndex((key) => /^\/./.test(key.trim()) && !isRegex(key));
  const last = keys.findIndex((key, at) => at > first && /^[^/].*\/[gimsuy]*$/.test(key.trim()));
  return first === -1 || last === -1 ? [] : keys.slice(first, last + 1);
}

/** The first key that was meant as a regex and is none. "/roll", "and/or" and "/usr/bin/" are plain keys. */
export function brokenRegexIn(keys: string[], isRegex: (key: string) => boolean): string | undefined {
  const hasSyntax = (key: string): boolean => SYNTAX.test(key.replace(/\{\{.*?\}\}|\?$/g, ''));
  const broken = keys.find((key) => key.trim().startsWith('/') && hasSyntax(key) && !isRegex(key));
  return broken ?? splitRegexIn(keys, isRegex)[0];
}
