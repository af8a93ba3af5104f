import { clamp, fromEdges, intersect, translate, type Point } from '@shared/base/geometry/rect';
import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
import { replaceItem } from '@shared/base/list';
import { sameData } from '@shared/base/same-data';
import { setAtMoment } from '@shared/document/keyframe-edits';
import { setSteps } from '@shared/document/layer-edits';
import { findLayer } from '@shared/document/layer-tree';
import { isOperationStep, type OperationStep } from '@shared/document/step';
import { isNumeric, withValue } from '@shared/document/step-edits';
import type { HandleMove } from '@shared/operations/declaring/handles';
import { operationNamed } from '@shared/operations/registry';
import { withDefaults } from '@shared/operations/validation';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { mappingAfter } from '../../../editor/step-mapping';
import { offsetValue } from './placed-insets';

/** Of the shorter side of what is seen of the picture. */
const SIGHT_SHARE = 0.35;
/** How many times an arrow key's distance is tried, until it amounts to a change. */
const NUDGES = [1, 2, 4, 8, 16, 32, 64];

export interface ShownMove {
  readonly change: Change;
  /** To show in place of the change, until the release. */
  readonly outline: readonly Point[] | undefined;
}

export interface ShownGrip {
  readonly name: string;
  readonly action: string;
  readonly at: Point;
  /** Undefined where it cannot go. */
  movedTo(position: Point): ShownMove | undefined;
  nudgedBy(arrow: Point): Change | undefined;
}

/** In the document's coordinates. */
export interface StepHandles {
  readonly outlines: readonly (readonly Point[])[];
  /** Drawn more faintly. */
  readonly guides?: readonly (readonly Point[])[];
  readonly grips: readonly ShownGrip[];
}

/** The middle of what is seen of the canvas, and a point some way to the right of it. */
function sightOf({ view, plan }: OpenDocument): [Point, Point] | undefined {
  if (!plan) return undefined;
  const { size, pixelRatio } = view;
  const far = view.toDocument({ x: size.width / pixelRatio, y: size.height / pixelRatio });
  const near = view.toDocument({ x: 0, y: 0 });
  const seen = intersect(plan, fromEdges(near.x, near.y, far.x, far.y)) ?? plan;
  const middle = pointIn(seen, CENTRE);
  return [middle, { ...middle, x: middle.x + SIGHT_SHARE * Math.min(seen.width, seen.height) }];
}

/** The handles that the selected step's operation declares. */
export function stepHandles(open: OpenDocument): StepHandles | undefined {
  const { step, layer, moment } = open;
  if (!step || !isOperationStep(step) || !layer.visible) return undefined;
  const operation = operationNamed(step.op);
  const planned = open.plan?.steps.get(step.id);
  const [mapping, seen] = [planned && mappingAfter(open, step), sightOf(open)];
  if (!operation.handles || !planned || !mapping || !seen) return undefined;
  const { input, output, analysis } = planned;
  const shown = ({ x, y }: Point): Point => mapping.forward({ x: x + output.x, y: y + output.y });
  const own = (position: Point): Point => {
    const { x, y } = mapping.backward(position);
    return { x: x - output.x, y: y - output.y };
  };
  const [middle, rim] = [own(seen[0]), own(seen[1])];
  const { outlines, grips } = operation.handles(planned.values, {
    input,
    output: translate(output, -input.x, -input.y),
    analysis,
    sight: { middle, radius: Math.hypot(rim.x - middle.x, rim.y - middle.y) },
  });

  const stored = withDefaults(operation, step.values);
  const stepAfter = ({ values }: HandleMove): OperationStep =>
    Object.entries(values).reduce((sofar, [name, given]) => {
      const parameter = operation.parameters[name];
      if (typeof given !== 'number' || !parameter || !isNumeric(parameter))
        return withValue(sofar, name, given);
      const legal = clamp(given, parameter.min, parameter.max);
      if (legal === planned.values[name]) return sofar;
      const value =
        parameter.type === 'length'
          ? offsetValue(stored[name], Math.round(legal) + 0, input[parameter.of], moment)
          : setAtMoment(stored[name], legal, moment);
      return withValue(sofar, name, value);
    }, step);
  const changeTo =
    (changed: OperationStep): Change =>
    (document) =>
      setSteps(
        document,
        layer.id,
        replaceItem(findLayer(document, layer.id)?.steps ?? [], step.id, () => changed),
      );

  return {
    outlines: outlines.map((outline) => outline.map(shown)),
    grips: grips.map((grip) => {
      const at = shown(grip.at);
      return {
        ...grip,
        at,
        movedTo(position) {
          const move = grip.movedTo(own(position));
          return move && { change: changeTo(stepAfter(move)), outline: move.outline?.map(shown) };
        },
        nudgedBy({ x, y }) {
          const changed = NUDGES.flatMap(
            (times) => grip.movedTo(own({ x: at.x + x * times, y: at.y + y * times })) ?? [],
          )
            .map(stepAfter)
            .find(({ values }) => !sameData(values, step.values));
          return changed && changeTo(changed);
        },
      };
    }),
  };
}
