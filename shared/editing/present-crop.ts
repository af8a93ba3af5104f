import { applyAffine, chain, IDENTITY, isAffine, isWholeMove } from '../base/geometry/affine';
import { keepsGrid, rotation, transformedBounds, turnOnto } from '../base/geometry/affine';
import { determinantOf, invert, type Matrix3 } from '../base/geometry/matrix';
import { cornersOf } from '../base/geometry/projection';
import { contains, enclose, rectOf, sameRect } from '../base/geometry/rect';
import { translate, wholePoint, type Rect } from '../base/geometry/rect';
import { around, CENTRE, pointIn } from '../base/geometry/stretch';
import type { Document } from '../document/document';
import { carriedGuides } from '../document/guides';
import type { ContentLayer } from '../document/kinds';
import { isContent } from '../document/layer';
import { setSteps } from '../document/layer-edits';
import { layerMatrix, outOfStack } from '../document/layer-geometry';
import { allLayers, updateLayer } from '../document/layer-tree';
import type { OperationStep, Step } from '../document/step';
import { createStep } from '../document/step-edits';
import type { Values } from '../operations/declaring/parameters';
import type { DocumentPlan } from '../planning/layers/plan-document';
import type { PlannedStep } from '../planning/planner';
import { carryLayers } from './carrying';
import { fitsPicture, MAX_STRAIGHTENING, type Crop } from './cropping';
import { isStill, photoOf, shapingSteps } from './photo';

/** An edit for `followGeometry` to complete. */
export interface Reshaping {
  readonly before: Document;
  readonly after: Document;
}

/** How a document is cropped. Its `canvas` is the whole picture, the same way up as the document. */
export interface PresentCrop extends Crop {
  /** The document with nothing cut off, at an angle. It has the size of `canvas`. */
  uncut(angle: number): Reshaping;
  /** The document with another crop in the place of this one. No pixel is lost. */
  replacedBy(crop: Crop): Reshaping;
}

type Shaping = PlannedStep & { readonly step: OperationStep };

function isCrop({ step }: Shaping): boolean {
  return step.op === 'crop';
}

function isStraightening({ step, values }: Shaping): boolean {
  const slight = Math.abs(Number(values.angle)) <= MAX_STRAIGHTENING;
  return step.op === 'rotate' && values.canvas === 'keep' && slight;
}

function isFraming(shaping: Shaping): boolean {
  return isCrop(shaping) || isStraightening(shaping);
}

/** A mirror or a quarter turn that cuts nothing off. */
function isTurn({ mapping, input, output }: Shaping): boolean {
  const whole = isAffine(mapping) && sameRect(transformedBounds(mapping, input), output);
  return whole && keepsGrid(mapping) && !isWholeMove(mapping);
}

/** Whether a frame that comes before the step is still an upright rectangle after it. */
function keepsFrame(shaping: Shaping): boolean {
  const [[xx, xy], [yx, yy]] = shaping.mapping;
  const scales = isAffine(shaping.mapping) && xy === 0 && yx === 0 && xx > 0 && yy > 0;
  return isStill(shaping.step) && (scales || isTurn(shaping) || isFraming(shaping));
}

function through(steps: readonly Shaping[]): Matrix3 {
  return chain(IDENTITY, ...steps.map(({ mapping }) => mapping));
}

/** Degrees clockwise of a turn that may be followed by a scaling. */
function angleOf([[xx, xy]]: Matrix3): number {
  return Math.round((Math.atan2(-xy, xx) * 180e6) / Math.PI) / 1e6 + 0;
}

/** For a matrix that leaves the rectangle upright. */
function nearestRect(matrix: Matrix3, rect: Rect): Rect {
  const corners = cornersOf(rect).map((corner) => wholePoint(applyAffine(matrix, corner)));
  return enclose(corners.map((corner) => ({ ...corner, width: 0, height: 0 })));
}

/** Whether steps can do what the layer's transform does: straighten and scale. */
function transformCanBeSteps({ transform }: ContentLayer): boolean {
  if (!transform) return true;
  const { scale, skew, angle } = transform;
  const even = Math.abs(scale.x / scale.y - 1) < 1e-9 || Math.abs(angle) < 1e-9;
  const slight = Math.abs(angle) <= MAX_STRAIGHTENING && Math.abs(skew) < 1e-9;
  return even && slight && scale.x > 0 && scale.y > 0;
}

/** The stack with one straightening and one crop for all those in `run`, or else at its end. */
function withFraming(
  steps: readonly Step[],
  run: readonly Shaping[],
  angle: number,
  frame: Values | undefined,
): Step[] {
  const reused = (found: Shaping | undefined, op: string, values: Values): OperationStep =>
    found ? { ...found.step, values } : createStep({ op, values });
  const [turn, crop] = [run.find(isStraightening), run.find(isCrop)];
  const turning = { ...turn?.step.values, angle, canvas: 'keep' };
  const turns = angle === 0 ? [] : [reused(turn, 'rotate', turning)];
  const cuts = frame ? [reused(crop, 'crop', frame)] : [];
  const [first] = run;
  if (!first) return [...steps, ...turns, ...cuts];
  const cutAt = crop && run.slice(0, run.indexOf(crop)).every(isFraming) ? crop : first;
  return steps.flatMap((step) => {
    if (!run.some((one) => one.step === step && isFraming(one))) return step;
    return [...(step === first.step ? turns : []), ...(step === cutAt.step ? cuts : [])];
  });
}

