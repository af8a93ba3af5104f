import type { Layer } from '@shared/document/layer';
import { transformLayer } from '@shared/document/layer-geometry';
import { moveLayerBy, stretchLayer, type LayerBox } from '@shared/editing/transforming';
import { transformedBounds } from '@shared/base/geometry/affine';
import { stretchMatrix } from '@shared/base/geometry/stretch';
import { MAX_SIDE } from '@shared/pixels/pixels';
import type { Point } from '@shared/base/geometry/rect';
import { angleOf, middleOf, turnedTo } from './layer-drags';

interface TransformField {
  readonly label: string;
  readonly caption: string;
  /** What the history calls a change. */
  readonly action: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
  layerFor(value: number): Layer;
}

/** A layer's place, size and angle as numbers to type. The place counts from the canvas's corner. */
export function transformFields(
  box: LayerBox,
  canvas: Point,
  proportional: boolean,
): TransformField[] {
  const { layer, bounds, matrix } = box;
  const placed = transformedBounds(matrix, bounds);
  const [[xx, xy], [yx, yy]] = matrix;
  const place = (axis: 'x' | 'y'): TransformField => ({
    label: `Layer ${axis.toUpperCase()}`,
    caption: axis.toUpperCase(),
    action: 'Move Layer',
    value: placed[axis] - canvas[axis],
    min: -MAX_SIDE,
    max: MAX_SIDE,
    layerFor: (value) =>
      moveLayerBy(layer, { x: 0, y: 0, [axis]: value + canvas[axis] - placed[axis] }),
  });
  const side = (name: string, axis: 'x' | 'y', length: number): TransformField => ({
    label: `Layer ${name}`,
    caption: name.charAt(0).toUpperCase(),
    action: 'Scale Layer',
    value: Math.round(length),
    min: 1,
    max: MAX_SIDE,
    layerFor(value) {
      const other = proportional ? value / length : 1;
      const factor = { x: other, y: other, [axis]: value / length };
      return stretchLayer(box, { about: bounds, factor });
    },
  });
  return [
    place('x'),
    place('y'),
    side('width', 'x', bounds.width * Math.hypot(xx, yx)),
    side('height', 'y', bounds.height * Math.hypot(xy, yy)),
    {
      label: 'Layer angle',
      caption: 'Angle',
      action: 'Rotate Layer',
      value: Math.round(angleOf(box) * 100) / 100,
      min: -360,
      max: 360,
      unit: '°',
      layerFor: (value) => turnedTo(box, value),
    },
  ];
}

export function mirrored(box: LayerBox, axis: 'x' | 'y'): Layer {
  const factor = { x: 1, y: 1, [axis]: -1 };
  return transformLayer(box.layer, stretchMatrix({ about: middleOf(box), factor }));
}
