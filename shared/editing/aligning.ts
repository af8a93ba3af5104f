import { enclose, type Rect } from '../base/geometry/rect';
import type { Layer } from '../document/layer';
import { moveLayerBy } from './transforming';

type Axis = 'x' | 'y';

/** A layer with its outline in the document. */
export interface Outlined {
  readonly layer: Layer;
  readonly outline: Rect;
}

const SIDES = { x: 'width', y: 'height' } as const;

function movedAlong({ layer, outline }: Outlined, axis: Axis, to: number): Layer {
  return moveLayerBy(layer, { x: 0, y: 0, [axis]: to - outline[axis] });
}

/**
 * Lines layers up with the box around them all, or one layer with the canvas. `share` is 0 for the
 * left or top edge, 0.5 for the middle and 1 for the far edge.
 */
export function aligned(
  parts: readonly Outlined[],
  canvas: Rect,
  axis: Axis,
  share: number,
): Layer[] {
  const box = parts.length > 1 ? enclose(parts.map(({ outline }) => outline)) : canvas;
  const side = SIDES[axis];
  return parts.map((part) =>
    movedAlong(part, axis, box[axis] + Math.floor((box[side] - part.outline[side]) * share)),
  );
}

/** Makes the gaps equal, to the nearest pixel. The first and the last stay. */
export function distributed(parts: readonly Outlined[], axis: Axis): Layer[] {
  const side = SIDES[axis];
  const middle = ({ outline }: Outlined): number => outline[axis] + outline[side] / 2;
  const row = parts.toSorted((a, b) => middle(a) - middle(b));
  const [first, last] = [row[0]?.outline, row.at(-1)?.outline];
  if (!first || !last || row.length < 3) return parts.map(({ layer }) => layer);
  const filled = row.reduce((sum, { outline }) => sum + outline[side], 0);
  const gap = (last[axis] + last[side] - first[axis] - filled) / (row.length - 1);
  let next = first[axis];
  return row.map((part) => {
    const moved = movedAlong(part, axis, next);
    next += part.outline[side] + gap;
    return moved;
  });
}
