import type { Matrix3 } from '../base/geometry/matrix';
import { chain, IDENTITY } from '../base/geometry/affine';
import type { Step } from '../document/step';
import type { PlannedStep } from './planner';

/**
 * The projection by which these steps move a point of their input, in the document's coordinates.
 * Undefined if one of them has not been planned.
 */
export function mappingThrough(
  steps: readonly Step[],
  plans: ReadonlyMap<string, PlannedStep>,
): Matrix3 | undefined {
  const mappings = steps.map(({ id }) => plans.get(id)?.mapping);
  return mappings.every((mapping) => mapping !== undefined)
    ? chain(IDENTITY, ...mappings)
    : undefined;
}
