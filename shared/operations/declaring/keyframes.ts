import { clamp } from '../../base/geometry/rect';

const EASING_CURVES = {
  linear: (t: number): number => t,
  'ease-in': (t: number): number => t * t,
  'ease-out': (t: number): number => t * (2 - t),
  'ease-in-out': (t: number): number => t * t * (3 - 2 * t),
  hold: (): number => 0,
};

export type Easing = keyof typeof EASING_CURVES;
export const EASINGS = Object.keys(EASING_CURVES) as [Easing, ...Easing[]];

export interface Keyframe {
  /** From 0. */
  readonly frame: number;
  readonly value: number;
  /** The way to the next keyframe. By default, linear. */
  readonly easing?: Easing | undefined;
}

/** A number that changes: through keyframes in order, or evenly from the first frame to the last. */
export type Animated =
  { readonly keyframes: readonly Keyframe[] } | { readonly from: number; readonly to: number };

/** One frame of an animation that has `frames` in all. */
export interface Moment {
  readonly frame: number;
  readonly frames: number;
}

export const STILL: Moment = { frame: 0, frames: 1 };

export function isAnimated(value: unknown): value is Animated {
  return typeof value === 'object' && value !== null && ('keyframes' in value || 'from' in value);
}

export function keyframesOf(animated: Animated, frames: number): readonly Keyframe[] {
  if ('keyframes' in animated) return animated.keyframes;
  return [
    { frame: 0, value: animated.from },
    { frame: Math.max(1, frames - 1), value: animated.to },
  ];
}

export function valueAt(animated: Animated, { frame, frames }: Moment): number {
  const keyframes = keyframesOf(animated, frames);
  const before = keyframes.findLast((keyframe) => keyframe.frame <= frame);
  const after = keyframes.find((keyframe) => keyframe.frame > frame);
  if (!before || !after) return (before ?? after)?.value ?? 0;
  const progress = clamp((frame - before.frame) / (after.frame - before.frame), 0, 1);
  return (
    before.value + (after.value - before.value) * EASING_CURVES[before.easing ?? 'linear'](progress)
  );
}
