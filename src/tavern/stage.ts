/*
 * A scan "as if" needs another chat, speaker and variables than the real ones. SillyTavern reads them from shared
 * objects, and waits many times during a scan. A save, a click or another script may come in any of those waits,
 * and must find the real ones.
 *
 * So the stage is set only while the scan's own code runs. That is always at the start of a task of its own: when we
 * call it, when its listeners have finished, and when an answer from the server comes in. The stage is then leased
 * for a number of microtasks, and each token count renews the lease. It can't outlast the task, so nothing else sees
 * it, even if the scan waits for something that we don't know of.
 */
import { getContext, t } from './context';
import { shadow } from './patches';
import { nextTask } from '../inspector/host/waits';

/** Puts the pretended state in place, and returns the undo. */
export type SetStage = () => () => void;

/** In microtasks. Between two token counts a scan takes about ten, and three more to load each book. */
const LEASE = 500;

let current: StagedScan | undefined;

/** Stands for the scan whose code is running on a stage, if one is. */
export const currentStage = (): object | undefined => current;

/** Has `work` run as if `setStage` held throughout. */
export async function onStage<T>(setStage: SetStage, work: () => Promise<T>): Promise<T> {
  await nextTask();
  return new Promise<T>((resolve, reject) => {
    const scan = new StagedScan(setStage, reject);
    scan.resume();
    work()
      .finally(() => scan.end())
      .then(resolve, reject);
  });
}

/** Runs what is not the scan's own, such as other extensions' listeners, in the real world. */
export function offStage<T>(work: () => Promise<T>): Promise<T> {
  const scan = current;
  if (!scan) return work();
  scan.pause();
  return work().finally(async () => {
    await nextTask();
    scan.resume();
  });
}

class StagedScan {
  private undos: (() => void)[] = [];
  private lease = 0;
  private hasEnded = false;

  constructor(
    private readonly setStage: SetStage,
    private readonly fail: (error: Error) => void,
  ) {}

  resume(): void {
    this.lease = LEASE;
    if (current === this || this.hasEnded) return;
    current?.pause();
    const undos = (this.undos = [this.setStage(), ...this.followWaits()]);
    const tick = (): void => {
      if (this.undos !== undos) return;
      if (this.lease-- > 0) void Promise.resolve().then(tick);
      else this.pause();
    };
    setCurrent(this);
    tick();
  }

  pause(): void {
    for (const undo of this.undos.toReversed()) undo();
    this.undos = [];
    if (current === this) setCurrent(undefined);
  }

  end(): void {
    this.hasEnded = true;
    this.pause();
  }

  private followWaits(): (() => void)[] {
    const { powerUserSettings: power } = getContext();
    const { tokenizer } = power;
    const resume = (): void => this.resume();
    // After the other listeners of the same answer, and before the scan hears of it.
    const resumeSoon = (): void => queueMicrotask(resume);
    const [realFetch, realAjax] = [fetch, jQuery.ajax.bind(jQuery)];

    const ajax = (call: JQuery.AjaxSettings): unknown => {
      const request = realAjax(call);
      if (call.async === false) return request;
      if (call.success) {
        // When such a count fails, SillyTavern waits for it for good.
        return request.done(resumeSoon).fail(() => this.fail(new Error(t`SillyTavern's tokenizer failed.`)));
      }
      // jQuery hands an awaited answer on in a later task.
      return new Promise((resolve, reject) => void request.then(resolve, reject)).finally(resume);
    };
    const followedFetch: typeof fetch = async (...call) => {
      const response = await realFetch(...call).finally(resume);
      const json = response.json.bind(response);
      return Object.assign(response, { json: () => json().finally(resume) });
    };
    // It is the first thing that `getTokenCountAsync` reads.
    const renew = (): number => {
      this.lease = LEASE;
      return tokenizer;
    };
    return [
      shadow(power, 'tokenizer', { get: renew, enumerable: true }),
      shadow(jQuery, 'ajax', { value: ajax }),
      shadow(globalThis, 'fetch', { value: followedFetch }),
    ];
  }
}

function setCurrent(scan: StagedScan | undefined): void {
  current = scan;
}
