import { hasAspect } from '../base/geometry/aspect';
import { sameRect, sameSize, translate, type Rect } from '../base/geometry/rect';
import { CENTRE, pointIn } from '../base/geometry/stretch';
import { replaceItem } from '../base/list';
import { sameData } from '../base/same-data';
import type { Layer } from '../document/layer';
import type { OperationStep, Step } from '../document/step';
import type { PlannedStep } from '../planning/planner';
import { fitsPicture, fittedBox, largestBox, slideBox, type Crop } from './cropping';
import { isStill, shapingSteps } from './photo';

/** A layer with the plans of its steps. */
export interface PlannedStack {
  readonly layer: Layer;
  readonly steps: ReadonlyMap<string, PlannedStep>;
}

/** Mends the steps that a change from `before` has left wrong. Undefined if there are none. */
type Refit = (before: PlannedStack, after: PlannedStack) => readonly Step[] | undefined;

function shapingNow({ layer }: PlannedStack): OperationStep[] {
  return shapingSteps(layer).filter(({ enabled }) => enabled);
}

function isUntouched(step: OperationStep, before: PlannedStack): boolean {
  const earlier = shapingNow(before).find(({ id }) => id === step.id);
  return isStill(step) && sameData(earlier?.values, step.values);
}

/** A crop step with the turn that comes just before it, if one does. */
function cropOf(stack: PlannedStack, id: string): (Crop & { readonly room: Rect }) | undefined {
  const shaping = shapingNow(stack);
  const previous = shaping[shaping.findIndex((step) => step.id === id) - 1];
  const turn = previous?.op === 'rotate' ? stack.steps.get(previous.id) : undefined;
  const planned = stack.steps.get(id);
  if (!planned || (turn && previous && !isStill(previous))) return undefined;
  const room = translate(planned.input, 0, 0);
  const { width, height } = turn?.input ?? room;
  const middle = pointIn(room, CENTRE);
  return {
    canvas: { x: middle.x - width / 2, y: middle.y - height / 2, width, height },
    room,
    angle: Number(turn?.values.angle ?? 0),
    box: translate(planned.output, 0, 0),
  };
}

/** A frame that held nothing but picture still does when the picture is turned further. */
const keepFrameInside: Refit = (before, after) => {
  for (const step of shapingNow(after)) {
    if (step.op !== 'crop' || !isUntouched(step, before)) continue;
    const [was, now] = [cropOf(before, step.id), cropOf(after, step.id)];
    if (!was || !now || (now.angle - was.angle) % 90 === 0) continue;
    if (!sameSize(was.canvas, now.canvas) || !fitsPicture(was)) continue;
    // A frame that straightening had made smaller grows again, so that turning back restores it.
    const whole = largestBox(was.canvas, undefined);
    const wasWhole = was.angle !== 0 && sameRect(was.box, fittedBox({ ...was, box: whole }));
    const box = fittedBox({ ...now, box: wasWhole ? largestBox(now.canvas, undefined) : was.box });
    if (sameRect(box, now.box)) continue;
    const values = { ...translate(box, -now.room.x, -now.room.y) };
    return replaceItem(after.layer.steps, step.id, () => ({ ...step, values }));
  }
  return undefined;
};

/** A frame that is moved or widened stops at the edge of a turned picture, as it does in the tool. */
const stopFrameAtEdge: Refit = (before, after) => {
  for (const step of shapingNow(after)) {
    const { aspect, anchor } = step.values;
    if (step.op !== 'crop' || aspect || anchor || isUntouched(step, before)) continue;
    const [was, now] = [cropOf(before, step.id), cropOf(after, step.id)];
    if (!was || !now || now.angle !== was.angle || !sameRect(was.canvas, now.canvas)) continue;
    if (!fitsPicture(was) || fitsPicture(now)) continue;
    const values = { ...translate(slideBox(was, now.box), -now.room.x, -now.room.y) };
    return replaceItem(after.layer.steps, step.id, () => ({ ...step, values }));
  }
  return undefined;
};

/** How many times larger the steps before this one make an area. */
function enlargementBefore(stack: PlannedStack, id: string): number {
  const shaping = shapingNow(stack);
  const index = shaping.findIndex((step) => step.id === id);
  return shaping.slice(0, index).reduce((sofar, step) => {
    const mapping = stack.steps.get(step.id)?.mapping;
    if (!mapping) return sofar;
    const [[xx, xy], [yx, yy]] = mapping;
    return sofar * Math.abs(xx * yy - xy * yx);
  }, 1);
}

/** Image Size names both sides. It keeps its scale, rather than squeeze another frame into them. */
const keepProportions: Refit = (before, after) => {
  for (const step of shapingNow(after)) {
    const { fit, width, height } = step.values;
    if (step.op !== 'resize' || fit !== 'stretch' || !isUntouched(step, before)) continue;
    const [was, now] = [before.steps.get(step.id)?.input, after.steps.get(step.id)?.input];
    if (!was || !now || typeof width !== 'number' || typeof height !== 'number') continue;
    const rescaled = enlargementBefore(after, step.id) / enlargementBefore(before, step.id);
    if (sameSize(was, now) || Math.abs(rescaled - 1) > 1e-9) continue;
    if (!hasAspect({ width, height }, `${was.width}:${was.height}`)) continue;
    const values = {
      ...step.values,
      width: Math.max(1, Math.round((width * now.width) / was.width)),
      height: Math.max(1, Math.round((height * now.height) / was.height)),
    };
    return replaceItem(after.layer.steps, step.id, () => ({ ...step, values }));
  }
  return undefined;
};

/** In this order, each on what the one before has made. */
export const REFITS: readonly Refit[] = [keepFrameInside, stopFrameAtEdge, keepProportions];
