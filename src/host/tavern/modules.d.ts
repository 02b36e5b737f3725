// What `getContext()` lacks. Import these as namespaces: a named import of something that a later
// SillyTavern has dropped would stop the whole bundle from loading, with no word to the user.

declare module '*/scripts/extensions/regex/engine.js' {
  export const regex_placement: { WORLD_INFO?: number } | undefined;
  export const getRegexedString:
    | ((
        text: unknown,
        placement: number,
        options: { depth: unknown; isMarkdown: boolean; isPrompt: boolean },
      ) => string)
    | undefined;
}

declare module '*/scripts/world-info.js' {
  export const world_names: string[] | undefined;
  export const world_info_max_recursion_steps: number | undefined;
  export function openWorldInfoEditor(book: string): void;
  export function checkWorldInfo(
    chat: string[],
    maxContext: number,
    isDryRun: boolean,
  ): Promise<{ allActivatedEntries: Set<import('./types').HostEntry> }>;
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

declare module '*/scripts/utils.js' {
  export function copyText(text: string): Promise<void>;
}

declare const SillyTavern: { getContext(): import('./types').Context };

declare const toastr: {
  warning(message: string, title: string, options: { escapeHtml: boolean; timeOut: number }): void;
};
