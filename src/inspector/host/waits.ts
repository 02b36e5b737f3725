import { on } from '../../tavern/events';

/** Resolves in a task of its own, once the page has had its turn. A timer would be slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

const QUIET_MS = 200;
let lastStart = 0;

export function noticeGenerations(): void {
  // SillyTavern marks the page as generating only after its first call to the server.
  on('GENERATION_STARTED', (_type, _options, dry) => dry || (lastStart = performance.now()));
}

/** Resolves when no generation is under way, and the page has nothing else to do, or when it can wait no longer. */
export async function whenIdle(isUrgent: () => boolean): Promise<void> {
  const isBusy = (): boolean =>
    !!document.body.dataset.generating || performance.now() - lastStart < QUIET_MS;
  do {
    if (isUrgent()) return nextTask();
    await new Promise((resolve) => setTimeout(resolve, isBusy() ? QUIET_MS : 0));
    // Safari has none.
    if ('requestIdleCallback' in globalThis)
      await new Promise((resolve) => requestIdleCallback(resolve, { timeout: QUIET_MS }));
  } while (isBusy());
}
