import type { Tracker } from '../generation/tracker';

/**
 * The one place that decides whether a stored prompt shows its tags. Showing them to the wrong reader would
 * change a scan or get them saved. Hiding them from the right one costs a request some tags, and no text.
 */
export class TagVisibility {
  private buildIsRunning = false;
  private scanIsRunning = false;
  private commandsRunning = 0;

  constructor(private readonly generations: Pick<Tracker, 'scanning' | 'building'>) {}

  /** The note and depth entries. No macro reads these. */
  get inPrompts(): boolean {
    return this.generations.building.some(({ scan, abandoned }) => scan?.wrapped && !abandoned);
  }

  /** `{{outlet}}` works in any text, so outlets show tags only while nothing but a build can be reading. */
  get inOutlets(): boolean {
    const othersMayRead =
      this.scanIsRunning ||
      this.commandsRunning > 0 ||
      this.generations.scanning.some(({ overtaken }) => !overtaken);
    return this.inPrompts && this.buildIsRunning && !othersMayRead;
  }

  /** A build that fails says nothing, so each one counts as running only from a sign of life to its next wait. */
  buildResumed(): void {
    this.buildIsRunning = true;
  }

  buildPaused(): void {
    this.buildIsRunning = false;
  }

  scanBegan(): void {
    this.scanIsRunning = true;
  }

  scanEnded(): void {
    this.scanIsRunning = false;
  }

  duringCommand<T>(runMacros: () => T): T {
    this.commandsRunning++;
    try {
      return runMacros();
    } finally {
      this.commandsRunning--;
    }
  }
}
