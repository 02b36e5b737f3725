#!/usr/bin/env node

// src/proxy/main.ts
import { isMainThread } from "node:worker_threads";

// src/proxy/command.ts
import { once as once2 } from "node:events";

// package.json
var version = "1.0.0";

// src/proxy/log/thread.ts
import { once } from "node:events";
import os2 from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";

// src/proxy/log/files.ts
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path2 from "node:path";

// src/proxy/log/folder-name.ts
import { createHash } from "node:crypto";
var LONGEST = 60;
var FORBIDDEN = /[<>:"/\\|?*\p{Cc}\p{Cs}\p{Bidi_Control}]/gu;
var DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;
function folderName(name) {
  const characters = Array.from(name.normalize("NFC").replace(FORBIDDEN, "_").trim());
  const ending = characters.length > LONGEST ? `~${createHash("sha256").update(name).digest("hex").slice(0, 8)}` : "";
  const short = characters.slice(0, LONGEST).join("") + ending;
  const safe = short.replace(/^\.|[. ]$/g, "_") || "_";
  return DEVICE.test(safe) ? `_${safe}` : safe;
}

// src/tags/escapes.ts
var ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
var CHARACTER_OF = new Map(Object.entries(ENTITIES));
var ENTITY_OF = new Map([...CHARACTER_OF].map(([name, character]) => [character, `&${name};`]));
var LAST_CODE_POINT = 1114111;
function unescapeValue(value) {
  return value.replace(/&(#\d+|#[xX][\da-fA-F]+|[a-z]+);/g, (reference, name) => {
    if (!name.startsWith("#")) return CHARACTER_OF.get(name) ?? reference;
    const codePoint = Number(`0${name.slice(1)}`);
    return codePoint <= LAST_CODE_POINT ? String.fromCodePoint(codePoint) : reference;
  });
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

// src/proxy/relay/forward.ts
import http from "node:http";
import https from "node:https";
import { urlToHttpOptions } from "node:url";

// src/proxy/relay/headers.ts
import querystring from "node:querystring";
var HOP_BY_HOP = [
  "connection",
  "keep-alive",
  "proxy-authenticate",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade"
];
function headersToPass({ rawHeaders, headers }, alsoDrop = []) {
  const named = headers.connection?.toLowerCase().split(/\s*,\s*/) ?? [];
  const dropped = /* @__PURE__ */ new Set([...HOP_BY_HOP, ...named, ...alsoDrop]);
  return rawHeaders.filter((_, index) => !dropped.has(rawHeaders[index - index % 2]?.toLowerCase() ?? ""));
}
function basicAuthorization({ username, password }) {
  if (!username && !password) return void 0;
  return `Basic ${Buffer.from(querystring.unescape(`${username}:${password}`)).toString("base64")}`;
}
var SECRET_NAME = /auth|key|token|secret|password|cookie/i;
var SHORTEST_SECRET = 6;
function secretsIn({ headers }, query, upstream) {
  const named = [...Object.entries(headers), ...new URLSearchParams(query), ...upstream.searchParams];
  return named.flatMap(([name, value]) => SECRET_NAME.test(name) ? value ?? [] : []).concat(querystring.unescape(upstream.password), basicAuthorization(upstream) ?? "").map((value) => value.replace(/^(Bearer|Basic) +/i, "")).filter((value) => value.length >= SHORTEST_SECRET);
}

// src/proxy/relay/own-replies.ts
function sendJson(response, status, value, statusText) {
  const body = JSON.stringify(value);
  response.writeHead(status, statusText, {
    "content-type": "application/json",
    "content-length": Buffer.byteLength(body)
  });
  response.end(body);
}
function refuse(response, status, problem) {
  const message = `lorebook-proxy: ${problem}`;
  const error = { message, type: "lorebook_proxy_error", code: status };
  sendJson(response, status, { error }, message.replace(/[^ -~]/g, "?"));
}

// src/proxy/terminal.ts
var oneLine = (text) => `${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")}
`;
function say(line) {
  process.stdout.write(oneLine(line));
}
function complain(line) {
  process.stderr.write(oneLine(`lorebook-proxy: ${line}`));
}
var messageOf = (error) => error instanceof Error ? error.message : String(error);
var codeOf = (error) => error.code ?? messageOf(error);

// src/proxy/relay/forward.ts
var REPLY_KEPT_KIB = 256;
var IDLE_MS = 1500;
function forwarderTo(upstream) {
  const transport = upstream.protocol === "https:" ? https : http;
  const agent = new transport.Agent({ keepAlive: true, timeout: IDLE_MS });
  const { hostname, port } = urlToHttpOptions(upstream);
  const authorization = basicAuthorization(upstream);
  function headersFor(request, body) {
    const replaced = ["host", "content-length", "expect", ...authorization ? ["authorization"] : []];
    const headers = ["Host", upstream.host, ...headersToPass(request, replaced)];
    if (authorization) headers.push("Authorization", authorization);
    if (request.headers["content-length"] ?? request.headers["transfer-encoding"]) {
      headers.push("Content-Length", String(body.reduce((size, piece) => size + piece.length, 0)));
    }
    return headers;
  }
  return async (request, response, path3, body) => {
    const headers = headersFor(request, body);
    const call = transport.request({ hostname, port, agent, method: request.method, path: path3, headers });
    const outcome = { replySize: 0 };
    const kept = [];
    function fail(error) {
      if (outcome.status) return;
      outcome.fault ??= `no answer from ${upstream.origin} (${codeOf(error)})`;
      if (!response.destroyed) refuse(response, outcome.status = 502, outcome.fault);
    }
    function relay(reply) {
      response.sendDate = false;
      response.writeHead(reply.statusCode ?? 502, reply.statusMessage, headersToPass(reply));
      if (!reply.headers["content-length"]) response.flushHeaders();
      outcome.status = reply.statusCode;
      outcome.replyEncoding = reply.headers["content-encoding"];
      reply.pipe(response);
      reply.on("data", (chunk) => {
        if (outcome.replySize < REPLY_KEPT_KIB * 1024) kept.push(chunk);
        outcome.replySize += chunk.length;
      });
      reply.on("error", () => {
        outcome.fault ??= "the reply broke off upstream";
        response.socket?.destroySoon();
      });
    }
    call.on("error", fail);
    call.on("response", (reply) => {
      try {
        relay(reply);
      } catch (error) {
        call.destroy();
        fail(error);
      }
    });
    response.on("close", () => {
      if (!response.writableFinished) outcome.fault ??= "the request was stopped";
      if (!response.writableFinished || !call.writableFinished) call.destroy();
    });
    call.cork();
    for (const piece of body) call.write(piece);
    call.end();
    await Promise.all([call, response].map((side) => new Promise((resolve) => side.on("close", resolve))));
    const replyStart = new Uint8Array(Buffer.concat(kept).subarray(0, REPLY_KEPT_KIB * 1024));
    return { ...outcome, replyStart };
  };
}

// src/proxy/log/markdown.ts
function cell(text) {
  return String(text).replace(/\p{Cc}+/gu, " ").replace(/[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&");
}
function table(header, rows) {
  const lines = [header, header.map(() => "---"), ...rows.map((row) => row.map(cell))];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
var heading = (level, text) => `${"#".repeat(level)} ${cell(text)}`;
function block(text) {
  const longest = (text.includes("```") ? text.match(/`{3,}/g) : null)?.reduce(
    (a, b) => b.length > a.length ? b : a
  );
  const fence = `${longest ?? "``"}\``;
  return `${fence}text
${text}
${fence}`;
}

// src/proxy/log/readable-reply.ts
import zlib from "node:zlib";

// src/proxy/strip/json-strings.ts
var BACKSLASH = 92;
var WINDOW = 32 * 1024;
function findStrings(body) {
  const spans = [];
  let start;
  for (let offset = 0; offset < body.length; offset += WINDOW) {
    const window = body.toString("latin1", offset, offset + WINDOW);
    for (let at = window.indexOf('"'); at !== -1; at = window.indexOf('"', at + 1)) {
      if (start === void 0) {
        start = offset + at + 1;
      } else if (!isEscaped(body, offset + at)) {
        spans.push({ start, end: offset + at });
        start = void 0;
      }
    }
  }
  return spans;
}
function isEscaped(body, at) {
  let before = at;
  while (body[before - 1] === BACKSLASH) before--;
  return (at - before) % 2 === 1;
}
function replaceSpans(body, replacements) {
  const all = [];
  let from = 0;
  for (const { start, end, pieces } of replacements) {
    all.push(body.subarray(from, start));
    for (const piece of pieces) if (piece.length) all.push(piece);
    from = end;
  }
  all.push(body.subarray(from));
  return all;
}
function parseJson(text) {
  const lenient = () => text.replace(/^\uFEFF/, "").replace(/-?(NaN|Infinity)(?=\s*[,\]}])/g, "null");
  return tryToParse(text) ?? tryToParse(lenient());
}
function tryToParse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
  }
}
function isJsonAround(body, strings) {
  const skeleton = Buffer.allocUnsafe(
    strings.reduce((size, { start, end }) => size - (end - start), body.length)
  );
  let from = 0;
  let to = 0;
  for (const { start, end } of [...strings, { start: body.length, end: body.length }]) {
    while (from < start) skeleton[to++] = body[from++] ?? 0;
    from = end;
  }
  return parseJson(skeleton.toString()) !== void 0;
}

// src/proxy/options.ts
import { constants } from "node:buffer";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
var MIB = 1024 * 1024;
var LARGEST_BODY_MIB = Math.floor(constants.MAX_STRING_LENGTH / MIB);
var HELP = `Usage: lorebook-proxy --upstream <url> [options]

Logs each request with and without its <lorebook> tags, and forwards it without.

  --upstream <url>   The model's address, such as https://api.example.com/v1
  --port <number>    The port to listen on (default 8765; 0 picks a free one)
  --host <address>   The address to listen on (default 127.0.0.1)
  --log-dir <path>   Where logs go (default ~/.lorebook-wrapper/logs)
  --no-log           Write no logs
  --keep-tags        Only log: forward requests with their tags
  --max-body <MiB>   Refuse larger requests (default 500)
  --help             Show this text
  --version          Show the version`;
function readOptions(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      upstream: { type: "string" },
      port: { type: "string", default: "8765" },
      host: { type: "string", default: "127.0.0.1" },
      "log-dir": { type: "string", default: "~/.lorebook-wrapper/logs" },
      "no-log": { type: "boolean", default: false },
      "keep-tags": { type: "boolean", default: false },
      "max-body": { type: "string", default: "500" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean" }
    }
  });
  if (values.help) return "help";
  if (values.version) return "version";
  if (positionals.length) throw new Error("Each value needs its flag, as in --upstream <url>");
  const port = /^\d+$/.test(values.port) ? Number(values.port) : NaN;
  const maxBodyMiB = Number(values["max-body"]);
  if (!(port <= 65535)) throw new Error("--port must be a number from 0 to 65535");
  if (!(maxBodyMiB > 0 && maxBodyMiB <= LARGEST_BODY_MIB)) {
    throw new Error(`--max-body must be a number of MiB, above 0 and at most ${LARGEST_BODY_MIB}`);
  }
  if (!values.host) throw new Error("--host must not be empty");
  if (!values["log-dir"]) throw new Error("--log-dir must not be empty");
  const logDir = path.resolve(values["log-dir"].replace(/^~(?=$|[\\/])/, () => os.homedir()));
  return {
    upstream: readUpstream(values.upstream),
    host: values.host,
    port,
    logDir: values["no-log"] ? void 0 : logDir,
    keepTags: values["keep-tags"],
    maxBodyMiB
  };
}
function readUpstream(value) {
  if (value === void 0) throw new Error("--upstream is missing: give the model's address");
  const url = URL.canParse(value) ? new URL(value) : void 0;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Error("--upstream must be an address that begins with http:// or https://");
}

// src/proxy/log/readable-reply.ts
function readableReply({ replyStart, replySize, replyEncoding }) {
  const bytes = decompress(replyStart, replyEncoding?.toLowerCase());
  const raw = new TextDecoder().decode(bytes.subarray(0, REPLY_KEPT_KIB * 1024));
  const whole = parseJson(raw);
  const events = whole === void 0 ? raw.match(/^(data: ?)?\{.*/gm) ?? [] : [];
  const values = [whole, ...events.map((line) => parseJson(line.replace(/^data:/, "")))];
  return {
    raw,
    words: values.map((value) => wordsIn(value)).join(""),
    cut: Math.max(replySize, bytes.length) > REPLY_KEPT_KIB * 1024
  };
}
function decompress(bytes, encoding = "identity") {
  const limit = { maxOutputLength: 64 * MIB };
  try {
    if (encoding === "identity") return bytes;
    if (encoding !== "br")
      return zlib.unzipSync(bytes, { ...limit, finishFlush: zlib.constants.Z_SYNC_FLUSH });
    return zlib.brotliDecompressSync(bytes, { ...limit, finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  } catch {
    return Buffer.from("[compressed data that could not be read]");
  }
}
var WORD_KEYS = /* @__PURE__ */ new Set(["content", "text", "response", "token"]);
var DEEPEST = 10;
function wordsIn(value, depth = 0) {
  if (typeof value !== "object" || value === null || depth > DEEPEST) return "";
  return Object.entries(value).filter(([key]) => key !== "logprobs" && key !== "completion_probabilities").map(
    ([key, inner]) => typeof inner === "string" && WORD_KEYS.has(key) ? inner : wordsIn(inner, depth + 1)
  ).join("");
}

// src/proxy/log/readable-request.ts
var PROMPT_KEYS = [
  "system",
  "systemInstruction",
  "system_instruction",
  "messages",
  "contents",
  "prompt",
  "input"
];
var LOOK_AT = 256;
var MEDIA = /^(data:[\w.+\\/-]*(;[\w=-]+)*;base64,|[\w+\\/=-]{256}$)/;
function readableRequest(body) {
  const request = parseJson(withoutMedia(body).toString());
  if (request === void 0) return void 0;
  const fields = isRecord(request) ? request : {};
  const messages = PROMPT_KEYS.flatMap(
    (key) => [fields[key] ?? []].flat().map((message) => ({
      role: isRecord(message) && [message.role, message.name].filter(isText).join(", ") || key,
      text: textsIn(message).join("\n\n")
    }))
  );
  return {
    model: isText(fields.model) ? fields.model : void 0,
    messages: messages.length ? messages : [{ role: "body", text: textsIn(request).join("\n\n") }]
  };
}
var mediaNote = (size) => `[image or other data, ${size} bytes]`;
function withoutMedia(body) {
  const media = findStrings(body).filter(({ start, end }) => {
    const beginning = body.toString("latin1", start, Math.min(end, start + LOOK_AT));
    return MEDIA.test(beginning) && !body.subarray(start, end).includes(" ");
  });
  const notes = media.map((span) => ({ ...span, pieces: [Buffer.from(mediaNote(span.end - span.start))] }));
  return notes.length ? Buffer.concat(replaceSpans(body, notes)) : body;
}
var LABELS = /* @__PURE__ */ new Set(["role", "name", "type", "id", "detail", "mimeType", "media_type", "cache_control"]);
var DEEPEST2 = 50;
function textsIn(value, depth = 0) {
  if (isText(value)) return [value];
  if (!isRecord(value) || depth > DEEPEST2) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (key === "data" && isText(inner) && !/\s/.test(inner)) return [mediaNote(inner.length)];
    return LABELS.has(key) ? [] : textsIn(inner, depth + 1);
  });
}
var isText = (value) => typeof value === "string";
var isRecord = (value) => typeof value === "object" && value !== null;

// src/proxy/log/page.ts
function logPage(exchange, body) {
  const { time, method, path: path3, status, fault, milliseconds, keepTags } = exchange;
  const request = readableRequest(body);
  const model = request?.model ?? /\/models\/([^/:]+)/.exec(path3)?.[1];
  return `${[
    heading(1, "Request"),
    table(
      ["Time", "Route", "Model", "Status", "Duration", "Tags"],
      [
        [
          new Date(time).toISOString(),
          `${method} ${path3}`,
          model ?? "not named",
          [status, fault].filter(Boolean).join(": "),
          `${milliseconds} ms`,
          keepTags || !request ? "kept" : "stripped"
        ]
      ]
    ),
    ...request ? [...entriesIn(request), ...promptOf(request)] : ["The body is not JSON, and passed as it came."],
    ...replyOf(exchange)
  ].join("\n\n")}
`;
}
function entriesIn({ messages }) {
  const parsed = messages.map(({ text }) => parse(text));
  const entries = parsed.flatMap(
    ({ entries: entries2 }, index) => entries2.map(({ name, uid, attributes: { world = "", position = "" }, content }) => {
      return [name, uid, world, position, index + 1, content.length];
    })
  );
  const problems = parsed.flatMap(
    ({ problems: problems2 }, index) => problems2.map(({ kind, offset }) => [kind, index + 1, offset])
  );
  return [
    heading(2, "Entries"),
    entries.length ? table(["Name", "uid", "Book", "Position", "Message", "Characters"], entries) : "None.",
    ...problems.length ? [
      heading(2, "Problems"),
      "An unpaired tag stays in the request.",
      table(["Kind", "Message", "Offset"], problems)
    ] : []
  ];
}
function promptOf({ messages }) {
  const each = messages.flatMap(({ role, text }, index) => [
    heading(3, `${index + 1}. ${role}`),
    block(text)
  ]);
  return [heading(2, "Prompt, as it came"), ...each];
}
function replyOf(exchange) {
  const { raw, words, cut } = readableReply(exchange);
  const blotted = (text) => block(exchange.secrets.reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text));
  return [
    heading(2, "Reply"),
    ...cut ? [`Only its first ${REPLY_KEPT_KIB} KiB are shown.`] : [],
    ...words ? [blotted(words), heading(3, "As it came")] : [],
    raw ? blotted(raw) : "None."
  ];
}

// src/handshake/names.ts
var PREFIX = "/.lorebook-names-";
var LEADING_SEGMENT = /^\/\.lorebook-names-[^/?]*/;
function findNames(path3) {
  const segment = LEADING_SEGMENT.exec(path3)?.[0] ?? "";
  return { segment, names: segment ? decode(segment.slice(PREFIX.length)) : {} };
}
function decode(hex) {
  try {
    const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const [character, chat] = JSON.parse(new TextDecoder().decode(bytes));
    return { character: asName(character), chat: asName(chat) };
  } catch {
    return {};
  }
}
function asName(value) {
  return typeof value === "string" && value ? value : void 0;
}

// src/proxy/strip/metadata.ts
var METADATA_OPENING = "<ST_METADATA>";
var CLOSING = "</ST_METADATA>";
function takeMetadata(text) {
  const [first = "", ...rest] = text.split(METADATA_OPENING);
  let names = {};
  const kept = rest.map((part) => {
    const end = part.indexOf(CLOSING);
    if (end === -1) return METADATA_OPENING + part;
    if (!names.chat) names = namesIn(part.slice(0, end));
    return part.slice(end + CLOSING.length).replace(/^(\r?\n){1,2}/, "");
  });
  return { text: first + kept.join(""), names };
}
function namesIn(json) {
  const block2 = parseJson(json);
  const [character, chat] = [asName(block2?.character), asName(block2?.chat)];
  return { character: character ?? /^(.+?) - \d{4}-\d/.exec(chat ?? "")?.[1], chat };
}

// src/proxy/strip/strip-in-place.ts
var codeOf2 = (character) => character.charCodeAt(0);
var AMPERSAND = codeOf2("&");
function jsonSource(bytes) {
  const isEscape = (at, letter) => bytes[at + 1] === codeOf2(letter) && isEscaped(bytes, at + 1);
  return {
    indexOf: (bracket, from) => bytes.indexOf(codeOf2(bracket), from),
    read(start, end) {
      const text = bytes.toString("latin1", start, end);
      return text.includes("\\") ? JSON.parse(`"${text}"`) : text;
    },
    newlineAfter: (at) => isEscape(at, "n") ? 2 : isEscape(at, "r") && isEscape(at + 2, "n") ? 4 : 0,
    newlineBefore: (at) => isEscape(at - 2, "n") ? isEscape(at - 4, "r") ? 4 : 2 : 0
  };
}
function stripInPlace(bytes) {
  const { paired } = findTags(jsonSource(bytes));
  if (!paired.length) return void 0;
  return mapGaps(paired, bytes.length, (start, end, inside) => {
    const gap = bytes.subarray(start, end);
    if (!inside || !gap.includes(AMPERSAND)) return gap;
    return Buffer.from(unguardLookalikes(gap.toString("latin1")), "latin1");
  });
}

// src/proxy/strip/strip-body.ts
function stripBody(body) {
  const untouched = { pieces: [body], names: {} };
  const strings = findStrings(body);
  const around = (at, before, length) => body.toString("latin1", Math.max(0, at - before), at - before + length);
  const hasBracket = finder(body, "<");
  const hasEscapedAscii = finder(
    body,
    "00",
    (at) => isEscaped(body, at - 1) && /u00[0-7]/.test(around(at, 1, 4))
  );
  const needsDecoding = [
    finder(body, "/", (at) => isEscaped(body, at)),
    finder(body, "_MET", (at) => around(at, 3, METADATA_OPENING.length) === METADATA_OPENING),
    // Parsing will refuse these, which is how JSON that was put together by hand goes wrong.
    ...["\n", "\r", "	"].map((control) => finder(body, control))
  ];
  const replacements = [];
  let names = {};
  const stripDecoded = ({ start, end }) => {
    const text = JSON.parse(body.toString("utf8", start - 1, end + 1));
    const metadata = takeMetadata(text);
    if (!names.chat) names = { ...names, ...metadata.names };
    const bare = strip(metadata.text);
    return bare === text ? void 0 : [Buffer.from(JSON.stringify(bare).slice(1, -1))];
  };
  try {
    for (const span of strings) {
      const escaped = hasEscapedAscii(span);
      if (!escaped && !hasBracket(span)) continue;
      const decode2 = escaped || needsDecoding.some((has) => has(span));
      const pieces = decode2 ? stripDecoded(span) : stripInPlace(body.subarray(span.start, span.end));
      if (pieces) replacements.push({ ...span, pieces });
    }
  } catch {
    return untouched;
  }
  if (!replacements.length || !isJsonAround(body, strings)) return untouched;
  return { pieces: replaceSpans(body, replacements), names };
}
function finder(body, needle, fits) {
  const bytes = Buffer.from(needle);
  let next;
  return ({ start, end }) => {
    if (next === void 0 || next !== -1 && next < start) next = body.indexOf(bytes, start);
    while (next !== -1 && next < end && fits?.(next) === false) next = body.indexOf(bytes, next + 1);
    return next !== -1 && next < end;
  };
}
function withoutSegment(body, segment) {
  if (!segment) return body;
  const found = [];
  for (let at = body.indexOf(segment); at !== -1; at = body.indexOf(segment, at + segment.length)) {
    found.push({ start: at, end: at + segment.length, pieces: [] });
  }
  return found.length ? Buffer.concat(replaceSpans(body, found)) : body;
}

// src/proxy/log/files.ts
var UNNAMED = "_unnamed";
var RUN = randomBytes(3).toString("hex");
function writeLog(logDir, exchange) {
  const original = Buffer.from(exchange.body.buffer, exchange.body.byteOffset, exchange.body.length);
  const stripped = stripBody(withoutSegment(original, exchange.segment));
  const { character, chat } = exchange.names.character ?? exchange.names.chat ? exchange.names : stripped.names;
  const folders = character ?? chat ? [character, chat].map((name) => name ? folderName(name) : UNNAMED) : [UNNAMED];
  const folder = path2.join(logDir, ...folders);
  fs.mkdirSync(folder, { recursive: true, mode: 448 });
  const time = new Date(exchange.time).toISOString().replaceAll(":", "-");
  const stem = path2.join(folder, `${time}-${String(exchange.number).padStart(6, "0")}-${RUN}`);
  writeFile(`${stem}.original.json`, [original]);
  writeFile(`${stem}.stripped.json`, stripped.pieces);
  writeFile(`${stem}.md`, [Buffer.from(logPage(exchange, original))]);
}
function writeFile(name, pieces) {
  const file = fs.openSync(name, "wx", 384);
  try {
    for (const piece of pieces) fs.writeFileSync(file, piece);
  } finally {
    fs.closeSync(file);
  }
}

// src/proxy/log/thread.ts
var LULL_MS = 50;
var MOST_WAITING = 200;
var MOST_BYTES_WAITING = 64 * MIB;
async function startLogThread(logDir) {
  const thread = new Worker(new URL(import.meta.url), { workerData: logDir });
  const ended = new Promise((resolve) => thread.on("exit", resolve));
  await once(thread, "message");
  thread.on("message", (problem) => complain(`A log could not be written: ${problem}`));
  thread.on("error", (error) => complain(`Logging has stopped: ${messageOf(error)}`));
  const waiting = [];
  let waitingBytes = 0;
  const flush = () => {
    for (const exchange of waiting.splice(0)) thread.postMessage(exchange, [exchange.body.buffer]);
    waitingBytes = 0;
  };
  const lull = setTimeout(flush, LULL_MS);
  return {
    write(exchange) {
      waiting.push(exchange);
      waitingBytes += exchange.body.length + exchange.replyStart.length;
      if (waitingBytes > MOST_BYTES_WAITING || waiting.length > MOST_WAITING) flush();
      else lull.refresh();
    },
    async finish() {
      flush();
      thread.postMessage(null);
      await ended;
    }
  };
}
function serveLogThread() {
  const port = parentPort;
  if (!port) return;
  if (process.platform === "linux") os2.setPriority(os2.constants.priority.PRIORITY_LOW);
  port.on("message", (exchange) => {
    if (!exchange) return port.close();
    try {
      writeLog(workerData, exchange);
    } catch (error) {
      port.postMessage(messageOf(error));
    }
  });
  port.postMessage("ready");
}

// src/proxy/server.ts
import http2 from "node:http";

// src/handshake/greeting.ts
var GREETING_BASE = "/.lorebook-wrapper";
function writeGreeting({ stripsTags }) {
  return { data: [], lorebook_wrapper: { strips_tags: stripsTags } };
}

// src/proxy/relay/read-body.ts
function readBody(request, limit) {
  return new Promise((resolve) => {
    const announced = Number(request.headers["content-length"] ?? 0);
    let body = announced > limit ? void 0 : Buffer.allocUnsafeSlow(announced);
    let size = 0;
    if (!body) resolve("too-large");
    request.on("data", (chunk) => {
      if (!body) return;
      const needed = size + chunk.length;
      if (needed > limit) {
        body = void 0;
        return resolve("too-large");
      }
      if (needed > body.length) {
        const larger = Buffer.allocUnsafeSlow(Math.min(limit, needed * 8));
        body.copy(larger, 0, 0, size);
        body = larger;
      }
      size += chunk.copy(body, size);
    });
    request.on("end", () => resolve(body?.subarray(0, size) ?? "too-large"));
    request.on("close", () => resolve("left"));
  });
}

// src/proxy/relay/route.ts
var VERSION = /^v\d+[a-z]*\d*$/;
var TOKEN_COUNT = /(\/(tokencount|tokenize|count_tokens|token\/encode|internal\/encode)|:countTokens)\/?$/;
function readRoute(target) {
  const rooted = (text) => text.replace(/^\/*/, "/");
  const whole = rooted(target.replace(/^https?:\/\/[^/?]*/i, ""));
  const { segment, names } = findNames(whole);
  const [path3 = "", ...query] = rooted(whole.slice(segment.length)).split("?");
  return { path: path3, query: query.join("?"), segment, names };
}
var countsTokens = ({ path: path3 }) => TOKEN_COUNT.test(path3);
function upstreamTarget(upstream, route) {
  const base = upstream.pathname.split("/").filter(Boolean);
  const rest = route.path.slice(1).split("/");
  if (rest[0] === "v1" && VERSION.test(rest[1] ?? "")) rest.shift();
  if (rest[0] === "v1" && base.some((part) => VERSION.test(part)) && base[0] !== "v1") rest.shift();
  const shared = base.findIndex((_, from) => base.slice(from).every((part, index) => part === rest[index]));
  const path3 = [...shared === -1 ? base : base.slice(0, shared), ...rest].join("/");
  const query = [upstream.search.slice(1), route.query].filter(Boolean).join("&");
  return `/${path3}${query && `?${query}`}`;
}

