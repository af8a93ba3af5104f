import type { Point, Rect, Size } from '@shared/base/geometry/rect';
import {
  fit,
  keepInView,
  nextZoom,
  pan,
  toPicture,
  toView,
  zoomAbout,
  type Camera,
} from '@shared/view/camera';
import type { ViewState } from '@shared/view/viewer';

/** In CSS pixels. */
const FIT_MARGIN = 24;
const KEPT_IN_VIEW = 48;

const NO_CANVAS: Rect = { x: 0, y: 0, width: 1, height: 1 };

/**
 * Fitted up to some zoom, or a zoom with the part of the picture that is in the middle of the view.
 * Either way it holds when the window or the picture changes size.
 */
type Framing =
  { readonly fitUpTo: number | undefined } | { readonly zoom: number; readonly middle: Point };

/** How one document is looked at. "Screen" points are CSS pixels from the viewport's top left. */
export class View {
  /** In device pixels. */
  size = $state.raw<Size>({ width: 0, height: 0 });
  pixelRatio = $state(1);
  state = $state<ViewState>('previewing');
  /** The screen point under the pointer, while that is over the viewport. */
  pointer = $state.raw<Point>();
  /** The share of the view, from the left, that shows the picture before its edits. */
  split = $state<number>();
  #framing = $state.raw<Framing>({ fitUpTo: 1 });
  readonly #plannedCanvas: () => Rect | undefined;

  constructor(plannedCanvas: () => Rect | undefined) {
    this.#plannedCanvas = plannedCanvas;
  }

  get camera(): Camera {
    const { size } = this;
    const canvas = this.#canvas;
    if ('fitUpTo' in this.#framing)
      return fit(canvas, size, FIT_MARGIN * this.pixelRatio, this.#framing.fitUpTo);
    const { zoom, middle } = this.#framing;
    const x = size.width / 2 - middle.x * canvas.width * zoom;
    const y = size.height / 2 - middle.y * canvas.height * zoom;
    return { zoom, x, y };
  }

  /** Screen pixels to one of the document's. */
  get scale(): number {
    return this.camera.zoom / this.pixelRatio;
  }

  toDocument(screen: Point): Point {
    const { x, y } = toPicture(this.camera, this.#toDevice(screen));
    return { x: x + this.#canvas.x, y: y + this.#canvas.y };
  }

  toScreen(point: Point): Point {
    const { x, y } = toView(this.camera, {
      x: point.x - this.#canvas.x,
      y: point.y - this.#canvas.y,
    });
    return { x: x / this.pixelRatio, y: y / this.pixelRatio };
  }

  fit(): void {
    this.#framing = { fitUpTo: undefined };
  }

  /** By default, about the middle of the view. */
  zoomTo(zoom: number, screen?: Point): void {
    this.#look(zoomAbout(this.camera, screen ? this.#toDevice(screen) : this.#middle, zoom));
  }

  zoomStep(direction: 'in' | 'out', screen?: Point): void {
    this.zoomTo(nextZoom(this.camera.zoom, direction), screen);
  }

  pan(screen: Point): void {
    const { x, y } = this.#toDevice(screen);
    this.#look(pan(this.camera, x, y));
  }

  get #canvas(): Rect {
    return this.#plannedCanvas() ?? NO_CANVAS;
  }

  get #middle(): Point {
    return { x: this.size.width / 2, y: this.size.height / 2 };
  }

  #toDevice({ x, y }: Point): Point {
    return { x: x * this.pixelRatio, y: y * this.pixelRatio };
  }

  #look(wanted: Camera): void {
    const canvas = this.#canvas;
    const camera = keepInView(wanted, canvas, this.size, KEPT_IN_VIEW * this.pixelRatio);
    const { x, y } = toPicture(camera, this.#middle);
    this.#framing = { zoom: camera.zoom, middle: { x: x / canvas.width, y: y / canvas.height } };
  }
}
