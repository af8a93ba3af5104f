import { clamp, type Size } from '@shared/base/geometry/rect';
import type { Resolution } from '@shared/files/formats/image-info';
import { PAGE_SIDES, pageSize, POINTS_PER_INCH } from '@shared/files/output/page-size';
import { turningOf, uprightSize } from '../common/rasters/orientation';

/** In points, from the bottom left. */
export interface Layout {
  readonly page: Size;
  /** From the unit square, which a picture fills, to the page. */
  readonly matrix: readonly number[];
}

/** What programs assume of a picture that does not say. */
const USUAL: Resolution = { x: POINTS_PER_INCH, y: POINTS_PER_INCH };

/** The page is as large as the picture prints, unless `paper` is given: then the picture fits on that. */
export function layOut(
  stored: Size,
  orientation: number,
  resolution: Resolution = USUAL,
  paper?: string,
): Layout {
  const upright = uprightSize(stored, orientation);
  const across = (upright.width * POINTS_PER_INCH) / resolution.x;
  const down = (upright.height * POINTS_PER_INCH) / resolution.y;
  const given = paper === undefined ? undefined : pageSize(paper, across > down);
  const scale = given
    ? Math.min(given.width / across, given.height / down)
    : Math.min(
        clamp(PAGE_SIDES.least / Math.min(across, down), 1, Infinity),
        PAGE_SIDES.most / Math.max(across, down),
      );
  const [width, height] = [across * scale, down * scale];
  const page = given ?? { width, height };

  const { reverseX, reverseY, sideways } = turningOf(orientation);
  const place = (u: number, v: number): [number, number] => {
    // A picture's first row is at the top of the square.
    const [x, y] = [reverseX ? 1 - u : u, reverseY ? v : 1 - v];
    const [right, below] = sideways ? [y, x] : [x, y];
    return [(page.width - width) / 2 + right * width, (page.height + height) / 2 - below * height];
  };
  const [x, y] = place(0, 0);
  const axes = [place(1, 0), place(0, 1)].flatMap(([toX, toY]) => [toX - x, toY - y]);
  return { page, matrix: [...axes, x, y] };
}
