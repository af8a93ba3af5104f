import { isAnimated } from '../operations/declaring/keyframes';
import type { Rect } from '../base/geometry/rect';
import { DEFAULT_ANIMATION, withAnimation } from './create';
import { layerReference, type Document } from './document';
import { isContent, type Layer } from './layer';
import { allLayers, editSiblings, findLayer, mapLayers, parentOf, updateLayer } from './layer-tree';
import type { LayerBase, LayerMask } from './layer-base';
import { insertAfter, newId, removeItem } from '../base/list';
import { referencesOf } from './references';
import { declarationOf, isOperationStep, type Step } from './step';
import { sameData } from '../base/same-data';

/** A place in the tree, beside the layer with this id or at the top of it if it is a group. */
export interface LayerPlace {
  readonly id: string;
  readonly side: 'above' | 'below' | 'inside';
}

export function changeLayer(
  document: Document,
  id: string,
  changes: Partial<Omit<LayerBase, 'id'>>,
): Document {
  return updateLayer(document, id, (layer) => ({ ...layer, ...changes }));
}

/** A canvas that followed the only layer stays from now on as it was `planned`. */
export function freezeCanvas(document: Document, { x, y, width, height }: Rect): Document {
  return document.canvas === 'layer' ? { ...document, canvas: { x, y, width, height } } : document;
}

function insertLayer(document: Document, layer: Layer, { id, side }: LayerPlace): Document {
  if (side === 'inside') {
    return updateLayer(document, id, (group) =>
      group.kind === 'group' ? { ...group, layers: [...group.layers, layer] } : group,
    );
  }
  return editSiblings(document, id, (siblings, index) =>
    siblings.toSpliced(side === 'above' ? index + 1 : index, 0, layer),
  );
}

/** Puts the layer above the one with the id `above`, in the same group, or else on top. */
export function addLayer(
  document: Document,
  layer: Layer,
  planned: Rect,
  above?: string,
): Document {
  const frozen = freezeCanvas(document, planned);
  return above !== undefined && findLayer(document, above)
    ? insertLayer(frozen, layer, { id: above, side: 'above' })
    : { ...frozen, layers: insertAfter(document.layers, undefined, layer) };
}

function withNewIds(layer: Layer): Layer {
  const steps = layer.steps.map((step) => ({ ...step, id: newId() }));
  const copy = { ...layer, id: newId(), steps };
  return copy.kind === 'group' ? { ...copy, layers: copy.layers.map(withNewIds) } : copy;
}

export function copyOfLayer(layer: Layer): Layer {
  return { ...withNewIds(layer), name: `${layer.name} copy`, locked: false };
}

/** Nothing happens if the place does not exist, or is within the layer itself. */
export function moveLayer(document: Document, id: string, place: LayerPlace): Document {
  const layer = findLayer(document, id);
  const rest = editSiblings(document, id, (siblings) => removeItem(siblings, id));
  const target = findLayer(rest, place.id);
  if (!layer || !target || (place.side === 'inside' && target.kind !== 'group')) return document;
  return insertLayer(rest, layer, place);
}

/** One place up or down: past the next layer, or out of the group at its end. */
export function nextPlace(
  document: Document,
  id: string,
  side: 'above' | 'below',
): LayerPlace | undefined {
  const parent = parentOf(document, id);
  const { layers } = parent ?? document;
  const index = layers.findIndex((layer) => layer.id === id);
  const passed = layers[side === 'above' ? index + 1 : index - 1] ?? parent;
  return passed && { id: passed.id, side };
}

/** The step reads the layer's file instead, and is switched off if that is not the same picture. */
function withoutLayer(step: Step, removed: Layer): Step {
  const uses = referencesOf(step).filter(
    ([, reference]) => reference === layerReference(removed.id),
  );
  if (uses.length === 0 || !isOperationStep(step)) return step;
  if (removed.kind !== 'image') return { ...step, enabled: false };
  return {
    ...step,
    enabled: step.enabled && isUnaltered(removed),
    values: { ...step.values, ...Object.fromEntries(uses.map(([name]) => [name, removed.source])) },
  };
}

/** Whether the layer's picture is its content as it is. */
export function isUnaltered({ steps, mask, transform }: Layer): boolean {
  return !steps.some(({ enabled }) => enabled) && !mask?.enabled && !transform;
}

/** Puts other layers in a layer's place, and mends the steps that read what has gone. */
export function replaceLayer(document: Document, id: string, others: readonly Layer[]): Document {
  const replaced = editSiblings(document, id, (siblings, index) =>
    siblings.toSpliced(index, 1, ...others),
  );
  const kept = new Set(allLayers(replaced.layers).map((layer) => layer.id));
  const gone = allLayers(document.layers).filter((layer) => !kept.has(layer.id));
  const layers = mapLayers(replaced.layers, (layer) => {
    const steps = layer.steps.map((step) => gone.reduce(withoutLayer, step));
    return sameData(steps, layer.steps) ? layer : { ...layer, steps };
  });
  return { ...replaced, layers };
}

/** The last layer stays: a document always has one. */
export function removeLayer(document: Document, id: string): Document {
  const removed = replaceLayer(document, id, []);
  return removed.layers.length > 0 ? removed : document;
}

function sizeChanging(steps: readonly Step[]): Step[] {
  return steps.filter((step) => step.enabled && declarationOf(step)?.bounds !== undefined);
}

/** The mask stays after the steps that came before it. */
function maskAmong(mask: LayerMask, before: readonly Step[], after: readonly Step[]): LayerMask {
  const earlier = new Set(before.slice(0, mask.stepsBefore).map(({ id }) => id));
  return { ...mask, stepsBefore: after.findLastIndex(({ id }) => earlier.has(id)) + 1 };
}

/**
 * Replaces a layer's stack. The canvas follows a change in the size of a document's only layer, and
 * the first keyframe makes a still document an animation.
 */
export function setSteps(document: Document, layerId: string, steps: readonly Step[]): Document {
  const layer = findLayer(document, layerId);
  if (!layer) return document;
  const follows =
    allLayers(document.layers).length === 1 &&
    isContent(layer) &&
    !sameData(sizeChanging(layer.steps), sizeChanging(steps));
  const changed = changeLayer(follows ? { ...document, canvas: 'layer' } : document, layerId, {
    steps,
    ...(layer.mask && { mask: maskAmong(layer.mask, layer.steps, steps) }),
  });
  const startsToMove =
    !document.animation &&
    steps.filter(isOperationStep).some(({ values }) => Object.values(values).some(isAnimated));
  return startsToMove ? withAnimation(changed, DEFAULT_ANIMATION) : changed;
}
