import {
  ATTRIBUTE,
  NOTE,
  TagVisibility,
  addSlashCommand,
  addToExtensionsPanel,
  addToWandMenu,
  adoptSettings,
  after,
  append,
  around,
  askFirst,
  before,
  channel,
  chatKey,
  checkCurrentDestination,
  commandWasTyped,
  countTokens,
  currentAddress,
  currentDestination,
  currentTrouble,
  doubtAnswers,
  element,
  entryFinder,
  followDepartures,
  followDestination,
  followGenerations,
  followScans,
  followingScans,
  generations,
  getContext,
  giveUp,
  greetingAnswered,
  guardStoredPrompts,
  guessesTokens,
  healthChanged,
  hostKeyOf,
  identityOf,
  interceptEvents,
  isConstant,
  isGreeted,
  isInspecting,
  isOtherOpening,
  isWrapping,
  keyOf,
  knownOf,
  lazily,
  leadsToModel,
  leaveTagsUncounted,
  loreStored,
  mapJsonStrings,
  mayHoldTags,
  messageOfError,
  noteContinues,
  on,
  onPress,
  onRemoval,
  onReturnToPage,
  onTokensCounted,
  parse,
  parseAddress,
  plainSource,
  promptBuilt,
  readSettings,
  releaseStoredPrompts,
  removal,
  removeSettings,
  requestEnded,
  requestLeft,
  safely,
  saveSettings,
  scanFinished,
  scanOf,
  setWrapping,
  settingsChanged,
  stampOf,
  storageName,
  strip,
  t,
  tell,
  textsOf,
  translate,
  undoEverything,
  unescapeValue,
  version,
  warn,
  workingUrlOf,
  wrap
} from "./chunk-AJSW3DLN.js";

// src/load-inspector.ts
var fetchInspector = lazily(() => import("./inspector-SNA4ZB4E.js"));
var started;
var wasAsked = false;
var reportListeners = /* @__PURE__ */ new Set();
function announce(report) {
  for (const each of reportListeners)
    report().then((copy) => copy && reportListeners.has(each) && each.listener(copy)).catch((error) => console.error("[Lorebook Wrapper] onReport", error));
}
function onReport(listener) {
  if (typeof listener !== "function") throw new TypeError("onReport: the listener must be a function");
  const own = { listener };
  reportListeners.add(own);
  return () => void reportListeners.delete(own);
}
var load = lazily(async () => {
  wasAsked = true;
  try {
    const inspector = await fetchInspector();
    if (!removal.aborted) inspector.startInspector(announce);
    return started = inspector;
  } catch (error) {
    console.error("[Lorebook Wrapper]", error);
    const message = t`The inspector could not be loaded. Wrapping is not affected. Reload the page to try again.`;
    warn("inspector", message);
    throw new Error(message, { cause: error });
  }
});
var recording = async () => isInspecting() ? load().catch(() => void 0) : void 0;
var tellOfError = (error) => tell(messageOfError(error));
async function inspect() {
  const wasAskedBefore = wasAsked;
  try {
    (started ?? await load()).openInspector();
  } catch (error) {
    if (wasAskedBefore) tellOfError(error);
  }
}
var inspectorFunctions = {
  lastReport: async () => (await recording())?.lastReport() ?? null,
  reports: async () => (await recording())?.reports() ?? [],
  reportFor: async (index) => (await recording())?.reportFor(index) ?? null,
  tryMessage: async (text, options) => (await load()).tryMessage(text, options),
  checkBooks: async () => (await load()).checkBooks(),
  replayChat: async (options) => (await load()).replayChat(options),
  inspect,
  onReport
};
var removeHistory = async () => (await fetchInspector()).removeHistory();
var forgetReports = async () => (await fetchInspector()).forgetReports();
var inspectorActions = {
  inspect,
  async forget() {
    const question = t`Forget the reports of all your chats in this browser? That can't be undone. Your chats are not changed.`;
    if (await askFirst(element("p", {}, question), t`Forget all reports`))
      await forgetReports().then(() => tell(t`The reports are forgotten.`), tellOfError);
  }
};
function offerInspector() {
  const loadIfWanted = () => void recording();
  loadIfWanted();
  settingsChanged.listen(loadIfWanted);
  const item = element(
    "div",
    { id: "lorebook_wrapper_wand", className: "list-group-item flex-container flexGap5", onclick: inspect },
    element("div", { className: "fa-solid fa-book-atlas extensionsMenuExtensionButton" }),
    element("span", {}, t`Inspect lore`)
  );
  addToWandMenu(element("div", { className: "extension_container" }, item));
  addSlashCommand({
    name: "lore-inspect",
    help: t`Shows which lore was sent, which was not, and why.`,
    run: () => inspect().then(() => "")
  });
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
      const before2 = kept.pop() ?? "";
      kept.push(before2.slice(0, before2.length - plainSource(before2).newlineBefore(before2.length)));
    }
  }
  return kept.join("") + text.slice(from);
}

