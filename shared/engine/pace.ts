import type { EngineSettings } from './settings';

/** What is known of the speed of one shader on one device. */
export interface Speed {
  /** The most work, in pixels times cost, that one dispatch of it should do. */
  work: number;
}

/**
 * Sizes dispatches by the time that earlier ones took, and keeps the queue short. What is on the
 * queue cannot be cancelled, and Windows resets a GPU that spends two seconds on one dispatch.
 */
export class Pace {
  readonly #queue: Pick<GPUQueue, 'onSubmittedWorkDone'>;
  readonly #settings: EngineSettings;
  /** In dispatches of the full size. */
  #queued = 0;

  constructor(queue: Pick<GPUQueue, 'onSubmittedWorkDone'>, settings: EngineSettings) {
    this.#queue = queue;
    this.#settings = settings;
  }

  /** Calls `dispatch`, which submits so much `work`, once the queue has room for it. */
  async run(speed: Speed, work: number, dispatch: () => void): Promise<void> {
    if (this.#queued >= 1) {
      await this.#queue.onSubmittedWorkDone();
      this.#queued = 0;
    }
    this.#queued += work / speed.work;
    const start = performance.now();
    dispatch();
    // Halving leaves a full dispatch at over half its allowance. Less says little, and costs a wait.
    if (work < this.#settings.sliceWork / 4) return;
    this.#queue.onSubmittedWorkDone().then(
      () => this.#learn(speed, work, performance.now() - start),
      () => undefined,
    );
  }

  /** The time includes waiting for other work, so the shader is at least as quick as it seems. */
  #learn(speed: Speed, work: number, milliseconds: number): void {
    const { sliceWork, sliceMilliseconds } = this.#settings;
    const affordable = (work * sliceMilliseconds) / Math.max(1, milliseconds);
    const choose = milliseconds > sliceMilliseconds ? Math.min : Math.max;
    // On a GPU that others keep busy, ever shorter dispatches would only wait more often.
    speed.work = Math.max(sliceWork, choose(speed.work, affordable));
  }
}
