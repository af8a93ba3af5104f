import { contains, rectOf, type Rect } from '@shared/base/geometry/rect';
import type { SensorLayout } from '@shared/pixels/sensor';
import type { Facts } from './libraw';
import type { Container } from './recognise';

/** Some formats give an angle. */
const FLIPS_BY_ANGLE: Readonly<Record<number, number>> = { 90: 6, 180: 3, 270: 5 };
/** LibRaw takes pixels within this of square for square. */
const SQUARE_ENOUGH = 0.005;
const MOST_OBLONG = 4;

export function flipOf({ flip }: Facts): number {
  return flip >= 0 && flip < 8 ? flip : (FLIPS_BY_ANGLE[(flip + 360) % 360] ?? 0);
}

/** The camera's own frame, which leaves out the sensor's rim and whatever a crop mode does. */
function cropOf(facts: Facts, area: Rect): Rect {
  const [inset] = facts.raw_inset_crops ?? [];
  if (!inset?.cwidth || !inset.cheight) return rectOf(area);
  const { cleft, ctop, cwidth, cheight } = inset;
  // LibRaw may have moved a margin by a site, to keep the pattern in step.
  const [x, y] = [Math.max(cleft - area.x, 0), Math.max(ctop - area.y, 0)];
  const crop = {
    ...{ x, y },
    width: Math.min(cwidth, area.width - x),
    height: Math.min(cheight, area.height - y),
  };
  const whole = crop.width > 0.98 * cwidth && crop.height > 0.98 * cheight;
  return whole && contains(rectOf(area), crop) ? crop : rectOf(area);
}

export function layoutOf(facts: Facts, container: Container): SensorLayout {
  const { left_margin: x, top_margin: y, iwidth: width, iheight: height } = facts;
  const area = { x, y, width, height };
  const { pixel_aspect: aspect = 1 } = facts;
  const oblong = Math.abs(aspect - 1) > SQUARE_ENOUGH;
  return {
    area,
    // A CRW gives only the size of the JPEG that the camera would have made.
    crop: container === 'crw' ? rectOf(area) : cropOf(facts, area),
    flip: flipOf(facts),
    aspect: oblong && aspect < MOST_OBLONG && aspect > 1 / MOST_OBLONG ? aspect : 1,
  };
}

/** Fujifilm's SuperCCD has its rows at 45°, and LibRaw lays them out in a square. */
export function isDiagonal({ camera_make: make, iwidth, iheight, filters = 0 }: Facts): boolean {
  return /fuji/i.test(make) && filters > 1000 && iheight === iwidth - 1;
}
