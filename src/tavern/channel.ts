import { safely } from './warnings';

export interface Channel<T extends unknown[]> {
  /** Returns a function that ends the listening. */
  listen(listener: (...args: T) => void): () => void;
  send(...args: T): void;
}

/** An event of our own. Listeners run at once, and none can throw into the sender. */
export function channel<T extends unknown[] = []>(): Channel<T> {
  const listeners = new Set<(...args: T) => void>();
  return {
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    send(...args) {
      for (const listener of listeners) safely(() => listener(...args));
    },
  };
}
