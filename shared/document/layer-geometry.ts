import { invert, multiply, type Matrix3 } from '../base/geometry/matrix';
import {
  applyAffine,
  chain,
  IDENTITY,
  isWholeMove,
  rotation,
  transformedBounds,
  translation,
} from '../base/geometry/affine';
import { chainExactly } from '../base/geometry/projecting';
import { scaling } from '../base/geometry/projection';
import { area, type Rect } from '../base/geometry/rect';
import type { Mask, PlacedMask } from './marks/mask';
import { isContent, type Layer } from './layer';
import { movesPoints, underSteps } from './step-geometry';
import { mapLayers } from './layer-tree';
import type { LayerBase } from './layer-base';

type Placement = Pick<LayerBase, 'offset' | 'transform'>;

/** From the layer's own coordinates to the document's. */
export function layerMatrix({ offset, transform }: Placement): Matrix3 {
  if (!transform) return translation(offset.x, offset.y);
  const { centre, scale, skew, angle, shift } = transform;
  return chain(
    translation(-centre.x, -centre.y),
    scaling(scale.x, scale.y),
    [
      [1, skew, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
    rotation(angle),
    translation(offset.x + centre.x + shift.x, offset.y + centre.y + shift.y),
  );
}

/** From the layer's own coordinates to those that its steps work in. Pixels are transformed later. */
export function intoStack(layer: Layer): Matrix3 {
  return layerMatrix(isContent(layer) ? { offset: layer.offset } : layer);
}

/** A layer that has been shrunk to less than this share of the canvas is not meant to cover it. */
const LEAST_COVER = 1 / 16;

/** The canvas in the layer's own coordinates, unless the layer has been given a size of its own. */
export function canvasUnder(layer: Layer, canvas: Rect | 'layer'): Rect | undefined {
  if (canvas === 'layer' || layer.steps.some(movesPoints)) return undefined;
  const under = transformedBounds(invert(layerMatrix(layer)), canvas);
  return area(under) * LEAST_COVER <= area(canvas) ? under : undefined;
}

/** From the result of the layer's steps to the document. */
export function outOfStack(layer: Layer): Matrix3 {
  if (!isContent(layer)) return IDENTITY;
  return chain(translation(-layer.offset.x, -layer.offset.y), layerMatrix(layer));
}

/**
 * Gives a layer a shape that is in the document's coordinates, such as the selection. `toDocument` is
 * where the layer's steps and transform take its picture, if it has been planned.
 */
export function placeMask(layer: Layer, shape: Mask, toDocument?: Matrix3): PlacedMask {
  if (toDocument) return { shape, placement: chainExactly(invert(toDocument)) };
  return { shape, placement: invert(layerMatrix(layer)), ...underSteps(layer.steps) };
}

function placementFor(matrix: Matrix3, { transform }: Placement): Placement {
  const [[xx, xy, x], [yx, yy, y]] = matrix;
  // Adding zero turns a negative zero, which JSON cannot keep, into a plain one.
  const whole = (value: number): number => Math.round(value) + 0;
  if (isWholeMove(matrix)) return { offset: { x: whole(x), y: whole(y) }, transform: undefined };
  const centre = transform?.centre ?? { x: 0, y: 0 };
  const landed = applyAffine(matrix, centre);
  const moved = { x: landed.x - centre.x, y: landed.y - centre.y };
  const offset = { x: whole(moved.x), y: whole(moved.y) };
  const determinant = xx * yy - xy * yx;
  // A mirrored layer reads better as a negative width than as half a turn.
  const across = Math.hypot(xx, yx) * (determinant < 0 && xx < 0 ? -1 : 1);
  return {
    offset,
    transform: {
      centre,
      scale: { x: across, y: determinant / across },
      skew: (xx * xy + yx * yy) / determinant + 0,
      angle: (Math.atan2(yx / across, xx / across) * 180) / Math.PI + 0,
      shift: { x: moved.x - offset.x, y: moved.y - offset.y },
    },
  };
}

/** Moves, scales or turns layers within the document, with their masks and all that they hold. */
export function transformLayers(layers: readonly Layer[], matrix: Matrix3): readonly Layer[] {
  return mapLayers(layers, (layer) => ({
    ...layer,
    ...placementFor(multiply(matrix, layerMatrix(layer)), layer),
  }));
}

export function transformLayer(layer: Layer, matrix: Matrix3): Layer {
  return transformLayers([layer], matrix)[0] ?? layer;
}
