import { invert } from '@shared/base/geometry/matrix';
import { outOfStack } from '@shared/document/layer-geometry';
import { turnOf, type Step } from '@shared/document/step';
import { chainExactly, landing } from '@shared/base/geometry/projecting';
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
 * the layer's transform. Undefined until they have been planned.
 */
export function mappingAfter({ layer, plan }: OpenDocument, step: Step): PointMapping | undefined {
  const stack =
    plan && mappingThrough(layer.steps.slice(layer.steps.indexOf(step) + 1), plan.steps);
  if (!stack) return undefined;
  const matrix = chainExactly(turnOf(step), stack, outOfStack(layer));
  return {
    forward: (point) => landing(matrix, point),
    backward: (point) => landing(invert(matrix), point),
  };
}

/** How far an arrow key moves what is `at` a place in the document. It is never less than a pixel of the step. */
export function nudgeDistance({ backward }: PointMapping, arrow: Point, at: Point): Point {
  const [from, to] = [backward(at), backward({ x: at.x + arrow.x, y: at.y + arrow.y })];
  const times = Math.max(
    1,
    Math.hypot(arrow.x, arrow.y) / Math.hypot(to.x - from.x, to.y - from.y),
  );
  return { x: arrow.x * times, y: arrow.y * times };
}
