/*
 * The hook. `checkWorldInfo` can't be replaced, and has no event between its scan and the builder, the loop
 * that joins the entries. But after the last WORLDINFO_SCAN_DONE it does this, with no `await` in between:
 *
 *   1. reads `budget.overflowed` from the event's payload;
 *   2. calls `values()` on the map of activated entries, and sorts them;
 *   3. for each, reads `content`, then `regex_placement.WORLD_INFO`, and passes both to `getRegexedString`.
 *
 * So a getter at (1) tells us that nobody else can run before the builder. At (2) we hand it substitutes for
 * the entries. At (3) a substitute runs the regex scripts itself, on the bare text, and returns the result with
 * its tags. The placement then reads as `undefined`, once, which makes `getRegexedString` return its input. A
 * microtask undoes all of it. We step in only if the host's source reads that way; docs/hook.md has the rest.
 */
import { AT_DEPTH, type HostEntry } from '../../lore/host-entries';
import { lazily } from '../../lore/lazily';
import { t } from '../../tavern/language';
import { shadow } from '../../tavern/patches';
import type { ScanPass } from '../../tavern/types';
import { safely } from '../../tavern/warnings';
import { isKnownBuilder } from './builder-source';
import { allIsWell, standAside } from './health';
import * as regex from '/scripts/extensions/regex/engine.js';
import * as worldInfo from '/scripts/world-info.js';

export interface Build {
  /** Gets an entry's text after the regex scripts, and returns what the builder should use. */
  rewrite(entry: HostEntry, text: string): string;
  /** The builder has read every entry. */
  finish(): void;
}

/** The host's code can't change until the page is reloaded. */
const hostBuilderIsKnown = lazily(() => isKnownBuilder(String(worldInfo.checkWorldInfo)));

/** Two scans can end in the same run of microtasks, and they share `regex_placement`. */
let closeCurrent: (() => void) | undefined;

/** Call when the listeners of a pass have finished. If the builder follows that pass, `begin` is called. */
export function awaitBuilder(pass: ScanPass, begin: () => Build): void {
  if (!hostBuilderIsKnown()) return standAside(t`SillyTavern joins the entries in a new way.`);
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
      standAside(t`SillyTavern did not read the scan's result when expected.`);
    });
  } catch {
    standAside(t`The scan's result is locked against changes.`);
  }
}

/** With a recursion step limit, the last pass still says that another follows. */
function isLast({ state }: ScanPass): boolean {
  const limit = worldInfo.getWorldInfoSettings().world_info_max_recursion_steps;
  return !state.next || (!!limit && limit <= state.loopCount);
}

function stepIn(pass: ScanPass, begin: () => Build): void {
  closeCurrent?.();
  const { getRegexedString, regex_placement: placements } = regex;
  const placement = placements?.WORLD_INFO;
  if (!getRegexedString || !placements || placement === undefined) {
    return standAside(t`SillyTavern's regex engine has changed.`);
  }
  const activated = pass.activated.entries;
  if (!Object.isExtensible(activated) || Object.isSealed(placements)) {
    return standAside(t`The regex engine or the scan is locked against changes.`);
  }

  let build: Build | undefined;
  let unread = 0;
  let scriptsHaveRun = false;

  const runScripts = (entry: HostEntry): string => {
    const depth = entry.position === AT_DEPTH ? (entry.depth ?? worldInfo.DEFAULT_DEPTH) : null;
    return getRegexedString(entry.content, placement, { depth, isMarkdown: false, isPrompt: true });
  };

  // The entry is not itself the target, since a proxy may not differ from a frozen one.
  const substitute: ProxyHandler<{ entry: HostEntry }> = {
    get({ entry }, key: string) {
      if (key !== 'content' || closeCurrent !== close) return entry[key];
      const bare = runScripts(entry);
      const text = build?.rewrite(entry, bare) ?? bare;
      scriptsHaveRun = true;
      unread--;
      return text;
    },
  };

  const restorePlacement = shadow(placements, 'WORLD_INFO', {
    get() {
      const skip = scriptsHaveRun;
      scriptsHaveRun = false;
      return skip ? undefined : placement;
    },
  });
  const restoreValues = shadow(activated, 'values', {
    value(): Iterable<unknown> {
      // Later calls are for timed effects and for the result, which must get the real entries.
      restoreValues();
      build = safely(begin);
      unread = activated.size;
      return Array.from(activated.values(), (entry) => new Proxy({ entry }, substitute)).values();
    },
  });

  const close = (): void => {
    if (closeCurrent !== close) return;
    closeCurrent = undefined;
    restorePlacement();
    restoreValues();
    if (!build) {
      if (isLast(pass)) standAside(t`SillyTavern did not join the entries when expected.`);
    } else if (!unread) {
      // With entries unread, a damaged regex script has thrown, as it would have without us.
      allIsWell();
      build.finish();
    }
  };
  closeCurrent = close;
  queueMicrotask(() => safely(close));
}
