import { invert } from '@shared/base/geometry/matrix';
import { isContent } from '@shared/document/layer';
import { layerMatrix } from '@shared/document/layer-geometry';
import type { Step } from '@shared/document/step';
import { applyAffine, chain, IDENTITY, isAffine, translation } from '@shared/base/geometry/affine';
import type { Point } from '@shared/base/geometry/rect';
import { mappingThrough } from '@shared/planning/point-mapping';
import type { OpenDocument } from './open-document.svelte';

/** In the document's coordinates. */
export interface PointMapping {
  forward(point: Point): Point;
  backward(point: Point): Point;
}

/**
 * From the result of one of the selected layer's steps to the document, through the later steps and
 * the layer's transform. Undefined if they add perspective, which a dragged distance cannot follow.
 */
export function mappingAfter({ layer, plan }: OpenDocument, step: Step): PointMapping | undefined {
  const later = layer.steps.slice(layer.steps.indexOf(step) + 1).filter(({ enabled }) => enabled);
  const stack = plan && mappingThrough(later, plan.steps);
  if (!stack || !isAffine(stack)) return undefined;
  const { x, y } = layer.offset;
  const placing = isContent(layer) ? chain(translation(-x, -y), layerMatrix(layer)) : IDENTITY;
  const matrix = chain(stack, placing);
  return {
    forward: (point) => applyAffine(matrix, point),
    backward: (point) => applyAffine(invert(matrix), point),
  };
}

/** How far an arrow key moves something in the document. It is never less than a pixel of the step. */
export function nudgeDistance({ backward }: PointMapping, arrow: Point): Point {
  const [from, to] = [backward({ x: 0, y: 0 }), backward(arrow)];
  const times = Math.max(
    1,
    Math.hypot(arrow.x, arrow.y) / Math.hypot(to.x - from.x, to.y - from.y),
  );
  return { x: arrow.x * times, y: arrow.y * times };
}
