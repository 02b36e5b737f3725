/*
 * The hook. `checkWorldInfo` can't be replaced, and has no event between its scan and the builder that joins
 * the entries. But after the last WORLDINFO_SCAN_DONE it does this, with no `await` in between:
 *
 *   1. reads `budget.overflowed` from the event's payload;
 *   2. calls `values()` on the map of activated entries, and sorts them;
 *   3. for each, reads `content`, then `regex_placement.WORLD_INFO`, and passes both to `getRegexedString`.
 *
 * So a getter at (1) tells us that nobody else can run before the builder. At (2) we hand it stand-ins. At
 * (3) a stand-in runs the regex scripts itself, on the bare text, and returns the result with its tags. The
 * placement then reads as `undefined`, once, which makes `getRegexedString` return its input. A microtask
 * undoes all of it. Each step checks that the one before happened; docs/hook.md has the rest.
 */
import * as regex from '/scripts/extensions/regex/engine.js';
import * as worldInfo from '/scripts/world-info.js';
import { t } from './context';
import { AT_DEPTH, DEFAULT_DEPTH } from './entries';
import { allIsWell, isSwitchedOff, standAside, switchOff } from './health';
import { safely } from './faults';
import { shadow } from './shadow';
import type { HostEntry, ScanPass } from './types';

export interface Build {
  /** Gets each entry's text after the regex scripts, and returns what the builder should use. */
  rewrite(entry: HostEntry, text: string): string;
  /** The builder has read every entry through `rewrite`. */
  finish(): void;
}

/** Two scans can end in the same run of microtasks, and they share `regex_placement`. */
let closePrevious: (() => void) | undefined;

/** Call when the listeners of a pass have finished. If the builder follows that pass, `begin` is called. */
export function awaitBuilder(pass: ScanPass, begin: () => Build): void {
  const { overflowed } = pass.budget;
  try {
    const undo = shadow(pass.budget, 'overflowed', {
      get() {
        clearTimeout(unread);
        undo();
        safely(() => stepIn(pass, begin));
        return overflowed;
      },
    });
    const unread = setTimeout(() => {
      undo();
      standAside(t`SillyTavern did not read the scan's result when expected`);
    });
  } catch {
    standAside(t`the scan's result is locked against changes`);
  }
}

/** With a recursion step limit, the last pass still says that another follows. */
function isLast({ state }: ScanPass): boolean {
  const limit = worldInfo.world_info_max_recursion_steps;
  return !state.next || (!!limit && limit <= state.loopCount);
}

function stepIn(pass: ScanPass, begin: () => Build): void {
  closePrevious?.();
  if (isSwitchedOff()) return;
  const { getRegexedString, regex_placement: placements } = regex;
  const placement = placements?.WORLD_INFO;
  if (!getRegexedString || !placements || placement === undefined) {
    return standAside(t`SillyTavern's regex engine has changed`);
  }

  const activated = pass.activated.entries;
  const undos: (() => void)[] = [];
  const texts = new Map<HostEntry, string>();
  let build: Build | undefined;
  let skipping = false;
  let closed = false;
  /** The first sign that the builder is not the one described above. From then on it gets bare entries. */
  let surprise: string | undefined;
  const regexMoved = (): string => t`SillyTavern runs regex scripts at another point than expected`;

  const regexed = (entry: HostEntry): string => {
    const depth = entry.position === AT_DEPTH ? (entry.depth ?? DEFAULT_DEPTH) : null;
    try {
      return getRegexedString(entry.content, placement, { depth, isMarkdown: false, isPrompt: true });
    } catch (error) {
      // A damaged script. The builder's own call would have thrown this, so it is no fault of the hook.
      restore();
      throw error;
    }
  };

  const contentOf = (entry: HostEntry): unknown => {
    const known = texts.get(entry);
    if (skipping && known === undefined) surprise ??= regexMoved();
    if (closed || surprise || !build) {
      skipping = false;
      return entry.content;
    }
    const text = known ?? build.rewrite(entry, regexed(entry));
    texts.set(entry, text);
    skipping = true;
    return text;
  };

  // A copy would read every `content` ahead of its turn. This property comes first, and gives it away.
  const tripwire = {
    enumerable: true,
    get(): void {
      if (!closed) surprise ??= t`SillyTavern copies the entries before it joins them`;
    },
  };
  const standInFor = (entry: HostEntry): HostEntry =>
    Object.defineProperty(
      Object.assign(Object.defineProperty({}, 'lorebookWrapperStandIn', tripwire), entry),
      'content',
      { enumerable: true, get: () => contentOf(entry) },
    );

  const restore = (): void => {
    closed = true;
    for (const undo of undos) undo();
  };

  const close = (): void => {
    if (closed) return;
    restore();
    if (!build && !isLast(pass)) return;

    if (skipping) surprise ??= regexMoved();
    const readAll = texts.size === new Set(activated.values()).size;
    const cause = surprise ?? t`SillyTavern did not join the entries when expected`;
    if (build && readAll && !surprise) {
      allIsWell();
      build.finish();
    } else if (texts.size) switchOff(cause);
    else standAside(cause);
  };
  closePrevious = close;
  queueMicrotask(() => safely(close));

  try {
    const readPlacement = (): number | undefined => {
      if (!skipping) surprise ??= regexMoved();
      const skip = skipping;
      skipping = false;
      return skip ? undefined : placement;
    };
    undos.push(shadow(placements, 'WORLD_INFO', { get: readPlacement }));

    const undoValues = shadow(activated, 'values', {
      value(): Iterable<HostEntry> {
        undoValues();
        build = safely(begin);
        return Array.from(activated.values(), standInFor).values();
      },
    });
    undos.push(undoValues);
  } catch {
    surprise = t`the regex engine or the scan is locked against changes`;
  }
}
