import sitesCode from '@shaders/raw/sites.wgsl?raw';
import uprightCode from '@shaders/raw/upright.wgsl?raw';
import wholeSitesCode from '@shaders/raw/whole-sites.wgsl?raw';
import { clampToEdges, enclose, fromEdges, grow, translate } from '../../base/geometry/rect';
import type { Point, Rect, Size } from '../../base/geometry/rect';
import { ints, type Kernel } from '../../engine/kernel';
import type { Input, Picture } from '../../engine/picture';
import type { Sensor } from '../../pixels/sensor';
import { sizeAtLevel } from '../passes/reduce';

const TOP = 65_535;

/** Gives a kernel `reading_at(site)` and `color_at(site)`. It needs `storedInput` as `stored`. */
export function sitesKernel({ area, pattern, white }: Sensor): Kernel {
  const black = pattern ? Math.min(...pattern.blacks) : 0;
  const params = {
    area: ints(area.x, area.y, area.width, area.height),
    to_full: TOP / (white - black),
  };
  if (!pattern) return { code: wholeSitesCode, params };
  return {
    code: sitesCode,
    params,
    constants: { PATTERN_WIDTH: pattern.width, PATTERN_HEIGHT: pattern.height },
    tables: {
      colors: Int32Array.from(pattern.colors),
      blacks: Float32Array.from(pattern.blacks, (level) => level / TOP),
    },
  };
}

/** `sitesRead` may overhang the area, by as much as the kernel folds back into it. */
export function storedInput(
  picture: Picture,
  { area, pattern }: Sensor,
  taps: number,
  sitesRead: (rect: Rect) => Rect[],
): Input {
  const perPixel = pattern ? 4 : 1;
  const storedIn = (read: Rect): Rect => {
    const overhang = Math.max(
      ...[0, -read.x, read.x + read.width - area.width],
      ...[-read.y, read.y + read.height - area.height],
    );
    const folded = overhang > 0 ? Math.max(overhang, pattern?.width ?? 0, pattern?.height ?? 0) : 0;
    const { x, y, width, height } = translate(
      clampToEdges(grow(clampToEdges(read, area), folded), area),
      area.x,
      area.y,
    );
    return fromEdges(Math.floor(x / perPixel), y, Math.ceil((x + width) / perPixel), y + height);
  };
  return { picture, taps, needs: (rect) => sitesRead(rect).map(storedIn) };
}

/** One level of the cropped and upright picture, and where its pixels lie on the sensor. */
export interface Upright {
  readonly size: Size;
  /** Gives a kernel `site_of(at)`. */
  readonly kernel: Kernel;
  /** All that `site_of` gives for these pixels. */
  sitesOf(rect: Rect): Rect;
}

/** Each pixel stands for a square of sites, and gets the first of those moved by `shift`. */
export function upright({ crop, flip }: Sensor, level: number, shift: Point): Upright {
  const side = 2 ** level;
  const x = shift.x + crop.x + (flip & 1 ? crop.width - side : 0);
  const y = shift.y + crop.y + (flip & 2 ? crop.height - side : 0);
  const alongRow = [flip & 1 ? -side : side, 0] as const;
  const alongColumn = [0, flip & 2 ? -side : side] as const;
  const [across, down] = flip & 4 ? [alongColumn, alongRow] : [alongRow, alongColumn];
  const siteOf = (column: number, row: number): Rect => ({
    x: x + across[0] * column + down[0] * row,
    y: y + across[1] * column + down[1] * row,
    width: 1,
    height: 1,
  });
  return {
    size: sizeAtLevel(flip & 4 ? { width: crop.height, height: crop.width } : crop, level),
    kernel: {
      code: uprightCode,
      params: { origin: ints(x, y), across: ints(...across), down: ints(...down) },
    },
    sitesOf: (rect) =>
      enclose([siteOf(rect.x, rect.y), siteOf(rect.x + rect.width - 1, rect.y + rect.height - 1)]),
  };
}
