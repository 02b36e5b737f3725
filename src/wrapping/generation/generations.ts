// Follows each generation from its start to its finished prompt.
import { messagesOf, textsOf } from '../../lore/prompts';
import { channel } from '../../tavern/channel';
import { getContext } from '../../tavern/context';
import { t } from '../../tavern/language';
import { after, before, beforeScan, on } from '../../tavern/events';
import { QUIET } from '../../tavern/prompt-keys';
import { warn } from '../../tavern/warnings';
import { scanFinished, scanOf, type FinishedScan } from '../scan/scans';
import { onLoreStored } from './lore-stored';
import { Tracker, type Generation } from './tracker';

export const generations = new Tracker();

export const loreStored = channel<[Generation]>();
/** By now the generation is no longer among those that are `building`. */
export const promptBuilt = channel<[generation: Generation, prompt: string[]]>();

export function followGenerations(): void {
  /** The scan that ended last, and whether SillyTavern announced it. */
  let latest: { scan: FinishedScan; announced: boolean } | undefined;
  let loreWasEverStored = false;

  // Ahead of the listeners, which may start generations of their own.
  before('GENERATION_AFTER_COMMANDS', (type, options, dry) => {
    if (!dry && getContext().onlineStatus === 'no_connection') return;
    generations.start(dry ? 'dry' : type === 'quiet' ? 'quiet' : 'real', type ?? 'normal', options ?? {});
  });
  beforeScan((messages, type) => generations.showMessages(type, messages));
  before('WORLDINFO_ENTRIES_LOADED', () => {
    latest = undefined;
    generations.booksLoaded(getContext().extensionPrompts[QUIET]?.value);
  });
  scanFinished.listen((scan) => {
    latest = { scan, announced: false };
    generations.scanEnded(scan);
  });
  after('WORLD_INFO_ACTIVATED', (entries) => {
    const scan = Array.isArray(entries) ? scanOf(entries) : undefined;
    if (scan) latest = { scan, announced: true };
  });
  onLoreStored(() => {
    const generation = generations.storeLore(latest?.scan, latest?.announced ?? false);
    latest = undefined;
    loreWasEverStored = true;
    loreStored.send(generation);
    // SillyTavern goes on to rearrange them, and they would be kept with the request.
    delete generation.messages;
  });

  before('GENERATE_AFTER_COMBINE_PROMPTS', ({ prompt, dryRun }) => keepDraft(prompt, dryRun));
  before('CHAT_COMPLETION_PROMPT_READY', ({ chat, dryRun }) => keepDraft(chat, dryRun));
  after('GENERATE_AFTER_DATA', (data, dry) => {
    if (!loreWasEverStored && latest && generations.scanning.length) {
      warn(
        'order',
        t`This SillyTavern builds prompts in a new order, so some tags and all reports are missing.`,
      );
    }
    const prompt = textsOf(messagesOf(data.prompt ?? data.input));
    const generation = generations.finish(prompt, !!dry);
    if (generation) promptBuilt.send(generation, prompt);
  });
  on('GENERATION_STOPPED', () => generations.abandonAll());
  on('CHAT_CHANGED', () => generations.abandonAll());
}

function keepDraft(prompt: unknown, dry: unknown): void {
  // Chat completion passes through the text event too, with an empty prompt.
  if (prompt) generations.keepDraft(textsOf(messagesOf(prompt)), !!dry);
}
