import { parseCssColor } from '../../pixels/color/css-color';
import type { Fill } from '../../pixels/color/fill';

export const MAX_STROKE_WIDTH = 1000;
export const STROKE_POSITIONS = ['inside', 'center', 'outside'] as const;
export const CAPS = ['butt', 'round', 'square'] as const;
export const JOINS = ['miter', 'round', 'bevel'] as const;
export const MAX_DASHES = 16;
export const MAX_DASH_LENGTH = 1000;
export const MAX_MITER_LIMIT = 500;

/** How a stroke is drawn. */
export interface Line {
  /** Against the edge of a closed outline. An open one is always in the middle of its stroke. */
  readonly position: (typeof STROKE_POSITIONS)[number];
  /** The ends of an open outline, and of each dash. */
  readonly cap: (typeof CAPS)[number];
  readonly join: (typeof JOINS)[number];
  /** A point that would be longer than so many widths is cut off. */
  readonly miterLimit: number;
  /** Dashes and gaps in turn, in widths of the stroke. With none it is solid. */
  readonly dashes: readonly number[];
  /** How far into them it begins, in widths too. */
  readonly dashOffset: number;
}

export const PLAIN_LINE: Line = {
  position: 'inside',
  cap: 'round',
  join: 'miter',
  miterLimit: 10,
  dashes: [],
  dashOffset: 0,
};

/** How a shape or a path is filled and stroked. The stroke lies over the fill. */
export interface Paintwork {
  readonly fill: Fill;
  readonly stroke: Fill;
  readonly strokeWidth: number;
  /** By default, `PLAIN_LINE`. */
  readonly line?: Line | undefined;
}

export function paintworkOf({ fill, stroke, strokeWidth, line }: Paintwork): Paintwork {
  return { fill, stroke, strokeWidth, ...(line && { line }) };
}

export function shows(fill: Fill): boolean {
  return typeof fill !== 'string' || parseCssColor(fill)?.[3] !== 0;
}

export function isStroked({ stroke, strokeWidth }: Paintwork): boolean {
  return strokeWidth > 0 && shows(stroke);
}

function isOpaque(fill: Fill): boolean {
  return typeof fill === 'string'
    ? parseCssColor(fill)?.[3] === 1
    : fill.opacities.every(({ opacity }) => opacity === 1);
}

/** Where a gradient fades out, the figure's edge is still its path. */
export function silhouetteOf<Painted extends Paintwork>(painted: Painted): Painted | undefined {
  const { fill } = painted;
  return typeof fill === 'string' || isOpaque(fill) ? undefined : { ...painted, fill: 'black' };
}

/** The stroke around a fill. Shapes that were saved before they had a `line` keep their look. */
export function rimOf<Painted extends Paintwork>(painted: Painted): Painted | undefined {
  const { fill, stroke, line } = painted;
  const hasRim = line && shows(fill) && isStroked(painted) && isOpaque(stroke);
  return hasRim ? { ...painted, fill: 'transparent' } : undefined;
}

export function withScaledStroke<Painted extends Paintwork>(
  painted: Painted,
  factor: number,
): Painted {
  return { ...painted, strokeWidth: Math.min(painted.strokeWidth * factor, MAX_STROKE_WIDTH) };
}
