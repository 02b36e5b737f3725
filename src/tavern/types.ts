// The little of SillyTavern that we use, as it stands in 1.16.0 to 1.19.0.
import type { HostEntry } from '../lore/host-entries';

/** The payload of WORLDINFO_ENTRIES_LOADED. */
export type LoadedBooks = Partial<Record<`${'global' | 'character' | 'chat' | 'persona'}Lore`, HostEntry[]>>;

export type TimedEffect = 'sticky' | 'cooldown' | 'delay';

/** The payload of WORLDINFO_SCAN_DONE, which `checkWorldInfo` emits after each pass. */
export interface ScanPass {
  state: { current: number; next: number; loopCount: number };
  new: { all: HostEntry[]; successful: HostEntry[] };
  /** It is a `Map` in SillyTavern, and a `Set` in the fork SillyBunny. */
  activated: { entries: Map<string, HostEntry> | Set<HostEntry> };
  budget: { current: number; overflowed: boolean };
  sortedEntries?: HostEntry[];
  recursionDelay?: { currentLevel: number };
  timedEffects?: {
    isEffectActive(effect: TimedEffect, entry: HostEntry): boolean;
    getEffectMetadata(
      effect: TimedEffect,
      entry: HostEntry,
    ): { start?: unknown; end?: unknown } | null | undefined;
  };
}

export interface GenerationOptions {
  quiet_prompt?: string;
  skipWIAN?: boolean;
}

export interface StoredPrompt {
  value: string;
  position: number;
  depth: number;
  scan: boolean;
  filter?: (() => unknown) | null;
}
export type StoredPrompts = Record<string, StoredPrompt | undefined>;

export type Variables = Record<string, unknown>;

export interface Message {
  name?: string;
  mes?: string;
  is_user?: boolean;
  /** Some extensions keep these. */
  variables?: Variables;
  /** Hidden from the prompt, unless it holds the results of tools. */
  is_system?: boolean;
  extra?: {
    tool_invocations?: unknown;
    reasoning?: string;
    display_text?: string;
    type?: string;
    bookmark_link?: string;
    branches?: string[];
  };
  gen_finished?: Date | string | number | null;
  /** In a group, the member who wrote it. */
  original_avatar?: string;
  swipe_id?: number;
  swipes?: string[];
  swipe_info?: (Pick<Message, 'gen_finished' | 'extra'> | null)[];
  /** Only in the copies that `Generate` makes: its place among the messages that are not hidden. */
  index?: number;
}

export interface Character {
  name: string;
  avatar: string;
  /** Only its outline has been loaded. */
  shallow?: boolean;
  /** When any of its chats was last written, in milliseconds. */
  date_last_chat?: number;
  description?: string;
  personality?: string;
  scenario?: string;
  mes_example?: string;
  first_mes?: string;
  data?: {
    alternate_greetings?: string[];
    system_prompt?: string;
    post_history_instructions?: string;
    creator_notes?: string;
    character_book?: { name?: string; entries?: object } | null;
    extensions?: { world?: string; depth_prompt?: { prompt?: string }; regex_scripts?: unknown };
  };
}

export interface Group {
  id: string;
  name: string;
  members?: string[];
  /** The muted ones. */
  disabled_members?: string[];
  activation_strategy?: number;
  generation_mode?: number;
  generation_mode_join_prefix?: string;
  generation_mode_join_suffix?: string;
  chats?: string[];
}

export interface PresetPrompt {
  identifier: string;
  name?: string;
  content?: string;
  injection_trigger?: string[];
  injection_position?: number;
  injection_depth?: number;
  role?: string;
  forbid_overrides?: boolean;
}

export interface PromptManager {
  activeCharacter: unknown;
  getPromptOrderForCharacter(character: unknown): { identifier: string; enabled: boolean }[];
}

/** One of localforage's. */
export interface BrowserStore {
  getItem(key: string): Promise<unknown>;
  setItem(key: string, value: unknown): Promise<unknown>;
  removeItem(key: string): Promise<void>;
  keys(): Promise<string[]>;
  iterate(visit: (value: unknown, key: string) => void): Promise<void>;
  clear(): Promise<void>;
  /** Given only a name, it deletes the whole database. */
  dropInstance(options: { name: string }): Promise<void>;
}

