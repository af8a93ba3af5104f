import { clamp } from '../../base/geometry/rect';
import type { Resolution } from '../formats/image-info';
import type { Plan } from '../../imaging/plans/plan';

function tidy(value: number): number {
  return Number(value.toPrecision(6));
}

/** `dpi` across, for pixels of the shape that `own` gives them. */
export function resolutionAt(dpi: number, own: Resolution | undefined): Resolution {
  return { x: dpi, y: own ? tidy((dpi * own.y) / own.x) : dpi };
}

/**
 * The resolution to write for a plan whose original source has `source`. Square pixels keep theirs.
 * Unequal values say what shape the pixels are, so they follow an unequal stretch, and swap at the
 * nearest quarter turn: no pair describes oblong pixels at a slant, and a straightened fax is still
 * a fax.
 */
export function resolutionOf(
  { axes, width, height }: Pick<Plan, 'axes' | 'width' | 'height'>,
  source: Resolution | undefined,
): Resolution | undefined {
  if (!axes || !source || source.x === source.y) return source;
  const { across, down } = axes;
  const [wider, taller] = [Math.hypot(across.x, across.y), Math.hypot(down.x, down.y)];
  // Sides are whole pixels, so a stretch is only as exact as this.
  const alike = (a: number, b: number): boolean =>
    Math.abs(Math.log(a / b)) <= Math.min(1 / width + 1 / height, 0.05);

  // What both sides share is a change of size, which leaves a resolution alone.
  const shared = clamp(1, Math.min(wider, taller), Math.max(wider, taller));
  let { x, y } = source;
  if (!alike(wider, taller)) {
    [x, y] = [tidy((x * wider) / shared), tidy((y * taller) / shared)];
    if (alike(x, y)) x = y = Math.abs(wider - shared) < Math.abs(taller - shared) ? x : y;
  }
  const turned = Math.abs(across.y * down.x) > Math.abs(across.x * down.y) * (1 + 1e-9);
  return turned ? { x: y, y: x } : { x, y };
}
