import { clamp } from '@shared/base/geometry/rect';
import type { Curve } from '@shared/pixels/color/curve';
import { naturalSpline } from '@shared/pixels/color/natural-spline';

const POINTS = 15;
/** This much brightness doubles the dark values. */
const DOUBLING = 110;

/** A straight line up to the middle grey, which then eases into white. */
function brightened(x: number, gain: number): number {
  const knee = 0.5 / gain;
  if (x <= knee) return x * gain;
  const [span, t] = [1 - knee, (x - knee) / (1 - knee)];
  const lastSlope = Math.max(0.1, 1 / (1 + 12 * (gain - 1)));
  return 0.5 + 0.5 * t * t * (3 - 2 * t) + span * t * (1 - t) * (gain * (1 - t) - lastSlope * t);
}

/** Close to Photoshop's Brightness/Contrast, whose formula is not published. */
export function brightnessCurve(brightness: number, contrast: number): Curve {
  const gain = 2 ** (Math.min(Math.abs(brightness), 150) / DOUBLING);
  const bend = clamp(contrast, -50, 100) / 1000;
  const contrasted = naturalSpline([
    { x: 0, y: 0 },
    { x: 0.25, y: 0.25 - bend },
    { x: 0.75, y: 0.75 + bend },
    { x: 1, y: 1 },
  ]);
  return Array.from({ length: POINTS }, (_, index) => {
    const dark = index / (POINTS - 1);
    const light = clamp(brightened(dark, gain), 0, 1);
    // Darkening is the same curve backwards.
    return brightness < 0 ? { x: light, y: contrasted(dark) } : { x: dark, y: contrasted(light) };
  });
}
