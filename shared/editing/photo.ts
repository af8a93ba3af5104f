import { sameRect } from '../base/geometry/rect';
import { newId } from '../base/list';
import { sameData } from '../base/same-data';
import type { Document } from '../document/document';
import type { ContentLayer } from '../document/kinds';
import { drawnAs, isContent, type Layer } from '../document/layer';
import { allLayers, ancestorsOf } from '../document/layer-tree';
import { declarationOf, isOperationStep, type OperationStep, type Step } from '../document/step';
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

/** The layer that the rest of a document lies on: the lowest, unless that is text or a shape among others. */
export function photoOf(document: Document): ContentLayer | undefined {
  const [lowest, other] = allLayers(document.layers);
  if (!lowest || !isContent(lowest) || (other && drawnAs(lowest))) return undefined;
  // Nothing that is stored can follow a picture that moves.
  if (other && !shapingSteps(lowest).every(isStill)) return undefined;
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

export function shapeOf(layer: Layer): unknown {
  return shapingSteps(layer).flatMap(({ enabled, op, values }) => (enabled ? { op, values } : []));
}

/** What a layer's stack starts from, and where its result goes. */
export function footingOf(layer: Layer): unknown {
  const { kind, offset, transform } = layer;
  return [kind, offset, transform, kind === 'image' && layer.source];
}

/** A copy of the photo has its geometry, and would show too little if that were left as it was. */
export function isCopy(layer: Layer, photo: Layer): boolean {
  return (
    layer.id !== photo.id &&
    shapingSteps(photo).some(({ enabled }) => enabled) &&
    sameData([footingOf(layer), shapeOf(layer)], [footingOf(photo), shapeOf(photo)])
  );
}

/** The copy's stack, with the changes that were made to the photo's geometry. */
export function changedAlike(copy: Layer, was: Layer, now: Layer): Step[] {
  const on = (layer: Layer): Step[] => shapingSteps(layer).filter(({ enabled }) => enabled);
  const [own, earlier] = [on(copy), on(was).map(({ id }) => id)];
  let waiting = on(now);
  const take = (count: number): Step[] => {
    const taken = waiting.slice(0, count);
    waiting = waiting.slice(count);
    return taken.map((step) => ({ ...step, id: own[earlier.indexOf(step.id)]?.id ?? newId() }));
  };
  const kept = copy.steps.flatMap((step) =>
    own.includes(step)
      ? take(waiting.findIndex(({ id }) => id === earlier[own.indexOf(step)]) + 1)
      : step,
  );
  return [...kept, ...take(waiting.length)];
}
