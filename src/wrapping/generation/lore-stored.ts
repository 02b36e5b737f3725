import { getContext } from '../../tavern/context';
import { on } from '../../tavern/events';
import { safely } from '../../tavern/warnings';
import { PERSONA } from '../../tavern/prompt-keys';
import { onRemoval, shadow } from '../../tavern/patches';
import type { StoredPrompt, StoredPrompts } from '../../tavern/types';

/**
 * Calls back when a generation has stored the result of its scan. No event says so, and a scan does not say
 * who asked for it. But once `Generate` has stored the lore, and before its next `await`, it calls
 * `addPersonaDescriptionExtensionPrompt`, which begins by storing an empty prompt. Nothing else stores that.
 */
export function onLoreStored(callback: () => void): void {
  let watched: StoredPrompts | undefined;
  let undo: (() => void) | undefined;

  function watch(prompts: StoredPrompts): void {
    watched = prompts;
    const value = prompts[PERSONA];
    const restore = shadow(prompts, PERSONA, {
      enumerable: value !== undefined,
      get: () => value,
      set(prompt: StoredPrompt | undefined) {
        // A plain assignment in between keeps the keys in the order that they would have without us.
        restore();
        prompts[PERSONA] = prompt;
        watch(prompts);
        if (prompt?.value === '') safely(callback);
      },
    });
    undo = restore;
  }

  // `clearChat` replaces the whole object, and an extension may delete the key.
  const renew = (): void => {
    const { extensionPrompts } = getContext();
    if (extensionPrompts !== watched || !(PERSONA in extensionPrompts)) watch(extensionPrompts);
  };
  on('WORLDINFO_ENTRIES_LOADED', renew);
  onRemoval(() => undo?.());
}
