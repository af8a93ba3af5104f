import { invert } from '../../base/geometry/matrix';
import { chainExactly, projectedBounds } from '../../base/geometry/projecting';
import { contains, grow } from '../../base/geometry/rect';
import type { Layer } from '../../document/layer';
import { outOfStack } from '../../document/layer-geometry';
import { maskBounds } from '../../document/marks/bounds';
import { isPortable, type Mask } from '../../document/marks/mask';
import { referencesOf } from '../../document/references';
import { declarationOf, turnOf, type Step } from '../../document/step';
import { movesPoints } from '../../document/step-geometry';
import type { DocumentPlan } from '../../planning/layers/plan-document';
import { mappingThrough } from '../../planning/point-mapping';

/** Whether everything that is seen after the step was there before it, in some colour, and at a place that is known. */
function addsNothing(step: Step): boolean {
  const operation = declarationOf(step);
  if (!operation || operation.draws || operation.runsCode || operation.joinsSlices) return false;
  if (operation.placesPicture || operation.concealing || operation.bends) return false;
  if (operation.bounds && !operation.mapping) return false;
  if (referencesOf(step).some(([name]) => operation.parameters[name]?.type === 'image'))
    return false;
  // An outline that was drawn around the object would still show once that had gone.
  return !step.mask || (!operation.mapping && isPortable(step.mask.shape));
}

/**
 * Where in the layer's stack to fill an area of the document: as early as it can be. Changing a
 * later step then needs no new search, and a gradient or a vignette goes evenly over the patch.
 */
export function placeToFill(layer: Layer, area: Mask, plan: DocumentPlan): number {
  const { steps } = layer;
  const bounds = maskBounds(area, plan);
  const isWithin = (index: number, step: Step): boolean => {
    const input = plan.steps.get(step.id)?.input;
    const mapping = mappingThrough(steps.slice(index), plan.steps);
    if (!input || !mapping || !bounds) return false;
    const before = projectedBounds(
      invert(chainExactly(turnOf(step), mapping, outOfStack(layer))),
      bounds,
    );
    return before !== undefined && contains(grow(input, 1), before);
  };
  return (
    steps.findLastIndex(
      (step, index) => !addsNothing(step) || (movesPoints(step) && !isWithin(index, step)),
    ) + 1
  );
}
