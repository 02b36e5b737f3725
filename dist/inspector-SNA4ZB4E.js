import {
  AFTER_STORY,
  BEFORE_STORY,
  CHARACTER_NOTE,
  IN_CHAT,
  NOTE,
  Needles,
  POSITIONS,
  QUIET,
  ROLES,
  append,
  asFileName,
  askFirst,
  before,
  button,
  channel,
  charactersInChat,
  chatKey,
  chatOwner,
  copyButton,
  countAsScanDoes,
  countTokens,
  currentCharacter,
  currentGroup,
  currentTrouble,
  describe,
  downloadJson,
  element,
  figure,
  fileOf,
  findTags,
  fold,
  getContext,
  hasSpeaker,
  holdsLore,
  hostKeyOf,
  identityOf,
  inEnglish,
  isAtDepth,
  isCharacterNote,
  isChatOpen,
  isConstant,
  isExample,
  isInNote,
  isInspecting,
  isOutlet,
  isSameEntry,
  isWrapping,
  keepingFocus,
  keyOf,
  keyOfChat,
  lazily,
  link,
  locale,
  loreStored,
  mayHoldTags,
  messageFrame,
  messageOfError,
  messageWrittenBy,
  messagesOnScreen,
  nameFor,
  on,
  onMessagesDrawn,
  onRemoval,
  onceForEach,
  parse,
  passDecided,
  passSettled,
  peekAtStoredPrompts,
  plainSource,
  postToTavern,
  promptBuilt,
  promptSize,
  readChatKey,
  readSettings,
  refOf,
  removal,
  replyContinued,
  replyRoom,
  requestEnded,
  requestLeft,
  returnFocusTo,
  safely,
  saveSettings,
  scanFinished,
  scrollToMessage,
  sentences,
  settingsChanged,
  sharedLength,
  showPopup,
  speakerOf,
  speakersIn,
  splitExample,
  stampOf,
  storageName,
  strip,
  t,
  takeContinues,
  textsAround,
  textsOf,
  version,
  warn,
  warnOfError,
  warnUntilPressed
} from "./chunk-AJSW3DLN.js";

// src/inspector/inspector.css
var inspector_default = "/* A reply's button */\n\n.mes .lorebook-wrapper-reply.lore-dropped {\n  color: #d99a1b;\n  opacity: 1;\n}\n\n/* A finger needs 44 pixels. The margin takes back the height, so that no message grows. */\n@media (pointer: coarse), (width <= 1000px) {\n  .mes .mes_buttons > .lorebook-wrapper-reply {\n    box-sizing: border-box;\n    width: 44px;\n    height: 44px;\n    margin-block: -12px;\n    padding: 0;\n    line-height: 44px;\n    text-align: center;\n  }\n}\n\n/* The popup */\n\n/* On a phone, SillyTavern's margins and paddings would leave the inspector three quarters of the screen. */\n@media (width <= 600px) {\n  dialog.popup:has(.lorebook-inspector) {\n    width: 100dvw;\n    min-width: 0;\n    max-width: none;\n    padding-inline: 0;\n    border-inline: 0;\n  }\n}\n\n.lorebook-inspector {\n  --lore-amber: #d99a1b;\n  --lore-green: #2e9e4f;\n  --lore-faint: color-mix(in srgb, currentcolor 15%, transparent);\n  text-align: start;\n  overflow-wrap: anywhere;\n  outline: none !important;\n}\n\n.lorebook-inspector [hidden] {\n  display: none !important;\n}\n\n.lorebook-inspector p {\n  margin: 6px 0;\n}\n\n.lorebook-inspector .lore-aside,\n.lorebook-inspector .lore-facts {\n  font-size: 0.85em;\n  opacity: 0.75;\n}\n\n.lorebook-inspector .lore-stale {\n  opacity: 0.5;\n}\n\n.lorebook-inspector :is(.lore-headline, .lore-title) {\n  font-weight: bold;\n}\n\n.lorebook-inspector .lore-notice,\n.lorebook-inspector .lore-advice,\n.lorebook-inspector .lore-cure,\n.lorebook-inspector p.lore-amiss {\n  padding-inline-start: 8px;\n  border-inline-start: 3px solid var(--lore-amber);\n}\n\n.lorebook-inspector :is(.lore-advice, .lore-cure) {\n  border-color: var(--lore-green);\n}\n\n.lorebook-inspector .lore-step {\n  display: flex;\n  align-items: center;\n  justify-content: space-between;\n  gap: 8px;\n  max-width: 34em;\n}\n\n.lorebook-inspector .lore-step > button {\n  flex: none;\n  min-height: 36px;\n  margin: 0;\n  padding-inline: 16px;\n}\n\n.lorebook-inspector .lore-cure p {\n  margin: 0;\n}\n\n.lorebook-inspector details.lore-method > summary {\n  padding: 4px 0 0 11px;\n  font-weight: normal;\n}\n\n.lorebook-inspector :is(.lore-doubts, .lore-method) {\n  font-size: 0.85em;\n}\n\n.lorebook-inspector .lore-doubts ul {\n  margin: 0 0 6px;\n  padding-inline-start: 1.4em;\n}\n\n.lorebook-inspector .lore-tools {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  column-gap: 8px;\n}\n\n.lorebook-inspector .lore-tabs > * {\n  flex: 1 1 auto;\n  justify-content: center;\n  margin-top: 0;\n}\n\n.lorebook-inspector .lore-tools .text_pole {\n  flex: 100 1 9em;\n  width: auto;\n  min-width: 0;\n}\n\n.lorebook-inspector .lore-tools select:not(.lore-picker) {\n  flex: 0 1 auto;\n  width: auto;\n  padding-inline-end: 24px;\n}\n\n.lorebook-inspector .lore-chooser > button {\n  min-width: 36px;\n}\n\n.lorebook-inspector .lore-chooser > [aria-disabled='true'] {\n  opacity: 0.4;\n  cursor: default;\n}\n\n.lorebook-inspector .lore-picker {\n  text-overflow: ellipsis;\n}\n\n.lorebook-inspector .lore-tools ::placeholder {\n  color: inherit;\n  opacity: 0.6;\n}\n\n.lorebook-inspector [aria-pressed='true'] {\n  filter: none;\n  border-color: var(--SmartThemeQuoteColor);\n}\n\n.lorebook-inspector [aria-pressed='false'] {\n  opacity: 0.7;\n}\n\n.lorebook-inspector .lore-bar {\n  display: flex;\n  gap: 1px;\n  height: 10px;\n  margin-top: 10px;\n  overflow: hidden;\n  border-radius: 5px;\n}\n\n.lorebook-inspector .lore-part-prompts {\n  background: #4a86d6;\n}\n\n.lorebook-inspector .lore-part-lore {\n  background: var(--lore-green);\n}\n\n.lorebook-inspector .lore-part-chat {\n  background: #b86fc6;\n}\n\n.lorebook-inspector .lore-part-free {\n  background: var(--lore-faint);\n}\n\n.lorebook-inspector .lore-part-reply {\n  background: repeating-linear-gradient(-45deg, currentcolor 0 1px, transparent 1px 3px);\n}\n\n.lorebook-inspector summary {\n  cursor: pointer;\n}\n\n/* SillyTavern's own ring is white in every theme. */\n.lorebook-inspector :focus-visible {\n  outline: 2px solid var(--SmartThemeBodyColor) !important;\n  outline-offset: -2px;\n}\n\n/* Inside these, the ring would be hidden. */\n.lorebook-inspector :is([type='range'], [type='checkbox'], .lore-link):focus-visible {\n  outline-offset: 2px;\n}\n\n.lorebook-inspector .lore-section > summary {\n  padding: 6px 0;\n  font-weight: bold;\n}\n\n.lorebook-inspector summary.lore-amiss::marker {\n  color: var(--lore-amber);\n}\n\n.lorebook-inspector .lore-about {\n  margin-top: 6px;\n  border-top: 1px solid var(--lore-faint);\n  font-size: 0.9em;\n}\n\n.lorebook-inspector .lore-about > summary {\n  font-weight: normal;\n}\n\n.lorebook-inspector .lore-row {\n  border-top: 1px solid var(--lore-faint);\n}\n\n.lorebook-inspector .lore-row > summary {\n  display: block;\n  position: relative;\n  padding: 4px 8px 4px 22px;\n}\n\n.lorebook-inspector .lore-row > summary::before {\n  content: '\u25B8' / '';\n  position: absolute;\n  left: 8px;\n  opacity: 0.7;\n}\n\n.lorebook-inspector .lore-row[open] > summary::before {\n  content: '\u25BE' / '';\n}\n\n.lorebook-inspector .lore-message {\n  padding: 4px 8px;\n  border-top: 1px solid var(--lore-faint);\n}\n\n.lorebook-inspector .lore-shared {\n  padding-inline-start: 8px;\n  font-size: 0.9em;\n  font-style: italic;\n}\n\n/* However long its title or its causes, a row takes five lines at most until it is opened. */\n.lorebook-inspector .lore-row:not([open]) > summary {\n  display: -webkit-box;\n  overflow: hidden;\n  border-block: 4px solid transparent;\n  padding-block: 0;\n  -webkit-box-orient: vertical;\n  -webkit-line-clamp: 5;\n}\n\n/* A row that a search has found has its excerpt too, and must still show its cause. */\n.lorebook-inspector .lore-row:not([open]) > summary:has(> .lore-found:not(:empty)) {\n  -webkit-line-clamp: 9;\n}\n\n.lorebook-inspector .lore-row > summary:hover,\n.lorebook-inspector .lore-row pre {\n  background: color-mix(in srgb, currentcolor 7%, transparent);\n}\n\n.lorebook-inspector .lore-row > :not(summary) {\n  margin: 0 8px 8px;\n}\n\n.lorebook-inspector .lore-row pre {\n  padding: 6px 8px;\n  border-radius: 4px;\n  font-size: 0.85em;\n  white-space: pre-wrap;\n}\n\n.lorebook-inspector .lore-row > p,\n.lorebook-inspector .lore-line {\n  display: block;\n  font-size: 0.9em;\n}\n\n.lorebook-inspector .lore-line b {\n  color: var(--SmartThemeQuoteColor);\n}\n\n.lorebook-inspector .lore-facts > * {\n  display: inline-block;\n  white-space: pre-wrap;\n}\n\n.lorebook-inspector .lore-facts > :not(:empty):has(~ :not(:empty))::after {\n  content: ' \xB7 ';\n}\n\n.lorebook-inspector .lore-row > summary > b,\n.lorebook-inspector .lore-badge {\n  margin-inline-end: 4px;\n}\n\n.lorebook-inspector .lore-badge {\n  padding: 0 7px;\n  border-radius: 1em;\n  background: color-mix(in srgb, var(--lore-badge) 35%, transparent);\n  font-size: 0.8em;\n  white-space: nowrap;\n}\n\n.lorebook-inspector .lore-badge:empty {\n  display: none;\n}\n\n.lorebook-inspector .lore-added {\n  --lore-badge: var(--lore-green);\n}\n\n.lorebook-inspector .lore-changed {\n  --lore-badge: var(--lore-amber);\n}\n\n.lorebook-inspector :is(.lore-moved, .lore-found) {\n  --lore-badge: #4a86d6;\n}\n\n.lorebook-inspector .lore-removed {\n  --lore-badge: #888;\n}\n\n/* The Books tab */\n\n.lorebook-inspector .lore-finding {\n  margin: 10px 0;\n  padding-inline-start: 8px;\n  border-inline-start: 3px solid var(--lore-amber);\n}\n\n.lorebook-inspector .lore-what-if,\n.lorebook-inspector .lore-answer {\n  border-top: 1px solid var(--lore-faint);\n}\n\n.lorebook-inspector :is(.lore-finding, .lore-answer, .lore-what-if) .lore-section > summary {\n  padding: 0 0 6px;\n  font-size: 0.9em;\n  font-weight: normal;\n}\n\n.lorebook-inspector .lore-entry {\n  padding: 4px 0;\n  font-size: 0.9em;\n}\n\n.lorebook-inspector .lore-entry > * {\n  margin: 0 !important;\n}\n\n.lorebook-inspector .lore-link {\n  padding: 0;\n  border: 0;\n  background: none;\n  color: inherit;\n  font: inherit;\n  font-weight: bold;\n  text-align: start;\n  text-decoration: underline dotted;\n  cursor: pointer;\n}\n\n.lorebook-inspector .lore-strip {\n  height: 8px;\n  background-color: var(--lore-faint);\n}\n\n/* The picture of a replay, and its controls */\n\n.lorebook-inspector .lore-chart {\n  position: relative;\n  display: flex;\n  gap: clamp(1px, 0.6%, 3px);\n  height: 110px;\n  margin-top: 12px;\n  overflow: hidden;\n  border-bottom: 1px solid currentcolor;\n}\n\n.lorebook-inspector .lore-chart > div {\n  display: flex;\n  flex: 1;\n  flex-direction: column-reverse;\n  max-width: 48px;\n}\n\n.lorebook-inspector .lore-chart > div > div {\n  flex: none;\n}\n\n.lorebook-inspector .lore-chart > .lore-chart-budget {\n  position: absolute;\n  inset: auto 0 0;\n  max-width: none;\n  border-top: 2px dashed currentcolor;\n}\n\n.lorebook-inspector .lore-turns {\n  display: flex;\n  gap: clamp(1px, 0.6%, 3px);\n  overflow: hidden;\n  white-space: nowrap;\n}\n\n.lorebook-inspector .lore-turns > div {\n  flex: 1;\n  min-width: 0;\n  max-width: 48px;\n}\n\n.lorebook-inspector .lore-legend .lore-line {\n  display: inline-block;\n  height: 0.4em;\n  border-top: 2px dashed currentcolor;\n}\n\n.lorebook-inspector .lore-constants {\n  background: #4a86d6;\n}\n\n.lorebook-inspector .lore-called {\n  background: var(--lore-green);\n}\n\n.lorebook-inspector .lore-recursion {\n  background: #9a8fb8;\n}\n\n.lorebook-inspector .lore-missed {\n  background: var(--lore-amber);\n}\n\n.lorebook-inspector .lore-spilled {\n  background: repeating-linear-gradient(-45deg, #9a8fb8 0 1px, transparent 1px 4px);\n}\n\n.lorebook-inspector .lore-legend {\n  display: flex;\n  flex-wrap: wrap;\n  column-gap: 12px;\n  opacity: 1;\n}\n\n.lorebook-inspector .lore-legend i {\n  display: inline-block;\n  width: 0.8em;\n  height: 0.8em;\n  margin-inline-end: 4px;\n}\n\n.lorebook-inspector table {\n  width: 100%;\n  font-size: 0.8em;\n  text-align: end;\n  overflow-wrap: normal;\n}\n\n.lorebook-inspector .lore-scrolling {\n  overflow-x: auto;\n}\n\n.lorebook-inspector .lore-context {\n  flex: 1 1 8em;\n}\n\n.lorebook-inspector .lore-context .text_pole {\n  width: 100%;\n}\n\n.lorebook-inspector .lore-slider {\n  flex: 1 1 12em;\n  margin-inline-end: 12px;\n}\n\n.lorebook-inspector .lore-slider input {\n  margin: 8px 0;\n}\n\n.lorebook-inspector .lore-what-if .checkbox_label {\n  margin: 4px 0;\n}\n\n/* The table of entries. Each row is a grid, so that on a phone its last two columns can go below the others. */\n\n.lorebook-inspector .lore-entries,\n.lorebook-inspector .lore-entries > * {\n  display: block;\n  overflow-wrap: anywhere;\n}\n\n.lorebook-inspector table.lore-entries {\n  font-size: 0.85em;\n}\n\n.lorebook-inspector .lore-entries tr {\n  display: grid;\n  grid-template-columns: 2.4em minmax(0, 3fr) repeat(3, 5.2em) minmax(0, 1.3fr) minmax(0, 2fr);\n  align-items: center;\n  gap: 0 6px;\n  padding: 3px 2px;\n  border-bottom: 1px solid var(--lore-faint);\n}\n\n.lorebook-inspector .lore-no-turns tr {\n  grid-template-columns: 2.4em minmax(0, 3fr) 5.2em minmax(0, 1.3fr);\n}\n\n.lorebook-inspector .lore-entries th .lore-link {\n  min-height: 24px;\n  font-size: 0.9em;\n  font-weight: normal;\n  text-align: inherit;\n}\n\n.lorebook-inspector [aria-sort='ascending'] .lore-link::after {\n  content: '\u25B4' / '';\n}\n\n.lorebook-inspector [aria-sort='descending'] .lore-link::after {\n  content: '\u25BE' / '';\n}\n\n.lorebook-inspector :is(.lore-column-on, .lore-column-title, .lore-column-book, .lore-column-strip) {\n  text-align: start;\n}\n\n.lorebook-inspector .lore-column-book {\n  padding-inline-start: 8px;\n}\n\n.lorebook-inspector td.lore-column-book {\n  overflow: hidden;\n  opacity: 0.75;\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n\n@media (width <= 600px) {\n  .lorebook-inspector .lore-entries:not(.lore-no-turns) tr {\n    grid-template-columns: 2.4em minmax(0, 1fr) 3.8em repeat(2, 4.8em);\n  }\n\n  .lorebook-inspector .lore-entries:not(.lore-no-turns) .lore-column-book {\n    grid-column: 2;\n    padding-inline-start: 0;\n  }\n\n  .lorebook-inspector .lore-column-strip {\n    grid-column: 3 / -1;\n  }\n}\n";

// src/inspector/host/chat-files.ts
function askingForChats(deletedGroupChat) {
  const asked = /* @__PURE__ */ new Map();
  return (owner) => {
    const answer = asked.get(owner) ?? chatsOf(owner, deletedGroupChat).catch(() => void 0);
    asked.set(owner, answer);
    return answer;
  };
}
function onChatDeleted(callback) {
  on("CHAT_DELETED", (name) => callback(asFileName(name), askingForChats()));
  on("GROUP_CHAT_DELETED", (name) => callback(asFileName(name), askingForChats(name)));
}
var isGroup = (owner) => !owner.endsWith(".png");
async function readChatFile(owner, name) {
  const response = await (isGroup(owner) ? postToTavern("/api/chats/group/get", { id: name }) : postToTavern("/api/chats/get", { avatar_url: owner, file_name: name }));
  const messages = await response.json();
  if (!Array.isArray(messages)) throw new Error(`The chat "${name}" could not be read.`);
  return messages;
}
async function chatsOf(owner, deletedGroupChat) {
  if (isGroup(owner)) {
    const groups = await (await postToTavern("/api/groups/all", {})).json();
    const chats = groups.find(({ id }) => id === owner)?.chats ?? [];
    return chats.map(String).filter((name) => name !== deletedGroupChat).map(asFileName);
  }
  const files = await (await postToTavern("/api/characters/chats", { avatar_url: owner, simple: true })).json();
  if (Array.isArray(files))
    return files.map(({ file_name }) => file_name.replace(/\.jsonl$/, ""));
  return (await postToTavern("/api/characters/get", { avatar_url: owner })).status === 404 ? [] : void 0;
}

// src/inspector/host/waits.ts
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
var QUIET_MS = 200;
var lastStart = 0;
function noticeGenerations() {
  on("GENERATION_STARTED", (_type, _options, dry) => dry || (lastStart = performance.now()));
}
async function whenIdle(isUrgent) {
  const isBusy = () => !!document.body.dataset.generating || performance.now() - lastStart < QUIET_MS;
  do {
    if (isUrgent()) return nextTask();
    await new Promise((resolve) => setTimeout(resolve, isBusy() ? QUIET_MS : 0));
    if ("requestIdleCallback" in globalThis)
      await new Promise((resolve) => requestIdleCallback(resolve, { timeout: QUIET_MS }));
  } while (isBusy());
}

// src/inspector/report/chat/prints.ts
var SAVED_BLOCKS = 24;
var hashOfBlock = (hashes, start, size) => hashes.slice(start, start + size).reduce((sum, hash) => Math.imul(sum, 31) + hash & 1073741823, 0);
var startOf = (block2, { count, size }) => Math.min(block2 * size, count - size);
var printsOf = (hashes) => ({
  count: hashes.length,
  size: 1,
  hashes: hashes.map((hash) => hash & 1073741823)
});
function inBlocks({ count, hashes }) {
  const size = Math.ceil(count / SAVED_BLOCKS) || 1;
  const blocks = Array.from(
    { length: Math.ceil(count / size) },
    (_, block2) => startOf(block2, { count, size })
  );
  return { count, size, hashes: blocks.map((start) => hashOfBlock(hashes, start, size)) };
}
function formerIndexes(then, now) {
  const places = /* @__PURE__ */ new Map();
  for (let start = 0; start + then.size <= now.count; start++)
    append(places, hashOfBlock(now.hashes, start, then.size), start);
  const former = /* @__PURE__ */ new Map();
  let shift = 0;
  then.hashes.forEach((hash, block2) => {
    const start = startOf(block2, then);
    const [only, another] = places.get(hash) ?? [];
    const hasStayed = start + shift >= 0 && hashOfBlock(now.hashes, start + shift, then.size) === hash;
    if (!hasStayed && (only === void 0 || another !== void 0 || former.has(only + then.size - 1)))
      return;
    if (!hasStayed) shift = (only ?? 0) - start;
    for (let index = start; index < start + then.size; index++) former.set(index + shift, index);
  });
  return former;
}

// src/inspector/scan/macros/syntax.ts
var DEEPEST = 100;
function parseMacros(text, hasBlocks) {
  const paired = (nodes2) => hasBlocks ? withBlocks(nodes2) : nodes2;
  const outer = [];
  let nodes = [];
  let at = 0;
  for (const piece of text.split(/(\{\{(?!\{)|\}\})/)) {
    at += piece.length;
    const parent = piece === "}}" && outer.pop();
    if (parent) {
      parent.nodes.push({ inside: paired(nodes), written: text.slice(parent.start, at) });
      nodes = parent.nodes;
    } else if (piece === "{{" && outer.length < DEEPEST) {
      outer.push({ nodes, start: at - piece.length });
      nodes = [];
    } else if (piece) nodes.push(piece);
  }
  return paired([...outer.flatMap((unclosed) => [...unclosed.nodes, "{{"]), ...nodes]);
}
var nameOf = ({ written }) => /^\{\{\s*#?\s*(\/?(?:\/\/|[\w-]+))/.exec(written)?.[1]?.toLowerCase() ?? "";
var isWhole = (macro) => /^\{\{\s*(\/\/\s*[^\s}]|#?(if|(set|add)(global)?var)\s*::[^:{}]*::)/i.test(macro.written);
function withBlocks(nodes) {
  const result = [];
  const openings = /* @__PURE__ */ new Map();
  const depths = /* @__PURE__ */ new Map();
  for (const node of nodes) {
    const name = typeof node === "string" ? "" : nameOf(node);
    const closes = name.startsWith("/") && name !== "//";
    const waiting = openings.get(closes ? name.slice(1) : name) ?? [];
    let opening = closes ? waiting.pop() : void 0;
    while (opening && result[opening.at] !== opening.macro) opening = waiting.pop();
    if (opening) {
      const block2 = result.splice(opening.at + 1);
      const depth = 1 + block2.reduce((most, each) => Math.max(most, depths.get(each) ?? 0), 0);
      opening.macro.block = depth > DEEPEST ? [] : block2;
      depths.set(opening.macro, depth > DEEPEST ? 1 : depth);
      continue;
    }
    if (typeof node !== "string" && name && !closes && !isWhole(node)) {
      waiting.push({ macro: node, at: result.length });
      openings.set(name, waiting);
    }
    result.push(node);
  }
  return result;
}

// src/inspector/scan/macros/unknown.ts
var UNKNOWN_TEXT = "\uFFFC";
var guessOf = (pieces) => pieces.map((piece) => typeof piece === "string" ? piece : piece.guess ?? UNKNOWN_TEXT).join("");
var known = (pieces) => pieces.every((piece) => typeof piece === "string") ? pieces.join("") : void 0;
var macrosIn = (pieces) => [
  ...new Set(pieces.flatMap((piece) => typeof piece === "string" ? [] : piece.macros))
];

// src/inspector/scan/macros/variables.ts
var Unsure = class {
  constructor(pieces) {
    this.pieces = pieces;
  }
  pieces;
};
var isNumber = (text) => !!text.trim() && !Number.isNaN(Number(text));
var Variable = class {
  /** `macro` is the one that uses it. */
  constructor(store2, name, macro) {
    this.store = store2;
    this.name = name;
    this.macro = macro;
  }
  store;
  name;
  macro;
  /** Returns `undefined` if it is not known whether the variable exists. */
  get exists() {
    return this.stored instanceof Unsure ? void 0 : this.stored !== void 0;
  }
  /** Any text that looks like a number is read as one. */
  get() {
    const { stored = "", macro } = this;
    if (stored instanceof Unsure) return [{ macros: [macro], guess: guessOf(stored.pieces) }];
    if (typeof stored !== "string" && typeof stored !== "number") return [{ macros: [macro] }];
    return [isNumber(String(stored)) ? String(Number(stored)) : String(stored)];
  }
  set(value) {
    this.store[this.name] = value && (known(value) ?? new Unsure(value));
  }
  /** What it would hold with `step` added. SillyTavern joins texts, and appends to one that holds a list in JSON. */
  plus(step) {
    const [one, other] = [known(this.get()), known(step)];
    if (one === void 0 || other === void 0 || one.startsWith("[")) return [{ macros: [this.macro] }];
    const sum = Number(one) + Number(other);
    return [Number.isNaN(sum) ? one + other : String(sum)];
  }
  get stored() {
    return Object.hasOwn(this.store, this.name) ? this.store[this.name] : void 0;
  }
};
function doubtVariable(store2, name) {
  store2[name] = new Unsure([{ macros: [], guess: guessOf(new Variable(store2, name, "").get()) }]);
}

// src/inspector/scan/macros/evaluation.ts
var VARIABLE_MACRO = /^(get|set|add|inc|dec|has|delete|flush)(global)?var(key|index)?$/;
var SHORT_FORM = /^([.$])([a-z](?:[\w-]*\w)?)\s*(\+\+|--|[=!<>+-]=|\|\|=?|\?\?=?|[=<>]|$)/i;
var MAY_WRITE = /\{\{\s*(?:(?:set|add|inc|dec|delete|flush)(global)?var\w*[\s:]+([^\s:{}]+)|([.$])([a-z](?:[\w-]*\w)?)\s*(?:\+\+|--|[+-]=|\|\|=|\?\?=|=(?!=)))/gi;
var OPERATORS = {
  "": "get",
  "=": "set",
  "++": "inc",
  "--": "dec",
  "+=": "add"
};
var AHEAD = "ran-ahead";
var SPACED = /^\{\{\s|^\{\{\w+\s+\}\}$/;
var isFalse = (text) => /^$|^\s*(off|false|0)\s*$/i.test(text);
var Evaluation = class {
  /** Without `isItsTurn`, it is not known how often the text has run before. */
  constructor(values, isItsTurn) {
    this.values = values;
    this.isItsTurn = isItsTurn;
  }
  values;
  isItsTurn;
  wrote = /* @__PURE__ */ new Set();
  /** The text reads a variable or a message, so it can differ from turn to turn. */
  readsState = false;
  /** While it is not known whether the macros at hand run at all: the macros on which that rests. */
  perhaps = [];
  ahead = [];
  of(nodes) {
    return nodes.flatMap((node) => typeof node === "string" ? node : this.outputOf(node));
  }
  /** Returns a macro that prints `output`. */
  runAhead(output) {
    return `{{${AHEAD}::${this.ahead.push(output) - 1}}}`;
  }
  outputOf(macro) {
    const { written, block: block2 } = macro;
    const name = nameOf(macro);
    const isNested = macro.inside.some((node) => typeof node !== "string");
    const [lead = ""] = macro.inside;
    const isLazy = typeof lead === "string" && /^[|?]/.test(SHORT_FORM.exec(lead.trim())?.[3] ?? "");
    if (this.values.newEngine ? isNested && isLazy : isNested || SPACED.test(written))
      return this.giveUpOn(macro);
    if (name === "//" || name === "comment" || name === "///") {
      this.of(macro.inside);
      const output = this.of(block2 ?? []);
      return this.values.commentsHideNoBlock ? output : [];
    }
    if (name === "if" && block2) return this.conditionOf(macro, block2);
    const inside = trimmed(this.of(macro.inside));
    const short = this.values.newEngine && SHORT_FORM.exec(guessOf(inside));
    if (short) {
      const [start, sign = "", variable2 = "", operator = ""] = short;
      const value = trimmed(without(start.length, inside));
      if (/^(\+\+|--)$/.test(operator) && guessOf(value)) return this.giveUpOn(macro);
      return this.runVariable(OPERATORS[operator] ?? operator, sign + variable2, value, written);
    }
    const head = this.values.newEngine ? /^#?[\w-]+\s*(::?)?/ : /^[\w-]+\s*(::?)?/;
    const args = split(without(head.exec(guessOf(inside))?.[0].length ?? 0, inside), "::");
    const [, verb, isGlobal, byKey] = VARIABLE_MACRO.exec(name) ?? [];
    const isKnown = this.values.newEngine || /^\{\{(get|set|add|inc|dec)(global)?var::/i.test(written);
    const variable = known(trimmed(args[0] ?? []));
    if (verb && isKnown && variable) {
      const wanted = verb === "set" || verb === "add" ? 2 : 1;
      if (byKey || args.length + Number(!!block2) !== wanted) return this.giveUpOn(macro);
      const [, given = []] = args;
      const value = block2 ? this.blockOf(macro, block2) : this.values.newEngine ? trimmed(given) : given;
      return this.runVariable(verb, (isGlobal ? "$" : ".") + variable, value, written);
    }
    if (!block2) return this.simpleOutputOf(name, args, written);
    if (name === "trim") return this.blockOf(macro, block2);
    this.perhapsOf(block2, [written]);
    return [{ macros: [written] }];
  }
  /** Handles a form that we don't follow exactly. Its output is unknown, and so is each variable that it may write. */
  giveUpOn({ written }) {
    const unknown = [{ macros: [written] }];
    for (const [, isGlobal, long, sign, short] of written.matchAll(MAY_WRITE))
      this.runVariable("set", (sign ?? (isGlobal ? "$" : ".")) + (long ?? short ?? ""), unknown, written);
    return unknown;
  }
  simpleOutputOf(name, args, written) {
    const { user, char, group = char, last: last2 } = this.values;
    const [first = []] = args;
    const macros = [written];
    if (name === AHEAD) return this.ahead[Number(known(first))] ?? [];
    if (name === "banned") return [];
    this.readsState ||= name.startsWith("last");
    const constant = (/* @__PURE__ */ new Map([
      ["user", user],
      ["char", char],
      ["group", group],
      ["charifnotgroup", group],
      ["newline", "\n"],
      ["noop", ""],
      ["trim", "{{trim}}"],
      ["lastmessage", last2.any],
      ["lastusermessage", last2.user],
      ["lastcharmessage", last2.char]
    ])).get(name);
    return constant === void 0 || args.length > 1 || guessOf(first) ? [{ macros }] : [constant];
  }
  /** Follows the handler of `{{if}}`, which takes a bare word for a variable or a macro where it can. */
  conditionOf(macro, block2) {
    const { written } = macro;
    const inside = this.of(macro.inside);
    const [start = "", not] = /^\s*#?\s*if\s*(?:::?)?\s*(!?)/i.exec(guessOf(inside)) ?? [];
    let condition = trimmed(without(start.length, inside));
    const word = known(condition) ?? "";
    if (/^[.$][a-z][\w-]*$/i.test(word)) condition = this.runVariable("get", word, [], written);
    else if (/^[a-z]\w*$/i.test(word) && (this.values.isMacro?.(word) ?? !/^(true|false|on|off)$/i.test(word)))
      condition = this.simpleOutputOf(word.toLowerCase(), [], written);
    const at = block2.findIndex((node) => typeof node !== "string" && nameOf(node) === "else");
    const branches = at < 0 ? [block2, []] : [block2.slice(0, at), block2.slice(at + 1)];
    const guess = guessOf(condition);
    const chosen = Number(isFalse(guess) !== !!not);
    if (known(condition) !== void 0) return this.blockOf(macro, branches[chosen] ?? []);
    const macros = [.../* @__PURE__ */ new Set([written, ...macrosIn(condition)])];
    const texts = branches.map((branch) => trimmed(this.perhapsOf(branch, macros)));
    return [{ macros, guess: guess.includes(UNKNOWN_TEXT) ? void 0 : guessOf(texts[chosen] ?? []) }];
  }
  /** A block loses the indentation of its first line, and the whitespace at its ends. */
  blockOf({ written }, block2) {
    const pieces = this.of(block2);
    if (/^\{\{\s*#/.test(written)) return pieces;
    const indent = /^[ \t]*(?=\S)/m.exec(guessOf(pieces))?.[0].length ?? 0;
    const indented = new RegExp(`\\n[ \\t]{0,${indent}}`, "g");
    return trimmed(
      pieces.map((piece) => typeof piece === "string" ? piece.replace(indented, "\n") : piece)
    );
  }
  perhapsOf(nodes, macros) {
    const { perhaps } = this;
    this.perhaps = [...perhaps, ...macros];
    const pieces = this.of(nodes);
    this.perhaps = perhaps;
    return pieces;
  }
  runVariable(verb, key, value, written) {
    const variable = new Variable(
      key.startsWith("$") ? this.values.global : this.values.local,
      key.slice(1),
      written
    );
    const unknown = [{ macros: [written] }];
    const write2 = (now) => {
      this.wrote.add(key);
      variable.set(this.perhaps.length ? [{ macros: this.perhaps }] : now);
      return now ?? [];
    };
    const answer = (isSo) => isSo === void 0 ? unknown : [String(isSo)];
    this.readsState = true;
    const [current, given] = [known(variable.get()), known(value)];
    switch (verb) {
      case "get":
        return variable.get();
      case "has":
        return answer(variable.exists);
      case "inc":
      case "dec":
        return write2(this.isItsTurn ? variable.plus([verb === "inc" ? "1" : "-1"]) : unknown);
      case "set":
      case "delete":
      case "flush":
        write2(verb === "set" ? value : void 0);
        return [];
      case "add":
        write2(variable.plus(value));
        return [];
      case "-=":
        if (given === void 0) write2(unknown);
        else if (!Number.isNaN(Number(given))) write2(variable.plus([String(-Number(given))]));
        return [];
      case "||":
      case "||=":
      case "??":
      case "??=": {
        const stays = verb.startsWith("?") ? variable.exists : current === void 0 ? void 0 : !isFalse(current);
        if (stays) return variable.get();
        const result = stays === void 0 ? unknown : value;
        return verb.endsWith("=") ? write2(result) : result;
      }
      default:
        return answer(
          current === void 0 || given === void 0 ? void 0 : compare(current, verb, given)
        );
    }
  }
};
function compare(one, operator, other) {
  if (operator === "==" || operator === "!=") return one === other === (operator === "==");
  const difference = Number(one) - Number(other);
  return operator.endsWith("=") && difference === 0 || (operator.startsWith(">") ? difference > 0 : difference < 0);
}
function without(count, pieces) {
  let left2 = count;
  return pieces.map((piece) => {
    if (typeof piece !== "string") return piece;
    const rest = piece.slice(left2);
    left2 -= piece.length - rest.length;
    return rest;
  });
}
function trimmed(pieces) {
  const holdsText = (piece) => typeof piece !== "string" || !!piece.trim();
  const core = pieces.slice(Math.max(0, pieces.findIndex(holdsText)), pieces.findLastIndex(holdsText) + 1);
  return core.map((piece, at) => {
    if (typeof piece !== "string") return piece;
    const start = at ? piece : piece.trimStart();
    return at < core.length - 1 ? start : start.trimEnd();
  });
}
function split(pieces, separator) {
  const parts = [[]];
  for (const piece of pieces) {
    const [first = "", ...others] = typeof piece === "string" ? piece.split(separator) : [piece];
    parts.at(-1)?.push(first);
    for (const other of others) parts.push([other]);
  }
  return parts;
}

// src/inspector/scan/macros/fill.ts
var hasMacro = (text) => /\{\{|<(user|bot|char|group)\w*>|\\[{}]/i.test(text);
var OLD_ORDER = ["var", "globalvar"].flatMap(
  (store2) => ["set", "add", "inc", "dec"].map((verb) => new RegExp(`\\{\\{${verb}${store2}::[^{}]*\\}\\}`, "gi"))
);
function fill(source, values, writes = false) {
  if (!hasMacro(source)) return { text: source, pieces: [source], unfilled: [], wrote: [], isSteady: true };
  const copy = () => ({ ...values, local: { ...values.local }, global: { ...values.global } });
  const evaluation = new Evaluation(writes || !source.includes("{{") ? values : copy(), writes);
  const evaluate = (text2) => evaluation.of(parseMacros(text2, values.newEngine));
  let text = source.replace(
    /<(user|bot|char|group|charIfNotGroup)>/gi,
    (_, name) => name.toLowerCase() === "bot" ? "{{char}}" : `{{${name}}}`
  );
  for (const kind of values.newEngine ? [] : OLD_ORDER)
    text = text.replace(kind, (macro) => evaluation.runAhead(evaluate(macro)));
  const pieces = tidied(evaluate(text), values.newEngine);
  return {
    text: guessOf(pieces),
    pieces,
    unfilled: macrosIn(pieces),
    wrote: [...evaluation.wrote],
    isSteady: !evaluation.readsState
  };
}
var fillMacros = (text, values) => hasMacro(text) ? fill(text, values).text : text;
var asWritten = (pieces) => pieces.map((piece) => typeof piece === "string" ? piece : piece.guess ?? piece.macros[0] ?? "\u2026").join("");
function tidied(pieces, unescapes) {
  const joined2 = [];
  for (const piece of pieces) {
    const last2 = joined2.at(-1);
    if (typeof piece === "string" && typeof last2 === "string") joined2[joined2.length - 1] = last2 + piece;
    else joined2.push(piece);
  }
  const tidy = (text) => (unescapes ? text.replace(/\\([{}])/g, "$1") : text).replace(
    /(?:(?<![\r\n])[\r\n]+)?\{\{trim\}\}[\r\n]*/g,
    ""
  );
  return joined2.map((piece) => typeof piece === "string" ? tidy(piece) : piece);
}
function lastMessagesOf(chat, length = chat.length) {
  const lastBy = (isUser) => {
    let at = length - 1;
    while (at >= 0 && (chat[at]?.is_system || !!chat[at]?.is_user !== isUser)) at--;
    return chat[at]?.mes ?? "";
  };
  return { any: chat[length - 1]?.mes ?? "", user: lastBy(true), char: lastBy(false) };
}

// src/inspector/scan/keys/texts.ts
var LOOK_BACK = 100;
var inMessage = (message) => message === void 0 ? { source: "message" } : { source: "message", message };
function scannedTextsIn({ messages, card, prompts, macros }, reach = Infinity) {
  const filled = (text, isFilled = false) => isFilled ? text : fillMacros(text, macros);
  const all = [
    ...messages.slice(0, reach).map(({ index, text, ...more }, depth) => {
      return { ...more, kind: "message", origin: inMessage(index), text: text.trim(), depth };
    }),
    ...card.map(({ field, text, isFilled }) => {
      return { kind: "card", origin: { source: "card", field }, field, text: filled(text.trim(), isFilled) };
    }),
    ...prompts.map(({ field, scanned, text, isFilled }) => {
      return { kind: "prompt", origin: { source: "prompt", field }, scanned, text: filled(text, isFilled) };
    })
  ];
  return all.filter(({ kind, text }) => text || kind === "message");
}
var reachOf = (scan) => scan.entries.reduce(
  (most, { scanDepth = 0 }) => Math.max(most, scanDepth),
  scan.minActivations ? Math.max(scan.depth, scan.maxDepth ? scan.maxDepth + 1 : Infinity) : scan.depth
);
function textsIn(record) {
  const stored = record.chat.map(({ index, text, hidden }) => {
    return { kind: "stored-message", origin: inMessage(index), text, hidden };
  });
  const translated = record.chat.map(({ index, translation = "" }) => {
    return {
      kind: "stored-message",
      origin: inMessage(index),
      text: translation,
      hidden: false,
      isTranslation: true
    };
  });
  return [
    ...scannedTextsIn(record, Math.max(LOOK_BACK, reachOf(record))),
    ...[...record.passes.flatMap(entryTextsOf), ...stored, ...translated].filter(({ text }) => text)
  ];
}
function entryTextsOf({ candidates, goesOn }, pass) {
  let anyKept = false;
  return [...candidates.values()].filter(({ hasLostRoll }) => !hasLostRoll).map(({ lore, preventsRecursion }) => {
    const kept2 = goesOn && !preventsRecursion;
    const joinsPrevious = anyKept;
    anyKept ||= kept2;
    const origin = { source: "entry", entry: refOf(lore) };
    return { kind: "entry", origin, text: lore.content, pass, preventsRecursion, kept: kept2, joinsPrevious };
  });
}
function readFor(entry, pass, passIndex) {
  const depth = entry.scanDepth ?? pass.depth;
  if (depth <= 0) return () => false;
  return (text) => {
    switch (text.kind) {
      case "message":
        return text.depth < Math.floor(depth);
      case "card":
        return entry.cardFields.includes(text.field);
      case "prompt":
        return text.scanned;
      case "entry":
        return text.kept && text.pass < passIndex && pass.kind !== "deeper";
      case "stored-message":
        return false;
    }
  };
}

// src/inspector/scan/chat/messages.ts
var MAX_SCAN_DEPTH = 1e3;
function* scannedMessages(chat, reach, { settings, reasoning, replyOrder }, { name: speaker }, rewriter) {
  let depth = 0;
  let withReasoning = 0;
  for (let index = chat.length - 1; index >= 0 && depth < Math.min(reach, MAX_SCAN_DEPTH); index--) {
    const message = chat[index];
    if (!message || message.isHidden) continue;
    const stored = index ? message.mes : rewriter.fill(message.mes);
    const said = rewriter.script(stored, { on: message.is_user ? "user" : "reply", depth });
    const mayReason = withReasoning < reasoning.most && (!replyOrder || message.name === speaker);
    const thought = mayReason ? rewriter.script(message.reasoning, { on: "reasoning", depth }) : "";
    const hasThought = !!thought.replace("\u200B", "");
    if (hasThought) withReasoning++;
    const name = settings.world_info_include_names ? `${message.name}: ` : "";
    const lead = hasThought ? name + rewriter.fill(reasoning.prefix) + thought : name;
    const text = lead + (hasThought ? rewriter.fill(reasoning.suffix) : "") + said;
    yield { index, text, nameEnd: name.length, reasoningEnd: lead.length };
    depth++;
  }
}
function isNoteDue(chat, interval) {
  if (interval === 1 || !(interval > 0)) return interval === 1;
  const said = chat.filter(({ is_user }) => is_user).length;
  return said > 0 && said % interval === 0;
}
function storedMessages(chat) {
  const first = Math.max(0, chat.length - LOOK_BACK);
  return chat.slice(first).map(({ mes, isHidden, is_user: isUser, translation }, at) => ({
    index: first + at,
    text: mes,
    hidden: isHidden,
    isUser,
    translation
  })).reverse();
}

// src/inspector/host/read/chat-record.ts
var JOIN_MUTED_TOO = 2;
var asScanned = ({ name = "", mes = "" }, withName) => withName ? `${name}: ${mes}` : mes;
var isLeftOut = ({ is_system, extra }, toolsAreOn) => !!is_system && !(toolsAreOn && Array.isArray(extra?.tool_invocations));
var hadToolsOn = (copies) => copies.some(({ is_system }) => is_system);
function sceneMessageOf(message, toolsAreOn) {
  const { name = "", mes = "", is_user, is_system, extra } = message;
  return {
    name,
    mes,
    is_user: !!is_user,
    is_system: !!is_system,
    isHidden: isLeftOut(message, toolsAreOn),
    reasoning: extra?.reasoning ?? "",
    translation: extra?.display_text
  };
}
function recordChat(context, messages, withNames2) {
  const toolsAreOn = hadToolsOn(messages);
  const chat = context.chat.map((message) => sceneMessageOf(message, toolsAreOn));
  const places = [...chat.keys()].filter((index) => !chat[index]?.isHidden);
  const read2 = messages.slice(-MAX_SCAN_DEPTH).map((message) => {
    const index = places[message.index ?? -1];
    const text = asScanned(message, withNames2);
    const nameEnd = text.length - (message.mes ?? "").length;
    const reasoning = message.extra?.reasoning;
    const start = reasoning && !chat[index ?? -1]?.mes.includes(reasoning) ? text.indexOf(reasoning) : -1;
    return {
      index,
      text,
      nameEnd,
      reasoningEnd: reasoning && start >= 0 ? start + reasoning.length : nameEnd
    };
  }).reverse();
  const recentlyRead = new Set(read2.slice(0, LOOK_BACK).map(({ index }) => index));
  return {
    messages: read2,
    chat: storedMessages(chat).filter(({ index, hidden }) => hidden || recentlyRead.has(index)),
    card: cardOf(context, currentCharacter(context))
  };
}
var cardOf = (context, speaker) => wholeCardOf(context, speaker).flatMap(({ field, text }) => field ? { field, text } : []);
function wholeCardOf(context, speaker) {
  const { chatMetadata, powerUserSettings: power } = context;
  const { data } = speaker ?? {};
  const group = currentGroup(context);
  const { generation_mode_join_prefix: prefix = "", generation_mode_join_suffix: suffix = "" } = group ?? {};
  const all = (field, label) => {
    if (!group?.generation_mode) return speaker?.[field];
    const framed = (text) => prefix + text + suffix;
    return joinedMembers(context, speaker, group.generation_mode === JOIN_MUTED_TOO).filter((member) => member[field]?.trim()).map((member) => asOwn(framed(member[field]?.trim() ?? "").replace(/<FIELDNAME>/gi, label), member)).join("\n");
  };
  const fields = [
    [void 0, power.prefer_character_prompt && (chatMetadata.system_prompt || data?.system_prompt)],
    [void 0, chatMetadata.mes_example || all("mes_example", "Example Messages")],
    ["description", all("description", "Description")],
    ["personality", all("personality", "Personality")],
    ["persona", power.persona_description],
    ["scenario", chatMetadata.scenario || all("scenario", "Scenario")],
    [void 0, power.prefer_character_jailbreak && data?.post_history_instructions],
    ["character-note", data?.extensions?.depth_prompt?.prompt],
    ["creator-notes", data?.creator_notes],
    ...[speaker?.first_mes, data?.alternate_greetings].flat().map((text) => [void 0, text])
  ];
  return fields.flatMap(
    ([field, text]) => typeof text === "string" ? [{ field, text: text.replaceAll("\r", "") }] : []
  );
}
function joinedMembers(context, speaker, mutedToo) {
  const { members = [], disabled_members: muted = [] } = currentGroup(context) ?? {};
  return members.filter((avatar) => mutedToo || avatar === speaker?.avatar || !muted.includes(avatar)).flatMap((avatar) => context.characters.find((character) => character.avatar === avatar) ?? []);
}
var asOwn = (text, { name }) => text.replace(/\{\{char\}\}|<(bot|char)>/gi, () => name);

// src/inspector/host/read/chat-texts.ts
import * as regex from "/scripts/extensions/regex/engine.js";
import * as utils from "/scripts/utils.js";
var IGNORE = /* @__PURE__ */ Symbol.for("ignore");
var sentTextOf = ({ mes = "", is_system, extra }) => is_system && Array.isArray(extra?.tool_invocations) ? extra.tool_invocations.map((call) => typeof call?.result === "string" ? call.result : "").join("{{}}") : mes;
var printsOfChat = (chat) => printsOf(chat.map((message) => utils.getStringHash(sentTextOf(message))));
function readChatTexts({ chat }, copies, type) {
  const stored = type === "swipe" ? chat.slice(0, -1) : chat;
  const toolsAreOn = hadToolsOn(copies);
  const byPlace = new Map(copies.map((copy) => [copy.index, copy]));
  const shown = stored.filter((message) => !isLeftOut(message, toolsAreOn)).length;
  let place = 0;
  const messages = stored.map((message) => {
    const isHidden = isLeftOut(message, toolsAreOn);
    const copy = isHidden ? void 0 : byPlace.get(place++);
    return {
      stored: sentTextOf(message),
      given: !copy || copy.extra && IGNORE in copy.extra && copy.extra[IGNORE] ? void 0 : sentTextOf(copy),
      isHidden,
      isUser: !!message.is_user,
      isToolCall: !!message.is_system,
      depth: shown - place - Number(type === "continue")
    };
  });
  return {
    messages,
    added: copies.flatMap(({ index, mes = "" }) => index === void 0 ? mes : []),
    scripts: regex.getRegexScripts?.({ allowedOnly: true }).map((script2) => ({ ...script2 })) ?? [],
    readPattern: utils.regexFromString,
    hashOf: utils.getStringHash
  };
}

// src/inspector/host/read/templates.ts
import * as openai from "/scripts/openai.js";
var strings = (values) => values.filter((value) => typeof value === "string");
var withMacros = (values) => strings(values).filter((text) => text.includes("{"));
var block = (positions, blockage) => Object.fromEntries(blockage ? positions.map((position) => [position, blockage]) : []);
function isReplaced(prompt, context) {
  const { powerUserSettings: power, chatMetadata } = context;
  const card = currentCharacter(context)?.data;
  const own = prompt === "main" ? power.prefer_character_prompt && (chatMetadata.system_prompt || card?.system_prompt) : power.prefer_character_jailbreak && card?.post_history_instructions;
  return !!own && !!own.trim() && !/\{\{\s*original\s*\}\}/i.test(own);
}
function sortPrompts(prompts) {
  return {
    texts: prompts.filter(({ blockage }) => !blockage).map(({ text }) => text),
    unusedPrompts: prompts.flatMap(
      ({ text, blockage }) => blockage && typeof text === "string" ? [{ ...blockage, text }] : []
    )
  };
}
var AMONG_MESSAGES = 1;
function asUserIn(preset) {
  const mode = String(preset.custom_prompt_post_processing);
  if (/^(semi|strict|single)/.test(mode))
    return { by: "post-processing", which: mode === "single" ? "all" : "later" };
  return /^(claude|makersuite|vertexai)$/.test(preset.chat_completion_source) ? { by: "api", which: "later" } : void 0;
}
function readPreset(context, type) {
  const { chatCompletionSettings: preset, extensionPrompts, powerUserSettings: power } = context;
  const manager = openai.promptManager;
  const order = manager?.getPromptOrderForCharacter(manager.activeCharacter);
  const prompts = preset.prompts.filter((prompt) => !!prompt);
  function blockageOf({
    identifier,
    name = identifier,
    injection_trigger: types,
    forbid_overrides
  }) {
    if (order && !order.some((each) => each.identifier === identifier && each.enabled)) {
      return { cause: "prompt-off", place: name };
    }
    if (types?.length && !types.includes(type)) return { cause: "prompt-trigger", place: name };
    const replaced = (identifier === "main" || identifier === "jailbreak") && !forbid_overrides && isReplaced(identifier, context);
    return replaced ? { cause: "prompt-replaced", place: name } : void 0;
  }
  const slot = (identifier) => blockageOf(prompts.find((prompt) => prompt.identifier === identifier) ?? { identifier });
  const worldInfoSlot = (identifier) => {
    if (preset.wi_format.trim() && !preset.wi_format.includes("{0}")) return { cause: "format" };
    return order?.some((each) => each.identifier === identifier && !each.enabled) ? slot(identifier) : void 0;
  };
  const inChat = (position, identifier) => {
    const {
      injection_position: place,
      injection_depth: depth = 4,
      role
    } = prompts.find((each) => each.identifier === identifier) ?? {};
    return place === AMONG_MESSAGES ? { [position]: { depth, role: ROLES.find((each) => each === role) ?? "system" } } : {};
  };
  const slotsInChat = { ...inChat("before", "worldInfoBefore"), ...inChat("after", "worldInfoAfter") };
  const { texts, unusedPrompts } = sortPrompts(
    prompts.map((prompt) => ({ text: prompt.content, blockage: blockageOf(prompt) }))
  );
  const prefill = preset.chat_completion_source === "claude" && (type === "impersonate" ? "assistant_impersonation" : "assistant_prefill");
  const loose = Object.entries(preset).filter(([key]) => !key.startsWith("assistant_") || key === prefill);
  const noteIsInChat = extensionPrompts[NOTE]?.position === IN_CHAT;
  return {
    texts: [...texts, ...withMacros(loose.map(([, value]) => value))],
    unusedPrompts,
    examplesOff: power.strip_examples,
    slotsInChat,
    asUser: asUserIn(preset),
    slotsOff: {
      ...block(
        POSITIONS.filter((position) => position in slotsInChat),
        slot("chatHistory")
      ),
      ...block(["before"], worldInfoSlot("worldInfoBefore")),
      ...block(["after"], worldInfoSlot("worldInfoAfter")),
      ...block(["examples-top", "examples-bottom"], slot("dialogueExamples")),
      ...block(noteIsInChat ? ["depth", "note-top", "note-bottom"] : ["depth"], slot("chatHistory"))
    }
  };
}
function readStoryString(context) {
  const { powerUserSettings: power, extensionPrompts } = context;
  const story = power.context.story_string;
  const lacks = (...names) => new RegExp(`\\{\\{[^#/!}]*\\b(${names.join("|")})\\b`).test(story) ? void 0 : { cause: "story-string", place: names[0] };
  const note = extensionPrompts[NOTE]?.position;
  const anchor = note === BEFORE_STORY ? lacks("anchorBefore") : note === AFTER_STORY ? lacks("anchorAfter") : void 0;
  const system = (text, prompt, place) => {
    if (!power.sysprompt.enabled) return { text, blockage: { cause: "prompt-off", place: "System Prompt" } };
    if (isReplaced(prompt, context)) return { text, blockage: { cause: "prompt-replaced", place } };
    return { text, blockage: prompt === "main" ? lacks("system") : void 0 };
  };
  const { texts, unusedPrompts } = sortPrompts([
    system(power.sysprompt.content, "main", "System Prompt"),
    system(power.sysprompt.post_history, "jailbreak", "Post-History Instructions")
  ]);
  return {
    texts: [story, ...texts, ...power.instruct.enabled ? withMacros(Object.values(power.instruct)) : []],
    unusedPrompts,
    slotsInChat: {},
    // The story string gets the examples before "Never include examples" takes them away.
    examplesOff: power.strip_examples && !!lacks("mesExamples", "mesExamplesRaw"),
    slotsOff: {
      ...block(["before"], lacks("wiBefore", "loreBefore")),
      ...block(["after"], lacks("wiAfter", "loreAfter")),
      ...block(["note-top", "note-bottom"], anchor)
    }
  };
}

// src/inspector/host/read/setup.ts
import * as authorsNote from "/scripts/authors-note.js";
function readPromptSetup(context, generation) {
  const { chatMetadata, powerUserSettings: power } = context;
  const { type, scan, options } = generation;
  const chatCompletion = context.mainApi === "openai";
  const speakers = speakersIn(context);
  const { texts, slotsOff, ...template } = chatCompletion ? readPreset(context, type) : readStoryString(context);
  const stored = peekAtStoredPrompts(context);
  const note = stored.find(({ key }) => key === NOTE);
  const skipped = { cause: "skipped" };
  const cards = charactersInChat(context);
  const examples = strings([chatMetadata.mes_example, ...cards.map((card) => card.mes_example)]);
  const early = [
    ...cards.flatMap(({ description, personality, scenario, data }) => [
      ...[description, personality, scenario],
      ...[data?.system_prompt, data?.post_history_instructions]
    ]),
    ...[chatMetadata.scenario, chatMetadata.system_prompt, power.persona_description, options.quiet_prompt]
  ];
  const formatsExamples = power.instruct.enabled && !power.instruct.skip_examples;
  const ownExamples = chatMetadata.mes_example || currentCharacter(context)?.mes_example || "";
  const { system_prompt, post_history_instructions } = currentCharacter(context)?.data ?? {};
  const ownPrompts = strings([chatMetadata.system_prompt || system_prompt, post_history_instructions]);
  const ownNote = scan?.note?.value;
  const fixed = {
    ...template,
    chatCompletion,
    speakers,
    messages: (generation.messages ?? []).map(({ mes = "" }) => mes),
    examplesPinned: power.pin_examples,
    noteDue: authorsNote.shouldWIAddPrompt !== false,
    noteDepth: note?.position === IN_CHAT ? note.depth : void 0,
    slotsOff: options.skipWIAN ? { ...slotsOff, depth: skipped, outlet: skipped } : slotsOff,
    examplesNeedSpeaker: chatCompletion || formatsExamples && hasSpeaker(ownExamples, speakers),
    formatsExamples,
    boilerplate: boilerplateOf(context)
  };
  return () => {
    const storedTexts = (pick) => stored.filter(({ key }) => pick(key)).map(({ text }) => text());
    const plainNote = withoutLore(
      strip(ownNote ?? ""),
      generation.otherScans.flatMap(({ built }) => built)
    );
    const late = strings([...texts, ...storedTexts((key) => !holdsLore(key)), plainNote]);
    const turns = examples.flatMap((example) => splitExample(example, speakers).map(({ text }) => text));
    return {
      ...fixed,
      outletReaders: [...late, ...storedTexts((key) => holdsLore(key) && !isOutlet(key))],
      mandatory: [...late, ...ownPrompts, ...fixed.examplesPinned ? [ownExamples] : []],
      otherTexts: [...late, ...strings(early), ...turns]
    };
  };
}
var withoutLore = (note, entries) => entries.reduce(
  (rest, { position, content }) => isInNote(position) ? rest.replace(content, "") : rest,
  note
);
var BOILERPLATE_KEY = /_(prompt|sequence|suffix|prefix|message|separator)$|^(chat_start|send_if_empty|assistant_prefill)$/;
function boilerplateOf({ mainApi, chatCompletionSettings, powerUserSettings: power }) {
  const settings = mainApi === "openai" ? [chatCompletionSettings] : [power.context, power.instruct];
  const fields = settings.flatMap((each) => Object.entries(each));
  return strings(fields.filter(([key]) => BOILERPLATE_KEY.test(key)).map(([, value]) => value));
}

// src/inspector/scan/data/record.ts
var LOGICS = ["and-any", "not-all", "not-any", "and-all"];

// src/inspector/scan/data/book-entries.ts
var CARD_FIELDS = Object.entries({
  matchPersonaDescription: "persona",
  matchCharacterDescription: "description",
  matchCharacterPersonality: "personality",
  matchCharacterDepthPrompt: "character-note",
  matchScenario: "scenario",
  matchCreatorNotes: "creator-notes"
});
var listOf = (value) => Array.isArray(value) ? value : [];
var keysOf = (value) => listOf(value).map(
  (key) => typeof key === "string" || typeof key === "number" && key ? String(key) : ""
);
function readBookEntry(entry, settings, speaker) {
  return {
    keys: keysOf(entry.key),
    secondaryKeys: entry.selective ? keysOf(entry.keysecondary) : [],
    scoredKeys: typeof entry.selectiveLogic === "number" ? keysOf(entry.keysecondary) : [],
    logic: LOGICS.find((_, number) => number === (entry.selectiveLogic ?? 0)),
    caseSensitive: !!(entry.caseSensitive ?? settings.world_info_case_sensitive),
    wholeWords: !!(entry.matchWholeWords ?? settings.world_info_match_whole_words),
    scanDepth: typeof entry.scanDepth === "number" || typeof entry.scanDepth === "string" ? Number(entry.scanDepth) : void 0,
    cardFields: CARD_FIELDS.filter(([flag]) => entry[flag]).map(([, field]) => field),
    disabled: entry.disable === true || entry.disable === 1 || entry.disable === "1",
    generationTypes: listOf(entry.triggers),
    filteredOut: isFilteredOut(entry.characterFilter, speaker),
    decorators: listOf(entry.decorators),
    constant: !!entry.constant,
    vectorized: !!entry.vectorized,
    recursionLevel: entry.delayUntilRecursion ? Number(entry.delayUntilRecursion) || 1 : 0,
    nonRecursable: !!entry.excludeRecursion,
    preventsRecursion: !!entry.preventRecursion,
    probability: entry.useProbability ? Math.min(100, Number(entry.probability) || 0) : 100,
    sticky: Number(entry.sticky) || 0,
    order: Number(entry.order) || 0,
    ignoresBudget: !!entry.ignoreBudget,
    group: typeof entry.group === "string" ? entry.group : "",
    groupPriority: !!entry.groupOverride,
    groupWeight: Number(entry.groupWeight ?? 100) || 0,
    groupScoring: !!(entry.useGroupScoring ?? settings.world_info_use_group_scoring)
  };
}
function isFilteredOut(filter, character) {
  if (!filter) return false;
  const { names, tags, isExclude } = filter;
  const fails = (list, own) => list.length > 0 && list.some((each) => own.includes(each)) === !!isExclude;
  return fails(listOf(names), [character?.file]) || !!character && fails(listOf(tags), character.tags);
}
var isUnreadable = ({ content }) => !!content && typeof content !== "string";

// src/inspector/scan/data/books.ts
var BOOK_LINKS = ["global", "character", "chat", "persona"];
function rankOf(link2, settings) {
  const strategy = Number(settings.world_info_character_strategy);
  return {
    chat: 0,
    persona: 1,
    character: strategy === 2 ? 3 : 2,
    global: strategy === 1 ? 3 : 2,
    extension: 3
  }[link2];
}
function booksOf(links) {
  const books = /* @__PURE__ */ new Map();
  for (const [attachedTo, entries] of links) {
    for (const entry of entries) {
      const { world } = describe(entry, "");
      const book = books.get(world) ?? { world, attachedTo, entries: 0 };
      book.entries++;
      books.set(world, book);
    }
  }
  return books;
}
var entryReader = (describeIt, settings, speaker) => (source, rank) => {
  const lore = describeIt(source, source.content);
  const fields = { lore, id: keyOf(lore), slot: hostKeyOf(source), text: lore.content, effects: {}, rank };
  return Object.assign(readBookEntry(source, settings, speaker), fields);
};
function readBooks(linked, settings, speaker) {
  const books = booksOf(BOOK_LINKS.map((link2) => [link2, linked[link2]]));
  const byRank = /* @__PURE__ */ new Map();
  for (const link2 of BOOK_LINKS)
    for (const entry of linked[link2]) append(byRank, rankOf(link2, settings), entry);
  const sorted = [...byRank].sort(([a], [b]) => a - b).flatMap(
    ([rank, list]) => list.sort((a, b) => Number(b.order) - Number(a.order)).map((entry) => ({ rank, source: withDecorators(entry) }))
  );
  const sources = sorted.map(({ source }) => source);
  const readEntry = entryReader(describerFor(sources), settings, speaker);
  const entries = sorted.map(({ source, rank }) => readEntry(source, rank));
  const unreadable = sources.filter(isUnreadable).map((source) => refOf(describe(source, "")));
  const read2 = { books: [...books.values()], unreadable };
  return unreadable.length ? { ...read2, entries: [], removed: entries, sources: [] } : { ...read2, entries, removed: [], sources };
}
function withDecorators(entry) {
  const { content } = entry;
  if (typeof content !== "string" || !content.startsWith("@@"))
    return { ...entry, decorators: [], content: content || "" };
  const lines = content.split("\n");
  const start = lines.findIndex((line) => !line.startsWith("@@"));
  const decorators = [];
  let wasKnown = true;
  for (const line of start < 0 ? lines : lines.slice(0, start)) {
    if (wasKnown && line.startsWith("@@@")) continue;
    wasKnown = /^@?@@(dont_)?activate/.test(line);
    if (wasKnown) decorators.push(line.replace(/^@@@/, "@@"));
  }
  return { ...entry, decorators, content: start < 0 ? content : lines.slice(start).join("\n") };
}
function describerFor(entries) {
  const counts = /* @__PURE__ */ new Map();
  const twins = /* @__PURE__ */ new Map();
  for (const entry of entries) {
    const earlier = counts.get(hostKeyOf(entry)) ?? 0;
    counts.set(hostKeyOf(entry), earlier + 1);
    if (earlier) twins.set(entry, earlier);
  }
  return (entry, content) => {
    const twin = twins.get(entry);
    return twin ? { ...describe(entry, content), twin } : describe(entry, content);
  };
}
function scanSettingsOf(settings, context) {
  return {
    depth: settings.world_info_depth,
    minActivations: settings.world_info_min_activations,
    maxDepth: settings.world_info_min_activations_depth_max,
    share: { percent: settings.world_info_budget, context, cap: settings.world_info_budget_cap },
    recursive: settings.world_info_recursive,
    stepLimit: settings.world_info_max_recursion_steps
  };
}

// src/inspector/books/findings/files.ts
var misfiledIn = ({ entries = {} }) => Object.entries(entries).flatMap(([key, entry]) => String(entry.uid) === key ? [] : [entry]);
function refiled(book) {
  const all = Object.values(book.entries ?? {});
  const isSound = (uid) => /^(0|[1-9]\d{0,8})$/.test(String(uid));
  let free = all.reduce((most, { uid }) => isSound(uid) ? Math.max(most, Number(uid)) : most, -1) + 1;
  const entries = {};
  for (const entry of all) {
    const uid = isSound(entry.uid) && !(Number(entry.uid) in entries) ? Number(entry.uid) : free++;
    entries[uid] = { ...entry, uid };
  }
  return { ...book, entries };
}
function isOverwritten(book) {
  const pairs = misfiledIn(book).flatMap((entry) => {
    const other = book.entries?.[String(entry.uid)];
    return other && other.content !== entry.content ? [!!entry.comment && other.comment === entry.comment] : [];
  });
  return pairs.filter(Boolean).length >= Math.min(3, pairs.length || 1);
}
function isUnreadableBook({ entries = {} }) {
  const isFilled = (list) => Array.isArray(list) && list.length > 0;
  const isForeign = ({ uid, key, keys, constant, position }) => !isFilled(key) && !(constant && typeof position === "number") && (uid === void 0 || !Array.isArray(key) || isFilled(keys));
  const all = Object.values(entries);
  return all.filter(isForeign).length > all.length / 2;
}
function ignoredSettingsOf(book, settings) {
  const { scan_depth: depth, recursive_scanning: recursive } = Object(book.originalData ?? book);
  const usesDepth = Object.values(book.entries ?? {}).some(
    ({ constant, scanDepth }) => !constant && typeof scanDepth !== "number"
  );
  const ignored = [];
  if (typeof depth === "number" && depth > 0 && depth !== settings.world_info_depth && usesDepth)
    ignored.push({ name: "scan_depth", asked: depth, used: settings.world_info_depth });
  if (typeof recursive === "boolean" && recursive !== settings.world_info_recursive)
    ignored.push({ name: "recursive_scanning", asked: recursive });
  return ignored;
}
function readyToConvert(book) {
  const entries = Object.values(book.entries ?? {});
  return { ...book, entries: entries.map((entry, id) => ({ ...entry, id, enabled: entry.enabled ?? true })) };
}

// src/inspector/host/book-files.ts
import * as worldInfo from "/scripts/world-info.js";
var hasBook = (book) => worldInfo.world_names?.includes(asFileName(book)) ?? false;
var otherBooksThan = (books) => worldInfo.world_names?.filter((name) => !books.map(asFileName).includes(name)) ?? [];
async function readBookFile(name) {
  return orLoadError(name, async () => {
    const response = await postToTavern("/api/worldinfo/get", { name });
    return response.ok ? await response.json() : null;
  });
}
async function orLoadError(name, load) {
  const book = await load().catch(() => null);
  if (!book)
    throw new Error(t`The book "${name}" could not be loaded. Check that SillyTavern's server is running.`);
  return book;
}
var converted = (book) => worldInfo.convertCharacterBook(readyToConvert(book));
function cachedBook(name) {
  const { worldInfoCache: cache } = worldInfo;
  return cache instanceof Map ? Map.prototype.get.call(cache, name) : void 0;
}
var isDamaged = (name) => misfiledIn(cachedBook(name) ?? {}).length > 0;
var markingDamage = (book) => isDamaged(book.world) ? { ...book, misnumbered: true } : book;

// src/inspector/host/read/book-record.ts
function recordBooks(seen, describeIt, settings, speaker, chatLength) {
  const links = BOOK_LINKS.map((link2) => [link2, seen.start?.books[link2] ?? []]);
  const loaded = /* @__PURE__ */ new Map();
  for (const entry of links.flatMap(([, entries2]) => entries2))
    loaded.set(hostKeyOf(entry), { entry, hasTwin: loaded.has(hostKeyOf(entry)) });
  const books = booksOf([
    ...links,
    ["extension", seen.entries.filter((entry) => !loaded.has(hostKeyOf(entry)))]
  ]);
  const readEntry = entryReader(describeIt, settings, speaker);
  const read2 = (source) => {
    const entry = readEntry(
      source,
      rankOf(books.get(source.world)?.attachedTo ?? "extension", settings)
    );
    const original = loaded.get(entry.slot);
    const ends = Object.entries(seen.effects.get(source) ?? {});
    const since = seen.stickySince.get(source);
    if (typeof original?.entry.content === "string" && !original.hasTwin) entry.text = original.entry.content;
    entry.effects = Object.fromEntries(ends.map(([effect, end]) => [effect, Number(end) - chatLength]));
    entry.stickyFor = since === void 0 ? void 0 : chatLength - Number(since);
    return entry;
  };
  const entries = seen.entries.map(read2);
  const gone = new Map(loaded);
  for (const { slot, disabled } of entries)
    if (!disabled || loaded.get(slot)?.entry.disable) gone.delete(slot);
  const removed = [...gone.values()].map(({ entry }) => entry);
  return {
    books: Array.from(books.values(), markingDamage),
    entries,
    removed: removed.map(read2),
    unreadable: entries.length ? [] : removed.filter(isUnreadable).map((entry) => refOf(describe(entry, "")))
  };
}

// src/inspector/host/read/macro-values.ts
function readMacroValues(context) {
  const { name1, characters, chatMetadata, extensionSettings, powerUserSettings, macros } = context;
  const nameOf2 = (member) => characters.flatMap(({ avatar, name }) => avatar === member ? name : []);
  return {
    user: name1,
    group: currentGroup(context)?.members?.flatMap(nameOf2).join(", "),
    local: { ...chatMetadata.variables },
    global: { ...extensionSettings.variables?.global },
    newEngine: !!powerUserSettings.experimental_macro_engine,
    // A macro that takes a list of arguments takes no block.
    commentsHideNoBlock: !!macros?.registry.getMacro("//")?.list,
    isMacro: macros?.registry.hasMacro.bind(macros.registry)
  };
}

// src/inspector/host/read/scan-watch.ts
import * as worldInfo2 from "/scripts/world-info.js";
var watched = /* @__PURE__ */ new WeakMap();
var latest;
var isWatched = (scan) => scan ? watched.has(scan.key) : !!latest;
function watchedScan(scan) {
  const start = latest?.hadPasses ? void 0 : latest?.start;
  return (scan && watched.get(scan.key)) ?? {
    start,
    entries: [],
    effects: /* @__PURE__ */ new Map(),
    stickySince: /* @__PURE__ */ new Map(),
    passes: []
  };
}
function watchScans() {
  let forced = [];
  before("WORLDINFO_ENTRIES_LOADED", (books) => {
    latest = isInspecting() ? { start: noteStart(books ?? {}), hadPasses: false } : void 0;
  });
  on("WORLDINFO_FORCE_ACTIVATE", (entries) => forced = isInspecting() ? [...forced, ...entries] : []);
  scanFinished.listen(() => forced = []);
  passDecided.listen((pass) => {
    const seen = watched.get(pass.activated.entries) ?? (latest && beginWatch(pass));
    seen?.passes.push({
      state: { ...pass.state },
      candidates: [...pass.new.all],
      contents: pass.new.all.map(({ content }) => content),
      successful: [...pass.new.successful],
      activated: [...pass.activated.entries.values()],
      afterListeners: [],
      forced,
      overflowed: pass.budget.overflowed,
      recursionDelay: pass.recursionDelay
    });
  });
  passSettled.listen(({ activated: { entries } }) => {
    const pass = watched.get(entries)?.passes.at(-1);
    if (pass) pass.afterListeners = [...entries.values()];
  });
}
function noteStart(books) {
  const context = getContext();
  const copies = (link2) => (books[`${link2}Lore`] ?? []).map((entry) => ({ ...entry }));
  return {
    books: {
      global: copies("global"),
      character: copies("character"),
      chat: copies("chat"),
      persona: copies("persona")
    },
    settings: worldInfo2.getWorldInfoSettings(),
    prompts: peekAtStoredPrompts(context),
    variables: {
      local: { ...context.chatMetadata.variables },
      global: { ...context.extensionSettings.variables?.global }
    }
  };
}
function beginWatch({ activated, sortedEntries = [], timedEffects }) {
  const seen = {
    start: latest?.start,
    entries: [...sortedEntries],
    effects: /* @__PURE__ */ new Map(),
    stickySince: /* @__PURE__ */ new Map(),
    passes: []
  };
  for (const entry of sortedEntries) {
    if (!timedEffects || !(entry.sticky || entry.cooldown || entry.delay)) continue;
    const endOf = (effect) => effect === "delay" ? entry.delay : timedEffects.getEffectMetadata(effect, entry)?.end;
    const active = ["sticky", "cooldown", "delay"].filter(
      (effect) => timedEffects.isEffectActive(effect, entry)
    );
    if (active.includes("sticky"))
      seen.stickySince.set(entry, timedEffects.getEffectMetadata("sticky", entry)?.start);
    seen.effects.set(entry, Object.fromEntries(active.map((effect) => [effect, endOf(effect)])));
  }
  if (latest) latest.hadPasses = true;
  watched.set(activated.entries, seen);
  return seen;
}

// src/inspector/host/read/scan-record.ts
import * as worldInfo3 from "/scripts/world-info.js";
var RECURSION = 2;
var MIN_ACTIVATIONS = 3;
var TRIGGERS = ["continue", "impersonate", "swipe", "regenerate", "quiet"];
function recordScan(context, scan, type, messages) {
  const seen = watchedScan(scan);
  const settings = seen.start?.settings ?? worldInfo3.getWorldInfoSettings();
  const { prompts = [], variables = { local: {}, global: {} } } = seen.start ?? {};
  const speaker = speakerFrom(currentCharacter(context), context);
  const budget = {
    budget: scan?.budget ?? null,
    budgetSetBy: !scan ? null : scan.budget === settings.world_info_budget_cap ? "cap" : "context"
  };
  const now = {
    ...budget,
    ...recordChat(context, messages, settings.world_info_include_names),
    generationType: TRIGGERS.includes(type) ? type : "normal",
    ...scanSettingsOf(settings, promptSize()),
    replyRoom: replyRoom(context),
    macros: {
      ...readMacroValues(context),
      char: context.name2,
      ...variables,
      // SillyTavern passes over a message whose next swipe is being written.
      last: lastMessagesOf(context.chat, context.chat.length - Number(type === "swipe"))
    },
    readRegex: worldInfo3.parseRegexFromString
  };
  const { length } = messages;
  const activated = lazily(
    () => new Map(Array.from(scan?.key.values() ?? [], (entry) => [hostKeyOf(entry), entry]))
  );
  const withTwin = (lore, describeIt) => {
    const twin = describeIt(activated().get(hostKeyOf(lore)) ?? {}, "").twin;
    return twin ? { ...lore, twin } : lore;
  };
  const record = (describeIt) => ({
    ...now,
    ...recordBooks(seen, describeIt, settings, speaker, length),
    passes: readPasses(seen.passes, describeIt, settings),
    built: scan?.built.map((lore) => withTwin(lore, describeIt)) ?? [],
    prompts: promptsAmong(prompts),
    unedited: seen.start && uneditedEntries.bind(void 0, seen.start.books, settings, speaker)
  });
  return { ...budget, record: lazily(() => record(describerFor(seen.entries))) };
}
var uneditedEntries = (...args) => readBooks(...args).entries;
function readPasses(passes, describeIt, settings) {
  const described = /* @__PURE__ */ new Map();
  const keyed = (entry) => {
    let known2 = described.get(entry);
    if (!known2) {
      const lore = describeIt(entry, entry.content);
      described.set(entry, known2 = [keyOf(lore), lore]);
    }
    return known2;
  };
  let depth = settings.world_info_depth;
  return passes.map((pass, index) => {
    const { state, overflowed } = pass;
    const previous = passes[index - 1];
    if (previous?.state.next === MIN_ACTIVATIONS) depth++;
    const activated = new Set(pass.activated);
    const successful = new Set(pass.successful);
    const uids = lazily(() => new Set(pass.activated.map(hostKeyOf)));
    const resultOf = (entry) => {
      if (activated.has(entry)) return "activated";
      if (!successful.has(entry)) return "probability";
      return uids().has(hostKeyOf(entry)) ? "same-uid" : overflowed ? "budget" : "unknown";
    };
    const candidates = pass.candidates.map((entry, at) => [
      keyed(entry)[0],
      {
        lore: describeIt(entry, pass.contents[at]),
        result: resultOf(entry),
        hasLostRoll: !successful.has(entry),
        preventsRecursion: !!entry.preventRecursion
      }
    ]);
    return {
      kind: state.current === RECURSION ? "recursion" : state.current === MIN_ACTIVATIONS ? "deeper" : "first",
      depth,
      recursionLevel: previous?.recursionDelay?.currentLevel ?? 0,
      forced: new Set(pass.forced.map((entry) => keyed(entry)[0])),
      candidates: new Map(candidates),
      active: new Map(pass.afterListeners.map(keyed)),
      goesOn: !!state.next,
      budgetUsedUp: overflowed
    };
  });
}
var promptsAmong = (stored) => stored.filter(({ key, scan }) => scan || key === NOTE || !(holdsLore(key) || isCharacterNote(key))).map(({ key, text, scan }) => {
  const field = key === NOTE ? "note" : isCharacterNote(key) ? "character-note" : key;
  return { field, text: text(), scanned: scan };
});
var speakerFrom = (character, { tagMap }) => character && { file: fileOf(character), tags: [...tagMap[character.avatar] ?? []] };

// src/inspector/host/read/requests.ts
var requestRecorded = channel();
function recordRequests() {
  const unsent = /* @__PURE__ */ new WeakMap();
  loreStored.listen((generation) => {
    const { kind, type, scan, messages, hasLoadedBooks } = generation;
    if (kind === "dry" || !messages || !hasLoadedBooks || !isWatched(scan)) return;
    const context = getContext();
    const { record, ...budget } = recordScan(context, scan, type, messages);
    const message = messageWrittenBy(type, context);
    const { gen_finished, mes } = context.chat.at(-1) ?? {};
    unsent.set(generation, {
      continued: type === "continue" ? { gen_finished, mes } : void 0,
      chat: chatKey(context),
      facts: { type, speaker: speakerOf(type, context), message, ...budget },
      wrapped: scan?.wrapped ?? isWrapping(),
      member: context.name2,
      scan: record,
      setup: readPromptSetup(context, generation),
      texts: readChatTexts(context, messages, type)
    });
  });
  promptBuilt.listen((generation, prompt) => {
    const known2 = unsent.get(generation);
    if (!known2) return;
    known2.prompt = prompt;
    known2.storedInChat = peekAtStoredPrompts(getContext()).filter(
      ({ key }) => isAtDepth(key) || key === NOTE
    );
  });
  requestLeft.listen((generation, request, departure) => {
    const known2 = unsent.get(generation);
    if (!known2) return;
    const {
      chat,
      facts,
      continued,
      wrapped,
      member,
      scan,
      setup,
      texts,
      prompt = [],
      storedInChat = []
    } = known2;
    const modelSawTags = !departure.stripper;
    const record = lazily(() => ({
      wrapped,
      member,
      request,
      modelSawTags,
      scan: scan(),
      setup: setup(),
      chat: texts,
      otherScans: generation.otherScans.map(({ built }) => built),
      draft: generation.draft ?? prompt,
      storedInChat: storedInChat.map(({ text }) => text())
    }));
    const time = (/* @__PURE__ */ new Date()).toISOString();
    requestRecorded.send({
      chat,
      facts: { time, ...facts, outcome: "pending" },
      departure,
      continued,
      record
    });
  });
}

// src/inspector/scan/keys/regex-jobs.ts
function runJob(regex3, { task, pieces }) {
  if (task === "replace") {
    const text = pieces[0]?.text ?? "";
    regex3.lastIndex = 0;
    const matches = regex3.global ? [...text.matchAll(regex3)] : [regex3.exec(text)].filter((match) => !!match);
    return matches.map((match) => ({
      piece: 0,
      start: match.index,
      end: match.index + match[0].length,
      groups: { ...Object.fromEntries(match.entries()), ...match.groups }
    }));
  }
  const parts = pieces.map(
    ({ text, joinsPrevious }, at) => `${at ? "\n" : ""}${joinsPrevious ? "" : ""}${text}`
  );
  const inFirst = (count) => {
    regex3.lastIndex = 0;
    const match = regex3.exec(parts.slice(0, count).join(""));
    if (!match) return void 0;
    let piece = 0;
    let offset = match.index;
    while (piece < count - 1 && offset >= (parts[piece]?.length ?? 0)) offset -= parts[piece++]?.length ?? 0;
    const length = pieces[piece]?.text.length ?? 0;
    const start = offset - ((parts[piece]?.length ?? 0) - length);
    return { piece, start: Math.max(0, start), end: Math.max(0, Math.min(start + match[0].length, length)) };
  };
  if (task === "first") {
    const hit2 = inFirst(pieces.length);
    if (!hit2 || hit2.end > hit2.start) return hit2 ? [hit2] : [];
  }
  let tooFew = 0;
  let enough = 1;
  while (!inFirst(enough)) {
    if (enough >= pieces.length) return [];
    tooFew = enough;
    enough = Math.min(2 * enough, pieces.length);
  }
  while (enough - tooFew > 1) {
    const middle = tooFew + enough >> 1;
    if (inFirst(middle)) enough = middle;
    else tooFew = middle;
  }
  const hit = inFirst(enough);
  return [hit?.piece === enough - 1 ? hit : { piece: enough - 1, start: 0, end: 0 }];
}
var RegexAnswers = class {
  open = /* @__PURE__ */ new Map();
  known = /* @__PURE__ */ new Map();
  tooSlow = /* @__PURE__ */ new Set();
  /** One object for each text, which is then copied to the worker only once. */
  pieces = [0, 1].map(() => /* @__PURE__ */ new Map());
  pieceCount = 0;
  get givenUp() {
    return [...this.tooSlow];
  }
  ask(regex3, { task, pieces: given }) {
    const name = String(regex3);
    const pieces = given.map((piece) => this.shared(piece));
    const key = `${task} ${pieces.map(({ id }) => id).join()} ${name}`;
    const known2 = this.known.get(key) ?? (this.tooSlow.has(name) ? "too-slow" : void 0);
    if (known2) return known2;
    const batch = this.open.get(name) ?? { regex: regex3, jobs: /* @__PURE__ */ new Map() };
    this.open.set(name, batch);
    batch.jobs.set(key, { task, pieces });
    return [];
  }
  async answer(run2) {
    const batches = [...this.open.values()];
    if (!batches.length) return;
    const results = await run2(batches.map(({ regex: regex3, jobs }) => ({ regex: regex3, jobs: [...jobs.values()] })));
    batches.forEach(({ regex: regex3, jobs }, at) => {
      if (!results[at]) this.tooSlow.add(String(regex3));
      [...jobs.keys()].forEach((key, job) => this.known.set(key, results[at]?.[job] ?? "too-slow"));
    });
  }
  shared({ text, joinsPrevious = false }) {
    const pieces = this.pieces[Number(joinsPrevious)];
    const piece = pieces?.get(text) ?? { text, joinsPrevious, id: this.pieceCount++ };
    pieces?.set(text, piece);
    return piece;
  }
};
var escapeRegex = (text) => text.replace(/[$(-+./?[-^{-}]/g, "\\$&");

// src/inspector/scan/budget.ts
function budgetOf({ percent, context, cap }) {
  const share = Math.round(percent * context / 100) || 1;
  return cap > 0 ? Math.min(share, cap) : share;
}
function shareFor(tokens, share) {
  const percent = Math.max(share.percent, Math.ceil(100 * (tokens - 0.5) / share.context));
  const cap = share.cap > 0 && share.cap < tokens ? 10 * Math.ceil(tokens / 10) : share.cap;
  return { ...share, percent, cap };
}
var Ledger = class {
  constructor(weigh) {
    this.weigh = weigh;
  }
  weigh;
  earlier = [];
  current = [];
  earlierWeight = 0;
  currentWeight = 0;
  /** The sum of the entries' own weights. */
  get weight() {
    return this.earlierWeight + this.currentWeight;
  }
  add(entry) {
    this.current.push(entry);
    this.currentWeight += this.weigh(entry.content);
  }
  /** `kept` are the entries of the pass whose text goes on to recursion. */
  endPass(kept2) {
    this.earlier = [...kept2, ...this.earlier];
    for (const { content } of kept2) this.earlierWeight += this.weigh(content);
    this.current = [];
    this.currentWeight = 0;
  }
};
var joined = (entries) => entries.map(({ content }) => `${content}
`).join("");
function tallyOf({ passes, entries }) {
  const constants = new Set(entries.filter(isConstant).map(({ id }) => id));
  const budgeted = ({ lore }) => ({
    ...refOf(lore),
    content: lore.content,
    ...constants.has(keyOf(lore)) && { constant: true }
  });
  const ledger = new Ledger((text) => text.length);
  let fullest = { earlier: [], current: [] };
  let most = 0;
  for (const pass of passes) {
    const counted = [...pass.candidates.values()].filter(({ hasLostRoll }) => !hasLostRoll);
    for (const candidate of counted) {
      if (candidate.result === "budget")
        return { earlier: ledger.earlier, current: ledger.current, stopper: budgeted(candidate) };
      ledger.add(budgeted(candidate));
    }
    if (counted.length && ledger.weight > most) {
      fullest = { earlier: ledger.earlier, current: ledger.current };
      most = ledger.weight;
    }
    ledger.endPass(counted.filter(({ preventsRecursion }) => !preventsRecursion).map(budgeted));
  }
  return fullest;
}
async function budgetUseOf({ earlier, current, stopper }, count) {
  const constants = (list) => list.filter(({ constant }) => constant);
  const lists = [
    earlier,
    current,
    constants(earlier),
    constants(current),
    stopper ? [...current, stopper] : []
  ];
  const texts = lists.map(joined);
  const distinct = [...new Set(texts)];
  const counts = await count(distinct);
  if (counts.includes(null)) return null;
  const [before2 = 0, now = 0, constantBefore = 0, constantNow = 0, withStopper = 0] = texts.map(
    (text) => counts[distinct.indexOf(text)] ?? 0
  );
  return {
    used: before2 + now,
    constant: constantBefore + constantNow,
    stoppedAt: stopper ? { ...refOf(stopper), tokens: withStopper - now } : null
  };
}

// src/inspector/scan/token-counts.ts
var SAMPLE = 12;
var TokenCounts = class {
  /** The texts that have been asked for, and not yet counted. */
  open = /* @__PURE__ */ new Set();
  known = /* @__PURE__ */ new Map([["", 0]]);
  isGuessing = false;
  frame = 0;
  /** What joining adds to the sum of two texts' counts, on average. */
  joint;
  perCharacter = 0.3;
  beginRun() {
    this.open.clear();
    this.isGuessing = false;
  }
  /** The tokens of an entry's text alone. */
  of(text) {
    return text ? Math.max(1, this.count(text) - this.frame) : 0;
  }
  /** Estimates a text that is not worth a call to the tokenizer, by the texts that have been counted. */
  guess(text) {
    return Math.ceil(text.length * this.perCharacter);
  }
  ledger() {
    return new Ledger((text) => text ? this.count(text) + (this.joint ?? 0) : 0);
  }
  /** What SillyTavern would count, give or take `marginOf`. */
  estimate({ weight, earlier }) {
    return weight - (this.joint ?? 0) * (earlier.length ? 2 : 1);
  }
  marginOf({ earlier, current }) {
    return earlier.length + current.length + 3;
  }
  /** Whether the entry that was added last is one too many. */
  reaches(ledger, budget) {
    const estimate = this.estimate(ledger);
    if (this.isGuessing || Math.abs(estimate - budget) > this.marginOf(ledger)) return estimate >= budget;
    const texts = [joined(ledger.earlier), joined(ledger.current)];
    const missing = texts.filter((text) => !this.known.has(text));
    for (const text of missing) this.open.add(text);
    return (missing.length ? estimate : texts.reduce((sum, text) => sum + this.count(text), 0)) >= budget;
  }
  async answer(count) {
    const texts = [...this.open];
    if (!texts.length) return;
    const sample = [...texts.slice(0, SAMPLE), ...texts.slice(0, 1)].map((content) => ({ content }));
    const { counts, frame } = await count(this.joint === void 0 ? [...texts, joined(sample)] : texts);
    texts.forEach((text, at) => this.known.set(text, counts[at] ?? 0));
    if (this.joint !== void 0) return;
    const together = counts.at(-1) ?? 0;
    const apart = sample.reduce((sum, { content }) => sum + this.count(content), 0);
    this.frame = frame;
    this.joint = (together - apart) / (sample.length - 1);
    this.perCharacter = together / joined(sample).length;
  }
  count(text) {
    const known2 = this.known.get(text);
    if (known2 !== void 0) return known2;
    this.open.add(text);
    this.isGuessing = true;
    return this.guess(text);
  }
};

// src/inspector/scan/answers.ts
var Answers = class {
  constructor(sources) {
    this.sources = sources;
  }
  sources;
  regexes = new RegexAnswers();
  tokens = new TokenCounts();
  queue = Promise.resolve();
  /** The result of `work`, if it needs nothing but what is known already. */
  attempt(work) {
    this.beginRun();
    const result = work();
    return this.hasQuestions ? void 0 : result;
  }
  /** `work` must change nothing, since it runs several times. Calls take turns, so that their questions don't mix. */
  settle(work) {
    const settled = this.queue.then(async () => {
      for (; ; ) {
        this.beginRun();
        const running = work();
        const result = running instanceof Promise ? await running : running;
        if (!this.hasQuestions) return result;
        if (this.regexes.open.size) await this.regexes.answer(this.sources.runRegexes);
        else await this.tokens.answer(this.sources.countTexts);
      }
    });
    this.queue = settled.catch(() => void 0);
    return settled;
  }
  beginRun() {
    this.regexes.open.clear();
    this.tokens.beginRun();
  }
  get hasQuestions() {
    return this.regexes.open.size + this.tokens.open.size > 0;
  }
};

// src/inspector/host/regex-worker.ts
var PATIENCE = 500;
var PER_JOB = 5;
var SOURCE = `const runJob = ${String(runJob)};
onmessage = ({ data }) => {
  postMessage([]);
  for (const { regex, jobs } of data) postMessage(jobs.map((job) => runJob(regex, job)));
};`;
var workerUrl = lazily(() => URL.createObjectURL(new Blob([SOURCE], { type: "text/javascript" })));
var runInWorker = async (batches) => {
  const results = [];
  while (results.length < batches.length)
    results.push(...await runUntilStuck(batches.slice(results.length)));
  return results;
};
function runUntilStuck(batches) {
  const worker = new Worker(workerUrl());
  const messages = [];
  let timer;
  return new Promise((resolve) => {
    const finish = (...last2) => {
      clearTimeout(timer);
      worker.terminate();
      resolve([...messages.slice(1), ...last2]);
    };
    worker.onerror = () => finish(null);
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      const next = batches[messages.push(data) - 1];
      const giveUpSoon = () => timer = setTimeout(() => finish(null), 50);
      if (next) timer = setTimeout(giveUpSoon, PATIENCE + PER_JOB * next.jobs.length);
      else finish();
    };
    worker.postMessage(batches);
  });
}

// src/inspector/host/sources.ts
var TokenizerFailed = class extends Error {
};
var countTexts = async (texts) => {
  const frame = await messageFrame();
  const counts = frame === null ? [] : (await countAsScanDoes(texts)).filter((count) => count !== null);
  if (frame !== null && counts.length === texts.length) return { counts, frame };
  throw new TokenizerFailed(
    t`SillyTavern's tokenizer failed, so the budget can't be worked out. Check the connection to SillyTavern and to the model.`
  );
};
var newAnswers = () => new Answers({ runRegexes: runInWorker, countTexts });

// src/inspector/host/count-report.ts
async function fillInTokens({ body, tally }, budget) {
  const uncounted = body.entries.filter(({ tokens }) => tokens === null);
  const counts = await countTokens(uncounted.map(({ content }) => content));
  uncounted.forEach((entry, index) => entry.tokens = counts[index] ?? null);
  if (budget !== null && !counts.includes(null)) body.budgetUse ??= await budgetUseOf(tally, countAsScanDoes);
}

// src/inspector/report/why/losses.ts
function lossesIn({ passes, entries, built }) {
  const known2 = new Map(entries.map((entry) => [entry.id, entry]));
  const lost = /* @__PURE__ */ new Map();
  passes.forEach((pass, index) => {
    const whyLate = lateness(pass, index, known2);
    for (const [key, candidate] of pass.candidates) {
      const { lore } = candidate;
      const neverRolls = candidate.result === "budget" && (known2.get(key)?.probability ?? 100) <= 0;
      const result = neverRolls ? "probability" : candidate.result;
      const late = whyLate(key);
      if (result === "budget" && lost.get(key)?.reason !== "budget")
        lost.set(key, { ...lore, reason: result, ...late });
      else if (result !== "budget" && result !== "activated") lost.set(key, { ...lore, reason: result });
      else if (result === "activated") lost.set(key, { ...lore, reason: "removed-by-extension" });
    }
    for (const [key, lore] of pass.active) lost.set(key, { ...lore, reason: "removed-by-extension" });
  });
  for (const entry of built) lost.delete(keyOf(entry));
  return [...lost.values()];
}
function lateness(pass, index, known2) {
  let first;
  let queueJumped = false;
  return (key) => {
    const entry = known2.get(key);
    if (index > 0) return { cause: "later-pass" };
    queueJumped ||= !entry || entry.effects.sticky !== void 0 || pass.forced.has(key);
    first ??= entry;
    if (queueJumped || !entry || !first || first === entry) return {};
    return first.rank < entry.rank ? { cause: "other-book", place: first.lore.world } : { cause: "order" };
  };
}

// src/inspector/report/evidence/words.ts
var isTemplate = (text) => /\{[{0]|<(%|(user|bot|char|group)\w*>)/i.test(text);
var squeeze = (text) => text.replaceAll("\r", "").replace(/\s\s+|[^\S \n]/g, (run2) => run2.includes("\n") ? "\n" : " ").trim();
function wordsOf(text, speakers) {
  const bare2 = mayHoldTags(text) ? strip(text) : text;
  return squeeze(
    bare2.includes(":") ? speakers.reduce((rest, name) => rest.replaceAll(`${name}:`, ""), bare2) : bare2
  );
}
var GAP = "\0";
var joinedWordsOf = (texts, speakers) => texts.map((text) => wordsOf(text, speakers)).join(GAP);
var SHORTEST = 8;
var DISTINCT = 40;
var OWN_TEXT = 20;
function isOnItsOwn(words, places, text) {
  const isEdge = (at) => `
${GAP}`.includes(text.charAt(at));
  return places.some(
    (at) => words.length >= OWN_TEXT || words.length >= SHORTEST && isEdge(at - 1) && isEdge(at + words.length)
  );
}
var wasEdited = ({ draft: draft2, request }) => draft2.length !== request.length || draft2.some((text, index) => text !== request[index]?.text);
var bytesOf = (texts) => new TextEncoder().encode(texts.join("")).length;
var requestWordsOf = onceForEach(
  ({ request, setup }) => joinedWordsOf(textsOf(request), setup.speakers)
);
var draftWordsOf = onceForEach(
  ({ draft: draft2, setup }) => joinedWordsOf(draft2, setup.speakers)
);
var withNames = (text, [user = "", char = ""]) => text.replace(/\{\{(?:(user)|char)\}\}/gi, (_, isUser) => isUser ? user : char);
var otherWordsIn = ({ otherTexts, speakers }) => otherTexts.map((text) => wordsOf(withNames(text, speakers), speakers));
function piecesOf({ content, position }, speakers) {
  const texts = isExample(position) ? splitExample(content, speakers).map((turn) => turn.text) : [content];
  return texts.map(squeeze).filter(Boolean);
}
function blocksOf(entry) {
  if (!isExample(entry.position)) return [entry];
  return entry.content.split(/<START>/i).map((content) => ({ ...entry, content }));
}

// src/inspector/report/evidence/by-tags.ts
function findByTags(entries, prompt, quotations, speakers) {
  const pairs = groupByLabel(prompt);
  const whole = quotations.length ? squeeze(prompt.join("\n")) : "";
  const quoted2 = groupByLabel(quotations.filter((text) => whole.includes(squeeze(text))));
  const namesakes = /* @__PURE__ */ new Map();
  for (const entry of entries) append(namesakes, labelOf(entry), entry);
  const sightings = /* @__PURE__ */ new Map();
  for (const [label, group] of namesakes) {
    const free = pairs.get(label) ?? [];
    const echoes = (quoted2.get(label) ?? []).map((pair) => squeeze(pair.content));
    for (const echo of echoes) take(free, (pair) => squeeze(pair.content) === echo);
    for (const entry of group) {
      const pieces = piecesOf(entry, speakers);
      const taken = pieces.flatMap(
        (piece) => take(free, (pair) => inBook(pair, entry) && squeeze(pair.content) === piece)
      );
      const partial = taken.length + free.length < pieces.length;
      if (taken[0])
        sightings.set(entry, { offset: taken[0].start, content: entry.content, ...partial && { partial } });
    }
    for (const entry of group.filter((each) => !sightings.has(each))) {
      const [pair] = take(free, (each) => {
        const text = squeeze(each.content);
        const repeat = group.some((other) => squeeze(other.content) === text);
        return inBook(each, entry) && text !== "" && !repeat;
      });
      if (!pair) {
        if (take(free, (each) => inBook(each, entry) && !each.content.trim()).length)
          sightings.set(entry, "emptied");
        continue;
      }
      const content = isExample(entry.position) ? entry.content : pair.content;
      sightings.set(entry, { offset: pair.start, content });
    }
  }
  return sightings;
}
var labelOf = ({ uid, name }) => `${uid}
${name}`;
var inBook = ({ attributes }, { world }) => (attributes.world ?? world) === world;
function groupByLabel(texts) {
  const groups = /* @__PURE__ */ new Map();
  for (const pair of parse(texts.join("\n")).entries) append(groups, labelOf(pair), pair);
  return groups;
}
function take(pairs, fits) {
  const index = pairs.findIndex(fits);
  return index === -1 ? [] : pairs.splice(index, 1);
}

// src/inspector/report/evidence/by-words.ts
var WordSearch = class {
  /**
   * `text` holds the prompt's words, and `unedited` those that it had before extensions changed it. A text that stood
   * there may have left words behind.
   */
  constructor(entries, isBlocked, text, unedited, { speakers, messages, otherTexts, boilerplate }) {
    this.isBlocked = isBlocked;
    this.text = text;
    const words = (text2) => wordsOf(text2, speakers);
    this.boilerplate = [...speakers, ...boilerplate].map((text2) => words(withNames(text2, speakers))).join(GAP);
    const rivals = /* @__PURE__ */ new Map();
    const addRival = (text2, kind) => {
      const rival = rivals.get(text2) ?? { words: text2, placed: 0, blocked: 0, template: isTemplate(text2) };
      rival[kind]++;
      rivals.set(text2, rival);
    };
    for (const entry of entries) {
      const blocks = blocksOf(entry).map((block2) => piecesOf(block2, speakers).map(words).filter(Boolean));
      this.blocks.set(
        entry,
        blocks.filter((pieces) => pieces.length)
      );
      for (const piece of blocks.flat()) addRival(piece, isBlocked(entry) ? "blocked" : "placed");
    }
    const sought = [...this.blocks.values()].flat(2).flatMap((piece) => [piece, ...piece.split("\n")]);
    for (const text2 of [...messages, ...otherTexts]) addRival(words(withNames(text2, speakers)), "placed");
    const needles = new Needles(sought);
    this.places = needles.findIn(this.text);
    const involved = [];
    for (const rival of rivals.values()) {
      const found = needles.findIn(rival.words);
      for (const [needle, offsets] of found) append(this.holders, needle, { rival, offsets });
      if (found.size) involved.push(rival.words);
    }
    const copies = lazily(() => {
      const wholeTexts = new Needles(involved);
      return [text, unedited].map((prompt) => wholeTexts.findIn(prompt));
    });
    this.copiesInPrompt = (rival) => Math.max(...copies().map((found) => found.get(rival.words)?.length ?? 0));
  }
  isBlocked;
  text;
  boilerplate;
  /** The pieces of each entry, block by block. */
  blocks = /* @__PURE__ */ new Map();
  /** Where each piece, and each of its lines, stands in the prompt. */
  places;
  /** For each piece and line, the texts that hold it, and where. */
  holders = /* @__PURE__ */ new Map();
  copiesInPrompt;
  claimed = /* @__PURE__ */ new Set();
  find(entry) {
    const blocks = this.blocks.get(entry) ?? [];
    const missing = blocks.filter((pieces) => pieces.some((piece) => !this.places.has(piece)));
    const shown = blocks.flat().find((piece) => this.places.has(piece) && this.onlyEntryExplains(piece, entry));
    if (shown) return missing.length ? "unclear" : { offset: this.claim(shown), content: entry.content };
    return blocks.length && missing.length === blocks.length ? "absent" : "unclear";
  }
  /** Where an entry's words first stand, whoever brought them. */
  offsetOf(entry) {
    const piece = this.blocks.get(entry)?.flat().find((each) => this.places.has(each));
    return piece === void 0 ? void 0 : this.claim(piece);
  }
  /** Goes by lines, since SillyTavern joins texts with newlines, and two of them could spell a longer piece. */
  onlyEntryExplains(piece, entry) {
    const own = this.blocks.get(entry)?.flat() ?? [];
    const holdersOf = (line) => this.holders.get(line) ?? [];
    const copiesOf = (rival) => {
      const others = rival.placed + (this.isBlocked(entry) ? rival.blocked : 0) - own.filter((each) => each === rival.words).length;
      if (!others || own.some((each) => each.includes(rival.words))) return others;
      return Math.max(this.copiesInPrompt(rival), rival.template ? others : 0);
    };
    return piece.split("\n").sort((a, b) => holdersOf(a).length - holdersOf(b).length).some((line) => {
      const explained = holdersOf(line).reduce(
        (sum, { rival, offsets }) => sum + offsets.length * copiesOf(rival),
        0
      );
      return (this.places.get(line)?.length ?? 0) > explained && !this.boilerplate.includes(line);
    });
  }
  /** Returns the place of an entry's piece: one that is neither part of a longer text nor taken by another entry. */
  claim(piece) {
    const places = this.places.get(piece) ?? [];
    const inLongerText = (at) => !!this.holders.get(piece)?.some(
      ({ rival: { words }, offsets }) => words !== piece && offsets.some((inner) => this.text.startsWith(words, at - inner))
    );
    const offset = places.find((at) => !this.claimed.has(at) && !inLongerText(at)) ?? places[0] ?? 0;
    this.claimed.add(offset);
    return offset;
  }
};

// src/inspector/report/obstacles.ts
function obstaclesIn(setup, built) {
  const { speakers, slotsOff, unusedPrompts } = setup;
  const hasTurns = ({ position, content }) => isExample(position) && hasSpeaker(content, speakers);
  const needsSpeaker = setup.examplesNeedSpeaker || setup.formatsExamples && built.some(hasTurns);
  let isRead;
  function whyUnread2(outlet) {
    if (outlet !== outlet.trim()) return { reason: "outlet-unused", cause: "spaces" };
    isRead ??= outletsReadBy([...setup.outletReaders, ...setup.messages]);
    if (isRead(outlet)) return void 0;
    const unused = unusedPrompts.find(({ text }) => outletsReadBy([text])(outlet));
    return { reason: "outlet-unused", ...unused && { cause: unused.cause, place: unused.place } };
  }
  return (entry) => {
    const { position, outlet } = entry;
    if (position === "unknown") return { reason: "unknown" };
    if (isInNote(position) && !setup.noteDue) return { reason: "note-off" };
    if (slotsOff[position]) return { reason: "slot-off", ...slotsOff[position] };
    if (position === "outlet") return outlet ? whyUnread2(outlet) : { reason: "outlet-unnamed" };
    if (!isExample(position)) return void 0;
    if (setup.examplesOff) return { reason: "example-dropped", cause: "examples-off" };
    if (needsSpeaker && !speaks(entry, speakers)) {
      return { reason: "example-dropped", cause: "no-speaker" };
    }
    return piecesOf(entry, speakers).length ? void 0 : { reason: "unknown" };
  };
}
function absencesIn(setup, built) {
  const obstacleFor = obstaclesIn(setup, built);
  return (entry) => entry.emptiedBy ? { reason: "empty" } : obstacleFor(entry);
}
function speaks(entry, speakers) {
  return blocksOf(entry).some(
    (block2) => hasSpeaker(block2.content, speakers) && piecesOf(block2, speakers).length
  );
}
function outletsReadBy(texts) {
  const names = texts.filter((text) => text.includes("{{")).flatMap((text) => [...text.matchAll(/\{\{\s*outlet[\s:]+([^}]*)/gi)]).map(([, name = ""]) => name.trim());
  const computed = names.some((name) => name.includes("{{"));
  return (outlet) => computed || names.includes(outlet);
}
var depthInChat = ({ position, depth }, { noteDepth, slotsInChat }) => isInNote(position) ? noteDepth : depth ?? slotsInChat[position]?.depth;
function reroutingIn({ slotsInChat, asUser, speakers }, request = []) {
  const isSystem = ({ role }) => role.startsWith("system");
  const firstOther = Math.max(
    0,
    request.findIndex((message) => !isSystem(message))
  );
  const turned = asUser?.which === "all" ? request.filter(({ role }) => role !== "user") : request.slice(firstOther).filter(isSystem);
  const text = lazily(() => wordsOf(textsOf(turned).join("\n"), speakers));
  return (entry) => {
    const isTurned = asUser && (entry.role ?? "system") !== "user" && piecesOf(entry, speakers).some((piece) => text().includes(wordsOf(piece, speakers)));
    const wentTo = { ...slotsInChat[entry.position], ...isTurned && { turnedBy: asUser.by } };
    return Object.keys(wentTo).length ? { wentTo } : {};
  };
}

// src/inspector/report/chat/placement.ts
var ENOUGH_MISSES = 2;
function placementOf(messages, placesOf, timesInOthers, distinct) {
  const placement = { oldest: void 0, newestCut: -1 };
  const placesLeft = /* @__PURE__ */ new Map();
  let misses = 0;
  for (let index = messages.length - 1; index >= 0 && misses < ENOUGH_MISSES; index--) {
    const { needle = "", mayVanish = false } = messages[index] ?? {};
    if (!needle) continue;
    const places = placesOf(needle);
    const lastStart2 = (placement.oldest?.offset ?? Infinity) - needle.length;
    let left2 = placesLeft.get(needle) ?? places.length;
    while (left2 > 0 && (places[left2 - 1] ?? 0) > lastStart2) left2--;
    placesLeft.set(needle, left2);
    if (!left2 && !mayVanish) {
      if (!misses++) placement.newestCut = index;
    } else if (left2 > timesInOthers(needle) && (!misses || needle.length >= distinct)) {
      Object.assign(placement, { oldest: { index, offset: places[left2 - 1] ?? 0 }, newestCut: -1 });
      misses = 0;
    }
  }
  return placement;
}

// src/inspector/report/chat/states.ts
var MACRO = /\{\{[^{}]*\}\}:?|\{\{|\}\}:?|<(?:user|bot|char|group)\w*>:?/i;
var unescaped = (text) => text.includes("\\") ? text.replace(/\\([{}])/g, "$1") : text;
function read({ stored, given = "", isToolCall }, speakers) {
  const piecesOf2 = (text) => unescaped(wordsOf(text, speakers)).split(MACRO).flatMap((piece) => piece.trim() || []);
  const own = piecesOf2(stored);
  const pieces = given === stored ? own : piecesOf2(given);
  const needle = pieces.reduce((longest, piece) => piece.length > longest.length ? piece : longest, "");
  return { stored: own, given: pieces, needle, mayVanish: isToolCall || given.includes("{{") };
}
var chatStatesIn = onceForEach(decide);
function decide(record) {
  const { chat, setup, scan } = record;
  const words = (texts) => joinedWordsOf(texts, setup.speakers);
  const messages = chat.messages.map((message) => read(message, setup.speakers));
  const needles = new Needles(
    messages.flatMap(({ stored, given }) => stored === given ? stored : [...stored, ...given])
  );
  const placesIn = (text) => {
    const found = needles.findIn(text);
    return (piece) => found.get(piece) ?? [];
  };
  const request = unescaped(requestWordsOf(record));
  const draft2 = wasEdited(record) ? unescaped(draftWordsOf(record)) : request;
  const inRequest = placesIn(request);
  const inDraft = draft2 === request ? inRequest : placesIn(draft2);
  const frames = setup.boilerplate.filter((text) => text.trim() && draft2.includes(words([text])));
  const lore = scan.built.map(({ content }) => content);
  const inOthers = placesIn(
    unescaped([...otherWordsIn(setup), words([...frames, ...lore, ...chat.added])].join(GAP))
  );
  const { oldest, newestCut } = placementOf(messages, inDraft, (needle) => inOthers(needle).length, OWN_TEXT);
  const placedFrom = oldest?.index ?? messages.length;
  const inPlaced = lazily(
    () => placesIn(
      messages.slice(placedFrom).flatMap(({ given }) => given).join(GAP)
    )
  );
  const standsElsewhere = (pieces) => pieces.every((piece) => inRequest(piece).length && inRequest(piece).length > inPlaced()(piece).length) && pieces.some((piece) => isOnItsOwn(piece, inRequest(piece), request));
  const mayBeFull = newestCut >= 0 && (!setup.slotsOff.depth || setup.slotsOff.depth.cause === "skipped") && bytesOf([...record.draft, chat.messages[newestCut]?.given ?? ""]) >= scan.share.context;
  function stateOf({ stored, given, needle, mayVanish }, index) {
    const isAltered = stored !== given && !stored.every((piece) => given.some((each) => each.includes(piece)));
    if (index >= placedFrom && needle && !isAltered && inDraft(needle).length)
      return afterEdits(given, "sent");
    if (standsElsewhere(stored)) return ["sent", true];
    if (chat.messages[index]?.isHidden) return ["hidden"];
    if (isAltered && standsElsewhere(given)) return ["changed", true];
    if (index <= newestCut) return [mayBeFull ? "cut" : "unknown"];
    const isMoved = chat.messages[index]?.given === void 0 && stored.every((piece) => inOthers(piece).length);
    if (isAltered && !needle) return [isMoved ? "unknown" : "changed"];
    const hadRoom = index >= placedFrom || !needle && newestCut < 0 && !!oldest;
    if (isAltered) return ["changed", hadRoom && afterEdits(given, "changed")[1]];
    return hadRoom && (!needle || mayVanish) && draft2 === request ? ["sent", true] : ["unknown"];
  }
  function afterEdits(pieces, state) {
    const fewer = pieces.filter((piece) => inRequest(piece).length < inDraft(piece).length);
    if (!fewer.length) return [state, true];
    if (fewer.every((piece) => inRequest(piece).length)) return ["unknown"];
    const ends = pieces.flatMap((piece) => [piece.slice(0, OWN_TEXT / 2), piece.slice(-OWN_TEXT / 2)]);
    return ["changed", ends.some((end) => request.includes(end))];
  }
  const results = messages.map(stateOf);
  const newest = messages.findLastIndex(({ needle }) => needle);
  return {
    states: results.map(([state]) => state),
    held: results.flatMap(([, isHeld], index) => isHeld ? index : []),
    start: oldest && { ...oldest, length: messages[oldest.index]?.needle.length ?? 0 },
    newestCut,
    isLeftOut: newest >= 0 && newestCut === newest
  };
}

// src/inspector/report/evidence/request-check.ts
var RequestCheck = class {
  constructor(entries, record) {
    this.record = record;
    const { setup, wrapped, draft: draft2 } = record;
    const obstacleFor = obstaclesIn(setup, record.scan.built);
    this.obstacles = new Map(entries.map((entry) => [entry, obstacleFor(entry)]));
    this.quotations = [...setup.messages, ...setup.otherTexts].filter(mayHoldTags);
    const isBlocked = (entry) => !!this.obstacles.get(entry);
    const sought = entries.filter(({ emptiedBy }) => !emptiedBy).sort((a, b) => Number(isBlocked(a)) - Number(isBlocked(b)));
    const search = (prompt, words) => ({
      tags: lazily(
        () => findByTags(wrapped ? sought : [], wrapped ? prompt : [], this.quotations, setup.speakers)
      ),
      words: lazily(() => new WordSearch(sought, isBlocked, ...words(), setup))
    });
    const edited2 = wasEdited(record);
    this.request = search(textsOf(record.request), () => [
      requestWordsOf(record),
      edited2 ? draftWordsOf(record) : ""
    ]);
    this.draft = edited2 ? search(draft2, () => [draftWordsOf(record), ""]) : this.request;
  }
  record;
  obstacles;
  request;
  draft;
  /** Texts that hold tags of their own, as when a model echoes them into the chat. */
  quotations;
  sightings = /* @__PURE__ */ new Map();
  judge(entry) {
    const finding = this.find(entry);
    if (finding === "unclear") return { ...entry, sent: null, reason: "unknown" };
    if ("reason" in finding) return { ...entry, sent: false, ...finding };
    this.sightings.set(entry, finding);
    const { content, partial } = finding;
    return { ...entry, content, ...partial && { partial }, sent: true, reason: null };
  }
  /** Sorts entries that were judged to be sent. */
  inRequestOrder(entries) {
    const byTags = (entry) => this.request.tags().get(entry) === this.sightings.get(entry);
    const mixed = !entries.every(byTags);
    const byWords = (entry) => mixed && byTags(entry) ? this.request.words().offsetOf(entry) : void 0;
    const offsets = new Map(
      entries.map((entry) => [entry, byWords(entry) ?? this.sightings.get(entry)?.offset ?? 0])
    );
    return entries.toSorted((a, b) => (offsets.get(a) ?? 0) - (offsets.get(b) ?? 0));
  }
  find(entry) {
    const { wrapped, otherScans } = this.record;
    const obstacle = this.obstacles.get(entry);
    if (entry.emptiedBy) return { reason: "empty" };
    const isQuoted = this.quotations.some((text) => text.includes(` uid="${entry.uid}"`));
    const tagged = this.request.tags().get(entry);
    const drafted = () => this.draft.tags().get(entry);
    if (tagged === "emptied")
      return { reason: "empty", emptiedBy: drafted() === "emptied" ? "macros" : "extension" };
    if (tagged && !(obstacle && isQuoted)) return tagged;
    const tagsSettleIt = wrapped && !otherScans.length && entry.position !== "outlet";
    if (tagsSettleIt && obstacle) return obstacle;
    if (tagsSettleIt && !drafted()) {
      return isQuoted && this.request.words().find(entry) !== "absent" ? "unclear" : this.whyLeftOut(entry);
    }
    const presence = this.request.words().find(entry);
    if (typeof presence === "object") return presence;
    if (obstacle) return obstacle;
    if (presence === "unclear" || !wrapped && isTemplate(entry.content)) return "unclear";
    const wasInDraft = drafted() ?? this.draft.words().find(entry) !== "absent";
    return wasInDraft ? { reason: "unknown", cause: "edited" } : this.whyLeftOut(entry);
  }
  /** Why SillyTavern's own prompt lacks an entry that has a place. */
  whyLeftOut({ position, depth, role, content }) {
    const { setup, storedInChat, otherScans } = this.record;
    const inChat = isInNote(position) ? setup.noteDepth !== void 0 : depth !== void 0 && !!role;
    if (position === "depth" && !inChat) return { reason: "unknown" };
    if (this.wasCutShort()) return { reason: "context-full", cause: "mandatory" };
    if (isExample(position))
      return { reason: "context-full", ...setup.examplesPinned && { cause: "pinned" } };
    if (otherScans.length) return { reason: "unknown", cause: "overlap" };
    return {
      reason: inChat && storedInChat.some((text) => text.includes(content)) ? "context-full" : "unknown"
    };
  }
  /** When mandatory prompts exceed the context, chat completion sends those that it has so far, and no chat. */
  wasCutShort() {
    const { chatCompletion, slotsOff } = this.record.setup;
    return chatCompletion && !slotsOff.depth && chatStatesIn(this.record).isLeftOut;
  }
};

// src/inspector/report/evidence/check-entries.ts
var checkEntries = onceForEach(decide2);
function decide2(record) {
  const own = inPromptOrder(record.scan.built);
  const foreign = fromOtherScans(record);
  const check = new RequestCheck([...own, ...foreign], record);
  const checkedEntries = new Map(own.map((entry) => [entry, check.judge(entry)]));
  for (const lost of lossesIn(record.scan)) checkedEntries.set(lost, { ...lost, sent: false });
  const entryWithKey = new Map([...checkedEntries.keys()].map((entry) => [keyOf(entry), entry]));
  for (const entry of foreign) {
    const checked2 = check.judge(entry);
    const rival = entryWithKey.get(keyOf(entry));
    const known2 = rival && checkedEntries.get(rival);
    if (checked2.sent === false || known2?.sent || !checked2.sent && known2?.sent === null) continue;
    if (rival) checkedEntries.delete(rival);
    checkedEntries.set(entry, checked2);
    entryWithKey.set(keyOf(entry), entry);
  }
  const sent = check.inRequestOrder(
    [...checkedEntries.keys()].filter((entry) => checkedEntries.get(entry)?.sent)
  );
  return [
    ...sent.flatMap((entry) => checkedEntries.get(entry) ?? []),
    ...[...checkedEntries.values()].filter((each) => !each.sent)
  ];
}
function fromOtherScans({ scan: { built }, otherScans }) {
  const versionOf = (entry) => `${keyOf(entry)}
${entry.content}`;
  const stored = otherScans.flatMap(inPromptOrder).filter(
    ({ position, emptiedBy }) => !emptiedBy && (isInNote(position) || position === "depth" || position === "outlet")
  );
  const versions = new Map(stored.map((entry) => [versionOf(entry), entry]));
  if (versions.size) for (const entry of built) versions.delete(versionOf(entry));
  return [...versions.values()];
}
function inPromptOrder(built) {
  const usual = ["outlet", "before", "after", "examples-top", "examples-bottom", "note-top", "note-bottom"];
  const rank = ({ position }) => usual.indexOf(position) + 1 || usual.length + 1;
  const outlets = built.filter((entry) => entry.position === "outlet");
  const others = built.filter((entry) => entry.position !== "outlet").reverse();
  return [...outlets, ...others].sort((a, b) => rank(a) - rank(b) || (b.depth ?? 0) - (a.depth ?? 0));
}

// src/inspector/report/comparable.ts
function comparableOf(record) {
  const { request, modelSawTags, member, scan, setup } = record;
  const keys = new Map(scan.entries.map((entry) => [entry.id, entry.keys]));
  return {
    request,
    modelSawTags,
    member,
    speakers: setup.speakers,
    noteDepth: setup.noteDepth,
    slotsInChat: setup.slotsInChat,
    checkedEntries: checkEntries(record).map((checked2) => ({
      ...checked2,
      keys: keys.get(keyOf(checked2)) ?? []
    })),
    books: scan.books,
    messageCount: setup.messages.length
  };
}

// src/inspector/scan/chat/scripts.ts
var PLACEMENTS = { user: 1, reply: 2, lore: 5, reasoning: 6 };
function applyScripts(text, scripts, use, tools) {
  return scripts.reduce(
    (each, script2) => each && applies(script2, use) ? run(script2, each, tools) : each,
    text
  );
}
function applies(script2, { on: on2, isTyped, depth }) {
  const { disabled, promptOnly, markdownOnly, placement, minDepth, maxDepth } = script2;
  const isTooNew = depth !== void 0 && depth < (minDepth ?? 0);
  const isTooOld = depth !== void 0 && (maxDepth ?? -1) >= 0 && depth > (maxDepth ?? 0);
  const isForThis = isTyped ? !promptOnly && !markdownOnly : !!promptOnly;
  return !disabled && isForThis && !isTooNew && !isTooOld && !!placement?.includes(PLACEMENTS[on2]);
}
function run(script2, text, tools) {
  const { findRegex = "", replaceString = "", trimStrings = [] } = script2;
  const mode = Number(script2.substituteRegex);
  const escaped = (macro) => escapeRegex(tools.fill(macro));
  const pattern = mode === 1 ? tools.fill(findRegex) : mode === 2 ? findRegex.replace(/\{\{.*?\}\}/g, escaped) : findRegex;
  const regex3 = pattern && tools.readPattern(pattern);
  const hits = regex3 ? tools.regexes.ask(regex3, { task: "replace", pieces: [{ text }] }) : [];
  let result = "";
  let from = 0;
  for (const { start, end, groups } of hits === "too-slow" ? [] : hits) {
    const captured = (_, number, name) => trimStrings.reduce(
      (rest, each) => rest.replaceAll(tools.fill(each), ""),
      groups?.[name ?? String(Number(number ?? 0))] ?? ""
    );
    result += text.slice(from, start) + tools.fill(replaceString.replace(/\{\{match\}\}|\$(\d+)|\$<([^>]+)>/gi, captured));
    from = end;
  }
  return result + text.slice(from);
}

// src/inspector/report/chat/runs.ts
function runsOf(fates) {
  const runs = [];
  fates.forEach((fate, index) => {
    const last2 = runs.at(-1);
    if (last2?.state === fate.state && last2.script === fate.script) last2.to = index;
    else runs.push({ from: index, to: index, ...fate });
  });
  return runs;
}
function chatPartOf(record, search) {
  const { states, held, isLeftOut: isLeftOut2 } = chatStatesIn(record);
  const fates = states.map((state, index) => {
    const script2 = state === "changed" && scriptThatChanged(record, index, search);
    return script2 ? { state, script: script2 } : { state };
  });
  const [oldest] = held;
  return {
    messages: runsOf(fates),
    oldestMessage: oldest === void 0 || states.slice(0, oldest).includes("unknown") ? null : oldest,
    ...isLeftOut2 && { chatLeftOut: true }
  };
}
function scriptThatChanged({ chat, scan }, index, regexes) {
  const { stored = "", given, isUser, depth } = chat.messages[index] ?? {};
  if (given === void 0 || given === stored) return void 0;
  const tools = {
    regexes,
    readPattern: chat.readPattern,
    fill: (text2) => fillMacros(text2, scan.macros)
  };
  let culprit;
  let text = stored;
  for (const script2 of chat.scripts) {
    text = applyScripts(text, [script2], { on: isUser ? "user" : "reply", depth }, tools);
    if (!text.includes(stored)) culprit ??= script2.scriptName;
  }
  return given.includes(text) ? culprit : void 0;
}

// src/inspector/report/packing.ts
var SHARED = ["world", "uid", "name", "position", "keys", "content"];
var FIRST_LETTER = "a".charCodeAt(0);
function packRuns(runs) {
  const kinds = [];
  const letters = runs.map(({ from, to, ...kind }) => {
    const known2 = kinds.findIndex(({ state, script: script2 }) => state === kind.state && script2 === kind.script);
    return String.fromCharCode(FIRST_LETTER + (known2 < 0 ? kinds.push(kind) - 1 : known2)).repeat(
      to - from + 1
    );
  });
  const line = letters.join("").replace(/([^]{1,4}?)\1{5,}/g, (all, unit) => `(${unit}*${all.length / unit.length})`);
  return { kinds, line };
}
function unpackRuns({ kinds, line }) {
  const letters = line.replace(
    /\(([^*]+)\*(\d+)\)/g,
    (_, unit, times) => unit.repeat(Number(times))
  );
  return runsOf(
    Array.from(letters, (letter) => kinds[letter.charCodeAt(0) - FIRST_LETTER] ?? { state: "unknown" })
  );
}
function pack({ body: { messages, ...findings }, tally, texts, bytes, prints }) {
  const books = /* @__PURE__ */ new Map();
  for (const text of texts) append(books, text.world, text);
  const inOrder2 = [...books.values()].flat();
  const places = new Map(inOrder2.map((text, at) => [keyOf(text), at]));
  function thin(_key, value) {
    if (typeof value !== "object" || !value || !("world" in value && "uid" in value)) return value;
    const at = places.get(keyOf(value)) ?? -1;
    const row = { ...value };
    const text = inOrder2[at];
    if (!text) return value;
    let fields = 0;
    SHARED.forEach((field, bit) => {
      if (row[field] !== text[field] && !(field === "keys" && JSON.stringify(row.keys) === JSON.stringify(text.keys)))
        return;
      fields |= 1 << bit;
      row[field] = void 0;
    });
    return { $: [at, fields], ...row };
  }
  const rest = {
    findings,
    tally,
    bytes,
    runs: messages && packRuns(messages),
    prints: prints && inBlocks(prints())
  };
  return {
    books: [...books.values()].map((book) => JSON.stringify(book)),
    rest: JSON.stringify(rest, thin)
  };
}
function unpack({ books, rest }) {
  const texts = books.flatMap((book) => JSON.parse(book));
  function fill2(_key, value) {
    if (typeof value !== "object" || !value || !("$" in value)) return value;
    const { $: $2, ...row } = value;
    const [at, fields] = $2;
    const text = texts[at];
    if (!text) throw new Error("a row points at no entry");
    return {
      ...Object.fromEntries(
        SHARED.filter((_, bit) => fields & 1 << bit).map((field) => [field, text[field]])
      ),
      ...row
    };
  }
  const { findings, tally, bytes, runs, prints } = JSON.parse(rest, fill2);
  const body = runs ? { ...findings, messages: unpackRuns(runs) } : findings;
  if (![body.entries, body.inactive, tally.current].every(Array.isArray))
    throw new Error("a list is missing");
  return { body, tally, texts, bytes, prints: prints && (() => prints) };
}

// src/inspector/scan/keys/excerpt.ts
var AROUND = 30;
function excerptAt(text, start, end) {
  const tidy = (part) => part.replace(/\s+/g, " ").replaceAll(UNKNOWN_TEXT, "\u2026");
  const before2 = start > AROUND ? `\u2026${text.slice(start - AROUND, start).replace(/^\S{0,12}\s|^\p{Cs}/u, "")}` : text.slice(0, start);
  const after = text.length - end > AROUND ? `${text.slice(end, end + AROUND).replace(/\s\S{0,12}$|\p{Cs}$/u, "")}\u2026` : text.slice(end);
  const lead = tidy(before2);
  const matched = tidy(text.slice(start, Math.min(end, start + 4 * AROUND)));
  const excerpt = lead + matched + (end - start > 4 * AROUND ? "\u2026" : tidy(after));
  return { excerpt, match: [lead.length, lead.length + matched.length] };
}

// src/inspector/scan/keys/key-index.ts
var KeyIndex = class {
  /** `macros` fill in the keys that hold some. A key that later comes to anything else is searched for by itself. */
  constructor(entries, macros, readRegex, regexes) {
    this.readRegex = readRegex;
    this.regexes = regexes;
    const words = entries.flatMap(({ keys, secondaryKeys }) => [...keys, ...secondaryKeys]).flatMap((key) => hasMacro(key) ? macros.map((values) => fillMacros(key, values)) : key).map((key) => this.meaningOf(key)).filter(isPlainKey);
    for (const word of words) word.isIndexed = true;
    this.needles = new Needles(words.map(({ lowered }) => lowered));
  }
  readRegex;
  regexes;
  meanings = /* @__PURE__ */ new Map();
  readings = /* @__PURE__ */ new Map();
  needles;
  /** Takes a key whose macros are filled in. Returns `null` for one that matches nothing. */
  meaningOf(key) {
    let meaning = this.meanings.get(key);
    if (meaning === void 0) {
      const text = key.trim();
      const plain = text ? { text, lowered: text.toLowerCase(), isIndexed: false } : /(?:)/;
      meaning = key && !key.includes(UNKNOWN_TEXT) ? this.readRegex(text) ?? plain : null;
      this.meanings.set(key, meaning);
    }
    return meaning;
  }
  read(text) {
    let reading = this.readings.get(text);
    if (!reading) {
      const lowered = text.toLowerCase();
      reading = { lowered, words: [...this.needles.findIn(lowered).keys()] };
      this.readings.set(text, reading);
    }
    return reading;
  }
};
var isPlainKey = (meaning) => !!meaning && !(meaning instanceof RegExp);

// src/inspector/scan/keys/key-finder.ts
var LOOKALIKES = [
  ["'", "\u2019", "\u2018", "\u02BC"],
  ["-", "\u2011", "\u2013", "\u2014"]
];
var NOTHING = { kind: "prompt", origin: { source: "prompt", field: "" }, text: "", scanned: true };
var KeyFinder = class _KeyFinder {
  constructor(index, macros, texts = []) {
    this.index = index;
    this.macros = macros;
    for (const text of texts) this.add(text);
  }
  index;
  macros;
  /** The regex keys that were given up. */
  tooSlow = /* @__PURE__ */ new Set();
  texts = [];
  /** For each indexed key in lower case, the texts that hold it in any case. */
  holders = /* @__PURE__ */ new Map();
  /** A finder for one scan, with an index of its own. */
  static for(scan, texts, regexes) {
    return new _KeyFinder(
      new KeyIndex(scan.entries, [scan.macros], scan.readRegex, regexes),
      scan.macros,
      texts
    );
  }
  /** Returns the indexed keys that the text holds. */
  add(text) {
    const { words } = this.index.read(text.text);
    this.texts.push(text);
    for (const word of words) append(this.holders, word, text);
    return words;
  }
  /** Whether a key holds a macro whose output can't be known, or is a regex that was given up. */
  isUnreadable(key) {
    return this.tooSlow.has(key) || fillMacros(key, this.macros).includes(UNKNOWN_TEXT);
  }
  isRegex(key) {
    return this.meaningOf(key) instanceof RegExp;
  }
  /** The key as the chat may spell it: a regex in any letter case, or a word with signs that look like its own. */
  respellingsOf(key) {
    const meaning = this.meaningOf(key);
    if (meaning instanceof RegExp) return meaning.ignoreCase || !key.trim() ? [] : [`${key.trim()}i`];
    if (/^[\w ]*$/.test(key)) return [];
    const swapped = LOOKALIKES.flatMap(
      (signs) => signs.map((sign) => signs.reduce((text, other) => text.replaceAll(other, sign), key))
    );
    return [.../* @__PURE__ */ new Set([...swapped, key.normalize("NFKC"), key.normalize("NFD")])].filter(
      (each) => each !== key
    );
  }
  /** Returns false if no text holds the key, by any rules. */
  mayBeAnywhere(key) {
    const meaning = this.meaningOf(key);
    return isPlainKey(meaning) ? this.holdersOf(meaning).some(
      ({ text }) => meaning.isIndexed || this.index.read(text).lowered.includes(meaning.lowered)
    ) : !!meaning;
  }
  /** Finds the key in the first text that `among` accepts and that holds it. */
  findNearest(key, rules, among) {
    const meaning = this.meaningOf(key);
    if (!(meaning instanceof RegExp)) return this.findAny([key], rules, among);
    const found = this.findRegex(key, meaning, "nearest", among);
    return found && { key, ...found };
  }
  /** The first of the keys that stands in any of the texts that `among` accepts. */
  findAny(keys, rules, among) {
    for (const key of keys) {
      const meaning = this.meaningOf(key);
      if (!meaning) continue;
      const found = isPlainKey(meaning) ? this.findWord(meaning, rules, among) : this.findRegex(key, meaning, "first", among);
      if (found) return { key, ...found };
    }
    return void 0;
  }
  /** Group Scoring takes a key as it is written: with its spaces, and with its macros not filled in. */
  holdsAsWritten(key, rules, among) {
    const regex3 = key === key.trim() && this.index.meaningOf(key);
    if (regex3 instanceof RegExp) return !!this.findRegex(key, regex3, "first", among);
    return !key || !!this.findWord({ text: key, lowered: key.toLowerCase(), isIndexed: false }, rules, among);
  }
  meaningOf(key) {
    return this.index.meaningOf(fillMacros(key, this.macros));
  }
  /** The texts that may hold a word. */
  holdersOf({ lowered, isIndexed }) {
    return isIndexed ? this.holders.get(lowered) ?? [] : this.texts;
  }
  findRegex(key, regex3, task, among) {
    const pieces = this.texts.filter(among);
    const hits = this.index.regexes.ask(regex3, { task, pieces });
    if (hits === "too-slow") this.tooSlow.add(key);
    const hit = hits === "too-slow" ? void 0 : hits[0];
    const text = hit && (pieces[hit.piece] ?? (task === "first" ? NOTHING : void 0));
    return text && { in: text, start: hit.start, end: hit.end };
  }
  findWord(word, rules, among) {
    const needle = rules.caseSensitive ? word.text : word.lowered;
    for (const each of this.holdersOf(word)) {
      if (!among(each)) continue;
      const text = rules.caseSensitive ? each.text : this.index.read(each.text).lowered;
      const from = rules.spokenOnly && each.kind === "message" ? each.reasoningEnd : 0;
      for (let start = text.indexOf(needle, from); start !== -1; start = text.indexOf(needle, start + 1)) {
        const end = start + needle.length;
        const beside = text.charAt(start - 1) + (rules.wholeWords === "start" ? "" : text.charAt(end));
        if (rules.wholeWords && /\w/.test(beside) && !/\s/.test(needle)) continue;
        if (text.length === each.text.length) return { in: each, start, end };
        return { in: each, start: beforeLowering(each.text, start), end: beforeLowering(each.text, end) };
      }
    }
    return void 0;
  }
};
function beforeLowering(text, offset) {
  let at = 0;
  for (let lowered = 0; lowered < offset; at++) lowered += text.charAt(at).toLowerCase().length;
  return at;
}
var describeMatch = ({ key, in: { text, origin }, start, end }) => ({
  key,
  ...origin,
  ...excerptAt(text, start, end)
});

// src/inspector/scan/groups.ts
var groupsOf = ({ group }) => group.split(/,\s*/).filter(Boolean);
function scoreOf(entry, finder, wasRead) {
  const count = (keys) => keys.filter((key) => finder.holdsAsWritten(key, entry, wasRead)).length;
  const filter = count(entry.scoredKeys);
  const filterCounts = entry.logic === "and-any" || entry.logic === "and-all" && filter === entry.scoredKeys.length;
  return entry.keys.length && count(entry.keys) + (filterCounts ? filter : 0);
}
function contest(matched, active, score, roll) {
  const byName = /* @__PURE__ */ Object.create(null);
  for (const entry of matched)
    if (entry.group) for (const name of groupsOf(entry)) (byName[name] ??= []).push(entry);
  const result = { beaten: /* @__PURE__ */ new Map(), rolled: /* @__PURE__ */ new Set(), left: [...matched] };
  const keepOnly = (winners, rivals, rule, by = winners[0]) => {
    for (const entry of rivals.filter((each) => !winners.includes(each))) {
      result.left.splice(result.left.indexOf(entry), 1);
      if (!result.beaten.has(entry)) result.beaten.set(entry, { by, rule });
    }
  };
  const unsettled = Object.entries(byName).filter(([, all]) => {
    const sticky = all.filter(({ effects }) => effects.sticky !== void 0);
    const rested = sticky.filter(({ effects }) => effects.cooldown === void 0);
    const losers = [...all.filter((entry) => !sticky.includes(entry)), ...sticky];
    if (sticky.length) keepOnly(rested, losers, rested.length ? "sticky" : "emptied", rested[0] ?? sticky[0]);
    return !sticky.length;
  });
  const scored = unsettled.map(([name, all]) => {
    const scores = all.some(({ groupScoring }) => groupScoring) ? all.map(score) : [];
    const best = Math.max(...scores);
    const rivals = all.filter(({ groupScoring }, at) => !groupScoring || scores[at] === best);
    keepOnly(rivals, all, "score", all[scores.indexOf(best)]);
    return { name, rivals };
  });
  for (const { name, rivals } of scored) {
    const earlier = active.find(({ group }) => group === name);
    const [preferred] = rivals.filter(({ groupPriority }) => groupPriority).sort((a, b) => b.order - a.order);
    if (earlier) keepOnly([], rivals, "earlier", earlier);
    else if (preferred) keepOnly([preferred], rivals, "priority");
    else if (rivals.length > 1) {
      keepOnly(roll(rivals), rivals, "roll");
      for (const rival of rivals) result.rolled.add(rival);
    }
  }
  return result;
}

// src/inspector/scan/try-entry.ts
var fires = (attempt) => typeof attempt === "object" && "kind" in attempt;
function tryEntry(entry, pass, passIndex, record, finder) {
  const { sticky, cooldown, delay } = entry.effects;
  const recursing = pass.kind === "recursion";
  if (entry.disabled) return { reason: "disabled" };
  if (entry.generationTypes.length && !entry.generationTypes.includes(record.generationType)) {
    return { reason: "generation-type" };
  }
  if (entry.filteredOut) return { reason: "character-filter" };
  if (delay !== void 0) return { reason: "delay", messagesLeft: delay };
  if (sticky === void 0) {
    if (cooldown !== void 0) return { reason: "cooldown", messagesLeft: cooldown };
    if (entry.recursionLevel && (!recursing || entry.recursionLevel > pass.recursionLevel)) {
      return { reason: "waits-for-recursion" };
    }
    if (recursing && record.recursive && entry.nonRecursable) return "sits-out";
  }
  if (entry.decorators.includes("@@activate")) return { kind: "decorator" };
  if (entry.decorators.includes("@@dont_activate")) return { reason: "decorator" };
  if (pass.forced.size && pass.forced.has(entry.id)) return { kind: "forced" };
  if (entry.constant) return { kind: "constant" };
  if (sticky !== void 0) return { kind: "sticky", messagesLeft: sticky };
  if (!entry.keys.length) return { reason: "no-keys", vectorized: entry.vectorized };
  return byKeys(entry, pass, passIndex, finder);
}
function byKeys(entry, pass, passIndex, finder) {
  const { keys, secondaryKeys, logic } = entry;
  const wasRead = readFor(entry, pass, passIndex);
  const match = finder.findAny(keys, entry, wasRead);
  if (!match) {
    const doubt = (entry.group || secondaryKeys.length) && keys.some((key) => finder.isUnreadable(key));
    return doubt ? { reason: "unknown" } : { reason: "no-match", hint: null };
  }
  const trigger = { kind: "key", match, filter: [] };
  if (!secondaryKeys.length) return trigger;
  const found = secondaryKeys.flatMap((key) => finder.findAny([key], entry, wasRead) ?? []);
  if (!logic || secondaryKeys.some((key) => finder.isUnreadable(key))) return { ...trigger, unsure: true };
  const present = found.map(({ key }) => key);
  const absent = secondaryKeys.filter((key) => !present.includes(key));
  const satisfied = {
    "and-any": present.length > 0,
    "and-all": absent.length === 0,
    "not-any": present.length === 0,
    "not-all": absent.length > 0
  }[logic];
  const forbids = logic.startsWith("not");
  if (satisfied) return forbids ? trigger : { ...trigger, filter: found };
  const miss = { reason: "secondary-keys", key: match.key, logic };
  return forbids ? { ...miss, blocking: present, missing: [], blockedBy: found[0] && describeMatch(found[0]) } : { ...miss, blocking: [], missing: absent };
}

// src/inspector/scan/keys/broken-regex.ts
var SYNTAX = /[\\[\](){}|*+?^$]/;
function splitRegexIn(keys, isRegex) {
  const first = keys.findIndex((key) => /^\/./.test(key.trim()) && !isRegex(key));
  const last2 = keys.findIndex((key, at) => at > first && /^[^/].*\/[gimsuy]*$/.test(key.trim()));
  return first === -1 || last2 === -1 ? [] : keys.slice(first, last2 + 1);
}
function brokenRegexIn(keys, isRegex) {
  const hasSyntax = (key) => SYNTAX.test(key.replace(/\{\{.*?\}\}|\?$/g, ""));
  const broken = keys.find((key) => key.trim().startsWith("/") && hasSyntax(key) && !isRegex(key));
  return broken ?? splitRegexIn(keys, isRegex)[0];
}

// src/inspector/report/why/hints.ts
function hintFor(keys, entry, wasRead, record, finder, nearWords) {
  const search = new NearMissSearch(
    keys.filter((key) => finder.mayBeAnywhere(key)),
    entry,
    wasRead,
    record,
    finder
  );
  const miss = search.likeliest();
  if (miss?.hint === "letter-case" || miss?.hint === "whole-word") return miss;
  for (const key of keys) {
    const match = finder.findAny(finder.respellingsOf(key), entry, wasRead);
    if (match)
      return { hint: finder.isRegex(key) ? "letter-case" : "spelling", ...describeMatch(match), key };
  }
  for (const key of keys) {
    const near = nearWords().find(key.trim(), wasRead);
    if (near) return { hint: near.hint, suggestedKey: near.suggestedKey, ...describeMatch({ ...near, key }) };
  }
  if (miss) return miss;
  const broken = brokenRegexIn(keys, (key) => finder.isRegex(key));
  if (broken) return { hint: "broken-regex", key: broken };
  const gaveUp = keys.find((key) => finder.tooSlow.has(key));
  return gaveUp ? { hint: null, gaveUp } : { hint: null };
}
var rulesWithout = ({ caseSensitive, wholeWords }, waived) => ({
  caseSensitive: caseSensitive && !waived.includes("letter-case"),
  wholeWords: wholeWords && (waived.includes("whole-word") ? "start" : true)
});
function waiversOf({ caseSensitive, wholeWords }) {
  const single = [
    ...caseSensitive ? ["letter-case"] : [],
    ...wholeWords ? ["whole-word"] : []
  ];
  return [...single.map((each) => [each]), ...single.length > 1 ? [single] : []];
}
var wholeWordAt = ({ in: { text }, start, end }) => text.slice(start, end) + (/^[\p{L}\w]{1,40}/u.exec(text.slice(end))?.[0] ?? "");
var NearMissSearch = class {
  constructor(keys, entry, wasRead, record, finder) {
    this.keys = keys;
    this.entry = entry;
    this.wasRead = wasRead;
    this.record = record;
    this.finder = finder;
  }
  keys;
  entry;
  wasRead;
  record;
  finder;
  likeliest() {
    if (!this.keys.length) return void 0;
    const { entry } = this;
    for (const waived of waiversOf(entry)) {
      const [hint, ...also] = waived;
      const match = this.finder.findAny(this.words, rulesWithout(entry, waived), this.wasRead);
      if (!hint || !match) continue;
      return {
        hint,
        ...describeMatch(match),
        ...also.length > 0 && { also },
        ...waived.includes("whole-word") && { suggestedKey: wholeWordAt(match) }
      };
    }
    for (const also of [[], ...waiversOf(entry)]) {
      const rules = rulesWithout(entry, also);
      const miss = this.tooDeep(rules) ?? this.inEntry(rules) ?? this.notScanned(rules);
      if (miss) return also.length ? { ...miss, also } : miss;
    }
    return void 0;
  }
  /** The keys that are no regexes. Only those follow an entry's rules for case and whole words. */
  get words() {
    return this.keys.filter((key) => !this.finder.isRegex(key));
  }
  /** The nearest match of each key, in a text that fits and was not read. */
  unread(rules, fits) {
    return this.keys.flatMap((key) => {
      const among = (text) => fits(text) && (!this.wasRead(text) || text.kind === "message" && this.finder.isRegex(key));
      const match = this.finder.findNearest(key, rules, among);
      return match && !this.wasRead(match.in) ? [match] : [];
    });
  }
  tooDeep(rules) {
    const depthOf = ({ in: text }) => text.kind === "message" ? text.depth : Infinity;
    const matches = this.unread(rules, (text) => text.kind === "message" && text.depth < LOOK_BACK);
    const [nearest] = matches.sort((a, b) => depthOf(a) - depthOf(b));
    const { scanDepth = this.record.depth } = this.entry;
    const ownDepth = this.entry.scanDepth !== void 0;
    return nearest && {
      hint: "too-deep",
      depthNeeded: depthOf(nearest) + 1,
      ownDepth,
      scanDepth,
      ...describeMatch(nearest)
    };
  }
  inEntry(rules) {
    const [match] = this.unread(rules, ({ kind }) => kind === "entry");
    if (match?.in.kind !== "entry") return void 0;
    const cause = recursionLimit(this.entry, match.in, this.record);
    return { hint: "no-recursion", ...cause && { cause }, ...describeMatch(match) };
  }
  notScanned(rules) {
    const [match] = this.unread(rules, ({ kind }) => kind !== "message" && kind !== "entry");
    if (!match) return void 0;
    const text = match.in;
    const isTicked = text.kind === "card" ? this.entry.cardFields.includes(text.field) : text.kind === "prompt" && text.scanned;
    const cause = text.kind === "stored-message" ? text.isTranslation ? "translation" : text.hidden ? "hidden" : "regex" : isTicked && "scan-depth";
    return { hint: "not-scanned", ...cause && { cause }, ...describeMatch(match) };
  }
};
function recursionLimit(entry, source, { recursive, stepLimit, passes, depth }) {
  if (!recursive) return "recursion-off";
  if (source.preventsRecursion) return "prevented";
  if (entry.nonRecursable) return "non-recursable";
  if ((entry.scanDepth ?? depth) <= 0) return "scan-depth";
  if (passes[source.pass]?.budgetUsedUp) return "budget";
  return stepLimit && passes.length >= stepLimit ? "step-limit" : void 0;
}

// src/inspector/report/why/near-words.ts
var collator = lazily(() => new Intl.Collator("en", { sensitivity: "base" }));
var TAKES_ACCENTS = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]*$/u;
var isAlike = (one = "", other = "") => one === other || !isAscii(one + other) && TAKES_ACCENTS.test(one + other) && collator().compare(one, other) === 0;
var isAscii = (text) => /^[a-z]*$/.test(text);
var bare = (text) => text.normalize("NFD").charAt(0);
var isEnding = (text, longest) => text.length <= longest && /^$|[aeiouyаеиіоуыэюяєьαεηιουω]/.test(bare(text));
var NearWords = class {
  /** The chat's words, by their first letter. */
  words = /* @__PURE__ */ new Map();
  constructor(messages) {
    const segmenter = new Intl.Segmenter("en", { granularity: "word" });
    for (const message of messages) {
      let previous;
      for (const { segment, index, isWordLike } of segmenter.segment(message.text)) {
        if (!isWordLike) continue;
        const word = { in: message, start: index, end: index + segment.length, text: segment.toLowerCase() };
        if (previous && message.text.slice(previous.end, index) === " ") previous.next = word;
        append(this.words, bare(word.text), previous = word);
      }
    }
  }
  find(key, among) {
    if (!/^\p{L}+( \p{L}+)*$/u.test(key)) return void 0;
    const parts = key.toLowerCase().split(" ");
    for (const first of this.words.get(bare(parts[0] ?? "")) ?? []) {
      const pairs = [];
      let last2 = first;
      for (let word = first; word && pairs.length < parts.length; word = word.next) {
        const pair = patternFor(parts[pairs.length] ?? "", word.text, pairs.length === parts.length - 1);
        if (!pair) break;
        pairs.push(pair);
        last2 = word;
      }
      if (pairs.length < parts.length || pairs.every(({ hint: hint2 }) => !hint2) || !among(first.in)) continue;
      const hint = pairs.some((pair) => pair.hint === "ending") ? "ending" : "spelling";
      return {
        in: first.in,
        start: first.start,
        end: last2.end,
        hint,
        suggestedKey: `/${pairs.map(({ pattern }) => pattern).join(" ")}/i`
      };
    }
    return void 0;
  }
};
function patternFor(own, said, isLast) {
  if (own === said) return { pattern: own };
  let stem = "";
  let length = 0;
  for (; length < own.length && isAlike(own[length], said[length] ?? " "); length++)
    stem += own[length] === said[length] ? own.charAt(length) : `[${own.charAt(length)}${said.charAt(length)}]`;
  const endings = [own.slice(length), said.slice(length)];
  if (!endings.join("")) return length > 2 ? { pattern: stem, hint: "spelling" } : void 0;
  if (isAlike(own, said)) return { pattern: `(${own}|${said})`, hint: "spelling" };
  if (length < (isAscii(own + said) ? 5 : 3) || !isEnding(endings[0], 2) || !isEnding(endings[1], 3))
    return void 0;
  if (isAscii(own + said) && endings[0].length !== 1) return void 0;
  const ending = length < 5 ? `(${endings.join("|")})` : isLast ? "" : "\\S*";
  return { pattern: stem + ending, hint: "ending" };
}

// src/inspector/scan/dice.ts
function seededDice(seed) {
  const roll = ({ id }, purpose) => {
    let hash = Math.imul(2 * seed + purpose + 1, 2654435761);
    for (const character of `${id}..`) {
      hash = Math.imul(hash ^ character.charCodeAt(0), 2246822507);
      hash ^= hash >>> 15;
    }
    return ((hash >>> 0) + 0.5) / 2 ** 32;
  };
  const wait = (entry) => -Math.log(roll(entry, 1)) / entry.groupWeight;
  return {
    passes: (entry) => 100 * roll(entry, 0) < entry.probability,
    winners: (rivals) => [rivals.reduce((best, each) => wait(each) < wait(best) ? each : best)],
    assumes: () => true
  };
}
var noting = (rolled, dice) => ({
  ...dice,
  passes(entry) {
    if (entry.probability > 0) rolled.add(entry);
    return dice.passes(entry);
  },
  winners(rivals) {
    for (const rival of rivals) rolled.add(rival);
    return dice.winners(rivals);
  }
});
function diceAsIn({ passes }) {
  const before2 = new Map(passes.flatMap(({ candidates }) => [...candidates]));
  return {
    passes: ({ id, probability }) => probability > 0 && !before2.get(id)?.hasLostRoll,
    winners: (rivals) => [rivals.find(({ id }) => before2.has(id)) ?? rivals[0]].filter((each) => !!each),
    assumes: ({ id }) => before2.has(id)
  };
}
var ALL_WIN = {
  passes: ({ probability }) => probability > 0,
  winners: (rivals) => rivals,
  assumes: () => true
};
var ALL_LOSE = { passes: () => false, winners: () => [], assumes: () => false };
var unluckyFor = (id, dice) => ({
  passes: (entry) => entry.id !== id && dice.passes(entry),
  winners: (rivals) => dice.winners(rivals).filter((entry) => entry.id !== id),
  assumes: (entry) => entry.id !== id && dice.assumes(entry)
});

// src/inspector/scan/play-scan.ts
function triggersOf(entries, index) {
  const always = [];
  const byWord = /* @__PURE__ */ new Map();
  entries.forEach((entry, at) => {
    if (entry.disabled) return;
    const words = entry.keys.map((key) => hasMacro(key) ? null : index.meaningOf(key));
    const indexed = words.filter(isPlainKey).filter(({ isIndexed }) => isIndexed);
    const needsNoKey = entry.constant || entry.decorators.length || entry.effects.sticky || entry.sticky;
    if (needsNoKey || indexed.length < words.length) always.push(at);
    else for (const { lowered } of indexed) append(byWord, lowered, at);
  });
  const levels = new Set(entries.map(({ recursionLevel }) => recursionLevel));
  return {
    always,
    byWord,
    recursionLevels: [...levels].filter(Boolean).sort((a, b) => a - b),
    withMacroKeys: entries.filter(
      ({ disabled, keys, secondaryKeys }) => !disabled && (keys.some(hasMacro) || secondaryKeys.some(hasMacro))
    )
  };
}
function playScan(scan, means) {
  const { entries, recursive, stepLimit, minActivations, maxDepth, messages, budget } = scan;
  const { triggers, tokens, dice, forced = /* @__PURE__ */ new Set() } = means;
  const finder = new KeyFinder(means.index, scan.macros);
  const played = { passes: [], admitted: /* @__PURE__ */ new Map() };
  const ledger = tokens.ledger();
  const lostRoll = /* @__PURE__ */ new Set();
  const levels = [...triggers.recursionLevels];
  const toTry = new Set(triggers.always);
  if (forced.size) entries.forEach(({ id }, at) => forced.has(id) && toTry.add(at));
  const read2 = (text) => {
    for (const word of finder.add(text)) for (const at of triggers.byWord.get(word) ?? []) toTry.add(at);
  };
  scannedTextsIn(scan).forEach(read2);
  function candidatesOf(pass2, step) {
    const sticky = [];
    const others = [];
    for (const at of Uint32Array.from(toTry).sort()) {
      const entry = entries[at];
      if (!entry || lostRoll.has(entry) || played.admitted.has(entry.slot)) continue;
      const cause = tryEntry(entry, pass2, step, scan, finder);
      if (!fires(cause) || "unsure" in cause && !dice.assumes(entry)) continue;
      const fired = { entry, cause, result: "budget", content: entry.text };
      (entry.effects.sticky === void 0 ? others : sticky).push(fired);
    }
    const all = [...sticky, ...others];
    if (!all.some(({ entry }) => entry.group)) return all;
    const { left: left2 } = contest(
      all.map(({ entry }) => entry),
      Array.from(played.admitted.values(), ({ entry }) => entry),
      (entry) => scoreOf(entry, finder, readFor(entry, pass2, step)),
      (rivals) => dice.winners(rivals)
    );
    const stays = new Set(left2);
    return all.filter(({ entry }) => stays.has(entry));
  }
  function takeTurn(fired, wasUsedUp) {
    const { entry } = fired;
    if (wasUsedUp && !entry.ignoresBudget) return true;
    if (entry.probability < 100 && entry.effects.sticky === void 0 && !dice.passes(entry)) {
      fired.result = "probability";
      lostRoll.add(entry);
      return wasUsedUp;
    }
    fired.filled = means.fill(entry);
    fired.content = fired.filled.text;
    if (budget !== null) {
      ledger.add(fired);
      if (!entry.ignoresBudget && tokens.reaches(ledger, budget)) return true;
    }
    fired.result = "activated";
    played.admitted.set(entry.slot, fired);
    return wasUsedUp;
  }
  let pass = {
    kind: "first",
    depth: scan.depth,
    recursionLevel: levels.shift() ?? 0,
    forced
  };
  let hasRecursionText = false;
  let usedUp = false;
  for (let step = 0; pass && (!stepLimit || step < stepLimit); step++) {
    const current = pass;
    const fired = candidatesOf(current, step);
    for (const each of fired) usedUp = takeTurn(each, usedUp);
    const kept2 = fired.filter(({ entry, result }) => result !== "probability" && !entry.preventsRecursion);
    const { kind, depth } = current;
    const mayGoDeeper = !(maxDepth > 0 && depth > maxDepth) && depth <= messages.length;
    if (recursive && !usedUp && (kept2.length || kind === "deeper" && hasRecursionText))
      pass = { ...current, kind: "recursion" };
    else if (!usedUp && played.admitted.size < minActivations && mayGoDeeper)
      pass = { ...current, kind: "deeper", depth: depth + 1 };
    else
      pass = levels.length ? { ...current, kind: "recursion", recursionLevel: levels.shift() ?? 0 } : void 0;
    played.passes.push({ ...current, fired, goesOn: !!pass, budgetUsedUp: usedUp });
    const goesToRecursion = pass && (kept2.length > 1 || kept2[0]?.content) ? kept2 : [];
    hasRecursionText ||= goesToRecursion.length > 0;
    if (budget !== null && !usedUp) ledger.endPass(goesToRecursion);
    goesToRecursion.forEach(({ entry, content: text }, at) => {
      const origin = { source: "entry", entry: refOf(entry.lore) };
      read2({
        kind: "entry",
        origin,
        text,
        pass: step,
        kept: true,
        preventsRecursion: false,
        joinsPrevious: at > 0
      });
    });
  }
  return played;
}
function unfilledIn({ passes }, triggers, values) {
  const unfilled = /* @__PURE__ */ new Map();
  const note = ({ id }, macros = []) => macros.length && unfilled.set(id, [.../* @__PURE__ */ new Set([...unfilled.get(id) ?? [], ...macros])]);
  for (const entry of triggers.withMacroKeys)
    for (const key of [...entry.keys, ...entry.secondaryKeys]) note(entry, fill(key, values).unfilled);
  for (const { fired } of passes) for (const { entry, filled } of fired) note(entry, filled?.unfilled);
  return unfilled;
}
function passesOf({ passes }) {
  const active = /* @__PURE__ */ new Map();
  const loreOf = ({ entry, content }) => ({ ...entry.lore, content });
  return passes.map(({ fired, ...pass }) => {
    for (const each of fired) if (each.result === "activated") active.set(each.entry.slot, each);
    const candidates = fired.map((each) => {
      const { entry, result } = each;
      const candidate = {
        lore: loreOf(each),
        result: result === "activated" && active.get(entry.slot) !== each ? "same-uid" : result,
        hasLostRoll: result === "probability",
        preventsRecursion: entry.preventsRecursion
      };
      return [entry.id, candidate];
    });
    return {
      ...pass,
      candidates: new Map(candidates),
      active: new Map(Array.from(active.values(), (each) => [each.entry.id, loreOf(each)]))
    };
  });
}

// src/inspector/report/why/sticky.ts
var StickyStarts = class {
  constructor(record, finder) {
    this.record = record;
    this.finder = finder;
  }
  record;
  finder;
  plays = /* @__PURE__ */ new Map();
  of(entry) {
    const { stickyFor: stickyFor2 = Infinity, scanDepth = this.record.depth } = entry;
    const startedAt = this.record.messages[stickyFor2]?.index;
    if (startedAt === void 0) return {};
    const wasRead = (text) => text.kind === "message" && text.depth >= stickyFor2 && text.depth < stickyFor2 + scanDepth;
    const inChat = this.finder.findAny(entry.keys, entry, wasRead);
    const firedAtOnce = inChat && !entry.recursionLevel && !entry.secondaryKeys.length;
    const match = firedAtOnce ? inChat : this.inPlay(entry, stickyFor2, false) ?? this.inPlay(entry, stickyFor2, true) ?? inChat;
    return { startedAt, ...match && { startedBy: describeMatch(match) } };
  }
  /** Plays the scan of `ago` messages before. `withSticky` takes each other entry that can be sticky to have been so. */
  inPlay({ id }, ago, withSticky) {
    const { record, finder, plays } = this;
    const name = withSticky ? `${ago} ${id}` : String(ago);
    let played = plays.get(name);
    if (!played) {
      const entries = record.entries.map((entry) => ({ ...entry, effects: {} }));
      const others = withSticky ? entries.filter((entry) => entry.sticky && entry.id !== id) : [];
      played = playScan(
        { ...record, entries, budget: null, messages: record.messages.slice(ago, ago + reachOf(record)) },
        {
          index: finder.index,
          triggers: triggersOf(entries, finder.index),
          tokens: new TokenCounts(),
          dice: ALL_WIN,
          fill: ({ text }) => fill(text, record.macros),
          forced: new Set(others.map((entry) => entry.id))
        }
      );
      plays.set(name, played);
    }
    const cause = [...played.admitted.values()].find(({ entry }) => entry.id === id)?.cause;
    return cause?.kind === "key" ? cause.match : void 0;
  }
};

// src/inspector/report/why/triggers.ts
function triggerOf(cause, entry, wasRead, record, finder) {
  if (cause.kind !== "key") return cause;
  const spoken = { caseSensitive: entry.caseSensitive, wholeWords: entry.wholeWords, spokenOnly: true };
  const match = isAside(cause.match) && finder.findAny([cause.match.key], spoken, wasRead) || cause.match;
  const via = wayIn(match, entry, record);
  const otherKeys = entry.keys.filter((key) => key !== match.key && finder.findAny([key], entry, wasRead));
  return {
    kind: "key",
    ...describeMatch(match),
    ...via && { via },
    ...otherKeys.length > 0 && { otherKeys },
    ...cause.filter.length > 0 && { filter: cause.filter.map(describeMatch) }
  };
}
var isAside = ({ in: text, start, end }) => text.kind === "message" && end > start && end <= text.reasoningEnd;
function wayIn(match, { scanDepth }, { depth }) {
  const text = match.in;
  if (text.kind !== "message") return void 0;
  if (scanDepth === void 0 && text.depth >= depth) return "min-activations";
  if (!isAside(match)) return void 0;
  return match.end <= text.nameEnd ? "names" : "reasoning";
}

// src/inspector/report/why/explain.ts
var NEARNESS = [
  "waits-for-recursion",
  "no-match",
  "secondary-keys",
  "group",
  "same-uid",
  "unknown"
];
var nearness = ({ reason }) => NEARNESS.includes(reason) ? NEARNESS.indexOf(reason) : 1;
function explainScan(record, search) {
  const scan = new ScanExplainer(record, search);
  const known2 = new Map(record.entries.map((entry) => [entry.id, entry]));
  const removed = new Map(record.removed.map((entry) => [entry.id, entry]));
  const tookPart = new Set(
    record.passes.flatMap(({ candidates, active }) => [...candidates.keys(), ...active.keys()])
  );
  const row = ({ lore, keys }, why) => ({
    ...identityOf(lore),
    keys,
    ...why
  });
  const [culprit] = record.unreadable;
  return {
    inactive: () => [
      ...[...known2].flatMap(
        ([key, entry]) => tookPart.has(key) || removed.has(key) ? [] : [row(entry, scan.whyInactive(entry))]
      ),
      ...[...removed].flatMap(
        ([key, entry]) => tookPart.has(key) ? [] : [
          row(
            entry,
            culprit ? { reason: "unreadable-entry", entry: culprit } : { reason: "removed-by-extension" }
          )
        ]
      )
    ],
    activationOf(lore) {
      const key = keyOf(lore);
      const entry = known2.get(key);
      if (entry) return { keys: entry.keys, ignoresBudget: entry.ignoresBudget, ...scan.whyActive(entry) };
      return {
        keys: removed.get(key)?.keys ?? [],
        ignoresBudget: false,
        trigger: { kind: tookPart.has(key) ? "forced" : "unknown" }
      };
    }
  };
}
var ScanExplainer = class {
  constructor(record, search) {
    this.record = record;
    const texts = textsIn(record);
    const reach = Math.min(reachOf(record), LOOK_BACK);
    this.finder = KeyFinder.for(record, texts, search);
    this.nearWords = lazily(
      () => new NearWords(texts.filter((text) => text.kind === "message" && text.depth < reach))
    );
    this.starts = new StickyStarts(record, this.finder);
    this.grouped = record.entries.filter(({ group }) => group);
  }
  record;
  finder;
  starts;
  nearWords;
  grouped;
  contests = /* @__PURE__ */ new Map();
  whyActive(entry) {
    const { record, finder } = this;
    const key = entry.id;
    for (const [index, pass] of record.passes.entries()) {
      const attempt = tryEntry(entry, pass, index, record, finder);
      if (pass.candidates.has(key)) {
        if (!fires(attempt)) break;
        const trigger = attempt.kind === "sticky" ? { ...attempt, ...this.starts.of(entry) } : triggerOf(attempt, entry, readFor(entry, pass, index), record, finder);
        const chance = {
          ...entry.probability < 100 && entry.effects.sticky === void 0 && { percent: entry.probability },
          ...!!entry.group && this.contestIn(pass, index).rolled.has(entry) && { group: true }
        };
        return Object.keys(chance).length ? { trigger, chance } : { trigger };
      }
      if (pass.active.has(key)) return { trigger: { kind: "forced" } };
      if (this.missIn(attempt, entry, pass, index)?.reason === "unknown") break;
    }
    const gaveUp = entry.keys.find((each) => finder.tooSlow.has(each));
    return { trigger: { kind: "unknown", ...gaveUp && { gaveUp } } };
  }
  whyInactive(entry) {
    const { record, finder } = this;
    const readings = [];
    let best;
    for (const [index, pass] of record.passes.entries()) {
      const miss = this.missIn(tryEntry(entry, pass, index, record, finder), entry, pass, index);
      if (!miss) continue;
      if (miss.reason === "no-match" || miss.reason === "secondary-keys")
        readings.push(readFor(entry, pass, index));
      const isLater = miss.reason === best?.reason && miss.reason !== "group";
      if (!best || isLater || nearness(miss) > nearness(best)) best = miss;
    }
    const wasRead = (text) => readings.some((read2) => read2(text));
    const hint = (keys) => hintFor(keys, entry, wasRead, record, finder, this.nearWords);
    if (best?.reason === "no-match") return { reason: "no-match", ...hint(entry.keys) };
    if (best?.reason === "secondary-keys" && best.missing.length)
      return { ...best, nearMiss: hint(best.missing) };
    if (best?.reason !== "waits-for-recursion") return best ?? { reason: "unknown" };
    if (!isConstant(entry) && hint(entry.keys).hint === null) return { ...best, cause: "no-key" };
    return entry.nonRecursable && record.recursive ? { ...best, cause: "non-recursable" } : best;
  }
  /** Why an entry was no candidate in a pass. */
  missIn(attempt, entry, pass, index) {
    if (!fires(attempt)) return attempt === "sits-out" ? void 0 : attempt;
    if ("unsure" in attempt) return { reason: "unknown" };
    const isTwin = ({ world, uid }) => world === entry.lore.world && uid === entry.lore.uid;
    if ([...this.record.passes[index - 1]?.active.values() ?? []].some(isTwin))
      return { reason: "same-uid" };
    const defeat = this.contestIn(pass, index).beaten.get(entry);
    const isRival = (other) => groupsOf(other).some((name) => groupsOf(entry).includes(name));
    const winner = this.grouped.find((other) => pass.candidates.has(keyOf(other.lore)) && isRival(other)) ?? defeat?.by;
    return winner ? { reason: "group", winner: refOf(winner.lore), ...defeat && { decidedBy: defeat.rule } } : { reason: "unknown" };
  }
  contestIn(pass, index) {
    const known2 = this.contests.get(pass);
    if (known2) return known2;
    const { record, finder, grouped } = this;
    const earlier = record.passes.slice(0, index);
    const isActive = ({ id }) => !!earlier.at(-1)?.active.has(id);
    const isOut = ({ lore }) => earlier.some(({ candidates }) => candidates.get(keyOf(lore))?.hasLostRoll);
    const result = contest(
      grouped.filter(
        (entry) => !isActive(entry) && !isOut(entry) && fires(tryEntry(entry, pass, index, record, finder))
      ),
      grouped.filter(isActive),
      (entry) => scoreOf(entry, finder, readFor(entry, pass, index)),
      (rivals) => rivals.filter(({ lore }) => pass.candidates.has(keyOf(lore)))
    );
    this.contests.set(pass, result);
    return result;
  }
};

// src/inspector/report/outcome.ts
function outcomeOf(entry) {
  const source = broughtBy(entry.trigger);
  const fate = fateOf(entry);
  return {
    id: keyOf(entry),
    world: entry.world,
    origin: source ? "recursion" : originOf(entry.trigger),
    broughtBy: source && keyOf(source),
    fate,
    droppedFor: fate === "dropped" ? dropCauseOf(entry) : void 0,
    tokens: entry.tokens ?? null
  };
}
var keySourceOf = (trigger) => trigger.kind === "sticky" ? trigger.startedBy : trigger.kind === "key" ? trigger : void 0;
function broughtBy(trigger) {
  const found = keySourceOf(trigger);
  return found?.source === "entry" ? found.entry : void 0;
}
function originOf({ kind }) {
  if (kind === "constant" || kind === "decorator") return "constant";
  return kind === "key" || kind === "sticky" ? "chat" : "forced";
}
function fateOf({ sent, reason, chance }) {
  if (sent === null) return "unclear";
  if (reason === null) return "sent";
  if (reason === "probability" || (chance?.percent ?? 100) <= 0) return "lost-roll";
  return reason === "empty" ? "no-text" : "dropped";
}
function dropCauseOf({ reason, position }) {
  if (reason === "budget") return "budget";
  if (reason === "context-full") return "room";
  return reason === "removed-by-extension" || reason === "unknown" && position !== "unknown" ? "other" : "place";
}
var isCalledFor = ({ origin }) => origin !== "recursion";
var isMissed = (outcome) => outcome.fate === "dropped" && isCalledFor(outcome);
var tokensOf = (outcomes) => outcomes.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0);
var constantsAmong = (outcomes) => outcomes.filter(({ origin, fate }) => origin === "constant" && fate !== "lost-roll");
var constantsFill = (outcomes, budget) => tokensOf(constantsAmong(outcomes)) > budget / 2;
function gatewaysOf(brought, all) {
  const known2 = new Map(all.map((entry) => [entry.id, entry]));
  const counts = /* @__PURE__ */ new Map();
  for (const entry of brought) {
    const chain = /* @__PURE__ */ new Set();
    for (let link2 = known2.get(entry.broughtBy); link2 && !chain.has(link2); link2 = known2.get(link2.broughtBy))
      chain.add(link2);
    const gateway = [...chain].at(-1);
    if (gateway) counts.set(gateway, (counts.get(gateway) ?? 0) + 1);
  }
  return [...counts].map(([entry, count]) => ({ entry, count })).sort((a, b) => b.count - a.count);
}
var FLOOD = 10;
function floodsAmong(outcomes, books) {
  return books.flatMap((book) => {
    const brought = outcomes.filter(
      ({ world, origin, fate }) => world === book.world && origin === "recursion" && fate !== "lost-roll"
    );
    if (brought.length <= Math.max(FLOOD, book.entries / 4)) return [];
    return { book, brought: brought.length, gateways: gatewaysOf(brought, outcomes) };
  });
}

// src/inspector/report/differences.ts
var NO_DIFFERENCES = { changeOf: () => null, hasMoved: () => false, removed: [] };
var footprint = ({ content, position, depth, role, outlet, partial }) => JSON.stringify([content, position, depth, role, outlet, partial]);
function comingsAndGoings(previous, current) {
  const now = new Map(current.map((checked2) => [keyOf(checked2), checked2]));
  const isStillHere = (checked2) => isSameEntry(checked2, now.get(keyOf(checked2)));
  const before2 = new Map(previous.filter(isStillHere).map((checked2) => [keyOf(checked2), checked2]));
  return {
    before: before2,
    changeOf(checked2) {
      const then = before2.get(keyOf(checked2));
      if (checked2.sent === null || then?.sent === null) return null;
      if (!then?.sent) return checked2.sent ? "added" : null;
      if (!checked2.sent) return "removed";
      return footprint(checked2) === footprint(then) ? null : "changed";
    },
    removed: previous.filter((checked2) => checked2.sent && !isStillHere(checked2)).map(asRemoved)
  };
}
function differencesBetween(previous, current) {
  const { before: before2, changeOf, removed } = comingsAndGoings(previous.checkedEntries, current.checkedEntries);
  const inBoth = current.checkedEntries.filter((checked2) => checked2.sent && before2.get(keyOf(checked2))?.sent);
  const oldPlaces = new Map([...before2.keys()].map((key, index) => [key, index]));
  const inOrder2 = keptTheirOrder(inBoth.map((checked2) => oldPlaces.get(keyOf(checked2)) ?? 0));
  const hasSlid = (checked2) => messagesBefore(checked2, current) !== messagesBefore(before2.get(keyOf(checked2)) ?? checked2, previous);
  const moved = new Set(inBoth.filter((checked2, index) => !inOrder2[index] || hasSlid(checked2)).map(keyOf));
  const isOfOtherMember = ({ world }) => previous.member !== current.member && previous.books.some((book) => book.world === world && book.attachedTo === "character") && !current.books.some((book) => book.world === world);
  return {
    hasMoved: (entry) => moved.has(keyOf(entry)),
    changeOf,
    removed: removed.map((entry) => isOfOtherMember(entry) ? { ...entry, member: previous.member } : entry)
  };
}
function messagesBefore(entry, request) {
  const fromEnd = depthInChat(entry, request);
  return fromEnd === void 0 ? 0 : Math.max(0, request.messageCount - fromEnd);
}
function keptTheirOrder(places) {
  const runsEndingAt = (list) => {
    const smallestEnds = [];
    return list.map((place) => {
      const length = smallestEnds.findLastIndex((end) => end < place) + 1;
      smallestEnds[length] = place;
      return length + 1;
    });
  };
  const up = runsEndingAt(places);
  const down = runsEndingAt(places.map((place) => -place).reverse()).reverse();
  const longest = up.reduce((most, length) => Math.max(most, length), 0);
  const inSome = up.map((length, index) => length + (down[index] ?? 0) - 1 === longest);
  const rivals = /* @__PURE__ */ new Map();
  up.forEach((step, index) => rivals.set(step, (rivals.get(step) ?? 0) + Number(inSome[index])));
  return up.map((step, index) => !!inSome[index] && rivals.get(step) === 1);
}
function asRemoved({ content, depth, role, outlet, keys, ...entry }) {
  return { ...identityOf(entry), content, depth, role, outlet, keys };
}

// src/inspector/report/chat/context-use.ts
var BYTES_PER_TOKEN = 3.7;
var FRAME = 12;
var FAIR_SAMPLE = 200;
function contextBytesOf(record, entries) {
  const { held, newestCut, states } = chatStatesIn(record);
  const textOf2 = (index) => {
    const { stored = "", given = stored } = record.chat.messages[index] ?? {};
    return given;
  };
  const lore = bytesOf(entries.flatMap(({ sent, content }) => sent ? content : []));
  const chat = bytesOf(held.map(textOf2));
  return {
    prompts: Math.max(0, bytesOf([requestWordsOf(record)]) - lore - chat),
    lore,
    chat: chat + FRAME * held.length,
    ...states.includes("cut") && { nextMessage: bytesOf([textOf2(newestCut)]) + FRAME },
    replyTokens: record.scan.replyRoom
  };
}
function contextUseOf({ entries, contextSize = Infinity }, bytes) {
  const counts = entries.flatMap(({ sent, tokens }) => sent ? [tokens] : []);
  const isCounted = !counts.includes(null);
  const lore = isCounted ? counts.reduce((sum, tokens) => sum + (tokens ?? 0), 0) : bytes.lore / BYTES_PER_TOKEN;
  const room = Math.max(0, contextSize - bytes.replyTokens - lore);
  const rest = Math.max(1, bytes.prompts + bytes.chat);
  const [least, most] = [bytes.nextMessage ? room / (rest + bytes.nextMessage) : 0, room / rest];
  const likely = lore >= FAIR_SAMPLE ? lore / bytes.lore : 1 / BYTES_PER_TOKEN;
  const perByte = Math.min(most, Math.max(least, likely));
  return {
    prompts: Math.floor(bytes.prompts * perByte),
    lore: Math.round(lore),
    chat: Math.floor(bytes.chat * perByte),
    reply: bytes.replyTokens
  };
}

// src/inspector/report/evidence/repeats.ts
function repeatsIn(sent, record) {
  const { speakers, messages, boilerplate, chatCompletion } = record.setup;
  const piecesIn = (entry) => piecesOf(entry, speakers).flatMap((piece) => wordsOf(piece, speakers) || []);
  const all = sent.map((entry) => ({ entry, pieces: piecesIn(entry) }));
  const inRequest = new Needles(all.flatMap(({ pieces }) => pieces)).findIn(requestWordsOf(record));
  const timesSent = (piece) => inRequest.get(piece)?.length ?? 0;
  const suspects = all.filter(
    ({ pieces }) => pieces.join("").length >= SHORTEST && pieces.every((piece) => timesSent(piece) > 1)
  );
  const repeats = /* @__PURE__ */ new Map();
  if (!suspects.length) return repeats;
  const needles = new Needles(suspects.flatMap(({ pieces }) => pieces));
  const countsIn = (texts) => {
    const found = needles.findIn(texts.join(GAP));
    return (piece) => found.get(piece)?.length ?? 0;
  };
  const inChat = countsIn(messages.map((text) => wordsOf(text, speakers)));
  const [inOthers, inBoilerplate] = [countsIn(otherWordsIn(record.setup)), countsIn(boilerplate)];
  const holders = /* @__PURE__ */ new Map();
  for (const { entry, pieces } of all) {
    const text = pieces.join(GAP);
    for (const [piece, { length: times }] of needles.findIn(text))
      append(holders, piece, { entry, text, times });
  }
  const alike = /* @__PURE__ */ new Map();
  for (const suspect of suspects) append(alike, suspect.pieces.join(GAP), suspect);
  for (const [whole, group] of alike) {
    const pieces = whole.split(GAP);
    const isDistinct = whole.length >= DISTINCT;
    const isCopy = ({ text }) => isDistinct ? text.includes(whole) : text === whole;
    const isInPrompt = isDistinct && pieces.every(inOthers);
    const copiesOf = (piece) => {
      const inEntries = (holders.get(piece) ?? []).reduce(
        (sum, each) => sum + each.times - Number(isCopy(each)),
        0
      );
      return timesSent(piece) - inChat(piece) - inEntries - (isInPrompt ? 0 : inOthers(piece));
    };
    const copies = Math.min(...pieces.map(copiesOf));
    if (copies < 2 || pieces.every(inBoilerplate)) continue;
    const twoCopies = holders.get(pieces[0] ?? "")?.filter(isCopy).slice(0, 2) ?? [];
    for (const { entry } of group) {
      const other = twoCopies.find((each) => each.entry !== entry)?.entry;
      const cause = other ? "entry" : isInPrompt ? "prompt" : causeByPlace(entry, chatCompletion);
      repeats.set(entry, { copies, cause, ...other && { entry: refOf(other) } });
    }
  }
  return repeats;
}
var causeByPlace = ({ position }, chatCompletion) => position === "outlet" ? "outlet" : isExample(position) && !chatCompletion ? "examples" : null;

// src/inspector/report/evidence/unasked.ts
function inRequestAnyway(ids, record) {
  const { scan, setup } = record;
  const sought = [...scan.entries, ...scan.removed].filter(({ id }) => ids.has(id)).map(({ id, text }) => ({ id, words: wordsOf(fillMacros(text, scan.macros), setup.speakers) }));
  const request = requestWordsOf(record);
  const found = new Needles(sought.map(({ words }) => words)).findIn(request);
  return new Set(
    sought.filter(({ words }) => isOnItsOwn(words, found.get(words) ?? [], request)).map(({ id }) => id)
  );
}

// src/inspector/report/shared-prefix.ts
function sharedPrefixOf(previous, current, changes, record) {
  const then = asTheModelGotIt(previous);
  const now = asTheModelGotIt(current);
  const index = now.findIndex(({ role, text }, at) => role !== then[at]?.role || text !== then[at].text);
  const old = then[index];
  const fresh = now[index];
  if (!fresh) return { share: 1, endsAt: null };
  const offset = old?.role === fresh.role ? sharedLength(old.text, fresh.text) : 0;
  const sizeOf2 = (messages) => messages.reduce((sum, { text }) => sum + text.length, 0);
  const share = (sizeOf2(now.slice(0, index)) + offset) / (sizeOf2(now) || 1);
  const there = [entryAt(fresh.text, offset, current), old && entryAt(old.text, offset, previous)].filter(
    (entry) => !!entry
  );
  const hasChanged = (entry) => {
    const checked2 = current.checkedEntries.find((each) => keyOf(each) === keyOf(entry));
    return !checked2 || !!changes.changeOf(checked2);
  };
  const culprit = there.find(hasChanged) ?? there.find((entry) => changes.hasMoved(entry)) ?? there[0];
  if (culprit) return { share, endsAt: refOf(culprit) };
  const endsIn = partAt(index, fresh.text.slice(0, offset), record);
  return { share, endsAt: null, ...endsIn && { endsIn } };
}
var LEAD = 40;
function partAt(index, shared, record) {
  const { start, states } = chatStatesIn(record);
  if (!start) return void 0;
  const before2 = requestWordsOf(record).split(GAP, index).reduce((sum, { length }) => sum + length + 1, 0);
  const offset = before2 + wordsOf(shared, record.setup.speakers).length;
  if (offset >= start.offset + start.length) return "chat";
  if (offset >= start.offset - LEAD && states.includes("cut")) return "chat-start";
  return offset < start.offset - LEAD ? "prompts" : void 0;
}
function asTheModelGotIt({ request, modelSawTags }) {
  if (modelSawTags) return request;
  return request.map(({ role, text }) => ({ role, text: mayHoldTags(text) ? strip(text) : text }));
}
function entryAt(text, offset, { speakers, checkedEntries }) {
  const tags = findTags(plainSource(text)).paired;
  const inTags = tags.reduce((sum, { start, end }) => sum + Math.max(0, Math.min(end, offset) - start), 0);
  const bare2 = textsAround(text, tags).join("");
  const bareOffset = offset - inTags;
  const words = wordsOf(bare2, speakers);
  const point = words.length - wordsOf(bare2.slice(bareOffset), speakers).length;
  const covers = (piece) => words.slice(Math.max(0, point - piece.length + 1), point + piece.length).includes(piece);
  const sent = checkedEntries.filter((checked2) => checked2.sent);
  const pieces = (entry) => piecesOf(entry, speakers).map((piece) => wordsOf(piece, speakers)).filter(Boolean);
  return sent.filter((entry) => pieces(entry).some(covers)).sort((a, b) => b.content.length - a.content.length)[0];
}

// src/inspector/report/report.ts
function reportBodyOf(current, previous, search) {
  const comparable = comparableOf(current);
  const { checkedEntries } = comparable;
  const changes = previous ? differencesBetween(previous, comparable) : NO_DIFFERENCES;
  const explanation = explainScan(current.scan, search);
  const reroutingOf = reroutingIn(current.setup, current.request);
  const repeats = repeatsIn(
    checkedEntries.filter(({ sent }) => sent),
    current
  );
  const listed = new Set(checkedEntries.map(keyOf));
  const inactive = explanation.inactive().filter((entry) => !listed.has(keyOf(entry)));
  const sentAnyway = inRequestAnyway(new Set(inactive.map(keyOf)), current);
  return {
    wrapped: current.wrapped,
    overlapped: current.otherScans.length > 0,
    ...chatPartOf(current, search),
    contextSize: current.scan.share.context + current.scan.replyRoom,
    sharedPrefix: previous ? sharedPrefixOf(previous, comparable, changes, current) : null,
    books: current.scan.books,
    budgetUse: null,
    entries: checkedEntries.map((checked2) => ({
      ...checked2,
      ...checked2.sent && reroutingOf(checked2),
      ...explanation.activationOf(checked2),
      ...repeats.has(checked2) && { repeats: repeats.get(checked2) },
      tokens: null,
      change: changes.changeOf(checked2),
      moved: changes.hasMoved(checked2)
    })),
    removed: changes.removed,
    inactive: inactive.map((entry) => sentAnyway.has(keyOf(entry)) ? { ...entry, inRequest: true } : entry)
  };
}
function forecast(scan, setup) {
  const absenceOf = absencesIn(setup, scan.built);
  const reroutingOf = reroutingIn(setup);
  const kept2 = scan.built.toReversed().map((entry) => ({
    ...entry,
    reason: null,
    ...reroutingOf(entry),
    ...absenceOf(entry)
  }));
  return [...kept2, ...lossesIn(scan)];
}
function trialOf(scan, setup, last2, search) {
  const explanation = explainScan(scan, search);
  const entries = forecast(scan, setup).map((entry) => ({
    ...entry,
    ...explanation.activationOf(entry),
    tokens: null
  }));
  const asIfSent = (entry) => ({
    ...entry,
    sent: !entry.reason
  });
  const { changeOf, removed } = last2 ? comingsAndGoings(last2.entries, entries.map(asIfSent)) : NO_DIFFERENCES;
  const withChange2 = (entry) => {
    const change = changeOf(asIfSent(entry));
    return { ...entry, change: change === "changed" ? null : change };
  };
  return {
    speaker: scan.macros.char,
    budget: scan.budget,
    budgetSetBy: scan.budgetSetBy,
    budgetUse: null,
    books: scan.books,
    entries: entries.map(withChange2),
    removed,
    inactive: explanation.inactive()
  };
}
var analysisOf = (body, scan) => ({
  body,
  texts: [...scan.entries, ...scan.removed].map(({ lore, text, keys, secondaryKeys }) => ({
    ...lore,
    content: text,
    keys,
    secondaryKeys
  })),
  tally: tallyOf(scan)
});
function requestAnalysisOf(record, previous, search) {
  const body = reportBodyOf(record, previous, search);
  const { messages, hashOf } = record.chat;
  return {
    ...analysisOf(body, record.scan),
    bytes: contextBytesOf(record, body.entries),
    prints: lazily(() => printsOf(messages.map(({ stored }) => hashOf(stored))))
  };
}
var reportFrom = (facts, { body, bytes }) => ({
  ...facts,
  ...body,
  ...bytes && { contextUse: contextUseOf(body, bytes) }
});
var missedIn = ({ entries }) => entries.map(outcomeOf).filter(isMissed).length;

// src/inspector/history/kept-request.ts
async function countFor(request, analysis) {
  await fillInTokens(analysis, request.facts.budget);
  if (request instanceof KeptRequest) request.keepCounts(analysis);
}
async function reportOf(request) {
  const analysis = await request?.load();
  if (!request || !analysis) return null;
  await countFor(request, analysis);
  return structuredClone(reportFrom(request.facts, analysis));
}
var lastBooks = [];
var KeptRequest = class {
  chat;
  facts;
  gotReply = false;
  stamps = [];
  /** For a Continue, its reply as it was before. */
  continued;
  /** The user has deleted its reply. It is kept only for the next request to be compared with. */
  isDeleted = false;
  /** All that was seen of the scan and the request. Advice is tested on it. */
  record;
  /** The part of the record that a later request is compared with. */
  comparable;
  /** The report in its stored form, once `packingSteps` have run. */
  packed;
  missed;
  /** How to work out the report, until it is packed, and the result once that has been done. */
  unpacked;
  /** The packed report has a hash for each block of messages only. This has one for each message. */
  prints;
  counts;
  constructor({ chat, facts, record, continued }, previous) {
    this.chat = chat;
    this.continued = continued;
    this.facts = facts;
    this.record = record;
    this.comparable = lazyComparable(record);
    this.unpacked = { answers: newAnswers(), analyse: analyser(record, previous) };
  }
  get isQuiet() {
    return this.facts.type === "quiet";
  }
  async load() {
    const { unpacked } = this;
    if (unpacked && !this.atOnce()) {
      const analysis = await unpacked.answers.settle(() => unpacked.analyse(unpacked.answers.regexes));
      unpacked.analysis ??= analysis;
    }
    return this.atOnce();
  }
  /** The report, unless it has to wait for the results of regex keys. */
  atOnce() {
    const { unpacked, packed, counts } = this;
    if (unpacked)
      unpacked.analysis ??= unpacked.answers.attempt(() => unpacked.analyse(unpacked.answers.regexes));
    const analysis = unpacked?.analysis ?? (packed && { ...unpack(packed), prints: this.prints });
    if (!analysis) return void 0;
    analysis.body.entries.forEach((entry, at) => entry.tokens ??= counts?.tokens[at] ?? null);
    analysis.body.budgetUse ??= counts?.budgetUse ?? null;
    return analysis;
  }
  /** A count stands once it is made, whatever tokenizer is chosen later. */
  keepCounts({ body: { entries, budgetUse } }) {
    this.counts = { tokens: entries.map(({ tokens }) => tokens), budgetUse };
  }
  /** The work of packing. It comes in steps, since a large book takes a while, and the user may press Send at any moment. */
  packingSteps() {
    return [() => this.record?.(), () => this.comparable?.(), () => this.load(), () => this.packUp()];
  }
  packUp() {
    const analysis = this.atOnce();
    if (!analysis) return;
    const { books, rest } = pack(analysis);
    lastBooks = books.map((book) => lastBooks.find((known2) => known2 === book) ?? book);
    this.packed = { books: lastBooks, rest };
    this.missed = missedIn(analysis.body);
    this.prints = analysis.prints;
    this.unpacked = void 0;
  }
};
var lazyComparable = (record) => lazily(() => comparableOf(record()));
var analyser = (record, previous) => (search) => requestAnalysisOf(record(), previous?.(), search);

// src/inspector/host/replies.ts
function repliesIn(chat) {
  const places = /* @__PURE__ */ new Map();
  chat.forEach((message, index) => {
    const { swipes = [], swipe_info: infos, swipe_id: shown = 0, mes = "" } = message;
    const note = (stamp, text, at) => stamp && places.set(stamp, { index, text, ...swipes.length > 1 && { swipe: at + 1 } });
    swipes.forEach((text, at) => note(stampOf(infos?.[at]), text, at));
    note(stampOf(message), mes, shown);
  });
  return places;
}
function copiesIn(chat) {
  const made = chat.flatMap(
    ({ extra }, index) => [extra?.bookmark_link ?? [], extra?.branches ?? []].flat().map((name) => ({ name, index }))
  );
  return new Map(
    [...repliesIn(chat)].map(([stamp, { index }]) => [
      stamp,
      made.filter((copy) => copy.index >= index).map(({ name }) => name)
    ])
  );
}

// src/inspector/history/lost-chats.ts
async function orphansAmong(heads, chatsLeft) {
  const orphans = [];
  for (const head of heads) {
    const left2 = await chatsLeft(head.owner);
    if (left2 && !head.chats.some((name) => left2.includes(asFileName(name)))) orphans.push(head);
  }
  return orphans;
}
async function* unnamedChats(orphans, heads, chatsLeft) {
  const { characters } = getContext();
  const owners = new Set(orphans.map(({ owner }) => owner));
  const ownerless = orphans.filter(
    ({ owner }) => owner.endsWith(".png") && !characters.some(({ avatar }) => avatar === owner)
  );
  const since = Math.min(...ownerless.map(({ stamp }) => stamp));
  for (const { avatar, date_last_chat: written = 0 } of characters) if (written >= since) owners.add(avatar);
  for (const owner of owners) {
    const named2 = new Set(heads.flatMap((head) => head.owner === owner ? head.chats : []));
    const names = await chatsLeft(owner);
    if (!names) throw new Error("The server did not list the chats.");
    for (const name of names)
      if (!named2.has(name)) yield { owner, name, messages: await readChatFile(owner, name) };
  }
}

// src/inspector/history/store.ts
import * as utils2 from "/scripts/utils.js";
var VERSION = 1;
var MOST_STORED = { size: 25e6, reports: 2e3 };
var isHead = (value) => typeof value.stamp === "number" && typeof value.facts?.time === "string" && Array.isArray(value.chats) && Array.isArray(value.books);
var stampsOf = ({ stamp, laterStamps = [] }) => [stamp, ...laterStamps];
var keyOfReport = (stamp) => `report ${stamp}`;
var ReportStore = class {
  heads = /* @__PURE__ */ new Map();
  index = openStore("index");
  bodies = openStore("reports");
  hasLaterVersion = false;
  /** Reads the index anew, since another tab may have changed it. Returns false if part of it was damaged. */
  async refresh() {
    const heads = /* @__PURE__ */ new Map();
    const damaged = [];
    await this.index.iterate((value, key) => {
      const head = Object(value);
      if (Number(head.version) > VERSION) this.hasLaterVersion = true;
      else if (isHead(head)) heads.set(head.stamp, head);
      else damaged.push(key);
    });
    this.heads = heads;
    for (const key of damaged) await this.index.removeItem(key);
    return !damaged.length;
  }
  async save(about2, { books, rest }) {
    const keyed = books.map((text) => ({ key: `book ${utils2.getStringHash(text)} ${text.length}`, text }));
    const sizes = keyed.map(({ key, text }) => ({ key, size: text.length }));
    await this.update({ version: VERSION, ...about2, size: rest.length, books: sizes });
    try {
      const known2 = new Set(await this.bodies.keys());
      for (const { key, text } of keyed) if (!known2.has(key)) await this.bodies.setItem(key, text);
      await this.bodies.setItem(keyOfReport(about2.stamp), rest);
    } catch (error) {
      await this.remove([about2.stamp]);
      throw error;
    }
    const surplus = surplusOf([...this.heads.values()], MOST_STORED);
    if (surplus.length) await this.remove(surplus);
  }
  async update(head) {
    await this.index.setItem(String(head.stamp), head);
    this.heads.set(head.stamp, head);
  }
  async load({ stamp, books }) {
    const text = async (key) => {
      const value = await this.bodies.getItem(key);
      if (typeof value === "string") return value;
      throw new Error(`"${key}" is missing`);
    };
    return {
      rest: await text(keyOfReport(stamp)),
      books: await Promise.all(books.map(({ key }) => text(key)))
    };
  }
  /** Removes these reports, and the books that no other report uses. */
  async remove(stamps) {
    for (const stamp of stamps) {
      await this.index.removeItem(String(stamp));
      await this.bodies.removeItem(keyOfReport(stamp));
    }
    const stored = await this.bodies.keys();
    await this.refresh();
    if (this.hasLaterVersion) return;
    const used = new Set(
      [...this.heads.values()].flatMap(({ stamp, books }) => [
        keyOfReport(stamp),
        ...books.map(({ key }) => key)
      ])
    );
    for (const key of stored) if (!used.has(key)) await this.bodies.removeItem(key);
  }
  async clear() {
    this.heads = /* @__PURE__ */ new Map();
    await Promise.all([this.index.clear(), this.bodies.clear()]);
  }
  async deleteDatabases() {
    await this.index.dropInstance({ name: storageName("index") });
    await this.bodies.dropInstance({ name: storageName("reports") });
  }
};
function openStore(name) {
  const { localforage } = SillyTavern.libs;
  return localforage.createInstance({
    name: storageName(name),
    driver: localforage.INDEXEDDB
  });
}
function surplusOf(heads, most) {
  const counted = /* @__PURE__ */ new Set();
  let total = 0;
  return heads.toSorted((a, b) => b.stamp - a.stamp).filter(({ size, books }, newer) => {
    total += size;
    for (const book of books) if (!counted.has(book.key)) total += book.size;
    for (const { key } of books) counted.add(key);
    return total > most.size || newer >= most.reports;
  }).map(({ stamp }) => stamp);
}

// src/inspector/history/saved.ts
var savedChanged = channel();
var store;
var queue = Promise.resolve();
var warnOfStorage = (what) => warn("storage", sentences(what, t`Chatting is not affected, and new reports last until you reload.`));
function withStore(work) {
  const result = queue.then(async () => {
    if (!store) await refresh(store = new ReportStore());
    return work(store);
  }).catch((error) => {
    warnOfStorage(
      t`Saving or reading lore reports in this browser failed with the error "${messageOfError(error)}".`
    );
    return void 0;
  });
  queue = result;
  return result;
}
async function refresh(opened) {
  if (!await opened.refresh()) warnOfStorage(t`Some of the lore reports in this browser were damaged.`);
}
var changeStore = (work) => withStore(work).then(() => savedChanged.send());
var savedHeads = () => [...store?.heads.values() ?? []];
var savedAreRead = () => withStore(() => void 0);
var loadSaved = (stamp) => withStore(async (opened) => {
  const head = opened.heads.get(stamp);
  return head && unpack(await opened.load(head));
});
var saveReport = (...what) => changeStore(async (opened) => {
  if (removal.aborted) return;
  await opened.save(...what);
  await claim(opened, openChat());
});
async function forgetSaved() {
  const isCleared = await withStore((opened) => opened.clear().then(() => true));
  savedChanged.send();
  if (!isCleared) throw new Error(t`The saved reports could not be removed from this browser's storage.`);
}
var deleteDatabases = () => withStore((opened) => opened.deleteDatabases());
var restampSaved = (from, to) => changeStore(async (opened) => {
  for (const head of [...opened.heads.values()].filter((each) => stampsOf(each).includes(from)))
    await opened.update({ ...head, laterStamps: [...head.laterStamps ?? [], to] });
});
var lastOpened;
function openChat() {
  const context = getContext();
  return lastOpened = { ...readChatKey(chatKey(context)), messages: [...context.chat] };
}
async function claim(opened, chat) {
  if (!chat?.owner) return;
  const copies = copiesIn(chat.messages);
  for (const head of [...opened.heads.values()]) {
    const held = stampsOf(head).filter((stamp) => copies.has(stamp));
    if (!held.length) continue;
    const chats = [
      .../* @__PURE__ */ new Set([
        ...head.chats,
        chat.name,
        ...held.flatMap((stamp) => copies.get(stamp) ?? []).map(asFileName)
      ])
    ];
    const missed = head.missed ?? await opened.load(head).then((packed) => missedIn(unpack(packed).body)).catch(() => 0);
    if (chats.length > head.chats.length || head.owner !== chat.owner || missed !== head.missed)
      await opened.update({ ...head, owner: chat.owner, chats, missed });
  }
}
function followChats() {
  const onOpened = () => {
    const chats = [lastOpened, openChat()];
    return changeStore(async (opened) => {
      await refresh(opened);
      for (const chat of chats) await claim(opened, chat);
    });
  };
  on("CHAT_CHANGED", onOpened);
  void onOpened();
  on("APP_READY", dropOrphans);
  on("CHAT_RENAMED", (renaming) => {
    const { owner, from, to } = readRenaming(renaming);
    return changeStore(async (opened) => {
      for (const head of [...opened.heads.values()]) {
        if (head.owner === owner && head.chats.includes(from))
          await opened.update({ ...head, chats: head.chats.map((name) => name === from ? to : name) });
      }
    });
  });
}
function readRenaming({
  groupId,
  avatarId = "",
  oldFileName,
  newFileName
}) {
  const bare2 = (file) => asFileName(file.replace(/\.jsonl$/, ""));
  return { owner: groupId || avatarId, from: bare2(oldFileName), to: bare2(newFileName) };
}
async function release(opened, heads, chatsLeft, lostBy) {
  const orphans = [];
  for (const head of heads) {
    const others = head.chats.filter((name) => name !== lostBy);
    const left2 = others.length ? await chatsLeft(head.owner) : [];
    const chats = others.filter((name) => left2?.includes(asFileName(name)) ?? true);
    if (chats.length) await opened.update({ ...head, chats });
    else orphans.push(head.stamp);
  }
  if (orphans.length) await opened.remove(orphans);
}
async function dropOrphans() {
  await savedAreRead();
  const [heads, chatsLeft] = [savedHeads(), askingForChats()];
  const orphans = await orphansAmong(heads, chatsLeft);
  if (!orphans.length) return;
  try {
    for await (const chat of unnamedChats(orphans, heads, chatsLeft))
      await withStore((opened) => claim(opened, chat));
  } catch {
    return;
  }
  await changeStore(
    (opened) => release(
      opened,
      orphans.flatMap(({ stamp }) => opened.heads.get(stamp) ?? []),
      askingForChats()
    )
  );
}
var dropWithChat = (name, chatsLeft) => changeStore(async (opened) => {
  await refresh(opened);
  await claim(opened, lastOpened);
  await release(
    opened,
    [...opened.heads.values()].filter(({ chats }) => chats.includes(name)),
    chatsLeft
  );
});
async function dropWithReplies(isGone, first) {
  const before2 = lastOpened;
  const { owner, name } = openChat();
  await first;
  await changeStore(async (opened) => {
    await refresh(opened);
    await claim(opened, before2);
    const isOfChat = (head) => head.owner === owner && head.chats.includes(name);
    await release(
      opened,
      [...opened.heads.values()].filter((head) => isOfChat(head) && isGone(stampsOf(head))),
      askingForChats(),
      name
    );
  });
}

// src/inspector/history/history.ts
var MOST_KEPT = 20;
var historyChanged = channel();
var reportReady = channel();
var LONGEST_WAIT = 2e3;
var kept = [];
var writer;
function keptRequests() {
  const chat = chatKey(getContext());
  return currentTrouble() ? [] : kept.filter((request) => request.chat === chat && !request.isDeleted);
}
var lastRequest = () => keptRequests().find(({ isQuiet }) => !isQuiet);
var lastAnswered = () => keptRequests().find(({ isQuiet, gotReply }) => !isQuiet && gotReply);
var lastReport = () => reportOf(lastRequest());
async function reports() {
  const all = [];
  for (const request of keptRequests()) all.push(await reportOf(request));
  return all.filter((report) => !!report);
}
async function reportFor(index) {
  if (!Number.isInteger(Number(index)))
    throw new TypeError("reportFor: the index of a message must be a whole number");
  const stamp = stampOf(getContext().chat[Number(index)]);
  await savedAreRead();
  return reportOf(allRequests().find(({ stamps }) => stamp && stamps.includes(stamp)));
}
function allRequests() {
  const inMemory = new Set(kept.map(({ stamps }) => stamps[0]));
  const others = savedHeads().filter(({ stamp }) => !inMemory.has(stamp)).map((head) => {
    const { facts, gotReply, missed } = head;
    return { facts, gotReply, missed, stamps: stampsOf(head), load: () => loadSaved(head.stamp) };
  });
  return [...kept, ...others].sort((a, b) => Date.parse(b.facts.time) - Date.parse(a.facts.time));
}
function listedRequests() {
  const own = new Set(keptRequests());
  const replies = repliesIn(getContext().chat);
  return allRequests().filter(
    (request) => own.has(request) || request.stamps.some((stamp) => replies.has(stamp))
  );
}
var otherTabs = lazily(() => new BroadcastChannel(storageName("forgotten")));
function forgetHere() {
  kept = [];
  takeContinues();
  return forgetSaved();
}
function forgetReports() {
  otherTabs().postMessage(null);
  return forgetHere();
}
async function removeHistory() {
  await forgetHere();
  await deleteDatabases();
}
function keepHistory() {
  const byDeparture = /* @__PURE__ */ new WeakMap();
  noticeGenerations();
  otherTabs().addEventListener("message", () => void forgetHere().catch(warnOfError), { signal: removal });
  followContinues();
  replyContinued.listen(followContinues);
  followChats();
  savedChanged.listen(() => historyChanged.send());
  requestRecorded.listen((sent) => {
    const previous = kept.find(({ chat, isQuiet, gotReply }) => chat === sent.chat && !isQuiet && gotReply);
    const request = new KeptRequest(sent, previous?.comparable);
    kept = currentTrouble() ? kept.filter(({ chat }) => chat !== sent.chat) : withNewest(request, kept);
    historyChanged.send();
    byDeparture.set(sent.departure, request);
    if (!["quiet", "impersonate"].includes(sent.facts.type)) writer = request;
  });
  requestEnded.listen((departure, outcome, gotReply) => {
    const request = byDeparture.get(departure);
    if (request) onOutcome(request, outcome, gotReply, departure.streamed);
  });
  on("GENERATION_STARTED", (type, _options, dry) => dry || type === "quiet" || (writer = void 0));
  before("MESSAGE_RECEIVED", noteReply);
  let isRegenerating = false;
  on("GENERATION_STARTED", (type, _options, dry) => dry || (isRegenerating = type === "regenerate"));
  requestRecorded.listen(() => isRegenerating = false);
  on("MESSAGE_DELETED", () => dropDeleted(getContext().chat, isRegenerating));
  on("MESSAGE_SWIPE_DELETED", ({ messageId }) => {
    const chat = getContext().chat.map(
      (each, at) => at === messageId ? { ...each, gen_finished: null } : each
    );
    return dropDeleted(chat, false);
  });
  on("CHAT_RENAMED", (renaming) => {
    const { owner, from, to } = readRenaming(renaming);
    for (const request of kept)
      if (request.chat === keyOfChat(owner, from)) request.chat = keyOfChat(owner, to);
  });
  onChatDeleted(async (name, chatsLeft) => {
    await packAndSave();
    for (const { owner, name: own } of kept.map(({ chat }) => readChatKey(chat))) {
      if (!owner || own !== name || ((await chatsLeft(owner))?.includes(name) ?? true)) continue;
      kept = kept.filter(({ chat }) => chat !== keyOfChat(owner, name));
    }
    await dropWithChat(name, chatsLeft);
  });
}
function withNewest(newest, others) {
  const all = [newest, ...others];
  const lastReal = all.find(({ isQuiet }) => !isQuiet);
  const oldest = all.length > MOST_KEPT && all.findLast((each) => each !== lastReal);
  return all.filter((each) => each !== oldest);
}
function onOutcome(request, outcome, gotReply, streamed) {
  const isFirst = request.facts.outcome === "pending";
  request.facts.outcome = outcome;
  request.gotReply = gotReply;
  const written = getContext().streamingProcessor?.messageId ?? -1;
  if (request === writer && outcome === "failed" && written >= 0) noteReply(written);
  if (request === writer && outcome !== "answered" && !streamed) writer = void 0;
  const deadline = performance.now() + LONGEST_WAIT;
  if (isFirst && kept.includes(request))
    reportReady.send(() => whenIdle(() => performance.now() > deadline).then(() => reportOf(request)));
  historyChanged.send();
  void packAndSave();
}
function noteReply(index) {
  const reply = getContext().chat[index];
  const stamp = stampOf(reply);
  const request = keptRequests().find((each) => each === writer);
  if (!stamp || !request || request.stamps.length) return;
  if (request.continued?.mes?.trimEnd().startsWith(reply?.mes?.trimEnd() ?? "")) return;
  const { time, type, outcome, message } = request.facts;
  const isNew = stamp >= Date.parse(time) || type === "swipe" && outcome !== "failed" && message === index;
  if (!isNew || outcome === "failed" && message !== index) return;
  for (const other of kept) if (other.stamps[0] === stamp) other.stamps = [];
  request.stamps = [stamp];
  historyChanged.send();
  void packAndSave();
}
function followContinues() {
  for (const [from, to] of takeContinues()) {
    for (const { stamps } of kept) if (stamps.includes(from)) stamps.push(to);
    void restampSaved(from, to);
  }
}
async function dropDeleted(chat, staysInMemory) {
  const now = Date.now();
  const requests = keptRequests();
  const left2 = new Set(repliesIn(chat).keys());
  for (const { facts, continued } of requests)
    if (facts.outcome === "pending") left2.add(stampOf(continued) ?? 0);
  const isGone = (stamps) => stamps.length > 0 && stamps.every((stamp) => stamp <= now && !left2.has(stamp));
  const gone = requests.filter(({ stamps }) => isGone(stamps));
  for (const request of gone) request.isDeleted = !staysInMemory;
  historyChanged.send();
  await dropWithReplies(isGone, packAndSave());
  for (const request of gone) request.stamps = [];
}
var saved = /* @__PURE__ */ new WeakSet();
var chores = Promise.resolve();
var isPilingUp = () => kept.filter(({ packed }) => !packed).length > MOST_KEPT / 2;
function packAndSave() {
  return chores = chores.then(async () => {
    for (const request of kept.toReversed()) {
      if (request.facts.outcome === "pending") continue;
      for (const step of request.packed ? [] : request.packingSteps()) {
        await whenIdle(isPilingUp);
        if (kept.includes(request)) await Promise.resolve().then(step).catch(warnOfError);
      }
      await save(request);
    }
    letGo();
  });
}
async function save(request) {
  const {
    stamps: [stamp, ...laterStamps],
    facts,
    gotReply,
    packed,
    missed
  } = request;
  const { owner, name } = readChatKey(request.chat);
  if (!stamp || !packed || saved.has(request) || !kept.includes(request)) return;
  saved.add(request);
  historyChanged.send();
  if (owner && readSettings().save_reports)
    await saveReport({ stamp, laterStamps, owner, chats: [name], facts, gotReply, missed }, packed);
}
function letGo() {
  const real = kept.filter(({ isQuiet }) => !isQuiet);
  for (const request of kept.filter(({ packed }) => packed)) {
    const ofItsChat = real.filter(({ chat }) => chat === request.chat);
    if (request !== real[0]) request.record = void 0;
    if (request !== ofItsChat[0] && request !== ofItsChat.find(({ gotReply }) => gotReply))
      request.comparable = void 0;
  }
}

// src/inspector/host/chat-changes.ts
var chatChanged = channel();
function noticeChatChanges() {
  const events = [
    "MESSAGE_SENT",
    "MESSAGE_RECEIVED",
    "MESSAGE_SWIPED",
    "MESSAGE_UPDATED",
    "MESSAGE_DELETED",
    "CHAT_CHANGED"
  ];
  for (const event of events) on(event, () => chatChanged.send());
}
function onChatChange(closed, callback) {
  closed.addEventListener("abort", chatChanged.listen(callback));
}

// src/inspector/host/book-editor.ts
import * as utils3 from "/scripts/utils.js";
import * as worldInfo4 from "/scripts/world-info.js";
var ROWS = "#world_popup_entries_list .world_entry";
var ROWS_PER_PAGE = 25;
function onBookShown(callback) {
  const select = $("#world_editor_select");
  const listener = () => {
    const option = select[0]?.selectedOptions[0];
    const world = option?.value ? worldInfo4.world_names?.[Number(option.value)] : void 0;
    if (world) callback(world);
  };
  select.on("change", listener);
  onRemoval(() => select.off("change", listener));
}
async function openEntry({ world: linked, uid }) {
  const world = asFileName(linked);
  const appears = (find) => utils3.waitUntilCondition(find, 1e4, 20);
  const page = await pageOf(world, String(uid));
  const oldRow = document.querySelector(ROWS);
  worldInfo4.openWorldInfoEditor(world);
  if (!page) return;
  await appears(() => (document.querySelector(ROWS) ?? oldRow) !== oldRow);
  const pager = $("#world_info_pagination");
  if (page > 1) pager.pagination("go", page);
  const findRow = () => $(`${ROWS}[uid="${CSS.escape(String(uid))}"]`);
  await appears(() => findRow().length);
  const row = findRow();
  row.find(".inline-drawer-toggle").first().trigger("click");
  row[0]?.scrollIntoView({ block: "start" });
  row[0]?.querySelector(".inline-drawer-toggle")?.focus({ preventScroll: true });
  utils3.flashHighlight(row);
}
async function pageOf(book, uid) {
  const context = getContext();
  const entries = Object.values((await context.loadWorldInfo(book))?.entries ?? {}).map(
    (entry) => ({
      ...worldInfo4.newWorldInfoEntryTemplate,
      ...entry,
      displayIndex: entry.displayIndex ?? entry.uid
    })
  );
  const index = worldInfo4.sortWorldInfoEntries(entries).findIndex((entry) => String(entry.uid) === uid);
  return Math.floor(index / (Number(context.accountStorage.getItem("WI_PerPage")) || ROWS_PER_PAGE)) + 1;
}

// src/inspector/scan/chat/change.ts
var settingsFor = (share, now) => ({
  ...share.percent !== now.percent && { world_info_budget: share.percent },
  ...share.cap !== now.cap && { world_info_budget_cap: share.cap }
});
function withChange(scene, { settings = {}, entries = [], context, ...others }) {
  const [stray] = Object.keys(others);
  if (stray) throw new TypeError(`changes may hold "settings", "entries" and "context", but not "${stray}"`);
  if (!Array.isArray(entries)) throw new TypeError("changes.entries must be an array");
  if (context !== void 0 && !(Number.isFinite(context) && context > scene.replyRoom))
    throw new TypeError(`changes.context must be a number above the reply's ${scene.replyRoom} tokens`);
  const known2 = new Map(Object.entries(scene.settings));
  for (const [name, value] of Object.entries(settings)) {
    const type = typeof known2.get(name);
    if (type !== "number" && type !== "boolean")
      throw new TypeError(`There is no World Info setting "${name}"`);
    if (typeof value !== type || !(Number(value) >= 0))
      throw new TypeError(
        `The setting "${name}" must be ${type === "number" ? "a number from 0" : "true or false"}`
      );
  }
  const books = new Map(scene.books);
  for (const { world, uid, ...fields } of entries) {
    const book = books.get(world) ?? [];
    const found = book.find((entry) => String(entry.uid) === String(uid));
    if (!found) throw new TypeError(`This chat's books have no entry ${uid} in "${world}"`);
    const odd = Object.keys(fields).find((field) => !(field in found) && !scene.entryFields.includes(field));
    if (odd) throw new TypeError(`An entry has no field "${odd}"`);
    books.set(
      world,
      book.map((entry) => entry === found ? { ...entry, ...fields } : entry)
    );
  }
  const size = context === void 0 ? scene.context : context - scene.replyRoom;
  return { ...scene, books, context: size, settings: { ...scene.settings, ...settings } };
}

// src/inspector/scan/chat/turn-texts.ts
var TurnTexts = class {
  constructor(scene, turn, variables, tools) {
    this.scene = scene;
    this.turn = turn;
    this.tools = tools;
    this.chat = scene.chat.slice(0, turn.length);
    this.macros = { ...scene.macros, ...variables, char: turn.member.name, last: lastMessagesOf(this.chat) };
  }
  scene;
  turn;
  tools;
  macros;
  /** The chat up to the start of the turn. */
  chat;
  /** The macros in the scanned texts that could not be filled in. */
  unfilled = /* @__PURE__ */ new Set();
  /** Call this once, since it runs macros. `reach` is how many of the newest messages are wanted, and `scannedFields` are read by some entry. */
  read(reach, scannedFields) {
    const { scene, turn, chat, macros } = this;
    const { member } = turn;
    const typed = turn.typed === "" ? scene.ifEmpty : turn.typed;
    if (typed) {
      const mes = this.fillText(this.script(typed, { on: "user", isTyped: true }));
      chat.push({ name: macros.user, mes, is_user: true, is_system: false, isHidden: false, reasoning: "" });
      macros.last = lastMessagesOf(chat);
    }
    const card = member.wholeCard.flatMap(({ field, text }) => {
      const filled = this.fill(text.trim());
      if (!macros.newEngine) this.doubt(filled.wrote);
      if (field && scannedFields.has(field)) for (const macro of filled.unfilled) this.unfilled.add(macro);
      return field ? { field, text: filled.text, isFilled: true } : [];
    });
    const rewriter = { script: this.script.bind(this), fill: this.fillText.bind(this) };
    const messages = [...scannedMessages(chat, reach, scene, member, rewriter)];
    const noteDue = isNoteDue(chat, scene.noteInterval);
    const prompts = member.prompts.filter(({ field }) => noteDue || field !== "note").map(
      (prompt) => prompt.scanned ? { ...prompt, text: this.fillText(prompt.text), isFilled: true } : prompt
    );
    return { messages, card, prompts, noteDue };
  }
  fill(text, writes = true) {
    const known2 = this.tools.steady.get(text);
    const filled = known2 ?? fill(text, this.macros, writes);
    if (!known2 && filled.isSteady) this.tools.steady.set(text, filled);
    return filled;
  }
  script(text, use) {
    return applyScripts(text, this.turn.member.scripts, use, {
      ...this.tools,
      fill: (each) => this.fillText(each)
    });
  }
  /** Keeps these variables' values only as guesses. They are named as in `Filled`. */
  doubt(variables) {
    for (const name of variables)
      doubtVariable(name.startsWith("$") ? this.macros.global : this.macros.local, name.slice(1));
  }
  fillText(text) {
    const filled = this.fill(text);
    for (const macro of filled.unfilled) this.unfilled.add(macro);
    return filled.text;
  }
};

// src/inspector/scan/chat/timed-effects.ts
var TimedEffects = class {
  running;
  constructor({ sticky = {}, cooldown = {} }) {
    const read2 = (stored) => new Map(Object.entries(stored).flatMap(([slot, effect]) => effect ? [[slot, effect]] : []));
    this.running = { sticky: read2(sticky), cooldown: read2(cooldown) };
  }
  /** Ends the effects that are over, and returns `entries` with those that are on. */
  begin(now, entries, timed) {
    const result = [...entries];
    const mark = ({ entry, at }, effects, more) => {
      const known2 = result[at] ?? entry;
      result[at] = { ...known2, ...more, effects: { ...known2.effects, ...effects } };
    };
    for (const kind of ["sticky", "cooldown"]) {
      for (const [slot, { hash, start, end, protected: isProtected }] of this.running[kind]) {
        const owner = timed.get(String(hash));
        const isUndone = now <= start && !isProtected || owner && !owner[kind];
        if (isUndone || now >= end) this.running[kind].delete(slot);
        if (isUndone || !owner) continue;
        if (now < end)
          mark(owner, { [kind]: end - now }, kind === "sticky" ? { stickyFor: now - start } : {});
        else if (kind === "sticky" && owner.cooldown)
          this.running.cooldown.set(slot, { hash, start: now, end: now + owner.cooldown, protected: true });
      }
    }
    for (const owner of timed.values()) if (now < owner.delay) mark(owner, { delay: owner.delay - now });
    return result;
  }
  /** Starts the effects of the entries that a scan let in. One that is running is not renewed. */
  end(now, { admitted }, timed) {
    for (const owner of timed.values()) {
      const { slot, id } = owner.entry;
      if (admitted.get(slot)?.entry.id !== id) continue;
      for (const kind of ["sticky", "cooldown"]) {
        if (owner[kind] && !this.running[kind].has(slot))
          this.running[kind].set(slot, { hash: owner.hash, start: now, end: now + owner[kind] });
      }
    }
  }
};

// src/inspector/scan/chat/player.ts
var Player = class _Player {
  /** Players of one chat can share `answers` and `index`, and then count and search each text only once. */
  constructor(scene, answers, index = indexOf(scene, answers)) {
    this.scene = scene;
    this.answers = answers;
    this.index = index;
  }
  scene;
  answers;
  index;
  prepared = /* @__PURE__ */ new Map();
  patterns = /* @__PURE__ */ new Map();
  with(changes) {
    return new _Player(withChange(this.scene, changes), this.answers, this.index);
  }
  booksOf(member) {
    const prepared = this.prepared.get(member) ?? this.prepare(member);
    this.prepared.set(member, prepared);
    return prepared;
  }
  *play(turns, options = {}) {
    const carried = this.startFrom({}, true);
    for (const turn of turns) yield this.playTurn(turn, carried, options);
  }
  playAlone(turn, options) {
    return this.playTurn(turn, this.startFrom(options.timedEffects ?? {}, false), options);
  }
  startFrom(timedEffects, isPast) {
    const { local, global } = this.scene.macros;
    return {
      variables: { local: { ...local }, global: { ...global } },
      effects: new TimedEffects(timedEffects),
      isPast
    };
  }
  /** Does what `Generate` does between the press of Send and the end of its scan, in the same order. */
  playTurn(turn, { variables, effects, isPast }, { isUnlimited, lookBack = 0 }) {
    const { scene, answers, index } = this;
    const { member, type } = turn;
    const { books, entries, removed, unreadable, triggers, timed, reach, scannedFields, steady } = this.booksOf(member);
    const readPattern = (pattern) => this.patternOf(pattern);
    const texts = new TurnTexts(scene, turn, variables, { regexes: answers.regexes, readPattern, steady });
    const { chat, macros } = texts;
    const namesIn = (store2, sign) => Object.keys(store2).map((name) => sign + name);
    if (isPast) texts.doubt([...namesIn(macros.local, "."), ...namesIn(macros.global, "$")]);
    const { messages, card, prompts, noteDue } = texts.read(Math.max(reach, lookBack), scannedFields);
    const now = chat.reduce((count, { isHidden }) => count + Number(!isHidden), 0);
    const settings = scanSettingsOf(scene.settings, scene.context);
    const budget = entries.length && !isUnlimited ? budgetOf(settings.share) : null;
    const scan = {
      ...settings,
      budget,
      budgetSetBy: budget === null ? null : budget === settings.share.cap ? "cap" : "context",
      books,
      entries: effects.begin(now, entries, timed),
      removed,
      unreadable,
      messages,
      chat: lookBack ? storedMessages(chat) : [],
      prompts,
      card,
      generationType: type,
      replyRoom: scene.replyRoom,
      macros,
      readRegex: scene.readRegex
    };
    const atStart = {
      ...scan,
      macros: { ...macros, local: { ...macros.local }, global: { ...macros.global } }
    };
    const rolled = /* @__PURE__ */ new Set();
    const played = playScan(scan, {
      index,
      triggers,
      tokens: answers.tokens,
      dice: noting(rolled, seededDice(chat.length)),
      fill: ({ text }) => texts.fill(text)
    });
    effects.end(now, played, timed);
    const byEntry = unfilledIn(played, triggers, atStart.macros);
    const build = ({ entry: { lore }, content: filled }) => {
      const depth = lore.position === "depth" ? lore.depth ?? DEFAULT_DEPTH : void 0;
      const content = member.scripts.length ? texts.script(filled, { on: "lore", depth }) : filled;
      return content.trim() ? { ...lore, content } : { ...lore, content, emptiedBy: filled.trim() ? "regex" : "macros" };
    };
    return {
      ...played,
      turn,
      scan: atStart,
      setup: { ...member.setups[type], noteDue },
      unknowns: { macros: [...texts.unfilled, ...byEntry.values()].flat(), byEntry, rolled: [...rolled] },
      build,
      preview: (text) => texts.fill(text, false).text
    };
  }
  prepare(member) {
    const { scene, index } = this;
    const read2 = readMemberBooks(scene, member);
    const timed = /* @__PURE__ */ new Map();
    read2.entries.forEach((entry, at) => {
      const source = read2.sources[at];
      if (!source?.sticky && !source?.cooldown && !source?.delay) return;
      const hash = String(scene.hashOf(JSON.stringify(source)));
      const lengthOf = (effect) => Number(source[effect]) || 0;
      timed.set(hash, {
        entry,
        at,
        hash,
        sticky: lengthOf("sticky"),
        cooldown: lengthOf("cooldown"),
        delay: lengthOf("delay")
      });
    });
    return {
      ...read2,
      timed,
      triggers: triggersOf(read2.entries, index),
      reach: reachOf({ ...scanSettingsOf(scene.settings, scene.context), entries: read2.entries }),
      scannedFields: new Set(read2.entries.flatMap(({ cardFields }) => cardFields)),
      steady: /* @__PURE__ */ new Map()
    };
  }
  patternOf(pattern) {
    if (!this.patterns.has(pattern)) this.patterns.set(pattern, this.scene.readPattern(pattern));
    return this.patterns.get(pattern);
  }
};
var DEFAULT_DEPTH = 4;
function readMemberBooks({ books, settings }, { links, speaker }) {
  const entriesOf2 = (link2) => links[link2].flatMap((name) => books.get(name) ?? []);
  const linked = {
    global: entriesOf2("global"),
    character: entriesOf2("character"),
    chat: entriesOf2("chat"),
    persona: entriesOf2("persona")
  };
  return readBooks(linked, settings, speaker);
}
function indexOf({ books, settings, members, macros, chat, readRegex }, answers) {
  const entries = [...books.values()].flat().map((entry) => readBookEntry(entry, settings, void 0));
  const last2 = lastMessagesOf(chat);
  return new KeyIndex(
    entries,
    members.map(({ name }) => ({ ...macros, char: name, last: last2 })),
    readRegex,
    answers.regexes
  );
}
function recordOf(played) {
  const admitted = [...played.admitted.values()].sort((a, b) => b.entry.order - a.entry.order);
  return { ...played.scan, passes: passesOf(played), built: admitted.map((fired) => played.build(fired)) };
}

// src/inspector/books/replay/figures.ts
var isSent = ({ fate }) => fate === "sent";
var budgetDropsOf = (figures, which) => figures[which].dropped - figures.noPlace[which];
function figuresOf({ turns }) {
  const counts = { calledFor: { sent: 0, dropped: 0 }, byRecursion: { sent: 0, dropped: 0 } };
  const noPlace = { calledFor: 0, byRecursion: 0 };
  for (const replayedEntry of turns.flatMap(({ triggered }) => triggered)) {
    const which = isCalledFor(replayedEntry) ? "calledFor" : "byRecursion";
    if (replayedEntry.fate === "sent" || replayedEntry.fate === "dropped")
      counts[which][replayedEntry.fate]++;
    if (replayedEntry.droppedFor && replayedEntry.droppedFor !== "budget") noPlace[which]++;
  }
  const sizes = turns.map(({ triggered }) => tokensOf(triggered.filter(isSent)));
  const overruns = turns.some(({ triggered, budget }) => {
    const counted = triggered.filter(
      (replayedEntry) => isSent(replayedEntry) && !replayedEntry.entry.ignoresBudget
    );
    return tokensOf(counted) > budget + counted.length;
  });
  return {
    ...counts,
    noPlace,
    turnsWithDrops: turns.filter(({ triggered }) => triggered.some(isMissed)).length,
    tokens: Math.round(sizes.reduce((sum, size) => sum + size, 0) / (turns.length || 1)),
    mostTokens: sizes.reduce((most, size) => Math.max(most, size), 0),
    overruns
  };
}

// src/inspector/books/cures/copies.ts
var textOf = ({ text }) => text.trim();
function booksWithOneText(turns) {
  for (const { triggered } of turns) {
    const byText = /* @__PURE__ */ new Map();
    for (const { entry } of triggered.filter(({ tokens }) => tokens)) {
      const first = byText.get(textOf(entry)) ?? entry;
      if (first.lore.world !== entry.lore.world) return [entry, first];
      byText.set(textOf(entry), first);
    }
  }
  return void 0;
}
function copiesIn2({ turns, entries }) {
  const pair = booksWithOneText(turns);
  if (!pair) return void 0;
  const bookOf = ({ lore }) => entries.filter((each) => each.lore.world === lore.world);
  const asCopy = (copy, original) => {
    const texts = new Set(bookOf(original).map(textOf));
    const all = bookOf(copy);
    const same = all.filter((entry) => texts.has(textOf(entry)));
    const own = all.length - same.length;
    const isWholeBook = own < same.length;
    const books = { world: copy.lore.world, original: original.lore.world };
    return { ...books, isWholeBook, entries: isWholeBook ? all : same, lost: isWholeBook ? own : 0, own };
  };
  const [one, other] = [asCopy(pair[0], pair[1]), asCopy(pair[1], pair[0])];
  return one.own <= other.own ? one : other;
}
function keepsEachText({ entries, original }, before2, after) {
  const kept2 = new Set(before2.entries.filter(({ lore }) => lore.world === original).map(textOf));
  const copied = new Set(entries.map(textOf).filter((text) => kept2.has(text)));
  return before2.turns.every(({ triggered }, at) => {
    const still = new Set(after.turns[at]?.triggered.map(({ entry }) => textOf(entry)));
    return triggered.every(
      ({ entry, origin }) => origin === "recursion" || !copied.has(textOf(entry)) || still.has(textOf(entry))
    );
  });
}

// src/inspector/books/cures/needed.ts
function budgetNeededFor(triggered, tokens) {
  const last2 = triggered.findLastIndex((each) => isCalledFor(each) && !each.entry.ignoresBudget);
  const ledger = tokens.ledger();
  let needed = 0;
  for (const each of triggered.slice(0, last2 + 1)) {
    if (ledger.current.at(-1)?.pass !== each.pass)
      ledger.endPass(ledger.current.filter(({ entry }) => !entry.preventsRecursion));
    ledger.add(each);
    needed = Math.max(needed, tokens.estimate(ledger) + tokens.marginOf(ledger) + 1);
  }
  return needed;
}
function budgetWantedFor({ turns }, { largest }, tokens) {
  const named2 = largest.reduce((sum, each) => sum + each.tokens + 1, 0);
  const wanted = turns.map(({ triggered }) => {
    const constants = constantsAmong(triggered);
    const fixed = Math.max(tokensOf(constants), budgetNeededFor(constants, tokens));
    return { fixed, beside: budgetNeededFor(triggered, tokens) - fixed };
  });
  const most = (part) => Math.max(0, ...wanted.map((each) => each[part]));
  return Math.ceil(most("fixed") + Math.max(named2, 2 * most("beside")));
}

// src/inspector/books/cures/room.ts
var CHAT_SHARE = 0.2;
var FEWEST_MESSAGES = 10;
var MESSAGES_AVERAGED = 40;
var FRAME2 = 5;
var SLACK = 100;
function roomIn({ chat, members }, tokens) {
  const recent = chat.slice(-MESSAGES_AVERAGED).flatMap(({ mes, isHidden }) => isHidden ? [] : mes);
  const fixedFor = ({ setups, wholeCard }) => {
    const card = wholeCard.filter(({ field }) => field && field !== "creator-notes").map(({ text }) => text);
    return SLACK + tokens.of([...setups.normal.mandatory, ...card].join("\n"));
  };
  return {
    fixed: Math.max(...members.map(fixedFor)),
    message: FRAME2 + tokens.of(recent.join("\n")) / (recent.length || 1)
  };
}
function highestBudgetIn(context, { fixed, message }) {
  const most = context - fixed - Math.max(CHAT_SHARE * context, FEWEST_MESSAGES * message);
  return Math.floor(Math.floor(100 * most / context) * context / 100);
}
var messagesBeside = (lore, context, { fixed, message }) => Math.max(0, Math.floor((context - fixed - lore) / message));

// src/inspector/books/cures/for-chat.ts
var CONTEXT_STEP = 1024;
var missedIn2 = (figures) => budgetDropsOf(figures, "calledFor");
async function curesFor(facts) {
  const { player, replay, room, sizes } = facts;
  const { scene, answers } = player;
  const now = figuresOf(replay);
  const hasDrops = missedIn2(now) + budgetDropsOf(now, "byRecursion") > 0;
  if (!hasDrops && scene.replies.length) return [];
  const unlinked = hasDrops && await withoutCopies(facts);
  if (unlinked) return [unlinked];
  const wanted = await answers.settle(() => budgetWantedFor(replay, sizes, answers.tokens));
  const highest = highestBudgetIn(scene.context, room);
  let cure = await withBudget(Math.min(wanted, highest), scene.context, facts);
  if (missedIn2(cure.figures) && wanted < highest) cure = await withBudget(highest, scene.context, facts);
  if (!missedIn2(cure.figures)) return Object.keys(cure.change.settings ?? {}).length ? [cure] : [];
  let size = scene.context + scene.replyRoom;
  do
    size = CONTEXT_STEP * (Math.floor(size / CONTEXT_STEP) + 1);
  while (highestBudgetIn(size - scene.replyRoom, room) < wanted);
  const context = size - scene.replyRoom;
  const larger = await withBudget(highestBudgetIn(context, room), context, facts);
  return [
    ...missedIn2(larger.figures) ? [] : [larger],
    ...missedIn2(cure.figures) < missedIn2(now) ? [cure] : []
  ];
}
async function withBudget(tokens, context, { player, replayWith }) {
  const { scene } = player;
  const { share } = scanSettingsOf(scene.settings, scene.context);
  const raised = shareFor(tokens, { ...share, context });
  const tried = async (settings) => {
    const change = { settings, ...context !== scene.context && { context: context + scene.replyRoom } };
    return { change, figures: figuresOf(await replayWith(change)), budget: budgetOf(raised) };
  };
  const cure = await tried(settingsFor(raised, share));
  if (!scene.settings.world_info_recursive || !budgetDropsOf(cure.figures, "byRecursion")) return cure;
  const stopped = await tried({ world_info_recursive: false, ...cure.change.settings });
  return stopped.figures.calledFor.sent >= cure.figures.calledFor.sent ? stopped : cure;
}
async function withoutCopies({ replay, replayWith }) {
  const copies = copiesIn2(replay);
  if (!copies) return void 0;
  const change = {
    entries: copies.entries.map(({ lore: { world, uid } }) => ({ world, uid, disable: true }))
  };
  const tried = await replayWith(change);
  const figures = figuresOf(tried);
  const helps = copies.isWholeBook || !missedIn2(figures) && missedIn2(figuresOf(replay)) > 0;
  const budget = replay.turns[0]?.budget ?? 0;
  return helps && keepsEachText(copies, replay, tried) ? { change, figures, budget, copies } : void 0;
}

// src/inspector/books/findings/types.ts
var FINDING_KINDS = [
  "card-format",
  "uid-mismatch",
  "book-stale",
  "constants-fill-budget",
  "recursion-floods",
  "cannot-fire",
  "broken-key",
  "book-missing",
  "book-not-imported",
  "book-empty",
  "common-key",
  "ignored-setting",
  "ignored-decorator"
];
var isDamage = ({ kind }) => kind === "card-format" || kind === "uid-mismatch";
var damagedAmong = (findings) => findings.filter(isDamage).map(({ world }) => world);

// src/inspector/books/replay/replay.ts
function replaying(sizeOf2) {
  const lastCauses = /* @__PURE__ */ new Map();
  function causeOf(id, fires2) {
    const cause = fires2.kind === "key" ? { kind: fires2.kind, ...fires2.match.in.origin } : fires2;
    if (cause.kind !== "sticky") lastCauses.set(id, cause);
    const start = lastCauses.get(id);
    return cause.kind === "sticky" && start?.kind === "key" ? { kind: "sticky", startedBy: start } : cause;
  }
  return (played) => {
    const { turn, scan, setup, admitted } = played;
    const built = new Map(Array.from(admitted.values(), (fired) => [fired, played.build(fired)]));
    const absenceOf = absencesIn(setup, [...built.values()]);
    const triggered = /* @__PURE__ */ new Map();
    played.passes.forEach(({ fired }, pass) => {
      for (const each of fired) {
        const { entry, cause, result } = each;
        if (triggered.has(entry.id)) continue;
        const lore = built.get(each);
        const reason = lore ? absenceOf(lore)?.reason ?? null : result === "activated" ? "same-uid" : result;
        const trigger = causeOf(entry.id, cause);
        const outcome = outcomeOf({ ...entry.lore, trigger, reason, chance: { percent: entry.probability } });
        if (outcome.fate === "lost-roll") continue;
        const content = lore?.content ?? played.preview(entry.text);
        triggered.set(entry.id, {
          ...outcome,
          entry,
          content,
          tokens: sizeOf2(content),
          pass,
          match: cause.kind === "key" ? cause.match : void 0
        });
      }
    });
    return {
      index: turn.length,
      budget: scan.budget ?? 0,
      triggered: [...triggered.values()],
      unknowns: played.unknowns
    };
  };
}
function usesIn({ turns, entries }) {
  const uses = new Map(
    entries.map((entry) => [
      entry.id,
      { entry, triggered: /* @__PURE__ */ new Map(), unfilled: /* @__PURE__ */ new Set(), sent: 0, dropped: 0, calledFor: 0, missed: 0 }
    ])
  );
  turns.forEach(({ triggered, unknowns }, at) => {
    for (const [id, macros] of unknowns.byEntry)
      for (const macro of macros) uses.get(id)?.unfilled.add(macro);
    for (const replayedEntry of triggered) {
      const use = uses.get(replayedEntry.entry.id);
      if (!use) continue;
      use.triggered.set(at, replayedEntry);
      use.calledFor += Number(isCalledFor(replayedEntry));
      use.missed += Number(isMissed(replayedEntry));
      if (replayedEntry.fate === "sent" || replayedEntry.fate === "dropped") use[replayedEntry.fate]++;
    }
  });
  return [...uses.values()];
}

// src/inspector/books/findings/weight.ts
function probeOf({ scene, answers, index }, member) {
  const chat = scene.chat.map((message) => ({ ...message, mes: "", reasoning: "" }));
  const emptied = new Player({ ...scene, chat }, answers, index);
  return (typed) => emptied.playAlone({ length: chat.length, member, type: "normal", typed }, { isUnlimited: true });
}
var culpritOf = ({ lore, keys }, size) => ({ ...identityOf(lore), keys, size });
var sizeOf = (culprits) => culprits.reduce((sum, { size = 0 }) => sum + size, 0);
var constantsIn = (played, counts) => constantsAmong(replaying(() => 0)(played).triggered).map((each) => ({
  ...each,
  tokens: counts.of(each.content)
}));
function constantsFillIn(played, counts) {
  const weighed = constantsIn(played, counts);
  const constants = weighed.sort((a, b) => b.tokens - a.tokens).map(({ entry, tokens: tokens2 }) => culpritOf(entry, tokens2));
  const byBook = /* @__PURE__ */ new Map();
  for (const culprit of constants) append(byBook, culprit.world, culprit);
  const [heaviest] = [...byBook].sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  const tokens = tokensOf(weighed);
  const budget = budgetOf(played.scan.share);
  if (!heaviest || !constantsFill(weighed, budget)) return [];
  return [{ kind: "constants-fill-budget", world: heaviest[0], tokens, budget, culprits: heaviest[1] }];
}
function floodsIn(probe, index) {
  const empty = probe();
  const { entries, recursive } = empty.scan;
  const reachable = entries.filter(
    ({ disabled, nonRecursable, keys }) => !disabled && !nonRecursable && keys.length
  );
  let floods = floodsOf(empty);
  if (!recursive || reachable.length <= FLOOD) return floods;
  const reached = new Set(empty.admitted.keys());
  for (const entry of entries) {
    if (floods.length) break;
    const key = plainKeyOf(entry, index);
    if (!key || entry.preventsRecursion || reached.has(entry.slot)) continue;
    const played = probe(key);
    for (const slot of played.admitted.keys()) reached.add(slot);
    floods = floodsOf(played, key);
  }
  return floods;
}
var plainKeyOf = ({ keys, disabled }, index) => disabled ? void 0 : keys.find((key) => isPlainKey(index.meaningOf(key)));
var floodsOf = (played, key) => floodsAmong(replaying(() => 0)(played).triggered, played.scan.books).map(({ book, brought, gateways }) => ({
  kind: "recursion-floods",
  world: book.world,
  brought,
  of: book.entries,
  culprits: gateways.map(({ entry, count }) => culpritOf(entry.entry, count)),
  ...key && { key }
}));

// src/inspector/books/sizes.ts
var MOST_COUNTED = 400;
var LARGEST = 10;
function entriesOf(player, members = player.scene.members) {
  const all = members.flatMap((member) => player.booksOf(member).entries);
  return [...new Map(all.map((entry) => [entry.id, entry])).values()].filter(({ disabled }) => !disabled);
}
function sizesOf(player) {
  const { scene, answers } = player;
  const entries = entriesOf(player);
  const { preview } = probeOf(player, scene.members[0])();
  const stride = Math.ceil(entries.length / MOST_COUNTED);
  const longest = entries.filter((entry) => !isConstant(entry)).sort((a, b) => b.text.length - a.text.length);
  const alwaysCounted = /* @__PURE__ */ new Set([...entries.filter(isConstant), ...longest.slice(0, LARGEST)]);
  const sized = entries.map((entry, at) => {
    const text = preview(entry.text);
    const isCounted = at % stride === 0 || alwaysCounted.has(entry);
    return { entry, tokens: isCounted ? answers.tokens.of(text) : answers.tokens.guess(text) };
  });
  const byBook = /* @__PURE__ */ new Map();
  for (const each of sized) append(byBook, each.entry.lore.world, each);
  const sum = (list) => list.reduce((total, { tokens }) => total + tokens, 0);
  const keyed = sized.filter(({ entry, tokens }) => tokens && !isConstant(entry)).sort((a, b) => b.tokens - a.tokens);
  return {
    tokens: new Map(sized.map(({ entry, tokens }) => [entry.id, tokens])),
    isExact: stride <= 1,
    books: Array.from(byBook, ([world, own]) => ({
      world,
      entries: own.length,
      tokens: sum(own),
      constants: sum(own.filter(({ entry }) => isConstant(entry)))
    })),
    usual: keyed[Math.floor((keyed.length - 1) / 2)]?.tokens ?? 0,
    largest: keyed.slice(0, LARGEST)
  };
}
function outlookOf(player, { usual }) {
  const probes = player.scene.members.map((member) => probeOf(player, member)());
  const constants = Math.max(...probes.map((probe) => tokensOf(constantsIn(probe, player.answers.tokens))));
  const budget = Math.max(...probes.map(({ scan }) => budgetOf(scan.share)));
  return { budget, constants, usual, fit: usual && Math.max(0, Math.floor((budget - constants) / usual)) };
}

// src/inspector/scan/chat/scene.ts
var REPLY_ORDERS = ["natural", "list", "manual", "pooled"];

// src/inspector/host/read/read-scene.ts
import * as worldInfo5 from "/scripts/world-info.js";
import * as utils4 from "/scripts/utils.js";
import * as regex2 from "/scripts/extensions/regex/engine.js";
var GLOBAL_SCRIPTS = 0;
var PRESET_SCRIPTS = 2;
var BEFORE_NOTE = 1;
var AFTER_NOTE = 2;
async function readScene() {
  const live = isChatOpen(getContext()) ? getContext() : withoutChat(getContext());
  const key = chatKey(getContext());
  const { chatMetadata, powerUserSettings: power } = live;
  const cast = membersOf(live);
  if (live.groupId && !cast.length) throw new Error(t`This group has no members.`);
  const whole = await Promise.all(
    [.../* @__PURE__ */ new Set([...cast, ...charactersInChat(live), ...pastSpeakersIn(live)])].map(loadCard)
  );
  const context = { ...live, characters: whole };
  const everyone = new Map(whole.map((character) => [character.avatar, memberFrom(character, context)]));
  const [first = memberFrom(void 0, context), ...others] = (cast.length ? cast : whole).flatMap(
    ({ avatar }) => everyone.get(avatar) ?? []
  );
  const names = new Set([first, ...everyone.values()].flatMap(({ links }) => Object.values(links).flat()));
  const books = /* @__PURE__ */ new Map();
  for (const world of [...names].filter(hasBook)) {
    const entries = Object.values((await orLoadError(world, () => live.loadWorldInfo(world))).entries ?? {});
    books.set(
      world,
      entries.map(({ uid, ...rest }) => ({ uid, world, ...rest }))
    );
  }
  if (chatKey(getContext()) !== key) throw new Error(t`Another chat was opened in the meantime.`);
  const {
    add_to_prompts: addsReasoning,
    max_additions: most,
    prefix = "",
    suffix = "",
    separator = ""
  } = power.reasoning;
  const toolsAreOn = live.isToolCallingSupported();
  return {
    books,
    entryFields: [...Object.keys(worldInfo5.newWorldInfoEntryTemplate ?? {}), "characterFilter"],
    settings: worldInfo5.getWorldInfoSettings(),
    context: promptSize(),
    replyRoom: replyRoom(live),
    chat: live.chat.map((message) => sceneMessageOf(message, toolsAreOn)),
    members: [first, ...others],
    characters: live.characters.flatMap((character) => speakerFrom(character, live) ?? []),
    replyOrder: live.groupId ? REPLY_ORDERS[Number(currentGroup(live)?.activation_strategy)] ?? "natural" : void 0,
    replies: repliesOf(live.chat).flatMap(({ length, message }) => {
      const member = live.groupId ? everyone.get(writerOf(message, live)?.avatar ?? "") : first;
      return member ? [{ length, member, type: message.swipe_id ? "swipe" : "normal" }] : [];
    }),
    macros: readMacroValues(live),
    timedEffects: structuredClone(chatMetadata.timedWorldInfo ?? {}),
    noteInterval: chatOwner(live) || !isChatOpen(live) ? Number(chatMetadata.note_interval) : 0,
    reasoning: { most: addsReasoning ? most : 0, prefix, suffix: suffix + separator },
    ifEmpty: live.mainApi === "openai" && live.chatCompletionSettings.send_if_empty?.trim() || "",
    vectors: vectorsOf(live),
    readRegex: worldInfo5.parseRegexFromString,
    readPattern: utils4.regexFromString,
    hashOf: utils4.getStringHash
  };
}
var withoutChat = (context) => ({
  ...context,
  chat: [],
  chatMetadata: { note_interval: 1, note_position: IN_CHAT },
  powerUserSettings: { ...context.powerUserSettings, persona_description_lorebook: "" }
});
function membersOf(context) {
  const { members = [], disabled_members: muted = [] } = currentGroup(context) ?? {};
  return [.../* @__PURE__ */ new Set([...members.filter((avatar) => !muted.includes(avatar)), ...members])].flatMap(
    (avatar) => context.characters.find((character) => character.avatar === avatar) ?? []
  );
}
function repliesOf(chat) {
  const first = chat.findIndex(({ is_user }) => is_user);
  return chat.flatMap((message, length) => {
    const isSpoken = !message.is_user && !message.is_system && message.extra?.type !== "narrator";
    return isSpoken && (stampOf(message) ?? (first >= 0 && length > first)) ? [{ length, message }] : [];
  });
}
var writerOf = ({ original_avatar: avatar, name }, { characters }) => characters.find((each) => each.avatar === avatar) ?? characters.find((each) => each.name === name);
var pastSpeakersIn = (context) => context.groupId ? repliesOf(context.chat).flatMap(({ message }) => writerOf(message, context) ?? []) : [];
async function loadCard(character) {
  if (!character.shallow) return character;
  const response = await postToTavern("/api/characters/get", { avatar_url: character.avatar }).catch(
    () => void 0
  );
  if (!response?.ok) throw new Error(t`The card of ${character.name} could not be read.`);
  return await response.json();
}
function memberFrom(character, all) {
  const extensionPrompts = promptsOnTurnOf(character, all);
  const name = character?.name ?? all.name2;
  const context = {
    ...all,
    characterId: character && all.characters.indexOf(character),
    name2: name,
    extensionPrompts
  };
  const setupFor = (type) => readPromptSetup(context, { type, options: {}, otherScans: [], scan: { note: extensionPrompts[NOTE] } })();
  return {
    name,
    avatar: character?.avatar ?? "",
    isMuted: !!character && !!currentGroup(all)?.disabled_members?.includes(character.avatar),
    speaker: speakerFrom(character, context),
    links: linksOf(character, context),
    wholeCard: wholeCardOf(context, character),
    prompts: promptsAmong(peekAtStoredPrompts(context)),
    scripts: scriptsFor(character, context),
    setups: { normal: setupFor("normal"), swipe: setupFor("swipe"), regenerate: setupFor("regenerate") }
  };
}
function linksOf(character, context) {
  const taken = /* @__PURE__ */ new Set();
  const claim2 = (...names) => {
    const fresh = [...new Set(names)].flatMap((name) => name && !taken.has(name) ? name : []);
    for (const name of fresh) taken.add(name);
    return fresh;
  };
  const extra = worldInfo5.world_info?.charLore?.find(({ name }) => character && name === fileOf(character));
  const lost = worldInfo5.world_info?.globalSelect?.filter((name) => !hasBook(name)) ?? [];
  return {
    global: claim2(...worldInfo5.selected_world_info ?? [], ...lost),
    chat: claim2(context.chatMetadata.world_info),
    persona: claim2(context.powerUserSettings.persona_description_lorebook),
    character: claim2(character?.data?.extensions?.world, ...extra?.extraBooks ?? [])
  };
}
function promptsOnTurnOf(character, context) {
  const { extensionPrompts, extensionSettings, chatMetadata } = context;
  const scan = !!extensionSettings.note?.allowWIScan;
  const own = extensionSettings.note?.chara?.find(({ name }) => character && name === fileOf(character));
  const typed = document.querySelector("#extension_floating_prompt")?.value ?? "";
  const parts = !own?.useChara ? [typed] : own.position === BEFORE_NOTE ? [own.prompt, typed] : own.position === AFTER_NOTE ? [typed, own.prompt] : [own.prompt];
  const note = {
    value: parts.join("\n"),
    scan,
    position: Number(chatMetadata.note_position),
    depth: Number(chatMetadata.note_depth)
  };
  const writers = currentGroup(context)?.generation_mode ? joinedMembers(context, character, false) : [character ?? []].flat();
  const characterNotes = writers.map((each, at) => {
    const value = asOwn(each.data?.extensions?.depth_prompt?.prompt?.trim() ?? "", each);
    return [`${CHARACTER_NOTE}_${at}`, { value, scan, position: IN_CHAT, depth: 0 }];
  });
  const kept2 = Object.entries(extensionPrompts).filter(([key]) => key !== QUIET && !isCharacterNote(key));
  return { ...Object.fromEntries([...kept2, ...characterNotes]), [NOTE]: note };
}
function scriptsFor(character, { extensionSettings }) {
  if (extensionSettings.disabledExtensions?.includes("regex")) return [];
  const shared = [GLOBAL_SCRIPTS, PRESET_SCRIPTS].flatMap(
    (type) => regex2.getScriptsByType?.(type, { allowedOnly: true }) ?? []
  );
  const isAllowed = character && extensionSettings.character_allowed_regex?.includes(character.avatar);
  const own = isAllowed && character.data?.extensions?.regex_scripts;
  return structuredClone([...shared, ...Array.isArray(own) ? own : []]);
}
function vectorsOf({ extensionSettings: { vectors, disabledExtensions } }) {
  if (!vectors?.enabled_world_info || disabledExtensions?.includes("vectors")) return "none";
  return vectors.enabled_for_all ? "all" : "vectorized";
}

// src/inspector/books/findings/entries.ts
function whyItCannotFire(entry, around) {
  if (entry.probability <= 0) return { flaw: "never-rolls" };
  const attempts = bestCasesFor(entry, around);
  if (!attempts.some(fires)) {
    const flaws = attempts.flatMap(
      (each) => typeof each === "object" && "reason" in each && FLAWS[each.reason] || []
    );
    const flaw = flaws[0] ?? "waits-in-vain";
    return { flaw: flaw === "no-keys" && entry.vectorized ? "no-vectors" : flaw };
  }
  const { text, unfilled } = fill(entry.text, around.scan.macros);
  const absence = text.trim() && around.obstacleFor({ ...entry.lore, content: text });
  const mayPass = absence && (absence.cause === "prompt-trigger" || absence.cause === "no-speaker" && unfilled.length);
  return absence && !mayPass ? { flaw: "no-place", absence } : void 0;
}
var FLAWS = {
  decorator: "decorator",
  "no-keys": "no-keys",
  "no-match": "scans-nothing",
  "secondary-keys": "blocks-itself"
};
function bestCasesFor(entry, { scan, index, recursionLevels, vectors }) {
  const all = [...entry.keys, ...entry.secondaryKeys];
  const plain = (key) => key && (hasMacro(key) || !isPlainKey(index.meaningOf(key))) ? `\uE000${all.indexOf(key)}\uE000` : key;
  const asksFor = !!entry.logic?.startsWith("and");
  const keys = entry.keys.filter(Boolean).map(plain);
  const secondaryKeys = entry.secondaryKeys.map(
    (key) => asksFor || entry.keys.includes(key) ? plain(key) : key
  );
  const hopeful = { ...entry, keys, secondaryKeys, generationTypes: [], filteredOut: false, effects: {} };
  const isPicked = !!entry.text && (vectors === "all" || vectors === "vectorized" && entry.vectorized);
  const first = {
    kind: "first",
    depth: Math.max(scan.depth, Math.min(scan.minActivations, 1)),
    recursionLevel: recursionLevels.at(-1) ?? 0,
    forced: new Set(isPicked ? [entry.id] : [])
  };
  const mayRecurse = scan.stepLimit !== 1 && (scan.recursive || recursionLevels.length > 1);
  const passes = mayRecurse ? [first, { ...first, kind: "recursion" }] : [first];
  const attempts = [];
  for (const said of keys.length ? keys.flatMap((key) => [key, `x${key}x`]) : [""]) {
    const text = [said, ...asksFor ? secondaryKeys : []].join("\n");
    const message = {
      kind: "message",
      origin: { source: "message" },
      text,
      depth: 0,
      nameEnd: 0,
      reasoningEnd: 0
    };
    const finder = new KeyFinder(index, scan.macros, [message]);
    attempts.push(...passes.map((pass) => tryEntry(hopeful, pass, 0, scan, finder)));
    if (attempts.some(fires)) break;
  }
  return attempts;
}

// src/inspector/books/findings/keys.ts
var SILENT_MACROS = /\{\{\s*(\/\/.*?|noop|trim|(set|add)(global)?var[\s:].*?)\s*\}\}/gis;
var BOUNDARY_BESIDE_OTHER_LETTER = /(?<!\\)\\b(?:\((?:\?:)?|\[)*[^\P{L}a-zA-Z]|[^\P{L}a-zA-Z][)\]?*+]*\\b/u;
var REGEX_SYNTAX = /\\[bdsw]|\(\?|\.[*+]|\p{L}\?\p{L}|\[\p{L}-\p{L}\]|[\p{L})]\|[\p{L}(]|^\^\p{L}/u;
var SEPARATOR = /[^\s;]\s*[、，；;｜\n\t]\s*[^\s;)]|[^\d\s],[^\d\s]|(, [^,]+){2}/u;
var PLAIN_KEY_CHECKS = [
  [
    "bare-regex",
    (plain, _, readRegex) => REGEX_SYNTAX.test(plain) && !!readRegex(`/${plain.replaceAll("/", "\\/")}/`)
  ],
  ["separator", (plain) => SEPARATOR.test(plain)],
  ["empty-macro", (_, key) => key.includes("{{") && !key.replace(SILENT_MACROS, "").trim()]
];
function brokenKeyOf({ keys, secondaryKeys, lore, text }, readRegex, isInChat) {
  const isRegex = (key) => !!readRegex(key.trim());
  const isMeant = (key) => {
    const lowered = key.trim().toLowerCase();
    return `${lore.name}
${text}`.toLowerCase().includes(lowered) || isInChat(lowered);
  };
  for (const list of [keys, secondaryKeys]) {
    const key = brokenRegexIn(list, isRegex);
    if (key && !isMeant(key)) return { flaw: "bad-regex", key };
  }
  for (const key of [...keys, ...secondaryKeys]) {
    const plain = key.replace(/\{\{.*?\}\}/g, "").trim();
    const flaw = isRegex(key) ? BOUNDARY_BESIDE_OTHER_LETTER.test(key) && "latin-boundary" : PLAIN_KEY_CHECKS.find(([, holds2]) => holds2(plain, key, readRegex))?.[0];
    if (flaw && (flaw === "empty-macro" || !isMeant(key))) return { flaw, key };
  }
  return void 0;
}

// src/inspector/books/findings/findings.ts
function plainChecksOf(player, member) {
  const { scene, index } = player;
  const { unreadable, triggers } = player.booksOf(member);
  const around = {
    scan: probeOf(player, member)().scan,
    index,
    recursionLevels: triggers.recursionLevels,
    vectors: scene.vectors,
    obstacleFor: obstaclesIn({ ...member.setups.normal, noteDue: scene.noteInterval > 0 }, [])
  };
  const isUnreadable2 = new Set(unreadable.map(hostKeyOf));
  const said = lazily(() => scene.chat.map(({ mes }) => mes.toLowerCase()).join("\0"));
  return [
    [
      "cannot-fire",
      (entry, stored) => isUnreadable2.has(entry.slot) ? { flaw: "not-text" } : filterForNobody(stored, scene) ?? whyItCannotFire(entry, around)
    ],
    ["broken-key", (entry) => brokenKeyOf(entry, scene.readRegex, (key) => said().includes(key))],
    ["ignored-decorator", (_, stored) => ignoredDecoratorsOf(stored)]
  ];
}
function entryFindingsOf(player, member, checks) {
  const { entries, removed, unreadable } = player.booksOf(member);
  const stored = new Map([...player.scene.books.values()].flat().map((entry) => [hostKeyOf(entry), entry]));
  const isUnreadable2 = new Set(unreadable.map(hostKeyOf));
  const findings = /* @__PURE__ */ new Map();
  for (const entry of [...entries, ...removed].sort((a, b) => Number(a.lore.uid) - Number(b.lore.uid))) {
    const { lore, keys, slot } = entry;
    for (const [kind, check] of entry.disabled && !isUnreadable2.has(slot) ? [] : checks) {
      const flaw = check(entry, stored.get(slot) ?? {});
      if (!flaw) continue;
      const finding = findings.get(kind + lore.world) ?? { kind, world: lore.world, culprits: [] };
      finding.culprits.push({ ...identityOf(lore), outlet: lore.outlet, keys, flaw });
      findings.set(kind + lore.world, finding);
    }
  }
  return [...findings.values()];
}
function filterForNobody({ characterFilter: filter }, { characters }) {
  const excludes = Object(filter).isExclude;
  return filter && !excludes && characters.length && characters.every((each) => isFilteredOut(filter, each)) ? { flaw: "nobody" } : void 0;
}
function ignoredDecoratorsOf({ content }) {
  const top = typeof content === "string" ? /^(@@.*\r?\n)+/.exec(content)?.[0] ?? "" : "";
  const lines = top.split(/\r?\n/).filter((line) => line && !/^@@@|^@@(dont_)?activate\s*$/.test(line));
  return lines.length ? { flaw: "ignored-decorator", lines } : void 0;
}
var inOrder = (findings) => FINDING_KINDS.flatMap((kind) => [
  ...new Map(
    findings.filter((finding) => finding.kind === kind).map((finding) => [finding.world, finding])
  ).values()
]);

// src/inspector/predict/check-files.ts
async function fileFindingsOf(player) {
  const characters = charactersInChat(getContext());
  const findings = [];
  for (const character of characters) {
    const world = character.data?.character_book?.name || `${character.name}'s Lorebook`;
    if (!holdsEntries(character) || hasBook(character.data?.extensions?.world ?? "")) continue;
    if (!hasBook(world) || isEmpty(await readBookFile(world)))
      findings.push({
        kind: "book-not-imported",
        world,
        culprits: [],
        repair: await repairOfCard(character, player)
      });
  }
  const linked = BOOK_LINKS.flatMap(
    (link2) => player.scene.members.flatMap(({ links }) => links[link2].map((world) => [world, link2]))
  );
  for (const [world, link2] of new Map(linked)) {
    const card = characters.find((each) => each.data?.extensions?.world === world && holdsEntries(each));
    if (hasBook(world)) findings.push(...await findingsInFile(world, card, player));
    else if (!findings.some((finding) => finding.world === world))
      findings.push({ kind: "book-missing", world, link: link2, culprits: [] });
  }
  return findings;
}
var isEmpty = (book) => !Object.keys(book?.entries ?? {}).length;
var holdsEntries = ({ data }) => !isEmpty(data?.character_book);
async function findingsInFile(world, card, player) {
  const { books, settings } = player.scene;
  const book = await readBookFile(world);
  const about2 = { world, culprits: [] };
  if (isEmpty(book))
    return card ? [{ ...about2, kind: "book-empty", repair: await repairOfCard(card, player) }] : [];
  if (isUnreadableBook(book))
    return [{ ...about2, kind: "card-format", repair: await repairOf(book, player) }];
  if (!books.get(world)?.length) return [{ ...about2, kind: "book-stale" }];
  const culprits = misfiledIn(book).map((entry) => ({
    ...identityOf(describe({ ...entry, world }, "")),
    keys: Array.isArray(entry.key) ? entry.key.map(String) : []
  }));
  if (culprits.length)
    return [{ world, culprits, kind: "uid-mismatch", repair: await repairOf(book, player) }];
  const ignored = ignoredSettingsOf(book, settings);
  return ignored.length ? [{ ...about2, kind: "ignored-setting", settings: ignored }] : [];
}
async function repairOfCard({ data }, player) {
  const book = structuredClone(data?.character_book);
  return Array.isArray(book?.entries) ? void 0 : repairOf(book, player);
}
async function repairOf(book, { scene, answers }) {
  if (!isUnreadableBook(book) && isOverwritten(book)) return "overwritten";
  const copy = isUnreadableBook(book) ? converted(book) : refiled(book);
  const entries = Object.values(copy.entries ?? {}).map((entry) => ({ ...entry, world: "Copy" }));
  const member = { ...scene.members[0], links: { global: ["Copy"], character: [], chat: [], persona: [] } };
  const trying = new Player(
    { ...scene, books: /* @__PURE__ */ new Map([["Copy", entries]]), members: [member], noteInterval: 1 },
    answers
  );
  const findings = await answers.settle(() => entryFindingsOf(trying, member, plainChecksOf(trying, member)));
  const silent = findings.find(({ kind }) => kind === "cannot-fire")?.culprits.length ?? 0;
  const withText = trying.booksOf(member).entries.filter(({ disabled, text }) => !disabled && text.trim());
  return silent < withText.length / 2 ? { copy } : "none";
}

// src/inspector/scan/chat/agreement.ts
function disagreementsWith(record, answers) {
  const real = record.passes.at(-1)?.active ?? /* @__PURE__ */ new Map();
  const effects = new Map(record.entries.map((entry) => [entry.id, entry.effects]));
  const entries = (record.unedited?.() ?? record.entries).map((entry) => ({
    ...entry,
    effects: effects.get(entry.id) ?? {}
  }));
  const macros = { ...record.macros, local: { ...record.macros.local }, global: { ...record.macros.global } };
  const index = new KeyIndex(entries, [macros], record.readRegex, answers.regexes);
  const messages = record.messages.slice(0, reachOf({ ...record, entries }));
  const triggers = triggersOf(entries, index);
  const played = playScan(
    { ...record, entries, macros, messages, budget: budgetOf(record.share) },
    {
      index,
      triggers,
      tokens: answers.tokens,
      dice: diceAsIn(record),
      fill: ({ text }) => fill(text, macros, true)
    }
  );
  const ours = new Map(Array.from(played.admitted.values(), (fired) => [fired.entry.id, fired]));
  const differs = ({ entry, content }) => real.get(entry.id)?.content !== content;
  const theirsAlone = [...real].flatMap(([id, lore]) => ours.has(id) ? [] : [lore]);
  const different = [...theirsAlone, ...[...ours.values()].filter(differs).map(({ entry }) => entry.lore)];
  const isRead = (text) => text.kind === "card" ? entries.some(({ cardFields }) => cardFields.includes(text.field)) : text.kind === "prompt" && text.scanned;
  const hasUnknowns = unfilledIn(played, triggers, record.macros).size > 0 || scannedTextsIn(record, 0).some((text) => text.text.includes(UNKNOWN_TEXT) && isRead(text));
  const keysOf2 = new Map(entries.map(({ id, keys }) => [id, keys]));
  return different.filter((lore) => !hasUnknowns || record.passes.some(({ forced }) => forced.has(keyOf(lore)))).map((lore) => ({ ...identityOf(lore), keys: keysOf2.get(keyOf(lore)) ?? [] }));
}

// src/inspector/predict/doubts.ts
var checked = /* @__PURE__ */ new WeakMap();
async function disagreements() {
  const request = lastRequest();
  const record = request?.record?.().scan;
  if (!request || !record) return [];
  const answers = newAnswers();
  const found = checked.get(request) ?? await answers.settle(() => disagreementsWith(record, answers));
  checked.set(request, found);
  return found;
}
async function doubtsOf({ answers }, turns) {
  const rolled = new Map(turns.flatMap(({ unknowns }) => unknowns.rolled).map((entry) => [entry.id, entry]));
  return {
    disagrees: structuredClone(await disagreements()),
    givenUp: answers.regexes.givenUp,
    unfilled: [...new Set(turns.flatMap(({ unknowns }) => unknowns.macros))],
    chance: Array.from(rolled.values(), ({ lore, keys }) => ({ ...identityOf(lore), keys: [...keys] }))
  };
}

// src/inspector/predict/replay-chat.ts
var USUAL_TURNS = 100;
var LONGEST_STRETCH = 25;
async function replayChat(options) {
  const { turns = USUAL_TURNS, changes } = options ?? {};
  if (!(turns >= 1)) throw new TypeError("replayChat: turns must be a number from 1");
  const player = new Player(withChange(await readScene(), changes ?? {}), newAnswers());
  const replay = await runReplay(player, player.scene.replies.slice(-turns), options);
  const entries = usesIn(replay).map(({ entry, triggered, dropped, unfilled }) => {
    const all = [...triggered.values()];
    const keys = /* @__PURE__ */ new Map();
    for (const { match } of all) if (match) keys.set(match.key, (keys.get(match.key) ?? 0) + 1);
    return {
      ...refOf(entry.lore),
      name: entry.lore.name,
      activated: all.length,
      dropped,
      tokens: all.at(-1)?.tokens ?? null,
      keys: Object.fromEntries(keys),
      byRecursion: all.filter(({ origin }) => origin === "recursion").length,
      ...unfilled.size > 0 && { unfilled: [...unfilled] }
    };
  });
  return {
    turns: replay.turns.length,
    entries,
    figures: figuresOf(replay),
    ...!replay.turns.length && {
      outlook: await player.answers.settle(() => outlookOf(player, sizesOf(player)))
    },
    doubts: await doubtsOf(player, replay.turns)
  };
}
var turnsToJudge = ({ replies, chat, members: [member] }) => replies.length ? replies.slice(-USUAL_TURNS) : [{ length: chat.length, member, type: "normal" }];
async function runReplay(player, turns, { signal, onProgress } = {}) {
  const { answers } = player;
  let told = 0;
  const turnsReplayed = await answers.settle(async () => {
    const done = [];
    const replayed = replaying((text) => answers.tokens.of(text));
    let since = performance.now();
    for (const played of player.play(turns)) {
      if (done.length === told) onProgress?.(told++, turns.length);
      signal?.throwIfAborted();
      done.push(replayed(played));
      if (performance.now() - since < LONGEST_STRETCH) continue;
      await nextTask();
      since = performance.now();
    }
    return done;
  });
  signal?.throwIfAborted();
  const members = /* @__PURE__ */ new Set([...turns.map(({ member }) => member), ...player.scene.members]);
  return { turns: turnsReplayed, entries: entriesOf(player, [...members]) };
}

// src/inspector/predict/check-up.ts
async function checkUp(signal, tried) {
  const player = new Player(await readScene(), newAnswers());
  const { scene, answers } = player;
  const ofFiles = await fileFindingsOf(player);
  if (!entriesOf(player).length) return { player, ofFiles };
  try {
    const sizes = await answers.settle(() => sizesOf(player));
    const outlook = await answers.settle(() => outlookOf(player, sizes));
    const room = await answers.settle(() => roomIn(scene, answers.tokens));
    const member = scene.members.find(({ avatar }) => avatar === tried?.member.avatar);
    const turns = [...turnsToJudge(scene), ...tried && member ? [{ ...tried, member }] : []];
    const replayWith = (change) => runReplay(player.with(change), turns, { signal });
    const replay = await runReplay(player, turns, { signal });
    const cures = ofFiles.some(isDamage) ? [] : await curesFor({ player, replay, replayWith, room, sizes });
    const doubts = await doubtsOf(player, replay.turns);
    const hasReplies = scene.replies.length > 0;
    const figures = figuresOf(replay);
    return {
      player,
      ofFiles,
      chat: { hasReplies, turns, replay, figures, sizes, outlook, room, doubts, cures }
    };
  } catch (error) {
    if (error instanceof TokenizerFailed) return { player, ofFiles, failure: error.message };
    throw error;
  }
}

// src/inspector/books/findings/common-keys.ts
var NEARLY_ALL = 0.9;
var FEWEST_REPLIES = 6;
var MOST_REPLIES = 30;
var NEWEST_MESSAGES = 2;
function commonKeyCheck(replay, { scene, index }) {
  const turns = replay.turns.slice(-MOST_REPLIES);
  const uses = new Map(usesIn({ ...replay, turns }).map((use) => [use.entry.id, use]));
  const speakers = [scene.macros.user, ...scene.members.map(({ name }) => name)].join(" ").toLowerCase().split(/\s+/);
  function isName({ lore }, matches) {
    const words = matches.map((match) => match.in.text.slice(match.start, match.end));
    const [word = ""] = words;
    const hasNoCase = word.toLowerCase() === word.toUpperCase();
    const isTitle = hasNoCase ? lore.name.includes(word) : lore.name.toLowerCase() === word.toLowerCase();
    const isCapitalised = words.filter((each) => /^\p{Lu}./u.test(each)).length >= NEARLY_ALL * words.length;
    return isCapitalised || speakers.includes(word.toLowerCase()) || word.length > 1 && isTitle;
  }
  return (entry) => {
    const sent = [...uses.get(entry.id)?.triggered.values() ?? []].filter(isSent);
    const byKey = /* @__PURE__ */ new Map();
    for (const { match } of sent)
      if (match?.in.kind === "message" && match.in.depth < NEWEST_MESSAGES) append(byKey, match.key, match);
    const found = [...byKey.values()].flat().length;
    const [commonest] = [...byKey].sort(([, a], [, b]) => b.length - a.length);
    if (!commonest || found < Math.max(FEWEST_REPLIES, NEARLY_ALL * turns.length)) return void 0;
    const [key, matches] = commonest;
    if (!isPlainKey(index.meaningOf(key)) || isName(entry, matches)) return void 0;
    return { flaw: "common-key", key, found, of: turns.length, tokens: sent.at(-1)?.tokens ?? 0 };
  };
}

// src/inspector/predict/check-books.ts
async function checkBooks() {
  const player = new Player(await readScene(), newAnswers());
  const replay = await runReplay(player, turnsToJudge(player.scene)).catch((error) => {
    if (!(error instanceof TokenizerFailed)) throw error;
  });
  const findings = await findingsOf(player, await fileFindingsOf(player), replay ?? void 0);
  const listed = findings.map(({ kind, world, culprits }) => ({
    kind,
    world,
    uids: culprits.filter((entry) => entry.world === world).map(({ uid }) => uid)
  }));
  return replay ? listed : [...listed, { kind: "tokenizer-failed", world: "", uids: [] }];
}
async function findingsOf(player, ofFiles, replay) {
  const { scene, answers } = player;
  const searches = [(member) => entryFindingsOf(player, member, plainChecksOf(player, member))];
  if (replay) {
    const commonKey = commonKeyCheck(replay, player);
    searches.push(
      (member) => entryFindingsOf(player, member, [["common-key", commonKey]]),
      (member) => floodsIn(probeOf(player, member), player.index)
    );
    if (!scene.replies.length || budgetDropsOf(figuresOf(replay), "calledFor"))
      searches.push((member) => constantsFillIn(probeOf(player, member)(), answers.tokens));
  }
  const findings = [];
  for (const member of scene.members)
    for (const search of searches) findings.push(...await answers.settle(() => search(member)));
  const unconverted = ofFiles.filter(({ kind }) => kind === "card-format").map(({ world }) => world);
  return inOrder([...findings.filter(({ world }) => !unconverted.includes(world)), ...ofFiles]);
}

// src/inspector/words/names.ts
function titleOf({ name, keys = [] }) {
  return name === nameFor("") && keys.filter(Boolean).join(", ") || name;
}
var quoted = (keys) => keys.map((key) => t`"${key}"`);
var LONGEST_TITLE = 40;
function clipped(text, most = LONGEST_TITLE) {
  const letters = Array.from(text.slice(0, 2 * most + 1));
  return letters.length > most ? `${letters.slice(0, most).join("").trimEnd()}\u2026` : text;
}
var shortTitle = (entry) => clipped(titleOf(entry));
var quotedTitle = (entry) => t`"${shortTitle(entry)}"`;
var quotedName = (name) => t`"${clipped(name)}"`;
var FEW = 3;
var someOf = (items, few = FEW) => items.length > few ? [...items.slice(0, few), t`${items.length - few} more`] : items;
var roleName = (role) => ({ system: t`As system`, user: t`As user`, assistant: t`As assistant` })[role];
function placeNames(entry) {
  const { depth, role = entry.role, turnedBy } = entry.wentTo ?? {};
  return [
    positionName(entry),
    depth !== void 0 && t`Put in the chat at depth ${depth} by the preset`,
    !!role && roleName(role),
    turnedBy === "post-processing" && t`Sent as user, because of [[Prompt Post-Processing]]`,
    turnedBy === "api" && t`Sent as user, as this API requires`
  ].filter((label) => label !== false);
}
function positionName({ position, depth, outlet }) {
  switch (position) {
    case "before":
      return t`Before the character`;
    case "after":
      return t`After the character`;
    case "note-top":
      return t`Top of the [[Author's Note]]`;
    case "note-bottom":
      return t`Bottom of the [[Author's Note]]`;
    case "depth":
      return depth === void 0 ? t`In the chat` : t`At depth ${depth}`;
    case "examples-top":
      return t`Before the examples`;
    case "examples-bottom":
      return t`After the examples`;
    case "outlet":
      return outlet ? t`Outlet "${outlet}"` : t`Outlet`;
    case "unknown":
      return t`Unknown position`;
  }
}
var differenceName = (change) => ({ added: t`Added`, changed: t`Changed`, removed: t`No longer sent`, moved: t`Moved` })[change];
var bookName = ({ world, attachedTo }) => ({
  global: t`${world} (global)`,
  character: t`${world} (the character's)`,
  chat: t`${world} (this chat's)`,
  persona: t`${world} (the persona's)`,
  extension: t`${world} (added by an extension)`
})[attachedTo];
var fieldName = (field) => (/* @__PURE__ */ new Map([
  ["note", t`[[Author's Note]]`],
  ["persona", t`[[Persona Description]]`],
  ["PERSONA_DESCRIPTION", t`[[Persona Description]]`],
  ["description", t`[[Character Description]]`],
  ["personality", t`[[Character Personality]]`],
  ["character-note", t`[[Character's Note]]`],
  ["scenario", t`[[Scenario]]`],
  ["creator-notes", t`[[Creator's Notes]]`]
])).get(field);
function keyIn(found, naming) {
  const { key } = found;
  if (found.source === "entry") return t`Keyword "${key}" in the entry "${naming.title(found.entry)}"`;
  if (found.source === "message") {
    if (found.message === void 0) return t`Keyword "${key}" in a message that an extension added`;
    if (found.message === naming.triedMessage) return t`Keyword "${key}" in your message`;
    return t`Keyword "${key}" in message ${String(found.message)}`;
  }
  const field = fieldName(found.field);
  if (field) return t`Keyword "${key}" in the field "${field}"`;
  if (found.field === "QUIET_PROMPT") return t`Keyword "${key}" in the background prompt`;
  if (found.field === "1_memory") return t`Keyword "${key}" in the summary`;
  if (!found.field) return t`Keyword "${key}" in an empty text`;
  return t`Keyword "${key}" in the injection "${found.field.replace(/^script_inject_/, "")}"`;
}
var FIRST_WORDS = 32;
function requestName({ type, speaker, time, outcome }, reply) {
  const kinds = /* @__PURE__ */ new Map([
    ["normal", ""],
    ["swipe", reply?.swipe ? "" : t`[[Swipe]]`],
    ["regenerate", t`[[Regenerate]]`],
    ["continue", t`[[Continue]]`],
    ["impersonate", t`[[Impersonate]]`],
    ["quiet", t`Background`]
  ]);
  const states = {
    answered: "",
    pending: t`waiting`,
    failed: t`failed`,
    stopped: t`stopped`
  };
  const moment = new Date(time);
  const words = reply && clipped(reply.text.replace(/\s+/g, " ").trim(), FIRST_WORDS);
  const parts = [
    reply && `#${reply.index}`,
    words && t`"${words}"`,
    reply?.swipe && t`swipe ${reply.swipe}`,
    kinds.get(type) ?? type,
    speaker,
    states[outcome],
    moment.toDateString() === (/* @__PURE__ */ new Date()).toDateString() ? moment.toLocaleTimeString(locale()) : moment.toLocaleString(locale())
  ];
  return parts.filter(Boolean).join(" \xB7 ");
}
var named = ({ lore, keys }) => ({ ...lore, keys });

// src/inspector/words/doubts.ts
var fewOf = (texts) => someOf(texts.map((text) => clipped(text)));
var describeDisagreement = (entries) => entries.length > 0 && t`In the last request, SillyTavern's result for ${someOf(entries.map(quotedTitle))} differed from ours. We can't predict what other extensions do, such as [[Vector Storage]].`;
var describeUnfilled = (macros = []) => macros.length > 0 && t`Can't tell what ${fewOf(macros)} will print.`;
var describeDoubts = (doubts) => [
  describeUnfilled(doubts.unfilled),
  doubts.chance.length > 0 && t`Chance decides about ${someOf(doubts.chance.map(quotedTitle))}.`,
  !!doubts.earlierSpeakers && t`${doubts.earlierSpeakers} may answer first, and those replies are scanned too.`,
  doubts.assumedSpeaker !== void 0 && t`SillyTavern may pick another member than ${doubts.assumedSpeaker} to answer.`,
  doubts.givenUp.length > 0 && t`The regex ${fewOf(doubts.givenUp)} was too slow to test.`,
  describeDisagreement(doubts.disagrees)
].filter((line) => line !== false);

// src/inspector/words/chat.ts
function describeMessage(index, run2, hasStates) {
  const number = String(index);
  switch (run2?.state) {
    case "sent":
      return t`Message ${number} was sent.`;
    case "changed":
      return run2.script ? t`Message ${number} was changed by the regex script ${quotedName(run2.script)}, so the model may not have got this.` : t`Message ${number} was changed by a regex script or an extension, so the model may not have got this.`;
    case "cut":
      return t`Message ${number} was not sent, because the context was full.`;
    case "hidden":
      return t`Message ${number} was not sent, because it was hidden.`;
    case "unknown":
      return t`Can't tell whether message ${number} was sent.`;
    case void 0:
      return hasStates ? t`Can't tell whether message ${number} was sent, because the chat has been edited since.` : t`Can't tell whether message ${number} was sent, because an older version made this report.`;
  }
}
var whatKeepsAFact = () => t`To keep a fact from an old message, put it in the [[Author's Note]], a summary or a [[World Info]] entry.`;
function describeLostMessages(report) {
  const runsIn = (state) => report.messages?.filter((run2) => run2.state === state) ?? [];
  const count = (state) => runsIn(state).reduce((sum, { from, to }) => sum + to - from + 1, 0);
  const [cut, hidden, changed] = [count("cut"), count("hidden"), count("changed")];
  const [script2, another] = new Set(runsIn("changed").map((run2) => run2.script));
  const isOneScript = !!script2 && !another && runsIn("changed").every((run2) => run2.script);
  return [
    cut > 0 && sentences(
      t`${cut} {message was|messages were} not sent, because the context was full.`,
      describeLargestPart(report)
    ),
    hidden > 0 && t`${hidden} hidden {message was|messages were} not sent.`,
    changed > 0 && (isOneScript ? t`The regex script ${quotedName(script2)} changed ${changed} {message|messages}.` : t`Regex scripts or extensions changed ${changed} {message|messages}.`),
    !!report.messages?.length && report.messages.every(({ state }) => state === "unknown") && t`Can't tell which messages were sent.`
  ].filter((line) => line !== false);
}
var about = (tokens) => Number(tokens.toPrecision(2));
function describeLargestPart({ contextUse, contextSize = 0 }) {
  if (!contextUse) return "";
  const { prompts, lore, chat, reply } = contextUse;
  switch (Math.max(prompts, lore, chat, reply)) {
    case reply:
      return t`The largest part is kept for the reply: ${reply} of ${contextSize} {token|tokens}. [[Max Response Length (tokens)]] sets that.`;
    case lore:
      return t`The largest part is lore: about ${about(lore)} of ${contextSize} {token|tokens}. [[Context %]] limits that.`;
    case prompts:
      return t`The largest part is the preset, the card and the persona: about ${about(prompts)} of ${contextSize} {token|tokens}.`;
    default:
      return t`The largest part is the chat: about ${about(chat)} of ${contextSize} {token|tokens}. Raise [[Context Size (tokens)]] to send more.`;
  }
}

// src/inspector/words/why-not-sent.ts
function whyNotSent(entry, wrapped) {
  if (entry.sent === null) {
    return wrapped ? [t`Its words are in the request, but not in a tag that is certainly its own.`] : [
      t`Can't tell whether it was sent, since other text has the same words.`,
      t`With "Wrap lorebook entries" ticked, the next report can tell.`
    ];
  }
  switch (entry.reason) {
    case null:
      return [entry.partial ? t`Only a part of its dialogue was sent.` : ""];
    case "probability":
      return [t`It lost its [[Trigger %]] roll.`];
    case "budget":
      return [whyOverBudget(entry)];
    case "same-uid":
      return [t`Another entry of its book has the same uid, and took its place.`];
    case "removed-by-extension":
      return [t`Another extension took it out of the scan.`];
    case "empty":
      return [whyEmpty(entry)];
    case "note-off":
      return [
        t`The [[Author's Note]] is off, or not due this turn.`,
        t`Set the note's [[Insertion Frequency]] to 1.`
      ];
    case "outlet-unnamed":
      return [t`It has no [[Outlet Name]].`, t`Give it the name that a prompt reads with {{outlet::name}}.`];
    case "outlet-unused":
      return whyUnread(entry);
    case "slot-off":
      return whyUnused(t`Its position has no place in the prompt.`, entry);
    case "example-dropped":
      return entry.cause === "examples-off" ? [t`[[Example Messages Behavior]] is "[[Never include examples]]".`, pinExamples()] : [t`SillyTavern keeps only examples with a speaker.`, t`Begin a line with {{user}}: or {{char}}:.`];
    case "context-full":
      return whyNoRoom(entry);
    case "unknown":
      if (entry.position === "unknown")
        return [
          t`It has no [[Position]] that SillyTavern knows, so it is put nowhere.`,
          t`Choose its [[Position]] again.`
        ];
      if (entry.cause === "edited")
        return [t`SillyTavern put it in the prompt. Another extension then removed or rewrote it.`];
      if (entry.cause === "overlap")
        return [t`It is not in the request. A second scan at the same time may have replaced it.`];
      return [t`It is not in the request. Can't tell why.`];
  }
}
var pinExamples = () => t`In [[User Settings]], set [[Example Messages Behavior]] to "[[Always include examples]]".`;
function whyOverBudget({ cause, place = "" }) {
  if (cause === "later-pass") return t`It came by recursion, after the budget was full.`;
  return sentences(
    t`The budget was full.`,
    cause === "other-book" && t`The entries of the book "${place}" go first.`,
    cause === "order" && t`Entries with a higher [[Order]] go first.`
  );
}
function whyEmpty({ emptiedBy }) {
  if (emptiedBy === "regex") return t`Nothing was left of it after regex scripts.`;
  if (emptiedBy === "extension")
    return t`Another extension emptied it after the scan, as a template that prints nothing does.`;
  return t`It has no text to send. Its macros and its Quick Reply, if it has any, still run.`;
}
function whyUnread(entry) {
  const macro = `{{outlet::${entry.outlet?.trim() ?? ""}}}`;
  if (entry.cause === "spaces")
    return [
      t`Its [[Outlet Name]] begins or ends with a space, so ${macro} can't find it.`,
      t`Remove the space.`
    ];
  if (entry.cause) return whyUnused(t`The prompt that reads ${macro} was not used.`, entry);
  return [
    t`No prompt uses its outlet.`,
    t`Put ${macro} in the [[Main Prompt]] or the [[Story String]]. It does not work in a card or another entry.`
  ];
}
function whyUnused(lead, { cause, place = "" }) {
  switch (cause) {
    case "prompt-off":
      return [lead, t`Switch on the prompt "${place}".`];
    case "prompt-trigger":
      return [
        sentences(lead, t`The prompt "${place}" is limited to other kinds of generation.`),
        t`Clear that prompt's [[Triggers]].`
      ];
    case "prompt-replaced":
      return [sentences(lead, t`The card replaces "${place}".`), t`Add {{original}} to the card's version.`];
    case "format":
      return [lead, t`Put {0} in the [[World Info Format Template]].`];
    case "story-string":
      return [lead, t`Add ${`{{${place}}}`} to the [[Story String]].`];
    default:
      return [sentences(lead, t`The extension that made this request asked for it to be left out.`)];
  }
}
function whyNoRoom({ cause, position }) {
  const raise = t`Raise the context size.`;
  if (cause === "mandatory") return [t`The mandatory prompts alone exceed the context.`, raise];
  if (isExample(position)) {
    return cause === "pinned" ? [t`The context is too small for the examples.`, raise] : [t`The chat left no room for examples.`, pinExamples()];
  }
  return isInNote(position) ? [t`The context was full before the [[Author's Note]] was reached.`, raise] : [t`The context was full before its depth was reached.`, raise];
}

// src/inspector/words/loss.ts
var outcomesIn = ({ entries }) => entries.map((entry) => ({ ...outcomeOf(entry), entry }));
function namedIn({ trigger }) {
  const found = keySourceOf(trigger);
  if (found?.source === "message") return found.message ?? -1;
  return originOf(trigger) === "constant" ? -2 : -1;
}
function missingLoreIn(result) {
  const all = outcomesIn(result);
  const dropped = all.filter(({ fate }) => fate === "dropped");
  const missed = dropped.filter(isMissed).sort((a, b) => namedIn(b.entry) - namedIn(a.entry));
  const first = missed[0] ?? dropped[0];
  if (!first) return void 0;
  const isTrial = !("outcome" in result);
  const [why, cure] = first.droppedFor === "budget" ? [whyBudgetRanOut(all, result.budget ?? 0, ({ entry }) => quotedTitle(entry))] : whyNotSent(first.entry, false);
  if (missed.length) {
    const what2 = describeLoss(
      missed.map(({ entry }) => quotedTitle(entry)),
      isTrial
    );
    const isOfOne = first.droppedFor !== "budget" && missed.length > 1;
    return { what: what2, why: isOfOne ? t`${quotedTitle(first.entry)}: ${why}` : why, cure, isMinor: false };
  }
  const what = isTrial ? t`${dropped.length} {entry|entries} that recursion triggers would not be sent.` : t`${dropped.length} {entry|entries} that recursion triggered {was|were} not sent.`;
  return first.droppedFor === "budget" ? { what, why, isMinor: true } : { what, why: "", isMinor: true };
}
function describeLoss(titles, isPrediction) {
  const [first = "", second = ""] = titles;
  const more = titles.length - 2;
  if (more > 0)
    return isPrediction ? t`${first}, ${second} and ${more} more would not be sent.` : t`${first}, ${second} and ${more} more were not sent.`;
  if (!more)
    return isPrediction ? t`${first} and ${second} would not be sent.` : t`${first} and ${second} were not sent.`;
  return isPrediction ? t`${first} would not be sent.` : t`${first} was not sent.`;
}
function whyBudgetRanOut(all, budget, name) {
  const asked = all.filter(({ fate, droppedFor }) => fate === "sent" || droppedFor === "budget");
  if (asked.some(({ tokens }) => tokens === null))
    return t`The [[World Info]] budget of ${budget} {token|tokens} was full.`;
  const oversized = asked.find(({ fate, tokens }) => fate === "dropped" && (tokens ?? 0) >= budget);
  if (oversized)
    return t`The [[World Info]] budget is ${budget} {token|tokens}, and ${name(oversized)} alone needs ${oversized.tokens ?? 0}.`;
  const byRecursion = asked.filter((each) => !isCalledFor(each));
  if (tokensOf(asked) - tokensOf(byRecursion) < budget && byRecursion.length)
    return t`The [[World Info]] budget is ${budget} {token|tokens}, and recursion overfilled it with ${byRecursion.length} {entry|entries}.`;
  if (constantsFill(asked, budget))
    return t`The [[World Info]] budget is ${budget} {token|tokens}, and constant entries alone need ${tokensOf(constantsAmong(asked))}.`;
  return tokensOf(asked) > budget ? t`The [[World Info]] budget is ${budget} {token|tokens}, and the triggered entries need ${tokensOf(asked)}.` : t`The [[World Info]] budget of ${budget} {token|tokens} was full.`;
}

// src/inspector/words/headline.ts
function disasterIn(result, naming) {
  const unreadable = result.inactive.find((entry) => entry.reason === "unreadable-entry");
  if (unreadable)
    return t`SillyTavern scanned no entry at all, because the content of ${quotedName(naming.title(unreadable.entry))} is not stored as text.`;
  return "outcome" in result && result.chatLeftOut ? t`Even the last message was not sent.` : void 0;
}
function troublesIn(result, naming) {
  const request = "outcome" in result ? result : void 0;
  const damaged = result.books.find(({ misnumbered }) => misnumbered);
  return [
    damaged && t`The book ${quotedName(damaged.world)} is damaged. The Books tab has the repair.`,
    request && repeated(request, naming),
    request && unfilledTemplate(request)
  ].flatMap((paragraph) => paragraph || []);
}
function repeated({ entries }, naming) {
  const all = entries.filter(({ repeats }) => repeats);
  const [first] = all;
  if (!first?.repeats) return false;
  const others = new Set(all.map(({ content }) => content)).size - 1;
  return sentences(
    t`The text of ${quotedTitle(first)} was sent ${first.repeats.copies} {time|times}.`,
    whyRepeated(first, first.repeats, naming),
    others > 0 && t`${others} other {text was|texts were} sent more than once too.`
  );
}
function whyRepeated({ world, outlet = "" }, { cause, entry }, naming) {
  if (entry && entry.world !== world)
    return t`The book "${clipped(entry.world)}" has the same text, in "${naming.title(entry)}". Unlink one of the two books, or switch one entry off.`;
  if (entry) return t`The entry "${naming.title(entry)}" has the same text.`;
  if (cause === "prompt") return t`The card, the note or a prompt has the same text.`;
  if (cause === "outlet")
    return t`${`{{outlet::${outlet}}}`} is read more than once. Take all but one out of your prompts.`;
  return cause === "examples" ? t`The [[Story String]] holds the examples, and SillyTavern adds them again. Set [[Example Messages Behavior]] to "[[Never include examples]]".` : t`Can't tell why. Check whether its position is in the [[Story String]] or the preset twice.`;
}
function unfilledTemplate({ entries }) {
  const holdsTemplate = (text) => text.includes("<%") && text.includes("%>", text.indexOf("<%") + 2);
  const titles = entries.filter(({ sent, position, content }) => sent && !isExample(position) && holdsTemplate(content)).map(quotedTitle);
  return titles.length > 0 && t`A template went out unfilled in ${someOf(titles, 2)}. Text between <% and %> needs an extension, such as ST-Prompt-Template.`;
}
function describeSent(result) {
  const outcomes = outcomesIn(result);
  const count = (fate) => outcomes.filter((outcome) => outcome.fate === fate).length;
  const [sent, unclear] = [count("sent"), count("unclear")];
  const floods = floodsAmong(outcomes, result.books).map(
    ({ book, brought, gateways: [main] }) => sentences(
      t`Recursion triggered ${brought} of the ${book.entries} {entry|entries} in ${quotedName(book.world)}.`,
      main && t`${main.count} of them came through ${quotedTitle(main.entry.entry)}.`
    )
  );
  if (!("outcome" in result))
    return sentences(t`${result.speaker} would get ${sent} {entry|entries}.`, ...floods);
  if (!outcomes.length) return result.books.length ? t`No entry was triggered.` : t`No book was scanned.`;
  return sentences(
    t`${sent} {entry was|entries were} sent.`,
    unclear > 0 && t`Can't tell about ${unclear} more.`,
    ...floods
  );
}

// src/inspector/rows/context-bar.ts
function contextBar({ contextUse, contextSize }) {
  if (!contextUse || !contextSize) return void 0;
  const { prompts, lore, chat, reply } = contextUse;
  const free = 100 * Math.floor(Math.max(0, contextSize - prompts - lore - chat - reply) / 100);
  const parts = [
    { name: "prompts", tokens: prompts, label: t`Prompts ≈${about(prompts)}` },
    { name: "lore", tokens: lore, label: t`Lore ≈${about(lore)}` },
    { name: "chat", tokens: chat, label: t`Chat ≈${about(chat)}` },
    { name: "free", tokens: free, label: t`Free ≈${free}` },
    { name: "reply", tokens: reply, label: t`Reply ${reply}` }
  ];
  const blocks = parts.map(({ name, tokens }) => {
    const block2 = element("span", { className: `lore-part-${name}` });
    block2.style.flexGrow = String(tokens);
    return block2;
  });
  const title = t`Context: ${contextSize} {token|tokens}`;
  return element(
    "div",
    { className: "lore-context-use" },
    element("div", { className: "lore-bar", role: "img", ariaLabel: title }, ...blocks),
    element(
      "p",
      { className: "lore-legend lore-aside" },
      element("span", {}, title),
      ...parts.map(
        ({ name, label }) => element("span", {}, element("i", { className: `lore-part-${name}` }), label)
      )
    )
  );
}

// src/inspector/rows/summary.ts
function summaryOf(result, naming, cure) {
  const paragraph = (className, text) => !!text && element("p", { className }, text);
  const request = "outcome" in result ? result : void 0;
  const disaster = disasterIn(result, naming);
  const missing = missingLoreIn(result);
  const troubles = troublesIn(result, naming);
  const facts = [...request ? describeLostMessages(request) : [], describeSent(result)];
  const headline2 = disaster ?? missing?.what ?? troubles[0] ?? facts[0];
  const line = (text, isAmiss) => paragraph(`${text === headline2 ? "lore-headline" : ""} ${isAmiss ? "lore-amiss" : ""}`, text);
  return element(
    "div",
    { className: "lore-summary" },
    paragraph(
      "lore-notice",
      request?.outcome === "failed" && t`This request failed. It left the page, but no whole reply came back.`
    ),
    line(disaster, true),
    line(missing?.what, !missing?.isMinor),
    paragraph("", missing?.why),
    paragraph("lore-advice", missing?.cure),
    result.entries.some(({ reason }) => reason === "budget") && cure?.(),
    ...troubles.map((text) => line(text, true)),
    ...facts.map((text) => line(text, false)),
    request && contextBar(request),
    paragraph(
      "lore-aside",
      request?.outcome === "stopped" && t`This request was stopped after it had left the page.`
    ),
    paragraph(
      "lore-aside",
      !!request?.overlapped && t`SillyTavern scanned twice at once, as it can when you swipe right after a reply. Some entries may come from the other scan. The list shows what was really sent.`
    )
  );
}
var describeBudgetUse = ({ budget, budgetUse }) => budget && budgetUse ? t`The [[World Info]] budget is ${budget} {token|tokens}. Entries used ${budgetUse.used}, of which constant entries used ${budgetUse.constant}.` : "";
function describeBooks({ books }) {
  return books.length ? t`Books scanned: ${books.map(bookName)}. Any other book is empty, or not linked to this chat.` : t`This chat has no linked book with entries. The Books tab says more.`;
}
function describeCache({ entries, removed, sharedPrefix }) {
  if (!sharedPrefix) return "";
  const { share, endsAt, endsIn } = sharedPrefix;
  const percent = Math.floor(share * 100);
  const culprit = endsAt && [...entries, ...removed].find((entry) => keyOf(entry) === keyOf(endsAt));
  return sentences(
    percent ? t`A prompt cache can reuse at most ${percent}% of this request.` : t`A prompt cache can reuse none of this request.`,
    culprit && t`It first differs from the previous request at the entry ${quotedTitle(culprit)}.`,
    endsIn === "prompts" && t`It first differs from the previous request in the card or a prompt, ahead of the chat.`,
    endsIn === "chat-start" && t`It first differs from the previous request at the start of the chat, which moved because the context is full.`,
    endsIn === "chat" && t`It first differs from the previous request inside the chat.`
  );
}
function doubtsView(doubts) {
  const items = describeDoubts(doubts).map((text) => element("li", {}, text));
  const lead = element("p", {}, t`A real request may differ from this prediction:`);
  return items.length ? element("div", { className: "lore-doubts" }, lead, element("ul", {}, ...items)) : "";
}

// src/inspector/words/chat-cures.ts
function describeStep({ change, copies }, names) {
  if (copies) return describeCopies(copies, names);
  const {
    world_info_budget: percent,
    world_info_budget_cap: cap,
    world_info_recursive: recursive
  } = change.settings ?? {};
  return sentences(
    recursive === false && t`Switch [[Recursive Scan]] off.`,
    change.context !== void 0 && t`Set [[Context Size (tokens)]] to ${String(change.context)}, if your model allows it.`,
    percent !== void 0 && t`Set [[Context %]] to ${percent}.`,
    cap !== void 0 && t`Set [[Budget Cap]] to ${String(cap)}.`
  );
}
function describeCopies({ world, original, isWholeBook, entries }, { entry, book }) {
  return isWholeBook ? t`Unlink the book ${book(world)}, since ${book(original)} has the same text.` : t`In the book ${book(world)}, switch off ${someOf(entries.map(({ lore }) => entry(lore)))}, since ${book(original)} has the same text.`;
}
var describeSize = (now, then) => about(now.tokens) === about(then.tokens) ? t`Lore still takes about ${about(then.tokens)} {token|tokens}.` : t`Lore then takes about ${about(then.tokens)} {token|tokens}, not ${about(now.tokens)}.`;
var describePrice = ({ change, figures, budget, copies }, now) => sentences(
  now ? describeSize(now, figures) : t`Lore can then take up to ${budget} {token|tokens}.`,
  change.settings?.world_info_recursive === false && t`Entries no longer trigger each other, in any book.`,
  !!copies?.lost && t`You lose ${copies.lost} {entry|entries} that the other book lacks.`,
  budgetDropsOf(figures, "calledFor") > 0 && t`The budget is still too small for some entries.`
);
var describeReplayed = (then, turns) => budgetDropsOf(then, "calledFor") ? t`With this change, lore would be missing from ${then.turnsWithDrops} of the last ${turns} {reply|replies}.` : t`With this change, the budget would have been enough for the last ${turns} {reply|replies}.`;

// src/inspector/tabs/apply.ts
import * as worldInfo6 from "/scripts/world-info.js";
var SETTABLE = ["world_info_budget", "world_info_budget_cap", "world_info_recursive"];
var holds = (settings) => settings.every(([name, value]) => worldInfo6.getWorldInfoSettings()[name] === value);
function write(settings) {
  for (const [name, value] of settings)
    $(`#${name}`).prop(typeof value === "boolean" ? "checked" : "value", value).trigger("input");
}
var applied = /* @__PURE__ */ new WeakMap();
var pressed = channel();
function applyControls(change, closed) {
  const wanted = SETTABLE.flatMap((name) => {
    const value = change.settings?.[name];
    return value === void 0 ? [] : [[name, value]];
  });
  const isPastSlider = wanted.some(
    ([name, value]) => Number(value) > Number($(`#${name}`).attr("max") ?? Infinity)
  );
  if (!wanted.length || isPastSlider || change.context || change.entries) return [];
  const status = element("p", { className: "lore-aside", role: "status" });
  const control = button("", () => {
    const problem = applied.has(change) ? undo() : apply();
    pressed.send();
    if (problem) status.textContent = problem;
  });
  function apply() {
    const now = worldInfo6.getWorldInfoSettings();
    const before2 = wanted.map(([name]) => [name, now[name]]);
    write(wanted);
    if (holds(wanted)) applied.set(change, before2);
    else write(before2);
    return !applied.has(change) && t`SillyTavern did not take the setting. Set it by hand under [[World Info]].`;
  }
  function undo() {
    const isUntouched = holds(wanted);
    if (isUntouched) write(applied.get(change) ?? []);
    applied.delete(change);
    return !isUntouched && t`The setting has been changed since, so nothing was undone.`;
  }
  function draw2() {
    control.textContent = applied.has(change) ? t`Undo` : t`Apply`;
    status.textContent = applied.has(change) ? t`Applied. It holds for all your chats, from the next request on.` : t`This setting holds for all your chats.`;
  }
  closed.addEventListener("abort", pressed.listen(draw2));
  draw2();
  return [control, status];
}

// src/inspector/words/why-active.ts
function excerptOf({ excerpt, match: [start, end] }) {
  const [opening = "", closing = ""] = t`"${"\n"}"`.split("\n");
  return [
    opening + excerpt.slice(0, start),
    element("b", {}, excerpt.slice(start, end)),
    excerpt.slice(end) + closing
  ];
}
function foundIn(found, naming) {
  const [before2 = "", after = ""] = t`${keyIn(found, naming)}: ${"\0"}`.split("\0");
  return [before2, ...excerptOf(found), after];
}
function whyActive({ trigger, chance }, naming, triggerOf2) {
  const dice = [
    chance?.percent !== void 0 && t`Chance decides, since its [[Trigger %]] is ${chance.percent}.`,
    chance?.group && t`It won by chance in its [[Inclusion Group]].`
  ];
  const lines = (texts) => texts.flatMap((text) => text ? [[text]] : []);
  if (trigger.kind === "constant") return lines(dice);
  const chain = describeChain(trigger, naming, triggerOf2);
  if (trigger.kind !== "key") {
    const start = trigger.kind === "sticky" && trigger.startedBy ? [foundIn(trigger.startedBy, naming)] : [];
    return [[briefly(trigger)], ...start, ...lines([chain, ...dice])];
  }
  const { via, otherKeys, filter } = trigger;
  const wayIn2 = {
    "min-activations": t`That is beyond [[Scan Depth]]. [[Min Activations]] made the scan go deeper.`,
    names: t`That is the speaker's name, which [[Include Names]] adds to the scan.`,
    reasoning: t`That is in the message's reasoning, which is scanned while it is added to prompts.`
  };
  return [
    foundIn(trigger, naming),
    ...lines([
      chain,
      via && wayIn2[via],
      filter && t`Its [[Optional Filter]] was satisfied.`,
      ...(filter ?? []).map((found) => keyIn(found, naming)),
      otherKeys && t`Also matched: ${quoted(otherKeys)}.`,
      ...dice
    ])
  ];
}
function describeChain(trigger, naming, triggerOf2) {
  const chain = /* @__PURE__ */ new Map();
  for (let source = broughtBy(trigger); source && !chain.has(keyOf(source)); ) {
    const link2 = triggerOf2(source);
    chain.set(keyOf(source), { title: quotedName(naming.title(source)), trigger: link2 });
    source = link2 && broughtBy(link2);
  }
  const [first, ...others] = [...chain.values()].reverse();
  if (!first) return false;
  const between = someOf(
    others.map(({ title }) => title),
    2
  );
  if (first.trigger?.kind === "constant")
    return others.length ? t`Triggered by the constant entry ${first.title}, by way of ${between}.` : t`Triggered by the constant entry ${first.title}.`;
  return others.length > 0 && t`Triggered by the entry ${first.title}, by way of ${between}.`;
}
function briefly(trigger) {
  switch (trigger.kind) {
    case "constant":
      return t`Constant`;
    case "sticky": {
      const { startedAt, messagesLeft } = trigger;
      return startedAt === void 0 ? t`Sticky, with ${messagesLeft} {message|messages} left` : t`Sticky since message ${String(startedAt)}, with ${messagesLeft} {message|messages} left`;
    }
    case "decorator":
      return t`Its text begins with @@activate`;
    case "forced":
      return t`Triggered by [[Vector Storage]] or another extension`;
    case "unknown":
      return trigger.gaveUp ? t`Can't tell what triggered it, because the regex "${trigger.gaveUp}" was too slow to test` : t`Can't tell what triggered it`;
  }
}

// src/inspector/rows/row.ts
var IN_TEXT = 2;
var Row = class {
  constructor(content, nameBook, open) {
    this.content = content;
    this.nameBook = nameBook;
    this.open = open;
    ({ entry: this.entry, group: this.group } = content);
  }
  content;
  nameBook;
  open;
  entry;
  group;
  words;
  built;
  /** The search that the row is shown for. */
  search;
  get rank() {
    return this.content.rank ?? 0;
  }
  get shared() {
    return (this.words ??= this.content.words()).shared;
  }
  get node() {
    if (!this.built) {
      this.built = this.build();
      this.drawWords();
    }
    return this.built.node;
  }
  get isOpen() {
    return !!this.built?.node.open;
  }
  /** Where the search finds the entry first: 0 in its title, 1 in its keys, 2 in its text, or else -1. */
  find(find) {
    const { name, keys, secondaryKeys = [], content } = this.entry;
    return [name === nameFor("") ? "" : name, [...keys, ...secondaryKeys].join("\n"), content].findIndex(
      find
    );
  }
  /** A group says once what its rows share, and passes false for `withShared`. */
  shown(withShared, search) {
    const { node } = this;
    if (this.built) this.built.shared.textContent = withShared ? this.shared : "";
    if (search !== this.search) {
      this.search = search;
      this.drawWords();
    }
    return node;
  }
  /** Adds what is wrong with its book. With `isAll`, nothing else about the entry means anything. */
  addFindings(findings, isAll) {
    const { lines, shared } = this.content.words();
    const own = [...lines, [shared], ...findings.map((text) => [text])];
    this.words = isAll ? { lines: [], shared: sentences(...findings) } : { lines: own, shared: "" };
    this.drawWords();
  }
  drawWords() {
    if (!this.built) return;
    const own = (this.words ??= this.content.words()).lines.filter((line) => line.some(Boolean));
    const found = this.search && this.find(this.search) === IN_TEXT && this.search(this.entry.content);
    const plain = (line) => line.map((part) => typeof part === "string" ? part : part.textContent ?? "");
    const lines = this.search ? [...found ? [excerptOf(found)] : [], ...own.map(plain)] : own;
    this.built.answer.textContent = this.search ? this.content.answer : "";
    this.built.lines.replaceChildren(
      ...lines.map((line) => element("span", { className: "lore-line" }, ...line))
    );
  }
  build() {
    const { entry, badges = [], isConstant: isConstant2 = false, advice } = this.content;
    const { world, content, keys, secondaryKeys = [], tokens } = entry;
    const facts = [
      isConstant2 && t`Constant`,
      this.nameBook && world,
      ...placeNames(entry),
      typeof tokens === "number" && t`${tokens} {token|tokens}`
    ];
    const [lines, shared] = [element("span", {}), element("span", { className: "lore-line" })];
    const answer = element("span", { className: "lore-badge lore-found" });
    const summary = element(
      "summary",
      {},
      element("b", {}, titleOf(entry)),
      answer,
      ...badges.map(
        (badge) => element("span", { className: `lore-badge lore-${badge}` }, differenceName(badge))
      ),
      " ",
      element(
        "span",
        { className: "lore-facts" },
        ...facts.map((text) => !!text && element("span", {}, text))
      ),
      lines,
      shared
    );
    async function advise() {
      node.setAttribute("aria-busy", "true");
      const text = await advice().finally(() => node.removeAttribute("aria-busy"));
      if (text) summary.after(element("p", { className: "lore-advice" }, text));
    }
    const node = fold("lore-row", summary, () => {
      void advise().catch(warnOfError);
      return [
        keys.length > 0 && element("p", {}, t`Keywords: ${quoted(keys)}`),
        secondaryKeys.length > 0 && element("p", {}, t`[[Optional Filter]]: ${quoted(secondaryKeys)}`),
        content.trim() ? element("pre", {}, content) : element("p", {}, t`No text.`),
        hasBook(world) && button(t`Open in its book`, () => this.open(entry))
      ];
    });
    node.dataset.place = keyOf(entry);
    return { node, answer, lines, shared };
  }
};
function entryLink(entry, open, title = titleOf(entry)) {
  return hasBook(entry.world) ? link(title, t`Open in its book`, () => open(entry)) : element("b", {}, title);
}

// src/inspector/words/findings.ts
function describeFinding(finding) {
  const [first] = finding.culprits;
  const { length: count } = finding.culprits;
  const importIt = "repair" in finding && finding.repair ? t`None of that lore is sent. SillyTavern can't import entries in this format.` : t`None of that lore is sent. In the character's panel, choose "[[Import Card Lore]]" under "[[More...]]".`;
  switch (finding.kind) {
    case "card-format":
      return [
        t`SillyTavern can't read the format of the entries`,
        t`The book was written for another program, or for a card, and was imported without being converted. Its lore is not sent.`
      ];
    case "uid-mismatch":
      return [
        t`This book's file is faulty`,
        t`It has ${count} {entry|entries} stored under the wrong number. Opening it in the editor scrambles its entries, and any edit then saves the damage.`
      ];
    case "book-empty":
      return [t`The linked book is empty, and the card holds its entries`, importIt];
    case "constants-fill-budget":
      return [
        t`Constant entries need ${finding.tokens} {token|tokens}, and the budget is ${finding.budget}`,
        t`They need that in every request, which leaves little for other entries.`
      ];
    case "recursion-floods":
      return [
        finding.key ? t`The keyword "${clipped(finding.key)}" triggers ${finding.brought} of ${finding.of} {entry|entries}` : t`Any message triggers ${finding.brought} of ${finding.of} {entry|entries}`,
        t`They come by recursion, ${first?.size ?? 0} of them through "${first ? shortTitle(first) : ""}".`
      ];
    case "cannot-fire":
      return [t`${count} {entry|entries} can never be sent`, t`The list says what each one lacks.`];
    case "broken-key":
      return [t`${count} {entry has|entries have} a broken keyword`, t`The list says how to write each one.`];
    case "common-key":
      return [
        t`${count} {entry has|entries have} a keyword that is in nearly every message`,
        t`Such an entry is sent almost as often as a constant one. The list says what each costs.`
      ];
    case "ignored-decorator":
      return [
        t`${count} {entry asks|entries ask} for what SillyTavern ignores`,
        t`Of the decorators at the top of an entry, it knows only @@activate and @@dont_activate.`
      ];
    case "book-stale":
      return [
        t`SillyTavern holds an old, empty copy of the book`,
        t`None of the book's lore is sent until you reload the page.`
      ];
    case "ignored-setting":
      return [
        t`The book asks for settings that SillyTavern ignores`,
        sentences(...finding.settings.map(describeIgnored))
      ];
    case "book-missing":
      return [
        {
          global: t`A book that is selected under [[World Info]] is missing`,
          character: t`The character's book is missing`,
          chat: t`This chat's book is missing`,
          persona: t`The persona's book is missing`
        }[finding.link],
        t`It was deleted or renamed, so none of its lore is sent. Link the book again.`
      ];
    case "book-not-imported":
      return [t`The card's own book was never imported`, importIt];
  }
}
function describeIgnored(setting) {
  if (setting.name === "scan_depth")
    return t`Its scan_depth is ${setting.asked}, but the [[Scan Depth]] of ${setting.used} is used.`;
  return setting.asked ? t`Its recursive_scanning is true, but [[Recursive Scan]] is off.` : t`Its recursive_scanning is false, but [[Recursive Scan]] is on.`;
}
function describeRepair(repair) {
  if (repair === "overwritten")
    return t`Neighbouring entries now have the same titles, so the editor seems to have saved its damage into the file. No copy can mend that. Import the original file again, and make a repaired copy before you edit it.`;
  return repair === "none" ? t`A converted copy would not work either. Export the book again in SillyTavern's format, and import that.` : t`Import the repaired copy, and link it in this book's place.`;
}
function describeCulprit(culprit, kind) {
  const { flaw, size = 0, uid } = culprit;
  if (kind === "constants-fill-budget") return t`${size} {token|tokens}`;
  if (kind === "recursion-floods") return t`It triggers ${size} {entry|entries}.`;
  const key = flaw && "key" in flaw ? flaw.key : "";
  switch (flaw?.flaw) {
    case void 0:
      return uid === "" ? t`It has no uid.` : t`Its uid is ${String(uid)}.`;
    case "no-keys":
      return t`It has no keywords. Give it one, or make it constant.`;
    case "nobody":
      return t`Its "[[Filter to Characters or Tags]]" names no character that exists. Choose the character again, or clear the filter.`;
    case "never-rolls":
      return t`Its [[Trigger %]] is 0. Raise it.`;
    case "blocks-itself":
      return t`Its [[Optional Filter]] stops each of its own keywords. Change the filter, or clear it.`;
    case "no-vectors":
      return t`It has no keywords, and [[Vector Storage]] is not switched on for [[World Info]]. Switch that on, or give it a keyword.`;
    case "decorator":
      return t`Its text begins with @@dont_activate. Remove that line.`;
    case "scans-nothing":
      return t`At a [[Scan Depth]] of 0, nothing is scanned. Set its own [[Scan Depth]] to 1 or more.`;
    case "waits-in-vain":
      return t`It waits for recursion, which never reaches it. Untick its "[[Delay until recursion]]".`;
    case "no-place":
      return sentences(...whyNotSent({ ...culprit, ...flaw.absence, content: "" }, false));
    case "not-text":
      return t`Its content is not stored as text, which stops SillyTavern from scanning any book. Type it in again.`;
    case "separator":
      return t`"${key}" is stored as one keyword, so only that whole text matches. Type the keywords in again, with a plain comma between them.`;
    case "bare-regex":
      return t`"${key}" looks like a regex, but without slashes it is searched for as it stands. Write it as /${key}/i.`;
    case "bad-regex":
      return t`"${key}" is no valid regex, so it is searched for as it stands. Write it as /pattern/flags, in one keyword.`;
    case "latin-boundary":
      return t`In "${key}", \\b knows only Latin letters, so it fails at the edge of this word. Take it out.`;
    case "empty-macro":
      return t`"${key}" is a macro that prints nothing. Write the word itself.`;
    case "common-key":
      return t`It is sent with ${flaw.found} of the last ${flaw.of} {reply|replies}, mostly because of the keyword "${key}". It takes ${flaw.tokens} {token|tokens} each time.`;
    case "ignored-decorator":
      return t`SillyTavern takes ${quoted(flaw.lines.map((line) => clipped(line)))} out of its text, and does not act on that. Only an extension could.`;
  }
}

// src/inspector/tabs/books/repair.ts
function repairView(world, repair) {
  const download = typeof repair === "object" && button(t`Download a repaired copy`, () => downloadJson(repair.copy, t`${asFileName(world)} (repaired)`));
  return element("div", {}, element("p", {}, describeRepair(repair)), download);
}
var warned = /* @__PURE__ */ new Set();
async function damageView(world) {
  const book = await readBookFile(world);
  if (!misfiledIn(book).length) return void 0;
  const repair = await repairOf(book, new Player(await readScene(), newAnswers()));
  const warning = t`The file of ${quotedName(world)} is faulty, and opening it in the editor scrambles its entries. Any edit then saves the damage.`;
  return element(
    "div",
    { className: "lorebook-wrapper" },
    element("p", {}, warning),
    repairView(world, repair)
  );
}
async function mayOpen(world) {
  const damage = await damageView(world);
  if (!damage) return true;
  warned.add(world);
  return askFirst(damage, t`Open it anyway`);
}

// src/inspector/tabs/books/findings-view.ts
var MOST_SHOWN = 2;
function findingsView(findings, open) {
  const shown = findings.filter(({ kind }) => kind !== "constants-fill-budget").slice(0, MOST_SHOWN);
  const more = findings.filter((finding) => !shown.includes(finding));
  const folded = fold(
    "lore-section",
    element("summary", {}, t`More findings (${more.length})`),
    () => more.map((each) => findingView(each, open))
  );
  folded.dataset.place = "more";
  return [
    ...shown.map((finding) => findingView(finding, open)),
    ...more.length ? [element("div", { className: "lore-answer" }, folded)] : []
  ];
}
function findingView(finding, open) {
  const { kind, world, culprits } = finding;
  const [title, text] = describeFinding(finding);
  const entries = fold(
    "lore-section",
    element("summary", {}, t`Entries (${culprits.length})`),
    () => culprits.map(
      (entry) => element(
        "div",
        { className: "lore-row lore-entry" },
        entryLink(entry, open),
        " ",
        describeCulprit(entry, kind)
      )
    )
  );
  entries.dataset.place = `${kind} ${world}`;
  return element(
    "div",
    { className: "lore-finding" },
    element(
      "p",
      {},
      element("b", {}, title),
      " ",
      world && element("span", { className: "lore-aside" }, t`Book: ${clipped(world)}`)
    ),
    element("p", {}, text),
    "repair" in finding && finding.repair && repairView(world, finding.repair),
    culprits.length > 0 && entries
  );
}

// src/inspector/tabs/links.ts
function linking(entries, open) {
  return {
    name: (ref) => `\uFFFF${entries.findIndex(({ id }) => id === keyOf(ref))}\uFFFF`,
    linked: (text) => text.split("\uFFFF").map((part, at) => {
      const entry = at % 2 ? entries[Number(part)] : void 0;
      return entry ? entryLink(named(entry), open, quotedTitle(named(entry))) : part;
    })
  };
}

// src/inspector/tabs/cure-view.ts
function awaitedCure(checking, open, closed) {
  const node = element("div", {}, element("p", { className: "lore-aside" }, t`Looking for a fix…`));
  node.setAttribute("aria-busy", "true");
  const show = ({ ofFiles, chat, failure }) => {
    const damage = findingsView(ofFiles.filter(isDamage), open);
    return damage.length ? element("div", {}, ...damage) : failure ?? cureView(chat, open, closed);
  };
  void checking.then(show, messageOfError).then((content) => {
    node.replaceChildren(content);
    node.removeAttribute("aria-busy");
  });
  return node;
}
function cureView(chat, open, closed) {
  const [first, ...others] = chat?.cures ?? [];
  if (!chat || !first) return "";
  const { name, linked } = linking(chat.replay.entries, open);
  const now = chat.hasReplies ? chat.figures : void 0;
  function blockOf(cure) {
    const step = element("b", {}, ...linked(describeStep(cure, { entry: name, book: quotedName })));
    const [control, status] = applyControls(cure.change, closed);
    const price = element("p", {}, describePrice(cure, now));
    return element(
      "div",
      { className: "lore-cure" },
      element("div", { className: "lore-step" }, step, control),
      price,
      status
    );
  }
  const details = fold("lore-section lore-method", element("summary", {}, t`Details`), () => [
    chat.hasReplies && element("p", {}, describeReplayed(first.figures, chat.turns.length)),
    !first.copies && element(
      "p",
      {},
      t`The new budget is meant to hold the constant entries and the ten largest others, as far as that leaves room for the chat. It is only a limit: what lore doesn't use goes to the chat.`
    ),
    ...others.map(blockOf)
  ]);
  details.dataset.place = "method";
  return element("div", {}, blockOf(first), details);
}

// src/inspector/words/replay.ts
function describeDrops({ turns }, name) {
  const depthOf = ({ match }) => match?.in.kind === "message" ? match.in.depth : Infinity;
  const missed = turns.toReversed().flatMap(({ triggered }) => triggered.filter(isMissed).sort((a, b) => depthOf(a) - depthOf(b) || 0));
  const ordered = [...missed.filter(({ origin }) => origin !== "constant"), ...missed];
  const entries = [...new Map(ordered.map(({ id, entry }) => [id, entry])).values()];
  return entries.length ? describeLoss(
    entries.map(({ lore }, at) => at < 2 ? name(lore) : ""),
    true
  ) : "";
}
function describeCauses({ turns }, name) {
  const isOverBudget = ({ droppedFor }) => droppedFor === "budget";
  const full = turns.findLast(({ triggered }) => triggered.some((each) => isOverBudget(each) && isMissed(each))) ?? turns.findLast(({ triggered }) => triggered.some(isOverBudget));
  const unplaced = turns.flatMap(({ triggered }) => triggered).findLast((each) => isMissed(each) && !isOverBudget(each));
  return sentences(
    full && whyBudgetRanOut(full.triggered, full.budget, ({ entry }) => name(entry.lore)),
    unplaced && t`The prompt has no place for ${name(unplaced.entry.lore)}.`
  );
}
function describeReplies(figures, turns) {
  const { turnsWithDrops, calledFor, byRecursion } = figures;
  if (turnsWithDrops)
    return t`With today's books and settings, lore is missing from ${turnsWithDrops} of the last ${turns} {reply|replies}.`;
  if (budgetDropsOf(figures, "byRecursion"))
    return t`With today's books and settings, some entries that recursion triggers don't fit in the budget.`;
  return calledFor.sent + byRecursion.sent ? t`With today's books and settings, the budget is enough for the last ${turns} {reply|replies}.` : t`With today's books and settings, the last ${turns} {reply gets|replies get} no lore.`;
}
var NAMED = 3;
function describeOutlook({ budget, constants }, { largest }, name) {
  const [top] = largest.filter(({ entry }) => !entry.ignoresBudget);
  const sizes = largest.slice(0, NAMED).map(({ entry, tokens }) => t`${name(entry.lore)} (${tokens})`);
  return sentences(
    constants < budget ? t`The [[World Info]] budget is ${budget} {token|tokens}. Constant entries take ${constants}, which leaves ${budget - constants}.` : t`The [[World Info]] budget is ${budget} {token|tokens}, and constant entries alone need ${constants}.`,
    sizes.length > 0 && t`Largest entries with keywords, in tokens: ${sizes}.`,
    top && top.tokens >= budget && t`${name(top.entry.lore)} is larger than the whole budget, so it can never be sent.`
  );
}
var describeSizes = ({ books, isExact }) => books.map(
  ({ world, entries, tokens, constants }) => isExact ? t`"${clipped(world)}" has ${entries} {entry|entries} switched on, with ${tokens} {token|tokens} in all and ${constants} in constant entries.` : t`"${clipped(world)}" has ${entries} {entry|entries} switched on, with about ${tokens} {token|tokens} in all and ${constants} in constant entries.`
);

// src/inspector/tabs/books/help-summary.ts
import * as script from "/script.js";
var onOff = (isOn) => isOn ? "on" : "off";
var STRATEGIES = ["sorted evenly", "character first", "global first"];
var helpSummaryOf = (checkUp2, findings) => inEnglish(() => linesOf(checkUp2, findings).filter(Boolean).join("\n"));
function linesOf({ player, chat, failure }, findings) {
  const { settings, context, members } = player.scene;
  const { mainApi } = getContext();
  const books = new Map(
    members.flatMap((member) => player.booksOf(member).books).map((book) => [book.world, book])
  );
  const worlds = [.../* @__PURE__ */ new Set([...books.keys(), ...findings.flatMap(({ world }) => world || [])])];
  const bookName2 = (world) => `Book ${worlds.indexOf(world) + 1}`;
  const byUid = ({ world, uid }) => `entry ${uid} of ${bookName2(world)}`;
  return [
    `Lorebook Wrapper ${version}, ${script.displayVersion ?? "SillyTavern"}, API: ${mainApi}`,
    `Context: ${context} tokens, without the reply's`,
    `Context %: ${settings.world_info_budget}, Budget Cap: ${settings.world_info_budget_cap}, so the budget is ${budgetOf(scanSettingsOf(settings, context).share)}`,
    `Scan Depth: ${settings.world_info_depth}, Min Activations: ${settings.world_info_min_activations}, Max Depth: ${settings.world_info_min_activations_depth_max}`,
    `Recursive Scan: ${onOff(settings.world_info_recursive)}, Max Recursion Steps: ${settings.world_info_max_recursion_steps}, Insertion Strategy: ${STRATEGIES[Number(settings.world_info_character_strategy)] ?? "unknown"}`,
    `Include Names: ${onOff(settings.world_info_include_names)}, Case-sensitive: ${onOff(settings.world_info_case_sensitive)}, Whole Words: ${onOff(settings.world_info_match_whole_words)}, Group Scoring: ${onOff(settings.world_info_use_group_scoring)}`,
    `Books: ${Array.from(books.values(), ({ world, attachedTo, entries }) => `${bookName2(world)} (${attachedTo}), entries: ${entries}`).join("; ") || "none"}`,
    ...findings.map(
      (finding) => `Finding: ${finding.kind}${finding.world && ` in ${bookName2(finding.world)}`}: ${factsOf(finding)}`
    ),
    failure,
    ...chat ? [
      describeOutlook(chat.outlook, chat.sizes, byUid),
      chat.hasReplies && describeReplies(chat.figures, chat.turns.length),
      `${describeDrops(chat.replay, byUid)} ${describeCauses(chat.replay, byUid)}`.trim(),
      `Lore in a request: ${chat.figures.tokens} tokens on average, ${chat.figures.mostTokens} at the most`,
      chat.doubts.disagrees.length > 0 && `Entries in which the last real request differed from the prediction: ${chat.doubts.disagrees.length}`,
      ...chat.cures.map(
        (cure) => `${describeStep(cure, { entry: byUid, book: bookName2 })} ${describePrice(cure, chat.hasReplies ? chat.figures : void 0)}`
      )
    ] : []
  ];
}
function factsOf(finding) {
  switch (finding.kind) {
    case "constants-fill-budget":
      return `${finding.tokens} tokens, in a budget of ${finding.budget}`;
    case "recursion-floods":
      return `${finding.key ? "one key" : "any message"} brings in ${finding.brought} of ${finding.of} entries`;
    case "card-format":
      return "SillyTavern can't read the form of its entries";
    case "uid-mismatch":
      return `entries stored under another number than their uid: ${finding.culprits.length}`;
    case "book-missing":
      return `the ${finding.link} link names no book`;
    case "book-not-imported":
    case "book-empty":
      return "its entries are only in the card";
    case "book-stale":
      return "it is empty in SillyTavern's cache, but not in its file";
    case "ignored-setting":
      return finding.settings.map(({ name, asked }) => `${name} is ${String(asked)}`).join(", ");
    default: {
      const causes = finding.culprits.map(
        ({ flaw }) => flaw?.flaw === "no-place" ? flaw.absence.reason : flaw?.flaw
      );
      return Array.from(
        new Set(causes),
        (cause) => `${cause ?? "entries"} (${causes.filter((each) => each === cause).length})`
      ).join(", ");
    }
  }
}

// src/inspector/tabs/books/chart.ts
var layers = () => {
  const isSent2 = (...origins) => (replayedEntry) => replayedEntry.fate === "sent" && origins.includes(replayedEntry.origin);
  return [
    { name: "constants", label: t`Constant entries`, holds: isSent2("constant") },
    { name: "called", label: t`By a keyword`, holds: isSent2("chat", "forced") },
    { name: "recursion", label: t`By recursion`, holds: isSent2("recursion") },
    { name: "missed", label: t`Not sent`, holds: isMissed },
    {
      name: "spilled",
      label: t`By recursion, not sent`,
      holds: ({ fate, origin }) => fate === "dropped" && origin === "recursion"
    }
  ];
};
var SENT_LAYERS = 3;
var MOST_NUMBERS = 7;
var Chart = class {
  picture = element("div", {});
  figures = element("div", { className: "lore-scrolling", tabIndex: 0 });
  table = fold(
    "lore-section",
    element("summary", {}, t`The chart as a table, in tokens`),
    () => [this.figures]
  );
  tableOf = () => "";
  node = element("div", { className: "lore-picture" }, this.picture, this.table);
  constructor() {
    this.table.dataset.place = "picture";
    this.table.addEventListener("toggle", () => this.drawTable());
  }
  show({ turns }) {
    const all = layers();
    const columns = turns.map(({ triggered, budget: budget2 }) => {
      const sizes = all.map(({ holds: holds2 }) => tokensOf(triggered.filter(holds2)));
      const sum = (list) => list.reduce((total, size) => total + size, 0);
      const gap = Math.max(0, budget2 - sum(sizes.slice(0, SENT_LAYERS)));
      return { sizes, gap, top: sum(sizes) + gap };
    });
    const budget = Math.max(...turns.map((turn) => turn.budget));
    const height = Math.min(2 * budget, Math.max(1.15 * budget, ...columns.map(({ top }) => top)));
    const block2 = (className, tokens) => {
      const node = element("div", { className });
      node.style.height = `${100 * tokens / height}%`;
      return node;
    };
    const ariaLabel = t`The tokens of lore for each reply. The table below has the figures.`;
    const bars = columns.map(({ sizes, gap }) => {
      const blocks = all.map(({ name }, at) => !!sizes[at] && block2(`lore-${name}`, sizes[at]));
      return element("div", {}, ...blocks.toSpliced(SENT_LAYERS, 0, block2("", gap)));
    });
    const every = Math.ceil(turns.length / MOST_NUMBERS);
    const numbers = columns.map((_, at) => element("div", {}, at % every ? "" : figure(at + 1)));
    const used = [...all.entries()].filter(([at]) => columns.some(({ sizes }) => sizes[at]));
    const legend = [{ name: "line", label: t`Budget: ${budget}` }, ...used.map(([, layer]) => layer)].map(
      ({ name, label }) => element("span", {}, element("i", { className: `lore-${name}` }), label)
    );
    this.picture.replaceChildren(
      element(
        "div",
        { className: "lore-chart", role: "img", ariaLabel },
        ...bars,
        block2("lore-chart-budget", budget)
      ),
      element("div", { className: "lore-turns lore-aside", ariaHidden: "true" }, ...numbers),
      element("p", { className: "lore-legend lore-aside" }, ...legend)
    );
    const row = (tag, cells) => element("tr", {}, ...cells.map((text) => element(tag, {}, text)));
    this.tableOf = () => element(
      "table",
      {},
      row("th", [t`Reply`, ...used.map(([, { label }]) => label)]),
      ...columns.map(
        ({ sizes }, turn) => row("td", [turn + 1, ...used.map(([at]) => sizes[at] ?? 0)].map(figure))
      )
    );
    this.drawTable();
  }
  drawTable() {
    this.figures.replaceChildren(this.table.open ? this.tableOf() : "");
  }
};

// src/inspector/tabs/books/entry-table.ts
var FIRST_PAGE = 8;
var NEXT_PAGE = 100;
var EntryTable = class {
  constructor(replay, sizes, state, ticks, open) {
    this.replay = replay;
    this.sizes = sizes;
    this.state = state;
    this.ticks = ticks;
    this.open = open;
    const tokensOf2 = ({ entry }) => sizes.tokens.get(entry.id) ?? 0;
    this.all = usesIn(replay).sort(
      (a, b) => b.missed - a.missed || b.calledFor - a.calledFor || tokensOf2(b) - tokensOf2(a)
    );
    const search = element("input", {
      type: "search",
      className: "text_pole",
      placeholder: t`Search entries`,
      ariaLabel: t`Search titles, keywords and text`,
      value: state.query
    });
    search.addEventListener("input", () => {
      Object.assign(state, { query: search.value, shown: void 0 });
      this.drawRows();
    });
    this.head.append(...this.columns().map(([column, label]) => this.heading(column, label)));
    const className = `lore-entries${replay.turns.length ? "" : " lore-no-turns"}`;
    this.node = element(
      "div",
      {},
      element("div", { className: "lore-tools" }, search),
      element(
        "table",
        { className, role: "table", ariaLabel: t`Entries` },
        element("thead", {}, this.head),
        this.body
      ),
      element("div", { className: "lore-tools" }, this.more, this.count)
    );
    this.show(replay);
    this.drawRows();
  }
  replay;
  sizes;
  state;
  ticks;
  open;
  node;
  head = element("tr", {});
  body = element("tbody", {});
  more = button(t`Show more`, () => this.showMore());
  count = element("span", { className: "lore-aside", role: "status" });
  all;
  /** Each entry's figures in the replay that is shown, which may be a what-if. */
  uses = /* @__PURE__ */ new Map();
  fillers = [];
  /** Gives the rows the figures of another replay. They stay where they are, and so does the focus. */
  show(replay) {
    this.uses = new Map(usesIn(replay).map((use) => [use.entry.id, use]));
    for (const fill2 of this.fillers) fill2();
  }
  columns() {
    const ofTurns = (...columns) => this.replay.turns.length ? columns : [];
    return [
      ["on", t`On`],
      ["title", t`Title`],
      ["tokens", t`Tokens`],
      ...ofTurns(["called", t`Times triggered`], ["dropped", t`Times not sent`]),
      ["book", t`Book`],
      ...ofTurns(["strip", t`Reply by reply`])
    ];
  }
  heading(column, label) {
    const sort = button(label, () => {
      const { sort: before2 } = this.state;
      this.state.sort = { column, isReversed: before2?.column === column && !before2.isReversed };
      this.drawRows();
    });
    sort.className = "lore-link";
    return element("th", { className: `lore-column-${column}`, role: "columnheader" }, sort);
  }
  /** Texts go from A to Z, and figures from the largest. The strip goes by the last turn on which an entry fired. */
  valueOf({ entry }, column) {
    const use = this.uses.get(entry.id);
    if (column === "title") return titleOf(named(entry));
    if (column === "book") return entry.lore.world;
    if (column === "on") return Number(this.ticks.off.has(entry.id));
    if (column === "tokens") return this.sizes.tokens.get(entry.id) ?? 0;
    return (column === "strip" ? Math.max(-1, ...use?.triggered.keys() ?? []) : use?.[column === "called" ? "calledFor" : "missed"]) ?? 0;
  }
  found() {
    const { query, sort } = this.state;
    const words = query.trim().toLowerCase();
    const found = this.all.filter(
      ({ entry: { lore, keys, text } }) => [lore.name, lore.world, ...keys, text].some((each) => each.toLowerCase().includes(words))
    );
    if (!sort) return found;
    const { compare: compare2 } = new Intl.Collator(void 0, { numeric: true });
    const valued = found.map((use) => ({ use, value: this.valueOf(use, sort.column) }));
    valued.sort(
      ({ value: a }, { value: b }) => (sort.isReversed ? -1 : 1) * (typeof a === "string" ? compare2(a, String(b)) : Number(b) - a)
    );
    return valued.map(({ use }) => use);
  }
  drawRows() {
    const { sort, shown = FIRST_PAGE } = this.state;
    const found = this.found();
    this.fillers = [];
    this.body.replaceChildren(...found.slice(0, shown).map((use) => this.rowOf(use)));
    this.more.hidden = found.length <= shown;
    this.count.textContent = t`${Math.min(shown, found.length)} of ${found.length} {entry|entries} shown`;
    this.columns().forEach(([column], at) => {
      const rises = (column === "title" || column === "book") !== sort?.isReversed;
      const cell = this.head.children[at];
      if (cell) cell.ariaSort = column !== sort?.column ? null : rises ? "ascending" : "descending";
    });
  }
  showMore() {
    const { shown = FIRST_PAGE } = this.state;
    this.state.shown = shown + NEXT_PAGE;
    this.drawRows();
    this.body.children[shown]?.querySelector("a")?.focus();
  }
  rowOf({ entry }) {
    const { ticks, sizes } = this;
    const { id, lore } = entry;
    const title = titleOf(named(entry));
    const tick = element("input", {
      type: "checkbox",
      checked: !ticks.off.has(id),
      ariaLabel: title,
      disabled: ticks.damaged.includes(lore.world)
    });
    tick.addEventListener("input", () => {
      if (!ticks.off.delete(id)) ticks.off.add(id);
      ticks.onChange();
    });
    const note = element("div", { className: "lore-aside" });
    const tokens = figure(sizes.tokens.get(id) ?? 0);
    const cells = new Map(
      this.columns().map(([column]) => [
        column,
        element("td", { className: `lore-column-${column}`, role: "cell" })
      ])
    );
    const put = (column, ...parts) => cells.get(column)?.replaceChildren(...parts);
    put("on", tick);
    put("title", entryLink(named(entry), this.open), note);
    put("tokens", sizes.isExact ? tokens : `\u2248${tokens}`);
    put("book", lore.world);
    const fill2 = () => {
      const use = this.uses.get(id);
      const brought = use ? use.triggered.size - use.calledFor : 0;
      put("called", figure(use?.calledFor ?? 0));
      put("dropped", figure(use?.missed ?? 0));
      put("strip", stripOf(use, this.replay.turns.length));
      note.textContent = sentences(
        brought > 0 && t`Recursion triggered it ${brought} more {time|times}.`,
        describeUnfilled([...use?.unfilled ?? []])
      );
    };
    this.fillers.push(fill2);
    fill2();
    const row = element("tr", { role: "row" }, ...cells.values());
    row.dataset.place = id;
    return row;
  }
};
function stripOf(use, turns) {
  const colourOf = (replayedEntry) => replayedEntry?.fate === "sent" ? "var(--lore-green)" : replayedEntry && isMissed(replayedEntry) ? "var(--lore-amber)" : "transparent";
  const stops = Array.from(
    { length: turns },
    (_, at) => `${colourOf(use?.triggered.get(at))} 0 ${100 * (at + 1) / turns}%`
  );
  const ariaLabel = t`Times sent: ${use?.sent ?? 0}. Times not sent: ${use?.missed ?? 0}.`;
  const strip2 = element("div", { className: "lore-strip", role: "img", ariaLabel });
  strip2.style.backgroundImage = `linear-gradient(to right, ${stops.join(", ")})`;
  return strip2;
}

// src/inspector/tabs/books/what-if.ts
function whatIfView({ player, ofFiles }, chat, whatIf, open) {
  const { scene } = player;
  const { hasReplies, sizes } = chat;
  const asItIs = hasReplies ? chat.replay : { ...chat.replay, turns: [] };
  const { name, linked } = linking(asItIs.entries, open);
  const chart = hasReplies ? new Chart() : void 0;
  const ticks = { off: whatIf.off, damaged: damagedAmong(ofFiles), onChange: () => void answer() };
  const table = new EntryTable(asItIs, sizes, whatIf.table, ticks, open);
  const result = element("p", { role: "status" });
  let running;
  async function effectOf(changed, signal) {
    const { settings, context } = changed.scene;
    const { share } = scanSettingsOf(settings, context);
    const capped = budgetOf(share) === share.cap && t`[[Budget Cap]] holds the budget at ${share.cap}.`;
    if (!hasReplies)
      return [
        describeOutlook(await player.answers.settle(() => outlookOf(changed, sizes)), sizes, name),
        capped
      ];
    const replay = await runReplay(changed, chat.turns, { signal });
    const figures = figuresOf(replay);
    chart?.show(replay);
    table.show(replay);
    return [
      describeReplayed(figures, chat.turns.length),
      describeSize(chat.figures, figures),
      figures.overruns && t`Lore would take more than the budget.`,
      t`About ${messagesBeside(figures.mostTokens, context, chat.room)} {message|messages} still {fits|fit}.`,
      capped
    ];
  }
  async function answer() {
    running?.abort();
    const { signal } = running = new AbortController();
    const { settings, off, context = scene.context + scene.replyRoom } = whatIf;
    const entries = asItIs.entries.filter(({ id }) => off.has(id)).map(({ lore: { world, uid } }) => ({ world, uid, disable: true }));
    const isChanged = entries.length > 0 || context !== scene.context + scene.replyRoom || Object.entries(settings).some(
      ([name2, value]) => value !== scene.settings[name2]
    );
    if (!isChanged) {
      chart?.show(asItIs);
      table.show(asItIs);
      result.textContent = t`Try a change here, or untick an entry below. Your real books and settings are not changed.`;
    } else if (!(context > scene.replyRoom)) {
      result.textContent = t`The context must be larger than the ${scene.replyRoom} {token|tokens} of the reply.`;
    } else {
      const effect = await effectOf(player.with({ settings, entries, context }), signal).catch(
        (error) => [messageOfError(error)]
      );
      if (!signal.aborted) result.replaceChildren(...linked(sentences(...effect)));
    }
  }
  void answer();
  return element(
    "div",
    { className: "lore-what-if" },
    chart?.node,
    element("p", { className: "lore-headline" }, t`What if`),
    controlsOf(player, whatIf, ticks.onChange),
    result,
    element("p", { className: "lore-aside" }, sentences(...describeSizes(sizes))),
    table.node
  );
}
function controlsOf({ scene }, whatIf, onChange) {
  const {
    world_info_budget: percent,
    world_info_depth: scanDepth,
    world_info_recursive: recursive
  } = {
    ...scene.settings,
    ...whatIf.settings
  };
  const slider = element("input", {
    type: "range",
    min: "1",
    max: "100",
    value: String(percent),
    ariaLabel: t`[[Context %]]`
  });
  const shown = element("span", {}, t`[[Context %]]: ${percent}`);
  const recursion = element("input", { type: "checkbox", checked: recursive });
  const size = String(whatIf.context ?? scene.context + scene.replyRoom);
  const context = element("input", {
    type: "number",
    className: "text_pole",
    min: "0",
    step: "1024",
    value: size
  });
  const depth = element("input", {
    type: "number",
    className: "text_pole",
    min: "0",
    max: String(MAX_SCAN_DEPTH),
    value: String(scanDepth)
  });
  depth.addEventListener("input", () => {
    whatIf.settings.world_info_depth = depth.valueAsNumber >= 0 ? depth.valueAsNumber : scene.settings.world_info_depth;
  });
  slider.addEventListener("input", () => {
    whatIf.settings.world_info_budget = slider.valueAsNumber;
    shown.textContent = t`[[Context %]]: ${slider.valueAsNumber}`;
  });
  recursion.addEventListener("input", () => whatIf.settings.world_info_recursive = recursion.checked);
  context.addEventListener("input", () => whatIf.context = context.valueAsNumber);
  for (const control of [slider, recursion, context, depth]) control.addEventListener("input", onChange);
  return element(
    "div",
    { className: "lore-tools" },
    element("label", { className: "lore-slider" }, shown, slider),
    element("label", { className: "lore-context" }, t`[[Context Size (tokens)]]`, context),
    element("label", { className: "lore-context" }, t`[[Scan Depth]]`, depth),
    element("label", { className: "checkbox_label" }, recursion, t`[[Recursive Scan]]`)
  );
}

// src/inspector/tabs/books/books-view.ts
var last;
function booksView(openEntry2, closed, isReturn, checkUp2) {
  const node = element("div", {}, element("p", { role: "status" }, t`Replaying this chat…`));
  const stale = element(
    "div",
    { className: "lore-notice", role: "status", hidden: true },
    element("p", {}, t`The chat has changed since this result.`),
    button(t`Update it`, () => check(true))
  );
  onChatChange(closed, () => stale.hidden = false);
  const folds = () => [...node.querySelectorAll("details[data-place]")];
  const scroller = () => node.closest(".popup-content");
  const open = (entry) => {
    const opened = folds().flatMap((each) => each.open && each.dataset.place || []);
    if (last) Object.assign(last, { folds: opened, entry: keyOf(entry), scroll: scroller()?.scrollTop ?? 0 });
    return openEntry2(entry);
  };
  async function draw2(restores) {
    const chat = chatKey(getContext());
    const hadFocus = stale.contains(document.activeElement);
    stale.hidden = true;
    const result = await checkUp2();
    const findings = await findingsOf(result.player, result.ofFiles, result.chat?.replay);
    const left2 = restores && last?.chat === chat ? last : void 0;
    const whatIf = left2?.whatIf ?? { settings: {}, off: /* @__PURE__ */ new Set(), table: { query: "" } };
    node.replaceChildren(stale, ...partsOf(result, findings, whatIf, open, closed).filter((part) => !!part));
    for (const place of left2?.folds ?? [])
      folds().find(({ dataset }) => dataset.place === place)?.unfold();
    const link2 = [...node.querySelectorAll("tr")].find(
      ({ dataset }) => left2?.entry && dataset.place === left2.entry
    );
    if (link2 ?? hadFocus)
      (link2?.querySelector("a") ?? node.closest("[tabindex]"))?.focus({
        preventScroll: true
      });
    if (left2) scroller()?.scrollTo(0, left2.scroll);
    last = { chat, whatIf, folds: [], scroll: 0 };
  }
  const check = (restores) => void draw2(restores).catch(
    (error) => node.replaceChildren(
      notice(messageOfError(error)),
      button(t`Try again`, () => check(restores))
    )
  );
  return { node, check: lazily(() => check(isReturn)) };
}
var notice = (text) => element("p", { className: "lore-notice" }, text);
var headline = (isAmiss, ...parts) => element("p", { className: `lore-headline${isAmiss ? " lore-amiss" : ""}`, role: "status" }, ...parts);
function partsOf(result, findings, whatIf, open, closed) {
  const { chat, failure } = result;
  const summary = element(
    "div",
    { className: "lore-answer lore-tools" },
    copyButton(t`Copy a summary`, () => helpSummaryOf(result, findings)),
    element(
      "span",
      { className: "lore-aside" },
      t`Paste it when you ask for help. It holds no text of your books or your chat.`
    )
  );
  if (!chat) {
    const lead = failure ? notice(failure) : !findings.length && headline(false, whyNoEntries(result));
    return [lead, ...findingsView(findings, open), summary];
  }
  const isShown = (finding) => !isDamage(finding) && (finding.kind !== "constants-fill-budget" || chat.figures.turnsWithDrops > 0);
  return [
    // Nothing else about a damaged book can be mended before its copy is in its place.
    ...findingsView(findings.filter(isDamage), open),
    ...leadOf(chat, open, closed),
    doubtsView(chat.doubts),
    ...findingsView(findings.filter(isShown), open),
    whatIfView(result, chat, whatIf, open),
    summary
  ];
}
function leadOf(chat, open, closed) {
  const { hasReplies, replay, figures, outlook, sizes } = chat;
  const { name, linked } = linking(replay.entries, open);
  const paragraph = (className, text) => text && element("p", { className }, ...linked(text));
  const loss = describeDrops(replay, name);
  const scope = hasReplies ? describeReplies(figures, replay.turns.length) : isChatOpen(getContext()) ? t`This chat has no reply yet.` : t`No chat is open, so this is about the books that are selected under [[World Info]].`;
  return [
    headline(!!loss, ...linked(loss || scope)),
    paragraph("", hasReplies ? describeCauses(replay, name) : describeOutlook(outlook, sizes, name)),
    cureView(chat, open, closed),
    loss && paragraph("lore-aside", scope)
  ];
}
function whyNoEntries({ player }) {
  if (player.scene.members.some(({ links }) => Object.values(links).flat().length))
    return t`The linked books have no entry that is switched on.`;
  return isChatOpen(getContext()) ? t`No book is linked to this chat. Link one to the character, the chat or the persona, or select it under [[World Info]].` : t`No chat is open, and no book is selected under [[World Info]].`;
}

// src/inspector/books/cures/on-record.ts
var READ_AS = {
  caseSensitive: "caseSensitive",
  disable: "disabled",
  triggers: "generationTypes",
  characterFilter: "filteredOut",
  delayUntilRecursion: "recursionLevel",
  excludeRecursion: "nonRecursable",
  preventRecursion: "preventsRecursion",
  probability: "probability",
  group: "group",
  keysecondary: "secondaryKeys",
  key: "keys",
  constant: "constant",
  scanDepth: "scanDepth",
  decorators: "decorators"
};
var isAsEdited = (entry, edit) => JSON.stringify({ ...edited(entry, edit), effects: {} }) === JSON.stringify({ ...entry, effects: {} });
function edited(entry, edit) {
  const read2 = readBookEntry(edit, {}, void 0);
  const fields = Object.keys(edit).flatMap((field) => READ_AS[field] ?? []);
  return {
    ...entry,
    ...Object.fromEntries(fields.map((field) => [field, read2[field]])),
    cardFields: [...entry.cardFields, ...read2.cardFields],
    // SillyTavern knows a sticky or cooling entry by a hash of all its fields, so any edit ends both.
    effects: "delay" in edit ? {} : { delay: entry.effects.delay }
  };
}
function recordWith(record, { settings = {}, entries = [], scansNotes }) {
  return {
    ...record,
    recursive: settings.world_info_recursive ?? record.recursive,
    stepLimit: settings.world_info_max_recursion_steps ?? record.stepLimit,
    entries: entries.reduce(
      (all, edit) => all.map((entry) => entry.slot === hostKeyOf(edit) ? edited(entry, edit) : entry),
      record.entries
    ),
    prompts: record.prompts.map(
      (prompt) => scansNotes && isNote(prompt) ? { ...prompt, scanned: true } : prompt
    )
  };
}
var isNote = (where) => "field" in where && (where.field === "note" || where.field === "character-note");

// src/inspector/books/cures/candidates.ts
var OWN = {
  caseSensitive: false,
  disable: false,
  triggers: [],
  characterFilter: null,
  delayUntilRecursion: false,
  excludeRecursion: false,
  probability: 100,
  group: ""
};
var USUAL_DEPTH = 2;
function changesFor(entry, record, finder, suggestedKey) {
  const { world, uid } = entry.lore;
  const editOf = (fields) => ({ world, uid, ...fields });
  const own = (fields) => ({ entries: [editOf(fields)] });
  const when = (condition, change) => condition ? [change] : [];
  const holders = (among) => [...entry.keys, ...entry.secondaryKeys].flatMap((key) => finder.findNearest(key, entry, among)?.in ?? []);
  const depth = entry.scanDepth ?? record.depth;
  const tooDeep = holders((text) => text.kind === "message" && text.depth < LOOK_BACK).flatMap(
    (text) => text.kind === "message" && text.depth >= depth ? text.depth : []
  );
  const usersLatest = record.chat.find(({ isUser, hidden }) => isUser && !hidden)?.index;
  const roundDepth = record.messages.findIndex(({ index }) => index !== void 0 && index === usersLatest);
  const groupSize = record.macros.group?.split(", ").length ?? 1;
  const isInRound = tooDeep.some((each) => each <= roundDepth);
  const fired = new Set(record.passes.flatMap(({ candidates }) => [...candidates.keys()]));
  const sealed = holders((text) => text.kind === "entry" && text.preventsRecursion).flatMap(
    ({ origin }) => origin.source === "entry" && fired.has(keyOf(origin.entry)) ? origin.entry : []
  );
  const joined2 = splitRegexIn(entry.keys, (key) => finder.isRegex(key)).join(",");
  const keys = [
    joined2 || [],
    suggestedKey ?? [],
    entry.keys.flatMap((key) => finder.respellingsOf(key))
  ].flat();
  const isInCard = (field) => holders((text) => text.kind === "card" && text.field === field).length;
  return [
    ...when(depth <= 0, own({ scanDepth: record.depth || USUAL_DEPTH })),
    ...when(isInRound, own({ scanDepth: Math.max(roundDepth + 1, groupSize) })),
    ...CARD_FIELDS.flatMap(
      ([flag, field]) => when(!entry.cardFields.includes(field) && isInCard(field), own({ [flag]: true }))
    ),
    ...keys.map((key) => own({ key: [...entry.keys, key] })),
    ...when(entry.effects.delay, own({ delay: null })),
    ...when(entry.effects.cooldown, own({ cooldown: null })),
    ...when(entry.decorators.includes("@@dont_activate"), own({ decorators: [] })),
    ...Object.entries(OWN).flatMap(
      ([field, value]) => when(!isAsEdited(entry, editOf({ [field]: value })), own({ [field]: value }))
    ),
    ...sealed.map((other) => ({
      entries: [{ world: other.world, uid: other.uid, preventRecursion: false }]
    })),
    ...when(holders((text) => text.kind === "prompt" && !text.scanned && isNote(text.origin)).length, {
      scansNotes: true
    }),
    ...when(!record.recursive, { settings: { world_info_recursive: true } }),
    ...when(record.stepLimit, { settings: { world_info_max_recursion_steps: 0 } }),
    // A filter is there to stop the wrong matches, and keys are there to save tokens. So these two come last.
    ...when(entry.secondaryKeys.length, own({ keysecondary: [] })),
    ...when(
      !entry.constant && (tooDeep.length || !entry.keys.length && !entry.vectorized),
      own({ constant: true })
    )
  ];
}

// src/inspector/books/cures/for-entry.ts
var RECURSION2 = ["excludeRecursion", "world_info_recursive", "world_info_max_recursion_steps"];
var MORE_TEXT = [...CARD_FIELDS.map(([flag]) => flag), "scansNotes", "scanDepth"];
var MENDS = {
  disabled: ["disable"],
  "generation-type": ["triggers"],
  "character-filter": ["characterFilter"],
  decorator: ["decorators"],
  delay: ["delay"],
  cooldown: ["cooldown"],
  "waits-for-recursion": ["delayUntilRecursion", ...RECURSION2],
  "no-keys": ["constant"],
  "secondary-keys": ["caseSensitive", ...MORE_TEXT, "preventRecursion", ...RECURSION2, "keysecondary"],
  group: ["group"],
  probability: ["probability"],
  "letter-case": ["caseSensitive", "key"],
  spelling: ["key"],
  ending: ["key"],
  "whole-word": ["key"],
  "broken-regex": ["key"],
  "too-deep": ["scanDepth", "constant"],
  "not-scanned": MORE_TEXT,
  "no-recursion": ["preventRecursion", "scanDepth", ...RECURSION2]
};
var mendsOf = ({ hint, reason }) => MENDS[hint ?? reason ?? "unknown"] ?? [];
var fieldOf = ({ settings = {}, entries = [], ...others }) => [settings, ...entries, others].flatMap(Object.keys).find((field) => field !== "world" && field !== "uid") ?? "";
var EntryCures = class {
  constructor(record, setup, answers) {
    this.record = record;
    this.setup = setup;
    this.answers = answers;
    const real = new Map(record.passes.flatMap(({ candidates }) => [...candidates]));
    this.contents = new Map(
      record.entries.map(({ id, lore }) => [
        id,
        fill(real.get(id)?.lore.content ?? lore.content, record.macros)
      ])
    );
    const texts = record.entries.map(({ id, lore, preventsRecursion }) => {
      const origin = { source: "entry", entry: refOf(lore) };
      const text = this.contents.get(id)?.text ?? "";
      return { kind: "entry", origin, text, pass: 0, kept: false, preventsRecursion };
    });
    this.finder = KeyFinder.for(record, [...textsIn({ ...record, passes: [] }), ...texts], answers.regexes);
    this.asBefore = diceAsIn(record);
    this.reach = Math.max(LOOK_BACK, reachOf(record));
  }
  record;
  setup;
  answers;
  /** This finder searches the text of every entry, fired or not. */
  finder;
  contents;
  asBefore;
  reach;
  /** Returns `undefined` if our scan sends the entry as it is, or if no single change gets it sent. */
  find(target) {
    const { record, setup, finder, asBefore } = this;
    const [entry, twin] = record.entries.filter(({ slot }) => slot === hostKeyOf(target));
    if (!entry || twin || this.letsIn(entry, {})) return void 0;
    const content = this.contents.get(entry.id)?.text ?? "";
    if (content && obstaclesIn(setup, record.built)({ ...entry.lore, content })) return void 0;
    const change = changesFor(entry, record, finder, target.suggestedKey).find(
      (each) => mendsOf(target).includes(fieldOf(each)) && this.letsIn(entry, each)
    );
    if (!change) return void 0;
    const before2 = othersIn(this.play({}, asBefore), keyOf(target));
    const after = othersIn(this.play(change, asBefore), keyOf(target));
    return {
      change,
      tokens: this.answers.tokens.of(content),
      letsIn: [...after.fired].filter((each) => !before2.fired.has(each)).length,
      drops: Math.max(0, after.dropped - before2.dropped)
    };
  }
  letsIn({ id, slot }, change) {
    return [ALL_LOSE, ALL_WIN, this.asBefore].every(
      (dice) => this.play(change, unluckyFor(id, dice), dice !== ALL_LOSE).admitted.has(slot)
    );
  }
  play(change, dice, withForced = true) {
    const { record, finder, answers, contents } = this;
    const changed = recordWith(record, change);
    return playScan(
      { ...changed, messages: changed.messages.slice(0, this.reach) },
      {
        index: finder.index,
        triggers: triggersOf(changed.entries, finder.index),
        tokens: answers.tokens,
        dice,
        fill: ({ id, text }) => contents.get(id) ?? fill(text, record.macros),
        forced: withForced ? record.passes[0]?.forced : void 0
      }
    );
  }
};
function othersIn({ passes, admitted }, id) {
  const isOther = ({ entry, result }) => entry.id !== id && result !== "probability";
  const fired = new Set(passes.flatMap((pass) => pass.fired.filter(isOther)).map(({ entry }) => entry.id));
  return { fired, dropped: fired.size - [...admitted.values()].filter(isOther).length };
}

// src/inspector/books/cures/advice.ts
async function adviceFor(entry, trying) {
  if (!mendsOf(entry).length) return {};
  const cure = await trying.cureFor(entry);
  const isForSticky = entry.hint === "too-deep" && (!cure || fieldOf(cure.change) === "constant");
  return { cure, ...isForSticky && await stickyFor(entry, trying) };
}
async function stickyFor(target, trying) {
  const id = keyOf(target);
  const sends = (turn) => !!turn?.triggered.some((each) => each.id === id && isSent(each));
  const { turns = [], entries = [] } = await trying.replayWith() ?? {};
  const entry = entries.find((each) => each.id === id);
  if (!entry || sends(turns.at(-1)) || !turns.some(sends)) return {};
  const sticky = Math.max(10 * Math.ceil((target.depthNeeded ?? 0) / 5), 2 * entry.sticky);
  const tried = await trying.replayWith({ entries: [{ world: target.world, uid: target.uid, sticky }] });
  return {
    ...sends(tried?.turns.at(-1)) && { sticky },
    ...entry.sticky > 0 && { expiredSticky: entry.sticky }
  };
}

// src/inspector/report/trial.ts
function trialIn(player, turn, last2) {
  const played = player.playAlone(turn, {
    timedEffects: player.scene.timedEffects,
    lookBack: LOOK_BACK
  });
  const { setup, unknowns } = played;
  const record = recordOf(played);
  const trial = trialOf(record, setup, last2, player.answers.regexes);
  const fired = new Map(played.passes.flatMap((pass) => pass.fired.map((each) => [each.entry.id, each])));
  const noting2 = (row) => {
    const unfilled = unknowns.byEntry.get(keyOf(row));
    return unfilled ? { ...row, unfilled } : row;
  };
  const entries = trial.entries.map((row) => {
    const filled = fired.get(keyOf(row))?.filled;
    return noting2(filled?.unfilled.length ? { ...row, content: asWritten(filled.pieces) } : row);
  });
  return { trial: { ...trial, entries, inactive: trial.inactive.map(noting2) }, record, setup, unknowns };
}

// src/inspector/predict/advise.ts
async function turnOfReply(index, type) {
  const player = new Player(await readScene(), newAnswers());
  const turn = player.scene.replies.find(({ length }) => length === index);
  return turn && { player, turn: { ...turn, type: type ?? turn.type } };
}
function adviser(grounds, closed) {
  const answers = newAnswers();
  const today = lazily(grounds.turn);
  const cures = lazily(async () => {
    const own = grounds.scan();
    const now = own ? void 0 : await today();
    const scan = own ?? await now?.player.answers.settle(() => trialIn(now.player, now.turn, void 0));
    return scan && new EntryCures(scan.record, scan.setup, answers);
  });
  const replay = async (change = {}) => {
    const { player, turn } = await today() ?? {};
    if (!player || !turn) return void 0;
    const before2 = player.scene.replies.filter(({ length }) => length < turn.length).slice(-USUAL_TURNS);
    return runReplay(player.with(change), [...before2, turn], { signal: closed });
  };
  const asItIs = lazily(replay);
  const trying = {
    cureFor: (entry) => cures().then((known2) => answers.settle(() => known2?.find(entry))),
    replayWith: (change) => change ? replay(change) : asItIs()
  };
  return async (entry) => {
    if (entry.reason !== null && isDamaged(entry.world)) return { isDamaged: true };
    try {
      const advice = await adviceFor(entry, trying);
      return advice.cure ?? advice.sticky ? { ...advice, disagrees: await disagreements() } : advice;
    } catch (error) {
      if (error instanceof TokenizerFailed || closed.aborted) return {};
      throw error;
    }
  };
}

// src/inspector/rows/grouping.ts
var groupStyles = (isTrial) => ({
  budget: { title: t`Not sent: over the budget`, opensAt: 6, isMissing: true },
  room: { title: t`Not sent: no room in the context`, opensAt: 6, isMissing: true },
  place: { title: t`Not sent: no place in the prompt`, opensAt: 6, isMissing: true },
  other: { title: t`Not sent for other reasons`, opensAt: 6, isMissing: true },
  anyway: { title: t`Not triggered, but in the request`, opensAt: 3 },
  unclear: { title: t`Can't tell`, opensAt: 3 },
  sent: { title: isTrial ? t`Would be sent` : t`Sent`, opensAt: LONGEST_UNSORTED },
  chat: {
    title: isTrial ? t`Would be sent: by a keyword` : t`Sent: by a keyword`,
    opensAt: 4
  },
  forced: { title: isTrial ? t`Would be sent: by an extension` : t`Sent: by an extension`, opensAt: 0 },
  constant: { title: isTrial ? t`Would be sent: constant` : t`Sent: constant`, opensAt: 0 },
  recursion: { title: isTrial ? t`Would be sent: by recursion` : t`Sent: by recursion`, opensAt: 0 },
  "lost-roll": { title: t`Lost the [[Trigger %]] roll`, opensAt: 0 },
  "no-text": { title: t`No text to send`, opensAt: 0 },
  "too-deep": { title: t`Keyword is beyond [[Scan Depth]]`, opensAt: 0 },
  gone: { title: t`No longer triggered`, opensAt: 3 },
  near: { title: t`Keyword almost matched`, opensAt: 3 },
  filter: { title: t`Stopped by their [[Optional Filter]]`, opensAt: 2 },
  group: { title: t`Lost in an [[Inclusion Group]]`, opensAt: 2 },
  waiting: { title: t`On cooldown, or delayed`, opensAt: 2 },
  "cut-off": { title: t`Recursion stopped too early`, opensAt: 0 },
  blocked: { title: t`Blocked for other reasons`, opensAt: 2 },
  member: { title: t`In another member's book`, opensAt: 0 },
  rest: { title: t`Not triggered`, opensAt: 0 }
});
var LONGEST_UNSORTED = 8;
function groupOfActive({ fate, origin, droppedFor }, through) {
  if (fate === "sent") return through <= LONGEST_UNSORTED ? "sent" : origin;
  return droppedFor ?? fate;
}
function groupOfInactive(entry) {
  switch (entry.reason) {
    case "no-match":
      if (entry.hint === "no-recursion")
        return entry.cause === "budget" || entry.cause === "step-limit" ? "cut-off" : "rest";
      if (entry.hint === "too-deep") return entry.also ? "rest" : "too-deep";
      return entry.hint ? "near" : "rest";
    case "secondary-keys":
      return "filter";
    case "group":
      return "group";
    case "delay":
    case "cooldown":
      return "waiting";
    case "disabled":
      return "rest";
    case "no-keys":
      return entry.vectorized ? "rest" : "blocked";
    case "waits-for-recursion":
      return entry.cause === "no-key" ? "rest" : "blocked";
    default:
      return "blocked";
  }
}

// src/inspector/rows/group.ts
var PAGE = 200;
function groupView({ title, isMissing, rows, shown, search }, onMore) {
  const list = element("div", {});
  function draw2(count) {
    const page = rows.slice(0, count);
    const more = button(t`Show ${Math.min(PAGE, rows.length - count)} more`, () => {
      onMore(count + PAGE);
      draw2(count + PAGE);
      rows[count]?.node.querySelector("summary")?.focus();
    });
    list.replaceChildren(
      ...search ? page.map((row) => row.shown(true, search)) : sayingCausesOnce(page),
      rows.length > count ? more : ""
    );
  }
  const heading = element(
    "summary",
    { className: isMissing ? "lore-amiss" : "" },
    t`${title} (${rows.length})`
  );
  const node = fold("lore-section", heading, () => {
    draw2(shown);
    return [list];
  });
  node.dataset.place = title;
  return node;
}
function sayingCausesOnce(rows) {
  const byCause = /* @__PURE__ */ new Map();
  for (const row of rows) append(byCause, row.shared, row);
  const common = new Map([...byCause].filter(([cause, own]) => cause && own.length > 1));
  const runs = [...common].flatMap(([cause, own]) => [
    element("p", { className: "lore-shared" }, cause),
    ...own.map((row) => row.shown(false))
  ]);
  return [...rows.filter(({ shared }) => !common.has(shared)).map((row) => row.shown(true)), ...runs];
}

// src/inspector/rows/other-books.ts
async function booksWith(find, scanned, isWanted) {
  const lines = [];
  for (const world of otherBooksThan(scanned)) {
    if (!isWanted()) break;
    try {
      const titles = Object.values((await readBookFile(world)).entries ?? {}).flatMap((entry) => {
        const { name, content } = describe({ ...entry, world }, entry.content);
        const keys = Array.isArray(entry.key) ? entry.key.map(String) : [];
        return [entry.comment ? name : "", ...keys, content].some(find) ? quotedTitle({ name, keys }) : [];
      });
      if (titles.length)
        lines.push(t`The book ${quotedName(world)} has it, in ${someOf(titles)}. That book was not scanned.`);
    } catch (error) {
      lines.push(messageOfError(error));
    }
  }
  return lines.length ? lines : [t`None of your other books has it.`];
}
function otherBooksView(find, scanned) {
  const result = element("div", { role: "status" });
  const search = button(t`Search my other books`, async () => {
    result.setAttribute("aria-busy", "true");
    result.textContent = t`Searching…`;
    const lines = await booksWith(find, scanned, () => result.isConnected);
    result.replaceChildren(...lines.map((line) => element("p", { className: "lore-notice" }, line)));
    result.removeAttribute("aria-busy");
  });
  return element(
    "div",
    {},
    element("p", {}, t`No entry of the scanned books has that word.`),
    otherBooksThan(scanned).length > 0 && search,
    result
  );
}

// src/inspector/rows/search.ts
var UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Hangul}";
var LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;
function searchFor(query) {
  const words = escapeRegex(query.trim()).replace(/\s+/g, "\\s+");
  const finding = (pattern) => {
    const regex3 = new RegExp(pattern, "iu");
    return (text) => {
      const found = regex3.exec(text);
      return found ? excerptAt(text, found.index, found.index + found[0].length) : void 0;
    };
  };
  const edge = `(?!(?<=${LETTER})${LETTER})`;
  return { whole: finding(edge + words + edge), anywhere: finding(words) };
}

// src/inspector/words/advice.ts
function describeAdvice(advice, retry, naming) {
  const { isDamaged: isDamaged2, disagrees = [], expiredSticky, cure, sticky } = advice;
  if (isDamaged2) return t`Don't edit it yet. Its book is damaged, and the Books tab has the repair.`;
  return sentences(
    !!expiredSticky && t`Its [[Sticky]] of ${expiredSticky} {message|messages} has run out. Naming the keyword while an entry is sticky does not renew it.`,
    ...cure ? describeCure(cure, retry, naming) : [],
    !!sticky && (cure ? t`Or set its [[Sticky]] to ${sticky}, and name the keyword again. That would have kept it until this reply.` : t`Set its [[Sticky]] to ${sticky}, and name the keyword again. That would have kept it until this reply.`),
    describeDisagreement(disagrees)
  );
}
var describeCure = ({ change, tokens, letsIn, drops }, retry, naming) => [
  describeChange(change, (entry) => t`"${naming.title(entry)}"`),
  {
    regenerate: t`Then regenerate the reply.`,
    swipe: t`Then swipe the reply.`,
    try: t`Then try the message again.`,
    past: t`It would then have been sent with this reply.`
  }[retry],
  fieldOf(change) === "constant" && t`It then takes ${tokens} {token|tokens} in every request.`,
  letsIn > 0 && t`That also triggers ${letsIn} other {entry|entries}.`,
  drops > 0 && t`The budget then leaves out ${drops} more {entry|entries}.`
];
function describeChange(change, name) {
  const [edit] = change.entries ?? [];
  const key = Array.isArray(edit?.key) ? String(edit.key.at(-1)) : "";
  const steps = {
    scanDepth: t`Set the entry's own [[Scan Depth]] to ${String(edit?.scanDepth)}.`,
    key: key.includes(",") ? t`Write ${key} as one keyword.` : t`Add the keyword ${key} to it.`,
    caseSensitive: t`Set its [[Case-Sensitive]] to [[No]].`,
    disable: t`Switch it on.`,
    triggers: t`Clear its "[[Filter to Generation Triggers]]".`,
    characterFilter: t`Clear its "[[Filter to Characters or Tags]]".`,
    delay: t`Clear its [[Delay]].`,
    cooldown: t`Clear its [[Cooldown]].`,
    decorators: t`Remove the line @@dont_activate.`,
    delayUntilRecursion: t`Untick its "[[Delay until recursion]]".`,
    excludeRecursion: t`Untick its "[[Non-recursable]]".`,
    probability: t`Set its [[Trigger %]] to 100.`,
    group: t`Clear its [[Inclusion Group]].`,
    keysecondary: t`Clear its [[Optional Filter]].`,
    constant: t`Make it constant.`,
    preventRecursion: t`Untick "[[Prevent further recursion]]" in ${edit ? name(edit) : ""}.`,
    scansNotes: t`Tick "[[Include in World Info Scanning]]" under the [[Author's Note]].`,
    world_info_recursive: t`Switch [[Recursive Scan]] on.`,
    world_info_max_recursion_steps: t`Set [[Max Recursion Steps]] to 0, which is no limit.`
  };
  for (const [flag, field] of CARD_FIELDS)
    steps[flag] = t`Tick "${fieldName(field) ?? field}" under its "[[Additional Matching Sources]]".`;
  return steps[fieldOf(change)] ?? "";
}

// src/inspector/words/why-inactive.ts
function whyInactive(entry, naming) {
  if (entry.reason === "no-match") return whyNoMatch(entry, naming);
  if (entry.reason !== "secondary-keys") return [[whyBlocked(entry, naming)]];
  const { key, logic, blocking, blockedBy, missing, nearMiss } = entry;
  const filter = {
    "and-any": t`[[AND ANY]]`,
    "and-all": t`[[AND ALL]]`,
    "not-any": t`[[NOT ANY]]`,
    "not-all": t`[[NOT ALL]]`
  }[logic];
  const cause = blocking.length ? t`Keyword "${key}" matched, but its [[Optional Filter]] (${filter}) found ${quoted(blocking)}.` : t`Keyword "${key}" matched, but its [[Optional Filter]] (${filter}) did not find ${quoted(missing)}.`;
  return [
    [cause],
    ...blockedBy ? [[keyIn(blockedBy, naming)]] : [],
    ...nearMiss && (nearMiss.hint ?? nearMiss.gaveUp) ? whyNoMatch(nearMiss, naming) : []
  ];
}
var noKey = () => t`No keyword is in the scanned text or the last ${LOOK_BACK} {message|messages}.`;
function whyBlocked(entry, naming) {
  switch (entry.reason) {
    case "disabled":
      return t`It is switched off in its book.`;
    case "generation-type":
      return t`It is limited to other kinds of generation.`;
    case "character-filter":
      return t`It is not for this character.`;
    case "decorator":
      return t`Its text begins with @@dont_activate.`;
    case "waits-for-recursion":
      if (entry.cause === "no-key") return noKey();
      return entry.cause ? t`It is both delayed until recursion and [[Non-recursable]], so nothing can trigger it.` : t`It is delayed until recursion, and recursion did not reach it.`;
    case "delay":
      return t`The chat is too short for its [[Delay]]: ${entry.messagesLeft} {message|messages} left.`;
    case "cooldown":
      return t`It is on cooldown: ${entry.messagesLeft} {message|messages} left.`;
    case "no-keys":
      return entry.vectorized ? t`It has no keywords, and [[Vector Storage]] did not pick it.` : t`It has no keywords.`;
    case "group":
      return whyBeaten(entry.decidedBy, naming.title(entry.winner));
    case "same-uid":
      return t`Another entry of its book has the same uid and was triggered first, so SillyTavern skipped this one.`;
    case "unreadable-entry":
      return t`SillyTavern scanned no entry, because the content of "${naming.title(entry.entry)}" is not stored as text.`;
    case "removed-by-extension":
      return t`Another extension took it out as the books were loaded.`;
    case "unknown":
      return t`Can't tell why it was not triggered.`;
  }
}
function whyBeaten(rule, winner) {
  if (rule === "emptied") {
    return t`Its [[Inclusion Group]] sent nothing. "${winner}" won because it is sticky, but it is also on cooldown.`;
  }
  const how = {
    sticky: t`That entry is sticky.`,
    score: t`[[Group Scoring]] decided: fewer of its keywords matched.`,
    earlier: t`That entry was triggered first.`,
    priority: t`That entry has [[Prioritize]] ticked.`,
    roll: t`Chance decided.`
  };
  return sentences(t`It lost to "${winner}" in their [[Inclusion Group]].`, rule && how[rule]);
}
function whyNoMatch(miss, naming) {
  if (miss.hint === null) {
    const gaveUp = t`No keyword was found, but the regex "${miss.gaveUp ?? ""}" was too slow to test.`;
    return [[miss.gaveUp ? gaveUp : noKey()]];
  }
  if (miss.hint === "broken-regex") {
    return [
      [
        t`The keyword "${miss.key}" looks like a regex but is not a valid one, so it was searched for as plain text.`
      ]
    ];
  }
  return [foundIn(miss, naming), [sentences(whyMissed(miss), ...(miss.also ?? []).map(mismatch))]];
}
var mismatch = (kind) => kind === "letter-case" ? t`The letter case differs.` : t`It is part of a longer word.`;
var depthZero = () => t`At a [[Scan Depth]] of 0, nothing is scanned.`;
function whyMissed(miss) {
  switch (miss.hint) {
    case "too-deep":
      if (miss.scanDepth === void 0) return t`That is too far back for the scan.`;
      return miss.ownDepth ? t`That is ${miss.depthNeeded} {message|messages} back, and its own [[Scan Depth]] is ${miss.scanDepth}.` : t`That is ${miss.depthNeeded} {message|messages} back, and [[Scan Depth]] is ${miss.scanDepth}.`;
    case "ending":
      return t`That may be the same word with another ending.`;
    case "no-recursion":
      return whyNoRecursion(miss.cause);
    case "spelling":
      return t`That may be the same word with another accent or sign.`;
    case "not-scanned":
      if (miss.cause === "translation")
        return t`That is the translation on the screen. Only the stored text is scanned.`;
      if (miss.cause === "hidden") return t`Hidden messages are not scanned.`;
      if (miss.cause === "regex")
        return t`A regex script or an extension removes those words before the scan.`;
      return miss.cause ? depthZero() : t`That is not scanned.`;
    default:
      return mismatch(miss.hint);
  }
}
function whyNoRecursion(cause) {
  switch (cause) {
    case "recursion-off":
      return t`[[Recursive Scan]] is off, so entries don't trigger each other.`;
    case "prevented":
      return t`That entry has "[[Prevent further recursion]]" ticked.`;
    case "non-recursable":
      return t`This entry is [[Non-recursable]], so others don't trigger it.`;
    case "scan-depth":
      return depthZero();
    case "budget":
      return t`The budget was full, which stopped recursion.`;
    case "step-limit":
      return t`Recursion reached [[Max Recursion Steps]] before that entry was scanned.`;
    case void 0:
      return t`The scan ended before it read that entry.`;
  }
}

// src/inspector/rows/rows.ts
function namingIn({ result, triedMessage }) {
  const listed = new Map([...result.entries, ...result.inactive].map((entry) => [keyOf(entry), entry]));
  const title = (ref) => titleOf(listed.get(keyOf(ref)) ?? { name: String(ref.uid) });
  return { title, triedMessage };
}
function answerOf(fate, isTrial) {
  if (fate === "unclear") return t`Can't tell`;
  if (isTrial) return fate === "sent" ? t`Would be sent` : t`Would not be sent`;
  return fate === "sent" ? t`Sent` : t`Not sent`;
}
function rowsOf({ result, texts, advise, retry }, naming, open) {
  const adviceOn2 = async (entry) => describeAdvice(await advise(entry), retry, naming);
  const byKey = (list) => new Map(list.map((entry) => [keyOf(entry), entry]));
  const active = result.entries;
  const request = "outcome" in result ? result : void 0;
  const inBooks = byKey(texts);
  const activated = byKey(active);
  const through = active.filter(({ reason }) => !reason).length;
  const activeRows = active.map((found) => {
    const entry = { ...found, secondaryKeys: inBooks.get(keyOf(found))?.secondaryKeys };
    const outcome = outcomeOf(entry);
    const { repeats } = entry;
    const whyNot = () => whyNotSent(entry, !!request?.wrapped);
    return {
      entry,
      group: groupOfActive(outcome, through),
      // The missing entries stand in the headline's order, and those that only recursion triggered come last.
      rank: outcome.fate !== "dropped" ? 0 : isCalledFor(outcome) ? -namedIn(entry) : Number.MAX_SAFE_INTEGER,
      badges: [entry.change, entry.moved && "moved"].filter((badge) => !!badge),
      isConstant: outcome.origin === "constant",
      answer: answerOf(outcome.fate, !request),
      words: () => ({
        lines: [
          ...whyActive(entry, naming, (ref) => activated.get(keyOf(ref))?.trigger),
          repeats ? [
            sentences(
              t`Its text was sent ${repeats.copies} {time|times}.`,
              whyRepeated(entry, repeats, naming)
            )
          ] : [],
          [describeUnfilled(entry.unfilled) || ""]
        ],
        shared: whyNot()[0]
      }),
      advice: async () => await adviceOn2(entry) || (whyNot()[1] ?? "")
    };
  });
  const { removed } = result;
  const stillThere = byKey(
    removed.filter((entry) => !activated.has(keyOf(entry)) && isSameEntry(entry, inBooks.get(keyOf(entry))))
  );
  const inactiveRows = result.inactive.map((found) => {
    const entry = { content: "", ...inBooks.get(keyOf(found)), ...found };
    const group = groupOfInactive(found);
    function words() {
      const anyway = t`Its text is in the request anyway. An extension, another entry or a prompt put it there.`;
      const lines = [...found.inRequest ? [[anyway]] : [], ...whyInactive(found, naming)];
      const [only, ...more] = lines.flat();
      const isPlain = typeof only === "string" && !more.length;
      return {
        lines: [...isPlain ? [] : lines, [describeUnfilled(found.unfilled) || ""]],
        shared: isPlain ? only : ""
      };
    }
    return {
      entry,
      group: found.inRequest ? "anyway" : group !== "too-deep" && stillThere.has(keyOf(entry)) ? "gone" : group,
      rank: group === "too-deep" && "depthNeeded" in found ? found.depthNeeded : 0,
      answer: found.inRequest ? t`In the request` : t`Not triggered`,
      words,
      advice: () => adviceOn2(entry)
    };
  });
  const goneRows = removed.filter((entry) => !stillThere.has(keyOf(entry))).map((entry) => ({
    entry,
    group: entry.member ? "member" : "gone",
    answer: t`Not sent`,
    advice: () => Promise.resolve(""),
    words: () => ({
      lines: [],
      shared: entry.member ? t`It is in a book of ${entry.member}, which is scanned on their turn.` : t`It is in none of the books that were scanned.`
    })
  }));
  const all = [...activeRows, ...inactiveRows, ...goneRows];
  const nameBook = new Set(all.map(({ entry }) => entry.world)).size > 1;
  return all.map((content) => new Row(content, nameBook, open));
}

// src/inspector/rows/result-view.ts
var MOST_OPEN = 12;
var FEWEST_MISSING = 2;
var ResultView = class {
  /** `extra` goes at the end of the folded part below the list. */
  constructor(open, extra) {
    this.open = open;
    const label = t`Search entries and messages`;
    this.search = element("input", {
      type: "search",
      className: "text_pole",
      placeholder: t`Search for a word`,
      ariaLabel: label
    });
    this.order = element(
      "select",
      { className: "text_pole", ariaLabel: t`Sort` },
      element("option", {}, t`In order`),
      element("option", {}, t`Largest first`)
    );
    this.search.addEventListener("input", () => this.drawList());
    this.order.addEventListener("change", () => this.drawList());
    this.node = element(
      "div",
      {},
      this.notices,
      this.summary,
      element("div", { className: "lore-tools" }, this.search, this.order),
      this.list,
      element(
        "details",
        { className: "lore-section lore-about" },
        element("summary", {}, t`Books and details`),
        this.about,
        extra
      )
    );
  }
  open;
  node;
  rows = [];
  shown;
  today;
  notices = element("div", {});
  summary = element("div", {});
  list = element("div", {});
  about = element("div", {});
  search;
  order;
  /** Whether each group is open, by its title, once the user has opened or folded it. */
  chosen = /* @__PURE__ */ new Map();
  /** How many rows each group shows, by its title, once the user has asked for more. */
  lengths = /* @__PURE__ */ new Map();
  get isBeingRead() {
    return this.rows.some(({ isOpen }) => isOpen);
  }
  /** `notes` follow the list of books. With `isSame`, the rows that were open stay so. */
  show(shown, notes, isSame2) {
    keepingFocus(this.node, () => {
      const opened = new Set(
        this.rows.filter(({ isOpen }) => isSame2 && isOpen).map(({ entry }) => keyOf(entry))
      );
      this.shown = shown;
      const naming = namingIn(shown);
      this.rows = rowsOf(shown, naming, this.open);
      for (const row of this.rows) if (opened.has(keyOf(row.entry))) row.node.unfold();
      this.summary.replaceChildren(summaryOf(shown.result, naming, shown.cure), shown.remarks ?? "");
      const paragraphs = [describeBooks(shown.result), describeBudgetUse(shown.result), ...notes].filter(
        Boolean
      );
      this.about.replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
      this.drawWithFindings();
    });
  }
  /** Adds what today's books say to this result, and to those that follow. */
  async learn(reading) {
    this.node.setAttribute("aria-busy", "true");
    this.today = await reading;
    this.node.removeAttribute("aria-busy");
    keepingFocus(this.node, () => this.drawWithFindings());
  }
  drawWithFindings() {
    const { today } = this;
    this.notices.replaceChildren(
      ...(today?.notices ?? []).map((text) => element("p", { className: "lore-notice" }, text))
    );
    for (const row of this.rows) {
      const found = today?.findingsOn(row.entry);
      if (found?.lines.length) row.addFindings(found.lines, found.isAll);
      if (found?.keepsItOut && row.group === "rest") row.group = "blocked";
    }
    this.drawList();
  }
  drawList() {
    const query = this.search.value.trim();
    const sizeOf2 = ({ entry }) => entry.tokens ?? entry.content.length;
    const rows = this.order.selectedIndex ? this.rows.toSorted((a, b) => sizeOf2(b) - sizeOf2(a)) : this.rows.toSorted((a, b) => a.rank - b.rank);
    this.list.replaceChildren(...query ? this.found(rows, searchFor(query)) : this.inGroups(rows));
  }
  /** Whole words come first. The entries that have the word only inside a longer one stay folded beside them. */
  found(rows, search) {
    const places = rows.map((row) => row.find(search.whole));
    const isAnywhere = places.some((place) => place >= 0);
    const groups = [t`Found in titles`, t`Found in keywords`, t`Found in text`].flatMap(
      (title, place) => this.group(
        { title, rows: rows.filter((_, at) => places[at] === place), shown: PAGE, search: search.whole },
        true
      )
    );
    const inside = rows.filter((row, at) => places[at] === -1 && row.find(search.anywhere) >= 0);
    const scanned = this.shown?.result.books.map(({ world }) => world) ?? [];
    const ofMembers = this.today?.inMembersBooks(search.whole, scanned) ?? [];
    const inChat = this.shown?.searchChat?.(search) ?? "";
    return [
      inChat,
      ...ofMembers.map((text) => element("p", { className: "lore-notice" }, text)),
      ...groups,
      isAnywhere || ofMembers.length ? "" : otherBooksView(search.whole, scanned),
      ...this.group(
        { title: t`Found inside longer words`, rows: inside, shown: PAGE, search: search.anywhere },
        !isAnywhere && !inChat
      )
    ];
  }
  inGroups(rows) {
    let room = MOST_OPEN;
    return Object.entries(groupStyles(!this.shown || !("outcome" in this.shown.result))).flatMap(
      ([name, group]) => {
        const own = rows.filter((row) => row.group === name);
        const most = Math.min(room, group.opensAt);
        const shown = group.isMissing ? Math.max(most, FEWEST_MISSING) : PAGE;
        const opens = !!group.isMissing || own.length <= most;
        if (opens) room -= Math.min(own.length, shown);
        return this.group({ ...group, rows: own, shown }, this.chosen.get(group.title) ?? opens);
      }
    );
  }
  group(group, isOpen) {
    const { title, rows } = group;
    if (!rows.length) return [];
    const node = groupView(
      { ...group, shown: this.lengths.get(title) ?? group.shown },
      (shown) => this.lengths.set(title, shown)
    );
    if (isOpen) node.unfold();
    node.firstElementChild?.addEventListener("click", () => this.chosen.set(title, !node.open));
    return [node];
  }
};

// src/inspector/rows/today.ts
var SAID = [
  "no-keys",
  "no-place",
  "never-rolls",
  "decorator",
  "not-text",
  "waits-in-vain"
];
var OF_BOOKS = [
  "card-format",
  "book-stale",
  "book-missing",
  "book-not-imported",
  "book-empty"
];
var Today = class {
  constructor(player, findings) {
    this.player = player;
    this.findings = findings;
    for (const { kind, culprits } of findings)
      for (const culprit of culprits)
        if (culprit.flaw && !SAID.includes(culprit.flaw.flaw))
          append(this.culprits, keyOf(culprit), [culprit, kind]);
  }
  player;
  findings;
  culprits = /* @__PURE__ */ new Map();
  get notices() {
    return this.findings.flatMap(
      (finding) => OF_BOOKS.includes(finding.kind) ? `${describeFinding(finding)[0]} \xB7 ${t`Book: ${clipped(finding.world)}`}` : []
    );
  }
  /** A finding holds for a row only while the entry's keys are those that the row shows. */
  findingsOn(entry) {
    if (this.findings.some(({ kind, world }) => kind === "card-format" && world === entry.world))
      return { lines: [t`SillyTavern can't read the format of its book.`], isAll: true, keepsItOut: false };
    const own = this.culprits.get(keyOf(entry))?.filter(([{ keys }]) => String(keys) === String(entry.keys)) ?? [];
    const keepsItOut = own.some(([, kind]) => kind === "broken-key" || kind === "cannot-fire");
    return { lines: own.map(([culprit, kind]) => describeCulprit(culprit, kind)), isAll: false, keepsItOut };
  }
  /** Names the entries that a search finds in the books of a group's other members. */
  inMembersBooks(find, scanned) {
    return this.player.scene.members.flatMap((member) => {
      const { entries } = this.player.booksOf(member);
      const found = entries.filter(
        ({ lore, keys, text }) => member.links.character.includes(lore.world) && !scanned.includes(lore.world) && [lore.name, ...keys, text].some(find)
      );
      const titles = someOf(found.map((entry) => quotedTitle(named(entry))));
      return found.length ? t`A book of ${member.name} has that, in ${titles}. It was not scanned on this turn.` : [];
    });
  }
};
async function readToday() {
  try {
    const player = new Player(await readScene(), newAnswers());
    return new Today(player, await findingsOf(player, await fileFindingsOf(player)));
  } catch {
    return void 0;
  }
}

// src/inspector/tabs/requests/found-messages.ts
var FIRST_PAGE2 = 3;
var NEXT_PAGE2 = 50;
function foundMessagesView(search, { body: { messages: runs }, prints }, end, showMessage) {
  const { chat } = getContext();
  const holders = (find) => chat.flatMap(({ mes = "" }, index) => {
    const excerpt = find(mes);
    return excerpt ? { index, excerpt } : [];
  });
  const whole = holders(search.whole);
  const all = whole.length ? whole : holders(search.anywhere);
  const former = all.length && prints ? formerIndexes(prints(), printsOfChat(chat)) : /* @__PURE__ */ new Map();
  const runAt = (then = -1) => runs?.find(({ from, to }) => from <= then && then <= to);
  const found = all.filter(({ index }) => index < end || former.has(index));
  if (!found.length) return "";
  const list = element("div", {});
  function draw2(count) {
    const page = found.slice(0, count).map((each) => ({ ...each, run: runAt(former.get(each.index)) }));
    const firstCut = page.find(({ run: run2 }) => run2?.state === "cut");
    const rest = found.slice(count);
    const sent = rest.filter(({ index }) => runAt(former.get(index))?.state === "sent").length;
    const more = button(t`Show more`, () => {
      draw2(count + NEXT_PAGE2);
      list.querySelectorAll("a")[count]?.focus();
    });
    list.replaceChildren(
      ...page.map(
        (each) => element(
          "div",
          { className: "lore-message" },
          link(
            describeMessage(each.index, each.run, !!runs),
            t`Show it in the chat`,
            () => showMessage(each.index)
          ),
          element("span", { className: "lore-line" }, ...excerptOf(each.excerpt)),
          each === firstCut && element("p", { className: "lore-advice" }, whatKeepsAFact())
        )
      ),
      rest.length ? element(
        "div",
        { className: "lore-tools" },
        sent ? t`It is in ${rest.length} more {message|messages}, of which ${sent} {was|were} sent.` : t`It is in ${rest.length} more {message|messages}.`,
        more
      ) : ""
    );
  }
  draw2(FIRST_PAGE2);
  return element(
    "div",
    {},
    element("p", { className: "lore-title" }, t`Found in the chat (${found.length})`),
    list
  );
}

// src/inspector/tabs/requests/requests-view.ts
var isSame = (one, other) => one === other || !!one?.stamps.length && one.stamps[0] === other?.stamps[0];
var latestOf = (requests) => requests.find(({ facts }) => facts.type !== "quiet") ?? requests[0];
function requestsView(open, closed, { checkUp: checkUp2, showMessage }, stamp) {
  let state = {
    requests: [],
    chosen: void 0,
    followsLatest: !stamp,
    hasNewer: false,
    loaded: void 0
  };
  const picker = element("select", { className: "text_pole lore-picker", ariaLabel: t`Request` });
  const stepper = (sign, label, step) => Object.assign(
    button(sign, () => {
      const next2 = state.requests[picker.selectedIndex + step];
      if (next2) choose(next2);
    }),
    { title: label, ariaLabel: label }
  );
  const [previous, next] = [stepper("\u2039", t`Previous request`, 1), stepper("\u203A", t`Next request`, -1)];
  const chooser = element("div", { className: "lore-tools lore-chooser" }, previous, picker, next);
  const newer = button(t`Show the new request`, () => choose(latestOf(state.requests)));
  const view = new ResultView(
    open,
    element(
      "div",
      { className: "lore-tools" },
      copyButton(t`Copy as JSON`, async () => JSON.stringify(await reportOf(state.chosen), null, 2)),
      element("span", { className: "lore-aside" }, t`It holds your entries' text, and excerpts of the chat.`)
    )
  );
  const empty = element("p", {});
  const older = element(
    "p",
    { className: "lore-notice" },
    t`The newest reply has no report, so this is an older one.`
  );
  const off = element(
    "div",
    { className: "lore-notice" },
    element("p", {}, t`Recording is off, so new requests get no report.`),
    button(t`Switch it on`, () => saveSettings({ inspect_requests: true }))
  );
  picker.addEventListener("change", () => choose(state.requests[picker.selectedIndex]));
  const cureFor = onceForEach((checking) => awaitedCure(checking, open, closed));
  function update(changes) {
    if (changes.loaded && !isSame(changes.loaded.request, state.chosen)) return;
    const before2 = state;
    state = { ...state, ...changes };
    draw2(state, before2);
  }
  function draw2({ requests, chosen, followsLatest, hasNewer, loaded }, before2) {
    const replies = repliesIn(getContext().chat);
    const names = requests.map((request) => requestName(request.facts, placeOf(request, replies)));
    if (String(names) !== String([...picker.options].map(({ text }) => text)))
      picker.replaceChildren(...names.map((name) => element("option", {}, name)));
    picker.selectedIndex = requests.findIndex((each) => isSame(each, chosen));
    chooser.hidden = !requests.length;
    previous.ariaDisabled = String(picker.selectedIndex >= requests.length - 1);
    next.ariaDisabled = String(picker.selectedIndex <= 0);
    newer.hidden = !hasNewer;
    older.hidden = !chosen || !followsLatest || !isBeforeNewestReply(chosen, requests);
    off.hidden = isInspecting();
    view.node.hidden = !chosen || !loaded?.analysis;
    const isUnreadable2 = !!chosen && !!loaded && !loaded.analysis;
    empty.textContent = isUnreadable2 || !chosen && off.hidden ? whyEmpty2(isUnreadable2, !!stamp) : "";
    if (loaded?.analysis && loaded !== before2.loaded) {
      const { request, analysis } = loaded;
      const result = reportFrom(request.facts, analysis);
      const place = placeOf(request, replies);
      const renumbered = place && place.index !== result.message ? t`The message numbers on the entries are from the time of this request.` : "";
      const searchChat = (search) => foundMessagesView(
        search,
        analysis,
        placeOf(request, repliesIn(getContext().chat))?.index ?? result.message,
        showMessage
      );
      view.show(
        {
          result,
          texts: analysis.texts,
          ...adviceOn(request, result, place, closed),
          cure: () => cureFor(checkUp2()),
          searchChat
        },
        [describeCache(result), renumbered],
        isSame(request, before2.loaded?.request)
      );
    }
  }
  async function load(request) {
    const { outcome } = request.facts;
    const analysis = request instanceof KeptRequest && request.atOnce() || await request.load();
    update({ loaded: { request, outcome, analysis } });
    if (!analysis || analysis.body.budgetUse) return;
    await countFor(request, analysis);
    update({ loaded: { request, outcome, analysis } });
  }
  function choose(chosen) {
    update({ chosen, followsLatest: isSame(chosen, latestOf(state.requests)), hasNewer: false });
    if (chosen) load(chosen).catch(warnOfError);
  }
  function refresh2() {
    const { requests: known2, chosen, followsLatest, hasNewer, loaded } = state;
    const requests = listedRequests();
    const latest2 = latestOf(requests);
    const isNew = known2.length > 0 && !known2.some((each) => isSame(each, latest2));
    const kept2 = requests.find((each) => isSame(each, chosen));
    update({ requests, hasNewer: hasNewer || isNew });
    if (!chosen && stamp) choose(requests.find((each) => each.stamps.includes(stamp)));
    else if (!kept2 || isNew && followsLatest && !view.isBeingRead) choose(latest2);
    else if (kept2.facts.outcome !== loaded?.outcome) load(kept2).catch(warnOfError);
  }
  for (const news of [historyChanged, settingsChanged])
    closed.addEventListener(
      "abort",
      news.listen(() => void nextTask().then(refresh2))
    );
  refresh2();
  view.learn(readToday()).catch(warnOfError);
  return element("div", {}, off, chooser, newer, older, view.node, empty);
}
function isBeforeNewestReply({ facts }, requests) {
  const stamp = stampOf(getContext().chat.findLast(stampOf));
  return !!stamp && stamp > Date.parse(facts.time) && facts.outcome !== "pending" && !requests.some(({ stamps }) => stamps.includes(stamp));
}
var placeOf = ({ stamps }, replies) => replies.get(stamps.findLast((stamp) => replies.has(stamp)) ?? 0);
function adviceOn(request, { type, outcome, message }, place, closed) {
  const { chat, groupId } = getContext();
  const isRenumbered = place ? place.index !== message : chat.length < message;
  const isLastTurn = place ? place.index === chat.length - 1 : request === lastRequest() && outcome !== "answered";
  const canRedo = isLastTurn && ["normal", "swipe", "regenerate"].includes(type) && !(groupId && !place);
  const redo = canRedo ? groupId ? "swipe" : "regenerate" : void 0;
  function scan() {
    const record = !isRenumbered && request instanceof KeptRequest && request.record?.();
    return record ? {
      record: { ...record.scan, generationType: redo ?? record.scan.generationType },
      setup: record.setup
    } : void 0;
  }
  const asItWas = type === "regenerate" || type === "swipe" ? type : void 0;
  const turn = async () => place && type !== "continue" ? turnOfReply(place.index, redo ?? asItWas) : void 0;
  return { advise: adviser({ scan, turn }, closed), retry: redo ?? "past" };
}
function whyEmpty2(isUnreadable2, isForReply) {
  if (isUnreadable2) return t`This report could not be read from the browser's storage.`;
  const none = isForReply ? t`This browser has no report of that reply. It was written elsewhere or while saving was off, or its report has been removed.` : t`This browser has no report of this chat. Send a message, or use "Try a message".`;
  return currentTrouble() ?? none;
}

// src/inspector/scan/chat/first-speaker.ts
var wordsIn = (text) => text.toLowerCase().match(/\w+/g) ?? [];
var heardIn = ({ members }) => members.filter(({ isMuted }) => !isMuted);
var namedIn2 = (text, scene) => wordsIn(scene.replyOrder === "natural" ? text : "").flatMap(
  (word) => heardIn(scene).find(({ name }) => wordsIn(name).includes(word)) ?? []
);
function speakersBefore(member, text, scene) {
  if (scene.replyOrder !== "list" && scene.replyOrder !== "natural") return [];
  const certain = [...new Set(scene.replyOrder === "list" ? heardIn(scene) : namedIn2(text, scene))];
  return certain.includes(member) ? certain.slice(0, certain.indexOf(member)) : heardIn(scene).filter((other) => other !== member);
}
function firstSpeakerFor(text, scene) {
  const { members, replyOrder } = scene;
  const heard = heardIn(scene);
  const [named2] = namedIn2(text, scene);
  const isCertain = !replyOrder || replyOrder === "list" || heard.length === 1 && replyOrder !== "manual";
  return { member: named2 ?? members[0], isAssumed: !named2 && !isCertain };
}

// src/inspector/predict/try-message.ts
async function tryMessage(text, options) {
  const { analysis, doubts } = await runTrial(text, options?.speaker);
  return { ...analysis.body, doubts };
}
async function runTrial(text, speakerName) {
  if (typeof text !== "string") throw new TypeError("tryMessage: the message must be a string");
  if (!isChatOpen(getContext())) throw new Error(t`Open a chat first.`);
  const player = new Player(await readScene(), newAnswers());
  const { scene, answers } = player;
  const first = firstSpeakerFor(text, scene);
  const chosen = (speakerName ?? void 0) === void 0 ? void 0 : memberCalled(speakerName, scene);
  const member = chosen ?? first.member;
  const turn = { length: scene.chat.length, member, type: "normal", typed: text };
  const last2 = (await lastAnswered()?.load())?.body;
  const { trial, record, setup, unknowns } = await answers.settle(() => trialIn(player, turn, last2));
  const books = trial.books.map(markingDamage);
  const analysis = analysisOf({ ...trial, books }, record);
  await fillInTokens(analysis, record.budget);
  const doubts = await doubtsOf(player, [{ unknowns }]);
  const earlier = chosen ? speakersBefore(chosen, text, scene) : [];
  if (earlier.length) doubts.earlierSpeakers = earlier.map(({ name }) => name);
  if (!chosen && first.isAssumed) doubts.assumedSpeaker = member.name;
  const grounds = { scan: () => ({ record, setup }), turn: () => Promise.resolve({ player, turn }) };
  return { analysis, doubts, turn, grounds };
}
function memberCalled(name, { members }) {
  if (typeof name !== "string") throw new TypeError("tryMessage: the speaker must be a name");
  const member = members.find((each) => each.name === name || each.avatar === name) ?? members.find((each) => each.name.trim().toLowerCase() === name.trim().toLowerCase());
  if (member) return member;
  const names = members.map((each) => each.name);
  throw new Error(t`Nobody in this chat is called "${name}". The speakers are: ${names}.`);
}

// src/inspector/tabs/try/trial-view.ts
var draft = { text: "", speaker: "" };
var lastTrial;
var NAMED2 = 6;
function compareWithLast({ entries }) {
  const chat = chatKey(getContext());
  const titles = new Map(
    entries.filter(({ reason }) => !reason).map((entry) => [keyOf(entry), quotedTitle(entry)])
  );
  const before2 = lastTrial?.chat === chat ? lastTrial.titles : void 0;
  lastTrial = { chat, titles };
  if (!before2) return "";
  const onlyIn = (one, other) => [...one].flatMap(([id, title]) => other.has(id) ? [] : title);
  const [came, went] = [onlyIn(titles, before2), onlyIn(before2, titles)];
  return sentences(
    came.length > 0 && t`New since your last try: ${someOf(came, NAMED2)}.`,
    went.length > 0 && t`Gone since your last try: ${someOf(went, NAMED2)}.`
  ) || t`The same entries would be sent as in your last try.`;
}
function trialView(open, closed, isReturn) {
  const label = t`A message to try`;
  const message = element("textarea", {
    className: "text_pole",
    rows: 2,
    placeholder: label,
    ariaLabel: label,
    value: draft.text
  });
  const members = membersOf(getContext());
  const speaker = element(
    "select",
    { className: "text_pole", ariaLabel: t`Who answers`, hidden: !members.length },
    element("option", { value: "" }, t`Whoever would answer`),
    ...members.map(
      ({ name, avatar }) => element("option", { value: avatar, selected: avatar === draft.speaker }, name)
    )
  );
  const view = new ResultView(open);
  const problem = element("p", { className: "lore-notice", role: "status", hidden: true });
  const stale = element("p", { className: "lore-notice", role: "status", hidden: true });
  let chatHasChanged = false;
  let tried;
  let runs = 0;
  function noticeEdit() {
    Object.assign(draft, { text: message.value, speaker: speaker.value });
    stale.hidden = !tried || !chatHasChanged && tried.text === draft.text && tried.speaker === draft.speaker;
    stale.textContent = chatHasChanged ? t`The chat has changed since this result. Try the message again.` : t`This result is for what you tried before. Try the new message.`;
    view.node.hidden = !tried;
    view.node.classList.toggle("lore-stale", !stale.hidden);
  }
  async function run2() {
    const asked = { text: message.value, speaker: speaker.value };
    const number = ++runs;
    chatHasChanged = false;
    try {
      const { analysis, doubts, turn, grounds } = await runTrial(asked.text, asked.speaker || void 0);
      if (number !== runs) return;
      const { body: result, texts } = analysis;
      const advise = adviser(grounds, closed);
      const limits = t`This prediction leaves out attachments, [[Vector Storage]] and other extensions. It assumes that the context has room.`;
      const cure = () => awaitedCure(checkUp(closed, turn), open, closed);
      const remarks = element("div", {}, element("p", {}, compareWithLast(result)), doubtsView(doubts));
      view.show(
        { result, texts, advise, cure, remarks, retry: "try", triedMessage: turn.length },
        [limits],
        true
      );
      tried = asked;
      view.learn(readToday()).catch(warnOfError);
      problem.textContent = "";
    } catch (error) {
      tried = void 0;
      problem.textContent = messageOfError(error);
    }
    problem.hidden = !!tried;
    noticeEdit();
  }
  message.addEventListener("input", noticeEdit);
  speaker.addEventListener("change", noticeEdit);
  message.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.stopPropagation();
    event.preventDefault();
    void run2();
  });
  onChatChange(closed, () => {
    chatHasChanged = true;
    noticeEdit();
  });
  noticeEdit();
  if (isReturn) void run2();
  return element(
    "div",
    {},
    element("div", { className: "lore-tools" }, message, speaker, button(t`Try it`, run2)),
    element("p", { className: "lore-aside" }, t`Nothing is sent or saved.`),
    problem,
    stale,
    view.node
  );
}

// src/inspector/popup.ts
var TRIAL = 1;
var BOOKS = 2;
var left;
function openInspector(stamp) {
  const opener = document.activeElement;
  const closing = new AbortController();
  const open = (entry) => leaveFor(entry).catch(warnOfError);
  const returnTo = !stamp || stamp === left?.stamp ? left?.tab : void 0;
  left = void 0;
  let checking;
  const checked2 = () => checking ??= checkUp(closing.signal).catch((error) => {
    checking = void 0;
    throw error;
  });
  onChatChange(closing.signal, () => checking = void 0);
  const trial = trialView(open, closing.signal, returnTo === TRIAL);
  const books = booksView(open, closing.signal, returnTo === BOOKS, checked2);
  const pages = [
    {
      title: t`Requests`,
      view: requestsView(open, closing.signal, { checkUp: checked2, showMessage }, stamp)
    },
    { title: t`Try a message`, view: trial, onTurn: () => trial.querySelector("textarea")?.focus() },
    { title: t`Books`, view: books.node, onTurn: books.check }
  ].map((page, index) => ({ ...page, tab: button(page.title, () => turnTo(index)) }));
  function turnTo(chosen) {
    pages.forEach(({ tab, view }, index) => {
      view.hidden = index !== chosen;
      tab.ariaPressed = String(index === chosen);
    });
    pages[chosen]?.onTurn?.();
  }
  function showMessage(index) {
    popup.close().then(() => scrollToMessage(index)).catch(warnOfError);
  }
  async function leaveFor(entry) {
    if (!await mayOpen(entry.world)) return;
    left = { tab: pages.findIndex(({ view }) => !view.hidden), stamp };
    await popup.close();
    await openEntry(entry);
  }
  turnTo(returnTo ?? 0);
  const header = element("div", { className: "lore-tools lore-tabs" }, ...pages.map(({ tab }) => tab));
  const properties = {
    className: "lorebook-inspector",
    role: "region",
    ariaLabel: t`Lore inspector`,
    tabIndex: -1,
    autofocus: true
  };
  const popup = showPopup(element("div", properties, header, ...pages.map(({ view }) => view)));
  void popup.closed.finally(() => {
    closing.abort();
    returnFocusTo(opener);
  });
}

// src/inspector/reply-buttons.ts
var CLASS = "lorebook-wrapper-reply";
function addReplyButtons() {
  let isDue = false;
  function drawSoon() {
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      if (!removal.aborted) safely(draw);
    });
  }
  onMessagesDrawn(drawSoon);
  historyChanged.listen(drawSoon);
  settingsChanged.listen(drawSoon);
  drawSoon();
  onRemoval(() => document.querySelectorAll(`.${CLASS}`).forEach((node) => node.remove()));
}
function draw() {
  const isOn = isInspecting();
  const missed = new Map(
    allRequests().reverse().flatMap((request) => request.stamps.map((stamp) => [stamp, request.missed]))
  );
  for (const { message, buttons } of messagesOnScreen()) {
    const stamp = stampOf(message());
    let node = buttons.querySelector(`.${CLASS}`);
    if (!stamp || !isOn || !missed.has(stamp)) {
      node?.remove();
      continue;
    }
    if (!node) {
      const onclick = () => openInspector(stampOf(message()));
      node = element("div", { className: `mes_button ${CLASS} fa-solid fa-book-atlas`, onclick });
      buttons.insertBefore(node, buttons.querySelector(":scope > .mes_edit"));
    }
    const dropped = missed.get(stamp) ?? 0;
    const title = dropped ? t`Inspect this reply's lore: ${dropped} {entry was|entries were} not sent` : t`Inspect this reply's lore`;
    if (node.title !== title) node.title = title;
    node.classList.toggle("lore-dropped", dropped > 0);
  }
}

// src/inspector/tabs/books/editor-warning.ts
function warnInEditor() {
  async function check(world) {
    if (!isInspecting() || warned.has(world)) return;
    const damage = await damageView(world).catch(() => void 0);
    if (!damage || warned.has(world)) return;
    warned.add(world);
    warnUntilPressed(
      t`Don't edit the book ${quotedName(world)}. Its file is faulty, and the editor scrambles its entries. Press here for a repaired copy.`,
      () => showPopup(damage)
    );
  }
  onBookShown((world) => void check(world).catch(warnOfError));
}

// src/inspector/index.ts
function startInspector(onRequestEnd) {
  const sheet = element("style", {}, inspector_default);
  document.head.append(sheet);
  onRemoval(() => sheet.remove());
  watchScans();
  recordRequests();
  keepHistory();
  reportReady.listen(onRequestEnd);
  noticeChatChanges();
  addReplyButtons();
  warnInEditor();
}
export {
  checkBooks,
  forgetReports,
  lastReport,
  openInspector,
  removeHistory,
  replayChat,
  reportFor,
  reports,
  startInspector,
  tryMessage
};
