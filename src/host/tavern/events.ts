import { around } from 'monkey-around';
import { getContext } from './context';
import { warnOfError } from './warnings';
import type { HostEntry, ScanPass } from './types';

export interface GenerationOptions {
  quiet_prompt?: string;
}

interface Payloads {
  WORLDINFO_ENTRIES_LOADED: [];
  WORLDINFO_SCAN_DONE: [pass: ScanPass];
  WORLD_INFO_ACTIVATED: [entries: HostEntry[]];
  GENERATION_STARTED: [];
  GENERATION_AFTER_COMMANDS: [type: string | undefined, options: GenerationOptions | undefined, dry: unknown];
  GENERATE_AFTER_COMBINE_PROMPTS: [{ prompt: unknown; dryRun: unknown }];
  CHAT_COMPLETION_PROMPT_READY: [{ chat: unknown; dryRun: unknown }];
  GENERATE_AFTER_DATA: [data: { prompt?: unknown; input?: unknown }, dry: unknown];
  CHAT_COMPLETION_SETTINGS_READY: [request: Record<string, unknown>];
  TEXT_COMPLETION_SETTINGS_READY: [request: Record<string, unknown>];
  CHAT_CHANGED: [];
  ONLINE_STATUS_CHANGED: [];
  CONNECTION_PROFILE_LOADED: [];
  CHATCOMPLETION_SOURCE_CHANGED: [];
  MAIN_API_CHANGED: [];
}

type Hook = (...args: unknown[]) => unknown;
type Register = <E extends keyof Payloads>(
  event: E,
  hook: (...args: Payloads[E]) => unknown,
  signal: AbortSignal,
) => void;

const hooks = new Map<string, { before: Set<Hook>; after: Set<Hook> }>();

const register =
  (when: 'before' | 'after'): Register =>
  (event, hook, signal) => {
    const name = getContext().eventTypes[event];
    if (!name) return;
    const known = hooks.get(name) ?? { before: new Set(), after: new Set() };
    hooks.set(name, known);
    known[when].add(hook as Hook);
    signal.addEventListener('abort', () => known[when].delete(hook as Hook));
  };

/** Runs `hook` ahead of every listener of one of SillyTavern's events. */
export const before = register('before');
/** Runs `hook` once every listener has finished, and before SillyTavern goes on. */
export const after = register('after');

async function run(list: Set<Hook>, args: unknown[]): Promise<void> {
  for (const hook of list) {
    try {
      await hook(...args);
    } catch (error) {
      warnOfError(error);
    }
  }
}

/** Makes `before` and `after` work. A listener of our own could not be sure of running last. */
export function interceptEvents(signal: AbortSignal): void {
  const { eventSource, eventTypes } = getContext();
  let ours: unknown;
  let undo: (() => void) | undefined;

  // An extension that wrapped `emit` around us would get to read the scan after we had armed it.
  function stayOutermost(): void {
    if (eventSource.emit === ours) return;
    undo?.();
    undo = around(eventSource, {
      emit: (next) =>
        function (this: unknown, event, ...args) {
          const known = hooks.get(event);
          if (!known) return next.call(this, event, ...args);
          const emit = async (): Promise<void> => {
            if (known.before.size) await run(known.before, args);
            await next.call(this, event, ...args);
            await run(known.after, args);
          };
          return emit();
        },
    });
    ours = eventSource.emit;
  }

  stayOutermost();
  const scanBegins = eventTypes.WORLDINFO_ENTRIES_LOADED ?? '';
  eventSource.on(scanBegins, stayOutermost);
  signal.addEventListener('abort', () => {
    eventSource.removeListener(scanBegins, stayOutermost);
    undo?.();
  });
}
