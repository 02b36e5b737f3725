/*
 * Follows each generation from its start to its finished prompt. SillyTavern's events carry no identity,
 * generations can nest or overlap, and some end without a word (in a group, or stopped by an extension).
 * So each step goes to the latest generation that fits it, and a real one clears away those before it.
 */

import { channel } from '../tavern/channel';
import { getContext, t } from '../tavern/context';
import { after, before, type GenerationOptions } from '../tavern/events';
import { warn } from '../tavern/warnings';
import { onLoreStored } from './lore-stored';
import { textsOf } from './prompt-texts';
import { scanFinished, scanOf, type FinishedScan } from '../scan/scans';

export interface Generation {
  kind: 'real' | 'quiet' | 'dry';
  type: string;
  options: GenerationOptions;
  /** Missing if the scan had no entries to look at, or we could not follow it. */
  scan?: FinishedScan;
  /** The prompt as SillyTavern built it, before other extensions could edit it. */
  draft?: string[];
  overlapped: boolean;
}

export const loreStored = channel<[Generation]>();
export const promptBuilt = channel<[generation: Generation, prompt: string[]]>();

/** Generations that have yet to take their lore, and those that have and are building their prompt. */
let waiting: Generation[] = [];
let building: Generation[] = [];

export const anyWaiting = (): boolean => waiting.length > 0;
export const anyBuildingWithTags = (): boolean => building.some(({ scan }) => scan?.wrapped);

export function followGenerations(signal: AbortSignal): void {
  /** The scan that ended last, and whether SillyTavern announced it, as it does unless the run is dry. */
  let latest: { scan: FinishedScan; announced: boolean } | undefined;
  let loreWasEverStored = false;

  before('GENERATION_AFTER_COMMANDS', start, signal);
  before('WORLDINFO_ENTRIES_LOADED', () => (latest = undefined), signal);
  scanFinished.listen((scan) => (latest = { scan, announced: false }), signal);
  after(
    'WORLD_INFO_ACTIVATED',
    (entries) => {
      const scan = Array.isArray(entries) ? scanOf(entries) : undefined;
      if (scan) latest = { scan, announced: true };
    },
    signal,
  );
  onLoreStored(() => {
    loreWasEverStored = true;
    takeLore(latest?.scan, latest?.announced ?? false);
    latest = undefined;
  }, signal);

  before('GENERATE_AFTER_COMBINE_PROMPTS', ({ prompt, dryRun }) => keepDraft(prompt, dryRun), signal);
  before('CHAT_COMPLETION_PROMPT_READY', ({ chat, dryRun }) => keepDraft(chat, dryRun), signal);
  after(
    'GENERATE_AFTER_DATA',
    (data, dry) => {
      if (!loreWasEverStored && latest && anyWaiting()) {
        warn(
          'order',
          t`This SillyTavern builds prompts in a new order, so some tags and all reports are missing.`,
        );
      }
      finish(textsOf(data.prompt ?? data.input), !!dry);
    },
    signal,
  );
  before('CHAT_CHANGED', () => ([waiting, building] = [[], []]), signal);
}

function start(type: string | undefined, options: GenerationOptions | undefined, dry: unknown): void {
  if (!dry && getContext().onlineStatus === 'no_connection') return;
  const kind = dry ? 'dry' : type === 'quiet' ? 'quiet' : 'real';
  for (const other of building) other.overlapped = true;
  waiting = waiting.filter((other) => other.kind !== kind);
  waiting.push({ kind, type: type ?? 'normal', options: options ?? {}, overlapped: false });
}

function takeLore(scan: FinishedScan | undefined, announced: boolean): void {
  const fits = ({ kind }: Generation): boolean => !scan?.built.length || announced === (kind !== 'dry');
  const generation = waiting.findLast(fits) ?? {
    kind: announced ? 'quiet' : 'dry',
    type: 'normal',
    options: {},
    overlapped: false,
  };
  waiting = without(generation, waiting);
  for (const other of building) other.overlapped = true;
  generation.scan = scan;
  generation.overlapped = anyWaiting();
  building.push(generation);
  loreStored.send(generation);
}

function keepDraft(prompt: unknown, dry: unknown): void {
  const generation = building.findLast(({ kind }) => (kind === 'dry') === !!dry);
  // Chat completion passes through the text event too, with an empty prompt.
  if (generation && prompt) generation.draft ??= textsOf(prompt);
}

function finish(prompt: string[], dry: boolean): void {
  const candidates = building.filter(({ kind }) => (kind === 'dry') === dry);
  const generation =
    candidates.findLast((each) => each.kind === 'quiet' && holdsQuietPrompt(prompt, each)) ??
    candidates.findLast(({ kind }) => kind === 'real') ??
    candidates.at(-1);
  if (!generation) return;
  building = without(generation, building);
  promptBuilt.send(generation, prompt);
}

function holdsQuietPrompt(prompt: string[], { options }: Generation): boolean {
  const [beforeMacros = ''] = (options.quiet_prompt ?? '').trim().split(/\s*[{<\\\r\n]/, 1);
  return prompt.some((text) => text.includes(beforeMacros));
}

function without(generation: Generation, list: Generation[]): Generation[] {
  if (generation.kind === 'real') return list.slice(list.indexOf(generation) + 1);
  return list.filter((other) => other !== generation);
}
