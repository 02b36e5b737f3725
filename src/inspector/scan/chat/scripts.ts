// The scripts of SillyTavern's Regex extension, applied as `getRegexedString` would, but with our own macros.
import { escapeRegex, type RegexSearch } from '../keys/regex-jobs';

export interface Script {
  scriptName?: string;
  findRegex?: string;
  replaceString?: string;
  trimStrings?: string[];
  placement?: number[];
  disabled?: boolean;
  promptOnly?: boolean;
  markdownOnly?: boolean;
  minDepth?: number | null;
  maxDepth?: number | null;
  /** Macros in the pattern are left alone (0), filled in (1), or filled in and escaped (2). */
  substituteRegex?: number | boolean;
}

/** `regex_placement`. */
const PLACEMENTS = { user: 1, reply: 2, lore: 5, reasoning: 6 };

export interface Use {
  on: keyof typeof PLACEMENTS;
  /** A message that has just been typed gets the scripts that alter the chat. All else gets those for prompts. */
  isTyped?: boolean;
  depth?: number;
}

export interface ScriptTools {
  regexes: RegexSearch;
  readPattern: (pattern: string) => RegExp | undefined;
  fill(text: string): string;
}

export function applyScripts(text: string, scripts: Script[], use: Use, tools: ScriptTools): string {
  return scripts.reduce(
    (each, script) => (each && applies(script, use) ? run(script, each, tools) : each),
    text,
  );
}

function applies(script: Script, { on, isTyped, depth }: Use): boolean {
  const { disabled, promptOnly, markdownOnly, placement, minDepth, maxDepth } = script;
  const isTooNew = depth !== undefined && depth < (minDepth ?? 0);
  const isTooOld = depth !== undefined && (maxDepth ?? -1) >= 0 && depth > (maxDepth ?? 0);
  const isForThis = isTyped ? !promptOnly && !markdownOnly : !!promptOnly;
  return !disabled && isForThis && !isTooNew && !isTooOld && !!placement?.includes(PLACEMENTS[on]);
}

function run(script: Script, text: string, tools: ScriptTools): string {
  const { findRegex = '', replaceString = '', trimStrings = [] } = script;
  const mode = Number(script.substituteRegex);
  const escaped = (macro: string): string => escapeRegex(tools.fill(macro));
  const pattern =
    mode === 1 ? tools.fill(findRegex) : mode === 2 ? findRegex.replace(/\{\{.*?\}\}/g, escaped) : findRegex;
  const regex = pattern && tools.readPattern(pattern);
  const hits = regex ? tools.regexes.ask(regex, { task: 'replace', pieces: [{ text }] }) : [];

  let result = '';
  let from = 0;
  for (const { start, end, groups } of hits === 'too-slow' ? [] : hits) {
    const captured = (_: string, number?: string, name?: string): string =>
      trimStrings.reduce(
        (rest, each) => rest.replaceAll(tools.fill(each), ''),
        groups?.[name ?? String(Number(number ?? 0))] ?? '',
      );
    result +=
      text.slice(from, start) +
      tools.fill(replaceString.replace(/\{\{match\}\}|\$(\d+)|\$<([^>]+)>/gi, captured));
    from = end;
  }
  return result + text.slice(from);
}
