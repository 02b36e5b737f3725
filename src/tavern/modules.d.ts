// What `getContext()` lacks. Import these as namespaces: a named import of something that a later
// SillyTavern has dropped would stop the whole bundle from loading, with no word to the user.

declare module '*/script.js' {
  /** Who speaks in a Temporary Chat. */
  export const neutralCharacterName: string | undefined;
  export const displayVersion: string | undefined;
  export const amount_gen: number | undefined;
  export const getMaxPromptTokens: (() => number) | undefined;
  /** The same, in 1.16.0. */
  export const getMaxContextSize: (() => number) | undefined;
}

declare module '*/scripts/extensions/regex/engine.js' {
  export const regex_placement: Partial<Record<'WORLD_INFO', number>> | undefined;
  export const getRegexScripts: ((options: { allowedOnly: boolean }) => object[]) | undefined;
  export const getScriptsByType: ((type: number, options: { allowedOnly: boolean }) => object[]) | undefined;
  export const getRegexedString:
    | ((
        text: unknown,
        placement: number | undefined,
        options?: { depth: unknown; isMarkdown?: boolean; isPrompt: boolean },
      ) => string)
    | undefined;
}

declare module '*/scripts/world-info.js' {
  type HostEntry = import('../lore/host-entries').HostEntry;
  export const world_names: string[] | undefined;
  export const selected_world_info: string[] | undefined;
  export const world_info:
    { globalSelect?: string[]; charLore?: { name: string; extraBooks?: string[] }[] } | undefined;
  export const DEFAULT_DEPTH: number | undefined;
  export const newWorldInfoEntryTemplate: HostEntry | undefined;
  export function getWorldInfoSettings(): import('../lore/host-entries').WorldInfoSettings;
  export function parseRegexFromString(key: string): RegExp | null;
  export const worldInfoCache: unknown;
  export function convertCharacterBook(book: object): { entries: Record<string, HostEntry> };
  export function openWorldInfoEditor(book: string): void;
  export function sortWorldInfoEntries(entries: HostEntry[]): HostEntry[];
  export function checkWorldInfo(
    chat: string[],
    maxContext: number,
    isDryRun: boolean,
    globalScanData?: Record<string, string | undefined>,
  ): Promise<{ allActivatedEntries: Set<HostEntry> }>;
}

declare module '*/scripts/authors-note.js' {
  export const shouldWIAddPrompt: boolean | undefined;
}

declare module '*/scripts/openai.js' {
  export const promptManager: import('./types').PromptManager | null | undefined;
}

declare module '*/scripts/kai-settings.js' {
  export const kai_settings: { api_server?: string } | undefined;
}

declare module '*/scripts/slash-commands/SlashCommandClosure.js' {
  export const SlashCommandClosure:
    { prototype: { substituteParams: (...args: unknown[]) => unknown } } | undefined;
}

declare module '*/scripts/slash-commands.js' {
  export const isExecutingCommandsFromChatInput: boolean | undefined;
}

declare module '*/scripts/tokenizers.js' {
  export const TOKENIZER_WARNING_KEY: string;
  export function guesstimate(text: string): number;
  export function getTokenizerBestMatch(api: string): number;
}

declare module '*/scripts/utils.js' {
  export function regexFromString(pattern: string): RegExp | undefined;
  export function getStringHash(text: string): number;
  export function download(content: string, fileName: string, type: string): void;
  export function copyText(text: string): Promise<void> | undefined;
  export function flashHighlight(element: JQuery): void;
  export function waitUntilCondition(condition: () => unknown, timeout: number, step: number): Promise<void>;
}

declare module '*/scripts/user.js' {
  export function getCurrentUserHandle(): string;
}

declare const SillyTavern: {
  getContext(): import('./types').Context;
  libs: {
    localforage: {
      INDEXEDDB: string;
      createInstance(options: { name: string; driver: string }): import('./types').BrowserStore;
    };
  };
};

declare const toastr: Record<
  'info' | 'warning',
  (
    message: string,
    title: string,
    options: { escapeHtml: boolean; timeOut: number; onclick?: () => unknown },
  ) => void
>;
