import { pause } from '../base/async/pause';
import type { ColorSpace } from '../pixels/color/color-space';
import { sameData } from '../base/same-data';
import type { Engine } from '../engine/engine';
import type { Picture } from '../engine/picture';
import { isAbort } from '../base/errors';
import { area, clamp, cutAlongGrid, rectOf, type Rect, type Size } from '../base/geometry/rect';
import { reduce } from '../imaging/passes/reduce';
import type { Plan } from '../imaging/plans/plan';
import { levelFor, visibleRect, type Camera } from './camera';
import { forDisplay } from './display';
import { DraftPace } from './draft-pace';
import { rectAtLevel } from './patch';
import { ShownPatches, type Shown } from './shown-patches';
import { bestPieces, isMostlyCached } from './pieces';
import { DEFAULT_STYLE, Presenter, type ViewStyle } from './presenter';

/** `at-rest` means that the screen shows the full-size result, reduced. */
export type ViewState = 'previewing' | 'refining' | 'at-rest';

interface ViewerHost {
  /** The screen's: sRGB or Display P3. */
  readonly space: ColorSpace;
  /** The texture to draw this frame into. */
  target(): GPUTexture;
  /** For a screen that lags behind what is drawn. Resolves when it has caught up. */
  shown?(): Promise<void>;
  requestFrame(draw: () => void): void;
  onState(state: ViewState): void;
  /** The last good picture stays on the screen. */
  onError(error: unknown): void;
}

/** A drag or a pan must pause this long before slower work starts. */
const PAUSE_MILLISECONDS = 160;
const REFINE_REDRAW_MILLISECONDS = 400;
const OVERVIEW_SIDE = 512;

/**
 * Keeps the screen showing a plan, from GPU memory alone. It goes from a draft that is as coarse
 * as the adapter needs, through a preview at the screen's resolution, to the exact result.
 */
export class Viewer {
  readonly #engine: Engine;
  readonly #host: ViewerHost;
  readonly #presenter: Presenter;
  readonly #shown: ShownPatches;
  readonly #pace: DraftPace;
  #plan: Plan | undefined;
  #camera: Camera = { zoom: 1, x: 0, y: 0 };
  #view: Size = { width: 0, height: 0 };
  #style = DEFAULT_STYLE;
  #state: ViewState = 'at-rest';
  #moving = false;
  #local = false;
  #interruption = new AbortController();
  #running = false;
  #frameRequested = false;
  #destroyed = false;
  #afterFirstPicture: (() => void)[] = [];
  #afterDraw: (() => void)[] = [];

  constructor(engine: Engine, host: ViewerHost) {
    this.#engine = engine;
    this.#host = host;
    this.#presenter = new Presenter(engine.device);
    this.#shown = new ShownPatches(engine);
    this.#pace = new DraftPace(engine);
  }

