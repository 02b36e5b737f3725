// Notes what goes into each scan and what each pass does. It copies references only: nothing is worked out here.
import * as worldInfo from '/scripts/world-info.js';
import { peekAtStoredPrompts, type PeekedPrompt } from '../generation/stored-prompts';
import { passDecided, passSettled, scanFinished, type FinishedScan, type ScanKey } from '../scan/scans';
import { getContext } from '../tavern/context';
import { before, on } from '../tavern/events';
import type {
  HostEntry,
  LoadedBooks,
  ScanPass,
  TimedEffect,
  Variables,
  WorldInfoSettings,
} from '../tavern/types';

/** How things stood when a scan loaded its books. */
export interface ScanStart {
  /** Before any listener could edit them. */
  books: {
    attachedTo: 'global' | 'character' | 'chat' | 'persona';
    entries: HostEntry[];
    disabled: HostEntry[];
  }[];
  settings: WorldInfoSettings;
  prompts: PeekedPrompt[];
  variables: { local: Variables; global: Variables };
}

export interface LoggedPass {
  state: ScanPass['state'];
  /** Listeners can edit an entry after its text has gone to recursion, so `contents` has it as it was. */
  candidates: HostEntry[];
  contents: unknown[];
  successful: HostEntry[];
  activated: HostEntry[];
  afterListeners: HostEntry[];
  forced: HostEntry[];
  overflowed: boolean;
  /** Its level is already that of the next pass. */
  recursionDelay: ScanPass['recursionDelay'];
}

export interface ScanLog {
  start: ScanStart | undefined;
  entries: HostEntry[];
  /** The timed effects that were on, each with the length of chat at which it ends. */
  effects: Map<HostEntry, Partial<Record<TimedEffect, unknown>>>;
  passes: LoggedPass[];
}

const logs = new WeakMap<ScanKey, ScanLog>();
let latestStart: ScanStart | undefined;
let latestStartHadPasses = false;

/** With no scan, there was no entry to look at, though an extension may be the reason. */
export function logOf(scan: FinishedScan | undefined): ScanLog {
  const start = latestStartHadPasses ? undefined : latestStart;
  return (scan && logs.get(scan.key)) ?? { start, entries: [], effects: new Map(), passes: [] };
}

export function logScans(): void {
  let forced: HostEntry[] = [];

  before('WORLDINFO_ENTRIES_LOADED', (books) => {
    [latestStart, latestStartHadPasses] = [noteStart(books ?? {}), false];
  });
  on('WORLDINFO_FORCE_ACTIVATE', (entries) => (forced = [...forced, ...entries]));
  scanFinished.listen(() => (forced = []));

  passDecided.listen((pass) => {
    const log = logs.get(pass.activated.entries) ?? beginLog(pass);
    log.passes.push({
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
    const pass = logs.get(entries)?.passes.at(-1);
    if (pass) pass.afterListeners = [...entries.values()];
  });
}

function noteStart(books: LoadedBooks): ScanStart {
  const context = getContext();
  return {
    books: (['global', 'character', 'chat', 'persona'] as const).map((attachedTo) => {
      const entries = [...(books[`${attachedTo}Lore`] ?? [])];
      return { attachedTo, entries, disabled: entries.filter(({ disable }) => disable) };
    }),
    settings: worldInfo.getWorldInfoSettings(),
    prompts: peekAtStoredPrompts(context),
    variables: {
      local: { ...context.chatMetadata.variables },
      global: { ...context.extensionSettings.variables?.global },
    },
  };
}

/** SillyTavern forgets the timed effects when the scan ends, so they are asked for now. */
function beginLog({ activated, sortedEntries = [], timedEffects }: ScanPass): ScanLog {
  const log: ScanLog = { start: latestStart, entries: [...sortedEntries], effects: new Map(), passes: [] };
  for (const entry of sortedEntries) {
    if (!timedEffects || !(entry.sticky || entry.cooldown || entry.delay)) continue;
    const endOf = (effect: TimedEffect): unknown =>
      effect === 'delay' ? entry.delay : timedEffects.getEffectMetadata(effect, entry)?.end;
    const active = (['sticky', 'cooldown', 'delay'] as const).filter((effect) =>
      timedEffects.isEffectActive(effect, entry),
    );
    log.effects.set(entry, Object.fromEntries(active.map((effect) => [effect, endOf(effect)])));
  }
  latestStartHadPasses = true;
  logs.set(activated.entries, log);
  return log;
}
