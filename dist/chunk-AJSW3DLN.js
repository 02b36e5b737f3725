// package.json
var version = "1.5.0";

// src/lore/lazily.ts
function lazily(work) {
  let result;
  return () => {
    if (work) result = work();
    work = void 0;
    return result;
  };
}
function onceForEach(work) {
  const results = /* @__PURE__ */ new WeakMap();
  return (key) => {
    const result = results.get(key) ?? work(key);
    results.set(key, result);
    return result;
  };
}

// src/tavern/language/controls.ts
var IN_EDITOR = /* @__PURE__ */ new Map([
  ["Trigger %", ["Trigger %", "Trigger %:"]],
  ["Position", ["Position", "Position:"]]
]);
var IN_TEXT_COMPLETION = /* @__PURE__ */ new Map([
  ["Context Size (tokens)", ["Context (tokens)", "context size(tokens)"]],
  ["Max Response Length (tokens)", ["Response (tokens)", "response legth(tokens)"]]
]);
var controlFor = (label, mainApi) => IN_EDITOR.get(label) ?? (mainApi === "openai" ? void 0 : IN_TEXT_COMPLETION.get(label)) ?? [label, label];

// src/tavern/language/format.ts
var CATEGORIES = ["zero", "one", "two", "few", "many", "other"];
var PLACES = /\$\{(\d+)\}|\[\[(.+?)\]\]|\{(?:(\d+):)?([^{}|]*\|[^{}]*)\}/g;
var made = /* @__PURE__ */ new Map();
function intl(Kind, locale2) {
  const key = `${Kind.name} ${locale2}`;
  if (!made.has(key)) made.set(key, new Kind(locale2));
  return made.get(key);
}
var formatNumber = (number, locale2) => intl(Intl.NumberFormat, locale2).format(number);
function format(text, values, language) {
  let count = 0;
  return text.replace(PLACES, (_, place, control, counted, forms) => {
    if (control) return language.nameControl(control);
    if (forms)
      return plural(forms.split("|"), counted ? Number(values[Number(counted)]) : count, language.ofText);
    const value = values[Number(place)] ?? "";
    if (Array.isArray(value)) return intl(Intl.ListFormat, language.ofText).format(value);
    return typeof value === "number" ? formatNumber(count = value, language.ofNumbers) : value;
  });
}
function plural(forms, count, locale2) {
  const rules = intl(Intl.PluralRules, locale2);
  const used = rules.resolvedOptions().pluralCategories;
  const at = CATEGORIES.filter((category) => used.includes(category)).indexOf(rules.select(count));
  return forms[Math.min(at, forms.length - 1)] ?? "";
}

// src/tavern/language/index.ts
var PREFIX = "lorebook-wrapper: ";
var ENGLISH = { ofText: "en", ofNumbers: "en", nameControl: (label) => label };
var host = lazily(() => SillyTavern.getContext());
var locale = lazily(() => /^[a-z]{2,3}(-[a-z]{2})?\b/.exec(host().getCurrentLocale())?.[0] ?? "en");
var isEnglish = false;
function inEnglish(write) {
  isEnglish = true;
  try {
    return write();
  } finally {
    isEnglish = false;
  }
}
function translate(english, values = []) {
  if (isEnglish) return format(english, values, ENGLISH);
  const text = host().translate(english, PREFIX + english);
  return format(text, values, {
    ofText: text === english ? "en" : locale(),
    ofNumbers: locale(),
    // Some of SillyTavern's translations end in the colon that its own screen needs.
    nameControl: (label) => host().translate(...controlFor(label, SillyTavern.getContext().mainApi)).replace(/\s*[:：]$/, "")
  });
}
var t = (strings, ...values) => translate(
  strings.reduce((text, part, at) => `${text}\${${at - 1}}${part}`),
  values
);
var sentences = (...all) => all.flatMap((each) => each || []).reduce((text, next) => text + (/^$|[。！？]”?$/.test(text) ? "" : " ") + next, "");
var figure = (number) => formatNumber(number, locale());

// src/tavern/elements.ts
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => !!child));
  return node;
}
function onPress(button2, action) {
  button2.addEventListener("click", action);
  button2.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.stopPropagation();
  });
}
function button(label, action) {
  const node = element("button", { type: "button", className: "menu_button" }, label);
  onPress(node, action);
  return node;
}
function link(label, title, action) {
  const node = element("a", { className: "lore-link", role: "button", tabIndex: 0, title }, label);
  node.addEventListener("click", action);
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.stopPropagation();
    event.preventDefault();
    action();
  });
  return node;
}
function fold(className, summary, fill) {
  const node = element("details", { className }, summary);
  const fillOnce = lazily(() => node.append(...fill().filter((child) => !!child)));
  node.addEventListener("toggle", fillOnce);
  const unfold = () => {
    node.open = true;
    fillOnce();
  };
  return Object.assign(node, { unfold });
}
function keepingFocus(root, redraw) {
  const focused = document.activeElement;
  const place = focused && root.contains(focused) && focused.closest("[data-place]")?.dataset.place;
  redraw();
  if (!place || document.activeElement === focused) return;
  const around2 = [...root.querySelectorAll("[data-place]")].find(
    ({ dataset }) => dataset.place === place
  );
  const control = around2?.querySelector(focused.localName) ?? root.closest("[tabindex]");
  control?.focus({ preventScroll: true });
}

// src/tavern/patches.ts
var lifetime = new AbortController();
var removal = lifetime.signal;
function onRemoval(undo) {
  removal.addEventListener("abort", undo);
}
function undoEverything() {
  lifetime.abort();
}
function shadow(target, key, descriptor) {
  const original = Object.getOwnPropertyDescriptor(target, key);
  Object.defineProperty(target, key, { configurable: true, ...descriptor });
  return () => {
    if (original) Object.defineProperty(target, key, original);
    else Reflect.deleteProperty(target, key);
  };
}

// src/tavern/warnings.ts
var shown = /* @__PURE__ */ new Set();
function warn(topic, message) {
  console.warn(`[Lorebook Wrapper] ${message}`);
  if (!shown.has(topic)) toastr.warning(message, "Lorebook Wrapper", { escapeHtml: true, timeOut: 15e3 });
  shown.add(topic);
}
function warnUntilPressed(message, onclick) {
  const stays = { timeOut: 0, extendedTimeOut: 0, closeButton: true };
  toastr.warning(message, "Lorebook Wrapper", { escapeHtml: true, ...stays, onclick });
}
function tell(message) {
  toastr.info(message, "Lorebook Wrapper", { escapeHtml: true, timeOut: 3e3 });
}
function warnOfError(error) {
  console.error("[Lorebook Wrapper]", error);
  warn("error", t`Something unexpected happened, so tags or reports may be missing: ${String(error)}`);
}
function safely(work) {
  try {
    return work();
  } catch (error) {
    warnOfError(error);
    return void 0;
  }
}
var messageOfError = (error) => error instanceof Error ? error.message : String(error);

// src/tavern/channel.ts
function channel() {
  const listeners = /* @__PURE__ */ new Set();
  return {
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    send(...args) {
      for (const listener of listeners) safely(() => listener(...args));
    }
  };
}

// src/lore/file-names.ts
var asFileName = (name) => name.replace(/[/?<>\\:*|"\p{Cc}]/gu, "");

// src/tavern/context.ts
import * as script from "/script.js";
import * as user from "/scripts/user.js";
var getContext = () => SillyTavern.getContext();
function currentGroup({ groups, groupId }) {
  return groupId ? groups.find((group) => group.id === groupId) : void 0;
}
var currentCharacter = ({ characters, characterId }) => characters[Number(characterId)];
var fileOf = ({ avatar }) => avatar.replace(/\.[^/.]+$/, "");
function charactersInChat(context) {
  const members = currentGroup(context)?.members;
  if (members) return context.characters.filter(({ avatar }) => members.includes(avatar));
  const character = currentCharacter(context);
  return character ? [character] : [];
}
function speakersIn(context) {
  const members = context.groupId ? charactersInChat(context).map(({ name }) => name) : [];
  return [context.name1, context.name2, ...members, "{{user}}", "{{char}}"];
}
function chatOwner(context) {
  const [character] = charactersInChat(context);
  return currentGroup(context) ?? (character && { name: character.name, id: character.avatar });
}
var isChatOpen = (context) => !!chatOwner(context) || context.name2 === script.neutralCharacterName;
var temporaryChats = /* @__PURE__ */ new WeakMap();
var temporaryCount = 0;
function chatKey(context) {
  const owner = chatOwner(context);
  if (owner) return keyOfChat(owner.id, context.chatId ?? "");
  if (!temporaryChats.has(context.chatMetadata)) temporaryChats.set(context.chatMetadata, ++temporaryCount);
  return keyOfChat("", String(temporaryChats.get(context.chatMetadata)));
}
var keyOfChat = (owner, name) => `${owner}
${asFileName(name)}`;
function readChatKey(key) {
  const [owner = "", name = ""] = key.split("\n");
  return { owner, name };
}
var speakerOf = (type, { name1, name2 }) => type === "impersonate" ? name1 : name2;
var messageWrittenBy = (type, { chat }) => chat.length - (type === "swipe" || type === "continue" ? 1 : 0);
var postToTavern = (route, body, signal) => fetch(route, {
  method: "POST",
  headers: getContext().getRequestHeaders(),
  body: JSON.stringify(body),
  signal
});
var storageName = (name) => `LorebookWrapper_${user.getCurrentUserHandle()}_${name}`;
function stampOf(message) {
  return message?.gen_finished && new Date(message.gen_finished).getTime() || void 0;
}

// src/tavern/settings.ts
var DEFAULTS = {
  wrap_lorebook_entries: false,
  keep_tags_from_model: false,
  add_book_and_position: false,
  inspect_requests: true,
  save_reports: true,
  own_proxy_address: ""
};
var settingsChanged = channel();
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function readSettings({ extensionSettings } = getContext()) {
  const stored = isRecord(extensionSettings.lorebook_wrapper) ? extensionSettings.lorebook_wrapper : {};
  const sound = Object.entries(DEFAULTS).filter(([key, fallback]) => typeof stored[key] === typeof fallback).map(([key]) => [key, stored[key]]);
  return { ...DEFAULTS, ...Object.fromEntries(sound) };
}
function adoptSettings(changes = {}) {
  const { extensionSettings } = getContext();
  const stored = isRecord(extensionSettings.lorebook_wrapper) ? extensionSettings.lorebook_wrapper : {};
  const values = { ...readSettings(), ...changes };
  for (const key of Object.keys(values)) {
    Object.defineProperty(stored, key, {
      configurable: true,
      enumerable: true,
      get: () => values[key],
      set(value) {
        if (value === values[key]) return;
        values[key] = value;
        announceChange();
      }
    });
  }
  extensionSettings.lorebook_wrapper = stored;
}
function announceChange() {
  getContext().saveSettingsDebounced();
  settingsChanged.send();
}
function saveSettings(changes) {
  adoptSettings(changes);
  announceChange();
}
function removeSettings() {
  const context = getContext();
  delete context.extensionSettings.lorebook_wrapper;
  context.saveSettingsDebounced();
}
var isWrapping = () => readSettings().wrap_lorebook_entries;
var isInspecting = () => readSettings().inspect_requests;
function setWrapping(on2) {
  saveSettings({ wrap_lorebook_entries: on2 });
  return on2;
}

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

// src/tags/scanner.ts
var plainSource = (text) => ({
  indexOf: (bracket, from) => text.indexOf(bracket, from),
  read: (start, end) => text.slice(start, end),
  newlineAfter: (at) => text.startsWith("\r\n", at) ? 2 : Number(text[at] === "\n"),
  newlineBefore: (at) => text.endsWith("\r\n", at) ? 2 : Number(text[at - 1] === "\n")
});
var mayHoldTags = (text) => text.includes("<lorebook ");
var ATTRIBUTE = / ([a-z_]+)="([^"<>\r\n]*)"/g;
function isOurs(tag) {
  const more = tag.replace(/^<lorebook name="[^"\r\n]*" uid="[^"\r\n]*"/, "");
  return more === ">" || more.replace(ATTRIBUTE, "") === ">";
}
function isOtherOpening(tag) {
  return /^<lorebook[> \t\r\n]/.test(tag) && !tag.endsWith("/>");
}
function findTags(source) {
  const ours2 = [];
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
      ours2.push({ start: Math.max(start - source.newlineBefore(start), ours2.at(-1)?.end ?? 0), end });
    } else if (isOurs(found)) {
      const tag = { start, end: end + source.newlineAfter(end), opening: found };
      ours2.push(tag);
      open.push(tag);
    } else if (isOtherOpening(found)) {
      open.push("other");
    }
  }
  const unclosed = open.filter((tag) => tag !== "other");
  const alone = new Set(unclosed);
  return { paired: ours2.filter((tag) => !alone.has(tag)), unclosed };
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
  const bare2 = texts.join("");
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
      if (pair) Object.assign(pair.entry, { content: bare2.slice(pair.from, offset), end });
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

