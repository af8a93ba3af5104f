import type { Engine } from '../engine/engine';
import { area, clamp, type Size } from '../base/geometry/rect';

const DRAFT_MILLISECONDS = 45;
const MIN_PIXELS = 2 ** 14;

/** Learns how many pixels the adapter can evaluate for one frame of a drag. */
export class DraftPace {
  readonly #engine: Engine;
  #pixels: number;
  #lastFrame: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#pixels = engine.settings.turnPixels / 4;
  }

  /** How many levels above its own a draft of `size` must be. */
  coarsening(size: Size): number {
    return Math.max(0, Math.ceil(Math.log2(area(size) / this.#pixels) / 2));
  }

  /** Waits for the GPU. In a drag a real one may be a frame behind, which hides the time to ask it. */
  async keepUp(moving: boolean): Promise<void> {
    const before = this.#lastFrame;
    this.#lastFrame = this.#engine.device.queue.onSubmittedWorkDone().catch(() => undefined);
    await (moving && !this.#engine.settings.software ? before : this.#lastFrame);
  }

  /** Call before a draft, and call the result with the draft's size after it. */
  start(): (size: Size) => void {
    const { counts, settings } = this.#engine;
    const before = { ...counts, time: performance.now() };
    return (size) => {
      // Only steady work says how fast the adapter is.
      if (
        counts.tilesComputed === before.tilesComputed ||
        counts.tilesUploaded > before.tilesUploaded
      )
        return;
      const affordable = (area(size) * DRAFT_MILLISECONDS) / (performance.now() - before.time);
      this.#pixels = clamp(
        Math.sqrt(affordable * this.#pixels),
        MIN_PIXELS,
        2 * settings.turnPixels,
      );
    };
  }
}
