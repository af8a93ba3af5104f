import { approachBox, boxWithSide, cutsPicture, fittedBox } from '@shared/editing/cropping';
import { largestBox, MAX_STRAIGHTENING, slideBox, type Crop } from '@shared/editing/cropping';
import { presentCrop, type PresentCrop } from '@shared/editing/present-crop';
import type { Document } from '@shared/document/document';
import { hasAspect } from '@shared/base/geometry/aspect';
import { clamp, sameRect, type Point, type Rect, type Size } from '@shared/base/geometry/rect';
import type { DocumentPlan } from '@shared/planning/layers/plan-document';
import { inTurn } from '../../../editor/in-turn';
import type { OpenDocument } from '../../../editor/open-document.svelte';

interface Pending extends Crop {
  /** The box as the user left it, before any turn made it shrink. */
  readonly wanted: Rect;
  /** Any other edit, or an undo, ends the crop. */
  readonly shown: Document;
}

const presentCrops = new WeakMap<DocumentPlan, PresentCrop>();

function presentCropOf(plan: DocumentPlan): PresentCrop {
  const crop = presentCrops.get(plan) ?? presentCrop(plan);
  presentCrops.set(plan, crop);
  return crop;
}

function aspectOf(preset: string, { width, height }: Size): string | undefined {
  if (preset === 'free') return undefined;
  return preset === 'original' ? `${width}:${height}` : preset;
}

/** The crop that is being set up. Nothing enters the history until it is applied. */
class CropSession {
  /** The next drag draws a line to make level. */
  levelling = $state(false);
  line = $state.raw<readonly [Point, Point]>();
  /** `free`, `original`, or a ratio such as `3:2`. */
  #preset = $state('free');
  #pending = $state.raw<Pending>();
  #finished = $state(false);

  /** The crop that the document has. */
  present({ plan }: OpenDocument): PresentCrop | undefined {
    return plan && presentCropOf(plan);
  }

  current(open: OpenDocument): Pending | undefined {
    const { document } = open;
    if (this.#pending && open.shows(this.#pending.shown)) return this.#pending;
    const present = this.present(open);
    if (!present) return undefined;
    const { canvas, angle, box } = present;
    const largest = largestBox(canvas, aspectOf(this.#preset, canvas));
    if (!cutsPicture(present)) {
      const keeps = this.#finished || this.#suits(present);
      return {
        canvas,
        angle,
        box: keeps ? box : largest,
        wanted: keeps ? box : largest,
        shown: document,
      };
    }
    // A frame that only straightening has made smaller grows again when the angle does not need that.
    const wanted = [largest, canvas].find((one) =>
      sameRect(box, fittedBox({ ...present, box: one })),
    );
    return { canvas, angle, box: fittedBox(present), wanted: wanted ?? box, shown: document };
  }

  /** After Enter or Escape the cropped picture shows, until the crop is touched again. */
  showsResult(open: OpenDocument): boolean {
    const present = this.present(open);
    return this.#finished && present !== undefined && cutsPicture(present);
  }

  reopen(): void {
    this.#finished = false;
  }

  toggleLevelling(): void {
    this.levelling = !this.levelling;
    this.reopen();
  }

  cuts(open: OpenDocument): boolean {
    const crop = this.current(open);
    return crop !== undefined && cutsPicture(crop);
  }

  changes(open: OpenDocument): boolean {
    const [crop, present] = [this.current(open), this.present(open)];
    return (
      !!crop && !!present && (crop.angle !== present.angle || !sameRect(crop.box, present.box))
    );
  }

  /** The ratio that was last chosen does not hold for a picture that is cropped to another. */
  presetFor(open: OpenDocument): string {
    const present = this.present(open);
    const edited = this.#pending !== undefined && open.shows(this.#pending.shown);
    return edited || !present || !cutsPicture(present) || this.#suits(present)
      ? this.#preset
      : 'free';
  }

  aspectFor(open: OpenDocument): string | undefined {
    const crop = this.current(open);
    return crop && aspectOf(this.presetFor(open), crop.canvas);
  }

  choosePreset(open: OpenDocument, preset: string): void {
    const crop = this.current(open);
    this.#preset = preset;
    if (!crop) return;
    const keeps = preset === 'free' || this.#suits(crop);
    const wanted = keeps ? crop.box : largestBox(crop.canvas, aspectOf(preset, crop.canvas));
    this.#pending = { ...crop, wanted, box: fittedBox({ ...crop, box: wanted }) };
    this.reopen();
  }

  /** Takes the box from `start` towards `wanted`, as far as the picture goes. */
  changeBox(open: OpenDocument, start: Rect, wanted: Rect, keepsShape = false): void {
    this.#change(open, (crop) => {
      const box = (keepsShape ? approachBox : slideBox)({ ...crop, box: start }, wanted);
      return { box, wanted: box };
    });
  }

  resize(open: OpenDocument, side: keyof Size, length: number): void {
    this.#change(open, (crop) => {
      const wanted = boxWithSide(crop, side, length, this.aspectFor(open));
      return { wanted, box: fittedBox({ ...crop, box: wanted }) };
    });
  }

  turn(open: OpenDocument, degrees: number): void {
    const angle = clamp(Math.round(degrees * 100) / 100, -MAX_STRAIGHTENING, MAX_STRAIGHTENING) + 0;
    this.#change(open, (crop) => ({ angle, box: fittedBox({ ...crop, angle, box: crop.wanted }) }));
  }

  /** Back to the whole picture. */
  uncrop(open: OpenDocument): void {
    this.#change(open, ({ canvas }) => ({ angle: 0, box: canvas, wanted: canvas }));
    this.#preset = 'free';
  }

  apply(open: OpenDocument): void {
    const [crop, present] = [this.current(open), this.present(open)];
    if (crop && present && this.changes(open)) {
      const label = crop.angle === present.angle ? 'Crop' : 'Straighten and Crop';
      const edit = (plan: DocumentPlan): void => {
        // An edit that came between, such as this very crop, has made the frame out of date.
        if (open.shows(crop.shown)) open.reshape(label, presentCropOf(plan).replacedBy(crop));
      };
      if (open.plan?.document === open.document) edit(open.plan);
      else if (crop === this.#pending) inTurn(open, edit);
    }
    this.drop();
    this.#finished = true;
  }

  /** Enter applies the crop and Escape drops it. Returns whether it was either. */
  finishOn(open: OpenDocument, { key }: KeyboardEvent): boolean {
    if (key === 'Enter') this.apply(open);
    if (key !== 'Escape') return key === 'Enter';
    this.drop();
    this.#preset = 'free';
    this.#finished = true;
    return true;
  }

  drop(): void {
    this.#pending = undefined;
    this.levelling = false;
  }

  #suits({ canvas, box }: Crop): boolean {
    const aspect = aspectOf(this.#preset, canvas);
    return aspect === undefined || hasAspect(box, aspect);
  }

  #change(open: OpenDocument, changes: (crop: Pending) => Partial<Pending>): void {
    const crop = this.current(open);
    if (!crop) return;
    this.#preset = this.presetFor(open);
    this.#pending = { ...crop, ...changes(crop) };
    this.reopen();
  }
}

export const cropSession = new CropSession();
