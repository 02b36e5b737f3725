const EVERY_MS = 5000;
const BACK_OFF_AFTER_MS = 60_000;

/** Says when to look at the address again. SillyTavern prints an error for each look that gets no answer. */
export class GreetingClock {
  private address: string | undefined;
  private lastLook = 0;
  private lastAnswer = 0;

  isDue(now: number, address: string, unanswered: boolean): boolean {
    const isNew = address !== this.address;
    if (isNew || !unanswered) this.lastAnswer = now;
    const silence = this.lastLook - this.lastAnswer;
    const wait = silence < BACK_OFF_AFTER_MS ? EVERY_MS : silence / 2;
    if (!isNew && now - this.lastLook < wait) return false;
    this.address = address;
    this.lastLook = now;
    return true;
  }
}
