import { keyframesIn } from './keyframe-edits';
import { isAnimated, valueAt, type Keyframe, type Moment } from '../operations/declaring/keyframes';
import type { Edit, Operation } from '../operations/declaring/operation';
import type { Parameter, Value } from '../operations/declaring/parameters';
import { operationNamed } from '../operations/registry';
import type { Document } from './document';
import type { Placed } from './marks/placed';
import { setSteps } from './layer-edits';
import { allLayers, findLayer, mapLayers } from './layer-tree';
import { replaceItem } from '../base/list';
import { isNumeric, isWhole, withValue } from './step-edits';
import { isOperationStep, isPaintStep, type OperationStep, type Step } from './step';

/** One parameter of one step in a document. */
interface ParameterAddress {
  readonly layerId: string;
  readonly stepId: string;
  readonly name: string;
}

/** A parameter that has keyframes. */
export interface Track extends ParameterAddress {
  readonly label: string;
  readonly layerName: string;
  readonly keyframes: readonly Keyframe[];
}

/** Gives a step's operation. One that has read the step's files knows a kernel's own parameters. */
type OperationOf = (step: OperationStep) => Operation;

const asDeclared: OperationOf = ({ op }) => operationNamed(op);

/** From the top layer down. */
export function tracksOf({ layers, animation }: Document, operationOf = asDeclared): Track[] {
  return allLayers(layers)
    .toReversed()
    .flatMap((layer) =>
      layer.steps.filter(isOperationStep).flatMap((step) => {
        const { title, parameters } = operationOf(step);
        const names = new Set([...Object.keys(parameters), ...Object.keys(step.values)]);
        return [...names].flatMap((name) => {
          const keyframes = keyframesIn(step.values[name], animation?.frames ?? 1);
          if (keyframes.length === 0) return [];
          return {
            layerId: layer.id,
            stepId: step.id,
            name,
            label: `${title}: ${parameters[name]?.label ?? name}`,
            layerName: layer.name,
            keyframes,
          };
        });
      }),
    );
}

export function setParameter(
  document: Document,
  { layerId, stepId, name }: ParameterAddress,
  value: Value,
): Document {
  const steps = findLayer(document, layerId)?.steps ?? [];
  return setSteps(
    document,
    layerId,
    replaceItem(steps, stepId, (step) =>
      isOperationStep(step) ? withValue(step, name, value) : step,
    ),
  );
}

function heldStill<Held extends Edit>(step: Held, moment: Moment, { parameters }: Operation): Held {
  const still = (value: Value, parameter: Parameter | undefined): Value => {
    if (!isAnimated(value)) return value;
    const now = valueAt(value, moment);
    return parameter && isNumeric(parameter) && isWhole(parameter) ? Math.round(now) : now;
  };
  const entries = Object.entries(step.values).map(([name, value]) => [
    name,
    still(value, parameters[name]),
  ]);
  return { ...step, values: Object.fromEntries(entries) };
}

/** The geometry that a mark was drawn under stops with the layer's own, or the mark would jump. */
function markHeldStill<Mark extends Partial<Placed>>(mark: Mark, moment: Moment): Mark {
  const drawnUnder = mark.drawnUnder?.map((shaping) =>
    'op' in shaping ? heldStill(shaping, moment, operationNamed(shaping.op)) : shaping,
  );
  return drawnUnder ? { ...mark, drawnUnder } : mark;
}

/** Makes the document a still, in which every parameter keeps the value that it has at `moment`. */
export function withoutAnimation(
  { animation, ...still }: Document,
  moment: Moment,
  operationOf = asDeclared,
): Document {
  const stepHeldStill = (given: Step): Step => {
    const step = given.mask ? { ...given, mask: markHeldStill(given.mask, moment) } : given;
    if (isPaintStep(step)) return markHeldStill(step, moment);
    return isOperationStep(step) ? heldStill(step, moment, operationOf(step)) : step;
  };
  const layers = mapLayers(still.layers, (layer) => ({
    ...layer,
    steps: layer.steps.map(stepHeldStill),
    ...(layer.mask && { mask: markHeldStill(layer.mask, moment) }),
  }));
  return { ...still, layers };
}
