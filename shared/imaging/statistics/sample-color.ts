import { LINEAR_SRGB, SRGB } from '../../pixels/color/color-space';
import { toEncoded } from '../../pixels/color/transfer';
import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import { UserError } from '../../base/errors';
import { grow, intersect, rectOf, type Point } from '../../base/geometry/rect';
import { cutOut } from '../passes/overlay';
import { resample } from '../passes/resample';
import { adopt } from '../plans/plan';

const ONE_PIXEL = { width: 1, height: 1 };

/** The mean of the 3 × 3 pixels around a position, which evens out noise, as a CSS colour. */
export async function sampleColor(
  engine: Engine,
  picture: Picture,
  { x, y }: Point,
): Promise<string> {
  const pixel = intersect({ x: Math.floor(x), y: Math.floor(y), ...ONE_PIXEL }, rectOf(picture));
  const around = pixel && intersect(grow(pixel, 1), rectOf(picture));
  if (!around) throw new UserError('cannot-apply', 'That point is outside the picture.');
  const mean = resample(cutOut(picture, around), ONE_PIXEL, 'box');
  const { data } = await engine.read(adopt(mean, { space: LINEAR_SRGB, depth: 'f32' }));
  if (data[3] === 0)
    throw new UserError('cannot-apply', 'The picture is transparent at that point.');

  const linear = [...data.subarray(0, 3)];
  // CSS has nothing brighter than white, so such a colour is dimmed and keeps its hue.
  const peak = Math.max(1, ...linear);
  const encoded = linear.map(
    (value) => Math.sign(value) * toEncoded(SRGB.transfer, Math.abs(value) / peak, 0),
  );
  const written = (scale: number, digits: number): string =>
    encoded.map((value) => Number((value * scale).toFixed(digits))).join(' ');
  return encoded.every((value) => value >= 0)
    ? `rgb(${written(255, 1)})`
    : `color(srgb ${written(1, 4)})`;
}
