/*
 * SillyTavern stores the Author's Note, outlets and depth entries, and they outlive the request. A later
 * scan reads the note, and `{{outlet}}` can carry an outlet into an entry or the saved chat. So a stored
 * prompt shows its tags to a generation that is building its prompt, and is bare to everyone else.
 */
import { mayHoldTags } from '../../tags/scanner';
import { strip } from '../../tags/strip';
import { getContext } from '../tavern/context';
import { before } from '../tavern/events';
import { anyBuildingWithTags, anyWaiting, loreStored, promptBuilt } from './generations';
import { holdsLore, isOutlet } from '../tavern/prompt-keys';
import { scanFinished } from '../scan/scans';
import type { StoredPrompt } from '../tavern/types';

export function guardStoredPrompts(signal: AbortSignal): void {
  const guarded = new WeakSet<StoredPrompt>();
  /** A scan or the start of a generation is under way, whose macros may read outlets. */
  let macrosAhead = false;

  function guard(key: string, prompt: StoredPrompt): void {
    let { value: tagged, scan: scanned } = prompt;
    let bare: string | undefined;
    let scanReadsNext = false;
    guarded.add(prompt);

    Object.defineProperties(prompt, {
      // `checkWorldInfo` begins by reading `scan` on every stored prompt and then, if it is set, `value`.
      scan: {
        get() {
          macrosAhead = true;
          scanReadsNext = scanned;
          queueMicrotask(() => (scanReadsNext = false));
          return scanned;
        },
        set: (value: boolean) => (scanned = value),
      },
      value: {
        get() {
          const exposed = scanReadsNext || (isOutlet(key) && (macrosAhead || anyWaiting()));
          scanReadsNext = false;
          return anyBuildingWithTags() && !exposed && !signal.aborted ? tagged : (bare ??= strip(tagged));
        },
        set: (value: string) => ([tagged, bare] = [value, undefined]),
      },
    });
  }

  function guardAll(): void {
    for (const [key, prompt] of Object.entries(getContext().extensionPrompts)) {
      if (!prompt || guarded.has(prompt) || !holdsLore(key)) continue;
      if (mayHoldTags(prompt.value)) guard(key, prompt);
    }
  }

  before('GENERATION_STARTED', () => (macrosAhead = true), signal);
  scanFinished.listen((scan) => {
    macrosAhead = false;
    if (scan.wrapped) guardAll();
  }, signal);
  loreStored.listen(({ scan }) => {
    macrosAhead = false;
    // The persona's description may be about to go into the note, which stores the note anew.
    if (scan?.wrapped) queueMicrotask(guardAll);
  }, signal);
  promptBuilt.listen(({ scan }) => {
    if (scan?.wrapped) guardAll();
  }, signal);
}
