import { applyAffine, rotation } from '../base/geometry/affine';
import { anchored } from '../base/geometry/anchor';
import { withAspect } from '../base/geometry/aspect';
import { cornersOf } from '../base/geometry/projection';
import { clamp, contains, fromEdges, sameRect, sizeOf, wholePoint } from '../base/geometry/rect';
import type { Rect, Size } from '../base/geometry/rect';
import { around, CENTRE, pointIn } from '../base/geometry/stretch';

/** The canvas is turned about its middle, and then `box` is kept. */
export interface Crop {
  readonly canvas: Rect;
  /** Degrees clockwise. */
  readonly angle: number;
  readonly box: Rect;
  /** What is there of the turned canvas. By default, what lies where the canvas did. */
  readonly room?: Rect;
}

export const MAX_STRAIGHTENING = 45;

/** A turned picture's edge is see-through for as far as the cubic filter reaches. */
const SOFT_EDGE = 2;
const HALVINGS = 20;

export function cutsPicture({ canvas, angle, box }: Crop): boolean {
  return angle !== 0 || !sameRect(box, canvas);
}

/** Whether the box is not empty and holds nothing but picture, or `softly`, its soft edge too. */
export function fitsPicture({ canvas, angle, box, room = canvas }: Crop, how?: 'softly'): boolean {
  const middle = pointIn(canvas, CENTRE);
  const back = around(middle, rotation(-angle));
  const margin = angle % 90 === 0 || how ? -1e-6 : SOFT_EDGE;
  return (
    Math.min(box.width, box.height) >= 1 &&
    contains(room, box) &&
    cornersOf(box)
      .map((corner) => applyAffine(back, corner))
      .every(
        ({ x, y }) =>
          Math.abs(x - middle.x) <= canvas.width / 2 - margin &&
          Math.abs(y - middle.y) <= canvas.height / 2 - margin,
      )
  );
}

/** The box in whole pixels that is as far from the crop's towards `wanted` as still fits. */
export function approachBox(crop: Crop, wanted: Rect): Rect {
  const between = (share: number): Rect => {
    const mix = (name: keyof Rect): number =>
      Math.round(crop.box[name] + (wanted[name] - crop.box[name]) * share) + 0;
    return { x: mix('x'), y: mix('y'), width: mix('width'), height: mix('height') };
  };
  if (fitsPicture({ ...crop, box: between(1) })) return between(1);
  let reached = 0;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    const share = reached + 2 ** -halving;
    if (fitsPicture({ ...crop, box: between(share) })) reached = share;
  }
  return between(reached);
}

/** Like `approachBox`, but an edge that is stopped does not hold the other axis back. */
export function slideBox(crop: Crop, wanted: Rect): Rect {
  const first = approachBox(crop, wanted);
  const across = approachBox(
    { ...crop, box: first },
    { ...first, x: wanted.x, width: wanted.width },
  );
  return approachBox({ ...crop, box: across }, { ...across, y: wanted.y, height: wanted.height });
}

/** The crop's box, drawn in towards the middle until no corner is empty. */
export function fittedBox(crop: Crop): Rect {
  const { x, y } = pointIn(crop.canvas, CENTRE);
  return approachBox({ ...crop, box: fromEdges(x - 0.5, y - 0.5, x + 0.5, y + 0.5) }, crop.box);
}

/** The largest box of that shape, in the middle. */
export function largestBox(canvas: Rect, aspect: string | undefined): Rect {
  const size = withAspect(sizeOf(canvas), aspect, 'within');
  const { x, y } = anchored(size, canvas, 'center');
  return { ...wholePoint({ x: canvas.x + x, y: canvas.y + y }), ...size };
}

/** The box with one side typed in, as far as the canvas allows. It moves only to stay on the canvas. */
export function boxWithSide(
  { canvas, box }: Crop,
  side: keyof Size,
  length: number,
  aspect: string | undefined,
): Rect {
  const room = { ...sizeOf(aspect ? canvas : box), [side]: clamp(length, 1, canvas[side]) };
  const { width, height } = withAspect(room, aspect, 'within');
  return {
    x: clamp(box.x, canvas.x, canvas.x + canvas.width - width),
    y: clamp(box.y, canvas.y, canvas.y + canvas.height - height),
    width,
    height,
  };
}

/** The turn that makes a line level, or upright if that is nearer. */
export function straighteningAngle(across: number, down: number): number {
  const slope = (Math.atan2(down, across) * 180) / Math.PI;
  return 90 * Math.round(slope / 90) - slope;
}
