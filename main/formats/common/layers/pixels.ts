import type { Pixels } from '@shared/pixels/pixels';
import { TOP_LEVEL } from '../rasters/map-samples';

/** Whether every alpha, counted from 0 to 1, passes the test. */
export function everyAlpha({ data, format }: Pixels, test: (alpha: number) => boolean): boolean {
  for (let at = 3; at < data.length; at += 4) {
    if (!test((data[at] ?? 0) / TOP_LEVEL[format])) return false;
  }
  return true;
}
