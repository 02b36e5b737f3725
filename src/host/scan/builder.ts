/*
 * The hook. `checkWorldInfo` can't be replaced, and has no event between its scan and the builder that joins
 * the entries. But after the last WORLDINFO_SCAN_DONE it does this, with no `await` in between:
 *
 *   1. reads `budget.overflowed` from the event's payload;
 *   2. calls `values()` on the map of activated entries, and sorts them;
 *   3. for each, reads `content`, then `regex_placement.WORLD_INFO`, and passes both to `getRegexedString`.
 *
 * So a getter at (1) tells us that nobody else can run before the builder. At (2) we hand it substitutes. At
 * (3) a substitute runs the regex scripts itself, on the bare text, and returns the result with its tags. The
 * placement then reads as `undefined`, once, which makes `getRegexedString` return its input. A microtask
 * undoes all of it. Each step checks that the one before happened; docs/hook.md has the rest.
 */
import * as regex from '/scripts/extensions/regex/engine.js';
import * as worldInfo from '/scripts/world-info.js';
import { t } from '../tavern/context';
import { AT_DEPTH, DEFAULT_DEPTH } from './entries';
import { safely } from '../tavern/warnings';
import { allIsWell, isSwitchedOff, standAside, switchOff } from './health';
import { shadow } from '../tavern/patches';
import { Substitutes, type Rewriter } from './substitutes';
import type { HostEntry, ScanPass } from '../tavern/types';

export interface Build {
  rewrite: Rewriter['rewrite'];
  /** The builder has read every entry through `rewrite`. */
  finish(): void;
}

/** Two scans can end in the same run of microtasks, and they share `regex_placement`. */
let closeCurrent: (() => void) | undefined;
/** It has read entries as described above, and its code can't change until the page is reloaded. */
let builderIsProven = false;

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
  closeCurrent?.();
  if (isSwitchedOff()) return;
  const { getRegexedString, regex_placement: placements } = regex;
  const placement = placements?.WORLD_INFO;
  if (!getRegexedString || !placements || placement === undefined) {
    return standAside(t`SillyTavern's regex engine has changed`);
  }

  const activated = pass.activated.entries;
  const undos: (() => void)[] = [];
  let build: Build | undefined;
  let scriptThrew = false;

  const runScripts = (entry: HostEntry): string => {
    const depth = entry.position === AT_DEPTH ? (entry.depth ?? DEFAULT_DEPTH) : null;
    try {
      return getRegexedString(entry.content, placement, { depth, isMarkdown: false, isPrompt: true });
    } catch (error) {
      // A damaged script. The builder's own call would have thrown this, so it is no fault of the hook.
      scriptThrew = true;
      throw error;
    }
  };

  const substitutes = new Substitutes({
    runScripts,
    rewrite: (entry, text) => build?.rewrite(entry, text) ?? text,
  });

  const values = (): Iterable<HostEntry> => {
    undos.pop()?.();
    build = safely(begin);
    return Array.from(activated.values(), (entry) => substitutes.for(entry, builderIsProven)).values();
  };

  const close = (): void => {
    if (closeCurrent !== close) return;
    closeCurrent = undefined;
    for (const undo of undos) undo();
    substitutes.retire();
    if (!scriptThrew && (build ?? isLast(pass)))
      conclude(build, substitutes, new Set(activated.values()).size);
  };
  closeCurrent = close;
  queueMicrotask(() => safely(close));

  try {
    undos.push(
      shadow(placements, 'WORLD_INFO', { get: () => (substitutes.skipsScripts() ? undefined : placement) }),
    );
    undos.push(shadow(activated, 'values', { value: values }));
  } catch {
    substitutes.surprise = t`the regex engine or the scan is locked against changes`;
  }
}

function conclude(build: Build | undefined, { surprise, served }: Substitutes, entries: number): void {
  if (build && !surprise && served === entries) {
    builderIsProven ||= served > 1;
    allIsWell();
    return build.finish();
  }
  const cause = surprise ?? t`SillyTavern did not join the entries when expected`;
  if (served) switchOff(cause);
  else standAside(cause);
}