/** The payload of CHAT_RENAMED, which came with 1.18.0. */
export interface Renaming {
  avatarId?: string;
  groupId?: string;
  oldFileName: string;
  newFileName: string;
}

export interface StreamStep {
  text: string;
  swipes?: string[];
  state?: { reasoning?: string };
}

/** A `StreamingProcessor`. */
export interface Stream {
  isStopped: boolean;
  result: string;
  messageId: number;
  swipes: string[];
  reasoningHandler?: { updateReasoning(messageId: number, reasoning: string): unknown };
  generator: () => AsyncIterable<StreamStep>;
  generate: () => Promise<string>;
}

export type Listener = (...args: never[]) => unknown;

interface Factory {
  fromProps(props: Record<string, unknown>): unknown;
}

export interface Context {
  eventSource: {
    emit: (event: string, ...args: unknown[]) => Promise<void>;
    on(event: string, listener: Listener): void;
    removeListener(event: string, listener: Listener): void;
  };
  eventTypes: Record<string, string | undefined>;

  name1: string;
  name2: string;
  chat: Message[];
  chatId?: string;
  chatMetadata: {
    variables?: Variables;
    timedWorldInfo?: object;
    note_interval?: unknown;
    note_position?: unknown;
    note_depth?: unknown;
    /** The chat's own book. */
    world_info?: string;
    scenario?: string;
    mes_example?: string;
    system_prompt?: string;
  };
  characters: Character[];
  characterId?: string | number;
  groups: Group[];
  groupId?: string | null;
  tagMap: Record<string, string[] | undefined>;
  extensionPrompts: StoredPrompts;
  extensionSettings: {
    lorebook_wrapper?: unknown;
    note?: {
      allowWIScan?: boolean;
      chara?: { name: string; prompt: string; useChara?: boolean; position?: number }[];
    };
    vectors?: { enabled_world_info?: boolean; enabled_for_all?: boolean };
    disabledExtensions?: string[];
    character_allowed_regex?: string[];
    variables?: { global?: Variables };
  };
  streamingProcessor: Stream | null;

  macros?: {
    registry: { hasMacro(name: string): boolean; getMacro(name: string): { list?: unknown } | undefined };
  };

  mainApi: string;
  onlineStatus: string;
  textCompletionSettings: { type: string; server_urls: Partial<Record<string, string>> };
  chatCompletionSettings: {
    chat_completion_source: string;
    wi_format: string;
    send_if_empty?: string;
    prompts: (PresetPrompt | null)[];
    [setting: string]: unknown;
  };
  powerUserSettings: {
    tokenizer: number;
    experimental_macro_engine?: boolean;
    strip_examples: boolean;
    pin_examples: boolean;
    prefer_character_prompt: boolean;
    prefer_character_jailbreak: boolean;
    /** "Start Reply With". */
    user_prompt_bias?: string;
    persona_description?: string;
    persona_description_lorebook?: string;
    reasoning: { add_to_prompts: boolean; max_additions: number } & Partial<
      Record<'prefix' | 'suffix' | 'separator', string>
    >;
    context: { story_string: string };
    instruct: { enabled: boolean; skip_examples: boolean };
    sysprompt: { enabled: boolean; content?: string; post_history?: string };
  };

  getTextGenServer(): string;
  getRequestHeaders(): Record<string, string>;
  getTokenCountAsync(text: string): Promise<number>;
  loadWorldInfo(book: string): Promise<{ entries?: Record<string, HostEntry> } | null | undefined>;
  executeSlashCommandsWithOptions(text: string): Promise<unknown>;
  isToolCallingSupported(): boolean;
  saveSettingsDebounced(): void;
  saveMetadataDebounced(): void;
  accountStorage: { getItem(key: string): string | null };
  translate(text: string, key?: string): string;
  getCurrentLocale(): string;

  Popup: new (
    content: Element,
    type: number,
    input: string,
    options: Record<string, unknown>,
  ) => { show(): Promise<unknown>; completeCancelled(): Promise<unknown> };
  POPUP_TYPE: { TEXT: number; CONFIRM: number };
  SlashCommandParser: { addCommandObject(command: unknown): void; commands: Record<string, unknown> };
  SlashCommand: Factory;
  SlashCommandArgument: Factory;
}
