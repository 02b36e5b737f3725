// Functions that run in SillyTavern's page. Each must stand alone.

export async function connect({ mode, address, source = 'custom', type = 'generic', stream = false }) {
  const { powerUserSettings, chatCompletionSettings, textCompletionSettings, accountStorage } = st();
  const { setOnlineStatus } = await hostModule('/script.js');
  const { getStringHash } = await hostModule('/scripts/utils.js');

  const url = ['makersuite', 'vertexai'].includes(source) ? address : `${address}/v1`;
  Object.assign(chatCompletionSettings, {
    chat_completion_source: source,
    custom_url: url,
    reverse_proxy: source === 'custom' ? '' : url,
    proxy_password: 'the-secret-key',
    stream_openai: stream,
  });
  accountStorage.setItem(`Proxy_SkipConfirm_${getStringHash(url)}`, 'true');
  Object.assign(textCompletionSettings, { type, streaming: stream, ollama_model: 'stand-in', seed: 1 });
  textCompletionSettings.server_urls[type] = address;
  powerUserSettings.instruct.enabled = mode === 'instruct';

  const api = mode === 'chat' ? 'openai' : 'textgenerationwebui';
  if (st().mainApi !== api) $('#main_api').val(api).trigger('change');
  setOnlineStatus('stand-in');
}

export async function arrange(scene) {
  const worldInfo = await hostModule('/scripts/world-info.js');
  const { promptManager } = await hostModule('/scripts/openai.js');
  for (const undo of undos.splice(0).reverse()) undo?.();
  // This also empties the stored prompts.
  await st().clearChat();
  const context = st();
  const {
    chatMetadata,
    extensionSettings,
    powerUserSettings: power,
    chatCompletionSettings: preset,
  } = context;

  const books = scene.books ?? { Book: scene.entries };
  for (const [book, entries] of Object.entries(books)) {
    const whole = entries.map(({ without = [], ...fields }, uid) => {
      const entry = {
        ...worldInfo.newWorldInfoEntryTemplate,
        uid,
        comment: `Entry ${uid}`,
        constant: !fields.key,
        ...fields,
      };
      for (const field of without) delete entry[field];
      return entry;
    });
    await context.saveWorldInfo(book, { entries: { ...whole } }, true);
  }
  if (Object.keys(books).some((book) => !worldInfo.world_names.includes(book)))
    await context.updateWorldInfoList();

  const { character = '', persona = '', chat: chatBook, members = {} } = scene.bound ?? {};
  for (const { name, data } of context.characters) data.extensions.world = members[name] ?? character;
  power.persona_description_lorebook = persona;
  worldInfo.updateWorldInfoSettings(
    {
      world_info_budget: 100,
      world_info_budget_cap: 0,
      world_info_depth: 2,
      world_info_overflow_alert: false,
      world_info_recursive: true,
      world_info_max_recursion_steps: 0,
      world_info_min_activations: 0,
      world_info_min_activations_depth_max: 0,
      world_info_include_names: true,
      world_info_case_sensitive: false,
      world_info_match_whole_words: false,
      world_info_use_group_scoring: false,
      world_info_character_strategy: 1,
      ...scene.worldInfo,
    },
    Object.keys(books).filter(
      (book) => ![character, persona, chatBook, ...Object.values(members)].includes(book),
    ),
  );

  extensionSettings.regex = (scene.regex ?? []).map((script, index) => {
    const defaults = {
      trimStrings: [],
      placement: [5],
      promptOnly: true,
      minDepth: null,
      maxDepth: null,
      substituteRegex: 0,
    };
    return { id: `script-${index}`, scriptName: `Script ${index}`, ...defaults, ...script };
  });
  extensionSettings.variables.global = {};
  extensionSettings.note.allowWIScan = scene.scanNote ?? false;
  if (extensionSettings.lorebook_wrapper && scene.settings !== 'untouched') {
    Object.assign(extensionSettings.lorebook_wrapper, {
      keep_tags_from_model: false,
      add_book_and_position: false,
      inspect_requests: true,
      save_reports: true,
      own_proxy_address: '',
      ...scene.settings,
    });
  }
  $('#extension_floating_prompt').val(scene.note ?? 'The note.');
  Object.assign(chatMetadata, { note_interval: 1, note_position: 1, note_depth: 4, ...scene.metadata });
  Object.assign(chatMetadata, { world_info: chatBook, timedWorldInfo: {}, variables: {} });

  const main = scene.main ?? 'Tell a story. {{outlet::rules}}';
  const size = scene.context ?? 100_000;
  preset.prompts.find(({ identifier }) => identifier === 'main').content = main;
  for (const prompt of promptManager.getPromptOrderForCharacter(promptManager.activeCharacter)) {
    prompt.enabled = !scene.promptsOff?.includes(prompt.identifier);
  }
  Object.assign(preset, {
    wi_format: '{0}',
    squash_system_messages: false,
    custom_prompt_post_processing: '',
    assistant_prefill: '',
  });
  Object.assign(preset, { openai_max_context: size, openai_max_tokens: 100 }, scene.preset);
  const { experimental_macro_engine } = power;
  undos.push(() => Object.assign(power, { experimental_macro_engine }));
  Object.assign(power, {
    tokenizer: 0,
    collapse_newlines: false,
    strip_examples: false,
    pin_examples: false,
  });
  Object.assign(power, { persona_description: '', persona_description_position: 0 }, scene.power);
  power.sysprompt.enabled = false;
  power.context.story_string = scene.story ?? `${main}\n{{wiBefore}}\nThe card.\n{{wiAfter}}\n`;
  $('#max_context').attr({ max: 1e6, min: 1, step: 1 }).val(size).trigger('input');

  const card = context.characters[context.characterId ?? 0];
  for (const each of context.characters) {
    Object.assign(
      each,
      { description: 'The card.', personality: '', scenario: '', mes_example: '' },
      scene.card,
    );
    Object.assign(each.data, { system_prompt: '', creator_notes: '' }, scene.cardData);
    each.data.extensions.depth_prompt = { prompt: scene.characterNotes?.[each.name] ?? '' };
  }
  const messages = (scene.chat ?? ['Hello.']).map((message, index) => {
    const mes = message.hidden ?? message;
    const isUser = index % 2 === 1;
    const name = isUser ? context.name1 : card.name;
    return {
      name,
      is_user: isUser,
      is_system: !!message.hidden,
      mes,
      send_date: 0,
      extra: {},
      swipe_id: 0,
      swipes: [mes],
      swipe_info: [{}],
    };
  });
  context.chat.splice(0, Infinity, ...messages);
  if (messages.length < 10) await context.printMessages();

  // The prompt manager's own dry runs come a second after each reply, and run macros as they do.
  globalThis.ownDryRuns = !!scene.ownDryRuns;
  if (scene.dryRunAt) {
    let done = false;
    // Not `once`, which would not wait for it.
    listen(scene.dryRunAt, async () => {
      if (done || !globalThis.generatingForReal) return;
      done = true;
      await st().generate('normal', {}, true);
    });
  }
  if (scene.dice) {
    // Rolls, and the winners of inclusion groups, are then the same in each play.
    const { random } = Math;
    let state = scene.dice;
    Math.random = () =>
      new Error().stack.split('\n')[2].includes('world-info.js')
        ? (state = (state * 48271) % 2147483647) / 2147483647
        : random();
    undos.push(() => (Math.random = random));
  }

  globalThis.announced = [];
  listen('world_info_activated', (entries) => globalThis.announced.push(structuredClone(entries)));
}