  /**
   * `moving` says that another plan will follow at once, as in a drag or an animation.
   * `local` says that it differs from the last only in places, as under a brush, and needs no draft.
   * Resolves when this plan, or a later one, is ready to be drawn or has failed.
   */
  show(plan: Plan | undefined, { moving = false, local = false } = {}): Promise<void> {
    this.#local = local;
    this.#plan = plan;
    this.#restart(moving);
    return new Promise((resolve) => this.#afterFirstPicture.push(resolve));
  }

  look(camera: Camera, view: Size): void {
    // Every new plan brings a camera, and drawing the old picture again would only delay it.
    if (sameData([camera, view], [this.#camera, this.#view])) return;
    this.#camera = camera;
    this.#view = view;
    this.#restart(this.#plan !== undefined && this.#shown.front?.picture === this.#plan);
    this.#requestDraw();
  }

  setStyle(style: ViewStyle): void {
    this.#style = style;
    this.#requestDraw();
  }

  destroy(): void {
    this.#destroyed = true;
    this.#interruption.abort();
    if (!this.#running) this.#shown.clear();
    this.#presenter.destroy();
  }

  #restart(moving: boolean): void {
    this.#moving = moving;
    this.#interruption.abort();
    this.#setState('previewing');
    if (!this.#running) void this.#run();
  }

  async #run(): Promise<void> {
    this.#running = true;
    // Lets a new plan and a new camera arrive together.
    await Promise.resolve();
    while (this.#interruption.signal.aborted && !this.#destroyed) {
      this.#interruption = new AbortController();
      const { signal } = this.#interruption;
      try {
        await this.#update(signal);
      } catch (error) {
        if (!isAbort(error) && !this.#destroyed) this.#host.onError(error);
      }
      if (signal.aborted) continue;
      this.#moving = false;
      this.#afterDraw.push(() => void this.#comeToRest(signal));
      this.#requestDraw();
    }
    this.#running = false;
    if (this.#destroyed) this.#shown.clear();
  }

  async #comeToRest(signal: AbortSignal): Promise<void> {
    if (this.#host.shown) await this.#host.shown();
    if (!signal.aborted) this.#setState('at-rest');
  }

  async #update(signal: AbortSignal): Promise<void> {
    const plan = this.#plan;
    const waiting = this.#afterFirstPicture.splice(0);
    const visible = plan && visibleRect(this.#camera, plan, this.#view);
    const level = plan && visible ? this.#levelToShow(plan, visible) : 0;
    try {
      if (!plan || !visible) this.#shown.clear();
      // Never interrupted, or a steady drag would show nothing at all.
      else if (!this.#shown.covers(plan, visible, level))
        await this.#showDraft(plan, visible, level);
    } finally {
      for (const resolve of waiting) resolve();
    }
    if (!plan || !visible) return;

    if (this.#moving) await pause(PAUSE_MILLISECONDS, signal);
    if (!this.#shown.covers(plan, visible, level)) {
      this.#showInFront(await this.#render(plan, visible, level, signal));
    }
    signal.throwIfAborted();
    this.#setState('refining');
    await this.#refine(signal);
    await this.#updateOverview(plan, signal);
  }

  #levelToShow(plan: Plan, visible: Rect): number {
    const limit =
      this.#engine.device.limits.maxTextureDimension2D - 4 * this.#engine.settings.tileSize;
    const fitsTexture = Math.ceil(Math.log2(Math.max(visible.width, visible.height) / limit));
    const onePixel = Math.ceil(Math.log2(Math.max(plan.width, plan.height)));
    return clamp(levelFor(this.#camera.zoom), Math.max(0, fitsTexture), onePixel);
  }

  async #showDraft(plan: Plan, visible: Rect, level: number): Promise<void> {
    const rect = rectAtLevel(visible, plan, level);
    const { front } = this.#shown;
    const isNew = front?.picture !== plan && !(front && this.#local);
    const isCached = (): boolean => {
      const exact = this.#moving ? [] : [this.#exact(plan, level)];
      return isMostlyCached(this.#engine, [this.#preview(plan, level), ...exact], rect);
    };
    const coarsening = isNew ? this.#pace.coarsening(rect) : 0;
    const draftLevel = coarsening > 0 && !isCached() ? level + coarsening : level;

    const learn = isNew && this.#moving ? this.#pace.start() : undefined;
    const draft = await this.#render(plan, visible, draftLevel);
    learn?.(draft.rect);
    this.#showInFront(draft);
  }

  #preview(plan: Plan, level: number): Picture {
    return forDisplay(plan.at(level), this.#host.space);
  }

  #exact(plan: Plan, level: number): Picture {
    return forDisplay(reduce(plan.at(0), level), this.#host.space);
  }

  /** A new patch: exact where that is cached, and a preview elsewhere. */
  async #render(plan: Plan, visible: Rect, level: number, signal?: AbortSignal): Promise<Shown> {
    const { tileSize } = this.#engine.settings;
    const rect = rectAtLevel(visible, plan, level, tileSize);
    // A frame of a drag is never refined, and planning at full size would only slow it.
    const fleeting = this.#moving && this.#shown.front?.picture !== plan && level > 0;
    const exact = fleeting && !this.#local ? undefined : this.#exact(plan, level);
    const pieces = bestPieces(this.#engine, this.#preview(plan, level), exact, rect);
    const texture = this.#shown.takeTexture(rect);
    try {
      await this.#engine.paintPieces(pieces, texture, rect, { signal, fleeting });
      await this.#pace.keepUp(this.#moving);
    } catch (error) {
      this.#shown.giveBack(texture);
      throw error;
    }
    const side = Math.max(tileSize, (8 * tileSize) >> level);
    const unrefined = pieces
      .filter(([picture]) => picture.key !== exact?.key)
      .flatMap(([, part]) => cutAlongGrid(part, { width: side, height: side }));
    const opaque = pieces.every(([picture]) => picture.opaque);
    return { picture: plan, level, rect, opaque, texture, unrefined };
  }

  async #refine(signal: AbortSignal): Promise<void> {
    const { front } = this.#shown;
    if (!front?.unrefined.length) return;
    const exact = this.#exact(front.picture, front.level);
    let drawn = performance.now();
    for (const rect of [...front.unrefined]) {
      await this.#engine.paint(exact, front.texture, front.rect, { rect, signal });
      front.unrefined.shift();
      if (performance.now() - drawn < REFINE_REDRAW_MILLISECONDS) continue;
      drawn = performance.now();
      this.#requestDraw();
    }
    await this.#engine.device.queue.onSubmittedWorkDone();
  }

  async #updateOverview(plan: Plan, signal: AbortSignal): Promise<void> {
    if (!this.#shown.needsOverview) return;
    const level = levelFor(OVERVIEW_SIDE / 2 / Math.max(plan.width, plan.height));
    this.#shown.setOverview(await this.#render(plan, rectOf(plan), level, signal));
  }

  #showInFront(patch: Shown): void {
    this.#shown.setFront(patch);
    this.#requestDraw();
  }

  #setState(state: ViewState): void {
    if (state === this.#state) return;
    this.#state = state;
    this.#host.onState(state);
  }

  #requestDraw(): void {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    this.#host.requestFrame(() => {
      this.#frameRequested = false;
      if (this.#destroyed) return;
      if (area(this.#view) > 0) {
        this.#presenter.draw(this.#host.target(), {
          patches: this.#shown.patches,
          camera: this.#camera,
          style: this.#style,
          hurried: this.#moving && this.#engine.settings.software,
        });
      }
      for (const callback of this.#afterDraw.splice(0)) callback();
    });
  }
}
