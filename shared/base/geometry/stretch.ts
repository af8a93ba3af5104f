import type { Matrix3 } from './matrix';
import { chain, translation } from './affine';
import { scaling } from './projection';
import type { Point, Rect } from './rect';

/** A scaling about a point that stays where it is. A negative factor mirrors. */
export interface Stretch {
  readonly about: Point;
  readonly factor: Point;
}

interface StretchRules {
  readonly proportional: boolean;
  readonly fromCentre: boolean;
}

export const CENTRE: Point = { x: 0.5, y: 0.5 };

/** A place in a box, given as fractions of its sides. */
export function pointIn({ x, y, width, height }: Rect, place: Point): Point {
  return { x: x + place.x * width, y: y + place.y * height };
}

/** What dragging the handle at `place` to `target` does to a box. */
export function stretchTo(box: Rect, place: Point, target: Point, rules: StretchRules): Stretch {
  const about = pointIn(box, rules.fromCentre ? CENTRE : { x: 1 - place.x, y: 1 - place.y });
  const handle = pointIn(box, place);
  const from = { x: handle.x - about.x, y: handle.y - about.y };
  const to = { x: target.x - about.x, y: target.y - about.y };
  if (!rules.proportional) {
    return { about, factor: { x: from.x ? to.x / from.x : 1, y: from.y ? to.y / from.y : 1 } };
  }
  const along = (to.x * from.x + to.y * from.y) / (from.x ** 2 + from.y ** 2);
  return {
    about,
    factor: { x: from.x ? along : Math.abs(along), y: from.y ? along : Math.abs(along) },
  };
}

/** The nearest stretch that leaves the box a whole number of pixels, and at least one, each way. */
export function toWholePixels(box: Rect, { about, factor }: Stretch): Stretch {
  const whole = (times: number, side: number): number =>
    ((times < 0 ? -1 : 1) * Math.max(1, Math.round(Math.abs(times) * side))) / side;
  return { about, factor: { x: whole(factor.x, box.width), y: whole(factor.y, box.height) } };
}

/** `matrix`, with `point` for its origin. */
export function around({ x, y }: Point, matrix: Matrix3): Matrix3 {
  return chain(translation(-x, -y), matrix, translation(x, y));
}

export function stretchMatrix({ about, factor }: Stretch): Matrix3 {
  return around(about, scaling(factor.x, factor.y));
}
