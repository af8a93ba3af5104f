import { setAtMoment } from '@shared/document/keyframe-edits';
import type { Moment } from '@shared/operations/declaring/keyframes';
import { setParameter } from '@shared/document/animation-edits';
import {
  declarationOf,
  isOperationStep,
  type OperationStep,
  type Step,
} from '@shared/document/step';
import { inward } from '@shared/base/geometry/anchor';
import { cornersOf } from '@shared/base/geometry/projection';
import { clamp, translate, type Point } from '@shared/base/geometry/rect';
import { MAX_SIDE } from '@shared/pixels/pixels';
import { insetRect, type InsetPlacement } from '@shared/operations/compose/inset';
import type { Value } from '@shared/operations/declaring/parameters';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { mappingAfter, nudgeDistance } from '../../../editor/step-mapping';

/** An inset as it appears in the document, after the later steps and its layer's transform. */
export interface PlacedInset {
  readonly stepId: string;
  readonly corners: readonly Point[];
  contains(position: Point): boolean;
  /** Under a perspective, it matters where the inset is `held`. */
  movedBy(distance: Point, held: Point): Change;
  nudgedBy(arrow: Point): Change;
}

/** A percentage stays one, and an animated offset gets a keyframe. */
export function offsetValue(
  current: Value | undefined,
  pixels: number,
  side: number,
  moment: Moment,
): Value {
  const legal = clamp(pixels, -MAX_SIDE, MAX_SIDE);
  if (typeof current !== 'string') return setAtMoment(current, legal, moment);
  return `${Number(((legal * 100) / side).toPrecision(6))}%`;
}

function place(open: OpenDocument, step: OperationStep): PlacedInset | undefined {
  const { plan, layer, moment } = open;
  const planned = plan?.steps.get(step.id);
  const mapping = mappingAfter(open, step);
  if (!planned || !mapping) return undefined;
  const { input } = planned;
  const placement = planned.values as unknown as InsetPlacement;
  const { x, y, width, height } = translate(insetRect(input, placement), input.x, input.y);
  const direction = inward(placement.anchor);

  const inset: PlacedInset = {
    stepId: step.id,
    corners: cornersOf({ x, y, width, height }).map(mapping.forward),
    contains(position) {
      const at = mapping.backward(position);
      return at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
    },
    movedBy: (distance, held) => (document) => {
      const from = mapping.backward(held);
      const to = mapping.backward({ x: held.x + distance.x, y: held.y + distance.y });
      return (['x', 'y'] as const).reduce((sofar, name) => {
        const moved = Math.round(to[name] - from[name]) * direction[name];
        if (moved === 0) return sofar;
        const side = name === 'x' ? input.width : input.height;
        const value = offsetValue(step.values[name], placement[name] + moved, side, moment);
        return setParameter(sofar, { layerId: layer.id, stepId: step.id, name }, value);
      }, document);
    },
    nudgedBy(arrow) {
      const middle = mapping.forward({ x: x + width / 2, y: y + height / 2 });
      return inset.movedBy(nudgeDistance(mapping, arrow, middle), middle);
    },
  };
  return inset;
}

function placesPicture(step: Step): boolean {
  return declarationOf(step)?.placesPicture === true;
}

/** The insets of the selected layer that can be dragged, from the back. */
export function insetsOf(open: OpenDocument): PlacedInset[] {
  const steps = open.layer.visible ? open.layer.steps.filter(({ enabled }) => enabled) : [];
  return steps
    .filter(isOperationStep)
    .flatMap((step) => (placesPicture(step) && place(open, step)) || []);
}
