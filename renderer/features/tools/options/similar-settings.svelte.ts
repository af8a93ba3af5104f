import { UserError } from '@shared/base/errors';
import { contains, type Point } from '@shared/base/geometry/rect';
import type { MaskShape } from '@shared/document/marks/parts';
import { similarArea } from '@shared/editing/masks/similar-area';
import { cropOrPadPlan } from '@shared/imaging/plans/placing';
import type { DocumentPlan } from '@shared/planning/layers/plan-document';
import type { Planner } from '@shared/planning/planner';
import { storeTiles } from '../../../platform/store-tiles';

/** How the wand or the bucket finds an area of one colour. */
export class SimilarSettings {
  /** In levels of 255. */
  tolerance = $state(32);
  smooth = $state(true);
  contiguous = $state(true);
  allLayers = $state(false);

  /** Takes the settings as they are now. The result finds the area around a point of the document. */
  finder(
    layerId: string,
    point: Point,
  ): (plan: DocumentPlan, planner: Planner) => Promise<MaskShape> {
    const { allLayers, smooth, contiguous } = this;
    const seed = { x: Math.floor(point.x), y: Math.floor(point.y) };
    const request = { seed, tolerance: this.tolerance / 255, smooth, contiguous };
    return (plan, planner) => {
      if (!contains(plan, { ...seed, width: 1, height: 1 })) {
        throw new UserError('cannot-apply', 'Click inside the picture.');
      }
      const layer = allLayers ? undefined : plan.layers.get(layerId);
      return similarArea(planner, storeTiles, layer ? cropOrPadPlan(layer, plan) : plan, request);
    };
  }
}
