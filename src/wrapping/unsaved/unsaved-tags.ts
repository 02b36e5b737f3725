// Keeps tags out of all that outlives a request: stored prompts, the chat and variables.
import * as closures from '/scripts/slash-commands/SlashCommandClosure.js';
import { around } from 'monkey-around';
import { scanFinished, type FinishedScan } from '../scan/scans';
import { getContext } from '../../tavern/context';
import { after, before, on } from '../../tavern/events';
import { onRemoval } from '../../tavern/patches';
import { onTokensCounted } from '../../tavern/tokens';
import { safely } from '../../tavern/warnings';
import { VariableCleaner } from './bare-variables';
import { generations, loreStored, promptBuilt } from '../generation/generations';
import { guardStoredPrompts, releaseStoredPrompts } from './stored-prompts';
import { TagVisibility } from './tag-visibility';
import type { Generation } from '../generation/tracker';

const scansOf = ({ scan, otherScans }: Generation): FinishedScan[] => [scan ?? [], otherScans].flat();

export function keepTagsUnsaved(): void {
  const visibility = new TagVisibility(generations);
  const guard = (): void => guardStoredPrompts(visibility);
  /** Set while any build holds tags, even one that was abandoned. */
  let variables: VariableCleaner | undefined;
  let cleanLastBuild: (() => void) | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let lastScanWasWrapped = false;

  function cleanVariables(): void {
    const { building } = generations;
    variables?.clean(building.flatMap(scansOf), 0);
    if (!building.some(({ scan }) => scan?.wrapped)) variables = undefined;
  }
  function pause(): void {
    visibility.buildPaused();
    cleanVariables();
  }
  function resume(): void {
    if (!variables) return;
    visibility.buildResumed();
    clearTimeout(timer);
    // The timer can't fire until the build waits for something, or has failed.
    timer = setTimeout(() => safely(pause));
  }

  // A generation runs macros of its own before it scans.
  before('GENERATION_STARTED', () => visibility.scanBegan());
  scanFinished.listen(({ wrapped }) => {
    visibility.scanEnded();
    lastScanWasWrapped = wrapped;
    if (wrapped || visibility.inPrompts) guard();
  });
  loreStored.listen(({ scan }) => {
    visibility.scanEnded();
    if (!scan?.wrapped) return;
    variables ??= new VariableCleaner();
    resume();
    // The persona's description may be about to go into the note, which stores the note anew.
    queueMicrotask(guard);
  });

  // A build waits for the listeners of these events, and for token counts.
  before('GENERATE_BEFORE_COMBINE_PROMPTS', pause);
  before('GENERATE_AFTER_COMBINE_PROMPTS', pause);
  after('GENERATE_AFTER_COMBINE_PROMPTS', resume);
  before('CHAT_COMPLETION_PROMPT_READY', pause);
  before('GENERATE_AFTER_DATA', pause);
  onTokensCounted(resume);
  promptBuilt.listen((generation) => {
    // Templates have run by now, or will as a chat completion's request is put together.
    const cleaner = variables;
    const clean = (): void => cleaner?.clean(scansOf(generation));
    clean();
    if (generation.kind !== 'dry' && getContext().mainApi === 'openai') cleanLastBuild = clean;
    pause();
    if (generation.scan?.wrapped) guard();
  });
  after('CHAT_COMPLETION_SETTINGS_READY', () => {
    cleanLastBuild?.();
    cleanLastBuild = undefined;
    // `TavernHelper.generate` stores its scan's depth entries by itself, at a moment that no event marks.
    if (lastScanWasWrapped) guard();
  });
  on('CHAT_CHANGED', () => variables?.acceptAsTheyAre());

  onRemoval(releaseStoredPrompts);
  if (!closures.SlashCommandClosure) return;
  onRemoval(
    around(closures.SlashCommandClosure.prototype, {
      substituteParams: (next) =>
        function (this: unknown, ...args) {
          safely(cleanVariables);
          return visibility.duringCommand(() => next.apply(this, args));
        },
    }),
  );
}
