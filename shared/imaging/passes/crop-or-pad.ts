import type { Rgba } from '../../pixels/color/css-color';
import type { Picture } from '../../engine/picture';
import { clamp, contains, rectOf, type Rect } from '../../base/geometry/rect';
import { cutOut, overlay, solid } from './overlay';
import { sizeAtLevel } from './reduce';

/**
 * A level of what lies under `window`, which is given at full size and on each axis either lies
 * within the source or surrounds it. Beyond the source it is `color`.
 */
export function cropOrPad(
  source: Picture,
  window: Rect,
  level: number,
  color: Rgba = [0, 0, 0, 0],
): Picture {
  const size = sizeAtLevel(window, level);
  // Rounding must not push a crop over the edge, nor a padded picture out of its bounds.
  const start = (position: number, slack: number): number =>
    clamp(Math.round(position / 2 ** level), Math.min(0, slack), Math.max(0, slack));
  const x = start(window.x, source.width - size.width);
  const y = start(window.y, source.height - size.height);
  const rect = { x, y, ...size };
  if (contains(rectOf(source), rect) || color.every((value) => value === 0))
    return cutOut(source, rect);
  return overlay(solid(color, { ...source, ...size }), source, { x: -x, y: -y }, 'replace');
}
