const lifetime = new AbortController();

/** Aborts when the extension is removed. Every patch and listener ends with it. */
export const removal: AbortSignal = lifetime.signal;

export function onRemoval(undo: () => void): void {
  removal.addEventListener('abort', undo);
}

export function undoEverything(): void {
  lifetime.abort();
}

/** Puts `descriptor` in the place of a property, and returns the undo. Throws if the object forbids it. */
export function shadow(target: object, key: string, descriptor: PropertyDescriptor): () => void {
  const original = Object.getOwnPropertyDescriptor(target, key);
  Object.defineProperty(target, key, { configurable: true, ...descriptor });
  return () => {
    if (original) Object.defineProperty(target, key, original);
    else Reflect.deleteProperty(target, key);
  };
}
