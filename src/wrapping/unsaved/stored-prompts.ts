/*
 * SillyTavern stores the Author's Note, outlets and depth entries, and they outlive the request. A later scan
 * reads the note, and `{{outlet}}` can carry an outlet into an entry or the saved chat. So each such prompt
 * gets a getter, which asks `TagVisibility` whether to show the tags.
 */
import { lazily } from '../../lore/lazily';
import { mayHoldTags } from '../../tags/scanner';
import { strip } from '../../tags/strip';
import { getContext } from '../../tavern/context';
import { holdsLore, isOutlet } from '../../tavern/prompt-keys';
import type { Context, StoredPrompt } from '../../tavern/types';
import { TagVisibility } from './tag-visibility';

export interface PeekedPrompt extends Pick<StoredPrompt, 'scan' | 'position' | 'depth'> {
  key: string;
  /** Its text at the time of the peek. Stripping is put off until someone asks. */
  text: () => string;
}

const guarded = new WeakMap<StoredPrompt, () => Pick<PeekedPrompt, 'scan' | 'text'>>();

/** The stored prompts without their tags. Unlike a read of the prompts themselves, this is not taken for a scan. */
export function peekAtStoredPrompts({ extensionPrompts }: Context): PeekedPrompt[] {
  return Object.entries(extensionPrompts).flatMap(([key, prompt]) => {
    if (!prompt) return [];
    const { scan, text } = guarded.get(prompt)?.() ?? { scan: prompt.scan, text: same(prompt.value) };
    return [{ key, scan, text, position: prompt.position, depth: prompt.depth }];
  });
}

const strippedLater = (text: string): (() => string) => lazily(() => strip(text));
const same = (text: string) => (): string => text;

const lorePrompts = (): [string, StoredPrompt][] =>
  Object.entries(getContext().extensionPrompts).filter(
    (pair): pair is [string, StoredPrompt] => !!pair[1] && holdsLore(pair[0]),
  );

export function guardStoredPrompts(visibility: TagVisibility): void {
  for (const [key, prompt] of lorePrompts()) {
    if (!guarded.has(prompt) && mayHoldTags(prompt.value)) guard(key, prompt, visibility);
  }
}

/** Leaves plain, bare prompts behind. */
export function releaseStoredPrompts(): void {
  for (const [, prompt] of lorePrompts()) {
    const peeked = guarded.get(prompt)?.();
    if (!peeked) continue;
    const plain = { scan: peeked.scan, value: peeked.text() };
    Object.defineProperties(prompt, Object.getOwnPropertyDescriptors(plain));
  }
}

function guard(key: string, prompt: StoredPrompt, visibility: TagVisibility): void {
  let { value: tagged, scan: scanned } = prompt;
  let bare = strippedLater(tagged);
  let scanReadsNext = false;
  guarded.set(prompt, () => ({ scan: scanned, text: bare }));

  Object.defineProperties(prompt, {
    // `checkWorldInfo` begins by reading `scan` on every stored prompt and then, if it is set, `value`.
    scan: {
      get() {
        visibility.scanBegan();
        scanReadsNext = scanned;
        queueMicrotask(() => (scanReadsNext = false));
        return scanned;
      },
      set: (value: boolean) => (scanned = value),
    },
    value: {
      get() {
        const visible = !scanReadsNext && (isOutlet(key) ? visibility.inOutlets : visibility.inPrompts);
        scanReadsNext = false;
        return visible ? tagged : bare();
      },
      set(value: string) {
        tagged = value;
        bare = strippedLater(value);
      },
    },
  });
}
