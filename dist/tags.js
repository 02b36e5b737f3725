// src/tags/escapes.ts
var ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
var CHARACTER_OF = new Map(Object.entries(ENTITIES));
var ENTITY_OF = new Map([...CHARACTER_OF].map(([name, character]) => [character, `&${name};`]));
var ESCAPED = /[&<>"'{}\r\n]/g;
var LAST_CODE_POINT = 1114111;
function escapeValue(value) {
  if (value.search(ESCAPED) < 0) return value;
  return value.replace(ESCAPED, (found) => ENTITY_OF.get(found) ?? `&#${found.charCodeAt(0)};`);
}
function unescapeValue(value) {
  return value.replace(/&(#\d+|#[xX][\da-fA-F]+|[a-z]+);/g, (reference, name) => {
    if (!name.startsWith("#")) return CHARACTER_OF.get(name) ?? reference;
    const codePoint = Number(`0${name.slice(1)}`);
    return codePoint <= LAST_CODE_POINT ? String.fromCodePoint(codePoint) : reference;
  });
}
function guardLookalikes(content) {
  if (!content.includes("lorebook")) return content;
  return content.replace(
    /<(?=\/?lorebook(?![\p{L}\d_-]))|&(?:amp;)*lt;(?=\/?lorebook)/gu,
    (found) => found === "<" ? "&lt;" : `&amp;${found.slice(1)}`
  );
}
function unguardLookalikes(content) {
  if (!content.includes("&")) return content;
  return content.replace(
    /&(?:amp;)*lt;(?=\/?lorebook)/g,
    (found) => found === "&lt;" ? "<" : `&${found.slice("&amp;".length)}`
  );
}

// src/tags/scanner.ts
var plainSource = (text) => ({
  indexOf: (bracket, from) => text.indexOf(bracket, from),
  read: (start, end) => text.slice(start, end),
  newlineAfter: (at) => text.startsWith("\r\n", at) ? 2 : Number(text[at] === "\n"),
  newlineBefore: (at) => text.endsWith("\r\n", at) ? 2 : Number(text[at - 1] === "\n")
});
var ATTRIBUTE = / ([a-z_]+)="([^"<>\r\n]*)"/g;
function isOurs(tag) {
  const more = tag.replace(/^<lorebook name="[^"\r\n]*" uid="[^"\r\n]*"/, "");
  return more === ">" || more.replace(ATTRIBUTE, "") === ">";
}
function isOtherOpening(tag) {
  return /^<lorebook[> \t\r\n]/.test(tag) && !tag.endsWith("/>");
}
function findTags(source) {
  const ours = [];
  const open = [];
  for (let next = source.indexOf("<", 0), end = 0; next !== -1; ) {
    const start = next;
    next = source.indexOf("<", start + 1);
    if (end <= start) end = source.indexOf(">", start) + 1;
    if (!end) break;
    if (next !== -1 && next < end) continue;
    const found = source.read(start, end);
    if (found === "</lorebook>") {
      if (typeof open.pop() !== "object") continue;
      ours.push({ start: Math.max(start - source.newlineBefore(start), ours.at(-1)?.end ?? 0), end });
    } else if (isOurs(found)) {
      const tag = { start, end: end + source.newlineAfter(end), opening: found };
      ours.push(tag);
      open.push(tag);
    } else if (isOtherOpening(found)) {
      open.push("other");
    }
  }
  const unclosed = open.filter((tag) => tag !== "other");
  const alone = new Set(unclosed);
  return { paired: ours.filter((tag) => !alone.has(tag)), unclosed };
}
function mapGaps(tags, length, map) {
  let from = 0;
  let depth = 0;
  const gaps = tags.map((tag) => {
    const gap = map(from, tag.start, depth > 0);
    depth += tag.opening ? 1 : -1;
    from = tag.end;
    return gap;
  });
  gaps.push(map(from, length, false));
  return gaps;
}

// src/tags/strip.ts
function strip(text) {
  return textsAround(text, findTags(plainSource(text)).paired).join("");
}
function textsAround(text, tags) {
  return mapGaps(
    tags,
    text.length,
    (start, end, inside) => inside ? unguardLookalikes(text.slice(start, end)) : text.slice(start, end)
  );
}

// src/tags/parse.ts
function parse(text) {
  const { paired, unclosed } = findTags(plainSource(text));
  const texts = textsAround(text, paired);
  const bare = texts.join("");
  const entries = [];
  const open = [];
  let offset = 0;
  paired.forEach(({ opening, start, end }, index) => {
    offset += texts[index]?.length ?? 0;
    if (opening) {
      const attributes = readAttributes(opening);
      const { name = "", uid = "" } = attributes;
      const entry = { name, uid, attributes, content: "", start, end };
      entries.push(entry);
      open.push({ entry, from: offset });
    } else {
      const pair = open.pop();
      if (pair) Object.assign(pair.entry, { content: bare.slice(pair.from, offset), end });
    }
  });
  return { entries, problems: unclosed.map(({ start }) => ({ kind: "unclosed-tag", offset: start })) };
}
function readAttributes(opening) {
  const attributes = /* @__PURE__ */ new Map();
  for (const [, key = "", value = ""] of opening.matchAll(ATTRIBUTE)) {
    if (!attributes.has(key)) attributes.set(key, unescapeValue(value));
  }
  return Object.fromEntries(attributes);
}

// src/tags/filter.ts
function filter(text, keep) {
  const kept = [];
  let from = 0;
  for (const entry of parse(text).entries) {
    const insideRemoved = entry.start < from;
    if (insideRemoved || keep(entry)) continue;
    if (entry.start > from) kept.push(text.slice(from, entry.start));
    const newlineAfter = plainSource(text).newlineAfter(entry.end);
    from = entry.end + newlineAfter;
    if (!newlineAfter) {
      const before = kept.pop() ?? "";
      kept.push(before.slice(0, before.length - plainSource(before).newlineBefore(before.length)));
    }
  }
  return kept.join("") + text.slice(from);
}

// src/tags/wrap.ts
function wrap(content, attributes) {
  if (typeof content !== "string") throw new TypeError("wrap: the content must be a string");
  return enclose(content, `${openingTag(attributes)}
`);
}
function enclose(content, opening) {
  const core = content.trim();
  if (!core) return content;
  const start = content.indexOf(core.charAt(0));
  const pair = `${opening}${guardLookalikes(core)}
</lorebook>`;
  return content.slice(0, start) + pair + content.slice(start + core.length);
}
function openingTag(attributes) {
  const { name, uid } = attributes;
  if (typeof uid !== "string" && typeof uid !== "number") {
    throw new TypeError("wrap: the uid must be a string or a number");
  }
  let tag = `<lorebook name="${escapeValue(nameFor(name))}" uid="${escapeValue(String(uid))}"`;
  for (const key of Object.keys(attributes)) {
    const value = attributes[key];
    if (key === "name" || key === "uid" || value === void 0 || value === null) continue;
    if (!/^[a-z_]+$/.test(key)) throw new TypeError(`wrap: the attribute "${key}" may hold only a-z and _`);
    tag += ` ${key}="${escapeValue(asText(value))}"`;
  }
  return `${tag}>`;
}
function nameFor(title) {
  return asText(title ?? "") || "Unnamed Entry";
}
function asText(value) {
  try {
    return String(value);
  } catch {
    return "";
  }
}
export {
  filter,
  parse,
  strip,
  wrap
};
