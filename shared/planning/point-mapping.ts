import type { Matrix3 } from '../base/geometry/matrix';
import { chain, IDENTITY } from '../base/geometry/affine';
import { chainExactly } from '../base/geometry/projecting';
import type { Layer } from '../document/layer';
import { intoStack, outOfStack } from '../document/layer-geometry';
import type { PlacedMask } from '../document/marks/mask';
import { asMasked } from '../document/mask-edits';
import type { Step } from '../document/step';
import { movesPoints } from '../document/step-geometry';
import type { PlannedStep } from './planner';

/** What the planning of a document has found out about where things are. */
export interface PlannedPlaces {
  /**
   * By step id, for the steps that are switched on. They come before their layer's transform.
   * A step's `input` and `output` come before its `turn`.
   */
  readonly steps: ReadonlyMap<string, PlannedStep>;
  /** By the id of a layer or a step: from its mask to the layer's own coordinates, before any step. */
  readonly placements: ReadonlyMap<string, Matrix3>;
}

/**
 * The projection by which these steps move a point of their input, in the document's coordinates.
 * Undefined if one that moves points has not been planned.
 */
export function mappingThrough(
  steps: readonly Step[],
  plans: ReadonlyMap<string, PlannedStep>,
): Matrix3 | undefined {
  const mappings = steps.filter(movesPoints).map(({ id }) => plans.get(id)?.mapping);
  return mappings.every((mapping) => mapping !== undefined)
    ? chain(IDENTITY, ...mappings)
    : undefined;
}

/** From the layer's own coordinates, through all its steps and its transform, to the document. */
export function pictureToDocument(
  layer: Layer,
  places: PlannedPlaces | undefined,
): Matrix3 | undefined {
  const mapping = places && mappingThrough(layer.steps, places.steps);
  return mapping && chainExactly(intoStack(layer), mapping, outOfStack(layer));
}

/** From the mask of a layer or a step to the layer's own coordinates, before any step. */
export function placementOf(
  id: string,
  mask: PlacedMask,
  { placements }: PlannedPlaces,
): Matrix3 | undefined {
  return mask.drawnUnder ? placements.get(id) : mask.placement;
}

/** From the mask of the layer, or of one of its steps, to the document. */
export function maskToDocument(
  layer: Layer,
  places: PlannedPlaces,
  step?: Step,
): Matrix3 | undefined {
  const { id, mask } = step ?? layer;
  const placement = mask && placementOf(id, mask, places);
  const picture = pictureToDocument(step ? layer : asMasked(layer), places);
  return placement && picture && chainExactly(placement, picture);
}
