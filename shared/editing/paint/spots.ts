import { chain, translation } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly, EVERYWHERE, landing, pixelSideAt } from '../../base/geometry/projecting';
import { enclose, translate, wholePoint, type Point } from '../../base/geometry/rect';
import { removeItem, replaceItem } from '../../base/list';
import type { Document } from '../../document/document';
import { setSteps } from '../../document/layer-edits';
import { findLayer } from '../../document/layer-tree';
import type { Spot } from '../../document/marks/paint';
import { isRetouchStep } from '../../document/step';
import { strokeBounds } from '../../planning/marks/path';

export type SpotEnd = 'target' | 'source';

/** One end of a spot, in the document. */
interface Track {
  readonly points: readonly Point[];
  readonly radius: number;
  /** Where it is taken hold of. */
  readonly dot: Point;
}

/** `toDocument` is where the layer's steps and transform take its picture. */
export function trackOfSpot(spot: Spot, end: SpotEnd, toDocument: Matrix3): Track {
  const { x, y } = end === 'source' ? spot.ink.offset : { x: 0, y: 0 };
  const matrix = chain(invert(spot.toDocument), translation(x, y), spot.placement, toDocument);
  const { points } = spot.path;
  const radius = points.reduce(
    (most, point) => Math.max(most, point[2] * pixelSideAt(matrix, { x: point[0], y: point[1] })),
    0,
  );
  const placed = points.map((point) => landing(matrix, { x: point[0], y: point[1] }));
  return { points: placed, radius, dot: placed[Math.floor(placed.length / 2)] ?? { x, y } };
}

/** Takes the dot of one end to a position in the document, by whole pixels of its sheet. The other end stays. */
export function movedSpot(spot: Spot, end: SpotEnd, position: Point, toDocument: Matrix3): Spot {
  const { dot } = trackOfSpot(spot, end, toDocument);
  const toSheet = invert(chain(spot.placement, toDocument));
  const [from, to] = [landing(toSheet, dot), landing(toSheet, position)];
  const { x, y } = wholePoint({ x: to.x - from.x, y: to.y - from.y });
  if (x === 0 && y === 0) return spot;
  const { offset } = spot.ink;
  const sign = end === 'source' ? 1 : -1;
  const ink = { ...spot.ink, offset: { x: offset.x + sign * x, y: offset.y + sign * y } };
  if (end === 'source') return { ...spot, ink };
  const moved = {
    ...spot,
    ink,
    toDocument: chainExactly(translation(-x, -y), spot.toDocument),
    ...(spot.extent && { extent: translate(spot.extent, x, y) }),
  };
  if (spot.limit) return { ...moved, area: translate(spot.area, x, y) };
  // It may leave the canvas that it was made on.
  const bounds = strokeBounds({ ...moved, area: EVERYWHERE });
  return { ...moved, area: enclose([spot.area, bounds ?? spot.area]) };
}

interface SpotAddress {
  readonly layerId: string;
  readonly stepId: string;
  readonly spotId: string;
}

/** Without a spot to put in its place it is deleted, and a step goes with its last spot. */
export function replaceSpot(
  document: Document,
  { layerId, stepId, spotId }: SpotAddress,
  spot: Spot | undefined,
): Document {
  const steps = findLayer(document, layerId)?.steps ?? [];
  const step = steps.find(({ id }) => id === stepId);
  if (!step || !isRetouchStep(step)) return document;
  const spots = spot ? replaceItem(step.spots, spotId, () => spot) : removeItem(step.spots, spotId);
  return setSteps(
    document,
    layerId,
    spots.length > 0
      ? replaceItem(steps, stepId, () => ({ ...step, spots }))
      : removeItem(steps, stepId),
  );
}
