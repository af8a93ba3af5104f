import { setParameter } from '@shared/document/animation-edits';
import { isOperationStep } from '@shared/document/step';
import {
  cornersOf,
  isConvex,
  project,
  squareToQuad,
  type Quad,
} from '@shared/base/geometry/projection';
import type { Point } from '@shared/base/geometry/rect';
import { CORNERS, quadOf, type CornerValues } from '@shared/operations/geometry/perspective';
import { operationNamed } from '@shared/operations/registry';
import { withDefaults } from '@shared/operations/validation';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { offsetValue } from './placed-insets';
import { mappingAfter, nudgeDistance } from '../../../editor/step-mapping';

/** The corners of the selected perspective step, in the document's coordinates. */
export interface PerspectiveCorners {
  readonly corners: readonly Point[];
  /** A straightened picture would slide from under the pointer, so it changes only on release. */
  readonly live: boolean;
  /** Undefined where the corner cannot go. */
  movedTo(index: number, position: Point): Change | undefined;
  /** How far an arrow key moves a corner. */
  distanceFor(arrow: Point): Point;
}

export function perspectiveCorners(open: OpenDocument): PerspectiveCorners | undefined {
  const { step, layer, moment } = open;
  if (!step || !isOperationStep(step)) return undefined;
  const operation = operationNamed(step.op);
  const planned = operation.handles === 'corners' && layer.visible && open.plan?.steps.get(step.id);
  const mapping = planned && mappingAfter(open, step);
  if (!planned || !mapping) return undefined;
  const { input, output } = planned;
  const values = withDefaults(operation, step.values);
  const quad = quadOf(planned.values as unknown as CornerValues);
  const live = values.mode === 'distort';

  const inInput = (position: Point): Point | undefined => {
    const { x, y } = mapping.backward(position);
    if (live) return { x: x - input.x, y: y - input.y };
    return project(squareToQuad(quad), {
      x: (x - output.x) / output.width,
      y: (y - output.y) / output.height,
    });
  };
  const shown = live
    ? quad.map(({ x, y }) => ({ x: x + input.x, y: y + input.y }))
    : cornersOf(output);

  return {
    corners: shown.map(mapping.forward),
    live,
    distanceFor: (arrow) => nudgeDistance(mapping, arrow),
    movedTo(index, position) {
      const at = inInput(position);
      const point = at && { x: Math.round(at.x), y: Math.round(at.y) };
      if (!point || !isConvex(quad.with(index, point) as unknown as Quad)) return undefined;
      return (document) =>
        (['x', 'y'] as const).reduce((sofar, axis) => {
          const name = `${CORNERS[index]}-${axis}`;
          const value = offsetValue(
            values[name],
            point[axis],
            axis === 'x' ? input.width : input.height,
            moment,
          );
          return setParameter(sofar, { layerId: layer.id, stepId: step.id, name }, value);
        }, document);
    },
  };
}
