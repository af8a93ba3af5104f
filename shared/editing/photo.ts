import { sameRect } from '../base/geometry/rect';
import type { Document } from '../document/document';
import type { ContentLayer } from '../document/kinds';
import { isContent, type Layer } from '../document/layer';
import { allLayers, ancestorsOf } from '../document/layer-tree';
import { declarationOf, isOperationStep, type OperationStep } from '../document/step';
import { isAnimated } from '../operations/declaring/keyframes';
import type { DocumentPlan } from '../planning/layers/plan-document';

/** The steps that move a layer's points or its edges, those that are off included. */
export function shapingSteps({ steps }: Pick<Layer, 'steps'>): OperationStep[] {
  return steps.filter(isOperationStep).filter((step) => {
    const operation = declarationOf(step);
    return operation?.mapping !== undefined || operation?.bounds !== undefined;
  });
}

export function isStill({ values }: OperationStep): boolean {
  return !Object.values(values).some(isAnimated);
}

/** The layer that the rest of a document lies on: the lowest, if that is a picture or the only one. */
export function photoOf(document: Document): ContentLayer | undefined {
  const [lowest, other] = allLayers(document.layers);
  if (!lowest || !isContent(lowest) || (other && lowest.kind !== 'image')) return undefined;
  const reshaped = ancestorsOf(document, lowest.id).some((group) =>
    shapingSteps(group).some(({ enabled }) => enabled),
  );
  return reshaped ? undefined : lowest;
}

/** The photo, if the canvas is exactly what its stack gives. */
export function photoAsCanvas(plan: DocumentPlan): ContentLayer | undefined {
  const photo = photoOf(plan.document);
  const bounds = photo && !photo.transform && plan.layers.get(photo.id);
  return bounds && sameRect(bounds, plan) ? photo : undefined;
}
