import { safely } from './warnings';

export interface Channel<T extends unknown[]> {
  listen(listener: (...args: T) => void, signal: AbortSignal): void;
  send(...args: T): void;
}

/** An event of our own. Listeners run at once, and none can throw into the sender. */
export function channel<T extends unknown[] = []>(): Channel<T> {
  const listeners = new Set<(...args: T) => void>();
  return {
    listen(listener, signal) {
      listeners.add(listener);
      signal.addEventListener('abort', () => listeners.delete(listener));
    },
    send(...args) {
      for (const listener of listeners) safely(() => listener(...args));
    },
  };
}
