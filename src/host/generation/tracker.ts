/*
 * SillyTavern's events carry no identity, generations can nest or overlap, and some end without a word: in a
 * group, stopped by an extension, or with an error. So each step goes to the latest generation that fits it,
 * and a real one clears away those before it.
 */
import type { FinishedScan } from '../scan/scans';
import type { GenerationOptions, Message } from '../tavern/types';

export interface Generation {
  kind: 'real' | 'quiet' | 'dry';
  /** As SillyTavern names it: `normal`, `swipe`, and so on. */
  type: string;
  options: GenerationOptions;
  /** What it is about to scan, after regex scripts. A dry run does not show them. */
  messages?: Message[];
  /** Missing if the scan had no entries to look at, or we could not follow it. */
  scan?: FinishedScan;
  /** Scans that ended while it ran. Each has stored its own lore over this one's. */
  otherScans: FinishedScan[];
  /** The prompt as SillyTavern built it, before other extensions could edit it. */
  draft?: string[];
  /** The user pressed Stop or left the chat. SillyTavern builds the prompt all the same. */
  abandoned?: boolean;
}

/** Those that end without a word would otherwise pile up, and so would the scans that they see. */
const MOST = 8;

export class Tracker {
  /** Those that have yet to store their lore. */
  scanning: Generation[] = [];
  /** Those that have, and are building their prompt. */
  building: Generation[] = [];

  start(kind: Generation['kind'], type: string, options: GenerationOptions): void {
    this.scanning = this.scanning.filter((other) => other.kind !== kind);
    this.scanning.push({ kind, type, options, otherScans: [] });
  }

  showMessages(type: string, messages: Message[]): void {
    const generation = this.scanning.findLast((each) => each.kind !== 'dry' && each.type === type);
    if (generation) generation.messages = messages;
  }

  scanEnded(scan: FinishedScan): void {
    for (const each of [...this.scanning, ...this.building])
      each.otherScans = [...each.otherScans, scan].slice(-MOST);
  }

  /** SillyTavern announces a scan that activated something, unless its run is dry. */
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
    this.building = [...this.building, generation].slice(-MOST);
    return generation;
  }

  keepDraft(draft: string[], dry: boolean): void {
    const generation = this.building.findLast(({ kind }) => (kind === 'dry') === dry);
    if (generation) generation.draft ??= draft;
  }

  finish(prompt: string[], dry: boolean): Generation | undefined {
    const candidates = this.building.filter(({ kind }) => (kind === 'dry') === dry);
    const generation =
      candidates.findLast((each) => each.kind === 'quiet' && holdsQuietPrompt(prompt, each)) ??
      candidates.findLast(({ kind }) => kind === 'real') ??
      candidates.at(-1);
    if (generation) this.building = without(generation, this.building);
    return generation;
  }

  abandonAll(): void {
    for (const each of [...this.scanning, ...this.building]) each.abandoned = true;
  }
}

function holdsQuietPrompt(prompt: string[], { options }: Generation): boolean {
  const [beforeMacros = ''] = (options.quiet_prompt ?? '').trim().split(/\s*[{<\\\r\n]/, 1);
  return prompt.some((text) => text.includes(beforeMacros));
}

function without(generation: Generation, list: Generation[]): Generation[] {
  if (generation.kind === 'real') return list.slice(list.indexOf(generation) + 1);
  return list.filter((other) => other !== generation);
}
