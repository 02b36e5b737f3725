// Holds on to what goes into each scan and what each pass does. To cost the scan little, it copies only references.
import type { HostEntry, WorldInfoSettings } from '../../../lore/host-entries';
import { getContext } from '../../../tavern/context';
import { before, on } from '../../../tavern/events';
import { isInspecting } from '../../../tavern/settings';
import type { LoadedBooks, ScanPass, TimedEffect, Variables } from '../../../tavern/types';
import {
  passDecided,
  passSettled,
  peekAtStoredPrompts,
  scanFinished,
  type FinishedScan,
  type PeekedPrompt,
  type ScanKey,
} from '../../../wrapping/for-inspector';
import type { BookLink, LinkedEntries } from '../../scan/data/books';
import * as worldInfo from '/scripts/world-info.js';

/** How things stood when a scan loaded its books. */
export interface ScanStart {
  /** Copies, made before any listener could edit them. */
  books: LinkedEntries;
  settings: WorldInfoSettings;
  prompts: PeekedPrompt[];
  variables: { local: Variables; global: Variables };
}

export interface WatchedPass {
  state: ScanPass['state'];
  /** Listeners can edit an entry after its text has gone to recursion, so `contents` has it as it was. */
  candidates: HostEntry[];
  contents: unknown[];
  successful: HostEntry[];
  activated: HostEntry[];
  afterListeners: HostEntry[];
  forced: HostEntry[];
  overflowed: boolean;
  /** The level in this is already that of the next pass. */
  recursionDelay: ScanPass['recursionDelay'];
}

export interface WatchedScan {
  start: ScanStart | undefined;
  entries: HostEntry[];
  /** The timed effects that were on, each with the length of chat at which it ends. */
  effects: Map<HostEntry, Partial<Record<TimedEffect, unknown>>>;
  /** For each sticky entry, the length that the chat had when the entry became sticky. */
  stickySince: Map<HostEntry, unknown>;
  passes: WatchedPass[];
}

const watched = new WeakMap<ScanKey, WatchedScan>();
/** The start of the scan that loaded its books last. */
let latest: { start: ScanStart; hadPasses: boolean } | undefined;

/** A scan that began before the inspector did is not. */
export const isWatched = (scan: FinishedScan | undefined): boolean =>
  scan ? watched.has(scan.key) : !!latest;

/** SillyTavern makes no scan if it has no entry to look at. The books are still returned, since an extension may have emptied them. */
export function watchedScan(scan: FinishedScan | undefined): WatchedScan {
  const start = latest?.hadPasses ? undefined : latest?.start;
  return (
    (scan && watched.get(scan.key)) ?? {
      start,
      entries: [],
      effects: new Map(),
      stickySince: new Map(),
      passes: [],
    }
  );
}

export function watchScans(): void {
  let forced: HostEntry[] = [];

  before('WORLDINFO_ENTRIES_LOADED', (books) => {
    latest = isInspecting() ? { start: noteStart(books ?? {}), hadPasses: false } : undefined;
  });
  on('WORLDINFO_FORCE_ACTIVATE', (entries) => (forced = isInspecting() ? [...forced, ...entries] : []));
  scanFinished.listen(() => (forced = []));

  passDecided.listen((pass) => {
    const seen = watched.get(pass.activated.entries) ?? (latest && beginWatch(pass));
    seen?.passes.push({
      state: { ...pass.state },
      candidates: [...pass.new.all],
      contents: pass.new.all.map(({ content }) => content),
      successful: [...pass.new.successful],
      activated: [...pass.activated.entries.values()],
      afterListeners: [],
      forced,
      overflowed: pass.budget.overflowed,
      recursionDelay: pass.recursionDelay,
    });
  });
  passSettled.listen(({ activated: { entries } }) => {
    const pass = watched.get(entries)?.passes.at(-1);
    if (pass) pass.afterListeners = [...entries.values()];
  });
}

function noteStart(books: LoadedBooks): ScanStart {
  const context = getContext();
  const copies = (link: BookLink): HostEntry[] => (books[`${link}Lore`] ?? []).map((entry) => ({ ...entry }));
  return {
    books: {
      global: copies('global'),
      character: copies('character'),
      chat: copies('chat'),
      persona: copies('persona'),
    },
    settings: worldInfo.getWorldInfoSettings(),
    prompts: peekAtStoredPrompts(context),
    variables: {
      local: { ...context.chatMetadata.variables },
      global: { ...context.extensionSettings.variables?.global },
    },
  };
}

/** SillyTavern forgets the timed effects when the scan ends, so they are asked for now. */
function beginWatch({ activated, sortedEntries = [], timedEffects }: ScanPass): WatchedScan {
  const seen: WatchedScan = {
    start: latest?.start,
    entries: [...sortedEntries],
    effects: new Map(),
    stickySince: new Map(),
    passes: [],
  };
  for (const entry of sortedEntries) {
    if (!timedEffects || !(entry.sticky || entry.cooldown || entry.delay)) continue;
    const endOf = (effect: TimedEffect): unknown =>
      effect === 'delay' ? entry.delay : timedEffects.getEffectMetadata(effect, entry)?.end;
    const active = (['sticky', 'cooldown', 'delay'] as const).filter((effect) =>
      timedEffects.isEffectActive(effect, entry),
    );
    if (active.includes('sticky'))
      seen.stickySince.set(entry, timedEffects.getEffectMetadata('sticky', entry)?.start);
    seen.effects.set(entry, Object.fromEntries(active.map((effect) => [effect, endOf(effect)])));
  }
  if (latest) latest.hadPasses = true;
  watched.set(activated.entries, seen);
  return seen;
}
