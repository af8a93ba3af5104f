import sourceOverCode from '@shaders/lib/source-over.wgsl?raw';
import layPatchCode from '@shaders/paint/lay-patch.wgsl?raw';
import { IDENTITY } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly, landing, projectedBounds } from '../../base/geometry/projecting';
import { contains, grow, intersect, rectOf, translate, wholePoint } from '../../base/geometry/rect';
import type { Point, Rect } from '../../base/geometry/rect';
import { CENTRE, pointIn } from '../../base/geometry/stretch';
import { imagesOfMask } from '../../document/marks/assets';
import type { CopyInk, Spot, Stroke } from '../../document/marks/paint';
import type { RetouchStep } from '../../document/step';
import { ints } from '../../engine/kernel';
import { mosaic } from '../../engine/mosaic';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { toFormat } from '../../engine/to-format';
import { cutOut, placedInput } from '../../imaging/passes/overlay';
import { cropOrPadPlan } from '../../imaging/plans/placing';
import { checkSize, createPlan, readTwice } from '../../imaging/plans/plan';
import type { Encoding, Plan } from '../../imaging/plans/plan';
import { widestFormat } from '../../pixels/pixels';
import type { PlannedStep, Planner } from '../planner';
import { onPlane, pixelsOf, relativeTo, type Excerpt } from '../marks/excerpt';
import { healInk, healReach, shifted } from '../marks/inks';
import { strokeBounds, strokeReaches } from '../marks/path';
import { painterIn, surroundingsFor } from '../marks/plan-mask';
import { projectPlan } from '../marks/resampling';
import { inkAlone, trackOf, type Painter } from '../marks/sheets';
import type { Trail } from './trail';

/** A spot, with the picture as it is now for its sheet. */
interface PlacedSpot extends Stroke {
  readonly ink: CopyInk;
  readonly bounds: Rect;
  /** What it copies, lined up with the picture, if that has been cropped away. */
  readonly croppedAway?: Plan | undefined;
}

/** What a spot lays on the picture, and at which of its pixels. */
interface Patch {
  readonly spot: PlacedSpot;
  readonly picture: Picture;
  readonly origin: Point;
}

/** The outline is drawn afresh and whole pixels are copied, so nothing is resampled. */
function placed(spot: Spot, matrix: Matrix3, within: Rect): PlacedSpot | undefined {
  const own = strokeBounds(spot);
  const area = projectedBounds(matrix, spot.area, within);
  if (!own || !area) return undefined;
  const { kind, offset } = spot.ink;
  const middle = pointIn(own, CENTRE);
  const target = landing(matrix, middle);
  const source = landing(matrix, { x: middle.x + offset.x, y: middle.y + offset.y });
  const stroke = {
    ...spot,
    ink: { kind, offset: wholePoint({ x: source.x - target.x, y: source.y - target.y }) },
    area,
    toDocument: chainExactly(invert(matrix), spot.toDocument),
  };
  const bounds = strokeBounds(stroke);
  return bounds && { ...stroke, bounds };
}

function withPatch(below: Picture, { spot, picture, origin }: Patch, excerpt: Excerpt): Picture {
  const laid = pass({
    kernel: [
      { code: layPatchCode, params: { origin: ints(origin.x, origin.y) } },
      { code: sourceOverCode },
    ],
    inputs: { below, spot: placedInput(picture, origin) },
    result: below.format === 'f32' ? 'computed' : below.format,
    opaque: below.opaque,
  });
  return mosaic(below, {
    key: laid.key,
    over: (rect) => (strokeReaches(spot, onPlane(excerpt, rect), excerpt.level) ? laid : undefined),
  });
}

/** `read` gives the picture so far, which need be right only in the given part of the plane. */
function patchOf(
  spot: PlacedSpot,
  read: (rect: Rect) => Picture,
  whole: Excerpt,
  { drawMask }: Painter,
): Patch {
  const { kind, offset } = spot.ink;
  const around = grow(spot.bounds, kind === 'heal' ? healReach(spot, whole.level) : 0);
  const from = read(translate(around, offset.x, offset.y));
  // Healing blurs, so it keeps to its surroundings. A clone keeps its tiles while it is being drawn.
  const part =
    (kind === 'heal' && intersect(pixelsOf(whole, around), rectOf(from))) || rectOf(from);
  const excerpt = { ...whole, window: onPlane(whole, part) };
  const track = trackOf(spot, excerpt);
  const copied = spot.croppedAway
    ? cutOut(spot.croppedAway.at(whole.level), part)
    : shifted(from, offset, whole, part);
  const healed = (): Picture => {
    const copiedTrack = trackOf(spot, relativeTo(excerpt, { x: -offset.x, y: -offset.y }));
    const source = cutOut(read(around), part);
    return healInk({ source, track, copied, copiedTrack }, spot, excerpt);
  };
  const picture = inkAlone(
    spot,
    { ink: kind === 'heal' ? healed() : copied, track },
    { excerpt, drawMask },
  );
  return { spot, picture: withStorage(picture, 'cached'), origin: part };
}

/** A spot depends only on those that it overlaps, so changing one of a hundred redraws few. */
function retouched(
  source: Picture,
  spots: readonly PlacedSpot[],
  excerpt: Excerpt,
  painter: Painter,
): Picture {
  const base = toFormat(source, widestFormat([source.format, excerpt.depth]));
  const patches: Patch[] = [];
  const read = (rect: Rect): Picture =>
    patches
      .filter(({ spot }) => intersect(spot.bounds, grow(rect, 2 * 2 ** excerpt.level)))
      .reduce((below, patch) => withPatch(below, patch, excerpt), base);
  for (const spot of spots) patches.push(patchOf(spot, read, excerpt, painter));
  return read(excerpt.window);
}

/** `uncut` plans the picture without the geometry before the step, if there is any. */
export async function planSpots(
  planner: Planner,
  input: Plan,
  step: RetouchStep,
  { trail, uncut }: { readonly trail: Trail; uncut(): Promise<Plan | undefined> },
  encoding: Encoding,
): Promise<PlannedStep> {
  const bounds = step.spots.reduce(
    (sofar, { placement, extent, ground }) =>
      trail.holding(sofar, trail.matrixOf(placement), extent, ground),
    translate(input, 0, 0),
  );
  checkSize(bounds, 'The retouched layer');
  let whole: Promise<Plan | undefined> | undefined;
  const spots: PlacedSpot[] = [];
  for (const given of step.spots) {
    const matrix = trail.matrixOf(given.placement);
    const spot = placed(given, matrix, bounds);
    if (!spot) continue;
    const { x, y } = spot.ink.offset;
    const copied = projectedBounds(matrix, given.ground, translate(spot.bounds, x, y));
    const isCut = copied && !contains(grow(bounds, 1), copied);
    const plan = isCut ? await (whole ??= uncut()) : undefined;
    const croppedAway = plan && projectPlan(plan, trail.mapping, translate(bounds, x, y));
    spots.push({ ...spot, croppedAway });
  }
  const images = spots.flatMap(({ limit }) => (limit ? imagesOfMask(limit) : []));
  const painter = painterIn(await surroundingsFor(planner, images, encoding));
  const below = readTwice(cropOrPadPlan(input, bounds));
  const build = (level: number): Picture =>
    retouched(below.at(level), spots, { ...painter.surroundings, window: bounds, level }, painter);
  return { input, values: {}, output: createPlan(bounds, build, input.axes), mapping: IDENTITY };
}
