import type { Engine } from '@shared/engine/engine';
import type { Point } from '@shared/base/geometry/rect';
import type { Plan } from '@shared/imaging/plans/plan';

interface PixelQuery {
  readonly engine: Engine;
  readonly plan: Plan;
  /** From the picture's top left, and inside it. */
  readonly at: Point;
}

/** Reads exact values, one at a time, skipping the places that the pointer has already left. */
export class PixelReader {
  /** Red, green, blue and alpha, at the document's depth. */
  reading = $state.raw<{ readonly at: Point; readonly values: readonly number[] }>();
  #wanted: PixelQuery | undefined;
  #busy = false;

  show(query: PixelQuery | undefined): void {
    this.#wanted = query;
    if (!query) this.reading = undefined;
    else if (!this.#busy) void this.#read(query);
  }

  async #read(query: PixelQuery): Promise<void> {
    const { engine, plan, at } = query;
    this.#busy = true;
    try {
      const { data } = await engine.read(plan.at(0), { rect: { ...at, width: 1, height: 1 } });
      if (this.#wanted) this.reading = { at, values: [...data] };
    } catch {
      // The viewport says why the picture cannot be evaluated.
      this.reading = undefined;
    }
    this.#busy = false;
    if (this.#wanted !== query) this.show(this.#wanted);
  }
}
