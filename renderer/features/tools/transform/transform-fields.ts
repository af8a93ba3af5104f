import type { Layer } from '@shared/document/layer';
import { transformLayer } from '@shared/document/layer-geometry';
import { moveLayerBy, stretchLayer, type LayerFrame } from '@shared/editing/transforming';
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
  frame: LayerFrame,
  canvas: Point,
  proportional: boolean,
): TransformField[] {
  const { layer, box, matrix } = frame;
  const bounds = transformedBounds(matrix, box);
  const [[xx, xy], [yx, yy]] = matrix;
  const place = (axis: 'x' | 'y'): TransformField => ({
    label: `Layer ${axis.toUpperCase()}`,
    caption: axis.toUpperCase(),
    action: 'Move Layer',
    value: bounds[axis] - canvas[axis],
    min: -MAX_SIDE,
    max: MAX_SIDE,
    layerFor: (value) =>
      moveLayerBy(layer, { x: 0, y: 0, [axis]: value + canvas[axis] - bounds[axis] }),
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
      return stretchLayer(frame, { about: box, factor });
    },
  });
  return [
    place('x'),
    place('y'),
    side('width', 'x', box.width * Math.hypot(xx, yx)),
    side('height', 'y', box.height * Math.hypot(xy, yy)),
    {
      label: 'Layer angle',
      caption: 'Angle',
      action: 'Rotate Layer',
      value: Math.round(angleOf(frame) * 100) / 100,
      min: -360,
      max: 360,
      unit: '°',
      layerFor: (value) => turnedTo(frame, value),
    },
  ];
}

export function mirrored(frame: LayerFrame, axis: 'x' | 'y'): Layer {
  const factor = { x: 1, y: 1, [axis]: -1 };
  return transformLayer(frame.layer, stretchMatrix({ about: middleOf(frame), factor }));
}
