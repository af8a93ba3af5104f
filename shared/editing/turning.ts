import { isWholeMove, rotation, transformedBounds, turnOnto } from '../base/geometry/affine';
import type { Matrix3 } from '../base/geometry/matrix';
import { chainExactly } from '../base/geometry/projecting';
import { scaling } from '../base/geometry/projection';
import { translate, type Rect } from '../base/geometry/rect';
import { layerReference, referencedLayer, type Document } from '../document/document';
import { carriedGuides } from '../document/guides';
import type { ContentLayer } from '../document/kinds';
import { isContent, type Layer } from '../document/layer';
import { copyOfLayer, setSteps } from '../document/layer-edits';
import { allLayers, mapLayers } from '../document/layer-tree';
import { projectMask } from '../document/marks/mask';
import { layersUsedBy, referencesOf } from '../document/references';
import { isOperationStep, onlyRecolors, turnOf, type Step } from '../document/step';
import { createStep } from '../document/step-edits';
import type { Edit } from '../operations/declaring/operation';
import { rotatedBounds } from '../operations/geometry/rotate';
import type { DocumentPlan } from '../planning/layers/plan-document';
import { carryLayers } from './carrying';
import { changedAlike, isCopy, isStill, photoOf } from './photo';

/** Degrees clockwise, or the axis of a mirror. */
export type Turn = 90 | -90 | 180 | 'horizontal' | 'vertical';

function matrixOf(turn: Turn): Matrix3 {
  if (typeof turn === 'number') return rotation(turn);
  return turn === 'horizontal' ? scaling(-1, 1) : scaling(1, -1);
}

function editOf(turn: Turn): Edit {
  return typeof turn === 'number'
    ? { op: 'rotate', values: { angle: turn } }
    : { op: 'flip', values: { axis: turn } };
}

function boundsAfter(input: Rect, turn: Turn): Rect {
  if (typeof turn !== 'number') return translate(input, 0, 0);
  return translate(rotatedBounds(input, turn), input.x, input.y);
}

/** A turn that comes straight after another of its kind changes that one, or undoes it. */
function turnedStack(
  plan: DocumentPlan,
  photo: ContentLayer,
  bounds: Rect,
  turn: Turn,
): { readonly steps: readonly Step[]; readonly bounds: Rect } {
  const edit = editOf(turn);
  const last = photo.steps.at(-1);
  const alike = last && isOperationStep(last) && last.op === edit.op && isStill(last);
  const planned = alike && !photo.mask && plan.steps.get(last.id);
  if (planned) {
    const { input, values } = planned;
    const earlier = photo.steps.slice(0, -1);
    const sum = typeof turn === 'number' ? Number(values.angle) + turn : NaN;
    if (values.axis === turn || (values.canvas === 'expand' && sum % 360 === 0))
      return { steps: earlier, bounds: translate(input, 0, 0) };
    if (values.canvas === 'expand' && sum % 90 === 0) {
      const quarter = ((sum % 360) + 360) % 360;
      const angle = quarter === 270 ? -90 : (quarter as Turn);
      const step = { ...last, values: { ...last.values, angle } };
      return { steps: [...earlier, step], bounds: boundsAfter(input, angle) };
    }
  }
  return { steps: [...photo.steps, createStep(edit)], bounds: boundsAfter(bounds, turn) };
}

/** A layer that shows has to turn, and must not as a step's source. The step gets a hidden copy. */
function withSourcesSetAside(document: Document): Document {
  const used = new Set(allLayers(document.layers).flatMap(layersUsedBy));
  const copies = new Map(
    allLayers(document.layers)
      .filter(({ id, visible }) => visible && used.has(id))
      .map((layer) => [layer.id, { ...copyOfLayer(layer), visible: false, clipped: false }]),
  );
  if (copies.size === 0) return document;
  const redirected = (step: Step): Step => {
    const changes = referencesOf(step).flatMap(([name, reference]) => {
      const copy = copies.get(referencedLayer(reference) ?? '');
      return copy ? [[name, layerReference(copy.id)] as const] : [];
    });
    if (!isOperationStep(step)) return step;
    return { ...step, values: { ...step.values, ...Object.fromEntries(changes) } };
  };
  const layers = mapLayers([...document.layers, ...copies.values()], (layer) => ({
    ...layer,
    steps: layer.steps.map(redirected),
  }));
  return { ...document, layers };
}

/** No transform reaches the steps of a group or an adjustment, so each is turned by itself. */
function withTurnedSteps(layer: Layer, linear: Matrix3): Layer {
  if (isContent(layer)) return layer;
  const steps = layer.steps.map((step) => {
    if (!isOperationStep(step) || onlyRecolors(step)) return step;
    const turn = chainExactly(turnOf(step), linear);
    return { ...step, turn: isWholeMove(turn) ? undefined : turn };
  });
  return { ...layer, steps };
}

/** Turns or mirrors everything, and resamples nothing. The photo gets a step that does it. */
export function turnDocument(plan: DocumentPlan, turn: Turn): Document {
  const document = withSourcesSetAside(plan.document);
  const photo = photoOf(document);
  const bounds = photo && !photo.transform && plan.layers.get(photo.id);
  const linear = matrixOf(turn);
  const stack = bounds && turnedStack(plan, photo, bounds, turn);
  const matrix = stack
    ? turnOnto(linear, bounds, stack.bounds)
    : turnOnto(linear, plan, boundsAfter(plan, turn));
  const stepped = stack
    ? allLayers(document.layers).filter((layer) => layer.id === photo.id || isCopy(layer, photo))
    : [];
  const carried = carryLayers(document.layers, matrix, (layer) => !stepped.includes(layer));
  const layers = mapLayers(carried, (layer) => withTurnedSteps(layer, linear));
  const selection = document.selection && projectMask(document.selection, matrix);
  const guides = carriedGuides(document, matrix, plan);
  let turned: Document = { ...document, layers, selection, guides };
  if (stack) {
    const now = { ...photo, steps: stack.steps };
    for (const layer of stepped) {
      const steps = layer === photo ? stack.steps : changedAlike(layer, photo, now);
      turned = setSteps(turned, layer.id, steps);
    }
  }
  const follows = document.canvas === 'layer' && layers.length === 1;
  return { ...turned, canvas: follows ? 'layer' : transformedBounds(matrix, plan) };
}
