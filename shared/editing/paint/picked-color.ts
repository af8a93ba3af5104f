import { conversionMatrix, SRGB, type ColorSpace } from '../../pixels/color/color-space';
import type { Rgba } from '../../pixels/color/css-color';
import { transform } from '../../base/geometry/matrix';
import { encodeSrgb, toLinear } from '../../pixels/color/transfer';
import type { Engine } from '../../engine/engine';
import { contains, type Point } from '../../base/geometry/rect';
import type { Plan } from '../../imaging/plans/plan';

/** Colours beyond sRGB come out beyond 0..1, so painting with them gives the same values back. */
function asSrgb([red, green, blue]: Rgba, space: ColorSpace): Rgba {
  if (space.id === SRGB.id) return [red, green, blue, 1];
  const { transfer } = space;
  const linear = transform(conversionMatrix(space, SRGB), [
    toLinear(transfer, red, 0),
    toLinear(transfer, green, 1),
    toLinear(transfer, blue, 2),
  ]);
  return [encodeSrgb(linear[0]), encodeSrgb(linear[1]), encodeSrgb(linear[2]), 1];
}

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
  return alpha > 0 ? asSrgb([red, green, blue, alpha], picture.space) : undefined;
}
