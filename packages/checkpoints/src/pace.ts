import { setImmediate } from "node:timers/promises";

/** Another call takes several turns of the event loop, and waits for a slice at each. */
const SLICE_MS = 2;

/** Cuts long work into slices, so that the thread keeps answering others, and says when time is up. */
export class Pace {
  private sliceEnd = performance.now() + SLICE_MS;
  private end: number;

  constructor(ms = Number.POSITIVE_INFINITY) {
    this.end = performance.now() + ms;
  }

  get msLeft(): number {
    return this.end - performance.now();
  }

  get needsRest(): boolean {
    return performance.now() > this.sliceEnd;
  }

  async rest(): Promise<void> {
    await setImmediate();
    this.sliceEnd = performance.now() + SLICE_MS;
  }

  stop(): void {
    this.end = 0;
  }
}
