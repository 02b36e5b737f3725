/*
 * SillyTavern's events don't say which generation they belong to. Generations can nest or overlap, and some end
 * without any event: in a group, when an extension stops them, or with an error. So each step goes to the latest
 * generation that fits it. When a real generation finishes a step, those that began before it and have not are taken
 * for dead, and forgotten.
 */
import type { FinishedScan } from '../scan/scans';
import type { GenerationOptions, Message } from '../../tavern/types';

export interface Generation {
  /** A real one writes for the user, a quiet one for an extension, and a dry one only builds a prompt. */
  kind: 'real' | 'quiet' | 'dry';
  /** As SillyTavern names it: `normal`, `swipe`, and so on. */
  type: string;
  options: GenerationOptions;
  /** What it is about to scan, after regex scripts. A dry run does not show them. */
  messages?: Message[];
  /** A quiet one's prompt after its macros, if it was seen. */
  quietPrompt?: string;
  /** Books were loaded for a scan after it had started. */
  hasLoadedBooks?: boolean;
  /** A real generation that began later has already passed it once. */
  overtaken?: boolean;
  /** Missing if the scan had no entries to look at, or we could not follow it. */
  scan?: FinishedScan;
  /** Scans that ended while it ran. Each has stored its own lore over this one's. */
  otherScans: FinishedScan[];
  /** The prompt as SillyTavern built it, before other extensions could edit it. */
  draft?: string[];
  /** The user pressed Stop or left the chat. SillyTavern builds the prompt all the same. */
  abandoned?: boolean;
}

/** Caps each list, since a generation that ends without an event stays in its list, and goes on collecting scans. */
const MOST = 8;

export class Tracker {
  /** Generations that have started, and have not yet stored their scan's lore for the prompt. */
  scanning: Generation[] = [];
  /** Generations that have stored their lore, and are building their prompt. */
  building: Generation[] = [];

  start(kind: Generation['kind'], type: string, options: GenerationOptions): void {
    // A new generation replaces an unfinished one of its kind, since in a group each is announced twice. Only quiet
    // ones with different prompts really run side by side.
    const isBeside = (other: Generation): boolean =>
      kind === 'quiet' && other.options.quiet_prompt !== options.quiet_prompt;
    this.scanning = this.scanning.filter((other) => other.kind !== kind || isBeside(other)).slice(-MOST);
    this.scanning.push({ kind, type, options, otherScans: [] });
  }

  showMessages(type: string, messages: Message[]): void {
    const candidates = this.scanning.filter((each) => each.kind !== 'dry' && each.type === type);
    const generation = candidates.findLast((each) => !each.messages) ?? candidates.at(-1);
    if (generation) generation.messages = messages;
  }

  /** `quietPrompt` is what SillyTavern has stored for the scan, which is empty unless a quiet generation asked for it. */
  booksLoaded(quietPrompt: string | undefined): void {
    for (const each of this.scanning) each.hasLoadedBooks = true;
    const quiet = this.scanning.findLast(
      (each) => each.kind === 'quiet' && each.messages && !each.quietPrompt,
    );
    if (quiet) quiet.quietPrompt = quietPrompt;
  }

  scanEnded(scan: FinishedScan): void {
    for (const each of [...this.scanning, ...this.building])
      each.otherScans = [...each.otherScans, scan].slice(-MOST);
  }

  /**
   * Finds the generation that has just stored this scan's lore, and moves it on to `building`. `announced` is whether
   * WORLD_INFO_ACTIVATED followed the scan. If anything was activated, that tells a dry run, which never emits it.
   */
  storeLore(scan: FinishedScan | undefined, announced: boolean): Generation {
    const fits = ({ kind }: Generation): boolean => !scan?.built.length || announced === (kind !== 'dry');
    const hasScanned = ({ kind, messages }: Generation): boolean => kind === 'dry' || !!messages;
    const candidates = this.scanning.filter(fits);
    const generation = candidates.findLast(hasScanned) ??
      candidates.at(-1) ?? {
        kind: announced ? 'quiet' : 'dry',
        type: 'quiet',
        options: {},
        otherScans: [],
      };
    generation.scan = scan;
    generation.otherScans = generation.otherScans.filter((other) => other !== scan);
    this.scanning = without(generation, this.scanning);
    generation.overtaken = false;
    this.building = [...this.building, generation].slice(-MOST);
    return generation;
  }

  keepDraft(draft: string[], dry: boolean): void {
    const generation = this.builderOf(draft, dry);
    if (generation) generation.draft ??= draft;
  }

  finish(prompt: string[], dry: boolean): Generation | undefined {
    const generation = this.builderOf(prompt, dry);
    if (generation) this.building = without(generation, this.building);
    return generation;
  }

  /**
   * Which generation built this prompt. A quiet one is recognised by finding its quiet prompt there. If it has no words
   * to look for, it is chosen only as the newest, which is what a generation nested in another is.
   */
  private builderOf(prompt: string[], dry: boolean): Generation | undefined {
    const candidates = this.building.filter(({ kind }) => (kind === 'dry') === dry);
    const isQuietOne = (each: Generation): boolean => {
      const words = wordsOfQuiet(each);
      return words ? prompt.some((text) => text.includes(words)) : each === candidates.at(-1);
    };
    return (
      candidates.findLast((each) => each.kind === 'quiet' && isQuietOne(each)) ??
      candidates.findLast(({ kind }) => kind === 'real') ??
      candidates.at(-1)
    );
  }

  abandonAll(): void {
    for (const each of [...this.scanning, ...this.building]) each.abandoned = true;
  }
}

/** The longest stretch of its prompt that no macro or line break can alter. */
function wordsOfQuiet({ quietPrompt, options }: Generation): string {
  const stretches = (quietPrompt || options.quiet_prompt || '').split(/\{\{[^]*?\}\}|<\w+>|\\.|[\r\n]/);
  return stretches.reduce(
    (longest, each) => (each.trim().length > longest.length ? each.trim() : longest),
    '',
  );
}

/**
 * The list without a generation that has finished its step. If that is a real one, those before it are taken for dead
 * and go too. A quiet one may only be slow, so it stays until it has been passed twice.
 */
function without(generation: Generation, list: Generation[]): Generation[] {
  if (generation.kind !== 'real') return list.filter((other) => other !== generation);
  const at = list.indexOf(generation);
  const spared = list
    .slice(0, Math.max(0, at))
    .filter(({ kind, overtaken }) => kind === 'quiet' && !overtaken);
  for (const each of spared) each.overtaken = true;
  return [...spared, ...list.slice(at + 1)];
}
