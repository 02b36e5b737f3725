// The little of SillyTavern that we use, as it stands in 1.16.0 to 1.19.0.

/** An entry during a scan. Books come from anywhere, so no field can be trusted. */
export interface HostEntry {
  world?: unknown;
  uid?: unknown;
  comment?: unknown;
  content?: unknown;
  position?: unknown;
  depth?: unknown;
  role?: unknown;
  outletName?: unknown;
}

/** The payload of WORLDINFO_SCAN_DONE, which `checkWorldInfo` emits after each pass. */
export interface ScanPass {
  state: { next: number; loopCount: number };
  new: { all: HostEntry[]; successful: HostEntry[] };
  activated: { entries: Map<string, HostEntry> };
  budget: { current: number; overflowed: boolean };
}

export interface StoredPrompt {
  value: string;
  position: number;
  scan: boolean;
}
export type StoredPrompts = Record<string, StoredPrompt | undefined>;

export type Variables = Record<string, unknown>;

export interface Character {
  name: string;
  avatar: string;
  description?: string;
  personality?: string;
  scenario?: string;
  mes_example?: string;
  data?: { system_prompt?: string; post_history_instructions?: string };
}

export interface PresetPrompt {
  identifier: string;
  content?: string;
  injection_trigger?: string[];
}

export interface PromptManager {
  activeCharacter: unknown;
  getPromptOrderForCharacter(character: unknown): { identifier: string; enabled: boolean }[];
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
  chat: { mes?: string; extra?: { reasoning?: string } }[];
  chatId?: string;
  chatMetadata: { variables?: Variables; scenario?: string; mes_example?: string; system_prompt?: string };
  characters: Character[];
  characterId?: string | number;
  groups: { id: string; name: string; members?: string[] }[];
  groupId?: string | null;
  extensionPrompts: StoredPrompts;
  extensionSettings: { lorebook_wrapper?: unknown; variables?: { global?: Variables } };

  mainApi: string;
  onlineStatus: string;
  chatCompletionSettings: {
    chat_completion_source: string;
    custom_url: string;
    reverse_proxy: string;
    wi_format: string;
    prompts: (PresetPrompt | null)[];
  };
  powerUserSettings: {
    tokenizer: number;
    strip_examples: boolean;
    persona_description?: string;
    context: { story_string: string };
    instruct: { enabled: boolean; skip_examples: boolean };
    sysprompt: { enabled: boolean; content?: string; post_history?: string };
  };

  getTextGenServer(): string;
  getRequestHeaders(): Record<string, string>;
  getTokenCountAsync(text: string): Promise<number>;
  saveSettingsDebounced(): void;
  saveMetadataDebounced(): void;
  t(strings: TemplateStringsArray, ...values: (string | number)[]): string;

  Popup: new (
    content: Element,
    type: number,
    input: string,
    options: Record<string, unknown>,
  ) => { show(): Promise<unknown>; completeCancelled(): Promise<unknown> };
  POPUP_TYPE: { TEXT: number };
  SlashCommandParser: { addCommandObject(command: unknown): void; commands: Record<string, unknown> };
  SlashCommand: Factory;
  SlashCommandArgument: Factory;
}
