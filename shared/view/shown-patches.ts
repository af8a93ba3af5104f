import type { Engine } from '../engine/engine';
import { contains, rectOf, sameSize, type Rect } from '../base/geometry/rect';
import { sizeAtLevel } from '../imaging/passes/reduce';
import type { Plan } from '../imaging/plans/plan';
import { rectAtLevel, type Patch } from './patch';

export interface Shown extends Patch {
  readonly picture: Plan;
  /** The parts that are still approximate. */
  readonly unrefined: Rect[];
}

function isWhole({ picture, level, rect }: Patch): boolean {
  return contains(rect, rectOf(sizeAtLevel(picture, level)));
}

/** The patch in view, and behind it one of the whole picture, for what a pan or a zoom uncovers. */
export class ShownPatches {
  readonly #engine: Engine;
  #front: Shown | undefined;
  #overview: Shown | undefined;
  /** A drag wants a texture of the same size for every frame, and making one is slow. */
  #spare: GPUTexture | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get front(): Shown | undefined {
    return this.#front;
  }

  /** From the back. */
  get patches(): Patch[] {
    return [this.#overview, this.#front].filter((patch) => patch !== undefined);
  }

  get needsOverview(): boolean {
    return !this.patches.some(isWhole);
  }

  covers(plan: Plan, visible: Rect, level: number): boolean {
    const front = this.#front;
    return (
      front?.picture === plan &&
      front.level === level &&
      contains(front.rect, rectAtLevel(visible, plan, level))
    );
  }

  takeTexture(rect: Rect): GPUTexture {
    const spare = this.#spare;
    this.#spare = undefined;
    if (spare && sameSize(spare, rect)) return spare;
    spare?.destroy();
    return this.#engine.device.createTexture({
      label: 'view patch',
      size: [rect.width, rect.height],
      format: 'rgba8unorm',
      viewFormats: ['rgba8unorm-srgb'],
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
  }

  giveBack(texture: GPUTexture | undefined): void {
    if (!texture) return;
    this.#spare?.destroy();
    this.#spare = texture;
  }

  setFront(next: Shown): void {
    const previous = this.#front;
    this.#front = next;
    if (this.#overview?.picture !== next.picture) this.setOverview(undefined);
    if (previous?.picture === next.picture && isWhole(previous) && !this.#overview)
      this.#overview = previous;
    else this.giveBack(previous?.texture);
  }

  setOverview(overview: Shown | undefined): void {
    this.#overview?.texture.destroy();
    this.#overview = overview;
  }

  clear(): void {
    for (const { texture } of this.patches) texture.destroy();
    this.#spare?.destroy();
    this.#front = this.#overview = this.#spare = undefined;
  }
}
