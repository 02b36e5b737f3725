import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/**
 * Notices an upstream that leads back here. A request in a loop arrives while the one that brought it still
 * waits for an answer. Only such a request gets a `Via` header, so that a lone one goes out as it came.
 */
export class LoopGuard {
  private readonly mark = `1.1 ${randomBytes(6).toString('hex')}`;
  private waiting = 0;

  hasBeenHere({ headers }: IncomingMessage): boolean {
    return !!headers.via?.includes(this.mark);
  }

  /** Call `answered` when the upstream has answered or failed. Later calls do nothing. */
  beginCall(): { via: string | undefined; answered: () => void } {
    let open = true;
    return {
      via: this.waiting++ ? this.mark : undefined,
      answered: () => {
        if (open) this.waiting--;
        open = false;
      },
    };
  }
}
