import { clamp } from '@shared/base/geometry/rect';

/** Where a frame stands along a lane that shows `frames` of them, as a CSS length. */
export function positionOf(frame: number, frames: number): string {
  return `${(frame / Math.max(1, frames - 1)) * 100}%`;
}

export function frameAt({ clientX }: PointerEvent, lane: HTMLElement, frames: number): number {
  const { left, width } = lane.getBoundingClientRect();
  return Math.round(clamp((clientX - left) / width, 0, 1) * (frames - 1));
}

/** The frames to number: the first, and round numbers, counting from 1, that fit in `room` labels. */
export function labelledFrames(frames: number, room: number): number[] {
  const spacings = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);
  const spacing = spacings.find((candidate) => frames / candidate <= room) ?? frames;
  const round = Array.from(
    { length: Math.floor(frames / spacing) },
    (_, index) => (index + 1) * spacing - 1,
  );
  return [0, ...round.filter((frame) => frame > 0 && (spacing !== 2 || frame > 1))];
}
