import type { Size } from '../../base/geometry/rect';
import type { Plan } from '../../imaging/plans/plan';
import type { Edit } from '../../operations/declaring/operation';
import type { Planner, PlanOptions } from '../../planning/planner';

export function resizingTo(size: Size | undefined): Edit[] {
  return size ? [{ op: 'resize', values: { ...size, fit: 'stretch', enlarge: true } }] : [];
}

/** The plan at the size that the export dialog asks for, if it asks for one. */
export function resizedForExport(
  planner: Planner,
  plan: Plan,
  size: Size | undefined,
  options: PlanOptions,
): Promise<Plan> {
  return planner.stack(plan, resizingTo(size), options);
}
