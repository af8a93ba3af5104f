import { chain, translation } from '../base/geometry/affine';
import { whereOfMask } from '../document/marks/where';
import { WHERE } from '../operations/declaring/operation';
import { sameRect } from '../base/geometry/rect';
import type { Document } from '../document/document';
import { isContent, type Layer } from '../document/layer';
import {
  hasEnabledSteps,
  allLayers,
  ancestorsOf,
  clippingRuns,
  findLayer,
} from '../document/layer-tree';
import { isStyled } from '../document/effects/styling';
import { passesThrough, siblingsOf } from '../document/layer-tree';
import { layersUsedBy } from '../document/references';
import { isOperationStep, wordsFor, type OperationStep } from '../document/step';
import { operationNamed } from '../operations/registry';
import { withDefaults } from '../operations/validation';
import type { DocumentPlan } from '../planning/layers/plan-document';

/** A document's edits, as far as they can be made to other pictures. */
export interface CarriedEdits {
  /** Those that do not suit other pictures are switched off. */
  readonly steps: readonly OperationStep[];
  /** Names all that a run would not do, the steps that are switched off included. */
  readonly leftOut: readonly string[];
  /** Whether layers, masks or a canvas are among those, which only a template can bring along. */
  readonly isDesign: boolean;
}

function shows(document: Document, layer: Layer): boolean {
  return [layer, ...ancestorsOf(document, layer.id)].every(({ visible }) => visible);
}

/** The layer that other pictures take the place of. */
function pictureOf(document: Document, selected: Layer): Layer | undefined {
  if (selected.kind === 'image' && hasEnabledSteps(selected)) return selected;
  const layers = allLayers(document.layers).filter((layer) => shows(document, layer));
  return (
    layers.find(({ kind }) => kind === 'image') ??
    (isContent(selected) ? selected : layers.find(isContent))
  );
}

/** Whether the layer is a group around the picture, or an adjustment that reaches it. */
function actsOn(document: Document, layer: Layer, picture: Layer): boolean {
  const holds = (holder: Layer): boolean => !!findLayer({ layers: [holder] }, picture.id);
  if (layer.kind !== 'adjustment') return holds(layer);
  const order = allLayers(document.layers);
  if (order.indexOf(layer) < order.indexOf(picture)) return false;
  return [layer, ...ancestorsOf(document, layer.id)].every((part) => {
    if (holds(part)) return true;
    const run = clippingRuns(siblingsOf(document, part.id)).find(
      ({ base, clipped }) => base === part || clipped.includes(part),
    );
    if (!run || run.base !== part) return part === layer && !!run && holds(run.base);
    return part === layer || passesThrough(run);
  });
}

/** What keeps an adjustment's steps from showing in full everywhere. */
function weakening(document: Document, layer: Layer, picture: Layer): string | undefined {
  if (layer.kind !== 'adjustment') return undefined;
  const around = ancestorsOf(document, layer.id).filter((group) => !findLayer(group, picture.id));
  for (const { name, mask, opacity, blend, styling } of [layer, ...around]) {
    if (mask?.enabled) return `limited by the mask of “${name}”`;
    if (opacity < 1 || blend !== 'normal' || isStyled({ styling }))
      return `blended by the layer “${name}”`;
  }
  return undefined;
}

/** The step with its mask written as a recipe has it, if that suits other pictures. */
export function withWhere(step: OperationStep, plan: DocumentPlan | undefined): OperationStep {
  const { area, input } = plan?.steps.get(step.id) ?? {};
  if (!step.mask || !area || !input || operationNamed(step.op).mapping) return step;
  const where = whereOfMask(
    step.mask.shape,
    chain(area.matrix, translation(-input.x, -input.y)),
    input,
  );
  return where ? { ...step, mask: undefined, values: { ...step.values, [WHERE]: where } } : step;
}

function objectionTo(step: OperationStep, layer: Layer): string | undefined {
  if (step.mask) return 'limited to a selection';
  const operation = operationNamed(step.op);
  // An adjustment is cut to the canvas, and a recipe's result is not.
  if (layer.kind === 'adjustment' && operation.bounds) return 'kept within this canvas';
  const suits = operation.suitsOthers?.(withDefaults(operation, step.values)) ?? true;
  return suits ? undefined : 'set for this picture';
}

/** The settings of the picture, or of a group around it, that no operation stands for. */
function settingsOf({ name, mask, opacity, blend, transform, styling }: Layer): string[] {
  return [
    mask?.enabled && `The mask of “${name}”`,
    (opacity < 1 || blend !== 'normal') && `The opacity and blend mode of “${name}”`,
    isStyled({ styling }) && `The effects and fill opacity of “${name}”`,
    transform && `The scale and angle of “${name}”`,
  ].filter((setting) => typeof setting === 'string');
}

export function editsForOtherPictures(
  document: Document,
  selected: Layer,
  plan: DocumentPlan | undefined,
): CarriedEdits {
  const picture = pictureOf(document, selected);
  const steps: OperationStep[] = [];
  const leftOut: string[] = [];
  const sources = allLayers(document.layers).flatMap(layersUsedBy);
  let isDesign = false;
  for (const layer of allLayers(document.layers)) {
    if (layer !== picture && !shows(document, layer)) continue;
    if (!picture || !actsOn(document, layer, picture)) {
      if (layer.kind !== 'group') leftOut.push(`The layer “${layer.name}”`);
      isDesign ||= isContent(layer) && !sources.includes(layer.id);
      continue;
    }
    for (const step of layer.steps.filter(({ enabled }) => enabled)) {
      const { title } = wordsFor(step);
      if (!isOperationStep(step)) {
        leftOut.push(`${title} on “${layer.name}”`);
        continue;
      }
      const carried = withWhere(step, plan);
      const objection = weakening(document, layer, picture) ?? objectionTo(carried, layer);
      if (objection) leftOut.push(`${title}, ${objection}`);
      steps.push({ ...carried, enabled: !objection, mask: undefined, turn: undefined });
    }
    const settings = layer.kind === 'adjustment' ? [] : settingsOf(layer);
    leftOut.push(...settings);
    isDesign ||= settings.length > 0 || weakening(document, layer, picture) !== undefined;
  }
  const outermost = picture && (ancestorsOf(document, picture.id).at(-1) ?? picture);
  const bounds = outermost && plan?.layers.get(outermost.id);
  const own = picture && plan?.layers.get(picture.id);
  if (plan && bounds && own && !sameRect(bounds, plan) && !sameRect(own, plan)) {
    leftOut.push('The crop or size of the canvas');
    isDesign ||= !allLayers(document.layers).some(({ id }) => sources.includes(id));
  }
  return { steps, leftOut: [...new Set(leftOut)], isDesign };
}
