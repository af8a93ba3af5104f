import type { ColorSpace } from '../../pixels/color/color-space';
import { withStorage, type Picture } from '../../engine/picture';
import { UserError } from '../../base/errors';
import { area, type Rect, type Size } from '../../base/geometry/rect';
import { MAX_PIXELS, MAX_SIDE, type SampleFormat } from '../../pixels/pixels';
import type { LensProfile } from '../../pixels/lens-profile';
import type { LightSource, RawSettings } from '../../pixels/sensor';
import { convertSpace } from '../passes/convert-space';
import type { Axes } from './axes';

/**
 * A source, a stack or a document for one frame, with its files loaded and its analyses done.
 * The rectangle is its size at full scale, and where it stands relative to its source.
 */
export interface Plan extends Rect {
  /** Level 0 is the exact result. Higher levels of the pyramid are quick approximations. */
  at(level: number): Picture;
  /** How it is turned and stretched from its original source. Absent if it does not show that. */
  readonly axes?: Axes | undefined;
  /** Present while the plan shows one frame of a source that has several. */
  readonly slices?: Slices | undefined;
  /** Present only on the plan of a source, before any edit. */
  readonly photo?: Photo | undefined;
}

/** What edits may ask of the file that a plan shows. */
export interface Photo {
  /** What its lens did that has not been put right yet. */
  lens(): LensProfile | undefined;
  /** For a camera RAW: whether its look can correct the lens. */
  readonly knowsLens?: boolean;
  /** For a camera RAW: the light that it is balanced for. */
  readonly light?: LightSource | undefined;
  /** For a camera RAW: the same file with other settings. */
  developed?(settings: RawSettings): Plan;
}

/** The same edits, applied to each frame or page of a source. */
export interface Slices {
  readonly count: number;
  plan(index: number): Promise<Plan>;
}

export function mapSlices(
  { slices }: Plan,
  change: (slice: Plan) => Plan | Promise<Plan>,
): Slices | undefined {
  return slices && { ...slices, plan: async (index) => change(await slices.plan(index)) };
}

export function createPlan(
  { x, y, width, height }: Rect,
  build: (level: number) => Picture,
  axes?: Axes,
): Plan {
  const levels: Picture[] = [];
  return { x, y, width, height, axes, at: (level) => (levels[level] ??= build(level)) };
}

export function mapPlan(plan: Plan, change: (picture: Picture, level: number) => Picture): Plan {
  return {
    ...createPlan(plan, (level) => change(plan.at(level), level), plan.axes),
    slices: mapSlices(plan, (slice) => mapPlan(slice, change)),
  };
}

/** Whether reading the picture costs no more than reading a stored copy would. */
function isFree(picture: Picture): boolean {
  if (picture.kind !== 'pass' || picture.storage !== 'fused') return true;
  return picture.trivial && Object.values(picture.inputs).every((input) => isFree(input.picture));
}

/** For a plan that is used more than once, and would otherwise be computed each time. */
export function readTwice(plan: Plan): Plan {
  return mapPlan(plan, (picture) => (isFree(picture) ? picture : withStorage(picture, 'cached')));
}

/** Only previews are protected: a whole picture at full size would crowd out everything else. */
export function keptInCache(plan: Plan): Plan {
  return mapPlan(readTwice(plan), (picture, level) =>
    level > 0 && picture.storage !== 'fused' ? withStorage(picture, 'protected') : picture,
  );
}

export interface Encoding {
  readonly space: ColorSpace;
  readonly depth: SampleFormat;
}

/** Brings a picture from elsewhere into a document's profile, under its rule for clamping. */
export function adopt(picture: Picture, { space, depth }: Encoding): Picture {
  return convertSpace({ ...picture, depth }, space);
}

export function checkSize(size: Size, subject: string): void {
  if (Math.max(size.width, size.height) <= MAX_SIDE && area(size) <= MAX_PIXELS) return;
  throw new UserError(
    'too-large',
    `${subject} would be ${size.width} × ${size.height} pixels. ` +
      `The limits are ${MAX_SIDE} a side and ${MAX_PIXELS / 1e6} megapixels.`,
  );
}