/** All that a generation leaves behind. */
export function readState() {
  const { chat, chatMetadata, extensionPrompts, extensionSettings } = st();
  return JSON.parse(
    JSON.stringify({
      unheard: [...unheard],
      announced: globalThis.announced,
      chat: chat.map(({ mes }) => mes),
      variables: [chatMetadata.variables, extensionSettings.variables.global],
      timedEffects: chatMetadata.timedWorldInfo,
      storedPrompts: Object.entries(extensionPrompts).filter(([, prompt]) => prompt.value),
    }),
  );
}

/** It also leaves the first screen's cure in `cureShown`. */
export async function readRows([titles, part]) {
  await LorebookWrapper.lastReport();
  LorebookWrapper.inspect();
  const popup = document.querySelector('dialog[open]:has(.lorebook-inspector)');
  const until = async (condition) => {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
  };
  await until(() => !popup.querySelector('[aria-busy=true]'));
  for (const group of popup.querySelectorAll('.lore-section')) group.unfold?.();
  for (const more of popup.querySelectorAll('.lore-section > div > button'))
    if (/^Show/.test(more.textContent)) more.click();
  const all = [...popup.querySelectorAll('.lore-row')];
  const rows = titles.map((title) => all.find((row) => row.querySelector('b').textContent === title));
  for (const row of rows) row.unfold();
  await until(() => !popup.querySelector('[aria-busy=true]'));
  globalThis.cureShown = popup.querySelector('.lore-cure')?.textContent ?? '';
  popup.querySelector('.popup-button-ok').click();
  await until(() => !popup.isConnected);
  return rows.map((row) => (part ? row.querySelector(part) : row)?.textContent ?? '');
}

/** Opens a new group of Seraphina and Zed, who both answer each message, in that order. */
export async function openGroup(settings) {
  const post = (url, body) =>
    fetch(url, { method: 'POST', headers: st().getRequestHeaders(), body: JSON.stringify(body) });
  if (!st().characters.some(({ name }) => name === 'Zed'))
    await post('/api/characters/create', { ch_name: 'Zed', file_name: 'Zed' });
  const group = {
    name: 'The crew',
    members: ['default_Seraphina.png', 'Zed.png'],
    activation_strategy: 1,
    avatar_url: '',
  };
  const { id } = await (await post('/api/groups/create', { ...group, ...settings })).json();
  await st().getCharacters();
  await (await hostModule('/scripts/group-chats.js')).openGroupById(id);
}

export async function openSoloChat() {
  await st().selectCharacterById(st().characters.findIndex(({ name }) => name === 'Seraphina'));
  await st().openCharacterChat(`Chat ${Date.now()}`);
}

/** All that the extension has in the browser's storage, by key. */
export async function readStored() {
  const all = {};
  for (const part of ['index', 'reports']) {
    const store = SillyTavern.libs.localforage.createInstance({
      name: `LorebookWrapper_default-user_${part}`,
    });
    await store.iterate((value, key) => void (all[key] = value));
  }
  return all;
}

/** Lists each entry that a scan of SillyTavern's chose and did not let in, once for each scan. */
export function noteDrops() {
  const seen = new WeakSet();
  globalThis.droppedByHost = [];
  listen('worldinfo_scan_done', ({ new: { successful }, activated, state }) => {
    for (const each of successful) {
      const name = `${each.world}.${each.uid}`;
      if (!seen.has(each) && !activated.entries.has(name))
        globalThis.droppedByHost.push({ name, inFirstPass: state.loopCount === 1 });
      seen.add(each);
    }
  });
}
