import { invert } from '@shared/color/matrix';
import { isContent, type Step } from '@shared/document/layer';
import { layerMatrix } from '@shared/document/layer-geometry';
import { applyAffine, chain, IDENTITY, translation } from '@shared/geometry/affine';
import type { Point } from '@shared/geometry/rect';
import { mappingThrough, type PointMapping } from '@shared/planning/point-mapping';
import type { OpenDocument } from '../../editor/open-document.svelte';

/**
 * From the result of one of the selected layer's steps to the document, through the later steps and
 * the layer's transform. Undefined if one of those steps cannot be followed.
 */
export function mappingAfter({ layer, plan }: OpenDocument, step: Step): PointMapping | undefined {
  const later = layer.steps.slice(layer.steps.indexOf(step) + 1).filter(({ enabled }) => enabled);
  const stack = plan && mappingThrough(later, plan.steps);
  if (!stack) return undefined;
  const { x, y } = layer.offset;
  const matrix = isContent(layer) ? chain(translation(-x, -y), layerMatrix(layer)) : IDENTITY;
  return {
    forward: (point) => applyAffine(matrix, stack.forward(point)),
    backward: (point) => stack.backward(applyAffine(invert(matrix), point)),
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