/** The crop as steps of the photo, so that steps added later see the cropped picture. */
function cropOfPhoto(plan: DocumentPlan, photo: ContentLayer): PresentCrop | undefined {
  const { document } = plan;
  const result = plan.untransformed.get(photo.id);
  if (!result || !transformCanBeSteps(photo)) return undefined;
  const shaping = shapingSteps(photo).flatMap((step) => {
    const planned = plan.steps.get(step.id);
    return planned ? { ...planned, step } : [];
  });
  const tail = shaping.slice(shaping.findLastIndex((one) => !keepsFrame(one)) + 1);
  const run = tail.some(isFraming) ? tail.slice(tail.findIndex(isFraming)) : [];
  const whole = translate(run[0]?.input ?? result, 0, 0);

  // A canvas that is not simply the photo has cropped it further.
  const plain = !photo.transform && sameRect(result, plan);
  const upToFrame = plain ? run.slice(0, run.findLastIndex(isFraming) + 1) : run;
  const frame = plain ? (upToFrame.at(-1)?.output ?? plan) : plan;
  const toFrame = chain(through(upToFrame), outOfStack(photo));
  const ownAngle = angleOf(chain(toFrame, invert(through(upToFrame.filter(isTurn)))));
  const straighten = around(pointIn(whole, CENTRE), rotation(ownAngle));
  const ownBox = nearestRect(chain(invert(toFrame), straighten), frame);
  const own = { canvas: whole, angle: ownAngle, box: ownBox };
  if (!contains(whole, ownBox) || (photo.transform && !fitsPicture(own, 'softly')))
    return undefined;

  const turns = through(run.filter(isTurn));
  const turned = rectOf(transformedBounds(turns, whole));
  const turnedBox = nearestRect(turnOnto(turns, whole, turned), ownBox);
  const canvas = translate(turned, plan.x - turnedBox.x, plan.y - turnedBox.y);
  const toShown = turnOnto(turns, whole, canvas);
  const handedness = Math.sign(determinantOf(turns));

  const { scale = { x: 1, y: 1 } } = photo.transform ?? {};
  const others = carryLayers(document.layers, invert(outOfStack(photo)));
  const before = updateLayer(
    {
      ...document,
      canvas: allLayers(others).length === 1 ? 'layer' : translate(result, 0, 0),
      layers: others,
      guides: carriedGuides(document, invert(outOfStack(photo)), plan),
      selection: undefined,
    },
    photo.id,
    () => ({ ...photo, transform: undefined }),
  );
  const withSteps = (steps: readonly Step[]): Reshaping => ({
    before,
    after: setSteps(before, photo.id, steps),
  });
  return {
    canvas,
    angle: ownAngle * handedness + 0,
    box: nearestRect(toShown, ownBox),
    uncut(angle) {
      const resizing = run.filter((one) => !isTurn(one) && !isFraming(one));
      return withSteps(
        withFraming(photo.steps, run, angle * handedness, undefined).map((step) =>
          resizing.some((one) => one.step === step) ? { ...step, enabled: false } : step,
        ),
      );
    },
    replacedBy({ angle, box }) {
      const kept = translate(nearestRect(invert(toShown), box), -whole.x, -whole.y);
      const values = sameRect(box, canvas) ? undefined : { ...kept };
      const steps = withFraming(photo.steps, run, angle * handedness, values);
      if (Math.hypot(scale.x - 1, scale.y - 1) < 1e-9) return withSteps(steps);
      const [width, height] = [`${scale.x * 100}%`, `${scale.y * 100}%`];
      const scaling = { width, height, fit: 'stretch', enlarge: true };
      return withSteps([...steps, createStep({ op: 'resize', values: scaling })]);
    },
  };
}

/** The lowest layer as the picture that was straightened, if the canvas lies within it. */
function straightenedGround(plan: DocumentPlan): Crop | undefined {
  const lowest = allLayers(plan.document.layers).find(isContent);
  const own = lowest && plan.untransformed.get(lowest.id);
  if (!own) return undefined;
  const slope = angleOf(layerMatrix(lowest));
  const angle = slope - 90 * Math.round(slope / 90);
  const middle = applyAffine(outOfStack(lowest), pointIn(own, CENTRE));
  const level = chain(outOfStack(lowest), around(middle, rotation(-angle)));
  const crop = { canvas: nearestRect(level, own), angle, box: translate(plan, 0, 0) };
  return angle !== 0 && fitsPicture(crop, 'softly') ? crop : undefined;
}

/** With no photo to crop, the layers are turned, and the canvas shows less of them. */
function cropOfCanvas(plan: DocumentPlan): PresentCrop {
  const { document } = plan;
  const box = translate(plan, 0, 0);
  const parts = document.layers.flatMap(
    ({ id, visible }) => (visible && plan.layers.get(id)) || [],
  );
  const present = straightenedGround(plan) ?? { canvas: enclose([box, ...parts]), angle: 0, box };
  const replacedBy = ({ angle, box: canvas }: Crop): Reshaping => {
    const turn = around(pointIn(present.canvas, CENTRE), rotation(angle - present.angle));
    const layers = angle === present.angle ? document.layers : carryLayers(document.layers, turn);
    const after = { ...document, canvas, layers, selection: undefined };
    return { before: after, after };
  };
  const uncut = (angle: number): Reshaping =>
    replacedBy({ ...present, angle, box: present.canvas });
  return { ...present, uncut, replacedBy };
}

export function presentCrop(plan: DocumentPlan): PresentCrop {
  const photo = photoOf(plan.document);
  return (photo && cropOfPhoto(plan, photo)) ?? cropOfCanvas(plan);
}
