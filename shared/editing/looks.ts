import { chain } from '../base/geometry/affine';
import { scaling } from '../base/geometry/projection';
import { sameSize, type Size } from '../base/geometry/rect';
import { newId } from '../base/list';
import { sameData } from '../base/same-data';
import type { Document } from '../document/document';
import type { Layer } from '../document/layer';
import { setSteps } from '../document/layer-edits';
import { allLayers, findLayer } from '../document/layer-tree';
import { assetsUsedBy, layersUsedBy } from '../document/references';
import { withScaledDistances } from '../document/step-edits';
import { isLimited, isOperationStep, isPaintStep, isRetouchStep } from '../document/step';
import type { OperationStep, Step } from '../document/step';
import type { Edit } from '../operations/declaring/operation';
import { operationNamed } from '../operations/registry';
import { withDefaults } from '../operations/validation';

/** Begins the ids of the steps that came from a preset, so that the next preset can take their place. */
const FROM_PRESET = 'preset-';

/** Steps on their way from one picture to others. */
export interface Look {
  readonly steps: readonly Step[];
  readonly assets: Document['assets'];
  /** Of the picture that they were made on, if they hold places on it. */
  readonly size?: Size | undefined;
}

function isFromPreset({ id }: Step): boolean {
  return id.startsWith(FROM_PRESET);
}

function hasOwnPlaces(step: OperationStep): boolean {
  const operation = operationNamed(step.op);
  return operation.suitsOthers?.(withDefaults(operation, step.values)) === false;
}

/** Those that are on, less paint and any that read another layer. */
export function stepsToOffer(layer: Layer): Step[] {
  return layer.steps.filter(
    (step) =>
      step.enabled && !isPaintStep(step) && layersUsedBy({ ...layer, steps: [step] }).length === 0,
  );
}

/** Whether it has nothing to do with where things are in the picture that it was made on. */
export function suitsAnyPicture(step: Step): boolean {
  return isOperationStep(step) && !step.mask && !hasOwnPlaces(step);
}

export function lookOf(
  document: Document,
  layer: Layer,
  steps: readonly Step[],
  size?: Size,
): Look {
  const bare = {
    ...layer,
    kind: 'adjustment',
    steps,
    mask: undefined,
    remnant: undefined,
  } as const;
  const used = assetsUsedBy({
    ...document,
    layers: [bare],
    selection: undefined,
    remnant: undefined,
  });
  const assets = Object.entries(document.assets).filter(([asset]) => used.includes(asset));
  return { steps, assets: Object.fromEntries(assets), size };
}

export function lookOfPreset(operations: readonly Edit[], assets: Document['assets']): Look {
  const steps = operations.map(({ op, values }, index) => {
    return { id: FROM_PRESET + index, enabled: true, op, values };
  });
  return { steps, assets };
}

/** What was drawn on one picture goes to the same part of a picture of another size. */
function fitted(step: Step, from: Size | undefined, to: Size | undefined): Step {
  if (!from || !to || sameSize(from, to)) return step;
  const factors = { width: to.width / from.width, height: to.height / from.height };
  const placed = <Mark extends Pick<NonNullable<Step['mask']>, 'placement'>>(mark: Mark): Mark => ({
    ...mark,
    placement: chain(mark.placement, scaling(factors.width, factors.height)),
  });
  const mask = step.mask && placed(step.mask);
  if (isRetouchStep(step)) return { ...step, mask, spots: step.spots.map(placed) };
  const own = isOperationStep(step) && hasOwnPlaces(step);
  return { ...(own ? withScaledDistances(step, factors) : step), mask };
}

/** The step that a pasted one takes the place of: its own earlier copy, or the same plain operation. */
function counterpartOf(step: Step, candidates: readonly Step[]): Step | undefined {
  const isPlain = (one: Step): one is OperationStep => isOperationStep(one) && !isLimited(one);
  const same = (one: Step): boolean =>
    isPlain(one) &&
    isPlain(step) &&
    one.op === step.op &&
    // A preset goes on top of a picture's own corrections, and does not undo them.
    (isFromPreset(step) ? sameData(one.values, step.values) : !isFromPreset(one));
  return candidates.find(({ id }) => id === step.id) ?? candidates.find(same);
}

/** Giving a look twice is the same as giving it once. `size` is that of the layer's picture. */
export function withLook(document: Document, layerId: string, look: Look, size?: Size): Document {
  const layer = findLayer(document, layerId);
  if (!layer) return document;
  const elsewhere = allLayers(document.layers).flatMap((one) => (one === layer ? [] : one.steps));
  const hasPreset = look.steps.some(isFromPreset);
  let steps = layer.steps.filter((step) => !hasPreset || !isFromPreset(step));
  const unmatched = new Set(steps);
  const replaced = new Map<Step, Step>();
  // Copies of the very step are paired first.
  const isCopy = ({ id }: Step): number => Number(steps.some((step) => step.id === id));
  for (const step of look.steps.toSorted((a, b) => isCopy(b) - isCopy(a))) {
    const old = counterpartOf(step, [...unmatched]);
    if (old && unmatched.delete(old)) replaced.set(step, old);
  }
  // From the last, so that each new step can go before the one that follows it in the look.
  const lastPreset = hasPreset ? layer.steps.findIndex(isFromPreset) : -1;
  let place = lastPreset < 0 ? steps.length : lastPreset;
  for (const step of look.steps.toReversed()) {
    const old = replaced.get(step);
    const taken = elsewhere.some(({ id }) => id === step.id);
    const id = old?.id ?? (taken ? `${isFromPreset(step) ? FROM_PRESET : ''}${newId()}` : step.id);
    if (old) place = steps.indexOf(old);
    steps = steps.toSpliced(place, old ? 1 : 0, { ...fitted(step, look.size, size), id });
  }
  const assets = { ...document.assets, ...look.assets, ...document.assets };
  return setSteps({ ...document, assets }, layerId, steps);
}
