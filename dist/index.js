// src/host/tavern/context.ts
var getContext = () => SillyTavern.getContext();
var translator;
var t = (strings2, ...values) => (translator ??= getContext()).t(strings2, ...values);
function currentGroup({ groups, groupId }) {
  return groupId ? groups.find((group) => group.id === groupId) : void 0;
}
function charactersInChat(context) {
  const { characters, characterId } = context;
  const members = currentGroup(context)?.members;
  if (members) return characters.filter(({ avatar }) => members.includes(avatar));
  const character = characters[Number(characterId)];
  return character ? [character] : [];
}
function speakersIn(context) {
  const members = context.groupId ? charactersInChat(context).map(({ name: name2 }) => name2) : [];
  return [context.name1, context.name2, ...members, "{{user}}", "{{char}}"];
}

// src/host/connection/destination.ts
import * as kobold from "/scripts/kai-settings.js";

// src/host/connection/addresses.ts
function parseAddress(address) {
  const typed = address.trim();
  try {
    const url = new URL(typed.includes("://") ? typed : `http://${typed}`);
    return /^https?:$/.test(url.protocol) ? url : void 0;
  } catch {
    return void 0;
  }
}
var PRIVATE_HOSTS = [
  /^(127|10)\.\d+\.\d+\.\d+$/,
  /^(192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.\d+\.\d+$/,
  // The shared range, which private VPNs use.
  /^0\.0\.0\.0$/,
  /^\[(::1|f[cd][\da-f]{2}:.*)\]$/,
  /^[\w-]+$/,
  // "localhost", or a machine or container known by one word.
  /\.(localhost|local|internal|lan|home\.arpa)$/
];
function isPrivate({ hostname }) {
  return PRIVATE_HOSTS.some((pattern) => pattern.test(hostname));
}
function isUnder(url, base) {
  const comparable = ({ origin, pathname }) => `${origin.replace(/\/\/localhost(?=:|$)/, "//127.0.0.1")}${pathname.replace(/(\/v1)?\/*$/, "")}/`;
  return comparable(url).startsWith(comparable(base));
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

// src/host/tavern/warnings.ts
var shown = /* @__PURE__ */ new Set();
function warn(topic, message) {
  console.warn(`[Lorebook Wrapper] ${message}`);
  if (!shown.has(topic)) toastr.warning(message, "Lorebook Wrapper", { escapeHtml: true, timeOut: 15e3 });
  shown.add(topic);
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

// src/host/tavern/events.ts
var hooks = /* @__PURE__ */ new Map();
var register = (when) => (event, hook, signal) => {
  const name2 = getContext().eventTypes[event];
  if (!name2) return;
  const known = hooks.get(name2) ?? { before: /* @__PURE__ */ new Set(), after: /* @__PURE__ */ new Set() };
  hooks.set(name2, known);
  known[when].add(hook);
  signal.addEventListener("abort", () => known[when].delete(hook));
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
function interceptEvents(signal) {
  const { eventSource, eventTypes } = getContext();
  let ours;
  let undo;
  function stayOutermost() {
    if (eventSource.emit === ours) return;
    undo?.();
    undo = around(eventSource, {
      emit: (next) => function(event, ...args) {
        const known = hooks.get(event);
        if (!known) return next.call(this, event, ...args);
        const emit = async () => {
          if (known.before.size) await run(known.before, args);
          await next.call(this, event, ...args);
          await run(known.after, args);
        };
        return emit();
      }
    });
    ours = eventSource.emit;
  }
  stayOutermost();
  const scanBegins = eventTypes.WORLDINFO_ENTRIES_LOADED ?? "";
  eventSource.on(scanBegins, stayOutermost);
  signal.addEventListener("abort", () => {
    eventSource.removeListener(scanBegins, stayOutermost);
    undo?.();
  });
}

// src/handshake/greeting.ts
var GREETING_BASE = "/.lorebook-wrapper";
function readGreeting(answer) {
  const ours = answer?.lorebook_wrapper;
  if (typeof ours?.strips_tags !== "boolean") return void 0;
  return { stripsTags: ours.strips_tags, takesSpeaker: ours.takes_speaker === true };
}

// src/host/tavern/channel.ts
function channel() {
  const listeners = /* @__PURE__ */ new Set();
  return {
    listen(listener, signal) {
      listeners.add(listener);
      signal.addEventListener("abort", () => listeners.delete(listener));
    },
    send(...args) {
      for (const listener of listeners) safely(() => listener(...args));
    }
  };
}

// src/host/connection/greetings.ts
var PATIENCE_MS = 1e3;
var GIVE_UP_MS = 1e4;
var greetingAnswered = channel();
var answers = /* @__PURE__ */ new Map();
var underWay = /* @__PURE__ */ new Map();
function greetingFrom(origin) {
  const answer = answers.get(origin);
  return typeof answer === "object" ? answer : void 0;
}
function greet(origin) {
  if (answers.get(origin) === "stranger") return Promise.resolve();
  let waited = underWay.get(origin);
  if (!waited) {
    const answered = ask(origin).then((answer) => {
      underWay.delete(origin);
      answers.set(origin, answer);
      greetingAnswered.send();
    });
    waited = Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    underWay.set(origin, waited);
  }
  return waited;
}
function forgetStrangers() {
  for (const [origin, answer] of answers) if (answer === "stranger") answers.delete(origin);
}
async function ask(origin) {
  try {
    const response = await fetch("/api/backends/chat-completions/status", {
      method: "POST",
      headers: getContext().getRequestHeaders(),
      body: JSON.stringify({
        chat_completion_source: "openai",
        reverse_proxy: origin + GREETING_BASE,
        proxy_password: ""
      }),
      signal: AbortSignal.timeout(GIVE_UP_MS)
    });
    const answer = await response.json();
    return readGreeting(answer) ?? (answer.error === true && !answer.data ? "unreachable" : "stranger");
  } catch {
    return "unreachable";
  }
}

// src/host/tavern/settings.ts
var DEFAULTS = {
  wrap_lorebook_entries: false,
  add_book_and_position: false,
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
function repairSettings(changes = {}) {
  const { extensionSettings } = getContext();
  const stored = isRecord(extensionSettings.lorebook_wrapper) ? extensionSettings.lorebook_wrapper : {};
  extensionSettings.lorebook_wrapper = Object.assign(stored, readSettings(), changes);
}
function saveSettings(changes) {
  repairSettings(changes);
  getContext().saveSettingsDebounced();
  settingsChanged.send();
}
function removeSettings() {
  const context = getContext();
  delete context.extensionSettings.lorebook_wrapper;
  context.saveSettingsDebounced();
}
var isWrapping = () => readSettings().wrap_lorebook_entries;
function setWrapping(on) {
  saveSettings({ wrap_lorebook_entries: on });
  return on;
}

// src/host/connection/destination.ts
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
function currentAddress(context) {
  if (context.mainApi === "textgenerationwebui") return context.getTextGenServer();
  if (context.mainApi === "kobold") return kobold.kai_settings?.api_server ?? "";
  if (context.mainApi !== "openai") return "";
  const { chat_completion_source: source, custom_url, reverse_proxy } = context.chatCompletionSettings;
  if (source === "custom") return custom_url;
  return REVERSE_PROXY_SOURCES.has(source) ? reverse_proxy : "";
}
function lookUp(address, context) {
  const settings = readSettings(context);
  const url = parseAddress(address);
  if (!url || !settings.wrap_lorebook_entries) return void 0;
  const own = parseAddress(settings.own_proxy_address);
  const declared = !!own && isUnder(url, own);
  return declared || isPrivate(url) ? { origin: url.origin, declared } : void 0;
}
function destinationAt(address, context = getContext()) {
  const place = lookUp(address, context);
  const greeting = place && greetingFrom(place.origin);
  return { stripsTags: greeting?.stripsTags ?? place?.declared ?? false, greeted: !!greeting };
}
function currentDestination(context = getContext()) {
  return destinationAt(currentAddress(context), context);
}
async function greetAt(address) {
  const place = lookUp(address, getContext());
  if (place) await greet(place.origin);
}
var greetCurrent = () => greetAt(currentAddress(getContext()));
function followDestination(signal) {
  const refresh = () => void greetCurrent();
  const onClick = ({ target }) => {
    if (!(target instanceof Element) || !target.closest(".api_button")) return;
    forgetStrangers();
    setTimeout(refresh);
  };
  after("GENERATION_AFTER_COMMANDS", greetCurrent, signal);
  before("ONLINE_STATUS_CHANGED", refresh, signal);
  before("CONNECTION_PROFILE_LOADED", refresh, signal);
  before("CHATCOMPLETION_SOURCE_CHANGED", refresh, signal);
  before("MAIN_API_CHANGED", refresh, signal);
  settingsChanged.listen(refresh, signal);
  document.addEventListener("click", onClick, { capture: true, signal });
}

// src/host/tavern/prompt-keys.ts
var NOTE = "2_floating_prompt";
var PERSONA = "PERSONA_DESCRIPTION";
var isAtDepth = (key) => key.startsWith("customDepthWI");
var isOutlet = (key) => key.startsWith("customWIOutlet_");
var holdsLore = (key) => key === NOTE || key === "__STORY_STRING__" || isAtDepth(key) || isOutlet(key);
function storedTexts({ extensionPrompts }, pick) {
  return Object.entries(extensionPrompts).flatMap(
    ([key, prompt]) => prompt && pick(key) ? [prompt.value] : []
  );
}

// src/host/tavern/patches.ts
function shadow(target, key, descriptor) {
  const original = Object.getOwnPropertyDescriptor(target, key);
  Object.defineProperty(target, key, { configurable: true, ...descriptor });
  return () => {
    if (original) Object.defineProperty(target, key, original);
    else Reflect.deleteProperty(target, key);
  };
}

// src/host/generation/lore-stored.ts
function onLoreStored(callback, signal) {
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
  before("WORLDINFO_ENTRIES_LOADED", renew, signal);
  signal.addEventListener("abort", () => undo?.());
}

// src/host/generation/prompt-texts.ts
function textsOf(prompt) {
  if (typeof prompt === "string") return [prompt];
  if (Array.isArray(prompt)) return prompt.flatMap(textsOf);
  if (typeof prompt !== "object" || prompt === null) return [];
  const { content, text } = prompt;
  return textsOf(content ?? text);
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
var keyOf = ({ world, uid }) => `${world}
${uid}`;

// src/host/scan/builder.ts
import * as regex from "/scripts/extensions/regex/engine.js";
import * as worldInfo from "/scripts/world-info.js";

// src/tags/escapes.ts
var ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
var CHARACTER_OF = new Map(Object.entries(ENTITIES));
var ENTITY_OF = new Map([...CHARACTER_OF].map(([name2, character]) => [character, `&${name2};`]));
var LAST_CODE_POINT = 1114111;
function escapeValue(value) {
  return value.replace(/[&<>"'{}\r\n]/g, (found) => ENTITY_OF.get(found) ?? `&#${found.charCodeAt(0)};`);
}
function unescapeValue(value) {
  return value.replace(/&(#\d+|#[xX][\da-fA-F]+|[a-z]+);/g, (reference, name2) => {
    if (!name2.startsWith("#")) return CHARACTER_OF.get(name2) ?? reference;
    const codePoint = Number(`0${name2.slice(1)}`);
    return codePoint <= LAST_CODE_POINT ? String.fromCodePoint(codePoint) : reference;
  });
}
function guardLookalikes(content) {
  if (!content.includes("lorebook")) return content;
  return content.replace(
    /(?:<|&(?:amp;)*lt;)(?=\/?lorebook)/g,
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
  const start2 = content.length - content.trimStart().length;
  const pair = `${opening}${guardLookalikes(core)}
</lorebook>`;
  return content.slice(0, start2) + pair + content.slice(start2 + core.length);
}
function openingTag(attributes) {
  const { name: name2, uid } = attributes;
  if (typeof uid !== "string" && typeof uid !== "number") {
    throw new TypeError("wrap: the uid must be a string or a number");
  }
  let tag = `<lorebook name="${escapeValue(nameFor(name2))}" uid="${escapeValue(String(uid))}"`;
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

// src/host/scan/entries.ts
var AT_DEPTH = POSITIONS.indexOf("depth");
var DEFAULT_DEPTH = 4;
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

// src/host/scan/health.ts
var healthChanged = channel();
var trouble;
var switchedOff = false;
var currentTrouble = () => trouble;
var isSwitchedOff = () => switchedOff;
function setTrouble(message, topic = "standing aside") {
  if (switchedOff || message === trouble) return;
  trouble = message;
  if (message) warn(topic, message);
  healthChanged.send();
}
function standAside(cause) {
  setTrouble(t`Lore goes out unchanged, without tags: ${cause}. Look for an update of Lorebook Wrapper.`);
}
function switchOff(cause) {
  setTrouble(
    t`Switched off until the page is reloaded: ${cause}. One request may have been affected.`,
    "off"
  );
  switchedOff = true;
}
function allIsWell() {
  setTrouble(void 0);
}

// src/host/scan/substitutes.ts
var Substitutes = class {
  constructor(rewriter) {
    this.rewriter = rewriter;
  }
  rewriter;
  /** That first sign, in words for the user. */
  surprise;
  texts = /* @__PURE__ */ new Map();
  scriptsHaveRun = false;
  retired = false;
  /** How many entries the builder has been given rewritten text for. */
  get served() {
    return this.texts.size;
  }
  /**
   * A proxy is twenty times cheaper to make than a copy, but `structuredClone` throws on one, and it can't
   * differ from a frozen entry. So it is for a builder that has been seen to behave.
   */
  for(entry, builderIsProven2) {
    if (builderIsProven2 && Object.isExtensible(entry)) return new Proxy(entry, this.traps);
    const substitute = Object.defineProperty({}, "lorebookWrapperSubstitute", {
      enumerable: true,
      get: () => this.copied()
    });
    return Object.defineProperty(Object.assign(substitute, entry), "content", {
      enumerable: true,
      get: () => this.read(entry),
      set: (text) => this.write(entry, text)
    });
  }
  traps = {
    get: (entry, key) => key === "content" ? this.read(entry) : entry[key]
  };
  /** Answers a read of the placement: is this call of `getRegexedString` one that we have made already? */
  skipsScripts() {
    const skip = this.scriptsHaveRun;
    this.scriptsHaveRun = false;
    if (!skip) this.outOfStep();
    return skip;
  }
  retire() {
    if (this.scriptsHaveRun) this.outOfStep();
    this.retired = true;
  }
  read(entry) {
    let text = this.texts.get(entry);
    if (this.scriptsHaveRun && !text) this.outOfStep();
    this.scriptsHaveRun = false;
    if (this.retired || this.surprise) return entry.content;
    if (!text) {
      const bare = this.rewriter.runScripts(entry);
      text = { bare, rewritten: this.rewriter.rewrite(entry, bare) };
      this.texts.set(entry, text);
    }
    this.scriptsHaveRun = true;
    return text.rewritten;
  }
  write(entry, text) {
    const known = this.texts.get(entry);
    entry.content = known && text === known.rewritten ? known.bare : text;
    this.outOfStep();
  }
  outOfStep() {
    this.surprise ??= t`SillyTavern runs regex scripts at another point than expected`;
  }
  copied() {
    this.surprise ??= t`SillyTavern copies the entries before it joins them`;
  }
};

// src/host/scan/builder.ts
var closeCurrent;
var builderIsProven = false;
function awaitBuilder(pass, begin) {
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
      standAside(t`SillyTavern did not read the scan's result when expected`);
    });
  } catch {
    standAside(t`the scan's result is locked against changes`);
  }
}
function isLast({ state }) {
  const limit = worldInfo.world_info_max_recursion_steps;
  return !state.next || !!limit && limit <= state.loopCount;
}
function stepIn(pass, begin) {
  closeCurrent?.();
  if (isSwitchedOff()) return;
  const { getRegexedString, regex_placement: placements } = regex;
  const placement = placements?.WORLD_INFO;
  if (!getRegexedString || !placements || placement === void 0) {
    return standAside(t`SillyTavern's regex engine has changed`);
  }
  const activated = pass.activated.entries;
  const undos = [];
  let build;
  let scriptThrew = false;
  const runScripts = (entry) => {
    const depth = entry.position === AT_DEPTH ? entry.depth ?? DEFAULT_DEPTH : null;
    try {
      return getRegexedString(entry.content, placement, { depth, isMarkdown: false, isPrompt: true });
    } catch (error) {
      scriptThrew = true;
      throw error;
    }
  };
  const substitutes = new Substitutes({
    runScripts,
    rewrite: (entry, text) => build?.rewrite(entry, text) ?? text
  });
  const values = () => {
    undos.pop()?.();
    build = safely(begin);
    return Array.from(activated.values(), (entry) => substitutes.for(entry, builderIsProven)).values();
  };
  const close = () => {
    if (closeCurrent !== close) return;
    closeCurrent = void 0;
    for (const undo of undos) undo();
    substitutes.retire();
    if (!scriptThrew && (build ?? isLast(pass)))
      conclude(build, substitutes, new Set(activated.values()).size);
  };
  closeCurrent = close;
  queueMicrotask(() => safely(close));
  try {
    undos.push(
      shadow(placements, "WORLD_INFO", { get: () => substitutes.skipsScripts() ? void 0 : placement })
    );
    undos.push(shadow(activated, "values", { value: values }));
  } catch {
    substitutes.surprise = t`the regex engine or the scan is locked against changes`;
  }
}
function conclude(build, { surprise, served }, entries) {
  if (build && !surprise && served === entries) {
    builderIsProven ||= served > 1;
    allIsWell();
    return build.finish();
  }
  const cause = surprise ?? t`SillyTavern did not join the entries when expected`;
  if (served) switchOff(cause);
  else standAside(cause);
}

// src/tags/examples.ts
var labelAt = (text, at, speakers) => speakers.map((name2) => `${name2}:`).find((label) => text.startsWith(label, at));
function splitExample(example, speakers) {
  const turns = [];
  let current = { mark: "", spoken: false, from: 0 };
  const beginTurn = (at, mark, spoken) => {
    turns.push({ mark: current.mark, spoken: current.spoken, text: example.slice(current.from, at) });
    current = { mark, spoken, from: at + mark.length };
  };
  for (const { 0: lead, 1: start2, index } of example.matchAll(/(<START>)\s*|^\s*|\n\r*/gi)) {
    if (index < current.from) continue;
    if (start2) beginTurn(index, start2, false);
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

// src/tags/scanner.ts
var plainSource = (text) => ({
  indexOf: (bracket, from) => text.indexOf(bracket, from),
  read: (start2, end) => text.slice(start2, end),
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
  const ours = [];
  const open = [];
  for (let next = source.indexOf("<", 0), end = 0; next !== -1; ) {
    const start2 = next;
    next = source.indexOf("<", start2 + 1);
    if (end <= start2) end = source.indexOf(">", start2) + 1;
    if (!end) break;
    if (next !== -1 && next < end) continue;
    const found = source.read(start2, end);
    if (found === "</lorebook>") {
      if (typeof open.pop() !== "object") continue;
      ours.push({ start: Math.max(start2 - source.newlineBefore(start2), ours.at(-1)?.end ?? 0), end });
    } else if (isOurs(found)) {
      const tag = { start: start2, end: end + source.newlineAfter(end), opening: found };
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
    (start2, end, inside) => inside ? unguardLookalikes(text.slice(start2, end)) : text.slice(start2, end)
  );
}

// src/host/connection/uncounted-tags.ts
var UNCOUNTED = "no";
var MARK = ` counted="${UNCOUNTED}">`;
var MARK_IN_JSON = JSON.stringify(MARK).slice(1, -1);
function leaveTagsUncounted(signal) {
  const bare = (_key, value) => typeof value === "string" && value.includes(MARK) ? strip(value) : value;
  jQuery.ajaxPrefilter((options) => {
    if (signal.aborted || !options.url?.startsWith("/api/tokenizers/")) return;
    const { data } = options;
    if (typeof data !== "string" || !data.includes(MARK_IN_JSON)) return;
    options.data = safely(() => JSON.stringify(JSON.parse(data, bare))) ?? data;
  });
}

// src/host/scan/tagging.ts
function taggerFor(context) {
  const settings = readSettings(context);
  if (!settings.wrap_lorebook_entries) return void 0;
  const speakers = speakersIn(context);
  const counted = currentDestination(context).stripsTags ? UNCOUNTED : void 0;
  return ({ name: name2, uid, world, position, content }) => {
    const attributes = settings.add_book_and_position ? { name: name2, uid, world, position, counted } : { name: name2, uid, counted };
    const tagged = isExample(position) ? wrapExample(content, attributes, speakers) : wrap(content, attributes);
    if (content.includes("lorebook") && strip(tagged) !== content) {
      throw new Error(`the tags of entry ${uid} would not come off cleanly`);
    }
    return tagged;
  };
}

// src/host/scan/scans.ts
var scanFinished = channel();
var fatesOf = /* @__PURE__ */ new WeakMap();
var asEmitted = /* @__PURE__ */ new WeakMap();
var scanByFirstEntry = /* @__PURE__ */ new WeakMap();
function scanOf(entries) {
  for (const entry of entries) if (scanByFirstEntry.has(entry)) return scanByFirstEntry.get(entry);
  return void 0;
}
function followScans(signal) {
  if (!getContext().eventTypes.WORLDINFO_SCAN_DONE) {
    return standAside(t`this SillyTavern lacks the event WORLDINFO_SCAN_DONE, which came with 1.16.0`);
  }
  before("WORLDINFO_SCAN_DONE", noteHostChoices, signal);
  after("WORLDINFO_SCAN_DONE", armBuilder, signal);
}
function isReadable(pass) {
  const lists = Array.isArray(pass?.new?.all) && Array.isArray(pass.new.successful);
  return lists && pass.activated?.entries instanceof Map && !!pass.budget && !!pass.state;
}
function noteHostChoices(pass) {
  if (!isReadable(pass)) return;
  const fates = fatesOf.get(pass.activated.entries) ?? /* @__PURE__ */ new Map();
  fatesOf.set(pass.activated.entries, fates);
  asEmitted.set(pass, { new: { ...pass.new }, activated: { ...pass.activated }, fates });
  const rolled = new Set(pass.new.successful);
  const activated = new Set(pass.activated.entries.values());
  for (const entry of pass.new.all) {
    if (activated.has(entry)) fates.set(entry, "removed-by-extension");
    else if (!rolled.has(entry)) fates.set(entry, "probability");
    else fates.set(entry, pass.budget.overflowed ? "budget" : "unknown");
  }
}
function armBuilder(payload) {
  const emitted = asEmitted.get(payload);
  asEmitted.delete(payload);
  if (!emitted) return standAside(t`SillyTavern reports its scans in a new form`);
  const { fates, ...pass } = { ...payload, ...emitted };
  for (const entry of pass.activated.entries.values()) fates.set(entry, "removed-by-extension");
  for (const entry of pass.new.all) if (!fates.has(entry)) fates.set(entry, "unknown");
  awaitBuilder(pass, () => recordBuild(pass, fates));
}
function recordBuild(pass, fates) {
  const context = getContext();
  const note = context.extensionPrompts[NOTE];
  const tag = taggerFor(context);
  const built = [];
  return {
    rewrite(entry, text) {
      fates.delete(entry);
      const tagged = safely(() => {
        const described = describe(entry, text);
        if (!text.trim())
          described.emptiedBy = describe(entry, entry.content).content.trim() ? "regex" : "macros";
        built.push(described);
        return tag?.(described);
      });
      return tagged ?? text;
    },
    finish() {
      fatesOf.delete(pass.activated.entries);
      const scan = { built, lost: losses(fates, built), budget: pass.budget.current, wrapped: !!tag, note };
      const [first] = pass.activated.entries.values();
      if (first) scanByFirstEntry.set(first, scan);
      scanFinished.send(scan);
    }
  };
}
function losses(fates, built) {
  if (!fates.size) return [];
  const lost = /* @__PURE__ */ new Map();
  for (const [original, reason] of fates) {
    const entry = describe(original, original.content);
    lost.set(keyOf(entry), { entry, reason });
  }
  for (const entry of built) lost.delete(keyOf(entry));
  return [...lost.values()];
}

// src/host/generation/generations.ts
var loreStored = channel();
var promptBuilt = channel();
var waiting = [];
var building = [];
var anyWaiting = () => waiting.length > 0;
var anyBuildingWithTags = () => building.some(({ scan }) => scan?.wrapped);
function followGenerations(signal) {
  let latest;
  let loreWasEverStored = false;
  before("GENERATION_AFTER_COMMANDS", start, signal);
  before("WORLDINFO_ENTRIES_LOADED", () => latest = void 0, signal);
  scanFinished.listen((scan) => latest = { scan, announced: false }, signal);
  after(
    "WORLD_INFO_ACTIVATED",
    (entries) => {
      const scan = Array.isArray(entries) ? scanOf(entries) : void 0;
      if (scan) latest = { scan, announced: true };
    },
    signal
  );
  onLoreStored(() => {
    loreWasEverStored = true;
    takeLore(latest?.scan, latest?.announced ?? false);
    latest = void 0;
  }, signal);
  before("GENERATE_AFTER_COMBINE_PROMPTS", ({ prompt, dryRun }) => keepDraft(prompt, dryRun), signal);
  before("CHAT_COMPLETION_PROMPT_READY", ({ chat, dryRun }) => keepDraft(chat, dryRun), signal);
  after(
    "GENERATE_AFTER_DATA",
    (data, dry) => {
      if (!loreWasEverStored && latest && anyWaiting()) {
        warn(
          "order",
          t`This SillyTavern builds prompts in a new order, so some tags and all reports are missing.`
        );
      }
      finish(textsOf(data.prompt ?? data.input), !!dry);
    },
    signal
  );
  before("CHAT_CHANGED", () => [waiting, building] = [[], []], signal);
}
function start(type, options, dry) {
  if (!dry && getContext().onlineStatus === "no_connection") return;
  const kind = dry ? "dry" : type === "quiet" ? "quiet" : "real";
  for (const other of building) other.overlapped = true;
  waiting = waiting.filter((other) => other.kind !== kind);
  waiting.push({ kind, type: type ?? "normal", options: options ?? {}, overlapped: false });
}
function takeLore(scan, announced) {
  const fits = ({ kind }) => !scan?.built.length || announced === (kind !== "dry");
  const generation = waiting.findLast(fits) ?? {
    kind: announced ? "quiet" : "dry",
    type: "normal",
    options: {},
    overlapped: false
  };
  waiting = without(generation, waiting);
  for (const other of building) other.overlapped = true;
  generation.scan = scan;
  generation.overlapped = anyWaiting();
  building.push(generation);
  loreStored.send(generation);
}
function keepDraft(prompt, dry) {
  const generation = building.findLast(({ kind }) => kind === "dry" === !!dry);
  if (generation && prompt) generation.draft ??= textsOf(prompt);
}
function finish(prompt, dry) {
  const candidates = building.filter(({ kind }) => kind === "dry" === dry);
  const generation = candidates.findLast((each) => each.kind === "quiet" && holdsQuietPrompt(prompt, each)) ?? candidates.findLast(({ kind }) => kind === "real") ?? candidates.at(-1);
  if (!generation) return;
  building = without(generation, building);
  promptBuilt.send(generation, prompt);
}
function holdsQuietPrompt(prompt, { options }) {
  const [beforeMacros = ""] = (options.quiet_prompt ?? "").trim().split(/\s*[{<\\\r\n]/, 1);
  return prompt.some((text) => text.includes(beforeMacros));
}
function without(generation, list) {
  if (generation.kind === "real") return list.slice(list.indexOf(generation) + 1);
  return list.filter((other) => other !== generation);
}

// src/handshake/names.ts
var PREFIX = "/.lorebook-names-";
var LONGEST_NAME = 200;
function addNames(address, { character = "", chat = "", type, speaker = "" }) {
  const list = type ? [character, chat, type, speaker] : [character, chat];
  const json = JSON.stringify(list.map((name2) => name2.slice(0, LONGEST_NAME)));
  const hex = Array.from(new TextEncoder().encode(json), (byte) => byte.toString(16).padStart(2, "0"));
  return address.replace(/^\s*https?:\/\/[^/?#\s]+/i, (origin) => origin + PREFIX + hex.join(""));
}

// src/host/connection/log-names.ts
function sendLogNames(signal) {
  after(
    "CHAT_COMPLETION_SETTINGS_READY",
    (request) => name(request, request.chat_completion_source === "custom" ? "custom_url" : "reverse_proxy"),
    signal
  );
  after("TEXT_COMPLETION_SETTINGS_READY", (request) => name(request, "api_server"), signal);
}
async function name(request, field) {
  const address = request[field];
  if (typeof address !== "string" || !destinationAt(address).greeted) return;
  await greetAt(address);
  if (!destinationAt(address).greeted) return;
  const context = getContext();
  const character = (currentGroup(context) ?? charactersInChat(context)[0])?.name;
  request[field] = addNames(address, { character, chat: context.chatId });
}

// src/tags/parse.ts
function parse(text) {
  const { paired, unclosed } = findTags(plainSource(text));
  const texts = textsAround(text, paired);
  const bare = texts.join("");
  const entries = [];
  const open = [];
  let offset = 0;
  paired.forEach(({ opening, start: start2, end }, index) => {
    offset += texts[index]?.length ?? 0;
    if (opening) {
      const attributes = readAttributes(opening);
      const { name: name2 = "", uid = "" } = attributes;
      const entry = { name: name2, uid, attributes, content: "", start: start2, end };
      entries.push(entry);
      open.push({ entry, from: offset });
    } else {
      const pair = open.pop();
      if (pair) Object.assign(pair.entry, { content: bare.slice(pair.from, offset), end });
    }
  });
  return { entries, problems: unclosed.map(({ start: start2 }) => ({ kind: "unclosed-tag", offset: start2 })) };
}
function readAttributes(opening) {
  const attributes = /* @__PURE__ */ new Map();
  for (const [, key = "", value = ""] of opening.matchAll(ATTRIBUTE)) {
    if (!attributes.has(key)) attributes.set(key, unescapeValue(value));
  }
  return Object.fromEntries(attributes);
}

// src/report/pieces.ts
var squeeze = (text) => text.replaceAll("\r", "").replace(/\s+/g, (run2) => run2.includes("\n") ? "\n" : " ").trim();
function piecesOf({ content, position }, speakers) {
  const texts = isExample(position) ? splitExample(content, speakers).map((turn) => turn.text) : [content];
  return texts.map(squeeze).filter(Boolean);
}
function blocksOf(entry) {
  if (!isExample(entry.position)) return [entry];
  return entry.content.split(/<START>/i).map((content) => ({ ...entry, content }));
}

// src/report/by-tags.ts
function findByTags(entries, prompt, surroundings) {
  const pairs = groupByLabel(prompt);
  const quoted = groupByLabel(quotationsIn(prompt, surroundings));
  const namesakes = /* @__PURE__ */ new Map();
  for (const entry of entries) append(namesakes, labelOf(entry), entry);
  const sightings = /* @__PURE__ */ new Map();
  for (const [label, group] of namesakes) {
    const free = pairs.get(label) ?? [];
    const echoes = (quoted.get(label) ?? []).map((pair) => squeeze(pair.content));
    for (const echo of echoes) take(free, (pair) => squeeze(pair.content) === echo);
    for (const entry of group) {
      const pieces = piecesOf(entry, surroundings.speakers);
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
      if (!pair) continue;
      const content = isExample(entry.position) ? entry.content : pair.content;
      sightings.set(entry, { offset: pair.start, content });
    }
  }
  return sightings;
}
function quotationsIn(prompt, { otherTexts }) {
  const quotations = otherTexts.filter(mayHoldTags);
  const whole = quotations.length ? squeeze(prompt.join("\n")) : "";
  return quotations.filter((text) => whole.includes(squeeze(text)));
}
var labelOf = ({ uid, name: name2 }) => `${uid}
${name2}`;
var inBook = ({ attributes }, { world }) => (attributes.world ?? world) === world;
function groupByLabel(texts) {
  const groups = /* @__PURE__ */ new Map();
  for (const pair of parse(texts.join("\n")).entries) append(groups, labelOf(pair), pair);
  return groups;
}
function append(groups, key, item) {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
function take(pairs, fits) {
  const index = pairs.findIndex(fits);
  return index === -1 ? [] : pairs.splice(index, 1);
}

// src/report/by-words.ts
var GAP = "\0";
function offsetsOf(piece, text) {
  const offsets = [];
  for (let at = text.indexOf(piece); at !== -1; at = text.indexOf(piece, at + piece.length)) offsets.push(at);
  return offsets;
}
function findByWords(rivals, prompt, surroundings) {
  const wordsOf = (text2) => squeeze(surroundings.speakers.reduce((rest, name2) => rest.replaceAll(`${name2}:`, ""), text2));
  const joined = (texts) => texts.map((text2) => wordsOf(strip(text2))).join(GAP);
  const text = joined(prompt);
  const boilerplate = joined(surroundings.boilerplate);
  const rivalSet = new Set(rivals);
  const others = joined([...surroundings.otherTexts, ...rivals.map((entry) => entry.content)]);
  const claimed = /* @__PURE__ */ new Set();
  function claim(piece) {
    const [offsets, elsewhere] = [offsetsOf(piece, text), offsetsOf(piece, others)];
    const inLongerText = (at) => elsewhere.some((known) => {
      const from = others.lastIndexOf(GAP, known) + 1;
      const end = others.indexOf(GAP, known);
      const whole = others.slice(from, end === -1 ? void 0 : end);
      return whole !== piece && text.startsWith(whole, at - (known - from));
    });
    const [first = 0] = offsets;
    const offset = offsets.find((at) => !claimed.has(at) && !inLongerText(at)) ?? first;
    claimed.add(offset);
    return offset;
  }
  function onlyEntryExplains(line, own) {
    const count = (where) => offsetsOf(line, where).length;
    return !boilerplate.includes(line) && count(text) > count(others) - count(own);
  }
  return (entry) => {
    const own = rivalSet.has(entry) ? joined([entry.content]) : "";
    const blocks = blocksOf(entry).map((block) => piecesOf(block, surroundings.speakers).map(wordsOf).filter(Boolean)).filter((pieces) => pieces.length);
    const found = new Set(blocks.flat().filter((piece) => text.includes(piece)));
    const missing = blocks.filter((pieces) => pieces.some((piece) => !found.has(piece)));
    const shown2 = [...found].find((piece) => piece.split("\n").some((line) => onlyEntryExplains(line, own)));
    if (shown2) return missing.length ? "unclear" : { offset: claim(shown2), content: entry.content };
    return blocks.length && missing.length === blocks.length ? "absent" : "unclear";
  };
}

// src/report/obstacles.ts
function obstaclesIn(surroundings) {
  const mayRead = outletsRead(surroundings.outletReaders);
  return (entry) => {
    const { position, outlet, emptiedBy } = entry;
    if (emptiedBy) return "empty";
    if (position === "unknown") return "unknown";
    if (position.startsWith("note-") && !surroundings.noteDue) return "note-off";
    if (position === "outlet" && !outlet) return "outlet-unnamed";
    if (outlet && !mayRead(outlet)) return "outlet-unused";
    if (surroundings.slotsOff.includes(position)) return "slot-off";
    if (!isExample(position)) return void 0;
    if (surroundings.examplesOff) return "example-dropped";
    if (surroundings.examplesNeedSpeaker && !speaks(entry, surroundings.speakers)) return "example-dropped";
    return piecesOf(entry, surroundings.speakers).length ? void 0 : "unknown";
  };
}
function speaks(entry, speakers) {
  return blocksOf(entry).some(
    (block) => hasSpeaker(block.content, speakers) && piecesOf(block, speakers).length
  );
}
function outletsRead(texts) {
  const names = texts.flatMap((text) => [...text.matchAll(/\{\{\s*outlet[\s:]+([^}]*)/gi)]).map(([, name2 = ""]) => name2.trim());
  const computed = names.some((name2) => name2.includes("{{"));
  return (outlet) => computed || names.includes(outlet.trim());
}

// src/report/verdicts.ts
var TEMPLATE = /\{\{|<%/;
function decide(observation) {
  const entries = inPromptOrder(observation.scan.built);
  const judge = judgeOf(entries, observation);
  const sent = [];
  const rest = [];
  for (const entry of entries) {
    const outcome = judge(entry);
    if (typeof outcome === "object") {
      const { offset, ...found } = outcome;
      sent.push({ verdict: { ...entry, ...found, sent: true, reason: null }, offset });
    } else if (outcome === "unclear") {
      rest.push({ ...entry, sent: null, reason: "unknown" });
    } else {
      rest.push({ ...entry, sent: false, reason: outcome });
    }
  }
  return [
    ...sent.sort((a, b) => a.offset - b.offset).map(({ verdict }) => verdict),
    ...rest,
    ...observation.scan.lost.map(({ entry, reason }) => ({ ...entry, sent: false, reason }))
  ];
}
function judgeOf(entries, observation) {
  const { scan, surroundings, draft, request, storedAtDepth, overlapped } = observation;
  const obstacleFor = obstaclesIn(surroundings);
  const obstacles = new Map(entries.map((entry) => [entry, obstacleFor(entry)]));
  const placed = entries.filter((entry) => !obstacles.get(entry));
  const blocked = entries.filter((entry) => obstacles.get(entry) && !entry.emptiedBy);
  const inRequest = search(request, placed, blocked, surroundings, scan.wrapped);
  const inDraft = search(draft, placed, blocked, surroundings, scan.wrapped);
  const tagsSettleIt = scan.wrapped && !overlapped;
  const quotations = surroundings.otherTexts.filter(mayHoldTags);
  const isQuoted = ({ uid }) => quotations.some((text) => text.includes(` uid="${uid}"`));
  const leftOut = ({ position, depth, role, content }) => {
    const atDepth = depth !== void 0 && !!role && storedAtDepth.some((text) => text.includes(content));
    return atDepth || isExample(position) ? "context-full" : "unknown";
  };
  return (entry) => {
    const obstacle = obstacles.get(entry);
    const tagged = inRequest.byTags(entry);
    if (tagged && !(obstacle && isQuoted(entry))) return tagged;
    if (obstacle === "outlet-unused" && typeof inRequest.byWords(entry) === "object") return "unclear";
    if (obstacle) return obstacle;
    if (tagsSettleIt && !inDraft.byTags(entry)) {
      return isQuoted(entry) && inRequest.byWords(entry) !== "absent" ? "unclear" : leftOut(entry);
    }
    const presence = inRequest.byWords(entry);
    if (presence !== "absent") return presence;
    if (!tagsSettleIt && TEMPLATE.test(entry.content)) return "unclear";
    return tagsSettleIt || overlapped || inDraft.byWords(entry) !== "absent" ? "unknown" : leftOut(entry);
  };
}
function inPromptOrder(built) {
  const usual = ["outlet", "before", "after", "examples-top", "examples-bottom", "note-top", "note-bottom"];
  const rank = ({ position }) => usual.indexOf(position) + 1 || usual.length + 1;
  const outlets = built.filter((entry) => entry.position === "outlet");
  const others = built.filter((entry) => entry.position !== "outlet").reverse();
  return [...outlets, ...others].sort((a, b) => rank(a) - rank(b) || (b.depth ?? 0) - (a.depth ?? 0));
}
function search(prompt, placed, blocked, surroundings, wrapped) {
  let tagged;
  let find;
  return {
    byTags: (entry) => wrapped ? (tagged ??= findByTags([...placed, ...blocked], prompt, surroundings)).get(entry) : void 0,
    byWords: (entry) => (find ??= findByWords(placed, prompt, surroundings))(entry)
  };
}

// src/report/report.ts
var footprint = ({ content, position, depth, role, outlet, partial }) => JSON.stringify([content, position, depth, role, outlet, partial]);
function reportOn(current, previous2) {
  const verdicts = decide(current);
  const before2 = new Map((previous2 ? decide(previous2) : []).map((verdict) => [keyOf(verdict), verdict]));
  const considered = new Set(verdicts.map(keyOf));
  return {
    time: new Date(current.time).toISOString(),
    wrapped: current.scan.wrapped,
    budget: current.scan.budget,
    entries: verdicts.map((verdict) => ({
      ...verdict,
      tokens: null,
      change: previous2 ? changeOf(verdict, before2.get(keyOf(verdict))) : null
    })),
    removed: [...before2.values()].filter((verdict) => verdict.sent && !considered.has(keyOf(verdict))).map(({ world, uid, name: name2, position, content, depth, role, outlet }) => {
      return { world, uid, name: name2, position, content, depth, role, outlet };
    })
  };
}
function changeOf(now, before2) {
  if (now.sent === null || before2?.sent === null) return null;
  if (!before2?.sent) return now.sent ? "added" : null;
  if (!now.sent) return "removed";
  return footprint(now) === footprint(before2) ? null : "changed";
}

// src/host/inspector/surroundings.ts
import * as authorsNote from "/scripts/authors-note.js";
import * as openai from "/scripts/openai.js";
var [AFTER_STORY, IN_CHAT, BEFORE_STORY] = [0, 1, 2];
var NOTE_POSITIONS = ["note-top", "note-bottom"];
function readSurroundings(context, type, scan) {
  const { chat, chatMetadata, powerUserSettings: power } = context;
  const chatCompletion = context.mainApi === "openai";
  const speakers = speakersIn(context);
  const template = chatCompletion ? readPreset(context, type) : readStoryString(context);
  const late = [
    ...template.texts,
    ...storedTexts(context, (key) => !holdsLore(key)),
    scan?.note?.value,
    ...chat.map(({ mes }) => mes)
  ];
  const card = charactersInChat(context).flatMap(
    ({ description, personality, scenario, mes_example, data }) => [
      ...[description, personality, scenario, mes_example],
      ...[data?.system_prompt, data?.post_history_instructions]
    ]
  );
  const early = [
    ...card,
    ...[
      chatMetadata.scenario,
      chatMetadata.mes_example,
      chatMetadata.system_prompt,
      power.persona_description
    ],
    ...chat.map(({ extra }) => extra?.reasoning)
  ];
  return {
    noteDue: authorsNote.shouldWIAddPrompt !== false,
    slotsOff: template.slotsOff,
    examplesOff: power.strip_examples,
    examplesNeedSpeaker: chatCompletion || instructDropsProse(context, scan?.built ?? [], speakers),
    speakers,
    outletReaders: strings([...late, ...storedTexts(context, (key) => holdsLore(key) && !isOutlet(key))]),
    otherTexts: strings([...late, ...early]).map((text) => withNames(text, context)),
    boilerplate: [...speakers, ...boilerplateOf(context)].map((text) => withNames(text, context))
  };
}
var BOILERPLATE_KEY = /_(prompt|sequence|suffix|prefix|message|separator)$|^(chat_start|send_if_empty)$/;
function boilerplateOf({ mainApi, chatCompletionSettings, powerUserSettings: power }) {
  const settings = mainApi === "openai" ? [chatCompletionSettings] : [power.context, power.instruct];
  const fields = settings.flatMap((each) => Object.entries(each));
  return strings(fields.filter(([key]) => BOILERPLATE_KEY.test(key)).map(([, value]) => value));
}
function instructDropsProse(context, entries, speakers) {
  const { enabled, skip_examples } = context.powerUserSettings.instruct;
  if (!enabled || skip_examples) return false;
  const card = context.chatMetadata.mes_example || context.characters[Number(context.characterId)]?.mes_example;
  const examples = [
    card ?? "",
    ...entries.filter(({ position }) => isExample(position)).map(({ content }) => content)
  ];
  return examples.some((example) => hasSpeaker(example, speakers));
}
var strings = (values) => values.filter((value) => typeof value === "string");
function withNames(text, { name1, name2 }) {
  return text.replace(/\{\{(?:(user)|char)\}\}/gi, (_, user) => user ? name1 : name2);
}
function readPreset({ chatCompletionSettings: preset, extensionPrompts }, type) {
  const manager = openai.promptManager;
  const order = manager?.getPromptOrderForCharacter(manager.activeCharacter);
  if (!order) return { slotsOff: [], texts: preset.prompts.map((prompt) => prompt?.content) };
  const active = preset.prompts.filter((prompt) => {
    const triggered = !prompt?.injection_trigger?.length || prompt.injection_trigger.includes(type);
    return triggered && order.some(({ identifier, enabled }) => enabled && identifier === prompt?.identifier);
  });
  const has = (identifier) => active.some((prompt) => prompt?.identifier === identifier);
  const disabled = (id) => order.some(({ identifier, enabled }) => identifier === id && !enabled);
  const formatDropsLore = preset.wi_format.trim() !== "" && !preset.wi_format.includes("{0}");
  const slotsOff = [];
  if (formatDropsLore || disabled("worldInfoBefore")) slotsOff.push("before");
  if (formatDropsLore || disabled("worldInfoAfter")) slotsOff.push("after");
  if (!has("dialogueExamples")) slotsOff.push("examples-top", "examples-bottom");
  if (!has("chatHistory")) slotsOff.push("depth");
  if (!has("chatHistory") && extensionPrompts[NOTE]?.position === IN_CHAT) slotsOff.push(...NOTE_POSITIONS);
  return { slotsOff, texts: [...active.map((prompt) => prompt?.content), ...templatesAmong(preset)] };
}
function readStoryString({ powerUserSettings: power, extensionPrompts }) {
  const story = power.context.story_string;
  const lacks = (field) => !new RegExp(`\\{\\{[^#/!}]*\\b(${field})\\b`).test(story);
  const note = extensionPrompts[NOTE]?.position;
  const slotsOff = [];
  if (lacks("wiBefore|loreBefore")) slotsOff.push("before");
  if (lacks("wiAfter|loreAfter")) slotsOff.push("after");
  if (note === BEFORE_STORY && lacks("anchorBefore") || note === AFTER_STORY && lacks("anchorAfter")) {
    slotsOff.push(...NOTE_POSITIONS);
  }
  const system = power.sysprompt.enabled ? [power.sysprompt.content, power.sysprompt.post_history] : [];
  const instruct = power.instruct.enabled ? templatesAmong(power.instruct) : [];
  return { slotsOff, texts: [story, ...system, ...instruct] };
}
var templatesAmong = (settings) => strings(Object.values(settings)).filter((text) => text.includes("{"));

// src/host/tavern/tokens.ts
var AT_ONCE = 3;
async function countTokens(texts) {
  const context = getContext();
  const counts = [];
  const queue2 = texts.entries();
  const work = async () => {
    for (const [index, text] of queue2)
      counts[index] = await context.getTokenCountAsync(text).catch(() => null);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return counts;
}
function guessesTokens() {
  const { mainApi, powerUserSettings } = getContext();
  return mainApi !== "openai" && powerUserSettings.tokenizer === 0;
}

// src/host/inspector/history.ts
var RecordedRequest = class {
  constructor(observation) {
    this.observation = observation;
  }
  observation;
  report;
  counted;
};
var requestRecorded = channel();
var last;
var previous;
function keep(newest, older) {
  [last, previous] = [newest, older];
  requestRecorded.send();
}
function recordRequests(signal) {
  const surroundingsOf = /* @__PURE__ */ new WeakMap();
  let unsent = false;
  loreStored.listen((generation) => {
    if (generation.kind !== "real") return;
    surroundingsOf.set(generation, readSurroundings(getContext(), generation.type, generation.scan));
  }, signal);
  promptBuilt.listen((generation, request) => {
    const surroundings = surroundingsOf.get(generation);
    if (!surroundings) return;
    if (currentTrouble()) return keep(void 0, void 0);
    const scan = generation.scan ?? { built: [], lost: [], budget: null, wrapped: isWrapping() };
    const { draft = request, overlapped } = generation;
    const storedAtDepth = storedTexts(getContext(), isAtDepth);
    keep(
      new RecordedRequest({
        time: Date.now(),
        scan,
        surroundings,
        draft,
        request,
        storedAtDepth,
        overlapped
      }),
      last
    );
    unsent = true;
  }, signal);
  after(
    "CHAT_COMPLETION_SETTINGS_READY",
    ({ type, messages }) => {
      if (!last || !unsent || type === "quiet") return;
      unsent = false;
      keep(new RecordedRequest({ ...last.observation, request: textsOf(messages) }), previous);
    },
    signal
  );
  before("CHAT_CHANGED", () => keep(void 0, void 0), signal);
}
var lastObservation = () => last?.observation;
function lastReportSoFar() {
  return last ? last.report ??= reportOn(last.observation, previous?.observation) : null;
}
async function lastReport() {
  const report = lastReportSoFar();
  if (!last || !report) return null;
  return structuredClone(await (last.counted ??= withTokens(report)));
}
async function withTokens(report) {
  const counts = await countTokens(report.entries.map(({ content }) => content));
  report.entries.forEach((entry, index) => entry.tokens = counts[index] ?? null);
  return report;
}

// src/host/inspector/select-lore.ts
import * as worldInfo2 from "/scripts/world-info.js";

// src/host/generation/variables.ts
var storesOf = ({ chatMetadata, extensionSettings }) => [
  chatMetadata.variables,
  extensionSettings.variables?.global
];
var snapshotOf = (context) => storesOf(context).map((store) => store && { ...store });
function keepVariablesBare(signal) {
  const earlier = /* @__PURE__ */ new WeakMap();
  loreStored.listen((generation) => {
    if (generation.scan?.wrapped) earlier.set(generation, snapshotOf(getContext()));
  }, signal);
  promptBuilt.listen((generation) => {
    const before2 = earlier.get(generation);
    if (!before2) return;
    const context = getContext();
    storesOf(context).forEach((store = {}, index) => {
      for (const [name2, value] of Object.entries(store)) {
        if (typeof value !== "string" || value === before2[index]?.[name2]) continue;
        store[name2] = strip(value);
        if (store[name2] === value) continue;
        context.saveMetadataDebounced();
        context.saveSettingsDebounced();
      }
    });
  }, signal);
}
function rememberVariables(context) {
  const before2 = snapshotOf(context);
  return () => {
    storesOf(context).forEach((store = {}, index) => {
      const old = before2[index] ?? {};
      for (const name2 of Object.keys(store))
        if (!Object.hasOwn(old, name2)) Reflect.deleteProperty(store, name2);
      Object.assign(store, old);
    });
    if (!before2[0]) delete context.chatMetadata.variables;
  };
}

// src/host/inspector/select-lore.ts
var queue = Promise.resolve();
async function selectLore(chat, maxContext, keep2 = () => true) {
  if (!Array.isArray(chat) || chat.some((message) => typeof message !== "string")) {
    throw new TypeError("selectLore: chat must be an array of strings, newest first");
  }
  if (!(maxContext > 0)) throw new TypeError("selectLore: maxContext must be a positive number of tokens");
  if (typeof keep2 !== "function") throw new TypeError("selectLore: keep must be a function");
  const scanned = queue.then(() => dryScan(chat, maxContext));
  queue = scanned.then(ignore, ignore);
  const entries = (await scanned).filter(
    ({ world, uid, name: name2, position }) => keep2({ world, uid, name: name2, position })
  );
  const joined = (position) => entries.flatMap((entry) => entry.position === position && entry.content ? [entry.content] : []).join("\n");
  return { text: joined("before") + joined("after"), entries };
}
var ignore = () => void 0;
async function dryScan(chat, maxContext) {
  const context = getContext();
  const restoreVariables = rememberVariables(context);
  let note = context.extensionPrompts[NOTE];
  try {
    const { allActivatedEntries } = await worldInfo2.checkWorldInfo(chat, maxContext, true);
    const scan = scanOf(allActivatedEntries);
    if (allActivatedEntries.size && !scan)
      throw new Error(`selectLore: ${currentTrouble() ?? "the scan was lost"}`);
    note = scan?.note;
    return scan?.built.toReversed() ?? [];
  } finally {
    if (note) context.extensionPrompts[NOTE] = note;
    restoreVariables();
  }
}

// src/host/generation/stored-prompts.ts
function guardStoredPrompts(signal) {
  const guarded = /* @__PURE__ */ new WeakSet();
  let macrosAhead = false;
  function guard(key, prompt) {
    let { value: tagged, scan: scanned } = prompt;
    let bare;
    let scanReadsNext = false;
    guarded.add(prompt);
    Object.defineProperties(prompt, {
      // `checkWorldInfo` begins by reading `scan` on every stored prompt and then, if it is set, `value`.
      scan: {
        get() {
          macrosAhead = true;
          scanReadsNext = scanned;
          queueMicrotask(() => scanReadsNext = false);
          return scanned;
        },
        set: (value) => scanned = value
      },
      value: {
        get() {
          const exposed = scanReadsNext || isOutlet(key) && (macrosAhead || anyWaiting());
          scanReadsNext = false;
          return anyBuildingWithTags() && !exposed && !signal.aborted ? tagged : bare ??= strip(tagged);
        },
        set: (value) => [tagged, bare] = [value, void 0]
      }
    });
  }
  function guardAll() {
    for (const [key, prompt] of Object.entries(getContext().extensionPrompts)) {
      if (!prompt || guarded.has(prompt) || !holdsLore(key)) continue;
      if (mayHoldTags(prompt.value)) guard(key, prompt);
    }
  }
  before("GENERATION_STARTED", () => macrosAhead = true, signal);
  scanFinished.listen((scan) => {
    macrosAhead = false;
    if (scan.wrapped) guardAll();
  }, signal);
  loreStored.listen(({ scan }) => {
    macrosAhead = false;
    if (scan?.wrapped) queueMicrotask(guardAll);
  }, signal);
  promptBuilt.listen(({ scan }) => {
    if (scan?.wrapped) guardAll();
  }, signal);
}

// src/tags/filter.ts
function filter(text, keep2) {
  const kept = [];
  let from = 0;
  for (const entry of parse(text).entries) {
    const insideRemoved = entry.start < from;
    if (insideRemoved || keep2(entry)) continue;
    if (entry.start > from) kept.push(text.slice(from, entry.start));
    const newlineAfter = plainSource(text).newlineAfter(entry.end);
    from = entry.end + newlineAfter;
    if (!newlineAfter) {
      const before2 = kept.pop() ?? "";
      kept.push(before2.slice(0, before2.length - plainSource(before2).newlineBefore(before2.length)));
    }
  }
  return kept.join("") + text.slice(from);
}

// src/host/tavern/page.ts
import * as utils from "/scripts/utils.js";
import * as worldInfo3 from "/scripts/world-info.js";
function mount(container, element2, signal) {
  document.querySelector(container)?.append(element2);
  signal.addEventListener("abort", () => element2.remove());
}
function addToExtensionsPanel(element2, signal) {
  mount("#extensions_settings2", element2, signal);
}
function addToWandMenu(element2, signal) {
  mount("#extensionsMenu", element2, signal);
}
function showPopup(content) {
  const { Popup, POPUP_TYPE } = getContext();
  const options = { okButton: t`Close`, wider: true, leftAlign: true, allowVerticalScrolling: true };
  const popup = new Popup(content, POPUP_TYPE.TEXT, "", options);
  void popup.show();
  return { close: () => popup.completeCancelled() };
}
function addSlashCommand(command, signal) {
  const { SlashCommandParser, SlashCommand, SlashCommandArgument } = getContext();
  const { name: name2, help, returns, choices } = command;
  SlashCommandParser.addCommandObject(
    SlashCommand.fromProps({
      name: name2,
      helpString: help,
      returns,
      unnamedArgumentList: choices ? [SlashCommandArgument.fromProps({ description: choices.join(", "), enumList: choices })] : [],
      callback: (_named, argument) => command.run(String(argument).trim())
    })
  );
  signal.addEventListener("abort", () => Reflect.deleteProperty(SlashCommandParser.commands, name2));
}
var hasBook = (book) => worldInfo3.world_names?.includes(book) ?? false;
var openBook = (book) => worldInfo3.openWorldInfoEditor(book);
var copyText2 = (text) => utils.copyText(text);

// src/ui/elements.ts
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

// src/ui/explanations.ts
var roleName = (role) => ({ system: t`system`, user: t`user`, assistant: t`assistant` })[role];
function positionOf({ position, depth, role, outlet }) {
  switch (position) {
    case "before":
      return t`Before the character`;
    case "after":
      return t`After the character`;
    case "note-top":
      return t`Top of the Author's Note`;
    case "note-bottom":
      return t`Bottom of the Author's Note`;
    case "depth":
      return t`At depth ${depth ?? "?"}, as ${role ? roleName(role) : "?"}`;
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
var changeName = (change) => ({ added: t`Added`, changed: t`Changed`, removed: t`Removed` })[change];
function explain(entry, { budget, wrapped }) {
  if (entry.sent === null) {
    return wrapped ? t`Its words are in the request, but not in a tag that is certainly its own.` : t`Its words alone can't show whether it was sent. Turning wrapping on would settle it.`;
  }
  switch (entry.reason) {
    case null:
      return entry.partial ? t`Only some of its turns were sent.` : "";
    case "probability":
      return t`It lost its probability roll. Raise its Trigger % to send it more often.`;
    case "budget":
      return t`The World Info budget of ${budget ?? "?"} tokens was used up. Raise Context % or Budget Cap, give the entry a higher Order, or let it ignore the budget.`;
    case "removed-by-extension":
      return t`Another extension took it out of the scan. Check the extensions that filter or order lore.`;
    case "empty":
      return entry.emptiedBy === "regex" ? t`Nothing was left of it after regex scripts. Check the scripts that affect World Info.` : t`Nothing was left of it after macros. Give it text, or check what its macros print.`;
    case "note-off":
      return t`The Author's Note is off, or not due this turn. Set its Insertion Frequency to 1, or move the entry.`;
    case "outlet-unnamed":
      return t`It has no outlet name. Give it one, and read that outlet in your prompt.`;
    case "outlet-unused":
      return t`Nothing in the prompt read its outlet. Put ${`{{outlet::${entry.outlet ?? ""}}}`} in a prompt or the story string. Cards and other entries are read too early for that.`;
    case "slot-off":
      return t`The preset or story string has no place for this position. Turn that prompt on, add the field to the story string, or move the entry.`;
    case "example-dropped":
      return t`Examples are off, or it has no speaker line. Check Example Messages Behavior, and start a line with {{user}}: or {{char}}:.`;
    case "context-full":
      return t`The context was full before its turn came. Raise the context size, lower the entry's depth, or always include examples.`;
    case "unknown":
      return t`It is not in the request, and the cause can't be shown.`;
  }
}

// src/ui/entry-row.ts
function entryRow(entry, explanation, openBook2) {
  const { name: name2, world, content, change } = entry;
  const position = positionOf(entry);
  const tokens = element("span", {});
  const badge = change && changeName(change);
  const summary = element(
    "summary",
    {},
    element("b", {}, name2),
    change && element("span", { className: `lore-change lore-${change}` }, badge),
    element(
      "span",
      { className: "lore-facts" },
      element("span", {}, world),
      element("span", {}, position),
      tokens
    ),
    explanation && element("span", { className: "lore-reason" }, explanation)
  );
  const node = element(
    "details",
    { className: "lore-row" },
    summary,
    content.trim() ? element("pre", {}, content) : element("p", {}, t`No text.`),
    hasBook(world) && button(t`Open its book`, () => openBook2(world))
  );
  return {
    node,
    words: [name2, world, position, badge, explanation, content].join("\n").toLowerCase(),
    showTokens(count) {
      if (count !== null) tokens.textContent = count === 1 ? t`1 token` : t`${count} tokens`;
    }
  };
}

// src/ui/report-view.ts
function reportView(report, counted, openBook2) {
  const rows = report.entries.map((entry) => entryRow(entry, explain(entry, report), openBook2));
  const rowsWhere = (sent) => rows.filter((_, index) => report.entries[index]?.sent === sent);
  const gone = report.removed.map(
    (entry) => entryRow(
      { ...entry, change: "removed" },
      t`It was in the previous request, and did not activate this time.`,
      openBook2
    )
  );
  const sections = [
    section(t`Sent`, rowsWhere(true), true),
    section(t`Not sent`, rowsWhere(false), true),
    section(t`Can't tell`, rowsWhere(null), false),
    section(t`No longer active`, gone, false)
  ];
  const summary = element("p", { className: "lore-summary" }, summarize(report));
  void counted.then((whole) => {
    whole.entries.forEach(({ tokens }, index) => rows[index]?.showTokens(tokens));
    summary.textContent = summarize(whole);
  });
  const search2 = element("input", {
    type: "search",
    className: "text_pole",
    placeholder: t`Search entries`,
    ariaLabel: t`Search entries`
  });
  search2.addEventListener("input", () => {
    for (const each of sections) each.filter(search2.value.trim().toLowerCase());
  });
  const copy = button(t`Copy as JSON`, async () => {
    copy.textContent = await copyText2(JSON.stringify(await counted, null, 2)).then(
      () => t`Copied`,
      () => t`Could not copy`
    );
    setTimeout(() => copy.textContent = t`Copy as JSON`, 2e3);
  });
  return [
    summary,
    ...describeChanges(report),
    element("div", { className: "lore-tools" }, search2, copy),
    ...sections.map(({ node }) => node),
    element(
      "small",
      {},
      t`Only entries that activated are listed. SillyTavern does not show those that lost in an inclusion group or are on cooldown.`
    )
  ];
}
function summarize({ entries, time }) {
  const at = new Date(time).toLocaleTimeString();
  if (!entries.length) return t`No entry activated for the request at ${at}.`;
  const sent = entries.filter((entry) => entry.sent);
  const share = t`Request at ${at}: ${sent.length} of ${entries.length} entries sent.`;
  if (!sent.length || sent.some(({ tokens }) => tokens === null)) return share;
  return `${share} ${t`They take ${sent.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0)} tokens.`}`;
}
function describeChanges({ entries, removed }) {
  const count = (change) => entries.filter((entry) => entry.change === change).length;
  const [added, changed, gone] = [count("added"), count("changed"), count("removed") + removed.length];
  if (!added && !changed && !gone) return [];
  const sentence = t`Since the previous request: ${added} added, ${changed} changed, ${gone} removed. Each of these can break a prompt cache.`;
  return [element("p", {}, sentence)];
}
function section(title, rows, showIfEmpty) {
  const heading = element("h4", {});
  const node = element("section", { hidden: !rows.length && !showIfEmpty }, heading);
  for (const row of rows) node.append(row.node);
  const filter2 = (query) => {
    for (const row of rows) row.node.hidden = !row.words.includes(query);
    const shown2 = rows.filter((row) => !row.node.hidden).length;
    heading.textContent = `${title} (${query ? t`${shown2} of ${rows.length}` : rows.length})`;
  };
  filter2("");
  return { node, filter: filter2 };
}

// src/ui/inspector.ts
function inspect() {
  const report = lastReportSoFar();
  const view = element(
    "div",
    { className: "lorebook-inspector" },
    element("h3", {}, t`Lore in the last request`)
  );
  if (report) {
    const counted = lastReport().then((whole) => whole ?? report);
    view.append(...reportView(report, counted, (book) => popup.close().then(() => openBook(book))));
  } else {
    view.append(element("p", {}, currentTrouble() ?? t`No request yet in this chat. Send a message first.`));
  }
  const popup = showPopup(view);
}
function addInspectorToWandMenu(signal) {
  const item = element(
    "div",
    { id: "lorebook_wrapper_wand", className: "list-group-item flex-container flexGap5", onclick: inspect },
    element("div", { className: "fa-solid fa-book-atlas extensionsMenuExtensionButton" }),
    element("span", {}, t`Inspect lore`)
  );
  addToWandMenu(element("div", { className: "extension_container" }, item), signal);
}

// src/ui/commands.ts
function addCommands(signal) {
  addSlashCommand(
    {
      name: "lore-wrap",
      help: t`Turns the wrapping of lorebook entries on or off. With no argument, it only returns the state.`,
      returns: t`true if wrapping is on, else false`,
      choices: ["on", "off", "toggle"],
      run: (argument) => String(loreWrap(argument))
    },
    signal
  );
  addSlashCommand(
    {
      name: "lore-inspect",
      help: t`Shows which lore was in the last request, and why the rest was not.`,
      run() {
        inspect();
        return "";
      }
    },
    signal
  );
}
function loreWrap(argument) {
  switch (argument.toLowerCase()) {
    case "":
      return isWrapping();
    // The second of each is what the command returns, so that a script can put the state back.
    case "on":
    case "true":
      return setWrapping(true);
    case "off":
    case "false":
      return setWrapping(false);
    case "toggle":
      return setWrapping(!isWrapping());
    default:
      throw new Error(t`/lore-wrap takes on, off or toggle.`);
  }
}

// settings.html
var settings_default = '<div id="lorebook_wrapper_drawer" class="lorebook-wrapper">\n  <div class="inline-drawer">\n    <div class="inline-drawer-toggle inline-drawer-header">\n      <b>Lorebook Wrapper</b>\n      <div class="inline-drawer-icon fa-solid fa-circle-chevron-down down"></div>\n    </div>\n    <div class="inline-drawer-content">\n      <label class="checkbox_label">\n        <input id="wrap_lorebook_entries" type="checkbox" />\n        <span data-i18n="Wrap lorebook entries">Wrap lorebook entries</span>\n      </label>\n      <small data-i18n="Puts each activated entry in its own lorebook tag, with its title and uid.">\n        Puts each activated entry in its own lorebook tag, with its title and uid.\n      </small>\n\n      <label class="checkbox_label">\n        <input id="lorebook_wrapper_book_and_position" type="checkbox" />\n        <span data-i18n="Add book and position to each tag">Add book and position to each tag</span>\n      </label>\n\n      <label for="lorebook_wrapper_own_proxy" data-i18n="Address of your own stripping proxy">\n        Address of your own stripping proxy\n      </label>\n      <input\n        id="lorebook_wrapper_own_proxy"\n        class="text_pole"\n        type="text"\n        inputmode="url"\n        autocomplete="off"\n        spellcheck="false"\n        placeholder="http://127.0.0.1:9000"\n      />\n      <small data-i18n="Optional. The proxy that comes with this extension is found without it.">\n        Optional. The proxy that comes with this extension is found without it.\n      </small>\n\n      <div id="lorebook_wrapper_status" role="status"></div>\n      <button id="lorebook_wrapper_inspect" type="button" class="menu_button" data-i18n="Inspect lore">\n        Inspect lore\n      </button>\n    </div>\n  </div>\n</div>\n';

// src/ui/status.ts
var CHARACTERS_PER_TOKEN = 3;
function showStatus(line, signal) {
  let visible = false;
  let timer;
  const render = () => {
    const [headline, ...details] = describe2(visible);
    line.replaceChildren(element("b", {}, headline), ...details.map((each) => element("div", {}, each)));
  };
  const renderSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(render);
  };
  const observer = new IntersectionObserver((changes) => {
    visible = changes.at(-1)?.isIntersecting ?? false;
    if (!visible) return;
    void greetCurrent();
    render();
  });
  observer.observe(line);
  signal.addEventListener("abort", () => observer.disconnect());
  settingsChanged.listen(render, signal);
  for (const source of [healthChanged, greetingAnswered, requestRecorded]) source.listen(renderSoon, signal);
  render();
}
function describe2(visible) {
  const trouble2 = currentTrouble();
  const { wrap_lorebook_entries: wrapping, own_proxy_address: ownProxy } = readSettings();
  if (trouble2) return [t`Not working`, trouble2];
  if (!wrapping) return [t`Off: no tags are added`];
  const { stripsTags, greeted } = currentDestination();
  const details = [];
  if (greeted && !stripsTags) details.push(t`The proxy was started with --keep-tags.`);
  if (stripsTags && !greeted) details.push(t`Requests go to the address that you entered above.`);
  if (stripsTags && guessesTokens()) details.push(t`With the tokenizer "None", tags still take up context.`);
  if (ownProxy && !parseAddress(ownProxy))
    details.push(t`The address above is not an http or https address.`);
  const observation = lastObservation();
  if (observation?.scan.wrapped) {
    const sent = lastReportSoFar()?.entries.filter((entry) => entry.sent).length ?? 0;
    details.push(t`Entries tagged in the last request: ${sent}.`);
    if (sent && !stripsTags) details.push(costOfTags(observation.request, visible));
  } else {
    details.push(t`Send a message to see it work.`);
  }
  return [stripsTags ? t`Proxy found: the model sees no tags` : t`The model sees the tags`, ...details];
}
function costOfTags(request, exact) {
  const tagged = request.filter(mayHoldTags).join("\n");
  const bare = strip(tagged);
  const estimate = Math.round((tagged.length - bare.length) / CHARACTERS_PER_TOKEN);
  const sentence = element("span", {}, t`Their tags cost about ${estimate} tokens.`);
  if (exact) {
    void countTokens([tagged, bare]).then(([withTags, without2]) => {
      if (withTags && without2) sentence.textContent = t`Their tags cost ${withTags - without2} tokens.`;
    });
  }
  return sentence;
}

// src/ui/drawer.ts
function addDrawer(signal) {
  const drawer = element("div", { className: "extension_container", innerHTML: settings_default });
  const control = (id) => drawer.querySelector(`#${id}`);
  const wrapping = control("wrap_lorebook_entries");
  const bookAndPosition = control("lorebook_wrapper_book_and_position");
  const ownProxy = control("lorebook_wrapper_own_proxy");
  function showSettings() {
    const settings = readSettings();
    wrapping.checked = settings.wrap_lorebook_entries;
    bookAndPosition.checked = settings.add_book_and_position;
    if (document.activeElement !== ownProxy) ownProxy.value = settings.own_proxy_address;
  }
  $(wrapping).on("input change", () => saveSettings({ wrap_lorebook_entries: wrapping.checked }));
  $(bookAndPosition).on(
    "input change",
    () => saveSettings({ add_book_and_position: bookAndPosition.checked })
  );
  $(ownProxy).on("input change", () => saveSettings({ own_proxy_address: ownProxy.value.trim() }));
  onPress(control("lorebook_wrapper_inspect"), inspect);
  drawer.querySelector(".inline-drawer-toggle")?.addEventListener("click", showSettings);
  requestRecorded.listen(showSettings, signal);
  settingsChanged.listen(showSettings, signal);
  showSettings();
  showStatus(control("lorebook_wrapper_status"), signal);
  addToExtensionsPanel(drawer, signal);
}

// src/index.ts
var FEATURES = [
  interceptEvents,
  followScans,
  followGenerations,
  guardStoredPrompts,
  keepVariablesBare,
  followDestination,
  leaveTagsUncounted,
  sendLogNames,
  recordRequests,
  addDrawer,
  addInspectorToWandMenu,
  addCommands
];
var LorebookWrapper = {
  enable: () => setWrapping(true),
  disable: () => setWrapping(false),
  toggle: () => setWrapping(!isWrapping()),
  wrap,
  strip,
  parse,
  filter,
  lastReport,
  selectLore,
  inspect
};
var running = new AbortController();
if (Object.hasOwn(globalThis, "LorebookWrapper")) {
  warn("copies", t`It is installed twice. Only the first copy runs, so you can delete either.`);
} else {
  Object.assign(globalThis, { LorebookWrapper });
  repairSettings();
  for (const start2 of FEATURES) safely(() => start2(running.signal));
}
function clean() {
  running.abort();
  removeSettings();
}
export {
  clean
};

/*! monkey-around

ISC, copyright PJ Eby
*/
