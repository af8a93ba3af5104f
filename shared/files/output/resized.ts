import type { Size } from '../../base/geometry/rect';
import type { Plan } from '../../imaging/plans/plan';
import type { Planner, PlanOptions } from '../../planning/planner';

/** The plan at the size that the export dialog asks for, if it asks for one. */
export function resizedForExport(
  planner: Planner,
  plan: Plan,
  size: Size | undefined,
  options: PlanOptions,
): Promise<Plan> {
  const edits = size ? [{ op: 'resize', values: { ...size, fit: 'stretch', enlarge: true } }] : [];
  return planner.stack(plan, edits, options);
}