// node_modules/monkey-around/dist/index.mjs
function around(obj, factories) {
  const removers = Object.keys(factories).map((key) => around1(obj, key, factories[key]));
  return removers.length === 1 ? removers[0] : function() {
    removers.forEach((r) => r());
  };
}
function around1(obj, method, createWrapper) {
  const inherited = obj[method], hadOwn = obj.hasOwnProperty(method), original = hadOwn ? inherited : function() {
    return Object.getPrototypeOf(obj)[method].apply(this, arguments);
  };
  let current = createWrapper(original);
  if (inherited)
    Object.setPrototypeOf(current, inherited);
  Object.setPrototypeOf(wrapper, current);
  obj[method] = wrapper;
  return remove;
  function wrapper(...args) {
    if (current === original && obj[method] === wrapper)
      remove();
    return current.apply(this, args);
  }
  function remove() {
    if (obj[method] === wrapper) {
      if (hadOwn)
        obj[method] = original;
      else
        delete obj[method];
    }
    if (current === original)
      return;
    current = original;
    Object.setPrototypeOf(wrapper, inherited || Function);
  }
}

// src/tavern/events.ts
var on = (event, hook) => {
  const { eventSource, eventTypes } = getContext();
  const name = eventTypes[event];
  if (!name) return;
  const listener = (...args) => void safely(() => hook(...args));
  eventSource.on(name, listener);
  onRemoval(() => eventSource.removeListener(name, listener));
};
var hooks = /* @__PURE__ */ new Map();
var register = (when) => (event, hook) => {
  const name = getContext().eventTypes[event];
  if (!name) return;
  const known = hooks.get(name) ?? { before: [], after: [] };
  hooks.set(name, known);
  known[when].push(hook);
};
var before = register("before");
var after = register("after");
async function run(list, args) {
  for (const hook of list) {
    try {
      await hook(...args);
    } catch (error) {
      warnOfError(error);
    }
  }
}
var INTERCEPTOR = "lorebookWrapperReadMessages";
var beforeScanHooks = [];
function beforeScan(hook) {
  beforeScanHooks.push(hook);
}
var ours;
var undoPatch;
function stayOutermost() {
  const { eventSource } = getContext();
  if (eventSource.emit === ours || removal.aborted) return;
  undoPatch?.();
  undoPatch = around(eventSource, {
    emit: (next) => function(event, ...args) {
      const known = hooks.get(event);
      if (!known) return next.call(this, event, ...args);
      const emit = async () => {
        if (known.before.length) await run(known.before, args);
        await next.call(this, event, ...args);
        await run(known.after, args);
      };
      return emit();
    }
  });
  ours = eventSource.emit;
}
function interceptEvents() {
  stayOutermost();
  on("WORLDINFO_ENTRIES_LOADED", stayOutermost);
  onRemoval(() => undoPatch?.());
  Object.assign(globalThis, {
    [INTERCEPTOR]: (messages, _size, _abort, type = "normal") => run(beforeScanHooks, [messages, type])
  });
  onRemoval(() => Reflect.deleteProperty(globalThis, INTERCEPTOR));
}

// src/tavern/page.ts
import * as commands from "/scripts/slash-commands.js";
import * as utils from "/scripts/utils.js";
function mount(container, element2) {
  document.querySelector(container)?.append(element2);
  onRemoval(() => element2.remove());
}
function addToExtensionsPanel(element2) {
  mount("#extensions_settings2", element2);
}
function addToWandMenu(element2) {
  mount("#extensionsMenu", element2);
}
function messagesOnScreen() {
  const { chat } = getContext();
  return [...document.querySelectorAll("#chat > .mes .mes_buttons")].map((buttons) => ({
    buttons,
    message: () => chat[Number(buttons.closest(".mes")?.getAttribute("mesid"))]
  }));
}
function onMessagesDrawn(callback) {
  const observer = new MutationObserver(callback);
  observer.observe(document.querySelector("#chat") ?? document.body, { childList: true });
  onRemoval(() => observer.disconnect());
  for (const event of [
    "CHARACTER_MESSAGE_RENDERED",
    "MESSAGE_SWIPED",
    "MESSAGE_SWIPE_DELETED",
    "MESSAGE_UPDATED"
  ])
    on(event, callback);
}
function showPopup(content) {
  const { Popup, POPUP_TYPE } = getContext();
  const options = { okButton: t`Close`, wider: true, leftAlign: true, allowVerticalScrolling: true };
  const popup = new Popup(content, POPUP_TYPE.TEXT, "", options);
  return { closed: popup.show(), close: () => popup.completeCancelled() };
}
function returnFocusTo(control) {
  const isShown = control instanceof HTMLElement && control !== document.body && !!control.offsetParent;
  (isShown ? control : document.querySelector("#extensionsMenuButton"))?.focus({
    preventScroll: true
  });
}
async function askFirst(content, goOn) {
  const { Popup, POPUP_TYPE } = getContext();
  const options = { okButton: goOn, cancelButton: t`Cancel`, defaultResult: 0, leftAlign: true };
  return !!await new Popup(content, POPUP_TYPE.CONFIRM, "", options).show();
}
var downloadJson = (value, name) => utils.download(JSON.stringify(value), `${name}.json`, "application/json");
function addSlashCommand(command) {
  const { SlashCommandParser, SlashCommand, SlashCommandArgument } = getContext();
  const { name, help, returns, choices } = command;
  SlashCommandParser.addCommandObject(
    SlashCommand.fromProps({
      name,
      helpString: help,
      returns,
      unnamedArgumentList: choices ? [SlashCommandArgument.fromProps({ description: choices.join(", "), enumList: choices })] : [],
      callback: (_named, argument) => command.run(String(argument).trim())
    })
  );
  onRemoval(() => Reflect.deleteProperty(SlashCommandParser.commands, name));
}
var scrollToMessage = (index) => getContext().executeSlashCommandsWithOptions(`/chat-jump ${index}`);
var commandWasTyped = () => !!commands.isExecutingCommandsFromChatInput;
var copyText2 = async (text) => utils.copyText(text);
function onReturnToPage(callback) {
  addEventListener("focus", callback, { signal: removal });
  document.addEventListener("visibilitychange", () => document.hidden || callback(), { signal: removal });
}
function copyButton(label, text) {
  const copy = button(label, async () => {
    copy.textContent = await copyText2(await text()).then(
      () => t`Copied`,
      () => t`Could not copy`
    );
    copy.focus();
    setTimeout(() => copy.textContent = label, 2e3);
  });
  return copy;
}

// src/lore/entries.ts
var POSITIONS = [
  "before",
  "after",
  "note-top",
  "note-bottom",
  "depth",
  "examples-top",
  "examples-bottom",
  "outlet"
];
var ROLES = ["system", "user", "assistant"];
var isExample = (position) => position.startsWith("examples-");
var isInNote = (position) => position.startsWith("note-");
var keyOf = ({ world, uid, twin }) => `${world}
${uid}${twin ? `
${twin}` : ""}`;
var refOf = ({ world, uid, twin }) => twin ? { world, uid, twin } : { world, uid };
var identityOf = ({ world, uid, twin, name, position }) => twin ? { world, uid, twin, name, position } : { world, uid, name, position };
function isSameEntry(one, other) {
  if (!other) return false;
  const titleIsSame = one.name === other.name && (one.name !== nameFor("") || String(one.keys) === String(other.keys));
  return titleIsSame || one.content === other.content;
}

