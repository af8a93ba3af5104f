import { chain, IDENTITY, translation } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly } from '../../base/geometry/projecting';
import { replaceItem } from '../../base/list';
import type { Document } from '../../document/document';
import type { Layer } from '../../document/layer';
import { intoStack } from '../../document/layer-geometry';
import { updateLayer } from '../../document/layer-tree';
import {
  EVERYTHING,
  withListedPart,
  withPart,
  type CombineMode,
  type Mask,
  type MaskPart,
  type PlacedMask,
} from '../../document/marks/mask';
import { isShape, PART_KINDS, type DeclaredPart } from '../../document/marks/parts';
import { isOperationStep, turnOf, type Step } from '../../document/step';
import { ownValues, WHERE } from '../../operations/declaring/operation';
import type { Plan } from '../../imaging/plans/plan';
import type { DocumentPlan } from '../../planning/layers/plan-document';
import { maskOfWhere, type Area } from '../../planning/limiting';
import { projectPlan } from '../../planning/marks/resampling';
import { mappingThrough, maskToDocument } from '../../planning/point-mapping';

/** The mask of a layer or a step, ready to be changed. */
export interface HeldMask {
  readonly shape: Mask;
  readonly toDocument: Matrix3;
  /** Undefined until it has been planned, and while its step is switched off. */
  readonly area: Area | undefined;
  changedTo(shape: Mask): (document: Document) => Document;
}

/** The step with another mask, or with none. */
export function limitedTo(step: Step, mask: PlacedMask | undefined): Step {
  return isOperationStep(step) ? { ...step, values: ownValues(step), mask } : { ...step, mask };
}

/** For a step with no mask of its own: what its `where` makes of its input, or else all of that. */
function impliedMask(layer: Layer, step: Step, plan: DocumentPlan): PlacedMask | undefined {
  const input = plan.steps.get(step.id)?.input;
  const earlier = layer.steps.slice(
    0,
    layer.steps.findIndex(({ id }) => id === step.id),
  );
  const mapping = mappingThrough(earlier, plan.steps);
  if (!input || !mapping) return undefined;
  const where = isOperationStep(step) ? step.values[WHERE] : undefined;
  const toOwn = invert(chain(intoStack(layer), mapping));
  return {
    shape: typeof where === 'string' ? maskOfWhere(where, input) : EVERYTHING,
    placement: chainExactly(translation(input.x, input.y), turnOf(step), toOwn),
  };
}

export function maskOfStep(layer: Layer, step: Step, plan: DocumentPlan): HeldMask | undefined {
  const mask = step.mask ?? impliedMask(layer, step, plan);
  const toDocument = mask && maskToDocument(layer, plan, { ...step, mask });
  if (!mask || !toDocument) return undefined;
  return {
    shape: mask.shape,
    toDocument,
    area: plan.steps.get(step.id)?.area,
    changedTo: (shape) => (document) =>
      updateLayer(document, layer.id, (held) => ({
        ...held,
        steps: replaceItem(held.steps, step.id, (present) =>
          limitedTo(present, { ...mask, shape }),
        ),
      })),
  };
}

export function maskOfLayer(layer: Layer, plan: DocumentPlan): HeldMask | undefined {
  const { id, mask } = layer;
  const toDocument = maskToDocument(layer, plan);
  if (!mask || !toDocument) return undefined;
  return {
    shape: mask.shape,
    toDocument,
    area: plan.masks.get(id),
    changedTo: (shape) => (document) =>
      updateLayer(document, id, (held) => ({ ...held, mask: { ...mask, shape } })),
  };
}

/** What the mask covers of the canvas, to be looked at. */
export function coverageOn(canvas: Plan, { area, toDocument }: HeldMask): Plan | undefined {
  return area && projectPlan(area.coverage, chainExactly(invert(area.matrix), toDocument), canvas);
}

/** Adds a part to a mask. `toMask` leads from the coordinates that it was made in to the mask's. */
export function withMadePart(
  mask: Mask,
  part: DeclaredPart,
  mode: CombineMode | undefined,
  toMask: Matrix3 = IDENTITY,
): Mask {
  const carried = PART_KINDS[part.kind].carried?.(part, toMask) ?? part;
  // To add to everything would change nothing, so the first part takes its place.
  const isFirst = mask.parts.length === 0 && mode !== undefined;
  const start = isFirst ? { base: mode === 'subtract' ? 1 : 0, parts: [] } : mask;
  const joining = isFirst && mode === 'intersect' ? 'add' : mode;
  return withPart(start, { ...carried, ...(joining && { mode: joining }) } as MaskPart);
}

/** Replaces or removes a listed part. A mask that then begins by taking away begins from everything. */
export function withPartChanged(mask: Mask, index: number, part: MaskPart | undefined): Mask {
  const changed = withListedPart(mask, index, part);
  const [first] = changed.parts;
  if (!first) return EVERYTHING;
  return index === 0 && isShape(first)
    ? { ...changed, base: first.mode === 'add' ? 0 : 1 }
    : changed;
}