// src/proxy/server.ts
function createProxy(options, log) {
  const { upstream, keepTags, maxBodyMiB } = options;
  const forward = forwarderTo(upstream);
  const open = /* @__PURE__ */ new Set();
  let count = 0;
  async function handle(request, response) {
    const { method = "GET" } = request;
    const route = readRoute(request.url ?? "/");
    if (route.path.startsWith(`${GREETING_BASE}/`)) {
      sendJson(response, 200, writeGreeting({ stripsTags: !keepTags }));
      return;
    }
    const [time, number] = [Date.now(), ++count];
    const report = (result) => say(`${new Date(time).toTimeString().slice(0, 8)} ${method} ${route.path} ${result}`);
    const body = await readBody(request, maxBodyMiB * MIB);
    if (typeof body === "string") {
      if (body === "too-large")
        refuse(response, 413, `the request is larger than ${maxBodyMiB} MiB (see --max-body)`);
      report(body === "left" ? "- the client left during the upload" : "413 too large");
      return;
    }
    const nameless = withoutSegment(body, route.segment);
    const pieces = keepTags ? [nameless] : stripBody(nameless).pieces;
    const outcome = await forward(request, response, upstreamTarget(upstream, route), pieces);
    const milliseconds = Date.now() - time;
    report(`${outcome.status ?? "-"} ${milliseconds} ms${outcome.fault ? `: ${outcome.fault}` : ""}`);
    if (!log || ["GET", "HEAD", "OPTIONS"].includes(method) || countsTokens(route)) return;
    const { path: path3, segment, names, query } = route;
    const secrets = secretsIn(request, query, upstream);
    log({ time, number, milliseconds, method, path: path3, segment, names, body, keepTags, secrets, ...outcome });
  }
  const server = http2.createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
    const handled = handle(request, response).catch((error) => {
      complain(`A request failed (${codeOf(error)}).`);
      if (response.headersSent) response.destroy();
      else refuse(response, 502, `the request could not be forwarded (${codeOf(error)})`);
    }).finally(() => open.delete(handled));
    open.add(handled);
  });
  return {
    server,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all(open);
    }
  };
}

