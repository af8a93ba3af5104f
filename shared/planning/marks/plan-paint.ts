import { IDENTITY } from '../../base/geometry/affine';
import { enclose, translate, type Point, type Rect } from '../../base/geometry/rect';
import { imagesOfPaint } from '../../document/marks/assets';
import { loadImages, maskPicture } from './plan-mask';
import { cropOrPadPlan } from '../../imaging/plans/placing';
import { checkSize, createPlan, type Encoding, type Plan } from '../../imaging/plans/plan';
import type { PlannedStep, Planner } from '../planner';
import type { Paint } from '../../document/marks/paint';
import { paintedPicture, type PaintContext } from './sheets';

/** For each level, what draws `paint` over `source`. `window` is where that lies on the sheet. */
export async function paintContexts(
  planner: Planner,
  paint: Paint,
  source: Plan,
  window: Rect,
  { depth, space }: Encoding,
): Promise<(level: number) => PaintContext> {
  const images = await loadImages(planner, imagesOfPaint(paint));
  return (level) => ({
    excerpt: { window, level, depth, space, resources: planner.resources },
    source: source.at(level),
    drawMask: (mask, excerpt) => maskPicture(mask, { ...excerpt, images }),
  });
}

/** A step of paint. `origin` is where that of its layer stands, in the coordinates of `input`. */
export async function planPaint(
  planner: Planner,
  input: Plan,
  paint: Paint,
  origin: Point,
  encoding: Encoding,
): Promise<PlannedStep> {
  const extent = paint.extent ? [translate(paint.extent, origin.x, origin.y)] : [];
  const bounds = enclose([input, ...extent]);
  checkSize(bounds, 'The painted layer');
  const window = translate(bounds, -origin.x, -origin.y);
  const contextAt = await paintContexts(
    planner,
    paint,
    cropOrPadPlan(input, bounds),
    window,
    encoding,
  );
  const output = createPlan(bounds, (level) => paintedPicture(paint, contextAt(level)), input.axes);
  return { input, values: {}, output, mapping: IDENTITY };
}
