// The types that the package exports as `lorebook-wrapper/extension`. The global in index.ts is checked against them.
import type { ListedFinding } from './inspector/books/findings/types';
import type { ReplayedChat, ReplayOptions } from './inspector/books/replay/types';
import type { Report, Trial as TrialBody, TrialOptions } from './inspector/report/types';
import type { Doubts } from './inspector/scan/chat/agreement';
import type { KeepEntry, SelectedLore, SelectOptions } from './lore/selection';
import type { filter, parse, strip, wrap } from './tags';

export type { Doubts, ReplayOptions, Report, SelectedLore };
export type Trial = TrialBody & { doubts: Doubts };
export type Finding = ListedFinding;
export type Replay = ReplayedChat;

export interface LorebookWrapper {
  readonly version: string;
  /** Whether wrapping is on. The next three switch it, and return the same. */
  isEnabled: () => boolean;
  enable: () => boolean;
  disable: () => boolean;
  toggle: () => boolean;

  wrap: typeof wrap;
  strip: typeof strip;
  parse: typeof parse;
  filter: typeof filter;
  /** Scans `chat`, newest message first, and returns the lore that `keep` accepts. */
  selectLore: (
    chat: string[],
    maxContext: number,
    keep?: KeepEntry,
    options?: SelectOptions,
  ) => Promise<SelectedLore>;

  /** The open chat's requests that are still in memory, newest first. */
  reports: () => Promise<Report[]>;
  /** The newest request that is not quiet. */
  lastReport: () => Promise<Report | null>;
  /** The request that wrote the message with this index. */
  reportFor: (index: number | string) => Promise<Report | null>;
  /** Calls `listener` once for each request that has ended. Returns a function that stops that. */
  onReport: (listener: (report: Report) => unknown) => () => void;

  tryMessage: (text: string, options?: TrialOptions) => Promise<Trial>;
  checkBooks: () => Promise<Finding[]>;
  replayChat: (options?: ReplayOptions) => Promise<Replay>;
  /** Opens the inspector. */
  inspect: () => Promise<void>;
}

type Api = LorebookWrapper;

declare global {
  /** This is missing until the extension has loaded, so read it as `globalThis.LorebookWrapper` and check it. */
  var LorebookWrapper: Api;
}
