import { ANCHORS } from '../../base/geometry/anchor';
import { parseAspect } from '../../base/geometry/aspect';
import { MAX_SIDE } from '../../pixels/pixels';
import { WARP_FILTERS } from '../../imaging/passes/warp';
import type { Value, Values } from '../declaring/parameters';

const SIDE = {
  type: 'length',
  optional: true,
  min: 1,
  max: MAX_SIDE,
  slider: [1, 4000],
  unit: 'px',
} as const;

export const WIDTH = { ...SIDE, of: 'width', label: 'Width' } as const;
export const HEIGHT = { ...SIDE, of: 'height', label: 'Height' } as const;

export const DISTANCE = {
  type: 'length',
  default: 0,
  min: 0,
  max: MAX_SIDE,
  slider: [0, 1000],
  unit: 'px',
} as const;

export const ANCHOR = {
  type: 'choice',
  label: 'Anchor',
  choices: ANCHORS,
  default: 'center',
} as const;

export const ASPECT = {
  type: 'text',
  label: 'Aspect ratio',
  optional: true,
  format: {
    expected: 'a ratio of width to height, such as 1:1, 16:9 or 1.5',
    accepts: (text: string): boolean => parseAspect(text) !== undefined,
  },
} as const;

export const WARP_FILTER = {
  type: 'choice',
  label: 'Resampling',
  description: 'Cubic is the sharpest, linear is softer, and nearest copies single pixels.',
  choices: WARP_FILTERS,
  default: 'cubic',
} as const;

/** Such as "800 × 600 px" or "50% wide". Undefined with neither side. */
export function describeSides({ width, height }: Values): string | undefined {
  const withUnit = (side: Value): string =>
    typeof side === 'number' ? `${side} px` : String(side);
  if (width === undefined) return height === undefined ? undefined : `${withUnit(height)} high`;
  if (height === undefined) return `${withUnit(width)} wide`;
  return `${typeof width === typeof height ? String(width) : withUnit(width)} × ${withUnit(height)}`;
}
