import code from '@shaders/raw/gather.wgsl?raw';
import type { Rect } from '../../base/geometry/rect';
import { pass, withStorage, type Picture } from '../../engine/picture';
import type { Sensor } from '../../pixels/sensor';
import { demosaicBayer, firstRedOf } from './bayer';
import { sitesKernel, storedInput, upright } from './sites';
import { demosaicXTrans, isXTrans } from './x-trans';

/** A preview reads no more sites than it must, until it is so small that more cost nothing. */
const FIRST_SMALL_LEVEL = 3;

/** The side of a square that has every colour in it. At full size it must have a middle. */
function gatheredSide(sensor: Sensor, level: number): number {
  const whole = !sensor.pattern || sensor.colorCount === 1;
  if (level === 0) return whole ? 1 : 3;
  const least = isXTrans(sensor) ? 3 : 2;
  return level < FIRST_SMALL_LEVEL ? least : 2 * least;
}

function gather(stored: Picture, sensor: Sensor, level: number): Picture {
  const side = gatheredSide(sensor, level);
  const inset = (2 ** level - side) >> 1;
  const { size, kernel, sitesOf } = upright(sensor, level, { x: inset, y: inset });
  const sitesRead = (rect: Rect): Rect[] => {
    const firsts = sitesOf(rect);
    return [{ ...firsts, width: firsts.width + side - 1, height: firsts.height + side - 1 }];
  };
  return pass({
    kernel: [{ code, constants: { SIDE: side } }, kernel, sitesKernel(sensor)],
    inputs: { stored: storedInput(stored, sensor, side * side, sitesRead) },
    size,
    result: 'intermediate',
  });
}

/** Every colour of the camera at every pixel, upright, from 0 in the dark to 1 where a site is full. */
export function cameraColors(stored: Picture, sensor: Sensor, level: number): Picture {
  if (level > 0) return withStorage(gather(stored, sensor, level), 'protected');
  const red = firstRedOf(sensor);
  if (red) return demosaicBayer(stored, sensor, red);
  if (sensor.pattern && isXTrans(sensor)) return demosaicXTrans(stored, sensor, sensor.pattern);
  return gather(stored, sensor, 0);
}
