import type { Point, Size } from './rect';

export const ANCHORS = [
  'top-left',
  'top',
  'top-right',
  'left',
  'center',
  'right',
  'bottom-left',
  'bottom',
  'bottom-right',
] as const;

export type Anchor = (typeof ANCHORS)[number];

/** As fractions of a box's sides. */
export function placeOf(anchor: Anchor): Point {
  const index = ANCHORS.indexOf(anchor);
  return { x: (index % 3) / 2, y: Math.floor(index / 3) / 2 };
}

/** The corners and the middles of the edges of a box. */
export const BOX_PLACES = ANCHORS.map((name) => ({
  name,
  place: placeOf(name),
  corner: name.includes('-'),
})).filter(({ name }) => name !== 'center');

/** Which way "inward" points on each axis. From a centred anchor it is right and down. */
export function inward(anchor: Anchor): Point {
  return { x: anchor.endsWith('right') ? -1 : 1, y: anchor.startsWith('bottom') ? -1 : 1 };
}

/** The top left of `inner` when it stands in `outer`, moved inward from the anchor by `offset`. */
export function anchored(
  inner: Size,
  outer: Size,
  anchor: Anchor,
  offset: Point = { x: 0, y: 0 },
): Point {
  const index = ANCHORS.indexOf(anchor);
  const direction = inward(anchor);
  const start = (slack: number, third: number): number => Math.floor((slack * third) / 2);
  return {
    x: start(outer.width - inner.width, index % 3) + direction.x * offset.x,
    y: start(outer.height - inner.height, Math.floor(index / 3)) + direction.y * offset.y,
  };
}