// src/wrapping/commands.ts
function addWrapCommand() {
  addSlashCommand({
    name: "lore-wrap",
    help: t`Turns the wrapping of lorebook entries on or off. With no argument, it takes one from the pipe if there is one, and else only tells the state.`,
    returns: t`true if wrapping is on, else false`,
    choices: ["on", "off", "toggle"],
    run(argument) {
      const isOn = loreWrap(argument);
      if (commandWasTyped()) tell(isOn ? t`Wrapping is on.` : t`Wrapping is off.`);
      return String(isOn);
    }
  });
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
var settings_default = `<div id="lorebook_wrapper_drawer" class="lorebook-wrapper">
  <div class="inline-drawer">
    <div class="inline-drawer-toggle inline-drawer-header">
      <b>Lorebook Wrapper</b>
      <div class="inline-drawer-icon fa-solid fa-circle-chevron-down down"></div>
    </div>
    <div class="inline-drawer-content">
      <label class="checkbox_label">
        <input id="wrap_lorebook_entries" type="checkbox" />
        <span data-text>Wrap lorebook entries</span>
      </label>
      <small data-text>
        Puts each activated entry in its own tag, with its title. A model that sees the tags reads the titles.
      </small>

      <label class="checkbox_label">
        <input id="lorebook_wrapper_keep_tags" type="checkbox" />
        <span data-text>Keep tags from the model</span>
      </label>
      <small data-text>
        Works with every API. Other extensions and the inspector still see tags, and so does the proxy, unless
        it runs with --keep-tags.
      </small>

      <label class="checkbox_label">
        <input id="lorebook_wrapper_book_and_position" type="checkbox" />
        <span data-text>Add book and position to each tag</span>
      </label>

      <div id="lorebook_wrapper_status" role="status"></div>
      <details>
        <summary data-text>A proxy of your own</summary>
        <label for="lorebook_wrapper_own_proxy" data-text> Address of your own stripping proxy </label>
        <input
          id="lorebook_wrapper_own_proxy"
          class="text_pole"
          type="text"
          inputmode="url"
          autocomplete="off"
          spellcheck="false"
          placeholder="http://127.0.0.1:9000"
        />
        <small data-text>
          Ours is found without this at localhost and at local addresses. Enter it here if you reach it by
          another name.
        </small>
      </details>

      <hr />
      <label class="checkbox_label">
        <input id="lorebook_wrapper_inspect_requests" type="checkbox" />
        <span data-text>Explain each reply's lore</span>
      </label>
      <small data-text>Gives each reply a button that shows which entries were sent, and why.</small>

      <label class="checkbox_label">
        <input id="lorebook_wrapper_save_reports" type="checkbox" />
        <span data-text>Save each reply's report</span>
      </label>
      <small data-text> In this browser only, up to 25 MB. Your chats are not changed. </small>
      <div class="flex-container">
        <button id="lorebook_wrapper_inspect" type="button" class="menu_button" data-text>
          Inspect lore
        </button>
        <button id="lorebook_wrapper_forget" type="button" class="menu_button" data-text>
          Forget all reports
        </button>
      </div>
    </div>
  </div>
</div>
`;

// src/wrapping/drawer/greeting-clock.ts
var EVERY_MS = 5e3;
var BACK_OFF_AFTER_MS = 6e4;
var GreetingClock = class {
  address;
  lastLook = 0;
  lastAnswer = 0;
  isDue(now, address, unanswered) {
    const isNew = address !== this.address;
    if (isNew || !unanswered) this.lastAnswer = now;
    const silence = this.lastLook - this.lastAnswer;
    const wait = silence < BACK_OFF_AFTER_MS ? EVERY_MS : silence / 2;
    if (!isNew && now - this.lastLook < wait) return false;
    this.address = address;
    this.lastLook = now;
    return true;
  }
};

// src/wrapping/drawer/keep-scroll.ts
function keepingScroll(line) {
  const padding = element("div", {});
  const pad = (height) => padding.style.height = `${Math.max(0, height)}px`;
  function trim() {
    pad(padding.offsetHeight - (this.scrollHeight - this.clientHeight - this.scrollTop));
  }
  onRemoval(() => padding.remove());
  return (change) => {
    const panel = line.closest(".drawer-content");
    const top = panel?.scrollTop ?? 0;
    change();
    if (!panel || panel.scrollTop >= top || panel.scrollTop < panel.scrollHeight - panel.clientHeight - 1)
      return;
    panel.append(padding);
    panel.addEventListener("scroll", trim, { signal: removal });
    pad(padding.offsetHeight + top - panel.scrollTop);
    panel.scrollTop = top;
  };
}

// src/wrapping/drawer/last-request.ts
var lastRequestChanged = channel();
var last;
var lastRequest = () => last?.chat === chatKey(getContext()) ? last : void 0;
function followLastRequest() {
  const byDeparture = /* @__PURE__ */ new WeakMap();
  requestLeft.listen(({ type, scan, otherScans }, request, departure) => {
    if (type === "quiet") return;
    const { stripper, reachesModel, url } = departure;
    const texts = scan?.wrapped ? textsOf(request).filter(mayHoldTags) : [];
    const built = [scan ?? [], otherScans].flat().flatMap((each) => each.wrapped ? each.built : []);
    last = {
      chat: chatKey(getContext()),
      outcome: "pending",
      stripper,
      reachesModel,
      url,
      texts,
      tagged: taggedIn(texts, built)
    };
    byDeparture.set(departure, last);
    lastRequestChanged.send();
  });
  requestEnded.listen((departure, outcome) => {
    const request = byDeparture.get(departure);
    if (request) request.outcome = outcome;
    lastRequestChanged.send();
  });
}
var taggedIn = (texts, built) => lazily(() => {
  const labelOf = ({ uid, name }) => `${uid}
${name}`;
  const pairs = /* @__PURE__ */ new Map();
  for (const pair of texts.flatMap((text) => parse(text).entries))
    if (pair.content.trim()) append(pairs, labelOf(pair), pair);
  const entries = new Map(built.map((entry) => [keyOf(entry), entry]));
  return [...entries.values()].filter((entry) => pairs.get(labelOf(entry))?.pop()).length;
});

// src/wrapping/drawer/status-words.ts
var present = (lines) => lines.filter((line) => line !== false);
function describeNext() {
  const trouble = currentTrouble();
  const { wrap_lorebook_entries: wrapping, own_proxy_address: ownProxy } = readSettings();
  if (trouble) return [t`Not working`, trouble];
  return present([
    ...wrapping ? describeDestination() : [t`Off: no tags are added`],
    !!ownProxy && !parseAddress(ownProxy) && t`What you entered as your own proxy is not an http or https address, so it is ignored. Write it like http://127.0.0.1:9000.`
  ]);
}
function describeDestination() {
  const address = currentAddress(getContext());
  const { stripper, greeting, answer } = currentDestination();
  if (address?.trim() === "") return [t`Not known`, t`No address is entered under [[API Connections]].`];
  if (address && !workingUrlOf(address))
    return [
      t`This address can't work`,
      t`Under [[API Connections]], enter one that begins with http:// or https://.`
    ];
  if (answer === "unreachable")
    return [
      t`Nothing answers at this address`,
      t`Start the proxy or the model, or check the address under [[API Connections]].`
    ];
  const tokenizer = guessesTokens() && t`SillyTavern only guesses token counts, as with the tokenizer "[[None / Estimated]]", so tags still take up context.`;
  if (stripper === "own-proxy")
    return [t`Tags go to your own proxy`, t`That it removes them is your word, and is unchecked.`, tokenizer];
  if (stripper === "proxy" && answer !== "silent") return [t`Proxy found: the model sees no tags`, tokenizer];
  if (readSettings().keep_tags_from_model)
    return [
      t`The model sees no tags`,
      t`They are removed as each request leaves this page.`,
      !!greeting && !greeting.stripsTags && t`The proxy was started with --keep-tags, so its logs get none either.`,
      tokenizer
    ];
  if (answer === "silent")
    return [t`Not known`, t`This address, or SillyTavern's own server, is not answering.`];
  if (leadsToModel(address))
    return [t`The model sees the tags`, !!greeting && t`The proxy was started with --keep-tags.`];
  return isGreeted(address) ? [t`Not known yet`, t`This address is being checked.`] : [
    t`This address is not checked`,
    t`Only those on your own machine or network are. Tags go to it, and reach the model unless it is a proxy that removes them. If it is, enter it below, under "A proxy of your own".`
  ];
}
function describeLast(request, onCounted) {
  const { outcome, stripper, reachesModel, url } = request;
  const ending = outcome === "failed" && t`It failed.` || outcome === "stopped" && t`It was stopped.`;
  const tagged = request.tagged();
  if (!tagged) return present([t`The last request had no tags.`, ending]);
  const headline = t`Entries tagged in the last request: ${tagged}.`;
  if (url !== void 0 && !workingUrlOf(url) && outcome !== "answered")
    return [headline, t`It got no further than SillyTavern, since it had no address that works.`];
  if (stripper === "page") return present([headline, t`Their tags were removed before it left.`, ending]);
  if (stripper && outcome !== "answered")
    return present([headline, t`It left this page with its tags, addressed to the proxy.`, ending]);
  if (stripper === "proxy") return [headline, t`Their tags went as far as the proxy.`];
  if (stripper === "own-proxy") return [headline, t`Their tags went to your own proxy.`];
  const { answer } = knownOf(parseAddress(url ?? "")?.origin ?? "");
  const mayHaveMetProxy = typeof answer === "object" && answer.stripsTags;
  const cost = outcome !== "failed" && reachesModel && !mayHaveMetProxy && costOfTags(request, onCounted);
  return present([
    headline,
    cost ? t`Their tags cost ${cost} {token|tokens}.` : t`It left with its tags.`,
    ending
  ]);
}
var costs = /* @__PURE__ */ new WeakMap();
function costOfTags(request, onCounted) {
  if (!costs.has(request)) {
    costs.set(request, void 0);
    const tagged = request.texts.join("\n");
    void countTokens([tagged, strip(tagged)]).then(([withTags, without]) => {
      if (withTags && without) costs.set(request, withTags - without);
      onCounted();
    });
  }
  return costs.get(request);
}

// src/wrapping/drawer/status.ts
var TICK_MS = 1e3;
function showStatus(line, onRender) {
  const next = element("div", { title: t`Next request` });
  const last2 = element("div", { title: t`Last request` });
  line.append(next, last2);
  const keepInPlace = keepingScroll(line);
  let inView = false;
  let clock = new GreetingClock();
  let ticker;
  function render() {
    onRender();
    const request = inView ? lastRequest() : void 0;
    keepInPlace(() => {
      fill(next, describeNext());
      fill(last2, request ? describeLast(request, renderSoon) : []);
    });
  }
  const renderSoon = () => void setTimeout(render);
  function tick() {
    if (document.hidden) return;
    const { answer } = currentDestination();
    const unanswered = answer === "unreachable" || answer === "silent";
    if (clock.isDue(Date.now(), currentAddress(getContext()) ?? "", unanswered))
      void checkCurrentDestination();
    render();
  }
  function lookAgain() {
    if (!inView) return;
    doubtAnswers();
    clock = new GreetingClock();
    tick();
  }
  const observer = new IntersectionObserver((changes) => {
    inView = changes.at(-1)?.isIntersecting ?? false;
    clearInterval(ticker);
    if (inView) ticker = setInterval(tick, TICK_MS);
    lookAgain();
  });
  observer.observe(line);
  onRemoval(() => {
    observer.disconnect();
    clearInterval(ticker);
  });
  followLastRequest();
  settingsChanged.listen(render);
  for (const source of [healthChanged, greetingAnswered, lastRequestChanged]) source.listen(renderSoon);
  on("ONLINE_STATUS_CHANGED", renderSoon);
  on("GENERATION_ENDED", lookAgain);
  onReturnToPage(lookAgain);
  render();
}
function fill(part, [headline = "", ...details]) {
  part.hidden = !headline;
  if (part.textContent === [headline, ...details].join("")) return;
  part.replaceChildren(element("b", {}, headline), ...details.map((each) => element("div", {}, each)));
}

// src/wrapping/drawer/drawer.ts
var CHECKBOXES = [
  ["wrap_lorebook_entries", "wrap_lorebook_entries"],
  ["keep_tags_from_model", "lorebook_wrapper_keep_tags"],
  ["add_book_and_position", "lorebook_wrapper_book_and_position"],
  ["inspect_requests", "lorebook_wrapper_inspect_requests"],
  ["save_reports", "lorebook_wrapper_save_reports"]
];
function addDrawer({ inspect: inspect2, forget }) {
  const drawer = element("div", { className: "extension_container", innerHTML: settings_default });
  for (const node of drawer.querySelectorAll("[data-text]"))
    node.textContent = translate(node.textContent.trim().replace(/\s+/g, " "));
  const control = (id) => drawer.querySelector(`#${id}`);
  const ownProxy = control("lorebook_wrapper_own_proxy");
  function showSettings() {
    const settings = readSettings();
    for (const [key2, id] of CHECKBOXES) control(id).checked = settings[key2];
    control("lorebook_wrapper_save_reports").disabled = !settings.inspect_requests;
    if (document.activeElement !== ownProxy) ownProxy.value = settings.own_proxy_address;
  }
  for (const [key2, id] of CHECKBOXES) {
    $(control(id)).on("input change", () => saveSettings({ [key2]: control(id).checked }));
  }
  $(ownProxy).on("input change", () => saveSettings({ own_proxy_address: ownProxy.value.trim() }));
  onPress(control("lorebook_wrapper_inspect"), inspect2);
  onPress(control("lorebook_wrapper_forget"), forget);
  ownProxy.closest("details")?.toggleAttribute("open", !!readSettings().own_proxy_address);
  showStatus(control("lorebook_wrapper_status"), showSettings);
  addToExtensionsPanel(drawer);
}

// src/tags/echoes.ts
var CLOSING = "</lorebook>";
var OPENING_START = '<lorebook name="';
var PIECES = /`{3,}|<\/?lorebook(?:\s[^<>]*)?>/g;
var QUOTING = /(^|[\s(])[`"'“‘«(]$/;
function copiesOf(openings) {
  const copies = /* @__PURE__ */ new Set();
  for (const opening of openings) {
    const [name = "", ...others] = opening.match(ATTRIBUTE) ?? [];
    const lists = others.reduce((all, attribute) => all.flatMap((each) => [each, each + attribute]), [""]);
    for (const list of lists)
      copies.add(`<lorebook${name}${list}>`).add(unescapeValue(`<lorebook${name}${list}>`));
  }
  return copies;
}
function withoutEchoes(reply, sent, beginning = { text: "", open: [] }) {
  const source = plainSource(reply);
  const open = [...beginning.open];
  let fence = (beginning.text.match(/`{3,}/g) ?? []).reduce(fenceAfter, 0);
  let [kept, from] = ["", 0];
  const keptUpTo = (end) => kept + reply.slice(from, Math.max(from, end));
  const takeOut = (start2, end) => {
    kept = keptUpTo(start2);
    from = end;
  };
  const followsBacktick = (at) => (reply[at - 1] ?? beginning.text.at(-1)) === "`";
  for (const { 0: piece, index: start2 } of reply.matchAll(PIECES)) {
    const end = start2 + piece.length;
    if (piece.startsWith("`")) fence = fenceAfter(fence, piece);
    if (fence) continue;
    const isBlock = /^[\r\n]?$/.test(reply.charAt(end));
    if (piece === CLOSING) {
      const at = partnerOfClosing(open, reply, start2);
      if (at >= 0 && open.splice(at)[0]?.isOurs) takeOut(start2 - source.newlineBefore(start2), end);
    } else if (sent.has(piece) && !followsBacktick(start2)) {
      open.push({ isOurs: true, isBlock });
      takeOut(start2, end + source.newlineAfter(end));
    } else if (open.length && isOtherOpening(piece) && !/[ `]/.test(reply.charAt(end))) {
      open.push({ isOurs: false, isBlock: isBlock && reply[start2 - 1] === "\n" });
    }
  }
  const all = keptUpTo(reply.length);
  if (fence) return { settled: all, whole: all, open };
  const closesOurs = (at) => !!open[partnerOfClosing(open, reply, at)]?.isOurs;
  const start = reply.lastIndexOf("<");
  const cut = start < from || reply.endsWith(">") ? "" : reply.slice(start);
  if (cut && CLOSING.startsWith(cut) && closesOurs(start)) {
    const settled = keptUpTo(start - source.newlineBefore(start));
    return { settled, whole: canOnlyCloseOurs(cut, beginning.text + reply) ? settled : all, open };
  }
  if (cut && !followsBacktick(start) && [...sent].some((tag) => tag.startsWith(cut))) {
    const settled = keptUpTo(start);
    return { settled, whole: cut.startsWith(OPENING_START) ? settled : all, open };
  }
  const newline = /\r?\n?$/.exec(reply.slice(-2))?.[0].length ?? 0;
  return { settled: closesOurs(reply.length) ? keptUpTo(reply.length - newline) : all, whole: all, open };
}
var fenceAfter = (fence, { length }) => !fence ? length : length >= fence ? 0 : fence;
function partnerOfClosing(open, reply, start) {
  const before2 = reply.slice(Math.max(0, start - 3), start);
  if (QUOTING.test(before2)) return -1;
  if (/[\r\n]$/.test(before2)) return open.findLastIndex(({ isOurs, isBlock }) => isOurs || isBlock);
  return open.at(-1)?.isBlock && /\p{L} $/u.test(before2) ? -1 : open.length - 1;
}
var canOnlyCloseOurs = (cut, text) => cut.length > 1 && !new RegExp(`<(?!/|lorebook[\\s>])${cut.slice(2)}`).test(text);

// src/wrapping/unsaved/open-tags.ts
var MOST_REMEMBERED = 100;
var key = () => storageName("open-tags");
var remembered = () => JSON.parse(localStorage.getItem(key()) ?? "[]");
var openTagsOf = (reply) => remembered().findLast(([stamp]) => stamp === stampOf(reply))?.[1] ?? [];
function noteOpenTags(reply, open) {
  const stamp = stampOf(reply);
  if (stamp && open.length)
    localStorage.setItem(key(), JSON.stringify([...remembered(), [stamp, open]].slice(-MOST_REMEMBERED)));
}
var forgetOpenTags = () => localStorage.removeItem(key());

// src/wrapping/unsaved/echoed-tags.ts
function removeEchoedTags() {
  let undo;
  onRemoval(() => undo?.());
  let writing;
  requestLeft.listen(({ type, scan, otherScans }, request, departure) => {
    const { chat, powerUserSettings, streamingProcessor: stream } = getContext();
    const beginning = type === "continue" ? { text: chat.at(-1)?.mes ?? "", open: openTagsOf(chat.at(-1)) } : { text: powerUserSettings.user_prompt_bias ?? "", open: [] };
    const message = { open: beginning.open };
    if (type !== "quiet") writing = message;
    const scans = [scan ?? [], otherScans].flat().filter(({ wrapped }) => wrapped);
    if (departure.stripper || !scans.length) return;
    const sent = lazily(() => copiesOf(openingsIn(textsOf(request), scans)));
    const clean2 = (text, isReasoning) => {
      const start = isReasoning ? void 0 : beginning;
      const asItIs = { settled: text, whole: text, open: start?.open ?? [] };
      if (!text.includes("<") && !asItIs.open.length) return asItIs;
      return safely(() => withoutEchoes(text, sent(), start)) ?? asItIs;
    };
    if (!departure.streamed) {
      let isNoted = false;
      departure.editReply = (text, field) => {
        const isReasoning = /reason|think/.test(field);
        const { whole, open } = clean2(text, isReasoning);
        if (!isNoted && !isReasoning && whole !== text) [isNoted, message.open] = [true, open];
        return whole;
      };
    } else if (stream) {
      undo?.();
      undo = cleanStream(stream, clean2, (open) => message.open = open);
    }
  });
  const noteReply = (index) => {
    if (writing) noteOpenTags(getContext().chat[index], writing.open);
    writing = void 0;
  };
  before("MESSAGE_RECEIVED", (index, type) => type !== "command" && noteReply(index));
  requestEnded.listen(({ streamed }, outcome) => {
    if (streamed && outcome === "failed") noteReply(getContext().streamingProcessor?.messageId ?? -1);
  });
}
function openingsIn(texts, scans) {
  const findEntry = entryFinder(scans);
  return texts.flatMap(
    (text) => parse(text).entries.filter(findEntry).map(({ start }) => text.slice(start, text.indexOf(">", start) + 1))
  );
}
var cleanStream = (stream, clean2, onStep) => around(stream, {
  generate: (next) => async () => {
    const { generator } = stream;
    let last2 = void 0;
    stream.generator = async function* () {
      for await (const step of generator.call(stream)) {
        const { text: text2, swipes: swipes2, state: state2 } = step;
        const { settled, open } = clean2(text2, false);
        yield {
          ...step,
          text: settled,
          swipes: swipes2?.map((swipe) => clean2(swipe, false).settled),
          state: state2?.reasoning ? { ...state2, reasoning: clean2(state2.reasoning, true).settled } : state2
        };
        last2 = step;
        onStep(open);
      }
    };
    const result = await next.call(stream);
    if (!last2) return result;
    const { text, swipes = [], state } = last2;
    const reasoning = clean2(state?.reasoning ?? "", true);
    if (reasoning.whole !== reasoning.settled)
      stream.reasoningHandler?.updateReasoning(stream.messageId, reasoning.whole);
    stream.swipes = Array.from(swipes, (swipe) => swipe && clean2(swipe, false).whole);
    return stream.result = clean2(text, false).whole;
  }
});

// src/wrapping/unsaved/unsaved-tags.ts
import * as closures from "/scripts/slash-commands/SlashCommandClosure.js";

// src/wrapping/unsaved/bare-variables.ts
var RECENT_MESSAGES = 4;
var VariableCleaner = class {
  /** Also those of a chat that has been left since. */
  stores = /* @__PURE__ */ new Set();
  innocent = /* @__PURE__ */ new Set();
  constructor() {
    this.acceptAsTheyAre();
  }
  /** Leaves alone what the variables that it has not seen yet hold now. */
  acceptAsTheyAre() {
    for (const store of this.newStores())
      editTagged(store, Infinity, (text) => (this.innocent.add(text), text));
  }
  /** `depth` is how far it looks into objects. A macro sets only text, so 0 will do while a prompt is built. */
  clean(scans, depth = Infinity) {
    const findEntry = entryFinder(scans);
    const bare = (text) => parse(text).entries.some(findEntry) ? strip(text) : text;
    this.newStores();
    for (const store of this.stores) {
      editTagged(store, depth, (text) => {
        const cleaned = this.innocent.has(text) ? text : inEachString(text, bare);
        if (cleaned !== text) saveAgain();
        return cleaned;
      });
    }
  }
  newStores() {
    const { chat, chatMetadata, extensionSettings } = getContext();
    const inMessages = chat.slice(-RECENT_MESSAGES).map(({ variables }) => variables);
    const found = [chatMetadata.variables, extensionSettings.variables?.global, ...inMessages].filter(
      (store) => !!store && !this.stores.has(store)
    );
    for (const store of found) this.stores.add(store);
    return found;
  }
};
function editTagged(store, depth, edit, seen = /* @__PURE__ */ new Set()) {
  seen.add(store);
  for (const [name, value] of Object.entries(store)) {
    const edited = typeof value === "string" && mayHoldTags(value) ? edit(value) : value;
    if (!Object.is(edited, value)) store[name] = edited;
    if (depth > 0 && value && typeof value === "object" && !seen.has(value))
      editTagged(value, depth - 1, edit, seen);
  }
}
function saveAgain() {
  const context = getContext();
  context.saveMetadataDebounced();
  context.saveSettingsDebounced();
}
function inEachString(value, change) {
  if (!value.includes('<lorebook name=\\"')) return change(value);
  try {
    return mapJsonStrings(value, change);
  } catch {
    return change(value);
  }
}

// src/wrapping/unsaved/unsaved-tags.ts
var scansOf = ({ scan, otherScans }) => [scan ?? [], otherScans].flat();
function keepTagsUnsaved() {
  const visibility = new TagVisibility(generations);
  const guard = () => guardStoredPrompts(visibility);
  let variables;
  let cleanLastBuild;
  let timer;
  let lastScanWasWrapped = false;
  function cleanVariables() {
    const { building } = generations;
    variables?.clean(building.flatMap(scansOf), 0);
    if (!building.some(({ scan }) => scan?.wrapped)) variables = void 0;
  }
  function pause() {
    visibility.buildPaused();
    cleanVariables();
  }
  function resume() {
    if (!variables) return;
    visibility.buildResumed();
    clearTimeout(timer);
    timer = setTimeout(() => safely(pause));
  }
  before("GENERATION_STARTED", () => visibility.scanBegan());
  scanFinished.listen(({ wrapped }) => {
    visibility.scanEnded();
    lastScanWasWrapped = wrapped;
    if (wrapped || visibility.inPrompts) guard();
  });
  loreStored.listen(({ scan }) => {
    visibility.scanEnded();
    if (!scan?.wrapped) return;
    variables ??= new VariableCleaner();
    resume();
    queueMicrotask(guard);
  });
  before("GENERATE_BEFORE_COMBINE_PROMPTS", pause);
  before("GENERATE_AFTER_COMBINE_PROMPTS", pause);
  after("GENERATE_AFTER_COMBINE_PROMPTS", resume);
  before("CHAT_COMPLETION_PROMPT_READY", pause);
  before("GENERATE_AFTER_DATA", pause);
  onTokensCounted(resume);
  promptBuilt.listen((generation) => {
    const cleaner = variables;
    const clean2 = () => cleaner?.clean(scansOf(generation));
    clean2();
    if (generation.kind !== "dry" && getContext().mainApi === "openai") cleanLastBuild = clean2;
    pause();
    if (generation.scan?.wrapped) guard();
  });
  after("CHAT_COMPLETION_SETTINGS_READY", () => {
    cleanLastBuild?.();
    cleanLastBuild = void 0;
    if (lastScanWasWrapped) guard();
  });
  on("CHAT_CHANGED", () => variables?.acceptAsTheyAre());
  onRemoval(releaseStoredPrompts);
  if (!closures.SlashCommandClosure) return;
  onRemoval(
    around(closures.SlashCommandClosure.prototype, {
      substituteParams: (next) => function(...args) {
        safely(cleanVariables);
        return visibility.duringCommand(() => next.apply(this, args));
      }
    })
  );
}

// src/wrapping/index.ts
function startWrapping(inspector) {
  try {
    interceptEvents();
    followDestination();
    leaveTagsUncounted();
    followScans();
    followGenerations();
    keepTagsUnsaved();
    followDepartures();
    noteContinues();
    removeEchoedTags();
    addDrawer(inspector);
    addWrapCommand();
  } catch (error) {
    console.error("[Lorebook Wrapper]", error);
    undoEverything();
    giveUp(String(error));
  }
}

// src/wrapping/select-lore.ts
import * as worldInfo from "/scripts/world-info.js";
var JOINER = "\n";
var asOneMessage = (chat) => chat.map((_, at) => at ? "" : chat.map((message) => message.trim()).join(JOINER));
async function selectLore(chat, maxContext, keep = () => true, options) {
  if (!Array.isArray(chat) || chat.some((message) => typeof message !== "string")) {
    throw new TypeError("selectLore: chat must be an array of strings, newest first");
  }
  if (!(maxContext > 0)) throw new TypeError("selectLore: maxContext must be a positive number of tokens");
  if (typeof keep !== "function") throw new TypeError("selectLore: keep must be a function");
  const { wholeChat = false, ...others } = options ?? {};
  if (typeof wholeChat !== "boolean" || Object.keys(others).length || typeof (options ?? {}) !== "object")
    throw new TypeError("selectLore: the options must be an object such as { wholeChat: true }");
  const scan = await dryScan(wholeChat ? asOneMessage(chat) : chat, maxContext);
  const constants = new Set(
    Array.from(scan?.key.values() ?? []).filter(isConstant).map(hostKeyOf)
  );
  const entries = (scan?.built.toReversed() ?? []).map((entry) => ({ ...entry, constant: constants.has(hostKeyOf(entry)) })).filter((entry) => keep({ ...identityOf(entry), constant: entry.constant }));
  const joined = (position) => entries.flatMap((entry) => entry.position === position && entry.content ? [entry.content] : []).join("\n");
  return { text: joined("before") + joined("after"), entries };
}
var replacedNotes = /* @__PURE__ */ new WeakMap();
async function dryScan(chat, maxContext) {
  const { extensionPrompts: prompts } = getContext();
  const before2 = prompts[NOTE];
  prompts[NOTE] ??= { value: "", position: -1, depth: 0, scan: false };
  const { allActivatedEntries } = await followingScans(
    () => worldInfo.checkWorldInfo(chat, maxContext, true)
  );
  const scan = scanOf(allActivatedEntries);
  const trouble = currentTrouble();
  const found = trouble ? before2 : scan?.note;
  const written = trouble ? prompts[NOTE] : scan?.noteAfter;
  if (found && written && found !== written) replacedNotes.set(written, found);
  for (let note = replacedNotes.get(prompts[NOTE]); note; note = replacedNotes.get(note))
    prompts[NOTE] = note;
  if (!before2 && !prompts[NOTE].value) Reflect.deleteProperty(prompts, NOTE);
  if (trouble) throw new Error(trouble);
  return scan;
}

// src/index.ts
var LorebookWrapper = {
  version,
  isEnabled: isWrapping,
  enable: () => setWrapping(true),
  disable: () => setWrapping(false),
  toggle: () => setWrapping(!isWrapping()),
  wrap,
  strip,
  parse,
  filter,
  selectLore,
  ...inspectorFunctions
};
if (Object.hasOwn(globalThis, "LorebookWrapper")) {
  warn("copies", t`It is installed twice. Only the first copy runs, so you can delete either.`);
} else {
  Object.assign(globalThis, { LorebookWrapper });
  adoptSettings();
  startWrapping(inspectorActions);
  if (!removal.aborted) safely(offerInspector);
}
async function clean() {
  undoEverything();
  removeSettings();
  forgetOpenTags();
  await removeHistory();
}
export {
  clean
};
