import { around } from 'monkey-around';
import type { HostEntry } from '../lore/host-entries';
import { getContext } from './context';
import { onRemoval, removal } from './patches';
import type { GenerationOptions, LoadedBooks, Message, Renaming, ScanPass } from './types';
import { safely, warnOfError } from './warnings';

interface Payloads {
  WORLDINFO_ENTRIES_LOADED: [books: LoadedBooks | undefined];
  WORLDINFO_FORCE_ACTIVATE: [entries: Iterable<HostEntry>];
  WORLDINFO_SCAN_DONE: [pass: ScanPass];
  WORLD_INFO_ACTIVATED: [entries: HostEntry[]];
  GENERATION_STARTED: [type: unknown, options: unknown, dry: unknown];
  GENERATION_AFTER_COMMANDS: [type: string | undefined, options: GenerationOptions | undefined, dry: unknown];
  GENERATE_BEFORE_COMBINE_PROMPTS: [];
  GENERATE_AFTER_COMBINE_PROMPTS: [{ prompt: unknown; dryRun: unknown }];
  CHAT_COMPLETION_PROMPT_READY: [{ chat: unknown; dryRun: unknown }];
  GENERATE_AFTER_DATA: [data: { prompt?: unknown; input?: unknown }, dry: unknown];
  CHAT_COMPLETION_SETTINGS_READY: [];
  MESSAGE_SENT: [];
  MESSAGE_RECEIVED: [index: number, type: string];
  CHARACTER_MESSAGE_RENDERED: [];
  MESSAGE_SWIPED: [];
  MESSAGE_DELETED: [];
  MESSAGE_SWIPE_DELETED: [{ messageId: number }];
  MESSAGE_UPDATED: [];
  IMPERSONATE_READY: [];
  GENERATION_STOPPED: [];
  GENERATION_ENDED: [];
  APP_READY: [];
  CHAT_CHANGED: [];
  CHAT_RENAMED: [Renaming];
  CHAT_DELETED: [name: string];
  GROUP_CHAT_DELETED: [name: string];
  ONLINE_STATUS_CHANGED: [];
  CONNECTION_PROFILE_LOADED: [];
  CHATCOMPLETION_SOURCE_CHANGED: [];
  MAIN_API_CHANGED: [];
}

type Hook = (...args: unknown[]) => unknown;
type Register = <E extends keyof Payloads>(event: E, hook: (...args: Payloads[E]) => unknown) => void;

/** Adds a plain listener for one of SillyTavern's events. SillyTavern does not wait for what it starts. */
export const on: Register = (event, hook) => {
  const { eventSource, eventTypes } = getContext();
  const name = eventTypes[event];
  if (!name) return;
  const listener: Hook = (...args) => void safely(() => (hook as Hook)(...args));
  eventSource.on(name, listener);
  onRemoval(() => eventSource.removeListener(name, listener));
};

const hooks = new Map<string, { before: Hook[]; after: Hook[] }>();

const register =
  (when: 'before' | 'after'): Register =>
  (event, hook) => {
    const name = getContext().eventTypes[event];
    if (!name) return;
    const known = hooks.get(name) ?? { before: [], after: [] };
    hooks.set(name, known);
    known[when].push(hook as Hook);
  };

// These two see only what goes through `emit`. ONLINE_STATUS_CHANGED, for one, goes through `emitAndWait`.
/** Runs `hook` ahead of every listener of an event. */
export const before = register('before');
/** Runs `hook` once every listener has finished, and before SillyTavern goes on. */
export const after = register('after');

async function run(list: Hook[], args: unknown[]): Promise<void> {
  for (const hook of list) {
    try {
      await hook(...args);
    } catch (error) {
      warnOfError(error);
    }
  }
}

/** The manifest's `generate_interceptor`. */
const INTERCEPTOR = 'lorebookWrapperReadMessages';
const beforeScanHooks: Hook[] = [];

/**
 * Runs `hook` ahead of a real generation's scan, with the messages after regex scripts. It is the first place where we
 * may wait: during GENERATION_STARTED and GENERATION_AFTER_COMMANDS, `Generate` has not yet locked the chat, so the
 * user could open another, and the message would go there.
 */
export function beforeScan(hook: (messages: Message[], type: string) => unknown): void {
  beforeScanHooks.push(hook as Hook);
}

let ours: unknown;
let undoPatch: (() => void) | undefined;

/** An extension that wrapped `emit` around us would get to read the scan after we had prepared its end. */
function stayOutermost(): void {
  const { eventSource } = getContext();
  if (eventSource.emit === ours || removal.aborted) return;
  undoPatch?.();
  undoPatch = around(eventSource, {
    emit: (next) =>
      function (this: unknown, event, ...args) {
        const known = hooks.get(event);
        if (!known) return next.call(this, event, ...args);
        const emit = async (): Promise<void> => {
          if (known.before.length) await run(known.before, args);
          await next.call(this, event, ...args);
          await run(known.after, args);
        };
        return emit();
      },
  });
  ours = eventSource.emit;
}

/** Makes `before`, `after` and `beforeScan` work. A listener of our own could not be sure of running last. */
export function interceptEvents(): void {
  stayOutermost();
  on('WORLDINFO_ENTRIES_LOADED', stayOutermost);
  onRemoval(() => undoPatch?.());
  Object.assign(globalThis, {
    [INTERCEPTOR]: (messages: Message[], _size: unknown, _abort: unknown, type = 'normal') =>
      run(beforeScanHooks, [messages, type]),
  });
  onRemoval(() => Reflect.deleteProperty(globalThis, INTERCEPTOR));
}
