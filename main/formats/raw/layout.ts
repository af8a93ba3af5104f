import {
  contains,
  grow,
  intersect,
  rectOf,
  translate,
  type Rect,
} from '@shared/base/geometry/rect';
import type { SensorLayout } from '@shared/pixels/sensor';
import { numbersOf, type Directory } from '../common/directories/fields';
import type { Facts } from './libraw';
import type { Container } from './recognise';

/** Some formats give an angle. */
const FLIPS_BY_ANGLE: Readonly<Record<number, number>> = { 90: 6, 180: 3, 270: 5 };
/** LibRaw takes pixels within this of square for square. */
const SQUARE_ENOUGH = 0.005;
const MOST_OBLONG = 4;
const MARGIN_SLACK = 8;
const [DNG_CROP_ORIGIN, DNG_CROP_SIZE, DNG_ACTIVE_AREA] = [50719, 50720, 50829];

export function flipOf({ flip }: Facts): number {
  return flip >= 0 && flip < 8 ? flip : (FLIPS_BY_ANGLE[(flip + 360) % 360] ?? 0);
}

/** Counted from the sensor's corner. LibRaw would round a DNG's to even sites. */
function frameOf(facts: Facts, sensor: Directory | undefined): Rect | undefined {
  const [width, height] = numbersOf(sensor, DNG_CROP_SIZE).map(Math.round);
  if (width && height) {
    const [top = 0, left = 0] = numbersOf(sensor, DNG_ACTIVE_AREA);
    const [x = 0, y = 0] = numbersOf(sensor, DNG_CROP_ORIGIN).map(Math.round);
    return { x: left + x, y: top + y, width, height };
  }
  const [inset] = facts.raw_inset_crops ?? [];
  return inset && { x: inset.cleft, y: inset.ctop, width: inset.cwidth, height: inset.cheight };
}

/** The camera's own frame leaves out the sensor's rim, and whatever a crop mode does. */
function cropTo(frame: Rect | undefined, area: Rect): Rect {
  // LibRaw may have moved a margin by a site or two, to keep the pattern in step.
  const shown = frame && contains(grow(area, MARGIN_SLACK), frame) && intersect(frame, area);
  return shown ? translate(shown, -area.x, -area.y) : rectOf(area);
}

export function layoutOf(facts: Facts, container: Container, sensor?: Directory): SensorLayout {
  const { left_margin: x, top_margin: y, iwidth: width, iheight: height } = facts;
  const area = { x, y, width, height };
  const { pixel_aspect: aspect = 1 } = facts;
  const oblong = Math.abs(aspect - 1) > SQUARE_ENOUGH;
  return {
    area,
    // A CRW gives only the size of the JPEG that the camera would have made.
    crop: container === 'crw' ? rectOf(area) : cropTo(frameOf(facts, sensor), area),
    flip: flipOf(facts),
    aspect: oblong && aspect < MOST_OBLONG && aspect > 1 / MOST_OBLONG ? aspect : 1,
  };
}

/** Fujifilm's SuperCCD has its rows at 45°, and LibRaw lays them out in a square. */
export function isDiagonal({ camera_make: make, iwidth, iheight, filters = 0 }: Facts): boolean {
  return /fuji/i.test(make) && filters > 1000 && iheight === iwidth - 1;
}
