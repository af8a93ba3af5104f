import type { Document } from '../../document/document';
import { UserError } from '../../base/errors';
import { compositeLayers } from './compositing';
import { LayerPlanner, type DocumentPlanOptions } from './layer-planner';
import { createPlan, type Plan } from '../../imaging/plans/plan';
import type { Area } from '../limiting';
import type { Planner } from '../planner';
import type { PlannedPlaces } from '../point-mapping';

/** Rectangles are in the document's coordinates. */
export interface DocumentPlan extends Plan, PlannedPlaces {
  /** What was planned, which in the editor can be a moment out of date. */
  readonly document: Document;
  /** By layer id: the layer after its stack, mask and transform, before its opacity. */
  readonly layers: ReadonlyMap<string, Plan>;
  /** By layer id, for those with pixels of their own: the same before the transform. */
  readonly untransformed: ReadonlyMap<string, Plan>;
  /** By layer id: its mask, over what it masks and before any transform of that. */
  readonly masks: ReadonlyMap<string, Area>;
}

export async function compositeDocument(layerPlanner: LayerPlanner): Promise<Plan> {
  const { document } = layerPlanner;
  const [first] = document.layers;
  const canvas =
    document.canvas === 'layer' ? first && (await layerPlanner.layer(first)) : document.canvas;
  if (!canvas)
    throw new UserError('cannot-apply', 'The document has no layer to take its size from.');
  return compositeLayers(layerPlanner, document.layers, canvas);
}

export async function planDocument(
  planner: Planner,
  document: Document,
  options: DocumentPlanOptions = {},
): Promise<DocumentPlan> {
  const layerPlanner = new LayerPlanner(planner, document, options);
  const composite = await compositeDocument(layerPlanner);
  const { layers, untransformed, masks, steps, placements } = layerPlanner;
  const whole = createPlan(composite, (level) => composite.at(level), composite.axes);
  return { ...whole, document, layers, untransformed, masks, steps, placements };
}
