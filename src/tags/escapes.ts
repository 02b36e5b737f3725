const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const CHARACTER_OF = new Map(Object.entries(ENTITIES));
const ENTITY_OF = new Map([...CHARACTER_OF].map(([name, character]) => [character, `&${name};`]));
const ESCAPED = /[&<>"'{}\r\n]/g;
const LAST_CODE_POINT = 0x10ffff;

/** Braces go too, because SillyTavern runs macros over the prompt again after we have tagged it. */
export function escapeValue(value: string): string {
  if (value.search(ESCAPED) < 0) return value;
  return value.replace(ESCAPED, (found) => ENTITY_OF.get(found) ?? `&#${found.charCodeAt(0)};`);
}

export function unescapeValue(value: string): string {
  return value.replace(/&(#\d+|#[xX][\da-fA-F]+|[a-z]+);/g, (reference, name: string) => {
    if (!name.startsWith('#')) return CHARACTER_OF.get(name) ?? reference;
    const codePoint = Number(`0${name.slice(1)}`);
    return codePoint <= LAST_CODE_POINT ? String.fromCodePoint(codePoint) : reference;
  });
}

/**
 * Adds one level of escaping to whatever looks like our tag, so that content can't close its own pair. A
 * longer name, such as `<lorebook_notes>`, is no such tag and stays. Its escaped form gains a level all the same, since
 * every stripper takes one off.
 */
export function guardLookalikes(content: string): string {
  if (!content.includes('lorebook')) return content;
  return content.replace(/<(?=\/?lorebook(?![\p{L}\d_-]))|&(?:amp;)*lt;(?=\/?lorebook)/gu, (found) =>
    found === '<' ? '&lt;' : `&amp;${found.slice(1)}`,
  );
}

export function unguardLookalikes(content: string): string {
  if (!content.includes('&')) return content;
  return content.replace(/&(?:amp;)*lt;(?=\/?lorebook)/g, (found) =>
    found === '&lt;' ? '<' : `&${found.slice('&amp;'.length)}`,
  );
}
