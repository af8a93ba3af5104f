import { approachBox, cropDocument, fittedBox, slideBox } from '@shared/editing/cropping';
import { boxWithSide, wholeLayer, type Crop } from '@shared/editing/cropping';
import type { Document } from '@shared/document/document';
import { anchored } from '@shared/base/geometry/anchor';
import { withAspect } from '@shared/base/geometry/aspect';
import {
  clamp,
  sameRect,
  translate,
  type Point,
  type Rect,
  type Size,
} from '@shared/base/geometry/rect';
import type { OpenDocument } from '../../../editor/open-document.svelte';

export const MAX_ANGLE = 45;

interface Pending extends Crop {
  /** From `wholeLayer`. */
  readonly whole: string | undefined;
  /** The box as the user left it, before any turn made it shrink. */
  readonly wanted: Rect;
  /** Any other edit, or an undo, ends the crop. */
  readonly shown: Document;
}

/** The crop that is being set up. Nothing enters the history until it is applied. */
class CropSession {
  /** `free`, `original`, or a ratio such as `3:2`. */
  preset = $state('free');
  /** The next drag draws a line to make level. */
  levelling = $state(false);
  line = $state.raw<readonly [Point, Point]>();
  #pending = $state.raw<Pending>();

  current(open: OpenDocument): Pending | undefined {
    const { plan, document } = open;
    if (this.#pending?.shown === document) return this.#pending;
    if (!plan) return undefined;
    const canvas = translate(plan, 0, 0);
    const box = this.#largestIn(canvas);
    return { canvas, angle: 0, box, wanted: box, whole: wholeLayer(plan), shown: document };
  }

  changes(open: OpenDocument): boolean {
    const crop = this.current(open);
    return crop !== undefined && (crop.angle !== 0 || !sameRect(crop.box, crop.canvas));
  }

  aspectOf({ width, height }: Rect): string | undefined {
    if (this.preset === 'free') return undefined;
    return this.preset === 'original' ? `${width}:${height}` : this.preset;
  }

  choosePreset(open: OpenDocument, preset: string): void {
    this.preset = preset;
    const crop = this.current(open);
    if (!crop || preset === 'free') return;
    const wanted = this.#largestIn(crop.canvas);
    this.#pending = { ...crop, wanted, box: fittedBox({ ...crop, box: wanted }) };
  }

  /** Takes the box from `start` towards `wanted`, as far as the picture goes. */
  changeBox(open: OpenDocument, start: Rect, wanted: Rect, keepsShape = false): void {
    const crop = this.current(open);
    if (!crop) return;
    const box = (keepsShape ? approachBox : slideBox)({ ...crop, box: start }, wanted);
    this.#pending = { ...crop, box, wanted: box };
  }

  resize(open: OpenDocument, side: keyof Size, length: number): void {
    const crop = this.current(open);
    if (!crop) return;
    const wanted = boxWithSide(crop, side, length, this.aspectOf(crop.canvas));
    this.#pending = { ...crop, wanted, box: fittedBox({ ...crop, box: wanted }) };
  }

  turn(open: OpenDocument, degrees: number): void {
    const crop = this.current(open);
    if (!crop) return;
    const angle = clamp(Math.round(degrees * 100) / 100, -MAX_ANGLE, MAX_ANGLE) + 0;
    const uncut = { ...crop, angle, box: crop.canvas };
    open.preview('Straighten', (document) => cropDocument(document, uncut, crop.whole));
    const box = fittedBox({ ...uncut, box: crop.wanted });
    this.#pending = { ...uncut, box, shown: open.document };
  }

  apply(open: OpenDocument): void {
    const crop = this.current(open);
    if (!crop) return;
    const label = crop.angle === 0 ? 'Crop' : 'Straighten and Crop';
    open.edit(label, (document) => cropDocument(document, crop, crop.whole));
    this.reset(open);
  }

  /** Enter applies the crop and Escape drops it. Returns whether it was either. */
  finishOn(open: OpenDocument, { key }: KeyboardEvent): boolean {
    if (key === 'Enter') this.apply(open);
    else if (key === 'Escape') this.discard(open);
    else return false;
    return true;
  }

  /** Back to the whole canvas. */
  discard(open: OpenDocument): void {
    this.reset(open);
    this.preset = 'free';
  }

  reset(open: OpenDocument): void {
    if (this.#pending?.shown === open.document) open.cancel();
    this.#pending = undefined;
    this.levelling = false;
  }

  #largestIn(canvas: Rect): Rect {
    const size = withAspect(canvas, this.aspectOf(canvas), 'within');
    return translate({ ...size, ...anchored(size, canvas, 'center') }, canvas.x, canvas.y);
  }
}

export const cropSession = new CropSession();