// src/lore/host-entries.ts
var AT_DEPTH = POSITIONS.indexOf("depth");
var MAX_DEPTH = 1e4;
var plain = (value) => typeof value === "string" || typeof value === "number" ? value : "";
var numeric = (value) => value === void 0 ? NaN : Number(plain(value));
function describe(entry, content) {
  const position = typeof entry.position === "number" && POSITIONS[entry.position] || "unknown";
  const described = {
    world: String(plain(entry.world)),
    uid: plain(entry.uid),
    name: nameFor(entry.comment),
    position,
    content: String(plain(content))
  };
  if (position === "outlet" && entry.outletName) described.outlet = String(plain(entry.outletName));
  if (position === "depth") {
    const depth = numeric(entry.depth);
    if (Number.isInteger(depth) && depth >= 0 && depth <= MAX_DEPTH) described.depth = depth;
    described.role = ROLES[numeric(entry.role ?? 0)];
  }
  return described;
}
var hostKeyOf = ({ world, uid }) => `${plain(world)}.${plain(uid)}`;
var isConstant = ({ constant, decorators }) => !!constant || Array.isArray(decorators) && decorators.includes("@@activate");

// src/tavern/prompt-keys.ts
var NOTE = "2_floating_prompt";
var QUIET = "QUIET_PROMPT";
var CHARACTER_NOTE = "DEPTH_PROMPT";
var PERSONA = "PERSONA_DESCRIPTION";
var isAtDepth = (key) => key.startsWith("customDepthWI");
var isCharacterNote = (key) => key.startsWith(CHARACTER_NOTE);
var isOutlet = (key) => key.startsWith("customWIOutlet_");
var holdsLore = (key) => key === NOTE || key === "__STORY_STRING__" || isAtDepth(key) || isOutlet(key);
var AFTER_STORY = 0;
var IN_CHAT = 1;
var BEFORE_STORY = 2;

// src/wrapping/scan/health.ts
var healthChanged = channel();
var trouble;
var currentTrouble = () => trouble;
function setTrouble(message) {
  if (message === trouble) return;
  trouble = message;
  if (message) warn("standing aside", message);
  healthChanged.send();
}
function standAside(cause) {
  setTrouble(
    [t`Lore goes out unchanged, without tags.`, cause, t`Look for an update of Lorebook Wrapper.`].join(" ")
  );
}
function allIsWell() {
  setTrouble(void 0);
}
function giveUp(error) {
  setTrouble(
    t`Lorebook Wrapper could not start, so lore goes out unchanged, without tags. The error was: ${error}`
  );
}

