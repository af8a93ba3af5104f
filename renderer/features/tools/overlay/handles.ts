import type { Point } from '@shared/base/geometry/rect';

/** What follows a press on a handle. */
export interface HandleDrag {
  /** `position` is where the handle would now be, in the document. */
  move(position: Point, event: PointerEvent): void;
  end?(): void;
  cancel(): void;
}

const CURSORS = ['ew', 'nwse', 'ns', 'nesw'];

/** For the handle at `place`, of a box that is turned by `degrees`. */
export function resizeCursor(place: Point, degrees = 0): string {
  const eighths = Math.atan2(place.y - 0.5, place.x - 0.5) / (Math.PI / 4) + degrees / 45;
  return `${CURSORS.at(Math.round(eighths) % CURSORS.length)}-resize`;
}

/** `to`, swung about `from` to the nearest eighth of a turn. */
export function alongEighths(from: Point, to: Point): Point {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const angle = (Math.round(Math.atan2(y, x) / (Math.PI / 4)) * Math.PI) / 4;
  const length = Math.hypot(x, y);
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}
