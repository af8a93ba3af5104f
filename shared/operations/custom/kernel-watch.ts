import type { Engine } from '../../engine/engine';

/** Longer than a driver lets one dispatch run, and than any slice of honest work on a CPU. */
const HANG_MILLISECONDS = 30_000;

/** Follows whether a GPU is keeping up, to tell a kernel's fault from a loss with another cause. */
export class KernelWatch {
  readonly #engine: Engine;
  #waitingSince: number | undefined;
  #finishedDispatches = 0;
  #restingDispatches = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Whether the GPU has been given work since it was last seen at rest. */
  get wasWorking(): boolean {
    return this.#engine.counts.dispatches !== this.#restingDispatches;
  }

  /** Call it about once a second. True when the GPU has stopped finishing its work. */
  isHung(now: number): boolean {
    if (this.#waitingSince !== undefined) return now - this.#waitingSince > HANG_MILLISECONDS;
    // A device that dies reports its work as done, so only work done a whole tick ago counts.
    this.#restingDispatches = this.#finishedDispatches;
    const { dispatches } = this.#engine.counts;
    if (dispatches === this.#finishedDispatches) return false;
    this.#waitingSince = now;
    this.#engine.device.queue.onSubmittedWorkDone().then(
      () => {
        this.#waitingSince = undefined;
        this.#finishedDispatches = dispatches;
      },
      () => undefined,
    );
    return false;
  }
}
