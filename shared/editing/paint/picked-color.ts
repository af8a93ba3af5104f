import { colorFromSpace, type Rgba } from '../../pixels/color/css-color';
import type { Engine } from '../../engine/engine';
import { contains, type Point } from '../../base/geometry/rect';
import type { Plan } from '../../imaging/plans/plan';

/** The colour of the exact pixel at a point, as opaque sRGB. Undefined where there is none. */
export async function pickColor(
  engine: Engine,
  plan: Plan,
  { x, y }: Point,
): Promise<Rgba | undefined> {
  const pixel = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
  if (!contains(plan, pixel)) return undefined;
  const picture = plan.at(0);
  const rect = { ...pixel, x: pixel.x - plan.x, y: pixel.y - plan.y };
  const [red = 0, green = 0, blue = 0, alpha = 0] = (
    await engine.read(picture, { rect, format: 'f32' })
  ).data;
  return alpha > 0 ? colorFromSpace([red, green, blue, alpha], picture.space) : undefined;
}