// src/proxy/command.ts
async function runCommand(args) {
  for (const output of [process.stdout, process.stderr]) output.on("error", () => void 0);
  let options;
  try {
    options = readOptions(args);
  } catch (error) {
    const [firstSentence] = messageOf(error).split(/\.\s|\.$/);
    complain(`${firstSentence ?? ""}. See --help.`);
    process.exitCode = 2;
    return;
  }
  if (options === "help") console.log(HELP);
  else if (options === "version") console.log(version);
  else await serve(options);
}
async function serve(options) {
  const { host, port, upstream, logDir, keepTags } = options;
  const log = logDir === void 0 ? void 0 : await startLogThread(logDir);
  const proxy = createProxy(options, log?.write);
  try {
    await once2(proxy.server.listen(port, host), "listening");
  } catch (error) {
    const busy = codeOf(error) === "EADDRINUSE";
    complain(
      busy ? `Port ${port} is already in use. Stop what holds it, or choose another with --port.` : `Cannot listen on ${host}, port ${port} (${codeOf(error)}). Check --host and --port.`
    );
    process.exitCode = 1;
    return log?.finish();
  }
  let stopping;
  const stop = async () => {
    await proxy.close();
    await log?.finish();
    process.exit();
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => void (stopping ??= stop()));
  const path3 = /\/v1\/*$/.test(upstream.pathname) ? "/v1" : "";
  say(`Paste this address into SillyTavern: ${originOf(proxy.server.address())}${path3}`);
  say(`Requests go to ${upstream.origin}, ${keepTags ? "with" : "without"} their tags.`);
  say(logDir === void 0 ? "No logs are written." : `Logs go to ${logDir}`);
}
function originOf({ address, port }) {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`;
  return `http://${address.includes(":") ? `[${address}]` : address}:${port}`;
}

// src/proxy/main.ts
if (isMainThread) await runCommand(process.argv.slice(2));
else serveLogThread();