// src/handshake/local-hosts.ts
var LOOPBACK = [
  /^(127\.\d+\.\d+\.\d+|0\.0\.0\.0)$/,
  /^\[::(1|ffff:7f[\da-f]{2}:[\da-f]+)?\]$/,
  /(^|\.)localhost\.?$/
];
var PRIVATE = [
  /^10\.\d+\.\d+\.\d+$/,
  /^(192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+$/,
  // The shared range, which private VPNs use.
  /^\[f[cd][\da-f]{2}:.*\]$/,
  /^[\w-]+$/,
  // A machine or container known by one word.
  /\.(local|internal|lan|home\.arpa)$/
];
var isLoopback = ({ hostname }) => LOOPBACK.some((host2) => host2.test(hostname));
var isLocal = (url) => isLoopback(url) || PRIVATE.some((host2) => host2.test(url.hostname));

// src/wrapping/connection/addresses.ts
function parseAddress(address) {
  const typed = address.trim();
  if (/^\d*$/.test(typed)) return void 0;
  try {
    const url = new URL(typed.includes("://") ? typed : `http://${typed}`);
    return /^https?:$/.test(url.protocol) && !url.hostname.includes("%") ? url : void 0;
  } catch {
    return void 0;
  }
}
var workingUrlOf = (address) => /^\s*https?:/i.test(address) ? parseAddress(address) : void 0;
function isUnder(url, base) {
  const comparable = ({ origin, pathname }) => `${origin.replace(/\/\/localhost(?=:|$)/, "//127.0.0.1")}${pathname.replace(/(\/v1)?\/*$/, "")}/`;
  return comparable(url).startsWith(comparable(base));
}

// src/handshake/greeting.ts
var GREETING_BASE = "/.lorebook-wrapper";
function readGreeting(answer) {
  const ours2 = answer?.lorebook_wrapper;
  if (typeof ours2?.strips_tags !== "boolean") return void 0;
  return {
    stripsTags: ours2.strips_tags,
    takesSpeaker: ours2.takes_speaker === true,
    takesMessage: ours2.takes_message === true
  };
}

// src/wrapping/connection/greetings.ts
var PATIENCE_MS = 1e3;
var GIVE_UP_MS = 1e4;
var LEAST_TRUST_MS = 1e4;
var MOST_TRUST_MS = 3e5;
var greetingAnswered = channel();
var origins = /* @__PURE__ */ new Map();
var knownOf = (origin) => origins.get(origin) ?? {};
function greet(origin) {
  const known = origins.get(origin) ?? {};
  origins.set(origin, known);
  if (known.otherServer && Date.now() < known.otherServer.trustedUntil)
    return Promise.resolve("other-server");
  if (known.underWay) return known.underWay;
  const answered = ask(origin).then((answer) => {
    known.underWay = void 0;
    return note(known, answer);
  });
  known.underWay = waitPatiently(answered).then(
    (answer) => answer === "silent" ? note(known, answer) : answer
  );
  return known.underWay;
}
function note(known, answer) {
  const now = Date.now();
  const since = known.otherServer?.since ?? now;
  const trustedUntil = now + Math.min(MOST_TRUST_MS, Math.max(LEAST_TRUST_MS, (now - since) / 2));
  known.hadProxy ||= typeof answer === "object";
  known.otherServer = answer === "other-server" && !known.hadProxy ? { since, trustedUntil } : void 0;
  known.isSilent = answer === "silent";
  if (answer !== "silent") known.answer = answer;
  greetingAnswered.send();
  return answer;
}
function doubtAnswers() {
  for (const { otherServer } of origins.values()) if (otherServer) otherServer.trustedUntil = 0;
}
var post = (route, body) => postToTavern(route, body, AbortSignal.timeout(GIVE_UP_MS));
async function waitPatiently(answered) {
  const half = () => new Promise((resolve) => setTimeout(resolve, PATIENCE_MS / 2));
  const ping = () => post("/api/ping", {}).catch(() => void 0);
  for (const wait of [half, ping, half]) {
    const answer = await Promise.race([answered, wait().then(() => void 0)]);
    if (answer) return answer;
  }
  return "silent";
}
async function ask(origin) {
  const url = origin + GREETING_BASE;
  try {
    const greeting = { chat_completion_source: "openai", reverse_proxy: url, proxy_password: "" };
    const response = await post("/api/backends/chat-completions/status", greeting);
    const answer = await response.json();
    if (answer.error !== true || answer.data) return readGreeting(answer) ?? "other-server";
    if (!(await post("/api/sd/comfy/ping", { url })).ok) return "unreachable";
    const again = await post("/api/backends/chat-completions/status", greeting);
    return readGreeting(await again.json()) ?? "other-server";
  } catch {
    return "silent";
  }
}

// src/wrapping/connection/routes.ts
import * as kobold from "/scripts/kai-settings.js";
var ROUTES = /* @__PURE__ */ new Map([
  ["/api/backends/chat-completions/generate", "chat"],
  ["/api/backends/text-completions/generate", "text"],
  ["/api/backends/kobold/generate", "text"],
  ["/api/novelai/generate", "fixed"],
  ["/api/horde/generate-text", "fixed"]
]);
var HORDE_RESULT = "/api/horde/task-status";
function routeOf(input) {
  const target = input instanceof Request ? input.url : input instanceof URL ? input.href : input;
  if (typeof target !== "string" || !target.includes("api/")) return "";
  try {
    const { origin, pathname } = new URL(target, location.href);
    return origin === location.origin ? pathname : "";
  } catch {
    return "";
  }
}
var apiAt = (route) => ROUTES.get(route);
var REVERSE_PROXY_SOURCES = /* @__PURE__ */ new Set([
  "claude",
  "openai",
  "mistralai",
  "makersuite",
  "vertexai",
  "deepseek",
  "xai",
  "zai",
  "moonshot"
]);
function addressIn(api, body) {
  const read = (field) => typeof body[field] === "string" ? body[field] : "";
  const inField = (field) => ({ url: read(field), namesField: field });
  const source = body.chat_completion_source;
  if (api !== "chat") return api === "text" ? inField("api_server") : {};
  if (source === "azure_openai") return { url: parseAddress(read("azure_base_url"))?.origin ?? "" };
  if (source === "custom") return body.custom_auth ? { url: read("custom_url") } : inField("custom_url");
  return REVERSE_PROXY_SOURCES.has(source) && read("reverse_proxy") ? inField("reverse_proxy") : {};
}
function currentAddress(context) {
  if (context.mainApi === "kobold") return kobold.kai_settings?.api_server ?? "";
  if (context.mainApi === "openai") return addressIn("chat", context.chatCompletionSettings).url;
  if (context.mainApi !== "textgenerationwebui") return void 0;
  const { type, server_urls: entered } = context.textCompletionSettings;
  const address = context.getTextGenServer();
  return address === (entered[type] ?? "") ? address : void 0;
}

// src/wrapping/connection/destination.ts
function greetable(address, context) {
  const settings = readSettings(context);
  const url = workingUrlOf(address ?? "");
  if (!url || !settings.wrap_lorebook_entries) return void 0;
  const own = parseAddress(settings.own_proxy_address);
  const isOwnProxy = !!own && isUnder(url, own);
  return isOwnProxy || isLocal(url) ? { origin: url.origin, isTrusted: isOwnProxy && !settings.keep_tags_from_model } : void 0;
}
var isGreeted = (address) => !!greetable(address, getContext());
function judge({ isTrusted }, answer) {
  if (typeof answer !== "object") return { answer, stripper: isTrusted ? "own-proxy" : void 0 };
  return { answer, greeting: answer, stripper: answer.stripsTags ? "proxy" : void 0 };
}
async function checkDestination(address) {
  const place = greetable(address, getContext());
  return place ? judge(place, await greet(place.origin)) : {};
}
var checkCurrentDestination = () => checkDestination(currentAddress(getContext()));
function checkAfresh() {
  doubtAnswers();
  void checkCurrentDestination();
}
function lastDestination(address, context = getContext()) {
  const place = greetable(address, context);
  if (!place) return {};
  const { answer, isSilent } = knownOf(place.origin);
  return { ...judge(place, answer), answer: isSilent ? "silent" : answer };
}
function leadsToModel(address) {
  const { stripper, answer } = lastDestination(address);
  return address === void 0 || !stripper && (answer === "other-server" || typeof answer === "object");
}
var currentDestination = (context = getContext()) => lastDestination(currentAddress(context), context);
function followDestination() {
  const refresh = () => void checkCurrentDestination();
  const onClick = ({ target }) => {
    if (target instanceof Element && target.closest(".api_button")) setTimeout(checkAfresh);
  };
  beforeScan(checkCurrentDestination);
  on("ONLINE_STATUS_CHANGED", refresh);
  on("CONNECTION_PROFILE_LOADED", refresh);
  on("CHATCOMPLETION_SOURCE_CHANGED", refresh);
  on("MAIN_API_CHANGED", refresh);
  settingsChanged.listen(refresh);
  document.addEventListener("click", onClick, { capture: true, signal: removal });
  onReturnToPage(doubtAnswers);
}

// src/tags/uncounted.ts
var UNCOUNTED = "no";
var MARK = ` counted="${UNCOUNTED}"`;
var MARK_IN_JSON = JSON.stringify(MARK).slice(1, -1);
function stripUncounted(text) {
  if (!text.includes(MARK)) return text;
  const isMarked = ({ opening }) => !!opening?.includes(MARK);
  const open = [];
  const pairs = findTags(plainSource(text)).paired.filter((tag) => {
    if (!tag.opening) return open.pop();
    open.push(isMarked(tag));
    return isMarked(tag);
  });
  const rest = textsAround(text, pairs).join("");
  if (!rest.includes(MARK)) return rest;
  const alone = findTags(plainSource(rest)).unclosed.filter(isMarked);
  return [{ end: 0 }, ...alone].map(({ end }, index) => rest.slice(end, alone[index]?.start)).join("");
}
function stripEncoded(text) {
  if (!text.includes(MARK_IN_JSON)) return text;
  return text.replace(
    /<lorebook name=\\"[^<>]* counted=\\"no\\">(?:\\n)?([^]*?)\\n<\/lorebook>/g,
    (_pair, content) => unguardLookalikes(content)
  );
}
function stripUncountedFromJson(json) {
  return json.includes(MARK_IN_JSON) ? mapJsonStrings(json, stripUncounted) : json;
}
function mapJsonStrings(json, change) {
  let changes = 0;
  const value = JSON.parse(json, (field, found) => {
    const changed = typeof found === "string" ? change(found, field) : found;
    if (changed !== found) changes++;
    return changed;
  });
  return changes ? JSON.stringify(value) : json;
}

// src/tavern/tokens.ts
import * as script2 from "/script.js";
import * as tokenizers from "/scripts/tokenizers.js";
var AT_ONCE = 3;
var GIVE_UP_MS2 = 1e4;
var isTokenizerCall = ({ url }) => !!url?.startsWith("/api/tokenizers/");
var [NONE, API, BEST_MATCH] = [0, 6, 99];
function guessesTokens() {
  const {
    mainApi,
    powerUserSettings: { tokenizer }
  } = getContext();
  if (mainApi === "openai") return false;
  if (tokenizer === API) return mainApi !== "kobold" && mainApi !== "textgenerationwebui";
  return (tokenizer === BEST_MATCH ? tokenizers.getTokenizerBestMatch(mainApi) : tokenizer) === NONE;
}
function withGuess(answer, call) {
  const willTryAnother = getContext().powerUserSettings.tokenizer === BEST_MATCH && !sessionStorage.getItem(tokenizers.TOKENIZER_WARNING_KEY);
  const { text } = JSON.parse(call);
  if (willTryAnother || typeof text !== "string" || /"(count|token_count)":\s*\d/.test(answer)) return answer;
  return JSON.stringify({ count: tokenizers.guesstimate(text) });
}
function listenToCalls(event, listener) {
  const handler = (_event, _request, call) => {
    if (isTokenizerCall(call)) listener(typeof call.data === "string" ? call.data : "");
  };
  $(document).on(event, handler);
  return () => $(document).off(event, handler);
}
function onTokensCounted(listener) {
  onRemoval(listenToCalls("ajaxComplete", listener));
}
async function countTokens(texts) {
  const frame = texts.length ? await messageFrame() : 0;
  if (frame === null) return texts.map(() => null);
  return (await countAsScanDoes(texts)).map((tokens) => tokens && Math.max(1, tokens - frame));
}
async function messageFrame() {
  const [letter = null] = getContext().mainApi === "openai" ? await countAsScanDoes(["a"]) : [1];
  return letter && letter - 1;
}
async function countAsScanDoes(texts) {
  const context = getContext();
  const underWay = /* @__PURE__ */ new Set();
  let givenUp = false;
  const stopListening = listenToCalls("ajaxError", (body) => {
    for (const call of underWay) if (body.includes(JSON.stringify(call.text))) call.fail();
  });
  async function count(text) {
    if (givenUp) return null;
    const call = { text, fail: () => void 0 };
    const timer = setTimeout(() => {
      givenUp = true;
      call.fail();
    }, GIVE_UP_MS2);
    underWay.add(call);
    const tokens = await new Promise((resolve) => {
      call.fail = () => resolve(null);
      context.getTokenCountAsync(text).then(resolve, call.fail);
    });
    underWay.delete(call);
    clearTimeout(timer);
    return tokens;
  }
  const counts = [];
  const queue = texts.entries();
  const work = async () => {
    for (const [index, text] of queue) counts[index] = await count(text);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  stopListening();
  return counts;
}
var promptSize = () => (script2.getMaxPromptTokens ?? script2.getMaxContextSize)?.() ?? Infinity;
var replyRoom = ({ mainApi, chatCompletionSettings }) => Number(mainApi === "openai" ? chatCompletionSettings.openai_max_tokens : script2.amount_gen) || 0;

// src/wrapping/connection/uncounted-tags.ts
var willStripTags = (context) => readSettings(context).keep_tags_from_model || !!currentDestination(context).stripper;
function leaveTagsUncounted() {
  jQuery.ajaxPrefilter((call) => {
    const { data } = call;
    if (removal.aborted || !isTokenizerCall(call) || typeof data !== "string") return;
    const measured = call.data = bare(data);
    if (measured !== data) call.dataFilter = (answer) => safely(() => withGuess(answer, measured)) ?? answer;
  });
}
function withoutUncountedTags([input, init]) {
  return typeof init?.body === "string" ? [input, { ...init, body: bare(init.body) }] : [input, init];
}
var bare = (json) => safely(() => stripUncountedFromJson(json)) ?? json;

// src/wrapping/scan/builder-source.ts
var BUILDER = /WORLDINFO_SCAN_DONE(.*?)\[\.\.\.(\w+)\.values\(\)\]\.sort\(sortFn\)\.forEach\(\(?entry\)?=>\{(.*)/;
var REGEX_CALL = new RegExp(
  [
    /^constregexDepth=entry\.position===world_info_position\.atDepth\?\(entry\.depth\?\?DEFAULT_DEPTH\):null;/,
    /const\w+=getRegexedString\(entry\.content,regex_placement\.WORLD_INFO,/,
    /\{depth:regexDepth,isMarkdown:false,isPrompt:true,?\}\);/
  ].map(({ source }) => source).join("")
);
function isKnownBuilder(source) {
  const code = source.replace(/^\s*\/\/.*$/gm, "").replace(/\s+/g, "");
  const [, between = "", activated = "", loop = ""] = BUILDER.exec(code) ?? [];
  const rest = loop.replace(REGEX_CALL, "");
  return rest !== loop && !between.includes(activated) && !rest.includes("entry.content");
}

// src/wrapping/scan/builder.ts
import * as regex from "/scripts/extensions/regex/engine.js";
import * as worldInfo from "/scripts/world-info.js";
var hostBuilderIsKnown = lazily(() => isKnownBuilder(String(worldInfo.checkWorldInfo)));
var closeCurrent;
function awaitBuilder(pass, begin) {
  if (!hostBuilderIsKnown()) return standAside(t`SillyTavern joins the entries in a new way.`);
  const { overflowed } = pass.budget;
  try {
    const undo = shadow(pass.budget, "overflowed", {
      get() {
        clearTimeout(unread);
        undo();
        safely(() => stepIn(pass, begin));
        return overflowed;
      }
    });
    const unread = setTimeout(() => {
      undo();
      standAside(t`SillyTavern did not read the scan's result when expected.`);
    });
  } catch {
    standAside(t`The scan's result is locked against changes.`);
  }
}
function isLast({ state }) {
  const limit = worldInfo.getWorldInfoSettings().world_info_max_recursion_steps;
  return !state.next || !!limit && limit <= state.loopCount;
}
function stepIn(pass, begin) {
  closeCurrent?.();
  const { getRegexedString, regex_placement: placements } = regex;
  const placement = placements?.WORLD_INFO;
  if (!getRegexedString || !placements || placement === void 0) {
    return standAside(t`SillyTavern's regex engine has changed.`);
  }
  const activated = pass.activated.entries;
  if (!Object.isExtensible(activated) || Object.isSealed(placements)) {
    return standAside(t`The regex engine or the scan is locked against changes.`);
  }
  let build;
  let unread = 0;
  let scriptsHaveRun = false;
  const runScripts = (entry) => {
    const depth = entry.position === AT_DEPTH ? entry.depth ?? worldInfo.DEFAULT_DEPTH : null;
    return getRegexedString(entry.content, placement, { depth, isMarkdown: false, isPrompt: true });
  };
  const substitute = {
    get({ entry }, key) {
      if (key !== "content" || closeCurrent !== close) return entry[key];
      const bare2 = runScripts(entry);
      const text = build?.rewrite(entry, bare2) ?? bare2;
      scriptsHaveRun = true;
      unread--;
      return text;
    }
  };
  const restorePlacement = shadow(placements, "WORLD_INFO", {
    get() {
      const skip = scriptsHaveRun;
      scriptsHaveRun = false;
      return skip ? void 0 : placement;
    }
  });
  const restoreValues = shadow(activated, "values", {
    value() {
      restoreValues();
      build = safely(begin);
      unread = activated.size;
      return Array.from(activated.values(), (entry) => new Proxy({ entry }, substitute)).values();
    }
  });
  const close = () => {
    if (closeCurrent !== close) return;
    closeCurrent = void 0;
    restorePlacement();
    restoreValues();
    if (!build) {
      if (isLast(pass)) standAside(t`SillyTavern did not join the entries when expected.`);
    } else if (!unread) {
      allIsWell();
      build.finish();
    }
  };
  closeCurrent = close;
  queueMicrotask(() => safely(close));
}

// src/tags/examples.ts
var labelAt = (text, at, speakers) => speakers.find((name) => text[at + name.length] === ":" && text.startsWith(name, at))?.concat(":");
function splitExample(example, speakers) {
  const turns = [];
  let current = { mark: "", spoken: false, from: 0 };
  const beginTurn = (at, mark, spoken) => {
    turns.push({ mark: current.mark, spoken: current.spoken, text: example.slice(current.from, at) });
    current = { mark, spoken, from: at + mark.length };
  };
  for (const { 0: lead, 1: start, index } of example.matchAll(/(<START>)\s*|^\s*|\n\r*/gi)) {
    if (index < current.from) continue;
    if (start) beginTurn(index, start, false);
    const label = labelAt(example, index + lead.length, speakers);
    if (label) beginTurn(index + lead.length, label, true);
  }
  beginTurn(example.length, "", false);
  return turns;
}
function hasSpeaker(example, speakers) {
  return splitExample(example, speakers).some((turn) => turn.spoken);
}
function wrapExample(example, attributes, speakers) {
  const opening = openingTag(attributes).replaceAll(":", "&#58;");
  return splitExample(example, speakers).map(({ mark, text }) => {
    const wouldStartTurn = labelAt(text.trimStart(), 0, speakers) !== void 0;
    return mark + enclose(text, wouldStartTurn ? opening : `${opening}
`);
  }).join("");
}

// src/wrapping/scan/tagging.ts
function taggerFor(context) {
  const settings = readSettings(context);
  if (!settings.wrap_lorebook_entries) return void 0;
  const speakers = speakersIn(context);
  const willBeRemoved = willStripTags(context);
  return ({ name, uid, world, position, depth, role, outlet, content }, order) => {
    const attributes = willBeRemoved ? { name, uid, world, position, order, depth, role, outlet, counted: UNCOUNTED } : settings.add_book_and_position ? { name, uid, world, position } : { name, uid };
    const tagged = isExample(position) ? wrapExample(content, attributes, speakers) : wrap(content, attributes);
    if (content.includes("lorebook") && strip(tagged) !== content) {
      throw new Error(`the tags of entry ${uid} would not come off cleanly`);
    }
    return tagged;
  };
}

// src/wrapping/scan/scans.ts
var passDecided = channel();
var passSettled = channel();
var scanFinished = channel();
var asEmitted = /* @__PURE__ */ new WeakMap();
var scanByFirstEntry = /* @__PURE__ */ new WeakMap();
function scanOf(entries) {
  for (const entry of entries) if (scanByFirstEntry.has(entry)) return scanByFirstEntry.get(entry);
  return void 0;
}
var askers = 0;
async function followingScans(work) {
  askers++;
  try {
    return await work();
  } finally {
    askers--;
  }
}
function isWanted() {
  const settings = readSettings();
  return settings.wrap_lorebook_entries || settings.inspect_requests || askers > 0;
}
function followScans() {
  if (!getContext().eventTypes.WORLDINFO_SCAN_DONE) {
    standAside(t`This SillyTavern lacks the event WORLDINFO_SCAN_DONE, which came with 1.16.0.`);
    return;
  }
  before("WORLDINFO_SCAN_DONE", (pass) => {
    if (!isWanted() || !isReadable(pass)) return;
    asEmitted.set(pass, { new: { ...pass.new }, activated: { ...pass.activated } });
    passDecided.send(pass);
  });
  after("WORLDINFO_SCAN_DONE", (payload) => {
    const emitted = asEmitted.get(payload);
    if (!emitted) {
      if (isWanted() && !isReadable(payload)) standAside(t`SillyTavern reports its scans in a new form.`);
      return;
    }
    const pass = { ...payload, ...emitted };
    passSettled.send(pass);
    awaitBuilder(pass, () => beginBuild(pass));
  });
}
function isReadable(pass) {
  const lists = Array.isArray(pass?.new?.all) && Array.isArray(pass.new.successful);
  const entries = pass?.activated?.entries;
  return lists && (entries instanceof Map || entries instanceof Set) && !!pass.budget && !!pass.state;
}
function beginBuild({ activated: { entries: key }, budget }) {
  const context = getContext();
  const note2 = context.extensionPrompts[NOTE];
  const tag = taggerFor(context);
  const built = [];
  return {
    rewrite(entry, text) {
      const tagged = safely(() => {
        const described = describe(entry, text);
        if (!text.trim())
          described.emptiedBy = describe(entry, entry.content).content.trim() ? "regex" : "macros";
        built.push(described);
        return tag?.(described, entry.order);
      });
      return tagged ?? text;
    },
    finish() {
      const noteAfter = context.extensionPrompts[NOTE];
      const scan = { key, built, budget: budget.current, wrapped: !!tag, note: note2, noteAfter };
      const [first] = key.values();
      if (first) scanByFirstEntry.set(first, scan);
      scanFinished.send(scan);
    }
  };
}
function entryFinder(scans) {
  const key = ({ name, uid }) => `${uid}
${name}`;
  const byTag = lazily(
    () => new Map(scans.flatMap(({ built }) => built).map((entry) => [key(entry), entry]))
  );
  return (pair) => byTag().get(key(pair));
}

// src/lore/prompts.ts
function messagesOf(prompt) {
  if (!Array.isArray(prompt)) return typeof prompt === "string" ? [{ role: "", text: prompt }] : [];
  return prompt.map((message) => {
    const { role, name } = Object(message);
    const speaker = [role, name].filter((part) => typeof part === "string");
    return { role: speaker.join(" "), text: partsOf(message).join("\n") };
  });
}
function partsOf(value) {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(partsOf);
  if (typeof value !== "object" || value === null) return [];
  const { content, text } = value;
  return partsOf(content ?? text);
}
var textsOf = (messages) => messages.map(({ text }) => text);

// src/wrapping/generation/lore-stored.ts
function onLoreStored(callback) {
  let watched;
  let undo;
  function watch(prompts) {
    watched = prompts;
    const value = prompts[PERSONA];
    const restore = shadow(prompts, PERSONA, {
      enumerable: value !== void 0,
      get: () => value,
      set(prompt) {
        restore();
        prompts[PERSONA] = prompt;
        watch(prompts);
        if (prompt?.value === "") safely(callback);
      }
    });
    undo = restore;
  }
  const renew = () => {
    const { extensionPrompts } = getContext();
    if (extensionPrompts !== watched || !(PERSONA in extensionPrompts)) watch(extensionPrompts);
  };
  on("WORLDINFO_ENTRIES_LOADED", renew);
  onRemoval(() => undo?.());
}

// src/wrapping/generation/tracker.ts
var MOST = 8;
var Tracker = class {
  /** Generations that have started, and have not yet stored their scan's lore for the prompt. */
  scanning = [];
  /** Generations that have stored their lore, and are building their prompt. */
  building = [];
  start(kind, type, options) {
    const isBeside = (other) => kind === "quiet" && other.options.quiet_prompt !== options.quiet_prompt;
    this.scanning = this.scanning.filter((other) => other.kind !== kind || isBeside(other)).slice(-MOST);
    this.scanning.push({ kind, type, options, otherScans: [] });
  }
  showMessages(type, messages) {
    const candidates = this.scanning.filter((each) => each.kind !== "dry" && each.type === type);
    const generation = candidates.findLast((each) => !each.messages) ?? candidates.at(-1);
    if (generation) generation.messages = messages;
  }
  /** `quietPrompt` is what SillyTavern has stored for the scan, which is empty unless a quiet generation asked for it. */
  booksLoaded(quietPrompt) {
    for (const each of this.scanning) each.hasLoadedBooks = true;
    const quiet = this.scanning.findLast(
      (each) => each.kind === "quiet" && each.messages && !each.quietPrompt
    );
    if (quiet) quiet.quietPrompt = quietPrompt;
  }
  scanEnded(scan) {
    for (const each of [...this.scanning, ...this.building])
      each.otherScans = [...each.otherScans, scan].slice(-MOST);
  }
  /**
   * Finds the generation that has just stored this scan's lore, and moves it on to `building`. `announced` is whether
   * WORLD_INFO_ACTIVATED followed the scan. If anything was activated, that tells a dry run, which never emits it.
   */
  storeLore(scan, announced) {
    const fits = ({ kind }) => !scan?.built.length || announced === (kind !== "dry");
    const hasScanned = ({ kind, messages }) => kind === "dry" || !!messages;
    const candidates = this.scanning.filter(fits);
    const generation = candidates.findLast(hasScanned) ?? candidates.at(-1) ?? {
      kind: announced ? "quiet" : "dry",
      type: "quiet",
      options: {},
      otherScans: []
    };
    generation.scan = scan;
    generation.otherScans = generation.otherScans.filter((other) => other !== scan);
    this.scanning = without(generation, this.scanning);
    generation.overtaken = false;
    this.building = [...this.building, generation].slice(-MOST);
    return generation;
  }
  keepDraft(draft, dry) {
    const generation = this.builderOf(draft, dry);
    if (generation) generation.draft ??= draft;
  }
  finish(prompt, dry) {
    const generation = this.builderOf(prompt, dry);
    if (generation) this.building = without(generation, this.building);
    return generation;
  }
  /**
   * Which generation built this prompt. A quiet one is recognised by finding its quiet prompt there. If it has no words
   * to look for, it is chosen only as the newest, which is what a generation nested in another is.
   */
  builderOf(prompt, dry) {
    const candidates = this.building.filter(({ kind }) => kind === "dry" === dry);
    const isQuietOne = (each) => {
      const words = wordsOfQuiet(each);
      return words ? prompt.some((text) => text.includes(words)) : each === candidates.at(-1);
    };
    return candidates.findLast((each) => each.kind === "quiet" && isQuietOne(each)) ?? candidates.findLast(({ kind }) => kind === "real") ?? candidates.at(-1);
  }
  abandonAll() {
    for (const each of [...this.scanning, ...this.building]) each.abandoned = true;
  }
};
function wordsOfQuiet({ quietPrompt, options }) {
  const stretches = (quietPrompt || options.quiet_prompt || "").split(/\{\{[^]*?\}\}|<\w+>|\\.|[\r\n]/);
  return stretches.reduce(
    (longest, each) => each.trim().length > longest.length ? each.trim() : longest,
    ""
  );
}
function without(generation, list) {
  if (generation.kind !== "real") return list.filter((other) => other !== generation);
  const at = list.indexOf(generation);
  const spared = list.slice(0, Math.max(0, at)).filter(({ kind, overtaken }) => kind === "quiet" && !overtaken);
  for (const each of spared) each.overtaken = true;
  return [...spared, ...list.slice(at + 1)];
}

// src/wrapping/generation/generations.ts
var generations = new Tracker();
var loreStored = channel();
var promptBuilt = channel();
function followGenerations() {
  let latest;
  let loreWasEverStored = false;
  before("GENERATION_AFTER_COMMANDS", (type, options, dry) => {
    if (!dry && getContext().onlineStatus === "no_connection") return;
    generations.start(dry ? "dry" : type === "quiet" ? "quiet" : "real", type ?? "normal", options ?? {});
  });
  beforeScan((messages, type) => generations.showMessages(type, messages));
  before("WORLDINFO_ENTRIES_LOADED", () => {
    latest = void 0;
    generations.booksLoaded(getContext().extensionPrompts[QUIET]?.value);
  });
  scanFinished.listen((scan) => {
    latest = { scan, announced: false };
    generations.scanEnded(scan);
  });
  after("WORLD_INFO_ACTIVATED", (entries) => {
    const scan = Array.isArray(entries) ? scanOf(entries) : void 0;
    if (scan) latest = { scan, announced: true };
  });
  onLoreStored(() => {
    const generation = generations.storeLore(latest?.scan, latest?.announced ?? false);
    latest = void 0;
    loreWasEverStored = true;
    loreStored.send(generation);
    delete generation.messages;
  });
  before("GENERATE_AFTER_COMBINE_PROMPTS", ({ prompt, dryRun }) => keepDraft(prompt, dryRun));
  before("CHAT_COMPLETION_PROMPT_READY", ({ chat, dryRun }) => keepDraft(chat, dryRun));
  after("GENERATE_AFTER_DATA", (data, dry) => {
    if (!loreWasEverStored && latest && generations.scanning.length) {
      warn(
        "order",
        t`This SillyTavern builds prompts in a new order, so some tags and all reports are missing.`
      );
    }
    const prompt = textsOf(messagesOf(data.prompt ?? data.input));
    const generation = generations.finish(prompt, !!dry);
    if (generation) promptBuilt.send(generation, prompt);
  });
  on("GENERATION_STOPPED", () => generations.abandonAll());
  on("CHAT_CHANGED", () => generations.abandonAll());
}
function keepDraft(prompt, dry) {
  if (prompt) generations.keepDraft(textsOf(messagesOf(prompt)), !!dry);
}

// src/tags/mend.ts
var CLOSING = "</lorebook>";
function mendPairs(text, asTagged) {
  if (!mayHoldTags(text)) return text;
  let [mended, from] = ["", 0];
  for (const entry of parse(text).entries) {
    const wrapped = entry.start < from ? void 0 : asTagged(entry)?.content;
    if (wrapped === void 0) continue;
    let pair = text.slice(entry.start, entry.end);
    mended += text.slice(from, entry.start);
    from = entry.end;
    const eater = /([-_])%>$/.exec(wrapped.trimEnd().slice(-3))?.[1];
    if (eater && !entry.content.endsWith("%>")) {
      pair = `${pair.slice(0, -CLOSING.length)}
${CLOSING}`;
      from += (eater === "_" ? /^[ \t]*(\r?\n)?/ : /^(\r?\n)?/).exec(text.slice(from))?.[0].length ?? 0;
    }
    mended += entry.content.trim() ? pair : strip(pair);
  }
  return mended + text.slice(from);
}
function exposeSpeaker(text, speakers) {
  const [first] = text.startsWith("<lorebook ") ? parse(text).entries : [];
  const label = speakers.map((name) => `${name}: `).find((each) => first?.start === 0 && first.content.startsWith(each));
  if (!label) return text;
  const opening = text.slice(0, text.indexOf(">") + 1);
  return `${label}${opening}
${text.slice(text.indexOf(label, opening.length) + label.length)}`;
}

// src/handshake/names.ts
function namesFor({ takesSpeaker, takesMessage }, names) {
  if (!takesSpeaker) return { character: names.character, chat: names.chat };
  return takesMessage ? names : { ...names, message: void 0 };
}
var PREFIX2 = "/.lorebook-names-";
var LONGEST_NAME = 200;
function addNames(address, { character = "", chat = "", type, speaker = "", message }) {
  const list = type ? [character, chat, type, speaker] : [character, chat];
  const short = list.map((name) => name.slice(0, LONGEST_NAME));
  const json = JSON.stringify(type && message !== void 0 ? [...short, message] : short);
  const hex = Array.from(new TextEncoder().encode(json), (byte) => byte.toString(16).padStart(2, "0"));
  return address.replace(/^\s*https?:\/\/[^/?#\s]+/i, (origin) => origin + PREFIX2 + hex.join(""));
}

// src/wrapping/connection/replies.ts
async function editedReply(reply, edit) {
  const response = await reply;
  if (!edit || !response.ok) return response;
  try {
    const json = await response.clone().text();
    const edited = mapJsonStrings(json, edit);
    return edited === json ? response : new Response(edited, response);
  } catch {
    return response;
  }
}

// src/wrapping/connection/exit.ts
var PROBE = "data:,lorebook-wrapper";
var editJob;
function watchExit(senderOf) {
  let lastSeen;
  let probed;
  let undo;
  function patch() {
    undo?.();
    undo = around(globalThis, {
      fetch: (next) => function(...call) {
        probed ||= (call[0] instanceof Request ? call[0].url : call[0]) === PROBE;
        const route = routeOf(call[0]);
        const api = apiAt(route);
        const send = (...changed) => next.apply(this, changed);
        if (api) return leave(api, call, send, senderOf);
        if (route === HORDE_RESULT) return editedReply(send(...call), editJob);
        return isTokenizerCall({ url: route }) ? send(...withoutUncountedTags(call)) : send(...call);
      }
    });
    lastSeen = fetch;
  }
  async function stayInPlace() {
    if (fetch === lastSeen) return;
    lastSeen = fetch;
    probed = false;
    const reachedUs = () => probed;
    await fetch(PROBE).then(reachedUs, reachedUs);
    if (!reachedUs()) patch();
  }
  patch();
  let checked;
  before("GENERATION_AFTER_COMMANDS", (_type, _options, dry) => {
    if (!dry) checked = stayInPlace();
  });
  beforeScan(() => checked);
  onRemoval(() => undo?.());
}
async function leave(api, [input, init], send, senderOf) {
  const request = input instanceof Request ? input : void 0;
  const json = init?.body ?? (request && await request.clone().text());
  const body = typeof json === "string" ? parseBody(json) : void 0;
  const sender = body && safely(() => senderOf(api, body));
  if (typeof json !== "string" || !body || !sender) return send(input, init);
  const address = addressIn(api, body);
  const changed = sender.mayHoldOurTags ? await prepare(address, body, json, sender) : { json };
  const signal = init?.signal ?? request?.signal;
  const stopped = signal?.aborted;
  const reply = send(input, changed.json === json ? init : { ...init, body: changed.json });
  if (stopped) return reply;
  const departure = {
    stripper: changed.stripper,
    reachesModel: leadsToModel(address.url),
    url: address.url,
    signal,
    streamed: !!(body.stream ?? body.streaming),
    reply
  };
  safely(() => sender.left(departure));
  if (api === "fixed") editJob = departure.editReply;
  return editedReply(reply, departure.editReply);
}
function parseBody(json) {
  try {
    return Object(JSON.parse(json));
  } catch {
    return void 0;
  }
}
async function prepare({ url, namesField }, body, json, { names, mend }) {
  const { stripper, greeting } = await checkDestination(url);
  const named = greeting && url && namesField ? JSON.stringify({ ...body, [namesField]: addNames(url, namesFor(greeting, names)) }) : json;
  const mended = mayHoldTags(named) && safely(() => mapJsonStrings(named, mend)) || named;
  if (stripper) return { json: mended, stripper };
  const bare2 = stripUncountedFromJson(mended);
  return { json: bare2, stripper: bare2 === mended ? void 0 : "page" };
}

// node_modules/eventsource-parser/dist/index.js
var ParseError = class extends Error {
  constructor(message, options) {
    super(message), this.name = "ParseError", this.type = options.type, this.field = options.field, this.value = options.value, this.line = options.line;
  }
};
var LF = 10;
var CR = 13;
var SPACE = 32;
function noop(_arg) {
}
function createParser(config) {
  if (typeof config == "function")
    throw new TypeError(
      "`config` must be an object, got a function instead. Did you mean `createParser({onEvent: fn})`?"
    );
  const { onEvent = noop, onError = noop, onRetry = noop, onComment, maxBufferSize } = config, pendingFragments = [];
  let pendingFragmentsLength = 0, isFirstChunk = true, id, data = "", dataLines = 0, eventType, terminated = false;
  function feed(chunk) {
    if (terminated)
      throw new Error(
        "Cannot feed parser: it was terminated after exceeding the configured max buffer size. Call `reset()` to resume parsing."
      );
    if (isFirstChunk && (isFirstChunk = false, chunk.charCodeAt(0) === 239 && chunk.charCodeAt(1) === 187 && chunk.charCodeAt(2) === 191 && (chunk = chunk.slice(3))), pendingFragments.length === 0) {
      const trailing2 = processLines(chunk);
      trailing2 !== "" && (pendingFragments.push(trailing2), pendingFragmentsLength = trailing2.length), checkBufferSize();
      return;
    }
    if (chunk.indexOf(`
`) === -1 && chunk.indexOf("\r") === -1) {
      pendingFragments.push(chunk), pendingFragmentsLength += chunk.length, checkBufferSize();
      return;
    }
    pendingFragments.push(chunk);
    const input = pendingFragments.join("");
    pendingFragments.length = 0, pendingFragmentsLength = 0;
    const trailing = processLines(input);
    trailing !== "" && (pendingFragments.push(trailing), pendingFragmentsLength = trailing.length), checkBufferSize();
  }
  function checkBufferSize() {
    maxBufferSize !== void 0 && (pendingFragmentsLength + data.length <= maxBufferSize || (terminated = true, pendingFragments.length = 0, pendingFragmentsLength = 0, id = void 0, data = "", dataLines = 0, eventType = void 0, onError(
      new ParseError(`Buffered data exceeded max buffer size of ${maxBufferSize} characters`, {
        type: "max-buffer-size-exceeded"
      })
    )));
  }
  function processLines(chunk) {
    let searchIndex = 0;
    if (chunk.indexOf("\r") === -1) {
      let lfIndex = chunk.indexOf(`
`, searchIndex);
      for (; lfIndex !== -1; ) {
        if (searchIndex === lfIndex) {
          dataLines > 0 && onEvent({ id, event: eventType, data }), id = void 0, data = "", dataLines = 0, eventType = void 0, searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
          continue;
        }
        const firstCharCode = chunk.charCodeAt(searchIndex);
        if (isDataPrefix(chunk, searchIndex, firstCharCode)) {
          const valueStart = chunk.charCodeAt(searchIndex + 5) === SPACE ? searchIndex + 6 : searchIndex + 5, value = chunk.slice(valueStart, lfIndex);
          if (dataLines === 0 && chunk.charCodeAt(lfIndex + 1) === LF) {
            onEvent({ id, event: eventType, data: value }), id = void 0, data = "", eventType = void 0, searchIndex = lfIndex + 2, lfIndex = chunk.indexOf(`
`, searchIndex);
            continue;
          }
          data = dataLines === 0 ? value : `${data}
${value}`, dataLines++;
        } else isEventPrefix(chunk, searchIndex, firstCharCode) ? eventType = chunk.slice(
          chunk.charCodeAt(searchIndex + 6) === SPACE ? searchIndex + 7 : searchIndex + 6,
          lfIndex
        ) || void 0 : parseLine(chunk, searchIndex, lfIndex);
        searchIndex = lfIndex + 1, lfIndex = chunk.indexOf(`
`, searchIndex);
      }
      return chunk.slice(searchIndex);
    }
    for (; searchIndex < chunk.length; ) {
      const crIndex = chunk.indexOf("\r", searchIndex), lfIndex = chunk.indexOf(`
`, searchIndex);
      let lineEnd = -1;
      if (crIndex !== -1 && lfIndex !== -1 ? lineEnd = crIndex < lfIndex ? crIndex : lfIndex : crIndex !== -1 ? crIndex === chunk.length - 1 ? lineEnd = -1 : lineEnd = crIndex : lfIndex !== -1 && (lineEnd = lfIndex), lineEnd === -1)
        break;
      parseLine(chunk, searchIndex, lineEnd), searchIndex = lineEnd + 1, chunk.charCodeAt(searchIndex - 1) === CR && chunk.charCodeAt(searchIndex) === LF && searchIndex++;
    }
    return chunk.slice(searchIndex);
  }
  function parseLine(chunk, start, end) {
    if (start === end) {
      dispatchEvent();
      return;
    }
    const firstCharCode = chunk.charCodeAt(start);
    if (isDataPrefix(chunk, start, firstCharCode)) {
      const valueStart = chunk.charCodeAt(start + 5) === SPACE ? start + 6 : start + 5, value2 = chunk.slice(valueStart, end);
      data = dataLines === 0 ? value2 : `${data}
${value2}`, dataLines++;
      return;
    }
    if (isEventPrefix(chunk, start, firstCharCode)) {
      eventType = chunk.slice(chunk.charCodeAt(start + 6) === SPACE ? start + 7 : start + 6, end) || void 0;
      return;
    }
    if (firstCharCode === 105 && chunk.charCodeAt(start + 1) === 100 && chunk.charCodeAt(start + 2) === 58) {
      const value2 = chunk.slice(chunk.charCodeAt(start + 3) === SPACE ? start + 4 : start + 3, end);
      value2.includes("\0") || (id = value2);
      return;
    }
    if (firstCharCode === 58) {
      if (onComment) {
        const line2 = chunk.slice(start, end);
        onComment(line2.slice(chunk.charCodeAt(start + 1) === SPACE ? 2 : 1));
      }
      return;
    }
    const line = chunk.slice(start, end), fieldSeparatorIndex = line.indexOf(":");
    if (fieldSeparatorIndex === -1) {
      processField(line, "", line);
      return;
    }
    const field = line.slice(0, fieldSeparatorIndex), offset = line.charCodeAt(fieldSeparatorIndex + 1) === SPACE ? 2 : 1, value = line.slice(fieldSeparatorIndex + offset);
    processField(field, value, line);
  }
  function processField(field, value, line) {
    switch (field) {
      case "event":
        eventType = value || void 0;
        break;
      case "data":
        data = dataLines === 0 ? value : `${data}
${value}`, dataLines++;
        break;
      case "id":
        value.includes("\0") || (id = value);
        break;
      case "retry":
        /^\d+$/.test(value) ? onRetry(parseInt(value, 10)) : onError(
          new ParseError(`Invalid \`retry\` value: "${value}"`, {
            type: "invalid-retry",
            value,
            line
          })
        );
        break;
      default:
        onError(
          new ParseError(
            `Unknown field "${field.length > 20 ? `${field.slice(0, 20)}\u2026` : field}"`,
            { type: "unknown-field", field, value, line }
          )
        );
        break;
    }
  }
  function dispatchEvent() {
    dataLines > 0 && onEvent({
      id,
      event: eventType,
      data
    }), id = void 0, data = "", dataLines = 0, eventType = void 0;
  }
  function reset(options = {}) {
    if (options.consume && pendingFragments.length > 0) {
      const incompleteLine = pendingFragments.join("");
      parseLine(incompleteLine, 0, incompleteLine.length);
    }
    isFirstChunk = true, id = void 0, data = "", dataLines = 0, eventType = void 0, pendingFragments.length = 0, pendingFragmentsLength = 0, terminated = false;
  }
  return { feed, reset };
}
function isDataPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 100 && chunk.charCodeAt(i + 1) === 97 && chunk.charCodeAt(i + 2) === 116 && chunk.charCodeAt(i + 3) === 97 && chunk.charCodeAt(i + 4) === 58;
}
function isEventPrefix(chunk, i, firstCharCode) {
  return firstCharCode === 101 && chunk.charCodeAt(i + 1) === 118 && chunk.charCodeAt(i + 2) === 101 && chunk.charCodeAt(i + 3) === 110 && chunk.charCodeAt(i + 4) === 116 && chunk.charCodeAt(i + 5) === 58;
}

// src/wrapping/generation/outcome.ts
var news = channel();
function listenForReplies() {
  on("MESSAGE_RECEIVED", () => news.send("used"));
  on("IMPERSONATE_READY", () => news.send("used"));
  on("GENERATION_ENDED", () => news.send("ended"));
}
function followOutcome({ reply, signal, streamed }, quiet, callback) {
  let stopListening;
  let settled;
  const settle = (outcome) => {
    if (settled) return;
    settled = outcome;
    stopListening?.();
    signal?.removeEventListener("abort", onAbort);
    if (outcome === "failed") checkAfresh();
    const hadBegun = outcome === "stopped" && streamed && !!getContext().streamingProcessor?.result;
    callback(outcome, outcome === "answered" || hadBegun);
  };
  const isSettled = () => !!settled;
  const fail = () => settle(signal?.aborted ? "stopped" : "failed");
  const onAbort = () => queueMicrotask(
    () => settle(streamed && getContext().streamingProcessor?.isStopped ? "failed" : "stopped")
  );
  signal?.addEventListener("abort", onAbort);
  if (streamed) news.send("ended");
  async function overhear(response) {
    if (!response.ok) fail();
    if (isSettled()) return;
    if (!quiet) {
      stopListening = news.listen(
        (what) => signal?.aborted || settle(streamed || what === "used" ? "answered" : "failed")
      );
    }
    const body = await response.clone().text();
    if (streamed ? streamHoldsError(body) : fieldsOf(body)?.error) {
      if (settled === "answered") settled = void 0;
      fail();
    } else if (!streamed) settle(fieldsOf(body) ? "answered" : "failed");
  }
  reply.then(overhear).catch(fail);
}
function fieldsOf(json) {
  try {
    return Object(JSON.parse(json));
  } catch {
    return void 0;
  }
}
function streamHoldsError(body) {
  const events = body.trimStart().startsWith("{") ? [body] : [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  if (!events.length) parser.feed(`${body}

`);
  return events.map(fieldsOf).some((event) => event?.error || event?.detail || typeof event?.message === "string" && event.message);
}

// src/wrapping/generation/departures.ts
var requestLeft = channel();
var requestEnded = channel();
var MOST_WAITING = 4;
function followDepartures() {
  let waiting = [];
  let lastScan;
  listenForReplies();
  scanFinished.listen((scan) => lastScan = scan);
  promptBuilt.listen((generation, prompt) => {
    if (generation.kind !== "dry") waiting = [...waiting, { generation, prompt }].slice(-MOST_WAITING);
  });
  watchExit((api, body) => {
    const request = messagesIn(body);
    const texts = textsOf(request);
    const built = waiting.findLast((each) => isSentAsBuilt(each, texts)) ?? waiting.findLast((each) => isEditedRequestOf(each, api, body, texts));
    waiting = waiting.filter((each) => each !== built);
    const scan = built?.generation.scan ?? lastScan;
    const findEntry = entryFinder(scan ? [scan] : []);
    return {
      names: namesOf(built?.generation),
      // Wrapping may have been switched off since the lore was tagged.
      mayHoldOurTags: isWrapping() || !!scan?.wrapped,
      mend: (text) => exposeSpeaker(mendPairs(stripEncoded(text), findEntry), speakersOf(text, body)),
      left(departure) {
        if (!built) return;
        requestLeft.send(built.generation, request, departure);
        followOutcome(
          departure,
          built.generation.type === "quiet",
          (...end) => requestEnded.send(departure, ...end)
        );
      }
    };
  });
}
function messagesIn({ messages, prompt, input, assistant_prefill: prefill }) {
  const last = prefill ? [{ role: "assistant", content: prefill }] : [];
  return [...messagesOf(messages ?? prompt ?? input), ...messagesOf(last)];
}
function speakersOf(text, body) {
  if (!text.startsWith("<lorebook ") || !Array.isArray(body.messages)) return [];
  const name = body.messages.find((message) => message?.content === text)?.name;
  if (!name && body.custom_prompt_post_processing !== "single") return [];
  return [name, body.char_name, body.user_name, body.group_names].flat().filter((each) => typeof each === "string");
}
var isSentAsBuilt = ({ prompt }, request) => prompt.length > 0 && prompt.every((text, index) => text === request[index]);
function isEditedRequestOf({ generation, prompt }, api, body, request) {
  if (api === "chat" && generation.kind === "real" && body.type === generation.type) return true;
  const linesOf = (texts) => texts.flatMap((text) => text.split("\n")).filter(Boolean);
  const built = linesOf(prompt);
  const sent = new Set(linesOf(request));
  const sameKind = api !== "chat" || (body.type ?? "normal") === generation.type;
  return sameKind && built.filter((line) => sent.has(line)).length > built.length / 2;
}
function namesOf(generation) {
  const context = getContext();
  const names = { character: chatOwner(context)?.name, chat: context.chatId };
  if (!generation) return names;
  const { type, kind } = generation;
  const message = kind === "real" ? messageWrittenBy(type, context) : void 0;
  return { ...names, type, speaker: speakerOf(type, context), message };
}

// src/wrapping/generation/continues.ts
var MOST_WAITING2 = 2e3;
var replyContinued = channel();
function takeContinues() {
  const waiting = localStorage.getItem(storageName("continues"));
  localStorage.removeItem(storageName("continues"));
  return JSON.parse(waiting ?? "[]");
}
function noteContinues() {
  let continued;
  function noteStamp() {
    const [from, to] = [continued?.stamp, stampOf(continued?.reply)];
    if (!continued || !from || !to || from === to) return;
    continued.stamp = to;
    const waiting = [...takeContinues(), [from, to]].slice(-MOST_WAITING2);
    localStorage.setItem(storageName("continues"), JSON.stringify(waiting));
    replyContinued.send();
  }
  requestLeft.listen(({ type }) => {
    const reply = getContext().chat.at(-1);
    if (type !== "quiet") continued = type === "continue" ? { reply, stamp: stampOf(reply) } : void 0;
  });
  before("MESSAGE_RECEIVED", (_index, type) => /^(continue|append)/.test(type) && noteStamp());
  requestEnded.listen(({ streamed }, outcome) => streamed && outcome === "failed" && noteStamp());
}

// src/wrapping/unsaved/tag-visibility.ts
var TagVisibility = class {
  constructor(generations2) {
    this.generations = generations2;
  }
  generations;
  buildIsRunning = false;
  scanIsRunning = false;
  commandsRunning = 0;
  /** The note and depth entries. No macro reads these. */
  get inPrompts() {
    return this.generations.building.some(({ scan, abandoned }) => scan?.wrapped && !abandoned);
  }
  /** `{{outlet}}` works in any text, so outlets show tags only while nothing but a build can be reading. */
  get inOutlets() {
    const othersMayRead = this.scanIsRunning || this.commandsRunning > 0 || this.generations.scanning.some(({ overtaken }) => !overtaken);
    return this.inPrompts && this.buildIsRunning && !othersMayRead;
  }
  /** A build that fails says nothing, so each one counts as running only from a sign of life to its next wait. */
  buildResumed() {
    this.buildIsRunning = true;
  }
  buildPaused() {
    this.buildIsRunning = false;
  }
  scanBegan() {
    this.scanIsRunning = true;
  }
  scanEnded() {
    this.scanIsRunning = false;
  }
  duringCommand(runMacros) {
    this.commandsRunning++;
    try {
      return runMacros();
    } finally {
      this.commandsRunning--;
    }
  }
};

// src/wrapping/unsaved/stored-prompts.ts
var guarded = /* @__PURE__ */ new WeakMap();
function peekAtStoredPrompts({ extensionPrompts }) {
  return Object.entries(extensionPrompts).flatMap(([key, prompt]) => {
    if (!prompt) return [];
    const { scan, text } = guarded.get(prompt)?.() ?? { scan: prompt.scan, text: same(prompt.value) };
    return [{ key, scan, text, position: prompt.position, depth: prompt.depth }];
  });
}
var strippedLater = (text) => lazily(() => strip(text));
var same = (text) => () => text;
var lorePrompts = () => Object.entries(getContext().extensionPrompts).filter(
  (pair) => !!pair[1] && holdsLore(pair[0])
);
function guardStoredPrompts(visibility) {
  for (const [key, prompt] of lorePrompts()) {
    if (!guarded.has(prompt) && mayHoldTags(prompt.value)) guard(key, prompt, visibility);
  }
}
function releaseStoredPrompts() {
  for (const [, prompt] of lorePrompts()) {
    const peeked = guarded.get(prompt)?.();
    if (!peeked) continue;
    const plain2 = { scan: peeked.scan, value: peeked.text() };
    Object.defineProperties(prompt, Object.getOwnPropertyDescriptors(plain2));
  }
}
function guard(key, prompt, visibility) {
  let { value: tagged, scan: scanned } = prompt;
  let bare2 = strippedLater(tagged);
  let scanReadsNext = false;
  guarded.set(prompt, () => ({ scan: scanned, text: bare2 }));
  Object.defineProperties(prompt, {
    // `checkWorldInfo` begins by reading `scan` on every stored prompt and then, if it is set, `value`.
    scan: {
      get() {
        visibility.scanBegan();
        scanReadsNext = scanned;
        queueMicrotask(() => scanReadsNext = false);
        return scanned;
      },
      set: (value) => scanned = value
    },
    value: {
      get() {
        const visible = !scanReadsNext && (isOutlet(key) ? visibility.inOutlets : visibility.inPrompts);
        scanReadsNext = false;
        return visible ? tagged : bare2();
      },
      set(value) {
        tagged = value;
        bare2 = strippedLater(value);
      }
    }
  });
}

// src/lore/needles.ts
var pairOf = (first, second) => (first << 7 ^ second) & 65535;
var Needles = class {
  root = { edge: "" };
  /** Most places in a text begin no needle, and their first two characters show it. */
  beginnings = new Uint8Array(65536);
  constructor(needles) {
    for (const needle of needles) if (needle) this.add(needle);
  }
  /** Where each needle that the text holds begins, in order. */
  findIn(text) {
    const found = /* @__PURE__ */ new Map();
    const { beginnings } = this;
    const last = text.length - 1;
    if (last < 0) return found;
    for (let start = 0, code = text.charCodeAt(0); start < last; start++) {
      const following = text.charCodeAt(start + 1);
      if (beginnings[pairOf(code, following)]) this.findAt(text, start, found);
      code = following;
    }
    this.findAt(text, last, found);
    return found;
  }
  findAt(text, start, found) {
    let branch = this.root;
    for (let at = start; at < text.length; at += branch.edge.length) {
      const next = branch.next?.get(text.charCodeAt(at));
      if (!next || !text.startsWith(next.edge, at)) return;
      if (next.needle) append(found, next.needle, start);
      branch = next;
    }
  }
  add(needle) {
    if (needle.length > 1) this.beginnings[pairOf(needle.charCodeAt(0), needle.charCodeAt(1))] = 1;
    else this.beginnings.fill(1);
    let branch = this.root;
    for (let at = 0; at < needle.length; at += branch.edge.length) {
      const next = branch.next ??= /* @__PURE__ */ new Map();
      branch = next.get(needle.charCodeAt(at)) ?? { edge: needle.slice(at) };
      if (!needle.startsWith(branch.edge, at)) branch = fork(branch, needle.slice(at));
      next.set(needle.charCodeAt(at), branch);
    }
    branch.needle = needle;
  }
};
function fork(branch, text) {
  const shared = sharedLength(branch.edge, text);
  const rest = { ...branch, edge: branch.edge.slice(shared) };
  return { edge: text.slice(0, shared), next: /* @__PURE__ */ new Map([[rest.edge.charCodeAt(0), rest]]) };
}
function sharedLength(one, other) {
  if (one === other) return one.length;
  let length = 0;
  while (one.charCodeAt(length) === other.charCodeAt(length)) length++;
  return length;
}
function append(groups, key, item) {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export {
  version,
  lazily,
  onceForEach,
  locale,
  inEnglish,
  translate,
  t,
  sentences,
  figure,
  element,
  onPress,
  button,
  link,
  fold,
  keepingFocus,
  asFileName,
  getContext,
  currentGroup,
  currentCharacter,
  fileOf,
  charactersInChat,
  speakersIn,
  chatOwner,
  isChatOpen,
  chatKey,
  keyOfChat,
  readChatKey,
  speakerOf,
  messageWrittenBy,
  postToTavern,
  storageName,
  stampOf,
  around,
  removal,
  onRemoval,
  undoEverything,
  warn,
  warnUntilPressed,
  tell,
  warnOfError,
  safely,
  messageOfError,
  on,
  before,
  after,
  interceptEvents,
  addToExtensionsPanel,
  addToWandMenu,
  messagesOnScreen,
  onMessagesDrawn,
  showPopup,
  returnFocusTo,
  askFirst,
  downloadJson,
  addSlashCommand,
  scrollToMessage,
  commandWasTyped,
  onReturnToPage,
  copyButton,
  channel,
  settingsChanged,
  readSettings,
  adoptSettings,
  saveSettings,
  removeSettings,
  isWrapping,
  isInspecting,
  setWrapping,
  unescapeValue,
  wrap,
  nameFor,
  POSITIONS,
  ROLES,
  isExample,
  isInNote,
  keyOf,
  refOf,
  identityOf,
  isSameEntry,
  describe,
  hostKeyOf,
  isConstant,
  NOTE,
  QUIET,
  CHARACTER_NOTE,
  isAtDepth,
  isCharacterNote,
  isOutlet,
  holdsLore,
  AFTER_STORY,
  IN_CHAT,
  BEFORE_STORY,
  healthChanged,
  currentTrouble,
  giveUp,
  splitExample,
  hasSpeaker,
  plainSource,
  mayHoldTags,
  ATTRIBUTE,
  isOtherOpening,
  findTags,
  strip,
  textsAround,
  mapJsonStrings,
  guessesTokens,
  onTokensCounted,
  countTokens,
  messageFrame,
  countAsScanDoes,
  promptSize,
  replyRoom,
  parseAddress,
  workingUrlOf,
  greetingAnswered,
  knownOf,
  doubtAnswers,
  currentAddress,
  isGreeted,
  checkCurrentDestination,
  leadsToModel,
  currentDestination,
  followDestination,
  leaveTagsUncounted,
  passDecided,
  passSettled,
  scanFinished,
  scanOf,
  followingScans,
  followScans,
  entryFinder,
  textsOf,
  generations,
  loreStored,
  promptBuilt,
  followGenerations,
  parse,
  requestLeft,
  requestEnded,
  followDepartures,
  replyContinued,
  takeContinues,
  noteContinues,
  TagVisibility,
  peekAtStoredPrompts,
  guardStoredPrompts,
  releaseStoredPrompts,
  Needles,
  sharedLength,
  append
};

/*! eventsource-parser

MIT License

Copyright (c) 2026 Espen Hovlandsdal <espen@hovlandsdal.com>

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/

/*! monkey-around

ISC License

Copyright (c) PJ Eby

Permission to use, copy, modify, and/or distribute this software for any
purpose with or without fee is hereby granted, provided that the above
copyright notice and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY AND
FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM
LOSS OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR
OTHER TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR
PERFORMANCE OF THIS SOFTWARE.
*/
