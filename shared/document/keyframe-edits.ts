import {
  isAnimated,
  keyframesOf,
  type Animated,
  type Keyframe,
  type Moment,
} from '../operations/declaring/keyframes';

/** None, for a value that does not change. */
export function keyframesIn(value: unknown, frames: number): readonly Keyframe[] {
  return isAnimated(value) ? keyframesOf(value, frames) : [];
}

/** Adds a keyframe, or changes the one at its frame and keeps that one's easing. */
export function withKeyframe(keyframes: readonly Keyframe[], keyframe: Keyframe): Animated {
  const replaced = keyframes.find(({ frame }) => frame === keyframe.frame);
  const others = keyframes.filter((other) => other !== replaced);
  return { keyframes: [...others, { ...replaced, ...keyframe }].sort((a, b) => a.frame - b.frame) };
}

/** When the last keyframe goes, its value stays as a plain number. */
export function withoutKeyframe(
  keyframes: readonly Keyframe[],
  removed: Keyframe,
): Animated | number {
  const others = keyframes.filter(({ frame }) => frame !== removed.frame);
  return others.length > 0 ? { keyframes: others } : removed.value;
}

/** It replaces any keyframe that it lands on. */
export function withKeyframeMoved(
  keyframes: readonly Keyframe[],
  moved: Keyframe,
  frame: number,
): Animated {
  const others = keyframes.filter((other) => other.frame !== moved.frame && other.frame !== frame);
  return withKeyframe(others, { ...moved, frame });
}

/** What a parameter becomes when it is set to `value` at this moment. */
export function setAtMoment(
  current: unknown,
  value: number,
  { frame, frames }: Moment,
): Animated | number {
  return isAnimated(current) ? withKeyframe(keyframesOf(current, frames), { frame, value }) : value;
}
