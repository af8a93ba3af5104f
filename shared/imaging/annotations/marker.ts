import { grow, type Rect } from '../../base/geometry/rect';
import { parseCssColor } from '../../pixels/color/css-color';
import { overlay } from '../passes/overlay';
import { originIn } from '../plans/placing';
import { adopt, createPlan, type Encoding, type Plan } from '../plans/plan';
import { planShape } from '../shapes/plan-shape';

export const MAX_MARKER_NUMBER = 9999;
export const MIN_MARKER_SIZE = 8;
export const MAX_MARKER_SIZE = 2000;
/** The size of the lettering as a share of the disc's, by how many digits it has to hold. */
const DIGIT_SIZES = [0.6, 0.5, 0.38, 0.3];
/** A ring keeps the disc apart from a ground of its own colour. */
const RING_SHARE = 1 / 16;

export interface MarkerStyle {
  /** In CSS syntax. */
  readonly color: string;
  /** The disc's diameter, in whole pixels. */
  readonly size: number;
}

export interface Marker extends MarkerStyle {
  readonly number: number;
}

/** The origin is its middle. */
export function markerBounds({ size }: MarkerStyle): Rect {
  return { ...grow({ x: 0, y: 0, width: 0, height: 0 }, size >> 1), width: size, height: size };
}

function isLight(color: string): boolean {
  const [red = 0, green = 0, blue = 0] = parseCssColor(color) ?? [];
  return 0.3 * red + 0.59 * green + 0.11 * blue > 0.62;
}

/** `letter` gives the digits in bold. */
export async function planMarker(
  marker: Marker,
  encoding: Encoding,
  letter: (digits: { text: string; size: number; color: string }) => Plan | Promise<Plan>,
): Promise<Plan> {
  const { color, size } = marker;
  const text = String(marker.number);
  const disc = planShape(
    {
      ...{ shape: 'ellipse', extent: { x: size, y: size }, radius: 0 },
      ...{ fill: color, stroke: 'white', strokeWidth: size * RING_SHARE },
    },
    encoding,
  );
  const digits = await letter({
    text,
    color: isLight(color) ? 'black' : 'white',
    size: size * (DIGIT_SIZES[text.length - 1] ?? 0),
  });
  const corner = { x: (size - digits.width) / 2, y: (size - digits.height) / 2 };
  return createPlan(markerBounds(marker), (level) =>
    overlay(disc.at(level), adopt(digits.at(level), encoding), originIn(disc, corner, level)),
  );
}
